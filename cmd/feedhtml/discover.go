package main

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/feedhtml-go/feedhtml/feed"
)

func discoverCommand() *cobra.Command {
	var link, format string
	var timeout time.Duration
	cmd := &cobra.Command{
		Use:   "discover FILE|URL",
		Short: "List the feeds that a page announces",
		Long: `List the feeds that a page announces, in its order: URL, type and title.
Exit status: 0 if there are any, 1 if there are none, 2 if the page could not be read.`,
		Example: "  feedhtml discover --link https://blog.example.com/ public/index.html",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := oneOf("format", format, "text", "json"); err != nil {
				return err
			}
			in, err := load(cmd, args[0], timeout)
			if err != nil {
				return err
			}
			in.origin.URL = cmp.Or(link, in.origin.URL)
			links := feed.Discover(in.data, in.origin)
			if len(links) == 0 {
				printError(cmd, noFeedsIn(in))
				return exitCode(exitFindings)
			}
			return printLinks(cmd, format, links)
		},
	}
	cmd.Flags().StringVar(&link, "link", "", "the page's `URL`, which relative URLs are resolved against")
	cmd.Flags().StringVar(&format, "format", "text", "print in this `FORMAT`: text or json")
	addTimeoutFlag(cmd, &timeout)
	return cmd
}

func noFeedsIn(in *input) error {
	if _, err := feed.Parse(in.data, in.origin); !errors.Is(err, feed.ErrNotFeed) {
		return fmt.Errorf("%s: this is a feed itself, not a page", in.name)
	}
	return errNoFeeds(in)
}

func printLinks(cmd *cobra.Command, format string, links []feed.Link) (err error) {
	encoder := jsonEncoder(cmd.OutOrStdout())
	for _, link := range links {
		if format == "json" {
			err = encoder.Encode(link)
		} else {
			err = printLine(cmd, link.URL, link.Type, link.Title)
		}
		if err != nil {
			break
		}
	}
	return err
}

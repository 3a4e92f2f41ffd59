package main

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

// A sanitizer is one run of the sanitize command.
type sanitizer struct {
	cmd    *cobra.Command
	policy feedhtml.Policy
	base   feedhtml.Base
	out    *json.Encoder
	bad    int // how many items failed
}

type itemLine struct {
	ID        any                `json:"id"`
	Link      string             `json:"link"`
	Title     string             `json:"title"`
	HTML      string             `json:"html"`
	Services  []feedhtml.Service `json:"services"`
	Truncated bool               `json:"truncated"`
}

type errorLine struct {
	ID    any    `json:"id"`
	Error string `json:"error"`
}

func sanitizeCommand() *cobra.Command {
	var s sanitizer
	var flags policyFlags
	var jsonl bool
	cmd := &cobra.Command{
		Use:   "sanitize [FILE]",
		Short: "Turn a body, or every item of a feed, into Feed HTML",
		Long: `Turn a body, or every item of a feed, into Feed HTML. Without FILE, read standard input.

A body gives a body. A feed gives one JSON line for each item:
  {"id","link","title","html","services","truncated"}

With --jsonl, each input line {"id","link","feed_url","title","html"} is answered at once with
such a line, or with {"id","error"}, so that another program can keep it running as a coprocess.`,
		Example: "  feedhtml sanitize --link https://blog.example.com/posts/one/ post.html\n" +
			"  feedhtml sanitize --extended --hold all feed.xml",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if s.policy, err = flags.policy(); err != nil {
				return err
			}
			s.cmd, s.out = cmd, jsonEncoder(cmd.OutOrStdout())
			if jsonl {
				err = s.lines(optionalFile(args))
			} else {
				err = s.file(optionalFile(args))
			}
			if err == nil && s.bad > 0 {
				return exitCode(exitFindings)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&s.base.Link, "link", "", "the item's `URL`, which relative URLs are resolved against")
	cmd.Flags().StringVar(&s.base.FeedURL, "feed-url", "", "the feed's `URL`, for an item with a relative link or none")
	cmd.Flags().BoolVar(&jsonl, "jsonl", false, "read and write one JSON object a line")
	flags.addTo(cmd)
	return cmd
}

func (s *sanitizer) file(name string) error {
	in, err := readFile(s.cmd, name)
	if err != nil {
		return err
	}
	parsed, damage := feed.Parse(in.data, feed.Origin{URL: cmp.Or(s.base.FeedURL, s.base.Link)})
	switch {
	case in.mayBeHTML(damage):
		return s.body(in)
	case parsed == nil:
		return fmt.Errorf("%s: %w", name, damage)
	}
	for _, item := range parsed.Items {
		if err := s.item(itemLine{ID: item.ID, Link: item.Link, Title: item.Title, HTML: item.HTML}, item.Base); err != nil {
			return err
		}
	}
	if damage != nil {
		s.bad++
		complainOfEach(s.cmd, name, damage)
	}
	return nil
}

func (s *sanitizer) body(in *input) error {
	result, err := s.policy.Sanitize(in.html(), s.base)
	if err != nil {
		return fmt.Errorf("%s: %w", in.name, err)
	}
	if result.Truncated {
		defer s.cmd.PrintErrf("feedhtml: truncated to %d bytes\n", len(result.HTML))
	}
	return printBody(s.cmd, result.HTML)
}

// item sanitizes line.HTML and prints the line. Its error is that of printing.
func (s *sanitizer) item(line itemLine, base feedhtml.Base) error {
	result, err := s.policy.Sanitize(line.HTML, base)
	if err != nil {
		return s.fail(line.ID, err)
	}
	line.HTML, line.Services, line.Truncated = result.HTML, append([]feedhtml.Service{}, result.Services...), result.Truncated
	return s.out.Encode(line)
}

func (s *sanitizer) fail(id any, err error) error {
	s.bad++
	return s.out.Encode(errorLine{id, err.Error()})
}

package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/internal/ignore"
)

// A checker is one run of the check command.
type checker struct {
	cmd      *cobra.Command
	link     string
	ignores  ignore.List
	timeout  time.Duration
	out      *bufio.Writer
	report   report
	progress progress
	tally    tally
}

// checkFlags are the flags that say what is reported.
type checkFlags struct {
	format, failOn string
	ignore         []string
	notes, all     bool
}

func checkCommand() *cobra.Command {
	c := checker{tally: newTally()}
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check FILE|DIR|URL|-...",
		Short: "Say what readers will drop from a feed or a body, and how to fix it",
		Long: `Say what readers will drop from a feed or a body, and how to fix it.

A directory is searched for feeds. The URL of a page leads to the feeds that it announces.
Exit status: 0 if clean, 1 for findings at or above --fail-on, 2 if something could not be checked.`,
		Example: "  feedhtml check public/\n" +
			"  feedhtml check --fail-on warning --ignore h1,url-private@/posts/profiling/ https://blog.example.com/",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			c.cmd = cmd
			return c.run(f, args)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.format, "format", "text", "print `text`, json or github")
	flags.StringVar(&f.failOn, "fail-on", "error", "exit with 1 for this `SEVERITY` or worse: error, warning or note")
	flags.StringArrayVar(&f.ignore, "ignore", nil,
		"leave out these `RULES`; RULE@POST does so for one post, by its link, path, id or title")
	flags.BoolVar(&f.notes, "notes", false, "show notes in text, which otherwise only counts them")
	flags.BoolVar(&f.all, "all", false, "in text, list the findings post by post, and not each rule once for a feed")
	flags.StringVar(&c.link, "link", "", "the `URL` of a body, a page or a feed that is read from a file")
	addTimeoutFlag(cmd, &c.timeout)
	return cmd
}

func (c *checker) run(f checkFlags, args []string) (err error) {
	var failOn feedhtml.Severity
	c.ignores, err = ignore.Parse(f.ignore)
	err = cmp.Or(
		oneOf("format", f.format, "text", "json", "github"),
		oneOf("fail-on", f.failOn, "error", "warning", "note"),
		failOn.UnmarshalText([]byte(f.failOn)),
		err,
	)
	if err != nil {
		return err
	}
	if f.all && f.format == "text" {
		f.format = formatByPost
	}
	c.out = bufio.NewWriter(c.cmd.OutOrStdout())
	c.report = newReport(f.format, c.out, wantsColor(c.cmd.OutOrStdout()), f.notes || failOn == feedhtml.Note)

	c.checkAll(args)
	c.report.finish(&c.tally)
	if err := c.out.Flush(); err != nil {
		return err
	}
	for _, unused := range c.ignores.Unused() {
		complain(c.cmd, fmt.Errorf("--ignore %s matched no finding", unused))
	}
	return c.tally.verdict(failOn)
}

// checkAll lists the files of every argument first, so that the progress has its total.
func (c *checker) checkAll(args []string) {
	groups, total := make([][]string, len(args)), 0
	for i, arg := range args {
		groups[i] = []string{arg}
		if isDirectory(arg) {
			groups[i] = findFeeds(arg, c.fail)
		}
		total += len(groups[i])
	}
	c.progress = newProgress(c.cmd.ErrOrStderr(), total)
	defer c.progress.clear()
	for i, group := range groups {
		dir, feeds := "", 0
		if isDirectory(args[i]) {
			dir = args[i]
		}
		for _, name := range group {
			c.progress.show(name)
			in, err := load(c.cmd, name, c.timeout)
			if err != nil {
				c.fail(err)
			} else if c.check(in, dir) {
				feeds++
			}
		}
		if dir != "" && feeds == 0 {
			c.fail(fmt.Errorf("%s: no feed was found in this directory", args[i]))
		}
	}
}

// check checks one input, and reports whether it was a feed. If it was found in a directory,
// which dir then names, it need not be one.
func (c *checker) check(in *input, dir string) (isFeed bool) {
	if !in.fetched {
		in.origin.URL = c.link
	}
	var o fix.Options
	if site, err := openSite(dir, in.origin.URL); err == nil {
		defer site.root.Close()
		o = site.options(in, nil)
	}
	findings, err := fix.Check(in.data, in.origin, o)
	switch {
	case err == nil:
		c.add(in.name, findings)
	case dir != "" && errors.Is(err, feed.ErrNotFeed) && !isBrokenFeed(in):
		if len(feed.Discover(in.data, in.origin)) > 0 {
			c.add(in.name, feed.CheckPage(in.data, in.origin))
		}
		return false
	case in.isEmpty():
		c.fail(fmt.Errorf("%s is empty", in.name))
	case in.mayBeHTML(err):
		c.checkHTML(in)
		return false
	default:
		c.fail(fmt.Errorf("%s: %w", in.name, err))
	}
	return true
}

// checkHTML takes HTML for a page if it was fetched or announces feeds, and for a body otherwise.
func (c *checker) checkHTML(in *input) {
	var links []feed.Link
	if in.fetched || strings.Contains(strings.ToLower(in.html()), "<link") {
		links = feed.Discover(in.data, in.origin)
	}
	switch {
	case len(links) > 0:
		c.add(in.name, feed.CheckPage(in.data, in.origin))
		if in.fetched {
			c.checkAnnounced(in, links)
		} else {
			const advice = "only its links to feeds are checked; give its directory to check the feeds"
			complain(c.cmd, fmt.Errorf("%s is a page, so %s", in.name, advice))
		}
	case in.fetched:
		c.fail(errNoFeeds(in))
	default:
		findings, err := checkBody(in.html(), c.link)
		if err != nil {
			c.fail(fmt.Errorf("%s: %w", in.name, err))
			return
		}
		c.add(in.name, findings)
	}
}

func checkBody(body, link string) ([]feed.Finding, error) {
	own, err := feedhtml.Check(body, feedhtml.Base{Link: link})
	findings := make([]feed.Finding, len(own))
	for i := range own {
		findings[i].Finding = own[i]
	}
	return findings, err
}

// maxAnnounced is how many of one page's feeds are fetched.
const maxAnnounced = 25

func (c *checker) checkAnnounced(page *input, links []feed.Link) {
	if len(links) > maxAnnounced {
		c.fail(fmt.Errorf("%s: only the first %d of its %d feeds are checked", page.name, maxAnnounced, len(links)))
		links = links[:maxAnnounced]
	}
	for _, link := range links {
		in, err := fetchAnnounced(c.cmd.Context(), page, link, c.timeout)
		if err != nil {
			c.fail(err)
			continue
		}
		c.check(in, "")
	}
}

func (c *checker) add(file string, findings []feed.Finding) {
	findings = slices.DeleteFunc(findings, c.ignores.Covers)
	c.progress.clear()
	c.report.add(file, findings, c.tally.add(findings))
	_ = c.out.Flush() // it keeps the error for the last flush
}

func (c *checker) fail(err error) {
	c.tally.failed++
	c.progress.clear()
	complain(c.cmd, err)
}

package main

import (
	"bufio"
	"cmp"
	"fmt"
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
	session
	format, failOn string
	notes, all     bool
	timeout        time.Duration
}

func checkCommand() *cobra.Command {
	var c checker
	cmd := &cobra.Command{
		Use:   "check FILE|DIR|URL|-...",
		Short: "Say what readers will drop from a feed or a body, and how to fix it",
		Long: `Say what readers will drop from a feed or a body, and how to fix it.

A directory is searched for feeds. The URL of a page leads to the feeds that it announces.
Exit status: 0 if clean, 1 for findings at or above --fail-on, 2 if something could not be checked.`,
		Example: "  feedhtml check public/\n" +
			"  feedhtml check --fail-on warning --ignore h1,url-private@/posts/profiling/ https://blog.example.com/",
		Args: cobra.MinimumNArgs(1),
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.format, "format", "text", "print in this `FORMAT`: text, json or github")
	flags.StringVar(&c.failOn, "fail-on", "error", "exit with 1 for this `SEVERITY` or worse: error, warning or note")
	flags.StringArrayVar(&c.ignoreFlags, "ignore", nil,
		"leave out these `RULES`; RULE@POST does so for one post, by its link, path, id or title")
	flags.BoolVar(&c.notes, "notes", false, "show notes in text, which otherwise only counts them")
	flags.BoolVar(&c.all, "all", false, "in text, list the findings post by post, and not each rule once for a feed")
	flags.StringVar(&c.link, "link", "", "the `URL` of a body, a page or a feed that is read from a file")
	addTimeoutFlag(cmd, &c.timeout)
	return cmd
}

func (c *checker) run(cmd *cobra.Command, args []string) (err error) {
	c.cmd = cmd
	var failOn feedhtml.Severity
	c.ignores, err = ignore.Parse(c.ignoreFlags)
	err = cmp.Or(
		oneOf("format", c.format, "text", "json", "github"),
		oneOf("fail-on", c.failOn, "error", "warning", "note"),
		failOn.UnmarshalText([]byte(c.failOn)),
		err,
	)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	switch c.format {
	case "json":
		c.report = jsonReport{out}
	case "github":
		c.report = &githubReport{out: out, counts: map[ruleLevel]int{}}
	default:
		c.report = textReport{
			out: out, colored: wantsColor(cmd.OutOrStdout()), notes: c.notes || failOn == feedhtml.Note, byPost: c.all,
		}
	}

	c.checkAll(args)
	c.report.finish(&c.tally)
	if c.tally.atLeast(failOn) > 0 {
		c.status = max(c.status, exitFindings)
	}
	return c.end(out.Flush())
}

// checkAll lists the files of every argument first, so that the progress line knows their total.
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
			c.fail(errNoFeedIn(dir))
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
		o = site.options(in)
	}
	findings, err := fix.Check(in.data, in.origin, o)
	switch {
	case err == nil:
		c.add(in.name, findings)
	case dir != "" && in.isUnrelatedFile(err):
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
		c.fail(in.named(err))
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
			printError(c.cmd, fmt.Errorf("%s is a page, so %s", in.name, advice))
		}
	case in.fetched:
		c.fail(errNoFeeds(in))
	default:
		findings, err := checkBody(in.html(), c.link)
		if err != nil {
			c.fail(in.named(err))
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

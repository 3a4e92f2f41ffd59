package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

// A checker is one run of the check command.
type checker struct {
	cmd      *cobra.Command
	link     string
	ignore   []string
	timeout  time.Duration
	printer  printer
	progress progress
	tally    tally
}

// A tally counts what a run has seen.
type tally struct {
	files, failed int
	findings      map[feedhtml.Severity]int
}

// A target is something to check. One that was only found in a directory need not be a feed.
type target struct {
	name  string
	found bool
}

var severities = []feedhtml.Severity{feedhtml.Error, feedhtml.Warning, feedhtml.Note}

func checkCommand() *cobra.Command {
	c := checker{tally: tally{findings: map[feedhtml.Severity]int{}}}
	var format, failOn string
	cmd := &cobra.Command{
		Use:   "check FILE|DIR|URL|-...",
		Short: "Say what readers will drop from a feed or a body, and how to fix it",
		Long: `Say what readers will drop from a feed or a body, and how to fix it.

A directory is searched for feeds. The URL of a page leads to the feeds that it announces.
Exit status: 0 if clean, 1 for findings at or above --fail-on, 2 if something could not be checked.`,
		Example: "  feedhtml check public/\n  feedhtml check --fail-on warning --ignore h1,sizes-auto https://blog.example.com/",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := errors.Join(oneOf("format", format, "text", "json", "github"), oneOf("fail-on", failOn, "error", "warning", "note"), c.vetIgnore()); err != nil {
				return err
			}
			c.cmd, c.printer = cmd, newPrinter(format, cmd.OutOrStdout())
			c.checkAll(args)
			if err := c.printer.finish(c.tally); err != nil {
				return err
			}
			return c.tally.verdict(failOn)
		},
	}
	cmd.Flags().StringVar(&format, "format", "text", "print `text`, json or github")
	cmd.Flags().StringVar(&failOn, "fail-on", "error", "exit with 1 for this `SEVERITY` or worse: error, warning or note")
	cmd.Flags().StringSliceVar(&c.ignore, "ignore", nil, "leave out the findings of these `RULES`")
	cmd.Flags().StringVar(&c.link, "link", "", "the `URL` of a body, a page or a feed that is read from a file")
	addTimeoutFlag(cmd, &c.timeout)
	return cmd
}

func (c *checker) vetIgnore() error {
	rules := slices.Concat(feedhtml.Rules(), feed.Rules())
	for i := range c.ignore {
		c.ignore[i] = strings.TrimSpace(c.ignore[i])
		if !slices.ContainsFunc(rules, func(r feedhtml.RuleInfo) bool { return string(r.ID) == c.ignore[i] }) {
			return fmt.Errorf("--ignore: there is no rule %q; docs/rules.md lists them", c.ignore[i])
		}
	}
	return nil
}

func (t tally) verdict(failOn string) error {
	if t.failed > 0 {
		return exitCode(exitFailed)
	}
	for _, severity := range severities {
		if t.findings[severity] > 0 {
			return exitCode(exitFindings)
		}
		if severity.String() == failOn {
			break
		}
	}
	return nil
}

func (c *checker) checkAll(args []string) {
	groups, total := make([][]target, len(args)), 0
	for i, arg := range args {
		groups[i] = c.targets(arg)
		total += len(groups[i])
	}
	c.progress = newProgress(c.cmd.ErrOrStderr(), total)
	defer c.progress.clear()
	for i, group := range groups {
		isDir, feeds := len(group) == 0 || group[0].found, 0
		for _, t := range group {
			c.progress.show(t.name)
			if in, err := load(c.cmd, t.name, c.timeout); err != nil {
				c.fail(err)
			} else if c.check(in, t.found) {
				feeds++
			}
		}
		if isDir && feeds == 0 {
			c.fail(fmt.Errorf("%s: no feed was found in this directory", args[i]))
		}
	}
}

// targets lists what may be a feed in a directory, and its front page, which announces them.
func (c *checker) targets(arg string) (all []target) {
	if info, err := os.Stat(arg); err != nil || !info.IsDir() || arg == stdinName {
		return []target{{name: arg}}
	}
	_ = fs.WalkDir(os.DirFS(arg), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			c.fail(fmt.Errorf("%s: %w", arg, err))
		case entry.IsDir() && path != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case mayBeFeed(path) || path == "index.html":
			// Stat follows a link, and keeps out pipes, on which a read would hang.
			name := filepath.Join(arg, path)
			if info, err := os.Stat(name); err != nil || info.Mode().IsRegular() {
				all = append(all, target{name, true})
			}
		}
		return nil
	})
	return all
}

// mayBeFeed allows for sites that serve /feed, or /feed/ from an index.html.
func mayBeFeed(path string) bool {
	name := filepath.Base(strings.TrimSuffix(strings.ToLower(path), "/index.html"))
	return hasFeedExtension(name) || name == "feed" || name == "rss" || name == "atom"
}

// isNamedAsFeed reports whether a file that is no feed must be a broken one, and not a sitemap or data.
func isNamedAsFeed(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return slices.Contains([]string{".rss", ".atom"}, filepath.Ext(name)) ||
		slices.Contains([]string{"feed.xml", "rss.xml", "atom.xml"}, name)
}

// check reports whether the input was a feed.
func (c *checker) check(in *input, found bool) (isFeed bool) {
	if !in.fetched {
		in.origin.URL = c.link
	}
	findings, err := feed.Check(in.data, in.origin)
	switch {
	case err == nil:
		c.report(in.name, findings)
	case found && errors.Is(err, feed.ErrNotFeed) && !isNamedAsFeed(in.name):
		if len(feed.Discover(in.data, in.origin)) > 0 {
			c.report(in.name, feed.CheckPage(in.data, in.origin))
		}
		return false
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
		c.report(in.name, feed.CheckPage(in.data, in.origin))
		if in.fetched {
			c.checkAnnounced(in, links)
		} else {
			complain(c.cmd, fmt.Errorf("%s is a page, so only its links to feeds are checked; give its directory to check the feeds", in.name))
		}
	case in.fetched:
		c.fail(errNoFeeds(in))
	default:
		findings, err := checkBody(in.html(), c.link)
		if err != nil {
			c.fail(fmt.Errorf("%s: %w", in.name, err))
			return
		}
		c.report(in.name, findings)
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
		if in, err := fetchAnnounced(c.cmd.Context(), page, link, c.timeout); err != nil {
			c.fail(err)
		} else {
			c.check(in, false)
		}
	}
}

func (c *checker) report(file string, findings []feed.Finding) {
	findings = slices.DeleteFunc(findings, func(f feed.Finding) bool { return slices.Contains(c.ignore, string(f.Rule)) })
	c.tally.files++
	for _, f := range findings {
		c.tally.findings[f.Severity]++
	}
	c.progress.clear()
	c.printer.print(file, findings)
}

func (c *checker) fail(err error) {
	c.tally.failed++
	c.progress.clear()
	complain(c.cmd, err)
}

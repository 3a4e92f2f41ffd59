package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/inline"
	"github.com/feedhtml-go/feedhtml/internal/ignore"
	"github.com/feedhtml-go/feedhtml/internal/textdiff"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A fixer is one run of the fix command.
type fixer struct {
	session
	cssFiles    []string
	write, diff bool

	printsResult bool      // standard output gets the result for the one file
	out          io.Writer // gets the summary
	sheet        *inline.Sheet
	interrupted  bool

	files, changedFiles int
	changes             fix.Summary  // of all the files
	left                bytes.Buffer // the findings that the summary lists
}

func fixCommand() *cobra.Command {
	var f fixer
	cmd := &cobra.Command{
		Use:   "fix FILE|DIR|-...",
		Short: "Make the edits that check suggests in a site's feeds",
		Long: `Make the edits that check suggests in the posts of feeds, and list what is left for a person.

Without --write or --diff, print the result if there is one file, and otherwise list what would change.
A directory is searched for feeds, and its pictures give images their width and height.
A file is a feed, or one post with a name that ends in .html.
Exit status: 0 if all was read, 1 if a malformed feed or a bad item was left alone,
2 if something could not be read or written.`,
		Example: "  hugo && feedhtml fix --write --css public/css/site.css public/\n" +
			"  feedhtml fix --diff --ignore h1 public/",
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	addCSSFlag(cmd, &f.cssFiles)
	flags := cmd.Flags()
	flags.StringVar(&f.link, "link", "", "the `URL` at which the directory, the feed or the body is published")
	flags.StringArrayVar(&f.ignoreFlags, "ignore", nil,
		"neither fix nor list these `RULES`; RULE@POST does so for one post, by its link, path, id or title")
	flags.BoolVar(&f.diff, "diff", false, "print the changes as a unified diff")
	flags.BoolVar(&f.write, "write", false, "change the files")
	return cmd
}

func (f *fixer) run(cmd *cobra.Command, args []string) error {
	f.cmd = cmd
	if err := f.prepare(args); err != nil {
		return err
	}
	for _, arg := range args {
		switch {
		case f.interrupted:
		case isDirectory(arg):
			f.fixDirectory(arg)
		default:
			f.fixNamedFile(arg)
		}
	}
	return f.end(f.printSummary())
}

// prepare checks the flags and reads the stylesheets.
func (f *fixer) prepare(args []string) (err error) {
	switch {
	case f.link != "" && weburl.Parse(f.link).Host == "":
		return fmt.Errorf("--link must be a full URL, such as https://example.com/, not %q", f.link)
	case slices.ContainsFunc(args, isURL):
		return errors.New("fix makes no request: give it a file or a directory")
	case slices.Contains(args, stdinName) && (f.write || slices.Contains(f.cssFiles, stdinName)):
		return errors.New("standard input cannot be written, nor be the stylesheet too")
	}
	f.printsResult = len(args) == 1 && !f.write && !f.diff && !isDirectory(args[0])
	f.out = f.cmd.OutOrStdout()
	if f.printsResult || f.diff {
		f.out = f.cmd.ErrOrStderr()
	}
	_, isGuarded := f.out.(inertWriter) // it would print the escape codes of colours as text
	f.report = textReport{out: bufio.NewWriter(&f.left), colored: !isGuarded && wantsColor(f.out)}
	f.changes.Fixed = map[feedhtml.Rule]int{}

	f.ignores, err = ignore.Parse(f.ignoreFlags)
	if err != nil {
		return err
	}
	f.sheet, err = optionalStylesheets(f.cmd, f.cssFiles)
	return err
}

func (f *fixer) fixDirectory(dir string) {
	site, err := openSite(dir, f.link)
	if err != nil {
		f.fail(err)
		return
	}
	defer site.root.Close()
	filesBefore := f.files
	for _, name := range findFeeds(dir, f.fail) {
		if f.interrupted {
			return
		}
		in, err := site.read(name)
		if err != nil {
			f.fail(err)
			continue
		}
		err = f.fixFeed(in, site.options(in))
		if err != nil && !in.isUnrelatedFile(err) {
			f.leaveUnfixed(in, err, exitFindings)
		}
	}
	if f.files == filesBefore {
		f.fail(errNoFeedIn(dir))
	}
}

// fixNamedFile fixes a feed or a body. Any text would pass for a body, so that goes by the file's name.
func (f *fixer) fixNamedFile(name string) {
	in, err := readFile(f.cmd, name)
	if err != nil {
		f.fail(err)
		return
	}
	in.origin.URL = f.link
	err = f.fixFeed(in, fix.Options{})
	if err == nil {
		return
	}
	if !errors.Is(err, feed.ErrNotFeed) {
		f.leaveUnfixed(in, err, exitFindings)
		return
	}
	switch {
	case !in.isBody(): // such as a WordPress export, or JSON that is no feed
	case name == stdinName, hasExtension(name, ".html", ".htm", ".xhtml"):
		err = f.fixBody(in)
	case hasExtension(name, ".css"):
		err = errors.New("it is a stylesheet: give --css before each one")
	default:
		err = errors.New("it is not a feed, and its name does not end in .html")
	}
	if err != nil {
		f.leaveUnfixed(in, err, exitFailed)
	}
}

// withFlags completes the options for one file.
func (f *fixer) withFlags(o fix.Options) fix.Options {
	o.Stylesheet, o.Ignore, o.Summary = f.sheet, strings.Join(f.ignoreFlags, ","), new(fix.Summary)
	return o
}

// fixFeed returns an error if the whole feed is refused.
func (f *fixer) fixFeed(in *input, ofSite fix.Options) error {
	options := f.withFlags(ofSite)
	fixed, err := fix.Feed(in.data, in.origin, options)
	_, onlyItemsFailed := errors.AsType[*fix.ItemError](err)
	if onlyItemsFailed {
		printEachError(f.cmd, in, err)
		f.status = max(f.status, exitFindings)
	} else if err != nil {
		return err
	}
	left, _ := fix.Check(fixed, in.origin, options) // fix.Feed has just read it
	f.deliver(in, fixed, options.Summary, left)
	return nil
}

func (f *fixer) fixBody(in *input) error {
	body := in.html()
	lower := strings.ToLower(body)
	if f.write && (strings.Contains(lower, "<html") || strings.Contains(lower, "<!doctype")) {
		return errors.New("it is a whole page, not a post: give the site's directory, or its feeds")
	}
	options := f.withFlags(fix.Options{})
	fixed, err := fix.Body(body, feedhtml.Base{Link: f.link}, options)
	if err != nil {
		return err
	}
	left, _ := checkBody(fixed, f.link) // fix.Body has just checked it

	const byteOrderMark = "\ufeff"
	data := []byte(fixed)
	switch {
	case fixed == body:
		data = in.data
	case (f.write || f.diff) && !utf8.Valid(in.data):
		return errors.New("a body is written as UTF-8, and this one is not: save it so first")
	case bytes.HasPrefix(in.data, []byte(byteOrderMark)):
		data = []byte(byteOrderMark + fixed)
	}
	f.deliver(in, data, options.Summary, left)
	return nil
}

// deliver prints or writes a result, and adds it to the summary with the findings that are left in it.
func (f *fixer) deliver(in *input, fixed []byte, changes *fix.Summary, left []feed.Finding) {
	f.files++
	isChanged := !bytes.Equal(fixed, in.data)
	var err error
	switch {
	case f.printsResult:
		err = printBody(f.cmd, string(fixed))
	case f.diff && isChanged:
		err = printBody(f.cmd, textdiff.Unified(filepath.ToSlash(in.name), in.data, fixed))
	}
	if err == nil && f.write && isChanged {
		err = f.writeFile(in.name, fixed)
	}
	if err != nil {
		f.fail(err)
		return
	}
	if isChanged {
		f.addChanges(in.name, changes)
	}
	for i := range left {
		left[i].Fixable = false // or the list would advise running fix
	}
	f.add(in.name, left)
}

func (f *fixer) writeFile(name string, data []byte) (err error) {
	f.interrupted = holdInterrupts(func() { err = replaceFile(name, data) })
	if f.interrupted {
		f.fail(errors.New("interrupted"))
	}
	if err != nil {
		return fmt.Errorf("%s is left as it is: %w", name, err)
	}
	// A server may send a compressed copy in place of the file.
	for _, extension := range []string{".gz", ".br", ".zst"} {
		if exists(name + extension) {
			printError(f.cmd, fmt.Errorf("%s is now out of date: compress the feeds after fix", name+extension))
		}
	}
	return nil
}

// leaveUnfixed says why a file is not fixed.
func (f *fixer) leaveUnfixed(in *input, reason error, status exitCode) {
	f.files++
	f.status = max(f.status, status)
	printError(f.cmd, fmt.Errorf("%s is left as it is: %w", in.name, reason))
}

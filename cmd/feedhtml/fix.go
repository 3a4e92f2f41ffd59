package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/inline"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A fixRun is one run of the fix command.
type fixRun struct {
	cmd    *cobra.Command
	link   string
	write  bool
	prints bool // the one file's result, so that all else goes to standard error
	sheet  *inline.Sheet

	files, changed int
	status         exitCode

	// What is left for a person is listed at the end.
	left   bytes.Buffer
	buffer *bufio.Writer
	report report
	tally  tally
}

func fixCommand() *cobra.Command {
	var r fixRun
	var cssFiles []string
	cmd := &cobra.Command{
		Use:   "fix FILE|DIR...",
		Short: "Rewrite the bodies in a site's feeds as Feed HTML",
		Long: `Rewrite the bodies and summaries in feeds as Feed HTML, and list what is left for a person.

Without --write, print the result for one file, and list what would change for anything more.
A directory is searched for feeds, and its pictures give images their width and height.
Exit status: 0 if all was read, 1 if a malformed feed or a bad item was left alone, 2 if something could not be read or written.`,
		Example: "  hugo && feedhtml fix --write --css public/css/site.css public/",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			r.cmd = cmd
			return r.run(args, cssFiles)
		},
	}
	cmd.Flags().StringArrayVar(&cssFiles, "css", nil, "a stylesheet's `FILE`; give several in the page's order")
	cmd.Flags().StringVar(&r.link, "link", "", "the `URL` at which the directory, the feed or the body is published")
	cmd.Flags().BoolVar(&r.write, "write", false, "change the files")
	return cmd
}

func (r *fixRun) run(args, cssFiles []string) (err error) {
	switch {
	case r.link != "" && weburl.Parse(r.link).Host == "":
		return fmt.Errorf("--link must be a full URL, such as https://example.com/, not %q", r.link)
	case slices.ContainsFunc(args, isURL):
		return errors.New("fix makes no request: give it a file or a directory")
	case slices.Contains(args, stdinName) && (r.write || slices.Contains(cssFiles, stdinName)):
		return errors.New("standard input cannot be written, nor be the stylesheet too")
	}
	if r.sheet, err = optionalStylesheets(r.cmd, cssFiles); err != nil {
		return err
	}
	r.prints = len(args) == 1 && !r.write && !isDirectory(args[0])
	r.buffer, r.tally = bufio.NewWriter(&r.left), newTally()
	r.report = newReport("text", r.buffer, !r.prints && wantsColor(r.cmd.OutOrStdout()), false)
	for _, arg := range args {
		if isDirectory(arg) {
			r.directory(arg)
		} else if in, err := readFile(r.cmd, arg); err != nil {
			r.fail(err)
		} else {
			in.origin.URL = r.link
			r.file(in, fix.Options{Stylesheet: r.sheet}, false)
		}
	}
	if err := r.finish(); err != nil || r.status == exitOK {
		return err
	}
	return r.status
}

// optionalStylesheets is readStylesheets, but returns nil for none.
func optionalStylesheets(cmd *cobra.Command, names []string) (*inline.Sheet, error) {
	if len(names) == 0 {
		return nil, nil
	}
	return readStylesheets(cmd, names)
}

func (r *fixRun) directory(dir string) {
	site, err := openSite(dir, r.link)
	if err != nil {
		r.fail(err)
		return
	}
	defer site.root.Close()
	before := r.files
	for _, name := range findFeeds(dir, r.fail) {
		if in, err := site.read(name); err != nil {
			r.fail(err)
		} else {
			r.file(in, site.options(in, r.sheet), true)
		}
	}
	if r.files == before {
		r.fail(fmt.Errorf("%s: no feed was found in this directory", dir))
	}
}

// file fixes a feed or a body. What was only found in a directory need not be either.
func (r *fixRun) file(in *input, o fix.Options, found bool) {
	fixed, err := fix.Feed(in.data, in.origin, o)
	check := func(data []byte) ([]feed.Finding, error) { return feed.Check(data, in.origin) }
	var item *fix.ItemError
	switch {
	case found && errors.Is(err, feed.ErrNotFeed) && !isBrokenFeed(in):
		return
	case !found && in.mayBeHTML(err):
		check = func(data []byte) ([]feed.Finding, error) { return checkBody((&input{data: data}).html(), r.link) }
		if fixed, err = r.body(in, o); err != nil {
			r.fail(fmt.Errorf("%s: %w", in.name, err))
			return
		}
	case errors.As(err, &item):
		complainOfEach(r.cmd, in.name, err)
		r.status = max(r.status, exitFindings)
	case err != nil:
		complain(r.cmd, fmt.Errorf("%s is left as it is: %w", in.name, err))
		r.files, r.status = r.files+1, max(r.status, exitFindings)
		if !found && errors.Is(err, feed.ErrNotFeed) {
			r.status = exitFailed
		}
		return
	}
	r.files++
	before, _ := check(in.data) // it has just been read
	after, _ := check(fixed)
	after = withoutNotes(after)
	if err := r.deliver(in, fixed, len(withoutNotes(before)), len(after)); err != nil {
		r.fail(err)
		return
	}
	for i := range after {
		after[i].Fixable = false
	}
	r.report.add(in.name, after, r.tally.add(after))
}

func withoutNotes(findings []feed.Finding) []feed.Finding {
	return slices.DeleteFunc(findings, func(f feed.Finding) bool { return f.Severity == feedhtml.Note })
}

// body keeps a file's byte order mark and its line ends.
func (r *fixRun) body(in *input, o fix.Options) ([]byte, error) {
	html := in.html()
	if lower := strings.ToLower(html); r.write && (strings.Contains(lower, "<html") || strings.Contains(lower, "<!doctype")) {
		return nil, errors.New("this is a whole page, and fix would leave only a body: give it the site's directory, or its feeds")
	}
	fixed, err := fix.Body(html, feedhtml.Base{Link: r.link}, o)
	switch {
	case err != nil || fixed == html:
		return in.data, err
	case r.write && !utf8.Valid(in.data):
		return nil, errors.New("a body is written as UTF-8, and this one is not: save it so first")
	case strings.Contains(html, "\r\n"):
		fixed = strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(fixed)
	}
	if bom := "\ufeff"; bytes.HasPrefix(in.data, []byte(bom)) {
		fixed = bom + fixed
	}
	return []byte(fixed), nil
}

// deliver prints a result, writes it or names it. before and after count errors and warnings.
func (r *fixRun) deliver(in *input, fixed []byte, before, after int) error {
	if r.prints {
		return printBody(r.cmd, string(fixed))
	}
	if bytes.Equal(fixed, in.data) {
		return nil
	}
	verb := "would fix"
	if r.write {
		if err := replaceFile(in.name, fixed); err != nil {
			return err
		}
		verb = "fixed"
		r.warnOfCopies(in.name)
	}
	r.changed++
	return printLine(r.cmd, fmt.Sprintf("%s %s: errors and warnings go from %d to %d", verb, in.name, before, after))
}

// warnOfCopies names the compressed copies that a server may send in place of a file.
func (r *fixRun) warnOfCopies(name string) {
	for _, extension := range []string{".gz", ".br", ".zst"} {
		if _, err := os.Lstat(name + extension); err == nil {
			complain(r.cmd, fmt.Errorf("%s is now out of date: compress the feeds after fix", name+extension))
		}
	}
}

// replaceFile leaves a file whole at every moment, with its mode, and leaves a link to it a link.
func replaceFile(name string, data []byte) error {
	name, err := filepath.EvalSymlinks(name)
	if err != nil {
		return err
	}
	info, err := os.Stat(name)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", name)
	}
	temporary, err := os.CreateTemp(filepath.Dir(name), ".feedhtml-*")
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	defer func() { _ = os.Remove(temporary.Name()) }() // it is gone already if all went well
	_, err = temporary.Write(data)
	if err = errors.Join(err, temporary.Chmod(info.Mode()), temporary.Sync(), temporary.Close()); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return os.Rename(temporary.Name(), name)
}

func (r *fixRun) finish() error {
	_ = r.buffer.Flush() // to memory
	var text strings.Builder
	if r.left.Len() > 0 {
		text.WriteString("\nLeft for a person:\n\n" + r.left.String())
	}
	left := textpos.Count(r.tally.findings[feedhtml.Error], "error") + " and " + textpos.Count(r.tally.findings[feedhtml.Warning], "warning") + " left"
	out := r.cmd.OutOrStdout()
	switch {
	case r.prints && r.left.Len() == 0, r.files == 0:
		return nil
	case r.prints:
		out = r.cmd.ErrOrStderr()
		fmt.Fprintf(&text, "%s.\n", left)
	case r.write || r.changed == 0:
		fmt.Fprintf(&text, "%d of %s changed; %s.\n", r.changed, textpos.Count(r.files, "file"), left)
	default:
		fmt.Fprintf(&text, "%d of %s would change, with %s. Add --write to change them.\n", r.changed, textpos.Count(r.files, "file"), left)
	}
	_, err := io.WriteString(out, text.String())
	return err
}

func (r *fixRun) fail(err error) {
	r.status = exitFailed
	complain(r.cmd, err)
}

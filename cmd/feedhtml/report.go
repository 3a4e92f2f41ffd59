package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/digest"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// A report writes findings in one of the formats, to a buffer that keeps the first error.
type report interface {
	// add takes all the findings of a file, and those of them that no earlier file had.
	add(file string, all, fresh []feed.Finding)
	finish(*tally)
}

func newReport(format string, out *bufio.Writer, colored, notes bool) report {
	switch format {
	case "json":
		return jsonReport{out}
	case "github":
		return &githubReport{out: out, counts: map[ruleLevel]int{}}
	}
	return textReport{out, colored, notes}
}

// A jsonReport is for programs, and lists every finding.
type jsonReport struct{ out *bufio.Writer }

func (r jsonReport) add(file string, all, _ []feed.Finding) {
	type line struct {
		File      string            `json:"file"`
		Item      string            `json:"item"`
		Line      int               `json:"line"`
		Column    int               `json:"column"`
		Rule      feedhtml.Rule     `json:"rule"`
		Severity  feedhtml.Severity `json:"severity"`
		Message   string            `json:"message"`
		Fix       string            `json:"fix"`
		Snippet   string            `json:"snippet"`
		EndLine   int               `json:"end_line"`
		EndColumn int               `json:"end_column"`
		Fixable   bool              `json:"fixable"`
		Title     string            `json:"title,omitempty"`
		Link      string            `json:"link,omitempty"`
	}
	encoder := jsonEncoder(r.out)
	for _, f := range all {
		_ = encoder.Encode(line{
			File: file, Item: f.ItemID, Title: f.ItemTitle, Link: f.ItemLink,
			Line: f.Line, Column: f.Column, EndLine: f.EndLine, EndColumn: f.EndColumn,
			Rule: f.Rule, Severity: f.Severity, Message: f.Message, Fix: f.Fix, Snippet: f.Snippet, Fixable: f.Fixable,
		})
	}
}

func (jsonReport) finish(*tally) {}

// A textReport is for people. It goes post by post.
type textReport struct {
	out            *bufio.Writer
	colored, notes bool
}

func wantsColor(stream io.Writer) bool {
	return isTerminal(stream) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// SGR codes.
const (
	bold    = "1"
	faint   = "2"
	green   = "32"
	heading = "1;4"
)

var severityColors = map[feedhtml.Severity]string{feedhtml.Error: "1;31", feedhtml.Warning: "1;33", feedhtml.Note: "36"}

// paint returns text as it may be printed, in a style or in none.
func (r textReport) paint(code, text string) string {
	if text = textpos.Inert(text); !r.colored || text == "" || code == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

func (r textReport) add(file string, _, fresh []feed.Finding) {
	if !r.notes {
		fresh = withoutNotes(fresh)
	}
	for _, findings := range digest.ByPost(fresh) {
		if f := findings[0]; f.Item > 0 {
			fmt.Fprintln(r.out, strings.TrimSpace(r.paint(heading, postName(f))+" "+r.paint(faint, f.ItemLink)))
		}
		for _, group := range digest.ByRule(findings) {
			r.group(file, group)
		}
		fmt.Fprintln(r.out)
	}
}

// postName names a finding's post as its author knows it.
func postName(f feed.Finding) string {
	if f.ItemTitle != "" {
		return `Post "` + f.ItemTitle + `"`
	}
	if f.ItemLink == "" {
		return fmt.Sprintf("Post %d (%s)", f.Item, f.ItemID)
	}
	return fmt.Sprintf("Post %d", f.Item)
}

const fixableMark = " (fixable)"

func (r textReport) group(file string, group digest.Group) {
	for _, same := range group.Messages {
		f, mark := same[0], ""
		if f.Fixable {
			mark = fixableMark
		}
		fmt.Fprintf(r.out, "%s %s %s %s%s\n", r.paint(bold, fmt.Sprintf("%s:%d:%d:", file, f.Line, f.Column)),
			r.paint(severityColors[f.Severity], f.Severity.String()+":"), r.paint("", f.Message),
			r.paint(faint, "["+string(f.Rule)+"]"), r.paint(green, mark))
		if f.Snippet != "" {
			fmt.Fprintf(r.out, "    %s %s\n", r.paint(faint, "|"), r.paint("", f.Snippet))
		}
		if len(same) > 1 {
			fmt.Fprintf(r.out, "    %s\n", r.paint(faint, fmt.Sprintf("%d more: %s", len(same)-1, places(same[1:]))))
		}
	}
	if group.Unlisted > 0 {
		fmt.Fprintf(r.out, "    %s\n", r.paint(faint, fmt.Sprintf("and %d more of this rule; --format json lists all", group.Unlisted)))
	}
	fmt.Fprintf(r.out, "    %s %s\n", r.paint(green, "fix:"), r.paint("", group.Fix))
}

// maxPlaces is how many places of a repeated finding are named.
const maxPlaces = 4

func places(findings []feed.Finding) string {
	var list []string
	for _, f := range findings[:min(len(findings), maxPlaces)] {
		list = append(list, fmt.Sprintf("%d:%d", f.Line, f.Column))
	}
	if len(findings) > maxPlaces {
		list = append(list, "…")
	}
	return strings.Join(list, ", ")
}

func (r textReport) finish(t *tally) {
	fmt.Fprintln(r.out, t.total(func(s feedhtml.Severity, count string) string { return r.paint(severityColors[s], count) }))
	hints := []string{t.fixHint(), ifAny("Not counted: %d more where other feeds carry the same posts.", t.repeats)}
	if t.findings[feedhtml.Note] > 0 && !r.notes {
		hints = append(hints, "--notes shows the notes.")
	}
	for _, hint := range hints {
		if hint != "" {
			fmt.Fprintln(r.out, r.paint(faint, hint))
		}
	}
}

// ifAny formats n, or gives "" for none.
func ifAny(format string, n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(format, n)
}

package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// A textReport is for people. A publisher mends templates rather than posts, so it tells each
// rule once for a feed, unless it is asked to go post by post.
type textReport struct {
	out                    *bufio.Writer
	colored, notes, byPost bool
}

const (
	maxOtherPlaces = 2 // named after the first place of a rule
	maxRepeats     = 4 // places named after the first of one message in a post
)

// maxMessages is how many different messages of one rule in one post are worth reading.
var maxMessages = map[feedhtml.Severity]int{feedhtml.Error: 20, feedhtml.Warning: 4, feedhtml.Note: 1}

func (r textReport) add(file string, _, fresh []feed.Finding) {
	findings := slices.DeleteFunc(slices.Clone(fresh), func(f feed.Finding) bool {
		return f.Severity == feedhtml.Note && !r.notes
	})
	slices.SortStableFunc(findings, func(a, b feed.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	if r.byPost {
		slices.SortStableFunc(findings, func(a, b feed.Finding) int { return cmp.Compare(a.Item, b.Item) })
		for _, inPost := range groupBy(findings, func(f feed.Finding) any { return f.Item }) {
			r.writePost(file, inPost)
		}
	} else {
		for _, ofRule := range groupBy(findings, func(f feed.Finding) any { return f.Rule }) {
			r.writeRule(file, ofRule)
		}
	}
	_ = r.out.Flush() // it keeps the error for the last flush
}

// groupBy gathers the findings that have the same key. The groups are in the order of their first findings.
func groupBy(findings []feed.Finding, key func(feed.Finding) any) (groups [][]feed.Finding) {
	index := map[any]int{}
	for _, f := range findings {
		i, found := index[key(f)]
		if !found {
			i = len(groups)
			index[key(f)] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], f)
	}
	return groups
}

// writeRule writes one rule's findings in a file: the first in full, how many there are, and the next few places.
func (r textReport) writeRule(file string, findings []feed.Finding) {
	first := findings[0]
	r.writeFinding(file, first, "")
	r.writeDetail(faint, countsOf(findings), "")
	var samePlaces []string
	for _, f := range findings[1:min(len(findings), 1+maxOtherPlaces)] {
		place := file + ":" + position(f)
		if f.Message == first.Message {
			samePlaces = append(samePlaces, place)
		} else {
			r.writeDetail(faint, "also "+place+":", f.Message)
		}
	}
	if len(samePlaces) > 0 {
		r.writeDetail(faint, "also "+strings.Join(samePlaces, ", "), "")
	}
	r.writeDetail(green, "fix:", first.Fix)
	fmt.Fprintln(r.out)
}

// countsOf says how many findings there are, in how many posts, and how many of them feedhtml fix clears.
func countsOf(findings []feed.Finding) string {
	var counts []string
	for _, same := range groupBy(findings, func(f feed.Finding) any { return f.Severity }) {
		counts = append(counts, textpos.Count(len(same), same[0].Severity.String()))
	}
	text := strings.Join(counts, " and ")

	posts, fixable := map[int]bool{}, 0
	for _, f := range findings {
		posts[f.Item] = true
		fixable += oneIf(f.Fixable)
	}
	delete(posts, 0) // the feed's own fields
	switch {
	case len(posts) == 0:
	case findings[0].Item == 0:
		text += " in the feed itself and " + textpos.Count(len(posts), "post")
	case len(posts) == 1:
		text += " in post " + postName(findings[0])
	default:
		text += " in " + textpos.Count(len(posts), "post") + ", beginning with post " + postName(findings[0])
	}
	return text + unlessZero("; feedhtml fix clears %d", fixable)
}

// writePost writes the findings of one post, or those of the feed's own fields.
func (r textReport) writePost(file string, findings []feed.Finding) {
	if f := findings[0]; f.Item > 0 {
		fmt.Fprintln(r.out, strings.TrimSpace(r.paint(heading, "Post "+postName(f))+" "+r.paint(faint, f.ItemLink)))
	}
	for _, sameFix := range groupBy(findings, func(f feed.Finding) any { return [...]any{f.Rule, f.Severity, f.Fix} }) {
		messages := groupBy(sameFix, func(f feed.Finding) any { return f.Message + markIfFixable(f) })
		unlisted := len(sameFix)
		for _, same := range messages[:min(len(messages), maxMessages[sameFix[0].Severity])] {
			unlisted -= len(same)
			r.writeFinding(file, same[0], markIfFixable(same[0]))
			r.writeDetail(faint, repeats(same[1:]), "")
		}
		r.writeDetail(faint, unlessZero("and %d more of this rule; --format json lists all", unlisted), "")
		r.writeDetail(green, "fix:", sameFix[0].Fix)
	}
	fmt.Fprintln(r.out)
}

// repeats says where a message comes again, or is "".
func repeats(findings []feed.Finding) string {
	var places []string
	for _, f := range findings[:min(len(findings), maxRepeats)] {
		places = append(places, position(f))
	}
	if len(findings) > maxRepeats {
		places = append(places, "…")
	}
	return unlessZero("%d more: ", len(findings)) + strings.Join(places, ", ")
}

func position(f feed.Finding) string { return fmt.Sprintf("%d:%d", f.Line, f.Column) }

// writeFinding writes a line as a compiler would, so that editors can jump to it, and then the snippet.
func (r textReport) writeFinding(file string, f feed.Finding, mark string) {
	fmt.Fprintln(r.out, r.paint(bold, file+":"+position(f)+":"),
		r.paint(severityColors[f.Severity], f.Severity.String()+":"), textpos.Inert(f.Message),
		r.paint(faint, "["+string(f.Rule)+"]")+r.paint(green, mark))
	if f.Snippet != "" {
		r.writeDetail(faint, "|", f.Snippet)
	}
}

// writeDetail writes an indented line whose label has a style, or nothing if there is no label.
func (r textReport) writeDetail(style, label, text string) {
	if label != "" {
		fmt.Fprintln(r.out, "   ", strings.TrimSpace(r.paint(style, label)+" "+textpos.Inert(text)))
	}
}

func (r textReport) finish(t *tally) {
	fmt.Fprintln(r.out, t.total(r.colored))
	hints := []string{
		t.fixHint(),
		unlessZero("Not counted: %d more where other feeds carry the same posts.", t.repeats),
	}
	if !r.byPost && t.atLeast(feedhtml.Warning) > 1 {
		hints = append(hints, "--all lists the findings post by post.")
	}
	if !r.notes && t.findings[feedhtml.Note] > 0 {
		hints = append(hints, "--notes shows the notes.")
	}
	for _, hint := range hints {
		if hint != "" {
			fmt.Fprintln(r.out, r.paint(faint, hint))
		}
	}
}

// The styles of a terminal, as SGR codes.
const (
	bold    = "1"
	faint   = "2"
	green   = "32"
	heading = "1;4"
)

var severityColors = map[feedhtml.Severity]string{feedhtml.Error: "1;31", feedhtml.Warning: "1;33", feedhtml.Note: "36"}

func wantsColor(stream io.Writer) bool {
	return isTerminal(stream) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// paint returns text as it may be printed, in a style if the report has colours.
func (r textReport) paint(style, text string) string {
	if !r.colored || text == "" {
		return textpos.Inert(text)
	}
	return "\x1b[" + style + "m" + textpos.Inert(text) + "\x1b[0m"
}

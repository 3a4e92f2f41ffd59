package feed

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// A Finding is a [feedhtml.Finding] whose place is in the feed file, through escaping and CDATA.
// Its Offset and End count the file's bytes as UTF-8, without a byte order mark.
type Finding struct {
	feedhtml.Finding
	Item   int    // the item's number in [Feed.Items], from 1; 0 for the feed as a whole
	ItemID string // its [Item.ID]

	ItemTitle string // its [Item.Title], cut if it is very long
	ItemLink  string // its link, even if that is private

	Part Part
	// PartOffset and PartEnd are the place in bytes within [Item.HTML] or [Item.Summary], if Part is that.
	PartOffset, PartEnd int
}

// A Part is the part of an item that a finding lies in.
type Part uint8

// The parts.
const (
	Elsewhere Part = iota
	InBody
	InSummary
)

// Rules lists the rules that [Check] and [CheckPage] add to those of [feedhtml.Rules].
func Rules() (all []feedhtml.RuleInfo) {
	for _, rule := range lint.FeedRules {
		all = append(all, feedhtml.RuleInfo{
			ID: feedhtml.Rule(rule.ID), Severity: feedhtml.Severity(rule.Severity), Fix: rule.Fix,
		})
	}
	return all
}

// A finding takes far more memory than its cause. So past freeFindings, and one more for each
// bytesPerFinding of the file, only the first few of each rule are listed.
const (
	maxPerRule      = 10_000
	freeFindings    = 2_000
	bytesPerFinding = 100
	alwaysListed    = 20
)

// How many bytes of the feed a finding quotes.
const maxDetail, maxItemTitle = 200, 300

// A report collects the findings of one file.
type report struct {
	source           string
	post             Finding // with only the fields that name the item being checked, if any
	findings         []Finding
	listed, unlisted map[feedhtml.Rule]int
}

func newReport(source string) *report {
	return &report{source: source, listed: map[feedhtml.Rule]int{}, unlisted: map[feedhtml.Rule]int{}}
}

// postOf returns a finding that only names an item.
func postOf(number int, e *feedfile.Entry) Finding {
	quote := func(s string, limit int) string { return strings.Clone(textpos.Quote(s, limit)) }
	return Finding{
		Item:      number,
		ItemID:    quote(e.ID(), feedfile.MaxBase),
		ItemTitle: quote(plain(e.TitleHTML()), maxItemTitle),
		ItemLink:  quote(e.Base.Link, feedfile.MaxBase),
	}
}

// newFinding words a finding on a range of a text. The details fill the {} of the rule's message.
func newFinding(rule *lint.Rule, text string, at feedfile.Span, details ...string) feedhtml.Finding {
	return feedhtml.Finding{
		Rule: feedhtml.Rule(rule.ID), Severity: feedhtml.Severity(rule.Severity), Offset: at.From, End: at.To,
		Snippet: lint.Snippet(at.In(text)), Message: rule.MessageWith(details, maxDetail), Fix: rule.Fix,
	}
}

// add reports a rule on a place in the file.
func (r *report) add(rule *lint.Rule, at feedfile.Span, details ...string) {
	f := r.post
	f.Finding = newFinding(rule, r.source, at, details...)
	r.list(f)
}

// addIn reports a rule on a place in a text's HTML.
func (r *report) addIn(t *feedfile.Text, part Part, rule *lint.Rule, at feedfile.Span, details ...string) {
	f := newFinding(rule, t.HTML, at, details...)
	inFile := []feedfile.Span{at}
	t.Locate(inFile)
	f.Snippet = lint.Snippet(inFile[0].In(r.source))
	r.adopt(t, part, []feedhtml.Finding{f})
}

// adopt moves the findings in a text's HTML to their places in the file.
func (r *report) adopt(t *feedfile.Text, part Part, findings []feedhtml.Finding) {
	if len(findings) == 0 {
		return
	}
	inFile := make([]feedfile.Span, len(findings))
	for i, f := range findings {
		inFile[i] = feedfile.Span{From: f.Offset, To: f.End}
	}
	inItem := slices.Clone(inFile)
	t.InItemHTML(inItem)
	t.Locate(inFile)
	for i := range findings {
		f := r.post
		f.Finding, f.Part = findings[i], part
		f.Offset, f.End = inFile[i].From, inFile[i].To
		if part != Elsewhere {
			f.PartOffset, f.PartEnd = inItem[i].From, inItem[i].To
		}
		r.list(f)
	}
}

// list keeps a finding if there is room for it, and otherwise counts it.
func (r *report) list(f Finding) {
	limit := maxPerRule
	if len(r.findings) >= freeFindings+len(r.source)/bytesPerFinding {
		limit = alwaysListed
	}
	if r.listed[f.Rule] >= limit {
		r.unlisted[f.Rule]++
		return
	}
	r.listed[f.Rule]++
	r.findings = append(r.findings, f)
}

// finish returns the findings in the order of the file, with their lines and columns.
func (r *report) finish() []Finding {
	end := feedfile.Span{From: len(r.source), To: len(r.source)}
	for _, rule := range slices.Sorted(maps.Keys(r.unlisted)) {
		more := newFinding(lint.FeedTooManyFindings, r.source, end, strconv.Itoa(r.unlisted[rule]), string(rule))
		r.findings = append(r.findings, Finding{Finding: more})
	}
	slices.SortStableFunc(r.findings, func(a, b Finding) int { return a.Offset - b.Offset })
	cursor := textpos.Cursor{Text: r.source}
	for i := range r.findings {
		f := &r.findings[i]
		f.Line, f.Column, f.EndLine, f.EndColumn = cursor.Span(f.Offset, f.End)
	}
	return r.findings
}

package lint

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// How many bytes of the input a finding quotes.
const (
	maxSnippet = 120
	maxDetail  = 60
)

// A Place is a point in the source. Its Line and Column count from 1, and are set by [Collector.Finish].
type Place struct{ Offset, Line, Column int }

// A Finding is one breach of a rule. Its strings are printable, and hold on to no input.
type Finding struct {
	Rule       Rule
	Severity   Severity
	Start, End Place
	Snippet    string
	Message    string
	Fix        string
	Fixable    bool // it has an edit
	Part       int  // Collector.Part when it was added
}

// Public has the fields of feedhtml.Finding, whose types for a rule and a severity lint cannot name.
type Public[R ~string, S ~int] struct {
	Rule                    R
	Severity                S
	Offset, Line, Column    int
	End, EndLine, EndColumn int
	Snippet, Message, Fix   string
	Fixable                 bool
}

// ToPublic returns f in a form that converts to a feedhtml.Finding.
func ToPublic[R ~string, S ~int](f Finding) Public[R, S] {
	return Public[R, S]{
		R(f.Rule.Info().ID), S(f.Severity),
		f.Start.Offset, f.Start.Line, f.Start.Column,
		f.End.Offset, f.End.Line, f.End.Column,
		f.Snippet, f.Message, f.Fix, f.Fixable,
	}
}

// A Collector gathers the findings of one source. It caps them by rule, so that notes cannot
// crowd out an error.
type Collector struct {
	Source    string
	PerRule   int  // the cap
	Overflow  Rule // says how many findings are over the cap; its details are their number and their rule
	MaxDetail int  // how many bytes of a detail a message quotes, if not the usual
	Part      int  // the caller's number for what it is checking, such as an item

	findings []Finding
	counts   [256]int32
}

// Count returns how many findings of a rule there are, listed or not.
func (c *Collector) Count(rule Rule) int { return int(c.counts[rule]) }

// Add reports a rule on a range of the source. The details fill the {} of its message.
func (c *Collector) Add(rule Rule, from, to int, details ...string) {
	c.add(rule, rule.Info(), from, to, details)
}

// add is Add in the given words. It returns the finding, which is good until the next, or nil if it is over the cap.
func (c *Collector) add(rule Rule, words *Info, from, to int, details []string) *Finding {
	if !c.admits(rule) {
		return nil
	}
	c.findings = append(c.findings, Finding{
		Rule: rule, Severity: words.Severity, Start: Place{Offset: from}, End: Place{Offset: to},
		Snippet: snippet(c.Source[from:to]), Message: c.fill(words.Message, details), Fix: words.Fix, Part: c.Part,
	})
	return &c.findings[len(c.findings)-1]
}

// Adopt adds a finding that is already worded, with offsets in c's source.
func (c *Collector) Adopt(f Finding) {
	if f.Part = c.Part; c.admits(f.Rule) {
		c.findings = append(c.findings, f)
	}
}

func (c *Collector) admits(rule Rule) bool {
	c.counts[rule]++
	return c.Count(rule) <= c.PerRule
}

func (c *Collector) fill(message string, details []string) string {
	if len(details) == 0 {
		return message
	}
	var b strings.Builder
	b.Grow(len(message) + maxDetail/2)
	for _, detail := range details {
		before, after, found := strings.Cut(message, "{}")
		if !found {
			break
		}
		b.WriteString(before)
		b.WriteString(textpos.Quote(detail, cmp.Or(c.MaxDetail, maxDetail)))
		message = after
	}
	b.WriteString(message)
	return b.String()
}

// Finish returns the findings in the order of the source, with their lines and columns.
func (c *Collector) Finish() []Finding {
	c.Part = 0
	for rule := range Rule(len(rules)) {
		if more := c.Count(rule) - c.PerRule; more > 0 {
			c.Add(c.Overflow, len(c.Source), len(c.Source), strconv.Itoa(more), rule.Info().ID)
		}
	}
	byStart := func(a, b Finding) int { return cmp.Compare(a.Start.Offset, b.Start.Offset) }
	if !slices.IsSortedFunc(c.findings, byStart) {
		slices.SortStableFunc(c.findings, byStart)
	}
	// A rule may meet one place twice, as when the parser repairs an element in several steps.
	c.findings = slices.Compact(c.findings)
	c.locate()
	return c.findings
}

// locate visits all starts and ends in order, so that the source is read once.
func (c *Collector) locate() {
	places := make([]*Place, 0, 2*len(c.findings))
	for i := range c.findings {
		places = append(places, &c.findings[i].Start, &c.findings[i].End)
	}
	slices.SortFunc(places, func(a, b *Place) int { return cmp.Compare(a.Offset, b.Offset) })
	cursor := textpos.Cursor{Text: c.Source}
	for _, p := range places {
		p.Line, p.Column = cursor.At(p.Offset)
	}
}

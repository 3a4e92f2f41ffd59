package feedhtml

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// A Finding is something in a body that readers will drop or change, or that the RFC advises against.
// Its texts are plain, on one line, and free of control characters.
type Finding struct {
	Rule     Rule
	Severity Severity
	Offset   int // in bytes, from 0
	Line     int // from 1
	Column   int // in characters, from 1
	Snippet  string
	Message  string
	Fix      string
}

// String returns the finding as a compiler would print it, less the name of the file.
func (f Finding) String() string {
	return strconv.Itoa(f.Line) + ":" + strconv.Itoa(f.Column) + ": " + f.Severity.String() + ": " + f.Message + " [" + string(f.Rule) + "]"
}

// maxPerRule caps the findings of one body. It counts by rule, so that notes cannot crowd out an error.
const maxPerRule = 100

// How many bytes of the input a finding quotes.
const (
	maxSnippet = 120
	maxDetail  = 60
)

// Check reports what [Sanitize] would drop or change in a body, and where the body ignores
// the RFC's advice, in the order of the source. Past 100 findings of one rule, a finding of
// the rule too-many-findings says how many more there are. The only error is [ErrTooLarge].
func Check(body string, base Base) ([]Finding, error) {
	w, err := newWalker(&Policy{}, body, base)
	if err != nil {
		return nil, err
	}
	defer w.release()
	w.audit = &audit{source: body}
	w.steps = append(w.steps, &adviceStep)
	w.in.OnFault(w.reportFault)

	result, err := w.whole()
	if err != nil {
		return nil, err
	}
	w.adviseWhole(result)
	return w.audit.finish(), nil
}

// CheckTitle reports what [Title] would strip from an item's title.
func CheckTitle(title string) []Finding {
	a := audit{source: title[:min(len(title), MaxSize)]}
	plainTitle(a.source, func(tag markup.Range) {
		if a.source[tag.From+1] != '/' {
			a.add("title-markup", tag, tag.In(a.source))
		}
	})
	return a.finish()
}

// An audit collects the findings of one body.
type audit struct {
	source   string
	findings []Finding
	counts   [len(rules)]int32
	advice
}

// report is the one point through which every rule tells what it has decided.
// The details fill the {} of the rule's message.
func (w *walker) report(rule Rule, at markup.Range, details ...string) {
	if w.audit != nil {
		w.reportUnlessMuted(rule, at, details)
	}
}

func (w *walker) reportUnlessMuted(rule Rule, at markup.Range, details []string) {
	isCopy := w.el.Reopened() && w.el.From <= at.From && at.From < w.el.To
	// The RFC asks authors to keep a vendor's code as it is.
	isVendors := w.within(inEmbed) && rules[ruleIndex[rule]].Severity < Error
	if !isCopy && !isVendors {
		w.audit.add(rule, at, details...)
	}
}

func (w *walker) reportUnmuted(rule Rule, at markup.Range, details ...string) {
	if w.audit != nil {
		w.audit.add(rule, at, details...)
	}
}

func (w *walker) reportOnce(rule Rule, at markup.Range) {
	if w.audit != nil && w.audit.counts[ruleIndex[rule]] == 0 {
		w.audit.add(rule, at)
	}
}

func (a *audit) add(id Rule, at markup.Range, details ...string) {
	i := ruleIndex[id]
	if a.counts[i]++; a.counts[i] <= maxPerRule {
		a.findings = append(a.findings, Finding{
			Rule: rules[i].ID, Severity: rules[i].Severity, Offset: int(at.From),
			Snippet: textpos.Quote(at.In(a.source), maxSnippet), Message: fill(rules[i].message, details), Fix: rules[i].Fix,
		})
	}
}

func fill(message string, details []string) string {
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
		b.WriteString(textpos.Quote(detail, maxDetail))
		message = after
	}
	b.WriteString(message)
	return b.String()
}

func (a *audit) finish() []Finding {
	end := markup.Range{From: int32(len(a.source)), To: int32(len(a.source))}
	for i, n := range a.counts {
		if n > maxPerRule {
			a.add("too-many-findings", end, strconv.Itoa(int(n)-maxPerRule), string(rules[i].ID))
		}
	}
	byOffset := func(x, y Finding) int { return cmp.Compare(x.Offset, y.Offset) }
	if !slices.IsSortedFunc(a.findings, byOffset) {
		slices.SortStableFunc(a.findings, byOffset)
	}
	// A rule may meet one place twice, as when the parser repairs an element in several steps.
	a.findings = slices.Compact(a.findings)
	cursor := textpos.Cursor{Text: a.source}
	for i := range a.findings {
		a.findings[i].Line, a.findings[i].Column = cursor.At(a.findings[i].Offset)
	}
	return a.findings
}

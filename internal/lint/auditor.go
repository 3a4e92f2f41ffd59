package lint

import (
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/services"
)

// maxPerRule caps the findings of one body.
const maxPerRule = 100

// An Auditor listens to the walk over one body. The walker tells it each decision where it is
// made, so Check and Sanitize cannot disagree. Every method does nothing on a nil Auditor.
type Auditor struct {
	found   Collector
	view    element.View
	players []services.Player // the RFC's
	el      *element.Element  // the element that started last
	open    []facts           // for the host and each open element
	advice
}

// facts are what only lint needs to know of an element and its ancestors.
type facts struct {
	onBackground bool // the author has set a background
	aroundIcon   bool // a link, or an element with an icon's class
}

// NewAuditor returns the listener for a walk over source.
func NewAuditor(source string, v element.View, players []services.Player) *Auditor {
	return &Auditor{found: bodyCollector(source), view: v, players: players, open: []facts{{}}}
}

func bodyCollector(source string) Collector {
	return Collector{Source: source, PerRule: maxPerRule, Overflow: TooManyFindings}
}

// Report tells of a rule that the walker has applied. The details fill the {} of its message.
func (a *Auditor) Report(rule Rule, at markup.Range, details ...string) {
	if a != nil && !a.isMuted(rule, at) {
		a.add(rule, at, details...)
	}
}

func (a *Auditor) isMuted(rule Rule, at markup.Range) bool {
	switch {
	case a.el != nil && a.el.Reopened() && a.el.From <= at.From && at.From < a.el.To:
		return true // the original is reported
	case rule == TooDeep && a.found.Count(rule) > 0:
		return true
	case rule == TooDeep, rule == EmbedUnsupported, rule == EmbedFallbackLink:
		return false
	}
	// The RFC asks authors to keep a vendor's code as it is.
	return rule.Info().Severity < Error && a.view.Within(element.InEmbed)
}

func (a *Auditor) add(rule Rule, at markup.Range, details ...string) {
	a.found.Add(rule, int(at.From), int(at.To), details...)
}

func (a *Auditor) facts() *facts { return &a.open[len(a.open)-1] }

// Start tells of an element, before anything is decided about it.
func (a *Auditor) Start(el *element.Element) {
	if a != nil {
		a.el, a.open = el, append(a.open, *a.facts())
		a.noteElement(el)
	}
}

// End tells that the current element, which had this start tag, is about to end.
func (a *Auditor) End(start markup.Event) {
	if a != nil {
		a.adviseEnd(start)
		a.open = a.open[:len(a.open)-1]
	}
}

// Finish returns the findings, given the size of the sanitized body.
func (a *Auditor) Finish(size int) []Finding {
	a.adviseWhole(size)
	return a.found.Finish()
}

package feedhtml

import (
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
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
	w.audit = newAudit(body)
	w.steps = append(w.steps, &adviceStep)
	w.in.OnFault(w.reportFault)

	result, err := w.whole()
	if err != nil {
		return nil, err
	}
	w.adviseWhole(result)
	return publicFindings(w.audit.Finish()), nil
}

// CheckTitle reports what [Title] would strip from an item's title.
func CheckTitle(title string) []Finding {
	a := newAudit(title[:min(len(title), MaxSize)])
	plainTitle(a.Source, func(tag markup.Range) {
		if a.Source[tag.From+1] != '/' {
			a.add(lint.TitleMarkup, tag, tag.In(a.Source))
		}
	})
	return publicFindings(a.Finish())
}

// An audit collects the findings of one body.
type audit struct {
	lint.Collector
	advice
}

func newAudit(source string) *audit {
	return &audit{Collector: lint.Collector{Source: source, PerRule: 100, Overflow: lint.TooManyFindings}}
}

func (w *walker) report(rule lint.Rule, at markup.Range, details ...string) {
	if w.audit != nil {
		w.reportUnlessMuted(rule, at, details)
	}
}

func (w *walker) reportUnlessMuted(rule lint.Rule, at markup.Range, details []string) {
	isCopy := w.el.Reopened() && w.el.From <= at.From && at.From < w.el.To
	// The RFC asks authors to keep a vendor's code as it is.
	isVendors := w.within(inEmbed) && rule.Info().Severity < lint.Error
	if !isCopy && !isVendors {
		w.audit.add(rule, at, details...)
	}
}

func (w *walker) reportUnmuted(rule lint.Rule, at markup.Range, details ...string) {
	if w.audit != nil {
		w.audit.add(rule, at, details...)
	}
}

func (w *walker) reportOnce(rule lint.Rule, at markup.Range) {
	if w.audit != nil && w.audit.Count(rule) == 0 {
		w.audit.add(rule, at)
	}
}

func (a *audit) add(rule lint.Rule, at markup.Range, details ...string) {
	a.Add(rule, int(at.From), int(at.To), details...)
}

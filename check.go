package feedhtml

import (
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Check reports what [Sanitize] would drop or change in a body, and where the body ignores
// the RFC's advice, in the order of the source. Past 100 findings of one rule, a finding of
// the rule too-many-findings says how many more there are. The only error is [ErrTooLarge].
func Check(body string, base Base) ([]Finding, error) {
	w, err := newWalker(&job{source: body, from: base})
	if err != nil {
		return nil, err
	}
	defer w.release()
	w.lint = lint.NewAuditor(body, view{w}, rfcPlayers)
	defer w.lint.Release()
	parser := w.in.Balancer()
	parser.OnFault(func(fault markup.Fault, e markup.Event) { w.lint.Fault(fault, e, parser.Name(e)) })

	result, err := w.whole(MaxSize)
	if err != nil {
		return nil, err
	}
	return publicFindings(w.lint.Finish(len(result.HTML))), nil
}

// CheckTitle reports the tags in an item's title: those that [Title] strips, and those that it
// keeps as words but other readers will strip.
func CheckTitle(title string) []Finding {
	return publicFindings(lint.CheckTitle(title[:min(len(title), MaxSize)]))
}

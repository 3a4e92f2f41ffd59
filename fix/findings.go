package fix

import (
	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// findings are what Check says of a body. Repairs act on them, so that no rule is written twice.
type findings struct {
	rules  map[lint.Rule]bool
	places map[finding]bool
}

type finding struct {
	rule   lint.Rule
	offset int
}

func report(body string, base feedhtml.Base) (findings, error) {
	all, err := feedhtml.Check(body, base)
	found := findings{map[lint.Rule]bool{}, map[finding]bool{}}
	for _, f := range all {
		rule := lint.ByID(string(f.Rule))
		found.rules[rule], found.places[finding{rule, f.Offset}] = true, true
	}
	return found, err
}

func (f findings) has(el *element.Element, rule lint.Rule) bool {
	return !el.IsMade() && f.places[finding{rule, int(el.From)}]
}

// clearsAny reports whether a fixed body lacks one of the findings of the original.
func clearsAny(body, fixed string, base feedhtml.Base) bool {
	before, _ := feedhtml.Check(body, base)
	after, _ := feedhtml.Check(fixed, base)
	left := map[string]int{}
	for _, f := range after {
		left[f.Message]++
	}
	for _, f := range before {
		if left[f.Message]--; left[f.Message] < 0 && lint.ByID(string(f.Rule)) != lint.BodySize {
			return true
		}
	}
	return false
}

// swallowsText reports whether a slip makes a parser pass over text, which a rewrite would delete for good.
func swallowsText(body string) (swallows bool) {
	in := newBalancer(body)
	in.OnFault(func(fault markup.Fault, _ markup.Event) {
		swallows = swallows || fault == markup.Unfinished || fault == markup.CDATAInHTML
	})
	for in.Next().Kind != markup.EOF {
	}
	return swallows
}

// newBalancer reads a body as the walk does.
func newBalancer(body string) *markup.Balancer {
	in := new(markup.Balancer)
	in.Reset(body)
	in.EmptySelfClosed = true
	return in
}

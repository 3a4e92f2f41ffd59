package fix

import (
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// findings are what Check says of a body. Repairs act on them, so that no rule is written twice.
type findings struct {
	rules    map[lint.Rule]bool
	places   map[finding]lint.Severity
	textTags []feedhtml.Finding
}

type finding struct {
	rule   lint.Rule
	offset int
}

func report(body string, base feedhtml.Base) (findings, error) {
	all, err := feedhtml.Check(body, base)
	found := findings{rules: map[lint.Rule]bool{}, places: map[finding]lint.Severity{}}
	for _, f := range all {
		rule := lint.ByID(string(f.Rule))
		found.rules[rule], found.places[finding{rule, f.Offset}] = true, lint.Severity(f.Severity)
		if rule == lint.TagInText {
			found.textTags = append(found.textTags, f)
		}
	}
	return found, err
}

// addUnfilled adds the blocks that the body's scripts would have filled. Check does not report
// those beside a script, so it is asked again, with each script disguised as a style.
func (f findings) addUnfilled(body string, base feedhtml.Base) {
	without, _ := report(strings.NewReplacer("<script", "<style ", "</script", "</style ").Replace(body), base)
	for place, severity := range without.places {
		if place.rule == lint.ScriptDrawn {
			f.places[place] = severity
		}
	}
}

func (f findings) on(el *element.Element, rule lint.Rule) lint.Severity {
	if el.IsMade() {
		return 0
	}
	return f.places[finding{rule, int(el.From)}]
}

// escapeTextTags makes text of what was meant as text, as in Vec<String>.
func (f findings) escapeTextTags(body string) string {
	var escaped strings.Builder
	done := 0
	for _, tag := range f.textTags {
		if tag.Offset >= done {
			escaped.WriteString(body[done:tag.Offset] + strings.ReplaceAll(body[tag.Offset:tag.End], "<", "&lt;"))
			done = tag.End
		}
	}
	return escaped.String() + body[done:]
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
	for e := in.Next(); e.Kind != markup.EOF && !swallows; {
		e = in.Next()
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

package fix

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/inline"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/publish"
)

// style moves the site's stylesheet and the body's own into its attributes.
func (f *fixer) style(body string, m *marks) (string, error) {
	if f.sheet == nil && !strings.Contains(markup.Lower(body), "<style") {
		return body, nil
	}
	m.isStyled = true
	return cmp.Or(f.sheet, new(inline.Sheet)).Add(markHidden(body, m.hidden()))
}

// markHidden adds an attribute to each element that has display:none in its own style.
func markHidden(body, attribute string) string {
	var in element.Reader
	in.Reset(body, publish.Rules)
	in.Balancer().EmptySelfClosed = true
	var places []int
	for e := in.Next(); e.Kind != markup.EOF; e = in.Next() {
		if e.Kind == markup.Start && !e.Reopened() && in.Load(e).CSS("display") == "none" {
			places = append(places, int(in.Load(e).Find("style").From))
		}
	}
	slices.Sort(places) // what strays in a table comes before it
	var marked strings.Builder
	done := 0
	for _, at := range slices.Compact(places) {
		marked.WriteString(body[done:at] + attribute + `="" `)
		done = at
	}
	return marked.String() + body[done:]
}

func (m *marks) hidesItself(el *element.Element) bool { return !m.isStyled || el.Has(m.hidden()) }

package repair

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// mathElements are those that can be a part of a formula.
const mathElements = `mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle merror mpadded mphantom
	msub msup msubsup munder mover munderover mmultiscripts mtable semantics`

var mo = tagNamed("mo")

// A mathParent is an maction, which draws only its first child, or an mfenced, which puts signs between them.
type mathParent struct {
	place      element.Place
	isAction   bool
	separators []rune
	children   int
}

// mendMathML keeps the meaning of MathML that the subset would change.
func (m *memory) mendMathML(el *element.Element, v element.View) {
	if el.IsMade() && el.Tag == mo {
		el.Namespace = markup.InMathML // a node has no namespace of its own
		return
	}
	if el.Namespace != markup.InMathML {
		return
	}
	if m.mathParents == nil {
		m.mathParents = map[int32]*mathParent{}
	}
	depth := v.Here().Depth
	parent := m.mathParents[depth-1]
	if parent != nil && v.Encloses(parent.place, el.Tag) {
		parent.adopt(el)
	}
	switch el.Name() {
	case "mo":
		closeUpInvisible(el)
	case "maction":
		m.mathParents[depth] = &mathParent{place: v.Here(), isAction: true}
	case "mfenced":
		attribute := func(name, usual string) string {
			if el.Has(name) {
				return strings.Join(strings.Fields(el.Get(name)), "")
			}
			return usual
		}
		m.mathParents[depth] = &mathParent{place: v.Here(), separators: []rune(attribute("separators", ","))}
		el.AddFirst(operator(attribute("open", "("))...)
		el.AddLast(operator(attribute("close", ")"))...)
	}
}

func (p *mathParent) adopt(child *element.Element) {
	p.children++
	switch {
	case p.children == 1:
	case p.isAction:
		child.Removed = true
	case len(p.separators) > 0:
		child.AddBefore(operator(string(p.separators[min(p.children-2, len(p.separators)-1)]))...)
	}
}

func operator(sign string) []element.Node {
	if sign == "" {
		return nil
	}
	return []element.Node{element.New(mo).With(element.Text(sign))}
}

// closeUpInvisible takes the space from around an invisible operator, U+2061 to U+2064.
// The character is removed, and a browser sets an operator that it does not know apart.
func closeUpInvisible(el *element.Element) {
	content, _, _ := strings.Cut(el.Source()[el.To:], "<")
	sign := strings.TrimSpace(markup.DecodeText(content))
	if markup.MadeOf(sign, "\u2061\u2062\u2063\u2064") {
		el.Set("lspace", cmp.Or(el.Get("lspace"), "0"))
		el.Set("rspace", cmp.Or(el.Get("rspace"), "0"))
	}
}

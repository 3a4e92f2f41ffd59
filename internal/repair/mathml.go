package repair

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// mathElements are those that can be a part of a formula.
const mathElements = `mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle merror mpadded mphantom
	msub msup msubsup munder mover munderover mmultiscripts mtable semantics`

var mo = tagNamed("mo")

// A mathMender keeps the meaning of MathML that the subset would change.
type mathMender struct {
	parents map[int32]*mathParent // by depth: the last element there, if it has a say about its children
}

// A mathParent is an maction, which draws only its first child, or an mfenced, which puts signs between them.
type mathParent struct {
	place      element.Place
	isAction   bool
	separators []rune
	children   int
}

func newMathMender() Func { return (&mathMender{map[int32]*mathParent{}}).edit }

func (m *mathMender) edit(el *element.Element, v element.View) {
	if el.IsMade() && el.Tag == mo {
		el.Namespace = markup.InMathML // a node has no namespace of its own
		return
	}
	if el.Namespace != markup.InMathML {
		return
	}
	depth := v.Here().Depth
	if parent := m.parents[depth-1]; parent != nil && v.Encloses(parent.place, el.Tag) {
		parent.adopt(el)
	}
	switch el.Name() {
	case "mo":
		closeUpInvisible(el)
	case "maction":
		m.parents[depth] = &mathParent{place: v.Here(), isAction: true}
	case "mfenced":
		attribute := func(name, usual string) string {
			if el.Has(name) {
				return strings.Join(strings.Fields(el.Get(name)), "")
			}
			return usual
		}
		m.parents[depth] = &mathParent{place: v.Here(), separators: []rune(attribute("separators", ","))}
		el.AddFirst(operator(attribute("open", "("))...)
		el.AddLast(operator(attribute("close", ")"))...)
	}
}

func (p *mathParent) adopt(child *element.Element) {
	switch p.children++; {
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
	for e := range el.Content() {
		if e.Kind == markup.Text && strings.ContainsAny(markup.DecodeText(e.In(el.Source())), "\u2061\u2062\u2063\u2064") &&
			markup.IsBlank(el.TextOf(e)) {
			for _, side := range []string{"lspace", "rspace"} {
				if !el.Has(side) {
					el.Set(side, "0")
				}
			}
		}
		return
	}
}

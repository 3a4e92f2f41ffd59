package inline

import (
	"cmp"
	"slices"
	"strings"
)

// findCandidates collects the rules that may match in n. Rules are indexed by a key (an id, a class
// or a name) that their selector requires, so the bulk of a large sheet, which is for other pages,
// is never looked at. found has the keys that have been looked up.
func (s *styler) findCandidates(n *node, found map[key]bool) {
	for _, k := range n.keys() {
		ofSite, ofBody := s.bodyRules.siteRules.byRequiredKey[k], s.bodyRules.byRequiredKey[k]
		if found[k] || ofSite == nil && ofBody == nil {
			continue
		}
		found[k] = true
		for _, r := range slices.Concat(ofSite, ofBody) {
			s.candidates[r.subject] = append(s.candidates[r.subject], r)
		}
	}
	for child := n.firstChild; child != nil; child = child.next {
		s.findCandidates(child, found)
	}
}

// A cascade is all the declarations that apply to one element.
//
// Those that Feed HTML lacks take part too. If display:flex beats display:none and is then dropped,
// the element must not be hidden.
type cascade struct {
	parent         *cascade // nil for the empty one around the root
	matches        []match
	styleAttribute []declaration
	variables      map[string]string // its custom properties, unresolved; nil until one is asked for
	steps          *budget
	withAncestors  int // the number of its declarations and its ancestors' together
}

// A match is a rule that applies to an element.
type match struct {
	rule
	origin origin
}

// cascadeOf finds the rules that apply to n, whose style attribute has the declarations own.
func (s *styler) cascadeOf(n *node, own []declaration, parent *cascade) (*cascade, error) {
	c := &cascade{parent: parent, styleAttribute: own, steps: &s.steps}
	if s.mode == postMode {
		c.styleAttribute = asPostAttribute(own)
	}
	total := len(own)
	for _, k := range n.keys() {
		for _, r := range s.candidates[k] {
			if total > maxDeclarations || s.steps < 0 {
				break
			}
			if r.matches(n) {
				c.matches = append(c.matches, match{r, s.originOf(r, n)})
				total += len(r.declarations)
			}
		}
	}
	if total > maxDeclarations {
		return nil, tooComplex("over %d declarations apply to one element", maxDeclarations)
	}
	c.withAncestors = parent.withAncestors + total
	if c.withAncestors > maxWithAncestors {
		return nil, tooComplex("over %d declarations apply to an element and those around it", maxWithAncestors)
	}
	s.steps.spend(total)
	return c, nil
}

// winners returns the declaration that wins each property, with its variables substituted. The weakest
// comes first, so that shorthands and longhands keep their order. A var() that has no value stays,
// and is later dropped with its declaration.
func (c *cascade) winners() []declaration {
	winners := lastOfEach(c.rank(false))
	for i, d := range winners {
		c.steps.spend(declarationSteps)
		value, ok := c.substitute(d.value, 0)
		if ok {
			winners[i].value = strings.TrimSpace(value)
		}
	}
	return winners
}

// rank returns declarations from weak to strong: only those of custom properties if wantVariables
// is set, and otherwise all the others.
func (c *cascade) rank(wantVariables bool) (ranked []declaration) {
	for _, important := range []bool{false, true} {
		slices.SortFunc(c.matches, func(a, b match) int { return compareRules(a.rule, b.rule, important) })
		for _, m := range c.matches {
			for _, d := range m.declarations {
				if d.important == important && d.isVariable() == wantVariables {
					d.origin = m.origin
					ranked = append(ranked, d)
				}
			}
		}
		for _, d := range c.styleAttribute {
			if d.important == important && d.isVariable() == wantVariables {
				ranked = append(ranked, d)
			}
		}
	}
	for _, d := range ranked {
		c.steps.spend(rankingSteps + len(d.name)/bytesPerStep)
	}
	return ranked
}

// compareRules orders rules from weak to strong. For important declarations, the earlier layer is the stronger.
func compareRules(a, b rule, important bool) int {
	layers := slices.Compare(a.layer, b.layer)
	if important {
		layers = -layers
	}
	return cmp.Or(layers, cmp.Compare(a.specificity, b.specificity), cmp.Compare(a.order, b.order))
}

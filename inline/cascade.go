package inline

import (
	"cmp"
	"slices"
	"strings"
)

// findCandidates collects the rules whose required key is on n or on an element in it. Most of a
// large sheet is for other pages, and so costs this one nothing. found has the keys that are done.
func (s *styler) findCandidates(n *node, found map[key]bool) {
	for _, k := range n.keys() {
		ofSite, ofBody := s.bodyRules.before.byRequired[k], s.bodyRules.byRequired[k]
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
// Those that Feed HTML lacks take part too: display:none must not come back because the
// display:flex that beat it is dropped.
type cascade struct {
	parent    *cascade // nil for the empty one around the root
	matches   []match
	attribute []declaration     // the element's style attribute
	variables map[string]string // its custom properties, unresolved; nil until one is asked for
	steps     *budget
	inForce   int // how many declarations it and those around it have
}

// A match is a rule that applies to an element.
type match struct {
	rule
	origin origin
}

// cascadeOf finds the rules that apply to n, whose style attribute has the declarations own.
func (s *styler) cascadeOf(n *node, own []declaration, parent *cascade) (*cascade, error) {
	c := &cascade{parent: parent, attribute: own, steps: &s.steps}
	if s.mode == postMode {
		c.attribute = asPostAttribute(own)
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
	c.inForce = parent.inForce + total
	if c.inForce > maxInForce {
		return nil, tooComplex("over %d declarations apply to an element and those around it", maxInForce)
	}
	s.steps.spend(total)
	return c, nil
}

// winners returns the declaration that wins each property, the weakest first, which keeps shorthands and
// longhands in their order. A var() that has no value stays, and is later dropped with its declaration.
func (c *cascade) winners() []declaration {
	winners := lastOfEach(c.rank(false))
	for i, d := range winners {
		c.steps.spend(declarationSteps)
		if value, ok := c.substitute(d.value, 0); ok {
			winners[i].value = strings.TrimSpace(value)
		}
	}
	return winners
}

// rank returns the declarations of custom properties, or else the others, from weak to strong.
func (c *cascade) rank(variables bool) (ranked []declaration) {
	for _, important := range []bool{false, true} {
		slices.SortFunc(c.matches, func(a, b match) int { return compareRules(a.rule, b.rule, important) })
		for _, m := range c.matches {
			for _, d := range m.declarations {
				if d.important == important && d.isVariable() == variables {
					d.origin = m.origin
					ranked = append(ranked, d)
				}
			}
		}
		for _, d := range c.attribute {
			if d.important == important && d.isVariable() == variables {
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

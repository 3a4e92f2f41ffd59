package inline

import (
	"cmp"
	"slices"
)

// findCandidates collects the rules whose required key is somewhere in the body. Most of a large
// sheet is for other pages, and so costs this one nothing.
func (s *styler) findCandidates(site *Sheet, bodyRules *ruleSet) {
	s.candidates = map[key][]rule{}
	found := map[key]bool{}
	collect := func(k key) {
		ofSite, ofBody := site.rules.byRequired[k], bodyRules.byRequired[k]
		if found[k] || len(ofSite)+len(ofBody) == 0 {
			return
		}
		found[k] = true
		for _, r := range slices.Concat(ofSite, ofBody) {
			s.candidates[r.subject] = append(s.candidates[r.subject], r)
		}
	}
	for n := root; int(n) < len(s.elements) && s.steps >= 0; n++ {
		for _, k := range s.tag(n).keys {
			collect(k)
		}
	}
	if s.mode == postMode {
		s.hidesStyle = true
		if !found[site.wrapper] {
			s.setWrapper(site.wrapper)
			collect(site.wrapper)
		}
	}
}

// A match is a rule that applies to an element.
type match struct {
	rule
	origin origin
}

// cascade returns the declaration that wins each property of an element, the weakest first, which
// keeps shorthands and longhands in their order. own is the element's style attribute.
//
// Declarations that Feed HTML lacks take part too: display:none must not come back because
// the display:flex that beat it is dropped.
func (s *styler) cascade(n node, own []declaration) ([]declaration, error) {
	matches, total := s.matchingRules(n)
	total += len(own)
	if total > maxDeclarations {
		return nil, tooComplex("over %d declarations apply to one element", maxDeclarations)
	}
	if s.mode == postMode {
		own = asPostAttribute(own)
	}

	ranked := make([]declaration, 0, total)
	for _, important := range []bool{false, true} {
		slices.SortFunc(matches, func(a, b match) int { return compareRules(a.rule, b.rule, important) })
		for _, m := range matches {
			for _, d := range m.declarations {
				if d.important == important {
					d.origin = m.origin
					ranked = append(ranked, d)
				}
			}
		}
		for _, d := range own {
			if d.important == important {
				ranked = append(ranked, d)
			}
		}
	}
	for _, d := range ranked {
		s.steps.spend(rankingSteps + len(d.name)/bytesPerStep)
	}
	return lastOfEach(ranked), nil
}

// matchingRules also counts the rules' declarations. It stops early once a limit is passed.
func (s *styler) matchingRules(n node) (matches []match, declarations int) {
	for _, k := range slices.Clone(s.tag(n).keys) { // matching reads other tags into the same buffers
		for _, r := range s.candidates[k] {
			if declarations > maxDeclarations || !s.steps.spend(1) {
				return matches, declarations
			}
			if r.matches(s.tree, n) {
				matches = append(matches, match{r, s.originOf(r, n)})
				declarations += len(r.declarations)
			}
		}
	}
	return matches, declarations
}

// compareRules orders rules from weak to strong. For important declarations, the earlier layer is the stronger.
func compareRules(a, b rule, important bool) int {
	layers := slices.Compare(a.layer, b.layer)
	if important {
		layers = -layers
	}
	return cmp.Or(layers, cmp.Compare(a.specificity, b.specificity), cmp.Compare(a.order, b.order))
}

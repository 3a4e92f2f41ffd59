package inline

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

func (s *selector) matches(t *tree, n node) bool { return matchCompounds(s.compounds, t, n) == matched }

// An outcome also says how far a failure reaches. That keeps "a b c d" from trying every choice
// of ancestors, and ".list > * ~ *" from trying every earlier sibling.
type outcome int

const (
	matched outcome = iota
	failedHere
	failedForSiblings // no earlier sibling can match either
	failedForAll      // nor can any ancestor
)

// matchCompounds works from the last compound to the first.
func matchCompounds(compounds []compound, t *tree, n node) outcome {
	last, rest := compounds[len(compounds)-1], compounds[:len(compounds)-1]
	for _, passes := range last.tests {
		if !t.steps.spend(1) {
			return failedForAll
		}
		if !passes(t, n) {
			return failedHere
		}
	}
	if len(rest) == 0 {
		return matched
	}

	if last.combinator == '+' || last.combinator == '~' {
		for n = t.elements[n].previous; n != none; n = t.elements[n].previous {
			result := matchCompounds(rest, t, n)
			if result != failedHere || last.combinator == '+' {
				return result
			}
		}
		return failedForSiblings
	}
	for n = t.elements[n].parent; n != none; n = t.elements[n].parent {
		result := matchCompounds(rest, t, n)
		if result == matched || result == failedForAll {
			return result
		}
		if last.combinator == '>' {
			return failedForSiblings
		}
	}
	return failedForAll
}

func always(*tree, node) bool { return true }
func never(*tree, node) bool  { return false }

func not(passes test) test { return func(t *tree, n node) bool { return !passes(t, n) } }

func both(one, other test) test {
	return func(t *tree, n node) bool { return one(t, n) && other(t, n) }
}

func anyOf(selectors []*selector) test {
	return func(t *tree, n node) bool {
		return slices.ContainsFunc(selectors, func(s *selector) bool { return t.steps.spend(1) && s.matches(t, n) })
	}
}

// has tries relative selectors on every element that they could reach.
func has(selectors []*selector) test {
	for _, s := range selectors {
		s.startAt(func(t *tree, n node) bool { return n == t.anchor })
	}
	return func(t *tree, n node) bool {
		defer func(outer node) { t.anchor = outer }(t.anchor)
		t.anchor = n
		for _, s := range selectors {
			for at, end := s.reach(t, n); t.steps.spend(1) && at < end; at++ {
				if s.matches(t, at) {
					return true
				}
			}
		}
		return false
	}
}

// reach returns the elements that a relative selector can match, starting at n.
func (s *selector) reach(t *tree, n node) (from, to node) {
	last := n
	for _, c := range s.compounds[1:] {
		if c.combinator == '~' && n != root {
			return n + 1, t.elements[t.elements[n].parent].end
		}
		if c.combinator != '+' || t.next(last) == none {
			break
		}
		last = t.next(last)
	}
	return n + 1, t.elements[last].end
}

func hasKey(k key) test {
	return func(t *tree, n node) bool {
		if k.weight > typeWeight && t.hidesNames && n > pageBody {
			return false
		}
		keys := t.tag(n).keys
		return t.steps.spend(searchSteps(len(keys), k.name)) && slices.Contains(keys, k)
	}
}

func hasAttribute(name string) test {
	return func(t *tree, n node) bool {
		_, ok := t.attribute(n, name)
		return ok && (name != "style" || !t.hidesStyle)
	}
}

var comparisons = map[string]func(value, want string) bool{
	"=":  func(value, want string) bool { return value == want },
	"|=": isOrNarrows,
	"^=": func(value, want string) bool { return want != "" && strings.HasPrefix(value, want) },
	"$=": func(value, want string) bool { return want != "" && strings.HasSuffix(value, want) },
	"*=": func(value, want string) bool { return want != "" && strings.Contains(value, want) },
	"~=": func(value, want string) bool {
		for word := range ascii.Words(value) {
			if word == want {
				return true
			}
		}
		return false
	},
}

// isOrNarrows holds for "en" and "en-GB" if want is "en".
func isOrNarrows(value, want string) bool {
	rest, found := strings.CutPrefix(value, want)
	return found && (rest == "" || rest[0] == '-')
}

func attributeIs(name string, compare func(value, want string) bool, want string, anyCase bool) test {
	if anyCase {
		want = markup.Lower(want)
	}
	return func(t *tree, n node) bool {
		if t.hidesStyle && name == "style" || t.hidesNames && n > pageBody && (name == "class" || name == "id") {
			return false
		}
		value, ok := t.attribute(n, name)
		if anyCase {
			value = markup.Lower(value)
		}
		return ok && compare(value, want)
	}
}

func inLanguage(want string) test {
	return func(t *tree, n node) bool {
		for ; n != none && t.steps.spend(1); n = t.elements[n].parent {
			if language, ok := t.attribute(n, "lang"); ok {
				return isOrNarrows(markup.Lower(language), want)
			}
		}
		return false
	}
}

// A count is a way to number an element among its siblings.
type count int

const (
	fromFirst count = iota
	fromLast
	fromFirstOfType
	fromLastOfType
)

var counts = map[string]count{
	"nth-child": fromFirst, "nth-last-child": fromLast,
	"nth-of-type": fromFirstOfType, "nth-last-of-type": fromLastOfType,
}

// nth is :nth-child(an+b) and its kin, where a is step and b is first.
func nth(c count, step, first int) test {
	return func(t *tree, n node) bool {
		past := t.position(n, c) - first
		return past == 0 || step != 0 && past%step == 0 && past/step > 0
	}
}

var isLink = both(hasKey(key{typeWeight, "a"}), hasAttribute("href"))

var pseudoClasses = map[string]test{
	"root":          func(_ *tree, n node) bool { return n == root },
	"empty":         func(t *tree, n node) bool { return !t.elements[n].hasText && t.elements[n].end == n+1 },
	"first-child":   nth(fromFirst, 0, 1),
	"last-child":    nth(fromLast, 0, 1),
	"only-child":    both(nth(fromFirst, 0, 1), nth(fromLast, 0, 1)),
	"first-of-type": nth(fromFirstOfType, 0, 1),
	"last-of-type":  nth(fromLastOfType, 0, 1),
	"only-of-type":  both(nth(fromFirstOfType, 0, 1), nth(fromLastOfType, 0, 1)),
	"link":          isLink,
	"any-link":      isLink,
	"checked":       hasAttribute("checked"),
	"disabled":      hasAttribute("disabled"),

	// A page at rest is in none of these states, so :not(:hover) holds.
	"active": never, "focus": never, "focus-visible": never, "focus-within": never,
	"hover": never, "target": never, "visited": never,
}

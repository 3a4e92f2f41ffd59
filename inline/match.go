package inline

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

func (s *selector) matches(n *node) bool { return matchBackward(s.compounds, n) == matched }

func (c compound) matches(n *node) bool {
	for _, passes := range c.tests {
		if !n.steps.spend(1) || !passes(n) {
			return false
		}
	}
	return true
}

func (c compound) followsSibling() bool { return c.combinator == '+' || c.combinator == '~' }

// An outcome also says how far a failure reaches. That keeps "a b c d" from trying every choice
// of ancestors, and ".list > * ~ *" from trying every earlier sibling.
type outcome int

const (
	matched outcome = iota
	failedHere
	failedForSiblings // no earlier sibling can match either
	failedForAll      // nor can any ancestor
)

// matchBackward works from the last compound, which n must match, to the first.
func matchBackward(compounds []compound, n *node) outcome {
	last, rest := compounds[len(compounds)-1], compounds[:len(compounds)-1]
	switch {
	case n.steps < 0:
		return failedForAll
	case !last.matches(n):
		return failedHere
	case len(rest) == 0:
		return matched
	case last.followsSibling():
		for sibling := n.previous; sibling != nil; sibling = sibling.previous {
			result := matchBackward(rest, sibling)
			if result != failedHere || last.combinator == '+' {
				return result
			}
		}
		return failedForSiblings
	}
	for ancestor := n.parent; ancestor != nil; ancestor = ancestor.parent {
		result := matchBackward(rest, ancestor)
		if result == matched || result == failedForAll {
			return result
		}
		if last.combinator == '>' {
			return failedForSiblings
		}
	}
	return failedForAll
}

// matchForward reports whether a relative selector, as :has() takes, leads from n to any element.
func matchForward(compounds []compound, n *node) bool {
	if len(compounds) == 0 {
		return true
	}
	first, next := compounds[0], n.firstChild
	if first.followsSibling() {
		next = n.next
	}
	for ; next != nil; next = next.next {
		isFound := first.matches(next) && matchForward(compounds[1:], next) ||
			first.combinator == ' ' && matchForward(compounds, next)
		if isFound || first.combinator == '+' || n.steps < 0 {
			return isFound
		}
	}
	return false
}

func always(*node) bool { return true }
func never(*node) bool  { return false }

func not(passes test) test { return func(n *node) bool { return !passes(n) } }

func both(one, other test) test { return func(n *node) bool { return one(n) && other(n) } }

func anyOf(selectors []*selector) test {
	return func(n *node) bool {
		return slices.ContainsFunc(selectors, func(s *selector) bool { return s.matches(n) })
	}
}

func has(selectors []*selector) test {
	return func(n *node) bool {
		return slices.ContainsFunc(selectors, func(s *selector) bool {
			return n.steps.spend(1) && matchForward(s.compounds, n)
		})
	}
}

func hasKey(k key) test {
	return func(n *node) bool {
		switch {
		case n == n.body && k == n.wrapper:
			return true
		case k.weight == typeWeight:
			name := n.name()
			return n.steps.spend(len(name)/bytesPerStep) && name == k.name
		case k.weight == idWeight:
			id, _ := n.attribute("id")
			return id == k.name
		}
		classes, _ := n.attribute("class")
		return hasWord(classes, k.name)
	}
}

func hasWord(list, want string) bool {
	for word := range markup.Words(list) {
		if word == want {
			return true
		}
	}
	return false
}

// matchesLanguage holds for "en" and "en-GB" if want is "en".
func matchesLanguage(value, want string) bool { return strings.HasPrefix(value+"-", want+"-") }

// comparisons are the operators of attribute selectors.
var comparisons = map[string]func(value, want string) bool{
	"=":  func(value, want string) bool { return value == want },
	"|=": matchesLanguage,
	"~=": hasWord,
	"^=": strings.HasPrefix,
	"$=": strings.HasSuffix,
	"*=": strings.Contains,
}

func hasAttribute(name string) test {
	return func(n *node) bool {
		_, ok := n.attribute(name)
		return ok
	}
}

func attributeIs(name, operator, want string, anyCase bool) test {
	if want == "" && strings.ContainsAny(operator, "^$*") {
		return never
	}
	compare := comparisons[operator]
	if anyCase {
		want = markup.Lower(want)
	}
	return func(n *node) bool {
		value, ok := n.attribute(name)
		if anyCase {
			value = markup.Lower(value)
		}
		return ok && len(want) <= len(value) && compare(value, want)
	}
}

func inLanguage(want string) test {
	return func(n *node) bool {
		for ; n != nil && n.steps.spend(1+len(want)/bytesPerStep); n = n.parent {
			if language, ok := n.attribute("lang"); ok {
				return matchesLanguage(markup.Lower(language), want)
			}
		}
		return false
	}
}

var numberings = map[string]numbering{
	"nth-child": fromFirst, "nth-last-child": fromLast,
	"nth-of-type": fromFirstOfType, "nth-last-of-type": fromLastOfType,
}

// nth is :nth-child(an+b) and its kin, where a is step and b is first.
func nth(by numbering, step, first int) test {
	return func(n *node) bool {
		past := n.position(by) - first
		return past == 0 || step != 0 && past%step == 0 && past/step > 0
	}
}

func isFirst(by numbering) test { return nth(by, 0, 1) }

var isLink = both(hasKey(key{typeWeight, "a"}), hasAttribute("href"))

var pseudoClasses = map[string]test{
	"root":          func(n *node) bool { return n == n.root },
	"empty":         (*node).isEmpty,
	"first-child":   isFirst(fromFirst),
	"last-child":    isFirst(fromLast),
	"only-child":    both(isFirst(fromFirst), isFirst(fromLast)),
	"first-of-type": isFirst(fromFirstOfType),
	"last-of-type":  isFirst(fromLastOfType),
	"only-of-type":  both(isFirst(fromFirstOfType), isFirst(fromLastOfType)),
	"link":          isLink,
	"any-link":      isLink,
	"checked":       hasAttribute("checked"),
	"disabled":      hasAttribute("disabled"),

	// A page at rest is in none of these states, so :not(:hover) holds.
	"active": never, "focus": never, "focus-visible": never, "focus-within": never,
	"hover": never, "target": never, "visited": never,
}

package inline

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2/css"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A selector is compounds joined by combinators. The libraries that match selectors cannot be
// stopped, and take exponential time over some, so this one counts its steps.
type selector struct {
	compounds   []compound
	specificity specificity
	key         key // what the last compound asks for
}

type compound struct {
	combinator byte // before it: one of " >+~"
	tests      []test
}

// A test is one simple selector.
type test func(t *tree, n node) bool

// specificity counts ids, classes and types, in 20 bits each.
type specificity uint64

const (
	typeWeight specificity = 1 << (20 * iota)
	classWeight
	idWeight
)

// A key is an element's id, one of its classes, or its name. Every element has the zero key.
type key struct {
	weight specificity
	name   string
}

type selectorParser struct {
	*scanner
	rules       *ruleSet
	outer       test // what & stands for: the selectors of the enclosing rule
	outerWeight specificity
	usedAmp     bool
}

// parseSelectors returns those selectors of a list that an attribute can express.
func parseSelectors(list string, outer []*selector, rules *ruleSet) []*selector {
	rules.addParts(len(outer))
	p := selectorParser{scanner: scan(list), rules: rules, outer: anyOf(outer), outerWeight: strongest(outer)}
	selectors, _ := p.list(0, func() *selector {
		p.usedAmp = false
		s := p.selector()
		if s != nil && outer != nil && (!p.usedAmp || s.compounds[0].combinator != ' ') {
			s.startAt(p.outer)
			s.specificity += p.outerWeight
		}
		return s
	})
	return selectors
}

// startAt makes a relative selector, such as "> p", begin at an element that passes a test.
func (s *selector) startAt(first test) {
	s.compounds = slices.Insert(s.compounds, 0, compound{' ', []test{first}})
}

// list reads selectors at a depth of brackets, up to the end of these. It passes over those for
// which one gives nil, and reports whether there were none such.
func (p *selectorParser) list(depth int, one func() *selector) (selectors []*selector, whole bool) {
	for whole = true; ; p.next() {
		if s := one(); s != nil {
			selectors = append(selectors, s)
		} else {
			whole = false
		}
		for p.more() && p.depth >= depth && (p.kind != css.CommaToken || p.depth > depth) {
			p.next()
		}
		if p.kind != css.CommaToken || !p.rules.addParts(0) { // past the limit, the sheet is refused
			return selectors, whole
		}
	}
}

func (p *selectorParser) atEnd() bool {
	return !p.more() || p.kind == css.CommaToken || p.kind == css.RightParenthesisToken
}

func (p *selectorParser) atCombinator() bool {
	return p.kind == css.DelimToken && strings.ContainsAny(p.text(), ">+~")
}

func (p *selectorParser) selector() *selector {
	s := new(selector)
	for p.skipSpace(); len(s.compounds) < maxCompounds; {
		c := compound{combinator: ' '}
		if p.atCombinator() {
			c.combinator = p.take()[0]
			p.skipSpace()
		}
		if s.key = (key{}); !p.compound(s, &c) {
			return nil
		}
		s.compounds = append(s.compounds, c)
		if p.skipSpace(); p.atEnd() {
			return s
		}
	}
	return nil
}

func (p *selectorParser) compound(s *selector, c *compound) bool {
	for !p.atEnd() && p.kind != css.WhitespaceToken && !p.atCombinator() {
		if p.kind == css.CommentToken {
			p.next()
			continue
		}
		t, weight := p.simple(s)
		if t == nil || !p.rules.addParts(1) {
			return false
		}
		c.tests, s.specificity = append(c.tests, t), s.specificity+weight
	}
	return len(c.tests) > 0
}

// simple reads one simple selector of s. The test is nil if it is not understood.
func (p *selectorParser) simple(s *selector) (test, specificity) {
	var k key
	switch {
	case p.accept("*"):
		return always, 0
	case p.accept("&"):
		p.usedAmp = true
		return p.outer, p.outerWeight
	case p.accept("["):
		return p.attribute(), classWeight
	case p.accept(":"):
		return p.pseudoClass()
	case p.kind == css.IdentToken:
		k = key{typeWeight, markup.Lower(unescape(p.take()))}
	case p.kind == css.HashToken:
		k = key{idWeight, unescape(p.take()[1:])}
	case p.accept(".") && p.isName():
		k = key{classWeight, unescape(p.take())}
	default:
		return nil, 0
	}
	if k.weight > s.key.weight {
		s.key = k
	}
	return hasKey(k), k.weight
}

func (p *selectorParser) attribute() test {
	if p.skipSpace(); !p.isName() {
		return nil
	}
	name := markup.Lower(unescape(p.take()))
	if p.skipSpace(); p.accept("]") {
		return hasAttribute(name)
	}
	compare := comparisons[p.text()]
	if compare == nil {
		return nil
	}
	p.next()
	p.skipSpace()
	want := p.text()
	if p.kind == css.StringToken && p.flaw() == "" {
		want = want[1 : len(want)-1]
	} else if !p.isName() && p.kind != css.NumberToken {
		return nil
	}
	p.next()
	p.skipSpace()
	anyCase := p.accept("i") || p.accept("I")
	p.accept("s")
	if p.skipSpace(); !p.accept("]") {
		return nil
	}
	return attributeIs(name, compare, unescape(want), anyCase)
}

func (p *selectorParser) pseudoClass() (test, specificity) {
	if p.kind == css.IdentToken {
		return pseudoClasses[markup.Lower(p.take())], classWeight
	}
	if p.kind != css.FunctionToken || p.depth > maxNesting {
		return nil, 0
	}
	depth := p.depth
	name := markup.Lower(strings.TrimSuffix(p.take(), "("))
	if !slices.Contains([]string{"is", "where", "not", "has"}, name) {
		var argument strings.Builder
		for !p.atEnd() {
			argument.WriteString(strings.TrimSpace(p.take()))
		}
		if !p.accept(")") {
			return nil, 0
		}
		return withArgument(name, markup.Lower(argument.String())), classWeight
	}

	inner, whole := p.list(depth, p.selector)
	switch {
	case !p.accept(")"):
	case name == "where":
		return anyOf(inner), 0
	case name == "is":
		return anyOf(inner), strongest(inner)
	case name == "not" && whole:
		return not(anyOf(inner)), strongest(inner)
	case name == "has" && whole:
		return has(inner), strongest(inner)
	}
	return nil, 0
}

func strongest(selectors []*selector) (most specificity) {
	for _, s := range selectors {
		most = max(most, s.specificity)
	}
	return most
}

var (
	anPlusB  = regexp.MustCompile(`^(?:([+-]?)(\d{0,9})n)?([+-]?\d{1,9})?$`)
	parities = strings.NewReplacer("odd", "2n+1", "even", "2n")
)

// withArgument returns the test of :lang() or of one of :nth-child() and its kin, or nil.
func withArgument(name, argument string) test {
	if name == "lang" {
		return inLanguage(strings.Trim(argument, `"'`))
	}
	count, known := counts[name]
	parts := anPlusB.FindStringSubmatch(parities.Replace(argument))
	if !known || parts == nil || argument == "" {
		return nil
	}
	if parts[2] == "" && strings.Contains(parts[0], "n") {
		parts[2] = "1"
	}
	step, _ := strconv.Atoi(parts[1] + parts[2]) // what is left out is 0
	first, _ := strconv.Atoi(parts[3])
	return nth(count, step, first)
}

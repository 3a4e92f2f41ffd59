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
	subject     key // what the element that it matches must have
	required    key // what some element of the body must have: the first of the highest weight
}

// require notes that the compound which is being read asks for subject, and the selector for elsewhere.
func (s *selector) require(subject, elsewhere key) {
	if subject.weight > s.subject.weight {
		s.subject = subject
	}
	if elsewhere.weight > s.required.weight {
		s.required = elsewhere
	}
}

type compound struct {
	combinator byte // before it: one of " >+~"
	tests      []test
}

// A test is one simple selector.
type test func(*node) bool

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
	rules        *ruleSet
	outer        test // what & stands for: the selectors of the enclosing rule
	outerWeight  specificity
	sawAmpersand bool
}

// parseSelectors returns those selectors of a list that an attribute can express.
func parseSelectors(list string, outer []*selector, rules *ruleSet) []*selector {
	rules.addParts(len(outer))
	p := selectorParser{scanner: scan(list), rules: rules, outer: anyOf(outer), outerWeight: strongest(outer)}
	selectors, _ := p.list(0, func() *selector {
		p.sawAmpersand = false
		s := p.selector()
		if s == nil || outer == nil || p.sawAmpersand && s.compounds[0].combinator == ' ' {
			return s
		}
		s.compounds = slices.Insert(s.compounds, 0, compound{' ', []test{p.outer}})
		s.specificity += p.outerWeight
		if len(outer) == 1 && outer[0].required.weight >= s.required.weight {
			s.required = outer[0].required
		}
		return s
	})
	return selectors
}

// list reads selectors with commas between them, up to the bracket that closes depth. It skips
// those for which readOne gives nil. whole reports that it skipped none.
func (p *selectorParser) list(depth int, readOne func() *selector) (selectors []*selector, whole bool) {
	for whole = true; ; p.next() {
		if s := readOne(); s != nil {
			selectors = append(selectors, s)
		} else {
			whole = false
		}
		for p.more() && p.depth >= depth && (p.kind != css.CommaToken || p.depth > depth) {
			p.next()
		}
		if p.kind != css.CommaToken || !p.rules.isWithinLimit() { // past the limit, the sheet is refused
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
	p.skipSpace()
	for len(s.compounds) < maxCompounds {
		c := compound{combinator: ' '}
		if p.atCombinator() {
			c.combinator = p.take()[0]
			p.skipSpace()
		}
		s.subject = key{}
		if !p.compound(s, &c) {
			return nil
		}
		s.compounds = append(s.compounds, c)
		p.skipSpace()
		if p.atEnd() {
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
		p.sawAmpersand = true
		return p.outer, p.outerWeight
	case p.accept("["):
		return p.attribute(), classWeight
	case p.accept(":"):
		return p.pseudoClass(s)
	case p.kind == css.IdentToken:
		k = key{typeWeight, markup.Lower(unescape(p.take()))}
	case p.kind == css.HashToken:
		k = key{idWeight, unescape(p.take()[1:])}
	case p.accept(".") && p.isName():
		k = key{classWeight, unescape(p.take())}
	default:
		return nil, 0
	}
	s.require(k, k)
	return hasKey(k), k.weight
}

func (p *selectorParser) attribute() test {
	p.skipSpace()
	if !p.isName() {
		return nil
	}
	name := markup.Lower(unescape(p.take()))
	p.skipSpace()
	if p.accept("]") {
		return hasAttribute(name)
	}
	operator := p.text()
	if comparisons[operator] == nil {
		return nil
	}
	p.next()
	p.skipSpace()
	want := p.text()
	if p.kind == css.StringToken && p.syntaxError() == "" {
		want = want[1 : len(want)-1]
	} else if !p.isName() && p.kind != css.NumberToken {
		return nil
	}
	p.next()
	p.skipSpace()
	anyCase := p.accept("i") || p.accept("I")
	p.accept("s")
	p.skipSpace()
	if !p.accept("]") {
		return nil
	}
	return attributeIs(name, operator, unescape(want), anyCase)
}

func (p *selectorParser) pseudoClass(s *selector) (test, specificity) {
	if p.kind == css.IdentToken {
		return pseudoClasses[markup.Lower(p.take())], classWeight
	}
	if p.kind != css.FunctionToken || p.depth > maxNesting {
		return nil, 0
	}
	name := markup.Lower(strings.TrimSuffix(p.text(), "("))
	if !slices.Contains([]string{"is", "where", "not", "has"}, name) {
		argument := strings.Join(strings.Fields(markup.Lower(p.arguments())), "")
		if !p.accept(")") {
			return nil, 0
		}
		return withArgument(name, argument), classWeight
	}

	depth := p.depth
	p.next()
	inner, whole := p.list(depth, p.selector)
	if len(inner) == 1 && (name == "where" || name == "is") {
		s.require(inner[0].subject, inner[0].required)
	}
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
	by, known := numberings[name]
	parts := anPlusB.FindStringSubmatch(parities.Replace(argument))
	if !known || parts == nil || argument == "" {
		return nil
	}
	if parts[2] == "" && strings.Contains(parts[0], "n") {
		parts[2] = "1"
	}
	step, _ := strconv.Atoi(parts[1] + parts[2]) // what is left out is 0
	first, _ := strconv.Atoi(parts[3])
	return nth(by, step, first)
}

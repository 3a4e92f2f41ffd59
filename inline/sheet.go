package inline

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A rule is one selector with a group of declarations.
type rule struct {
	*selector
	*group
}

// A group is declarations that stand together in a sheet.
type group struct {
	declarations []declaration
	layer        layer
	order        int
	inBody       bool // it comes from a style element of the body
}

// A layer is the numbers of a cascade layer and of those around it, the outermost first. It ends
// in the greatest number, since a layer's own rules beat those of the layers in it.
type layer []int32

var (
	unlayered    = layer{math.MaxInt32}
	weakestLayer = layer{0}
)

type layerName struct {
	outer int32
	name  string
}

// A ruleSet is the rules of some sheets, found by what a body must have for them to match.
type ruleSet struct {
	byRequiredKey   map[key][]rule
	layers          map[layerName]int32
	siteRules       *ruleSet // for a body's rules, the site's, which come first and may have named layers
	forgiving       bool     // an error costs only its own declaration or rule, as in a browser
	serial          int      // numbers the groups and the layers
	parts, maxParts int
}

// A block is what stands between two braces.
type block struct {
	from      int // where it opens in the sheet
	depth     int // 0 for the sheet itself
	skipped   bool
	selectors []*selector
	layer     layer
	group     *group // that the next declaration joins
	variable  string // that an @property describes
}

type sheetParser struct {
	*ruleSet
	*scanner
	name string
	err  error // the first, which ends the reading
}

// read adds the rules of a sheet.
func (r *ruleSet) read(name, sheet string) error {
	if r.byRequiredKey == nil {
		r.byRequiredKey, r.layers = map[key][]rule{}, map[layerName]int32{}
	}
	p := sheetParser{ruleSet: r, scanner: scan(strings.TrimPrefix(sheet, byteOrderMark)), name: name}
	p.readBlock(block{layer: unlayered})
	return p.err
}

// addParts counts parts, and reports whether they are within the limit.
func (r *ruleSet) addParts(n int) bool {
	r.parts += n
	return r.isWithinLimit()
}

func (r *ruleSet) isWithinLimit() bool { return r.parts <= r.maxParts }

// fail records a syntax error at an offset, unless errors are forgiven.
func (p *sheetParser) fail(at int, cause string) {
	if p.err == nil && !p.forgiving {
		p.err = fmt.Errorf("%s does not parse: line %d: %s", p.name, p.lineAt(at), cause)
	}
}

func (p *sheetParser) lineAt(at int) int { return 1 + strings.Count(p.source[:at], "\n") }

// readBlock reads up to the brace that closes b.
func (p *sheetParser) readBlock(b block) {
	for ; p.err == nil; p.next() {
		text := p.statement()
		switch {
		case !p.isWithinLimit():
			p.refuse(tooComplex("there are over %d selectors and declarations", p.maxParts))
		case p.kind == css.LeftBraceToken && b.depth == maxNesting:
			p.refuse(tooComplex("blocks nest deeper than %d on line %d", maxNesting, p.lineAt(p.from)))
		case p.kind == css.LeftBraceToken:
			b.group = nil
			inner := p.openBlock(b, text)
			p.next()
			p.readBlock(inner)
		case p.kind == css.SemicolonToken:
			p.addStatement(&b, text)
		case p.kind == css.RightBraceToken && b.depth > 0:
			p.addStatement(&b, text)
			return
		case p.kind == css.RightBraceToken:
			p.fail(p.from, "a } has no { before it")
		default: // the sheet ends
			if b.depth > 0 {
				p.fail(b.from, "this { is never closed")
			} else if text != "" && text[0] != '@' {
				p.fail(p.from, fmt.Sprintf("%.40q has no { after it", text))
			}
			return
		}
	}
}

func (p *sheetParser) refuse(err error) { p.err = fmt.Errorf("%s is %w", p.name, err) }

var statementEnds = []css.TokenType{css.LeftBraceToken, css.RightBraceToken, css.SemicolonToken, css.ErrorToken}

// statement returns the selector, declaration or at-rule before the next brace or semicolon, and stops there.
func (p *sheetParser) statement() string {
	from := p.from
	for ; !slices.Contains(statementEnds, p.kind); p.next() {
		if cause := p.syntaxError(); cause != "" {
			p.fail(p.from, cause)
		}
		if from == p.from && (p.isSpace() || p.kind == css.CDOToken || p.kind == css.CDCToken) {
			from = p.to
		}
	}
	return strings.TrimSpace(p.source[from:p.from])
}

// openBlock returns the block that has text before it. It starts as a copy of the one around it.
func (p *sheetParser) openBlock(b block, text string) block {
	b.from = p.from
	b.depth++
	keyword, prelude := atRule(text)
	switch {
	case b.skipped:
	case text == "":
		b.skipped = true
		p.fail(p.from, "a { has no selector before it")
	case keyword == "@layer":
		b.layer = p.layerIn(b.layer, prelude)
	case keyword == "@media":
		b.skipped = !isScreen(prelude)
	case keyword == "@property": // its initial value is read as the root's
		b.selectors = parseSelectors(":root", nil, p.ruleSet)
		b.variable, b.layer = prelude, weakestLayer
	case keyword != "":
		b.skipped = true
	default:
		b.selectors = parseSelectors(text, b.selectors, p.ruleSet)
		b.skipped = len(b.selectors) == 0
	}
	return b
}

func (p *sheetParser) addStatement(b *block, text string) {
	keyword, prelude := atRule(text)
	switch {
	case b.skipped || text == "":
	case keyword == "@layer":
		for name := range strings.SplitSeq(prelude, ",") {
			p.layerIn(b.layer, name)
		}
	case keyword != "":
	case b.selectors == nil:
		p.fail(p.from, fmt.Sprintf("%.40q is outside any rule", text))
	case strings.Index(text, ":") < 1:
		p.fail(p.from, fmt.Sprintf(`%.40q is not of the form "property: value"`, text))
	default:
		if d, ok := scan(text).declaration(); ok {
			p.declare(b, d)
		}
	}
}

func (p *sheetParser) declare(b *block, d declaration) {
	if b.variable != "" && d.name == "initial-value" {
		d.name = b.variable
	}
	if b.group == nil {
		p.serial++
		b.group = &group{layer: b.layer, order: p.serial, inBody: p.siteRules != nil}
		for _, s := range b.selectors {
			p.byRequiredKey[s.required] = append(p.byRequiredKey[s.required], rule{s, b.group})
		}
		p.addParts(len(b.selectors))
	}
	p.addParts(1)
	b.group.declarations = appendDeclaration(b.group.declarations, d)
}

// atRule splits "@media screen" in two. The keyword is "" if text is no at-rule.
func atRule(text string) (keyword, prelude string) {
	if !strings.HasPrefix(text, "@") {
		return "", ""
	}
	s := scan(text)
	keyword = markup.Lower(s.take())
	var rest strings.Builder
	for ; s.more(); s.next() {
		if s.kind != css.CommentToken {
			rest.WriteString(s.text())
		}
	}
	return keyword, strings.TrimSpace(rest.String())
}

// layerIn returns the layer with a dotted name, or a new one for no name.
func (r *ruleSet) layerIn(outer layer, dotted string) layer {
	path := slices.Clone(outer[:len(outer)-1])
	for name := range strings.SplitSeq(strings.TrimSpace(dotted), ".") {
		if len(path) == maxNesting || !r.addParts(1) {
			break
		}
		full := layerName{name: name}
		if len(path) > 0 {
			full.outer = path[len(path)-1]
		}
		number := r.layers[full]
		if number == 0 && r.siteRules != nil {
			number = r.siteRules.layers[full]
		}
		if number == 0 || name == "" {
			r.serial++
			number = int32(r.serial)
			r.layers[full] = number
		}
		path = append(path, number)
	}
	return append(path, math.MaxInt32)
}

// screenQueries hold on every light screen. They are written without white space.
var screenQueries = []string{
	"", "all", "screen", "onlyscreen", "onlyall", "notprint",
	"(prefers-color-scheme:light)",
	"screenand(prefers-color-scheme:light)", "onlyscreenand(prefers-color-scheme:light)",
}

func isScreen(queries string) bool {
	for query := range strings.SplitSeq(markup.Lower(queries), ",") {
		if slices.Contains(screenQueries, strings.Join(strings.Fields(query), "")) {
			return true
		}
	}
	return false
}

package inline

import (
	"errors"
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
	byRequired      map[key][]rule
	layers          map[layerName]int32
	before          *ruleSet // the sheets that come first, and may have named layers
	forgiving       bool     // an error costs only its own declaration or rule, as in a browser
	serial          int      // numbers the groups and the layers
	parts, maxParts int
}

// A block is what stands between two braces.
type block struct {
	line      int
	skipped   bool
	inRule    bool
	selectors []*selector
	layer     layer
	group     *group // that the next declaration joins
	variable  string // that an @property describes
}

type sheetParser struct {
	*ruleSet
	open    []block // the first stands for the sheet
	line    int
	pending string // the selector or the declaration that has just ended
}

// read adds the rules of a sheet.
func (r *ruleSet) read(name, sheet string) error {
	if r.byRequired == nil {
		r.byRequired, r.layers = map[key][]rule{}, map[layerName]int32{}
	}
	p := sheetParser{ruleSet: r, open: []block{{layer: unlayered}}, line: 1}
	err := p.parse(strings.TrimPrefix(sheet, byteOrderMark))
	switch {
	case errors.Is(err, ErrTooComplex):
		return fmt.Errorf("%s is %w", name, err)
	case err != nil:
		return fmt.Errorf("%s does not parse: line %d: %w", name, p.line, err)
	}
	return nil
}

// addParts counts parts, and reports whether they are within the limit.
func (r *ruleSet) addParts(n int) bool {
	r.parts += n
	return r.isWithinLimit()
}

func (r *ruleSet) isWithinLimit() bool { return r.parts <= r.maxParts }

func (p *sheetParser) parse(sheet string) error {
	from := 0
	for s := scan(sheet); s.more(); s.next() {
		if s.syntaxError() != "" && !p.forgiving {
			return errors.New(s.syntaxError())
		}
		switch s.kind {
		case css.LeftBraceToken, css.RightBraceToken, css.SemicolonToken:
			p.pending, from = strings.TrimSpace(sheet[from:s.from]), s.to
			err := p.punctuation(s.kind)
			if errors.Is(err, ErrTooComplex) || err != nil && !p.forgiving {
				return err
			}
		case css.WhitespaceToken, css.CommentToken, css.CDOToken, css.CDCToken:
			if from == s.from {
				from = s.to
			}
		}
		p.line += strings.Count(s.text(), "\n")
	}
	if p.forgiving {
		return nil
	}
	if len(p.open) > 1 {
		p.line = p.current().line
		return errors.New("this { is never closed")
	}
	rest := strings.TrimSpace(sheet[from:])
	if rest != "" && rest[0] != '@' {
		return fmt.Errorf("%.40q has no { after it", rest)
	}
	return nil
}

func (p *sheetParser) current() *block { return &p.open[len(p.open)-1] }

func (p *sheetParser) punctuation(kind css.TokenType) (err error) {
	switch {
	case kind == css.LeftBraceToken:
		err = p.openBlock()
	case kind == css.SemicolonToken:
		err = p.endStatement()
	case len(p.open) == 1:
		err = errors.New("a } has no { before it")
	default:
		err = p.endStatement()
		p.open = p.open[:len(p.open)-1]
	}
	if !p.isWithinLimit() {
		return tooComplex("there are over %d selectors and declarations", p.maxParts)
	}
	return err
}

func (p *sheetParser) openBlock() (err error) {
	if len(p.open) > maxNesting {
		return tooComplex("blocks nest deeper than %d on line %d", maxNesting, p.line)
	}
	p.current().group = nil
	b := *p.current()
	b.line = p.line
	keyword, prelude := atRule(p.pending)
	switch {
	case b.skipped:
	case p.pending == "":
		b.skipped, err = true, errors.New("a { has no selector before it")
	case keyword == "@layer":
		b.layer = p.layerIn(b.layer, prelude)
	case keyword == "@media":
		b.skipped = !isScreen(prelude)
	case keyword == "@property": // its initial value is read as the root's
		b.inRule, b.selectors = true, parseSelectors(":root", nil, p.ruleSet)
		b.variable, b.layer = strings.TrimSpace(prelude), weakestLayer
	case keyword != "":
		b.skipped = true
	default:
		b.inRule, b.selectors = true, parseSelectors(p.pending, b.selectors, p.ruleSet)
		b.skipped = len(b.selectors) == 0
	}
	p.open = append(p.open, b)
	return err
}

func (p *sheetParser) endStatement() error {
	b := p.current()
	keyword, prelude := atRule(p.pending)
	switch {
	case b.skipped || p.pending == "":
	case keyword == "@layer":
		for name := range strings.SplitSeq(prelude, ",") {
			p.layerIn(b.layer, name)
		}
	case keyword != "":
	case !b.inRule:
		return fmt.Errorf("%.40q is outside any rule", p.pending)
	case strings.Index(p.pending, ":") < 1:
		return fmt.Errorf(`%.40q is not of the form "property: value"`, p.pending)
	default:
		if d, ok := scan(p.pending).declaration(); ok {
			p.declare(b, d)
		}
	}
	return nil
}

func (p *sheetParser) declare(b *block, d declaration) {
	if b.variable != "" && d.name == "initial-value" {
		d.name = b.variable
	}
	if b.group == nil {
		p.serial++
		b.group = &group{layer: b.layer, order: p.serial, inBody: p.before != nil}
		for _, s := range b.selectors {
			p.byRequired[s.required] = append(p.byRequired[s.required], rule{s, b.group})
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
	return keyword, rest.String()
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
		if number == 0 && r.before != nil {
			number = r.before.layers[full]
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

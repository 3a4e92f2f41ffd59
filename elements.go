package feedhtml

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// RFC, "Elements". Every element that neither list names is unwrapped.
const (
	keptElements = `p br hr  h1 h2 h3 h4 h5 h6  ul ol li dl dt dd
		b i u s strike strong em mark small del ins sub sup
		a img figure figcaption picture source
		blockquote q cite code pre kbd samp var
		` + tableElements + `
		div span article section aside details summary  time
		audio video track  iframe`
	tableElements = "table thead tbody tfoot tr th td caption colgroup col"

	removedElements = "script style svg math textarea option " + neverShown
	neverShown      = "template title noembed noframes"
)

// textElements are what Policy.TextElements keeps.
const textElements = "abbr dfn ruby rt rp wbr bdi"

// contexts lists the elements that change how their content is judged.
var contexts = map[string]context{
	"pre code kbd samp tt xmp": inCode,
	"noscript":                 inNoscript,
	"button":                   inButton,
	"figure":                   inFigure,
	"picture":                  inPicture,
}

// A context is a set of facts about an element's ancestors.
type context uint16

const (
	inCode context = 1 << iota
	inNoscript
	inButton
	inFigure
	inPicture
	inEmbed      // in a vendor's blockquote
	onBackground // the author has set a background; known only to Check
	aroundIcon   // in a link, or in an element with an icon's class; known only to Check
	hasSource    // in a picture, after a source that was kept
)

type fate uint8

const (
	unwrap fate = iota
	keep
	remove // with its content
)

type elementRule struct {
	fate       fate
	isText     bool // one of textElements
	context    context
	attributes []attributeRule
}

// elementRules is the tables of this file and of attrs.go, by tag.
var elementRules = func() (rules [256]elementRule) {
	for tag := range tagsIn(keptElements) {
		rules[tag].fate = keep
	}
	for tag := range tagsIn(removedElements) {
		rules[tag].fate = remove
	}
	for tag := range tagsIn(textElements) {
		rules[tag].isText = true
	}
	for names, c := range contexts {
		for tag := range tagsIn(names) {
			rules[tag].context = c
		}
	}
	for _, row := range attributeTable {
		for tag := range tagsIn(row.elements) {
			rules[tag].attributes = append(rules[tag].attributes, row.attributes...)
		}
	}
	return rules
}()

func tagsIn(names string) map[markup.Tag]bool {
	set := map[markup.Tag]bool{}
	for name := range strings.FieldsSeq(names) {
		set[markup.Lookup(name)] = true
	}
	return set
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func (p *Policy) fateOf(e markup.Event) fate {
	rule := &elementRules[e.Tag]
	switch {
	case e.Namespace == markup.InMathML && p.MathML:
		return mathFate(e.Tag)
	case e.Namespace != markup.InHTML:
		return remove
	case rule.isText && p.TextElements:
		return keep
	}
	return rule.fate
}

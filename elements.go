package feedhtml

import (
	"slices"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// RFC, "Elements". Every element that no list names is unwrapped.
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

// Beyond the RFC.
const (
	// Policy.TextElements.
	textElements = "abbr dfn ruby rt rp wbr bdi"

	// Policy.MathML: the presentation elements of MathML Core. The writer admits no HTML inside them.
	mathElements = `math mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle merror mpadded mphantom
		msub msup msubsup munder mover munderover mmultiscripts mprescripts none mtable mtr mtd semantics`
	mathAnnotations = "annotation annotation-xml mglyph malignmark"

	// Policy.Hold writes these, and keeps none from the input.
	placeholderElements = "button template"
)

// A group says under which policies an element may be written.
type group uint8

const (
	unlisted group = iota
	inRFC
	inText
	inMath
	inPlaceholder
)

func (p *Policy) writes(g group) bool {
	return g == inRFC || g == inText && p.TextElements || g == inMath && p.MathML || g == inPlaceholder && p.Hold != nil
}

// An elementRule is all that the tables say of one element.
type elementRule struct {
	group         group
	attributes    []attributeRule // what the input may have
	derived, held []string        // what the walk adds, always or for a placeholder
}

var (
	elementRules     [256]elementRule
	isRemovedElement = markup.TagSet(removedElements)
	isMathAnnotation = markup.TagSet(mathAnnotations)
)

// init indexes the tables of this file and of attrs.go by tag.
func init() {
	each := func(names string, do func(*elementRule)) {
		for _, t := range markup.Tags(names) {
			do(&elementRules[t])
		}
	}
	for _, row := range attributeTable {
		each(row.elements, func(r *elementRule) { r.attributes = append(r.attributes, row.attributes...) })
	}
	groups := map[group]string{
		inRFC: keptElements, inText: textElements, inMath: mathElements, inPlaceholder: placeholderElements,
	}
	for g, names := range groups {
		each(names, func(r *elementRule) { r.group, r.attributes = g, slices.Concat(r.attributes, globalAttributes) })
	}
	for names, attributes := range derivedAttributes {
		each(names, func(r *elementRule) { r.derived = append(r.derived, attributes...) })
	}
	for names, attributes := range heldAttributes {
		each(names, func(r *elementRule) { r.held = append(r.held, attributes...) })
	}
}

func (p *Policy) fateOf(el *element.Element) element.Fate {
	g := elementRules[el.Tag].group
	switch {
	case el.Removed:
		return element.Remove
	case el.Namespace == markup.InMathML && p.MathML && isShownInFormula(el.Tag):
		return element.Keep
	case el.Namespace != markup.InHTML, isRemovedElement[el.Tag]:
		return element.Remove
	case !el.Unwrapped && (g == inRFC || g == inText && p.TextElements):
		return element.Keep
	}
	return element.Unwrap
}

func isShownInFormula(t markup.Tag) bool {
	return t == markup.Math || !isMathAnnotation[t] && !isRemovedElement[t]
}

// mathTag makes any other element in a formula an mrow, which is how a browser lays it out.
// Unwrapping it would change how many children a fraction or a script has.
func mathTag(t markup.Tag) markup.Tag {
	if elementRules[t].group != inMath {
		return markup.Mrow
	}
	return t
}

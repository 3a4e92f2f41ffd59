package feedhtml

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// The presentation elements of MathML Core. The writer admits no HTML inside them.
var (
	mathElements = tagsIn(`math mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle merror mpadded mphantom
		msub msup msubsup munder mover munderover mmultiscripts mprescripts none mtable mtr mtd semantics`)
	mathAnnotations = tagsIn("annotation annotation-xml mglyph malignmark")
)

// Their attributes, beside the global ones. mathcolor and mathbackground are left out,
// since ReadableColors could not see them.
var mathAttributes = func() (rules []attributeRule) {
	for _, name := range []string{
		"display", "displaystyle", "scriptlevel", "mathvariant", "mathsize",
		"form", "fence", "separator", "stretchy", "symmetric", "largeop", "movablelimits", "lspace", "rspace", "minsize", "maxsize",
		"accent", "accentunder", "linethickness", "width", "height", "depth", "voffset", "columnspan", "rowspan", "columnalign",
	} {
		rules = append(rules, attributeRule{name, mathValue})
	}
	return append(rules, attributeRule{"alttext", anyText})
}()

// mathValue accepts keywords, numbers and lengths.
func mathValue(w *walker, a attribute) (string, bool) {
	return a.value, w.valid(a, madeOf(a.value, wordChars+" .%+-"))
}

func mathFate(t markup.Tag) fate {
	if mathAnnotations[t] || t != markup.Math && elementRules[t].fate == remove {
		return remove
	}
	return keep
}

// math writes any other element as an mrow, which is how a browser lays it out.
// Unwrapping it would change how many children a fraction or a script has.
func (w *walker) math(el *element) {
	tag := el.Tag
	if !mathElements[tag] {
		tag = markup.Mrow
	}
	w.open(tag, w.vetAttrs(el, mathAttributes))
}

// isFormulaCopy finds the HTML rendering that KaTeX writes after each formula. Its stylesheet
// would hide one of the two.
func isFormulaCopy(w *walker, el *element) bool {
	return w.policy.MathML && strings.HasSuffix(w.source[:el.From], "</math></span>") && el.hasClass("katex-html")
}

package repair

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// renderedClasses are those of a formula that KaTeX or MathJax has drawn.
var renderedClasses = strings.Fields("katex katex-display MathJax MathJax_SVG MathJax_CHTML")

func isRendered(el *element.Element) bool {
	if el.Tag == markup.Unknown {
		return el.Name() == "mjx-container"
	}
	return hasClassIn(el, renderedClasses)
}

// dropFormulaCopy removes the rendering that KaTeX and MathJax write beside a formula's
// MathML. Their stylesheets would hide one of the two.
func (m *memory) dropFormulaCopy(el *element.Element, _ element.View) {
	switch {
	case el.IsMade():
	case startsIn(el, m.rendering) && (el.Get("aria-hidden") == "true" || el.Tag == markup.SVG):
		el.Removed = !hasParagraphs(el)
	case el.HasClass("katex-html"):
		el.Removed = followsMath(el) && !hasParagraphs(el)
	case isRendered(el):
		for e := range el.Content() {
			if e.Kind == markup.Start && e.Tag == markup.Math {
				m.rendering = markup.Range{From: el.To, To: e.From}
				return
			}
		}
	}
}

// followsMath reports whether only white space and the ends of spans lie between a formula and el.
func followsMath(el *element.Element) bool {
	before := sourceBefore(el)
	for strings.HasSuffix(before, "</span>") {
		before = strings.TrimRight(strings.TrimSuffix(before, "</span>"), markup.Spaces)
	}
	return strings.HasSuffix(before, "</math>")
}

// texAttributes hold the source of a formula, on the element that it is drawn in.
var texAttributes = strings.Fields("data-tex data-latex data-math data-expr data-formula data-equation")

// maxTeX is the length in bytes of the longest formula whose source is shown.
const maxTeX = 8 << 10

// showFormulaSource shows the TeX of a formula that has no MathML to keep. Without their stylesheets,
// the renderings say something else than the author did: a fraction's parts change places.
func (m *memory) showFormulaSource(el *element.Element, v element.View) {
	switch {
	case el.IsMade():
	case el.Tag == markup.Script:
		if el.To != m.repeatedScript {
			showTeXScript(el)
		}
	case el.Tag == markup.Math:
		if v.Fate(el) == element.Remove {
			showTeX(el, v)
		}
	case el.Tag != markup.Span && el.Tag != markup.Div && el.Tag != markup.Unknown: // such as a picture of the formula
	case isRendered(el), el.HasClass("MathJax_Preview"), el.Namespace == markup.InHTML && ownTeX(el) != "":
		isShown := showTeX(el, v)
		// MathJax 2 writes a preview, the rendering and a script with the source in a row.
		following := nextAfter(el)
		if following.Kind != markup.Start {
			return
		}
		next := el.Peek(following)
		isPreview := el.HasClass("MathJax_Preview") && (isRendered(next) || next.HasClass("MathJax_Display"))
		if isShown && isTeXScript(next) {
			m.repeatedScript = next.To
		} else if isTeXScript(next) || isPreview {
			el.Removed = true
		}
	}
}

func ownTeX(el *element.Element) string {
	if el.HasClass("ql-formula") { // Quill's editor
		return firstAttr(el, "data-value")
	}
	return firstAttr(el, texAttributes...)
}

// showTeX replaces a formula with its source, unless it has MathML or a picture that is kept.
// It reports whether the formula is shown in any of these ways.
func showTeX(el *element.Element, v element.View) bool {
	tex := cmp.Or(ownTeX(el), firstAttr(el, "alttext"))
	var inSource, hasText, isProse bool
	isFormula := el.Tag == markup.Math || isRendered(el)
	mayBeProse := el.Tag != markup.Math && (tex == "" || !isFormula)
	for e, depth := range el.Content() {
		isProse = isProse || isParagraph[e.Tag] || mayBeProse && depth == 1 && textOf(el, e) != ""
		switch {
		case depth == 0:
			if tex == "" || len(tex) > maxTeX || hasText && !isFormula {
				return false
			}
			if !isProse { // else its words stay, and each formula in it has its own turn
				el.Replace(texNode(tex, isDisplayed(el)))
			}
			return true
		case e.Kind == markup.Text && inSource:
			tex = el.TextOf(e)
		case e.Kind == markup.Text:
			hasText = hasText || textOf(el, e) != ""
		case e.Kind == markup.Start:
			part := el.Peek(e)
			if e.Tag == markup.Math && v.Fate(part) == element.Keep || e.Tag != markup.Math && kindOf(e.Tag) != 0 {
				return true
			}
			tex = cmp.Or(tex, ownTeX(part), firstAttr(part, "alttext"))
			isFormula = isFormula || depth == 1 && !hasText && isRendered(part)
			inSource = e.Tag.String() == "annotation" && strings.Contains(markup.Lower(part.Get("encoding")), "tex")
		default:
			inSource = false
		}
	}
	return false
}

// isDisplayed reports whether a formula stands on a line of its own.
func isDisplayed(el *element.Element) bool {
	display := el.Get("display")
	return el.Tag == markup.Div || el.HasClass("katex-display") || display == "true" || display == "block"
}

func isTeXScript(el *element.Element) bool {
	return el.Is(markup.Script) && strings.HasPrefix(markup.Lower(el.Get("type")), "math/tex")
}

// showTeXScript shows the source that MathJax 2 reads from a script. Kramdown puts it in a commented CDATA section.
func showTeXScript(el *element.Element) {
	if !isTeXScript(el) {
		return
	}
	for e := range el.Content() {
		if e.Kind == markup.Text {
			tex := strings.TrimSuffix(strings.TrimPrefix(textOf(el, e), "% <![CDATA["), "%]]>")
			el.Replace(texNode(tex, strings.Contains(el.Get("type"), "display")))
		}
	}
}

func texNode(tex string, isBlock bool) element.Node {
	code := element.New(markup.Code).With(element.Text(strings.TrimSpace(tex)))
	if isBlock {
		code.Attrs = []markup.Attr{{Name: "style", Value: "display:block"}}
	}
	return code
}

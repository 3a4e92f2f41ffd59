package repair

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// formulaToTeX puts a formula's TeX in its place. KaTeX's wrapper goes whole: without its
// stylesheet, the HTML beside the MathML reads as a false formula, such as "μ−λ1" for a fraction.
func formulaToTeX(el *element.Element, _ element.View) {
	if el.Namespace != markup.InMathML && !isKaTeX(el) {
		return
	}
	tex, isBlock := texIn(el)
	replaceWithTeX(el, tex, isBlock)
}

// scriptToTeX does the same for the script in which MathJax 2 keeps a formula.
func scriptToTeX(el *element.Element, _ element.View) {
	kind := el.Get("type")
	if !strings.HasPrefix(kind, "math/") {
		return
	}
	var tex strings.Builder
	for e := range el.Content() {
		if e.Kind == markup.Text {
			tex.WriteString(el.TextOf(e))
		}
	}
	replaceWithTeX(el, strings.TrimSpace(cdataComments.Replace(tex.String())), strings.Contains(kind, "mode=display"))
}

// cdataComments are what kramdown puts around the TeX in a script.
var cdataComments = strings.NewReplacer("% <![CDATA[", "", "%]]>", "")

func replaceWithTeX(el *element.Element, tex string, isBlock bool) {
	if tex == "" {
		return
	}
	code := element.New(markup.Code, "id", el.Get("id"))
	if isBlock {
		code = element.New(markup.Code, "id", el.Get("id"), "style", "display:block;margin:1em 0;text-align:center")
	}
	el.Replace(code.With(element.Text(tex)))
}

// isKaTeX reports whether el holds the two forms of one formula, and nothing else.
func isKaTeX(el *element.Element) bool {
	if !el.HasClass("katex") {
		return false
	}
	for e, depth := range el.Content() {
		switch {
		case depth == 0:
			return true
		case depth > 1, e.Kind == markup.End, e.Kind == markup.Text && markup.IsBlank(el.TextOf(e)):
		case e.Kind == markup.Text, !strings.HasPrefix(el.Peek(e).Get("class"), "katex-"):
			return false
		}
	}
	return false
}

// texIn returns the source that the one formula in el carries, as an annotation or as its alttext.
func texIn(el *element.Element) (tex string, isBlock bool) {
	var annotation strings.Builder
	formulas, inTeX := 0, false
	note := func(part *element.Element) {
		if part.Tag == markup.Math {
			formulas++
			tex, isBlock = part.Get("alttext"), markup.Lower(part.Get("display")) == "block"
		}
		encoding := markup.Lower(part.Get("encoding"))
		inTeX = part.Name() == "annotation" && strings.HasSuffix(encoding, "tex") && annotation.Len() == 0
	}
	note(el)
	for e := range el.Content() {
		switch {
		case e.Kind == markup.Start:
			note(el.Peek(e))
		case e.Kind == markup.Text && inTeX:
			annotation.WriteString(el.TextOf(e))
		default:
			inTeX = false
		}
	}
	if formulas != 1 {
		return "", false
	}
	if !markup.IsBlank(annotation.String()) {
		tex = annotation.String()
	}
	return strings.TrimSpace(tex), isBlock
}

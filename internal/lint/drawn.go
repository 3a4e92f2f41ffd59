package lint

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// What only the site's own scripts or stylesheets would draw.

var (
	// typesetters are the classes and elements around a formula that is laid out by a stylesheet.
	typesetters = map[string]string{
		"katex": "KaTeX", "katex-html": "KaTeX",
		"mjx-container": "MathJax", "MathJax": "MathJax", "MathJax_CHTML": "MathJax", "mjx-chtml": "MathJax",
	}
	// diagramClasses mark a block whose text a script turns into a picture.
	diagramClasses = markup.Set("mermaid plantuml graphviz flowchart wavedrom markmap vega-lite abc-notation")
	// widgetWords are what the ids and classes of the blocks that scripts fill are made of.
	widgetWords = markup.Set(`chart charts echarts plot plotly graph diagram map leaflet viz vis vega
		observablehq flourish datawrapper tableau asciinema player aplayer embed canvas demo`)
	// widgetAttributes tell a script what to put in a block.
	widgetAttributes = markup.Set(`data-src data-url data-href data-embed data-video data-video-id
		data-videoid data-chart`)
)

func isCustom(name string) bool { return strings.Contains(name, "-") }

func (a *Auditor) observeClass(el *element.Element, classes string) {
	if el.Tag != markup.Span && el.Tag != markup.Div && el.Tag != markup.Pre {
		return
	}
	for class := range markup.Words(classes) {
		if name := typesetters[class]; name != "" {
			a.observeFormula(el, name)
		} else if el.Tag != markup.Span && diagramClasses[class] {
			a.observeDiagram(el, class)
		}
	}
}

// A formula is what KaTeX or MathJax has typeset. Either range is empty if it has no such part.
type formula struct {
	math      markup.Range // the start tag of its MathML
	rendering markup.Range // that of its copy in HTML or SVG, which needs a stylesheet
}

// observeFormula gives a formula one finding: that on its <math> if it has one.
func (a *Auditor) observeFormula(el *element.Element, typesetter string) {
	isSource := startsWithText(el)
	if isSource || a.within(inFormula) {
		return
	}
	at := el.Range
	a.formula = formula{}
	a.atEnd(func(outcome) { a.endFormula(at, typesetter) })
	a.enter(inFormula)
}

// observeRendering finds the part of a formula that is hidden from screen readers, since the MathML says the same.
func (a *Auditor) observeRendering(el *element.Element) {
	if !a.within(inFormula) || a.formula.rendering.To > 0 {
		return
	}
	if el.Get("aria-hidden") == "true" || el.HasClass("katex-html") || el.Tag == markup.SVG {
		a.formula.rendering = el.Range
	}
}

func (a *Auditor) endFormula(at markup.Range, typesetter string) {
	math, rendering := a.formula.math, a.formula.rendering
	switch {
	case math.To == 0:
		a.Report(FormulaGarbled, at, typesetter)
	case rendering.To == 0:
		a.Report(MathRemoved, math)
	default:
		r := mathWithCopy.at(math)
		end := a.endTag(rendering)
		if end.To > 0 && (math.From < rendering.From || end.To <= math.From) {
			r.edits = replace(markup.Range{From: rendering.From, To: end.To}, "")
		}
		a.submit(r, typesetter)
	}
}

// startsWithText reports whether text, and not an element, follows el's start tag.
func startsWithText(el *element.Element) bool {
	rest := strings.TrimLeft(el.Source()[el.To:], markup.Spaces)
	return rest != "" && rest[0] != '<'
}

func (a *Auditor) observeDiagram(el *element.Element, class string) {
	at := el.Range
	if startsWithText(el) || strings.HasPrefix(el.Source()[el.To:], "<code") {
		a.atEnd(func(outcome) { a.Report(diagramSource, at, class) })
	}
}

// observeBlock waits to see whether a block that looks like a script's is empty.
func (a *Auditor) observeBlock(el *element.Element) {
	if el.Tag == markup.Unknown && typesetters[el.Name()] != "" {
		a.observeFormula(el, typesetters[el.Name()])
	}
	if el.Tag != markup.Div || startsWithText(el) || !isWidget(el) {
		return
	}
	r := ScriptDrawn.at(el.Range)
	a.atEnd(func(content outcome) {
		if content.isShown || content.isReported || !a.admit(&r) {
			return
		}
		a.emptyWidgets = append(a.emptyWidgets, r)
		a.problems++ // so that the blocks around it are not reported too
	})
}

func isWidget(el *element.Element) bool {
	isSeparator := func(r rune) bool { return r < 'a' || r > 'z' }
	attrs := el.Attrs()
	for i := range attrs {
		attr := &attrs[i]
		switch {
		case attr.Name == "id", attr.Name == "class":
			for word := range strings.FieldsFuncSeq(markup.Lower(attr.Raw), isSeparator) {
				if widgetWords[word] || strings.HasSuffix(word, "chart") {
					return true
				}
			}
		case widgetAttributes[attr.Name]:
			return true
		}
	}
	return false
}

// adviseEmptyWidgets reports the empty blocks, unless the script that fills them is in the body and has the finding.
func (a *Auditor) adviseEmptyWidgets() {
	if !a.has(ScriptRemoved) {
		for _, r := range a.emptyWidgets {
			a.add(r, "div")
		}
	}
}

// texDelimiters are those that MathJax and KaTeX look for unless they are told otherwise.
var texDelimiters = [][2]string{{`\(`, `\)`}, {`\[`, `\]`}, {"$$", "$$"}, {`\begin{`, `\end{`}}

// shownTeX returns a formula in text, with its delimiters, or "".
func shownTeX(text string) string {
	if strings.IndexByte(text, '\\') < 0 && strings.IndexByte(text, '$') < 0 {
		return ""
	}
	for _, pair := range texDelimiters {
		_, rest, _ := strings.Cut(text, pair[0])
		formula, _, isEnded := strings.Cut(rest, pair[1])
		if isEnded && strings.ContainsAny(formula, `\^_={}`) {
			return pair[0] + formula + pair[1]
		}
	}
	return ""
}

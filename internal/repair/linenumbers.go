package repair

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// The classes that highlighters give line numbers. The plain ones mean that only in code.
var (
	lineNumberClasses = strings.Fields(`rouge-gutter linenos linenodiv hljs-ln-numbers blob-num crayon-nums index0
		urvanov-syntax-highlighter-nums react-syntax-highlighter-line-number CodeMirror-linenumber cm-lineNumbers`)
	plainLineNumberClasses = strings.Fields(`ln lnt lnr gl gutter lineno line-no line-num line-number line-numbers
		line_numbers linenumber linenum lineNumber code-line-number giallo-ln`)
	allLineNumberClasses = slices.Concat(lineNumberClasses, plainLineNumberClasses)
)

var (
	mayBeGutter = markup.TagSet("span div td a")
	// gutterParts are the elements that a column of numbers is made of.
	gutterParts = markup.TagSet("pre code div span a br")
)

// dropLineNumbers removes the numbers beside lines of code where, without their stylesheet, they
// would run into the code or stand on lines of their own. Those that a cell or an inline style keeps
// beside the code stay, since the text may refer to them.
func (m *memory) dropLineNumbers(el *element.Element, v element.View) {
	if !mayBeGutter[el.Tag] || !isLineNumbers(el, v) || v.Encloses(m.gutter, el.Tag) {
		return
	}
	isSpaced := func(part *element.Element) bool {
		margins, paddings := appearance.Sides(part, v, "margin"), appearance.Sides(part, v, "padding")
		return margins[appearance.Right]+paddings[appearance.Right] > 0
	}
	if el.Tag == markup.Td || el.Tag != markup.Div && (isSpaced(el) || el.Holds(isSpaced)) {
		m.gutter = v.Here()
	} else {
		el.Removed = true
	}
}

// isLineNumbers reports whether el holds only numbers, and is marked as line numbers. A cell may be
// marked by its content.
func isLineNumbers(el *element.Element, v element.View) bool {
	inCode := v.Within(element.InCode)
	isMarked := marksLineNumbers(el, inCode)
	if !isMarked && el.Tag != markup.Td {
		return false
	}
	hasDigits := false
	for e, depth := range el.Content() {
		text := strings.Trim(textOf(el, e), markup.Spaces+".:|")
		switch {
		case depth == 0:
			return isMarked && hasDigits
		case markup.MadeOf(text, markup.Digits+markup.Spaces):
			hasDigits = true
		case text != "", e.Kind == markup.Start && !gutterParts[e.Tag]:
			return false
		case e.Kind == markup.Start && !isMarked:
			inCode = inCode || e.Tag == markup.Pre
			isMarked = marksLineNumbers(el.Peek(e), inCode) || e.Tag == markup.Pre && marksLineNumbers(el, true)
		}
	}
	return false
}

func marksLineNumbers(el *element.Element, inCode bool) bool {
	if !inCode {
		return hasClassIn(el, lineNumberClasses)
	}
	return hasClassIn(el, allLineNumberClasses) ||
		el.CSS("user-select") == "none" || el.CSS("-webkit-user-select") == "none"
}

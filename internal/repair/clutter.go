package repair

import (
	"strings"
	"unicode"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

var (
	// copyVerbs label a button that copies code, with copyObjects around them.
	copyVerbs = ascii.Set(`copy copied kopieren kopiert copier copié copiar copiado copia kopiëren kopiera kopiuj kopyala
		копировать скопировать 复制 复制代码 複製 コピー 복사`)
	copyObjects = ascii.Set("code to the clipboard snippet link text raw content le código")

	// deadControls are the classes of what works only with its site's script: the icons of Ghost's players.
	deadControls = newClassSet("kg-audio-hide kg-video-overlay")
)

// maxControlLabel is longer, in bytes, than any label that is looked for.
const maxControlLabel = 60

// dropControl removes a button that does nothing without its script, and whose label is no part of the post.
func dropControl(el *element.Element, _ element.View) {
	class := el.Get("class")
	if len(class) < len("copy") && el.Tag != markup.Button && el.Tag != markup.Unknown {
		return
	}
	isMarked := strings.Contains(class, "opy") || strings.Contains(class, "lipboard") || el.Tag == markup.Unknown && el.Name() == "clipboard-copy"
	switch {
	case el.Namespace != markup.InHTML:
	case hasClassIn(el, deadControls):
		el.Removed = appearance.IsMissing(el.Get("src")) && !contains(el, anything&^someText)
	case el.Tag == markup.Button, isMarked && el.Tag != markup.Img && isMissingOrScript(el.Get("href")):
		label, isAll := onlyText(el, maxControlLabel)
		isButton := el.Tag == markup.Button
		copies := isCopyLabel(label) && (isMarked && isButton || !followsWords(el))
		el.Removed = isAll && (copies || isButton && isArrow(label))
	}
}

func isMissingOrScript(href string) bool {
	return appearance.IsMissing(href) || strings.HasPrefix(href, "javascript:")
}

// followsWords reports whether el stands in a sentence, which may well be about a button.
func followsWords(el *element.Element) bool {
	before := strings.TrimRight(el.Source()[:el.From], markup.Spaces)
	return before != "" && !strings.HasSuffix(before, ">")
}

func isCopyLabel(label string) (hasVerb bool) {
	for word := range strings.FieldsFuncSeq(strings.ToLower(label), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if !copyVerbs[word] && !copyObjects[word] {
			return false
		}
		hasVerb = hasVerb || copyVerbs[word]
	}
	return hasVerb
}

// isArrow knows the buttons of a carousel, whose pictures are now all in view.
func isArrow(label string) bool { return label != "" && strings.Trim(label, "❮❯‹›") == "" }

// The classes that highlighters give line numbers. The plain ones mean that only in code.
var (
	lineNumberClasses = newClassSet(`rouge-gutter linenos linenodiv hljs-ln-numbers blob-num crayon-nums urvanov-syntax-highlighter-nums
		react-syntax-highlighter-line-number CodeMirror-linenumber cm-lineNumbers index0`)
	plainLineNumberClasses = newClassSet(`ln lnt lnr gl gutter lineno line-no line-num line-number line-numbers line_numbers linenumber linenum
		lineNumber code-line-number giallo-ln`)
	// gutterParts are the elements that a column of numbers is made of.
	gutterParts = markup.TagSet("pre code div span a br")
)

// newLineNumberDropper removes the numbers beside lines of code where, without their stylesheet, they
// would run into the code or stand on lines of their own. Those that a cell or an inline style keeps
// beside the code stay, since the text may refer to them.
func newLineNumberDropper() Func {
	var gutter element.Place // the last element whose numbers stay
	return func(el *element.Element, v element.View) {
		if !isLineNumbers(el, v) || v.Encloses(gutter, el.Tag) {
			return
		}
		isSpaced := func(part *element.Element) bool {
			return appearance.Sides(part, v, "margin")[appearance.Right]+appearance.Sides(part, v, "padding")[appearance.Right] > 0
		}
		if el.Tag == markup.Td || el.Tag != markup.Div && (isSpaced(el) || el.Holds(isSpaced)) {
			gutter = v.Here()
		} else {
			el.Removed = true
		}
	}
}

func isLineNumbers(el *element.Element, v element.View) bool {
	inCode := v.Within(element.InCode)
	isMarked := marksLineNumbers(el, inCode)
	if !isMarked && el.Tag != markup.Td {
		return false
	}
	hasDigits := false
	for e, depth := range el.Content() {
		switch {
		case depth == 0:
			return isMarked && hasDigits
		case e.Kind == markup.Text:
			text := strings.Trim(el.TextOf(e), markup.Spaces+"\u00a0.:|")
			if text != "" && !ascii.MadeOf(text, ascii.Digits+markup.Spaces) {
				return false
			}
			hasDigits = hasDigits || text != ""
		case e.Kind == markup.Start && !gutterParts[e.Tag]:
			return false
		case e.Kind == markup.Start && !isMarked: // a cell is known by what is in it
			inCode = inCode || e.Tag == markup.Pre
			isMarked = marksLineNumbers(el.Peek(e), inCode) || e.Tag == markup.Pre && marksLineNumbers(el, true)
		}
	}
	return false
}

func marksLineNumbers(el *element.Element, inCode bool) bool {
	if hasClassIn(el, lineNumberClasses) || inCode && hasClassIn(el, plainLineNumberClasses) {
		return true
	}
	return inCode && el.Has("style") && (el.CSS("user-select") == "none" || el.CSS("-webkit-user-select") == "none")
}

// newCardDropper removes the frame with which WordPress repeats the link to a post that it quotes.
func newCardDropper() Func {
	afterQuote := false
	return func(el *element.Element, v element.View) {
		if !el.HasClass("wp-embedded-content") && !el.Has("data-secret") {
			return
		}
		if el.Tag == markup.Blockquote {
			afterQuote = !appearance.IsConcealed(el) && contains(el, someLink)
			return
		}
		u := frameURL(el, v)
		if page, isCard := strings.CutSuffix(u.Path, "/embed/"); (isCard || u.Param("embed") == "true") && !v.IsPlayer(u.String()) {
			u.DropParams(func(name string) bool { return name == "embed" })
			if u.Fragment = ""; isCard {
				u.Path = page + "/"
			}
			el.Set("src", u.String())
			el.Removed = afterQuote
		}
		afterQuote = false
	}
}

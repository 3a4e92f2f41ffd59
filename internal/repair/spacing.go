package repair

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// bookmarkClasses mark the parts of the last line of Ghost's bookmark cards.
var bookmarkClasses = strings.Fields("kg-bookmark-icon kg-bookmark-author kg-bookmark-publisher")

// bookmarkIconSize is in pixels. The file is often a logo of several hundred.
const bookmarkIconSize = "20"

// keepWordsApart puts white space around what only a form control or a stylesheet kept from its neighbours.
func keepWordsApart(el *element.Element, v element.View) {
	if el.Tag == markup.Img && !el.Has("width") {
		el.Set("width", bookmarkIconSize)
		el.Set("height", bookmarkIconSize)
		el.Set("alt", "") // Ghost repeats the card's title there
	}
	if el.Tag == markup.Img || hasContent(el, someText) {
		addGaps(el, v)
	}
}

func drawTaskBox(el *element.Element, v element.View) {
	if !el.Is(markup.Input) || markup.Lower(el.Get("type")) != "checkbox" || el.CSS("display") == "none" {
		return
	}
	switch {
	case el.HasClass("margin-toggle"): // Tufte CSS hides the box with which it opens a side note
		addGaps(el, v)
	case el.Has("checked"):
		replaceWithWords(el, "☑", v)
	default:
		replaceWithWords(el, "☐", v)
	}
}

// replaceWithWords puts text in el's place, apart from the words around it.
func replaceWithWords(el *element.Element, words string, v element.View) {
	addGaps(el, v)
	el.Replace(element.Text(words))
}

// addGaps keeps el apart from the words around it, but not from their punctuation.
func addGaps(el *element.Element, v element.View) {
	if v.Within(element.InPre) { // where a gap would be a line break
		return
	}
	before, _ := utf8.DecodeLastRuneInString(el.Source()[:el.From])
	if !unicode.In(before, unicode.Ps, unicode.Pi) { // opening brackets and quotes
		el.AddBefore(element.Gap)
	}
	after, _ := utf8.DecodeRuneInString(textOf(el, nextAfter(el)))
	if !unicode.In(after, unicode.Pe, unicode.Pf, unicode.Po) { // closing ones, and stops
		el.AddAfter(element.Gap)
	}
}

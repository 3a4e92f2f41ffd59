package repair

import (
	"iter"
	"unicode"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Questions about an element's content, which package layout asks too.

var mayBecomeLink = markup.TagSet("iframe object embed svg script")

// HoldsLetters reports whether el's content has at least n letters or digits.
func HoldsLetters(el *element.Element, n int) bool {
	for e := range el.Content() {
		for _, r := range textOf(el, e) {
			if isInWord(r) {
				n--
			}
			if n == 0 {
				return true
			}
		}
	}
	return false
}

// HoldsText reports whether el's content has letters, or something that a repair may turn into words.
func HoldsText(el *element.Element, v element.View) bool {
	return HoldsLetters(el, 1) || el.Added != nil || el.Holds(func(inner *element.Element) bool {
		showsAlt := inner.Is(markup.Img) && inner.Get("alt") != "" && v.URL(inner.Get("src")) == ""
		return showsAlt || mayBecomeLink[inner.Tag]
	})
}

// ShownContent is [element.Element.Content] without what is removed or hidden. Each start comes with its element.
func ShownContent(el *element.Element, v element.View) iter.Seq2[markup.Event, *element.Element] {
	return func(yield func(markup.Event, *element.Element) bool) {
		skippedAt, keepsTags := 0, false // of the element whose content is being passed over
		for e, depth := range el.Content() {
			var inner *element.Element
			switch {
			case skippedAt > 0 && depth > skippedAt:
				continue
			case skippedAt > 0:
				skippedAt = 0
				if !keepsTags {
					continue
				}
			case e.Kind == markup.Start:
				inner = el.Peek(e)
				how := hidingOf(inner)
				isGone := how > bySize || v.Fate(inner) == element.Remove
				if isGone || inner.Is(markup.Iframe) { // no browser shows what is in an iframe
					skippedAt, keepsTags = depth, !isGone || leavesEmptyCell(inner, how)
				}
				if isGone && !keepsTags {
					continue
				}
			}
			if !yield(e, inner) {
				return
			}
		}
	}
}

func isInWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

package repair

import (
	"iter"
	"unicode"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Questions about an element's content, for the repairs of layout.

var (
	isTablePart = markup.TagSet("table caption colgroup col thead tbody tfoot tr td th")
	// isBareBox are the elements that take no room unless their content does.
	isBareBox     = markup.TagSet("div span p br table tbody tr td font")
	mayBecomeLink = markup.TagSet("iframe object embed svg script")
)

// holdsLetters reports whether el's content has at least n letters or digits.
func holdsLetters(el *element.Element, n int) bool {
	for e := range el.Content() {
		if e.Kind != markup.Text {
			continue
		}
		for _, r := range el.TextOf(e) {
			if isInWord(r) {
				if n--; n == 0 {
					return true
				}
			}
		}
	}
	return false
}

// holdsText reports whether el's content has letters, or something that a repair may turn into words.
func holdsText(el *element.Element, v element.View) bool {
	return holdsLetters(el, 1) || el.Added != nil || holds(el, func(inner *element.Element) bool {
		return mayBecomeLink[inner.Tag] || isImage(inner) && inner.Get("alt") != "" && v.URL(inner.Get("src")) == ""
	})
}

// holds reports whether el's content has an element that passes a test.
func holds(el *element.Element, test func(*element.Element) bool) bool {
	for e := range el.Content() {
		if e.Kind == markup.Start && test(el.Peek(e)) {
			return true
		}
	}
	return false
}

// isSpacer reports whether el has nothing to show but its own box.
func isSpacer(el *element.Element) bool {
	return el.Added == nil && !holdsLetters(el, 1) && !holds(el, func(inner *element.Element) bool { return !isBareBox[inner.Tag] })
}

// shownContent is [element.Element.Content] without what is removed or hidden. Each start comes with its element.
func shownContent(el *element.Element, v element.View) iter.Seq2[markup.Event, *element.Element] {
	return func(yield func(markup.Event, *element.Element) bool) {
		skippedAt, keepsTags := 0, false // of the element whose content is being passed over
		for e, depth := range el.Content() {
			var inner *element.Element
			switch {
			case skippedAt > 0 && depth > skippedAt:
				continue
			case skippedAt > 0:
				if skippedAt = 0; !keepsTags {
					continue
				}
			case e.Kind == markup.Start:
				inner = el.Peek(e)
				if how := hidingOf(inner); how > bySize || v.Fate(inner) == element.Remove {
					if skippedAt, keepsTags = depth, leavesEmptyCell(inner, how); !keepsTags {
						continue
					}
				}
			}
			if !yield(e, inner) {
				return
			}
		}
	}
}

func isInWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

package layout

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/repair"
)

const wrapperBlocks = "address center fieldset footer header hgroup legend main nav"

var (
	// isWrapper are the unwrapped elements that only hold content, so that a div or a span can stand for them.
	isWrapper = markup.TagSet(wrapperBlocks + " big font label nobr tt")
	isCenter  = markup.TagSet("center")

	fontSizes = strings.Fields("x-small small medium large x-large xx-large xxx-large") // for size="1" to size="7"

	// The values of display that the subset lacks.
	blockDisplays  = markup.Set("flex grid table flow-root list-item")
	inlineDisplays = markup.Set("inline-block inline-flex inline-grid inline-table table-cell table-row contents")
)

// restateStyle restates in the subset what the rest of a style depends on: text that is white on
// its wrapper's black, or that gets its size back inside font-size:0.
func restateStyle(el *element.Element, v element.View) {
	if el.Tag == markup.Font {
		restateFont(el)
	}
	restateDisplay(el, v)
	if el.Tag == markup.A && el.Has("href") && v.LosesLink(el.Get("href")) && appearance.HasKeptStyle(el, v) {
		el.Become(markup.Span) // the span that would replace it has no style
	}
	if (isWrapper[el.Tag] || el.Tag == markup.Unknown) && (el.Has("dir") || appearance.HasKeptStyle(el, v)) {
		keepWrapper(el)
	}
	// An inline background is not painted behind blocks, though they take its text colour.
	hasInlineBackground := !el.Tag.IsBlock() && el.CSS("display") == "" && appearance.Background(el, v) != ""
	if hasInlineBackground && v.Fate(el) == element.Keep && el.ForGood(func() bool { return el.Holds(startsLine) }) {
		el.SetCSS("display", "block")
	}
}

// keepWrapper turns a wrapper or a custom element into a div or a span, which keeps its attributes.
func keepWrapper(el *element.Element) {
	if isCenter[el.Tag] && el.CSS("text-align") == "" {
		el.AddCSS("text-align:center")
	}
	switch {
	case !isWrapper[el.Tag] && el.Tag != markup.Unknown:
	case el.Tag.IsBlock():
		el.Become(markup.Div)
	default:
		el.Become(markup.Span)
	}
}

// restateFont turns the color and size attributes of a font into CSS.
func restateFont(el *element.Element) {
	const normalSize = 3 // which a size with a sign counts from
	color, ok := appearance.ParseLegacyColor(el.Get("color"))
	if ok && el.CSS("color") == "" {
		setTextColor(el, color)
	}
	size := strings.TrimSpace(el.Get("size"))
	n, _ := element.SplitLength(strings.TrimLeft(size, "+-"))
	if n >= 0 && el.CSS("font-size") == "" {
		switch size[0] {
		case '+':
			n = normalSize + n
		case '-':
			n = normalSize - n
		}
		el.AddCSS("font-size:" + fontSizes[int(max(1, min(n, float64(len(fontSizes)))))-1])
	}
}

// restateDisplay writes the nearest display that the subset has.
func restateDisplay(el *element.Element, v element.View) {
	display := el.CSS("display")
	if !blockDisplays[display] && !inlineDisplays[display] {
		return
	}
	if appearance.KeptCSS(el, v, "display") == "none" {
		el.DropCSS("display") // it was overridden
	}
	isInline := !el.Tag.IsBlock()
	switch {
	case el.Tag.IsVoid(), el.Tag.IsTablePart(), !isInline && blockDisplays[display]: // it is laid out so anyway
	case blockDisplays[display]:
		el.SetCSS("display", "block")
	case isInline && el.Holds(startsLine):
		el.SetCSS("display", "block") // or its border and background would be cut in two
		if el.CSS("width") == "" {
			el.SetCSS("width", "fit-content")
		}
	case isInline:
		makeRoomForPadding(el, v)
	case strings.HasSuffix(givenWidth(el, v), "%") && el.Tag != markup.Table:
		el.DropCSS("width") // a column that now has its row to itself
	case !strings.HasPrefix(display, "inline"), givenWidth(el, v) != "": // it stays a block
	case el.Tag == markup.Table && !repair.HoldsLetters(el, 1), !el.Holds(startsLine):
		el.SetCSS("display", "inline") // one of a row of icons or links
		makeRoomForPadding(el, v)
	}
}

func startsLine(el *element.Element) bool {
	return el.Tag.IsBlock() && !strings.HasPrefix(el.CSS("display"), "inline")
}

// makeRoomForPadding keeps the padding of an inline button, which takes no room, off the lines around it.
func makeRoomForPadding(el *element.Element, v element.View) {
	padding := appearance.Sides(el, v, "padding")
	if padding[top]+padding[bottom] > baseFont/2 {
		el.SetCSS("line-height", "calc(1.2em + "+px(padding[top]+padding[bottom])+")")
	}
}

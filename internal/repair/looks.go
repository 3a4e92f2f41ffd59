package repair

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

var (
	// isWrapper are the unwrapped elements that only hold content, so that a div or a span can stand for them.
	isWrapper = markup.TagSet("address big center fieldset font footer header hgroup label legend main nav nobr tt")
	isCenter  = markup.TagSet("center")

	fontSizes = strings.Fields("x-small small medium large x-large xx-large xxx-large") // for size="1" to size="7"

	// The values of display that the subset lacks.
	blockDisplays  = ascii.Set("flex grid table flow-root list-item")
	inlineDisplays = ascii.Set("inline-block inline-flex inline-grid inline-table table-cell table-row contents")
)

// keepLooks restates in the subset what the rest of a style depends on: text that is white on
// its wrapper's black, or that gets its size back inside font-size:0.
func keepLooks(el *element.Element, v element.View) {
	if el.Namespace != markup.InHTML || el.Unwrapped || el.Tag == markup.Iframe {
		return
	}
	if el.Tag == markup.Font {
		restateFont(el)
	}
	restateDisplay(el, v)
	if (isWrapper[el.Tag] || el.Tag == markup.Unknown) && (el.Has("dir") || hasKeptStyle(el, v)) {
		if isCenter[el.Tag] && el.CSS("text-align") == "" {
			el.AddCSS("text-align:center")
		}
		if el.Tag.IsBlock() {
			el.Become(markup.Div)
		} else {
			el.Become(markup.Span)
		}
	}
}

func hasKeptStyle(el *element.Element, v element.View) bool {
	return slices.ContainsFunc(el.Declarations(), func(d element.Declaration) bool { return v.KeepsDeclaration(&d) })
}

func restateFont(el *element.Element) {
	if c, ok := appearance.ParseLegacyColor(el.Get("color")); ok && el.CSS("color") == "" {
		setInk(el, c)
	}
	size := strings.TrimSpace(el.Get("size"))
	if n, _ := element.SplitLength(strings.TrimLeft(size, "+-")); n >= 0 && el.CSS("font-size") == "" {
		switch size[0] {
		case '+':
			n = 3 + n
		case '-':
			n = 3 - n
		}
		el.AddCSS("font-size:" + fontSizes[int(max(1, min(n, 7)))-1])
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
	switch padding := sides(el, v, "padding"); {
	case el.Tag.IsBlock():
		if !isTablePart[el.Tag] && inlineDisplays[display] && strings.HasSuffix(el.CSS("width"), "%") {
			el.DropCSS("width") // a column that now has its row to itself
		}
	case el.Tag.IsVoid():
	case blockDisplays[display]:
		setCSS(el, "display", "block")
	case padding[top]+padding[bottom] > baseFont/2:
		// The padding of an inline button takes no room, and would cover the lines around it.
		setCSS(el, "line-height", "calc(1.2em + "+px(padding[top]+padding[bottom])+")")
	}
}

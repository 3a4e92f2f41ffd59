package layout

import (
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Lengths are in pixels. One that is not known is NaN, with which every comparison is false.
const column, baseFont = appearance.PhoneColumn, appearance.BaseFontSize

func px(n float64) string { return strconv.Itoa(int(n)) + "px" }

// orZero returns 0 for NaN and for a negative length.
func orZero(n float64) float64 {
	if n > 0 {
		return n
	}
	return 0
}

// givenWidth returns el's width as CSS, from its style or else from its attribute, or "".
func givenWidth(el *element.Element, v element.View) string {
	width := appearance.KeptCSS(el, v, "width")
	if width != "" || !el.Tag.IsOfTable() && el.Tag != markup.Img {
		return width
	}
	n, unit := element.SplitLength(strings.TrimSpace(el.Get("width")))
	switch {
	case n > 0 && n <= 100 && unit == "%":
		return strconv.Itoa(int(n)) + "%"
	case n > 0 && n < appearance.MaxLength && unit != "%":
		return px(n)
	}
	return ""
}

// isBlockBox reports whether el is a block, by its name or by its style.
func isBlockBox(el *element.Element) bool { return el.Tag.IsBlock() || el.CSS("display") == "block" }

func isImage(el *element.Element) bool { return el.Is(markup.Img) }

// The sides of a box, in the order of CSS.
const top, right, bottom, left = appearance.Top, appearance.Right, appearance.Bottom, appearance.Left

var sideNames = [4]string{"top", "right", "bottom", "left"}

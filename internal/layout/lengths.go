package layout

import (
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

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
	if width := appearance.KeptCSS(el, v, "width"); width != "" || !el.Tag.IsOfTable() && el.Tag != markup.Img {
		return width
	}
	switch n, unit := element.SplitLength(strings.TrimSpace(el.Get("width"))); {
	case n > 0 && n <= 100 && unit == "%":
		return strconv.Itoa(int(n)) + "%"
	case n > 0 && n < 1e6 && unit != "%":
		return px(n)
	}
	return ""
}

// The sides of a box, in the order of CSS.
const top, right, bottom, left = appearance.Top, appearance.Right, appearance.Bottom, appearance.Left

var sideNames = [4]string{"top", "right", "bottom", "left"}

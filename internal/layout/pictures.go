package layout

import (
	"cmp"
	"math"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
)

// ruleRatio is the width for each unit of height past which a low picture is a horizontal rule.
const ruleRatio = 10

// fitPicture works with the rule max-width:100%, which every reader has.
func fitPicture(el *element.Element, v element.View, around box) {
	given := givenWidth(el, v)
	width, height := appearance.ToPixels(given, around.room), element.Pixels(el.Get("height"))
	isFluid := strings.HasSuffix(given, "%")

	isRule := height > 0 && height < maxVerticalGap && width > ruleRatio*height
	if isRule && el.CSS("max-height") == "" && el.CSS("height") == "" {
		el.AddCSS("max-height:" + px(height)) // height:auto would make a square of one stretched pixel
	}
	isIcon := width > 1 && width <= iconWidth && !isFluid
	hasFixedLimit := element.Pixels(el.CSS("max-width")) <= column
	if around.inTable && isIcon && !hasFixedLimit {
		el.SetCSS("max-width", px(math.Ceil(width))) // an icon that may shrink gets no room beside a wide cell
	}
	if !el.Has("style") {
		return
	}
	limit := element.Pixels(appearance.KeptCSS(el, v, "max-width"))
	if limit > around.room {
		if width > limit || isFluid {
			el.SetCSS("width", px(limit))
		}
		el.SetCSS("max-width", "100%")
	}
	fitAroundPicture(el, v, around.room-width)
}

// fitAroundPicture keeps a picture's margins, padding and border from pushing it out of the column, or
// over its neighbours. Spare is the room beside the picture, or NaN if its width is not known.
func fitAroundPicture(el *element.Element, v element.View, spare float64) {
	margin, padding := appearance.Sides(el, v, "margin"), appearance.Sides(el, v, "padding")
	paddings := padding[left] + padding[right]
	hasRoom := orZero(margin[left])+orZero(margin[right])+paddings < spare-smallInset
	for side := range sideNames {
		pushesOut := (side == left || side == right) && !hasRoom && margin[side] > -harmlessOverlap
		if pushesOut || margin[side] < harmlessOverlap {
			setSides(el, "margin", "0", side)
		}
	}
	if !hasRoom && (paddings > 0 || borderWidth(el) > 1) {
		el.SetCSS("box-sizing", "border-box")
	}
}

// unpadPicture takes the insets off a link or a span whose picture may fill the line, and would be pushed out by them.
func unpadPicture(el *element.Element, v element.View) {
	for _, property := range []string{"margin", "padding"} {
		if appearance.Sides(el, v, property)[left] > -harmlessOverlap && el.Holds(isWidePicture) {
			setSides(el, property, "0", left, right)
		}
	}
}

func isWidePicture(el *element.Element) bool {
	return isImage(el) && element.Pixels(cmp.Or(el.CSS("width"), el.Get("width"))) > minTextWidth
}

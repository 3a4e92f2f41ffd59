package repair

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

var mayWrapFrame = markup.TagSet("div p figure")

// keepRatio gives a player the shape that only CSS gave it: its own, or that of a wrapper
// whose padding is a percentage of its width.
func (m *memory) keepRatio(el *element.Element, _ element.View) {
	if mayWrapFrame[el.Tag] && strings.ContainsAny(rawAttr(el, "style"), "%/") {
		m.noteWrapper(el)
	}
	if !el.Is(markup.Iframe) {
		return
	}
	width, height := element.Pixels(el.Get("width")), element.Pixels(el.Get("height"))
	fillsWrapper := m.wrappedFrame == el.From && m.wrapperRatio > 0
	switch {
	case fillsWrapper && height > 0 && el.CSS("position") == "absolute":
		reshape(el, height/width, m.wrapperRatio)
	case height > 0:
	case element.Pixels(el.CSS("height")) > 0:
		if isPlausible(element.Pixels(el.CSS("height")) / element.Pixels(el.CSS("width"))) {
			el.Set("width", el.CSS("width"))
			el.Set("height", el.CSS("height"))
		}
	case fillsWrapper:
		reshape(el, usualRatio, m.wrapperRatio)
	default:
		reshape(el, usualRatio, styledRatio(el))
	}
}

// usualRatio is that of a player which is given none.
const usualRatio = 9.0 / 16

// reshape changes a frame's ratio, unless the two are all but the same.
func reshape(el *element.Element, from, to float64) {
	const width, tolerance = 640, 0.01
	isSame := math.Abs(to-from) < tolerance
	if isPlausible(to) && !isSame {
		el.Set("width", strconv.Itoa(width))
		el.Set("height", strconv.Itoa(int(math.Round(width*to))))
	}
}

// A ratio outside these bounds is a mistake, or a padding that has another purpose.
const minRatio, maxRatio = 0.2, 3

func isPlausible(ratio float64) bool { return ratio >= minRatio && ratio <= maxRatio }

func (m *memory) noteWrapper(el *element.Element) {
	ratio := paddedRatio(el)
	if !isPlausible(ratio) {
		ratio = styledRatio(el)
	}
	if !isPlausible(ratio) {
		return
	}
	for e, depth := range readableEvents(el) {
		if depth == 0 || textOf(el, e) != "" {
			return
		}
		if e.Tag == markup.Iframe {
			m.wrappedFrame, m.wrapperRatio = e.From, ratio
			return
		}
	}
}

// paddedRatio returns the share of el's width that its padding adds to its height.
func paddedRatio(el *element.Element) (ratio float64) {
	var top, bottom string
	sides := strings.Fields(el.CSS("padding"))
	switch len(sides) {
	case 1, 2:
		top, bottom = sides[0], sides[0]
	case 3, 4:
		top, bottom = sides[0], sides[2]
	}
	for _, padding := range []string{cmp.Or(el.CSS("padding-top"), top), cmp.Or(el.CSS("padding-bottom"), bottom)} {
		// Some add room for a toolbar, as in calc(62.5% + 41px).
		n, unit := element.SplitLength(strings.TrimPrefix(padding, "calc("))
		if n > 0 && strings.HasPrefix(unit, "%") {
			ratio += n / 100
		}
	}
	return ratio
}

// styledRatio returns the height for each unit of width that aspect-ratio gives el, or NaN.
func styledRatio(el *element.Element) float64 {
	width, height, _ := strings.Cut(strings.TrimPrefix(el.CSS("aspect-ratio"), "auto"), "/")
	return element.Pixels(cmp.Or(height, "1")) / element.Pixels(width)
}

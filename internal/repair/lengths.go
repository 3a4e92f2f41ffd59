package repair

import (
	"math"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// The phone that a post must fit, in pixels.
const (
	column   = 330 // a screen of 360, less the reader's margins
	baseFont = 16
)

var pixelsPer = map[string]float64{
	"px": 1, "pt": 96.0 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4,
	"em": baseFont, "rem": baseFont, "ex": baseFont / 2, "ch": baseFont / 2, "vw": 3.6, "vh": 7,
}

// toPixels reads a signed CSS length, in which 100% is whole. Anything else is NaN, with which
// every comparison is false.
func toPixels(length string, whole float64) float64 {
	unsigned, isNegative := strings.CutPrefix(length, "-")
	n, unit := element.SplitLength(unsigned)
	if isNegative {
		n = -n
	}
	switch {
	case n == 0 || math.IsNaN(n):
		return n
	case unit == "%":
		return n * whole / 100
	case pixelsPer[unit] == 0:
		return math.NaN()
	}
	return n * pixelsPer[unit]
}

func px(n float64) string { return strconv.Itoa(int(n)) + "px" }

// orZero returns 0 for NaN and for a negative length.
func orZero(n float64) float64 {
	if n > 0 {
		return n
	}
	return 0
}

// setCSS gives a property a value, and leaves a style that has it already as it is.
func setCSS(el *element.Element, property, value string) {
	if el.CSS(property) != value {
		el.DropCSS(property)
		el.AddCSS(property + ":" + value)
	}
}

// givenWidth returns el's width as CSS, from its style or else from its attribute, or "".
func givenWidth(el *element.Element, v element.View) string {
	if width := appearance.KeptCSS(el, v, "width"); width != "" || !isTablePart[el.Tag] && el.Tag != markup.Img {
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
const (
	top = iota
	right
	bottom
	left
)

var sideNames = [4]string{"top", "right", "bottom", "left"}

// sidesSetBy has, for each ending of a margin or padding property, which of its values each side
// takes, counted from 1. Logical sides are read as in left-to-right text.
var sidesSetBy = map[string][4]int{
	"": {1, 2, 3, 4}, "-top": {top: 1}, "-right": {right: 1}, "-bottom": {bottom: 1}, "-left": {left: 1},
	"-inline": {left: 1, right: 2}, "-inline-start": {left: 1}, "-inline-end": {right: 1},
	"-block": {top: 1, bottom: 2}, "-block-start": {top: 1}, "-block-end": {bottom: 1},
}

// sides returns the margins or paddings that the subset keeps of el's style, in pixels.
// One that is not set, or is not a plain length, is 0.
func sides(el *element.Element, v element.View, property string) (lengths [4]float64) {
	declarations := el.Declarations()
	for i := range declarations {
		d := &declarations[i]
		ending, ok := strings.CutPrefix(d.Name(), property)
		if !ok || !v.KeepsDeclaration(d) {
			continue
		}
		values := fourValues(d.Value())
		for side, nth := range sidesSetBy[ending] {
			if nth > 0 {
				lengths[side] = values[nth-1]
			}
		}
	}
	return lengths
}

// fourValues reads one to four lengths, and repeats them as a shorthand does.
func fourValues(list string) (values [4]float64) {
	if strings.Contains(list, "(") {
		return values
	}
	count := 0
	for word := range strings.FieldsSeq(list) {
		if count == len(values) {
			return [4]float64{}
		}
		if n := toPixels(word, column); !math.IsNaN(n) {
			values[count] = max(-1e6, min(n, 1e6))
		}
		count++
	}
	for i := max(count, 1); i < len(values); i++ {
		values[i] = values[max(i-2, 0)]
	}
	return values
}

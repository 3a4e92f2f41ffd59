package appearance

import (
	"math"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
)

// BaseFontSize is a browser's default font size in pixels, by which em and rem are measured.
const BaseFontSize = 16

// PixelsPer has the size in pixels of CSS's units of length. As in an attribute, no unit means pixels.
// A unit that depends on the room, such as % or vw, is missing and so gives 0.
var PixelsPer = map[string]float64{
	"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4,
	"em": BaseFontSize, "rem": BaseFontSize, "ex": BaseFontSize / 2, "ch": BaseFontSize / 2,
}

// The screen of the phone by which vw and vh are measured, in pixels.
const phoneWidth, phoneHeight = 360, 700

// ToPixels reads a signed CSS length, in which 100% is whole. For anything else it returns NaN,
// with which every comparison is false.
func ToPixels(length string, whole float64) float64 {
	unsigned, isNegative := strings.CutPrefix(length, "-")
	n, unit := element.SplitLength(unsigned)
	if isNegative {
		n = -n
	}
	switch {
	case n == 0:
		return 0
	case unit == "%":
		return n * whole / 100
	case unit == "vw":
		return n * phoneWidth / 100
	case unit == "vh":
		return n * phoneHeight / 100
	case unit == "" || PixelsPer[unit] == 0: // in CSS, only 0 needs no unit
		return math.NaN()
	}
	return n * PixelsPer[unit]
}

package element

import (
	"math"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// NarrowColumn is the RFC's limit on fixed widths, in pixels.
const NarrowColumn = 300

// SplitLength reads an unsigned decimal number and what follows it. Without one it returns
// NaN, with which every comparison is false.
func SplitLength(length string) (n float64, unit string) {
	end := len(markup.LeadingDigits(length))
	fraction, hasFraction := strings.CutPrefix(length[end:], ".")
	if hasFraction && markup.LeadingDigits(fraction) != "" {
		end += 1 + len(markup.LeadingDigits(fraction))
	}
	if end == 0 {
		return math.NaN(), length
	}
	number, unit := length[:end], markup.Lower(length[end:])
	if !hasFraction {
		whole, err := strconv.Atoi(number) // several times faster
		if err == nil {
			return float64(whole), unit
		}
	}
	n, _ = strconv.ParseFloat(number, 64) // too many digits give infinity
	return n, unit
}

// Pixels reads "12" or "12px", and returns NaN for anything else.
func Pixels(length string) float64 {
	n, unit := SplitLength(strings.TrimSpace(length))
	if unit == "" || unit == "px" {
		return n
	}
	return math.NaN()
}

// FitsColumn reports whether a length is 0 to 100%, or up to [NarrowColumn].
func FitsColumn(length string) bool {
	n, unit := SplitLength(length)
	return unit == "%" && n <= 100 || (unit == "px" || unit == "") && n <= NarrowColumn
}

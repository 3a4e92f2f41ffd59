package appearance

import (
	"math"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
)

// Lengths in pixels.
const (
	PhoneColumn  = 330  // the width that a post must fit: a phone's screen, less the reader's margins
	OffScreen    = -500 // no layout moves what is to be read so far
	SmallestFont = 4    // smaller text is a smudge
	MaxLength    = 1e6  // keeps the sums of lengths finite
)

// FourLengths reads the one to four lengths of a shorthand such as margin, and returns those of the
// top, right, bottom and left in pixels. What is not a plain length is 0.
func FourLengths(list string) (values [4]float64) {
	if strings.Contains(list, "(") {
		return values
	}
	count := 0
	for word := range strings.FieldsSeq(list) {
		if count == len(values) {
			return [4]float64{}
		}
		n := ToPixels(word, PhoneColumn)
		if !math.IsNaN(n) {
			values[count] = max(-MaxLength, min(n, MaxLength))
		}
		count++
	}
	for i := max(count, 1); i < len(values); i++ {
		values[i] = values[max(i-2, 0)] // a missing side takes the value of the opposite one
	}
	return values
}

// IsFloat reports whether el's style floats it.
func IsFloat(el *element.Element) bool {
	return el.CSS("float") == "left" || el.CSS("float") == "right"
}

// The sides of a box, in the order of CSS.
const (
	Top = iota
	Right
	Bottom
	Left
)

// sidesSetBy has, for each ending of a margin or padding property, which of its values each side
// takes, counted from 1. Logical sides are read as in left-to-right text.
var sidesSetBy = map[string][4]int{
	"": {1, 2, 3, 4}, "-top": {Top: 1}, "-right": {Right: 1}, "-bottom": {Bottom: 1}, "-left": {Left: 1},
	"-inline": {Left: 1, Right: 2}, "-inline-start": {Left: 1}, "-inline-end": {Right: 1},
	"-block": {Top: 1, Bottom: 2}, "-block-start": {Top: 1}, "-block-end": {Bottom: 1},
}

// Sides returns the margins or paddings that the subset keeps of el's style, in pixels.
// One that is not set, or is not a plain length, is 0.
func Sides(el *element.Element, v element.View, property string) (lengths [4]float64) {
	declarations := el.Declarations()
	for i := range declarations {
		d := &declarations[i]
		ending, ok := strings.CutPrefix(d.Name(), property)
		if !ok || !v.KeepsDeclaration(d) {
			continue
		}
		values := FourLengths(d.Value())
		for side, nth := range sidesSetBy[ending] {
			if nth > 0 {
				lengths[side] = values[nth-1]
			}
		}
	}
	return lengths
}

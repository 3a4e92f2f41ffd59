package layout

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/repair"
)

const (
	largestFont  = 40  // pixels, at which a word of twelve letters still fits the column
	leastLeading = 0.9 // times the font's size; closer lines touch
	widestLetter = 0.6 // times the font's size, on average
)

var (
	fontKeywords = map[string]string{
		"xx-small": "9px", "x-small": "10px", "small": "13px", "medium": "16px", "large": "18px",
		"x-large": "24px", "xx-large": "32px", "xxx-large": "48px", "smaller": "83%", "larger": "120%",
	}
	headingSizes = map[string]string{"h1": "200%", "h2": "150%", "h3": "117%"}
)

// A typeface is the size and the line height of a written element's text.
type typeface struct {
	size  float64 // in pixels
	line  float64 // in pixels, or 0 if it is a ratio
	ratio float64
}

func (t typeface) leading() float64 { return t.line + t.ratio*t.size }

// A typesetter mends text that was set for one wide line, and must now wrap.
type typesetter struct{ open inherited[typeface] }

func (s *typesetter) typeset(el *element.Element, v element.View) {
	isHeading := element.ContextOf(el.Tag) == element.InHeading
	line := appearance.KeptCSS(el, v, "line-height")
	if !isHeading && line == "" && el.CSS("font-size") == "" {
		return
	}
	around := s.open.at(el.Tag, v, typeface{size: baseFont, ratio: 1.4})
	t := around
	if around.size < appearance.SmallestFont && el.CSS("font-size") != "" && appearance.KeptCSS(el, v, "font-size") == "" {
		el.SetCSS("font-size", "1rem") // it got its size back by a value that is dropped
	}
	if t.size = fontSize(el, v, around.size); t.size > largestFont && el.CSS("font-size") != "" && repair.HoldsText(el, v) {
		t.size = largestFont
		el.SetCSS("font-size", px(largestFont))
	}
	el.FitsContent = t.size < appearance.SmallestFont // whether it is hidden depends on its having text
	t = t.withLine(line)
	// The line around an inline element is as high as its parent asks.
	isPropped := !el.Tag.IsBlock() && el.CSS("display") != "block" && around.leading() >= leastLeading*t.size
	if t.size >= appearance.SmallestFont && t.leading() < leastLeading*t.size && !isPropped && repair.HoldsText(el, v) {
		t = t.withLine("1.2")
		el.SetCSS("line-height", "1.2")
	}
	s.open.pass(v, t)
}

// fontSize returns the size of el's text in pixels, given that of its parent.
func fontSize(el *element.Element, v element.View, parent float64) float64 {
	size := appearance.KeptCSS(el, v, "font-size")
	if size == "" && element.ContextOf(el.Tag) == element.InHeading {
		size = headingSizes[el.Tag.String()]
	}
	if size == "" {
		return parent
	}
	if n := relativeToFont(cmp.Or(fontKeywords[size], size), parent); n >= 0 {
		return n
	}
	return parent
}

func relativeToFont(length string, font float64) float64 {
	if n, unit := element.SplitLength(length); unit == "em" {
		return n * font
	}
	return appearance.ToPixels(length, font)
}

func (t typeface) withLine(height string) typeface {
	switch n, unit := element.SplitLength(height); {
	case n >= 0 && unit == "":
		t.line, t.ratio = 0, n
	case relativeToFont(height, t.size) >= 0:
		t.line, t.ratio = relativeToFont(height, t.size), 0
	case height == "normal", strings.HasSuffix(height, ")"):
		t.line, t.ratio = 0, 1.2
	}
	return t
}

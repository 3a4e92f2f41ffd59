package layout

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/repair"
)

const (
	maxFontSize      = 40  // pixels, at which a word of twelve letters still fits the column
	minLineHeight    = 0.9 // times the font's size; closer lines touch
	normalLineHeight = 1.2 // times the font's size, for line-height:normal
	usualLineHeight  = 1.4 // times the font's size, in a reader
	letterWidth      = 0.6 // times the font's size, on average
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

func (t typeface) lineHeight() float64 { return t.line + t.ratio*t.size }

// A typesetter mends text that was set for one wide line, and must now wrap.
type typesetter struct{ open inherited[typeface] }

func (s *typesetter) typeset(el *element.Element, v element.View) {
	isHeading := element.ContextOf(el.Tag) == element.InHeading
	line := appearance.KeptCSS(el, v, "line-height")
	hasSize := el.CSS("font-size") != ""
	if !isHeading && line == "" && !hasSize {
		return
	}
	around := s.open.at(el.Tag, v, typeface{size: baseFont, ratio: usualLineHeight})
	t := around
	if around.size < appearance.SmallestFont && hasSize && appearance.KeptCSS(el, v, "font-size") == "" {
		el.SetCSS("font-size", "1rem") // it got its size back by a value that is dropped
	}
	t.size = fontSize(el, v, around.size)
	if t.size > maxFontSize && hasSize && repair.HoldsText(el, v) {
		t.size = maxFontSize
		el.SetCSS("font-size", px(maxFontSize))
	}
	el.FitsContent = t.size < appearance.SmallestFont // whether it is hidden depends on its having text
	t = t.withLine(line)
	// The line around an inline element is as high as its parent asks.
	hasRoom := !isBlockBox(el) && around.lineHeight() >= minLineHeight*t.size
	linesTouch := t.size >= appearance.SmallestFont && t.lineHeight() < minLineHeight*t.size
	if linesTouch && !hasRoom && el.ForGood(func() bool { return repair.HoldsText(el, v) }) {
		t = t.withLine("normal")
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
	n := relativeToFont(cmp.Or(fontKeywords[size], size), parent)
	if n >= 0 {
		return n
	}
	return parent
}

func relativeToFont(length string, font float64) float64 {
	n, unit := element.SplitLength(length)
	if unit == "em" {
		return n * font
	}
	return appearance.ToPixels(length, font)
}

func (t typeface) withLine(height string) typeface {
	n, unit := element.SplitLength(height)
	switch {
	case n >= 0 && unit == "":
		t.line, t.ratio = 0, n
	case relativeToFont(height, t.size) >= 0:
		t.line, t.ratio = relativeToFont(height, t.size), 0
	case height == "normal", strings.HasSuffix(height, ")"):
		t.line, t.ratio = 0, normalLineHeight
	}
	return t
}

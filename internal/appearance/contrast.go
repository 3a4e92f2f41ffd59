package appearance

import (
	"math"
	"strings"

	"github.com/mazznoer/csscolorparser"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A Color has channels from 0 to 1.
type Color = csscolorparser.Color

// MinContrast is WCAG's least ratio for anything that must be read.
const MinContrast = 3

var (
	// Black is the text colour of a browser that is given none.
	Black = Color{A: 1}
	white = Color{R: 1, G: 1, B: 1, A: 1}
)

// A ColorPair is the colours of text and of what is behind it.
type ColorPair struct{ Text, Background Color }

// The indexes of Themes.
const (
	Light = iota
	Dark
)

// Themes are the light and the dark theme. The dark background is the lightest in common use,
// so that what can be read on it can be read on the others.
var Themes = [2]ColorPair{
	Light: {Text: Color{R: 0.13, G: 0.13, B: 0.13, A: 1}, Background: white},
	Dark:  {Text: Color{R: 0.85, G: 0.85, B: 0.85, A: 1}, Background: Color{R: 0.134, G: 0.134, B: 0.134, A: 1}},
}

// maxColor is longer than any one colour, and bounds the parser's work.
const maxColor = 100

const hexDigits = markup.Digits + "abcdef"

// ParseColor reads a lower-case CSS colour.
func ParseColor(value string) (Color, bool) {
	// The library would take bare hex digits too, which CSS does not.
	if value == "" || len(value) > maxColor || markup.MadeOf(value, hexDigits) || strings.Count(value, "(") > 1 {
		return Color{}, false
	}
	c, err := csscolorparser.Parse(value)
	return c.Clamp(), err == nil && !math.IsNaN(c.R+c.G+c.B+c.A)
}

// ParseLegacyColor reads the usual forms of a bgcolor.
func ParseLegacyColor(value string) (Color, bool) {
	value = markup.Lower(strings.TrimSpace(value))
	if len(value) == 6 && markup.MadeOf(value, hexDigits) {
		value = "#" + value
	}
	c, ok := ParseColor(value)
	return c, ok && c.A == 1 && !strings.Contains(value, "(")
}

// Over returns c painted on an opaque colour.
func Over(c, below Color) Color {
	mix := func(top, bottom float64) float64 { return top*c.A + bottom*(1-c.A) }
	return Color{R: mix(c.R, below.R), G: mix(c.G, below.G), B: mix(c.B, below.B), A: 1}
}

// linear undoes sRGB's curve, for each of a channel's 256 levels.
var linear = func() (table [256]float64) {
	for i := range table {
		v := float64(i) / 255
		if v <= 0.04045 {
			table[i] = v / 12.92
		} else {
			table[i] = math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return table
}()

// luminance is WCAG's relative luminance, whose constants these and linear's are.
func luminance(c Color) float64 {
	r, g, b, _ := c.RGBA255()
	return 0.2126*linear[r] + 0.7152*linear[g] + 0.0722*linear[b]
}

// Contrast returns WCAG's ratio, from 1 to 21.
func (p ColorPair) Contrast() float64 {
	text, background := luminance(Over(p.Text, p.Background))+0.05, luminance(p.Background)+0.05
	return max(text, background) / min(text, background)
}

// TextColorOn returns black or white, whichever reads better on background.
func TextColorOn(background Color) Color {
	if (ColorPair{Black, background}).Contrast() >= (ColorPair{white, background}).Contrast() {
		return Black
	}
	return white
}

// Chroma returns how far apart the channels of c are, from 0 for a pure grey to 1.
func Chroma(c Color) float64 { return max(c.R, c.G, c.B) - min(c.R, c.G, c.B) }

// IsGrey reports whether c has no hue to speak of.
func IsGrey(c Color) bool {
	const maxChroma = 0.12
	return Chroma(c) < maxChroma
}

// MidTone returns c lightened or darkened until it reads equally well in both Themes.
func MidTone(c Color) Color {
	const target = 0.21 // the luminance with the same contrast to both backgrounds
	c.A = 1
	toward := white
	if luminance(c) > target {
		toward = Black
	}
	low, high := 0.0, 1.0 // a binary search for how much black or white to mix in
	for range 10 {
		toward.A = (low + high) / 2
		if (luminance(Over(toward, c)) > target) == (toward.R == 1) {
			high = toward.A
		} else {
			low = toward.A
		}
	}
	return Over(toward, c)
}

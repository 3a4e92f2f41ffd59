package feedhtml

import (
	"math"
	"strings"

	"github.com/mazznoer/csscolorparser"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

type color = csscolorparser.Color

// minContrast is WCAG's least ratio for anything that must be read.
const minContrast = 3

var (
	black = color{A: 1}
	white = color{R: 1, G: 1, B: 1, A: 1}
)

// A look is the colours of text and of what is behind it.
type look struct{ ink, paper color }

// themes are the light and the dark theme. The dark paper is the lightest in common use,
// so that what can be read on it can be read on the others.
var themes = [2]look{
	{ink: color{R: 0.13, G: 0.13, B: 0.13, A: 1}, paper: white},
	{ink: color{R: 0.85, G: 0.85, B: 0.85, A: 1}, paper: color{R: 0.134, G: 0.134, B: 0.134, A: 1}},
}

// maxColor is longer than any one colour, and bounds the parser's work.
const maxColor = 100

// parseColor reads a lower-case CSS colour.
func parseColor(value string) (color, bool) {
	// The library would take bare hex digits too, which CSS does not.
	if value == "" || len(value) > maxColor || madeOf(value, digits+"abcdef") || strings.Count(value, "(") > 1 {
		return color{}, false
	}
	c, err := csscolorparser.Parse(value)
	return c.Clamp(), err == nil && !math.IsNaN(c.R+c.G+c.B+c.A)
}

// parseLegacyColor reads the usual forms of a bgcolor.
func parseLegacyColor(value string) (color, bool) {
	value = markup.Lower(strings.TrimSpace(value))
	if len(value) == 6 && madeOf(value, digits+"abcdef") {
		value = "#" + value
	}
	c, ok := parseColor(value)
	return c, ok && c.A == 1 && !strings.Contains(value, "(")
}

// over returns c painted on an opaque colour.
func over(c, below color) color {
	mix := func(top, bottom float64) float64 { return top*c.A + bottom*(1-c.A) }
	return color{R: mix(c.R, below.R), G: mix(c.G, below.G), B: mix(c.B, below.B), A: 1}
}

// linear undoes sRGB's curve, for each of a channel's 256 levels.
var linear = func() (table [256]float64) {
	for i := range table {
		if v := float64(i) / 255; v <= 0.04045 {
			table[i] = v / 12.92
		} else {
			table[i] = math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return table
}()

func luminance(c color) float64 {
	r, g, b, _ := c.RGBA255()
	return 0.2126*linear[r] + 0.7152*linear[g] + 0.0722*linear[b]
}

func (l look) contrast() float64 {
	ink, paper := luminance(over(l.ink, l.paper))+0.05, luminance(l.paper)+0.05
	return max(ink, paper) / min(ink, paper)
}

// inkFor returns black or white, whichever reads better on paper.
func inkFor(paper color) color {
	if (look{black, paper}).contrast() >= (look{white, paper}).contrast() {
		return black
	}
	return white
}

func isGrey(c color) bool { return max(c.R, c.G, c.B)-min(c.R, c.G, c.B) < 0.12 }

// midTone returns c lightened or darkened until it reads equally well in both themes.
func midTone(c color) color {
	const target = 0.21
	c.A = 1
	toward := white
	if luminance(c) > target {
		toward = black
	}
	low, high := 0.0, 1.0
	for range 10 {
		toward.A = (low + high) / 2
		if (luminance(over(toward, c)) > target) == (toward.R == 1) {
			high = toward.A
		} else {
			low = toward.A
		}
	}
	return over(toward, c)
}

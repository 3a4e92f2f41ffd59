package inline

import (
	"math"
	"slices"
	"strings"

	"github.com/mazznoer/csscolorparser"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// The papers of a reader's light and dark theme.
const lightPaper, darkPaper = "#fff", "#222"

// colors are those around an element on the publisher's page. A reader has others, so what
// the body does not write itself cannot be relied on.
type colors struct {
	ink, paper               string
	inkWritten, paperWritten bool
}

func (c *colors) enter(style []declaration, written bool) {
	if ink := inkOf(style); ink != "" {
		c.ink, c.inkWritten = ink, written
	}
	if paper := paperOf(style); paper != "" {
		c.paper, c.paperWritten = paper, written
	}
}

// complete gives a sheet's background the text colour that it had on the page. It also gives
// a block of code its background, if the sheet's text colour would vanish in one theme.
func (c *colors) complete(style []declaration, e element, winners []declaration) []declaration {
	fromSheet := func(prefix string) bool {
		return slices.ContainsFunc(winners, func(d declaration) bool { return !d.own && strings.HasPrefix(d.name, prefix) })
	}
	switch ink, paper := inkOf(style), paperOf(style); {
	case !e.hasText:
	case paper != "" && ink == "" && !c.inkWritten && fromSheet("background"):
		return lastOfEach(append(style, declaration{name: "color", value: readableWith(paper, c.ink, "#000", "#fff")}))
	case e.start.Tag == markup.Pre && ink != "" && paper == "" && !c.paperWritten && fromSheet("color"):
		if !isReadable(ink, lightPaper) || !isReadable(ink, darkPaper) {
			return lastOfEach(append(style, declaration{name: "background-color", value: readableWith(ink, c.paper, lightPaper, darkPaper)}))
		}
	}
	return style
}

func inkOf(style []declaration) string {
	for _, d := range style {
		if d.name == "color" && !appearance.InheritedColors[markup.Lower(d.value)] {
			return d.value
		}
	}
	return ""
}

// paperOf returns the colour or the gradient with which style hides the theme's background, or "".
func paperOf(style []declaration) string {
	for _, d := range slices.Backward(style) {
		if d.name != "background" && d.name != "background-color" {
			continue
		}
		color := colorIn(d.value)
		if c, ok := parseColor(color); ok && c.A >= 0.5 {
			return color
		}
		if lower := markup.Lower(d.value); strings.Contains(lower, "gradient(") && !strings.Contains(lower, "transparent") {
			return d.value
		}
		break
	}
	return ""
}

// colorIn returns the colour in the value of a background, or "".
func colorIn(background string) string {
	for _, word := range slices.Backward(words(background)) {
		name, _, _ := strings.Cut(markup.Lower(word), "(")
		if _, ok := parseColor(word); ok || slices.Contains([]string{"color", "color-mix", "light-dark"}, name) {
			return word
		}
	}
	return ""
}

func parseColor(value string) (csscolorparser.Color, bool) {
	const longest = 100
	value = markup.Lower(value)
	if len(value) > longest || strings.Trim(value, "0123456789abcdef") == "" { // the library takes bare hex digits, which CSS does not
		return csscolorparser.Color{}, false
	}
	c, err := csscolorparser.Parse(value)
	return c.Clamp(), err == nil
}

// readableWith returns the first of the choices that can be read together with color, or else the last.
func readableWith(color string, choices ...string) string {
	for _, choice := range choices {
		if choice != "" && !strings.Contains(choice, "gradient(") && isReadable(color, choice) {
			return choice
		}
	}
	return choices[len(choices)-1]
}

// isReadable trusts colours that it cannot read.
func isReadable(one, other string) bool {
	a, knowsOne := parseColor(one)
	b, knowsOther := parseColor(other)
	if !knowsOne || !knowsOther {
		return true
	}
	x, y := luminance(a)+0.05, luminance(b)+0.05
	return max(x, y)/min(x, y) >= appearance.MinContrast
}

func luminance(c csscolorparser.Color) float64 {
	linear := func(v float64) float64 {
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}

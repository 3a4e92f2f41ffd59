package appearance

import (
	"math"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// maxIconSize is the size in pixels up to which a drawing or an image is an icon.
const maxIconSize = 64

var iconWords = markup.Set("icon icons octicon")

// HasIconClass reports whether one of el's classes says that it is, or holds, an icon.
func HasIconClass(el *element.Element) bool {
	class := el.Find("class")
	return class != nil && strings.Contains(class.Raw, "con") && hasPart(markup.Lower(class.Raw), iconWords)
}

// IsDecoration reports whether an svg's place or attributes say that it is not content.
func IsDecoration(el *element.Element, v element.View) bool {
	return HasIconClass(el) || v.Within(element.InButton|element.InEmbed) ||
		el.Get("aria-hidden") == "true" || el.CSS("display") == "none"
}

// ShowsNothing reports whether an svg only holds definitions, or says that it means nothing.
func ShowsNothing(el *element.Element) bool {
	role := el.Get("role")
	return role == "presentation" || role == "none" ||
		strings.HasSuffix(el.Get("viewbox"), " 0") || svgSide(el, "height") == 0
}

// SVGLength returns an svg's width or height as it is written, in lower case.
func SVGLength(el *element.Element, name string) string {
	if length := el.CSS(name); length != "" {
		return length
	}
	return markup.Lower(strings.TrimSpace(el.Get(name)))
}

// svgSide returns an svg's width or height in pixels, or NaN.
func svgSide(el *element.Element, name string) float64 {
	n, unit := element.SplitLength(SVGLength(el, name))
	if scale, ok := PixelsPer[unit]; ok {
		return n * scale
	}
	return math.NaN()
}

// isFluid reports whether an svg's width or height depends on the room around it, as 80% and 50vw do.
func isFluid(el *element.Element, name string) bool {
	length := SVGLength(el, name)
	n, unit := element.SplitLength(length)
	return n > 0 && PixelsPer[unit] == 0 || strings.Contains(length, "(") && strings.ContainsAny(length, "%v")
}

// ViewBox returns the size of an svg's own coordinates, or NaN.
func ViewBox(el *element.Element) (width, height float64) {
	numbers := strings.Fields(strings.Replace(el.Get("viewbox"), ",", " ", 3))
	if len(numbers) == 4 && element.Pixels(numbers[2]) > 0 && element.Pixels(numbers[3]) > 0 {
		return element.Pixels(numbers[2]), element.Pixels(numbers[3])
	}
	return math.NaN(), math.NaN()
}

// SVGSize returns an svg's size in pixels. A side that is not given follows from the other and the viewBox, or is NaN.
func SVGSize(el *element.Element) (width, height float64) {
	width, height = svgSide(el, "width"), svgSide(el, "height")
	if math.IsNaN(width) && math.IsNaN(height) {
		width = element.Pixels(el.CSS("max-width"))
	}
	boxWidth, boxHeight := ViewBox(el)
	switch {
	case math.IsNaN(width):
		width = height * boxWidth / boxHeight
	case math.IsNaN(height):
		height = width * boxHeight / boxWidth
	}
	return width, height
}

// IsIconSized goes by an svg's viewBox only where there is no size and no title to go by.
func IsIconSized(el *element.Element, titled bool) bool {
	width, height := SVGSize(el)
	isFormula := strings.HasSuffix(SVGLength(el, "height"), "ex") // only MathJax measures in these
	switch {
	case isFormula, isFluid(el, "width"):
		return false
	case width >= 0 || height >= 0:
		return !(width > maxIconSize || height > maxIconSize)
	}
	width, height = ViewBox(el)
	const maxIconRatio = 1.5
	isSquarish := max(width, height) < maxIconRatio*min(width, height)
	return !titled && !isFluid(el, "height") && isSquarish && max(width, height) <= maxIconSize
}

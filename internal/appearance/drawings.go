package appearance

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// maxIconSize is the size in pixels up to which a drawing or an image is an icon.
const maxIconSize = 64

var iconWords = ascii.Set("icon icons octicon")

// HasIconClass reports whether one of el's classes says that it is, or holds, an icon.
func HasIconClass(el *element.Element) bool {
	class := el.Find("class")
	return class != nil && strings.Contains(class.Raw, "con") && hasPart(markup.Lower(class.Raw), iconWords)
}

// IsDecoration reports whether an svg's place or attributes say that it is not content.
func IsDecoration(el *element.Element, v element.View) bool {
	return HasIconClass(el) || v.Within(element.InButton|element.InEmbed) || el.Get("aria-hidden") == "true" || el.CSS("display") == "none"
}

// ShowsNothing reports whether an svg only holds definitions, or says that it means nothing.
func ShowsNothing(el *element.Element) bool {
	role := el.Get("role")
	return role == "presentation" || role == "none" || strings.HasSuffix(el.Get("viewbox"), " 0") || svgSide(el, "height") == 0
}

// svgSide returns an svg's width or height in pixels, or NaN.
func svgSide(el *element.Element, name string) float64 {
	length := el.CSS(name)
	if length == "" {
		length = strings.TrimSpace(el.Get(name))
	}
	if n, unit := element.SplitLength(length); unit == "em" || unit == "rem" {
		return n * 16
	}
	return element.Pixels(length)
}

// IsIconSized goes by an svg's viewBox only where there is no size and no title to go by.
func IsIconSized(el *element.Element, titled bool) bool {
	width, height := svgSide(el, "width"), svgSide(el, "height")
	if strings.HasSuffix(el.Get("width"), "%") {
		return false
	}
	if width >= 0 || height >= 0 {
		return !(width > maxIconSize || height > maxIconSize)
	}
	numbers, size := 0, 0.0
	for number := range ascii.Words(strings.ReplaceAll(el.Get("viewbox"), ",", " ")) {
		if numbers++; numbers > 2 {
			size = max(size, element.Pixels(number))
		}
	}
	return !titled && numbers == 4 && size <= maxIconSize
}

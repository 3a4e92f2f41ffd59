// Package appearance judges how an element of the input was meant to look: whether it is hidden,
// an icon or a counter, and what its colours are. Repairs and lint share these judgements.
// They are guesses, and safety rests on none of them.
//
// It is also the one home of colours, of CSS units and of the extensions of media files.
package appearance

import (
	"cmp"
	"slices"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// KeptCSS returns the lower-case value of the last declaration of any of the properties that the subset keeps, or "".
func KeptCSS(el *element.Element, v element.View, properties ...string) string {
	declarations := el.Declarations()
	for i := len(declarations) - 1; i >= 0; i-- {
		d := &declarations[i]
		if slices.Contains(properties, d.Name()) && v.KeepsDeclaration(d) {
			return markup.Lower(d.Value())
		}
	}
	return ""
}

// HasKeptStyle reports whether the subset keeps any declaration of el's style.
func HasKeptStyle(el *element.Element, v element.View) bool {
	declarations := el.Declarations()
	for i := range declarations {
		if v.KeepsDeclaration(&declarations[i]) {
			return true
		}
	}
	return false
}

// HasHiddenAttribute leaves out content that is hidden "until-found", which is meant to be read.
func HasHiddenAttribute(el *element.Element) bool {
	return el.Has("hidden") && markup.Lower(el.Get("hidden")) != "until-found"
}

// IsConcealed reports whether the author kept el from being seen, by an attribute or by its style.
func IsConcealed(el *element.Element) bool {
	return HasHiddenAttribute(el) || el.Has("style") &&
		(el.CSS("display") == "none" || el.CSS("visibility") == "hidden" || el.CSS("opacity") == "0")
}

// IsInvisibleFrame lets width:0 alone pass: Datawrapper writes it beside a min-width.
func IsInvisibleFrame(el *element.Element, v element.View) bool {
	return el.Has("hidden") || el.CSS("display") == "none" || el.CSS("visibility") == "hidden" ||
		side(el, v, "width") <= 1 && side(el, v, "height") <= 1 ||
		!el.Has("style") && (side(el, v, "width") <= 1 || side(el, v, "height") <= 1)
}

// side returns a width or height in pixels, or NaN. The style decides before the attribute:
// Next.js writes width="0" beside width:100%.
func side(el *element.Element, v element.View, dimension string) float64 {
	return element.Pixels(cmp.Or(KeptCSS(el, v, dimension), el.Get(dimension)))
}

// hasPart reports whether a name such as a-b_c.d has one of the words as a part.
func hasPart(name string, words map[string]bool) bool {
	from := 0
	for i := range len(name) {
		switch name[i] {
		case '-', '_', '.', ' ':
			if words[name[from:i]] {
				return true
			}
			from = i + 1
		}
	}
	return words[name[from:]]
}

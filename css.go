package feedhtml

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// RFC, "CSS", "Allowed properties": text, box, size and other.
var allowedProperties = setOf(`
	color background-color background font-size font-weight font-style font-variant text-align text-decoration
	text-transform text-indent line-height letter-spacing word-spacing white-space vertical-align

	border border-top border-right border-bottom border-left border-color border-width border-style border-radius
	margin margin-top margin-right margin-bottom margin-left
	margin-inline margin-inline-start margin-inline-end margin-block margin-block-start margin-block-end
	padding padding-top padding-right padding-bottom padding-left
	padding-inline padding-inline-start padding-inline-end padding-block padding-block-start padding-block-end
	box-sizing

	width height aspect-ratio max-width max-height

	list-style list-style-type list-style-position border-collapse border-spacing table-layout display`)

// The RFC forbids only url(), but image-set("…") loads as well and var() hides a value.
var allowedFunctions = setOf(`
	rgb rgba hsl hsla hwb lab lch oklab oklch color color-mix light-dark
	calc min max clamp
	linear-gradient radial-gradient conic-gradient -webkit-linear-gradient -webkit-radial-gradient
	repeating-linear-gradient repeating-radial-gradient repeating-conic-gradient`)

// refusal applies the RFC's "Value restrictions". It returns the rule that drops d, with the
// reason where the rule has several, or "" if d stays.
func (d *declaration) refusal() (rule lint.Rule, reason string) {
	switch {
	case d.name == "":
		return lint.CSSIgnored, ""
	case d.name == "font-family" || d.name == "font":
		return lint.CSSFont, ""
	case !allowedProperties[d.name]:
		return lint.CSSProperty, ""
	case d.function != "":
		return lint.CSSValue, "CSS may not load anything or use " + d.function + "()"
	case strings.Contains(d.value, `\`):
		return lint.CSSValue, "it has a backslash"
	case d.garbled:
		return lint.CSSIgnored, ""
	case d.isPercentPadding():
		return lint.PercentPadding, ""
	case strings.HasPrefix(d.name, "max-") && !withinColumn(d.value):
		return lint.CSSValue, "the limit is 100% or 300px"
	case d.name == "display" && !slices.Contains([]string{"none", "inline", "block"}, markup.Lower(d.value)):
		return lint.CSSValue, "display may be none, inline or block"
	}
	return lint.None, ""
}

func (d *declaration) isAllowed() bool {
	rule, _ := d.refusal()
	return rule == lint.None
}

func (d *declaration) isPercentPadding() bool {
	return strings.HasPrefix(d.name, "padding") && strings.Contains(d.value, "%")
}

func (d *declaration) isZeroHeight() bool {
	if d.name != "height" {
		return false
	}
	n, _ := splitLength(d.value)
	return n == 0
}

func vetStyle(w *walker, a attribute) (string, bool) {
	if w.policy.NoStyles {
		return "", false
	}
	declarations := w.el.declarations()
	// A box that got its height from padding would collapse, and lie over the text below.
	isPaddedBox := slices.ContainsFunc(declarations, func(d declaration) bool { return d.isPercentPadding() })

	facts := w.styleFacts(a)
	var style strings.Builder
	for i := range declarations {
		d := &declarations[i]
		rule, reason := d.refusal()
		if w.audit != nil {
			w.reportDeclaration(&facts, d, rule, reason)
		}
		if rule != lint.None || isPaddedBox && d.isZeroHeight() {
			continue
		}
		if style.Len() == 0 {
			style.Grow(len(a.value))
		} else {
			style.WriteByte(';')
		}
		style.WriteString(d.name)
		style.WriteByte(':')
		style.WriteString(d.value)
	}
	return style.String(), style.Len() > 0
}

// Style returns what Feed HTML keeps of the declarations in a style attribute.
// Its argument and its result are CSS, not escaped for HTML.
func Style(declarations string) string {
	var w walker
	declarations = clean(declarations)
	w.el.style.parse(declarations)
	w.el.parsed = true
	style, _ := vetStyle(&w, attribute{value: declarations})
	return style
}

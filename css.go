package feedhtml

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// RFC, "CSS", "Allowed properties": text, box, size and other.
var allowedProperties = markup.Set(`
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
var allowedFunctions = markup.Set(`
	rgb rgba hsl hsla hwb lab lch oklab oklch color color-mix light-dark
	calc min max clamp
	linear-gradient radial-gradient conic-gradient -webkit-linear-gradient -webkit-radial-gradient
	repeating-linear-gradient repeating-radial-gradient repeating-conic-gradient`)

// readingRules are the parts of the tables that the input is read by.
var readingRules = element.Rules{Clean: clean, Functions: allowedFunctions}

// refusalOf applies the RFC's "Value restrictions". It returns the rule that drops d, with the
// reason where the rule has several, or None if d stays.
func refusalOf(d *element.Declaration) (rule *lint.Rule, reason string) {
	name, value := d.Name(), d.Value()
	switch {
	case name == "":
		return lint.CSSIgnored, ""
	case name == "font-family" || name == "font":
		return lint.CSSFont, ""
	case !allowedProperties[name]:
		return lint.CSSProperty, ""
	case d.ForbiddenFunction() != "":
		return lint.CSSValue, "CSS may not load anything or use " + d.ForbiddenFunction() + "()"
	case strings.Contains(value, `\`):
		return lint.CSSValue, "it has a backslash"
	case d.IsGarbled():
		return lint.CSSIgnored, ""
	case isPercentPadding(*d):
		return lint.PercentPadding, ""
	case strings.HasPrefix(name, "max-") && !element.FitsColumn(value):
		return lint.CSSValue, "the limit is 100% or 300px"
	case name == "display" && !slices.Contains([]string{"none", "inline", "block"}, markup.Lower(value)):
		return lint.CSSValue, "display may be none, inline or block"
	}
	return nil, ""
}

func isPercentPadding(d element.Declaration) bool {
	return strings.HasPrefix(d.Name(), "padding") && strings.Contains(d.Value(), "%")
}

func isZeroHeight(d *element.Declaration) bool {
	n, _ := element.SplitLength(d.Value())
	return d.Name() == "height" && n == 0
}

func vetStyle(w *walker, a attribute) (string, bool) {
	if w.policy.NoStyles {
		return "", false
	}
	style := keptStyle(a.of.Declarations(), len(a.value), w.lint.Style(a.of, a.SourceAttr, a.value))
	return style, style != ""
}

// keptStyle writes the declarations that stay afresh, in about size bytes.
func keptStyle(declarations []element.Declaration, size int, audit *lint.StyleAuditor) string {
	// A box that got its height from padding would collapse, and lie over the text below.
	isPaddedBox := slices.ContainsFunc(declarations, isPercentPadding)

	var style markup.List
	for i := range declarations {
		d := &declarations[i]
		rule, reason := refusalOf(d)
		audit.Declaration(d, rule, reason)
		if rule != nil || isPaddedBox && isZeroHeight(d) {
			continue
		}
		if style.Len() == 0 {
			style.Grow(size)
		}
		style.Add(";", d.Name())
		style.Add(":", d.Value())
	}
	return style.String()
}

// Style returns what Feed HTML keeps of the declarations in a style attribute.
// Its argument and its result are CSS, not escaped for HTML.
func Style(declarations string) string {
	return keptStyle(element.ParseStyle(declarations, readingRules), len(declarations), nil)
}

package repair

import (
	"regexp"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A browser runs no script and loads nothing for an SVG in an img. The drawing is still
// written afresh from these tables, so that it is well-formed XML and inert when opened alone.
// HTML ignores letter case and XML does not, so the tables map from lower case.
var (
	svgShapes      = markup.Set("path rect circle ellipse line polyline polygon text image foreignObject")
	svgDefinitions = markup.Set("defs symbol marker pattern clipPath mask")
	svgElements    = byLowerCase(`
		svg g a defs symbol use switch title desc style
		path rect circle ellipse line polyline polygon text tspan textPath image foreignObject
		marker pattern clipPath mask linearGradient radialGradient stop
		filter feBlend feColorMatrix feComponentTransfer feComposite
		feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR
		feGaussianBlur feMerge feMergeNode feMorphology feOffset feTile feTurbulence feDisplacementMap`)
	svgAttributes = byLowerCase(`
		id class style lang dir role aria-label href viewBox preserveAspectRatio transform transform-origin
		requiredFeatures requiredExtensions systemLanguage
		x y x1 y1 x2 y2 dx dy cx cy r rx ry fx fy fr width height d points pathLength rotate
		fill fill-opacity fill-rule stroke stroke-width stroke-opacity
		stroke-linecap stroke-linejoin stroke-miterlimit
		stroke-dasharray stroke-dashoffset color opacity display visibility overflow paint-order vector-effect
		shape-rendering text-rendering image-rendering color-interpolation color-interpolation-filters
		font-family font-size font-style font-weight font-variant font-stretch
		letter-spacing word-spacing text-anchor text-decoration
		dominant-baseline alignment-baseline baseline-shift direction
		unicode-bidi writing-mode textLength lengthAdjust startOffset side
		marker-start marker-mid marker-end markerUnits markerWidth markerHeight refX refY orient
		clip-path clip-rule clipPathUnits mask mask-type maskUnits maskContentUnits
		offset stop-color stop-opacity gradientUnits gradientTransform
		spreadMethod patternUnits patternContentUnits patternTransform
		filter filterUnits primitiveUnits in in2 result mode type values
		operator k1 k2 k3 k4 stdDeviation flood-color flood-opacity radius
		tableValues slope intercept amplitude exponent baseFrequency
		numOctaves seed stitchTiles scale xChannelSelector yChannelSelector`)

	// The CSS functions that load nothing. url() is judged by its argument.
	svgFunctions = markup.Set(`
		rgb rgba hsl hsla hwb lab lch oklab oklch color color-mix light-dark calc min max clamp var
		matrix translate translatex translatey scale scalex scaley rotate skew skewx skewy
		blur brightness contrast drop-shadow grayscale hue-rotate invert
		opacity saturate sepia circle ellipse inset polygon path
		linear-gradient radial-gradient cubic-bezier steps format not is where
		has nth-child nth-of-type nth-last-child`)
	svgAtRules = markup.Set("@media @keyframes @font-face @supports")

	// Diagram tools write their labels as HTML, in a foreignObject.
	svgLabelElements = byLowerCase("div span p br b i em strong code font")
)

func byLowerCase(names string) map[string]string {
	m := map[string]string{}
	for name := range strings.FieldsSeq(names) {
		m[markup.Lower(name)] = name
	}
	return m
}

// embedded matches the start of a URL that leads to nothing outside the drawing: a fragment, or
// the data of a raster image or a font. An SVG in a data URL could load more.
var embedded = regexp.MustCompile(
	`^(#|data:(image/(png|jpe?g|gif|webp|avif|bmp)|font/[\w-]+|application/(x-)?font-[\w-]+)[;,])`)

// inertValue returns what may stay of an allowed attribute's value.
func inertValue(name, value string) (string, bool) {
	switch name {
	case "href":
		return value, embedded.MatchString(value)
	case "id", "class", "aria-label", "d", "points":
		return value, true
	case "style":
		return inertCSS(value), true
	}
	return value, inertCSS(value) == value // the rest are parsed as CSS
}

// inertCSS returns a stylesheet, or declarations, less each statement that could load something.
func inertCSS(style string) string {
	if !strings.ContainsAny(style, `(@\`) {
		return style
	}
	var kept, statement strings.Builder
	isInert := true
	for lexer := css.NewLexer(parse.NewInputString(style)); ; {
		kind, text := lexer.Next()
		isInert = isInert && isInertToken(kind, markup.Lower(string(text)))
		switch kind {
		case css.SemicolonToken, css.LeftBraceToken, css.RightBraceToken, css.ErrorToken:
			if isInert {
				kept.WriteString(statement.String())
			}
			if kept.Write(text); kind == css.ErrorToken {
				return kept.String()
			}
			statement.Reset()
			isInert = true
		default:
			statement.Write(text)
		}
	}
}

func isInertToken(kind css.TokenType, text string) bool {
	switch kind {
	case css.FunctionToken:
		return svgFunctions[strings.TrimSuffix(text, "(")]
	case css.AtKeywordToken:
		return svgAtRules[text]
	case css.URLToken:
		ref, isPlain := strings.CutPrefix(text, "url(")
		return isPlain && embedded.MatchString(strings.TrimLeft(ref, markup.Spaces+`"'`))
	}
	// Where lexers could differ on how an escape is read, nothing is kept.
	return kind != css.BadURLToken && kind != css.BadStringToken && !strings.Contains(text, `\`)
}

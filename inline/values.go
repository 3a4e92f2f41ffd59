package inline

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

const (
	number  = `(-?[0-9]*\.?[0-9]+)`
	operand = `\s*` + number + `([a-z%]*)\s*`
)

var (
	remLength = regexp.MustCompile(`(?i)` + number + `rem\b`)

	// innermostCall matches a function, or a bracket in one, that has no other in it.
	innermostCall = regexp.MustCompile(`[a-zA-Z-]*\([^()]*\)`)
	// simpleCalc matches a calc() with one operator. It gives each side's number and unit.
	simpleCalc = regexp.MustCompile(`^(?:calc)?\(` + operand + `([-+*/])` + operand + `\)$`)
)

// convertRem writes lengths in rem as pixels if the site has changed the root's font size,
// as html{font-size:62.5%} does. A reader's root has the usual one.
func (s *styler) convertRem(n *node, style []declaration) {
	if n == s.root {
		size := appearance.ToPixels(valueOf(style, "font-size"), appearance.BaseFontSize)
		if size > 0 && size != appearance.BaseFontSize {
			s.rootSize = size
		}
		return
	}
	if s.rootSize == 0 {
		return
	}
	for i := range style {
		style[i].value = remLength.ReplaceAllStringFunc(style[i].value, func(length string) string {
			return formatNumber(parseNumber(length[:len(length)-len("rem")])*s.rootSize) + "px"
		})
	}
}

// simplify works out the simple calc() in a value, and writes its colours in hex unless they are
// plain rgb(). Tailwind writes most lengths and colours as functions.
func simplify(value string) string {
	const deepestCalc = 3
	for i := 0; i < deepestCalc && strings.Contains(value, "("); i++ {
		value = innermostCall.ReplaceAllStringFunc(value, func(call string) string {
			c, ok := parseColor(call)
			if ok && !plainValue.MatchString(call) {
				return c.HexString()
			}
			return calculate(call)
		})
	}
	return value
}

// calculate returns the result of a simpleCalc, and anything else as it is.
func calculate(call string) string {
	parts := simpleCalc.FindStringSubmatch(markup.Lower(call))
	if parts == nil {
		return call
	}
	a, aUnit, operator, b, bUnit := parseNumber(parts[1]), parts[2], parts[3], parseNumber(parts[4]), parts[5]
	switch {
	case operator == "*" && (aUnit == "" || bUnit == ""):
		return formatNumber(a*b) + aUnit + bUnit
	case operator == "/" && bUnit == "" && b != 0:
		return formatNumber(a/b) + aUnit
	case operator == "+" && aUnit == bUnit:
		return formatNumber(a+b) + aUnit
	case operator == "-" && aUnit == bUnit:
		return formatNumber(a-b) + aUnit
	}
	return call
}

// parseNumber reads what the pattern for a number has matched.
func parseNumber(digits string) float64 {
	n, _ := strconv.ParseFloat(digits, 64)
	return n
}

// formatNumber rounds to three decimals.
func formatNumber(n float64) string { return strconv.FormatFloat(math.Round(n*1000)/1000, 'f', -1, 64) }

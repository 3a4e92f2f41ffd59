package inline

import (
	"strings"

	"github.com/andybalholm/cascadia"
)

// splitSelectors splits at the commas outside brackets. douceur splits at all of them.
func splitSelectors(list string) (selectors []string) {
	depth, from := 0, 0
	for i, c := range list {
		switch {
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		case c == ',' && depth == 0:
			selectors, from = append(selectors, list[from:i]), i+1
		}
	}
	return append(selectors, list[from:])
}

// parseSelector reports false for what cascadia cannot read: a pseudo-element or a state,
// which no attribute can express.
func parseSelector(selector string) (cascadia.Sel, cascadia.Specificity, bool) {
	matcher, err := cascadia.Parse(withoutIs(selector, true))
	if err != nil {
		return nil, cascadia.Specificity{}, false
	}
	weight, err := cascadia.Parse(withoutIs(selector, false))
	if err != nil {
		weight = matcher
	}
	return matcher, weight.Specificity(), true
}

// withoutIs spells :is(x), which cascadia lacks, as :not(:not(x)). It does the same for :where,
// or else gives that no specificity.
func withoutIs(selector string, whereToo bool) string {
	var out strings.Builder
	var ends []string // what closes each open bracket
	muted := 0        // while this many brackets are open, nothing is written
	for rest := selector; rest != ""; {
		n, text := 1, rest[:1]
		switch isWhere := strings.HasPrefix(rest, ":where("); {
		case isWhere && !whereToo && muted == 0:
			out.WriteString(":not(*)")
			n, ends = len(":where("), append(ends, "")
			muted = len(ends)
		case isWhere || strings.HasPrefix(rest, ":is("):
			n, text, ends = strings.IndexByte(rest, '(')+1, ":not(:not(", append(ends, "))")
		case text == "(":
			ends = append(ends, ")")
		case text == ")" && len(ends) > 0:
			if text, ends = ends[len(ends)-1], ends[:len(ends)-1]; len(ends) < muted {
				muted = 0
			}
		}
		if rest = rest[n:]; muted == 0 {
			out.WriteString(text)
		}
	}
	return out.String()
}

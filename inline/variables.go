package inline

import (
	"strings"

	"github.com/tdewolff/parse/v2/css"
)

// unset is the value of a custom property that has none.
const unset = "initial"

// variable returns the value of a custom property at an element. A reference in it is resolved where
// the property is declared: descendants inherit the value, not the reference.
func (c *cascade) variable(name string, depth int) (string, bool) {
	for ; c.parent != nil && c.steps.spend(1+len(name)/bytesPerStep); c = c.parent {
		// They are ranked only now: most elements use none, though a framework may declare dozens on each.
		if c.variables == nil {
			c.variables = valuesOf(c.rank(true))
		}
		value, isDeclared := c.variables[name]
		if value == unset {
			break
		}
		if isDeclared && value != "inherit" {
			return c.substitute(value, depth+1)
		}
	}
	return "", false
}

// substitute replaces each var() in a value. It reports false if one has no value.
func (c *cascade) substitute(value string, depth int) (string, bool) {
	if depth > maxNesting || !c.steps.spend(len(value)) {
		return "", false
	}
	if !usesVariable(value) {
		return value, true
	}
	c.steps.spend(declarationSteps)
	var out strings.Builder
	for s := scan(value); s.more(); s.next() {
		text, ok := s.text(), true
		if s.kind == css.FunctionToken && strings.EqualFold(text, "var(") {
			name, fallback, hasFallback := strings.Cut(s.arguments(), ",")
			text, ok = c.variable(strings.TrimSpace(name), depth)
			if !ok && hasFallback {
				text, ok = c.substitute(strings.TrimSpace(fallback), depth+1)
			}
		}
		if !ok || out.Len()+len(text) > maxValue {
			return "", false
		}
		out.WriteString(text)
	}
	return out.String(), true
}

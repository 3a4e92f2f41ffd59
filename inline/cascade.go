package inline

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	douceur "github.com/aymerick/douceur/css"
	"golang.org/x/net/html"

	"github.com/feedhtml-go/feedhtml"
)

// A cascade is rules from the weakest to the strongest.
type cascade []rule

func newCascade(rules []rule) cascade {
	slices.SortStableFunc(rules, func(a, b rule) int {
		return slices.Compare(a.specificity[:], b.specificity[:])
	})
	return rules
}

// apply styles n and its descendants. It styles n last, so that [style] matches as it did on the page.
func (c cascade) apply(n *html.Node, variables map[string]string) {
	if n.Type != html.ElementNode || n.Namespace != "" {
		return
	}
	winners := c.winners(n)
	if slices.ContainsFunc(winners, isVariable) {
		inherited := variables
		variables = map[string]string{}
		maps.Copy(variables, inherited)
	}
	for _, d := range winners {
		if isVariable(d) {
			variables[d.Property] = d.Value
		}
	}
	for _, d := range winners {
		if isVariable(d) {
			variables[d.Property] = resolve(d.Value, variables) // descendants inherit the value, not the reference
		}
	}
	for child := range n.ChildNodes() {
		c.apply(child, variables)
	}

	var style strings.Builder
	for _, d := range winners {
		style.WriteString(d.Property + ":" + resolve(d.Value, variables) + ";")
	}
	n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "style" })
	if allowed := feedhtml.Style(style.String()); allowed != "" {
		n.Attr = append(n.Attr, html.Attribute{Key: "style", Val: allowed})
	}
}

func isVariable(d *douceur.Declaration) bool { return strings.HasPrefix(d.Property, "--") }

// winners returns the declaration that wins each property, the weakest first, which keeps
// shorthands and longhands in their order. The subset is applied afterwards: display:none
// must not come back because the display:flex that beat it is dropped.
func (c cascade) winners(n *html.Node) (winners []*douceur.Declaration) {
	var matched []*douceur.Declaration
	for _, r := range c {
		if r.selector.Match(n) {
			matched = append(matched, r.declarations...)
		}
	}
	matched = append(matched, ownDeclarations(attribute(n, "style"))...)

	seen := map[string]bool{}
	for _, important := range []bool{true, false} {
		for _, d := range slices.Backward(matched) {
			name := d.Property
			if !isVariable(d) {
				name = strings.ToLower(name)
			}
			if isImportant(d) == important && !seen[name] {
				seen[name], winners = true, append(winners, &douceur.Declaration{Property: name, Value: importance.ReplaceAllString(d.Value, "")})
			}
		}
	}
	slices.Reverse(winners)
	return winners
}

// importance is what douceur misses when there is a space after the mark.
var importance = regexp.MustCompile(`(?i)!\s+important$`)

func isImportant(d *douceur.Declaration) bool { return d.Important || importance.MatchString(d.Value) }

// ownDeclarations reads a style attribute. Of a broken one it reads what a reader would keep.
func ownDeclarations(style string) []*douceur.Declaration {
	if style == "" {
		return nil
	}
	rules, err := parseSheet("*{" + style + "}")
	if err != nil {
		rules, _ = parseSheet("*{" + feedhtml.Style(style) + "}")
	}
	if len(rules) == 0 {
		return nil
	}
	return rules[0].declarations
}

// variable matches a var() whose fallback has no other var() in it, or one function at most.
var variable = regexp.MustCompile(`(?i)var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)`)

// Variables may refer to each other, in a circle too.
const (
	maxSubstitutions = 8
	maxValue         = 4096
)

func resolve(value string, variables map[string]string) string {
	for range maxSubstitutions {
		if len(value) > maxValue || !variable.MatchString(value) {
			break
		}
		value = variable.ReplaceAllStringFunc(value, func(use string) string {
			parts := variable.FindStringSubmatch(use)
			if defined, ok := variables[parts[1]]; ok {
				return defined
			}
			if fallback := strings.TrimSpace(parts[2]); fallback != "" {
				return fallback
			}
			return use
		})
	}
	return value
}

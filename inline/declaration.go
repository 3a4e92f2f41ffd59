package inline

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A declaration is one property with its value.
type declaration struct {
	name, value string // the name in lower case, unless it is a variable's
	important   bool
	origin      origin
}

// An origin is where a declaration comes from.
type origin uint8

const (
	fromSheet     origin = iota
	fromAttribute        // the element's own style attribute
	fromSiteBase         // a rule for plain elements, such as a reset, which AddToPost does not write
)

func (d declaration) isVariable() bool { return strings.HasPrefix(d.name, "--") }

func (d declaration) isImportant() bool { return d.important }

func usesVariable(value string) bool { return strings.Contains(markup.Lower(value), "var(") }

// declaration reads up to the next semicolon. It reports false for what a browser would ignore.
func (s *scanner) declaration() (d declaration, ok bool) {
	s.skipSpace()
	if s.isName() {
		d.name = s.take()
		s.skipSpace()
		ok = s.accept(":")
	}
	var value strings.Builder
	for ; s.more() && (s.kind != css.SemicolonToken || s.depth > 0); s.next() {
		ok = ok && s.syntaxError() == ""
		if s.kind == css.CommentToken {
			value.WriteByte(' ')
		} else {
			value.WriteString(s.text())
		}
	}
	d.value = value.String()
	bang := strings.LastIndexByte(d.value, '!')
	if bang >= 0 && strings.EqualFold(strings.TrimSpace(d.value[bang+1:]), "important") {
		d.value, d.important = d.value[:bang], true
	}
	d.value = strings.TrimSpace(d.value)
	if !d.isVariable() {
		d.name = markup.Lower(d.name)
		ok = ok && d.value != ""
	}
	return d, ok && s.depth == 0 && !strings.HasSuffix(d.value, `\`)
}

// vendorValue matches a value such as -o-pre-wrap, which only some browsers know.
var vendorValue = regexp.MustCompile(`^-[a-zA-Z]`)

// appendDeclaration adds d to the declarations of one rule or attribute. Authors write a fallback
// before a value that not every browser knows. If readers cannot be trusted to know d, the fallback stays instead.
func appendDeclaration(list []declaration, d declaration) []declaration {
	if d.isVariable() || usesVariable(d.value) {
		return append(list, d)
	}
	isVendors := vendorValue.MatchString(d.value)
	if isVendors && d.name != "display" && !strings.HasPrefix(d.value, "-webkit-") {
		return list // today's browsers ignore it
	}
	if len(list) > 0 {
		last := list[len(list)-1]
		isFallback := last.name == d.name && last.important == d.important && last.value != "none"
		if isFallback && (isVendors || !d.isAllowed()) {
			return list
		}
	}
	return append(list, d)
}

// parseStyle reads a style attribute, up to one declaration more than the limit.
func parseStyle(style string) (declarations []declaration) {
	if style == "" {
		return nil
	}
	for s := scan(style); s.more() && len(declarations) <= maxDeclarations; s.next() {
		if d, ok := s.declaration(); ok {
			d.origin = fromAttribute
			declarations = appendDeclaration(declarations, d)
		}
	}
	return declarations
}

func formatStyle(declarations []declaration) string {
	var style markup.List
	for _, d := range declarations {
		style.Add(";", d.name)
		style.Add(":", d.value)
	}
	return style.String()
}

// allowed returns what Feed HTML keeps of declarations.
func allowed(declarations []declaration) []declaration {
	if len(declarations) == 0 {
		return nil
	}
	return lastOfEach(parseStyle(feedhtml.Style(formatStyle(declarations))))
}

func (d declaration) isAllowed() bool { return len(allowed([]declaration{d})) > 0 }

// valuesOf returns the last value of each property.
func valuesOf(declarations []declaration) map[string]string {
	values := map[string]string{}
	for _, d := range declarations {
		values[d.name] = d.value
	}
	return values
}

// lastOfEach drops each declaration that a later one of the same property overrides. It reuses the slice.
func lastOfEach(declarations []declaration) []declaration {
	seen := make(map[string]bool, len(declarations))
	firstKept := len(declarations)
	for _, d := range slices.Backward(declarations) {
		if !seen[d.name] {
			seen[d.name] = true
			firstKept--
			declarations[firstKept] = d
		}
	}
	return declarations[firstKept:]
}

// from returns a copy of the declarations that have an origin.
func from(o origin, declarations []declaration) []declaration {
	return slices.DeleteFunc(slices.Clone(declarations), func(d declaration) bool { return d.origin != o })
}

// valueOf returns the value of the last declaration of any of the properties, or "".
func valueOf(style []declaration, properties ...string) string {
	for _, d := range slices.Backward(style) {
		if slices.Contains(properties, d.name) {
			return d.value
		}
	}
	return ""
}

// withValue gives a property a value, or takes it away for "".
func withValue(style []declaration, property, value string) []declaration {
	style = slices.DeleteFunc(style, func(d declaration) bool { return d.name == property })
	if value == "" {
		return style
	}
	return append(style, declaration{name: property, value: value})
}

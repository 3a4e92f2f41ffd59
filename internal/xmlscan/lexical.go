package xmlscan

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unique"
)

// The rules for what is inside one token: characters, references, names and attributes.

func isChar(r rune) bool {
	return r >= ' ' && r < 0xd800 || r == '\t' || r == '\n' || r == '\r' ||
		r >= 0xe000 && r <= unicode.MaxRune && r != 0xfffe && r != 0xffff
}

// characters reports the first character in a token that XML lacks.
func (c *checker) characters(t *Token) {
	for i, r := range t.Raw {
		if !isChar(r) {
			c.tokenError(SpanOf(t.From+i, string(r)), "the character %s is not allowed in XML", fmt.Sprintf("%U", r))
			return
		}
	}
}

var predefined = []string{"lt", "gt", "amp", "quot", "apos"}

func (c *checker) references(in Span) {
	for at := in.From; len(c.errors) < maxErrors; {
		n := strings.IndexByte(c.source[at:in.To], '&')
		if n < 0 {
			return
		}
		from := at + n
		at = skip(c.source[:in.To], from+1, func(b byte) bool { return b != ';' && b != '&' && inName(b) })
		name, whole := c.source[from+1:at], Span{from, at + 1}
		isEnded := at < in.To && c.source[at] == ';'
		r, isNumber := Number(name)
		switch {
		case isEnded && slices.Contains(predefined, name):
		case !isEnded || !isNumber && !localName.MatchString(name):
			c.tokenError(SpanOf(from, "&"), "a bare & must be written &amp;")
		case isNumber && isChar(r):
		case isNumber:
			c.tokenError(whole, "%s stands for a character that is not allowed in XML", whole.In(c.source))
		case !c.hadDoctype:
			c.tokenError(whole, "XML does not know %s: write the character itself, or its number", whole.In(c.source))
		}
	}
}

// Number reads the name of a numeric reference, such as #233 or #xe9.
func Number(name string) (r rune, ok bool) {
	digits, ok := strings.CutPrefix(name, "#")
	if !ok {
		return 0, false
	}
	base := 10
	if hex, isHex := strings.CutPrefix(digits, "x"); isHex {
		digits, base = hex, 16
	}
	n, err := strconv.ParseUint(digits, base, 31)
	return rune(n), err == nil
}

// The characters of names, from XML 1.0 section 2.3, less the colon, and the byte order mark, which expat refuses.
const (
	nameStartChar = `A-Za-z_\xC0-\xD6\xD8-\xF6\xF8-\x{2FF}\x{370}-\x{37D}\x{37F}-\x{1FFF}\x{200C}-\x{200D}` +
		`\x{2070}-\x{218F}\x{2C00}-\x{2FEF}\x{3001}-\x{D7FF}\x{F900}-\x{FDCF}\x{FDF0}-\x{FEFE}\x{FF00}-\x{FFFD}` +
		`\x{10000}-\x{EFFFF}`
	nameChar = nameStartChar + `0-9.\-\xB7\x{300}-\x{36F}\x{203F}-\x{2040}`
)

var localName = regexp.MustCompile("^[" + nameStartChar + "][" + nameChar + "]*$")

// SplitName returns the prefix of a name, or "", and the rest.
func SplitName(name string) (prefix, local string) {
	colon := strings.IndexByte(name, ':')
	return name[:max(colon, 0)], name[colon+1:]
}

func isName(name string) bool {
	prefix, local, hasPrefix := strings.Cut(name, ":")
	return localName.MatchString(prefix) && (!hasPrefix || localName.MatchString(local))
}

func (c *checker) startTag(t *Token) {
	if !isName(t.Name) {
		c.tokenError(t.Span, `"%s" is not a name; a < in text must be written &lt;`, t.Name)
	} else if c.attributes(t) {
		c.namespaces(t)
		return
	}
	c.excuse() // it may not be meant as a tag
}

// attributes takes in a tag's namespace declarations, and reports the first error in its form.
func (c *checker) attributes(t *Token) (ok bool) {
	at, before := t.From+len("<")+len(t.Name), len(c.errors)
	for a := range t.Attrs() {
		if prefix, ok := a.Declares(); ok {
			c.declare(a, prefix)
		}
		switch {
		case len(c.errors) > before:
		case a.From == at || skip(c.source, at, isSpace) != a.From:
			c.tokenError(a.Span, "a space is needed before the attribute %s", a.Name)
		case !isName(a.Name):
			c.tokenError(a.Span, `"%s" is not the name of an attribute`, a.Name)
		case !a.Quoted:
			c.tokenError(a.Span, "the attribute %s needs a value between quotes", a.Name)
		case strings.Contains(a.Value, "<"):
			c.tokenError(a.Span, "a < in the attribute %s must be written &lt;", a.Name)
		}
		at = a.To
	}
	end := c.source[skip(c.source, at, isSpace):t.To]
	if end != ">" && end != "/>" && len(c.errors) == before {
		c.tokenError(t.Span, "a tag must end with > or />")
	}
	return len(c.errors) == before
}

const (
	xmlNamespace   = "http://www.w3.org/XML/1998/namespace"
	xmlnsNamespace = "http://www.w3.org/2000/xmlns/"
)

// declare binds a prefix, or "", until the innermost element ends.
func (c *checker) declare(a Attr, prefix string) {
	switch {
	case prefix == "xmlns" || a.Value == xmlnsNamespace || (prefix == "xml") != (a.Value == xmlNamespace):
		c.tokenError(a.Span, "%s uses a prefix or a namespace that XML reserves", a.Name)
	case a.Name != "xmlns" && a.Value == "" && a.Quoted:
		c.tokenError(a.Span, "%s needs a namespace", a.Name)
	}
	c.bound[prefix] = append(c.bound[prefix], unique.Make(a.Value))
	c.top().declared = append(c.top().declared, prefix)
}

// A namespace is a URL that is quick to compare, however long it is.
type namespace = unique.Handle[string]

// An expandedName is what a name means.
type expandedName struct {
	space namespace
	local string
}

// namespaces checks a tag's prefixes, and that no two of its attributes mean the same.
func (c *checker) namespaces(t *Token) {
	c.expand(t.Name, t.Span)
	seen := map[expandedName]bool{}
	for a := range t.Attrs() {
		name := c.expand(a.Name, a.Span)
		if seen[name] {
			c.tokenError(a.Span, "the attribute %s is repeated", a.Name)
		}
		seen[name] = true
		c.references(a.Span)
	}
}

// expand reports a prefix that is not declared, and then leaves the name as it is.
func (c *checker) expand(name string, at Span) expandedName {
	prefix, local := SplitName(name)
	bound := c.bound[prefix]
	switch {
	case prefix == "", prefix == "xmlns":
	case len(bound) > 0:
		return expandedName{bound[len(bound)-1], local}
	case !c.undeclared[prefix] && len(c.errors) < maxErrors:
		c.undeclared[prefix] = true
		c.tokenError(at, "the prefix of %s is not declared: add xmlns:%s to the root element", name, prefix)
	}
	return expandedName{local: name}
}

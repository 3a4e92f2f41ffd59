package xmlscan

import (
	"fmt"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The rules for what is inside one token: characters, references, names and attributes.

func isChar(r rune) bool {
	return r >= ' ' && r < 0xd800 || r == '\t' || r == '\n' || r == '\r' ||
		r >= 0xe000 && r <= unicode.MaxRune && r != 0xfffe && r != 0xffff
}

// characters reports the first character in a token that XML lacks.
func (c *checker) characters(in Span) {
	for at := in.From; at < in.To; at++ {
		const firstOfFFFF = 0xef
		if c.source[at] < ' ' || c.source[at] == firstOfFFFF {
			if r, size := utf8.DecodeRuneInString(c.source[at:]); !isChar(r) {
				c.tokenError(Span{at, at + size}, "the character %s is not allowed in XML", fmt.Sprintf("%U", r))
				return
			}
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
		r, isNumber := Number(name)
		switch {
		case at == in.To || c.source[at] != ';':
			c.tokenError(Span{from, from + 1}, "a bare & must be written &amp;")
		case slices.Contains(predefined, name), isNumber && isChar(r):
		case isNumber:
			c.tokenError(whole, "%s stands for a character that is not allowed in XML", whole.In(c.source))
		case !isLocalName(name):
			c.tokenError(Span{from, from + 1}, "a bare & must be written &amp;")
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
var (
	nameStart = [][2]rune{
		{'a', 'z'}, {'A', 'Z'}, {'_', '_'}, {0xc0, 0xd6}, {0xd8, 0xf6}, {0xf8, 0x2ff}, {0x370, 0x37d}, {0x37f, 0x1fff},
		{0x200c, 0x200d}, {0x2070, 0x218f}, {0x2c00, 0x2fef}, {0x3001, 0xd7ff},
		{0xf900, 0xfdcf}, {0xfdf0, 0xfefe}, {0xff00, 0xfffd}, {0x10000, 0xeffff},
	}
	nameRest = [][2]rune{{'0', '9'}, {'-', '.'}, {0xb7, 0xb7}, {0x300, 0x36f}, {0x203f, 0x2040}}
)

func isLocalName(name string) bool {
	for i, r := range name {
		has := func(span [2]rune) bool { return span[0] <= r && r <= span[1] }
		if !slices.ContainsFunc(nameStart, has) && (i == 0 || !slices.ContainsFunc(nameRest, has)) {
			return false
		}
	}
	return name != ""
}

// SplitName returns the prefix of a name, or "", and the rest.
func SplitName(name string) (prefix, local string) {
	colon := strings.IndexByte(name, ':')
	return name[:max(colon, 0)], name[colon+1:]
}

func isName(name string) bool {
	prefix, local, hasPrefix := strings.Cut(name, ":")
	return isLocalName(prefix) && (!hasPrefix || isLocalName(local))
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
	for a := range t.Attrs(c.source) {
		prefix, local := SplitName(a.Name)
		if prefix == "xmlns" || a.Name == "xmlns" {
			c.declare(a, prefix != "", local)
		}
		switch {
		case len(c.errors) > before:
		case a.From == at || skip(c.source, at, IsSpace) != a.From:
			c.tokenError(a.Span, "a space is needed before the attribute %s", a.Name)
		case !isName(a.Name):
			c.tokenError(a.Span, `"%s" is not the name of an attribute`, a.Name)
		case !a.Quoted:
			c.tokenError(a.Span, "the attribute %s needs a value between quotes", a.Name)
		case strings.Contains(a.Value.In(c.source), "<"):
			c.tokenError(a.Span, "a < in the attribute %s must be written &lt;", a.Name)
		}
		at = a.To
	}
	end := c.source[skip(c.source, at, IsSpace):t.To]
	if end != ">" && end != "/>" && len(c.errors) == before {
		c.tokenError(t.Span, "a tag must end with > or />")
	}
	return len(c.errors) == before
}

const (
	xmlNamespace   = "http://www.w3.org/XML/1998/namespace"
	xmlnsNamespace = "http://www.w3.org/2000/xmlns/"
)

func (c *checker) declare(a Attr, hasPrefix bool, prefix string) {
	uri := a.Value.In(c.source)
	if !hasPrefix {
		prefix = ""
	}
	switch {
	case prefix == "xmlns" || uri == xmlnsNamespace || (prefix == "xml") != (uri == xmlNamespace):
		c.tokenError(a.Span, "%s uses a prefix or a namespace that XML reserves", a.Name)
	case hasPrefix && uri == "" && a.Quoted:
		c.tokenError(a.Span, "%s needs a namespace", a.Name)
	}
	c.bound[prefix], c.declared = append(c.bound[prefix], maphash.String(c.seed, uri)), append(c.declared, prefix)
}

// namespaces checks a tag's prefixes, and that no two of its attributes mean the same.
func (c *checker) namespaces(t *Token) {
	type expanded struct {
		namespace uint64
		local     string
	}
	c.namespace(t.Name, t.Span)
	seen := map[expanded]bool{}
	for a := range t.Attrs(c.source) {
		name := expanded{0, a.Name}
		if prefix, local := SplitName(a.Name); prefix != "xmlns" {
			if namespace := c.namespace(a.Name, a.Span); namespace != 0 {
				name = expanded{namespace, local}
			}
		}
		if seen[name] {
			c.tokenError(a.Span, "the attribute %s is repeated", a.Name)
		}
		seen[name] = true
		c.references(a.Value)
	}
}

// namespace returns the hash of the namespace of a name's prefix, or 0 if it has none.
func (c *checker) namespace(name string, at Span) uint64 {
	prefix, _ := SplitName(name)
	bound := c.bound[prefix]
	switch {
	case prefix == "":
	case len(bound) > 0:
		return bound[len(bound)-1]
	case !c.undeclared[prefix] && len(c.errors) < maxErrors:
		c.undeclared[prefix] = true
		c.tokenError(at, "the prefix of %s is not declared: add xmlns:%s to the root element", name, prefix)
	}
	return 0
}

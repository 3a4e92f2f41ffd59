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

// characters tells of the first character in a token that XML lacks.
func (j *judge) characters(in Span) {
	for at := in.From; at < in.To; at++ {
		const firstOfFFFF = 0xef
		if c := j.source[at]; c < ' ' || c == firstOfFFFF {
			if r, size := utf8.DecodeRuneInString(j.source[at:]); !isChar(r) {
				j.spelling(Span{at, at + size}, "the character %s is not allowed in XML", fmt.Sprintf("%U", r))
				return
			}
		}
	}
}

var predefined = []string{"lt", "gt", "amp", "quot", "apos"}

func (j *judge) references(in Span) {
	for at := in.From; len(j.slips) < MaxSlips; {
		n := strings.IndexByte(j.source[at:in.To], '&')
		if n < 0 {
			return
		}
		from := at + n
		at = skip(j.source[:in.To], from+1, func(c byte) bool { return c != ';' && c != '&' && inName(c) })
		name, whole := j.source[from+1:at], Span{from, at + 1}
		switch r, isNumber := Number(name); {
		case at == in.To || j.source[at] != ';':
			j.spelling(Span{from, from + 1}, "a bare & must be written &amp;")
		case slices.Contains(predefined, name), isNumber && isChar(r):
		case isNumber:
			j.spelling(whole, "%s stands for a character that is not allowed in XML", whole.In(j.source))
		case !isLocalName(name):
			j.spelling(Span{from, from + 1}, "a bare & must be written &amp;")
		case !j.hadDoctype:
			j.spelling(whole, "XML does not know %s: write the character itself, or its number", whole.In(j.source))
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
		{0x200c, 0x200d}, {0x2070, 0x218f}, {0x2c00, 0x2fef}, {0x3001, 0xd7ff}, {0xf900, 0xfdcf}, {0xfdf0, 0xfefe}, {0xff00, 0xfffd}, {0x10000, 0xeffff},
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

func (j *judge) startTag(t *Token) {
	if !isName(t.Name) {
		j.spelling(t.Span, `"%s" is not a name; a < in text must be written &lt;`, t.Name)
	} else if j.attributes(t) {
		j.namespaces(t)
		return
	}
	j.excuse() // it may not be meant as a tag
}

// attributes takes in a tag's namespace declarations, and tells of the first slip in its form.
func (j *judge) attributes(t *Token) (ok bool) {
	at, before := t.From+len("<")+len(t.Name), len(j.slips)
	for a := range t.Attrs(j.source) {
		if prefix, local := SplitName(a.Name); prefix == "xmlns" || a.Name == "xmlns" {
			j.declare(a, prefix != "", local)
		}
		switch {
		case len(j.slips) > before:
		case a.From == at || skip(j.source, at, IsSpace) != a.From:
			j.spelling(a.Span, "a space is needed before the attribute %s", a.Name)
		case !isName(a.Name):
			j.spelling(a.Span, `"%s" is not the name of an attribute`, a.Name)
		case !a.Quoted:
			j.spelling(a.Span, "the attribute %s needs a value between quotes", a.Name)
		case strings.Contains(a.Value.In(j.source), "<"):
			j.spelling(a.Span, "a < in the attribute %s must be written &lt;", a.Name)
		}
		at = a.To
	}
	if end := j.source[skip(j.source, at, IsSpace):t.To]; end != ">" && end != "/>" && len(j.slips) == before {
		j.spelling(t.Span, "a tag must end with > or />")
	}
	return len(j.slips) == before
}

const (
	xmlNamespace   = "http://www.w3.org/XML/1998/namespace"
	xmlnsNamespace = "http://www.w3.org/2000/xmlns/"
)

func (j *judge) declare(a Attr, hasPrefix bool, prefix string) {
	uri := a.Value.In(j.source)
	if !hasPrefix {
		prefix = ""
	}
	switch {
	case prefix == "xmlns" || uri == xmlnsNamespace || (prefix == "xml") != (uri == xmlNamespace):
		j.spelling(a.Span, "%s uses a prefix or a namespace that XML reserves", a.Name)
	case hasPrefix && uri == "" && a.Quoted:
		j.spelling(a.Span, "%s needs a namespace", a.Name)
	}
	j.bound[prefix], j.declared = append(j.bound[prefix], maphash.String(j.seed, uri)), append(j.declared, prefix)
}

// namespaces checks a tag's prefixes, and that no two of its attributes mean the same.
func (j *judge) namespaces(t *Token) {
	type expanded struct {
		namespace uint64
		local     string
	}
	j.namespace(t.Name, t.Span)
	seen := map[expanded]bool{}
	for a := range t.Attrs(j.source) {
		name := expanded{0, a.Name}
		if prefix, local := SplitName(a.Name); prefix != "xmlns" {
			if namespace := j.namespace(a.Name, a.Span); namespace != 0 {
				name = expanded{namespace, local}
			}
		}
		if seen[name] {
			j.spelling(a.Span, "the attribute %s is repeated", a.Name)
		}
		seen[name] = true
		j.references(a.Value)
	}
}

// namespace returns the hash of the namespace of a name's prefix, or 0 if it has none.
func (j *judge) namespace(name string, at Span) uint64 {
	prefix, _ := SplitName(name)
	switch bound := j.bound[prefix]; {
	case prefix == "":
	case len(bound) > 0:
		return bound[len(bound)-1]
	case !j.undeclared[prefix] && len(j.slips) < MaxSlips:
		j.undeclared[prefix] = true
		j.spelling(at, "the prefix of %s is not declared: add xmlns:%s to the root element", name, prefix)
	}
	return 0
}

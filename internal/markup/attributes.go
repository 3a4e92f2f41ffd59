package markup

import (
	"slices"
	"strings"
)

// A SourceAttr is an attribute as the source has it.
type SourceAttr struct {
	Range
	Name string // in lower case
	Raw  string // the value, with its character references

	// Cleaned is where package element keeps the value once it has decoded and cleaned it, or "".
	Cleaned string
}

// Value returns the decoded value.
func (a SourceAttr) Value() string { return decode(a.Raw, inAttribute) }

// ValueAt returns the offset of Raw in source.
func (a SourceAttr) ValueAt(source string) int32 {
	at := a.To - int32(len(a.Raw))
	if source[at:a.To] != a.Raw {
		at-- // the closing quote
	}
	return at
}

// WithSpace returns the range to cut from source to remove a. It has the white space before
// a too, unless another attribute follows without any.
func (a SourceAttr) WithSpace(source string) Range {
	if source[a.To] == '>' || IsSpace(source[a.To]) {
		a.From = int32(len(strings.TrimRight(source[:a.From], Spaces)))
	}
	return a.Range
}

// NewAttrAt returns where a start tag can take another attribute: after its last, or else after its name.
func NewAttrAt(source string, tag Range, attrs []SourceAttr) int32 {
	for _, a := range slices.Backward(attrs) {
		// In <img alt=>, whatever came next would be the value.
		awaitsValue := a.Raw == "" && strings.HasSuffix(strings.TrimRight(a.In(source), Spaces), "=")
		if !awaitsValue {
			return a.To
		}
	}
	return tag.From + int32(NameEnd(tag.In(source)))
}

// MaxAttrs is how many attributes of one tag are read, repeats included. Real tags have a few
// dozen at most, and each takes 56 bytes of memory for as little as two of source.
const MaxAttrs = 4096

// appendAttrs splits a start tag. Repeated names are all returned; the first counts.
func appendAttrs(attrs []SourceAttr, source string, tag Range) []SourceAttr {
	if tag.From == tag.To {
		return attrs
	}
	s := source[:tag.To]
	i := skipTo(s, int(tag.From), space|slash|tagEnd)
	for range MaxAttrs {
		from := skipOver(s, i, space|slash)
		if from >= len(s)-1 {
			break
		}
		var name, value string
		name, value, i = scanAttr(s, from)
		attrs = append(attrs, SourceAttr{})
		a := &attrs[len(attrs)-1] // set in place, which is faster than a copy
		a.Range, a.Name, a.Raw = Range{int32(from), int32(i)}, Lower(name), value
	}
	return attrs
}

// tagLength returns the length of the tag that s begins with, whose name ends at i, and whether
// it ends in a slash that is no part of a value. The length is 0 if s ends first.
func tagLength(s string, i int) (n int, selfClosed bool) {
	for {
		next := skipOver(s, i, space|slash)
		if next == len(s) {
			return 0, false
		}
		if s[next] == '>' {
			return next + 1, next > i && s[next-1] == '/'
		}
		_, _, i = scanAttr(s, next)
	}
}

// scanAttr reads the attribute that begins at from (HTML Standard, 13.2.5.32 to 39).
func scanAttr(s string, from int) (name, value string, next int) {
	next = skipTo(s, from+1, space|slash|tagEnd|equals) // even = may begin a name
	name = s[from:next]
	sign := skipOver(s, next, space)
	if sign == len(s) || s[sign] != '=' {
		return name, "", next
	}
	from = skipOver(s, sign+1, space)
	if from == len(s) || s[from] != '"' && s[from] != '\'' {
		next = skipTo(s, from, space|tagEnd)
		return name, s[from:next], next
	}
	n := strings.IndexByte(s[from+1:], s[from])
	if n < 0 {
		return name, "", len(s)
	}
	return name, s[from+1 : from+1+n], from + n + 2
}

// A delimiter is a set of the bytes that end the parts of a tag.
type delimiter uint8

const (
	space delimiter = 1 << iota
	slash
	tagEnd
	equals
)

var delimiters = [256]delimiter{
	' ': space, '\t': space, '\n': space, '\f': space, '\r': space, '/': slash, '>': tagEnd, '=': equals,
}

func skipTo(s string, i int, d delimiter) int {
	for i < len(s) && delimiters[s[i]]&d == 0 {
		i++
	}
	return i
}

func skipOver(s string, i int, d delimiter) int {
	for i < len(s) && delimiters[s[i]]&d != 0 {
		i++
	}
	return i
}

// Find returns the attribute with the given name, or nil.
func Find(attrs []SourceAttr, name string) *SourceAttr {
	for i := range attrs {
		if attrs[i].Name == name {
			return &attrs[i]
		}
	}
	return nil
}

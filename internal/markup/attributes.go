package markup

import "strings"

// A SourceAttr is an attribute as the source has it.
type SourceAttr struct {
	Range
	Name string // in lower case
	Raw  string // the value, with its character references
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

// appendAttrs splits a start tag that the tokenizer has found. The tokenizer's own TagAttr
// gives no offsets, and copies and decodes even the attributes that will be dropped.
// Repeated names are all returned; the first counts.
func appendAttrs(attrs []SourceAttr, source string, tag Range) []SourceAttr {
	if tag.From == tag.To {
		return attrs
	}
	s := source[:tag.To-1]
	i := int(tag.From) + 1 + len(tagName(tag.In(source)))
	for {
		for i < len(s) && (s[i] == '/' || IsSpace(s[i])) {
			i++
		}
		if i >= len(s) {
			return attrs
		}
		from := i
		i++ // even = may begin a name
		for i < len(s) && s[i] != '=' && !endsName(s[i]) {
			i++
		}
		name, value := Lower(s[from:i]), ""
		if equals := skipSpace(s, i); equals < len(s) && s[equals] == '=' {
			value, i = scanValue(s, skipSpace(s, equals+1))
		}
		attrs = append(attrs, SourceAttr{Range{int32(from), int32(i)}, name, value})
	}
}

func scanValue(s string, from int) (value string, next int) {
	if from < len(s) && (s[from] == '"' || s[from] == '\'') {
		if n := strings.IndexByte(s[from+1:], s[from]); n >= 0 {
			return s[from+1 : from+1+n], from + n + 2
		}
	}
	to := from
	for to < len(s) && !IsSpace(s[to]) {
		to++
	}
	return s[from:to], to
}

func skipSpace(s string, i int) int {
	for i < len(s) && IsSpace(s[i]) {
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

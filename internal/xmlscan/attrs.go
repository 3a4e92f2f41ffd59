package xmlscan

import (
	"iter"
	"strings"
)

// An Attr is an attribute as it is written.
type Attr struct {
	Span
	Name   string
	Value  Span // without its quotes
	Quoted bool // its value has both of them
}

// Attrs returns the attributes of a start tag or of the XML declaration.
func (t *Token) Attrs(source string) iter.Seq[Attr] {
	tag, from := source[:t.To], t.From+1
	return func(yield func(Attr) bool) {
		for a, ok := nextAttr(tag, skip(tag, from, inName)); ok && yield(a); {
			a, ok = nextAttr(tag, a.To)
		}
	}
}

// nextAttr reads the attribute that follows an offset. If there is none, From is where the tag stops.
func nextAttr(s string, at int) (a Attr, ok bool) {
	a.From = skip(s, at, func(c byte) bool { return c <= ' ' || c == '/' })
	if a.From == len(s) || s[a.From] == '>' || s[a.From] == '<' {
		return a, false
	}
	a.To = skip(s, a.From+1, inName)
	a.Name, a.Value = a.In(s), Span{a.To, a.To}
	at = skip(s, a.To, IsSpace)
	if at == len(s) || s[at] != '=' {
		return a, true
	}
	at = skip(s, at+1, IsSpace)
	if at < len(s) && (s[at] == '"' || s[at] == '\'') {
		n := strings.IndexByte(s[at+1:], s[at])
		if n >= 0 && !runsPastTag(s[at+1:at+1+n]) {
			a.Value, a.To, a.Quoted = Span{at + 1, at + 1 + n}, at+n+2, true
			return a, true
		}
		a.Value = Span{at + 1, skip(s, at+1, func(c byte) bool { return c != '>' && c != '<' })}
	} else {
		a.Value = Span{at, skip(s, at, func(c byte) bool { return c > ' ' && c != '>' && c != '<' })}
	}
	// A last slash closes the tag, as in length=5/>, unless it may be a path's.
	value := a.Value.In(s)
	if strings.HasSuffix(value, "/") && value[0] != '/' && !strings.Contains(value, "://") {
		a.Value.To--
	}
	a.To = a.Value.To
	return a, true
}

// runsPastTag reports whether a value lacks its closing quote, so that the quote found is a later one.
func runsPastTag(value string) bool {
	before, after, found := strings.Cut(value, "<")
	return found && (strings.Contains(before, ">") || strings.HasPrefix(after, "/"))
}

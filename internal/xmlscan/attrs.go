package xmlscan

import (
	"iter"
	"strings"
)

// An Attr is an attribute as it is written.
type Attr struct {
	Span
	Name   string
	Value  string // without its quotes
	Quoted bool   // its value has both of them
}

// Declares reports whether the attribute declares a namespace, and for which prefix, or "" for the default.
func (a Attr) Declares() (prefix string, ok bool) {
	name, prefix, _ := strings.Cut(a.Name, ":")
	return prefix, name == "xmlns"
}

// Attrs returns the attributes of a start tag or of the XML declaration.
func (t *Token) Attrs() iter.Seq[Attr] {
	return func(yield func(Attr) bool) {
		at := skip(t.Raw, len("<")+len(t.Name), inName)
		for at < len(t.Raw) && t.Raw[at] != '>' {
			a, ok := nextAttr(t.Raw, at)
			at, a.Span = a.To, Span{t.From + a.From, t.From + a.To}
			if !ok || !yield(a) {
				return
			}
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
	a.Name = a.In(s)
	at = skip(s, a.To, isSpace)
	if !strings.HasPrefix(s[at:], "=") {
		return a, true
	}
	at = skip(s, at+1, isSpace)
	hasQuote := at < len(s) && (s[at] == '"' || s[at] == '\'')
	if hasQuote {
		value, _, isClosed := strings.Cut(s[at+1:], s[at:at+1])
		if isClosed && !runsPastTag(value) {
			a.Value, a.To, a.Quoted = value, at+len(value)+len(`""`), true
			return a, true
		}
		at++
	}
	a.Value = s[at:skip(s, at, func(c byte) bool { return (hasQuote || c > ' ') && c != '>' && c != '<' })]
	// A last slash closes the tag, as in length=5/>, unless it may be a path's.
	if !strings.HasPrefix(a.Value, "/") && !strings.Contains(a.Value, "://") {
		a.Value = strings.TrimSuffix(a.Value, "/")
	}
	a.To = at + len(a.Value)
	return a, true
}

// runsPastTag reports whether a value lacks its closing quote, so that the quote found is a later one.
func runsPastTag(value string) bool {
	before, after, found := strings.Cut(value, "<")
	return found && (strings.Contains(before, ">") || strings.HasPrefix(after, "/"))
}

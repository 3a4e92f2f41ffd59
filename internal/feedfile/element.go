package feedfile

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

// An element is a start tag, the extent of its content, and what is in force there.
type element struct {
	file   *File
	tag    xmlscan.Token
	local  string // its name in lower case, without a prefix
	inner  Span
	parent *element
	depth  int
	term

	space namespace
	bound map[string]binding // the prefixes that it declares
	// defaultSpace is that of names without a prefix. It spares most elements a look at each ancestor.
	defaultSpace namespace
	base         *xmlBase
	language     string
	isOwn        bool // it is of the feed's own vocabulary, and not of an extension
	unclosed     bool // its end was inferred
	cutOff       bool // the file ends inside it
}

// whole returns the place of the start tag and the content.
func (e *element) whole() Span { return Span{From: e.tag.From, To: e.inner.To} }

// holdsItems reports whether e is the root, or stands between it and the items.
func (e *element) holdsItems() bool {
	return e.parent == nil || e.field == channelField && e.parent.parent == nil ||
		e.field == itemsField && e.parent.field == channelField
}

// open makes e the element that a start tag opens.
func (f *File) open(e *element, tag *xmlscan.Token, parent *element) *element {
	*e = element{file: f, tag: *tag, parent: parent, inner: Span{From: tag.To, To: tag.To}}
	if parent != nil {
		e.depth, e.base, e.language, e.defaultSpace = parent.depth+1, parent.base, parent.language, parent.defaultSpace
	}
	if strings.Contains(tag.Raw, "xml") {
		e.readScope()
		e.defaultSpace = e.lookUp("").space
	}
	prefix, local := xmlscan.SplitName(tag.Name)
	e.space, e.local = e.defaultSpace, markup.Lower(local)
	if prefix != "" {
		e.space = e.lookUp(prefix).space
	}
	if parent == nil {
		return e
	}
	if f.Format.IsAtom() {
		e.isOwn = e.space == parent.space && parent.isOwn || e.space == atomSpace
	} else {
		leavesSpace := e.bound != nil && e.space != parent.space && e.space != noSpace
		e.isOwn = e.space == rss10Space || prefix == "" && !leavesSpace
	}
	name := termName{e.space, e.local}
	if e.isOwn {
		name.space = ownSpace
	}
	e.term = vocabulary[name]
	return e
}

// readScope reads the attributes that hold for an element's descendants too.
func (e *element) readScope() {
	base := ""
	for a := range e.tag.Attrs() {
		prefix, isDeclaration := a.Declares()
		switch {
		case a.Name == "xml:base":
			base = attrValue(a)
		case a.Name == "xml:lang":
			e.language = language(attrValue(a))
		case isDeclaration:
			if e.bound == nil {
				e.bound = map[string]binding{}
			}
			url := strings.Clone(attrValue(a))
			e.bound[prefix] = binding{e.file.namespace(url), url}
		}
	}
	if base != "" && len(base) <= MaxBase {
		e.base = &xmlBase{written: base, parent: e.base}
	}
}

// lookUp takes constant time, since the reader descends only so many levels.
func (e *element) lookUp(prefix string) binding {
	for ; e != nil; e = e.parent {
		if bound, ok := e.bound[prefix]; ok {
			return bound
		}
	}
	if usual, ok := usualBindings[prefix]; ok {
		return usual
	}
	return binding{undeclaredSpace, strings.Clone(prefix)}
}

// attr returns the value of the first attribute with a name, whatever its prefix and letter case.
func (e *element) attr(name string) string {
	for a := range e.tag.Attrs() {
		_, local := xmlscan.SplitName(a.Name)
		if isSameName(local, name) {
			return attrValue(a)
		}
	}
	return ""
}

// isSameName ignores letter case. The lengths come first, since most names differ in them.
func isSameName(a, b string) bool { return len(a) == len(b) && strings.EqualFold(a, b) }

// exactAttr returns the attribute with just that name, as it is written.
func exactAttr(tag *xmlscan.Token, name string) Value {
	for a := range tag.Attrs() {
		if a.Name == name {
			return Value{a.Value, a.Span}
		}
	}
	return Value{}
}

func attrValue(a xmlscan.Attr) string {
	value := strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' || r == 0x7f {
			return ' '
		}
		return r
	}, a.Value)
	return strings.TrimSpace(replaced(value, "&", reference))
}

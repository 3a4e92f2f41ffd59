// Package element is the input as the walk sees it: a stream of elements, each with its
// attributes and its style. Repairs edit an element here, before it is vetted. Nothing in this
// package writes markup.
package element

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// An Element is a start tag of the input. Its attributes and its style are parsed on first use.
// It is valid until the next element is loaded in its place.
type Element struct {
	markup.Event
	Edits

	reader       *Reader
	contentReads int  // how often Content has been read
	isMade       bool // a repair made it, so its content is not in the source

	attrs      []markup.SourceAttr
	attrsReady bool
	style      styleParser
	styleReady bool
}

// load makes el the element that e starts, and keeps its buffers.
func (el *Element) load(r *Reader, e markup.Event) *Element {
	el.Event, el.reader, el.attrsReady, el.styleReady = e, r, false, false
	if el.Edits != (Edits{}) { // most have none, and reading is cheaper than writing
		el.Edits = Edits{}
	}
	return el
}

// Is reports whether el is the given element of HTML, and not its namesake in SVG or MathML.
func (el *Element) Is(t markup.Tag) bool { return el.Tag == t && el.Namespace == markup.InHTML }

// Name returns el's name in lower case, known or not.
func (el *Element) Name() string { return el.reader.in.Name(el.Event) }

// Source returns the whole body that el's range is in.
func (el *Element) Source() string { return el.reader.source }

// Attrs returns el's attributes. Of two with one name, the first counts.
func (el *Element) Attrs() []markup.SourceAttr {
	if !el.attrsReady {
		el.splitAttrs() // a function of its own, so that the compiler can inline Attrs
	}
	return el.attrs
}

func (el *Element) splitAttrs() {
	el.attrs, el.attrsReady = el.attrs[:0], true
	isBare := int(el.To-el.From) <= len("<>")+len(el.Tag.String())
	if !isBare {
		el.attrs = el.reader.in.AppendAttrs(el.attrs, el.Event)
	}
}

// Find returns an attribute as the source has it, or nil.
func (el *Element) Find(name string) *markup.SourceAttr { return markup.Find(el.Attrs(), name) }

// Has reports whether el has an attribute.
func (el *Element) Has(name string) bool { return el.Find(name) != nil }

// Get returns the value of an attribute, or "". It is decoded, and cleaned of the characters that Feed HTML removes.
func (el *Element) Get(name string) string {
	a := el.Find(name)
	if a == nil {
		return ""
	}
	return el.ValueOf(a)
}

// ValueOf returns the decoded and cleaned value of one of el's attributes.
func (el *Element) ValueOf(a *markup.SourceAttr) string {
	switch {
	case a.Cleaned != "": // cached by an earlier call
	case markup.IsPlain(a.Raw):
		a.Cleaned = a.Raw
	default:
		a.Cleaned = el.reader.Clean(a.Value())
	}
	return a.Cleaned
}

// HasClass reports whether el has a class.
func (el *Element) HasClass(name string) bool {
	classes := el.Get("class")
	if !strings.Contains(classes, name) {
		return false
	}
	for class := range markup.Words(classes) {
		if class == name {
			return true
		}
	}
	return false
}

// Set gives el an attribute, as if the feed had written it. Setting the style undoes edits to its declarations.
func (el *Element) Set(name, value string) {
	raw := strings.ReplaceAll(value, "&", "&amp;")
	a := el.Find(name)
	if a != nil {
		a.Raw, a.Cleaned = raw, ""
	} else {
		el.attrs = append(el.attrs, markup.SourceAttr{Range: el.Range, Name: name, Raw: raw})
	}
	el.styleReady = el.styleReady && name != "style"
}

// Unset removes attributes.
func (el *Element) Unset(names ...string) {
	el.attrs = slices.DeleteFunc(el.Attrs(), func(a markup.SourceAttr) bool { return slices.Contains(names, a.Name) })
	el.styleReady = el.styleReady && !slices.Contains(names, "style")
}

// Declarations returns the declarations of the style attribute, allowed or not.
// Of two for one property, the later wins.
func (el *Element) Declarations() []Declaration {
	if !el.styleReady {
		el.parseStyle() // apart, so that the rest is inlined
	}
	return el.style.declarations
}

func (el *Element) parseStyle() {
	el.style.declarations, el.styleReady = el.style.declarations[:0], true
	el.style.add(el.Get("style"), el.reader.Functions)
}

// CSS returns the lower-case value that the style attribute gives a property, allowed or not, or "".
func (el *Element) CSS(property string) string {
	declarations := el.Declarations()
	for i := len(declarations) - 1; i >= 0; i-- {
		d := &declarations[i]
		if d.name == property {
			return markup.Lower(d.value)
		}
	}
	return ""
}

// AddCSS adds declarations at the end of el's style. They are parsed like any others.
func (el *Element) AddCSS(declarations string) {
	if !el.Has("style") {
		el.Set("style", "")
	}
	el.Declarations() // parses the present style, so that the new declarations follow it
	el.style.add(el.reader.Clean(declarations), el.reader.Functions)
}

// DropCSS removes the declarations of the given properties.
func (el *Element) DropCSS(properties ...string) {
	el.style.declarations = slices.DeleteFunc(el.Declarations(), func(d Declaration) bool {
		return slices.Contains(properties, d.name)
	})
}

// SetCSS gives a property a value. It leaves a style that has that value already as it is.
func (el *Element) SetCSS(property, value string) {
	if el.CSS(property) != value {
		el.DropCSS(property)
		el.AddCSS(property + ":" + value)
	}
}

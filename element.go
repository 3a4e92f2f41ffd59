package feedhtml

import (
	"slices"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// An element is a start tag of the input. Its attributes and its style are parsed on first use.
type element struct {
	markup.Event
	in *markup.Balancer

	split  bool
	source []markup.SourceAttr

	parsed bool
	style  styleParser
}

// load makes e the current element.
func (w *walker) load(e markup.Event) *element {
	el := &w.el
	el.Event, el.in, el.split, el.parsed = e, &w.in, false, false
	return el
}

func (el *element) is(t markup.Tag) bool { return el.Tag == t && el.Namespace == markup.InHTML }

func (el *element) name() string { return el.in.Name(el.Event) }

func (el *element) attrs() []markup.SourceAttr {
	if !el.split {
		el.source, el.split = el.in.AppendAttrs(el.source[:0], el.Event), true
	}
	return el.source
}

func (el *element) find(name string) *markup.SourceAttr { return markup.Find(el.attrs(), name) }

func (el *element) has(name string) bool { return el.find(name) != nil }

// get returns the cleaned value of an attribute, or "".
func (el *element) get(name string) string {
	if a := el.find(name); a != nil {
		return clean(a.Value())
	}
	return ""
}

// set gives el an attribute as if the source had it. raw may hold character references.
func (el *element) set(name, raw string) {
	if a := el.find(name); a != nil {
		a.Raw = raw
	} else {
		el.source = append(el.source, markup.SourceAttr{Range: el.Range, Name: name, Raw: raw})
	}
}

func (el *element) unset(name string) {
	el.source = slices.DeleteFunc(el.attrs(), func(a markup.SourceAttr) bool { return a.Name == name })
}

// declarations returns those of the style attribute, allowed or not. Of two for one
// property, the later wins.
func (el *element) declarations() []declaration {
	if !el.parsed {
		el.style.parse(el.get("style"))
		el.parsed = true
	}
	return el.style.declarations
}

// css returns the lower-case value that the style attribute gives a property, or "".
func (el *element) css(property string) string {
	for _, d := range slices.Backward(el.declarations()) {
		if d.name == property {
			return markup.Lower(d.value)
		}
	}
	return ""
}

package feedhtml

import (
	"slices"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// RFC, "Attributes", "Global".
var globalAttributes = []attributeRule{
	{"class", vetClass}, {"style", vetStyle}, {"id", vetID},
	{"title", anyText}, {"lang", anyText}, {"dir", oneOf("ltr rtl auto")},
}

// RFC, "Attributes", "Per element". A row here comes before a global one.
var attributeTable = []struct {
	elements   string
	attributes []attributeRule
}{
	{"a", []attributeRule{{"href", vetHref}, {"target", fixedValue(linkTarget)}, {"rel", fixedValue(linkRel)}}},
	{"img", []attributeRule{
		{"src", mediaURL(MediaImage)}, {"alt", anyText}, {"width", pixels}, {"height", pixels},
		{"loading", oneOf("lazy eager")}, {"srcset", vetSrcset}, {"sizes", vetSizes},
	}},
	{"source", []attributeRule{
		{"src", mediaURL(MediaSource)}, {"srcset", vetSrcset}, {"sizes", vetSizes},
		{"type", anyText}, {"media", anyText},
	}},
	{"audio", []attributeRule{{"src", mediaURL(MediaAudio)}}},
	{"video", []attributeRule{
		{"src", mediaURL(MediaVideo)}, {"width", pixels}, {"height", pixels}, {"poster", mediaURL(MediaPoster)},
	}},
	{"audio video", []attributeRule{{"controls", flag}, {"preload", oneOf("none metadata auto")}}},
	{"track", []attributeRule{
		{"src", mediaURL(MediaTrack)}, {"kind", oneOf("subtitles captions descriptions chapters metadata")},
		{"srclang", anyText}, {"label", anyText}, {"default", flag},
	}},
	{"iframe", []attributeRule{
		{"src", writtenElsewhere}, {"width", writtenElsewhere}, {"height", writtenElsewhere},
		{"style", writtenElsewhere},
		{"frameborder", oneOf("0 1 no yes")}, {"allowfullscreen", flag}, {"allow", vetAllow},
		{"sandbox", fixedValue(frameSandbox)}, {"loading", fixedValue(frameLoading)},
		{"referrerpolicy", fixedValue(frameReferrer)},
	}},
	{"blockquote q", []attributeRule{{"cite", vetCite}}},
	{"ol", []attributeRule{{"start", integer}, {"type", listType}, {"reversed", flag}}},
	{"li", []attributeRule{{"value", integer}}},
	{"td th", []attributeRule{{"colspan", count}, {"rowspan", count}, {"headers", vetHeaders}}},
	{"th", []attributeRule{{"scope", oneOf("row col rowgroup colgroup")}}},
	{"col colgroup", []attributeRule{{"span", count}}},
	{"time", []attributeRule{{"datetime", anyText}}},
	{"details", []attributeRule{{"open", flag}}},
	{tableElements, []attributeRule{
		{"align", oneOf("left right center middle justify")}, {"valign", oneOf("top middle center bottom baseline")},
		{"bgcolor", anyText}, {"border", tableBorder}, {"cellpadding", count}, {"cellspacing", count},
		{"width", tableWidth},
	}},

	// Beyond the RFC. mathcolor and mathbackground are left out, since ReadableColors could not see them.
	{mathElements, rulesFor(mathValue, `display displaystyle scriptlevel mathvariant mathsize
		form fence separator stretchy symmetric largeop movablelimits lspace rspace minsize maxsize
		accent accentunder linethickness width height depth voffset columnspan rowspan columnalign`)},
	{mathElements, []attributeRule{{"alttext", anyText}}},
}

// derivedAttributes are what the walk adds by itself. None is copied from the input.
var derivedAttributes = map[string][]string{
	"img":        {"referrerpolicy"},
	"blockquote": vendorAttributes("data-"),
}

// heldAttributes are what Policy.Hold adds to placeholders and players. No feed can write them.
var heldAttributes = map[string][]string{
	"span":       {serviceAttr},
	"button":     {"type", "hidden"},
	"iframe":     {frameURLAttr, "hidden", "name"},
	"blockquote": append(vendorAttributes(parkedPrefix), serviceAttr),
}

// An attribute is one that the subset allows, with its value decoded and cleaned.
type attribute struct {
	*markup.SourceAttr
	of    *element.Element
	value string
}

// A valueRule returns the value to write and whether to write one. It reports what it changes.
type valueRule func(*walker, attribute) (string, bool)

type attributeRule struct {
	name string
	vet  valueRule
}

func rulesFor(vet valueRule, names string) (rules []attributeRule) {
	for name := range markup.Words(names) {
		rules = append(rules, attributeRule{name, vet})
	}
	return rules
}

// attributeIndex returns the index of an attribute's rule, or -1.
func (r *elementRule) attributeIndex(name string) int {
	for i := range r.attributes {
		if r.attributes[i].name == name {
			return i
		}
	}
	return -1
}

// vetAttrs returns what a t may have of an element's attributes. The result lasts until the next call.
func (w *walker) vetAttrs(el *element.Element, t markup.Tag) []markup.Attr {
	rule, kept, attrs := &elementRules[t], w.attrs[:0], el.Attrs()
	var seen uint64 // by rule; of repeated attributes, a browser takes the first
	for i := range attrs {
		a := &attrs[i]
		index := rule.attributeIndex(a.Name)
		switch {
		case index < 0:
			w.lint.DroppedAttribute(el, a)
		case seen&(1<<index) == 0:
			seen |= 1 << index
			if w.lint != nil && !markup.IsPlain(a.Raw) {
				w.cleanAndReport(a.Value(), a.Range)
			}
			if value, ok := rule.attributes[index].vet(w, attribute{a, el, el.ValueOf(a)}); ok {
				kept = append(kept, markup.Attr{Name: rule.attributes[index].name, Value: value})
			}
		}
	}
	w.attrs = slices.Grow(kept, maxDerived)
	return w.attrs
}

// maxDerived is the room for what links and media add, so that they allocate nothing.
const maxDerived = 2

func findAttr(attrs []markup.Attr, name string) *markup.Attr {
	for i := range attrs {
		if attrs[i].Name == name {
			return &attrs[i]
		}
	}
	return nil
}

func withoutAttr(attrs []markup.Attr, name string) []markup.Attr {
	return slices.DeleteFunc(attrs, func(a markup.Attr) bool { return a.Name == name })
}

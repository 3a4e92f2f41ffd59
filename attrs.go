package feedhtml

import (
	"strings"
	"unicode"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// An attribute is one that the subset allows, with its value decoded and cleaned.
type attribute struct {
	*markup.SourceAttr
	value string
}

// A valueRule returns the value to write and whether to write one. It reports what it changes.
type valueRule func(*walker, attribute) (string, bool)

type attributeRule struct {
	name string
	vet  valueRule
}

// RFC, "Attributes", "Global".
var globalAttributes = []attributeRule{
	{"class", vetClass}, {"style", vetStyle}, {"id", vetID},
	{"title", anyText}, {"lang", anyText}, {"dir", oneOf("ltr rtl auto")},
}

// RFC, "Attributes", "Per element". iframes.go and quotes.go add what they derive.
var attributeTable = []struct {
	elements   string
	attributes []attributeRule
}{
	{"a", []attributeRule{{"href", linkURL}, {"target", overwritten(linkTarget)}, {"rel", overwritten(linkRel)}}},
	{"img", []attributeRule{
		{"src", mediaURL(MediaImage)}, {"alt", anyText}, {"width", pixels}, {"height", pixels},
		{"loading", oneOf("lazy eager")}, {"srcset", vetSrcset}, {"sizes", vetSizes},
	}},
	{"source", []attributeRule{
		{"src", mediaURL(MediaSource)}, {"srcset", vetSrcset}, {"sizes", vetSizes}, {"type", anyText}, {"media", anyText},
	}},
	{"audio", []attributeRule{{"src", mediaURL(MediaAudio)}}},
	{"video", []attributeRule{{"src", mediaURL(MediaVideo)}, {"width", pixels}, {"height", pixels}, {"poster", mediaURL(MediaPoster)}}},
	{"audio video", []attributeRule{{"controls", flag}, {"preload", oneOf("none metadata auto")}}},
	{"track", []attributeRule{
		{"src", mediaURL(MediaTrack)}, {"kind", oneOf("subtitles captions descriptions chapters metadata")},
		{"srclang", anyText}, {"label", anyText}, {"default", flag},
	}},
	{"iframe", []attributeRule{
		{"src", derived}, {"width", derived}, {"height", derived},
		{"frameborder", oneOf("0 1 no yes")}, {"allowfullscreen", flag}, {"allow", vetAllow},
		{"style", derived}, {"sandbox", overwritten(frameSandbox)}, {"loading", overwritten(frameLoading)},
		{"referrerpolicy", overwritten(frameReferrer)},
	}},
	{"blockquote q", []attributeRule{{"cite", citeURL}}},
	{"ol", []attributeRule{{"start", integer}, {"type", listType}, {"reversed", flag}}},
	{"li", []attributeRule{{"value", integer}}},
	{"td th", []attributeRule{{"colspan", count}, {"rowspan", count}, {"headers", vetHeaders}}},
	{"th", []attributeRule{{"scope", oneOf("row col rowgroup colgroup")}}},
	{"col colgroup", []attributeRule{{"span", count}}},
	{"time", []attributeRule{{"datetime", anyText}}},
	{"details", []attributeRule{{"open", flag}}},
	{tableElements, []attributeRule{
		{"align", oneOf("left right center middle justify")}, {"valign", oneOf("top middle center bottom baseline")},
		{"bgcolor", anyText}, {"border", tableBorder}, {"cellpadding", count}, {"cellspacing", count}, {"width", tableWidth},
	}},
}

// vetAttrs returns what is allowed of an element's attributes. The result lasts until the next call.
func (w *walker) vetAttrs(el *element, own []attributeRule) []markup.Attr {
	kept := w.kept[:0]
	var seen uint64 // by rule; of repeated attributes, a browser takes the first
	attrs := el.attrs()
	for i := range attrs {
		a := &attrs[i]
		rule, index := findRule(own, a.Name)
		switch {
		case rule == nil:
			w.reportAttribute(el, a)
		case seen&(1<<index) == 0:
			seen |= 1 << index
			value := a.Raw
			if !markup.IsPlain(value) {
				value = w.clean(a.Value(), a.Range)
			}
			if value, ok := rule.vet(w, attribute{a, value}); ok {
				kept = append(kept, markup.Attr{Name: rule.name, Value: value})
			}
		}
	}
	w.kept = kept
	return kept
}

func findRule(own []attributeRule, name string) (*attributeRule, int) {
	for i := range own {
		if own[i].name == name {
			return &own[i], len(globalAttributes) + i
		}
	}
	for i := range globalAttributes {
		if globalAttributes[i].name == name {
			return &globalAttributes[i], i
		}
	}
	return nil, 0
}

func findAttr(attrs []markup.Attr, name string) *markup.Attr {
	for i := range attrs {
		if attrs[i].Name == name {
			return &attrs[i]
		}
	}
	return nil
}

const defaultIDPrefix = "uc-"

func idPrefix(wanted string) string {
	if wanted == "" {
		return defaultIDPrefix
	}
	return strings.Map(func(r rune) rune {
		if isRemoved(r) || unicode.IsSpace(r) {
			return '-'
		}
		return r
	}, wanted)
}

// prefixed adds the prefix once, so that sanitizing twice changes nothing.
func (w *walker) prefixed(id string) string {
	if strings.HasPrefix(id, w.prefix) {
		return id
	}
	return w.prefix + id
}

func vetID(w *walker, a attribute) (string, bool) {
	id := strings.TrimSpace(a.value)
	return w.prefixed(id), id != ""
}

func vetHeaders(w *walker, a attribute) (string, bool) {
	ids := strings.Fields(a.value)
	for i, id := range ids {
		ids[i] = w.prefixed(id)
	}
	return strings.Join(ids, " "), len(ids) > 0
}

package repair

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// settleHidden removes what the author hid, but for a counter and the preview text that the RFC
// allows at the start. What only a stylesheet hides stays in view if it has words or pictures:
// readers have shown those so far, and on the site a script may, as with tabs.
func (p *Publisher) settleHidden(el *element.Element, v element.View) {
	switch {
	case el.CSS("display") != "none" || appearance.IsPixel(el, v):
	case !p.HidesItself(el) && hasWordsOrPictures(el):
		el.DropCSS("display")
	case v.Within(element.InEmbed): // a vendor's code stays as it is
	case v.ContentCount() > 0 || v.Fate(el) != element.Keep:
		el.Removed = true
	}
}

var isPicture = markup.TagSet("img video audio iframe")

func hasWordsOrPictures(el *element.Element) bool {
	for e, depth := range el.Content() {
		if depth == 0 {
			return isPicture[el.Tag]
		}
		if isPicture[e.Tag] || e.Kind == markup.Text && strings.ContainsFunc(el.TextOf(e), isInWord) {
			return true
		}
	}
	return true // it is too long to tell
}

func isInWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

var headingLevels = markup.Tags("h1 h2 h3 h4 h5 h6")

// moveHeadingDown moves all levels together, so that the outline keeps its shape.
func (p *Publisher) moveHeadingDown(el *element.Element, _ element.View) {
	for level, tag := range headingLevels[:len(headingLevels)-1] {
		if p.HasH1 && el.Is(tag) {
			el.Become(headingLevels[level+1])
			return
		}
	}
}

// modernForms are what the subset has for elements that it lacks.
var modernForms = map[string]struct{ tag, style string }{
	"center": {"div", "text-align:center"}, "address": {"div", "font-style:italic"},
	"big": {"span", "font-size:larger"}, "bdi": {tag: "span"}, "dfn": {tag: "i"}, "tt": {tag: "code"},
	"xmp": {tag: "pre"}, "listing": {tag: "pre"}, "plaintext": {tag: "pre"}, "textarea": {tag: "pre"},
}

func modernize(el *element.Element, _ element.View) {
	name := el.Tag.String()
	if el.Namespace != markup.InHTML || name == "textarea" && !hasWordsOrPictures(el) {
		return
	}
	if name == "bdi" && !el.Has("dir") {
		el.Set("dir", "auto")
	}
	el.Become(markup.Lookup(modernForms[name].tag))
	addDefaults(el, modernForms[name].style)
}

// addDefaults adds those declarations whose properties el's own style does not set.
func addDefaults(el *element.Element, declarations ...string) {
	for _, d := range declarations {
		if property, value, _ := strings.Cut(d, ":"); value != "" && el.CSS(property) == "" {
			el.AddCSS(d)
		}
	}
}

func alignToStyle(el *element.Element, _ element.View) {
	switch align := markup.Lower(strings.TrimSpace(el.Get("align"))); align {
	case "left", "right", "center", "justify":
		addDefaults(el, "text-align:"+align)
	}
}

// bracketRuby keeps a reading apart from its word, as rp would have.
func bracketRuby(el *element.Element, _ element.View) {
	before := strings.TrimRight(el.Source()[:el.From], markup.Spaces)
	if !strings.EqualFold(before[max(len(before)-len("</rp>"), 0):], "</rp>") {
		el.AddFirst(element.Text("("))
		el.AddLast(element.Text(")"))
	}
}

// isNeverBoxed are the elements whose attributes say nothing of their content.
var isNeverBoxed = markup.TagSet("html head body form select optgroup object noscript")

// keepAttributes turns an element that would be unwrapped into a div or a span, if it is a block
// or has something to keep.
func keepAttributes(el *element.Element, v element.View) {
	switch {
	case v.Fate(el) != element.Unwrap || el.Unwrapped || el.Tag.IsVoid() || isNeverBoxed[el.Tag]:
	case el.Tag.IsBlock():
		el.Become(markup.Div)
	case el.Has("id") || el.Has("title") || el.Has("lang") || el.Has("dir") || el.Has("style"):
		el.Become(markup.Span)
	}
}

// labelFromAttributes gives a link whose icon is gone the name that its author gave it for screen
// readers. The anchor of a heading needs none.
func labelFromAttributes(el *element.Element, _ element.View) {
	if !strings.Contains(el.Get("href"), "#") && !el.Has("aria-hidden") {
		el.Fallback = strings.TrimSpace(cmp.Or(el.Get("aria-label"), el.Get("title")))
	}
}

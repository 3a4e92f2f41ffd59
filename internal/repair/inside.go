package repair

import (
	"iter"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// What repairs ask about an element, its content and its neighbours.

// A contentKinds is a set of kinds of content.
type contentKinds uint8

const (
	someText contentKinds = 1 << iota
	someLink
	somePicture
	somePlayer
	anything = someText | someLink | somePicture | somePlayer
)

var (
	isPlayerTag = markup.TagSet("iframe video audio object embed")
	isNotRead   = markup.TagSet("script style template title svg")
	isHeading   = markup.TagSet("h1 h2 h3 h4 h5 h6")
	isParagraph = markup.TagSet("p li h1 h2 h3 h4 h5 h6 pre blockquote tr")
)

// kindOf returns the kind of content that an element is, or 0.
func kindOf(t markup.Tag) contentKinds {
	switch {
	case t == markup.A:
		return someLink
	case t == markup.Img, t == markup.Math:
		return somePicture
	case isPlayerTag[t]:
		return somePlayer
	}
	return 0
}

func tagNamed(name string) markup.Tag { return markup.Tags(name)[0] }

// readableEvents yields what follows el's start tag, without scripts, styles and drawings. Each event
// comes with its depth: 1 for el's children, and 0 for el's end and for its later siblings.
func readableEvents(el *element.Element) iter.Seq2[markup.Event, int] {
	return func(yield func(markup.Event, int) bool) {
		depth, unread := 1, 0 // unread counts the open elements that are passed over
		for e := range el.Following() {
			if e.Kind == markup.End {
				depth--
			}
			switch {
			case e.Kind == markup.Start && (unread > 0 || isNotRead[e.Tag]):
				unread++
			case unread == 0:
				if !yield(e, depth) {
					return
				}
			case e.Kind == markup.End:
				unread--
			}
			if e.Kind == markup.Start {
				depth++
			}
		}
	}
}

// hasContent reports whether el has any of the kinds of content, or is too long to tell.
func hasContent(el *element.Element, kinds contentKinds) bool {
	for e, depth := range readableEvents(el) {
		switch {
		case depth == 0:
			return false
		case e.Kind == markup.Start && kindOf(e.Tag)&kinds != 0, kinds&someText != 0 && textOf(el, e) != "":
			return true
		}
	}
	return true
}

// hasParagraphs tells an element that was left open, and so holds the rest of the post, from an inline one.
func hasParagraphs(el *element.Element) bool {
	return el.Holds(func(inner *element.Element) bool { return isParagraph[inner.Tag] })
}

// textOf returns the trimmed text of a later event, or "" if it is a tag.
func textOf(el *element.Element, e markup.Event) string {
	if e.Kind != markup.Text {
		return ""
	}
	return strings.TrimSpace(el.TextOf(e))
}

// shortText returns el's words. It fails if they are over limit bytes, or if el has a picture or a player.
func shortText(el *element.Element, limit int) (words string, ok bool) {
	var text markup.List
	for e, depth := range readableEvents(el) {
		for word := range markup.Words(textOf(el, e)) {
			text.Add(" ", word)
		}
		if text.Len() > limit || e.Kind == markup.Start && kindOf(e.Tag)&(somePicture|somePlayer) != 0 {
			break
		}
		if depth == 0 {
			return text.String(), true
		}
	}
	return "", false
}

// nextAfter returns the first start tag or text after el's end, if that is in el's parent or right after it.
// Otherwise it returns the zero Event.
func nextAfter(el *element.Element) markup.Event {
	depth := 1
	for e := range el.Following() {
		switch {
		case depth <= 0 && (e.Kind == markup.Start || textOf(el, e) != ""):
			return e
		case e.Kind == markup.Start:
			depth++
		case e.Kind == markup.End:
			depth--
		}
		if depth < -1 {
			break
		}
	}
	return markup.Event{}
}

// sourceBefore returns the source up to el, without the white space at its end.
func sourceBefore(el *element.Element) string {
	return strings.TrimRight(el.Source()[:el.From], markup.Spaces)
}

// startsIn reports whether el's start tag begins in a part of the source.
func startsIn(el *element.Element, r markup.Range) bool { return r.From <= el.From && el.From < r.To }

// hasClassIn reports whether el has one of the classes.
func hasClassIn(el *element.Element, classes []string) bool {
	for class := range markup.Words(rawAttr(el, "class")) {
		if slices.Contains(classes, class) {
			return true
		}
	}
	return false
}

// rawAttr returns a value as it is written, or "". It spares a quick test the decoding.
func rawAttr(el *element.Element, name string) string {
	if a := el.Find(name); a != nil {
		return a.Raw
	}
	return ""
}

// firstAttr returns the value of the first of the attributes that is not blank, trimmed, or "".
func firstAttr(el *element.Element, names ...string) string {
	return strings.TrimSpace(appearance.FirstNonBlank(el, names))
}

// A snippet is what matters of markup that the walk does not offer as events: that in JSON,
// or before the current element.
type snippet struct {
	text     string
	pictures int
}

// maxSnippet is how many bytes of a snippet are read.
const maxSnippet = 64 << 10

func readSnippet(source string) (s snippet) {
	var in markup.Balancer
	var text strings.Builder
	in.Reset(source[:min(len(source), maxSnippet)])
	for e := in.Next(); e.Kind != markup.EOF; e = in.Next() {
		switch {
		case e.Kind == markup.Text:
			text.WriteString(in.Text(e))
		case e.Kind == markup.End:
		case isNotRead[e.Tag]:
			in.Skip()
		case e.Tag == markup.Br:
			text.WriteByte('\n')
		case kindOf(e.Tag)&(somePicture|somePlayer) != 0:
			s.pictures++
		}
	}
	s.text = text.String()
	return s
}

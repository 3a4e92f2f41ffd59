package feedhtml

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/services"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// maxFootnotes is how many links of one body may jump inside it. The rest lead to the web page.
const maxFootnotes = 10_000

// footnotes holds the links that may jump inside the post. A target often comes after its
// link, so each is written as a choice and confirmed at the end.
type footnotes struct {
	ids    map[string]markup.Handle // the first element with each
	linked map[string]bool          // the ids that links name, once an unwrapped element has one
	links  []footnoteLink
	page   string // the item's link, without tracking parameters
}

type footnoteLink struct {
	markup.Choice
	target
}

// A target is the ids that a fragment names. A browser tries it as it is written, and then decoded.
type target struct{ written, decoded string }

func (n *footnotes) confirm(out *emitter) {
	for _, link := range n.links {
		if out.stands(n.ids[link.written]) || out.stands(n.ids[link.decoded]) {
			out.confirm(link.Choice)
		}
	}
}

func (n *footnotes) noteID(attrs []markup.Attr, h markup.Handle) {
	id := findAttr(attrs, "id")
	if id == nil || n.ids[id.Value].Written() {
		return
	}
	if n.ids == nil {
		n.ids = map[string]markup.Handle{}
	}
	n.ids[id.Value] = h
}

// keepTarget leaves an empty span with the id of an unwrapped element, such as a nav, that a link names.
// A form gets none, since it may stand between the rows of a table.
func (w *walker) keepTarget(el *element.Element) {
	if !w.policy.Footnotes || el.Tag == markup.Form || !el.Has("id") {
		return
	}
	if w.notes.linked == nil {
		w.notes.linked = w.linkedIDs()
	}
	id := w.prefixed(strings.TrimSpace(el.Get("id")))
	if w.notes.linked[id] && !w.notes.ids[id].Written() {
		attrs := []markup.Attr{{Name: "id", Value: id}}
		span := w.out.open(markup.Span, attrs)
		w.out.close(span)
		w.notes.noteID(attrs, span)
	}
}

// linkedIDs reads the whole body for the ids that its links name, since a link may come after its target.
func (w *walker) linkedIDs() map[string]bool {
	ids := map[string]bool{}
	var in element.Reader
	in.Reset(w.source, readingRules)
	for e := in.Next(); e.Kind != markup.EOF && len(ids) < maxFootnotes; e = in.Next() {
		if e.Kind != markup.Start || e.Tag != markup.A {
			continue
		}
		to, ok := w.targetInPost(in.Load(e).Get("href"))
		if ok {
			ids[to.written], ids[to.decoded] = true, true
		}
	}
	return ids
}

// keepFootnoteLink writes a link that may lead to an id in the post, and reports whether el is one.
func (w *walker) keepFootnoteLink(el *element.Element) bool {
	to, ok := w.targetInPost(el.Get("href"))
	if !ok || len(w.notes.links) >= maxFootnotes {
		return false
	}
	// Without its target the link leads to the web page. Without that too it is a span, which
	// keeps its attributes: other links may lead to its id, and its content was coloured to suit its style.
	attrs := slices.Clone(w.vetAttrs(el, markup.A))
	fallback, outside := markup.Span, slices.Clone(attrs)
	if findAttr(attrs, "href") != nil {
		fallback, outside = markup.A, w.outbound(outside)
	} else {
		attrs = slices.Insert(attrs, placeOfHref(el, attrs), markup.Attr{Name: "href"})
	}
	href := "#" + to.written
	findAttr(attrs, "href").Value = href

	choice := w.out.openChoice(markup.A, attrs, fallback, outside)
	if w.opened(el, choice.Handle, attrs) {
		w.noteLink(href)
		w.notes.links = append(w.notes.links, footnoteLink{choice, to})
	}
	return true
}

// placeOfHref returns where among the kept attributes el's href stood, so that a pass without a base writes the same.
func placeOfHref(el *element.Element, kept []markup.Attr) (n int) {
	for _, a := range el.Attrs() {
		if a.Name == "href" {
			break
		}
		if n < len(kept) && kept[n].Name == a.Name {
			n++
		}
	}
	return n
}

// targetInPost returns what a reference to a place on the item's own page names, with the prefix.
func (w *walker) targetInPost(ref string) (to target, ok bool) {
	page, fragment, _ := strings.Cut(weburl.Trim(ref), "#")
	decoded := strings.TrimSpace(cleanLine(weburl.Unescape(fragment)))
	if decoded == "" || page != "" && !w.isOwnPage(page) {
		return to, false
	}
	to.decoded = w.prefixed(decoded)
	to.written = weburl.Escape(to.decoded, markup.Spaces+"%")
	if weburl.Unescape(fragment) != fragment {
		// The id may be percent-encoded as well, and then only the same spelling finds it.
		prefix := weburl.Escape(w.prefix, "%")
		written := prefix + weburl.Escape(strings.TrimPrefix(fragment, prefix), markup.Spaces)
		if weburl.Unescape(written) == to.decoded {
			to.written = written
		}
	}
	return to, true
}

func (w *walker) isOwnPage(ref string) bool {
	base := view{w}.base()
	if w.notes.page == "" {
		w.notes.page = services.WithoutTracking(base.String())
	}
	href, err := base.Resolve(ref)
	return err == nil && services.WithoutTracking(href) == w.notes.page
}

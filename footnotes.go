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
	ids    []writtenID
	linked map[string]bool // the ids that links name, once an unwrapped element has one
	links  []footnoteLink
	page   string // the item's link, without tracking parameters
}

type writtenID struct {
	id string
	markup.Handle
}

type footnoteLink struct {
	markup.Choice
	target
}

// A target is the ids that a fragment names. A browser tries it as it is written, and then decoded.
type target struct{ written, decoded string }

func (n *footnotes) confirm(out *emitter) {
	if len(n.links) == 0 {
		return
	}
	stands := map[string]bool{}
	for _, written := range n.ids {
		if out.stands(written.Handle) {
			stands[written.id] = true
		}
	}
	for _, link := range n.links {
		if stands[link.written] || stands[link.decoded] {
			out.confirm(link.Choice)
		}
	}
}

func (n *footnotes) noteID(attrs []markup.Attr, h markup.Handle) {
	id := findAttr(attrs, "id")
	if id != nil {
		n.ids = append(n.ids, writtenID{id.Value, h})
	}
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
	if w.notes.linked[id] {
		delete(w.notes.linked, id)
		attrs := []markup.Attr{{Name: "id", Value: id}}
		span := w.out.open(markup.Span, attrs)
		w.out.close(span)
		w.notes.noteID(attrs, span)
	}
}

// linkedIDs returns the ids that links may name, which can come after their targets. It takes
// whatever follows a # in the source, since an id too many costs only an empty span.
func (w *walker) linkedIDs() map[string]bool {
	ids := map[string]bool{}
	for rest := w.source; len(ids) < maxFootnotes; {
		_, rest, _ = strings.Cut(rest, "#")
		end := strings.IndexAny(rest, `"'>`+markup.Spaces)
		if end < 0 {
			break
		}
		to, _ := w.targetInPost("#" + markup.DecodeText(rest[:end]))
		ids[to.written], ids[to.decoded] = true, true
		rest = rest[end:]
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
	attrs := w.vetAttrs(el, markup.A)
	fallback, outside := markup.Span, append(make([]markup.Attr, 0, len(attrs)+maxDerived), attrs...)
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
	if !strings.Contains(ref, "#") {
		return to, false
	}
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

package feedhtml

import (
	"maps"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// footnotes holds the links that may jump inside the post. A target often comes after its
// link, so each is written as a choice and confirmed at the end.
type footnotes struct {
	ids   map[string]markup.Handle // the first element with each; none for a target that is still sought
	links []footnoteLink
	page  string // the item's link, without tracking parameters
}

type footnoteLink struct {
	markup.Choice
	target string
	ownID  string // its id, if it loses that by becoming a span
}

func (n *footnotes) confirm(out *markup.Writer) {
	maps.DeleteFunc(n.ids, func(_ string, h markup.Handle) bool { return !out.Stands(h) })
	n.dropLostIDs()
	for _, link := range n.links {
		if n.ids[link.target].Written() {
			out.Confirm(link.Choice)
		}
	}
}

// dropLostIDs forgets the ids of links that have no target, and then of the links to those.
func (n *footnotes) dropLostIDs() {
	var lost []string
	dependants := map[string][]string{}
	for _, link := range n.links {
		if link.ownID != "" {
			dependants[link.target] = append(dependants[link.target], link.ownID)
			if !n.ids[link.target].Written() {
				lost = append(lost, link.ownID)
			}
		}
	}
	for i := 0; i < len(lost); i++ {
		delete(n.ids, lost[i])
		lost = append(lost, dependants[lost[i]]...)
		delete(dependants, lost[i])
	}
}

func noteID(w *walker, _ *element, attrs []markup.Attr) {
	if id := findAttr(attrs, "id"); id != nil {
		w.notes.note(id.Value, w.frame().handle)
	}
}

func (n *footnotes) note(id string, h markup.Handle) {
	if n.ids == nil {
		n.ids = map[string]markup.Handle{}
	}
	if !n.ids[id].Written() {
		n.ids[id] = h
	}
}

// keepTarget leaves an empty span with the id of an unwrapped element, such as a footer, that a link has named.
func (w *walker) keepTarget(el *element) {
	if len(w.notes.links) == 0 || el.Tag == markup.Form || w.policy.fateOf(el.Event) != unwrap {
		return
	}
	id := w.prefixed(strings.TrimSpace(el.get("id")))
	if h, sought := w.notes.ids[id]; sought && !h.Written() && el.has("id") {
		h = w.out.Open(markup.Span, markup.Attr{Name: "id", Value: id})
		w.out.Close(h)
		w.notes.note(id, h)
	}
}

func linkInPost(w *walker, el *element) (done bool) {
	if !el.is(markup.A) {
		w.keepTarget(el)
		return false
	}
	if name := el.find("name"); name != nil && !el.has("id") {
		el.set("id", name.Raw)
	}
	id := w.targetInPost(el.get("href"))
	if id == "" {
		return false
	}

	attrs := slices.Clone(w.allowedAttrs(el))
	fallback, outside := markup.Span, []markup.Attr(nil)
	if findAttr(attrs, "href") != nil {
		fallback, outside = markup.A, inNewTab(slices.Clone(attrs))
	} else {
		if w.tones.changed { // its content cannot count on colours that a span would lack
			w.tones.changed = false
			attrs = slices.DeleteFunc(attrs, func(a markup.Attr) bool { return a.Name == "style" })
		}
		attrs = slices.Insert(attrs, 0, markup.Attr{Name: "href"})
	}
	href := "#" + string(appendPercentEncoded(nil, id, markup.Spaces+"%"))
	findAttr(attrs, "href").Value = href

	choice := w.out.OpenChoice(markup.A, attrs, fallback, outside)
	if w.opened(choice.Handle, attrs) {
		w.sawLink(href)
		w.notes.note(id, markup.Handle{})
		link := footnoteLink{Choice: choice, target: id}
		if own := findAttr(attrs, "id"); own != nil && fallback == markup.Span {
			link.ownID = own.Value
		}
		w.notes.links = append(w.notes.links, link)
	}
	return true
}

// targetInPost returns the prefixed id that a reference to the item's own page names, or "".
func (w *walker) targetInPost(ref string) string {
	page, fragment, _ := strings.Cut(weburl.Trim(ref), "#")
	if fragment = strings.TrimSpace(cleanText(weburl.Unescape(fragment))); fragment == "" {
		return ""
	}
	if page != "" {
		if w.notes.page == "" {
			w.notes.page = withoutTracking(w.base.String())
		}
		if href, err := w.base.Resolve(page); err != nil || withoutTracking(href) != w.notes.page {
			return ""
		}
	}
	return w.prefixed(fragment)
}

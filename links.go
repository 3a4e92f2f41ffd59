package feedhtml

import "github.com/feedhtml-go/feedhtml/internal/markup"

// RFC, "Links": every link opens in a new tab, which learns nothing of the reader.
const (
	linkTarget = "_blank"
	linkRel    = "noopener noreferrer"
)

func linkURL(w *walker, a attribute) (string, bool) {
	href, ok := w.vetURL(a.value, asLink, a.Range)
	if ok && w.policy.DropTracking {
		href = withoutTracking(href)
	}
	return href, ok
}

func inNewTab(attrs []markup.Attr) []markup.Attr {
	return append(attrs, markup.Attr{Name: "target", Value: linkTarget}, markup.Attr{Name: "rel", Value: linkRel})
}

func (w *walker) link(el *element) {
	attrs := w.allowedAttrs(el)
	switch href := findAttr(attrs, "href"); {
	case href != nil:
		w.openLink(href.Value, attrs)
	case el.has("href"):
		w.replace()
	default:
		w.open(markup.A, attrs) // a place to jump to
	}
}

// openLink opens a link whose attrs hold href.
func (w *walker) openLink(href string, attrs []markup.Attr) bool {
	w.kept = inNewTab(attrs)
	written := w.open(markup.A, w.kept)
	if written {
		w.sawLink(href)
	}
	return written
}

package repair

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/services"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// nameToID makes an old-style anchor a target for footnotes.
func nameToID(el *element.Element, _ element.View) {
	if el.Has("name") && !el.Has("id") {
		el.Set("id", el.Get("name"))
	}
}

func dropTracking(el *element.Element, v element.View) {
	ref := el.Get("href")
	// A reference without a path, such as "#top", has the page's query.
	trimmed := weburl.Trim(ref)
	if inheritsQuery := (trimmed == "" || trimmed[0] == '#') && strings.Contains(v.Page(), "?"); !inheritsQuery && !strings.Contains(ref, "?") {
		return
	}
	href := v.URL(ref)
	if cleaned := services.WithoutTracking(href); cleaned != href && el.Has("href") {
		el.Set("href", cleaned)
	}
}

// labelEmptyLink passes over the anchors of headings: links to the post's own page, and links to
// a fragment where they are in a heading or the post's page is not known.
func labelEmptyLink(el *element.Element, v element.View) {
	page, _, hasFragment := strings.Cut(v.URL(el.Get("href")), "#")
	isAnchor := services.WithoutTracking(page) == services.WithoutTracking(v.Page()) || hasFragment && (v.Page() == "" || v.Within(element.InHeading))
	if el.Has("href") && !isAnchor {
		el.Fallback = weburl.Split(page).Host
	}
}

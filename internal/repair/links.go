package repair

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/services"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// nameToID makes an old-style anchor a target for footnotes.
func nameToID(el *element.Element, _ element.View) {
	if el.Tag == markup.A && !el.Has("id") {
		el.Set("id", el.Get("name"))
	}
}

// mendMailto removes the slashes from mailto://kim@example.org. With them, kim@ is read as credentials and dropped.
func mendMailto(el *element.Element, _ element.View) {
	const scheme = "mailto:"
	ref := rawAttr(el, "href")
	if len(ref) > len(scheme) && strings.EqualFold(ref[:len(scheme)], scheme) {
		el.Set("href", scheme+strings.TrimLeft(el.Get("href")[len(scheme):], "/"))
	}
}

func dropTracking(el *element.Element, v element.View) {
	ref := strings.TrimSpace(el.Get("href"))
	if ref == "" || ref[0] == '#' { // it takes the query of the post's own link
		ref = v.Page()
	}
	if !services.MayTrack(ref) || !el.Has("href") {
		return
	}
	href := v.URL(el.Get("href"))
	cleaned := services.WithoutTracking(href)
	if strings.Contains(cleaned, "ref=") {
		cleaned = services.WithoutReferrer(cleaned, weburl.Split(v.Page()).Host)
	}
	if cleaned != href {
		el.Set("href", cleaned)
	}
}

// labelEmptyLink passes over the anchors of headings: links to the post's own page, and links to
// a fragment where they are in a heading or the post's page is not known.
func labelEmptyLink(el *element.Element, v element.View) {
	page, _, hasFragment := strings.Cut(v.URL(el.Get("href")), "#")
	isOwnPage := services.WithoutTracking(page) == services.WithoutTracking(v.Page())
	isAnchor := isOwnPage || hasFragment && (v.Page() == "" || v.Within(element.InHeading))
	if el.Has("href") && !isAnchor {
		el.Fallback = weburl.Split(page).Host
	}
}

// These mark a link that a script would turn into a card.
var (
	cardMarks   = strings.Fields("data-iframely-url data-pin-do data-card-branding")
	cardClasses = strings.Fields("embedly-card twitter-timeline twitter-moment e-widget")
)

func labelCardLink(el *element.Element, v element.View) {
	if el.Tag == markup.A {
		el.Fallback = weburl.Split(v.URL(el.Get("href"))).Host
	}
}

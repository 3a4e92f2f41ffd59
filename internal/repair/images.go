package repair

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

func dropPixel(el *element.Element, v element.View) {
	switch {
	case appearance.IsPixel(el, v):
		el.Removed = true
	case element.Pixels(el.Get("width")) <= 1 && element.Pixels(el.Get("height")) <= 1:
		el.Unset("width", "height") // without its style it would become one
	}
}

func fallBackToAlt(el *element.Element, _ element.View) { el.Fallback = el.Get("alt") }

// A lazyLoader does what a lazy loader's script would have done. It remembers the last image or
// iframe, in case its twin for browsers without scripts is beside it.
type lazyLoader struct {
	ref          string
	contentCount int // once it is written
	inNoscript   bool
}

func newLazyLoader() Func { return new(lazyLoader).edit }

func (last *lazyLoader) edit(el *element.Element, v element.View) {
	if el.Namespace != markup.InHTML {
		return
	}
	if appearance.IsPlaceholder(el, el.Get("src")) {
		switch {
		case promote(el, "src", appearance.LazySources):
			if appearance.IsPixel(el, v) && appearance.IsPictureFile(el.Get("src")) {
				el.Unset("width", "height") // they were the placeholder's
			}
		case appearance.Parked(el, appearance.LazySrcsets) != "":
			el.Unset("src")
		case el.Tag == markup.Img && !el.IsMade() && isBeforeNoscriptImage(el.Source()[el.To:]):
			el.Removed = true
			return
		}
	}
	if first, _, _ := weburl.NextCandidate(el.Get("srcset")); appearance.IsPlaceholder(el, first) {
		if promote(el, "srcset", appearance.LazySrcsets) {
			promote(el, "sizes", appearance.LazySizes)
		} else if weburl.Scheme(first) == "data" && appearance.Parked(el, appearance.LazySources) != "" {
			el.Unset("srcset") // it would win over the real src
		}
	}
	el.Removed = (el.Tag == markup.Img || el.Tag == markup.Iframe) && el.CSS("display") != "none" && last.isTwin(el, v)
}

// isBeforeNoscriptImage looks ahead in the source, for a placeholder whose script knew the
// real URL from elsewhere.
func isBeforeNoscriptImage(rest string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(rest, markup.Spaces), "<noscript>")
	return ok && strings.HasPrefix(strings.TrimLeft(rest, markup.Spaces), "<img ")
}

func promote(el *element.Element, name string, from []string) bool {
	parked := appearance.Parked(el, from)
	if parked != "" {
		el.Set(name, parked)
	}
	return parked != ""
}

// isTwin reports whether el repeats what was shown just before it, one of them inside noscript.
func (last *lazyLoader) isTwin(el *element.Element, v element.View) bool {
	ref := el.Get("src")
	if ref == "" {
		ref, _, _ = weburl.NextCandidate(el.Get("srcset"))
	}
	before := *last
	*last = lazyLoader{ref, v.ContentCount() + 1, v.Within(element.InNoscript)}
	if ref == "" || before.ref == "" || before.contentCount != v.ContentCount() || before.inNoscript == last.inNoscript {
		return false
	}
	if href := v.URL(ref); ref != before.ref && (href == "" || href != v.URL(before.ref)) {
		return false
	}
	*last = lazyLoader{}
	return true
}

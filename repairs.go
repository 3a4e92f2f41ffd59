package feedhtml

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// isUndisplayed reports whether el is hidden by a style that the subset would keep.
func isUndisplayed(w *walker, el *element) bool {
	return el.css("display") == "none" && w.policy.fateOf(el.Event) == keep
}

func isHidden(_ *walker, el *element) bool {
	if el.is(markup.Iframe) {
		return isHiddenFrame(el)
	}
	// Content that is hidden "until-found" is meant to be read.
	return el.has("hidden") && markup.Lower(el.get("hidden")) != "until-found"
}

// isHiddenFrame lets width:0 alone pass: Datawrapper writes it beside a min-width.
func isHiddenFrame(el *element) bool {
	return el.has("hidden") || el.css("display") == "none" || el.css("visibility") == "hidden" ||
		isTiny(el, "width") && isTiny(el, "height") ||
		!el.has("style") && (isTiny(el, "width") || isTiny(el, "height"))
}

// isTiny lets the style decide before the attribute: Next.js writes width="0" beside width:100%.
func isTiny(el *element, dimension string) bool {
	length := lastValue(el, func(d declaration) bool { return d.name == dimension })
	return inPixels(cmp.Or(length, el.get(dimension))) <= 1
}

func isPixel(el *element) bool {
	return el.is(markup.Img) && isTiny(el, "width") && isTiny(el, "height")
}

func dropPixel(w *walker, el *element) (done bool) {
	if isPixel(el) {
		w.skip()
		return true
	}
	if el.is(markup.Img) && inPixels(el.get("width")) <= 1 && inPixels(el.get("height")) <= 1 {
		el.unsetSize() // without its style it would become one
	}
	return false
}

func (el *element) unsetSize() {
	el.unset("width")
	el.unset("height")
}

func directionToDir(_ *walker, el *element) (done bool) {
	if direction := el.css("direction"); direction == "rtl" || direction == "ltr" {
		el.set("dir", direction)
	}
	return false
}

func drawTaskBox(w *walker, el *element) (done bool) {
	if !el.is(markup.Input) || markup.Lower(el.get("type")) != "checkbox" || el.css("display") == "none" {
		return false
	}
	if el.has("checked") {
		w.out.Text("☑")
	} else {
		w.out.Text("☐")
	}
	return true
}

// labelEmptyLink passes over links to the post's own page: those are the anchors of headings.
func labelEmptyLink(w *walker, _ *element, attrs []markup.Attr) {
	if href := findAttr(attrs, "href"); href != nil {
		if page, _, _ := strings.Cut(href.Value, "#"); page != w.base.String() {
			w.out.FillIfEmpty(weburl.Split(page).Host)
		}
	}
}

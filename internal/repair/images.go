package repair

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

func dropPixel(el *element.Element, v element.View) {
	switch {
	case appearance.IsPixel(el, v), appearance.CallsMatomo(el), v.Within(element.InNoscript) && appearance.IsCounter(el, v):
		el.Removed = true
	case element.Pixels(el.Get("width")) <= 1 && element.Pixels(el.Get("height")) <= 1:
		el.Unset("width", "height") // without its style it would become one
	}
}

func fallBackToAlt(el *element.Element, _ element.View) { el.Fallback = el.Get("alt") }

// A lazyLoader does what a lazy loader's script would have done. It remembers the last image or
// iframe, in case its twin for browsers without scripts is beside it.
type lazyLoader struct {
	tag          markup.Tag
	ref          string
	contentCount int // once it is written
	inNoscript   bool
}

func newLazyLoader() Func { return new(lazyLoader).edit }

func (last *lazyLoader) edit(el *element.Element, v element.View) {
	switch {
	case el.Namespace != markup.InHTML:
	case el.Tag == markup.Video, el.Tag == markup.Audio:
		loadMedia(el, v)
	case el.Tag == markup.Source:
		loadImage(el, v)
	case el.Tag == markup.Iframe:
		if href := parkedURL(el, v, "src", appearance.LazySources); href != "" && !v.IsPlayer(frameURL(el, v).String()) {
			el.Set("src", href)
		}
		el.Removed = last.isTwin(el, v)
	default:
		loadImage(el, v)
		el.Removed = givesWayToNoscript(el, v) || last.isTwin(el, v)
	}
}

func loadImage(el *element.Element, v element.View) {
	src, srcset := parkedURL(el, v, "src", appearance.LazySources), parkedURL(el, v, "srcset", appearance.LazySrcsets)
	if src != "" {
		el.Set("src", src)
		isPicture := appearance.IsPictureFile(src) && !appearance.IsBlankImage(src) || srcset != "" || !markup.IsBlank(el.Get("alt"))
		if isPicture && appearance.IsPixel(el, v) {
			el.Unset("width", "height") // they were the placeholder's
		}
	}
	switch shown := firstURL(el.Get("srcset")); {
	case srcset != "":
		el.Set("srcset", srcset)
		if sizes := appearance.Parked(el, appearance.LazySizes); sizes != "" {
			el.Set("sizes", sizes)
		}
		if ref := el.Get("src"); src == "" && (weburl.Scheme(ref) == "data" || appearance.IsBlankImage(ref)) {
			el.Unset("src")
		}
	case src != "" && (weburl.Scheme(shown) == "data" || appearance.IsBlankImage(shown)):
		el.Unset("srcset") // it would win over the real src
	}
}

func loadMedia(el *element.Element, v element.View) {
	poster := parkedURL(el, v, "poster", appearance.LazyPosters)
	switch src := parkedURL(el, v, "src", appearance.LazySources); {
	case src == "":
	case appearance.IsPictureFile(src):
		if poster == "" && appearance.IsBlankImage(el.Get("poster")) {
			poster = src
		}
	case appearance.IsBlankImage(el.Get("src")) && !hasSource(el): // a src would win over every source
		el.Set("src", src)
	}
	if poster != "" {
		el.Set("poster", poster)
	}
}

func hasSource(media *element.Element) bool {
	for e := range media.Content() {
		if e.Kind == markup.Start && e.Tag == markup.Source && !appearance.IsBlankImage(media.Peek(e).Get("src")) {
			return true
		}
	}
	return false
}

// parkedURL returns the value that a script would give an attribute which has only a placeholder, or "".
// It passes over what would not load, so that nothing which works is given up for it.
func parkedURL(el *element.Element, v element.View, name string, parkedIn []string) string {
	if !slices.ContainsFunc(el.Attrs(), func(a markup.SourceAttr) bool { return strings.Contains(a.Name, "-") }) {
		return ""
	}
	urlIn := weburl.Trim
	if name == "srcset" {
		urlIn = firstURL
	}
	shown := urlIn(el.Get(name))
	for _, from := range parkedIn {
		value := el.Get(from)
		ref := urlIn(value)
		if ref == "" || isTemplate(value) || isFlag(ref, shown != "") || appearance.IsBlankImage(ref) && !appearance.IsMissing(shown) {
			continue
		}
		href := v.URL(ref)
		if loads := weburl.IsWeb(href) || href != "" && el.Tag == markup.Img; loads && !appearance.IsMissing(ref) &&
			(appearance.IsPlaceholder(el, shown) || appearance.IsBlankImage(shown) || v.URL(shown) == "") {
			return value
		}
	}
	return ""
}

func firstURL(srcset string) string {
	ref, _, _ := weburl.NextCandidate(srcset)
	return ref
}

// templateMarks begin what a script would fill in, as in shoe_{width}x.jpg.
var templateMarks = []string{"{", "%7B", "%7b", "<%", "[[", "[width]", "__WIDTH__"}

func isTemplate(ref string) bool {
	return weburl.Scheme(ref) != "data" && slices.ContainsFunc(templateMarks, func(mark string) bool { return strings.Contains(ref, mark) })
}

var flagWords = ascii.Set("true false yes no on off 0 1 lazy eager auto loaded done none null undefined")

// isFlag reports whether a value is a setting and not a URL. In doubt, what is shown already wins.
func isFlag(value string, hasURL bool) bool {
	isNumber := ascii.MadeOf(value, ascii.Digits+".")
	return isNumber || flagWords[markup.Lower(value)] || hasURL && !strings.ContainsAny(value, "./")
}

// givesWayToNoscript reports whether el is a placeholder whose picture follows in a noscript:
// its script knew the real URL from elsewhere.
func givesWayToNoscript(el *element.Element, v element.View) bool {
	if !appearance.IsBlankImage(el.Get("src")) || !appearance.IsBlankImage(firstURL(el.Get("srcset"))) || v.Within(element.AfterSource) {
		return false
	}
	next := markup.Noscript
	for e := range el.Following() {
		switch {
		case e.Kind == markup.End && e.Tag == markup.Img, e.Kind == markup.Text && markup.IsBlank(e.In(el.Source())):
		case e.Kind != markup.Start || e.Tag != next:
			return false
		case next == markup.Noscript:
			next = markup.Img
		default:
			twin := el.Peek(e)
			return !appearance.IsMissing(twin.Get("src")) && v.URL(twin.Get("src")) != "" && !appearance.IsCounter(twin, v) && !appearance.IsConcealed(twin)
		}
	}
	return false
}

// isTwin reports whether el repeats what was shown just before it, one of them inside noscript.
func (last *lazyLoader) isTwin(el *element.Element, v element.View) bool {
	if appearance.IsConcealed(el) || v.Within(element.InConcealed) {
		return false
	}
	ref := el.Get("src")
	if ref == "" {
		ref = firstURL(el.Get("srcset"))
	}
	if el.Tag == markup.Iframe {
		ref, _, _ = strings.Cut(ref, "?") // a player's twin often has other options
	}
	before := *last
	*last = lazyLoader{el.Tag, ref, v.ContentCount() + 1, v.Within(element.InNoscript)}
	if ref == "" || before.ref == "" || before.tag != el.Tag || before.contentCount != v.ContentCount() || before.inNoscript == last.inNoscript {
		return false
	}
	if href := v.URL(ref); ref != before.ref && (href == "" || href != v.URL(before.ref)) {
		return false
	}
	*last = lazyLoader{}
	return true
}

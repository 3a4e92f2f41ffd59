package repair

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// loadLazySources does what a lazy loader's script would have done.
func loadLazySources(el *element.Element, v element.View) {
	if el.Namespace != markup.InHTML {
		return
	}
	switch el.Tag {
	case markup.Img, markup.Source:
		loadImage(el, v)
	case markup.Video, markup.Audio:
		loadMedia(el, v)
	case markup.Iframe:
		href := parkedURL(el, v, "src", appearance.LazySources)
		if href != "" && !v.IsPlayer(frameURL(el, v).String()) {
			el.Set("src", href)
		}
	}
}

func loadImage(el *element.Element, v element.View) {
	src := parkedURL(el, v, "src", appearance.LazySources)
	srcset := parkedURL(el, v, "srcset", appearance.LazySrcsets)
	if src != "" {
		el.Set("src", src)
		isPicture := appearance.IsPictureFile(src) && !appearance.IsBlankImage(src) ||
			srcset != "" || firstAttr(el, "alt") != ""
		if isPicture && appearance.IsPixel(el, v) {
			el.Unset("width", "height") // they were the placeholder's
			el.Resized = true
		}
	}
	switch {
	case srcset != "":
		el.Set("srcset", srcset)
		if sizes := firstAttr(el, appearance.LazySizes...); sizes != "" {
			el.Set("sizes", sizes)
		}
		if src == "" && isInlineOrBlank(el.Get("src")) {
			el.Unset("src")
		}
	case src != "" && isInlineOrBlank(firstURL(el.Get("srcset"))):
		el.Unset("srcset") // it would win over the real src
	}
}

func isInlineOrBlank(ref string) bool {
	return weburl.Scheme(ref) == "data" || appearance.IsBlankImage(ref)
}

func loadMedia(el *element.Element, v element.View) {
	poster := parkedURL(el, v, "poster", appearance.LazyPosters)
	src := parkedURL(el, v, "src", appearance.LazySources)
	switch {
	case src == "":
	case appearance.IsPictureFile(src):
		if poster == "" && appearance.IsBlankImage(el.Get("poster")) {
			poster = src
		}
	case appearance.IsBlankImage(el.Get("src")) && !el.Holds(isRealSource): // a src would win over every source
		el.Set("src", src)
	}
	if poster != "" {
		el.Set("poster", poster)
	}
}

func isRealSource(el *element.Element) bool {
	return el.Tag == markup.Source && !appearance.IsBlankImage(el.Get("src"))
}

// parkedURL returns the value that a script would give an attribute which has only a placeholder, or "".
// It passes over what would not load, so that nothing which works is given up for it.
func parkedURL(el *element.Element, v element.View, name string, parkedIn []string) string {
	urlIn := weburl.Trim
	if name == "srcset" {
		urlIn = firstURL
	}
	shown := urlIn(el.Get(name))
	for _, from := range parkedIn {
		value := el.Get(from)
		ref := urlIn(value)
		if appearance.IsMissing(ref) || appearance.IsTemplate(value) || isFlag(ref, shown != "") ||
			appearance.IsBlankImage(ref) && !appearance.IsMissing(shown) {
			continue
		}
		href := v.URL(ref)
		loads := weburl.IsWeb(href) || href != "" && el.Tag == markup.Img
		if loads && (appearance.IsPlaceholder(el, shown) || appearance.IsBlankImage(shown) || v.URL(shown) == "") {
			return value
		}
	}
	return ""
}

func firstURL(srcset string) string {
	ref, _, _ := weburl.NextCandidate(srcset)
	return ref
}

var flagWords = markup.Set("true false yes no on off 0 1 lazy eager auto loaded done none null undefined")

// isFlag reports whether a value is a setting and not a URL. In doubt, what is shown already wins.
func isFlag(value string, hasURL bool) bool {
	isNumber := markup.MadeOf(value, markup.Digits+".")
	return isNumber || flagWords[markup.Lower(value)] || hasURL && !strings.ContainsAny(value, "./")
}

// A shownMedia is an image or an iframe whose twin may come next.
type shownMedia struct {
	tag          markup.Tag
	ref          string
	contentCount int // once it is written
	inNoscript   bool
}

// dropTwin shows a picture or a player once where it has a twin for browsers without scripts.
func (m *memory) dropTwin(el *element.Element, v element.View) {
	el.Removed = el.Namespace == markup.InHTML && (givesWayToNoscript(el, v) || m.lastShown.isTwin(el, v))
}

// givesWayToNoscript reports whether el is a placeholder whose picture follows in a noscript:
// its script knew the real URL from elsewhere.
func givesWayToNoscript(el *element.Element, v element.View) bool {
	twin := appearance.NoscriptTwin(el)
	if twin == nil {
		return false
	}
	isPlaceholder := appearance.IsBlankImage(el.Get("src")) && appearance.IsBlankImage(firstURL(el.Get("srcset")))
	twinLoads := !appearance.IsMissing(twin.Get("src")) && v.URL(twin.Get("src")) != ""
	return isPlaceholder && twinLoads && !v.Within(element.AfterSource) &&
		!appearance.IsCounter(twin, v) && !appearance.IsConcealed(twin)
}

// isTwin reports whether el repeats what was shown just before it, one of them inside noscript.
func (last *shownMedia) isTwin(el *element.Element, v element.View) bool {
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
	*last = shownMedia{el.Tag, ref, v.ContentCount() + 1, v.Within(element.InNoscript)}
	isPair := before.tag == el.Tag && before.contentCount == v.ContentCount() && before.inNoscript != last.inNoscript
	if !isPair || ref == "" || before.ref == "" || cmp.Or(v.URL(ref), ref) != cmp.Or(v.URL(before.ref), before.ref) {
		return false
	}
	*last = shownMedia{}
	return true
}

package feedhtml

import (
	"path"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// Where lazy loaders park an attribute, the most trusted first.
var (
	lazySources = []string{"data-src", "data-lazy-src", "data-original", "data-lazy", "data-lazyload", "data-actualsrc", "data-original-src", "data-echo"}
	lazySrcsets = []string{"data-srcset", "data-lazy-srcset", "data-original-set"}
	lazySizes   = []string{"data-sizes", "data-lazy-sizes"}
)

// placeholderWords are what the file names of stand-in images are made of.
var placeholderWords = setOf("placeholder blank spacer transparent pixel 1x1 lazy lazyload loading loader spinner grey gray empty dummy lqip")

// A twin is the last image or iframe, in case its copy for browsers without scripts is beside it.
type twin struct {
	url        string
	shown      int // Writer.Shown once it is written
	inNoscript bool
}

func loadLazy(w *walker, el *element) (done bool) {
	if !el.is(markup.Img) && !el.is(markup.Iframe) && !el.is(markup.Source) && !el.is(markup.Video) {
		return false
	}
	if isPlaceholder(el, el.get("src")) {
		hasSource := promote(el, "src", lazySources)
		if !hasSource && firstOf(el, lazySrcsets) != nil {
			el.unset("src")
		}
	}
	if first, _, _ := nextCandidate(el.get("srcset")); isPlaceholder(el, first) {
		if promote(el, "srcset", lazySrcsets) {
			promote(el, "sizes", lazySizes)
		} else if firstOf(el, lazySources) != nil && weburl.Scheme(first) == "data" {
			el.unset("srcset") // it would win over the real src
		}
	}
	if (el.Tag == markup.Img || el.Tag == markup.Iframe) && w.isTwin(el) {
		w.skip()
		return true
	}
	return false
}

func isPlaceholder(el *element, ref string) bool {
	ref = weburl.Trim(ref)
	if scheme := weburl.Scheme(ref); ref == "" || ref == "#" || scheme == "data" || scheme == "about" {
		return true
	}
	if firstOf(el, lazySources) == nil && firstOf(el, lazySrcsets) == nil {
		return false
	}
	file, _, _ := strings.Cut(ref, "?")
	words := strings.FieldsFunc(markup.Lower(path.Base(file)), func(r rune) bool { return r == '-' || r == '_' || r == '.' })
	return el.hasClass("lazyload") || el.hasClass("lazy") || slices.ContainsFunc(words, func(word string) bool { return placeholderWords[word] })
}

func firstOf(el *element, names []string) *markup.SourceAttr {
	for _, name := range names {
		if a := el.find(name); a != nil && !markup.IsBlank(a.Raw) {
			return a
		}
	}
	return nil
}

func promote(el *element, name string, from []string) bool {
	parked := firstOf(el, from)
	if parked != nil {
		el.set(name, parked.Raw)
	}
	return parked != nil
}

// isTwin reports whether el repeats what was shown just before it, one of them inside noscript.
func (w *walker) isTwin(el *element) bool {
	ref := el.get("src")
	if ref == "" {
		ref, _, _ = nextCandidate(el.get("srcset"))
	}
	last := w.twin
	w.twin = twin{ref, w.out.Shown() + 1, w.within(inNoscript)}
	if ref == "" || last.url == "" || last.shown != w.out.Shown() || last.inNoscript == w.twin.inNoscript {
		return false
	}
	one, _ := w.base.Resolve(last.url)
	other, _ := w.base.Resolve(ref)
	if one == "" || one != other {
		return false
	}
	w.twin = twin{}
	return true
}

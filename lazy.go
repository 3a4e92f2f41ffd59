package feedhtml

import (
	"path"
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

// pictureTypes are those of real pictures. Counters are GIFs, or have no extension.
var pictureTypes = setOf(".jpg .jpeg .png .webp .avif .svg")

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
		switch {
		case promote(el, "src", lazySources):
			if isPixel(el) && pictureTypes[path.Ext(fileName(el.get("src")))] {
				el.unsetSize() // it was the placeholder's
			}
		case firstOf(el, lazySrcsets) != nil:
			el.unset("src")
		case el.Tag == markup.Img && isBeforeNoscriptImage(w.source[el.To:]):
			w.skip()
			return true
		}
	}
	if first, _, _ := nextCandidate(el.get("srcset")); isPlaceholder(el, first) {
		if promote(el, "srcset", lazySrcsets) {
			promote(el, "sizes", lazySizes)
		} else if firstOf(el, lazySources) != nil && weburl.Scheme(first) == "data" {
			el.unset("srcset") // it would win over the real src
		}
	}
	if (el.Tag == markup.Img || el.Tag == markup.Iframe) && el.css("display") != "none" && w.isTwin(el) {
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
	return el.hasClass("lazyload") || el.hasClass("lazy") || hasPart(fileName(ref), placeholderWords)
}

func fileName(ref string) string {
	file, _, _ := strings.Cut(ref, "?")
	return markup.Lower(path.Base(file))
}

// hasPart reports whether a name such as a-b_c.d has one of the words as a part.
func hasPart(name string, words map[string]bool) bool {
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '-' || r == '_' || r == '.' || r == ' ' }) {
		if words[part] {
			return true
		}
	}
	return false
}

// isBeforeNoscriptImage looks ahead in the source, for a placeholder whose script knew the
// real URL from elsewhere.
func isBeforeNoscriptImage(rest string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(rest, markup.Spaces), "<noscript>")
	return ok && strings.HasPrefix(strings.TrimLeft(rest, markup.Spaces), "<img ")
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

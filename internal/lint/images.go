package lint

import (
	"math"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

func (a *Auditor) adviseImage(el *element.Element, attrs []markup.Attr) {
	if a.showsPlaceholder {
		a.NoSource(el)
		return
	}
	if a.view.Within(element.InNoscript) {
		a.noscriptImage = fileName(el.Get("src"))
	}
	if appearance.IsPixel(el, a.view) {
		return
	}
	a.adviseInsecure(el, attrs)
	if !el.Has("alt") {
		a.Report(ImgAlt, el.Range)
	}
	_, heightUnit := element.SplitLength(el.CSS("height"))
	isEmoji := heightUnit == "em"
	if !isEmoji && (!el.Has("width") || !el.Has("height")) {
		a.submit(ImgDimensions.at(el.Range, a.sizeImage(el)...))
	}
}

// showsPlaceholder reports whether all that an image shows is a lazy loader's placeholder.
func showsPlaceholder(el *element.Element) bool {
	lazySource := appearance.FirstNonBlank(el, appearance.LazySources)
	if lazySource == "" {
		return false
	}
	src := el.Get("src")
	if lazySource == src || weburl.Scheme(src) != "data" && el.Has("srcset") {
		return false
	}
	// A loader's class alone may mean that src is a smaller copy, with a name like the real one's.
	return appearance.IsPlaceholder(el, src) && fileName(src) != fileName(lazySource)
}

// NoSource tells of an image that has nothing to show.
func (a *Auditor) NoSource(el *element.Element) {
	switch {
	case a == nil:
	case appearance.NoscriptTwin(el) != nil:
		a.Report(imageWithCopy, el.Range)
	default:
		a.submit(ImageSource.at(el.Range, a.loadImage(el)...))
	}
}

// loadImage does what a lazy loader's script would have done.
func (a *Auditor) loadImage(el *element.Element) (edits []Edit) {
	src := weburl.Trim(appearance.FirstNonBlank(el, appearance.LazySources))
	srcset := appearance.FirstNonBlank(el, appearance.LazySrcsets)
	if src == "" {
		src, _, _ = weburl.NextCandidate(srcset)
	}
	isURL := strings.ContainsAny(src, "./") && !appearance.IsTemplate(src) && weburl.IsWeb(a.view.URL(src))
	isShownAlready := a.noscriptImage != "" && fileName(src) == a.noscriptImage
	if !isURL || isShownAlready || appearance.IsBlankImage(src) {
		return nil
	}
	if appearance.IsPixel(el, a.view) {
		if markup.IsBlank(el.Get("alt")) || !el.Has("width") || !el.Has("height") {
			return nil // it may be a counter
		}
		// The size is the placeholder's.
		edits = append(removeAttribute(el, el.Find("width")), removeAttribute(el, el.Find("height"))...)
	}
	edits = append(edits, setAttribute(el, "src", src)...)
	if srcset == "" && el.Has("srcset") {
		srcset = weburl.AsOneCandidate(src) // the placeholder there would win over src
	}
	if srcset != "" && !appearance.IsTemplate(srcset) {
		edits = append(edits, setAttribute(el, "srcset", srcset)...)
	}
	return edits
}

// observeLazySource reports a picture's source that has a placeholder, which wins over the image.
func (a *Auditor) observeLazySource(el *element.Element) {
	shown, _, _ := weburl.NextCandidate(el.Get("srcset"))
	srcset := appearance.FirstNonBlank(el, appearance.LazySrcsets)
	if shown != "" && srcset != "" && appearance.IsBlankImage(shown) && !appearance.IsTemplate(srcset) {
		a.submit(ImageSource.at(el.Range, setAttribute(el, "srcset", srcset)...))
		a.showsPlaceholder = true
	}
}

// AutoSizes tells of a sizes attribute that loses its auto, and keeps the rest.
func (a *Auditor) AutoSizes(attr *markup.SourceAttr, rest string) {
	if a == nil {
		return
	}
	r := SizesAuto.at(attr.Range, removeAttribute(a.el, attr)...)
	if rest != "" {
		r.edits = setAttribute(a.el, attr.Name, rest)
	}
	a.submit(r)
}

// BadDimension tells of a width or a height that is dropped, since it is no positive whole number.
func (a *Auditor) BadDimension(attr *markup.SourceAttr, value string) {
	if a == nil {
		return
	}
	r := DimensionValue.at(attr.Range)
	length := markup.Lower(strings.TrimSpace(value))
	n, unit := element.SplitLength(length)
	switch {
	case unit == "%" && attr.Name == "width" && appearance.KeptCSS(a.el, a.view, "width") != "":
		a.Report(AttributeRemoved, attr.Range, attr.Name) // the style has the say anyway
		return
	case unit == "%" && attr.Name == "width" && n > 0:
		r.edits = a.addStyle(a.el.Event, "width:"+length) // the attribute stays, for readers that drop styles
	case n >= 1 && (unit == "" || unit == "px"):
		r.edits = setAttribute(a.el, attr.Name, wholePixels(n))
	case length == "auto":
		r.edits = removeAttribute(a.el, attr) // browsers ignore it
	}
	a.submit(r, attr.Name, value)
}

// maxSide is far above any picture's size in pixels.
const maxSide = 1 << 20

func wholePixels(n float64) string { return strconv.Itoa(int(min(max(math.Round(n), 1), maxSide))) }

// completeSize gives an element those of width and height that it lacks, in the proportions of a size.
// It returns no edit if the one that it has is not in pixels.
func completeSize(el *element.Element, width, height float64) (edits []Edit) {
	scale := 1.0
	if el.Has("width") {
		scale = element.Pixels(el.Get("width")) / width
	} else if el.Has("height") {
		scale = element.Pixels(el.Get("height")) / height
	}
	isKnown := width > 0 && height > 0 && scale > 0
	if !isKnown {
		return nil
	}
	if !el.Has("width") {
		edits = setAttribute(el, "width", wholePixels(width*scale))
	}
	if !el.Has("height") {
		edits = append(edits, setAttribute(el, "height", wholePixels(height*scale))...)
	}
	return edits
}

// sizeImage completes an image's width and height, and leaves it as large as it was.
func (a *Auditor) sizeImage(el *element.Element) []Edit {
	cssWidth, cssHeight := el.CSS("width"), el.CSS("height")
	width, height := element.Pixels(cssWidth), element.Pixels(cssHeight)
	if width >= 1 && height >= 1 {
		return completeSize(el, width, height)
	}
	width, height = a.naturalSize(el)
	edits := completeSize(el, width, height)
	if edits == nil {
		return nil
	}
	// A side that was free to follow the other must stay so.
	hasMaxWidth, hasMaxHeight := el.CSS("max-width") != "", el.CSS("max-height") != ""
	widthFollows := cssHeight != "" && cssHeight != "auto" || hasMaxHeight
	heightFollows := cssWidth != "" || hasMaxWidth || hasMaxHeight
	var free []string
	if !el.Has("width") && cssWidth == "" && widthFollows {
		free = append(free, "width:auto")
	}
	if !el.Has("height") && cssHeight == "" && heightFollows {
		free = append(free, "height:auto")
	}
	if free == nil {
		return edits
	}
	if style := a.addStyle(el.Event, free...); style != nil {
		return append(edits, style...)
	}
	return nil
}

// originalSizes begin the attributes in which Blogger and Tumblr note the size of the uploaded file.
var originalSizes = []string{"data-original-", "data-orig-"}

// naturalSize returns the size that an image has by itself, or zeros. If the image has a width or
// a height already, only the proportions are sure.
func (a *Auditor) naturalSize(el *element.Element) (width, height float64) {
	hasOneSide := el.Has("width") || el.Has("height")
	_, descriptor, _ := weburl.NextCandidate(el.Get("srcset"))
	if !hasOneSide && strings.HasSuffix(strings.TrimSpace(descriptor), "w") {
		return 0, 0 // it is as wide as sizes says, and src may be a thumbnail
	}
	if w, h, _ := a.imageSize(el.Get("src")); w > 0 {
		return float64(w), float64(h)
	}
	for _, prefix := range originalSizes {
		if hasOneSide && el.Has(prefix+"width") {
			return element.Pixels(el.Get(prefix + "width")), element.Pixels(el.Get(prefix + "height"))
		}
	}
	return 0, 0
}

package lint

import (
	"slices"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// The RFC's advice to authors, on what the walker keeps.

// rfcSize is the size in bytes past which the RFC lets a reader truncate a body.
const rfcSize = 128 << 10

// playbackAttributes make a video play like an animated picture.
var playbackAttributes = []string{"autoplay", "loop", "muted"}

// Kept tells of an element that is written, with these attributes.
func (a *Auditor) Kept(el *element.Element, attrs []markup.Attr) {
	if a == nil {
		return
	}
	switch el.Tag {
	case markup.Audio, markup.Video, markup.Source:
		a.playable = a.playable || slices.ContainsFunc(attrs, func(attr markup.Attr) bool { return attr.Name == "src" })
		a.adviseInsecure(el, attrs)
	case markup.Track:
		a.adviseInsecure(el, attrs)
	case markup.H1:
		a.Report(H1, el.Range)
	case markup.Img:
		a.adviseImage(el, attrs)
	case markup.A:
		a.noteLink(el)
	}
}

func (a *Auditor) adviseImage(el *element.Element, attrs []markup.Attr) {
	if a.isStandIn {
		a.NoSource(el)
		return
	}
	if appearance.IsPixel(el, a.view) {
		return
	}
	a.adviseInsecure(el, attrs)
	if !el.Has("alt") {
		a.Report(ImgAlt, el.Range)
	}
	_, heightUnit := element.SplitLength(el.CSS("height"))
	if isEmoji := heightUnit == "em"; !isEmoji && (!el.Has("width") || !el.Has("height")) {
		a.Report(ImgDimensions, el.Range)
	}
}

// isStandIn reports whether all that an image shows is a lazy loader's placeholder.
func isStandIn(el *element.Element) bool {
	parked := appearance.Parked(el, appearance.LazySources)
	if parked == "" {
		return false
	}
	src := el.Get("src")
	if parked == src || weburl.Scheme(src) != "data" && el.Has("srcset") {
		return false
	}
	// A loader's class alone may mean that src is a smaller copy, with a name like the real one's.
	return appearance.IsPlaceholder(el, src) && fileName(src) != fileName(parked)
}

// NoSource tells of an image that has nothing to show.
func (a *Auditor) NoSource(el *element.Element) {
	switch {
	case a == nil:
	case isBeforeNoscriptImage(el):
		a.tell(imageWithCopy.at(el.Range))
	default:
		a.Report(ImageSource, el.Range)
	}
}

func isBeforeNoscriptImage(el *element.Element) bool {
	rest := el.Source()[el.To:]
	for _, tag := range []string{"<noscript>", "<img"} {
		rest = strings.TrimLeft(rest, markup.Spaces)
		if markup.Lower(rest[:min(len(rest), len(tag))]) != tag {
			return false
		}
		rest = rest[len(tag):]
	}
	return true
}

// NoControls tells of an audio or a video that gains controls.
func (a *Auditor) NoControls(el *element.Element) {
	switch {
	case a == nil:
	case slices.ContainsFunc(playbackAttributes, el.Has):
		a.tell(autoplayOnly.at(el.Range), el.Name())
	default:
		a.Report(MediaControls, el.Range, el.Name())
	}
}

// noteLink remembers a link that must have a label. An anchor beside a heading need not.
func (a *Auditor) noteLink(el *element.Element) {
	href := el.Find("href")
	if href == nil || el.Has("aria-hidden") || el.Reopened() {
		return
	}
	if isAnchor := strings.Count(href.Raw, "#") > strings.Count(href.Raw, "&#"); !isAnchor {
		a.link = el.Range
	}
}

func (a *Auditor) adviseLink(start markup.Event, content outcome) {
	if a.link == start.Range && !content.isShown && !content.isReported && a.view.Encloses(a.view.Here(), markup.Unknown) {
		a.Report(EmptyLink, start.Range)
	}
}

func (a *Auditor) adviseSize(size int) {
	if size > rfcSize {
		a.found.Add(BodySize, 0, len(a.found.Source), strconv.Itoa((size+1023)/1024))
	}
}

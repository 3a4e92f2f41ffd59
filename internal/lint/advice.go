package lint

import (
	"slices"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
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
		a.mediaHasSource = a.mediaHasSource ||
			slices.ContainsFunc(attrs, func(attr markup.Attr) bool { return attr.Name == "src" })
		a.adviseInsecure(el, attrs)
	case markup.Track:
		a.adviseInsecure(el, attrs)
	case markup.H1:
		a.adviseH1(el)
	case markup.Img:
		a.adviseImage(el, attrs)
	case markup.A:
		a.observeLink(el)
	}
}

// NoControls tells of an audio or a video that gains controls.
func (a *Auditor) NoControls(el *element.Element) {
	if a == nil {
		return
	}
	r := MediaControls.at(el.Range, setAttribute(el, "controls", "")...)
	if slices.ContainsFunc(playbackAttributes, el.Has) {
		r.rule = autoplayOnly
	}
	a.submit(r, el.Name())
}

// observeLink remembers a link that must have a label. An anchor beside a heading need not.
func (a *Auditor) observeLink(el *element.Element) {
	href := el.Find("href")
	if href == nil || el.Has("aria-hidden") || el.Reopened() {
		return
	}
	isAnchor := strings.Count(href.Raw, "#") > strings.Count(href.Raw, "&#") // the # of &#38; starts no fragment
	if !isAnchor {
		a.linkNeedingLabel = el.Range
	}
}

func (a *Auditor) adviseLink(start markup.Event, content outcome) {
	isEmpty := !content.isShown && !content.isReported
	if a.linkNeedingLabel == start.Range && isEmpty && a.view.Encloses(a.view.Here(), markup.Unknown) {
		a.Report(EmptyLink, start.Range)
	}
}

func (a *Auditor) adviseSize(size int) {
	if size > rfcSize {
		a.appendFinding(BodySize, markup.Range{To: int32(len(a.source))},
			strconv.Itoa((size+1023)/1024)) // in KiB, rounded up
	}
}

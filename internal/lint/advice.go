package lint

import (
	"slices"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/services"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// The RFC's advice to authors, on what the walker keeps.

// rfcSize is the size in bytes past which the RFC lets a reader truncate a body.
const rfcSize = 128 << 10

type advice struct {
	anyElement   bool
	contentCount int  // the view's, when the last element started
	playable     bool // the audio or video that started last has a source
	escaped      bool // escaped markup is reported already
	fallbacks
}

func (a *Auditor) noteElement(el *element.Element) {
	a.anyElement, a.contentCount = true, a.view.ContentCount()
	if el.Is(markup.Figure) {
		a.figure = el.From + 1
	}
	if appearance.HasBgcolor(el, a.view) || el.Has("style") && appearance.Paper(el, a.view) != "" && a.view.Fate(el) == element.Keep {
		a.facts().onBackground = true
	}
	if el.Is(markup.A) || appearance.HasIconClass(el) {
		a.facts().aroundIcon = true
	}
	for _, marker := range services.OldMarkers {
		if el.Is(markup.Blockquote) && el.HasClass(marker.Old) && !el.HasClass(marker.Current) && !a.view.Within(element.InEmbed) {
			a.Report(EmbedUnsupported, el.Range, marker.Name)
		}
	}
}

// Kept tells of an element that is written, with these attributes.
func (a *Auditor) Kept(el *element.Element, attrs []markup.Attr) {
	if a == nil {
		return
	}
	switch el.Tag {
	case markup.Audio, markup.Video, markup.Source:
		a.playable = slices.ContainsFunc(attrs, func(attr markup.Attr) bool { return attr.Name == "src" || attr.Name == "srcset" })
	case markup.H1:
		a.Report(H1, el.Range)
	case markup.Img:
		a.adviseImage(el)
	}
}

func (a *Auditor) adviseImage(el *element.Element) {
	if appearance.IsPixel(el, a.view) {
		return
	}
	if weburl.Scheme(el.Get("src")) == "data" && appearance.Parked(el, appearance.LazySources) != "" {
		a.Report(ImageSource, el.Range)
	}
	if !el.Has("alt") {
		a.Report(ImgAlt, el.Range)
	}
	_, heightUnit := element.SplitLength(el.CSS("height"))
	if isEmoji := heightUnit == "em"; !isEmoji && (!el.Has("width") || !el.Has("height")) {
		a.Report(ImgDimensions, el.Range)
	}
}

func (a *Auditor) adviseEnd(start markup.Event) {
	switch el := a.el; start.Tag {
	case markup.Audio, markup.Video:
		if !a.playable {
			a.Report(MediaSource, start.Range, start.Tag.String())
		}
	case markup.A:
		// A link with an element in it is passed over: what became of that is already reported.
		if el.Range == start.Range && a.contentCount == a.view.ContentCount() && a.view.Encloses(a.view.Here(), markup.Unknown) &&
			el.Has("href") && !strings.Contains(el.Get("href"), "#") && !el.Has("aria-hidden") {
			a.Report(EmptyLink, start.Range)
		}
	}
}

// Resolved tells of a trimmed reference that is kept as href, unless it was plainly absolute already.
func (a *Auditor) Resolved(ref, href string, isLink bool, at markup.Range) {
	switch {
	case a == nil:
	case isLink && strings.HasPrefix(ref, "#"):
		a.Report(FragmentLink, at, ref)
	case weburl.IsRelative(ref):
		a.Report(URLRelative, at, ref)
	case ref != href && weburl.IsWeb(href) && strings.Count(ref, "@") > strings.Count(href, "@"):
		a.Report(URLCredentials, at)
	}
}

func (a *Auditor) adviseWhole(size int) {
	a.adviseFallbacks()
	if size > rfcSize {
		a.found.Add(BodySize, 0, len(a.found.Source), strconv.Itoa((size+1023)/1024))
	}
}

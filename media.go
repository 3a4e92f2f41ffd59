package feedhtml

import (
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A MediaKind tells [Policy.Media] where a URL stands.
type MediaKind string

// The kinds of media URL. The first three are always images.
const (
	MediaImage     MediaKind = "image"     // src on img
	MediaCandidate MediaKind = "candidate" // one of srcset, on img or source
	MediaPoster    MediaKind = "poster"    // poster on video
	MediaAudio     MediaKind = "audio"     // src on audio
	MediaVideo     MediaKind = "video"     // src on video
	MediaSource    MediaKind = "source"    // src on source
	MediaTrack     MediaKind = "track"     // src on track
)

var noReferrer = markup.Attr{Name: "referrerpolicy", Value: "no-referrer"}

func mediaURL(kind MediaKind) valueRule {
	return func(w *walker, a attribute) (string, bool) {
		if markup.IsBlank(a.value) {
			return "", false // a browser loads nothing, though "" resolves to the page
		}
		return w.vetMedia(a.value, kind, a)
	}
}

func (w *walker) vetMedia(ref string, kind MediaKind, in attribute) (string, bool) {
	url, ok := w.vetURL(ref, useOf(in.of.Tag, in.Name), in.Range)
	if ok && w.policy.Media != nil && weburl.IsWeb(url) {
		url = cleanLine(w.policy.Media(url, kind))
		ok = !markup.IsBlank(url) && !isScriptURL(url)
	}
	return url, ok
}

func hasURL(attrs []markup.Attr) bool {
	return findAttr(attrs, "src") != nil || findAttr(attrs, "srcset") != nil
}

func (w *walker) keepImage(el *element.Element) {
	if w.policy.DeferImages {
		el.Set("loading", "lazy")
	}
	attrs := w.vetAttrs(el, markup.Img)
	refused := findAttr(attrs, "src") == nil && !markup.IsBlank(el.Get("src"))
	if refused || !hasURL(attrs) && !w.within(element.AfterSource) {
		if !refused && markup.IsBlank(el.Get("srcset")) {
			w.lint.NoSource(el)
		}
		w.replaceWithSpan()
		w.out.text(cleanLine(el.Fallback))
		return
	}
	if w.policy.NoReferrer {
		attrs = append(attrs, noReferrer)
	}
	if w.open(el, markup.Img, attrs) && w.image == "" && !w.within(element.InConcealed) {
		w.image = strings.Clone(appearance.LeadImage(el, attrs, view{w}))
	}
}

// noteConcealment keeps the images in an element that the author hid from being the lead image.
func (w *walker) noteConcealment(el *element.Element) {
	if w.image == "" && len(el.Attrs()) > 0 && appearance.IsConcealed(el) {
		w.current().context |= element.InConcealed
	}
}

// keepSource writes a source or a track, which means nothing without a URL.
func (w *walker) keepSource(el *element.Element) {
	attrs := w.vetAttrs(el, el.Tag)
	if hasURL(attrs) && w.open(el, el.Tag, attrs) && findAttr(attrs, "srcset") != nil {
		parent := &w.stack[len(w.stack)-2]
		if parent.context&element.InPicture != 0 && w.out.isOpen(parent.handle) {
			parent.context |= element.AfterSource
		}
	}
}

// keepMedia adds controls: without autoplay, nothing else could start the player.
func (w *walker) keepMedia(el *element.Element) {
	attrs := w.vetAttrs(el, el.Tag)
	if findAttr(attrs, "controls") == nil {
		w.lint.NoControls(el)
		attrs = append(attrs, markup.Attr{Name: "controls"})
	}
	w.open(el, el.Tag, attrs)
}

func vetSrcset(w *walker, a attribute) (string, bool) {
	var srcset markup.List
	for rest, candidates := a.value, 1; ; candidates++ {
		var ref, descriptors string
		ref, descriptors, rest = weburl.NextCandidate(rest)
		if ref == "" {
			break
		}
		if candidates > weburl.MaxCandidates {
			w.lint.Report(lint.AttributeValue, a.Range, a.Name, rest)
			break
		}
		if !validDescriptors(descriptors) {
			w.lint.Report(lint.AttributeValue, a.Range, a.Name, ref+" "+descriptors)
			continue
		}
		url, ok := w.vetMedia(ref, MediaCandidate, a)
		if !ok {
			continue
		}
		if srcset.Len() == 0 {
			srcset.Grow(len(a.value))
		}
		srcset.Add(", ", weburl.AsOneCandidate(url))
		for d := range markup.Words(descriptors) {
			srcset.Add(" ", d)
		}
	}
	return srcset.String(), srcset.Len() > 0
}

// validDescriptors accepts nothing, a density, or a width with perhaps a height.
func validDescriptors(descriptors string) bool {
	var widths, heights, densities int
	for d := range markup.Words(descriptors) {
		number, unit := d[:len(d)-1], d[len(d)-1]
		switch {
		case unit == 'w' && isPositiveInteger(number):
			widths++
		case unit == 'h' && isPositiveInteger(number):
			heights++
		case unit == 'x' && isDensity(number):
			densities++
		default:
			return false
		}
	}
	return widths+densities <= 1 && heights <= widths
}

func isDensity(number string) bool {
	_, err := strconv.ParseFloat(number, 64)
	return err == nil && markup.MadeOf(number, markup.Digits+".eE+-") &&
		markup.MadeOf(number[:1], markup.Digits+".") && !strings.HasSuffix(number, ".")
}

// vetSizes drops a leading auto, which sizes an image by a layout that the reader may not give it.
func vetSizes(w *walker, a attribute) (string, bool) {
	sizes := strings.TrimSpace(a.value)
	for {
		first, rest, _ := strings.Cut(sizes, ",")
		if markup.Lower(strings.TrimSpace(first)) != "auto" {
			break
		}
		sizes = strings.TrimSpace(rest)
	}
	if len(sizes) < len(strings.TrimSpace(a.value)) {
		w.lint.AutoSizes(a.SourceAttr, sizes)
	}
	return sizes, sizes != ""
}

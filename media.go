package feedhtml

import (
	"strings"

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

func mediaURL(kind MediaKind) valueRule {
	use := asResource
	if kind == MediaImage {
		use = asImage
	}
	return func(w *walker, a attribute) (string, bool) {
		if markup.IsBlank(a.value) {
			return "", false // a browser loads nothing, though "" resolves to the page
		}
		return w.vetMedia(a.value, use, kind, a.Range)
	}
}

func (w *walker) vetMedia(ref string, use urlUse, kind MediaKind, at markup.Range) (string, bool) {
	url, ok := w.vetURL(ref, use, at)
	if ok && w.policy.Media != nil && weburl.IsWeb(url) {
		url = cleanText(w.policy.Media(url, kind))
		ok = url != ""
	}
	return url, ok
}

// cleanText is clean for text that did not come through the parser, and may have carriage returns.
func cleanText(s string) string { return strings.ReplaceAll(clean(s), "\r", "") }

func hasURL(attrs []markup.Attr) bool {
	return findAttr(attrs, "src") != nil || findAttr(attrs, "srcset") != nil
}

func (w *walker) image(el *element) {
	attrs := w.allowedAttrs(el)
	refused := findAttr(attrs, "src") == nil && !markup.IsBlank(el.get("src"))
	if !refused && (hasURL(attrs) || w.within(hasSource)) {
		w.open(markup.Img, attrs)
		return
	}
	if !refused && markup.IsBlank(el.get("srcset")) {
		w.report(lint.ImageSource, el.Range)
	}
	w.replace()
	if w.policy.AltText {
		w.out.Text(el.get("alt"))
	}
}

// mediaSource writes a source or a track, which means nothing without a URL.
func (w *walker) mediaSource(el *element) {
	attrs := w.allowedAttrs(el)
	if hasURL(attrs) && w.open(el.Tag, attrs) && findAttr(attrs, "srcset") != nil {
		if parent := &w.frames[len(w.frames)-2]; parent.context&inPicture != 0 && w.out.IsOpen(parent.handle) {
			parent.context |= hasSource
		}
	}
}

// media adds controls: without autoplay, nothing else could start the player.
func (w *walker) media(el *element) {
	attrs := w.allowedAttrs(el)
	if findAttr(attrs, "controls") == nil {
		w.report(lint.MediaControls, el.Range, el.Tag.String())
		attrs = append(attrs, markup.Attr{Name: "controls"})
	}
	w.open(el.Tag, attrs)
}

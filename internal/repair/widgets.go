package repair

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A widget is an element that a script would fill, and whose attribute tells with what.
type widget struct {
	selector  string // a custom element's name, a dot and a class, or "" for any element
	attribute string
	url       string // with % for the attribute's value
}

const (
	youTubePlayer = "https://www.youtube.com/embed/%"
	vimeoPlayer   = "https://player.vimeo.com/video/%"
	wholeURL      = "%"
)

// Of the widgets that an element is, the first counts.
var widgets = []widget{
	{"lite-youtube", "videoid", youTubePlayer},
	{"lite-youtube", "playlistid", "https://www.youtube.com/embed/videoseries?list=%"},
	{"lite-vimeo", "videoid", vimeoPlayer},
	{"lite-tiktok", "videoid", "https://www.tiktok.com/player/v1/%"},
	{"amp-youtube", "data-videoid", youTubePlayer},
	{"amp-vimeo", "data-videoid", vimeoPlayer},
	{"amp-dailymotion", "data-videoid", "https://www.dailymotion.com/video/%"},
	{"amp-jwplayer", "data-media-id", "https://cdn.jwplayer.com/players/%.html"},
	{"amp-soundcloud", "data-trackid", "https://w.soundcloud.com/player/?url=https://api.soundcloud.com/tracks/%"},
	{"amp-twitter", "data-tweetid", "https://x.com/i/status/%"},
	{"amp-instagram", "data-shortcode", "https://www.instagram.com/p/%/"},
	{"amp-gist", "data-gistid", "https://gist.github.com/%"},
	{"amp-imgur", "data-imgur-id", "https://imgur.com/%"},
	{"amp-facebook", "data-href", wholeURL},
	{"amp-reddit", "data-src", wholeURL},
	{"amp-iframe", "src", wholeURL},
	{"model-viewer", "src", wholeURL},
	{"oembed", "url", wholeURL},

	{".youtube-player", "data-id", youTubePlayer},
	{".youtube", "data-embed", youTubePlayer},
	{".fb-post", "data-href", wholeURL},
	{".fb-video", "data-href", wholeURL},
	{".tumblr-post", "data-href", wholeURL},
	{".tmblr-embed", "data-url", wholeURL},
	{".imgur-embed-pub", "data-id", "https://imgur.com/%"},
	{".flourish-embed", "data-src", "https://public.flourish.studio/%"},
	{".infogram-embed", "data-id", "https://infogram.com/%"},
	{".speakerdeck-embed", "data-id", "https://speakerdeck.com/player/%"},
	{".rll-youtube-player", "data-src", wholeURL},

	{"", "data-embed-url", wholeURL},  // Mastodon
	{"", "data-oembed-url", wholeURL}, // CKEditor
	{"", "data-pym-src", wholeURL},
	{"", "data-vimeo-url", wholeURL},
	{"", "data-vimeo-id", vimeoPlayer},
}

// widgetMarks are the attributes by which the widgets that are no custom elements are found.
var widgetMarks = func() (marks []string) {
	for _, w := range widgets {
		isCustomElement := w.selector != "" && !strings.HasPrefix(w.selector, ".")
		if !isCustomElement && !slices.Contains(marks, w.attribute) {
			marks = append(marks, w.attribute)
		}
	}
	return marks
}()

var (
	isWidgetBox = markup.TagSet("div figure blockquote script")
	// ampMedia are the elements of AMP that have the attributes of one of HTML's.
	ampMedia = map[string]markup.Tag{
		"amp-img": markup.Img, "amp-anim": markup.Img, "amp-video": markup.Video, "amp-audio": markup.Audio,
	}
)

// fillWidget shows what a script would have drawn in el, or links it.
func fillWidget(el *element.Element, v element.View) {
	isSubstackCard := el.Has("data-attrs")
	isSpare := el.Has("placeholder") || el.Has("fallback") // in AMP, shown only while its parent is not
	if el.Tag != markup.Unknown && !isWidgetBox[el.Tag] || el.Namespace != markup.InHTML ||
		isSubstackCard || isSpare || appearance.IsConcealed(el) {
		return
	}
	switch ampMedia[el.Name()] {
	case markup.Unknown:
		href := widgetURL(el, v)
		if href != "" && isWidgetBox[el.Tag] && !hasContent(el, anything) {
			el.Unset("style") // it sizes a box for the script to fill
			el.Unwrapped = true
		}
		insertStandIn(el, bestStandIn(el, href, v))
	case markup.Img:
		if firstAttr(el, "src", "srcset") != "" && (el.SelfClosed() || !isDrawnAlready(el)) {
			insertStandIn(el, standInMedia(el, markup.Img, el.Get("src")))
		}
	default:
		if el.SelfClosed() || hasContent(el, somePlayer) {
			insertStandIn(el, bestStandIn(el, webURL(el.Get("src"), v), v))
		} else {
			el.Become(ampMedia[el.Name()]) // its content is its sources
		}
	}
}

// isDrawnAlready reports whether a custom image has the img that its script makes. One in a noscript is only a twin.
func isDrawnAlready(el *element.Element) bool {
	for e := range el.Content() {
		if e.Tag == markup.Img || e.Tag == markup.Noscript {
			return e.Tag == markup.Img
		}
	}
	return false
}

// widgetURL returns the allowed web address of what el would show, or "".
func widgetURL(el *element.Element, v element.View) string {
	name := el.Name()
	for _, w := range widgets {
		class, isClass := strings.CutPrefix(w.selector, ".")
		matches := el.Has(w.attribute) && (w.selector == "" || w.selector == name || isClass && el.HasClass(class))
		if !matches {
			continue
		}
		value := firstAttr(el, w.attribute)
		if el.HasClass("mastodon-embed") {
			value = strings.TrimSuffix(value, "/embed")
		}
		if w.url == wholeURL && !appearance.IsTemplate(value) || markup.MadeOf(value, markup.CodeChars+"/?=&") {
			return withStartTime(webURL(strings.Replace(w.url, "%", value, 1), v), el)
		}
	}
	// A lazy loader may fill any empty box with a file or a player.
	file := webURL(el.Get("data-src"), v)
	isShown := mediaTag(file, "") != markup.Unknown || playerURL(file, v) != ""
	if isShown && el.Tag != markup.Script && !appearance.IsTemplate(file) && !hasContent(el, anything) {
		return file
	}
	return ""
}

// withStartTime adds the second at which a YouTube widget begins.
func withStartTime(player string, el *element.Element) string {
	params, _ := url.ParseQuery(el.Get("params"))
	start := cmp.Or(params.Get("start"), firstAttr(el, "videostartat", "data-param-start"))
	u := weburl.Split(player)
	if u.On("youtube.com") && markup.MadeOf(start, markup.Digits) {
		u.SetParam("start", start)
	}
	return u.String()
}

// linkCanvas links the post in place of what only its own page can draw: an empty canvas, or a frame's srcdoc.
func (m *memory) linkCanvas(el *element.Element, v element.View) {
	needsPage := el.Has("srcdoc") && appearance.IsMissing(el.Get("src"))
	if el.Tag != markup.Iframe {
		needsPage = !hasContent(el, anything)
	}
	if needsPage && el.Namespace == markup.InHTML && !appearance.IsInvisibleFrame(el, v) {
		insertStandIn(el, m.linkToPost(el, labelOf(el), "embed", v))
	}
}

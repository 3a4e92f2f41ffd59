package repair

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A widget is an element that a script would fill, and whose attribute tells with what.
type widget struct {
	attribute string
	url       string // with % for the attribute's value; empty if that is the URL
}

const (
	youTubePlayer = "https://www.youtube.com/embed/%"
	youTubeList   = "https://www.youtube.com/embed/videoseries?list=%"
	vimeoPlayer   = "https://player.vimeo.com/video/%"
)

// widgets are by the name of an element, or by a dot and its class. The first attribute that it has counts.
var widgets = map[string][]widget{
	"lite-youtube":    {{"videoid", youTubePlayer}, {"playlistid", youTubeList}},
	"lite-vimeo":      {{"videoid", vimeoPlayer}},
	"lite-tiktok":     {{"videoid", "https://www.tiktok.com/player/v1/%"}},
	"amp-youtube":     {{"data-videoid", youTubePlayer}, {"data-live-channelid", "https://www.youtube.com/embed/live_stream?channel=%"}},
	"amp-vimeo":       {{"data-videoid", vimeoPlayer}},
	"amp-dailymotion": {{"data-videoid", "https://www.dailymotion.com/video/%"}},
	"amp-jwplayer":    {{"data-media-id", "https://cdn.jwplayer.com/players/%.html"}},
	"amp-soundcloud":  {{"data-trackid", "https://w.soundcloud.com/player/?url=https://api.soundcloud.com/tracks/%"}},
	"amp-twitter":     {{"data-tweetid", "https://x.com/i/status/%"}},
	"amp-instagram":   {{"data-shortcode", "https://www.instagram.com/p/%/"}},
	"amp-gist":        {{"data-gistid", "https://gist.github.com/%"}},
	"amp-imgur":       {{"data-imgur-id", "https://imgur.com/%"}},
	"oembed":          {{"url", ""}},

	".youtube-player":     {{"data-id", youTubePlayer}},
	".youtube":            {{"data-embed", youTubePlayer}, {"data-id", youTubePlayer}},
	".rll-youtube-player": {{"data-src", ""}},
	".fb-post":            {{"data-href", ""}},
	".fb-video":           {{"data-href", ""}},
	".fb-comment-embed":   {{"data-href", ""}},
	".tumblr-post":        {{"data-href", ""}},
	".tmblr-embed":        {{"data-url", ""}},
	".imgur-embed-pub":    {{"data-id", "https://imgur.com/%"}},
	".flourish-embed":     {{"data-src", "https://public.flourish.studio/%"}},
	".infogram-embed":     {{"data-id", "https://infogram.com/%"}},
	".speakerdeck-embed":  {{"data-id", "https://speakerdeck.com/player/%"}},
}

// Attributes that name content, whatever has them, and those that do on a custom element.
var (
	anyWidget = []widget{
		{"data-embed-url", ""}, {"data-oembed-url", ""}, {"data-pym-src", ""}, {"data-frame-src", ""},
		{"data-video-src", ""}, {"data-video-url", ""}, {"data-asset-url", ""},
		{"data-youtube-id", youTubePlayer}, {"data-vimeo-id", vimeoPlayer}, {"data-vimeo-url", ""},
	}
	customWidget = []widget{{"src", ""}, {"data-src", ""}, {"href", ""}, {"data-href", ""}, {"url", ""}, {"data-url", ""}}
)

var (
	// customMedia are custom elements that have the attributes of one of HTML's.
	customMedia = map[string]markup.Tag{"amp-img": markup.Img, "amp-anim": markup.Img, "amp-video": markup.Video, "amp-audio": markup.Audio}
	// In the name of a custom element, a word may tell that it shows content, or that it does not.
	contentWords = ascii.Set("player video audio embed chart graph map viewer tweet youtube vimeo")
	machineWords = ascii.Set("pixel analytics ad ads consent state list install script icon share fragment turbo mjx")
	// cardMarks are on a link that a script would turn into a card.
	cardMarks   = []string{"data-iframely-url", "data-pin-do", "data-card-branding"}
	cardClasses = newClassSet("embedly-card twitter-timeline twitter-moment e-widget")
)

// A widgetFiller shows what a script would have drawn, or links it.
type widgetFiller struct{ post postLinker }

func newWidgetFiller() Func { return new(widgetFiller).edit }

func (w *widgetFiller) edit(el *element.Element, v element.View) {
	switch {
	case el.Namespace != markup.InHTML || el.IsMade():
	case el.Tag == markup.Unknown:
		w.fillCustom(el, v)
	case el.Tag == markup.A:
		if hasData(el) && firstOf(el, cardMarks...) != "" || hasClassIn(el, cardClasses) {
			el.Fallback = weburl.Split(v.URL(el.Get("href"))).Host
		}
	case el.Tag == canvas && !contains(el, anything), el.Tag == markup.Iframe && el.Has("srcdoc") && appearance.IsMissing(el.Get("src")):
		if !appearance.IsInvisibleFrame(el, v) {
			fill(el, w.post.link(el, labelOf(el), "embed", v))
		}
	case el.Tag == markup.Script && scriptPage(el) != "":
		linkInstead(el, scriptPage(el), v)
	case el.Tag != markup.Iframe && hasData(el) && !appearance.IsConcealed(el):
		fillContainer(el, v)
	}
}

var canvas = markup.Tags("canvas")[0]

func hasData(el *element.Element) bool {
	for _, a := range el.Attrs() {
		if strings.HasPrefix(a.Name, "data-") {
			return true
		}
	}
	return false
}

// fillContainer serves an element of HTML that a class or an attribute marks as a widget.
func fillContainer(el *element.Element, v element.View) {
	if el.Has("data-attrs") { // Substack's, which has a repair of its own
		return
	}
	href := widgetURL(el, anyWidget, v)
	for class := range ascii.Words(el.Get("class")) {
		href = cmp.Or(widgetURL(el, widgets["."+class], v), href)
	}
	if file := webURL(el.Get("data-src"), v); href == "" && el.Tag != markup.Script && !isTemplate(file) && !contains(el, anything) &&
		(mediaTag(file, "") != markup.Unknown || playerURL(file, v) != "") {
		href = file
	}
	if el.HasClass("mastodon-embed") {
		href = strings.TrimSuffix(href, "/embed")
	}
	if href != "" && !contains(el, anything) {
		el.Unset("style") // it sizes a box for the script to fill
		el.Unwrapped = true
	}
	fill(el, standInFor(el, href, v))
}

func (w *widgetFiller) fillCustom(el *element.Element, v element.View) {
	name := el.Name()
	isCustom := strings.Contains(name, "-") && !strings.Contains(name, ":") || widgets[name] != nil
	isSpare := el.Has("placeholder") || el.Has("fallback") // in AMP, shown only while its parent is not
	if !isCustom || isSpare || hasWord(name, machineWords) || appearance.IsConcealed(el) {
		return
	}
	switch t, href := customMedia[name], cmp.Or(widgetURL(el, widgets[name], v), widgetURL(el, anyWidget, v), widgetURL(el, customWidget, v)); {
	case t == markup.Video || t == markup.Audio:
		if !el.SelfClosed() && !contains(el, somePlayer) {
			el.Become(t) // its content is its sources
		} else {
			fill(el, standInFor(el, href, v))
		}
	case t == markup.Img:
		if firstOf(el, "src", "srcset") != "" && (el.SelfClosed() || !isDrawnAlready(el)) {
			fill(el, []element.Node{like(el, t, el.Get("src"))})
		}
	case href != "":
		fill(el, standInFor(el, href, v))
	case (hasWord(name, contentWords) || strings.HasPrefix(name, "amp-")) && len(el.Attrs()) > 0 && !contains(el, anything):
		fill(el, w.post.link(el, labelOf(el), "embed", v))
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

func hasWord(name string, words map[string]bool) bool {
	for word := range strings.SplitSeq(name, "-") {
		if words[word] {
			return true
		}
	}
	return false
}

// widgetURL returns the allowed web address of the first of the widgets that el is, or "".
func widgetURL(el *element.Element, kinds []widget, v element.View) string {
	for _, kind := range kinds {
		switch value := firstOf(el, kind.attribute); {
		case value == "" || isTemplate(value):
		case kind.url == "":
			return webURL(value, v)
		case ascii.MadeOf(value, ascii.CodeChars+"/?=&"):
			return webURL(withStart(strings.Replace(kind.url, "%", value, 1), el), v)
		}
	}
	return ""
}

// withStart adds the second at which a YouTube widget begins.
func withStart(player string, el *element.Element) string {
	params, _ := url.ParseQuery(el.Get("params"))
	start := cmp.Or(params.Get("start"), firstOf(el, "videostartat", "data-param-start"))
	if u := weburl.Split(player); u.On("youtube.com") && ascii.MadeOf(start, ascii.Digits) {
		u.SetParam("start", start)
		return u.String()
	}
	return player
}

// scriptPages are embeds that are only a script, whose URL is that of their page with .js after it.
var scriptPages = map[string]string{"asciinema.org": "a/*", "gitlab.com": "-/snippets/*"}

func scriptPage(script *element.Element) string {
	u := weburl.Parse(script.Get("src"))
	if pattern, ok := scriptPages[u.Host]; ok && u.Fits(pattern) && strings.HasSuffix(u.Path, ".js") {
		return "https://" + u.Host + strings.TrimSuffix(u.Path, ".js")
	}
	return ""
}

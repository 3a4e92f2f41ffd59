package services

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// The public pages of players, as their URLs tell them.

// YouTubePage knows videos, playlists and channels.
func YouTubePage(u weburl.Parts) string {
	const site = "https://www.youtube.com"
	id := fromPath(u, "embed/$", "%") + fromPath(u, "v/$", "%")
	switch {
	case id == "live_stream":
		return withParam(site+"/channel/", u, "channel")
	case id != "" && id != "videoseries" && id != "playlist":
		return site + "/watch?v=" + id + withParam("&list=", u, "list") + withParam("&t=", u, "start")
	case u.Param("listType") == "user_uploads":
		return withParam(site+"/user/", u, "list")
	}
	return withParam(site+"/playlist?list=", u, "list")
}

// VimeoPage keeps the hash that an unlisted video needs.
func VimeoPage(u weburl.Parts) string {
	if page := fromPath(u, "video/#", "https://vimeo.com/%"); page != "" {
		return page + withParam("/", u, "h") + u.Fragment
	}
	return fromPath(u, "*/#/embed", "https://vimeo.com/%/%")
}

// XPage needs no handle: X finds a post by its id.
func XPage(u weburl.Parts) string { return withParam("https://x.com/i/status/", u, "id") }

// JWPlayerPage gives the share page, since JW Player has no other.
func JWPlayerPage(u weburl.Parts) string {
	return strings.TrimSuffix(fromPath(u, "players/*", "https://cdn.jwplayer.com/previews/%"), ".html")
}

// SelfHostedPage knows PeerTube and Mastodon.
func SelfHostedPage(u weburl.Parts) string {
	if path := cmp.Or(fromPath(u, "videos/embed/$", "/w/%"), fromPath(u, "@/#/embed", "/%/%")); path != "" {
		return "https://" + u.Host + u.Port + path
	}
	return ""
}

// tikTokPage has no handle, which a player's URL does not give; TikTok finds a video by its id.
const tikTokPage = "https://www.tiktok.com/@/video/%"

var facebookHosts = []string{"facebook.com", "www.facebook.com", "m.facebook.com", "web.facebook.com", "fb.watch"}

// spotifyPage reads the path, or the parameter of the older players: a URI such as spotify:album:ID, or a page.
func spotifyPage(u weburl.Parts) string {
	uri := u.Param("uri")
	switch {
	case weburl.IsWeb(uri):
		u.Path = "/spotify" + weburl.Parse(uri).Path
	case uri != "":
		u.Path = "/" + strings.ReplaceAll(uri, ":", "/")
	}
	if found, ok := u.Match("*/user/*/playlist/$"); ok {
		return "https://open.spotify.com/playlist/" + found[2]
	}
	if found, ok := u.Match("*/$/$"); ok {
		return "https://open.spotify.com/" + found[1] + "/" + found[2]
	}
	return ""
}

// codePenPage knows the pens of users and of teams, in the classic editor and in the new one.
func codePenPage(u weburl.Parts) string {
	for _, owner := range []string{"editor/team/$", "editor/$", "team/$", "$"} {
		template := "https://codepen.io/" + strings.Replace(owner, "$", "%", 1) + "/pen/%"
		page := cmp.Or(fromPath(u, owner+"/embed/preview/$", template), fromPath(u, owner+"/embed/$", template))
		if page != "" {
			return page
		}
	}
	return ""
}

func applePage(u weburl.Parts) string {
	_, site, _ := strings.Cut(u.Host[strings.LastIndex(u.Host, "embed."):], ".")
	return "https://" + site + u.Path + withParam("?i=", u, "i")
}

func twitchPage(u weburl.Parts) string {
	video := strings.Replace(withParam("https://www.twitch.tv/videos/", u, "video"), "/videos/v", "/videos/", 1)
	clip := withParam("https://clips.twitch.tv/", u, "clip")
	return cmp.Or(clip, video, withParam("https://www.twitch.tv/", u, "channel"))
}

func dailymotionPage(u weburl.Parts) string {
	const videos = "https://www.dailymotion.com/video/"
	return cmp.Or(withParam(videos, u, "video"), fromPath(u, "embed/video/$", videos+"%"))
}

func transistorPage(u weburl.Parts) string {
	if strings.Contains(u.Path, "/playlist") || strings.Contains(u.Path, "/latest") {
		return ""
	}
	return fromPath(u, "e/$", "https://share.transistor.fm/s/%")
}

func tedPage(u weburl.Parts) string {
	if found, ok := u.Match("talks/lang/*/*"); ok {
		return "https://www.ted.com/talks/" + found[1]
	}
	return fromPath(u, "talks/*", "https://www.ted.com/talks/%")
}

// pathTo tries pairs of a pattern and a template in turn; see fromPath.
func pathTo(pairs ...string) func(weburl.Parts) string {
	return func(u weburl.Parts) (page string) {
		for pair := range slices.Chunk(pairs, 2) {
			page = cmp.Or(page, fromPath(u, pair[0], pair[1]))
		}
		return page
	}
}

// pageIn takes the page from a parameter, if it is on one of the vendor's hosts.
func pageIn(param string, hosts ...string) func(weburl.Parts) string {
	return func(u weburl.Parts) string {
		page := weburl.Parse(u.Param(param))
		if !slices.Contains(hosts, page.Host) || page.Port != "" {
			return ""
		}
		page.Scheme = "https"
		return page.String()
	}
}

// withParam returns prefix and the value of one of u's parameters, or "" if u lacks it.
func withParam(prefix string, u weburl.Parts, name string) string {
	if value := u.Param(name); value != "" {
		return prefix + url.QueryEscape(value)
	}
	return ""
}

// fromPath returns template with each % replaced by what a wildcard of the pattern
// stands for, or "" if u's path does not fit.
func fromPath(u weburl.Parts, pattern, template string) string {
	found, ok := u.Match(pattern)
	if !ok {
		return ""
	}
	parts := strings.Split(template, "%")
	for i := range len(parts) - 1 {
		parts[i] += found[i]
	}
	return strings.Join(parts, "")
}

// PlayerFor returns the player of a video's page on YouTube or Vimeo, or of their Flash players, or "".
func PlayerFor(u weburl.Parts) string {
	const youTube, vimeo = "https://www.youtube.com/embed/", "https://player.vimeo.com/video/"
	switch {
	case u.On("youtube.com", "youtube-nocookie.com", "youtu.be"):
		u.Path, _, _ = strings.Cut(u.Path, "&") // Flash's options follow the id without a question mark
		player := pathTo("v/$", youTube+"%", "shorts/$", youTube+"%", "live/$", youTube+"%")(u)
		if u.Host == "youtu.be" {
			player = fromPath(u, "$", youTube+"%")
		} else if u.Fits("watch") {
			player = withParam(youTube, u, "v")
		}
		start := strings.TrimSuffix(cmp.Or(u.Param("t"), u.Param("start")), "s")
		if player != "" && markup.MadeOf(start, markup.Digits) {
			player += "?start=" + start
		}
		return player
	case u.On("vimeo.com") && u.Fits("moogaloop.swf"):
		return withParam(vimeo, u, "clip_id")
	case u.On("vimeo.com"):
		return pathTo("#/$", vimeo+"%?h=%", "#", vimeo+"%")(u)
	}
	return ""
}

// wrapperHosts show the page in their parameter url, and some the player in src.
var wrapperHosts = strings.Fields("cdn.embedly.com iframe.ly iframely.net hatenablog-parts.com")

// Unwrap returns the player and the page behind the frame of a wrapper such as Embedly, and the page of
// a map or of a player that its vendor has retired. Each is "" if u does not tell, and must be vetted otherwise.
func Unwrap(u weburl.Parts) (player, page string) {
	switch {
	case u.On(wrapperHosts...):
		return u.Param("src"), u.Param("url")
	case u.On("dailymotion.com") && u.Fits("embed/video", "player.html"):
		return "", dailymotionPage(u)
	case IsFramedMap(u):
		return "", mapPage(u)
	}
	return "", ""
}

// IsFramedMap reports whether u is a Google map that shows only an error outside a frame.
func IsFramedMap(u weburl.Parts) bool {
	return u.On("google.com") && u.Fits("maps") && (u.Fits("maps/embed") || u.Param("output") == "embed")
}

// mapCentre finds the longitude and the latitude in the parameter pb of a shared map.
var mapCentre = regexp.MustCompile(`!2d(-?[\d.]+)!3d(-?[\d.]+)`)

func mapPage(u weburl.Parts) string {
	const maps = "https://www.google.com/maps/"
	if centre := mapCentre.FindStringSubmatch(u.Param("pb")); centre != nil {
		return maps + "@?api=1&map_action=map&center=" + centre[2] + "," + centre[1]
	}
	u.Query = strings.ReplaceAll(u.Query, "+", "%20") // a plus is a space to Google
	return withParam(maps+"search/?api=1&query=", u, "q")
}

// scriptPaths has, by host, the paths of embeds that are only a script. Its URL is that of their page
// with .js after it.
var scriptPaths = map[string]string{"gist.github.com": "*", "asciinema.org": "a/*", "gitlab.com": "-/snippets/*"}

// ScriptPage returns the page that a script would embed, or "".
func ScriptPage(u weburl.Parts) string {
	pattern, isKnown := scriptPaths[u.Host]
	path, isScript := strings.CutSuffix(u.Path, ".js")
	if isKnown && isScript && u.Fits(pattern) && !strings.HasSuffix(path, ".") {
		return "https://" + u.Host + path
	}
	return ""
}

// RefusesFrames reports whether u is a page of X, which shows only an error in a frame.
func RefusesFrames(u weburl.Parts) bool {
	return u.On("twitter.com", "x.com") && !strings.HasPrefix(u.Host, "platform.") && !u.Fits("i/videos", "i/cards")
}

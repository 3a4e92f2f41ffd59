package feedhtml

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// What the URLs of morePlayers say of their size and their public page.

// tikTokPage has no handle, which a player's URL does not give; TikTok finds a video by its id.
const tikTokPage = "https://www.tiktok.com/@/video/%"

const spotifyPage = "https://open.spotify.com/%/%"

var facebookHosts = []string{"facebook.com", "www.facebook.com", "m.facebook.com", "web.facebook.com", "fb.watch"}

func pathFits(pattern string) func(weburl.Parts) bool {
	return func(u weburl.Parts) bool {
		_, ok := matchPath(u.Path, pattern)
		return ok
	}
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
		page := weburl.Parse(clean(u.Param(param)))
		return postAt(page.Host, page, slices.Contains(hosts, page.Host) && page.Port == "")
	}
}

// setParam is for players that start by themselves unless they are told not to.
func setParam(name, value string) func(*weburl.Parts) {
	return func(u *weburl.Parts) { u.SetParam(name, value) }
}

func isFacebookPlugin(file string) func(weburl.Parts) bool {
	plain, versioned := pathFits("plugins/"+file), pathFits("*/plugins/"+file)
	return func(u weburl.Parts) bool { return plain(u) || strings.HasPrefix(u.Path, "/v") && versioned(u) }
}

func spotifyHeight(u weburl.Parts, _ float64) int {
	what := u.Path + strings.ReplaceAll(u.Param("uri"), ":", "/")
	switch {
	case strings.HasSuffix(what, "/video"):
		return 0
	case strings.Contains(what, "/album/"), strings.Contains(what, "/playlist/"), strings.Contains(what, "/artist/"):
		return 352
	}
	return 152
}

func spotifyURIPage(u weburl.Parts) string {
	path := "/" + strings.ReplaceAll(u.Param("uri"), ":", "/")
	return fromPath(weburl.Parts{Path: path}, "spotify/$/$", spotifyPage)
}

func soundCloudHeight(u weburl.Parts, _ float64) int {
	if what := u.Param("url"); strings.Contains(what, "/playlists/") || strings.Contains(what, "/sets/") {
		return 450
	}
	return 166
}

func bandcampHeight(u weburl.Parts, _ float64) int {
	switch {
	case strings.Contains(u.Path, "size=small"):
		return minFrameHeight
	case strings.Contains(u.Path, "size=large") && !strings.Contains(u.Path, "artwork="):
		return 470
	}
	return 120
}

func appleHeight(u weburl.Parts, _ float64) int {
	switch {
	case strings.Contains(u.Path, "/music-video/"):
		return 0
	case u.Param("i") != "", strings.Contains(u.Path, "/song/"):
		return 175
	}
	return 450
}

func applePage(u weburl.Parts) string {
	_, site, _ := strings.Cut(u.Host[strings.LastIndex(u.Host, "embed."):], ".")
	return "https://" + site + u.Path + withParam("?i=", u, "i")
}

func twitchPage(u weburl.Parts) string {
	video := strings.Replace(withParam("https://www.twitch.tv/videos/", u, "video"), "/videos/v", "/videos/", 1)
	return cmp.Or(withParam("https://clips.twitch.tv/", u, "clip"), video, withParam("https://www.twitch.tv/", u, "channel"))
}

func dailymotionPage(u weburl.Parts) string {
	const videos = "https://www.dailymotion.com/video/"
	return cmp.Or(withParam(videos, u, "video"), fromPath(u, "embed/video/$", videos+"%"))
}

func megaphoneHeight(u weburl.Parts, _ float64) int {
	if u.Param("p") != "" {
		return 482
	}
	return podcastHeight
}

func transistorHeight(u weburl.Parts, _ float64) int {
	if strings.Contains(u.Path, "/playlist") {
		return 390
	}
	return 180
}

func transistorPage(u weburl.Parts) string {
	if strings.Contains(u.Path, "/playlist") || strings.Contains(u.Path, "/latest") {
		return ""
	}
	return fromPath(u, "e/$", "https://share.transistor.fm/s/%")
}

func buzzsproutHeight(u weburl.Parts, _ float64) int {
	if pathFits("#/*")(u) {
		return podcastHeight
	}
	return 375
}

// archiveHeight goes by the author's height, since the URL does not tell audio from video.
func archiveHeight(_ weburl.Parts, given float64) int {
	if given <= 100 {
		return minFrameHeight
	}
	return 0
}

func tedPage(u weburl.Parts) string {
	if found, ok := matchPath(u.Path, "talks/lang/*/*"); ok {
		return "https://www.ted.com/talks/" + found[1]
	}
	return fromPath(u, "talks/*", "https://www.ted.com/talks/%")
}

// selfHostedPage knows PeerTube and Mastodon.
func selfHostedPage(u weburl.Parts) string {
	if path := cmp.Or(fromPath(u, "videos/embed/$", "/w/%"), fromPath(u, "@/#/embed", "/%/%")); path != "" {
		return "https://" + u.Host + u.Port + path
	}
	return ""
}

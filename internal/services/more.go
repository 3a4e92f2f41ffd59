package services

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// maxDocumentHeight is for a chart or a post, which is cut off unless its frame is as long as it is.
const maxDocumentHeight = 5000

// More is what Policy.MorePlayers keeps. The first row that fits a URL counts.
var More = []Player{
	{
		ID: "tiktok", Name: "TikTok", Hosts: []string{"www.tiktok.com"}, Paths: []string{"/player/v1/"},
		Page: pathTo("player/v1/#", tikTokPage), Adjust: unmute, Upright: Size{325, 578},
	},
	{
		ID: "tiktok", Name: "TikTok", Hosts: []string{"www.tiktok.com"}, Paths: []string{"/embed/"}, Height: Fixed(740),
		Page: pathTo("embed/v2/#", tikTokPage, "embed/#", tikTokPage),
	},
	{
		ID: "spotify", Name: "Spotify", Hosts: []string{"open.spotify.com"}, Fits: pathFits("embed", "embed-podcast"),
		Height: spotifyHeight, Page: spotifyPage,
	},
	{ID: "spotify", Name: "Spotify", Hosts: []string{"embed.spotify.com"}, Height: spotifyHeight, Page: spotifyPage},
	{
		ID: "soundcloud", Name: "SoundCloud", Hosts: []string{"w.soundcloud.com"}, Paths: []string{"/player"},
		Height: soundCloudHeight, Page: pageIn("url", "soundcloud.com", "www.soundcloud.com", "m.soundcloud.com"),
	},
	{
		ID: "bandcamp", Name: "Bandcamp", Hosts: []string{"bandcamp.com"}, Paths: []string{"/EmbeddedPlayer"},
		Height: bandcampHeight,
	},
	{ID: "bandcamp", Name: "Bandcamp", Hosts: []string{"bandcamp.com"}, Paths: []string{"/VideoEmbed"}},
	{
		ID: "applepodcasts", Name: "Apple Podcasts", Hosts: []string{"embed.podcasts.apple.com"},
		Height: appleHeight, Page: applePage, NeedsForms: true, NeedsStorage: true,
	},
	{
		ID: "applemusic", Name: "Apple Music", Hosts: []string{"embed.music.apple.com"},
		Height: appleHeight, Page: applePage, NeedsForms: true, NeedsStorage: true,
	},
	{
		ID: "twitch", Name: "Twitch", Hosts: []string{"player.twitch.tv"},
		Page: twitchPage, HostParam: "parent", Adjust: SetParam("autoplay", "false"),
	},
	{
		ID: "twitch", Name: "Twitch", Hosts: []string{"clips.twitch.tv"}, Paths: []string{"/embed"},
		Page: twitchPage, HostParam: "parent", Adjust: SetParam("autoplay", "false"),
	},
	{
		ID: "dailymotion", Name: "Dailymotion", Hosts: []string{"geo.dailymotion.com"}, Paths: []string{"/player/"},
		Page: dailymotionPage,
	},
	{
		ID: "bilibili", Name: "Bilibili", Hosts: []string{"player.bilibili.com"}, Paths: []string{"/player.html"},
		MovesTo: []string{"www.bilibili.com"}, Adjust: SetParam("autoplay", "0"), Page: func(u weburl.Parts) string {
			const videos = "https://www.bilibili.com/video/"
			return cmp.Or(withParam(videos, u, "bvid"), withParam(videos+"av", u, "aid"))
		},
	},
	{
		ID: "facebook", Name: "Facebook", Hosts: []string{"www.facebook.com"}, Fits: isFacebookPlugin("video.php"),
		Page: pageIn("href", facebookHosts...),
	},
	{
		ID: "facebook", Name: "Facebook", Hosts: []string{"www.facebook.com"}, Fits: isFacebookPlugin("post.php"),
		Height: Fixed(500), MaxHeight: maxDocumentHeight, Page: pageIn("href", facebookHosts...),
	},
	{
		ID: "codepen", Name: "CodePen", Hosts: []string{"codepen.io"},
		Fits:   func(u weburl.Parts) bool { return codePenPage(u) != "" },
		Height: Fixed(400), Page: codePenPage, NeedsForms: true,
	},
	{
		ID: "datawrapper", Name: "Datawrapper", Hosts: []string{"datawrapper.dwcdn.net"},
		Height: Fixed(400), MaxHeight: maxDocumentHeight,
	},
	{
		ID: "libsyn", Name: "Libsyn", Hosts: []string{"play.libsyn.com", "html5-player.libsyn.com"},
		Paths:  []string{"/embed/"},
		Height: Fixed(128), MinHeight: 128, Adjust: adjustLibsyn,
	},
	{
		ID: "megaphone", Name: "Megaphone", Hosts: []string{"playlist.megaphone.fm", "player.megaphone.fm"},
		Height: megaphoneHeight,
	},
	{
		ID: "transistor", Name: "Transistor", Hosts: []string{"share.transistor.fm"}, Paths: []string{"/e/"},
		Height: transistorHeight, Page: transistorPage,
	},
	{
		ID: "buzzsprout", Name: "Buzzsprout", Hosts: []string{"www.buzzsprout.com"}, Fits: pathFits("#"),
		Height: buzzsproutHeight, Page: func(u weburl.Parts) string { return "https://www.buzzsprout.com" + u.Path },
	},
	{
		ID: "archive", Name: "Internet Archive", Hosts: []string{"archive.org"}, Paths: []string{"/embed/"},
		Height: archiveHeight,
		Page:   func(u weburl.Parts) string { return "https://archive.org/details" + u.Path[len("/embed"):] },
	},
	{ID: "ted", Name: "TED", Hosts: []string{"embed.ted.com"}, Paths: []string{"/talks/"}, Page: tedPage},
	{
		ID: "loom", Name: "Loom", Hosts: []string{"www.loom.com"}, Paths: []string{"/embed/"},
		Page: pathTo("embed/$", "https://www.loom.com/share/%"),
	},
}

func pathFits(patterns ...string) func(weburl.Parts) bool {
	return func(u weburl.Parts) bool { return u.Fits(patterns...) }
}

func isFacebookPlugin(file string) func(weburl.Parts) bool {
	return func(u weburl.Parts) bool {
		return u.Fits("plugins/"+file) || strings.HasPrefix(u.Path, "/v") && u.Fits("*/plugins/"+file)
	}
}

// OldMarkers are classes that a vendor's quotes once had, with the RFC's for the same.
var OldMarkers = []struct{ Name, Old, Current string }{
	{"X", "twitter-video", "twitter-tweet"},
	{"Reddit", "reddit-card", "reddit-embed-bq"},
}

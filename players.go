package feedhtml

import (
	"cmp"

	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A Player is a host of the reader's choice whose iframes are kept. The iframe may run
// scripts as that host, so never name one that shares an origin with the reader's page.
type Player struct {
	Host    string  // with its subdomains, and perhaps a port: "tube.example.org"
	Path    string  // what the path must begin with, if not empty: "/videos/embed/"
	Service Service // what a user consents to; Host if empty
	Name    string  // the name in a placeholder; Host if empty
	Height  int     // the usual height in pixels, for a player that is not a video
}

// morePlayers is what Policy.MorePlayers keeps. The first row that fits a URL counts.
var morePlayers = []player{
	{
		service: TikTok, name: "TikTok", hosts: []string{"www.tiktok.com"}, paths: []string{"/player/v1/"},
		page: pathTo("player/v1/#", tikTokPage),
	},
	{
		service: TikTok, name: "TikTok", hosts: []string{"www.tiktok.com"}, paths: []string{"/embed/"}, height: fixed(740),
		page: pathTo("embed/v2/#", tikTokPage, "embed/#", tikTokPage),
	},
	{
		service: "spotify", name: "Spotify", hosts: []string{"open.spotify.com"}, paths: []string{"/embed/", "/embed-podcast/"},
		height: spotifyHeight, page: pathTo("embed/$/$", spotifyPage, "embed-podcast/$/$", spotifyPage),
	},
	{service: "spotify", name: "Spotify", hosts: []string{"embed.spotify.com"}, height: spotifyHeight, page: spotifyURIPage},
	{
		service: "soundcloud", name: "SoundCloud", hosts: []string{"w.soundcloud.com"}, paths: []string{"/player"},
		height: soundCloudHeight, page: pageIn("url", "soundcloud.com", "www.soundcloud.com", "m.soundcloud.com"),
	},
	{service: "bandcamp", name: "Bandcamp", hosts: []string{"bandcamp.com"}, paths: []string{"/EmbeddedPlayer"}, height: bandcampHeight},
	{service: "bandcamp", name: "Bandcamp", hosts: []string{"bandcamp.com"}, paths: []string{"/VideoEmbed"}},
	{service: "applepodcasts", name: "Apple Podcasts", hosts: []string{"embed.podcasts.apple.com"}, height: appleHeight, page: applePage},
	{service: "applemusic", name: "Apple Music", hosts: []string{"embed.music.apple.com"}, height: appleHeight, page: applePage},
	{
		service: "twitch", name: "Twitch", hosts: []string{"player.twitch.tv"},
		page: twitchPage, hostParam: "parent", adjust: setParam("autoplay", "false"),
	},
	{
		service: "twitch", name: "Twitch", hosts: []string{"clips.twitch.tv"}, paths: []string{"/embed"},
		page: twitchPage, hostParam: "parent", adjust: setParam("autoplay", "false"),
	},
	{service: "dailymotion", name: "Dailymotion", hosts: []string{"geo.dailymotion.com"}, paths: []string{"/player/"}, page: dailymotionPage},
	{hosts: []string{"dailymotion.com"}, paths: []string{"/embed/video/", "/player.html"}, page: dailymotionPage, isDead: true},
	{
		service: "bilibili", name: "Bilibili", hosts: []string{"player.bilibili.com"}, paths: []string{"/player.html"},
		adjust: setParam("autoplay", "0"), page: func(u weburl.Parts) string {
			return cmp.Or(withParam("https://www.bilibili.com/video/", u, "bvid"), withParam("https://www.bilibili.com/video/av", u, "aid"))
		},
	},
	{
		service: "facebook", name: "Facebook", hosts: []string{"www.facebook.com"}, fits: isFacebookPlugin("video.php"),
		page: pageIn("href", facebookHosts...),
	},
	{
		service: "facebook", name: "Facebook", hosts: []string{"www.facebook.com"}, fits: isFacebookPlugin("post.php"),
		height: fixed(500), page: pageIn("href", facebookHosts...),
	},
	{
		service: "codepen", name: "CodePen", hosts: []string{"codepen.io"}, fits: pathFits("$/embed/$"), height: fixed(400),
		page: pathTo("$/embed/preview/$", "https://codepen.io/%/pen/%", "$/embed/$", "https://codepen.io/%/pen/%"),
	},
	{service: "datawrapper", name: "Datawrapper", hosts: []string{"datawrapper.dwcdn.net"}, height: fixed(400)},
	{service: "libsyn", name: "Libsyn", hosts: []string{"play.libsyn.com"}, paths: []string{"/embed/"}, height: fixed(128)},
	{service: "libsyn", name: "Libsyn", hosts: []string{"html5-player.libsyn.com"}, paths: []string{"/embed/"}, height: fixed(90)},
	{service: "megaphone", name: "Megaphone", hosts: []string{"playlist.megaphone.fm", "player.megaphone.fm"}, height: megaphoneHeight},
	{
		service: "transistor", name: "Transistor", hosts: []string{"share.transistor.fm"}, paths: []string{"/e/"},
		height: transistorHeight, page: transistorPage,
	},
	{
		service: "buzzsprout", name: "Buzzsprout", hosts: []string{"www.buzzsprout.com"}, fits: pathFits("#"),
		height: buzzsproutHeight, page: func(u weburl.Parts) string { return "https://www.buzzsprout.com" + u.Path },
	},
	{
		service: "archive", name: "Internet Archive", hosts: []string{"archive.org"}, paths: []string{"/embed/"},
		height: archiveHeight, page: func(u weburl.Parts) string { return "https://archive.org/details" + u.Path[len("/embed"):] },
	},
	{service: "ted", name: "TED", hosts: []string{"embed.ted.com"}, paths: []string{"/talks/"}, page: tedPage},
	{service: "loom", name: "Loom", hosts: []string{"www.loom.com"}, paths: []string{"/embed/"}, page: pathTo("embed/$", "https://www.loom.com/share/%")},
}

// addedPlayers returns the players that p keeps beyond the RFC's.
func (p *Policy) addedPlayers() []player {
	players := []player{}
	for _, own := range p.Players {
		u := weburl.Parse("https://" + own.Host)
		if !madeOf(u.Host, codeChars+".") || u.Path != "/" {
			continue // a host goes into a Content-Security-Policy as it is
		}
		pl := player{
			service: Service(cleanText(cmp.Or(string(own.Service), u.Host))), name: cmp.Or(own.Name, u.Host),
			hosts: []string{u.Host}, port: u.Port, paths: []string{own.Path}, page: selfHostedPage,
		}
		if own.Height > 0 {
			pl.height = fixed(min(max(own.Height, minFrameHeight), maxFrameHeight))
		}
		players = append(players, pl)
	}
	if p.MorePlayers {
		players = append(players, morePlayers...)
	}
	return players
}

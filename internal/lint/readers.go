package lint

import (
	"slices"
	"strings"
)

// What real feed readers do, so that a finding can say who loses what. None of them supports
// Feed HTML yet. Each fact was read in the reader's source, and what was not found there is left
// out. After a change, "go test ./internal/lint -update" rewrites docs/reader-support.md.

// A trait is something that a reader does to a post or a feed. Traits combine as bits.
type trait int

const (
	dropsStyles trait = 1 << iota
	dropsColors
	dropsMath
	dropsSVG
	dropsMedia
	dropsIDs
	dropsRuby
	dropsCenter
	showsHidden // it drops the hidden attribute, and keeps the element
	resolvesAgainstSite
	keepsOwnFrames // those of the post's own host, besides its list

	parsesStrictly // it refuses XML 1.1, another spelling of Atom's namespace, and mistyped JSON
	opensGUID
	needsXHTMLDiv
	needsNumericLength
)

// A reader is a row of the table.
type reader struct {
	name       string
	source     string // repositories on GitHub, each with the commits that were read
	traits     trait
	frameHosts []string // whose iframes it keeps, less any "www."; nil if it keeps all
}

var commonFrameHosts = strings.Fields(`youtube.com youtube-nocookie.com player.vimeo.com dailymotion.com
	player.bilibili.com soundcloud.com w.soundcloud.com bandcamp.com cdn.embedly.com vk.com`)

var readers = []reader{
	{"Miniflux", "miniflux/v2 bd0d1e12 003f1f11 a29c633e 01e21bb8",
		dropsStyles | dropsColors | dropsSVG | dropsCenter | parsesStrictly | opensGUID | needsNumericLength,
		append(strings.Fields("open.spotify.com player.twitch.tv framatube.org"), commonFrameHosts...)},
	{"yarr", "nkanaev/yarr 37ed856d 2df2f415 0a0db689 144fc160",
		dropsStyles | dropsColors | dropsMath | dropsIDs | showsHidden | keepsOwnFrames | parsesStrictly,
		commonFrameHosts},
	{"FreshRSS", "FreshRSS/FreshRSS 1e1f3d97",
		dropsStyles | dropsColors | dropsSVG, nil},
	{"Feedbin", "feedbin/feedbin 4f0c3774 076d9d95 259a2c96, flavorjones/loofah 0f42b3f0",
		dropsStyles | dropsColors | dropsRuby | showsHidden, nil},
	{"NetNewsWire", "Ranchero-Software/NetNewsWire 057b56ff",
		dropsColors, nil},
	{"Tiny Tiny RSS", "tt-rss/tt-rss 14b9c1e5 a2343eee",
		dropsStyles | dropsColors | dropsMath | dropsSVG | dropsIDs | resolvesAgainstSite | needsXHTMLDiv, nil},
	{"NewsBlur", "samuelclay/NewsBlur dce30009, kurtmckee/feedparser 01c4b644",
		0, nil},
	{"CommaFeed", "Athou/commafeed 1b1a3f49 05ae4eb5",
		dropsStyles | dropsColors | dropsMath | dropsSVG | dropsMedia | dropsIDs | dropsRuby | showsHidden |
			dropsCenter | resolvesAgainstSite, nil},
}

// who names the readers that have a trait, as in "Miniflux, yarr and Feedbin".
func who(t trait) string {
	return readersThat(func(r reader) bool { return r.traits&t != 0 })
}

// whoNot names the other readers. It is only for a trait that was looked for in every reader.
func whoNot(t trait) string {
	return readersThat(func(r reader) bool { return r.traits&t == 0 })
}

// whoDropsFrame names the readers that remove an iframe of a host, or returns "".
func whoDropsFrame(host string, isOwnHost bool) string {
	return readersThat(func(r reader) bool {
		keepsIt := r.frameHosts == nil || isOwnHost && r.traits&keepsOwnFrames != 0
		return !keepsIt && !slices.Contains(r.frameHosts, strings.TrimPrefix(host, "www."))
	})
}

func readersThat(match func(reader) bool) string {
	var names []string
	for _, r := range readers {
		if match(r) {
			names = append(names, r.name)
		}
	}
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

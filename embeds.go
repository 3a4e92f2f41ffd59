package feedhtml

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A Service is a third party whose content a post embeds, and what a user consents to.
// Its value is stable, so it can be stored. [Policy.Embeds] lists them all.
type Service string

// The services of the RFC.
const (
	YouTube    Service = "youtube"
	Vimeo      Service = "vimeo"
	X          Service = "x"
	JWPlayer   Service = "jwplayer"
	Simplecast Service = "simplecast"
	Captivate  Service = "captivate"
	TikTok     Service = "tiktok"
	Instagram  Service = "instagram"
	Threads    Service = "threads"
	Reddit     Service = "reddit"
	Bluesky    Service = "bluesky"
)

// A player is a kind of iframe that is kept.
type player struct {
	service Service
	name    string
	hosts   []string // with their subdomains
	port    string
	paths   []string // what its path begins with; the RFC's players are kept on any path
	sites   []string // where else a link to its content may lead

	// fits stands in for paths where the start of a path does not tell.
	fits func(u weburl.Parts) bool
	// height returns the usual height in pixels, or 0 for a video, which has a ratio.
	// given is the author's height, or NaN. A nil height is a video.
	height func(u weburl.Parts, given float64) int
	// page returns the https address of the content's public page, or "" if u does not tell.
	page func(u weburl.Parts) string
	// adjust changes the URL, beyond what is done for every player.
	adjust func(u *weburl.Parts)

	hostParam string // the query parameter in which it wants the reader's host
	isDead    bool   // the vendor refuses these URLs, so the public page is linked instead
}

// RFC, "Iframe embeds".
var rfcPlayers = []player{
	{
		service: YouTube, name: "YouTube", hosts: []string{"youtube.com", "youtube-nocookie.com"},
		paths: []string{"/embed", "/v/", "/live_chat"}, sites: []string{"youtu.be"}, page: youTubePage, adjust: withoutCookies,
	},
	{
		service: Vimeo, name: "Vimeo", hosts: []string{"vimeo.com"},
		paths: []string{"/video/", "/showcase/", "/album/", "/event/"}, page: vimeoPage, adjust: dropParam("background"),
	},
	{service: X, name: "X", hosts: []string{"twitter.com", "x.com"}, paths: []string{"/embed/", "/widgets/", "/i/videos/", "/i/cards/"}, page: xPage},
	{service: JWPlayer, name: "JW Player", hosts: []string{"cdn.jwplayer.com"}, page: jwPlayerPage},
	{service: Simplecast, name: "Simplecast", hosts: []string{"player.simplecast.com"}, height: fixed(podcastHeight)},
	{service: Captivate, name: "Captivate", hosts: []string{"player.captivate.fm"}, height: fixed(podcastHeight)},
}

// A vendor is a kind of blockquote that a vendor's script turns into an embed.
type vendor struct {
	service     Service
	name        string
	class       string // its marker
	legacyClass string // an older marker, which Policy.MorePlayers accepts
	attributes  []quoteAttribute

	// The post is named by the attribute called source, or failing that by a link in the quote.
	source string
	link   linkChoice
	// post returns the canonical form of u if it is one of the vendor's posts, or else "".
	post func(u weburl.Parts) string
	rule lint.Rule // reported when no post is named

	script      string
	scriptHosts []string // where the script loads more from
	frameHosts  []string
}

// A quoteAttribute is kept if its value has only the given characters.
type quoteAttribute struct{ name, chars string }

const optionChars = wordChars + "-+:."

// RFC, "Script embeds".
var vendors = []vendor{
	{
		service: X, name: "X", class: "twitter-tweet", legacyClass: "twitter-video",
		link: lastLink, post: xPost, rule: lint.EmbedXLink,
		script: "https://platform.twitter.com/widgets.js", frameHosts: []string{"platform.twitter.com"},
	},
	{
		service: TikTok, name: "TikTok", class: "tiktok-embed",
		source: "cite", post: tikTokPost, rule: lint.EmbedTikTokCite,
		script: "https://www.tiktok.com/embed.js", frameHosts: []string{"www.tiktok.com"},
		scriptHosts: []string{"*.ttwstatic.com", "*.tiktokcdn-us.com"},
	},
	{
		service: Instagram, name: "Instagram", class: "instagram-media",
		attributes: []quoteAttribute{{"data-instgrm-version", digits + "."}, {"data-instgrm-captioned", optionChars}},
		source:     "data-instgrm-permalink", link: lastLink, post: instagramPost, rule: lint.EmbedPermalink,
		script: "https://www.instagram.com/embed.js", frameHosts: []string{"www.instagram.com"},
	},
	{
		service: Threads, name: "Threads", class: "text-post-media",
		attributes: []quoteAttribute{{"data-text-post-version", digits + "."}},
		source:     "data-text-post-permalink", post: threadsPost, rule: lint.EmbedPermalink,
		script: "https://www.threads.com/embed.js", frameHosts: []string{"www.threads.com", "www.threads.net"},
	},
	{
		service: Reddit, name: "Reddit", class: "reddit-embed-bq", legacyClass: "reddit-card",
		attributes: []quoteAttribute{
			{"data-embed-height", digits}, {"data-embed-theme", optionChars}, {"data-embed-depth", digits},
			{"data-embed-showmedia", optionChars}, {"data-embed-showtitle", optionChars}, {"data-embed-showedits", optionChars},
			{"data-embed-created", optionChars}, {"data-embed-showusername", optionChars}, {"data-embed-locale", optionChars},
		},
		link: firstPost, post: redditPost, rule: lint.EmbedRedditLink,
		script: "https://embed.reddit.com/widgets.js", frameHosts: []string{"embed.reddit.com"},
	},
	{
		service: Bluesky, name: "Bluesky", class: "bluesky-embed",
		attributes: []quoteAttribute{{"data-bluesky-cid", wordChars}, {"data-bluesky-embed-color-mode", lowerLetters}},
		source:     blueskyURI, rule: lint.EmbedBlueskyDID,
		script: "https://embed.bsky.app/static/embed.js", frameHosts: []string{"embed.bsky.app"},
	},
}

// blueskyURI is Bluesky's marker too: its script does not look at the class.
const blueskyURI = "data-bluesky-uri"

// An Embed says what a reader's page needs in order to show the embeds of one service.
type Embed struct {
	Service Service
	Name    string // for people, as in "External content from YouTube"

	FrameHosts []string // where its frames come from, over https; a host may begin with "*."
	HostParam  string   // the query parameter in which its player wants the reader's host name, if any

	Class       string   // the class of its blockquotes, if it has any
	Script      string   // the vendor's script for those
	ScriptHosts []string // where else that script loads scripts and styles from
}

// Embeds describes every service that p can keep.
func (p Policy) Embeds() []Embed {
	var all []Embed
	entry := func(service Service, name string) *Embed {
		i := slices.IndexFunc(all, func(e Embed) bool { return e.Service == service })
		if i < 0 {
			i, all = len(all), append(all, Embed{Service: service, Name: name})
		}
		return &all[i]
	}
	for _, pl := range slices.Concat(rfcPlayers, p.addedPlayers()) {
		if pl.isDead {
			continue
		}
		e := entry(pl.service, pl.name)
		e.HostParam = cmp.Or(e.HostParam, pl.hostParam)
		for _, host := range pl.hosts {
			e.FrameHosts = append(e.FrameHosts, host+pl.port, "*."+host+pl.port)
		}
	}
	for _, v := range vendors {
		e := entry(v.service, v.name)
		e.Class, e.Script, e.ScriptHosts = v.class, v.script, slices.Clone(v.scriptHosts)
		e.FrameHosts = append(e.FrameHosts, v.frameHosts...)
	}
	for i := range all {
		slices.Sort(all[i].FrameHosts)
		all[i].FrameHosts = slices.Compact(all[i].FrameHosts)
	}
	return all
}

// playerAt returns the player that an iframe with the given URL is, or nil.
func (w *walker) playerAt(u weburl.Parts) *player {
	for i := range rfcPlayers {
		if u.On(rfcPlayers[i].hosts...) {
			return &rfcPlayers[i]
		}
	}
	if w.players == nil {
		w.players = w.policy.addedPlayers()
	}
	for i := range w.players {
		if pl := &w.players[i]; u.On(pl.hosts...) && u.Port == pl.port && pl.playsAt(u) {
			return pl
		}
	}
	return nil
}

func (pl *player) playsAt(u weburl.Parts) bool {
	if pl.fits != nil {
		return pl.fits(u)
	}
	return pl.paths == nil || slices.ContainsFunc(pl.paths, func(start string) bool { return strings.HasPrefix(u.Path, start) })
}

// publicLink returns where a user can find the content without the embed.
func (pl *player) publicLink(u weburl.Parts) string {
	if pl.page != nil {
		// Parts of it were decoded from the feed's URL.
		if href, err := new(weburl.Base).Resolve(clean(pl.page(u))); err == nil {
			return href
		}
	}
	return u.String()
}

func (w *walker) addService(s Service) {
	if !slices.Contains(w.services, s) {
		w.services = append(w.services, s)
	}
}

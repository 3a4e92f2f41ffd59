package feedhtml

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/services"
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

// RFC, "Iframe embeds". These are kept on any path and port.
var rfcPlayers = []services.Player{
	{
		ID: string(YouTube), Name: "YouTube", Hosts: []string{"youtube.com", "youtube-nocookie.com"},
		Sites: []string{"youtu.be"}, Paths: []string{"/embed", "/v/", "/live_chat"},
		Page: services.YouTubePage, Adjust: withoutCookies, NeedsReferrer: true,
	},
	{
		ID: string(Vimeo), Name: "Vimeo", Hosts: []string{"vimeo.com"},
		Paths: []string{"/video/", "/showcase/", "/album/", "/event/"},
		Page:  services.VimeoPage, Adjust: services.AdjustVimeo,
	},
	{
		ID: string(X), Name: "X", Hosts: []string{"twitter.com", "x.com"},
		Paths: []string{"/embed/", "/widgets/", "/i/videos/", "/i/cards/"}, Page: services.XPage,
	},
	{ID: string(JWPlayer), Name: "JW Player", Hosts: []string{"cdn.jwplayer.com"}, Page: services.JWPlayerPage},
	{ID: string(Simplecast), Name: "Simplecast", Hosts: []string{"player.simplecast.com"}, Height: podcastHeight},
	{ID: string(Captivate), Name: "Captivate", Hosts: []string{"player.captivate.fm"}, Height: podcastHeight},
}

var podcastHeight = services.Fixed(services.PodcastHeight)

func withoutCookies(u *weburl.Parts) {
	if u.On("youtube.com") && (u.Path == "/embed" || strings.HasPrefix(u.Path, "/embed/")) {
		u.Host = "www.youtube-nocookie.com"
	}
}

// A Player is a host of the reader's choice whose iframes are kept. The iframe may run
// scripts as that host, so never name one that shares an origin with the reader's page.
// A Player that [Policy.Validate] refuses is ignored.
type Player struct {
	Host    string  // with its subdomains, and perhaps a port: "tube.example.org"
	Path    string  // what the path must begin with, if not empty: "/videos/embed/"
	Service Service // what a user consents to; Host if empty
	Name    string  // the name in a placeholder; Host if empty
	Height  int     // the usual height in pixels, for a player that is not a video
}

// addedPlayers returns the players that p keeps beyond the RFC's. It is never nil.
func (p *Policy) addedPlayers() []services.Player {
	if p.MorePlayers && len(p.Players) == 0 {
		return services.More
	}
	players := []services.Player{}
	for _, own := range p.Players {
		u, err := p.addressOf(own)
		if err != nil {
			continue
		}
		pl := services.Player{
			ID: cleanLine(cmp.Or(string(own.Service), u.Host)), Name: cmp.Or(own.Name, u.Host),
			Hosts: []string{u.Host}, Port: u.Port, Paths: []string{u.Path}, Page: services.SelfHostedPage,
			NeedsForms: services.MayBePeerTube(own.Path),
		}
		if own.Height > 0 {
			pl.Height = services.Fixed(own.Height)
		}
		players = append(players, pl)
	}
	if p.MorePlayers {
		players = append(players, services.More...)
	}
	return players
}

// playerAt returns the player that an iframe with the given https URL is, or nil.
func (w *walker) playerAt(u weburl.Parts) *services.Player {
	for i := range rfcPlayers {
		if u.On(rfcPlayers[i].Hosts...) {
			return &rfcPlayers[i]
		}
	}
	if w.players == nil {
		w.players = w.policy.addedPlayers()
	}
	for i := range w.players {
		pl := &w.players[i]
		if u.Port == pl.Port && isOnAny(u, pl.Hosts) && pl.PlaysAt(u) {
			return pl
		}
	}
	return nil
}

// hasSubdomains is false for an intranet name, which could as well be a top-level domain.
func hasSubdomains(host string) bool { return strings.Contains(host, ".") }

func isOnAny(u weburl.Parts, hosts []string) bool {
	return slices.ContainsFunc(hosts, func(host string) bool {
		return u.Host == host || hasSubdomains(host) && u.On(host)
	})
}

func (w *walker) addService(s Service) {
	if !slices.Contains(w.services, s) {
		w.services = append(w.services, s)
	}
}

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

// Embeds describes every service that p can keep. Under [Policy.EmbedLinks] there is none.
func (p Policy) Embeds() []Embed {
	if p.EmbedLinks {
		return nil
	}
	var all []Embed
	entry := func(service Service, name string) *Embed {
		i := slices.IndexFunc(all, func(e Embed) bool { return e.Service == service })
		if i < 0 {
			i, all = len(all), append(all, Embed{Service: service, Name: name})
		}
		return &all[i]
	}
	for _, pl := range slices.Concat(rfcPlayers, p.addedPlayers()) {
		e := entry(Service(pl.ID), pl.Name)
		e.HostParam = cmp.Or(e.HostParam, pl.HostParam)
		for _, host := range pl.Hosts {
			e.FrameHosts = append(e.FrameHosts, host+pl.Port)
			if hasSubdomains(host) {
				e.FrameHosts = append(e.FrameHosts, "*."+host+pl.Port)
			}
		}
		e.FrameHosts = append(e.FrameHosts, pl.MovesTo...)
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

// Package services knows the players of third parties: their hosts, heights and public pages.
// It has only tables and pure functions. The root package vets every URL that they return, so a
// mistake here is harmless, except that a row's hosts and paths say what may be framed.
package services

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// RFC, "Iframe embeds", "Sizing", in pixels.
const (
	PodcastHeight = 200
	MinHeight     = 50
	MaxHeight     = 800
)

// A Player is a kind of iframe that is kept.
type Player struct {
	ID, Name string
	Hosts    []string // with their subdomains
	Port     string
	Paths    []string // what its path begins with; the RFC's players are kept on any path
	Sites    []string // where else a link to its content may lead
	MovesTo  []string // where else its frame may go on to, which a Content-Security-Policy must allow

	// Fits stands in for Paths where the start of a path does not tell.
	Fits func(u weburl.Parts) bool
	// Height returns the usual height in pixels, or 0 for a video, which has a ratio.
	// given is the author's height, or NaN. A nil Height is a video.
	Height func(u weburl.Parts, given float64) int
	// Page returns the https address of the content's public page, or "" if u does not tell.
	Page func(u weburl.Parts) string
	// Adjust changes the URL, beyond what is done for every player.
	Adjust func(u *weburl.Parts)

	HostParam     string // the query parameter in which it wants the reader's host
	NeedsReferrer bool   // it refuses to play unless it is told the reader's origin
	NeedsForms    bool   // its sandbox must allow forms, such as a password prompt
	NeedsStorage  bool   // its sandbox must let it ask for its cookies
	MinHeight     int    // in pixels, where authors give less than it needs
	MaxHeight     int    // in pixels, where the RFC's limit for podcasts is too low
	Upright       Size   // of a video that is made for one width, and is not 16:9
}

// A Size is in pixels.
type Size struct{ Width, Height int }

// PlaysAt reports whether u has one of the player's paths.
func (pl *Player) PlaysAt(u weburl.Parts) bool {
	if pl.Fits != nil {
		return pl.Fits(u)
	}
	beginsPath := func(start string) bool { return strings.HasPrefix(u.Path, start) }
	return pl.Paths == nil || slices.ContainsFunc(pl.Paths, beginsPath)
}

// PublicPage returns where a user can find the content without the embed: the player itself, if u does not tell.
// Parts of it were decoded from the feed's URL, so it must be vetted.
func (pl *Player) PublicPage(u weburl.Parts) string {
	if pl.Page != nil {
		if page := pl.Page(u); page != "" {
			return page
		}
	}
	return u.String()
}

// SetParam is an Adjust for players that start by themselves unless they are told not to.
func SetParam(name, value string) func(*weburl.Parts) {
	return func(u *weburl.Parts) { u.SetParam(name, value) }
}

// AdjustVimeo removes what would start the player by itself, and what would hide the button that starts it.
func AdjustVimeo(u *weburl.Parts) {
	controls := strings.ToLower(u.Param("controls"))
	u.DropParams(func(name string) bool {
		return name == "background" || name == "controls" && (controls == "0" || controls == "false")
	})
}

// unmute removes what is there only so that a browser allows autoplay.
func unmute(u *weburl.Parts) { u.DropParams(func(name string) bool { return name == "muted" }) }

// adjustLibsyn turns autoplay off, which is an option in the path, and moves an episode to the host that has them all.
func adjustLibsyn(u *weburl.Parts) {
	segments := strings.Split(u.Path, "/")
	for i := 1; i < len(segments); i++ {
		if strings.EqualFold(segments[i-1], "autoplay") && segments[i] != "" {
			segments[i] = "no"
		}
	}
	u.Path = strings.Join(segments, "/")
	if u.Fits("embed/episode") {
		u.Host = "play.libsyn.com"
	}
}

// MayBePeerTube reports whether a reader's player on this path may be PeerTube, which asks for a
// video's password in a form.
func MayBePeerTube(path string) bool {
	return path == "" || path == "/" || strings.HasPrefix(path, "/video")
}

package services

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// The heights here are in pixels, and are those that each vendor's own embed code has.

// Fixed is the Height of a player that always has the same.
func Fixed(pixels int) func(weburl.Parts, float64) int {
	return func(weburl.Parts, float64) int { return pixels }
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

func soundCloudHeight(u weburl.Parts, _ float64) int {
	what := u.Param("url")
	if strings.Contains(what, "/playlists/") || strings.Contains(what, "/sets/") {
		return 450
	}
	return 166
}

func bandcampHeight(u weburl.Parts, _ float64) int {
	switch {
	case strings.Contains(u.Path, "size=small"):
		return MinHeight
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

func megaphoneHeight(u weburl.Parts, _ float64) int {
	if u.Param("p") != "" {
		return 482
	}
	return PodcastHeight
}

func transistorHeight(u weburl.Parts, _ float64) int {
	if strings.Contains(u.Path, "/playlist") {
		return 390
	}
	return 180
}

func buzzsproutHeight(u weburl.Parts, _ float64) int {
	if u.Fits("#/*") {
		return PodcastHeight
	}
	return 375
}

// archiveHeight goes by the author's height, since the URL does not tell audio from video.
func archiveHeight(_ weburl.Parts, given float64) int {
	if given <= 100 {
		return MinHeight
	}
	return 0
}

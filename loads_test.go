package feedhtml_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml"
)

// These hold every place that takes a URL to the same rules.

// urlPlaces has each place, with the kind that Policy.Media is told, if it is asked.
var urlPlaces = map[carrier]feedhtml.MediaKind{
	`<a href="…">a</a>`: "", `<q cite="…">`: "", `<blockquote cite="…">`: "", `<blockquote class="tiktok-embed" cite="…">`: "",

	`<img src="…">`:                         feedhtml.MediaImage,
	`<img srcset="…">`:                      feedhtml.MediaCandidate,
	`<img srcset="data:image/png,a 1x, …">`: feedhtml.MediaCandidate,
	`<picture><source srcset="… 2x">`:       feedhtml.MediaCandidate,
	`<video poster="…">`:                    feedhtml.MediaPoster,
	`<video src="…">`:                       feedhtml.MediaVideo,
	`<audio src="…">`:                       feedhtml.MediaAudio,
	`<video><source src="…">`:               feedhtml.MediaSource,
	`<video><track src="…">`:                feedhtml.MediaTrack,
}

func TestEveryPlaceRefusesTheSameURLs(t *testing.T) {
	wide := feedhtml.Extended()
	wide.LinkSchemes, wide.Media = []string{"gemini"}, func(url string, _ feedhtml.MediaKind) string { return url }
	intranet := feedhtml.Policy{AllowPrivateHosts: true, LinkSchemes: []string{"feed"}}
	for place, kind := range urlPlaces {
		isLink := strings.HasPrefix(string(place), "<a ")
		check := func(p feedhtml.Policy, link, ref string, want bool) {
			t.Helper()
			got, err := p.Sanitize(place.with(ref), feedhtml.Base{Link: link})
			if err != nil || strings.Contains(got.HTML+got.Image, "marked") != want {
				t.Errorf("%s on the page %q gives %+v, %v", place.with(ref), link, got, err)
			}
		}
		for _, p := range []feedhtml.Policy{{}, wide} {
			check(p, base.Link, "marked", true)
			check(p, base.Link, "mailto:marked@example.org", isLink)
			check(p, base.Link, "gemini://example.org/marked", isLink && p.LinkSchemes != nil)
			check(p, base.Link, "DATA:IMAGE/png,marked", kind != "" && strings.HasPrefix(string(place), "<img"))
			for ref := range strings.FieldsSeq(`https://10.0.0.1/marked https://nas/marked https://a.local/marked //0x7f.1/marked
				\\[::1]\marked http://ⓛocalhost/marked http://%6cocalhost:80/marked https://example.org@a.lan/marked gemini://nas/marked
				https://marked@example.org/ https://u:marked@example.org/ JavaScript:marked &#1;javascript:marked java&#x200b;script:marked
				data:text/html,marked data:image,marked data:imagex/png,marked data:,image/marked geminix:marked gem:marked httpsx://example.org/marked`) {
				check(p, base.Link, ref, false)
			}
			for _, link := range []string{"", "http://10.0.0.1/", "https://nas/a", "file:///a/", "javascript://a.example/", "ftp://example.org/"} {
				check(p, link, "marked", false)
				check(p, link, "/marked", false)
			}
			check(p, "https://marked:p@example.org/", "a", false)
		}
		check(intranet, "http://10.0.0.1/", "marked", true)
		for _, ref := range []string{"javascript:marked", "file://nas/marked", "feed:javascript:marked", "feed:file://nas/marked", "//marked@nas/"} {
			check(intranet, base.Link, ref, false)
		}
	}
}

func TestAllThatLoadsByItselfPassesTheMediaHook(t *testing.T) {
	for place, kind := range urlPlaces {
		for _, ref := range []string{"marked", "http://example.org/marked", "https://example.org/marked", "HTTPS://blog.example.com/marked"} {
			for _, p := range bothPolicies {
				for _, answer := range []string{"/proxy", "", "\x01 VBScript:marked"} {
					var asked []feedhtml.MediaKind
					p.Media = func(_ string, kind feedhtml.MediaKind) string { asked = append(asked, kind); return answer }
					got := mustSanitize(t, p, place.with(ref))
					if kind == "" && asked != nil || kind != "" && (!slices.Contains(asked, kind) ||
						strings.Contains(got.HTML+got.Image, "marked") || strings.Contains(got.HTML, "/proxy") != (answer == "/proxy")) {
						t.Errorf("%s gives %+v, and Media is asked about %q", place.with(ref), got, asked)
					}
				}
			}
		}
	}
}

func TestAHookHearsOnlyOfAllowedURLs(t *testing.T) {
	hear := func(url string) string { t.Errorf("a hook is asked about %q", url); return "https://vimeo.com/video/1" }
	p := feedhtml.Policy{
		Link:  hear,
		Frame: func(url string, _ feedhtml.Service) string { return hear(url) },
		Media: func(url string, _ feedhtml.MediaKind) string { return hear(url) },
	}
	for _, ref := range []string{"http://10.0.0.1/", "javascript:f()", "file:///a", "data:image/png,a", "https://["} {
		for place := range urlPlaces {
			mustSanitize(t, p, place.with(ref))
		}
		mustSanitize(t, p, `<iframe src="`+ref+`"></iframe><iframe src="//example.org/"></iframe>`)
	}
}

// Each body makes a link to another page in its own way.
func TestEveryLinkThatLeavesIsHookedAndTellsNothing(t *testing.T) {
	const frame, quote = `<iframe src="//vimeo.com/video/1"></iframe>`, `<blockquote data-bluesky-uri="at://did:plc:a/app.bsky.feed.post/b">a`
	held, linked := feedhtml.Policy{Hold: holdAll}, feedhtml.Policy{EmbedLinks: true}
	for _, c := range []struct {
		p    feedhtml.Policy
		body string
	}{
		{feedhtml.Policy{}, `<a href="/a" rel="opener" target="_top">a</a>`},
		{feedhtml.Policy{}, `<a href="#a" id="a">a</a>`},
		{feedhtml.Policy{}, `<a href="mailto:a@example.org">a</a>`},
		{feedhtml.Extended(), `<a href="#gone">a</a>`},
		{feedhtml.Extended(), `<a href="/other#a" id="a">a</a>`},
		{feedhtml.Extended(), `<a href="//example.org/posts/one/#a" id="a">a</a>`},
		{feedhtml.Extended(), `<iframe src="//example.org/"></iframe>`},
		{held, frame}, {held, quote}, {linked, frame}, {linked, quote},
	} {
		c.p.Link = func(string) string { return "https://out.example/" }
		for sameTab, target := range map[bool]string{false: "_blank", true: ""} {
			c.p.SameTab = sameTab
			links := tagsNamed(mustSanitize(t, c.p, c.body).HTML, "a")
			if len(links) != 1 || links[0]["href"] != "https://out.example/" || links[0]["rel"] != "noopener noreferrer" || links[0]["target"] != target {
				t.Errorf("%s gives %v", c.body, links)
			}
		}
	}
}

func TestNoImageSendsAReferrer(t *testing.T) {
	for _, body := range []string{`<img src="a" referrerpolicy="unsafe-url">`, `<img srcset="a 2x">`, `<picture><source srcset="a"><img>`, `<img src="data:image/png,a" srcset="b 2x">`} {
		got := mustSanitize(t, feedhtml.Policy{NoReferrer: true, DeferImages: true}, body).HTML
		if images := tagsNamed(got, "img"); len(images) != 1 || images[0]["referrerpolicy"] != "no-referrer" || images[0]["loading"] != "lazy" {
			t.Errorf("%s gives %s", body, got)
		}
	}
}

// A jump to an id that the post lacks would reach one of the reader's page.
func TestALinkJumpsOnlyToAnIDThatIsWritten(t *testing.T) {
	for target, want := range map[string]bool{
		`<p id="n">`: true, `<footer id="n">`: true, `<p id="m">`: false, `<script id="n"></script>`: false,
		`<template><p id="n">`: false, `<img id="n" src="ftp:a">`: false, `<p id="n" class="without-extension-poll">`: false,
	} {
		got := mustSanitize(t, feedhtml.Policy{Footnotes: true, Extensions: []string{"poll"}}, `<a href="#n">1</a>`+target).HTML
		if strings.Contains(got, `href="#`) != want || strings.Contains(got, `id="uc-n"`) != want {
			t.Errorf("%s gives %s", target, got)
		}
	}
}

// Consent is to the host that the user's browser would ask, which the Frame hook may change.
func TestHoldIsAskedOfTheServiceThatWouldLoad(t *testing.T) {
	for held, wantsLive := range map[feedhtml.Service]bool{"tube": false, feedhtml.YouTube: true} {
		p := feedhtml.Policy{
			Players: []feedhtml.Player{{Host: "tube.example.org", Service: "tube"}},
			Frame:   func(string, feedhtml.Service) string { return "https://tube.example.org/embed/a" },
			Hold:    func(s feedhtml.Service) bool { return s == held },
		}
		got := mustSanitize(t, p, `<iframe src="https://www.youtube.com/embed/a"></iframe>`).HTML
		if strings.Contains(got, ` src="https://tube.example.org/`) != wantsLive {
			t.Errorf("with %s held, got %s", held, got)
		}
	}
}

func TestNoStylesWritesNoneOfOurOwn(t *testing.T) {
	body := `<p style="color:red">a<iframe src="//vimeo.com/video/1"></iframe>` + vendorCarriers["x"].with(` style="color:red"`)
	for _, p := range []feedhtml.Policy{{}, {Hold: holdAll}, feedhtml.Extended()} {
		p.NoStyles = true
		if got := mustSanitize(t, p, body); len(got.Services) != 2 || strings.Contains(got.HTML, "style=") {
			t.Errorf("got %+v", got)
		}
	}
}

func TestHowMuchOfItsBaseABodyMayCopy(t *testing.T) {
	from := feedhtml.Base{FeedURL: "https://example.org/" + strings.Repeat("a", 1978) + "/"} // each URL takes 2000 bytes
	for _, c := range []struct{ size, fits int }{{1000, 54}, {200_000, 2501}} {
		for links, want := range map[int]error{c.fits: nil, c.fits + 1: feedhtml.ErrTooLarge} {
			body := strings.Repeat(`<a href="a">`, links)
			body += strings.Repeat("a", c.size-len(body))
			for _, p := range []feedhtml.Policy{{}, {MaxBytes: feedhtml.MaxSize}, feedhtml.Extended()} {
				if _, err := p.Sanitize(body, from); !errors.Is(err, want) {
					t.Errorf("%d links in %d bytes give the error %v", links, c.size, err)
				}
			}
		}
	}
}

func TestTextCallsNoHook(t *testing.T) {
	hear := func(url string) string { t.Errorf("a hook is asked about %q", url); return "" }
	p := feedhtml.Policy{
		Link: hear, Hold: func(s feedhtml.Service) bool { return hear(string(s)) == "" },
		Frame: func(url string, _ feedhtml.Service) string { return hear(url) },
		Media: func(url string, _ feedhtml.MediaKind) string { return hear(url) },
	}
	if got, err := p.Text(`<a href="a">word</a><img src="b"><iframe src="//vimeo.com/video/1"></iframe>`); got != "word" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestMaxBytesCannotRaiseTheLimit(t *testing.T) {
	if _, err := (feedhtml.Policy{MaxBytes: 2 * feedhtml.MaxSize}).Sanitize(strings.Repeat("a", feedhtml.MaxSize-1)+">", base); !errors.Is(err, feedhtml.ErrTooLarge) {
		t.Errorf("got the error %v", err)
	}
}

func TestAWrappedURLIsVettedAtAnyDepth(t *testing.T) {
	p := feedhtml.Policy{LinkSchemes: []string{"feed"}}
	for _, wrapper := range []string{"feed:", "FEED: ", "feed:a+b:"} {
		for _, depth := range []int{1, 2, 3, 10, 1000} {
			for inner, want := range map[string]bool{"https://example.org/": true, "https://10.0.0.1/": false, "smb://nas/": false, "javascript:f()": false, "blob:a": false} {
				if _, ok := p.URL(strings.Repeat(wrapper, depth)+inner, base); ok != want {
					t.Errorf("%s under %d times %q is allowed: %v", inner, depth, wrapper, ok)
				}
			}
		}
	}
}

// However a URL arrives, it is cleaned, loses its credentials, and has its host vetted.
func TestEveryWayInIsVettedAlike(t *testing.T) {
	written := func(p feedhtml.Policy, body string, from feedhtml.Base) string {
		got, _ := p.Sanitize(body, from)
		for _, tag := range slices.Concat(tagsNamed(got.HTML, "iframe"), tagsNamed(got.HTML, "a")) {
			if url := tag["src"] + tag["href"]; !strings.Contains(url, "vimeo") {
				return url
			}
		}
		return ""
	}
	for url, want := range map[string]string{
		"https://u:p@x.com/a\u202e\x1b\u0085/": "https://x.com/a/", "h\u200bttps://x.com/a/": "https://x.com/a/",
		"https://.nas/": "", "https://nas./": "", "https://10.0.0.\u202e1/": "", "java\u200bscript://x.com/": "",
	} {
		direct, _ := feedhtml.Policy{}.URL(url, feedhtml.Base{})
		for way, got := range map[string]string{
			"URL":     direct,
			"href":    written(feedhtml.Policy{}, `<a href="`+url+`">`, base),
			"src":     written(feedhtml.Policy{}, `<iframe src="`+url+`">`, base),
			"Link":    written(feedhtml.Policy{}, `<a href=".">`, feedhtml.Base{Link: url}),
			"FeedURL": written(feedhtml.Policy{}, `<a href=".">`, feedhtml.Base{FeedURL: url}),

			"the Link hook":  written(feedhtml.Policy{Link: func(string) string { return url }}, `<a href=".">`, base),
			"the Frame hook": written(feedhtml.Policy{Frame: func(string, feedhtml.Service) string { return url }}, `<iframe src="//vimeo.com/">`, base),
		} {
			if got != want {
				t.Errorf("%q by way of %s gives %q", url, way, got)
			}
		}
	}
}

package feedhtml_test

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/testkit/soup"
	"github.com/feedhtml-go/feedhtml/page"
)

// privateReader is all that a reader such as Miniflux needs in place of its own sanitizer.
func privateReader() feedhtml.Policy {
	p := feedhtml.Extended() // defers images, sends no referrer, and gives Vimeo dnt=1
	p.SameTab = true
	p.LinkSchemes = []string{"magnet"}
	p.Link = func(link string) string {
		u, err := url.Parse(link)
		if err != nil || u.Host == "ads.example.net" {
			return ""
		}
		return strings.TrimSuffix(link, "?ref=feed")
	}
	p.Players = []feedhtml.Player{{Host: "invidious.example.org", Path: "/embed/", Service: "invidious"}}
	p.Frame = func(frame string, s feedhtml.Service) string {
		if s == feedhtml.YouTube {
			return strings.Replace(frame, "www.youtube-nocookie.com", "invidious.example.org", 1)
		}
		return frame
	}
	return p
}

func TestAReaderCanSwitch(t *testing.T) {
	p := privateReader()
	if err := p.Validate(); err != nil {
		t.Fatal(err)
	}
	const frame = `style="width:100%;height:auto;aspect-ratio:16/9" SANDBOXED referrerpolicy="no-referrer"></iframe>`
	for body, want := range map[string]string{
		`<img src="/a.png" loading="eager">`:                            `<img src="https://blog.example.com/a.png" DEFERRED>`,
		`<a href="/a?ref=feed" target="_blank">a</a>`:                   `<a href="https://blog.example.com/a" rel="noopener noreferrer">a</a>`,
		`<a href="//ads.example.net/">a</a>`:                            `<span>a</span>`,
		`<a href="magnet:?xt=a">a</a>`:                                  `<a href="magnet:?xt=a" rel="noopener noreferrer">a</a>`,
		`<iframe src="//www.youtube.com/embed/a?start=5"></iframe>`:     `<iframe src="https://invidious.example.org/embed/a?start=5" ` + frame,
		`<iframe src="//player.vimeo.com/video/1?autoplay=1"></iframe>`: `<iframe src="https://player.vimeo.com/video/1?dnt=1" ` + frame,
	} {
		if got := abbreviations.Replace(checkInvariants(t, p, body, base).HTML); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", body, got, want)
		}
	}
	if csp := page.NewCSPFor(p, []feedhtml.Service{"invidious"}).String(); !strings.Contains(csp, "invidious.example.org") || strings.Contains(csp, "youtube") {
		t.Errorf("got the CSP %s", csp)
	}
}

func TestOnlyYouTubeGetsAReferrer(t *testing.T) {
	const youTube, vimeo = `<iframe src="//youtube.com/embed/a"></iframe>`, `<iframe src="//player.vimeo.com/video/1" referrerpolicy="unsafe-url"></iframe>`
	policy := regexp.MustCompile(`referrerpolicy="[^"]*"`)
	for _, c := range []struct {
		p          feedhtml.Policy
		body, want string
	}{
		{feedhtml.Policy{}, youTube, `referrerpolicy="origin"`},
		{extended, youTube, `referrerpolicy="origin"`},
		{feedhtml.Policy{}, vimeo + `<img src=a referrerpolicy="unsafe-url">`, ""},
		{extended, vimeo, `referrerpolicy="no-referrer"`},
	} {
		if got := policy.FindString(checkInvariants(t, c.p, c.body, base).HTML); got != c.want {
			t.Errorf("%s: got %q, want %q", c.body, got, c.want)
		}
	}
}

// refusedAnswers are what a hook that is wrong, or is led astray by a feed, might return.
var refusedAnswers = []string{
	"", " ", "javascript:f()", "\tJava\nScript:f()", "data:text/html,a", "data:image/svg+xml,a", "/own-page", "#n",
	"http://127.0.0.1/", "http://0x7f.1/", "https://[", "ftp://example.org/",
}

func TestHooksAreVettedAgain(t *testing.T) {
	const link, frame = `<a href="/a">a</a>`, `<iframe src="//www.youtube.com/embed/a" title="Talk"></iframe>`
	for _, answer := range append(refusedAnswers, "https://example.org/embed/a", "https://youtube.com@example.org/") {
		p := feedhtml.Policy{Frame: func(string, feedhtml.Service) string { return answer }}
		if got := checkInvariants(t, p, frame, base); abbreviations.Replace(got.HTML) != `<a href="https://www.youtube.com/watch?v=a" NEW-TAB>Talk</a>` || got.Services != nil {
			t.Errorf("Frame answers %q: got %+v", answer, got)
		}
	}
	for _, answer := range refusedAnswers {
		p := feedhtml.Policy{Link: func(string) string { return answer }, Hold: holdAll}
		if got := checkInvariants(t, p, link+frame, base).HTML; !strings.HasPrefix(got, "<span>a</span>") || strings.Contains(got, "href") {
			t.Errorf("Link answers %q: got %s", answer, got)
		}
	}

	p := feedhtml.Policy{
		Link:  func(string) string { return "https://u:p@example.org/\"\u202e" },
		Frame: func(string, feedhtml.Service) string { return "http://player.vimeo.com/video/1?autoplay=1&a=\"\u202e" },
		Media: func(string, feedhtml.MediaKind) string { return "javascript:f()" },
	}
	got := checkInvariants(t, p, link+frame+"<img src=a>", base)
	if !strings.HasPrefix(got.HTML, `<a href="https://example.org/%22" `) || !strings.Contains(got.HTML, `src="https://player.vimeo.com/video/1?a=%22"`) ||
		!strings.HasSuffix(got.HTML, "<span></span>") || !slices.Equal(got.Services, []feedhtml.Service{feedhtml.Vimeo}) {
		t.Errorf("got %+v", got)
	}
}

func TestEmbedLinks(t *testing.T) {
	p := feedhtml.Policy{EmbedLinks: true, MorePlayers: true, Hold: holdAll}
	for body, want := range map[string]string{
		`a<iframe src="//www.youtube.com/embed/a?start=5" id=v></iframe>b`:                      `a <a href="https://www.youtube.com/watch?v=a&amp;t=5" id="uc-v" NEW-TAB>YouTube</a> b`,
		`<iframe src="//open.spotify.com/embed/track/a" title="A song"></iframe>`:               `<a href="https://open.spotify.com/track/a" NEW-TAB>A song</a>`,
		`<blockquote class="twitter-tweet">a <a href="//x.com/a/status/1">b</a></blockquote>`:   `<blockquote>a <a href="https://x.com/a/status/1" NEW-TAB>b</a></blockquote>`,
		`<blockquote data-bluesky-uri="at://did:plc:a/app.bsky.feed.post/b">Hello</blockquote>`: `<blockquote>Hello <a href="https://bsky.app/profile/did:plc:a/post/b" NEW-TAB>Bluesky</a></blockquote>`,
	} {
		if got := checkInvariants(t, p, body, base); abbreviations.Replace(got.HTML) != want || got.Services != nil {
			t.Errorf("%s\n got: %s %v\nwant: %s", body, abbreviations.Replace(got.HTML), got.Services, want)
		}
	}
	if csp := page.NewCSP(p).String(); strings.Contains(csp, "https://") {
		t.Errorf("the CSP names a vendor: %s", csp)
	}
}

func TestValidate(t *testing.T) {
	for _, c := range []struct {
		player feedhtml.Player
		want   string
	}{
		{feedhtml.Player{Host: "https://tube.example.org"}, "is a URL"},
		{feedhtml.Player{Host: "tube.example.org/embed"}, "is a URL"},
		{feedhtml.Player{Host: "a@tube.example.org"}, "is a URL"},
		{feedhtml.Player{Host: "*.example.org"}, "wildcard"},
		{feedhtml.Player{Host: "tube.example.org", Path: "embed/"}, "begin with a slash"},
		{feedhtml.Player{Host: "tube.example.org", Path: "/embed?a"}, "no query"},
		{feedhtml.Player{Host: "org"}, "public suffix"},
		{feedhtml.Player{Host: "co.uk"}, "public suffix"},
		{feedhtml.Player{Host: "github.io"}, "public suffix"},
		{feedhtml.Player{Host: "s3.amazonaws.com"}, "public suffix"},
		{feedhtml.Player{Host: "tube.lan"}, "AllowPrivateHosts"},
		{feedhtml.Player{Host: "192.168.1.2:9000"}, "AllowPrivateHosts"},
		{feedhtml.Player{Host: "tube..example.org"}, "not a host name"},
		{feedhtml.Player{Host: "tube.example.org; script-src *"}, "not a host name"},
		{feedhtml.Player{}, "not a host name"},
	} {
		p := feedhtml.Policy{Players: []feedhtml.Player{{Host: "good.example.com"}, c.player}}
		if err := p.Validate(); err == nil || !strings.Contains(err.Error(), "Players[1]") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got the error %v, want %q", c.player, err, c.want)
		}
		for _, host := range []string{"tube.example.org", "a.co.uk", "a.github.io"} {
			if got, _ := p.Sanitize(`<iframe src="https://`+host+`/embed/a"></iframe>`, base); got.HTML != "<span></span>" {
				t.Errorf("%+v is trusted: %s", c.player, got.HTML)
			}
		}
	}

	wrong := feedhtml.Policy{LinkSchemes: []string{"Magnet:", "ftp://", "JavaScript", ""}, Extensions: []string{"Poll"}, ReaderHost: "https://a.example"}
	if err := wrong.Validate(); err == nil || strings.Count(err.Error(), "feedhtml: ") != 5 || strings.Contains(err.Error(), "Magnet") {
		t.Errorf("got the error %v", err)
	}

	intranet := feedhtml.Policy{AllowPrivateHosts: true, Players: []feedhtml.Player{{Host: "tube:8443"}, {Host: "org"}, {Host: "Bücher.example"}}}
	got, _ := intranet.Sanitize(`<iframe src="//tube:8443/a"></iframe><iframe src="//example.org/a"></iframe>`, base)
	if err := intranet.Validate(); err != nil || !slices.Equal(got.Services, []feedhtml.Service{"tube"}) {
		t.Errorf("got the services %v and the error %v", got.Services, err)
	}
}

func TestAPlayersPathIsReadAsAURLs(t *testing.T) {
	p := feedhtml.Policy{Players: []feedhtml.Player{{Host: "tube.example.org", Path: "/vidéos/"}}}
	got := checkInvariants(t, p, `<iframe src="//tube.example.org/vidéos/a"></iframe><iframe src="//tube.example.org/a"></iframe>`, base).HTML
	if err := p.Validate(); err != nil || len(tagsNamed(got, "iframe")) != 1 || !strings.Contains(got, "/vid%C3%A9os/a") {
		t.Errorf("got %s and the error %v", got, err)
	}
}

func TestAWrongReaderHostHasNoEffect(t *testing.T) {
	for host, want := range map[string]string{"reader.example.org": "&parent=reader.example.org", "https://reader.example.org": ""} {
		p := feedhtml.Policy{MorePlayers: true, ReaderHost: host}
		frames := tagsNamed(mustSanitize(t, p, `<iframe src="//player.twitch.tv/?channel=a"></iframe>`).HTML, "iframe")
		if len(frames) != 1 || strings.ReplaceAll(frames[0]["src"], "&autoplay=false", "") != "https://player.twitch.tv/?channel=a"+want {
			t.Errorf("%s gives %v", host, frames)
		}
	}
}

func TestURL(t *testing.T) {
	p := feedhtml.Policy{LinkSchemes: []string{"ftp", "gemini", "obsidian", "feed", "smb", "svn+ssh"}}
	for ref, want := range map[string]string{
		"\t../two/?a=é#b\n":             "https://blog.example.com/posts/two/?a=%C3%A9#b",
		"https://u:p@example.org/a.mp3": "https://example.org/a.mp3",
		"ftp://example.org/a":           "ftp://example.org/a",
		"obsidian://open?vault=a":       "obsidian://open?vault=a",
		"feed:https://example.org/":     "feed:https://example.org/",
		"ftp:u:p@example.org/a":         "ftp://example.org/a",
		"gemini://u:p@example.org/":     "gemini://example.org/",
		"svn+ssh://example.org/a":       "svn+ssh://example.org/a",
		"tel://911":                     "tel://911",
		"tel://10.20.30.40":             "tel://10.20.30.40",

		"": "", "\u200b": "", "java\tscript:f()": "", "data:image/png,a": "", "//localhost/": "", "magnet:?xt=a": "",
		"ftp://192.168.1.1/": "", "ftp://nas/": "", "FTP:\\\\0x7f.1": "", "gemini://0x7f.1:1965/": "", "gemini://u@[::1]/": "",
		"obsidian://localhost/": "", "obsidian://A.LOCAL/": "", "feed:http://10.0.0.1/": "",
		"feed:feed:http://10.0.0.1/": "", "feed: HTTP:10.0.0.1": "", "feed:ftp://nas/": "", "svn+ssh://nas/a": "", `smb:\\nas\a`: "",
		"feed:javascript:f()": "", "feed:feed:JavaScript:a:f()": "", "feed:file:///a": "", "feed:data:text/html,a": "",
		"http://localhost../": "", "http://10.0.0.1../": "",
	} {
		if got, ok := p.URL(ref, base); got != want || ok != (want != "") {
			t.Errorf("URL(%q) = %q, %v; want %q", ref, got, ok, want)
		}
	}
}

func TestLeadImage(t *testing.T) {
	const lead = `<img src="/lake.jpg" width="800" height="600">`
	for _, before := range []string{
		`<img src="/p.gif" width="1" height="1">`, `<img src="/a.png" width="32" height="32">`, `<img src="/a.png" width="600" height="2">`,
		`<img src="/a.png" style="height:1em">`, `<img src="/a.png" class="wp-smiley">`, `<img src="/icon-rss.png">`, `<img src="/spacer.gif">`,
		`<img src="/a.png" hidden>`, `<div style="display:none"><p><img src="/a.png"></div>`, `<nav hidden><img src="/a.png"></nav>`,
		`<img src="data:image/png,a">`, `<img src="http://10.0.0.1/a.png">`, `<img src="//feeds.feedburner.com/~r/a/~4/b">`,
		`<img src="//stats.example.net/p.php?idsite=8" alt="">`, `<img src="//static.addtoany.com/a.png">`, `<img src="skins/filetype/jpg.gif">`,
		`<noscript><img src="//stats.example.net/t.php"></noscript>`, `<template><img src="/a.png"></template>`,
	} {
		for _, p := range []feedhtml.Policy{{}, extended} {
			if got := checkInvariants(t, p, before+lead+`<img src="/last.jpg">`, base).Image; got != "https://blog.example.com/lake.jpg" {
				t.Errorf("after %s: got %q", before, got)
			}
		}
	}
	for body, want := range map[string]string{
		"<p>words":                                    "",
		`<img srcset="/a.jpg 1x, /b.jpg 2x">`:         "https://blog.example.com/a.jpg",
		`<img src="/a.jpg?w=1&amp;h=2">`:              "https://blog.example.com/a.jpg?w=1&h=2",
		`<img src="/blank.gif" data-src="/real.jpg">`: "https://blog.example.com/real.jpg",
		`<img class="lazyload" src="/a.jpg">`:         "https://blog.example.com/a.jpg",
	} {
		if got := checkInvariants(t, extended, body, base).Image; got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

func TestShow(t *testing.T) {
	p := extended
	p.LabelEmptyLinks, p.MaxBytes = true, 330
	stored, _ := p.Sanitize(`<h2><a href="#gone"></a>Intro</h2><a href="#v" style="color:#e00">1</a><p id=v>`+strings.Repeat("word ", 100), base)
	if again, _ := p.Sanitize(stored.HTML, feedhtml.Base{}); again.HTML != stored.HTML || !strings.Contains(stored.HTML, "color:#e00") {
		t.Errorf("without its base, Sanitize turns\n%s into\n%s", stored.HTML, again.HTML)
	}
	p.MaxBytes, p.IDPrefix = 10, "p7-"
	if shown, _ := p.Show(stored.HTML); shown.Truncated || shown.HTML != strings.ReplaceAll(stored.HTML, "uc-", "p7-uc-") {
		t.Errorf("Show turns\n%s into\n%s", stored.HTML, shown.HTML)
	}
}

func TestShowLeavesTheAltOfABlockedImage(t *testing.T) {
	stored, _ := extended.Sanitize(`<img src="a.jpg" alt="A lake">`, base)
	for _, answer := range []string{"", " "} {
		p := extended
		p.Media = func(string, feedhtml.MediaKind) string { return answer }
		if shown, _ := p.Show(stored.HTML); shown.HTML != "<span>A lake</span>" || shown.Image != "" {
			t.Errorf("Media answers %q: got %+v", answer, shown)
		}
	}
}

func TestALinkJumpsToAnIDWithAFormFeed(t *testing.T) {
	for _, fragment := range []string{"a%0Cb", "a%20b"} {
		if got := checkInvariants(t, extended, `<a href="#`+fragment+`">1</a><hr id="a&#12;b">`, base).HTML; got != `<a href="#uc-a%20b">1</a><hr id="uc-a b">` {
			t.Errorf("%s gives %s", fragment, got)
		}
	}
}

func TestALinkJumpsToAHeldFrame(t *testing.T) {
	p := feedhtml.Policy{Footnotes: true, Hold: holdAll}
	shown, _ := p.Show(`<a href="#uc-v">Watch</a><iframe id="uc-v" src="https://player.vimeo.com/video/1"></iframe>`)
	if !strings.HasPrefix(shown.HTML, `<a href="#uc-v">Watch</a><span class="feedhtml-held-frame" data-feedhtml-service="vimeo" id="uc-v"`) || strings.Count(shown.HTML, ` id=`) != 1 {
		t.Errorf("got %s", shown.HTML)
	}
}

// anyPolicy switches each field on or off. Its hooks give the same answer when they are asked again.
func anyPolicy(t *rapid.T) feedhtml.Policy {
	p := rapid.SampledFrom([]feedhtml.Policy{{}, extended, privateReader()}).Draw(t, "policy")
	for _, field := range []*bool{&p.SameTab, &p.EmbedLinks, &p.DeferImages, &p.NoReferrer, &p.Repairs, &p.LabelEmptyLinks, &p.NoStyles} {
		*field = *field != rapid.Bool().Draw(t, "flip")
	}
	return p
}

func TestReaderProperties(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, body := anyPolicy(t), soup.HTML().Draw(t, "body")
		if err := p.Validate(); err != nil {
			t.Fatal(err)
		}
		stored := checkInvariants(t, p, body, base)
		if p.EmbedLinks && (stored.Services != nil || liveEmbed.MatchString(stored.HTML)) {
			t.Errorf("an embed is left in %+v", stored)
		}
		if p.SameTab && strings.Contains(stored.HTML, " target=\"_blank\" rel") {
			t.Errorf("a link has a target in %q", stored.HTML)
		}
		if href, ok := p.URL(stored.Image, feedhtml.Base{}); stored.Image != "" && (!ok || href != stored.Image || !strings.Contains(stored.HTML, href)) {
			t.Errorf("the lead image %q is not in %q", stored.Image, stored.HTML)
		}

		raw, _ := p.Text(body)
		if again, _ := p.Text(stored.HTML); again != raw && !p.LabelEmptyLinks { // a label depends on the base
			t.Errorf("the body reads %q, and its result %q", raw, again)
		}

		// Show keeps all that was stored, cut or not, and is safe on what was not.
		p.MaxBytes = rapid.IntRange(0, 900).Draw(t, "MaxBytes")
		stored, _ = p.Sanitize(body, base)
		p.MaxBytes = 1
		if shown, err := p.Show(stored.HTML); err != nil || shown.HTML != stored.HTML || shown.Truncated || !slices.Equal(shown.Services, stored.Services) {
			t.Errorf("stored: %+v\nshown:  %+v, %v", stored, shown, err)
		}
		p.Hold, p.IDPrefix = holdAll, "p7-"
		for _, input := range []string{body, stored.HTML} {
			shown, _ := p.Show(input)
			checkSafety(t, p, shown.HTML)
		}
	})
}

package feedhtml_test

import (
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml"
)

// These pin which third parties a post may bring into a page, and what each may do there.

// frameAt returns the attributes of the iframe that is written for an address without https://, or nil.
func frameAt(t *testing.T, p feedhtml.Policy, address string) map[string]string {
	t.Helper()
	body := `<iframe src="https://` + html.EscapeString(address) + `" sandbox="allow-modals" loading="eager"
		referrerpolicy="unsafe-url" style="margin:-9px" allow="fullscreen *; autoplay; gyroscope https://example.org"></iframe>`
	if frames := tagsNamed(mustSanitize(t, p, body).HTML, "iframe"); len(frames) > 0 {
		return frames[0]
	}
	return nil
}

// Embeds is what a Content-Security-Policy is made of. A host marked + comes with its subdomains.
func TestExactlyTheseHostsAreTrusted(t *testing.T) {
	const rfc = `+youtube.com +youtube-nocookie.com +vimeo.com +twitter.com +x.com +cdn.jwplayer.com +player.simplecast.com
		+player.captivate.fm platform.twitter.com www.tiktok.com www.instagram.com www.threads.com www.threads.net embed.reddit.com embed.bsky.app`
	const more = ` +www.tiktok.com +open.spotify.com +embed.spotify.com +w.soundcloud.com +bandcamp.com +embed.podcasts.apple.com
		+embed.music.apple.com +player.twitch.tv +clips.twitch.tv +geo.dailymotion.com +player.bilibili.com www.bilibili.com
		+www.facebook.com +codepen.io +datawrapper.dwcdn.net +play.libsyn.com +html5-player.libsyn.com +playlist.megaphone.fm
		+player.megaphone.fm +share.transistor.fm +www.buzzsprout.com +archive.org +embed.ted.com +www.loom.com`
	const scripts = `https://platform.twitter.com/widgets.js https://www.tiktok.com/embed.js *.ttwstatic.com *.tiktokcdn-us.com
		https://www.instagram.com/embed.js https://www.threads.com/embed.js https://embed.reddit.com/widgets.js https://embed.bsky.app/static/embed.js`
	own := feedhtml.Policy{AllowPrivateHosts: true, Players: []feedhtml.Player{{Host: "tube.example.org:8443"}, {Host: "tube"}}}
	for hosts, p := range map[string]feedhtml.Policy{rfc: {}, rfc + more: feedhtml.Extended(), rfc + " +tube.example.org:8443 tube": own} {
		var want, got []string
		for word := range strings.FieldsSeq(hosts) {
			host, hasSubdomains := strings.CutPrefix(word, "+")
			if want = append(want, "frame "+host); hasSubdomains {
				want = append(want, "frame *."+host)
			}
		}
		for script := range strings.FieldsSeq(scripts) {
			want = append(want, "script "+script)
		}
		for _, e := range p.Embeds() {
			for _, host := range e.FrameHosts {
				got = append(got, "frame "+host)
			}
			for script := range strings.FieldsSeq(e.Script + " " + strings.Join(e.ScriptHosts, " ")) {
				got = append(got, "script "+script)
			}
		}
		lines := func(all []string) string {
			return strings.Join(slices.Compact(slices.Sorted(slices.Values(all))), "\n") + "\n"
		}
		if got, want := lines(got), lines(want); got != want {
			t.Errorf("now:\n%swas:\n%s", linesOnlyIn(got, want), linesOnlyIn(want, got))
		}
	}
}

// Every host is tried with every path, so a row that loses its paths, or gains another's, fails.
func TestExactlyThesePathsAreFramed(t *testing.T) {
	framed := map[string]string{
		"www.tiktok.com":          "/embed/a /player/v1/a",
		"open.spotify.com":        "/embed /embed-podcast/a /embed/a",
		"w.soundcloud.com":        "/player /player.html /player/a /player/v1/a",
		"bandcamp.com":            "/EmbeddedPlayer /VideoEmbed",
		"clips.twitch.tv":         "/embed /embed-podcast/a /embed/a /embedded",
		"geo.dailymotion.com":     "/player/a /player/v1/a",
		"player.bilibili.com":     "/player.html",
		"www.facebook.com":        "/plugins/post.php /plugins/video.php /v2/plugins/post.php",
		"codepen.io":              "/a/embed/b",
		"play.libsyn.com":         "/embed/a",
		"html5-player.libsyn.com": "/embed/a",
		"share.transistor.fm":     "/e/a",
		"www.buzzsprout.com":      "/1/a",
		"archive.org":             "/embed/a",
		"embed.ted.com":           "/talks/a",
		"www.loom.com":            "/embed/a",
		"tube.example.org":        "/embed/a",
	}
	paths := strings.Fields(`/ /a /?/embed/a /#/embed/a /a/b/embed/c /embed/../a /embed/%2e%2E/a /embed\..\a /EMBED/a /1a /download/a
		/login /a/pen/b /a/full/b /plugins/like.php /plugins/page.php /a/plugins/post.php /v2/plugins/like.php /v2/a/post.php /v2/a/plugins/post.php
		/talks /Embedded /Video /s/a`)
	for _, list := range framed {
		paths = append(paths, strings.Fields(list)...)
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	p := feedhtml.Policy{MorePlayers: true, Players: []feedhtml.Player{{Host: "tube.example.org", Path: "/embed/"}}}
	for host, want := range framed {
		got := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return frameAt(t, p, host+path) == nil })
		if strings.Join(got, " ") != want {
			t.Errorf("%s is framed at %q", host, got)
		}
	}
}

func TestEachPlayerIsConfined(t *testing.T) {
	const sandbox = "allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox allow-presentation"
	const forms, storage = " allow-forms", " allow-storage-access-by-user-activation"
	extras := map[string]string{"applepodcasts": forms + storage, "applemusic": forms + storage, "codepen": forms, "tube": forms}
	p := feedhtml.Policy{MorePlayers: true, NoReferrer: true, Players: []feedhtml.Player{{Host: "tube.example.org", Service: "tube"}}}
	for line := range strings.Lines(strings.TrimSpace(players)) {
		address, service := strings.Fields(line)[0], strings.Fields(line)[1]
		want := map[string]string{"sandbox": sandbox + extras[service], "allow": "fullscreen; gyroscope", "loading": "lazy", "referrerpolicy": "no-referrer"}
		if service == "youtube" {
			want["referrerpolicy"] = "origin"
		}
		for _, hold := range []func(feedhtml.Service) bool{nil, holdAll} {
			p.Hold = hold
			got := frameAt(t, p, address)
			if (got["src"] == "") != (hold != nil) || strings.Contains(got["style"], "margin") {
				t.Errorf("%s gives %v", address, got)
			}
			if maps.DeleteFunc(got, func(name, _ string) bool { return want[name] == "" }); !maps.Equal(got, want) {
				t.Errorf("%s gives %v", address, got)
			}
		}

		host, path, _ := strings.Cut(address, "/")
		for _, other := range []carrier{"….example.net", "…@example.net", "example.net/…", "….."} {
			if got := frameAt(t, p, other.with(host)+"/"+path); got != nil {
				t.Errorf("%s is framed", got["data-feedhtml-frame"])
			}
		}
		isRFC := slices.Contains(strings.Fields("youtube vimeo x jwplayer simplecast captivate"), service)
		if (frameAt(t, feedhtml.Policy{}, address) != nil) != isRFC || (frameAt(t, p, host+":8443/"+path) != nil) != isRFC {
			t.Errorf("%s: only the RFC's players are kept by the zero Policy, and on any port", address)
		}
	}
}

func TestAPlayersAddressIsMadeQuiet(t *testing.T) {
	p := feedhtml.Policy{MorePlayers: true, ReaderHost: "r.example"}
	for address, want := range map[string]string{
		"youtube.com/embed?list=a":                               "www.youtube-nocookie.com/embed?list=a",
		"u:p@m.youtube.com.:443/embed/a":                         "www.youtube-nocookie.com/embed/a",
		"youtube.com/embed/a?autoplay=1&b&autoplay":              "www.youtube-nocookie.com/embed/a?b",
		"player.vimeo.com/video/1?background=1&controls=0":       "player.vimeo.com/video/1",
		"www.tiktok.com/player/v1/1?muted=1&autoplay=1":          "www.tiktok.com/player/v1/1",
		"player.twitch.tv/?parent=a.example&Parent=b&autoplay=1": "player.twitch.tv/?parent=r.example&autoplay=false",
		"clips.twitch.tv/embed?parent=a.example":                 "clips.twitch.tv/embed?parent=r.example&autoplay=false",
		"player.bilibili.com/player.html?autoplay=1":             "player.bilibili.com/player.html?autoplay=0",
	} {
		if got := frameAt(t, p, address)["src"]; got != "https://"+want {
			t.Errorf("%s gives %s", address, got)
		}
	}
}

func TestAPlayersSizeIsBounded(t *testing.T) {
	for _, c := range []struct{ address, width, height, want string }{
		{"x.com/embed/", "2", "100000", "aspect-ratio:2/100000"},
		{"x.com/embed/", "2", "100001", "aspect-ratio:16/9"},
		{"x.com/embed/", "1", "2", "aspect-ratio:16/9"},
		{"player.simplecast.com/a", "", "801", "height:800px"},
		{"player.simplecast.com/a", "", "49", "height:50px"},
		{"datawrapper.dwcdn.net/a", "", "5001", "height:5000px"},
		{"www.facebook.com/plugins/post.php", "", "5001", "height:5000px"},
	} {
		body := fmt.Sprintf(`<iframe src="//%s" width=%q height=%q></iframe>`, c.address, c.width, c.height)
		if got := mustSanitize(t, feedhtml.Policy{MorePlayers: true}, body).HTML; !strings.Contains(got, c.want+`"`) {
			t.Errorf("%s gives %s", body, got)
		}
	}
}

// Every vendor is tried with every host and path.
func TestExactlyTheseAddressesNameAPost(t *testing.T) {
	quotes := []struct {
		quote        carrier
		hosts, paths string
	}{
		{`class="twitter-tweet"><a href="…">`, "twitter.com x.com", "a/status/1 a/statuses/1 i/web/status/1"},
		{`class="tiktok-embed" cite="…">`, "tiktok.com", "@a/video/1"},
		{`class="instagram-media" data-instgrm-permalink="…">`, "instagram.com instagr.am", "p/a reel/a tv/a"},
		{`class="instagram-media"><a href="…">`, "instagram.com instagr.am", "p/a reel/a tv/a"},
		{`class="text-post-media" data-text-post-permalink="…">`, "threads.com threads.net", "t/a @a/post/b"},
		{`class="reddit-embed-bq"><a href="…">`, "reddit.com", "r/a r/a/comments/b user/a/comments/b"},
	}
	hosts := strings.Fields("example.org t.co redd.it facebook.com bsky.app x.com:8443 reddit.com:8443")
	paths := strings.Fields(`? a a/b a/status/b a.b/status/1 i/web/status/a a/video/1 @a/video/b @a%2F/video/1 @a p/ p/a.b reel/%2F tv/a.b
		accounts/login t/a.b a/post/b @a/post/a.b r/a.b r/a/b r/a/comments/a.b user/a user/a/comments/a.b p/a/../../b`)
	for _, q := range quotes {
		hosts, paths = append(hosts, strings.Fields(q.hosts)...), append(paths, strings.Fields(q.paths)...)
	}
	for _, q := range quotes {
		for _, host := range hosts {
			for _, path := range paths {
				want := slices.Contains(strings.Fields(q.hosts), host) && slices.Contains(strings.Fields(q.paths), path)
				body := "<blockquote " + q.quote.with("https://"+host+"/"+path) + "word"
				got := mustSanitize(t, feedhtml.Policy{}, body)
				if (got.Services != nil) != want || strings.Contains(got.HTML, "class=") != want || !want && strings.Contains(got.HTML, "data-") {
					t.Errorf("%s gives %+v", body, got)
				}
			}
		}
	}
}

// A vendor's script reads the last link or the permalink, whatever else the quote has.
func TestAQuoteIsJudgedByWhatItsScriptReads(t *testing.T) {
	const tweet, photo, other = `<a href="//x.com/a/status/1">a</a>`, `<a href="//instagram.com/p/a">a</a>`, `<a href="//example.org/">b</a>`
	for quote, want := range map[string]string{
		`class="twitter-tweet">` + other + tweet:                                            `class="twitter-tweet"`,
		`class="twitter-tweet">` + tweet + other:                                            "",
		`class="twitter-tweet">` + tweet + "<blockquote>" + other:                           "",
		`class="twitter-tweet">` + tweet + `<a id="n" href="#n">1</a>`:                      "",
		`class="twitter-tweet"><template>` + tweet:                                          "",
		`class="twitter-tweets">` + tweet:                                                   "",
		`class="twitter-tweet instagram-media a">` + tweet:                                  `class="twitter-tweet"`,
		`class="instagram-media" data-instgrm-permalink="//example.org/p/a">` + photo:       "",
		`class="instagram-media" data-instgrm-permalink="">` + photo:                        "",
		`class="instagram-media" data-instgrm-permalink="http://u@a.instagr.am/p/a">`:       `class="instagram-media" data-instgrm-permalink="https://www.instagram.com/p/a"`,
		`class="text-post-media" data-text-post-permalink="http://a.threads.com/t/a">`:      `class="text-post-media" data-text-post-permalink="https://www.threads.com/t/a"`,
		`class="text-post-media" data-text-post-permalink="http://a.threads.net/t/a">`:      `class="text-post-media" data-text-post-permalink="https://www.threads.net/t/a"`,
		`class="text-post-media"><a href="//threads.com/t/a">`:                              "",
		`class="bluesky-embed"><a href="//bsky.app/profile/a/post/b">`:                      "",
		`class="tiktok-embed" data-video-id="../a" cite="https://tiktok.com/@a/video/1?b">`: `class="tiktok-embed" cite="https://tiktok.com/@a/video/1?b" data-video-id="1"`,
	} {
		got := mustSanitize(t, feedhtml.Policy{Footnotes: true}, "<blockquote "+quote).HTML
		if !strings.HasPrefix(got, strings.TrimSpace("<blockquote "+want)+">") {
			t.Errorf("%s gives %s", quote, got)
		}
	}
}

// A vendor's script puts these values into addresses and markup of its own.
func TestTheCharactersThatAVendorsScriptGets(t *testing.T) {
	const word = digits + upper + "_" + lower
	const option = "+-." + digits + ":" + upper + "_" + lower
	for _, c := range []struct{ service, names, want string }{
		{"instagram", "instgrm-version", "." + digits},
		{"instagram", "instgrm-captioned", option},
		{"threads", "text-post-version", "." + digits},
		{"reddit", "embed-height embed-depth", digits},
		{"reddit", "embed-theme embed-showmedia embed-showtitle embed-showedits embed-created embed-showusername embed-locale", option},
		{"bluesky", "bluesky-cid", word},
		{"bluesky", "bluesky-embed-color-mode", lower},
	} {
		for name := range strings.FieldsSeq(c.names) {
			got := asciiWhere(func(char string) bool {
				value := c.want[:1] + html.EscapeString(char) + c.want[:1]
				return strings.Contains(mustSanitize(t, feedhtml.Policy{}, vendorCarriers[c.service].with(" data-"+name+`="`+value+`"`)).HTML, name)
			})
			if got != c.want {
				t.Errorf("data-%s may have %s", name, got)
			}
		}
	}

	isPost := func(uri string) bool {
		return mustSanitize(t, feedhtml.Policy{}, `<blockquote data-bluesky-uri="`+html.EscapeString(uri)+`">`).Services != nil
	}
	for uri, want := range map[carrier]string{
		"at://did:p…c:a/app.bsky.feed.post/b":   digits + ":" + upper + "_" + lower,
		"at://did:plc:a…a/app.bsky.feed.post/b": "%-." + digits + ":" + upper + "_" + lower,
		"at://did:plc:a/app.bsky.feed.post/…":   "-" + digits + ":" + upper + "_" + lower + "~",
	} {
		if got := asciiWhere(func(c string) bool { return isPost(uri.with(c)) }); got != want {
			t.Errorf("%s may have %s", uri, got)
		}
	}
	if longest := "at://did:plc:a/app.bsky.feed.post/" + strings.Repeat("b", 512); !isPost(longest) || isPost(longest+"b") {
		t.Error("the longest key of a post is not 512")
	}
}

func TestConsentIsForOneService(t *testing.T) {
	embeds := map[feedhtml.Service]string{}
	for service, c := range vendorCarriers {
		embeds[feedhtml.Service(service)] = c.with("")
	}
	embeds[feedhtml.Vimeo], embeds["loom"] = `<iframe src="//vimeo.com/video/1">`, `<iframe src="//www.loom.com/embed/a">`
	for allowed := range embeds {
		p := feedhtml.Policy{MorePlayers: true, Hold: func(s feedhtml.Service) bool { return s != allowed }}
		for service, body := range embeds {
			got := mustSanitize(t, p, body).HTML
			if liveEmbed.MatchString(got) != (service == allowed) || strings.Contains(got, "data-feedhtml-service=\""+string(service)) == (service == allowed) {
				t.Errorf("with consent to %s, got %s", allowed, got)
			}
			for _, quote := range tagsNamed(got, "blockquote") {
				for name := range quote {
					if service != allowed && strings.HasPrefix(name, "data-") && !strings.HasPrefix(name, "data-held-") && name != "data-feedhtml-service" {
						t.Errorf("%s is not parked in %s", name, got)
					}
				}
			}
			if again, _ := p.Show(got); service != allowed && (strings.Contains(again.HTML, "feedhtml") || strings.Contains(again.HTML, "data-held")) {
				t.Errorf("a feed can forge the placeholder %s", again.HTML)
			}
		}
	}
}

func TestAPlayerIsOneSite(t *testing.T) {
	isValid := func(host string) bool {
		return feedhtml.Policy{Players: []feedhtml.Player{{Host: host}}}.Validate() == nil
	}
	for suffix := range strings.FieldsSeq(`ac.uk co.jp com.au edu.au gov.uk ltd.uk me.uk ne.jp net.au nom.es or.jp org.uk github.io gitlab.io
		pages.dev workers.dev netlify.app vercel.app web.app herokuapp.com appspot.com blogspot.com wordpress.com substack.com tumblr.com
		neocities.org fly.dev onrender.com firebaseapp.com cloudfront.net amazonaws.com s3.amazonaws.com azurewebsites.net duckdns.org`) {
		if isValid(suffix) || isValid(strings.ToUpper(suffix)+".:8443") || !isValid("tube."+suffix) {
			t.Errorf("%s is not taken for a public suffix", suffix)
		}
	}
	const want = "-." + digits + upper + "_" + lower
	if got := asciiWhere(func(c string) bool { return isValid("a" + c + "z.example.org") }); got != want {
		t.Errorf("a player's host may have %s", got)
	}
	if got := asciiWhere(func(c string) bool { return feedhtml.Policy{ReaderHost: "a" + c + "z.example"}.Validate() == nil }); got != want {
		t.Errorf("the reader's host may have %s", got)
	}
}

func TestOnlyAPlayerThatMayBePeerTubeGetsForms(t *testing.T) {
	for path, want := range map[string]bool{"": true, "/": true, "/videos/embed/": true, "/embed/": false, "/a/videos/": false, "/v/": false} {
		p := feedhtml.Policy{Players: []feedhtml.Player{{Host: "tube.example.org", Path: path}}}
		if got := frameAt(t, p, "tube.example.org"+path)["sandbox"]; got == "" || strings.Contains(got, "allow-forms") != want {
			t.Errorf("%q gives the sandbox %q", path, got)
		}
	}
}

func TestAReadersPlayerIsFramedOnlyWhereItIsNamed(t *testing.T) {
	addresses := strings.Fields("a.example a.example:8443 a.example:9443 a.example:80 b.a.example b.a.example:8443 ba.example tube a.tube")
	for host, want := range map[string]string{
		"a.example": "a.example b.a.example", "A.example.:443": "a.example b.a.example",
		"a.example:8443": "a.example:8443 b.a.example:8443", "b.a.example": "b.a.example", "tube": "tube",
	} {
		p := feedhtml.Policy{AllowPrivateHosts: true, Players: []feedhtml.Player{{Host: host}}}
		got := slices.DeleteFunc(slices.Clone(addresses), func(address string) bool { return frameAt(t, p, address) == nil })
		if strings.Join(got, " ") != want {
			t.Errorf("%s frames %q", host, got)
		}
	}
}

// The writer ends a quote early where it cannot hold what comes next, and a script sees only what is left in it.
func TestALinkOutsideAQuoteDoesNotNameItsPost(t *testing.T) {
	for class, post := range map[string]string{"twitter-tweet": "//x.com/a/status/1", "reddit-embed-bq": "//reddit.com/r/a"} {
		quote, link := `<blockquote class="`+class+`">word`, `<a href="`+post+`">a</a>`
		for body, want := range map[string]bool{
			quote + "<object>" + link:                   true,
			`<a href="/a">` + quote + "<object>" + link: false,
			strings.Repeat("<div>", 255) + quote + link: false,
			quote + "</blockquote>" + link:              false,
		} {
			if got := mustSanitize(t, feedhtml.Policy{}, body); strings.Contains(got.HTML, class) != want || (got.Services != nil) != want {
				t.Errorf("%s gives %+v", body, got)
			}
		}
	}
}

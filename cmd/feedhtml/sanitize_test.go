package main

import (
	"io"
	"strings"
	"testing"
)

const (
	youTube = `<iframe src="https://www.youtube.com/embed/AAAAAAAAAAA"></iframe>`
	photo   = `<img src="https://example.org/a b.jpg" width="600" height="400">`
)

func TestItemFields(t *testing.T) {
	const full = `<feed xmlns="http://www.w3.org/2005/Atom" xmlns:m="http://search.yahoo.com/mrss/"><entry><id>1</id><link href="https://example.org/a/"/>
<published>2026-12-01T09:00:00-08:00</published><updated>2026-12-02T00:00:00.5Z</updated><author><name>Ann</name></author><category term="bees"/>
<m:thumbnail url="t.jpg"/><link rel="enclosure" href="1.mp3" type="audio/mpeg" length="12"/><content>One two three</content></entry></feed>`
	for _, c := range []invocation{
		{"sanitize --feed-url https://example.org/a/feed --excerpt 9", full, 0, []string{
			`"truncated":false,"published":"2026-12-01T17:00:00Z","updated":"2026-12-02T00:00:00Z","authors":[{"name":"Ann"}],"categories":["bees"],` +
				`"image":"https://example.org/a/t.jpg","enclosures":[{"url":"https://example.org/a/1.mp3","type":"audio/mpeg","length":12}],"excerpt":"One two…"}`,
		}},
		{"sanitize --feed-url https://example.org/a/feed --media-proxy /m/{url}", full, 0, []string{`"image":"/m/https%3A%2F%2Fexample.org%2Fa%2Ft.jpg"`}},
		{"sanitize", rss(rssItem("a", "A", photo)), 0, []string{`"image":"https://example.org/a%20b.jpg"}`}},
		{"sanitize --media-proxy /m/{url}", rss(rssItem("a", "A", photo)), 0, []string{`"image":"/m/https%3A%2F%2Fexample.org%2Fa%2520b.jpg"}`}},
		{"sanitize --allow-private-hosts", rss("<item><link>http://wiki.local/a</link></item>"), 0, []string{`"link":"http://wiki.local/a"`}},
	} {
		c.test(t)
	}
}

func TestALinesLinkIsVetted(t *testing.T) {
	for link, want := range map[string]string{
		"javascript:f()": "", "JaVa\\tScript:f()": "", "data:text/html,a": "", "http://10.0.0.1/": "",
		"../a": "https://example.org/a", "https://user:secret@example.com": "https://example.com/",
	} {
		invocation{"sanitize --jsonl", `{"feed_url":"https://example.org/b/feed","link":"` + link + `"}`, 0, []string{`"link":"` + want + `",`}}.test(t)
	}
}

func TestEachLineMayHaveItsIDPrefix(t *testing.T) {
	lines := `{"html":"<p id=a>","id_prefix":"post-7-"}` + "\n" + `{"html":"<p id=a>"}` + "\n" + `{"id_prefix":7}`
	invocation{"sanitize --jsonl --id-prefix all-", lines, 1, []string{`id=\"post-7-a\"`, `id=\"all-a\"`, `\"id_prefix\" must be a string`}}.test(t)
}

func TestWrongOptionsAreNamedInOneMessage(t *testing.T) {
	var stderr strings.Builder
	code := run(t.Context(), []string{"sanitize", "--player", "org", "--link-scheme", "ftp://"}, strings.NewReader("a"), io.Discard, &stderr)
	if got := stderr.String(); code != exitFailed || strings.Count(got, "feedhtml:") != 1 || !strings.Contains(got, "one site; LinkSchemes[0]") {
		t.Errorf("got status %d and %q", code, got)
	}
}

func TestPolicyFlags(t *testing.T) {
	const link = `<a href="https://m.youtube.com/watch?v=a">a</a><a href="https://notyoutube.com/">b</a>`
	for _, c := range []invocation{
		{"sanitize --same-tab", link, 0, []string{`^<a href="https://m.youtube.com/watch?v=a" rel=`}},
		{"sanitize --defer-images", photo, 0, []string{`loading="lazy"`}},
		{"sanitize --no-referrer", photo, 0, []string{`referrerpolicy="no-referrer"`}},
		{"sanitize --embed-links", youTube, 0, []string{`<a href="https://www.youtube.com/watch?v=AAAAAAAAAAA"`}},
		{"sanitize --excerpt 9", "<p>One <b>two</b> three", 0, []string{"^One two…\n$"}},
		{"sanitize --show --extended --link https://example.org/", `<img data-src="a.png" alt="a">`, 0, []string{"^<span"}},
		{"sanitize --media-proxy https://proxy.example.org/{base64}", photo, 0, []string{`src="https://proxy.example.org/aHR0cHM6Ly9leGFtcGxlLm9yZy9hJTIwYi5qcGc"`}},
		{"sanitize --link-host youtube.com=tube.example.org", link, 0, []string{`"https://tube.example.org/watch?v=a"`, `"https://notyoutube.com/"`}},
		{"sanitize --player-host youtube=tube.example.org", youTube, 0, []string{`<iframe src="https://tube.example.org/embed/AAAAAAAAAAA`}},
		{"sanitize --player-host youtube=tube.example.org --hold youtube", youTube, 0, []string{"External content from"}},

		{"sanitize --media-proxy /media", "", 2, []string{"{url} or {base64}"}},
		{"sanitize --media-proxy /{url}/{hmac}", "", 2, []string{"no other braces"}},
		{"sanitize --player-host youtub=tube.example.org", "", 2, []string{`not "youtub"`}},
		{"sanitize --link-host youtube.com", "", 2, []string{"--link-host takes"}},
		{"sanitize --player *.example.org", "", 2, []string{"*.example.org"}},
		{"sanitize --player org", "", 2, []string{`"org"`}},
		{"sanitize --link-scheme javascript", "", 2, []string{"javascript"}},
	} {
		c.test(t)
	}
	if stdout, _ := outputOf(t, photo, "sanitize", "--extended", "--defer-images=false"); strings.Contains(stdout, "lazy") || !strings.Contains(stdout, "no-referrer") {
		t.Errorf("a switch does not overrule --extended: %s", stdout)
	}
}

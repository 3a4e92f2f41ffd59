package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/feedhtmltest"
)

func get(r *reader, path string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	r.routes().ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
	return response
}

func mustIngest(t *testing.T, r *reader, data []byte) {
	t.Helper()
	if err := r.ingest(data, feed.Origin{}); err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, r *reader, path string, wanted ...string) {
	t.Helper()
	body := get(r, path).Body.String()
	for _, want := range wanted {
		if !strings.Contains(body, want) {
			t.Errorf("no %q in\n%s", want, body)
		}
	}
}

func TestTestFeedConforms(t *testing.T) {
	feedhtmltest.FeedConforms(t, testFeed, "h1") // it shows every element, even that one
}

func TestPages(t *testing.T) {
	r := newReader(true)
	mustIngest(t, r, testFeed)
	for path, want := range map[string]string{
		"/":                   "Each word names its element",
		"/post/1":             `id="post-1-uc-second"`,
		"/post/4":             `poster="/media/`,
		"/post/5":             "External content from YouTube",
		"/assets/feedhtml.js": "platform.twitter.com",
		"/post/99":            "not found",
	} {
		if body := get(r, path).Body.String(); !strings.Contains(body, want) {
			t.Errorf("%s lacks %q", path, want)
		}
	}
}

func TestAnUntitledEpisode(t *testing.T) {
	r := newReader(true)
	mustIngest(t, r, []byte(`<rss version="2.0"><channel><title>Bees</title><item><description>A swarm in May</description>
<pubDate>Tue, 01 Dec 2026 09:00:00 GMT</pubDate><enclosure url="https://example.org/1.mp3" type="audio/mpeg"/></item></channel></rss>`))
	expect(t, r, "/post/1", ">A swarm in May</h1>", ">1 December 2026</time>", `<audio src="/media/`)
}

func TestLinksAndAttachments(t *testing.T) {
	r := newReader(false)
	mustIngest(t, r, []byte(`<feed xmlns="http://www.w3.org/2005/Atom" xmlns:media="http://search.yahoo.com/mrss/"><entry>
		<link rel="replies" type="text/html" href="https://example.org/talk"/><link rel="related" href="https://example.com/"/>
		<content type="html">&lt;img src="https://example.org/hive.jpg?w=600"></content>
		<media:content url="https://example.org/1.mp3" type="audio/mpeg" duration="3723"/>
		<media:content url="https://example.org/hive.jpg?w=100" type="image/jpeg"/>
		<media:content url="https://example.org/queen.jpg" type="image/jpeg">
			<media:description>The "queen"</media:description></media:content></entry></feed>`))
	expect(t, r, "/post/1", `"https://example.org/talk">Comments<`, `"https://example.com/">Related link<`, " · 1:02:03",
		`<img src="https://example.org/queen.jpg" alt="The &#34;queen&#34;"`)
	if n := strings.Count(get(r, "/post/1").Body.String(), "hive.jpg"); n != 1 {
		t.Errorf("the body's picture is shown %d times", n)
	}
}

func TestAFeedThatComesWithAnError(t *testing.T) {
	name := filepath.Join(t.TempDir(), "cut.xml")
	if err := os.WriteFile(name, testFeed[:len(testFeed)/2], 0o644); err != nil {
		t.Fatal(err)
	}
	r := newReader(false)
	r.subscribe(name)
	r.subscribe(name + ".missing")
	expect(t, r, "/", "Text and structure", "Posts may be missing from "+name+": ", "cut.xml.missing")
}

func TestEachExcerptHasItsOwnDirection(t *testing.T) {
	r := newReader(false)
	mustIngest(t, r, []byte(`<rss version="2.0"><channel><title>Bees</title>
		<item><title>News</title><description>BBC: הדבורים חזרו לכוורת</description></item>
		<item><title>דבש</title><description>Honey is דבש in Hebrew</description></item></channel></rss>`))
	expect(t, r, "/", `<p dir="rtl">BBC`, `<article dir="rtl">`, `<p dir="auto">Honey`)
}

func TestAPageAdmitsOnlyItsOwnServices(t *testing.T) {
	r := newReader(false)
	mustIngest(t, r, testFeed)
	for path, want := range map[string]bool{"/": false, "/post/1": false, "/post/5": true} {
		if csp := get(r, path).Header().Get("Content-Security-Policy"); strings.Contains(csp, "youtube") != want {
			t.Errorf("%s: %s", path, csp)
		}
	}
}

func TestProxyRefuses(t *testing.T) {
	local := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the proxy reached loopback") }))
	defer local.Close()
	r := newReader(true)
	signed := r.proxy.path(local.URL)
	if response := get(r, signed); !strings.Contains(response.Body.String(), "not a public address") {
		t.Errorf("a private address: got %d %s", response.Code, response.Body)
	}
	if response := get(r, signed+"/other"); response.Code != http.StatusForbidden {
		t.Errorf("a URL that is not signed: got %d", response.Code)
	}
}

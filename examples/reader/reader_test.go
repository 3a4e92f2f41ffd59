package main

import (
	"net/http"
	"net/http/httptest"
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

func TestTestFeedConforms(t *testing.T) {
	feedhtmltest.FeedConforms(t, testFeed, "h1") // it shows every element, even that one
}

func TestPages(t *testing.T) {
	r := newReader(true)
	r.ingest(testFeed, feed.Origin{})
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
	r.ingest([]byte(`<rss version="2.0"><channel><title>Bees</title><item><description>A swarm in May</description>
<pubDate>Tue, 01 Dec 2026 09:00:00 GMT</pubDate><enclosure url="https://example.org/1.mp3" type="audio/mpeg"/></item></channel></rss>`), feed.Origin{})
	body := get(r, "/post/1").Body.String()
	for _, want := range []string{">A swarm in May</h1>", ">1 December 2026</time>", `<audio src="/media/`} {
		if !strings.Contains(body, want) {
			t.Errorf("no %q in\n%s", want, body)
		}
	}
}

func TestAPageAdmitsOnlyItsOwnServices(t *testing.T) {
	r := newReader(false)
	r.ingest(testFeed, feed.Origin{})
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

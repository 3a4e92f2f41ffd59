package page_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/page"
)

func ExampleNewCSP() {
	csp := page.NewCSP(feedhtml.Policy{NoStyles: true}, feedhtml.Bluesky)
	csp.Add("font-src", "https://fonts.example.com")
	fmt.Println(strings.ReplaceAll(csp.String(), "; ", "\n"))
	// Output:
	// base-uri 'none'
	// default-src 'self'
	// font-src https://fonts.example.com
	// form-action 'self'
	// frame-src https://embed.bsky.app
	// img-src 'self' https: http: data:
	// media-src 'self' https: http:
	// object-src 'none'
	// script-src 'self' https://embed.bsky.app
	// style-src 'self'
}

func ExampleNewCSPFor() {
	for _, allowed := range [][]feedhtml.Service{{feedhtml.Reddit}, {}} { // from each user's settings
		csp := page.NewCSPFor(feedhtml.Extended(), allowed)
		fmt.Println(csp["frame-src"], csp["script-src"])
	}
	// Output:
	// [https://embed.reddit.com] ['self' https://embed.reddit.com]
	// [] ['self']
}

func ExampleHandler() {
	mux := http.NewServeMux()
	mux.Handle("/assets/", page.Handler(feedhtml.Policy{}))

	response := httptest.NewRecorder()
	mux.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/assets/feedhtml.css", nil))
	fmt.Println(response.Code, response.Header().Get("Content-Type"))
	// Output: 200 text/css; charset=utf-8
}

func ExampleStylesheetFor() {
	for _, p := range []feedhtml.Policy{feedhtml.Extended(), {}} {
		css := page.StylesheetFor(p) // for your bundle
		fmt.Println("a light sheet for authors' colours:", strings.Contains(css, "color-scheme: light;"))
	}
	// Output:
	// a light sheet for authors' colours: false
	// a light sheet for authors' colours: true
}

// .ci/judge reads the same files.
func TestHandlerServesThePolicysStylesheet(t *testing.T) {
	read := func(name string) string {
		data, err := os.ReadFile("assets/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	plain, withSheet := read("feedhtml.css"), read("feedhtml.css")+read("unrepaired.css")
	if page.Stylesheet() != plain {
		t.Error("Stylesheet is not feedhtml.css")
	}
	for name, c := range map[string]struct {
		policy feedhtml.Policy
		want   string
	}{
		"extended":  {feedhtml.Extended(), plain},
		"default":   {feedhtml.Policy{}, withSheet},
		"no styles": {feedhtml.Policy{ReadableColors: true, NoStyles: true}, withSheet},
	} {
		response := httptest.NewRecorder()
		page.Handler(c.policy).ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/feedhtml.css", nil))
		if response.Body.String() != c.want || page.StylesheetFor(c.policy) != c.want {
			t.Errorf("%s gets the wrong stylesheet", name)
		}
	}
}

func TestHandler(t *testing.T) {
	serve := func(method, path, etag string) *httptest.ResponseRecorder {
		request, response := httptest.NewRequest(method, path, nil), httptest.NewRecorder()
		request.Header.Set("If-None-Match", etag)
		page.Handler(feedhtml.Policy{}).ServeHTTP(response, request)
		return response
	}
	etag := serve(http.MethodGet, "/feedhtml.js", "").Header().Get("ETag")
	for want, got := range map[int]int{
		http.StatusNotModified:      serve(http.MethodGet, "/feedhtml.js", etag).Code,
		http.StatusOK:               serve(http.MethodGet, "/feedhtml.css", etag).Code,
		http.StatusNotFound:         serve(http.MethodGet, "/page.go", "").Code,
		http.StatusMethodNotAllowed: serve(http.MethodPost, "/feedhtml.js", "").Code,
	} {
		if got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}

func TestPlayersStayData(t *testing.T) {
	p := feedhtml.Policy{Players: []feedhtml.Player{{Host: "tube.example.org:8443", Name: "</script>"}, {Host: "a.example;script-src"}, {Host: "*"}}}
	if script := page.Script(p); strings.Contains(script, "</script") || !strings.Contains(script, `"tube.example.org:8443"`) {
		t.Error("the script's table is wrong")
	}
	csp := page.NewCSP(p).String()
	if !strings.Contains(csp, " https://tube.example.org:8443") || strings.Contains(csp, "a.example") || strings.Contains(csp, "//* ") {
		t.Errorf("got %s", csp)
	}
}

func TestAnEmptyList(t *testing.T) {
	p := feedhtml.Extended()
	var all []feedhtml.Service
	for _, embed := range p.Embeds() {
		all = append(all, embed.Service)
	}
	if got, want := page.NewCSP(p).String(), page.NewCSPFor(p, all).String(); got != want || !strings.Contains(got, "youtube.com") {
		t.Errorf("NewCSP gives %s, want every service: %s", got, want)
	}
	for _, none := range [][]feedhtml.Service{nil, {}, {""}, {"unknown"}} {
		if got := page.NewCSPFor(p, none).String(); strings.Contains(got, "https://") || !strings.Contains(got, "frame-src 'none'") {
			t.Errorf("NewCSPFor(%q) gives %s, want no vendor", none, got)
		}
	}
}

func TestEmbedLinksNeedNoVendor(t *testing.T) {
	p := feedhtml.Policy{EmbedLinks: true, MorePlayers: true}
	if csp := page.NewCSP(p).String(); strings.Contains(csp, "https://") || !strings.Contains(csp, "frame-src 'none'") {
		t.Errorf("got %s, want no vendor", csp)
	}
}

func TestPlayerHosts(t *testing.T) {
	frameSources := func(host string, private bool) string {
		p := feedhtml.Policy{AllowPrivateHosts: private, Players: []feedhtml.Player{{Host: host, Service: "own"}}}
		return strings.Join(page.NewCSPFor(p, []feedhtml.Service{"own"})["frame-src"], " ")
	}
	for _, wrong := range []string{
		"", "*", ".org", "co.uk", "*.example.org", "https://tube.example.org", "tube.example.org/videos", "user@tube.example.org",
		"tube.example.org?a", "tube.example.org:*", "a.example b.example", "a.example;script-src", "a.example,b.example",
		"a.example\r\nSet-Cookie: a", "'unsafe-inline'",
	} {
		if got := frameSources(wrong, false) + frameSources(wrong, true); got != "" {
			t.Errorf("%q reached the header as %s", wrong, got)
		}
	}
	// On an intranet these may name a machine, but never all that is under them.
	for _, bare := range []string{"org", "ORG", "org.", "org:443", "рф", "ｏｒｇ"} {
		if public, private := frameSources(bare, false), frameSources(bare, true); public != "" || private == "" || strings.Contains(private, "*") {
			t.Errorf("%q gives %q, and %q with AllowPrivateHosts", bare, public, private)
		}
	}
	for host, want := range map[string]string{
		"Tube.Example.org": "tube.example.org", "example.co.uk:8443": "example.co.uk:8443", "bücher.example": "xn--bcher-kva.example",
	} {
		if got := frameSources(host, false); got != "https://*."+want+" https://"+want {
			t.Errorf("%q gives %q", host, got)
		}
	}
}

package page_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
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

func ExampleHandler() {
	mux := http.NewServeMux()
	mux.Handle("/assets/", page.Handler(feedhtml.Policy{}))

	response := httptest.NewRecorder()
	mux.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/assets/feedhtml.css", nil))
	fmt.Println(response.Code, response.Header().Get("Content-Type"))
	// Output: 200 text/css; charset=utf-8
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

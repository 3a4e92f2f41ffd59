package main

import (
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
)

func TestPreviewToAFile(t *testing.T) {
	inSite(t)
	server := serveSite(t)
	const video = `<iframe src="https://player.vimeo.com/video/1"></iframe>`
	for _, c := range []invocation{
		{"preview --out - feed.xml", "", 0, []string{"T &lt;script&gt;</a>", "<h1>a</h1><h1>b</h1></div>", "&lt;h1&gt; competes"}},
		{"preview --out - -", video, 0, []string{"External content from Vimeo"}},
		{"preview --out - " + server.URL, "", 0, []string{"<h1>a</h1>"}},
		{"preview --out - " + server.URL + "/loop", "", 2, []string{"not a feed"}},
	} {
		c.test(t)
	}
}

func TestPreviewServer(t *testing.T) {
	inSite(t)
	_, output := start(t, "preview", "feed.xml")
	line, _ := output.ReadString('\n')
	get := func(host string) string {
		request, _ := http.NewRequest(http.MethodGet, strings.Fields(line)[4], nil)
		request.Host = host
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		page, _ := io.ReadAll(response.Body)
		return string(page)
	}
	if err := os.WriteFile("feed.xml", []byte(strings.Replace(sampleFeed, ">a&", ">edited&", 1)), 0o644); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(get(""), "<h1>edited</h1>") {
		t.Error("a reload does not show the edit")
	}
	if strings.Contains(get("rebound.example"), "edited") {
		t.Error("the page is served under another site's name")
	}
}

package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
)

func TestPreviewToAFile(t *testing.T) {
	inSite(t)
	server := serveSite(t)
	const video = `<iframe src="https://player.vimeo.com/video/1"></iframe>`
	for _, c := range []invocation{
		{"preview --out - feed.xml", "", 0, []string{"T &lt;script&gt;</a>", ">a</h1><h1", "&lt;h1&gt; competes"}},
		{"preview --out - -", video, 0, []string{"External content from Vimeo"}},
		{"preview --out - --link https://example.org/a/ -", "\xff\xfe<\x00i\x00m\x00g\x00 \x00s\x00r\x00c\x00=\x00b\x00>\x00", 0, []string{`src="https://example.org/a/b"`}},
		{"preview --out - " + server.URL, "", 0, []string{">a</h1>"}},
		{"preview --out - " + server.URL + "/loop", "", 2, []string{"not a feed"}},
		{"preview missing.xml", "", 2, []string{"missing.xml"}},
	} {
		c.test(t)
	}
}

func TestPreviewAfterFix(t *testing.T) {
	inFiles(t, map[string]string{
		"site.css": ".lead{font-style:italic}", "public/posts/a/b.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>`,
		"public/posts/index.xml": `<rss version="2.0"><channel><title>Blog</title><link>https://example.org/blog/posts/</link>
			<item><link>https://example.org/blog/posts/a/</link><description><![CDATA[<p class="lead"><img src="b.svg" alt=""></p>]]></description></item></channel></rss>`,
	})
	for _, c := range []invocation{
		{"preview --out - public/posts/index.xml", "", 0, []string{"from 2 to 1", "Give --site"}},
		{"preview --out - --css site.css --site public public/posts/index.xml", "", 0, []string{"from 2 to 0", ` style="font-style:italic">`, `width="40" height="30"`}},
		{"preview --out - --css missing.css public/posts/index.xml", "", 2, []string{"^$", "missing.css"}},
		{"preview --out - --site missing public/posts/index.xml", "", 2, []string{"^$", "missing"}},
		{"preview public", "", 2, []string{"is a directory"}},
	} {
		c.test(t)
	}
}

func writePreviewed(t *testing.T, name, content string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestPreviewNeverOverwritesItsInput(t *testing.T) {
	const post = "<p>The only copy</p>"
	inFiles(t, map[string]string{"post.html": post, "a/old.html": "An old preview"})
	names := []string{"post.html", "./post.html", "a/../post.html", absolute("post.html")}
	if os.Symlink("post.html", "soft.html") == nil && os.Symlink("..", "a/up") == nil {
		names = append(names, "soft.html", "a/up/post.html")
	}
	if os.Link("post.html", "hard.html") == nil {
		names = append(names, "hard.html")
	}
	refuses := func(stdin io.Reader, args ...string) {
		t.Helper()
		var stderr strings.Builder
		code := run(t.Context(), append([]string{"preview"}, args...), stdin, io.Discard, &stderr)
		if now, _ := os.ReadFile("post.html"); code != exitFailed || string(now) != post || !strings.Contains(stderr.String(), "would overwrite") {
			t.Fatalf("%q: exit status %d, %q, and the post is %.40q", args, code, stderr.String(), now)
		}
	}
	redirected, err := os.Open("post.html")
	if err != nil {
		t.Fatal(err)
	}
	defer redirected.Close()
	for _, name := range names {
		refuses(nil, "--out", name, "post.html")
		refuses(nil, "--out", "post.html", name)
		refuses(nil, "--out", name, "--css", "post.html", "a/old.html")
		refuses(redirected, "--out", name, "-")
	}

	invocation{"preview --out a/old.html post.html", "", 0, nil}.test(t)
	if page, _ := os.ReadFile("a/old.html"); !strings.Contains(string(page), post) {
		t.Error("another file is not overwritten")
	}
}

// A servedPreview is the URL of a preview that runs until the test ends.
type servedPreview string

func startPreview(t *testing.T, args ...string) servedPreview {
	stdin, output := start(t, append([]string{"preview"}, args...)...)
	if args[len(args)-1] == stdinName {
		_, _ = io.WriteString(stdin, "<p>Piped</p>")
		_ = stdin.(io.Closer).Close()
	}
	line, _ := output.ReadString('\n')
	return servedPreview(strings.Fields(line)[4])
}

// expect reloads the page under a host name, or under its own.
func (url servedPreview) expect(t *testing.T, host string, status int, text string) {
	t.Helper()
	request, _ := http.NewRequest(http.MethodGet, string(url), nil)
	request.Host = host
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	page, _ := io.ReadAll(response.Body)
	if response.StatusCode != status || !strings.Contains(string(page), text) {
		_, shown, _ := strings.Cut(string(page), "<main")
		t.Errorf("got %s, want %d and %q in\n%.2000s", response.Status, status, text, shown)
	}
}

var editedFeed = strings.Replace(sampleFeed, ">a&", ">edited&", 1)

func TestPreviewServerReadsAFileAgain(t *testing.T) {
	inSite(t)
	page := startPreview(t, "feed.xml")
	writePreviewed(t, "feed.xml", editedFeed)
	page.expect(t, "", http.StatusOK, ">edited</h1>")
	page.expect(t, "rebound.example", http.StatusNotFound, "")

	writePreviewed(t, "feed.xml", "")
	page.expect(t, "", http.StatusServiceUnavailable, "feed.xml: not a feed")
	if err := os.Remove("feed.xml"); err != nil {
		t.Fatal(err)
	}
	page.expect(t, "", http.StatusServiceUnavailable, "open feed.xml")
	writePreviewed(t, "feed.xml", sampleFeed)
	page.expect(t, "", http.StatusOK, ">a</h1>")
}

func TestPreviewServerFetchesAURLAgain(t *testing.T) {
	for _, path := range []string{"/feed", "/"} {
		inFiles(t, map[string]string{"index.html": samplePage, "feed": sampleFeed})
		server := httptest.NewServer(http.FileServer(http.Dir(".")))
		page := startPreview(t, server.URL+path)
		writePreviewed(t, "feed", editedFeed)
		page.expect(t, "", http.StatusOK, ">edited</h1>")

		writePreviewed(t, "feed", strings.NewReplacer("https://example.org", server.URL, "&lt;h1>a", "&lt;img src=a.png>").Replace(sampleFeed))
		page.expect(t, "", http.StatusOK, `src="`+server.URL+`/a/a.png"`)

		if err := os.Remove("feed"); err != nil {
			t.Fatal(err)
		}
		page.expect(t, "", http.StatusServiceUnavailable, "404 Not Found")
		server.Close()
		page.expect(t, "", http.StatusServiceUnavailable, server.URL)
	}
}

func TestPreviewServerKeepsWhatWasPiped(t *testing.T) {
	page := startPreview(t, "-")
	for range 2 {
		page.expect(t, "", http.StatusOK, "<p>Piped</p>")
	}
}

func TestPreviewFindsThePicturesOfASectionsFeedByURL(t *testing.T) {
	for _, mount := range []string{"", "/blog"} {
		server := httptest.NewServer(http.StripPrefix(mount, http.FileServer(http.Dir("public"))))
		defer server.Close()
		for _, site := range []string{server.URL + mount, "https://example.org" + mount} {
			inFiles(t, map[string]string{
				"public/img/b.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>`,
				"public/posts/index.xml": `<rss version="2.0"><channel><title>Blog</title><link>` + site + `/posts/</link><item><link>` +
					site + `/posts/a/</link><description>&lt;img src="` + site + `/img/b.svg" alt=""></description></item></channel></rss>`,
			})
			invocation{"preview --out - --site public " + server.URL + mount + "/posts/index.xml", "", 0, []string{`width="40" height="30"`}}.test(t)
		}
	}
}

func TestPreviewSaysWhatIsWrongWithAnAddress(t *testing.T) {
	inSite(t)
	stalling := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/midway" {
			_, _ = io.WriteString(w, "<rss>")
			w.(http.Flusher).Flush()
		}
		<-r.Context().Done()
	}))
	defer stalling.Close()
	for _, c := range []invocation{
		{"preview --out - " + strings.TrimPrefix(serveSite(t).URL, "http://"), "", 0, []string{">a</h1>"}},
		{"preview --out - --link example.org/feed.xml feed.xml", "", 2, []string{"^$", "begin it with https://"}},
		{"preview --timeout 50ms " + stalling.URL, "", 2, []string{"timed out after 50ms"}},
		{"preview --timeout 200ms " + stalling.URL + "/midway", "", 2, []string{"timed out after 200ms"}},
	} {
		c.test(t)
	}
}

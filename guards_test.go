package feedhtml_test

import (
	"encoding/xml"
	"errors"
	"io"
	"net/url"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/feedhtml-go/feedhtml"
)

// Each test here holds one guard to its purpose. Each first shows that a harmless twin of its
// input survives, since a guard that is never reached would pass too.

var bothPolicies = []feedhtml.Policy{{}, feedhtml.Extended()}

// TestWhatNoPolicyKeeps is the part of the allowlist that -update cannot change.
func TestWhatNoPolicyKeeps(t *testing.T) {
	for _, c := range []struct{ element, attribute, harm string }{
		{"iframe", `srcdoc="a"`, "srcdoc"},
		{"iframe", `allow="fullscreen; geolocation"`, "geolocation"},
		{"iframe", `allow="camera; fullscreen"`, "camera"},
		{"iframe", `sandbox="allow-top-navigation"`, "top-navigation"},
		{"a", `ping="https://example.org/count"`, "ping"},
		{"table", `background="https://example.org/a.png"`, "background="},
		{"div", `style="position:fixed"`, "position"},
		{"div", `style="transform:none"`, "transform"},
		{"div", `style="opacity:0.5"`, "opacity"},
		{"div", `style="list-style-type:'url(a)'"`, "url("},
		{"div", `style='list-style-type:"URL(a)"'`, "URL("},
	} {
		for _, p := range bothPolicies {
			body := carrierOf(c.element).with(" " + c.attribute)
			if got := mustSanitize(t, p, body).HTML; !hasTag(got, c.element) || strings.Contains(got, c.harm) {
				t.Errorf("%s gives %s", body, got)
			}
		}
	}
	for _, p := range bothPolicies {
		if got := mustSanitize(t, p, "<dialog open>a</dialog>").HTML; hasTag(got, "dialog") {
			t.Errorf("a dialog, which lies over the page, is kept: %s", got)
		}
	}
}

func TestLinkSchemesCannotAddHarmfulOnes(t *testing.T) {
	isLinked := func(scheme string) bool {
		p := feedhtml.Policy{LinkSchemes: []string{scheme, strings.ToUpper(scheme) + ":"}}
		return hasTag(mustSanitize(t, p, `<a href="`+scheme+`://example.org/a">a</a><a href="`+scheme+`:a">a</a>`).HTML, "a")
	}
	if !isLinked("gemini") {
		t.Error("gemini cannot be added")
	}
	for scheme := range strings.FieldsSeq("javascript vbscript livescript mocha ecmascript jscript data blob file filesystem about view-source jar mhtml res resource chrome content") {
		if isLinked(scheme) {
			t.Errorf("%s can be added", scheme)
		}
	}
}

func TestAPermalinkHasNoPort(t *testing.T) {
	for service, c := range vendorCarriers {
		for _, p := range bothPolicies {
			body := c.with("")
			if got := mustSanitize(t, p, body).Services; !slices.Equal(got, []feedhtml.Service{feedhtml.Service(service)}) {
				t.Errorf("%s gives the services %v", body, got)
			}
			if ported := strings.Replace(body, ".com/", ".com:8443/", 1); ported != body {
				if got := mustSanitize(t, p, ported); len(got.Services) > 0 {
					t.Errorf("%s is an embed", got.HTML)
				}
			}
		}
	}
}

// Bluesky's script appends the URI to its own address as it is.
func TestABlueskyURINamesAPost(t *testing.T) {
	for uri, want := range map[string]bool{
		"at://did:plc:a1/app.bsky.feed.post/b":           true,
		"at://did:web:example.org/app.bsky.feed.post/b":  true,
		"at://did:plc:a/../../c/app.bsky.feed.post/b":    false,
		"at://did:plc:a?c=/app.bsky.feed.post/b":         false,
		"at://did:plc:a#/app.bsky.feed.post/b":           false,
		"at://did:../../c:a/app.bsky.feed.post/b":        false,
		"at://did:plc:/app.bsky.feed.post/b":             false,
		"at://example.org/app.bsky.feed.post/b":          false,
		"plc:a/app.bsky.feed.post/b":                     false,
		"at://did:plc:a/app.bsky.feed.post/..":           false,
		"at://did:plc:a/app.bsky.feed.post/b/../../../c": false,
	} {
		for _, p := range bothPolicies {
			got := mustSanitize(t, p, `<blockquote data-bluesky-uri="`+uri+`">a</blockquote>`)
			if strings.Contains(got.HTML, "data-bluesky-uri") != want || (len(got.Services) > 0) != want {
				t.Errorf("%s gives %+v", uri, got)
			}
		}
	}
}

func TestTheMediaHooksAnswerIsCleaned(t *testing.T) {
	p := feedhtml.Policy{Media: func(string, feedhtml.MediaKind) string { return "/proxy/\x00\x1b\r\u0085\u202e\xffa" }}
	got := checkInvariants(t, p, `<img src="a" srcset="b 2x"><video src="c" poster="d"></video>`, base).HTML
	if strings.Count(got, "/proxy/") != 4 || strings.ContainsFunc(got, unicode.IsControl) {
		t.Errorf("got %q", got)
	}
}

// drawn returns the XML of the image that Extended makes of an svg with the given content.
func drawn(t *testing.T, content string) string {
	t.Helper()
	return drawingIn(t, checkInvariants(t, feedhtml.Extended(), `<svg width="200" height="200">`+content+`</svg>`, base).HTML)
}

func TestADrawingsAttributeNamesAreChecked(t *testing.T) {
	for _, name := range []string{`a"b`, `a'b`, "a<b", "a&b", "=a", "1a", "-a", "a:b", "a\u00d7", "onload", "xmlns", "xml:base"} {
		drawing := drawn(t, `<rect width="9" `+name+`="marked"/>`)
		if !strings.Contains(drawing, `width="9"`) || strings.Contains(drawing, "marked") {
			t.Errorf("%s gives %q", name, drawing)
		}
		var err error
		for decoder := xml.NewDecoder(strings.NewReader(drawing)); err == nil; {
			_, err = decoder.Token()
		}
		if !errors.Is(err, io.EOF) {
			t.Errorf("%s gives %q: %v", name, drawing, err)
		}
	}
}

func TestADrawingHoldsOnlyRasterImages(t *testing.T) {
	for href, want := range map[string]bool{
		"data:image/png;base64,marked":     true,
		"data:image/svg+xml,marked":        false,
		"data:image/SVG+xml;base64,marked": false,
		"data:image/ svg+xml,marked":       false,
		"data:text/html,marked":            false,
		"https://example.org/marked.png":   false,
	} {
		for _, name := range []string{"href", "xlink:href"} {
			drawing := drawn(t, `<rect width="9"/><image `+name+`="`+href+`"/>`)
			if drawing == "" || strings.Contains(drawing, "marked") != want {
				t.Errorf("%s gives %q", href, drawing)
			}
		}
	}
}

func TestADrawingStaysUnderTheDataURLLimit(t *testing.T) {
	const shape, limit = `<rect width="9"/>`, 50_000
	if drawn(t, strings.Repeat(shape, 100)) == "" {
		t.Error("a small drawing is lost")
	}
	body := `<svg width="200" height="200">` + strings.Repeat(shape, limit/len(shape)) + `</svg>`
	for _, img := range tagsNamed(mustSanitize(t, feedhtml.Extended(), body).HTML, "img") {
		if len(img["src"]) >= limit {
			t.Errorf("the image's URL has %d characters", len(img["src"]))
		}
	}
}

func TestCodeInAFormulaIsNotShown(t *testing.T) {
	for _, name := range []string{"script", "style", "template", "annotation"} {
		for _, c := range []carrier{"<math><mi>shown</mi>…</math>", "<math><mtext>shown…</mtext></math>"} {
			if name == "annotation" && strings.Contains(string(c), "mtext") {
				continue // there it is an unknown element of HTML
			}
			body := c.with("<" + name + ">secret</" + name + ">")
			if got := checkInvariants(t, feedhtml.Extended(), body, base).HTML; !strings.Contains(got, "shown") || strings.Contains(got, "secret") {
				t.Errorf("%s gives %s", body, got)
			}
		}
	}
}

func TestOnlyAGistsScriptBecomesAGistLink(t *testing.T) {
	for src, want := range map[string]bool{
		"https://gist.github.com/a/1.js":             true,
		"https://example.org/a/1.js":                 false,
		"https://gist.github.com.example.org/a/1.js": false,
		"https://example.org/gist.github.com/a/1.js": false,
	} {
		got := checkInvariants(t, feedhtml.Extended(), `<script src="`+src+`"></script>`, base).HTML
		if strings.Contains(got, `href="https://gist.github.com/a/1"`) != want || hasTag(got, "a") != want {
			t.Errorf("%s gives %s", src, got)
		}
	}
}

func TestWhatEmbedlyWrapsIsVetted(t *testing.T) {
	const video, page = "https://www.youtube.com/embed/a?autoplay=1", "https://example.org/page"
	for _, c := range []struct{ src, url, frame, link string }{
		{src: video, url: page, frame: "https://www.youtube-nocookie.com/embed/a"},
		{src: "https://example.org/player", url: page, link: page},
		{src: "https://www.youtube.com.example.org/embed/a", url: page, link: page},
		{src: "javascript://www.youtube.com/embed/a", url: "javascript:f()"},
		{src: "https://10.0.0.1/a", url: "https://localhost/a"},
	} {
		wrapper := "https://cdn.embedly.com/widgets/media.html?src=" + url.QueryEscape(c.src) + "&amp;url=" + url.QueryEscape(c.url)
		got := checkInvariants(t, feedhtml.Extended(), `<iframe src="`+wrapper+`"></iframe>`, base).HTML
		var frame, link string
		for _, tag := range tagsNamed(got, "iframe") {
			frame += tag["src"]
		}
		for _, tag := range tagsNamed(got, "a") {
			link += tag["href"]
		}
		if frame != c.frame || link != c.link {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}

func TestPlayerHeight(t *testing.T) {
	for _, c := range []struct {
		usual       int
		given, want string
	}{
		{usual: 180, want: "180px"},
		{usual: 180, given: ` width="600" height="90"`, want: "90px"},
		{usual: 180, given: ` height="9000"`, want: "800px"},
		{usual: 9000, want: "800px"},
		{usual: 2, want: "50px"},
		{usual: 0, given: ` width="600" height="90"`, want: "auto"},
	} {
		p := feedhtml.Policy{Players: []feedhtml.Player{{Host: "audio.example.org", Height: c.usual}}}
		got := checkInvariants(t, p, `<iframe src="https://audio.example.org/a"`+c.given+`></iframe>`, base).HTML
		if frames := tagsNamed(got, "iframe"); len(frames) != 1 || declarationsOf(frames[0]["style"])["height"] != c.want {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}

// The URL library takes quadratic time over a long authority, so it must never be given one.
func TestLongURLsAreRefused(t *testing.T) {
	p := feedhtml.Policy{LinkSchemes: []string{"gemini"}}
	for _, c := range []carrier{"https://é….example.org/", "gemini://….example.org/", "gemini://…@example.org/"} {
		for length, want := range map[int]bool{20: true, 10_000: false} {
			body := `<a href="` + c.with(strings.Repeat("a.", length/2)+"a") + `">word</a>`
			if got := mustSanitize(t, p, body).HTML; hasTag(got, "a") != want || !strings.Contains(got, "word") {
				t.Errorf("%s with %d characters gives %.80s", c, length, got)
			}
		}
	}
}

package fix_test

import (
	"encoding/base64"
	"errors"
	"maps"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/inline"
)

var base = feedhtml.Base{Link: "https://example.com/posts/a/"}

var site = fix.Options{SiteURL: "https://example.com/", Files: fstest.MapFS{
	"wide.svg": {Data: []byte(`<svg width="800" height="400"/>`)},
}}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// fixed also requires that a second run changes nothing.
func fixed(t failer, body string, base feedhtml.Base, o fix.Options) string {
	t.Helper()
	got, err := fix.Body(body, base, o)
	if again, _ := fix.Body(got, base, o); err != nil || again != got {
		t.Fatalf("%v: %q became\n%q, and then\n%q", err, body, got, again)
	}
	return got
}

// change marks an edit in a case: «old→new».
var change = regexp.MustCompile(`«([^→»]*)→([^»]*)»`)

const (
	video     = `<iframe src="https://www.youtube.com/embed/abc" width="560" height="315"></iframe>`
	videoLink = `«→<p><a href="https://www.youtube.com/watch?v=abc">Watch on YouTube</a></p>»`
	mathML    = `<math><mi>x</mi></math>`
)

var edits = map[string]string{
	"a relative link":         `<A class=x HREF='«→https://example.com»/b?c&amp;d'>b</A><!-- more -->`,
	"a link without quotes":   `<a href=«b→"https://example.com/posts/a/b"» rel=me>b</a>`,
	"a URL without a scheme":  `<a href="«→https://»www.example.org/b">b</a>`,
	"a percent-encoded path":  `<a href="«→https://example.com/posts/a/»%C3%A9">b</a>`,
	"each URL of a srcset":    `<source srcset="«→https://example.com»/1.png 1x ,https://example.org/2.png 2x,«→https://example.com»/3.png 3x">`,
	"a jump out of the post":  `<a href="«→https://example.com/posts/a/»#note">1</a> <a href="#here" id="here">2</a>`,
	"a lazy image":            `<img class="lazy" src="«/blank.gif→https://example.com/b.png»" data-src="/b.png">`,
	"a lazy picture":          `<picture><source srcset="«/blank.gif→https://example.com/b.webp»" data-srcset="/b.webp"><img data-src="/b.png"« width=1 height=1→» alt=b«→ src="https://example.com/b.png"»></picture>`,
	"a lazy frame":            `<iframe data-src="https://www.youtube.com/embed/abc"></iframe>` + videoLink,
	"a lazy srcset":           `<img data-srcset="https://example.org/b.png 2x"«→ src="https://example.org/b.png" srcset="https://example.org/b.png 2x"»>`,
	"a size from the file":    `<img src="https://example.com/wide.svg"«→ width="800" height="400"»/>`,
	"the other side":          `<img src="https://example.com/wide.svg" height=100«→ width="200"» alt=>`,
	"a side that stays free":  `<img src="https://example.com/wide.svg" style="height:50px«→;width:auto»"«→ width="800" height="400"»>`,
	"a size from the style":   `<img src="https://example.org/b.png" style="width:30px;height:20px"«→ width="30" height="20"»>`,
	"Blogger's proportions":   `<img src="https://example.org/b.png" data-original-width="4000" data-original-height="3000" width="400"«→ height="300"»>`,
	"a size with a unit":      `<img src="https://example.org/b.png" width="350«px→»"« height="auto"→»>`,
	"a percentage":            `<img src="https://example.org/b.png" width="49%"«→ style="width:49%"»>`,
	"auto in sizes":           `<img srcset="https://example.org/b.png 9w" sizes="«auto, →»9px">`,
	"controls":                `<video src="https://example.com/b.mp4" autoplay loop«→ controls=""»></video>`,
	"heading levels":          `<«h1→h2» id=a>a</«H1→h2»><«h2→h3»>b</«h2→h3»><h6>c</h6><script>"<h2>"</script>`,
	"a link after a player":   video + videoLink + "after",
	"outside the paragraph":   "<p>a " + video + " b</p>" + videoLink,
	"outside the padded box":  `<div><div style="padding-bottom:56%;height:0">` + video + "</div>" + videoLink + "a</div>",
	"inside the cell":         `<table style="height:9px"><tr><td>` + video + videoLink + "</td></tr></table>",
	"the title as a label":    `<iframe src="https://vimeo.com/video/1" title="B &amp; C" width=4 height=3></iframe>«→<p><a href="https://vimeo.com/1">Watch “B &amp; C” on Vimeo</a></p>»`,
	"Bandcamp's inner link":   `<iframe src="https://bandcamp.com/EmbeddedPlayer/album=1/"><a href="https://b.bandcamp.com/album/c">C by <i>B</i></a></iframe>«→<p><a href="https://b.bandcamp.com/album/c">C by B</a></p>»`,
	"any other frame":         `<iframe src="«→https://example.com»/"></iframe>«→<p><a href="https://example.com/">Open the embedded content on example.com</a></p>»`,
	"a player's size":         `<iframe src="https://www.youtube.com/embed/abc" title="YouTube video player"«→ width="560" height="315"»></iframe>` + videoLink,
	"a player's percentage":   `<iframe src="https://www.youtube.com/embed/abc" width="«90%→640»" height="360"«→ style="width:90%"»></iframe>` + videoLink,
	"a link in a quote":       `<blockquote class="tiktok-embed" cite="https://www.tiktok.com/@b/video/1">a«→<p><a href="https://www.tiktok.com/@b/video/1">View this post on TikTok</a></p>»</blockquote>`,
	"KaTeX's rendering":       `<span class="katex"><span class="katex-mathml">` + mathML + `</span>«<span class="katex-html"><span>x</span></span>→»</span>`,
	"MathJax's rendering":     `<mjx-container>«<svg><svg><path/></svg></svg>→»<mjx-assistive-mml>` + mathML + `</mjx-assistive-mml></mjx-container>`,
	"a grey":                  `<p style="«color: #333; →»margin:0">a</p>`,
	"greys in one another":    `<div style="«color:#222→»"><p style="«color:black→»">a</p></div>`,
	"a hue":                   `a <b style="color:navy«→;background-color:#ffffff»">b</b>`,
	"a grey inside a hue":     `<p style="color:red"><b style="color:black«→;background-color:#ffffff»">b</b></p>`,
	"a background":            `<p style="background:#eee«→;color:#000000»">a</p>`,
	"a bgcolor":               `<table bgcolor="#000"«→ style="color:#ffffff;background-color:#000000"»><tr><td>a</td></tr></table>`,
	"code for a light theme":  `<pre«→ style="color:#212121;background-color:#ffffff"»><i style="color:#aaa">// a long comment</i></pre>`,
	"code for a dark theme":   `<pre«→ style="color:#d9d9d9;background-color:#222222"»><code><i style="color:#f92672">if</i><i style="color:#f8f8f2">name</i></code></pre>`,
	"the lines of a listing":  `<pre«→ style="color:#212121;background-color:#ffffff"»><i style="background:#fdd">a</i><i style="background:#dfd">b</i></pre>`,
	"a drawing with its size": `«<svg id="d" viewbox="0 0 2 1"><title>A box</title><rect/></svg>→<img src="data:image/svg+xml;base64,` + drawing + `" width="300" height="150" alt="A box" id="d"/>»`,
}

var drawing = base64.StdEncoding.EncodeToString([]byte(`<svg id="d" viewBox="0 0 2 1" xmlns="http://www.w3.org/2000/svg">` +
	`<title>A box</title><rect></rect></svg>`))

func TestEdits(t *testing.T) {
	for name, c := range edits {
		before, want := change.ReplaceAllString(c, "$1"), change.ReplaceAllString(c, "$2")
		if got := fixed(t, before, base, site); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}

func TestWhatIsInDoubtStays(t *testing.T) {
	const svg = `<svg width="200" height="100">`
	for _, body := range []string{
		`<center class="a"><ruby>a<rt>b</rt></ruby></center><script>a()</script><meter></meter>Vec<String>` + mathML,
		`<div style="display:none"><p>The whole post</p>` + video + `</div>`,

		// URLs that may be wrong
		`<img src="a.png"><base href="https://example.org/x/"><a href="/b">b</a>`,
		`<img src="{{site.url}}/a.png"><a href="{{ site.url }}/a">a</a><a href="%7B%7Burl%7D%7D/a">a</a><a href="/${slug}">a</a>`,
		`<a href="{filename}/a.rst">a</a><a href="@/a">a</a><a href="../b.md#c">a</a><a href="“https://example.org/”">a</a>`,
		`<a href="https://example.composts/b/">a</a><a href="example.org">a</a><img src="www.example.org/a.png"><a href="">a</a><a href="#">a</a>`,
		`<a href="%site_url%/a">a</a><a href="__GHOST_URL__/a/">a</a><a href="undefined">a</a>`,
		`<a href="http://localhost:1313/a">a</a><a href="javascript:a()">a</a><iframe src="{{url}}"></iframe>`,
		`<img src="http://example.com/a.png"><video controls src="http://example.org/a.mp4"></video>`, // only a request could tell of https

		// Images
		`<img data-src="https://example.org/count.gif" width="1" height="1">`,
		`<img data-src="https://example.com/shoe_%7Bwidth%7Dx.jpg"><img data-src="https://example.com/[width]/shoe.jpg">`,
		`<img data-src="{{image}}"><img data-src="true"><img src>`,
		`<img data-src="https://example.com/b.png"><noscript><img src="https://example.com/b.png"></noscript>`,
		`<noscript><img src="https://example.com/b.png"></noscript><img data-src="https://example.com/b.png">`,
		`<img src="https://example.org/wide.svg"><img src="https://example.com/wide.svg" srcset="https://example.com/b.png 1600w">`,
		`<img src="https://example.org/b.png" data-original-width="4000" data-original-height="3000">`,

		// Frames
		`<iframe src="https://www.google.com/maps/embed?pb=1"></iframe>`,
		`<iframe src="https://maps.google.com/maps?ll=1,2&amp;output=embed"></iframe>`,
		video + `<a href="https://youtu.be/abc">a</a>`,
		`<iframe src="https://example.org/" width="0" height="0"></iframe>`,
		`<iframe src="https://example.org/">never ended`,
		`<a href="https://example.org/">` + video + "never ended",

		// Drawings and formulas
		svg + `<rect class="box"/></svg>`,
		svg + `<rect fill="currentColor"/></svg>`,
		svg + `<rect style="fill:var(--a)"/></svg>`,
		svg + `<rect fill="url(#a)"/></svg>`,
		svg + `<rect id="a"/></svg>` + svg + `<use href="#a"/></svg>`,
		svg + `<rect fill="url(shapes.svg#a)"/></svg>`,
		svg + `<image href="a.png"/></svg>`,
		svg + `<a href="#"><rect/></a></svg>`,
		svg + `<rect/></svg><style>rect { fill: red }</style>`,
		svg + `<path d="` + strings.Repeat("M0 0", 10_000) + `"/></svg>`,
		`<svg viewBox="0 0 12 12"><rect/></svg>`,
		`<span class="katex"><span class="katex-html" aria-hidden="true">x</span></span>`,

		// Colours
		`<p style="color:#fff;background:url(a.png)">a</p><table background="a.png"><tr><td style="color:#fff">a</td></tr></table>`,
		`<center style="background:black"><b style="color:white">a</b></center>`,
		`<p style="color:transparent">a</p><p style="background:rgba(0,0,0,.7)">a</p>`,
		`<p style="background:none!important;color:red">a</p>`,
	} {
		if got := fixed(t, body, base, site); got != body {
			t.Errorf("%.200s became\n%.300s", body, got)
		}
	}
}

func TestAURLNeedsTheAuthorsBase(t *testing.T) {
	const body = `<a href="b">b</a><a href="/c">c</a>`
	for _, c := range []struct {
		base feedhtml.Base
		site string
		want string
	}{
		{feedhtml.Base{}, "", "b /c"},
		{feedhtml.Base{Link: "http://localhost:1313/a/"}, "", "b /c"},
		{feedhtml.Base{Link: "https://news.example.org/a/"}, "https://example.com/", "b /c"},
		{feedhtml.Base{Link: "http://example.com/a/"}, "", "http://example.com/a/b http://example.com/c"},
		{feedhtml.Base{FeedURL: "https://example.com/feed?token=1"}, "", "b https://example.com/c"},
	} {
		got := fixed(t, body, c.base, fix.Options{SiteURL: c.site})
		if got = regexp.MustCompile(`<a href="(.*?)">.</a>`).ReplaceAllString(got, "$1 "); got != c.want+" " {
			t.Errorf("%v: got %s", c.base, got)
		}
	}
}

func TestNoEditDependsOnTheCapOnFindings(t *testing.T) {
	const piece = `<meter></meter><h1><a href="«→https://example.com»/b">b</a></h1>`
	var summary fix.Summary
	body := strings.Repeat(change.ReplaceAllString(piece, "$1"), 1500)
	got, err := fix.Body(body, base, fix.Options{Summary: &summary})
	if want := strings.Repeat(strings.ReplaceAll(change.ReplaceAllString(piece, "$2"), "h1", "h2"), 1500); got != want || err != nil {
		t.Errorf("got %.200s, %v", got, err)
	}
	if want := (map[feedhtml.Rule]int{"h1": 1500, "url-relative": 1500}); !maps.Equal(summary.Fixed, want) {
		t.Errorf("counted %v", summary.Fixed)
	}
}

func TestIgnore(t *testing.T) {
	const body = `<h1><a href="/b">b</a></h1><h2>c</h2>`
	for ignore, want := range map[string]string{
		"h1,url-relative@/posts/a/": body,
		"h1,url-relative@/posts/b/": `<h1><a href="https://example.com/b">b</a></h1><h2>c</h2>`,
	} {
		if got := fixed(t, body, base, fix.Options{Ignore: ignore}); got != want {
			t.Errorf("%s: got %s", ignore, got)
		}
	}
	if got, err := fix.Body(body, base, fix.Options{Ignore: "h0"}); got != body || err == nil {
		t.Errorf("an unknown rule gives %s, %v", got, err)
	}
}

func TestStylesAndEditsSettleTogether(t *testing.T) {
	sheet, _ := inline.Parse(`.post h2 { margin: 0 } .note { color: #333; padding: 1px }`)
	got := fixed(t, `<div class="post"><h1>a</h1><p class="note">b</p></div>`, base, fix.Options{Stylesheet: sheet})
	if !strings.Contains(got, `<h2 style="margin`) || !strings.Contains(got, "padding") || strings.Contains(got, "color") {
		t.Errorf("got %s", got)
	}
}

func TestALongBaseIsRefused(t *testing.T) {
	body := strings.Repeat("<a href=b>b</a>", 1000)
	long := feedhtml.Site{Resolve: func(string) string { return "https://example.com/" + strings.Repeat("a", 8000) }}
	if _, err := long.Edits(body, base); !errors.Is(err, feedhtml.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

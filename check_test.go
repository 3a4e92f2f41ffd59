package feedhtml_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml"
)

// summary returns the place and rule of each finding that is at least as grave as least.
func summary(t *testing.T, body string, least feedhtml.Severity) (all []string) {
	t.Helper()
	findings, err := feedhtml.Check(body, base)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range findings {
		if f.Severity >= least {
			all = append(all, fmt.Sprintf("%d:%d %s", f.Line, f.Column, f.Rule))
		}
	}
	return all
}

func TestFindingPlaces(t *testing.T) {
	const body = "<p>é <a title=é\n href='ftp://a'>x</a></p>\n<p style=\"margin:0; float:left\">a\u200bb\n<b><i>c</b></i><a href=\"d"
	want := []string{"2:2 url-scheme", "3:21 css-property", "3:34 character-removed", "4:4 misnested", "4:16 unfinished-markup"}
	for _, saved := range []string{body, "\ufeff" + body, strings.ReplaceAll(body, "\n", "\r\n"), strings.ReplaceAll(body, "\n", "\r")} {
		if got := summary(t, saved, feedhtml.Note); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", saved, got, want)
		}
	}
}

func TestWhatSwallowsText(t *testing.T) {
	for _, body := range []string{"a<!-- b > c", "a<script>b", "a<title/>b", `a<iframe src="//vimeo.com/video/1"/>b`, `a<a href="b>c</a>`} {
		if got := summary(t, body, feedhtml.Error); !slices.Contains(got, "1:2 unfinished-markup") {
			t.Errorf("%q: got %q", body, got)
		}
	}
}

func TestNoFalseAlarms(t *testing.T) {
	for name, body := range map[string]string{
		"Hugo's highlighting": `<div class="highlight"><pre tabindex="0" style="color:#f8f8f2;background-color:#272822;-moz-tab-size:4;tab-size:4;">` +
			`<code class="language-go" data-lang="go"><span style="display:flex;"><span style="color:#66d9ef">func</span> &lt;b&gt;a&lt;/b&gt;</span></code></pre></div>`,
		"WordPress's emoji": `<img src="https://s.w.org/a.png" alt="🙂" class="wp-smiley" style="height: 1em; max-height: 1em;" />`,
		"WordPress's figure": `<figure class="wp-block-image"><img decoding="async" loading="lazy" width="9" height="9" src="//example.org/a" alt=""/></figure>` +
			`<span id="more-1"></span><!--more--><a href="https://example.org/" rel="nofollow">a</a>`,
		"a counter":                `<img src="https://stats.example.org/p.gif" width="1" height="1">`,
		"a template's style":       `<template><style>p{}</style></template><p>a</p>`,
		"preview text":             `<div style="display:none">Preview</div><p>a`,
		"omitted ends":             `<ul><li>a<li>b</ul><table><tr><td>c<td>d</table><p>e<p>f`,
		"a mention":                `<p>Use &lt;b&gt; for Q&amp;A; or &lt;i&gt;.</p>`,
		"a hidden iframe":          `<iframe src="https://example.org/embed" style="position:absolute;visibility:hidden"></iframe>`,
		"a button's icon":          `<button><svg width="20" height="20"><path d="M0"/></svg></button>`,
		"a link's icon":            `<a href="https://example.org/">More <svg width="16" height="16"><path d="M0"/></svg></a>`,
		"a blank iframe":           `<iframe src="about:blank" width="0" height="0"></iframe>`,
		"a pair of colours":        `<div style="background:#222"><p style="color:#eee">a</p> <hr style="color:red"></div><div style="color:#222"><p style="background:#ffd">b</p></div>`,
		"a faint background":       `<code style="background:rgba(128,128,128,.1)">a</code><mark style="background:#fdd">b</mark>`,
		"a swatch":                 `<span style="background:#fff">&nbsp;</span>`,
		"a faint comment":          `<pre style="color:#657b83;background:#fdf6e3"><span style="color:#93a1a1">// a</span></pre>`,
		"capital tags":             `Hello<B>bold</B> Line<BR>Next<P>Text<I>a</i> <o:p></o:p><page>b</page>`,
		"a filled custom element":  `<note-box><p>a</p></note-box>`,
		"empty blocks":             `<p>a</p><div class="clearfix"></div><div id="more"></div><div hidden></div><center></center>`,
		"a chart with its picture": `<div class="chart"><img src="https://example.org/a" alt="" width="9" height="9"></div>`,
		"prices and paths":         `<p>$$ or $$$, in C:\(old)\a. <code>\(x^2\)</code></p>`,
		"ruby with brackets":       `<ruby>漢<rp>(</rp><rt>kan</rt><rp>)</rp></ruby>`,
		"targets":                  `<a href="#caf%C3%A9">a</a><a href="#b">b</a><header id="caf&eacute;">c</header><a name="b"></a>`,
		"an http link":             `<a href="http://example.org/">a</a><img src="https://example.org/?u=http://a.example/" alt="" width="9" height="9">`,
		"a smaller copy":           `<img class="lazyload" src="https://example.org/s/a.jpg" data-src="https://example.org/l/a.jpg" alt="" width="9" height="9">`,
		"a link beside a player":   `<p><a href="https://a.bandcamp.com/album/b">B</a></p><iframe src="https://bandcamp.com/EmbeddedPlayer/album=1"></iframe>`,
		"a link far from a player": `<iframe src="https://giphy.com/embed/abc"></iframe>` + strings.Repeat("words ", 50) + `<a href="https://giphy.com/gifs/abc">It</a>`,
		"a video": `<figure><iframe src="https://www.youtube-nocookie.com/embed/a" width="560" height="315" allow="autoplay; gyroscope" allowfullscreen></iframe>` +
			`<figcaption><a href="https://example.org/talk">The talk</a></figcaption></figure>`,
		"Instagram's code": `<blockquote class="instagram-media" data-instgrm-permalink="https://www.instagram.com/p/a/?utm_source=ig_embed" style="min-width:326px">` +
			`<a href="https://www.instagram.com/p/a/" style="color:#c9c8cd"><div style="display:flex;padding:19% 0"><svg width="50px"><g/></svg></div></a></blockquote>` +
			`<script async src="//www.instagram.com/embed.js"></script>`,
	} {
		if got := summary(t, body, feedhtml.Warning); len(got) > 0 {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestAlarms(t *testing.T) {
	const video = `<iframe src="https://www.youtube.com/embed/abc" width="4" height="3"></iframe>`
	for body, want := range map[string]string{
		`<b style="color:#111;background:rgba(0, 0, 0, 0)">a</b>`:                                                   "1:11 color-without-background",
		`<img src="data:image/gif,x" data-src="https://example.org/a" alt="" width="8" height="6">`:                 "1:1 image-source",
		video + `<a href="https://www.youtube.com/@me">My channel</a>`:                                              "1:1 embed-fallback-link",
		`<blockquote class="tiktok-embed" cite="https://www.tiktok.com/@a" data-embed-type="creator"></blockquote>`: "1:1 embed-unsupported",
	} {
		if got := summary(t, body, feedhtml.Warning); !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

// Each body has one cause, and so one warning or error, which covers just the thing meant.
func TestOneCauseOneFinding(t *testing.T) {
	const sized = ` alt="" width="9" height="9">`
	for _, c := range []struct{ body, rule, covers string }{
		{`<p>A List<Object> of them</p>`, "tag-in-text", "<Object>"},
		{`<p>Map<K, V> here</p>`, "tag-in-text", "<K, V>"},
		{`<p>Vec<string> here</string></p>`, "tag-in-text", "<string>"},
		{`<pre>#include <stdio.h></pre>`, "tag-in-text", "<stdio.h>"},
		{`<p>See <https://example.org/?a=b></p>`, "tag-in-text", "<https://example.org/?a=b>"},
		{`<p>if a<b and c>d</p>`, "tag-in-text", "<b and c>"},
		{`<p>Use the <video> element</p>`, "tag-in-text", "<video>"},
		{`<p>Write <?php echo 1 ?> there</p>`, "tag-in-text", "<?php echo 1 ?>"},
		{`<div><b>Use the <script> element</b></div>`, "unfinished-markup", "<script>"},
		{`<mjx-container><svg aria-hidden="true"></svg></mjx-container>`, "formula-garbled", "<mjx-container>"},
		{`<span class="katex-html"><span style="position:relative;top:1em">a&#x200b;</span><svg></svg></span>`, "formula-garbled", `<span class="katex-html">`},
		{`<div class="chart-box"><div id="salesChart"></div></div>`, "script-drawn", `<div id="salesChart">`},
		{`<div id="map"></div><script>draw()</script>`, "script-removed", "<script>"},
		{`<div id="chart"><canvas></canvas></div>`, "content-removed", "<canvas>"},
		{`<select><option>a<option>b</select>`, "content-removed", "<select>"},
		{`<object data="a"><embed src="a"></object>`, "content-removed", `<object data="a">`},
		{`<form><p style="float:left"><input><textarea>a</textarea></form>`, "form-removed", "<form>"},
		{`<video controls><source src="http://localhost/a"></video>`, "url-private", `src="http://localhost/a"`},
		{`<img src="a.png" srcset="a.png 1x, b.png 2x"` + sized, "url-relative", `src="a.png" srcset="a.png 1x, b.png 2x"`},
		{`<img srcset="https://example.org/a 1x, http://example.org/b 2x"` + sized, "insecure-media", "http://example.org/b"},
		{`<img src="/blank.gif" data-src="https://example.org/a">`, "image-source", `<img src="/blank.gif" data-src="https://example.org/a">`},
		{`<img src="https://example.org/a" alt="" width="auto" height="auto">`, "dimension-value", `width="auto" height="auto"`},
		{`<div style="width:640px;max-width:640px">a</div>`, "css-value", "max-width:640px"},
		{`<p title="a" style="content:none;font:&quot;A&quot; ;margin:0">a</p>`, "css-font", "font:&quot;A&quot;"},
		{`<p style="position:absolute;left:-9999px">a</p>`, "css-property", "left:-9999px"},
		{`<p style="opacity:0">a</p>`, "css-property", "opacity:0"},
		{`a<div style="display:none"><img src="a"></div>`, "hidden-content", "display:none"},
		{`<table bgcolor="black"><tr><td>a<td>b</table>`, "background-without-color", `bgcolor="black"`},
		{`<div style="background:#fff"><p style="color:#ff0">a<b>b</b></p></div>`, "low-contrast", "color:#ff0"},
		{`<div style="color:#fff"><p style="background:#eee">a</p></div>`, "low-contrast", "background:#eee"},
		{`<a href="https://example.org/"><svg width="9" height="9"></svg></a>`, "empty-link", `<a href="https://example.org/">`},
		{`<p>a &amp; b&#x200B;c</p>`, "character-removed", "&#x200B;"},
		{"<p>a\r\n&lt;b&gt;b&lt;/b&gt; c</p>", "escaped-twice", "&lt;b&gt;"},
		{`<iframe src="https://example.org/a"></iframe> Or see <a href="https://example.com/">us</a>`, "iframe-removed", `<iframe src="https://example.org/a">`},
	} {
		findings, _ := feedhtml.Check(c.body, base)
		findings = slices.DeleteFunc(findings, func(f feedhtml.Finding) bool { return f.Severity == feedhtml.Note })
		if len(findings) != 1 || string(findings[0].Rule) != c.rule || c.body[findings[0].Offset:findings[0].End] != c.covers {
			t.Errorf("%s: got %#v, want %s on %s", c.body, findings, c.rule, c.covers)
		}
	}
}

func TestAddressesThatLackTheirScheme(t *testing.T) {
	for ref, want := range map[string]string{
		"github.com/a":         "https://github.com/a",
		"www.example.museum":   "https://www.example.museum",
		"https//example.org/a": "https://example.org/a",
		"https:/example.org/a": "https://example.org/a",
		"me@example.org":       "mailto:me@example.org",
		"README.md":            "",
		"logo@2x.png":          "",
		"www.html":             "",
		"./example.com/":       "",
	} {
		findings, _ := feedhtml.Check(`<a href="`+ref+`">a</a>`, base)
		if len(findings) != 1 || (findings[0].Severity == feedhtml.Error) != (want != "") || !strings.HasSuffix(findings[0].Fix, want) {
			t.Errorf("%s: got %#v, want the fix %q", ref, findings, want)
		}
	}
}

func TestFindingsTellWhichImage(t *testing.T) {
	long := strings.Repeat("a", 200)
	for _, body := range []string{
		`<img class="` + long + `" src="https://example.org/cat.png" width="9" height="9">`,
		`<img src="https://example.org/` + long + `/cat.png?` + long + `" width="9" height="9">`,
		`<img src="/` + long + `/cat.png" alt="" width="9" height="9">`,
		`<img src="https://example.org/cat.png" alt="" width="50%">`,
	} {
		findings, _ := feedhtml.Check(body, base)
		if len(findings) == 0 || !strings.Contains(findings[0].Snippet+findings[0].Message, "cat.png") || len(findings[0].Snippet) > 130 {
			t.Errorf("%s: got %#v", body, findings)
		}
	}
}

func TestTitleFindingsAreTrue(t *testing.T) {
	for title, want := range map[string]string{
		"An <em>odd</em> one": "<em> is stripped",
		"An odd</em> one":     "</em> is stripped",
		"List<Object>":        "<Object> is kept",
		"On <details>":        "<details> is kept",
	} {
		findings := feedhtml.CheckTitle(title)
		tag, _, _ := strings.Cut(want, " ")
		if len(findings) != 1 || !strings.Contains(findings[0].Message, want) || strings.Contains(feedhtml.Title(title), tag) != strings.HasSuffix(want, "kept") {
			t.Errorf("%s: got %v, and the title %q", title, findings, feedhtml.Title(title))
		}
	}
}

// These are the shapes on which what Check remembers could grow faster than the body.
func init() {
	for _, s := range [][4]string{
		{"Jumps", "", `<a href=#№ id=№>w</a>`, ""},
		{"FramesAndLinks", "", `<iframe src=//a.co/№></iframe><a href=//b.co/№>`, ""},
		{"Tones", "", `<span style="color:#№;background:red">w`, ""},
		{"TagsInText", "", `Vec<T№></a№>`, ""},
		{"EmptyWidgets", "", `<div id=map></div><a-b></a-b>`, ""},
		{"EncodedStyle", `<p style="`, `gap:&#49;;`, `">`},
		{"Handlers", "<img src=" + strings.Repeat("a", 2000), ` on№`, ">"},
	} {
		shapes = append(shapes, struct {
			name string
			make func(size int) body
		}{s[0], repeated(s[1], s[2], s[3])})
	}
}

func TestOneBodyDoesNotAffectTheNext(t *testing.T) {
	for _, input := range allInputs(t) {
		_, _ = feedhtml.Extended().Sanitize(input, base)
		_, _ = feedhtml.Sanitize("<b><p>a</b>", base)
		if got := summary(t, "a\u200b<i title=b>c</i>", feedhtml.Note); !slices.Equal(got, []string{"1:2 character-removed"}) {
			t.Fatalf("after %q: got %q", input, got)
		}
	}
}

func TestReopenedElementsAreReportedOnce(t *testing.T) {
	got := summary(t, `<p><a href="ftp://a">one<p>two<p>three`, feedhtml.Error)
	if want := []string{"1:7 url-scheme"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFindingsAreCapped(t *testing.T) {
	findings, _ := feedhtml.Check(strings.Repeat(`<p class="a">`, 5000)+"<math></math>", base)
	last := findings[len(findings)-1]
	if len(findings) != 102 || findings[100].Rule != "math-removed" || !strings.Contains(last.Message, "4900 more of the rule class-removed") {
		t.Errorf("got %d findings, ending with %v", len(findings), findings[len(findings)-2:])
	}
}

func TestFindingsStayText(t *testing.T) {
	findings, _ := feedhtml.Check("<p \x1b[2J\u202e=\"a\nb\">", base)
	if want := `\u001b[2J\u202e="a b"`; len(findings) != 1 || findings[0].Snippet != want {
		t.Errorf("got %+v, want the snippet %s", findings, want)
	}
}

func TestURLsThatATemplateGotWrong(t *testing.T) {
	for href, want := range map[string]feedhtml.Rule{
		"{{ site.url }}/a":                      "url-template",
		"https://{{host}}/a":                    "url-template",
		"https://example.org/%7B%7Bslug%7D%7D/": "url-template",
		"/a?id=${id}":                           "url-template",
		"{% post_url a %}":                      "url-template",
		"https://example.org/?q=%7B%7Ba%7D%7D":  "",
		"https://example.org/?q={{a}}":          "",
		"https://example.org/wiki#{{a}}":        "",
		"https://example.org/{{a}}?b":           "url-template",
		"https://example.org/<?php f() ?>":      "url-template",
		"https://example.org/?q={a:{b:1}}":      "",
		"https://example.coposts/a":             "url-glued-host",
		"https://example.co2026/a":              "url-glued-host",
		"https://example.com/a":                 "",
		"https://example.co.uk/a":               "",
		"https://example.co:8443/a":             "",
	} {
		findings, _ := feedhtml.Check(`<a href="`+href+`">a</a>`, feedhtml.Base{Link: "https://example.co/a/"})
		var got feedhtml.Rule
		for _, f := range findings {
			got += f.Rule
			if f.Fixable {
				t.Errorf("%s would be fixed by a guess", href)
			}
		}
		if got != want {
			t.Errorf("%s: got %v", href, findings)
		}
	}
}

func TestOnlyAnEventsNameIsAHandler(t *testing.T) {
	for name, want := range map[string]feedhtml.Rule{
		"oncut": "event-handler", "one-link-mark": "attribute-removed", "once": "attribute-removed",
	} {
		findings, _ := feedhtml.Check(`<p `+name+`="a">a</p>`, base)
		if len(findings) != 1 || findings[0].Rule != want {
			t.Errorf("%s: got %v", name, findings)
		}
	}
}

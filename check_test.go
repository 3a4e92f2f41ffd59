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
		"a counter":       `<img src="https://stats.example.org/p.gif" width="1" height="1">`,
		"preview text":    `<div style="display:none">Preview</div><p>a`,
		"omitted ends":    `<ul><li>a<li>b</ul><table><tr><td>c<td>d</table><p>e<p>f`,
		"a mention":       `<p>Use &lt;b&gt; for Q&amp;A; or &lt;i&gt;.</p>`,
		"a hidden iframe": `<iframe src="https://example.org/embed" style="position:absolute;visibility:hidden"></iframe>`,
		"a button's icon": `<button><svg width="20" height="20"><path d="M0"/></svg></button>`,
		"a link's icon":   `<a href="https://example.org/">More <svg width="16" height="16"><path d="M0"/></svg></a>`,
		"a blank iframe":  `<iframe src="about:blank" width="0" height="0"></iframe>`,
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

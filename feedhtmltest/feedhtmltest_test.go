package feedhtmltest_test

import (
	"fmt"
	"testing"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feedhtmltest"
)

// printer stands in for the *testing.T of a real test.
type printer struct{}

func (printer) Helper()                           {}
func (printer) Errorf(format string, args ...any) { fmt.Printf(format+"\n", args...) }

var t printer

func ExampleConforms() {
	feedhtmltest.Conforms(t, `<h1 class="big">Hello</h1><p style="float:left">`, feedhtml.Base{}, "css-property")
	// Output:
	// 1:1: warning: <h1> competes with the post's title [h1]
	// 	<h1 class="big">
	// 	fix: Start the body's headings at <h2>.
}

func ExampleFeedConforms() {
	feedhtmltest.FeedConforms(t, []byte(`<html>`), "no-such-rule")
	// Output:
	// cannot be checked: not a feed: its root element is <html>, not <rss>, <feed> or <rdf:RDF>
	// there is no rule "no-such-rule" to ignore; docs/rules.md lists them
}

func ExampleFeedConforms_onePost() {
	feedhtmltest.FeedConforms(t, []byte(`<rss version="2.0"><channel><title>Hives</title>
<item><title>One</title><link>https://example.org/one/</link><description>&lt;h1>a&lt;/h1></description></item>
<item><title>Two</title><link>https://example.org/two/</link><description>&lt;h1>b&lt;/h1></description></item>
</channel></rss>`), "h1@/one/")
	// Output:
	// 3:75: warning: <h1> competes with the post's title [h1]
	// 	item: Two https://example.org/two/
	// 	<h1>
	// 	fix: Start the body's headings at <h2>.
}

func ExampleSafe() {
	feedhtmltest.Safe(t, `<a href="javascript:f()">Hello</a>`)
	// Output: unsafe HTML: <a href="javascript:f()"> is not allowed
}

func ExampleSafeUnder() {
	feedhtmltest.SafeUnder(t, `<math><mi>x</mi></math>`, feedhtml.Extended())
	// Output:
}

type counter int

func (*counter) Helper()                 {}
func (c *counter) Errorf(string, ...any) { *c++ }

func TestAFeedWithNoItemsFails(t *testing.T) {
	empty := []byte(`<rss version="2.0"><channel><title>A</title><link>https://example.org/</link><description>B</description></channel></rss>`)
	var failures counter
	if feedhtmltest.FeedConforms(&failures, empty); failures != 1 {
		t.Errorf("got %d failures", failures)
	}
	feedhtmltest.FeedConforms(t, empty, "feed-empty")
}

func TestABodyIsNamedByItsLink(t *testing.T) {
	for ignored, want := range map[feedhtml.Rule]counter{"h1@/one/": 0, "h1@/two/": 1, "h1@": 2} {
		var failures counter
		feedhtmltest.Conforms(&failures, "<h1>a</h1>", feedhtml.Base{Link: "https://example.org/one/"}, ignored)
		if failures != want {
			t.Errorf("%s: got %d failures, want %d", ignored, failures, want)
		}
	}
}

func TestSafeFailsOnUnsafeHTML(t *testing.T) {
	for _, html := range []string{
		`<script>f()</script>`, `<img src="https://example.org/" onerror="f()">`, `<svg onload="f()"/>`, `<base href="https://example.org/">`,
		`<body onload="f()">`, `<form></form>`, `<!-- --!><b>-->`, `<noscript><p title="</noscript><img src=x onerror=f()>">`,
		`<math><mtext><b>a</b></mtext></math>`, `<math href="javascript:f()"></math>`,
		`<a href=" jav&#9;ascript:f()">a</a>`, `<a href="data:text/html,a">a</a>`, `<a href="/logout">a</a>`,
		`<img src="http://0x7f.1/">`, `<img src="http://[::ffff:10.0.0.1]/">`, `<img srcset="https://example.org/a 1x,http://nas.local/ 2x">`,
		`<iframe src="https://youtube.com.example.org/"></iframe>`, `<iframe src="https://x.com/" srcdoc="a"></iframe>`,
		`<iframe src="https://x.com/" allow="camera"></iframe>`,
		`<p style="position:fixed">`, `<p style="background:image-set('a' 1x)">`, `<p style="background:u\72l(a)">`,
		`<blockquote data-instgrm-permalink="javascript:f()"></blockquote>`, `<span class="feedhtml-notice"></span>`,
		`</div>a`, `<div>a`, `<li>a</li>`, `<td>a</td>`, `<b>a`, `<a href="https://example.org/`, "\xff",
	} {
		for _, p := range []feedhtml.Policy{{}, feedhtml.Extended()} {
			var failures counter
			if feedhtmltest.SafeUnder(&failures, html, p); failures == 0 {
				t.Errorf("%s passes", html)
			}
		}
	}
}

func TestSafePassesOtherSanitizersHTML(t *testing.T) {
	feedhtmltest.Safe(t, `<P>a &lt; b<br/><A HREF='https://example.org' rel=nofollow>c</A><img src="data:image/png;base64,AA" style="WIDTH: 50%;">`)
}

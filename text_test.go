package feedhtml_test

import (
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml"
)

var titles = map[string]string{
	`<B class="a>b">Bold</B> move`:                   "Bold move",
	"Map<K, V> and x<y and <em>z</em>":               "Map<K, V> and x<y and z",
	"a<b and <i>c</i>":                               "a<b and c",
	"&lt;p&gt; &amp;amp; &copy &bogus;":              "<p> &amp; © &bogus;",
	"&l<em>t;":                                       "&lt;",
	"one<BR>two<p>three</p>four":                     "one two three four",
	"a<style>b</STYLE>c<!-- d -->e":                  "ace",
	"The <script> element":                           "The <script> element",
	"List<Object> or Vec<B> in <head>":               "List<Object> or Vec<B> in <head>",
	"if a<b and c>d, or a<b and c=d>e":               "if a<b and c>d, or a<b and c=d>e",
	"a<b and c>d is <b>so</b>":                       "a<b and c>d is so",
	"<details open>a</details> <details>":            "a <details>",
	"<em>a <b>b</i> c<br />d":                        "a b c d",
	"Why <em>not</em> <b>, or <i>":                   "Why not <b>, or <i>",
	"The return of <i> and <b>":                      "The return of <i> and <b>",
	"<strong> or <u>?":                               "<strong> or <u>?",
	"cats&region=1&copy=2 &notable &amp &lt3":        "cats&region=1&copy=2 &notable & &lt3",
	`<img src=a.png><a class href="b">c`:             "c",
	"<x-y>a</x-y> and </div>":                        "a and </div>",
	`<a href="a" title="b<c">d</a> <img alt="<b>">e`: "d e",
	"<a download href='a'>b":                         "b",
	"What <!-- means":                                "What <!-- means",
	"\t a \r\n b\u00a0c\u200e\x00 \xff  ":            "a b\u00a0c \ufffd",
}

func TestTitle(t *testing.T) {
	for title, want := range titles {
		if got := feedhtml.Title(title); got != want {
			t.Errorf("Title(%q) = %q, want %q", title, got, want)
		}
	}
}

func TestText(t *testing.T) {
	p := feedhtml.Policy{Extensions: []string{"poll"}, DropHidden: true, TextElements: true}
	for body, want := range map[string]string{
		"<h2>A</h2><p>b<br>c<b>d</b></p><table><tr><td>e<td>f</table>":                                 "A b cd e f",
		`a<span style="display:block">b</span>c`:                                                       "a b c",
		"<script>a</script><svg><text>b</text></svg><pre> 1 &lt;\n\t2 </pre>":                          "1 < 2",
		`<div style="display:none">a</div><p hidden>b</p><i style="display:none">c</i>d`:               "d",
		`<p class="without-extension-poll">a</p><p class="without-extension-map">b</p>`:                "b",
		`a<video>No video</video>b<iframe src=//x.com>c</iframe><ruby>漢<rp>(</rp><rt>kan</rt></ruby>字`: "a b 漢字",
	} {
		if got, err := p.Text(body); got != want || err != nil {
			t.Errorf("Text(%q) = %q, %v; want %q", body, got, err, want)
		}
	}
}

func TestAStandInHasTheSameTextUnderAnyLink(t *testing.T) {
	for src, want := range map[string]string{
		"?a": "[embed]", ".": "[embed]", "../": "[embed]", "/": "[embed]", "demo/?a": "demo", "a%20b.html#c": "a b.html",
		"HTTPS://BLOG.EXAMPLE.COM/a": "blog.example.com",
	} {
		body := `<iframe src="` + src + `"></iframe>`
		result, _ := extended.Sanitize(body, base)
		raw, _ := extended.Text(body)
		if stored, _ := extended.Text(result.HTML); raw != want || stored != want {
			t.Errorf("%s: the body has %q and its result %q, want %q", src, raw, stored, want)
		}
	}
}

func TestAFormulaKeepsItsMeaningAsText(t *testing.T) {
	const body = `<math display="block"><mfrac><mrow><mn>1</mn></mrow><mrow><mi>a</mi><mo>−</mo><msup><mi>b</mi><mn>2</mn></msup></mrow></mfrac></math>so`
	if got, _ := extended.Text(body); got != "1/(a−b^2) so" {
		t.Errorf("got %q", got)
	}
}

func TestExcerpt(t *testing.T) {
	for _, c := range []struct {
		body   string
		length int
		want   string
	}{
		{"<p>one two</p>", 7, "one two"},
		{"<p>one two three</p>", 8, "one two…"},
		{"<p>one two three</p>", 7, "one…"},
		{"👩‍💻🇳🇱e\u0301👍🏽", 4, "👩‍💻🇳🇱e\u0301👍🏽"},
		{"👩‍💻🇳🇱e\u0301👍🏽", 3, "👩‍💻🇳🇱…"},
		{"日本語の文章です", 4, "日本語…"},
		{"【速報】 日本語の文章です", 9, "【速報】 日本語…"},
		{"ab", 1, "…"},
		{"ab", 0, ""},
	} {
		if got, err := feedhtml.Excerpt(c.body, c.length); got != c.want || err != nil {
			t.Errorf("Excerpt(%q, %d) = %q, %v; want %q", c.body, c.length, got, err, c.want)
		}
	}
}

func TestTruncate(t *testing.T) {
	for _, c := range []struct {
		body  string
		limit int
		want  string
	}{
		{"<p>one two three</p>", 19, "<p>one two</p>"},
		{"<p>one</p><ul><li><b>enormous</b></li></ul>", 40, "<p>one</p>"},
		{"<p>&amp;&amp;&amp;</p>", 21, "<p>&amp;&amp;</p>"},
		{"<p>👩‍💻👩‍💻</p>", 28, "<p>👩‍💻</p>"},
		{"<table><tr><td>a<tr><td>b</table>", 60, "<table><tbody><tr><td>a</td></tr></tbody></table>"},
		{"<h2>題</h2><p>字字字字</p>", 26, "<h2>題</h2><p>字字</p>"},
		{"<p>a</p>", 3, ""},
		{
			`<blockquote class="twitter-tweet">one two <a href="https://x.com/a/status/1">b</a></blockquote>`, 80,
			"<blockquote>one two </blockquote>",
		},
	} {
		if got := checkInvariants(t, feedhtml.Policy{MaxBytes: c.limit}, c.body, base); got.HTML != c.want || !got.Truncated {
			t.Errorf("%q at %d: got %+v, want %q", c.body, c.limit, got, c.want)
		}
	}
}

func TestAFootnoteThatIsCutOffIsLinkedOnTheWeb(t *testing.T) {
	body := `<a href="#n">1</a><p id="n"><img src="` + strings.Repeat("a", 200) + `"></p>`
	if got := checkInvariants(t, feedhtml.Policy{Footnotes: true, MaxBytes: 150}, body, base); !strings.Contains(got.HTML, base.Link+"#n") {
		t.Errorf("got %s", got.HTML)
	}
}

func TestTruncateFillsItsLimit(t *testing.T) {
	for _, body := range []string{
		"<p>" + strings.Repeat("wörd &amp; ", 20_000),
		"<p>" + strings.Repeat("語", 100_000),
		"<table>" + strings.Repeat("<tr><td>a<td>b", 20_000),
		strings.Repeat("&", feedhtml.MaxSize/2), // too large a result, unless it is truncated
	} {
		got := checkInvariants(t, feedhtml.Policy{MaxBytes: feedhtml.RFCSize}, body, base)
		if !got.Truncated || len(got.HTML) < feedhtml.RFCSize-100 {
			t.Errorf("%.20s: got %d bytes, truncated %v", body, len(got.HTML), got.Truncated)
		}
	}
}

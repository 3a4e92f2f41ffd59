package feedhtml_test

import (
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/testkit/peak"
)

// fill repeats a piece up to about n bytes. A № in it counts up.
func fill(n int, piece string) string {
	var b strings.Builder
	before, after, counts := strings.Cut(piece, "№")
	for i := 0; b.Len() < n; i++ {
		if b.WriteString(before); counts {
			b.WriteString(strconv.Itoa(i) + after)
		}
	}
	return b.String()
}

func repeated(start, piece, end string) func(int) body {
	return func(n int) body { return body{base.Link, start + fill(n, piece) + end} }
}

func halves(first, second string) func(int) body {
	return func(n int) body { return body{base.Link, fill(n/2, first) + fill(n/2, second)} }
}

// shapes are bodies that make a careless sanitizer quadratic.
var shapes = []struct {
	name string
	make func(size int) body
}{
	{"DeepDivs", repeated("", "<div>w", "")},
	{"DeepTables", repeated("", "<table><td>w", "")},
	{"DeepQuotes", repeated("", `<blockquote class="reddit-embed-bq"><a href="//a.example/">w</a>`, "")},
	{"DeepSVG", repeated("<svg>", "<g>w", "")},
	{"UnclosedFormatting", repeated("", "<b id=№>w", "")},
	{"MisnestedFormatting", halves("<b><div>", "</b>")},
	{"ReopenedLink", repeated(`<p><a href="/`+strings.Repeat("a", 4000)+`">`, "<p>some words", "")},
	{"StrayEndTags", halves("<span>", "</x-y></p></b>")},
	{"StrayTableText", repeated("<table>", "words<tr><td>w</td></tr>", "")},
	{"Attributes", func(n int) body { return body{base.Link, "<p" + fill(n/2, " a№") + ">" + fill(n/2, "<i a>w</i>")} }},
	{"Declarations", repeated(`<p style="`, "color:red;a:url(b);width:400px;max-height:1em;", `">`)},
	{"LongHeight", func(n int) body {
		return body{base.Link, `<p style="height:` + fill(n/2, "1") + "px;" + fill(n/2, "overflow:auto;") + `">`}
	}},
	{"Brackets", repeated(`<p style="width:`, "calc(/**/", `">`)},
	{"Candidates", repeated(`<img srcset="`, "https://a.example/№ 1x,", `">`)},
	{"IDs", repeated("", `<p id="i№"><a href="#i7">a note of some length, as notes go, to keep the result small</a>`, "")},
	{"Findings", repeated("", "<h1 class=a onclick=b>\u200b</h1>", "")},
	{"References", repeated("", "&amp&a&#x41;&notit;", "")},
	{"LongHost", repeated(`<a href="https://`, "é№", `.example/">`)},
	{"LongUserinfo", repeated(`<a href="https://`, "a:@", `a.example/"><a href="mailto://a@b">`)},
	{"ManyUserinfos", repeated("", `<a href="mailto://`+strings.Repeat("@", 2000)+`h/">w</a>`, "")},
	{"LongPath", repeated(`<a href="/`, "é/../ %a/", `">`)},
	{"LongMailto", repeated(`<a href="mailto:`, "é %", `?a">`)},
	{"ForeignHosts", repeated("", `<a href="//é№.example/">words</a>`, "")},
	{"EmptyDeclarations", repeated(`<p style="`, "a;", `">`)},
	{"ManyStyles", repeated("", `<p style="`+strings.Repeat("font:0 a;", 500)+`">`, "")},
	{"Fonts", repeated("", `<p style="font:0 a">`, "")},
	{"RepeatedAttributes", repeated("<p", " a", ">")},
	{"Columns", repeated("<table>", "<td><col>", "")},
	{"Bold", repeated("", "<b>", "")},
	{"Items", repeated("", "<li><dd>", "")},
	{"Players", repeated("", "<audio>", "")},
	{"Frames", repeated("", "<iframe src=//x.com></iframe>", "")},
	{"Ampersands", repeated("", "&", "")},
	{"Quotes", repeated("<p title='", `"`, "'>")},
	{"Headers", repeated(`<table><td headers="`, "a ", `">`)},
	{"Classes", repeated(`<pre class="`, "language-a a ", `">`)},
	{"Features", repeated(`<iframe src=//x.com allow="`, "a ", `">`)},
	{"Parameters", repeated(`<iframe src="//x.com/?`, "&", `"></iframe>`)},
	{"Segments", repeated(`<a href="https://youtube.com/`, "№/", `">`)},
	{"Footnotes", repeated("", "<a href=#№ id=№>", "")},
	{"ShortIDs", repeated("", "<p id=№>", "")},
	{"ShortLinks", func(n int) body { return body{"https://a.example/", fill(n, "<a href>")} }},
	{"ShortCandidates", func(n int) body { return body{"https://a.bc/", `<img srcset="` + fill(n, "bbb, ") + `">`} }},
	{"RelativeCandidates", repeated(`<img srcset="`, "b, ", `">`)},
	{"Backgrounds", repeated(`<p style="background:`, "a ", `">`)},
	{"Colors", repeated("", "<b style=color:red>", "")},
	{"Drawings", repeated("", "<svg><path/></svg>", "")},
	{"NestedDrawings", repeated("", "<svg>", "")},
	{"DrawingText", repeated("<svg><text>", `"`, "")},
	{"NestedHeights", repeated("", `<div style="height:9px;line-height:0;white-space:nowrap">`, "")},
	{"NestedHebrew", repeated("א", `<div><b></b>`, "")},
	{"ManyTables", repeated("<table><td>", `<table><td>word<td>word</table>`, "")},
	{"LongTable", repeated("<table>", `<tr><td>a<td>b`, "")},
	{"MisnestedFootnotes", repeated("", `<h2><a href=#a><b class=x>`, "")},
	{"UnwrappedTargets", repeated("", `<nav id=№></nav><a href=#№>some words of a link</a>`, "")},
	{"EscapedTags", func(n int) body { return body{base.Link, fill(n/2, " ") + "x" + fill(n/2, "&lt;b>")} }},
	{"LongBase", func(n int) body {
		return body{"https://a.example/" + fill(n/2, "a/"), fill(n/2, `<a href="b">w</a>`)}
	}},
	{"LongBaseUnused", func(n int) body {
		return body{"https://a.example/" + fill(n/2, "a"), fill(n/2, `<a href="b">some words, some more words, and more</a>`)}
	}},
}

func asFeed(b body) []byte {
	return []byte(`<rss version="2.0"><channel><item><link>` + b.Link + `</link><description><![CDATA[` + b.HTML + `]]></description></item></channel></rss>`)
}

var holding = feedhtml.Policy{Hold: func(feedhtml.Service) bool { return true }}

var scaled = []struct {
	name string
	run  func(body) error
}{
	{"Sanitize", func(b body) error { _, err := feedhtml.Sanitize(b.HTML, b.base()); return err }},
	{"Extended", func(b body) error { _, err := extended.Sanitize(b.HTML, b.base()); return err }},
	{"Show", func(b body) error { _, err := extended.Show(b.HTML); return err }},
	{"Hold", func(b body) error { _, err := holding.Show(b.HTML); return err }},
	{"Check", func(b body) error { _, err := feedhtml.Check(b.HTML, b.base()); return err }},
	{"Text", func(b body) error { _, err := extended.Excerpt(b.HTML, 200); return err }},
	{"Title", func(b body) error { feedhtml.Title(b.HTML); feedhtml.CheckTitle(b.HTML); return nil }},
	{"Feed", func(b body) error { _, err := feed.Check(asFeed(b), feed.Origin{}); return err }},
}

func allocated() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.TotalAlloc
}

// measure runs f on an input, and returns its peak memory and whether it refused.
func measure(t testing.TB, f func(body) error, input body) (bytes int, refused bool) {
	var err error
	bytes = peak.Heap(func() { err = f(input) })
	if err != nil && !errors.Is(err, feedhtml.ErrTooLarge) {
		t.Fatal(err)
	}
	return bytes, err != nil
}

// BenchmarkScaling gives, for each shape at 300 KB and 3 MB, the time and the peak memory for
// each input byte. Equal times mean linear growth.
func BenchmarkScaling(b *testing.B) {
	for _, shape := range shapes {
		for _, f := range scaled {
			for _, size := range []int{300e3, 3e6} {
				b.Run(fmt.Sprintf("%s/%s/%dKB", shape.name, f.name, size/1000), func(b *testing.B) {
					input := shape.make(size)
					bytes, refused := measure(b, f.run, input)
					for b.Loop() {
						_ = f.run(input)
					}
					b.ReportMetric(float64(b.Elapsed())/float64(b.N*size), "ns/byte")
					b.ReportMetric(float64(bytes)/float64(size), "peak/byte")
					if refused {
						b.ReportMetric(1, "refused")
					}
				})
			}
		}
	}
}

func TestPeakMemory(t *testing.T) {
	const size, allowance = 300_000, 4 << 20
	const urlAllowance = 4 << 20 // of URLs that are made before a body is refused
	peak.Steady(t, func() {
		for _, shape := range shapes {
			input := shape.make(size)
			for _, f := range scaled {
				bytes, _ := measure(t, f.run, input)
				if shape.name == "LongBase" {
					bytes -= urlAllowance
				}
				if bytes > 30*size+allowance {
					t.Errorf("%s takes %d times the size of %s", f.name, bytes/size, shape.name)
				}
			}
		}
	})
}

// Neither what a call returns nor the pool may keep a body alive, or buffers of its size.
func TestNothingPinsTheBody(t *testing.T) {
	const size = 8 << 20
	for _, filler := range []string{"<!--" + strings.Repeat("a", size) + "-->", fill(size, "<p>words")} {
		before := peak.Live()
		input := `<img src="https://a.example/a.png" style="color:red" onload=f><a href="#n" id="n">a</a><p style="a:b">` + filler
		findings, _ := feedhtml.Check(input, base)
		result, _ := extended.Sanitize(input, base)
		excerpt, _ := extended.Excerpt(input, 20)
		image := result.Image
		if kept := peak.Live() - before; kept > size/4 || len(findings) == 0 || image == "" || excerpt == "" {
			t.Errorf("%d bytes are kept, for %d findings, the image %q and the excerpt %q", kept, len(findings), image, excerpt)
		}
		runtime.KeepAlive([]any{findings, image, excerpt, filler})
	}
}

func TestRelativeURLsCannotMultiplyABody(t *testing.T) {
	long := feedhtml.Base{FeedURL: "https://a.example/" + strings.Repeat("a", 2000) + "/"}
	if _, err := feedhtml.Sanitize(`<img srcset="`+strings.Repeat("b, ", 30)+`">`, long); !errors.Is(err, feedhtml.ErrTooLarge) {
		t.Errorf("got the error %v", err)
	}
	// A table of contents on a long link is ordinary.
	ordinary := feedhtml.Base{Link: "https://a.example/" + strings.Repeat("%E8%AA%9E", 50)}
	contents := fill(20_000, `<li><a href="#s№">Part</a></li>`)
	if result, err := extended.Sanitize(contents, ordinary); err != nil || strings.Count(result.HTML, ordinary.Link) != strings.Count(contents, "<a ") {
		t.Errorf("links are lost, with the error %v", err)
	}
}

func TestHeldPlayersPastTheLimitAreLinks(t *testing.T) {
	const player = `<iframe src="https://player.vimeo.com/video/1"></iframe>`
	policy := feedhtml.Policy{Hold: func(s feedhtml.Service) bool { return s == feedhtml.Vimeo }}
	result, err := policy.Show(strings.Repeat(player, 1002) + `<iframe src="https://www.youtube.com/embed/a"></iframe>`)
	if err != nil {
		t.Fatal(err)
	}
	for part, want := range map[string]int{"feedhtml-held-frame": 1000, `href="https://vimeo.com/1"`: 1002, "<iframe src=": 1} {
		if got := strings.Count(result.HTML, part); got != want {
			t.Errorf("%s is there %d times, want %d", part, got, want)
		}
	}
}

func TestAwkwardShapes(t *testing.T) {
	for _, shape := range shapes {
		t.Run(shape.name, func(t *testing.T) {
			input := shape.make(10_000)
			if _, err := feedhtml.Sanitize(input.HTML, input.base()); errors.Is(err, feedhtml.ErrTooLarge) && strings.HasPrefix(shape.name, "LongBase") {
				return
			}
			checkInvariants(t, extended, input.HTML, input.base())
			checkAgreement(t, input.HTML, checkInvariants(t, feedhtml.Policy{}, input.HTML, input.base()).HTML)
		})
	}
}

// A long result is written in chunks, and a fallback or a cut may fall anywhere among them.
func TestLongResults(t *testing.T) {
	const piece = `<p><a href="#gone">a</a> <a href="#n">b</a></p><blockquote class="twitter-tweet">no post</blockquote>`
	one, _ := extended.Sanitize(piece+`<hr id="n">`, base)
	want, end, _ := strings.Cut(one.HTML, "<hr")
	body := strings.Repeat(piece, 4000) + `<hr id="n">`
	if got, _ := extended.Sanitize(body, base); got.HTML != strings.Repeat(want, 4000)+"<hr"+end {
		t.Errorf("got %d bytes, which end with %q", len(got.HTML), got.HTML[len(got.HTML)-300:])
	}
	for limit := 256 << 10; limit < 256<<10+300; limit += 37 {
		checkTruncation(t, feedhtml.Policy{}, strings.Repeat("<ul><li><b>some words</b></li></ul>", 8000), limit)
	}
}

package feedhtml_test

import (
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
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

var scaled = []struct {
	name string
	run  func(body) error
}{
	{"Sanitize", func(b body) error { _, err := feedhtml.Sanitize(b.HTML, b.base()); return err }},
	{"Extended", func(b body) error { _, err := extended.Sanitize(b.HTML, b.base()); return err }},
	{"Check", func(b body) error { _, err := feedhtml.Check(b.HTML, b.base()); return err }},
	{"Text", func(b body) error { feedhtml.Title(b.HTML); _, err := feedhtml.Excerpt(b.HTML, 200); return err }},
	{"Feed", func(b body) error { _, err := feed.Check(asFeed(b), feed.Origin{}); return err }},
}

func allocated() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.TotalAlloc
}

// BenchmarkScaling gives, for each shape at 100 KB, 1 MB and 10 MB, the time and the allocation
// for each input byte. Equal figures mean linear growth.
func BenchmarkScaling(b *testing.B) {
	for _, shape := range shapes {
		for _, f := range scaled {
			for _, size := range []int{100e3, 1e6, 10e6} {
				b.Run(fmt.Sprintf("%s/%s/%dKB", shape.name, f.name, size/1000), func(b *testing.B) {
					input, refused := shape.make(size), 0.0
					before, start := allocated(), time.Now()
					for b.Loop() {
						if err := f.run(input); errors.Is(err, feedhtml.ErrTooLarge) {
							refused = 1
						} else if err != nil {
							b.Fatal(err)
						}
					}
					b.ReportMetric(float64(time.Since(start))/float64(b.N*size), "ns/byte")
					b.ReportMetric(float64(allocated()-before)/float64(b.N*size), "B/byte")
					b.ReportMetric(refused, "refused")
				})
			}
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

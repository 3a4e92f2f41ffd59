package e2e

import (
	_ "embed"
	"encoding/json"
	"flag"
	"os"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/network"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/page"
)

var corpusFile = flag.String("corpus", "", `a file of JSON lines {"link","html"}, to test beside the test feed`)

// corpus returns the bodies in pages of fifty.
func corpus(t *testing.T) [][]feed.Item {
	items := append(testFeed(t), feed.Item{HTML: `<p style="color:#111">Dark text</p><p style="background:#fff">A light background</p>
		<img src="https://example.org/missing" onload="window.ran=1" onerror="window.ran=1"><script>window.ran=1</script>`})
	if *corpusFile != "" {
		file, err := os.Open(*corpusFile)
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		for decoder := json.NewDecoder(file); decoder.More(); {
			var item feed.Item
			if err := decoder.Decode(&item); err != nil {
				t.Fatal(err)
			}
			item.Base.Link = item.Link
			items = append(items, item)
		}
	}
	return slices.Collect(slices.Chunk(items, 50))
}

var policies = map[string]feedhtml.Policy{"default": {}, "extended": feedhtml.Extended()}

// TestCorpusIsInert runs under the generated policy, which reports any script that tries to run
// and any request that it has to block.
func TestCorpusIsInert(t *testing.T) {
	for name, p := range policies {
		t.Run(name, func(t *testing.T) {
			b := newTab(t)
			for _, items := range corpus(t) {
				b.show(site{policy: p, csp: page.NewCSP(p), body: posts(t, holding(p), items...)})
				b.run(`for (const img of document.images) img.loading = "eager"; await new Promise((done) => setTimeout(done, 200))`)
				b.expectClean()
				b.until(`!window.ran && document.scripts.length === 2 && window.length === document.querySelectorAll("iframe:not([src])").length`)
				b.until(`![...document.querySelectorAll("*")].some((e) => e.getAttributeNames().some((name) => name.startsWith("on")))`)
				b.until(`document.documentElement.scrollWidth <= innerWidth`)
			}
			media := b.requests(network.ResourceTypeImage, network.ResourceTypeMedia, network.ResourceTypeTextTrack)
			for _, url := range b.requests() {
				if !slices.Contains(media, url) {
					t.Errorf("%s is neither an image nor media", url)
				}
			}
			if len(media) == 0 {
				t.Error("no request was seen")
			}
			t.Logf("%d requests, all for images and media", len(media))
		})
	}
}

//go:embed contrast.js
var measureContrast string

func TestContrast(t *testing.T) {
	readableShare := func(name string, p, stylesheet feedhtml.Policy) float64 {
		b := newTab(t)
		var total struct{ Coloured, Readable int }
		p.Media = func(string, feedhtml.MediaKind) string { return "/none" }
		for _, items := range corpus(t) {
			b.show(site{policy: stylesheet, body: posts(t, holding(p), items...)})
			counts := eval[[]int](b, measureContrast)
			total.Coloured, total.Readable = total.Coloured+counts[0], total.Readable+counts[1]
		}
		share := 100 * float64(total.Readable) / float64(total.Coloured)
		t.Logf("%s: %d of %d author-coloured characters (%.1f%%) have 3:1 in both themes", name, total.Readable, total.Coloured, share)
		return share
	}
	if share := readableShare("extended", feedhtml.Extended(), feedhtml.Extended()); !(share >= 99) {
		t.Error("want 99% or more")
	}
	// What was faint on the author's white page stays so on the light sheet.
	if !(readableShare("default", feedhtml.Policy{}, feedhtml.Policy{}) > readableShare("default, no light sheet", feedhtml.Policy{}, feedhtml.Extended())) {
		t.Error("the light sheet does not help")
	}
}

package fix_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/internal/testkit/peak"
)

// shapes are what a body is made of when it is repeated. Each loads one kind of edit.
var shapes = map[string]string{
	"Paragraphs": `<p class="a">Some words, and <a href="b">a link</a>.</p>`,
	"Links":      `<a href="/b">b</a>`,
	"Fragments":  `<a href="#b">b</a>`,
	"Anchors":    `<a href=#b></a>`,
	"Headings":   `<h1>a</h1>`,
	"Videos":     `<audio></audio>`,
	"Frames":     `<iframe src="https://b.example/"></iframe>`,
	"Colours":    `<i style=color:red>a</i>`,
	"Greys":      `<span style=color:gray>a`,
	"Formulas":   `<span class=katex><math></math><i aria-hidden=true></i></span>`,
	"Drawings":   `<svg width="99" height="99"><path d="M0 0h9"/></svg>`,
	"Tags":       `<h1>a</h1><b><i><u><p>`,
}

func feedOf(shape string, size int) []byte {
	body := strings.Repeat(shape, size/len(shape))
	return []byte(rssStart + rssItem + "<description>" + cdata(body) + "</description></item></channel></rss>")
}

func TestMemoryIsBounded(t *testing.T) {
	peak.Steady(t, func() {
		for name, shape := range shapes {
			data := feedOf(shape, 1e6)
			var err error
			bytes := peak.Heap(func() { _, err = fix.Feed(data, feed.Origin{}, fix.Options{}) })
			t.Logf("%s takes %d times its size", name, bytes/len(data))
			if bytes > 30*len(data)+4<<20 || err != nil {
				t.Errorf("%s takes %d times its size: %v", name, bytes/len(data), err)
			}
		}
	})
}

// BenchmarkScaling gives the speed for each shape at two sizes. Equal speeds mean linear growth.
func BenchmarkScaling(b *testing.B) {
	for name, shape := range shapes {
		for _, size := range []int{100e3, 1e6} {
			b.Run(fmt.Sprintf("%s/%dKB", name, size/1000), func(b *testing.B) {
				data := feedOf(shape, size)
				b.SetBytes(int64(len(data)))
				for b.Loop() {
					_, _ = fix.Feed(data, feed.Origin{}, fix.Options{})
				}
			})
		}
	}
}

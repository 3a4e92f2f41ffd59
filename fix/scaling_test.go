package fix_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/internal/peak"
)

// shapes are what a body is made of when it is repeated. Each loads one of the repairs.
var shapes = map[string]string{
	"Paragraphs": `<p class="a">Some words, and <a href="b">a link</a>.</p>`,
	"Blocks":     `<div><p>Some words</p></div>`,
	"Fragments":  `<a href="#a" id="a" class="b">a</a>`,
	"Private":    `<a href="//localhost" class="b">a</a>`,
	"Formulas":   `<math><mi>x</mi></math><!---->`,
	"Nested":     `<span class="katex"><pre><b style="display:none">`,
	"Drawings":   `<svg width="99" height="99"><use href="#a"/><path/></svg>`,
	"Ruby":       `<ruby>a<rt>b</ruby>`,
}

func bodyOf(shape string, size int) string {
	return "<style>p{margin:0}</style>" + strings.Repeat(shape, size/len(shape))
}

func TestMemoryIsBounded(t *testing.T) {
	for name, shape := range shapes {
		body := bodyOf(shape, 300e3)
		if bytes := peak.Heap(func() { _, _ = fix.Body(body, base, fix.Options{}) }); bytes > 30*len(body)+4<<20 {
			t.Errorf("%s takes %d times its size", name, bytes/len(body))
		}
	}
}

// BenchmarkScaling gives the speed for each shape at two sizes. Equal speeds mean linear growth.
func BenchmarkScaling(b *testing.B) {
	for name, shape := range shapes {
		for _, size := range []int{100e3, 1e6} {
			b.Run(fmt.Sprintf("%s/%dKB", name, size/1000), func(b *testing.B) {
				body := bodyOf(shape, size)
				b.SetBytes(int64(len(body)))
				for b.Loop() {
					_, _ = fix.Body(body, base, fix.Options{})
				}
			})
		}
	}
}

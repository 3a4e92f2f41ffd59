package feed_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml/feed"
)

// BenchmarkScaling checks awkward feeds of 100 KB, 1 MB and 10 MB. Equal speeds mean linear growth.
// Each is a start, a piece that fills half of it, a middle, and a piece that fills the rest.
func BenchmarkScaling(b *testing.B) {
	for name, shape := range map[string][4]string{
		"Items":         {"<rss><channel>", "<item/>", "", "<item><link>/a</link></item>"},
		"Faults":        {"<rss><channel>", "<item><![CDATA[", "", "<item><"},
		"Depth":         {"<rss><channel><item><description>", "<a>", "", "</b>"},
		"Attributes":    {"<rss", ` xmlns:a="b"`, ">", "<a/>"},
		"LongNamespace": {`<rss xmlns="`, "/", `">`, "<a/>"},
		"LongSelfLink":  {`<feed><link rel="self" href="https://a.example/`, "a/", `"/>`, `<entry><content type="html">&lt;a href="b"></content></entry>`},
		"LongBase":      {`<feed xml:base="https://a.example/`, "a/", `">`, `<entry><link href="b"/></entry>`},
		"Escapes":       {`{"version":"jsonfeed.org","items":[{"content_text":"`, `\n\u003c`, `"}`, `,{}`},
	} {
		for _, size := range []int{100e3, 1e6, 10e6} {
			b.Run(fmt.Sprintf("%s/%dKB", name, size/1000), func(b *testing.B) {
				data := []byte(shape[0] + strings.Repeat(shape[1], size/2/len(shape[1])) + shape[2] + strings.Repeat(shape[3], size/2/len(shape[3])))
				b.SetBytes(int64(len(data)))
				b.ReportAllocs()
				for b.Loop() {
					if _, err := feed.Check(data, feed.Origin{}); err != nil && !errors.Is(err, feed.ErrTooLarge) {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

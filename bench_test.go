package feedhtml_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/microcosm-cc/bluemonday"
	"golang.org/x/net/html"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

type body struct{ Link, HTML string }

func (b body) base() feedhtml.Base { return feedhtml.Base{Link: b.Link} }

// corpus returns real bodies if they are beside the checkout, and those of our example feeds otherwise.
func corpus(b *testing.B) (bodies []body) {
	if file, err := os.Open("../shared/corpus/bodies.jsonl"); err == nil {
		defer file.Close()
		for decoder := json.NewDecoder(file); decoder.More(); {
			bodies = append(bodies, body{})
			if err := decoder.Decode(&bodies[len(bodies)-1]); err != nil {
				b.Fatal(err)
			}
		}
		return bodies
	}
	for _, name := range []string{"examples/reader/testfeed.xml", "examples/feed.xml"} {
		data, _ := os.ReadFile(name)
		own, err := feed.Parse(data, feed.Origin{})
		if err != nil {
			b.Fatal(err)
		}
		for _, item := range own.Items {
			bodies = append(bodies, body{item.Link, item.HTML})
		}
	}
	return bodies
}

func shortBodies(b *testing.B) []body {
	return slices.DeleteFunc(corpus(b), func(b body) bool { return len(b.HTML) >= 1000 })
}

// tokenLoop only reads the tokens, which every sanitizer on this tokenizer must do.
func tokenLoop(b body) {
	for z := html.NewTokenizer(strings.NewReader(b.HTML)); ; {
		switch z.Next() {
		case html.ErrorToken:
			return
		case html.TextToken:
			z.Text()
		default:
			for _, more := z.TagName(); more; {
				_, _, more = z.TagAttr()
			}
		}
	}
}

var (
	ugc      = bluemonday.UGCPolicy()
	extended = feedhtml.Extended()

	contenders = []struct {
		name string
		run  func(body)
	}{
		{"TokenLoop", tokenLoop},
		{"Sanitize", func(b body) { _, _ = feedhtml.Sanitize(b.HTML, b.base()) }},
		{"Extended", func(b body) { _, _ = extended.Sanitize(b.HTML, b.base()) }},
		{"Check", func(b body) { _, _ = feedhtml.Check(b.HTML, b.base()) }},
		{"Bluemonday", func(b body) { ugc.Sanitize(b.HTML) }},
	}
)

func sizeOf(bodies []body) (n int64) {
	for _, b := range bodies {
		n += int64(len(b.HTML))
	}
	return n
}

func benchmarkEach(b *testing.B, bodies []body) {
	for _, c := range contenders {
		b.Run(c.name, func(b *testing.B) {
			b.SetBytes(sizeOf(bodies))
			before := allocated()
			for b.Loop() {
				for _, body := range bodies {
					c.run(body)
				}
			}
			b.ReportMetric(float64(allocated()-before)/float64(b.N)/float64(sizeOf(bodies)), "B/byte")
		})
	}
}

func BenchmarkCorpus(b *testing.B) { benchmarkEach(b, corpus(b)) }

func BenchmarkShort(b *testing.B) { benchmarkEach(b, shortBodies(b)) }

// BenchmarkRatio gives each contender's time as a multiple of the token loop's. They take
// turns, so that a busy machine slows all alike.
func BenchmarkRatio(b *testing.B) {
	for name, bodies := range map[string][]body{"Corpus": corpus(b), "Short": shortBodies(b)} {
		b.Run(name, func(b *testing.B) {
			spent := make([]time.Duration, len(contenders))
			for b.Loop() {
				for i, c := range contenders {
					start := time.Now()
					for _, body := range bodies {
						c.run(body)
					}
					spent[i] += time.Since(start)
				}
			}
			for i, c := range contenders[1:] {
				b.ReportMetric(float64(spent[i+1])/float64(spent[0]), c.name)
			}
		})
	}
}

// BenchmarkParallel shares one policy. Compare -cpu 1,2.
func BenchmarkParallel(b *testing.B) {
	bodies := corpus(b)
	b.SetBytes(sizeOf(bodies))
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			for _, body := range bodies {
				_, _ = extended.Sanitize(body.HTML, body.base())
			}
		}
	})
}

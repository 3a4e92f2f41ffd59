// Package bench compares package feed with gofeed, and shows how to use the sanitizer with gofeed.
// It is a module of its own, so that users do not depend on gofeed.
package bench

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/mmcdole/gofeed"

	"github.com/feedhtml-go/feedhtml/feed"
)

var feedFiles = flag.String("feeds", "../../shared/corpus/feeds/*", "the feeds to read; if there are none, the examples are read")

// BenchmarkParse takes turns between the parsers, so that a busy machine slows all alike.
func BenchmarkParse(b *testing.B) {
	names, _ := filepath.Glob(*feedFiles)
	if len(names) == 0 {
		names = []string{"../examples/reader/testfeed.xml", "../examples/feed.xml"}
	}
	var files [][]byte
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			b.Fatal(err)
		}
		files = append(files, data)
	}
	theirs := gofeed.NewParser()
	ours := func(p feed.Parser) func([]byte) bool {
		return func(data []byte) bool {
			f, _ := p.Parse(data, feed.Origin{})
			return f != nil
		}
	}
	parsers := []func(data []byte) (ok bool){
		ours(feed.Parser{}),
		ours(feed.Parser{Elements: true}),
		func(data []byte) bool {
			_, err := theirs.Parse(bytes.NewReader(data))
			return err == nil
		},
	}
	var seconds [3]float64
	for b.Loop() {
		for i, parse := range parsers {
			start := time.Now()
			for j, data := range files {
				if !parse(data) {
					b.Fatal(names[j], "is refused")
				}
			}
			seconds[i] += time.Since(start).Seconds()
		}
	}
	megabytes := float64(b.N*len(slices.Concat(files...))) / 1e6
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(megabytes/seconds[0], "feed-MB/s")
	b.ReportMetric(megabytes/seconds[2], "gofeed-MB/s")
	b.ReportMetric(seconds[2]/seconds[0], "times-gofeed")
	b.ReportMetric(seconds[2]/seconds[1], "times-gofeed-with-Elements")
}

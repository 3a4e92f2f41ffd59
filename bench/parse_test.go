// Package bench compares package feed with gofeed, and tests the code of docs/with-gofeed.md.
// It is a module of its own, so that users do not depend on gofeed.
package bench

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/mmcdole/gofeed"

	"github.com/feedhtml-go/feedhtml/feed"
)

var feedFiles = flag.String("feeds", "../../shared/corpus/feeds/*", "the feeds to read; if there are none, the examples are read")

// BenchmarkParse takes turns between the two parsers, so that a busy machine slows both alike.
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
	var ours, theirs time.Duration
	size, parser := 0, gofeed.NewParser()
	for b.Loop() {
		start := time.Now()
		for i, data := range files {
			if f, err := feed.Parse(data, feed.Origin{}); f == nil {
				b.Fatal(names[i], err)
			}
			size += len(data)
		}
		middle := time.Now()
		for i, data := range files {
			if _, err := parser.Parse(bytes.NewReader(data)); err != nil {
				b.Fatal(names[i], err)
			}
		}
		ours, theirs = ours+middle.Sub(start), theirs+time.Since(middle)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(size)/1e6/ours.Seconds(), "feed-MB/s")
	b.ReportMetric(float64(size)/1e6/theirs.Seconds(), "gofeed-MB/s")
	b.ReportMetric(theirs.Seconds()/ours.Seconds(), "times-gofeed")
}

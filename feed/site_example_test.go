package feed_test

import (
	"fmt"
	"log"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

// A generator that keeps its pictures in a database says how large they are, and so learns which
// findings have an edit. For a site in a directory, fix.Check is simpler.
func ExampleCheckSite() {
	data := []byte(`<rss version="2.0"><channel><title>Bees</title><item>
  <link>https://bees.example.com/week-12/</link>
  <description><![CDATA[<img src="https://bees.example.com/hive.png" alt="A hive">]]></description>
</item></channel></rss>`)

	findings, err := feed.CheckSite(data, feed.Origin{}, func(_, _ string) feedhtml.Site {
		return feedhtml.Site{ImageSize: func(string) (width, height int, err error) { return 800, 600, nil }}
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range findings {
		fmt.Println(f.Rule, f.Fixable)
	}
	// Output: img-dimensions true
}

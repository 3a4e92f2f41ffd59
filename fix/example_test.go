package fix_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/inline"
)

func ExampleBody() {
	const post = `<h1>Week 12</h1><center><a href="../week-11/">Last week</a></center>`
	body, err := fix.Body(post, feedhtml.Base{Link: "https://bees.example.com/week-12/"}, fix.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(body)
	// Output: <h2>Week 12</h2><center><a href="https://bees.example.com/week-11/">Last week</a></center>
}

// What needs a person stays, for Check to report.
func ExampleBody_whatIsLeft() {
	base := feedhtml.Base{Link: "https://bees.example.com/"}
	body, _ := fix.Body(`<h1><a href="http://localhost:1313/hives/">Hives</a></h1>`, base, fix.Options{})
	left, _ := feedhtml.Check(body, base)
	fmt.Println(body)
	fmt.Println(left)
	// Output:
	// <h2><a href="http://localhost:1313/hives/">Hives</a></h2>
	// [1:8: error: localhost is a private host, so the URL is removed [url-private]]
}

func ExampleFeed() {
	data := []byte(`<rss version="2.0"><channel><item>
  <link>https://bees.example.com/week-12/</link>
  <description><![CDATA[<a href="queen/">Find the queen</a>]]></description>
</item></channel></rss>`)

	data, err := fix.Feed(data, feed.Origin{}, fix.Options{})
	if err != nil {
		log.Print(err) // data is still fit to publish
	}
	fmt.Printf("%s", data)
	// Output:
	// <rss version="2.0"><channel><item>
	//   <link>https://bees.example.com/week-12/</link>
	//   <description><![CDATA[<a href="https://bees.example.com/week-12/queen/">Find the queen</a>]]></description>
	// </item></channel></rss>
}

func ExampleOptions() {
	sheet, err := inline.Parse(`.note { border-left: 4px solid }`)
	if err != nil {
		log.Fatal(err)
	}
	site := fix.Options{
		Stylesheet: sheet,
		Files:      fstest.MapFS{"hive.svg": {Data: []byte(`<svg viewBox="0 0 800 600"/>`)}}, // or the FS of os.OpenRoot("public")
		SiteURL:    "https://example.com/bees/",
	}
	body, _ := fix.Body(`<p class="note"><img src="../hive.svg" alt="A hive"></p>`, feedhtml.Base{Link: "https://example.com/bees/week-12/"}, site)
	fmt.Println(body)
	// Output: <p class="note" style="border-left:4px solid"><img src="https://example.com/bees/hive.svg" alt="A hive" width="800" height="600"></p>
}

func ExampleSummary() {
	var summary fix.Summary
	const post = `<h1>Week 12</h1><a href="/hives/">Hives</a> and <a href="/honey/">honey</a>`
	_, _ = fix.Body(post, feedhtml.Base{Link: "https://bees.example.com/"}, fix.Options{Ignore: "h1", Summary: &summary})
	fmt.Println(summary.Fixed)
	// Output: map[url-relative:2]
}

func ExampleCheck() {
	data := []byte(`<rss version="2.0"><channel><title>Bees</title><item>
  <link>https://bees.example.com/week-12/</link>
  <description><![CDATA[<img src="https://bees.example.com/hive.png" alt="A hive" width="8" height="6">]]></description>
</item></channel></rss>`)

	findings, _ := fix.Check(data, feed.Origin{}, fix.Options{Files: fstest.MapFS{}, SiteURL: "https://bees.example.com/"})
	fmt.Println(findings)
	// Output: [3:30: warning: the site has no file for the picture hive.png [image-missing]]
}

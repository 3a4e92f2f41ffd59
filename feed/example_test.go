package feed_test

import (
	"fmt"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

var data = []byte(`<rss version="2.0"><channel><title>Four Hives</title>
<item><title>Hello</title><link>/hello/</link><guid isPermaLink="false">1</guid>
<description>&lt;img src="a.png" alt="A" width="9" height="9"&gt;</description></item>
</channel></rss>`)

func ExampleParse() {
	parsed, err := feed.Parse(data, feed.Origin{URL: "https://example.com/feed.xml"})
	if err != nil {
		fmt.Println(err) // a damaged feed still has the items that could be read
	}
	if parsed == nil {
		return
	}
	for _, item := range parsed.Items {
		result, _ := feedhtml.Sanitize(item.HTML, item.Base)
		fmt.Println(item.Title, result.HTML)
	}
	// Output: Hello <img src="https://example.com/hello/a.png" alt="A" width="9" height="9">
}

func ExampleCheck() {
	findings, _ := feed.Check(data, feed.Origin{})
	for _, f := range findings {
		fmt.Println(f.Line, f.Column, f.Rule)
	}
	// Output:
	// 2 27 item-link-relative
	// 3 22 url-relative
}

func ExampleDetect() {
	fmt.Println(feed.Detect("text/xml", data), feed.Detect("text/html", data))
	// Output: true false
}

var home = []byte(`<link rel="alternate" type="application/rss+xml" title="RSS" href="/feed.xml">`)

func ExampleDiscover() {
	fmt.Println(feed.Discover(home, feed.Origin{URL: "https://example.com/"}))
	// Output: [{https://example.com/feed.xml RSS application/rss+xml}]
}

func ExampleCheckPage() {
	fmt.Println(feed.CheckPage(home, feed.Origin{})[0])
	// Output: 1:1: warning: the title "RSS" does not say which feed this is [page-feed-title]
}

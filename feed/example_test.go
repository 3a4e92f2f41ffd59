package feed_test

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"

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
		result, _ := feedhtml.Extended().Sanitize(item.HTML, item.Base)
		fmt.Println(item.Title, result.HTML)
	}
	// Output: Hello <img src="https://example.com/hello/a.png" alt="A" width="9" height="9" loading="lazy" referrerpolicy="no-referrer">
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

func ExampleItem() {
	podcast := []byte(`<rss version="2.0"><channel><title>Four Hives</title><language>en</language>
	<item><title>Swarming</title><link>https://example.com/7/</link>
	<pubDate>Tue, 01 Dec 2026 09:00:00 PST</pubDate><author>ann@example.com (Ann)</author>
	<category>Bees</category><enclosure url="/7.mp3" type="audio/mpeg" length="1200"/></item>
	</channel></rss>`)
	parsed, _ := feed.Parse(podcast, feed.Origin{URL: "https://example.com/feed.xml"})
	item := parsed.Items[0]
	fmt.Println(item.Published, item.Authors[0].Name, item.Categories, item.Language)
	fmt.Printf("%+v\n", item.Enclosures)
	// Output:
	// 2026-12-01 17:00:00 +0000 UTC Ann [Bees] en
	// [{URL:https://example.com/7.mp3 Type:audio/mpeg Length:1200 Seconds:0 Description:}]
}

func ExampleFinding() {
	parsed, _ := feed.Parse(data, feed.Origin{})
	findings, _ := feed.Check(data, feed.Origin{})
	for _, f := range findings {
		if f.Part == feed.InBody {
			fmt.Println(f.ItemTitle, f.Rule, parsed.Items[f.Item-1].HTML[f.PartOffset:f.PartEnd])
		}
	}
	// Output: Hello url-relative src="a.png"
}

func ExampleAsHTML() {
	fmt.Println(feed.AsHTML("use <style> here"))
	fmt.Println(feed.AsHTML("use <b>this</b>"))
	// Output:
	// use &lt;style> here
	// use <b>this</b>
}

// A reader whose own parser stored a hash of the raw guid, or else of the raw link, rebuilds it from
// the elements, so that no post comes back unread.
func ExampleParser_storedIDs() {
	storedID := func(item feed.Item) string {
		raw := map[string]string{}
		for _, e := range item.Elements {
			if e.Space == "" { // RSS's own elements have no namespace
				raw[e.Name] = strings.TrimSpace(e.Text)
			}
		}
		return fmt.Sprintf("%.8x", sha256.Sum256([]byte(cmp.Or(raw["guid"], raw["link"]))))
	}
	source := []byte(`<rss version="2.0"><channel><item><link>/hello/</link></item></channel></rss>`)
	parsed, _ := feed.Parser{Elements: true}.Parse(source, feed.Origin{URL: "https://example.com/feed.xml"})
	fmt.Println(parsed.Items[0].ID, storedID(parsed.Items[0]))
	// Output: https://example.com/hello/ ce84551197e0ab24
}

func ExampleParser_policy() {
	policy := feedhtml.Extended()
	policy.LinkSchemes = []string{"magnet"}
	source := []byte(`<rss version="2.0"><channel><item><enclosure url="magnet:?xt=urn:btih:c0ffee"/></item></channel></rss>`)
	parsed, _ := feed.Parser{Policy: policy}.Parse(source, feed.Origin{})
	fmt.Println(parsed.Items[0].Enclosures[0].URL)
	// Output: magnet:?xt=urn:btih:c0ffee
}

func ExampleElement() {
	source := []byte(`<rss version="2.0" xmlns:p="https://podcastindex.org/namespace/1.0"><channel>
	<item><p:transcript url="https://example.com/7.vtt" type="text/vtt"/></item></channel></rss>`)
	parsed, _ := feed.Parser{Elements: true}.Parse(source, feed.Origin{})
	item := parsed.Items[0]
	for _, e := range item.Elements {
		if e.Space == "https://podcastindex.org/namespace/1.0" && e.Name == "transcript" {
			fmt.Println(feedhtml.Extended().URL(e.Attrs["url"], item.Base)) // nothing in an Element is vetted yet
		}
	}
	// Output: https://example.com/7.vtt true
}

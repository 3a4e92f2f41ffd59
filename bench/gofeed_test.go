package bench

import (
	"html"
	"strings"
	"testing"

	"github.com/mmcdole/gofeed"
	"github.com/mmcdole/gofeed/atom"
	"github.com/mmcdole/gofeed/json"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

// A Post is what a reader that stays on gofeed keeps of an item. Title is plain text, and Link and
// Enclosures are URLs: escape them when you write a page.
type Post struct {
	Title, Link, HTML string
	Enclosures        []string
}

var policy = feedhtml.Extended()

// readPosts adds to gofeed what package feed would do. gofeed drops the type of an Atom title or
// summary, so a plain one that quotes whole markup is still read as HTML.
func readPosts(source, feedURL string) ([]Post, error) {
	parser := gofeed.NewParser()
	parser.KeepOriginalFeed = true // for isPlainText
	parsed, err := parser.ParseString(source)
	if err != nil {
		return nil, err
	}
	var posts []Post
	for i, item := range parsed.Items {
		post := Post{Title: feedhtml.Title(item.Title)}
		post.Link, _ = policy.URL(item.Link, feedhtml.Base{FeedURL: feedURL}) // "" if refused
		base := feedhtml.Base{Link: post.Link, FeedURL: feedURL}

		for _, enclosure := range item.Enclosures {
			if url, ok := policy.URL(enclosure.URL, base); ok {
				post.Enclosures = append(post.Enclosures, url)
			}
		}

		body := item.Content
		if body == "" {
			body = item.Description
		}
		if isPlainText(parsed, i) {
			body = html.EscapeString(body)
		}
		// The only error is a body over 16 MiB. The post then keeps its title and link.
		result, _ := policy.Sanitize(feed.AsHTML(body), base)
		post.HTML = result.HTML
		posts = append(posts, post)
	}
	return posts, nil
}

// isPlainText reports whether the feed says that the body of item i is plain text.
func isPlainText(parsed *gofeed.Feed, i int) bool {
	switch original := parsed.OriginalFeed().(type) {
	case *json.Feed:
		return original.Items[i].ContentHTML == ""
	case *atom.Feed:
		content := original.Entries[i].Content
		return content != nil && content.Value != "" && !strings.Contains(content.Type, "html")
	}
	return false
}

func TestReadPosts(t *testing.T) {
	rss := func(item string) string {
		return `<rss version="2.0"><channel><item>` + item + `</item></channel></rss>`
	}
	entry := func(entry string) string {
		return `<feed xmlns="http://www.w3.org/2005/Atom"><entry>` + entry + `</entry></feed>`
	}
	for source, want := range map[string]string{ // title|link|enclosures|html
		rss("<description>use &lt;style> here\nor there</description>"):                                 "|||use &lt;style&gt; here<br>\nor there",
		rss(`<title>A &lt;em>fine&lt;/em> Vec&lt;T></title><description>&lt;b>a&lt;/b></description>`):  "A fine Vec<T>|||<b>a</b>",
		rss(`<link>javascript:f()</link><enclosure url="http://192.168.1.1/a.mp3" type="audio/mpeg"/>`): "|||",
		rss(`<link>/p/</link><enclosure url="a.mp3" type="audio/mpeg"/>`):                               "|https://example.org/p/|https://example.org/p/a.mp3|",
		entry("<content>&lt;b>a&lt;/b>\nb</content>"):                                                   "|||&lt;b&gt;a&lt;/b&gt;<br>\nb",
		entry(`<content type="html">&lt;b>a&lt;/b></content>`):                                          "|||<b>a</b>",
		entry(`<summary>use &lt;style> here</summary>`):                                                 "|||use &lt;style&gt; here",
		`{"version":"https://jsonfeed.org/version/1.1","items":[{"id":"1","content_text":"<b>a</b>"}]}`: "|||&lt;b&gt;a&lt;/b&gt;",
	} {
		posts, err := readPosts(source, "https://example.org/feed")
		if err != nil || len(posts) != 1 {
			t.Fatalf("%s: got %v, %v", source, posts, err)
		}
		p := posts[0]
		if got := strings.Join([]string{p.Title, p.Link, strings.Join(p.Enclosures, " "), p.HTML}, "|"); got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

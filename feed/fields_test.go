package feed_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

// fullFeeds say the same in each format, and are clean.
var fullFeeds = map[feed.Format]string{
	feed.RSS20: `<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:m="http://search.yahoo.com/mrss/">
<channel><title>Bees &amp; co</title><link>https://example.org/</link><description>On bees</description><language>en-GB</language>
<image><title>Logo</title><url>https://example.org/icon.png</url></image>
<item><title>One</title><link>https://example.org/1/</link><guid isPermaLink="false">urn:1</guid>
<pubDate>Tue, 01 Dec 2026 10:00:00 +0100</pubDate><updated xmlns="http://www.w3.org/2005/Atom">2026-12-02T09:00:00Z</updated>
<author>ann@example.org (Ann)</author><category>Hives</category><category><![CDATA[Q&amp;A]]></category><category>Hives</category>
<description>Short</description><content:encoded><![CDATA[<p>Long</p>]]></content:encoded><!-- a comment -->
<m:content url="https://0.gravatar.com/avatar/1" medium="image"/><m:thumbnail url="https://example.org/1/a.jpg"/>
<enclosure url="https://example.org/1.mp3" type="Audio/MPEG" length="12"/><m:content url="https://example.org/1.mp3" type="audio/mpeg"/>
</item></channel></rss>`,

	feed.RSS10: `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/"
xmlns:t="http://purl.org/dc/terms/" xmlns:c="http://purl.org/rss/1.0/modules/content/" xmlns:m="http://search.yahoo.com/mrss/">
<channel><title>Bees &amp; co</title><link>https://example.org/</link><description>On bees</description><dc:language>en_GB</dc:language></channel>
<image><url>https://example.org/icon.png</url></image>
<item rdf:about="urn:1"><title>One</title><link>https://example.org/1/</link><dc:date>2026-12-01T09:00Z</dc:date><t:modified>2026-12-02T09:00:00Z</t:modified>
<dc:creator>Ann &lt;ann@example.org></dc:creator><dc:subject>Hives</dc:subject><dc:subject>Q&amp;A</dc:subject>
<description>Short</description><c:encoded>&lt;p>Long&lt;/p></c:encoded><m:group><m:thumbnail url="a.jpg"/>
<m:content url="https://example.org/1.ogg" type="audio/ogg"/><m:content url="https://example.org/1.mp3" type="audio/mpeg" fileSize="12" isDefault="true"/>
</m:group></item></rdf:RDF>`,

	feed.Atom10: `<?xml version='1.0'?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en-GB" xml:base="https://example.org/"><title>Bees &amp; co</title><id>urn:0</id><updated>2026-12-02T00:00:00Z</updated>
<link href="/"/><subtitle>On bees</subtitle><logo>logo.png</logo><icon>icon.png</icon>
<entry><title>One</title><link href="1/"/><id>urn:1</id><published>2026-12-01T09:00:00Z</published><updated>2026-12-02T04:00:00-05:00</updated>
<category term="Hives"/><category term="Q&amp;A"/><summary>Short</summary><link rel="enclosure" href="1.mp3" type="audio/mpeg" length="12"/>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>Long</p></div></content>
<i:image xmlns:i="http://www.itunes.com/dtds/podcast-1.0.dtd" href="1/a.jpg"/></entry>
<author><name>Ann</name><email>ann@example.org</email></author></feed>`,

	feed.JSONFeed: `{"version": "https://jsonfeed.org/version/1.1", "title": "Bees & co", "home_page_url": "https://example.org/",
"description": "On bees", "favicon": "https://example.org/f.ico", "icon": "https://example.org/icon.png", "language": "en-GB",
"items": [{"id": "urn:1", "url": "https://example.org/1/", "title": "One", "summary": "Short", "content_text": "Long", "content_html": "<p>Long</p>",
"date_published": "2026-12-01T09:00:00Z", "date_modified": "2026-12-02T09:00:00Z", "tags": ["Hives", "Q&A"], "image": "a.jpg",
"authors": [{"name": "Ann", "url": "mailto:ann@example.org"}],
"attachments": [{"url": "https://example.org/1.mp3", "mime_type": "audio/mpeg", "size_in_bytes": 12}]}]}`,
}

func TestEveryFormatGivesEveryField(t *testing.T) {
	for format, source := range fullFeeds {
		want := &feed.Feed{
			Format: format, Title: "Bees & co", Link: "https://example.org/", Description: "On bees", Icon: "https://example.org/icon.png", Language: "en-GB",
			Items: []feed.Item{{
				ID: "urn:1", Title: "One", Link: "https://example.org/1/", HTML: "<p>Long</p>", Summary: "Short", Base: feedhtml.Base{Link: "https://example.org/1/"},
				Published: time.Date(2026, 12, 1, 9, 0, 0, 0, time.UTC), Updated: time.Date(2026, 12, 2, 9, 0, 0, 0, time.UTC),
				Authors: []feed.Author{{Name: "Ann", Email: "ann@example.org"}}, Categories: []string{"Hives", "Q&A"}, Language: "en-GB",
				Image: "https://example.org/1/a.jpg", Enclosures: []feed.Enclosure{{URL: "https://example.org/1.mp3", Type: "audio/mpeg", Length: 12}},
			}},
		}
		for _, saved := range []string{source, "\ufeff" + strings.ReplaceAll(source, "\n", "\r\n")} {
			got, err := feed.Parse([]byte(saved), feed.Origin{})
			if err != nil {
				t.Fatal(format, err)
			}
			got.Items[0].Line, got.Items[0].Column, got.Authors = 0, 0, nil
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got  %+v\nwant %+v", got, want)
			}
			if findings, err := feed.Check([]byte(saved), feed.Origin{}); len(findings) > 0 || err != nil {
				t.Errorf("%s: Check gives %v, %v", format, findings, err)
			}
		}
	}
}

func firstItem(t *testing.T, source string, from feed.Origin) feed.Item {
	t.Helper()
	f, err := feed.Parse([]byte(source), from)
	if err != nil {
		t.Fatal(err)
	}
	return f.Items[0]
}

func channel(own, item string) string {
	return "<rss><channel>" + own + "<item>" + item + "</item></channel></rss>"
}

func TestAuthors(t *testing.T) {
	const owner = "<itunes:owner><itunes:name>Olga</itunes:name><itunes:email>o@example.org</itunes:email></itunes:owner>"
	for source, want := range map[string]string{
		rss("<author>a@example.org</author><dc:creator>Ann</dc:creator>"):                   "[{Ann a@example.org }]",
		rss("<dc:creator>Ann (editor)</dc:creator><dc:creator>Bo</dc:creator>"):             "[{Ann (editor)  } {Bo  }]",
		rss("<itunes:author>Studio</itunes:author><author>Ann</author>"):                    "[{Ann  }]",
		"<rss><channel><itunes:author>Studio</itunes:author><item/></channel></rss>":        "[{Studio  }]",
		atom("<source><title>S</title><author><name>Ann</name></author></source>"):          "[{Ann  }]",
		atom("<author><name>Ann</name><uri>javascript:f()</uri><email>no</email></author>"): "[{Ann  }]",
		jsonFeed(`{"author": {"name": "Ann", "url": "https://u:p@example.org"}}`):           "[{Ann  https://example.org/}]",
		channel("<managingEditor>e@example.org (Ed)</managingEditor>"+owner, ""):            "[{Ed e@example.org }]",
		channel(owner, ""): "[{Olga o@example.org }]",
		channel(owner+"<itunes:author>Studio</itunes:author>", ""):             "[{Studio  }]",
		channel("<managingEditor>Ed</managingEditor>", "<author>Ann</author>"): "[{Ann  }]",
		jsonFeed(`{"author": "Ann"}`):                                          "[{Ann  }]",
	} {
		if got := fmt.Sprint(firstItem(t, source, feed.Origin{}).Authors); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

func TestPrivateHosts(t *testing.T) {
	const source = `<rss><channel><link rel="self" href="http://wiki.lan/f"/><item><link>http://docs.lan/a</link><media:thumbnail url="javascript:f()"/>
		<enclosure url="http://wiki.lan/a.png" type="image/png"/><enclosure url="http://0x7f.1/a.mp3" type='a/b"' length="-1"/></item></channel></rss>`
	for origin, want := range map[string]string{ // link|image|enclosures
		"":                      "||[]", // what a feed says of itself earns no trust
		"https://example.org/f": "||[]",
		"http://wiki.lan/f":     "http://docs.lan/a|http://wiki.lan/a.png|[{http://wiki.lan/a.png image/png 0 0 }]",
		"http://127.0.0.1/f":    "http://docs.lan/a||[{http://127.0.0.1/a.mp3  0 0 }]",
	} {
		item := firstItem(t, source, feed.Origin{URL: origin})
		if got := fmt.Sprintf("%s|%s|%v", item.Link, item.Image, item.Enclosures); got != want {
			t.Errorf("from %q: got %s, want %s", origin, got, want)
		}
	}
}

func TestALimitIsTold(t *testing.T) {
	for _, name := range []string{"LongBases", "LongSelfLink", "ManyAuthors", "ChannelPerItem", "ManyFields"} {
		f, err := feed.Parse(feedShapes[name].ofSize(500e3), feed.Origin{})
		if says := fmt.Sprint(err); f == nil || len(f.Items) == 0 || !strings.Contains(says, "too long") && !strings.Contains(says, "limit") {
			t.Errorf("%s: got %.200s", name, says)
		}
	}
}

var corpus = flag.String("corpus", "", "a directory with feeds/ and fields.jsonl, which has what two other parsers agree on")

func TestFieldsAgreeWithOtherParsers(t *testing.T) {
	if *corpus == "" {
		t.Skip("no -corpus")
	}
	rows, err := os.Open(filepath.Join(*corpus, "fields.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	defer rows.Close()
	feeds, agreed, all := map[string]*feed.Feed{}, 0, 0
	for decoder := json.NewDecoder(rows); decoder.More(); all++ {
		var want struct {
			File                            string
			Item                            int
			Published                       time.Time
			Authors, Categories, Enclosures []string
		}
		if err := decoder.Decode(&want); err != nil {
			t.Fatal(err)
		}
		if feeds[want.File] == nil {
			data, _ := os.ReadFile(filepath.Join(*corpus, "feeds", want.File))
			if feeds[want.File], err = feed.Parse(data, feed.Origin{}); feeds[want.File] == nil {
				t.Fatal(want.File, err)
			}
		}
		got := feeds[want.File].Items[want.Item]
		if (want.Published.IsZero() || want.Published.Equal(got.Published.Truncate(time.Second))) &&
			hasAll(got.Authors, want.Authors, func(a feed.Author) string { return a.Name }) &&
			hasAll(got.Categories, want.Categories, func(name string) string { return name }) &&
			hasAll(got.Enclosures, want.Enclosures, func(e feed.Enclosure) string { return e.URL }) {
			agreed++
		} else {
			t.Logf("got %v %v %q %v, want %+v", got.Published, got.Authors, got.Categories, got.Enclosures, want)
		}
	}
	if t.Logf("%d of %d items agree", agreed, all); all == 0 || agreed*1000 < all*995 {
		t.Error("fewer than 99.5% agree")
	}
}

func hasAll[T any](list []T, names []string, name func(T) string) bool {
	return !slices.ContainsFunc(names, func(want string) bool {
		return !slices.ContainsFunc(list, func(member T) bool { return name(member) == want })
	})
}

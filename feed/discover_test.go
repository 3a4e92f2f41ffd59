package feed_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml/feed"
)

func TestDetect(t *testing.T) {
	late := strings.Repeat(" ", 509)
	for _, c := range []struct {
		contentType, start string
		want               bool
	}{
		{"application/rss+xml", "", true},
		{"Application/Atom+XML; charset=utf-16", "", true},
		{"application/feed+json", "", true},
		{"text/xml", late[1:] + "<rss", true},
		{"text/xml", late + "<rss", false},
		{"application/xml", "<feed", true},
		{"text/xml", "<\x00r\x00s\x00s\x00", false},
		{"text/xml", rdf, true},
		{"text/xml", strings.ReplaceAll(rdf, "https:", "http:"), true},
		{"text/xml", strings.ReplaceAll(rdf, "purl.org", "example.org"), false},
		{"application/rdf+xml", rdf, false},
		{"text/html", "<rss", false},
		{"", "<rss", false},
		{"application/json", jsonFeed(""), true},
		{"application/json", "{}", false},
	} {
		if got := feed.Detect(c.contentType, []byte(c.start)); got != c.want {
			t.Errorf("Detect(%q, %.40q) = %v", c.contentType, strings.TrimSpace(c.start), got)
		}
	}
}

const page = `<head><base href="/blog/">
	<LINK REL="Feed Alternate" TYPE="Application/RSS&#43;xml" TITLE=" Posts &amp; <b> " HREF=" index.xml ">
	<link rel="alternate" type="application/rss+xml" href="/blog/index.xml">
	<link rel="alternate" hreflang="de" href="/de/">
	<link rel="alternate" type="application/json" href="/wp-json/wp/v2/posts/1">
	<link rel="alternate" type="application/atom+xml" href="javascript:f()">
	<!-- <link rel="alternate" type="application/atom+xml" href="/old"> -->
	<script>'<link rel="alternate" type="application/atom+xml" href="/js">'</script>
	</head><link rel="alternate" type="application/feed+json" title="Comments" href="//example.net/c.json">`

func TestDiscover(t *testing.T) {
	want := []feed.Link{
		{URL: "https://example.org/blog/index.xml", Title: "Posts & <b>", Type: "application/rss+xml"},
		{URL: "https://example.net/c.json", Title: "Comments", Type: "application/feed+json"},
	}
	from := feed.Origin{URL: "https://example.org/a/b"}
	if got := feed.Discover([]byte(page), from); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	const byQuery = `<link rel="alternate" type="application/rss+xml" title="News" href="/f.php?news">
		<link rel="alternate" type="application/atom+xml" title="Sport" href="/f.php?sport">`
	if got := feed.CheckPage([]byte(page+byQuery), from); len(got) > 0 {
		t.Errorf("different feeds give %v", got)
	}
}

func TestDiscoverIsBounded(t *testing.T) {
	links := feed.Discover(pageShapes["LongBase"].ofSize(200e3), feed.Origin{URL: "https://example.org/"})
	if len(links) != 1000 || links[0].URL != "https://example.org/0" {
		t.Errorf("got %d links, such as %.60v", len(links), links[:1])
	}
}

func TestAPagesEncoding(t *testing.T) {
	for contentType, title := range map[string]string{"text/html; charset='koi8-r'": "\xe4\xc1", "text/html; charset=binary": "Да", "": "Да"} {
		page := strings.Repeat(" ", 2000) + announce + "a title=" + title + ">"
		if links := feed.Discover([]byte(page), feed.Origin{ContentType: contentType}); len(links) != 1 || links[0].Title != "Да" {
			t.Errorf("%q: got %q", contentType, links)
		}
	}
}

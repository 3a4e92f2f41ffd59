package feed_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml/feed"
)

func ids(t *testing.T, source string) (all []string) {
	t.Helper()
	f, err := feed.Parse([]byte(source), feed.Origin{URL: "https://a.example/feed"})
	if err != nil {
		t.Fatal(err)
	}
	for _, item := range f.Items {
		all = append(all, item.ID)
	}
	return all
}

// TestStoredIDsStay holds the ids that release c7fdd1c gave to items which are now read otherwise.
func TestStoredIDsStay(t *testing.T) {
	for source, stored := range map[string]string{
		rss("<title>T</title><pubDate>01 Dec 2026 09:00 GMT</pubDate><description>a\nb</description>"):      "#4c57e32543744109b053a7e1",
		rss("<link>/redirect</link>" + origLink + "https://b.example/</origLink>"):                          "https://a.example/redirect",
		rss(origLink + "https://b.example/</origLink>"):                                                     "#f328aa5143e014a98f6a8dd1",
		atom(`<link rel="` + iana + `alternate" href="/1"/>`):                                               "#f328aa5143e014a98f6a8dd1",
		atom(`<link rel="` + iana + `enclosure" href="/1"/><link rel="enclosure" href="/2"/>`):              "#f9bcfe160071d8d3ffde1802",
		atom(`<content>&lt;p>&lt;/p></content><summary>s</summary>`):                                        "#de80029889a6a60bca261b3d",
		atom(videoID + "a</videoId><summary>https://a.example/</summary>"):                                  "#f6a75ae7d4d20df251f0fb57",
		rss(`<media:title>M</media:title><media:content url="/a.png"/><enclosure url="//u:p@a.example/"/>`): "#5ab518be5eae3cbfa8c9f821",
		rss("<pubDate>1 Dec 2026 3:37 p.m.</pubDate>"):                                                      "#b3fd36279e5183c50f685ded",
		rss("<pubDate>1 Dec 2026 9:00 Europe/Paris</pubDate>"):                                              "#bd5d0bf2c1e34f0b05bd8e77",
		rss("<pubDate>1 maj 2026</pubDate><dc:date>2026-12-01</dc:date>"):                                   "#3132c0afe3c826812ee202a2",
	} {
		if got := ids(t, source)[0]; got != stored {
			t.Errorf("%s: got %s, but readers have stored %s", source, got, stored)
		}
	}
}

func TestAnIDFromTheContent(t *testing.T) {
	const post = "<title>T</title><pubDate>01 Dec 2026 09:00 GMT</pubDate><description>a\nb</description>"
	id := ids(t, rss(post))[0]
	if ids(t, rss("<title>New</title>", strings.ReplaceAll(post, "\n", "\r\n  ")))[1] != id {
		t.Error("the id depends on the position, or on white space")
	}
	for _, edit := range [][2]string{{">T<", ">U<"}, {"09:00", "09:01"}, {"a\n", "c\n"}, {"<title>", `<enclosure url="a"/><title>`}} {
		if ids(t, rss(strings.Replace(post, edit[0], edit[1], 1)))[0] == id {
			t.Errorf("with %s, the id is the same", edit[1])
		}
	}
}

func TestItemsThatShareALink(t *testing.T) {
	day := func(text string) string { return "<link>/news</link><description>" + text + "</description>" }
	before := ids(t, rss(day("Tuesday"), day("Monday"), "<link>/own</link>", "<link>/own</link><guid>g</guid>"))
	if before[0] == before[1] || !slices.Equal(before[2:], []string{"https://a.example/own", "g"}) {
		t.Errorf("got %q", before)
	}
	later := rss(day("Wednesday"), day("Tuesday"))
	after := ids(t, later)
	if after[1] != before[0] || slices.Contains(before, after[0]) {
		t.Errorf("as items come and go, %q becomes %q", before, after)
	}
	findings, _ := feed.Check([]byte(later), feed.Origin{URL: "https://a.example/feed"})
	i := slices.IndexFunc(findings, func(f feed.Finding) bool { return f.Rule == "id-repeated" })
	if i < 0 || findings[i].ItemID != after[1] {
		t.Errorf("other readers take them for one item, but Check gives %+v", findings)
	}
}

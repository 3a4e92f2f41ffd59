package feed_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

const (
	iana     = "http://www.iana.org/assignments/relation/"
	origLink = `<origLink xmlns="http://rssnamespace.org/feedburner/ext/1.0">`
	videoID  = `<videoId xmlns="http://www.youtube.com/xml/schemas/2015">`
)

// wantField compares one field of the first item of each feed.
func wantField(t *testing.T, field func(feed.Item) any, cases map[string]string) {
	t.Helper()
	for source, want := range cases {
		got := fmt.Sprint(field(firstItem(t, source, feed.Origin{URL: "https://a.example/feed"})))
		if got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", source, got, want)
		}
	}
}

func TestLinks(t *testing.T) {
	wantField(t, func(i feed.Item) any { return i.Link + "|" + i.Base.Link + "|" + i.Comments + "|" + i.Related }, map[string]string{
		rss("<comments>https://b.example/c</comments>"):                                         "||https://b.example/c|",
		rss("<link>/1</link><comments>#c</comments>"):                                           "https://a.example/1|https://a.example/1|https://a.example/1#c|",
		rss("<comments>12</comments><slash:comments>/3</slash:comments>"):                       "|||",
		rss("<comments>javascript:a/b</comments>"):                                              "|||",
		rss("<comments>http://10.0.0.1/</comments>"):                                            "|||",
		atom(`<link rel="replies" href="/f"/><link rel="replies" type="text/html" href="/c"/>`): "||https://a.example/c|",
		atom(`<link rel="` + iana + `related" href="//b.example"/>`):                            "|||https://b.example/",
		atom(`<id>https://a.example/id</id><link rel="` + iana + `alternate" href="/1"/>`):      "https://a.example/1|https://a.example/1||",
		jsonFeed(`{"external_url": "https://u:p@b.example/"}`):                                  "|||https://b.example/",
		rss(origLink + "https://b.example/1</origLink><link>/r</link>"):                         "https://b.example/1|https://b.example/1||",
		rss(origLink + "javascript:f()</origLink><link>/r</link>"):                              "https://a.example/r|https://a.example/r||",
	})
}

func TestTitlesAndCategories(t *testing.T) {
	wantField(t, func(i feed.Item) any { return fmt.Sprint(i.Title, i.Categories) }, map[string]string{
		rss("<media:title>M</media:title><title>T</title>"):                                "T[]",
		rss("<title/><media:group><media:title>a &lt;b></media:title></media:group>"):      "a <b>[]",
		rss(`<media:content url="a.jpg"><media:title>IMG_1</media:title></media:content>`): "[]",
		atom(`<category term="t1" label="Bees"/><category term="Wax" label=""/>`):          "[Bees Wax]",
	})
}

func TestEnclosures(t *testing.T) {
	const mp3 = `<enclosure url="/a.mp3" type="audio/mpeg" length="12"/>`
	wantField(t, func(i feed.Item) any {
		return strings.ReplaceAll(fmt.Sprint(i.Enclosures), "https://a.example", "")
	}, map[string]string{
		rss(`<media:content url="/a.mp3" duration="7.5"/>` + mp3):                                                           "[{/a.mp3 audio/mpeg 12 7 }]",
		rss("<itunes:duration>1:02:03</itunes:duration>" + mp3):                                                             "[{/a.mp3 audio/mpeg 12 3723 }]",
		rss(mp3 + "<itunes:duration>90:00</itunes:duration>"):                                                               "[{/a.mp3 audio/mpeg 12 5400 }]",
		rss(mp3 + "<itunes:duration>long</itunes:duration>"):                                                                "[{/a.mp3 audio/mpeg 12 0 }]",
		rss(`<enclosure url="/a" length="NaN"/><enclosure url="/b" length="4.5"/><enclosure url="/c" length="1e99"/>`):      "[{/a  0 0 } {/b  0 0 } {/c  0 0 }]",
		rss(`<enclosure url="/c.png" type="image/png"/><itunes:duration>9</itunes:duration>` + mp3):                         "[{/c.png image/png 0 0 } {/a.mp3 audio/mpeg 12 9 }]",
		rss(`<media:content url="/p" medium="image"><media:description>a &lt; b</media:description></media:content>` + mp3): "[{/a.mp3 audio/mpeg 12 0 } {/p image/* 0 0 a < b}]",
		rss(`<media:group><media:content url="/s.png"/><media:content url="/l.png" isDefault="true"/></media:group>`):       "[{/l.png image/* 0 0 }]",
		rss(`<media:content url="https://0.gravatar.com/a" medium="image"/><media:content url="/p.gif" width="1"/>`):        "[]",
		atom(`<link rel="` + iana + `enclosure" href="/a" title="Talk"/>`):                                                  "[{/a  0 0 Talk}]",
		jsonFeed(`{"attachments": [{"url": "/a", "size_in_bytes": 12.0, "duration_in_seconds": 60, "title": "Talk"}]}`):     "[{/a  12 60 Talk}]",
		rss(`<enclosure url="https://a@b.example:p%40 w@B.example/a?c@d"/>`):                                                "[{https://a%40b.example:p%40%20w@b.example/a?c@d  0 0 }]",
		rss(`<enclosure url="https://b.example\@c.example/"/>`):                                                             "[{https://b.example/@c.example/  0 0 }]",
		rss(`<enclosure url="https://b.example@127.0.0.1/"/>`):                                                              "[]",
	})
}

func TestATinyThumbnailGivesWay(t *testing.T) {
	const tiny = `<media:thumbnail url="/tiny" width="72" height="72"/>`
	wantField(t, func(i feed.Item) any { return strings.TrimPrefix(i.Image, "https://a.example") }, map[string]string{
		rss(tiny): "/tiny",
		rss(tiny + `<media:thumbnail url="/small" width="144"/>`):                                          "/small",
		rss(tiny + `<media:thumbnail url="/large" width="640"/>`):                                          "/large",
		rss(tiny + `<enclosure url="https://u:p@a.example/large" type="image/png"/>`):                      "/large",
		rss(`<media:content url="/tiny" width="140"/><media:content url="/large" width="460"/>`):           "/large",
		rss(tiny + `<description>&lt;img src="/large"></description>`):                                     "/large",
		rss(tiny + `<description>a&lt;img src="/pixel" width="1" height="1"></description>`):               "/tiny",
		rss(tiny + "<description>" + `&lt;img src="/pixel" width="1">&lt;img src="/large"></description>`): "/large",
		rss(`<media:thumbnail url="/own"/><description>&lt;img src="/large"></description>`):               "/own",
	})
}

func TestAtomContentWithoutAType(t *testing.T) {
	wantField(t, func(i feed.Item) any { return i.HTML }, map[string]string{
		atom("<content>&lt;p>a &lt;b>b&lt;/b>&lt;/p></content>"):     "<p>a <b>b</b></p>",
		atom("<summary>a&lt;br>b</summary>"):                         "a<br>b",
		atom(`<content type="text">&lt;p>a&lt;/p></content>`):        "&lt;p&gt;a&lt;/p&gt;",
		atom("<content>use &lt;p> or &lt;key>a&lt;/key></content>"):  "use &lt;p&gt; or &lt;key&gt;a&lt;/key&gt;",
		atom("<content>&lt;p>&lt;/p></content><summary>s</summary>"): "s",
	})
}

// TestURLsInPlainText marks with ‹ and › what becomes a link.
func TestURLsInPlainText(t *testing.T) {
	for _, marked := range []string{
		"See ‹https://a.example/b?c=1&d=2#e›. Or (‹HTTP://a.example›), '‹http://a.example/it's›'!",
		"‹https://a.example/Hive_(bees)›, [a](‹https://a.example/b›) <‹https://a.example/›> \"‹https://a.example›\"",
		"‹https://a.example/пчела›… ‹https://a.example/wiki/蜂›。見て‹https://a.example/a›を",
		"‹https://a.example/?u=https://b.example›\n‹https://a.example/›\"onclick=\"f()",
		"www.a.example a@b.example ftp://a.example javascript://a https:// https://.",
	} {
		text := strings.NewReplacer("‹", "", "›", "").Replace(marked)
		html := firstItem(t, atom(`<content type="text"><![CDATA[`+text+"]]></content>"), feed.Origin{}).HTML
		want := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\n", "<br>\n").Replace(marked)
		for strings.Contains(want, "‹") {
			before, rest, _ := strings.Cut(want, "‹")
			url, after, _ := strings.Cut(rest, "›")
			want = before + `<a href="` + url + `">` + url + "</a>" + after
		}
		if html != want {
			t.Errorf("got  %s\nwant %s", html, want)
		}
	}
	for _, html := range []string{"<p>https://a.example/</p>", `<a href="https://a.example/">a</a>`} {
		if got := feed.AsHTML(html); got != html {
			t.Errorf("HTML became %s", got)
		}
	}
}

func TestAVideoBeginsWithItsPlayer(t *testing.T) {
	const player = `<iframe src="https://www.youtube.com/embed/a-b_c" width="560" height="315" allowfullscreen></iframe>`
	wantField(t, func(i feed.Item) any { return i.HTML }, map[string]string{
		atom(videoID + "a-b_c</videoId><media:group><media:description>d</media:description></media:group>"): player + "d",
		atom(videoID + "a-b_c</videoId>"): player,
		atom(videoID + `a-b_c</videoId><content type="html"><![CDATA[` + player + "]]></content>"): player,
		atom(videoID + `a"b</videoId><summary>s</summary>`):                                        "s",
	})
}

func TestFindingsPointPastWhatIsAdded(t *testing.T) {
	source := atom(videoID + "a</videoId><summary>http://localhost/ Itâ€™s</summary>")
	html := firstItem(t, source, feed.Origin{}).HTML
	findings, _ := feed.Check([]byte(source), feed.Origin{})
	var inBody []string
	for _, f := range findings {
		if f.Part == feed.InBody {
			inBody = append(inBody, html[f.PartOffset:f.PartEnd])
		}
	}
	if !slices.Equal(inBody, []string{"â€™"}) {
		t.Errorf("the findings are on %q", inBody)
	}
}

func TestTheFeedsOwnFields(t *testing.T) {
	for _, self := range []string{`rel="self" href="https://a.example/f?id=1"`, `rel="` + iana + `self" href="f?id=1"`} {
		got, err := feed.Parse([]byte(channel(`<atom:link `+self+`/><ttl> 90 </ttl><managingEditor>Ed</managingEditor>
			<category>Bees</category><itunes:category text="Science"><itunes:category text="Nature"/></itunes:category>`, "")),
			feed.Origin{URL: "https://a.example/old"})
		want := feed.Feed{
			Format: feed.RSS20, Items: got.Items, URL: "https://a.example/f?id=1", TTL: 90 * time.Minute,
			Authors: []feed.Author{{Name: "Ed"}}, Categories: []string{"Bees", "Science", "Nature"},
		}
		if err != nil || !reflect.DeepEqual(*got, want) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
	for _, ttl := range []string{"-1", "soon", "999999999999"} {
		if got, _ := feed.Parse([]byte(channel("<ttl>"+ttl+"</ttl>", "")), feed.Origin{}); got.TTL != 0 {
			t.Errorf("a ttl of %s gives %v", ttl, got.TTL)
		}
	}
}

func TestThePolicySaysWhichURLsAreKept(t *testing.T) {
	source := rss(`<link>magnet:?xt=a</link><comments>http://wiki.lan/c</comments><media:thumbnail url="magnet:?xt=i"/>
		<enclosure url="MAGNET:?xt=b"/><enclosure url="http://wiki.lan/a"/><enclosure url="javascript:f()"/><enclosure url="tel:1"/>`)
	for want, policy := range map[string]feedhtml.Policy{
		"|||[]":                                 {},
		"magnet:?xt=a|||[{magnet:?xt=b  0 0 }]": {LinkSchemes: []string{"magnet", "javascript"}},
		"|http://wiki.lan/c||[{http://wiki.lan/a  0 0 }]": {AllowPrivateHosts: true},
	} {
		f, _ := feed.Parser{Policy: policy}.Parse([]byte(source), feed.Origin{})
		item := f.Items[0]
		if got := fmt.Sprintf("%s|%s|%s|%v", item.Link, item.Comments, item.Image, item.Enclosures); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheFeedsQueryIsNeverCopied(t *testing.T) {
	const url = "https://a.example/feed?token=secret"
	items := []string{
		`<link>#a</link>`, `<link xml:base="#">#a</link>`,
		`<comments>#c</comments><enclosure url="#e"/><media:thumbnail url="#i"/><author><uri>#u</uri></author>`,
		`<atom:link rel="related" href="#r"/><media:thumbnail url="t" width="9"/><description>&lt;img src="#"></description>`,
	}
	self := `<channel><link>#site</link><atom:link rel="self" href="` + url + `"/>`
	for _, from := range []feed.Origin{{URL: url}, {}} {
		f, err := feed.Parse([]byte(strings.Replace(rss(items...), "<channel>", self, 1)), from)
		if got := fmt.Sprint(f.Link, f.Items); err != nil || strings.Contains(got, "secret") || f.Items[0].Link != "https://a.example/feed#a" {
			t.Errorf("got %s, %v", got, err)
		}
	}
}

func TestADoctypeIsPassedOver(t *testing.T) {
	const declares = `<!DOCTYPE rss [<!ENTITY nbsp "&#160;"> <!ENTITY a "]>&b;&b;"> <!ENTITY b SYSTEM "file:///b">]>`
	for _, c := range []struct {
		doctype, title, want string
		err                  error
	}{
		{declares, "x&nbsp;y &amp;a; <![CDATA[&a;]]>", "x\u00a0y &a; &a;", nil},
		{declares, "&a; &b; &copyright;", "&a; &b; &copyright;", feed.ErrDTD},
		{`<!DOCTYPE rss SYSTEM "own.dtd">`, "&a;", "&a;", feed.ErrDTD},
		{"<!DOCTYPE rss>", "&a;", "&a;", nil},
	} {
		f, err := feed.Parse([]byte(c.doctype+rss("<title>"+c.title+"</title>")), feed.Origin{})
		if f == nil || f.Items[0].Title != c.want || !errors.Is(err, c.err) {
			t.Errorf("%s: got %+v, %v", c.title, f, err)
		}
	}
}

func TestAnEntityOfTheDTDIsShownAsItIsWritten(t *testing.T) {
	const doctype = `<!DOCTYPE rss [<!ENTITY copyright "c">]>`
	for _, body := range []string{"&copyright; &a; &copy;", "&lt;p>&copyright; &a; &amp;copy;", "<p>&copyright; &a; &copy;</p>"} {
		source := rss("<description>" + body + "</description>")
		f, _ := feed.Parse([]byte(doctype+source), feed.Origin{})
		text, _ := feedhtml.Policy{}.Text(f.Items[0].HTML)
		if text != "&copyright; &a; ©" || f.Items[0].ID != ids(t, source)[0] {
			t.Errorf("%s: got %q, with the id %s", body, text, f.Items[0].ID)
		}
	}
}

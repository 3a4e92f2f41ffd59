package feed_test

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/feedhtml-go/feedhtml/feed"
)

func rulesOf(findings []feed.Finding) (rules []string) {
	for _, f := range findings {
		rules = append(rules, string(f.Rule))
	}
	return rules
}

// TestOneFaultOneFinding edits a clean feed.
func TestOneFaultOneFinding(t *testing.T) {
	const inRSS, inAtom, inJSON = feed.RSS20, feed.Atom10, feed.JSONFeed
	const updated = "<updated>2026-12-02T00:00:00Z</updated>"
	for _, c := range []struct {
		format         feed.Format
		old, new, want string // want is the line and the rule of each finding
	}{
		{inRSS, "<?xml", "\n<?xml", "2 feed-strict"},
		{inRSS, "<?xml", "<b>Warning</b>: a & b<br>\n<?xml", "1 feed-malformed"},
		{inRSS, `"1.0" enc`, `"1.0"enc`, "1 feed-strict"},
		{inRSS, "One", "A&nbsp;B", "5 feed-strict"},
		{inRSS, "One", "Q&A", "5 feed-strict"},
		{inRSS, "One", "I <3", "5 feed-strict"},
		{inRSS, "One", "a&#1;", "5 feed-strict"},
		{inRSS, "One", "a]]>", "5 feed-strict"},
		{inRSS, "One</title>", "One", "5 feed-malformed"},
		{inRSS, "One</title>", "One</titel>", "5 feed-malformed"},
		{inRSS, "a comment", "a -- b", "8 feed-strict"},
		{inRSS, "xmlns:m=", "xmlns:n=", "9 feed-strict"},
		{inRSS, `length="12"`, `length="12" length="12"`, "10 feed-strict"},
		{inRSS, ` length="12"`, `length="12"`, "10 feed-strict"},
		{inRSS, `length="12"`, `length=12`, "10 feed-strict"},
		{inRSS, "</rss>", "", "2 feed-malformed"},
		{inRSS, "</rss>", "</rss><?cache hit?> <!-- b -->", ""},
		{inRSS, "</rss>", "</rss>\n<?XML a?>", "12 feed-malformed"},
		{inRSS, "</rss>", "</rss>text<b>a</b>", "11 feed-malformed"},
		{inRSS, "<rss ", "<!DOCTYPE rss [<!ENTITY a '<b>'>]><rss ", "2 feed-dtd"},
		{inRSS, `<rss version="2.0"`, "<rss", "2 feed-structure"},
		{inRSS, "urn:1", " ", "5 id-missing"},
		{inRSS, "isPermaLink", "isPermalink", "5 name-case"},
		{inRSS, "Tue, 01", "Fri, 01", ""},
		{inRSS, "01 Dec", "31 Nov", "6 date-invalid"},
		{inRSS, "01 Dec 2026 10:00:00 +0100", "01 Jan 1970 00:00:00 GMT", "6 date-invalid"},
		{inRSS, "+0100", "CET", "6 date-form"},
		{inRSS, "ann@example.org (Ann)", "Ann", ""},
		{inRSS, "<link>https://example.org/<", "<link>http://localhost:1313/<", "3 feed-link"},
		{inRSS, "Short", "&lt;a href='ftp://a'>a&lt;/a>", "8 url-scheme"},
		{inRSS, "Short</description><content:encoded><![CDATA[", "&lt;h1>a&lt;/h1></description><content:encoded><![CDATA[<h1>a</h1>", "8 h1"},
		{inRSS, "Short", "&lt;![CDATA[a]]&gt;", "8 cdata-in-html"},
		{inRSS, "Short", "<p>Short</p>", "8 unescaped-html"},
		{inRSS, "One", "cafÃ©", "5 garbled-text"},
		{inRSS, "One", "ÐŸÑ€Ð¸", "5 garbled-text"},
		{inRSS, "Long", "ðŸ˜€", "8 garbled-text"},
		{inRSS, "Long", "„Spaß“, «\u00a0café\u00a0», “AMANHÃ”, São, <code>Itâ€™s</code>", ""},
		{inAtom, "<id>urn:0</id>", "", "2 id-missing"},
		{inAtom, "<id>urn:1</id>", "", "4 id-missing"},
		{inAtom, "<title>One</title>", "", "4 title-missing"},
		{inAtom, "<title>One</title>", "<title/>", ""},
		{inAtom, "<title>One", "<title>It&amp;#8217;s", "4 html-as-text"},
		{inAtom, "<title>One", "<title>The &lt;b> element", ""},
		{inAtom, "<title>One", `<title type="text">On &lt;b> and &lt;/b>`, ""},
		{inAtom, "<summary>Short", "<summary>&lt;p>Short&lt;/p>", "5 html-as-text"},
		{inAtom, "<summary>Short", `<summary type="html"><p>Short</p>`, "5 unescaped-html"},
		{inAtom, "2026-12-01T09:00:00Z", "Tue, 01 Dec 2026 09:00:00 GMT", "4 date-form"},
		{inAtom, ` xmlns="http://www.w3.org/2005/Atom"`, "", "2 feed-structure"},
		{inJSON, `"id": "urn:1", `, "", "3 id-missing"},
		{inJSON, `12}]}`, `12}]}, {"id": "urn:1", "url": "https://example.org/2/", "title": "Two"}`, "6 id-repeated"},
		{inJSON, `12}]}`, `12}]},`, "6 feed-malformed"},
		{inJSON, `["Hives", "Q&A"]`, `"Hives"`, "4 json-type"},
		{inJSON, `"tags"`, `"Tags"`, "4 name-case"},
		{inJSON, `"Bees & co"`, `""`, "1 title-missing"},
		{inJSON, "01T09:00:00Z", "01 09:00", "4 date-zone"},
		{inJSON, "01T09:00:00Z", "01 09:00 UTC", "4 date-form"},
		{inJSON, `"id": "urn:1"`, `"id": 1`, "3 json-type"},
		{inJSON, `12}]}`, `"12"}]}`, "6 json-type"},
		{inJSON, `12}]}`, `12.5}]}`, "6 json-type"},
		{inJSON, `12}]}`, `null}]}`, ""},
		{inRSS, `"1.0" enc`, `'1.1' enc`, "1 xml-version"},
		{inRSS, "+0100", "IST", "6 date-zone"},
		{inRSS, "+0100", "Mars", "6 date-zone"},
		{inRSS, " +0100", "", "6 date-zone"},
		{inRSS, "+0100", "CST", ""},
		{inRSS, "01 Dec 2026", "01 Dec 2226", "6 date-future"},
		{inRSS, `length="12"`, `length="-1"`, "10 enclosure-length"},
		{inRSS, `length="12"`, `length="1,200"`, "10 enclosure-length"},
		{inRSS, `length="12"`, `length=""`, ""},
		{inJSON, "audio/mpeg", "x-audio/mp3", ""},
		{inJSON, "audio/mpeg", "mp3", "6 enclosure-type"},
		{inRSS, ` isPermaLink="false"`, "", "5 guid-not-permalink"},
		{inRSS, "https://example.org/1/", "MAILTO:ann@example.org", "5 item-link-scheme"},
		{inRSS, "https://example.org/1/", "localhost:1313/1/", "5 item-link-unusable"},
		{inRSS, "https://example.org/1/", "javascript:f()", "5 item-link-unusable"},
		{inRSS, "</item>", `<m:thumbnail url="http://10.0.0.1/a.png"/></item>`, "11 image-unusable"},
		{inRSS, "</channel>", `<image><url> </url></image></channel>`, "11 image-unusable"},
		{inRSS, "</item>", `<m:thumbnail url="a.png"/></item>`, ""},
		{inRSS, "https://example.org/1/", "{{ site.url }}/1/", "5 url-template"},
		{inRSS, "https://example.org/1/", "https://example.orgposts/1/", "5 url-glued-host"},
		{inRSS, "<link>https://example.org/<", "<link>${base}/<", "3 url-template"},
		{inRSS, "</item>", `<m:thumbnail url="https://example.orgimg/a.png"/></item>`, "11 url-glued-host"},
		{inJSON, "https://example.org/1.mp3", "https://example.orgaudio/1.mp3", "6 url-glued-host"},
		{inRSS, "Short", "## Bees\n\nThey **swarmed**.", "8 raw-markdown 8 bare-line-ends"},
		{inAtom, "<summary>Short", "<summary>See [this](https://example.org/a).", "5 raw-markdown"},
		{inRSS, "One", "The &lt;dialog> element", "5 title-markup"},
		{inRSS, "One", "The &amp;lt;dialog> element", ""}, // as its fix says
		{inRSS, "One", "<![CDATA[The &lt;dialog> element]]>", ""},
		{inJSON, `"One"`, `"The &lt;dialog> element"`, ""},
		{inAtom, "2005/Atom", "2005/atom", "2 atom-namespace"},
		{inAtom, "2005/Atom", "2005/Atom/", "2 atom-namespace"},
		{inAtom, updated, "", "2 date-missing"},
		{inAtom, "<summary>Short", `<summary type="xhtml"><p>a</p><p>b</p>`, "5 xhtml-div"},
		{inJSON, `"mime_type": "audio/mpeg", `, "", "6 enclosure-type"},
		{inJSON, "https://example.org/1.mp3", "1.mp3", "6 enclosure-relative"},
		{inJSON, `"Short"`, `"<p>Short</p>"`, "3 html-as-text"},
	} {
		clean := fullFeeds[c.format]
		findings, err := feed.Check([]byte(strings.Replace(clean, c.old, c.new, 1)), feed.Origin{})
		var got []string
		for _, f := range findings {
			got = append(got, fmt.Sprint(f.Line, " ", f.Rule))
		}
		if err != nil || strings.Join(got, " ") != c.want || !strings.Contains(clean, c.old) {
			t.Errorf("%q for %q: got %v, %v; want %s", c.new, c.old, findings, err, c.want)
		}
	}
}

func TestNoWrongTimeIsSuggested(t *testing.T) {
	for date, want := range map[string]string{
		"1 Dec 2026 3:37 p.m. America/Los_Angeles": "Tue, 01 Dec 2026 23:37:00 +0000",
		"2026-12-01T09:00:00+01:00":                "Tue, 01 Dec 2026 08:00:00 +0000",
		"1 Dec 2026 09:00 Middle/Earth":            "",
		"2026-12-01T09:00:00":                      "",
	} {
		findings, err := feed.Check([]byte(rss("<pubDate>"+date+"</pubDate>")), feed.Origin{})
		at := slices.IndexFunc(findings, func(f feed.Finding) bool { return strings.HasPrefix(string(f.Rule), "date-") })
		if err != nil || at < 0 {
			t.Fatalf("%s: got %v, %v", date, findings, err)
		}
		_, suggested, _ := strings.Cut(findings[at].Message, "like ")
		if strings.Trim(suggested, `"`) != want {
			t.Errorf("%s: got %v, want %q", date, findings[at], want)
		}
	}
}

// refusedByEncodingXML is a second opinion. It misses some faults, which TestOneFaultOneFinding has.
func refusedByEncodingXML(source string) bool {
	for decoder := xml.NewDecoder(strings.NewReader(source)); ; {
		if _, err := decoder.Token(); err != nil {
			return !errors.Is(err, io.EOF)
		}
	}
}

func TestWellFormednessAgainstASecondParser(t *testing.T) {
	insertions := []string{"", "<", ">", "&", `"`, "'", "/", "=", " ", "--", "]]>", "<![CDATA[", "<!--", "<?", "&nbsp;", "&#0;", "&#233;", "<b>", "</b>", "<b/>", "\x0b", "\uffff", "\xe9", "é"}
	random, refused, passed := rand.New(rand.NewPCG(1, 2)), 0, 0
	for range 10_000 {
		source := fullFeeds[[]feed.Format{feed.RSS20, feed.RSS10, feed.Atom10}[random.IntN(3)]]
		afterRootTag := strings.Index(source, "<title>")
		at := afterRootTag + random.IntN(len(source)-afterRootTag-1)
		inText := strings.LastIndexByte(source[:at], '>') > strings.LastIndexByte(source[:at], '<') && source[at] != '<'
		source = source[:at] + insertions[random.IntN(len(insertions))] + source[at+random.IntN(2):]

		findings, err := feed.Check([]byte(source), feed.Origin{})
		rules := rulesOf(findings)
		isMalformed := err != nil || slices.Contains(rules, "feed-malformed") || slices.Contains(rules, "feed-strict")
		switch isRefused := refusedByEncodingXML(source); {
		case isRefused != isMalformed && (isRefused || inText): // inside a tag, encoding/xml is too lenient to judge
			t.Errorf("at %q: encoding/xml refuses it: %v; Check gives %v", source[at-20:min(at+20, len(source))], isRefused, findings)
		case isRefused:
			refused++
		case !isMalformed:
			passed++
		}
	}
	if refused < 1000 || passed < 1000 {
		t.Errorf("only %d were refused and %d passed", refused, passed)
	}
}

// TestPlacesInTheFile marks with ⌖ where the finding must start and end.
func TestPlacesInTheFile(t *testing.T) {
	const link = `<title>T</title><link href="https://example.org/"/>`
	for _, marked := range []string{
		rss(link+"<title>é</title>", link+"<description>é &amp;amp;\r\n &lt;p&#x3e;&lt;a ⌖href=&quot;ftp://a&quot;⌖>a&lt;/a></description>"),
		rss(link + "<description>\n <![CDATA[é]]> &#38; <![CDATA[\r\n<a ⌖href='ftp://a'⌖>a</a>]]></description>"),
		rss(link + "<c:encoded>Long</c:encoded><description> &lt;![CDATA[ &lt;a ⌖href='ftp://a'⌖>a&lt;/a>]]&gt;</description>"),
		atom(link + `<content type="xhtml"><h:div xmlns:h="urn:h"><h:br/>&lt;<h:a title="&amp;" ⌖href="ftp://a"⌖>a</h:a></h:div></content>`),
		atom03(link + `⌖<content type="text/html" mode="base64">⌖PGEgaHJlZj1mdHA6Ly9hPmE8L2E+</content>`),
		jsonFeed("\n" + `{"title": "T", "url": "https://example.org/", "content_html": " \u00e9\n\ud83d\ude00\u003ca ⌖href=\"ftp://a\"⌖>a<\/a>"}`),
	} {
		parts := strings.Split(marked, "⌖")
		before, data := parts[0], []byte("\ufeff"+strings.Join(parts, ""))
		line, column := 1+strings.Count(before, "\n"), 1+utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:])
		findings, err := feed.Check(data, feed.Origin{})
		at := slices.Index(rulesOf(findings), "url-scheme")
		if at < 0 {
			t.Fatalf("%s: got %v, %v", marked, findings, err)
		}
		f := findings[at]
		if f.Line != line || f.Column != column || f.EndLine != line || f.EndColumn != column+len(parts[1]) || f.End != len(before+parts[1]) {
			t.Errorf("%s: got %+v, want %d:%d", marked, f, line, column)
		}
		parsed, _ := feed.Parse(data, feed.Origin{})
		item := parsed.Items[f.Item-1]
		html := map[feed.Part]string{feed.InBody: item.HTML, feed.InSummary: item.Summary}[f.Part]
		if !strings.HasPrefix(html[f.PartOffset:f.PartEnd], "href=") || f.ItemID != item.ID || f.ItemLink != item.Link || f.ItemTitle != "T" {
			t.Errorf("%s: %+v is not in %+v", marked, f, item)
		}
	}
}

func TestCheckGoesOnAfterADTD(t *testing.T) {
	findings, _ := feed.Check([]byte("<!DOCTYPE rss>\n"+rss("<link>/a</link><description>&lt;img src=b alt='' width=2 height=2>&</description>")), feed.Origin{})
	var got []string
	for _, f := range findings {
		got = append(got, fmt.Sprint(f.Line, " ", f.Item, " ", f.Rule))
	}
	// The image's URL is not lost: readers will know where they got the feed.
	if want := []string{"1 0 feed-dtd", "2 0 title-missing", "2 1 item-link-relative", "2 1 url-relative", "2 1 feed-strict"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

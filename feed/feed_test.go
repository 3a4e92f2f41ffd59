package feed_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/feedhtml-go/feedhtml/feed"
)

func rss(items ...string) string {
	return `<rss version="2.0" xmlns:c="https://purl.org/rss/1.0/modules/content/"><channel><item>` + strings.Join(items, "</item>\n<item>") + `</item></channel></rss>`
}

func atom(entry string) string {
	return `<feed xmlns="http://www.w3.org/2005/Atom"><entry>` + entry + `</entry></feed>`
}

func atom03(entry string) string {
	return `<feed version="0.3" xmlns="http://purl.org/atom/ns#"><entry>` + entry + `</entry></feed>`
}

func jsonFeed(items string) string {
	return `{"items": [` + items + `], "version": "https:\/\/jsonfeed.org\/version\/1.1"}`
}

const rdf = `<rdf:RDF xmlns:rdf="https://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="https://purl.org/rss/1.0/">
	<channel><title>Feed</title><items><rdf:Seq><rdf:li/></rdf:Seq></items></channel>
	<item rdf:about="urn:a"><title>T</title><link>https://example.org/a</link><description>b</description></item></rdf:RDF>`

var samples = map[string]struct{ source, want string }{ // want is format|id|title|link|html
	"the fullest body": {
		rss(`<c:encoded><![CDATA[<p>a]]]]><![CDATA[>b</p>]]></c:encoded><description>short</description><guid isPermaLink="false">7</guid>`),
		"RSS 2.0|7|||<p>a]]>b</p>",
	},
	"an empty body gives way": {rss(`<description>a &lt;b&gt;&amp;amp;</description><c:encoded> </c:encoded>`), "RSS 2.0|#|||a <b>&amp;"},
	"HTML's entities":         {rss(`<title>&Eacute;&nbsp;&#150; AT&T &lt;i&gt;x &amp;lt;</title>`), "RSS 2.0|#|É\u00a0– AT&T x <||"},
	"control characters":      {rss("<description>a\x0b&#1;b</description>"), "RSS 2.0|#|||a\x0b\x01b"},
	"extensions are not taken for fields": {
		rss(`<title>T</title><m:title xmlns:m="urn:m">no</m:title><link xmlns="urn:m">no</link><source><title>no</title></source><guid>https://example.org/g</guid>`),
		"RSS 2.0|https://example.org/g|T|https://example.org/g|",
	},
	"a script is no link": {rss(`<link>javascript:f()</link>`), "RSS 2.0|#|||"},
	"pasted HTML":         {rss(`<description><p>a &lt; b<br/></p></description>`), "RSS 2.0|#|||<p>a &lt; b<br></p>"},
	"0.91 after space":    {"\n <?xml version='1.1'?><!-- c --><RSS version='0.91'><Channel><Item><Title>T</Title></Item></Channel></RSS>", "RSS 0.91|#|T||"},
	"0.92":                {strings.Replace(rss(""), "2.0", "0.92", 1), "RSS 0.92|#|||"},
	"1.0":                 {rdf, "RSS 1.0|urn:a|T|https://example.org/a|b"},
	"Atom's text": {
		atom("<title>a &lt;b&gt; &amp;amp;</title><content>\n1 &lt;i&gt;\n2\n</content>"),
		"Atom 1.0|#|a <b> &amp;||1 &lt;i&gt;<br>\n2",
	},
	"text with other line ends": {atom("<content>a\r\nb\rc&#13;\nd\r\r\ne</content>"), "Atom 1.0|#|||a<br>\nb<br>\nc<br>\nd<br>\n<br>\ne"},
	"Atom's html": {
		atom(`<title type="html">&lt;b&gt;a&lt;/b&gt;</title><content src="x" type="video/mp4"/><summary type="html">&lt;p&gt;s</summary>`),
		"Atom 1.0|#|a||<p>s",
	},
	"Atom's xhtml": {
		atom(`<content type="xhtml"> <h:div xmlns:h="http://www.w3.org/1999/xhtml"><h:a id="x"/>&lt;<h:br></h:br><![CDATA[<b>]]></h:div> </content>`),
		`Atom 1.0|#|||<a id="x"></a>&lt;<br>&lt;b&gt;`,
	},
	"xml:base is for links only": {
		atom(`<link rel="enclosure" href="e"/><link xml:base="https://example.org/p/" href="a?b&amp;c"/><content type="html" xml:base="https://cdn.example/">&lt;img src=i></content>`),
		"Atom 1.0|https://example.org/p/a?b&c||https://example.org/p/a?b&c|<img src=i>",
	},
	"the feed's own link is its URL": {
		`<a:feed xmlns:a="https://www.w3.org/2005/Atom"><a:entry><a:id>i</a:id><a:link href="/a"/></a:entry><a:link rel="self" href="https://example.org/f"/></a:feed>`,
		"Atom 1.0|i||https://example.org/a|",
	},
	"a relative xml:base": {
		`<feed xml:base="/blog/"><link rel="self" href="https://example.org/f"/><entry><id>i</id><link href="a/"/></entry></feed>`,
		"Atom 1.0|i||https://example.org/blog/a/|",
	},
	"items in a wrapper":    {`<rss><channel><items><item><guid>1</guid></item></items></channel></rss>`, "RSS 2.0|1|||"},
	"a video's description": {atom(`<media:group><media:description>a &lt; b</media:description></media:group>`), "Atom 1.0|#|||a &lt; b"},
	"0.3 escaped":           {atom03(`<content type="text/html" mode="escaped">&lt;p&gt;a</content>`), "Atom 0.3|#|||<p>a"},
	"0.3 base64":            {atom03("<content type='text/html' mode='base64'>PHA+\n w6k=</content>"), "Atom 0.3|#|||<p>é"},
	"0.3 base64 text":       {atom03("<content mode='base64'>PHA+</content>"), "Atom 0.3|#|||&lt;p&gt;"},
	"JSON": {
		jsonFeed(`{"id": 12345678901234567890, "url": "https://example.org/", "title": null, "content_text": "t", "content_html": "\u003cp>\ud83d\ude00\ud83d"}`),
		"JSON Feed|12345678901234567890||https://example.org/|<p>😀\ufffd",
	},
	"JSON's text": {jsonFeed(`{"summary": "s", "content_text": "<b>\r\nc", "tags": [{}]}`), "JSON Feed|#|||&lt;b&gt;<br>\nc"},
}

// shortID leaves out the digest of an item that has neither guid nor link.
func shortID(item feed.Item) string {
	if strings.HasPrefix(item.ID, "#") {
		return "#"
	}
	return item.ID
}

func describe(f *feed.Feed) (items []string) {
	for _, item := range f.Items {
		items = append(items, strings.Join([]string{string(f.Format), shortID(item), item.Title, item.Link, item.HTML}, "|"))
	}
	return items
}

func TestParse(t *testing.T) {
	for name, sample := range samples {
		t.Run(name, func(t *testing.T) {
			f, err := feed.Parse([]byte(sample.source), feed.Origin{})
			if err != nil {
				t.Fatal(err)
			}
			if got := describe(f); !slices.Equal(got, []string{sample.want}) {
				t.Errorf("got %q, want %q", got, sample.want)
			}
		})
	}
}

func TestEncodings(t *testing.T) {
	for _, c := range []struct {
		encoding                     encoding.Encoding
		declared, contentType, title string
	}{
		{unicode.UTF8BOM, "windows-1252", "", "é語"},
		{unicode.UTF8, "UTF-16", "", "é語"},
		{unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16", "", "é語"},
		{unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "UTF-8", "", "é語"},
		{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "", "text/xml; charset=utf-16le", "é語"},
		{charmap.Windows1252, "ISO-8859-1", "text/xml", "é’"},
		{charmap.KOI8R, "", "text/xml; charset=KOI8-R", "Да"},
		{japanese.ShiftJIS, "Shift_JIS", "", "語"},
	} {
		source := rss("<title>" + c.title + "</title>")
		if c.declared != "" {
			source = `<?xml version="1.0" encoding="` + c.declared + `"?>` + source
		}
		data, _ := c.encoding.NewEncoder().Bytes([]byte(source))
		if f, err := feed.Parse(data, feed.Origin{ContentType: c.contentType}); err != nil || f.Items[0].Title != c.title {
			t.Errorf("%+v: got %+v, %v", c, f, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for source, want := range map[string]error{
		`<!DOCTYPE rss [<!ENTITY a SYSTEM "file:///a">]>` + rss("<title>&a;</title>"): feed.ErrDTD,
		jsonFeed(strings.Repeat("{},", feed.MaxItems) + "{}"):                         feed.ErrTooLarge,
		"The <feed> element":                feed.ErrNotFeed,
		"<!DOCTYPE html><html>":             feed.ErrNotFeed,
		`<rdf:RDF xmlns:rdf="urn:a"/>`:      feed.ErrNotFeed,
		`{"homepage": "jsonfeed.org"}`:      feed.ErrNotFeed,
		"":                                  feed.ErrNotFeed,
		strings.Repeat(" ", feed.MaxSize+1): feed.ErrTooLarge,
	} {
		if f, err := feed.Parse([]byte(source), feed.Origin{}); f != nil || !errors.Is(err, want) {
			t.Errorf("%.60q: got %v, want %v", source, err, want)
		}
	}
}

func TestOneBadItemLosesNothingElse(t *testing.T) {
	const first, last = "<guid>1</guid>", "<guid>3</guid>"
	whole := rss(first, "<guid>2</guid>")
	for source, want := range map[string]string{
		rss(first, "<title>a</titel><guid>2</guid>", last):                         "1 2 3; line 2: malformed XML: <title> is closed by </titel>",
		rss(first, "<title>a<guid>2</guid>", last):                                 "1 2 3; line 2: malformed XML: <title> is not closed",
		rss(first, "<guid>2</guid><description><![CDATA[a", last):                  "1 2 3; line 2: malformed XML: the CDATA in <description> is not closed",
		rss(first, "<guid>2</guid><item><guid>3</guid>"):                           "1 2 3; line 2: malformed XML: <item> is not closed",
		rss(first, strings.Repeat("<a>", 2000)+strings.Repeat("</a>", 2000), last): "1 # 3; line 2: elements are nested deeper than the limit of 1024",
		rss(first, "<guid>2</guid><title>a<br>b</title>", last):                    "1 2 3; line 2: malformed XML: the tags inside <title> do not match",
		rss(first, "<guid>2</guid><title>\xe9</title>", last):                      "1 2 3; line 2: some bytes are not utf-8",
		"<b>Warning</b>\n<?xml version='1.0'?>" + whole:                            "1 2; line 1: malformed XML: something is written before",
		"// saved\n" + jsonFeed(""):                                                "; line 1: malformed JSON: invalid character '/'",
		rss(first) + "\n" + rss(last):                                              "1 3; line 2: malformed XML: there is more after",
		whole + "<!-- cached --><b>Warning</b>":                                    "1 2; line 2: malformed XML: there is more after",
		jsonFeed(`{"id": 1}`) + "\n]}":                                             "1; line 2: malformed JSON",
		whole[:len(whole)-20]:                                                      "1; line 2: malformed XML",
		jsonFeed("{\"id\": 1},\n7, {\"id\": 3}"):                                   "1 3; line 2: an item is not an object",
		`{"version":"jsonfeed.org/", "items": [{"id":1},` + "\n{x":                 "1; line 2: malformed JSON",
	} {
		f, err := feed.Parse([]byte(source), feed.Origin{})
		if syntax := new(feed.SyntaxError); f == nil || !errors.As(err, &syntax) {
			t.Errorf("%.200q: got %v, %v", source, f, err)
			continue
		}
		var ids []string
		for _, item := range f.Items {
			ids = append(ids, shortID(item))
		}
		if got := fmt.Sprintf("%s; %v", strings.Join(ids, " "), err); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// TestPlacesInTheFile marks with ⌖ where the finding must be.
func TestPlacesInTheFile(t *testing.T) {
	const link = `<link href="https://example.org/"/>`
	for _, marked := range []string{
		rss(link+"<title>é</title>", link+"<description>é &amp;amp;\r\n &lt;p&#x3e;&lt;a ⌖href=&quot;ftp://a&quot;>a&lt;/a></description>"),
		rss(link + "<description>\n <![CDATA[é]]> &#38; <![CDATA[\n<a ⌖href='ftp://a'>a</a>]]></description>"),
		atom(link + `<content type="xhtml"><h:div xmlns:h="urn:h"><h:br/>&lt;<h:a title="&amp;" ⌖href="ftp://a">a</h:a></h:div></content>`),
		atom03(link + `⌖<content type="text/html" mode="base64">PGEgaHJlZj1mdHA6Ly9hPmE8L2E+</content>`),
		jsonFeed("\n" + `{"url": "https://example.org/", "content_html": " \u00e9\n\ud83d\ude00\u003ca ⌖href=\"ftp://a\">a<\/a>"}`),
	} {
		before, after, _ := strings.Cut(marked, "⌖")
		line, column := 1+strings.Count(before, "\n"), 1+utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:])
		findings, err := feed.Check([]byte("\ufeff"+before+after), feed.Origin{})
		at := slices.IndexFunc(findings, func(f feed.Finding) bool { return f.Rule == "url-scheme" })
		if at < 0 || findings[at].Line != line || findings[at].Column != column || findings[at].ItemID != "https://example.org/" {
			t.Errorf("%s: got %v, %v; want %d:%d", marked, findings, err, line, column)
		}
	}
}

func TestWhatMayFollowTheRoot(t *testing.T) {
	for tail, wellFormed := range map[string]bool{
		"\n<!-- cached -->\n":      true,
		"<?cache hit?>":            true,
		"<?a?> <!-- b --> <?c d?>": true,
		`<?xml version="1.0"?>`:    false,
		"<?XML a?>":                false,
		"<?cache hit?>text":        false,
		"<?cache":                  false,
	} {
		findings, err := feed.Check([]byte(rss("<guid>1</guid>")+tail), feed.Origin{})
		malformed := slices.ContainsFunc(findings, func(f feed.Finding) bool { return f.Rule == "feed-malformed" })
		if err != nil || malformed == wellFormed {
			t.Errorf("%q: malformed is %v, error %v", tail, malformed, err)
		}
	}
}

func TestCheckGoesOnAfterADTD(t *testing.T) {
	findings, _ := feed.Check([]byte("<!DOCTYPE rss>\n"+rss("<link>/a</link><description>&lt;img src=b alt='' width=2 height=2></description>")), feed.Origin{})
	var got []string
	for _, f := range findings {
		got = append(got, fmt.Sprint(f.Line, " ", f.Item, " ", f.Rule))
	}
	// The image's URL is not lost: readers will know where they got the feed.
	if want := []string{"1 0 feed-dtd", "2 0 title-missing", "2 1 item-link-relative", "2 1 url-relative"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzFeed(f *testing.F) {
	for _, sample := range samples {
		f.Add([]byte(sample.source))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		parsed, _ := feed.Parse(data, feed.Origin{})
		findings, err := feed.Check(data, feed.Origin{})
		feed.CheckPage(data, feed.Origin{})
		if parsed == nil {
			return
		}
		if err != nil {
			t.Errorf("it parses, but cannot be checked: %v", err)
		}
		for _, item := range parsed.Items {
			if !utf8.ValidString(item.ID + item.Title + item.Link + item.HTML) {
				t.Errorf("%q is not UTF-8", item.HTML)
			}
		}
		for _, finding := range findings {
			if finding.Offset < 0 || finding.Item > len(parsed.Items) {
				t.Errorf("%+v is not in the feed", finding)
			}
		}
	})
}

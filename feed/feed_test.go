package feed_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/feedhtml-go/feedhtml"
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
	"HTML's entities":         {rss(`<title>&Eacute;&nbsp;&#150; AT&T &lt;em&gt;x &amp;lt;</title>`), "RSS 2.0|#|É\u00a0– AT&T x <||"},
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
	"a bare DOCTYPE": {"<!DOCTYPE rss [ <!-- it's empty --> ]>" + rss("<title>T</title>"), "RSS 2.0|#|T||"},
	"0.91's DOCTYPE": {`<!DOCTYPE rss PUBLIC "-//N//DTD [RSS]//EN" "https://example.org/a>.dtd">` + rss("<title>&eacute;</title>"), "RSS 2.0|#|é||"},
	"a bare <":       {rss("<title>I <3 a < b</title><description>1 <= 2 ]]></description>"), "RSS 2.0|#|I <3 a < b||1 &lt;= 2 ]]>"},
	"careless attributes": {
		rss(`<link rel=alternate href=https://example.org/a?b=c type='text/html'x/><description><a href=/b/>b</a></description>`),
		"RSS 2.0|https://example.org/a?b=c||https://example.org/a?b=c|<a href=/b/>b</a>",
	},
	"a missing quote":      {rss(`<guid isPermaLink="false>7</guid><description>a "b" c</description>`), `RSS 2.0|7|||a "b" c`},
	"careless comments":    {"<!-- a -- b -->" + rss("<!-- <item> ---><title>a<!-- -- -->\uffff</title>"), "RSS 2.0|#|a\uffff||"},
	"halves of an emoji":   {rss("<title>&#55357;&#xde00; &#55357;&#65;</title>"), "RSS 2.0|#|😀 \ufffdA||"},
	"a sample in CDATA":    {rss("<description><![CDATA[</item><item></item>]]></description>"), "RSS 2.0|#|||</item><item></item>"},
	"a sample as elements": {rss("<description><item><description>a</description></item></description>"), "RSS 2.0|#|||<item><description>a</description></item>"},
	"text without tags": {
		rss("<description>\n  k&lt;n, Vec&lt;T>, &lt;style>, a&lt;b and c>d &amp;#8230;\r\n\r\nx&lt;y z=1\n  </description>"),
		"RSS 2.0|#|||k&lt;n, Vec&lt;T>, &lt;style>, a&lt;b and c>d &#8230;<br>\n<br>\nx&lt;y z=1",
	},
	"text with one tag":     {rss("<description>a\r\nb&lt;BR>c</description>"), "RSS 2.0|#|||a\nb<BR>c"},
	"text cut inside a tag": {rss(`<description>a &lt;a href="https://exa</description>`), `RSS 2.0|#|||a <a href="https://exa`},
	"HTML without tags":     {atom("<content type='html'>a\nb</content>"), "Atom 1.0|#|||a\nb"},
	"escaped CDATA marks": {
		rss("<title>&lt;![CDATA[T]]&gt;</title><description> <![CDATA[<![CDATA[ <p>a</p>]]>]]></description>"), "RSS 2.0|#|T||<p>a</p>",
	},
	"escaped CDATA marks before a footer": {
		rss("<description>&lt;![CDATA[a[0]]]&gt; &lt;![CDATA[b]]&gt;&lt;p>c&lt;/p></description>"), "RSS 2.0|#|||a[0] b<p>c</p>",
	},
	"addresses in angle brackets": {
		rss("<description><![CDATA[<a@example.org>\n<https://example.org/> <www.example.org/a/>]]></description>"),
		"RSS 2.0|#|||&lt;a@example.org><br>\n&lt;<a href=\"https://example.org/\">https://example.org/</a>> &lt;www.example.org/a/>",
	},
	"a body that shows nothing gives way": {
		rss(`<description>d</description><c:encoded><![CDATA[<p>&nbsp;<br></p><!-- c --><style>a{}</style><img src=p width=1>]]></c:encoded>`), "RSS 2.0|#|||d",
	},
	"a picture is a body":            {rss(`<description>d</description><c:encoded>&lt;img src=p></c:encoded>`), "RSS 2.0|#|||<img src=p>"},
	"iTunes' old namespace":          {rss(`<i:summary xmlns:i="http://www.itunes.com/DTDs/Podcast-1.0.dtd">s</i:summary>`), "RSS 2.0|#|||s"},
	"an undeclared prefix":           {rss(`<itunes:summary>s</itunes:summary>`), "RSS 2.0|#|||s"},
	"a description deep in a group":  {atom(`<media:group><media:content><media:description>d</media:description></media:content></media:group>`), "Atom 1.0|#|||d"},
	"an id as the only link":         {atom(`<id>https://example.org/a</id>`), "Atom 1.0|https://example.org/a||https://example.org/a|"},
	"a private link is still the id": {rss(`<link>http://localhost:1313/a</link>`), "RSS 2.0|http://localhost:1313/a|||"},
	"JSON's text":                    {jsonFeed(`{"summary": "s", "content_text": "<b>\r\nc", "tags": [{}]}`), "JSON Feed|#|||&lt;b&gt;<br>\nc"},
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

func TestRefusals(t *testing.T) {
	for source, want := range map[string]error{
		jsonFeed(strings.Repeat("{},", feed.MaxItems) + "{}"): feed.ErrTooLarge,
		rss(make([]string, 20_000)...):                        feed.ErrTooLarge,
		`<p>Write <code><rss version="2.0"></code></p>`:       feed.ErrNotFeed,
		"The <feed> element":                                  feed.ErrNotFeed,
		"<!DOCTYPE html><html>":                               feed.ErrNotFeed,
		`<rdf:RDF xmlns:rdf="urn:a"/>`:                        feed.ErrNotFeed,
		`{"homepage": "jsonfeed.org"}`:                        feed.ErrNotFeed,
		"":                                                    feed.ErrNotFeed,
		strings.Repeat(" ", feed.MaxSize+1):                   feed.ErrTooLarge,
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
		rss(first, "<title>a</titel><guid>2</guid>", last):                                                                      "1 2 3; line 2: malformed XML: <title> is closed by </titel>",
		rss(first, "<title>a<guid>2</guid>", last):                                                                              "1 2 3; line 2: malformed XML: <title> is not closed",
		rss(first, "<guid>2</guid><description><![CDATA[a", last):                                                               "1 2 3; line 2: malformed XML: the CDATA in <description> is not closed",
		rss(first, "<guid>2</guid><item><guid>3</guid>"):                                                                        "1 2 3; line 2: malformed XML: <item> is not closed",
		rss(first, strings.Repeat("<a>", 2000)+strings.Repeat("</a>", 2000), last):                                              "1 # 3; line 2: elements are nested deeper than the limit of 1024",
		rss(first, "<guid>2</guid><title>a<br>b</title>", last):                                                                 "1 2 3; line 2: malformed XML: the tags inside <title> do not match",
		rss(first, "<guid>2</guid><title>\xe9</title>", last):                                                                   "1 2 3; line 2: some bytes are not utf-8",
		"<b>Warning</b>\n<?xml version='1.0'?>" + whole:                                                                         "1 2; line 1: malformed XML: something is written before",
		"<br />\n<b>Warning</b><br />\n<?xml version='1.0'?><?xml-stylesheet href='a'?><!-- c -->" + whole:                      "1 2; line 1: malformed XML: something is written before",
		"<b>Warning</b>: a\n" + whole:                                                                                           "1 2; line 1: malformed XML: something is written before",
		"Stack trace:\n#0 {main}\n" + `{"version":"jsonfeed.org/","items":[{"id":1}]}`:                                          "1; line 1: malformed JSON",
		"<b>Warning</b>: a\n" + `{"version":"jsonfeed.org/","items":[{"id":1}]}`:                                                "1; line 1: malformed JSON",
		strings.TrimSuffix(whole, "</rss>"):                                                                                     "1 2; line 2: malformed XML: the file ends before </rss>",
		strings.Replace(whole, "</channel>", "", 1):                                                                             "1 2; line 2: malformed XML: <channel> is closed by </rss>",
		strings.Replace(whole, "<channel>", "<channel><title>T", 1):                                                             "1 2; line 1: malformed XML: <title> is not closed",
		rss(first, "<title>k<n</title><guid>2</guid></p>", last):                                                                "1 2 3; line 2: malformed XML: the tags inside <title> do not match",
		rss(first, "<enclosure url='a'><guid>2</guid>", last):                                                                   "1 2 3; line 2: malformed XML: <enclosure> is not closed",
		rss(first, "<title><![CDATA[a</title><guid>2</guid><description><![CDATA[b]]></description>", last):                     "1 2 3; line 2: malformed XML: the CDATA in <title>",
		strings.Replace(whole, "<channel>", "<channel><title><![CDATA[T", 1):                                                    "1 2; line 1: malformed XML: the CDATA in <title>",
		rss(first, "<![CDATA[<guid>2</guid>", last):                                                                             "1 2 3; line 2: malformed XML: this < begins markup",
		rss(first, "<!-- a<guid>2</guid>", last):                                                                                "1 2 3; line 2: malformed XML: this < begins markup that does not end",
		"<rss><channel><item><guid>1</guid></item><item><description><![CDATA[</description></item><item><guid>x</guid></item>": "1; line 1: malformed XML: the CDATA",
		jsonFeed("{\"id\": 1,},\n{\"title\": \"a \"b\"\nc\", \"id\": 2} {\"id\": 3},"):                                          "1 2 3; line 1: malformed JSON",
		"// saved\n" + jsonFeed(""):                                                                                             "; line 1: malformed JSON: invalid character '/'",
		rss(first) + "\n" + rss(last):                                                                                           "1 3; line 2: malformed XML: there is more after",
		whole + "<!-- cached --><b>Warning</b>":                                                                                 "1 2; line 2: malformed XML: there is more after",
		jsonFeed(`{"id": 1}`) + "\n]}":                                                                                          "1; line 2: malformed JSON",
		whole[:len(whole)-20]:                                                                                                   "1; line 2: malformed XML",
		jsonFeed("{\"id\": 1},\n7, {\"id\": 3}"):                                                                                "1 3; line 2: an item is not an object",
		`{"version":"jsonfeed.org/", "items": [{"id":1},` + "\n{x":                                                              "1; line 2: malformed JSON",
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

func FuzzFeed(f *testing.F) {
	for _, sample := range samples {
		f.Add([]byte(sample.source))
	}
	for _, full := range fullFeeds {
		f.Add([]byte(full))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		parsed, damage := feed.Parse(data, feed.Origin{})
		findings, err := feed.Check(data, feed.Origin{})
		feed.CheckPage(data, feed.Origin{})
		if kept, _ := withElements.Parse(data, feed.Origin{}); !utf8.ValidString(fmt.Sprint(kept)) {
			t.Errorf("%q is not UTF-8", fmt.Sprint(kept))
		}
		if parsed == nil {
			return
		}
		isError := func(f feed.Finding) bool { return f.Severity == feedhtml.Error }
		if err != nil || damage != nil && !slices.ContainsFunc(findings, isError) {
			t.Errorf("Parse says %v, and Check %v, %v", damage, findings, err)
		}
		for _, item := range parsed.Items {
			if all := fmt.Sprint(item); !utf8.ValidString(all) || item.ID == "" {
				t.Errorf("%q is not UTF-8, or has no id", all)
			}
			urls := []string{item.Image, parsed.Icon, parsed.Link}
			for _, file := range item.Enclosures {
				urls = append(urls, file.URL)
			}
			for _, url := range urls {
				if _, ok := (feedhtml.Policy{}).URL(url, feedhtml.Base{}); url != "" && (!ok || !strings.HasPrefix(url, "http")) {
					t.Errorf("%q is not vetted", url)
				}
			}
		}
		for _, f := range findings {
			if f.Offset < 0 || f.End < f.Offset || f.Item > len(parsed.Items) || f.Part == feed.InBody && f.PartEnd > len(parsed.Items[f.Item-1].HTML) {
				t.Errorf("%+v is not in the feed", f)
			}
		}
	})
}

func TestCommentsInJSONCostNoMember(t *testing.T) {
	const commented = `/* made: by hand */ {"version": "https://jsonfeed.org/version/1.1", "items": [{
		// see: https://example.com/
		"id": "1", /* "title": "Draft", */ "title": "Final", "content_text": "Words"}]}`
	parsed, _ := feed.Parse([]byte(commented), feed.Origin{})
	if parsed == nil || len(parsed.Items) != 1 || parsed.Items[0].ID != "1" || parsed.Items[0].Title != "Final" {
		t.Errorf("got %+v, want one item with the id 1 and the title Final", parsed)
	}
}

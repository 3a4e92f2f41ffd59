package fix_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/internal/soup"
)

const (
	rssStart  = `<rss version='2.0' xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><!-- é日本 -->` + "\n<description>&lt;h1></description>"
	rssItem   = `<item><title>é 日本 &#x41;</title><link>https://example.com/posts/a/</link>` + "\n"
	atomStart = `<feed xmlns="http://www.w3.org/2005/Atom">` + "\n<entry><id>é日本</id><link href='https://example.com/posts/a/' />"
	xhtml     = `http://www.w3.org/1999/xhtml`
)

// hole stands for a text in a layout's frame.
const hole = "@@"

// A layout is a feed with a hole for each text, and the way in which its texts are written.
type layout struct {
	frame string
	write func(html string) string
}

var (
	escape = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace
	cdata  = func(s string) string { return "<![CDATA[" + strings.ReplaceAll(s, "]]>", "]]]]><![CDATA[>") + "]]>" }

	layouts = map[string]layout{
		"RSS, escaped": {rssStart + rssItem + "<description>@@</description></item></channel></rss>\n", escape},
		"RSS, CDATA":   {rssStart + rssItem + "<description>\n @@\n</description><content:encoded>@@</content:encoded></item></channel></rss>", cdata},
		"RSS 1.0": {`<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"><channel/>` +
			rssItem + "<description>@@</description></item></rdf:RDF>", escape},
		"Atom": {atomStart + `<summary type="html">@@</summary><content type='html'>@@</content></entry></feed>`, escape},
		"Atom 0.3": {strings.Replace(atomStart, "www.w3.org/2005/Atom", "purl.org/atom/ns#", 1) + `<content type="text/html" mode="base64">@@</content></entry></feed>`,
			func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }},
		"XHTML": {atomStart + `<content type="xhtml"> <div xmlns="` + xhtml + `">@@</div> </content></entry></feed>`, nil},
		"JSON Feed": {`{"version":"https://jsonfeed.org/version/1.1",` + "\n" + `"items":[{"id":1.0,"url":"https:\/\/example.com/posts/a/","content_html" : "@@","summary":"<h1>é"}]}`,
			func(s string) string { quoted, _ := json.Marshal(s); return string(quoted[1 : len(quoted)-1]) }},
	}

	// Each is taken at its word, as an XML parser does.
	encodings = map[string]encoding.Encoding{
		"utf-8": unicode.UTF8, "UTF-8": unicode.UTF8BOM,
		"utf-16": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"iso-8859-1": charmap.ISO8859_1, "windows-1251": charmap.Windows1251, "gbk": simplifiedchinese.GBK,
		"shift_jis": japanese.ShiftJIS, "iso-2022-jp": japanese.ISO2022JP,
	}
)

// awkward has characters that most encodings lack, and one that XML does.
const awkward = `<h1 title="&rsquo;">&euro;é 日本 &#x1F41D;]]&gt;&#xFFFF;</h1><input type="checkbox" />` + "\n日本"

func wellFormedXHTML() *rapid.Generator[string] {
	pieces := []string{
		"a &amp; b\n", "é日本", "<br/>", "<p/>", `<img src="a.png"/>`, `<a href="#n" id="n">&#x2019;</a>`, "<![CDATA[<i>]]>", "<pre>\n\nx</pre>",
		`<input type="checkbox"/>`, `<iframe src="https://player.vimeo.com/video/1"/>`, `<script src="a.js"/>`, "<table><tr><td>c</td></tr></table>",
		`<math xmlns="http://www.w3.org/1998/Math/MathML"><mi>x</mi><mspace/></math>`, `<a href="http://localhost/?a&amp;b">l</a>`,
	}
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 8), func(all []string) string { return "<h1>é</h1>" + strings.Join(all, "") })
}

func legalSoup() *rapid.Generator[string] {
	return rapid.Map(soup.HTML(), strings.NewReplacer("\x00", "", "\xff", "", "\r", "").Replace)
}

// save writes what an encoding lacks as references.
func save(text string, e encoding.Encoding) []byte {
	data, _ := encoding.HTMLEscapeUnsupported(e.NewEncoder()).Bytes([]byte(text))
	return data
}

func TestFeedsChangeOnlyInTheirTexts(t *testing.T) {
	for name, l := range layouts {
		t.Run(name, func(t *testing.T) {
			rapid.Check(t, func(t *rapid.T) {
				frame, label, text := l.frame, "utf-8", ""
				if name != "JSON Feed" {
					label = rapid.SampledFrom(slices.Sorted(maps.Keys(encodings))).Draw(t, "encoding")
					frame = `<?xml version="1.0" encoding="` + label + `"?>` + "\n" + frame
				}
				if l.write == nil {
					text = wellFormedXHTML().Draw(t, "body")
				} else {
					text = l.write(awkward + legalSoup().Draw(t, "body"))
				}
				lineEnd := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end")
				frame, text = strings.ReplaceAll(frame, "\n", lineEnd), strings.ReplaceAll(text, "\n", lineEnd)
				testFeed(t, frame, text, encodings[label], lineEnd)
			})
		})
	}
}

func testFeed(t *rapid.T, frame, text string, e encoding.Encoding, lineEnd string) {
	data := save(strings.ReplaceAll(frame, hole, text), e)
	got, err := fix.Feed(data, feed.Origin{}, fix.Options{})
	if again, _ := fix.Feed(got, feed.Origin{}, fix.Options{}); err != nil || !bytes.Equal(again, got) {
		t.Fatalf("%v: %q became\n%q, and then\n%q", err, data, got, again)
	}
	source, _ := e.NewDecoder().String(string(got))
	if !bytes.Equal(save(source, e), got) || !isWellFormed(source) {
		t.Fatalf("malformed: %q", source)
	}
	frame, _ = e.NewDecoder().String(string(save(frame, e)))
	if !regexp.MustCompile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(frame), hole, "(.*)") + `$`).MatchString(source) {
		t.Fatalf("more than the texts has changed: %q", source)
	}
	if strings.Count(source, lineEnd) != strings.Count(source, "\n") || strings.Count(source, "\r") != strings.Count(source, "\r\n") {
		t.Fatalf("line ends have changed: %q", source)
	}
	if isCDATA := strings.HasPrefix(text, "<![CDATA["); isCDATA != strings.Contains(source, "<![CDATA[<h") {
		t.Fatalf("the way of writing has changed: %q", source)
	}
	before, _ := feed.Parse(data, feed.Origin{})
	after, _ := feed.Parse(got, feed.Origin{})
	want, _ := feedhtml.Sanitize(fixed(t, before.Items[0].HTML, base, fix.Options{}), base)
	read, _ := feedhtml.Sanitize(after.Items[0].HTML, base)
	if strings.TrimSpace(read.HTML) != strings.TrimSpace(want.HTML) || before.Items[0].ID != after.Items[0].ID {
		t.Fatalf("a reader gets\n%q, and not\n%q", read.HTML, want.HTML)
	}
}

// isWellFormed asks the standard library.
func isWellFormed(source string) bool {
	if strings.HasPrefix(source, "{") {
		return json.Valid([]byte(source))
	}
	decoder := xml.NewDecoder(strings.NewReader(source))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for {
		if _, err := decoder.Token(); err != nil {
			return errors.Is(err, io.EOF)
		}
	}
}

func TestFeeds(t *testing.T) {
	rss := func(item string) string { return rssStart + rssItem + item + "</item></channel></rss>" }
	atom := func(entry string) string { return atomStart + entry + "</entry></feed>" }
	const ascii = `<?xml version="1.0" encoding="us-ascii"?><rss><channel><item><guid>1</guid><description>@@</description></item></channel></rss>`
	for name, c := range map[string]struct{ frame, text, want string }{
		"ASCII stays ASCII":   {ascii, "&lt;h1>&amp;eacute;&lt;/h1>", "&lt;h2&gt;&#233;&lt;/h2&gt;"},
		"one line stays one":  {rss("<description>@@</description>"), "&lt;h1>a&#xA;b&lt;/h1>", "&lt;h2&gt;a&#xA;b&lt;/h2&gt;"},
		"no line is broken":   {rss("<description>@@</description>"), "a\nb&lt;script>&lt;/script>", "a b"},
		"escaped CDATA marks": {rss("<description>@@</description>"), "&lt;![CDATA[&lt;p>a&lt;/p>]]&gt;", "&lt;p&gt;a&lt;/p&gt;"},
		"unescaped elements":  {rss("<description>@@</description>"), "<h1>a<br/></h1>", "<h2>a<br/></h2>"},
		"plain text":          {atom("<content>@@</content>"), "&lt;h1>a", "&lt;h1>a"},
		"a podcast's own":     {rss(`<description>a</description><summary xmlns="http://www.itunes.com/dtds/podcast-1.0.dtd">@@</summary>`), "&lt;h1>a&lt;/h1>", "&lt;h1>a&lt;/h1>"},
		"a prefix": {atom(`<content type="xhtml"><x:div xmlns:x="` + xhtml + `">@@</x:div></content>`),
			`<x:h1>a<x:br/></x:h1><m:math xmlns:m="http://www.w3.org/1998/Math/MathML"><m:mi>x</m:mi></m:math>`,
			`<x:h2>a<x:br/></x:h2><math xmlns="http://www.w3.org/1998/Math/MathML" xmlns:m="http://www.w3.org/1998/Math/MathML"><mi>x</mi></math>`},
		"a wrapper with a direction": {atom(`<content type="xhtml">@@</content>`),
			`<div dir="rtl" xmlns="` + xhtml + `"><h1>a</h1></div>`, `<div xmlns="` + xhtml + `" dir="rtl"><h2>a</h2></div>`},
		"a link from the root": {`<rss><channel><link>https://example.com/</link><item><link>/a/</link><description>@@</description></item></channel></rss>`,
			`&lt;a href="b">b&lt;/a>`, `&lt;a href="https://example.com/a/b"&gt;b&lt;/a&gt;`},
	} {
		want := strings.Replace(c.frame, hole, c.want, 1)
		for _, data := range []string{strings.Replace(c.frame, hole, c.text, 1), want} {
			if got, err := fix.Feed([]byte(data), feed.Origin{}, fix.Options{}); string(got) != want || err != nil {
				t.Errorf("%s: got %s, %v", name, got, err)
			}
		}
	}
}

func TestARefusedFeedStays(t *testing.T) {
	whole := rssStart + rssItem + "<description>&lt;h1>a&lt;/h1></description></item></channel></rss>"
	for i, c := range []struct {
		data string
		want error
	}{
		{whole[:len(whole)-3], fix.ErrMalformed},
		{strings.Replace(whole, "&#x41;", "A & B", 1), fix.ErrMalformed},
		{strings.Replace(whole, "é", "\xe9", 1), fix.ErrMalformed},
		{`{"version":"https://jsonfeed.org/version/1","items":[{"id":"1","content_html":"<h1>a"},]}`, fix.ErrMalformed},
		{`<!DOCTYPE rss [<!ENTITY a "b">]>` + whole, feed.ErrDTD},
		{"<h1>a</h1>", feed.ErrNotFeed},
	} {
		if got, err := fix.Feed([]byte(c.data), feed.Origin{}, fix.Options{}); string(got) != c.data || !errors.Is(err, c.want) {
			t.Errorf("case %d: got %s, %v", i, got, err)
		}
	}
}

func TestAnItemThatIsKnownByItsBodyStays(t *testing.T) {
	const body = "<description>&lt;h1>a&lt;/h1></description></item>"
	got, err := fix.Feed([]byte(rssStart+"<item>"+body+rssItem+body+"</channel></rss>"), feed.Origin{}, fix.Options{})
	var item *fix.ItemError
	if !errors.As(err, &item) || item.Item != 1 || item.Line != 2 || !bytes.Contains(got, []byte("<item>"+body)) || !bytes.Contains(got, []byte("h2")) {
		t.Errorf("got %s, %v", got, err)
	}
}

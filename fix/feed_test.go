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
	"testing/fstest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/internal/testkit/soup"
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
const awkward = `<h1 title="&rsquo;">&euro;é 日本 &#x1F41D;]]&gt;&#xFFFF;</h1>` + "\n" +
	`<iframe src="https://example.org/" title="&euro;é 日本 &#x1F41D;]]&gt;&#xFFFF;"></iframe>日本`

func wellFormedXHTML() *rapid.Generator[string] {
	pieces := []string{
		"a &amp; b\n", "é日本", "<br/>", "<p/>", `<img src="a.png"/>`, `<a href="#n" id="n">&#x2019;</a>`, "<![CDATA[<i>]]>", "<pre>\n\nx</pre>",
		`<input type="checkbox"/>`, `<iframe src="https://player.vimeo.com/video/1" title="&#x1F41D;"/>`, "<video/>", "<h3/> ", "<!-- a -->",
		`<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"><path/></svg>`, `<b style="color:red"/>`, `<script src="a.js"/>`, "<table><tr><td>c</td></tr></table>",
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
		t.Fatalf("%v: %q became\n%q, and then\n%q", err, text, got, again)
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
		"ASCII stays ASCII": {ascii, `&lt;iframe src="https://b.example/" title="&amp;eacute;">&lt;/iframe>`,
			`&lt;iframe src="https://b.example/" title="&amp;eacute;">&lt;/iframe>` +
				`&lt;p&gt;&lt;a href="https://b.example/"&gt;Open &amp;#8220;&amp;#233;&amp;#8221; on b.example&lt;/a&gt;&lt;/p&gt;`},
		"references stay": {rss("<description>@@</description>"),
			"&lt;a href=&#34;/b&#34;>a&#xA;&#98;&lt;/a>", "&lt;a href=&#34;https://example.com/b&#34;>a&#xA;&#98;&lt;/a>"},
		"an edit across CDATA sections": {rss("<description>@@</description>"),
			`<![CDATA[<a href="/]]>b"&gt;a&lt;a href="/<![CDATA[c">]]>`,
			`<![CDATA[<a href="https://example.com/b]]>"&gt;a&lt;a href="https://example.com/c<![CDATA[">]]>`},
		"escaped CDATA marks": {rss("<description>@@</description>"), "&lt;![CDATA[&lt;h1>a&lt;/h1>]]&gt;", "&lt;![CDATA[&lt;h2>a&lt;/h2&gt;]]&gt;"},
		"unescaped elements":  {rss("<description>@@</description>"), "<h1>a<br/><!--b--></h1>", "<h2>a<br/><!--b--></h2>"},
		"plain text":          {atom("<content>@@</content>"), "&lt;h1>a&lt;/h1>", "&lt;h1>a&lt;/h1>"},
		"a podcast's own":     {rss(`<description>a</description><summary xmlns="http://www.itunes.com/dtds/podcast-1.0.dtd">@@</summary>`), "&lt;h1>a&lt;/h1>", "&lt;h1>a&lt;/h1>"},
		"a prefix": {atom(`<content type="xhtml"><x:div xmlns:x="` + xhtml + `">@@</x:div></content>`),
			`<x:h1>a<x:br/></x:h1><x:iframe src="https://b.example/"/>`,
			`<x:h2>a<x:br/></x:h2><x:iframe src="https://b.example/"/><x:p><x:a href="https://b.example/">Open the embedded content on b.example</x:a></x:p>`},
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
		{strings.Replace(whole, "<channel>", `<channel><wp:wxr_version xmlns:wp="http://wordpress.org/export/1.2/">1.2</wp:wxr_version>`, 1), feed.ErrNotFeed},
	} {
		if got, err := fix.Feed([]byte(c.data), feed.Origin{}, fix.Options{}); string(got) != c.data || !errors.Is(err, c.want) {
			t.Errorf("case %d: got %s, %v", i, got, err)
		}
		findings, _ := feed.Check([]byte(c.data), feed.Origin{})
		if slices.ContainsFunc(findings, func(f feed.Finding) bool { return f.Fixable }) {
			t.Errorf("case %d: Check promises a fix", i)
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

func TestTheBaseOfAnItem(t *testing.T) {
	const (
		own   = `<link href="https://example.com/posts/a/"/>`
		other = `<link href="https://news.example.org/a/"/>`
		cdn   = ` xml:base="https://cdn.example.org/2026/"`
		home  = ` xml:base="https://example.com/"`
	)
	for name, c := range map[string]struct{ onFeed, link, onContent, want string }{
		"its link":                 {"", own, "", "https://example.com/posts/a/b https://example.com/c https://example.com/posts/a/#d"},
		"a link from the root":     {"", `<link href="/a/"/>`, "", "https://example.com/a/b https://example.com/c https://example.com/a/#d"},
		"a link to another site":   {"", other, "", "b /c #d"},
		"no link":                  {"", "", "", "b https://example.com/c #d"},
		"xml:base":                 {"", own, cdn, "https://cdn.example.org/2026/b https://cdn.example.org/c https://example.com/posts/a/#d"},
		"the feed's xml:base":      {cdn, own, "", "https://cdn.example.org/2026/b https://cdn.example.org/c https://example.com/posts/a/#d"},
		"a link blog's xml:base":   {home, other, "", "https://example.com/b https://example.com/c #d"},
		"the site as its own base": {"", own, home, "https://example.com/b https://example.com/c https://example.com/posts/a/#d"},
		"a language as the base":   {` xml:base="https://example.com/en"`, own, "", "b https://example.com/c https://example.com/posts/a/#d"},
		"the site as base for all": {home, own, "", "b https://example.com/c https://example.com/posts/a/#d"},
	} {
		data := `<feed xmlns="http://www.w3.org/2005/Atom"` + c.onFeed + `><link href="https://example.com/"/><entry><id>1</id>` + c.link +
			`<content type="html"` + c.onContent + `><![CDATA[<a href="b"><a href="/c"><a href="#d">]]></content></entry></feed>`
		got, err := fix.Feed([]byte(data), feed.Origin{}, fix.Options{})
		want := `[<a href="` + strings.ReplaceAll(c.want, " ", `"><a href="`) + `">]`
		if !strings.Contains(string(got), want) || err != nil {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func TestABaseInsideABodyLeavesItsURLs(t *testing.T) {
	data := `<feed xmlns="http://www.w3.org/2005/Atom"><link href="https://example.com/"/><entry><id>1</id>` +
		`<link href="https://example.com/a/"/><content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">` +
		`<p xml:base="https://example.org/"><a href="b">b</a></p></div></content></entry></feed>`
	if got, err := fix.Feed([]byte(data), feed.Origin{}, fix.Options{}); string(got) != data || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestTheBaseOnTheDivAroundXHTML(t *testing.T) {
	data := `<feed xmlns="http://www.w3.org/2005/Atom"><link href="https://example.com/"/><entry><id>1</id>` +
		`<link href="https://example.com/a/"/><content type="xhtml">` +
		`<div xmlns="http://www.w3.org/1999/xhtml" xml:base="https://example.org/"><a href="b">b</a></div>` +
		`</content></entry></feed>`
	got, err := fix.Feed([]byte(data), feed.Origin{}, fix.Options{})
	if !strings.Contains(string(got), `href="https://example.org/b"`) || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestCheckKnowsTheSitesFiles(t *testing.T) {
	const images = `<img src="../wide.svg" alt=""><img src="gone.png" alt=""><img src="/elsewhere.png" alt=""><img src="../resize?w=9" alt="">`
	files := fstest.MapFS{"wide.svg": {Data: []byte(`<svg width="800" height="400"/>`)}}
	for self, wantMissing := range map[string]int{"https://example.com/blog/a/feed.xml": 1, "https://example.com/blog/copied": 0} {
		data := []byte(`<feed xmlns="http://www.w3.org/2005/Atom"><link rel="self" href="` + self + `"/><link href="https://example.com/blog/"/>` +
			`<entry><id>1</id><link href="https://example.com/blog/a/"/><content type="html">` + cdata(images) + `</content></entry></feed>`)
		o := fix.Options{Files: files, FeedPath: "a/feed.xml"}
		fixed, err := fix.Feed(data, feed.Origin{}, o)
		if err != nil || !bytes.Contains(fixed, []byte(`width="800"`)) {
			t.Errorf("got %s, %v", fixed, err)
		}
		for _, data := range [][]byte{data, fixed} {
			findings, _ := fix.Check(data, feed.Origin{}, o)
			missing := slices.DeleteFunc(findings, func(f feed.Finding) bool { return f.Rule != "image-missing" })
			if len(missing) != wantMissing || wantMissing > 0 && !strings.Contains(missing[0].Message, "gone.png") {
				t.Errorf("%s: got %v", self, missing)
			}
		}
	}
}

func TestAnItemIsCountedOnceAndIgnoredByItsTitle(t *testing.T) {
	const body = `&lt;h1>&lt;a href="/b">b&lt;/a>&lt;/h1>`
	data := rssStart + rssItem + "<description>" + body + "</description><content:encoded>" + body + "</content:encoded></item></channel></rss>"
	var summary fix.Summary
	got, err := fix.Feed([]byte(data), feed.Origin{}, fix.Options{Ignore: "h1@é 日本 A", Summary: &summary})
	if want := strings.ReplaceAll(data, `"/b"`, `"https://example.com/b"`); string(got) != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
	if !maps.Equal(summary.Fixed, map[feedhtml.Rule]int{"url-relative": 1}) {
		t.Errorf("counted %v", summary.Fixed)
	}
}

package feed_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/testkit/peak"
)

// A shape is an awkward input: a start, a piece that fills half of it, a middle, a piece that
// fills the rest, and an end. In a piece, № stands for a number that does not repeat.
type shape [5]string

func (s shape) ofSize(size int) []byte {
	data := make([]byte, 0, size+len(s[0])+len(s[2])+len(s[4])+200)
	for i, part := range s {
		before, after, isNumbered := strings.Cut(part, "№")
		if i%2 == 0 {
			data = append(data, part...)
		}
		for n := 0; i%2 == 1 && part != "" && len(data) < size*(i+1)/4; n++ {
			if data = append(data, before...); isNumbered {
				data = append(strconv.AppendInt(data, int64(n), 36), after...)
			}
		}
	}
	return data
}

const (
	inChannel = "<rss><channel>"
	inItem    = inChannel + "<item>"
	inBody    = inItem + "<description>"
	itemEnd   = "</item></channel></rss>"
	bodyEnd   = "</description>" + itemEnd
	inItems   = `{"version":"jsonfeed.org","items":[`
	announce  = `<link rel=alternate type=application/rss+xml href=`
)

var longURL = "https://a.example/" + strings.Repeat("é", 4000) + "/"

func selfLink(size int) string {
	return inChannel + `<link rel="self" href="https://a.example/` + strings.Repeat("a", size) + `/"/>`
}

var feedShapes = map[string]shape{
	"EmptyItems":       {inChannel, "", "", "<item/>"},
	"DenseItems":       {inChannel, "", "", "<item>            </item>"},
	"DenseItemsWithID": {inChannel, "", "", "<item><guid>№</guid></item>"},
	"ChannelPerItem":   {"<rss>", "", "", `<channel xmlns="" xml:base="a"><item/></channel>`},
	"ItemsAfterRoot":   {"<rss/>", "<a>", "", "<item><guid>1234567</guid>"},

	"LongBases":         {`<rss xml:base="` + longURL + `"><channel xml:base="` + longURL[18:] + `">`, "", "", "<item><link>b</link></item>"},
	"BaseAndShortLinks": {`<rss xml:base="https://a.example/a-usual-length/">`, "", "", "<item><link>b</link></item>"},
	"BasePerItem":       {`<rss xml:base="` + longURL + `"><channel>`, "", "", `<item xml:base="a"><link>../b</link></item>`},
	"ManySelfLinks":     {`<rss xml:base="https://` + strings.Repeat("é", 500) + ` /"><channel>`, "", "", `<link rel="self" xml:base="a" href="b"/>`},
	"LongSelfLink":      {selfLink(8000), "", "", `<item><description>&lt;img srcset="b, b, b, b, b, b, b, b"></description></item>`},
	"SelfLink":          {selfLink(300), "", "", `<item><description>&lt;img srcset="b, b, b, b, b, b, b, b"></description></item>`},
	"SelfAndLinks":      {selfLink(200), "", "", `<item><link>b</link><description><img srcset="b, b, b, b, b, b, b, b, b, b"/></description></item>`},
	"LongItemLink":      {inItem + "<link>https://a.example/", "a/", "</link>", `<enclosure url="№"/>`, itemEnd},
	"LongSiteLink":      {inChannel + "<link>" + longURL + "</link>", "", "", `<item><enclosure url="a"/></item>`},
	"LongFeedURL":       {`{"version":"jsonfeed.org","feed_url":"` + longURL + `","items":[`, "", "", `{"url":"abc","image":"b"},`},
	"ManyAuthors":       {"<feed>", "<author>№</author>", "", "<entry><id>1</id></entry>"},
	"LongAuthor":        {"<feed><author><name>", "a", "</name></author>", "<entry><id>1</id></entry>"},
	"LongLanguage":      {`<feed xml:lang="`, "a", `">`, "<entry><id>1</id></entry>"},
	"LongID":            {inItem + "<guid>", "\x01", "</guid>", "<Title/><pubDate/>", itemEnd},
	"ManyFields":        {inItem, "<description/>", "", "<category>№</category>", itemEnd},
	"FieldsPerItem":     {inChannel, "", "", "<item>" + strings.Repeat("<Image/><pubDate/><enclosure/>", 30) + "</item>"},
	"LongNamespaces":    {`<rss xmlns:a="`, "u", `"><channel>`, "<a:x a:y=''/>"},
	"ManyNamespaces":    {"<rss", ` xmlns:a№="b"`, ">", `<a xmlns="№"/>`},
	"ManyAttributes":    {inItem + "<link", " a", "/><a", ` a№=""`, "/>" + itemEnd},
	"LongNames":         {"<rss><", "a", ">", "<a></b>"},

	"Depth":            {inBody, "<a>", "", "</b>", bodyEnd},
	"StrayEndTags":     {inBody + strings.Repeat("<a>", 1000), "", "", "</b>", bodyEnd},
	"UnclosedFields":   {inItem, "", "", "<title>", itemEnd},
	"UnclosedInFeed":   {inChannel, "<x>", "", "<item><title>a</title>"},
	"UnclosedCDATA":    {inChannel, "<a><![CDATA[</a>", "", "<item><a><![CDATA[</item>", "</rss>"},
	"CDATAWithOneEnd":  {inChannel, "<a><![CDATA[</a>", "", "<a><![CDATA[<!--</a>", "]]>--></rss>"},
	"UnclosedComments": {inBody, "<!--", "", "<?", bodyEnd},
	"UnclosedDoctypes": {inBody, "<!DOCTYPE[", "", `<!DOCTYPE "'`, bodyEnd},
	"UnclosedQuotes":   {inBody, `<a b="<a " `, "", `<a b='`, bodyEnd},
	"LongProlog":       {"", "<?xml ?>", "", "<!---->", "<rss/>"},

	"SpaceThenTags":  {inBody, " ", "x", "&lt;b>", bodyEnd},
	"References":     {inBody, "&", "", "&a;", bodyEnd},
	"LineEnds":       {"<feed><entry><content>a", "\n", "a</content><summary>b", "&", "</summary></entry></feed>"},
	"OnlyAmpersands": {"<feed><entry><content>", "", "", "&", "</content></entry></feed>"},
	"BadBody":        {"<feed><entry><content>", "", "", "\xff\xff&", "</content></entry></feed>"},
	"BadTitle":       {"<feed><entry><title>", "", "", "\xff\n", "</title></entry></feed>"},
	"BadBytes":       {inItem + "<title>", "\xff", "</title><description>", "\xff\n", bodyEnd},
	"EmptyXHTML":     {`<feed><entry><content type="xhtml"><div>`, "", "", "<a/>", "</div></content></entry></feed>"},
	"Words":          {inItem + "<title>", "a ", "</title><description>", "a ", bodyEnd},
	"Garbled":        {inBody + "&lt;code>", "", "", "Ã©", bodyEnd},
	"ManyFindings":   {inChannel, "", "", "<item><description><![CDATA[" + strings.Repeat("<h1 a id class=b onx style=c:d><img></q><svg/>", 20) + "]]></description></item>"},

	"EmptyElements":    {inItem, "", "", "<a/>", itemEnd},
	"ElementsPerItem":  {inChannel, "", "", `<item><a b=""/><a b=""/></item>`},
	"ElementsAndBases": {selfLink(100), "", "", "<item><link>№</link><a/><a/></item>"},
	"DeepElements":     {inItem, "", "", strings.Repeat("<a>", 60) + strings.Repeat("</b>", 60) + strings.Repeat("</a>", 60), itemEnd},
	"SharedLinks":      {inChannel, "", "", "<item><link>a</link></item>"},
	"OwnLinks":         {inChannel, "", "", "<item><link>№</link></item>"},
	"URLsInText":       {inBody, "http://a ", "", "http://.", bodyEnd},
	"Zones":            {inChannel, "", "", "<item><pubDate>1 Dec 2026 Asia/A№</pubDate></item>"},
	"TinyThumbnails":   {selfLink(100), "", "", `<item><image url="a" width="1"/><description>&lt;img src=b></description></item>`},
	"Pictures":         {inItem, "", "", `<media:content url="//a.b/№"/>`, itemEnd},
	"Entities":         {"<!DOCTYPE a SYSTEM ''>" + inBody, "&a", "", "&amp;", bodyEnd},

	"JSONValues":    {inItems + `{"a":` + strings.Repeat("[", 60), "", "", "1,", strings.Repeat("]", 60) + "}]}"},
	"JSONEscapes":   {inItems + `{"content_text":"`, `\n\u003c`, `"}`, `,{"id":"1234567890123456"}`, "]}"},
	"JSONNesting":   {inItems + `{"tags":`, "[", "", "]", "}]}"},
	"JSONQuotes":    {inItems + `{"title":"`, `\\`, "", `" x`, `"}]}`},
	"JSONTags":      {inItems, "", "", `{"tags":[1,2,3,4,5,6,7,8,9],"authors":[{"name":1},{"name":2}]},`, "{}]}"},
	"JSONShortTags": {inItems, "", "", `{"tags":["a","b","c","d"]},`, "{}]}"},
	"JSONKeys":      {`{"version":"jsonfeed.org",`, `"feed_url":"a",`, `"items":[`, `7,`, "{}]}"},
}

var pageShapes = map[string]shape{
	"LongBase":       {`<base href="` + longURL + `">`, "", "", announce + "№>"},
	"Base":           {`<base href="https://a.example/` + strings.Repeat("a/", 1000) + `">`, "", "", announce + "№>"},
	"LongTitle":      {announce + `a title="`, "", "", "a ", `">`},
	"LongRel":        {`<link type=application/rss+xml href=a rel="`, "", "", "a ", `">`},
	"ManyAttributes": {announce + "a", " a", "", " a№", ">"},
	"BadBytes":       {announce, "", "", "\x80", ">"},
}

// An operation returns what its caller would keep.
type operation struct {
	name   string
	shapes map[string]shape
	run    func(data []byte) any
}

var operations = []operation{
	{"Parse", feedShapes, func(data []byte) any { f, _ := feed.Parse(data, feed.Origin{}); return f }},
	{"Elements", feedShapes, func(data []byte) any { f, _ := withElements.Parse(data, feed.Origin{}); return f }},
	{"Check", feedShapes, func(data []byte) any { found, _ := feed.Check(data, feed.Origin{}); return found }},
	{"Discover", pageShapes, func(data []byte) any { return feed.Discover(data, feed.Origin{}) }},
	{"CheckPage", pageShapes, func(data []byte) any { return feed.CheckPage(data, feed.Origin{}) }},
}

// BenchmarkScaling runs each shape at 300 KB and at 3 MB. Equal speeds mean linear growth.
func BenchmarkScaling(b *testing.B) {
	for _, op := range operations {
		for _, name := range slices.Sorted(maps.Keys(op.shapes)) {
			for _, size := range []int{300e3, 3e6} {
				b.Run(fmt.Sprintf("%s/%s/%dKB", op.name, name, size/1000), func(b *testing.B) {
					data := op.shapes[name].ofSize(size)
					b.SetBytes(int64(len(data)))
					for b.Loop() {
						op.run(data)
					}
				})
			}
		}
	}
}

var shapeSize = flag.Int("size", 1e6, "the size of the awkward inputs, in bytes")

// Memory is bounded by this many times the input, plus a fixed amount, since the collector lets a small heap be.
const (
	maxGrowth = 30
	allowance = 10 << 20
)

// TestPeakMemory heeds -size, and logs each figure, only when it is started with GODEBUG=gcstoptheworld=2.
func TestPeakMemory(t *testing.T) {
	peak.Steady(t, func() {
		for _, op := range operations {
			for name, shape := range op.shapes {
				t.Run(op.name+"/"+name, func(t *testing.T) {
					data := shape.ofSize(*shapeSize)
					used := peak.Heap(func() { op.run(data) })
					t.Logf("%s: %.1f times the input", t.Name(), float64(used)/float64(len(data)))
					if used > maxGrowth*len(data)+allowance {
						t.Error("that is over the bound")
					}
				})
			}
		}
	})
}

// TestWhatAReaderStoresIsBounded adds up the fields of all items. The sanitizer has its own limit for their bodies.
func TestWhatAReaderStoresIsBounded(t *testing.T) {
	for name, shape := range feedShapes {
		data := shape.ofSize(*shapeSize)
		f, err := feed.Parse(data, feed.Origin{})
		if errors.Is(err, feed.ErrTooLarge) {
			continue
		} else if f == nil {
			t.Fatalf("%s: %v", name, err)
		}
		stored := 0
		for _, item := range f.Items {
			stored += len(item.HTML) + len(fmt.Sprint(item.ID, item.Title, item.Link, item.Base.FeedURL, item.Summary,
				item.Image, item.Language, item.Authors, item.Categories, item.Enclosures, item.Comments, item.Related))
		}
		if t.Logf("%s: %.1f times the input", name, float64(stored)/float64(len(data))); stored > maxGrowth*len(data) {
			t.Errorf("%s: %d bytes become %d", name, len(data), stored)
		}
	}
}

func TestResultsDoNotKeepTheInput(t *testing.T) {
	const size = 8 << 20
	padding := "<!--" + strings.Repeat("x", size) + "-->"
	inXML := `<rss xml:lang="en"><channel><title>T</title><link>https://a.example/</link><link rel="self" href="https://a.example/f"/><author>Ann</author>` +
		`<item><guid>1</guid><title>T</title><link>https://a.example/1</link><author>a@b.example</author><category>c</category><image url="https://a.example/i"/>` +
		`<enclosure url="https://a.example/e" type="audio/mpeg"/><description>&lt;h1>a` + padding + `</description></item><item/></a>`
	inJSON := `{"version":"jsonfeed.org","feed_url":"https://a.example/f","items":[{"id":"1","url":"a","title":"T","content_html":"b","tags":["c"]}],"x":"` + padding + `"}`
	live := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // empties the pools
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	for _, op := range operations {
		for _, input := range []string{inXML, inJSON, announce + "https://a.example/ title=RSS>" + padding} {
			if op.name == "Elements" && input == inJSON {
				continue // the padding is one of its elements
			}
			before := live()
			kept := op.run([]byte(input))
			if held := live() - before; held > size/8 {
				t.Errorf("%s of %.20q holds %d bytes", op.name, input, held)
			}
			runtime.KeepAlive([]any{kept, input})
		}
	}
}

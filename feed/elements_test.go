package feed_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml/feed"
)

var withElements = feed.Parser{Elements: true}

func outline(elements []feed.Element) (s string) {
	for _, e := range elements {
		s += fmt.Sprintf("(%s|%s|%s|%s%s)", e.Space, e.Name, e.Text, strings.Trim(fmt.Sprint(e.Attrs)[len("map"):], "[]"), outline(e.Children))
	}
	return s
}

func TestElements(t *testing.T) {
	for source, want := range map[string]string{ // the feed's, then the item's
		channel("<ttl>5</ttl>", "<GUID isPermaLink='no'> a&amp;<![CDATA[<&lt;]]>\r\n&#13;<!-- c --></GUID>"): "(|ttl|5|) (|GUID| a&<&lt;\n\r|isPermaLink:no)",
		atom(`<g:a xmlns:g="urn:g" g:b=" &lt; ">x<g:c/>y<c xmlns="urn:c"><d>z</d></c></g:a><id/>`):           " (urn:g|a|xy|g:b: < (urn:g|c||)(urn:c|c||(urn:c|d|z|)))(http://www.w3.org/2005/Atom|id||)",
		rss("<dc:date/><own:date/>"):                                      " (http://purl.org/dc/elements/1.1/|date||)(own|date||)",
		rss("<a><a>1</a><p>2<br></p></i>3</a><b/>"):                       " (|a|3|(|a|1|)(|p|2|(|br||)))(|b||)",
		jsonFeed(`{"id": 1.0, "_x": {"a": [true, "\u00e9 ", null, {}]}}`): "(|version|https://jsonfeed.org/version/1.1|) (|id|1.0|)(|_x||(|a||(||true|)(||é |)(|||)(|||)))",
	} {
		f, _ := withElements.Parse([]byte(source), feed.Origin{})
		if got := outline(f.Elements) + " " + outline(f.Items[0].Elements); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
		if f, _ = feed.Parse([]byte(source), feed.Origin{}); f.Elements != nil || f.Items[0].Elements != nil {
			t.Errorf("%s: Parse keeps elements", source)
		}
	}
}

func TestElementsChangeNothingElse(t *testing.T) {
	for name, sample := range samples {
		want, _ := feed.Parse([]byte(sample.source), feed.Origin{})
		got, err := withElements.Parse([]byte(sample.source), feed.Origin{})
		got.Elements, got.Items[0].Elements = nil, nil
		if err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestItemsAreKeptPastTheLimitsOfElements(t *testing.T) {
	const last = "<guid>2</guid><link>a</link>"
	deep := strings.Repeat("<a>", 65) + strings.Repeat("</a>", 65)
	for _, c := range []struct {
		source, says string
		inLast       int
	}{
		{rss(deep, last), "limit of 64", 2},
		{jsonFeed(`{"a":` + strings.Repeat("[", 65) + strings.Repeat("]", 65) + `}, {"id": "2", "url": "a"}`), "limit of 64", 2},
		{rss(strings.Repeat("<a/>", 100_000), last), "limit of memory", 0},
	} {
		f, err := withElements.Parse([]byte(c.source), feed.Origin{URL: "https://a.example/"})
		item := f.Items[1]
		if !strings.Contains(fmt.Sprint(err), c.says) || item.ID != "2" || item.Link != "https://a.example/a" || len(item.Elements) != c.inLast {
			t.Errorf("%.60s: got %+v, %v", c.source, item, err)
		}
	}
}

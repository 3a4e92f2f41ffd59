package preview

import (
	"fmt"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

func TestTheFixedVersion(t *testing.T) {
	const body = `<h1>Big</h1><img src="a.png"` + size + `><img src="https://example.org/b.png" alt="">` +
		`<img alt="" src="data:image/gif;base64,R0lGODlhCQAJAAAAADs=">`
	const local = "http://localhost:1313/"
	for name, p := range map[string]Preview{
		"a feed":               {Data: []byte(rss("", item(link, body)))},
		"a body":               {Data: []byte(body), IsBody: true, Origin: feed.Origin{URL: link}},
		"a development server": fetched(local+"index.xml", rss("", item(local, body))),
	} {
		now := mustRead(t, p)
		fixed, err := p.readFixed(now)
		if err != nil {
			t.Fatal(err)
		}
		if shown := string(fixed.Posts[0].Body.HTML); fixed.rules() != "img-alt img-dimensions" || !strings.HasPrefix(shown, "<h2>Big</h2><img") {
			t.Errorf("%s: %s is left in %s", name, fixed.rules(), shown)
		} else if !strings.Contains(shown, ` src="`+now.Posts[0].Link+`a.png"`) && !p.IsBody {
			t.Errorf("%s: the picture has moved: %s", name, shown)
		}
		cleared := map[feedhtml.Rule]int{}
		for _, g := range now.Posts[0].Groups {
			cleared[g.Rule] = g.Cleared
		}
		if got, want := fmt.Sprint(cleared), "map[h1:1 img-alt:0 img-dimensions:1 url-relative:1]"; got != want {
			t.Errorf("%s: fix clears %s, want %s", name, got, want)
		}
	}
}

func TestThePageSaysWhatFixLeavesAlone(t *testing.T) {
	whole := rss("", item(link, "<h1>A</h1>"), item("", "<h1>B</h1>"))
	for data, want := range map[string][]string{
		whole:                {"line 3: item 2 is left as it is", "<h2>A</h2>"},
		whole[:len(whole)-9]: {`value="fixed" disabled`, "fix would leave this as it is: the feed is malformed: line"},
	} {
		page := written(t, Preview{Data: []byte(data)})
		for _, text := range want {
			if !strings.Contains(page, text) {
				t.Errorf("no %q on the page of %s", text, data)
			}
		}
	}
}

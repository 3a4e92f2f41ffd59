package fix_test

import (
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

func TestAQueryAloneStaysOnThePostsPage(t *testing.T) {
	const marked = `<feed xmlns="http://www.w3.org/2005/Atom"><link href="https://example.com/"/>
<entry><id>tag:example.com,2026:a</id><link href="https://example.com/posts/a/"/>
<content type="html" xml:base="https://example.com/files/"><![CDATA[
<a href="«→https://example.com/posts/a/»?page=2">Next</a> <a href="«→https://example.com/files/»a.pdf">Print</a>
]]></content></entry></feed>`
	before, want := change.ReplaceAllString(marked, "$1"), change.ReplaceAllString(marked, "$2")
	got, err := fix.Feed([]byte(before), feed.Origin{}, fix.Options{})
	if string(got) != want || err != nil {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

func TestASrcsetKeepsWhatFollowsTheCandidatesThatAreRead(t *testing.T) {
	for _, rest := range []string{",\n", strings.Repeat(", https://example.org/b.png 2x", weburl.MaxCandidates)} {
		got := fixed(t, `<source srcset="/a.png 1x`+rest+`">`, base, site)
		if want := `<source srcset="https://example.com/a.png 1x` + rest + `">`; got != want {
			t.Errorf("got %d bytes, want %d: %.100q", len(got), len(want), got)
		}
	}
}

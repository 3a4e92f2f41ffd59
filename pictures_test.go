package feedhtml_test

import (
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml"
)

func TestAFluidPictureKeepsItsLimitOnAWideScreen(t *testing.T) {
	// On a phone, the two indents leave less room than the limit.
	const body = `<blockquote><ul><li><img src="a.png" style="width:100%;max-width:290px"></li></ul></blockquote>`
	result, err := feedhtml.Extended().Sanitize(body, base)
	if want := `style="width:290px;max-width:100%"`; !strings.Contains(result.HTML, want) || err != nil {
		t.Errorf("got %s, %v\nwant %s", result.HTML, err, want)
	}
}

func TestWhatOnlySeemsRepeatedOrHiddenIsShown(t *testing.T) {
	for name, c := range map[string]struct{ body, want string }{
		"a picture that differs only in its query": {
			`<img src="/chart.png?id=1" alt="May"><noscript><img src="/chart.png?id=2" alt="June"></noscript>`,
			`src="https://blog.example.com/chart.png?id=2"`,
		},
		"a placeholder whose twin would not load": {
			`<img src="/blank.gif" alt="A hive"><noscript><img src="file:///hive.png"></noscript>`,
			`A hive`,
		},
		"a recording that waits for a script": {
			`<p>Listen:</p><div style="display:none"><audio src="/episode.mp3" controls></audio></div>`,
			`src="https://blog.example.com/episode.mp3"`,
		},
	} {
		result, err := feedhtml.Extended().Sanitize(c.body, base)
		if !strings.Contains(result.HTML, c.want) || err != nil {
			t.Errorf("%s: got %s, %v\nwant %s in it", name, result.HTML, err, c.want)
		}
	}
}

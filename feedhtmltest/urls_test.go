package feedhtmltest_test

import (
	"testing"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feedhtmltest"
)

func TestEachCandidateOfASrcsetIsJudged(t *testing.T) {
	for srcset, want := range map[string]counter{
		"https://example.org/a.png, https://example.org/b.png 2x":     0,
		"https://example.org/w_1,h_1/a.png 1x,https://example.org/b,": 0,
		"/a.png, https://example.org/b.png 2x":                        1,
		"https://example.org/a.png, /b.png 2x":                        1,
	} {
		var failures counter
		feedhtmltest.Safe(&failures, `<img src="https://example.org/a.png" srcset="`+srcset+`">`)
		if failures != want {
			t.Errorf("%s: got %d failures, want %d", srcset, failures, want)
		}
	}
}

func TestAMediaProxyExcusesNoFrame(t *testing.T) {
	policy := feedhtml.Policy{Media: func(url string, _ feedhtml.MediaKind) string { return url }}
	for html, want := range map[string]counter{
		`<img src="/proxy/a.png">`:       0,
		`<iframe src="/admin"></iframe>`: 1,
	} {
		var failures counter
		feedhtmltest.SafeUnder(&failures, html, policy)
		if failures != want {
			t.Errorf("%s: got %d failures, want %d", html, failures, want)
		}
	}
}

package fix_test

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/fix"
)

func siteFeed(items string) []byte {
	return []byte(`<rss version="2.0"><channel><link>https://example.com/</link>` + items + `</channel></rss>`)
}

func TestAPictureThatTheHostMakesIsNotMissing(t *testing.T) {
	isMissing := func(f feed.Finding) bool { return f.Rule == "image-missing" }
	for path, want := range map[string]bool{
		"/images/gone.png":                  true,
		"/cdn-cgi/image/width=400/wide.png": false,
		"/avatars/1":                        false,
	} {
		data := siteFeed(`<item><link>https://example.com/a/</link>` +
			`<description><![CDATA[<img src="https://example.com` + path + `">]]></description></item>`)
		findings, err := fix.Check(data, feed.Origin{}, site)
		if got := slices.ContainsFunc(findings, isMissing); got != want || err != nil {
			t.Errorf("%s: reported as missing: %t, %v; want %t", path, got, err, want)
		}
	}
}

func TestAPostAfterManyBadItemsIsFixed(t *testing.T) {
	const badItems, mostErrors = 120, 100
	const body = `<description><![CDATA[<a href="/b">b</a>]]></description>`
	var bad strings.Builder // with no id and no link, an edit would show each again
	for i := range badItems {
		bad.WriteString("<item><title>" + strconv.Itoa(i) + "</title>" + body + "</item>")
	}
	good := "<item><link>https://example.com/a/</link>" + body + "</item>"

	got, err := fix.Feed(siteFeed(bad.String()+good), feed.Origin{}, site)
	want := siteFeed(bad.String() + strings.Replace(good, `"/b"`, `"https://example.com/b"`, 1))
	if string(got) != string(want) {
		t.Errorf("the feed ends in %s", got[len(got)-len(good):])
	}
	var failures interface{ Unwrap() []error }
	if !errors.As(err, &failures) || len(failures.Unwrap()) != mostErrors {
		t.Errorf("got %.200v, want %d errors", err, mostErrors)
	}
}

package e2e

import (
	"flag"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/preview"
)

var (
	screenshotDir   = flag.String("screenshots", "", "write pictures of the preview to this directory")
	screenshotFeeds = flag.String("feeds", "../examples/feed.xml", "the feeds to take pictures of, with commas between")
)

func (b *tab) preview(file string) {
	b.t.Helper()
	data, _ := os.ReadFile(file)
	parsed, err := feed.Parse(data, feed.Origin{})
	b.must(nil, err)
	findings, _ := feed.Check(data, feed.Origin{})
	var html strings.Builder
	b.must(nil, preview.Preview{Source: file, Feed: parsed, Findings: findings}.Write(&html))
	b.visit(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { send(w, "text/html", html.String()) }))
}

func (b *tab) choose(id string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS("label:has(#" + id + ")")))
}

func TestPreview(t *testing.T) {
	b := newTab(t)
	b.do(chromedp.EmulateViewport(1200, 800))
	b.preview(testFeedFile)
	b.until(`document.querySelector(".row .findings").innerText.includes("competes with the post's title")`)

	const paper = `getComputedStyle(document.querySelector("article")).backgroundColor`
	b.choose("dark")
	b.until(paper + ` === "rgb(27, 28, 31)"`)
	b.choose("light")
	b.until(paper + ` === "rgb(255, 255, 255)"`)
	b.until(`document.querySelector(".feedhtml").offsetWidth > 600`)
	b.choose("narrow")
	b.until(`document.querySelector(".feedhtml").offsetWidth < 400`)

	b.allow(feedhtml.Bluesky)
	b.untilHydrated(feedhtml.Bluesky, 1)
	b.expectClean()

	b.do(chromedp.EmulateViewport(360, 700))
	b.until(`document.documentElement.scrollWidth <= 360`)
}

// TestScreenshots is how docs/preview.png is made.
func TestScreenshots(t *testing.T) {
	if *screenshotDir == "" {
		t.Skip("give -screenshots a directory")
	}
	b := newTab(t)
	for file := range strings.SplitSeq(*screenshotFeeds, ",") {
		b.preview(file)
		for _, view := range []struct {
			name, theme   string
			width, height int64
		}{{"light", "light", 1200, 860}, {"dark", "dark", 1200, 860}, {"phone", "dark", 390, 860}} {
			b.do(chromedp.EmulateViewport(view.width, view.height))
			b.choose(view.theme)
			b.settle()
			picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
			b.must(nil, err)
			b.must(nil, os.WriteFile(filepath.Join(*screenshotDir, filepath.Base(file)+"-"+view.name+".png"), picture, 0o644))
		}
	}
}

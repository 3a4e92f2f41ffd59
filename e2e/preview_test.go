package e2e

import (
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/preview"
)

var (
	screenshotDir   = flag.String("screenshots", "", "write pictures of the preview to this directory")
	screenshotFeeds = flag.String("feeds", "../examples/feed.xml", "the feeds to take pictures of, with commas between")
)

// preview shows the feed that read returns at each load, or why it cannot.
func (b *tab) preview(name string, read func() string) {
	b.t.Helper()
	b.visit(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		page, err := preview.Preview{Source: name, Data: []byte(read())}.Page()
		if err != nil {
			err = preview.WriteFailure(w, err)
		} else {
			err = page.Write(w)
		}
		if err != nil {
			b.t.Error(err)
		}
	}))
}

func (b *tab) previewFile(file string) {
	b.t.Helper()
	data, err := os.ReadFile(file)
	b.must(nil, err)
	b.preview(file, func() string { return string(data) })
}

// previewPosts shows a feed of the given bodies, in a window of the given width.
func previewPosts(t *testing.T, width int64, bodies ...string) *tab {
	b := newTab(t)
	b.do(chromedp.EmulateViewport(width, 800))
	b.preview("feed.xml", func() string { return feedOf(bodies...) })
	return b
}

// feedOf numbers its posts from the last, so that a new one at the top renames none.
func feedOf(bodies ...string) string {
	items := ""
	for i, body := range bodies {
		items += fmt.Sprintf("<item><title>Post %d</title><link>https://blog.example.org/%[1]d/</link><description><![CDATA[%s]]></description></item>\n", len(bodies)-i, body)
	}
	return `<rss version="2.0"><channel><title>Blog</title>` + items + `</channel></rss>`
}

// prose returns paragraphs that begin "NAME 1." and so on.
func prose(name string, paragraphs int) (html string) {
	for i := range paragraphs {
		html += fmt.Sprintf("<p>%s %d. %s</p>\n", name, i+1, strings.Repeat("Words that fill a line or two. ", 8))
	}
	return html
}

// press clicks where a user would, and scrolls nothing to get there.
func (b *tab) press(selector string) {
	b.t.Helper()
	at := eval[[]float64](b, fmt.Sprintf(`(() => {
		const element = document.querySelector(%q), { x, y, width, height } = element.getBoundingClientRect();
		const at = [x + width / 2, y + height / 2];
		return element.contains(document.elementFromPoint(...at)) ? at : [];
	})()`, selector))
	if len(at) == 0 {
		b.t.Fatalf("%s is out of reach", selector)
	}
	b.do(chromedp.MouseClickXY(at[0], at[1]))
}

func (b *tab) choose(value string) {
	b.t.Helper()
	b.press("label:has([value=" + value + "], [name=" + value + "])")
}

func (b *tab) chooseRule(rule string) {
	b.t.Helper()
	b.run(fmt.Sprintf(`const menu = document.querySelector("select"); menu.value = %q; menu.dispatchEvent(new Event("change"))`, rule))
}

// untilInView waits until an element is on the screen, with nothing over it.
func (b *tab) untilInView(element string) {
	b.t.Helper()
	b.until(`((e) => { const box = e?.getBoundingClientRect();
		return box && e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + Math.min(box.height / 2, 8))) })(` + element + `)`)
}

const (
	chosenMark     = `document.querySelector("[data-chosen]")`
	postBackground = `getComputedStyle(document.querySelector("article")).backgroundColor`
	drawing        = `<svg width="400" height="300"><title>Chart</title><rect width="400" height="300"/></svg>`
)

func TestPreview(t *testing.T) {
	b := newTab(t)
	b.do(chromedp.EmulateViewport(1400, 800))
	b.previewFile(testFeedFile)
	b.until(`document.querySelector(".post .findings").innerText.includes("competes with the post's title")`)

	b.choose("dark")
	b.until(postBackground + ` === "rgb(27, 28, 31)"`)
	b.choose("light")
	b.until(postBackground + ` === "rgb(255, 255, 255)"`)
	b.until(`document.querySelector(".feedhtml").offsetWidth > 600`)
	b.choose("narrow")
	b.until(`document.querySelector(".feedhtml").offsetWidth < 400`)

	b.allow(feedhtml.Bluesky)
	b.untilHydrated(feedhtml.Bluesky, 1)
	b.expectClean()

	b.do(chromedp.EmulateViewport(320, 700))
	b.until(`document.documentElement.scrollWidth <= 320`)
}

func TestPreviewFiltersAndList(t *testing.T) {
	b := previewPosts(t, 1400, prose("A", 20)+`<h1>Big</h1>`, prose("B", 20), prose("C", 20)+drawing+`<h1 class="x">Big</h1>`+drawing)
	expect := func(list string, findings, marks int) {
		t.Helper()
		b.until(fmt.Sprintf(`document.querySelector("nav").innerText.replace(/\s+/g, " ").trim() === %q`, list))
		b.untilVisible(".finding", findings)
		b.untilVisible("[data-mark]", marks)
	}
	expect("Post 3 1 warning Post 2 Post 1 2 errors 1 warning", 4, 4)
	b.press(`nav a[href="#post-3"]`)
	b.untilInView(`document.querySelector("#post-3 .title")`)
	b.until(`document.querySelector("nav [aria-current]").hash === "#post-3"`)

	b.choose("warning")
	expect("Post 1 2 errors", 2, 2)
	b.untilVisible(".post", 1)
	b.choose("error")
	expect("Post 3 Post 2 Post 1", 0, 0)
	b.chooseRule("class-removed")
	expect("Post 1 1 note", 1, 1)
	b.chooseRule("h1")
	expect("Post 3 1 warning Post 1 1 warning", 2, 2)

	b.choose("warning")
	b.press("#no-match button")
	b.untilVisible(".post", 3)
	b.expectClean()
}

// Every repeat has a link, which leads to its own place.
func TestPreviewLeadsToEachRepeat(t *testing.T) {
	const repeats = 28
	body := ""
	for i := range repeats {
		body += prose("A", 2) + fmt.Sprintf(`<img src="https://blog.example.org/%d.png" width="300" height="100">`, i+1)
	}
	b := previewPosts(t, 1400, body)
	for i := range repeats {
		b.press(`[data-step="1"]`)
		b.untilInView(chosenMark)
		b.untilInView(`document.querySelector(".finding[aria-current]")`)
		b.until(fmt.Sprintf(chosenMark+`.src.endsWith("/%d.png") && document.querySelector(".finding[aria-current]").innerText.includes("<img> %[1]d.png")`, i+1))
	}
	b.press("#finding-27-of-post-1")
	b.until(chosenMark + `.src.endsWith("/27.png") && document.querySelector(".current").innerText.startsWith("27 of 28")`)
	b.run(`document.querySelector('img[src$="/28.png"]').scrollIntoView()`)
	b.press(`img[src$="/28.png"]`)
	b.until(`document.querySelector(".finding[aria-current]").id === "finding-28-of-post-1"`)

	link := eval[string](b, `document.querySelector("#finding-9-of-post-1").href`)
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(link))
	b.untilInView(`document.querySelector('[data-chosen][src$="/9.png"]')`)
	b.expectClean()
}

func TestPreviewByKeyboardOnAPhone(t *testing.T) {
	unseen := []string{
		drawing, `<p style="display:none">Hidden</p>`, `<a href="https://example.org/"></a>`, "zero\u200bwidth",
		`<details><summary>More</summary><h1>Folded</h1></details>`, `<video controls><source src="film.mp4"></video>`,
		`<a href="https://example.org/big.png"><picture></picture></a>`,
	}
	b := previewPosts(t, 360, prose("A", 5)+strings.Join(unseen, prose("B", 5))+prose("C", 5))
	for i := range unseen {
		b.do(chromedp.KeyEvent("n"))
		b.untilInView(chosenMark)
		b.until(fmt.Sprintf(`document.activeElement === %s && document.querySelector(".current").innerText.startsWith("%d of %d")`, chosenMark, i+1, len(unseen)))
	}
	b.do(chromedp.KeyEvent("p"), chromedp.KeyEvent(kb.Escape))
	b.untilInView(`document.querySelector(".finding:focus")`)
	b.do(chromedp.KeyEvent(kb.Enter))
	b.untilInView(`document.querySelector("h1[data-chosen]:focus")`)

	b.run(`document.querySelector(".opener").focus()`)
	b.do(chromedp.KeyEvent(kb.Enter), chromedp.KeyEvent(kb.Tab), chromedp.KeyEvent(kb.ArrowLeft))
	b.until(postBackground + ` === "rgb(27, 28, 31)"`)
	b.press("nav a")
	b.untilInView(`document.querySelector(".title")`)
	b.until(`document.documentElement.scrollWidth <= 360`)
	b.expectClean()
}

func TestPreviewKeepsThePassageAndTheSwitches(t *testing.T) {
	b := newTab(t)
	b.do(chromedp.EmulateViewport(1400, 800))
	data := feedOf(prose("A", 30), `<h1 class="x">Big</h1>`+prose("B", 40))
	b.preview("feed.xml", func() string { return data })

	const passage = `[...document.querySelectorAll("p")].find((p) => p.textContent.startsWith("B 20."))`
	b.press(`nav a[href="#post-2"]`) // a fragment in the URL must not win over the passage
	b.run(`scrollBy(0, ` + passage + `.getBoundingClientRect().top - 60)`)
	stays := func() {
		t.Helper()
		b.until(`document.readyState === "complete"`)
		b.run(`await new Promise((done) => setTimeout(done, 100))`)
		b.until(`Math.abs(` + passage + `.getBoundingClientRect().top - 60) < 3`)
	}
	reload := func(edited string) {
		t.Helper()
		b.locked(func() { data = edited })
		b.do(chromedp.Reload())
	}
	for _, choice := range []string{"dark", "narrow", "wide", "narrow", "note"} {
		b.choose(choice)
		stays()
	}
	b.chooseRule("h1")
	stays()
	reload(data)
	stays()

	reload("")
	b.until(`document.body.innerText.includes("not a feed")`)
	reload(feedOf("<h1>New</h1>"+prose("N", 9), prose("A", 30), "<h1>Big</h1>"+prose("Added", 7)+prose("B", 40)))
	stays()
	b.until(`[...document.querySelectorAll(":checked")].map((e) => e.type === "checkbox" ? e.name : e.value).join() === "now,dark,narrow,error,warning,note,h1"`)
	b.until(postBackground + ` === "rgb(27, 28, 31)" && document.querySelector("#post-3 .feedhtml").offsetWidth < 400`)
	b.expectClean()
}

func TestPreviewAfterFix(t *testing.T) {
	b := previewPosts(t, 1400, drawing+prose("A", 20)+"<h1>Big</h1>"+prose("B", 20)+`<img src="https://blog.example.org/a.png" width="9" height="9">`)
	b.until(`document.querySelector('.group[data-rule="h1"]').innerText.includes("fix clears it")`)
	b.until(`!document.querySelector('.group[data-rule="img-alt"]').innerText.includes("fix clears")`)
	b.run(`scrollBy(0, document.querySelector(".feedhtml h1").getBoundingClientRect().top - 60)`)
	expect := func(heading, totals string, findings int) {
		t.Helper()
		b.until(fmt.Sprintf(`Math.abs(document.querySelector(".feedhtml %s").getBoundingClientRect().top - 60) < 3`, heading))
		b.until(fmt.Sprintf(`[".totals", "nav"].every((part) => document.querySelector(part).innerText.replace(/\s+/g, " ").endsWith(%q))`, totals))
		b.untilVisible("[data-mark]", findings)
	}
	b.choose("fixed")
	expect("h2", " 1 warning", 1)
	b.do(chromedp.Reload())
	expect("h2", " 1 warning", 1)
	b.choose("now")
	expect("h1", " 1 error 2 warnings", 3)
	b.expectClean()
}

func TestPreviewOfAFeedWithoutPosts(t *testing.T) {
	b := newTab(t)
	b.preview("feed.xml", func() string { return strings.ReplaceAll(feedOf("Words"), "item>", "post>") })
	b.until(`document.body.innerText.includes("feed-empty") && !document.body.innerText.includes("No problems")`)
	b.expectClean()
}

func TestPreviewShowsAMalformedFeedInTheBar(t *testing.T) {
	b := newTab(t)
	b.do(chromedp.EmulateViewport(320, 700))
	whole := feedOf(slices.Repeat([]string{"<h1>Big</h1>" + drawing + prose("A", 3)}, 12)...)
	data := whole
	b.preview("feed.xml", func() string { return data })
	const barFits = `[...document.querySelectorAll(".bar :is(a, .count, label)")].every((e) => e.getBoundingClientRect().right <= 320)`
	b.until(barFits)
	b.untilVisible(".malformed", 0)
	b.chooseRule("h1")
	b.run(`scrollTo(0, 3000)`)
	for _, broken := range []string{strings.Replace(whole, "Post 1</title>", "Post 1</titel>", 1), strings.Replace(whole, "Post 1<", "Post & 1<", 1)} {
		b.locked(func() { data = broken })
		b.do(chromedp.Reload())
		b.until(`/^Malformed at line 4\d$/.test(document.querySelector(".malformed").innerText)`)
		b.until(barFits)
		b.press(".malformed")
		b.untilInView(`document.querySelector("[data-malformed] .finding[aria-current]")`)
	}
	b.expectClean()
}

// Posts far down are laid out late, which must not move what is being read.
func TestPreviewOfALongFeed(t *testing.T) {
	bodies := slices.Repeat([]string{prose("A", 30)}, 80)
	bodies[60] = prose("B", 25) + "<h1>Big</h1>" + prose("C", 25)
	b := previewPosts(t, 1400, bodies...)
	b.do(chromedp.KeyEvent("n"))
	for range 2 {
		b.run(`await new Promise((done) => setTimeout(done, 300))`)
		b.untilInView(`document.querySelector(".feedhtml h1")`)
		b.do(chromedp.Reload())
	}
}

// TestScreenshots is how docs/preview.png is made.
func TestScreenshots(t *testing.T) {
	if *screenshotDir == "" {
		t.Skip("give -screenshots a directory")
	}
	b := newTab(t)
	for file := range strings.SplitSeq(*screenshotFeeds, ",") {
		shoot := func(view string) {
			b.run(`await new Promise((done) => setTimeout(done, 300))`)
			picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
			b.must(nil, err)
			b.must(nil, os.WriteFile(filepath.Join(*screenshotDir, filepath.Base(file)+"-"+view+".png"), picture, 0o644))
		}
		b.do(chromedp.EmulateViewport(1280, 800))
		b.previewFile(file)
		b.choose("light")
		b.do(chromedp.KeyEvent("n"))
		shoot("light")
		b.choose("dark")
		b.do(chromedp.KeyEvent("nn"))
		shoot("dark")
		b.choose("fixed")
		shoot("fixed")
		b.choose("now")
		b.do(chromedp.EmulateViewport(390, 800), chromedp.KeyEvent("n"))
		shoot("phone")
		b.press(".opener")
		shoot("phone-panel")
	}
}

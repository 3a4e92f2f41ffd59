package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/page"
)

func TestFrameSizes(t *testing.T) {
	// In a column of 600 pixels: 16:9, 4:3, 2:1, 16:9, and two podcasts.
	want := [][]int{{600, 338}, {600, 450}, {600, 300}, {600, 338}, {600, 52}, {600, 200}}
	for name, p := range map[string]feedhtml.Policy{"styles": {}, "no styles": {NoStyles: true}} {
		t.Run(name, func(t *testing.T) {
			b := newTab(t)
			expect := func(state, selector string) {
				b.settle()
				got := eval[[][]int](b, `[...document.querySelectorAll("`+selector+`")].map((e) => [e.offsetWidth, e.offsetHeight])`)
				if !slices.EqualFunc(got, want, slices.Equal) {
					t.Errorf("%s: got %v, want %v", state, got, want)
				}
				b.expectClean()
			}
			b.show(heldSite(t, p, embeds(t)[0]))
			expect("held", ".feedhtml-held-frame")
			for service := range playerURLs {
				b.allow(service)
			}
			expect("released", "iframe")
			b.show(site{policy: p, csp: page.NewCSP(p), body: posts(t, p, embeds(t)[0])})
			expect("not held", "iframe")
		})
	}
}

// reach returns whether the page is wider than the window, and whether the post can be hit outside its box.
const reach = `(() => {
	const post = document.querySelector(".feedhtml"), box = post.getBoundingClientRect();
	let covers = false;
	for (let x = 2; x < innerWidth; x += 13) for (let y = 2; y < innerHeight; y += 13) {
		const outside = x < box.left - 1 || x > box.right + 1 || y < box.top - 1 || y > box.bottom + 1;
		covers ||= outside && post.contains(document.elementFromPoint(x, y));
	}
	return [document.documentElement.scrollWidth > innerWidth, covers];
})()`

func TestHostilePost(t *testing.T) {
	b := newTab(t)
	for _, style := range []string{
		"display:block;margin:-500px -100vw;width:300vw;height:1000px;background:red",
		"display:block;margin-top:calc(0px - 100vh);padding:0 200vw 100vh !important;background:red",
		"font-size:900px;line-height:0;white-space:nowrap;letter-spacing:-20px",
		"display:block;text-indent:-400px;white-space:pre;word-spacing:100vw",
		"border:300px solid red;vertical-align:-300px;padding:100vmax",
		"display:block;aspect-ratio:100/1;height:100px;margin-inline:-9999px",
	} {
		body := posts(t, feedhtml.Policy{}, feed.Item{HTML: `<table><td><a href="https://example.org/" style="` + style + `">a b c d</a></table>
			<a href="https://example.org/" style="` + style + `">a b c d</a>`})
		for _, around := range []string{"<div>", `<div style="display:flex">`, `<div style="display:grid">`, "<table width=100%><td>"} {
			b.show(site{body: `<p style="height:200px">The reader's own</p>` + around + body})
			if got := eval[[]bool](b, reach); got[0] || got[1] {
				t.Errorf("%s in %s: widens %v, covers %v", style, around, got[0], got[1])
			}
		}
		b.show(site{body: `<p style="height:200px"></p>` + body})
		b.run(`document.querySelector("link").remove()`)
		if got := eval[[]bool](b, reach); !got[0] && !got[1] {
			t.Errorf("%s is harmless even without the stylesheet", style)
		}
	}
}

func TestAPostCannotCoverItsButton(t *testing.T) {
	b := newTab(t)
	b.show(heldSite(t, feedhtml.Policy{}, feed.Item{HTML: `<div style="font-size:0;color:transparent;letter-spacing:-9px">
		<iframe src="https://player.vimeo.com/video/1"></iframe></div><div style="margin-top:-340px;height:340px;background:red">Play</div>`}))
	b.until(`((button, box = button.getBoundingClientRect()) => box.width > 80 && document.elementFromPoint(box.x + 9, box.y + 9) === button)(document.querySelector("button"))`)
}

func TestAPlaceholderInACell(t *testing.T) {
	b := newTab(t)
	b.show(heldSite(t, feedhtml.Policy{}, feed.Item{HTML: `<table><tr><td><iframe src="https://player.vimeo.com/video/1"></iframe></table>`}))
	b.until(`document.querySelector(".feedhtml-notice").offsetHeight > 150`)
	b.allow(feedhtml.Vimeo)
	b.until(`document.querySelector("iframe").offsetHeight > 150`)
}

func TestAFixedHeightHidesNoText(t *testing.T) {
	b := newTab(t)
	b.show(site{body: posts(t, feedhtml.Policy{}, feed.Item{HTML: "<pre style='height:20px'>a\nb\nc</pre><div style='height:20px'><p>a<p>b<p>c</div>"})})
	b.until(`((post) => post.scrollHeight === post.clientHeight)(document.querySelector(".feedhtml"))`)
	b.until(`getComputedStyle(document.querySelector("pre")).overflowY === "auto"`)
}

func TestColumn(t *testing.T) {
	b := newTab(t)
	items := testFeed(t)[:4]
	items = append(items, feed.Item{HTML: `<img src="https://example.org/a" id="styled" style="width:1200px;height:700px">`})
	b.show(site{body: posts(t, feedhtml.Policy{}, items...)})
	b.settle()
	for _, condition := range []string{
		`[...document.querySelectorAll(".feedhtml")].every((post) => post.scrollWidth === 600)`,
		`((img) => img.width === 600 && img.height === 225)(document.querySelector("figure img"))`,
		`((img) => img.width === 600 && img.height === 350)(document.querySelector("img[id$=styled]"))`,
		`["pre", "table[style*=nowrap]"].map((s) => document.querySelector(s)).every((e) => { e.scrollLeft = 9; return e.scrollLeft === 9 })`,
		`parseFloat(getComputedStyle(document.querySelector("h1")).fontSize) < 24`,
	} {
		b.until(condition)
	}
}

// spills lists what does not lie wholly inside its placeholder and its box.
const spills = `[...document.querySelectorAll(".feedhtml-notice > *")].filter((part) =>
	[part.parentElement, part.parentElement.parentElement].some((around) => {
		const inner = part.getBoundingClientRect(), outer = around.getBoundingClientRect();
		return inner.top < outer.top || inner.bottom > outer.bottom || inner.left < outer.left || inner.right > outer.right;
	})).map((part) => part.textContent)`

const lowPlayer = `<iframe src="https://player.simplecast.com/a" height="50"></iframe>`

func TestASmallPlaceholderIsReadable(t *testing.T) {
	item := feed.Item{HTML: lowPlayer + `<iframe src="https://player.vimeo.com/video/1" width="900" height="60"></iframe>
		<div style="width:110px"><iframe src="https://player.vimeo.com/video/2"></iframe></div>`}
	b := newTab(t)
	for _, p := range []feedhtml.Policy{{}, {NoStyles: true}} {
		for _, width := range []int64{390, 280} {
			b.do(chromedp.EmulateViewport(width, 800))
			b.show(heldSite(t, p, item))
			b.untilVisible("button", 3)
			if cut := eval[[]string](b, spills); len(cut) > 0 {
				t.Errorf("at %d px, with NoStyles %v, these are cut: %q", width, p.NoStyles, cut)
			}
		}
	}
	b.allow(feedhtml.Simplecast)
	b.until(`document.querySelector(".feedhtml-held-frame").offsetHeight === 50`)
}

func TestAnUprightVideoFitsTheScreen(t *testing.T) {
	item := feed.Item{HTML: `<video width="1080" height="1920"></video>
		<video style="width:100%;height:1920px;max-height:100%"></video>
		<iframe src="https://www.youtube.com/embed/AAAAAAAAAAA" width="315" height="560"></iframe>
		<iframe src="https://player.captivate.fm/episode/a" height="800"></iframe>`}
	b := newTab(t)
	b.do(chromedp.EmulateViewport(800, 600))
	expect := func(state, selector string) {
		b.settle()
		got := eval[[]int](b, fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.offsetHeight)`, selector))
		if len(got) != 4 || slices.Max(got[:3]) > 600 || slices.Min(got[:3]) < 100 || got[3] != 800 {
			t.Errorf("%s: got the heights %v, want three that fit 600, and 800", state, got)
		}
	}
	for _, p := range []feedhtml.Policy{{}, {NoStyles: true}} {
		b.show(heldSite(t, p, item))
		b.run(`await feedhtml.withdraw("youtube")`)
		expect("held", "video, .feedhtml-held-frame")
		b.run(`await feedhtml.allow("youtube"); await feedhtml.allow("captivate")`)
		expect("released", "video, iframe")
		b.show(site{body: posts(t, p, item)})
		expect("not held", "video, iframe")
	}
}

func TestTikToksPlayerIsUpright(t *testing.T) {
	p, item := feedhtml.Extended(), feed.Item{HTML: `<iframe src="https://www.tiktok.com/player/v1/1"></iframe>`}
	const fits = `((e) => e.offsetWidth === 325 && e.offsetHeight === 578)(document.querySelector("%s"))`
	b := newTab(t)
	b.do(chromedp.EmulateViewport(800, 800))
	b.show(heldSite(t, p, item))
	b.until(fmt.Sprintf(fits, ".feedhtml-held-frame"))
	b.allow(feedhtml.TikTok)
	b.until(fmt.Sprintf(fits, "iframe"))
	b.show(site{policy: p, body: posts(t, p, item)})
	b.until(fmt.Sprintf(fits, "iframe"))
}

func TestOnlyTablesOfDataAreRuled(t *testing.T) {
	b := newTab(t)
	b.show(site{body: posts(t, feedhtml.Policy{}, feed.Item{HTML: `<table><tr><th>a<th>b<tr><td>c<td>d</table>
		<table><tr><th><table><tr><th>e<th></table><th><tr><th>f</table>`})})
	got := eval[string](b, `[...document.querySelectorAll("th, td")].filter((cell) => getComputedStyle(cell).borderTopStyle !== "none").map((cell) => cell.textContent).join("")`)
	if got != "abcd" {
		t.Errorf("the cells %q are ruled, want abcd", got)
	}
}

func TestAnIconKeepsItsSizeBesideAWideCell(t *testing.T) {
	b := newTab(t)
	b.show(site{body: posts(t, feedhtml.Policy{}, feed.Item{
		HTML: `<table><tr><td><img src="https://example.org/a" width="30" height="30"><td width="100%">Follow us</table>`,
	})})
	b.settle()
	b.until(`document.querySelector("img").width === 30`)
}

func TestAuthorsColoursGetALightSheet(t *testing.T) {
	const black, white, none = "rgb(0, 0, 0)", "rgb(255, 255, 255)", "rgba(0, 0, 0, 0)"
	b := newTab(t)
	for body, want := range map[string][2]string{ // the sheet, and the colour of the b
		`<b style="color:#000">dark text</b>`:                                     {white, black},
		`<p style="background:url(a.png)"><b style="color:#fff">on a picture</b>`: {white, black},
		`<p style="background:#123"><b style="color:#fff">on its own</b>`:         {white, white},
		`<table bgcolor="#003366"><td><font color="white"><b>in a font</b>`:       {white, "lch(100 0 0)"},
		`<pre style="background:#000;color:#fff"><b>code</b></pre>`:               {none, white},
	} {
		b.show(site{body: posts(t, feedhtml.Policy{}, feed.Item{HTML: body})})
		b.run(`document.documentElement.style.colorScheme = "dark"`)
		got := eval[[2]string](b, `[getComputedStyle(document.querySelector(".feedhtml")).backgroundColor, getComputedStyle(document.querySelector("b")).color]`)
		if got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

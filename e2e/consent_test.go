package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/page"
)

var playerURLs = map[feedhtml.Service]string{
	feedhtml.YouTube:    "https://www.youtube-nocookie.com/embed/AAAAAAAAAAA",
	feedhtml.Vimeo:      "https://player.vimeo.com/video/1",
	feedhtml.X:          "https://platform.twitter.com/embed/Tweet.html?id=1",
	feedhtml.JWPlayer:   "https://cdn.jwplayer.com/players/aaaaaaaa-bbbbbbbb.html",
	feedhtml.Simplecast: "https://player.simplecast.com/00000000-0000-0000-0000-000000000000",
	feedhtml.Captivate:  "https://player.captivate.fm/episode/00000000-0000-0000-0000-000000000000",
}

func heldSite(t *testing.T, p feedhtml.Policy, items ...feed.Item) site {
	return site{policy: p, csp: page.NewCSP(p), body: posts(t, holding(p), items...)}
}

func button(s feedhtml.Service) chromedp.CSS {
	return chromedp.CSS(`.feedhtml-notice[data-feedhtml-service="` + s + `"] button`)
}

func (b *tab) allow(s feedhtml.Service) {
	b.t.Helper()
	b.do(chromedp.Click(button(s)))
}

func (b *tab) untilHydrated(s feedhtml.Service, n int) {
	b.t.Helper()
	b.until(fmt.Sprintf(`document.querySelectorAll('iframe[data-by="%s"]').length === %d`, s, n))
}

func (b *tab) addPost(html string) {
	b.t.Helper()
	b.run(fmt.Sprintf(`document.querySelector("main").insertAdjacentHTML("beforeend", %q)`, html))
}

// expectRequests checks which URLs were asked for since the last call.
func (b *tab) expectRequests(want ...string) {
	b.t.Helper()
	b.eventually(fmt.Sprint("requests for ", want), func() bool { b.settle(); return len(b.requests()) >= len(want) })
	if got := b.requests(); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		b.t.Errorf("got the requests %q, want %q", got, want)
	}
	b.locked(func() { b.others = nil })
}

// TestEachService takes each through a first visit, a click, a later post and a reload.
func TestEachService(t *testing.T) {
	s := heldSite(t, feedhtml.Policy{}, embeds(t)...)
	for _, embed := range (feedhtml.Policy{}).Embeds() {
		t.Run(string(embed.Service), func(t *testing.T) {
			var frames, script []string
			if url, ok := playerURLs[embed.Service]; ok {
				frames = append(frames, url)
			}
			if vendor, ok := vendors[embed.Service]; ok {
				frames, script = append(frames, vendor.frameURL), []string{vendor.scriptURL}
			}

			b := newTab(t)
			b.show(s)
			b.expectRequests()
			b.allow(embed.Service)
			b.expectRequests(slices.Concat(frames, script)...)

			b.addPost(s.body)
			if embed.Service == feedhtml.Reddit {
				b.expectRequests(slices.Concat(frames, script)...)
			} else {
				b.expectRequests(frames...)
			}
			b.expectClean()

			b.show(s)
			b.expectRequests(slices.Concat(frames, script)...)
			b.expectClean()
		})
	}
}

func TestInstagramAndThreadsKeepToTheirOwn(t *testing.T) {
	s := heldSite(t, feedhtml.Policy{}, embeds(t)[1])
	b := newTab(t)
	b.show(s)
	b.allow(feedhtml.Threads)
	b.untilHydrated(feedhtml.Threads, 1)
	b.allow(feedhtml.Instagram)
	b.untilHydrated(feedhtml.Instagram, 1)
	for range 2 { // as a post is added, and as the page loads with both allowed
		b.addPost(s.body)
		b.untilHydrated(feedhtml.Threads, 2)
		b.untilHydrated(feedhtml.Instagram, 2)
		b.until(`[...document.querySelectorAll("iframe[data-by]")].every((frame) => frame.src.includes(frame.dataset.by))`)
		b.show(s)
	}
}

func TestWithdraw(t *testing.T) {
	s := heldSite(t, feedhtml.Policy{}, embeds(t)...)
	b := newTab(t)
	b.show(s)
	b.allow(feedhtml.X)
	b.untilHydrated(feedhtml.X, 1)
	b.expectRequests(playerURLs[feedhtml.X], vendors[feedhtml.X].scriptURL, vendors[feedhtml.X].frameURL)

	b.until(`document.querySelector("footer button").textContent === "Stop allowing X"`)
	b.do(chromedp.Click(chromedp.CSS("footer button")), chromedp.WaitVisible(button(feedhtml.X)))
	b.until(`!document.querySelector(".feedhtml-held-frame iframe[src], footer button") && !(await feedhtml.allowed()).length`)
	b.addPost(s.body)
	b.expectRequests()
	b.show(s)
	b.expectRequests()
}

func TestOwnStorageAndLabels(t *testing.T) {
	s := heldSite(t, feedhtml.Policy{}, embeds(t)[0])
	s.config = `window.feedhtmlConfig = {
		storage: { load: async () => ["vimeo"], save: (ids) => { window.saved = ids.join() } },
		labels: { withdraw: "<i>{service} sperren" },
	}`
	b := newTab(t)
	b.show(s)
	b.expectRequests(playerURLs[feedhtml.Vimeo])
	b.allow(feedhtml.YouTube)
	b.until(`window.saved === "vimeo,youtube" && !localStorage.length && document.querySelector("footer button").textContent === "<i>Vimeo sperren"`)
}

func TestBrokenStorage(t *testing.T) {
	s := heldSite(t, feedhtml.Policy{}, embeds(t)[0])
	s.config = `Object.defineProperty(window, "localStorage", { get() { throw new Error("blocked") } })`
	b := newTab(t)
	b.show(s)
	b.allow(feedhtml.Vimeo)
	b.expectRequests(playerURLs[feedhtml.Vimeo])
	b.expectClean()
}

func TestEmbedsThatAreNotHeldHydrate(t *testing.T) {
	b := newTab(t)
	b.show(site{csp: page.NewCSP(feedhtml.Policy{}), body: posts(t, feedhtml.Policy{}, embeds(t)[1])})
	for service := range vendors {
		b.untilHydrated(service, 1)
	}
	b.expectClean()
}

func TestThePolicyBlocksOtherServices(t *testing.T) {
	s := heldSite(t, feedhtml.Policy{}, embeds(t)...)
	s.csp = page.NewCSPFor(feedhtml.Policy{}, []feedhtml.Service{feedhtml.Vimeo})
	b := newTab(t)
	b.show(s)
	b.allow(feedhtml.Vimeo)
	b.allow(feedhtml.Reddit)
	b.expectRequests(playerURLs[feedhtml.Vimeo])
	b.until(`violations.length === 1 && violations[0].includes("embed.reddit.com")`)
}

func TestExtendedPlayers(t *testing.T) {
	p := feedhtml.Extended()
	p.Players = []feedhtml.Player{{Host: "tube.example.org", Service: "tube"}}
	b := newTab(t)
	b.show(heldSite(t, p, feed.Item{HTML: `<iframe src="https://player.twitch.tv/?channel=a&parent=blog.example.com"></iframe>
		<iframe src="https://tube.example.org/videos/embed/a"></iframe>`}))
	b.expectRequests()
	b.allow("twitch")
	b.allow("tube")
	b.expectRequests("https://player.twitch.tv/?channel=a&parent=reader.test&autoplay=false", "https://tube.example.org/videos/embed/a")
	b.expectClean()
}

func TestKeyboardAndScreenReader(t *testing.T) {
	b := newTab(t)
	b.show(heldSite(t, feedhtml.Policy{}, embeds(t)[0]))
	b.do(chromedp.WaitVisible(button(feedhtml.YouTube)), chromedp.KeyEvent("\t"))
	b.until(`document.activeElement.getAttribute("aria-label") === "Show and allow: YouTube"`)
	b.do(chromedp.KeyEvent("\r"))
	b.expectRequests(playerURLs[feedhtml.YouTube])
	b.until(`document.activeElement.querySelector("iframe[src]").title && document.querySelector("[role=status]").textContent.includes("YouTube")`)
}

func TestWithoutScript(t *testing.T) {
	b := newTab(t)
	b.must(chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}))
	b.show(heldSite(t, feedhtml.Policy{}, embeds(t)...))
	text := eval[string](b, "document.body.innerText")
	if !strings.Contains(text, "Open on YouTube") || !strings.Contains(text, "A post on X.") || strings.Contains(text, "Show and allow") {
		t.Errorf("the page reads: %s", text)
	}
	if got := b.requests(); len(got) > 0 {
		t.Errorf("got the requests %q", got)
	}
}

// TestConsentsOfTheFirstRelease pins the key and the format, with a service that this policy lacks.
func TestConsentsOfTheFirstRelease(t *testing.T) {
	s := heldSite(t, feedhtml.Policy{}, embeds(t)...)
	s.config = `localStorage.setItem("feedhtml-consent", '["vimeo","spotify","bluesky"]')`
	b := newTab(t)
	b.show(s)
	b.expectRequests(playerURLs[feedhtml.Vimeo], vendors[feedhtml.Bluesky].scriptURL, vendors[feedhtml.Bluesky].frameURL)
	b.allow(feedhtml.YouTube)
	b.until(`localStorage.getItem("feedhtml-consent") === '["vimeo","spotify","bluesky","youtube"]'`)
}

func TestADoubleClickActsOnce(t *testing.T) {
	b := newTab(t)
	doubleClick := func(selector string) {
		at := eval[[]float64](b, fmt.Sprintf(`((e) => { e.scrollIntoView(); const box = e.getBoundingClientRect(); return [box.x + 20, box.y + 9] })(document.querySelector(%q))`, selector))
		b.do(chromedp.MouseClickXY(at[0], at[1]), chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
		b.settle()
	}
	b.show(site{})
	b.run(`for (const id of ["youtube", "vimeo", "reddit"]) await feedhtml.allow(id)`)
	doubleClick("footer button")
	b.until(`(await feedhtml.allowed()).join() === "vimeo,reddit"`)

	b.run(`document.querySelector("footer button").focus()`)
	b.do(chromedp.KeyEvent("\r\r"))
	b.settle()
	b.until(`(await feedhtml.allowed()).join() === "reddit"`)
	b.do(chromedp.KeyEvent("\t\r"))
	b.until(`!(await feedhtml.allowed()).length`)
}

func TestAPolicyWithNoService(t *testing.T) {
	s := heldSite(t, feedhtml.Policy{}, embeds(t)...)
	s.csp = page.NewCSPFor(feedhtml.Policy{}, nil)
	b := newTab(t)
	b.show(s)
	b.allow(feedhtml.Vimeo)
	b.allow(feedhtml.Reddit)
	b.untilAnnounced("Reddit did not load")
	b.expectRequests()
}

func TestEmbedLinksLoadNothing(t *testing.T) {
	s := heldSite(t, feedhtml.Policy{EmbedLinks: true}, embeds(t)...)
	s.config = `localStorage.setItem("feedhtml-consent", '["x"]')`
	b := newTab(t)
	b.show(s)
	b.run(`await feedhtml.allow("youtube")`)
	b.untilVisible("iframe, button", 0)
	b.expectRequests()
	b.expectClean()
}

func TestTheButtonsThatWithdrawSuitAFingerAndAKeyboard(t *testing.T) {
	b := newTab(t)
	b.show(site{})
	b.run(`await feedhtml.allow("youtube"); await feedhtml.allow("vimeo")`)
	b.until(`(([a, b]) => a.height >= 44 && b.left - a.right >= 8)([...document.querySelectorAll("footer button")].map((e) => e.getBoundingClientRect()))`)
	b.do(chromedp.KeyEvent("\t\r"))
	b.untilVisible("footer button", 1)
	b.do(chromedp.KeyEvent("\t\r"))
	b.until(`document.activeElement.matches("footer") && document.activeElement.innerText === "Vimeo is no longer allowed"`)
}

func TestTrustedTypes(t *testing.T) {
	strict := func(policyName string) site {
		s := heldSite(t, feedhtml.Policy{NoStyles: true}, embeds(t)...)
		s.csp.Add("require-trusted-types-for", "'script'")
		s.csp.Add("trusted-types", policyName)
		return s
	}
	b := newTab(t)
	b.show(strict("feedhtml"))
	b.allow(feedhtml.Vimeo)
	b.expectRequests(playerURLs[feedhtml.Vimeo])
	for service := range vendors {
		b.run(fmt.Sprintf(`await feedhtml.allow(%q)`, service))
		b.untilHydrated(service, 1)
	}
	b.expectClean()

	// A page that does not list our policy still gets its players, and its quotes say what happened.
	b = newTab(t)
	b.show(strict("other"))
	b.allow(feedhtml.Reddit)
	b.untilAnnounced("Reddit did not load")
	b.allow(feedhtml.Vimeo)
	b.expectRequests(playerURLs[feedhtml.Vimeo])
}

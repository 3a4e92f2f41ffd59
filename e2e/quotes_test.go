package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

// hurry makes the page's timers run twenty times as fast.
const hurry = `window.setTimeout = ((real) => (action, delay) => real(action, delay / 20))(setTimeout)`

func quoteSite(t *testing.T) site { return heldSite(t, feedhtml.Policy{}, embeds(t)[1]) }

func (b *tab) untilSays(text string, says bool) {
	b.t.Helper()
	b.until(fmt.Sprintf(`document.querySelector("main").innerText.includes(%q) === %v`, text, says))
}

func TestAScriptThatFailsSaysSo(t *testing.T) {
	for _, problem := range []fault{blocked, hangs, emptied} {
		for service, name := range map[feedhtml.Service]string{feedhtml.Bluesky: "Bluesky", feedhtml.Threads: "Threads"} {
			t.Run(name+" "+string(problem), func(t *testing.T) {
				s := quoteSite(t)
				s.config = hurry
				b := newTab(t)
				b.spoil(vendors[service].scriptURL, problem)
				b.show(s)
				b.allow(service)
				b.untilSays(name+" did not load", true)
				b.untilAnnounced(name + " did not load")
				b.untilSays("A post on "+name, true)
				b.untilSays("Open on "+name, true)

				b.spoil(vendors[service].scriptURL, "")
				b.do(chromedp.Click(button(service)))
				b.mend()
				b.untilHydrated(service, 1)
				b.untilSays("did not load", false)
				b.expectClean()
			})
		}
	}
}

func TestTryingAgainIsNoConsent(t *testing.T) {
	b := newTab(t)
	b.spoil(vendors[feedhtml.X].scriptURL, blocked)
	b.show(site{body: posts(t, feedhtml.Policy{}, embeds(t)[1])})
	b.untilSays("X did not load", true)
	b.mend()
	b.do(chromedp.Click(button(feedhtml.X)))
	b.untilHydrated(feedhtml.X, 1)
	b.until(`!(await feedhtml.allowed()).length`)
}

func TestAHiddenQuoteSaysNothing(t *testing.T) {
	b := newTab(t)
	b.spoil(vendors[feedhtml.X].scriptURL, blocked)
	b.show(site{body: posts(t, feedhtml.Policy{}, feed.Item{HTML: `<blockquote class="twitter-tweet" style="display:none"><a href="https://x.com/a/status/1">A</a>`})})
	b.until(`document.querySelector("[data-state=failed]")`)
	b.untilVisible(".feedhtml-notice", 0)
}

func TestAHangingScriptHoldsUpNoOther(t *testing.T) {
	for _, pair := range [][2]feedhtml.Service{{feedhtml.Instagram, feedhtml.Threads}, {feedhtml.Threads, feedhtml.Instagram}} {
		slow, other := pair[0], pair[1]
		b := newTab(t)
		b.spoil(vendors[slow].scriptURL, hangs)
		b.show(quoteSite(t))
		b.allow(slow)
		b.allow(other)
		b.untilHydrated(other, 1)
		b.mend()
		b.untilHydrated(slow, 1)
		b.until(`[...document.querySelectorAll("iframe[data-by]")].every((frame) => frame.src.includes(frame.dataset.by))`)
		b.untilSays("Loading", false)
	}
}

func TestWithdrawingHoldsAQuoteAgain(t *testing.T) {
	b := newTab(t)
	b.show(quoteSite(t))
	b.untilVisible("button", len(vendors))
	before := eval[string](b, `document.querySelector("main").innerText`)
	for _, embed := range (feedhtml.Policy{}).Embeds() {
		if embed.Script == "" {
			continue
		}
		for range 2 {
			b.allow(embed.Service)
			b.untilHydrated(embed.Service, 1)
			b.do(chromedp.Click(chromedp.CSS("footer button")))
			b.until(`!document.querySelector("iframe")`)
			b.untilAnnounced(embed.Name + " is no longer allowed")
			if after := eval[string](b, `document.querySelector("main").innerText`); after != before {
				t.Fatalf("after %s the post reads\n%s\nwant\n%s", embed.Name, after, before)
			}
		}
	}
	b.expectClean()
}

func TestWithdrawingStopsAScriptOnItsWay(t *testing.T) {
	b := newTab(t)
	b.spoil(vendors[feedhtml.X].scriptURL, hangs)
	b.show(quoteSite(t))
	b.allow(feedhtml.X)
	b.eventually("the script is asked for", func() (asked bool) {
		b.locked(func() { asked = len(b.hanging) > 0 })
		return asked
	})
	b.run(`await feedhtml.withdraw("x")`)
	b.mend()
	b.expectRequests(vendors[feedhtml.X].scriptURL)
	b.until(`!window.twttr`)
}

func TestAQuoteInsideAQuote(t *testing.T) {
	b := newTab(t)
	b.spoil(vendors[feedhtml.X].scriptURL, blocked)
	b.show(heldSite(t, feedhtml.Policy{}, feed.Item{HTML: `<blockquote class="twitter-tweet">
		<blockquote class="tiktok-embed" cite="https://www.tiktok.com/@a/video/1">Inner</blockquote><a href="https://x.com/a/status/1">Outer</a></blockquote>`}))
	b.run(`await feedhtml.allow("tiktok")`)
	b.untilHydrated(feedhtml.TikTok, 1)
	b.run(`await feedhtml.allow("x")`)
	b.untilSays("X did not load", true)
	b.run(`await feedhtml.withdraw("tiktok"); await feedhtml.withdraw("x")`)
	b.until(`!document.querySelector("iframe, .feedhtml-embed")`)
	b.untilSays("Inner", true)
}

func TestFocusStaysWithAQuote(t *testing.T) {
	b := newTab(t)
	b.show(quoteSite(t))
	b.untilVisible("button", len(vendors))
	for service := range vendors {
		b.run(fmt.Sprintf(`document.querySelector(%q).focus()`, button(service)))
		b.do(chromedp.KeyEvent("\r"))
		b.untilHydrated(service, 1)
		b.settle()
		b.do(chromedp.KeyEvent("\t"))
		// The stand-in's page has nothing to stop at, so Tab stops at the frame or at what follows it.
		b.until(fmt.Sprintf(`((frame, active = document.activeElement) => active === frame ||
			frame.compareDocumentPosition(active) === Node.DOCUMENT_POSITION_FOLLOWING)(document.querySelector('[data-by="%s"]'))`, service))
	}
}

// TestVendorsOwnCode gives the stand-ins quotes as they come from an embed button or an editor.
func TestVendorsOwnCode(t *testing.T) {
	const threads = `<blockquote class="text-post-media" data-text-post-permalink="https://www.threads.com/t/AAAA?utm_source=a" %s>Fallback</blockquote>`
	item := feed.Item{HTML: `<blockquote class="tiktok-embed" id="clip" cite="https://www.tiktok.com/@a/video/1" style="max-width:605px">Fallback</blockquote>
		<blockquote class="instagram-media" data-instgrm-permalink="https://www.instagram.com/p/AAAA/" style="max-width:540px;width:calc(100% - 2px)">Fallback</blockquote>` +
		fmt.Sprintf(threads, `id="ig-tp-AAAA"`) + fmt.Sprintf(threads, "")}
	held := heldSite(t, feedhtml.Policy{}, item)
	for name, s := range map[string]site{"held": held, "no styles": heldSite(t, feedhtml.Policy{NoStyles: true}, item), "not held": {body: posts(t, feedhtml.Policy{}, item)}} {
		t.Run(name, func(t *testing.T) {
			s.config = `localStorage.setItem("feedhtml-consent", '["tiktok","instagram","threads"]')`
			b := newTab(t)
			b.show(s)
			b.untilHydrated(feedhtml.TikTok, 1)
			b.untilHydrated(feedhtml.Instagram, 1)
			b.untilHydrated(feedhtml.Threads, 2)
			b.untilSays("Fallback", false)
			b.until(`document.querySelector("[id$=clip] [data-by=tiktok]")`)
			for screen, want := range map[int64][]int{800: {325, 540, 598, 598}, 300: {300, 298, 298, 298}} {
				b.do(chromedp.EmulateViewport(screen, 4000))
				if got := eval[[]int](b, `[...document.querySelectorAll("iframe")].map((frame) => frame.offsetWidth)`); !slices.Equal(got, want) {
					t.Errorf("at %d px: got the widths %v, want %v", screen, got, want)
				}
			}
			b.expectClean()
		})
	}
}

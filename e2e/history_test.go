package e2e

import (
	"net/http"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/feedhtml-go/feedhtml"
)

// leave goes to another page of the reader.
func (b *tab) leave() {
	b.t.Helper()
	b.open("/?other")
}

// traverse goes back or forward, and waits until the page has been loaded anew.
func (b *tab) traverse(steps string) {
	b.t.Helper()
	b.run(`window.stale = true; setTimeout(() => history.go(` + steps + `))`)
	b.eventually("the page is loaded anew", func() bool {
		loaded, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](`!window.stale && document.readyState === "complete"`))
		return err == nil && loaded // evaluating fails while the page is replaced
	})
	b.until(`performance.getEntriesByType("navigation")[0].type === "back_forward"`)
}

// twoPages serves a site, and an empty page to leave it for.
func twoPages(s *site) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if r.URL.RawQuery == "other" {
			site{policy: s.policy}.handler().ServeHTTP(w, r)
		} else {
			s.handler().ServeHTTP(w, r)
		}
	})
}

func TestHistoryRevivesNoWithdrawnPlayer(t *testing.T) {
	const withdraw = `await feedhtml.withdraw("youtube")`
	youTube, vimeo := playerURLs[feedhtml.YouTube], playerURLs[feedhtml.Vimeo]
	for name, withdrawAndReturn := range map[string]func(*tab){
		"back":                      func(b *tab) { b.run(withdraw); b.leave(); b.traverse("-1") },
		"forward":                   func(b *tab) { b.run(withdraw); b.traverse("-1"); b.traverse("1") },
		"withdrawn on a later page": func(b *tab) { b.leave(); b.run(withdraw); b.traverse("-1") },
	} {
		t.Run(name, func(t *testing.T) {
			s := heldSite(t, feedhtml.Policy{}, embeds(t)[0])
			b := newTab(t)
			b.locked(func() { b.reader = twoPages(&s) })
			b.leave()
			b.visit(twoPages(&s))
			b.allow(feedhtml.YouTube)
			b.allow(feedhtml.Vimeo)
			b.expectRequests(youTube, vimeo)

			withdrawAndReturn(b)
			b.expectRequests(vimeo)
			b.allow(feedhtml.YouTube)
			b.expectRequests(youTube)
			b.expectClean()
		})
	}
}

// A reader that keeps consents on its server holds a player only once it has been withdrawn.
func TestHistoryRevivesNoPlayerThatIsHeldSince(t *testing.T) {
	showing := func(allowed ...feedhtml.Service) site {
		p := feedhtml.Policy{Hold: func(s feedhtml.Service) bool { return !slices.Contains(allowed, s) }}
		return site{body: posts(t, p, embeds(t)[0])}
	}
	for name, left := range map[string][]feedhtml.Service{"none is left": nil, "another is left": {feedhtml.Vimeo}} {
		t.Run(name, func(t *testing.T) {
			s := showing(feedhtml.YouTube, feedhtml.Vimeo)
			b := newTab(t)
			b.visit(twoPages(&s))
			b.expectRequests(playerURLs[feedhtml.YouTube], playerURLs[feedhtml.Vimeo])
			b.leave()
			b.locked(func() { s = showing(left...) })
			b.traverse("-1")
			var want []string
			for _, service := range left {
				want = append(want, playerURLs[service])
			}
			b.expectRequests(want...)
		})
	}
}

// The cache is off in this browser, so the test sends the event that a page gets as it comes out.
func TestACachedPageLearnsOfAWithdrawal(t *testing.T) {
	b := newTab(t)
	b.show(heldSite(t, feedhtml.Policy{}, embeds(t)[0]))
	b.allow(feedhtml.YouTube)
	b.untilVisible("iframe", 1)
	b.run(`localStorage.setItem("feedhtml-consent", "[]"); dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }))`)
	b.until(`!document.querySelector("iframe")`)
}

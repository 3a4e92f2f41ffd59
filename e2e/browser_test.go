// Package e2e tests package page and the preview in Chromium. No request leaves the browser:
// each is intercepted and answered here, and no name resolves.
package e2e

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/page"
)

const readerHost = "reader.test"

type request struct {
	kind network.ResourceType
	url  string
}

// A fault is what goes wrong with a request.
type fault string

const (
	blocked fault = "blocked"
	hangs   fault = "hangs"
	emptied fault = "emptied" // as by a blocker that serves its own script
)

// A tab is a fresh browser with one page.
type tab struct {
	t      *testing.T
	ctx    context.Context
	mutex  sync.Mutex
	reader http.Handler
	others []request // to any host but the reader's

	offline bool                       // only the reader's host answers, as a service worker would
	faults  map[string]fault           // by URL
	hanging []fetch.EventRequestPaused // to be answered by mend
}

// watch records what a page must never do.
const watch = `window.violations = []; window.errors = [];
	addEventListener("securitypolicyviolation", (e) => violations.push(e.violatedDirective + " " + e.blockedURI));
	addEventListener("error", (e) => errors.push(e.message));
	addEventListener("unhandledrejection", (e) => errors.push(String(e.reason)));`

func newTab(t *testing.T) *tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		// Frames stay in the page's process, where their requests are intercepted too.
		chromedp.Flag("disable-site-isolation-trials", true), chromedp.Flag("disable-features", "IsolateSandboxedIframes,site-per-process"),
		chromedp.Flag("disable-back-forward-cache", true), // so that Back loads the page again, and restores its frames
		chromedp.Flag("autoplay-policy", "no-user-gesture-required"), chromedp.DisableGPU, chromedp.WindowSize(1000, 800))
	if path := os.Getenv("CHROMIUM"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, expire := context.WithTimeout(context.Background(), 10*time.Minute)
	ctx, stop := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); stop(); expire() })

	b := &tab{t: t, ctx: ctx, faults: map[string]fault{}}
	paused := chromedp.Events(ctx, fetch.RequestPaused)
	go func() {
		for event, err := range paused {
			if err != nil {
				return
			}
			b.answer(event)
		}
	}()
	b.must(chromedp.Call(ctx, fetch.Enable, fetch.EnableParams{}))
	b.must(chromedp.Call(ctx, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: watch}))
	return b
}

func (b *tab) must(_ any, err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) answer(event fetch.EventRequestPaused) {
	response := httptest.NewRecorder()
	b.mutex.Lock()
	problem := b.faults[event.Request.URL]
	switch u, err := url.Parse(event.Request.URL); {
	case err == nil && u.Host == readerHost:
		b.reader.ServeHTTP(response, httptest.NewRequest(http.MethodGet, u.String(), nil))
	case b.offline:
		problem = blocked
	case problem == hangs:
		b.hanging = append(b.hanging, event)
	default:
		b.others = append(b.others, request{event.ResourceType, event.Request.URL})
		standIn(response, event.ResourceType, event.Request.URL)
	}
	b.mutex.Unlock()

	switch problem {
	case hangs:
		return
	case blocked:
		_, _ = chromedp.Call(b.ctx, fetch.FailRequest, fetch.FailRequestParams{RequestID: event.RequestID, ErrorReason: network.ErrorReasonInternetDisconnected})
		return
	case emptied:
		response.Body = bytes.NewBufferString(";")
	}
	params := fetch.FulfillRequestParams{RequestID: event.RequestID, ResponseCode: int64(response.Code), Body: response.Body.Bytes()}
	for name := range response.Header() {
		params.ResponseHeaders = append(params.ResponseHeaders, &fetch.HeaderEntry{Name: name, Value: response.Header().Get(name)})
	}
	_, _ = chromedp.Call(b.ctx, fetch.FulfillRequest, params) // the page may have moved on
}

func (b *tab) spoil(url string, problem fault) { b.locked(func() { b.faults[url] = problem }) }

// mend ends every fault, and answers the requests that hung.
func (b *tab) mend() {
	var hung []fetch.EventRequestPaused
	b.locked(func() { clear(b.faults); hung, b.hanging = b.hanging, nil })
	for _, event := range hung {
		b.answer(event)
	}
}

func (b *tab) setOffline(offline bool) {
	b.t.Helper()
	b.locked(func() { b.offline = offline })
	b.must(chromedp.Call(b.ctx, network.OverrideNetworkState, network.OverrideNetworkStateParams{Offline: offline, DownloadThroughput: -1, UploadThroughput: -1}))
}

// requests returns the URLs asked of other hosts, of the given kinds or of all.
func (b *tab) requests(kinds ...network.ResourceType) (urls []string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, r := range b.others {
		if len(kinds) == 0 || slices.Contains(kinds, r.kind) {
			urls = append(urls, r.url)
		}
	}
	return urls
}

func (b *tab) locked(change func()) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	change()
}

// A site is a reader's page.
type site struct {
	policy feedhtml.Policy
	csp    page.CSP // nil for none
	config string   // a script that runs before ours
	body   string
}

func (b *tab) show(s site) {
	b.t.Helper()
	b.visit(s.handler())
}

func (s site) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/assets/", page.Handler(s.policy))
	mux.HandleFunc("/config.js", func(w http.ResponseWriter, _ *http.Request) { send(w, "text/javascript", s.config) })
	mux.HandleFunc("/captions", func(w http.ResponseWriter, _ *http.Request) { send(w, "text/vtt", captions) })
	mux.HandleFunc("/reader.css", func(w http.ResponseWriter, _ *http.Request) {
		send(w, "text/css", "body { margin: 0 } main { max-width: 600px; margin: 0 auto }")
	})
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		if s.csp != nil {
			w.Header().Set("Content-Security-Policy", s.csp.String())
		}
		send(w, "text/html", `<!DOCTYPE html><link rel="stylesheet" href="/assets/feedhtml.css"><link rel="stylesheet" href="/reader.css">`+
			`<script src="/config.js"></script><script src="/assets/feedhtml.js" defer></script>`+
			`<main>`+s.body+`</main><footer data-feedhtml-consents></footer>`)
	})
	return mux
}

func (b *tab) visit(reader http.Handler) {
	b.t.Helper()
	b.locked(func() { b.reader = reader })
	b.do(chromedp.Navigate("https://" + readerHost + "/"))
}

func send(w http.ResponseWriter, mediaType, content string) {
	w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
	_, _ = io.WriteString(w, content)
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.must(nil, chromedp.Do(b.ctx, steps...))
}

func eval[T any](b *tab, script string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	b.must(nil, err)
	return value
}

func (b *tab) run(statements string) {
	b.t.Helper()
	eval[bool](b, "(async () => {"+statements+"; return true })()")
}

// until waits for a condition in the page.
func (b *tab) until(condition string) {
	b.t.Helper()
	b.eventually(condition, func() bool { return eval[bool](b, "(async () => Boolean("+condition+"))()") })
}

func (b *tab) eventually(what string, holds func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("never true: %s\nrequests: %q", what, b.requests())
		}
	}
}

// untilVisible waits until n of the elements that a selector matches can be seen.
func (b *tab) untilVisible(selector string, n int) {
	b.t.Helper()
	b.until(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => e.checkVisibility()).length === %d`, selector, n))
}

// untilAnnounced waits until a screen reader has been told the text.
func (b *tab) untilAnnounced(text string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`document.querySelector("[role=status]").textContent === %q`, text))
}

// settle scrolls through the page, so that whatever is lazy has had its chance to load.
func (b *tab) settle() {
	b.t.Helper()
	b.run(`for (let y = 0; y < document.body.scrollHeight; y += 1500) { scrollTo(0, y); await new Promise(requestAnimationFrame) }
		scrollTo(0, 0); await new Promise((done) => setTimeout(done, 150))`)
}

func (b *tab) expectClean() {
	b.t.Helper()
	if problems := eval[[]string](b, "[...violations, ...errors]"); len(problems) > 0 {
		b.t.Errorf("violations and errors: %q", problems)
	}
}

func holding(p feedhtml.Policy) feedhtml.Policy {
	p.Hold = func(feedhtml.Service) bool { return true }
	return p
}

// posts sanitizes items as a reader does, once to store and once to show.
func posts(t *testing.T, p feedhtml.Policy, items ...feed.Item) string {
	t.Helper()
	var html strings.Builder
	for i, item := range items {
		ingest := p
		ingest.Hold = nil
		stored, err := ingest.Sanitize(item.HTML, item.Base)
		if err != nil {
			t.Fatal(err)
		}
		display := p
		display.IDPrefix = fmt.Sprintf("post-%d-", i)
		shown, _ := display.Show(stored.HTML)
		html.WriteString(`<div class="feedhtml">` + shown.HTML + `</div>`)
	}
	return html.String()
}

const testFeedFile = "../examples/reader/testfeed.xml"

func testFeed(t *testing.T) []feed.Item {
	t.Helper()
	data, _ := os.ReadFile(testFeedFile)
	parsed, err := feed.Parse(data, feed.Origin{})
	if err != nil {
		t.Fatal(err)
	}
	return parsed.Items
}

// embeds returns the test feed's two posts of embeds: the iframes, and the blockquotes.
func embeds(t *testing.T) []feed.Item { return testFeed(t)[4:6] }

package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml"
)

const (
	sampleFeed = `<rss version="2.0"><channel><title>&lt;/title>F</title><item><title>T &amp;lt;script></title><link>https://example.org/a/</link>
<description>&lt;h1>a&lt;/h1>&lt;h1>b&lt;/h1>&lt;script>alert(1)&lt;/script></description></item></channel></rss>`
	samplePage = `<link rel="alternate" type="application/rss+xml" title="RSS" href="/feed">`
)

// inSite makes the current directory a small built site.
func inSite(t *testing.T) {
	inFiles(t, map[string]string{
		"site/index.html": samplePage, "site/tags/go/INDEX.XML": sampleFeed, "site/sitemap.xml": "<urlset/>", "site/a.json": "{}",
		"site/.cache/old.xml": sampleFeed, "empty/a.txt": "", "failed/a.rss": "", "failed/b.xml": sampleFeed, "feed.xml": sampleFeed, "a,b.html": "<textarea>%\n::x</textarea>",
		"cut.xml": sampleFeed[:len(sampleFeed)-9], "dtd.xml": "<!DOCTYPE rss [<!ENTITY a 'b'>]>" + strings.Replace(sampleFeed, "<title>", "<title>&a;", 1), "a.css": "b{color:red}", "b.css": "b{margin:0}",
	})
}

type invocation struct {
	args, stdin string
	code        int
	output      []string // what standard output, followed by standard error, has in this order
}

func (c invocation) test(t *testing.T) {
	t.Helper()
	var stdout, stderr strings.Builder
	code := run(t.Context(), strings.Fields(c.args), strings.NewReader(c.stdin), &stdout, &stderr)
	all := "^" + filepath.ToSlash(stdout.String()) + "$" + stderr.String()
	rest := all
	for _, want := range c.output {
		var ok bool
		if _, rest, ok = strings.Cut(rest, want); !ok {
			t.Errorf("feedhtml %s: no %q in\n%.2000s", c.args, want, all)
			return
		}
	}
	if code != c.code {
		t.Errorf("feedhtml %s: exit status %d, want %d\n%.2000s", c.args, code, c.code, all)
	}
}

func TestCommands(t *testing.T) {
	inSite(t)
	const video = `<iframe src="https://player.vimeo.com/video/1"></iframe>`
	for _, c := range []invocation{
		{"--version", "", 0, []string{"^feedhtml version"}},
		{"sanitize --help", "", 0, []string{"--jsonl"}},
		{"", "", 2, []string{"^$Usage"}},
		{"clean", "", 2, []string{"unknown command"}},
		{"sanitize --bogus", "", 2, []string{"unknown flag", "sanitize --help"}},
		{"sanitize missing", "", 2, []string{"missing"}},

		{"sanitize --link /p/ --feed-url https://example.org/f", "<img src=a>", 0, []string{`^<img src="https://example.org/p/a">$`}},
		{"sanitize", "\xff\xfe<\x00b\x00>\x00\xe9\x00", 0, []string{"^<b>é</b>$"}},
		{"sanitize", "<b>\xe9", 0, []string{"^<b>é</b>$"}},
		{"sanitize", strings.Repeat(" ", 2000) + "é", 0, []string{" é$"}},
		{"sanitize --truncate 12 --extended", "<abbr>one two", 0, []string{"^$", "truncated"}},
		{"sanitize --hold Vimeo,x", video, 0, []string{"External content from Vimeo"}},
		{"sanitize --hold youtube", video, 0, []string{"^<iframe src="}},
		{"sanitize --hold vimoe", video, 2, []string{"vimeo", `not "vimoe"`}},
		{"sanitize --player tube.example.org/e/ --hold all", `<iframe src="//tube.example.org/e/1">`, 0, []string{"from tube.example.org"}},
		{"sanitize", strings.Repeat("a", feedhtml.MaxSize+1), 2, []string{"^$", "16 MiB"}},
		{"sanitize feed.xml", "", 0, []string{
			`^{"id":"https://example.org/a/","link":"https://example.org/a/","title":"T <script>","html":"<h1>a</h1><h1>b</h1>","services":[],"truncated":false}` + "\n$",
		}},
		{"sanitize cut.xml", "", 1, []string{`"html":"<h1>`, "$", "cut.xml: line 2: malformed XML"}},
		{"sanitize dtd.xml", "", 1, []string{`^{"id":`, "remove the <!DOCTYPE>"}},
		{"sanitize site/sitemap.xml", "", 2, []string{"^$", "not a feed"}},
		{"sanitize --jsonl", "\ufeff{\"id\":1,\"title\":\"<em>a\"}\r\n\n{\n[]\n{\"id\":\"b\",\"html\":7}\n{\"html\":\"<i>\"}", 1, []string{
			`^{"id":1,"link":"","title":"a",`, `{"id":"","error":"line 3:`, "line 4: not a JSON object", `{"id":"b","error":"line 5: \"html\" must be a string`, `"<i></i>"`,
		}},

		{"check --all feed.xml", "", 0, []string{"\nfeed.xml:2:14: warning: <h1>", "[h1]", "\n    | <h1>\n    1 more: 2:30\n    fix: ", "0 errors, 3 warnings, 0 notes in 1 file\n"}},
		{"check --fail-on warning feed.xml", "", 1, nil},
		{"check --fail-on note --ignore h1,script-removed feed.xml", "", 0, []string{"^0 errors, 0 warnings"}},
		{"check --ignore h7 feed.xml", "", 2, []string{`no rule "h7"`}},
		{"check --format xml feed.xml", "", 2, []string{"--format must be"}},
		{"check --format json -", sampleFeed, 0, []string{`^{"file":"-","item":"https://example.org/a/","line":2,"column":14,"rule":"h1","severity":"warning","message":`}},
		{"check --format github a,b.html", "", 1, []string{"^::error file=a%2Cb.html,line=1,col=1,endColumn=10,title=content-removed::<textarea> is removed", "%0A<textarea>%0AFix:"}},
		{"check missing dtd.xml", "", 2, []string{"[feed-dtd]", "[h1]", "1 could not be checked", "$", "missing"}},
		{"check cut.xml", "", 1, []string{"^cut.xml:2:", "[feed-malformed]"}},
		{"check site", "", 0, []string{"site/index.html:1:1", "site/tags/go/INDEX.XML:2:14", "in 2 files\n"}},
		{"check failed", "", 2, []string{"[h1]", "$", "a.rss is empty"}},
		{"check empty", "", 2, []string{"no feed was found"}},

		{"discover --link https://example.org/a site/index.html", "", 0, []string{"^https://example.org/feed\tapplication/rss+xml\tRSS\n$"}},
		{"discover --format json -", samplePage, 0, []string{`^{"url":"/feed","title":"RSS","type":"application/rss+xml"}`}},
		{"discover feed.xml", "", 1, []string{"^$", "a feed itself"}},
		{"inline --css a.css", "<b>a</b>", 0, []string{`^<b style="color:red">a</b>$`}},
		{"inline --css a.css --css b.css", "<b>a</b>", 0, []string{`^<b style="color:red;margin:0">a</b>$`}},
		{"inline --css a.css --css feed.xml", "", 2, []string{"^$", "feed.xml: the stylesheet does not parse"}},
		{"inline --css a.css", sampleFeed, 2, []string{"^$", "feedhtml fix --css"}},
		{"inline", "<style>b{</style>", 2, []string{"<style> element 1 does not parse: line 1"}},
	} {
		c.test(t)
	}
}

// serveSite serves a page, its feed and some faults on loopback.
func serveSite(t *testing.T) *httptest.Server {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		switch r.URL.Path {
		case "/":
			_, _ = io.WriteString(w, samplePage)
		case "/loop":
			_, _ = io.WriteString(w, strings.Replace(samplePage, "/feed", "/loop", 1))
		case "/feed":
			_, _ = io.WriteString(w, sampleFeed)
		case "/slow":
			<-r.Context().Done()
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server
}

func TestURLs(t *testing.T) {
	server := serveSite(t)
	for _, c := range []invocation{
		{"check " + server.URL, "", 0, []string{"[page-feed-title]", server.URL + "/feed:1:1: warning: served as text/html", "[h1]"}},
		{"check " + strings.TrimPrefix(server.URL, "http://"), "", 0, []string{"[h1]"}},
		{"check " + server.URL + "/gone", "", 2, []string{"404 Not Found"}},
		{"check --timeout 50ms " + server.URL + "/slow", "", 2, []string{"timed out"}},
		{"discover " + server.URL, "", 0, []string{"^" + server.URL + "/feed\t"}},
	} {
		c.test(t)
	}
}

func TestAPublicSiteCannotLeadToAPrivateAddress(t *testing.T) {
	if mayFollow("https://example.org/", "http://0x7f.1/") == nil || mayFollow("http://localhost/", "http://127.0.0.1/") != nil {
		t.Error("mayFollow is wrong")
	}
}

// start runs a command until the test ends, and returns its standard input and output.
func start(t *testing.T, args ...string) (io.Writer, *bufio.Reader) {
	stdin, input := io.Pipe()
	output, stdout := io.Pipe()
	ctx, cancel := context.WithCancel(t.Context())
	code := make(chan int)
	go func() { code <- run(ctx, args, stdin, stdout, stdout) }()
	t.Cleanup(func() {
		cancel()
		_ = input.Close()
		if got := <-code; got != exitOK {
			t.Errorf("exit status %d", got)
		}
	})
	return input, bufio.NewReader(output)
}

func TestCoprocessAnswersEachLineAtOnce(t *testing.T) {
	input, output := start(t, "sanitize", "--jsonl")
	for range 2 {
		_, _ = io.WriteString(input, `{"html":"<b>"}`+"\n")
		if line, _ := output.ReadString('\n'); !strings.Contains(line, "<b></b>") {
			t.Errorf("got %q", line)
		}
	}
}

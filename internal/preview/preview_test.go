package preview

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/text/encoding/unicode"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

func rss(channel string, items ...string) string {
	return "<rss version=\"2.0\"><channel><title>Blog</title>" + channel + "\n" + strings.Join(items, "\n") + "\n</channel></rss>"
}

func item(link, body string) string {
	return "<item><title>Post</title><link>" + link + "</link><description><![CDATA[" + body + "]]></description></item>"
}

func mustRead(t *testing.T, p Preview) *version {
	t.Helper()
	v, err := p.read(p.Data)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func written(t *testing.T, p Preview) string {
	t.Helper()
	page, err := p.Page()
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := page.Write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func (r report) all() (findings []finding) {
	for _, g := range r.Groups {
		findings = append(findings, g.Findings...)
	}
	return findings
}

// rules lists a version's errors and warnings.
func (v *version) rules() string {
	findings := v.Own.all()
	for _, p := range v.Posts {
		findings = append(findings, p.all()...)
	}
	var rules []string
	for _, f := range findings {
		if f.Severity > feedhtml.Note {
			rules = append(rules, string(f.Rule))
		}
	}
	return strings.Join(rules, " ")
}

func fetched(url, data string) Preview {
	return Preview{Data: []byte(data), Asked: url, Origin: feed.Origin{URL: url, ContentType: "application/rss+xml"}}
}

const size = ` width="9" height="9"`

func TestADevelopmentServersFeed(t *testing.T) {
	const body = `<img src="SITE/a.png"` + size + `><img src="b.png" alt=""` + size + `><a href="SITE/b/">Next</a>
		<a href="http://localhost:6060/debug/">Profile</a><img src="http://192.168.1.1/c.png" alt=""` + size + `>
		<audio controls src="http://example.org/d.mp3"></audio>`
	for _, c := range []struct{ url, site string }{
		{"http://localhost:1313/index.xml", "http://localhost:1313"},
		{"http://127.0.0.1:1313/index.xml", "http://LOCALHOST:1313"},
		{"http://localhost:4000/feed.xml", "http://0.0.0.0:4000"},
		{"http://[::1]:8080/feed.xml", "http://[::1]:8080"},
		{"http://localhost:3000/feed.xml", "http://127.0.0.1:8080"},
		{"https://blog.localhost/feed.xml", "https://blog.localhost"},
	} {
		source := rss("<link>"+c.site+"/</link>", item(c.site+"/é/", strings.ReplaceAll(body, "SITE", c.site)))
		utf16, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(source)
		for _, data := range []string{source, "\ufeff" + source, utf16} {
			p := fetched(c.url, data)
			v, site := mustRead(t, p), strings.ToLower(c.site)
			if got, want := v.rules(), "url-private url-private img-alt url-relative insecure-media"; got != want {
				t.Fatalf("%s: got %s, want %s", c.url, got, want)
			}
			shown := v.Posts[0]
			urls := regexp.MustCompile(`https?://[^"]*`).FindAllString(string(shown.Body.HTML), -1)
			if want := []string{site + "/a.png", site + "/%C3%A9/b.png", site + "/b/", "http://example.org/d.mp3"}; !slices.Equal(urls, want) || shown.Link != site+"/%C3%A9/" {
				t.Errorf("%s: the post at %q has %q, want %q", c.url, shown.Link, urls, want)
			}
			if strings.Contains(written(t, p), ".zz") {
				t.Errorf("%s: a stand-in is on the page", c.url)
			}
		}
	}
}

func TestOnlyAFeedFromLoopbackMayShowLoopback(t *testing.T) {
	const local = "http://localhost:1313/index.xml"
	data := rss(`<link>http://localhost:1313/</link><link xmlns="http://www.w3.org/2005/Atom" rel="self" href="`+local+`"/>`,
		item("http://localhost:1313/a/", `<img src="http://localhost:1313/a.png"><img src="b.png"><a href="/c/">C</a>`),
		item("/b/", `<img src="b.png">`))
	for name, from := range map[string]struct{ asked, origin string }{
		"a file":                   {"", ""},
		"a file with --link":       {"", local},
		"a public feed":            {"https://example.org/feed", "https://example.org/feed"},
		"a feed on the network":    {"http://192.168.1.5:1313/feed", "http://192.168.1.5:1313/feed"},
		"a redirect to loopback":   {"http://192.168.1.5/feed", local},
		"a redirect from loopback": {local, "https://example.org/feed"},
		"a name like loopback's":   {"http://localhost.example.org:1313/", "http://localhost.example.org:1313/"},
	} {
		v := mustRead(t, Preview{Data: []byte(data), Asked: from.asked, Origin: feed.Origin{URL: from.origin}, Policy: feedhtml.Extended()})
		for _, p := range v.Posts {
			if shown := p.Link + string(p.Body.HTML); strings.Contains(shown, "localhost:") || strings.Contains(shown, "192.168") {
				t.Errorf("%s: shows %s", name, shown)
			}
		}
		if !strings.Contains(v.rules(), "url-private") {
			t.Errorf("%s: the findings are %s", name, v.rules())
		}
	}
}

func TestFindingsOnRelativeURLsMatchWhatIsShown(t *testing.T) {
	post := item("/posts/a/", `<img src="a.png" alt=""`+size+`>`)
	for _, c := range []struct{ name, channel, url, image, rules string }{
		{"no URL at all", "", "", "", "url-unresolved item-link-relative"},
		{"a private URL", "", "http://localhost:1313/index.xml", "", "url-private item-link-relative"},
		{"the site's URL", "<link>https://example.org/</link>", "", "https://example.org/posts/a/a.png", "item-link-relative url-relative"},
		{"the feed's URL", "<link>https://example.org/</link>", "https://example.com/feed", "https://example.com/posts/a/a.png", "item-link-relative url-relative"},
	} {
		v := mustRead(t, Preview{Data: []byte(rss(c.channel, post)), Origin: feed.Origin{URL: c.url}})
		image := regexp.MustCompile(`http[^"]*`).FindString(string(v.Posts[0].Body.HTML))
		if image != c.image || v.rules() != c.rules {
			t.Errorf("%s: got %q with %s, want %q with %s", c.name, image, v.rules(), c.image, c.rules)
		}
		if isAssumed := c.name == "the site's URL"; isAssumed != (len(v.Notices) > 0) {
			t.Errorf("%s: the notices are %q", c.name, v.Notices)
		}
	}
}

func TestPostsPastTheLimitAreCounted(t *testing.T) {
	var items []string
	for i := range maxPosts + 1 {
		items = append(items, item("https://example.org/"+strconv.Itoa(i), "Fine"))
	}
	items[maxPosts] = item("https://example.org/last", `<a href="http://10.0.0.1/">a</a>`)
	v := mustRead(t, Preview{Data: []byte(rss("", items...))})
	if len(v.Posts) != maxPosts || v.Total.problems() != 1 || len(v.Notices) != 1 || !strings.Contains(v.Notices[0], "2000 of 2001") {
		t.Errorf("got %d posts, the tally %v and the notices %q", len(v.Posts), v.Total, v.Notices)
	}
}

func TestACutOffFeedNamesTheLine(t *testing.T) {
	for _, whole := range []string{
		rss("", item("https://example.org/a/", "First"), item("https://example.org/b/", "Second")),
		`{"version":"https://jsonfeed.org/version/1.1","title":"Blog","items":[` + "\n" +
			`{"id":"a","url":"https://example.org/a/","content_html":"First"},` + "\n" + `{"id":"b","url":"https://example.org/b/","content_html":"Second"}]}`,
	} {
		for _, after := range []string{"org/b", "Sec", "Second"} {
			page := written(t, Preview{Data: []byte(whole[:strings.Index(whole, after)+len(after)])})
			if !regexp.MustCompile(`(?s)data-rule="feed-malformed".{0,600}line 3:\d`).MatchString(page) || !strings.Contains(page, ">First</div>") {
				t.Errorf("cut after %q: no line 3, or no first post, in\n%s", after, page[strings.Index(page, "<main"):strings.Index(page, "</main>")])
			}
		}
	}
}

func TestMisnamedItemsAreNotNoProblems(t *testing.T) {
	for _, data := range []string{
		rss("", "<post><title>A</title></post>"),
		`<feed xmlns="http://www.w3.org/2005/Atom"><title>Blog</title><id>a:b</id><article><title>A</title></article></feed>`,
	} {
		if page := written(t, Preview{Data: []byte(data)}); !strings.Contains(page, `data-rule="feed-empty"`) || strings.Contains(page, "No problems") {
			t.Errorf("%s\nshows %s", data, page[strings.Index(page, "<header"):strings.Index(page, "</main>")])
		}
	}
}

// elements returns those of a page, with what waits in its templates.
func elements(t *testing.T, page string) (all []*html.Node) {
	t.Helper()
	document, err := html.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	for n := range document.Descendants() {
		if n.Type == html.ElementNode {
			all = append(all, n)
		}
	}
	return all
}

func TestFeedTextStaysText(t *testing.T) {
	const attack = `"'></template></style></script></title><x-evil onclick=evil()><script>evil()</script>`
	inXML, inValue := html.EscapeString(html.EscapeString(attack)), html.EscapeString(attack)
	body := fmt.Sprintf(`<img src="%s" id="%[1]s"><svg aria-label="%[1]s"></svg><h1>%[1]s</h1><a href="#%[1]s" id="panel">a</a>%s`, inValue, attack)
	data := strings.Replace(rss("", item("https://example.org/"+inValue, body)), ">Blog<", ">"+inXML+"<", 1)
	data = strings.Replace(data, "<title>Post</title>", "<title>"+inXML+"</title><pubDate>"+inValue+"</pubDate>", 1)

	var failure strings.Builder
	if err := WriteFailure(&failure, fmt.Errorf("%s", attack)); err != nil {
		t.Fatal(err)
	}
	for page, want := range map[string]int{written(t, Preview{Source: attack, Data: []byte(data)}): 1, failure.String(): 0} {
		scripts := 0
		for _, n := range elements(t, page) {
			if n.Data == "script" {
				scripts++
			}
			if n.Data == "x-evil" || slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return strings.HasPrefix(a.Key, "on") }) {
				t.Errorf("the page has <%s %v>", n.Data, n.Attr)
			}
		}
		if scripts != want || !strings.Contains(page, "&lt;x-evil onclick") {
			t.Errorf("the page has %d scripts, want %d, and the words", scripts, want)
		}
	}
}

func TestThePageRunsOnlyItsOwnScript(t *testing.T) {
	policy := Preview{Policy: feedhtml.Extended()}.CSP().String()
	for _, want := range []string{`script-src 'sha256-[^']+'( https://\S+)*;`, `default-src 'none'`, `base-uri 'none'`, `form-action 'none'`} {
		if !regexp.MustCompile(want).MatchString(policy) {
			t.Errorf("no %s in %s", want, policy)
		}
	}
}

func TestEveryFindingLinksToAnElementOfThePage(t *testing.T) {
	data := rss("<link>/</link>", strings.Replace(item("/a/", `<h1 id="50%">A</h1><big>B</big><svg></svg>`), ">Post<", ">A &lt;b>B&lt;/b><", 1))
	ids, targets := map[string]bool{}, []string(nil)
	for _, n := range elements(t, written(t, Preview{Data: []byte(data)})) {
		for _, a := range n.Attr {
			if fragment, isInPage := strings.CutPrefix(a.Val, "#"); a.Key == "href" && isInPage {
				targets = append(targets, weburl.Unescape(fragment))
			} else if a.Key == "id" {
				ids[a.Val] = true
			}
		}
	}
	for _, id := range targets {
		if !ids[id] {
			t.Errorf("nothing has the id %q", id)
		}
	}
	for _, id := range []string{"title-of-post-1", "post-1-50%", "feed"} {
		if !slices.Contains(targets, id) {
			t.Errorf("nothing links to %q", id)
		}
	}
}

func TestFindingsInASummaryAreMarkedThere(t *testing.T) {
	post := mustRead(t, Preview{Data: []byte(`<feed xmlns="http://www.w3.org/2005/Atom"><entry>
		<summary type="html">&lt;h1>Short&lt;/h1></summary><content type="html">&lt;p>Long&lt;/p></content></entry></feed>`)}).Posts[0]
	i := slices.IndexFunc(post.all(), finding.InSummary)
	if i < 0 || post.Summary == nil || string(post.Summary.HTML) != `<h1 id="`+post.all()[i].Mark+`">Short</h1>` {
		t.Errorf("the summary is %v, with %v", post.Summary, post.all())
	}
	if post.Label != "Long" {
		t.Errorf("a post without a title is listed as %q", post.Label)
	}
}

func TestHeldMediaAreNeitherNamedNorAllowed(t *testing.T) {
	const body = `<img src="https://cdn.example.org/a.png" srcset="https://cdn.example.org/b.png 2x">
		<video poster="https://cdn.example.org/c.png"><source src="https://cdn.example.org/d.mp4"></video>`
	for _, hold := range []bool{false, true} {
		p := Preview{Data: []byte(rss("", item(link, body))), HoldMedia: hold}
		page, sources, remote := written(t, p), 0, 0
		for _, n := range elements(t, page) {
			for _, a := range n.Attr {
				if a.Key == "src" || a.Key == "srcset" || a.Key == "poster" {
					sources++
					remote += strings.Count(a.Val, "cdn.example.org")
				}
			}
		}
		if sources != 8 || (remote == 0) != hold { // four in each version
			t.Errorf("HoldMedia is %v, and %d of %d sources are remote", hold, remote, sources)
		}
		if strings.Contains(page, "img-src data:; media-src data:;") != hold {
			t.Errorf("HoldMedia is %v, and the CSP is %s", hold, p.CSP())
		}
	}
}

func TestAnEmptyBodyIsNotNoProblems(t *testing.T) {
	for _, body := range []string{"", " \n", "<!-- later -->"} {
		page := written(t, Preview{Data: []byte(body), IsBody: true})
		if strings.Contains(page, "No problems") || !strings.Contains(page, "Nothing to read") {
			t.Errorf("%q shows %s", body, page[strings.Index(page, "<header"):strings.Index(page, "</main>")])
		}
	}
}

func TestThePageNamesTheReadersThatLoseSomething(t *testing.T) {
	page := written(t, Preview{Data: []byte(rss("", item(link, `<p>So <math><msqrt><mi>x</mi></msqrt></math>.</p>`)))})
	if !regexp.MustCompile(`(?s)data-rule="math-removed".{0,900}yarr`).MatchString(page) {
		t.Errorf("no reader is named in %s", page[strings.Index(page, "<main"):strings.Index(page, "</main>")])
	}
}

package preview

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

const link = "https://example.org/"

func shownBody(t *testing.T, body string, policy feedhtml.Policy) post {
	t.Helper()
	return mustRead(t, Preview{Data: []byte(body), IsBody: true, Origin: feed.Origin{URL: link}, Policy: policy}).Posts[0]
}

func TestMarks(t *testing.T) {
	for _, c := range []struct{ name, body, want, subject string }{
		{"an element that stays", `<h1>Big <b>news</b></h1>After`, `<h1 HERE>Big <b>news</b></h1>After`, "<h1> Big news"},
		{"one with an id of its own", `<h1 id="top">Big</h1>`, `<h1 HERE>Big</h1>`, "<h1> Big"},
		{"one that shares its id", `<p id="a">A</p><h1 id="a">B</h1>`, `<p id="post-1-a">A</p><span HERE></span><h1 id="post-1-a">B</h1>`, "<h1> B"},
		{"a declaration", `<p/style='color:red'>A`, `<p HERE style="color:red">A</p>`, "<p> A"},
		{"an image", `<img width=1 height=9 src="https://example.org/a/my%20desk.png?w=2">`, `<img HERE width="1" height="9" src="https://example.org/a/my%20desk.png?w=2">`, "<img> my desk.png"},
		{"a lazy image", `A<img data-src="/b.jpg">`, `A<span HERE></span><span></span>`, "<img> b.jpg"},
		{"a drawing", `A<svg width=400 height=300><style>a{}</style><text>Sales</text></svg>B`, `A<span HERE></span>B`, "<svg> Sales"},
		{"one without words", `<svg width=0 height=0></svg>A<svg width=400 height=300><rect width=9 height=9 /></svg>`, `<span id="post-1-feedhtml-pin-1"></span>A<span HERE></span>`, "<svg> no. 2"},
		{"a refused link", `<a href="http://localhost/">A</a>`, `<span HERE></span><span>A</span>`, "<a> A"},
		{"an unwrapped element", `A<big>B</big>`, `A<span HERE></span>B`, "<big> B"},
		{"a character", "A\u200bB", `A<span HERE></span>B`, ""},
		{"an unfinished tag", `A<b title="`, `A<span HERE></span>`, ""},
		{"a cell", `<table><tr><td width="900">A</table>`, `<table><tbody><tr><td HERE>A</td></tr></tbody></table>`, "<td> A"},
	} {
		post := shownBody(t, c.body, feedhtml.Policy{})
		f := post.all()[0]
		if got := strings.ReplaceAll(string(post.Body.HTML), `id="`+f.Mark+`"`, "HERE"); got != c.want || f.Subject != c.subject {
			t.Errorf("%s: got %s for %q, want %s for %q", c.name, got, f.Subject, c.want, c.subject)
		}
	}
}

func TestEveryRepeatHasItsOwnMarkAndName(t *testing.T) {
	const repeats = 28
	var body strings.Builder
	for i := range repeats {
		fmt.Fprintf(&body, `<img alt="%s" src="https://example.org/%d.png">`, strings.Repeat("long ", 50), i)
	}
	post := shownBody(t, body.String(), feedhtml.Policy{})
	if len(post.all()) != repeats {
		t.Fatalf("%d findings", len(post.all()))
	}
	for i, f := range post.all() {
		isMarked := regexp.MustCompile(fmt.Sprintf(`<img id="%s"[^>]*/%d.png"`, f.Mark, i)).MatchString(string(post.Body.HTML))
		if !isMarked || f.Subject != fmt.Sprintf("<img> %d.png", i) {
			t.Errorf("finding %d is on %q, at %q", i, f.Subject, f.Mark)
		}
	}
}

var anyMark = regexp.MustCompile(`<span id="post-1-` + pinID + `\d+"></span>| id="post-1-` + markID + `\d+"`)

func TestMarksChangeNothingElse(t *testing.T) {
	for _, body := range []string{
		"<xmp>A\u200bB</xmp>", // a pin would be shown as text
		`<li>A</li><script>b</script><li>C</li>`,
		`<img data-src="a.png"><noscript><img src="a.png"></noscript>`,
		`<svg width="400" height="300" onclick="a()"><rect width="9" height="9"/></svg>`,
		`<table><script>a</script><tr><!-- b --><td>C</td></tr></table>`,
		`<b class="a"><p>A</b>B</p>`,
		`<p id="feedhtml-pin-9">Forged</p>`,
	} {
		for _, policy := range []feedhtml.Policy{{}, feedhtml.Extended()} {
			body := `<h1>First</h1><big>A</big><br>` + body
			post := shownBody(t, body, policy)
			policy.IDPrefix = "post-1-"
			want, _ := policy.Sanitize(body, feedhtml.Base{Link: link})
			if got := anyMark.ReplaceAllString(string(post.Body.HTML), ""); got != want.HTML {
				t.Errorf("got  %s\nwant %s", got, want.HTML)
			}
			for _, f := range post.all() {
				if (f.Subject == "<h1> First" || f.Subject == "<big> A") && f.Mark == "" {
					t.Errorf("%s: %s has lost its mark to another", body, f.Subject)
				}
			}
		}
	}
}

func TestASubjectThatIsCutSaysSo(t *testing.T) {
	start := strings.Repeat("a", maxText)
	got := findPlaces("<p>"+start+"<b>more</b></p>", []int{0})[0].subject()
	if want := "<p> " + start + "…"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

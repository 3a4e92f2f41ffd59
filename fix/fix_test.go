package fix_test

import (
	"errors"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/inline"
)

var (
	update = flag.Bool("update", false, "rewrite the results in testdata/bodies.txtar")
	base   = feedhtml.Base{Link: "https://example.com/posts/a/"}
)

// fixed also requires that a second run changes nothing.
func fixed(t interface{ Fatalf(string, ...any) }, body string, base feedhtml.Base, o fix.Options) string {
	once, err := fix.Body(body, base, o)
	if err != nil {
		t.Fatalf("%q: %v", body, err)
	}
	if twice, err := fix.Body(once, base, o); twice != once || err != nil {
		t.Fatalf("%q gives\n%q, and then\n%q, %v", body, once, twice, err)
	}
	return once
}

func rulesIn(body string, base feedhtml.Base) (rules []feedhtml.Rule) {
	findings, _ := feedhtml.Check(body, base)
	for _, f := range findings {
		rules = append(rules, f.Rule)
	}
	return rules
}

func TestBodies(t *testing.T) {
	const path, arrow = "testdata/bodies.txtar", "\n==>\n"
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for i, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			body, want, _ := strings.Cut(strings.ReplaceAll(string(file.Data), "\r\n", "\n"), arrow)
			got := fixed(t, body, base, fix.Options{}) + "\n"
			if archive.Files[i].Data = []byte(body + arrow + got); got != want && !*update {
				t.Errorf("got  %swant %s", got, want)
			}
		})
	}
	if *update {
		if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestABodyWithNothingToFixStays(t *testing.T) {
	sheet, _ := inline.Parse("aside { margin: 0 } a { color: #00c }")
	for _, body := range []string{
		"", "Plain & simple",
		"<P ID='a'>It&rsquo;s<br/>\r\n<a href=https://EXAMPLE.com>fine</a> <a href=#a>1</a><ul><li>a<li>b</ul>",
		`<img alt='' src="https://example.com/a.png"/> <img src="https://example.com/b.png" width=1 height=2> <a href='http://localhost'>a</a>`,
		`<iframe width=4 height=3 src="https://www.youtube.com/embed/a"><a href="https://youtu.be/a">a</a></iframe>`,
		`<h1>A summary that is cut <a href="https://exa`,
		`<h1>a</h1><![CDATA[words]]>`,
	} {
		for _, o := range []fix.Options{{}, {Stylesheet: sheet}} {
			if got := fixed(t, body, base, o); got != body {
				t.Errorf("%q became %q", body, got)
			}
		}
	}
}

func TestAStylesheetAloneIsReasonToFix(t *testing.T) {
	sheet, _ := inline.Parse("blockquote { margin: 0 } h2 { font-style: italic }")
	for body, want := range map[string]string{
		"<blockquote>a</blockquote>":            `<blockquote style="margin:0">a</blockquote>`,
		"<h1>a</h1><canvas><h2>b</h2></canvas>": `<h2 style="font-style:italic">a</h2><canvas><h2>b</h2></canvas>`,
	} {
		if got := fixed(t, body, base, fix.Options{Stylesheet: sheet}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRelativeURLsStayWithoutAPublicBase(t *testing.T) {
	for _, link := range []string{"", "/posts/a/", "http://localhost:1313/a/"} {
		got := fixed(t, `<h1><a href="../b/">b</a> <a href="#c">c</a></h1>`, feedhtml.Base{Link: link}, fix.Options{})
		if want := `<h2><a href="../b/">b</a> <a href="#c">c</a></h2>`; got != want {
			t.Errorf("on %q: got %s", link, got)
		}
	}
}

func TestWhatIsTooLargeForADataURLStays(t *testing.T) {
	for rule, large := range map[feedhtml.Rule]string{
		"svg-removed":   `<svg viewBox="0 0 600 400"><title>a</title>` + strings.Repeat(`<path d="M0 0"/>`, 40_000) + `</svg>`,
		"data-url-size": `<img src="data:image/png;base64,` + strings.Repeat("A", 50_000) + `" alt="a">`,
	} {
		got := fixed(t, "<h1>a</h1>"+large+"b", base, fix.Options{})
		if got != "<h2>a</h2>"+large+"b" || !slices.Contains(rulesIn(got, base), rule) {
			t.Errorf("%s: got %.200s", rule, got)
		}
	}
}

func TestMoreFaultsThanCheckLists(t *testing.T) {
	got := fixed(t, strings.Repeat(`<h1 style="color:#111">a</h1><iframe src="https://player.simplecast.com/a"></iframe>`, 150), base, fix.Options{})
	if left := rulesIn(got, base); len(left) > 0 {
		t.Errorf("left: %v", left)
	}
}

func TestAnErrorLeavesTheBody(t *testing.T) {
	for want, body := range map[error]string{
		feedhtml.ErrTooLarge: "<h1>" + strings.Repeat("a", feedhtml.MaxSize),
		inline.ErrTooLarge:   "<style>b{margin:0}</style><h1>" + strings.Repeat("a", inline.MaxSize),
	} {
		if got, err := fix.Body(body, base, fix.Options{}); got != body || !errors.Is(err, want) {
			t.Errorf("got %.20s, %v; want %v", got, err, want)
		}
	}
}

func TestImageSizes(t *testing.T) {
	picture := &fstest.MapFile{Data: []byte(`<svg width="800" height="600"/>`)}
	o := fix.Options{SiteURL: "https://example.com/my%20blog", Files: fstest.MapFS{
		"a.svg": picture, "posts/é 1.svg": picture, "100%.svg": picture, "text.png": {Data: []byte("no picture")},
	}}
	const natural = `width="800" height="600"`
	for attrs, want := range map[string]string{
		`src="../a.svg"`:                               natural,
		`src="%C3%A9%201.svg?v=2"`:                     natural,
		`src="é 1.svg#top"`:                            natural,
		`src="../100%25.svg"`:                          natural,
		`srcset="../a.svg 1x"`:                         natural,
		`data-src="../a.svg"`:                          natural,
		`src="http://www.example.com/my%20blog/a.svg"`: natural,

		`src="../a.svg" width="400"`:         `width="400" height="300"`,
		`srcset="../a.svg 2x"`:               `width="400" height="300"`,
		`src="../a.svg" height="60px"`:       `height="60" width="80"`,
		`src="../a.svg" width="50%"`:         `style="width:50%;height:auto" ` + natural,
		`src="../a.svg" style="height:2em"`:  `style="height:2em;width:auto" ` + natural,
		`src="../a.svg" width=10 height=10"`: `width="10" height="10"`,

		`src="/a.svg"`:                        "", // beside the site
		`src="/my%20blog-2/a.svg"`:            "",
		`src="..%2F..%2Fa.svg"`:               "",
		`src="../text.png"`:                   "",
		`src="../missing.png"`:                "",
		`src="../posts"`:                      "",
		`src="//example.org/my%20blog/a.svg"`: "",
	} {
		got := fixed(t, `<img alt="" `+attrs+`>`, feedhtml.Base{Link: "https://example.com/my%20blog/posts/"}, o)
		if !strings.HasSuffix(got, want+">") || want == "" && strings.Contains(got, "width") {
			t.Errorf("%s: got %s, want %s", attrs, got, want)
		}
	}
}

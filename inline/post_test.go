package inline_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml/inline"
)

func ExampleSheet_AddToPost() {
	sheet, _ := inline.Parse(`p { margin: 0 } .note { font-style: italic } .tab { display: none }`)
	styled, _ := sheet.AddToPost(`<p class=note style="float: left">One</p><p class=tab>Two</p>`)
	fmt.Println(styled)
	// Output: <p class=note style="font-style:italic;float: left">One</p><p class=tab>Two</p>
}

// testPost takes the post that is wanted, with what must be added to it between « and ».
func testPost(t *testing.T, stylesheet, marked string) {
	t.Helper()
	var post, want strings.Builder
	for i, part := range strings.Split(strings.ReplaceAll(marked, "»", "«"), "«") {
		want.WriteString(part)
		if i%2 == 0 {
			post.WriteString(part)
		}
	}
	sheet, err := inline.Parse(stylesheet)
	if err != nil {
		t.Fatal(err)
	}
	for _, input := range []string{post.String(), want.String()} {
		if got, err := sheet.AddToPost(input); got != want.String() || err != nil {
			t.Errorf("%.200s\n from %.500s\n  got %.500s, %v\n want %.500s", stylesheet, input, got, err, want.String())
		}
	}
}

func TestAPostGetsWhatItsClassesSelect(t *testing.T) {
	for sheet, marked := range map[string]string{
		"p,p:not(.b),body>p,[class],:root p{margin:0}": `<p class=a>a</p>`,
		"#i{margin:0} .a b{padding:0}":                 `<p id=i class=a« style="margin:0"»><b« style="padding:0"»>a</b></p>`,
		":is(.a,b){margin:0}":                          `<p class=a« style="margin:0"»><b>a</b></p>`,
		`p[class*="lang-"]{margin:0}`:                  `<p class=lang-go« style="margin:0"»>a</p>`,
		".a{margin:0} p{margin:1px!important}":         `<p class=a>a</p>`,
		".side .a{margin:0}":                           `<p class=a>a</p>`,
		":root{--m:1px} .a{margin:var(--m)}":           `<p class=a« style="margin:1px"»>a</p>`,
		":root{--m:1px}":                               `<p style="«margin:1px;»margin:var(--m)">a</p>`,
		".a{margin:0!important;padding:0}":             `<P CLASS=a style="«padding:0;» MARGIN: 1px; font: 9px 'A'">a`,
		".a [style]{margin:0} .a b{padding:0}":         `<p class=a><b« style="padding:0"»>a</b></p>`,
		".a tbody{color:red}":                          `<table class=a><tr><td>a</table>`,
		"html{font-size:62.5%} .a{font-size:1.8rem}":   `<p class=a« style="font-size:18px"»>a</p>`,
		"b{padding:0}":                                 `<html><style>p{margin:0}</style><body><p« style="margin:0"»><b>a</b></body>`,
	} {
		testPost(t, sheet, marked)
	}
}

func TestAPostGetsNothingThatNeedsTheSite(t *testing.T) {
	for _, declarations := range []string{
		"display:none", "height:20px;overflow:hidden", "max-height:100px", "width:600px", "width:1px", "max-width:0",
		"font-size:0", "line-height:0", "white-space:nowrap;overflow:hidden", "list-style:none", "margin:0 -24px",
		"margin-left:60%", "padding:0 20em", "text-indent:-9999px", "color:transparent", "color:#333", "color:#fff",
		"color:#fff;background:url(a.png)", "color:#fff;background:linear-gradient(#000,#111)", "margin:calc(1px + 1vw)",
	} {
		testPost(t, ".a{"+declarations+"}", `<ol class=a><li>a</ol>`)
	}
	testPost(t, ".a{padding:1em} .b{display:block} span.a{background:0 0;padding:0}",
		`<pre><code class=a><span class=a« style="padding:0"»>a</span></code><code class="a b"« style="padding:1em;display:block"»>`)
	for declarations, added := range map[string]string{
		"width:50%;height:20em": "width:50%;height:auto",
		"height:1em":            "height:1em;width:auto",
		"margin:calc(1rem*(1 - 0)) calc(4px / 2) calc(1px + 2px)": "margin:1rem 2px 3px",
		"width:900px;margin:0": "margin:0",
		"height:100%;margin:0": "margin:0",
	} {
		testPost(t, ".a{"+declarations+"}", `<img class=a« style="`+added+`"»>`)
	}
}

func TestAPostsColoursSuitBothThemes(t *testing.T) {
	for sheet, marked := range map[string]string{
		".a{color:#9cf}":                       `<p class=a« style="color:#9cf;background-color:#222"»>a</p>`,
		".a{background:rgb(245, 245, 245)}":    `<p class=a« style="background-color:rgb(245, 245, 245);color:#000"»>a</p>`,
		".a{color:red}":                        `<p class=a« style="color:red"»>a</p>`,
		".a{color:navy}":                       `<p class=a« style="color:navy;background-color:#fff"»>a</p>`,
		".a{background:#123} a{color:#9cf}":    `<p class=a« style="background:#123;color:#fff"»><a« style="color:#9cf"»>a</a></p><a>b</a>`,
		".a{background:#eee} a{color:inherit}": `<p class=a« style="background:#eee;color:#000"»><a« style="color:#000;text-decoration:underline"»>a</a></p>`,
		".a{background:#123} .a b{color:#234}": `<p class=a« style="background:#123;color:#fff"»><b>a</b></p>`,
		".a{color:red} .b{background:#e11}":    `<p class=a« style="color:red"»><b class=b« style="background:#e11;color:#000"»>a</b></p>`,
		".a{background:#eee} code{color:#a00}": `<p class=a« style="background:#eee;color:#000"»><code« style="color:#a00;background-color:#eee"»>a</code></p>`,
		"body{color:#333} .a{background:#eef}": `<p class=a« style="background:#eef;color:#333"»>a</p>`,
		".a{background:rgb(0 0 0 / 5%)}":       `<p class=a« style="background:#0000000d"»>a</p>`,
	} {
		testPost(t, sheet, marked)
	}
}

func TestCodeGetsBothOfTheSitesColours(t *testing.T) {
	const dark = "color:#f8f8f2;background-color:#272822"
	for sheet, want := range map[string]string{
		".highlight{background:#272822;color:#f8f8f2}":                                  dark,
		"pre{background:#272822;color:#f8f8f2} .k{color:#f9c}":                          dark,
		"body{background:#272822;color:#f8f8f2} .k{color:#f9c}":                         dark,
		"pre{background:#272822} pre code{color:#f8f8f2} .k{color:#f9c}":                dark,
		".code{background:#272822;color:#f8f8f2}":                                       dark,
		".post h2{margin:0} .post pre{color:#f8f8f2;background:#272822} .k{color:#f9c}": dark,
		".dark h2{margin:0} .dark pre{background:#555} .k{color:#a00}":                  "color:#000;background-color:#fff",
		"body{color:#333;background:#fff} .k{color:#f9c}":                               "color:#fff;background-color:#222",
		"body{color:#333} pre{background:rgba(0,0,0,.2)} .k{color:#a00}":                "color:#333;background-color:#cccccc",
		"body{color:#eee;background:#222} .chroma{background:#00000080}":                "background:#00000080;color:#eee;background-color:#111111",
		".chroma{background:#f7f7f7} body{color:#123}":                                  "background:#f7f7f7;color:#123",
		"pre{background:#272822;color:#f8f8f2} .k{font-weight:bold}":                    "",
	} {
		parsed, err := inline.Parse(sheet)
		if err != nil {
			t.Fatal(err)
		}
		if want != "" {
			want = ` style="` + want + `"`
		}
		got, err := parsed.AddToPost(`<div class=highlight><pre class=chroma><code class=code><b class=k>a</b> b</code></pre></div>`)
		if !strings.Contains(got, "<pre class=chroma"+want+">") || err != nil {
			t.Errorf("%s\n got %s, %v\nwant %s", sheet, got, err, want)
		}
	}
}

func TestAUtilityFrameworksSite(t *testing.T) {
	sheet, err := os.ReadFile("testdata/utility.css")
	if err != nil {
		t.Fatal(err)
	}
	testPost(t, string(sheet), `<p class="intro"« style="font-size:1.25em"»>a</p>
<h2 id="b">b</h2><ol><li><a href="/">c</a></ol><p class="hidden md:block -mx-4">d</p>
<p class="p-4 edge tint"« style="padding:1rem;background-color:#fff7ed;border-left:4px solid #ddd;color:#345"»>
<a href="/"« style="color:#036"»>e</a></p>
<div class="stack"><p>f</p><p« style="margin-top:0.5rem"»>g</p></div>
<pre« style="color:#dde;background-color:#1e2a3a"»><code><span class="keyword"« style="color:#f9c"»>h</span></code></pre>`)
}

// largeSheet has about size bytes of utilities, of which each tenth has no class on its subject.
func largeSheet(size int) string {
	var sheet strings.Builder
	for i := 0; sheet.Len() < size; i++ {
		if i%10 == 0 {
			fmt.Fprintf(&sheet, ".gap-%d>:not([hidden])~:not([hidden]){margin-top:1px}", i)
		} else {
			fmt.Fprintf(&sheet, ".p-%d{padding:1px}", i)
		}
	}
	return sheet.String()
}

// longListing is a post with a list that the largeSheet spaces, and some lines of code.
func longListing(lines int) string {
	return `<ul class=gap-10><li>a<li« style="margin-top:1px"»>b</ul><pre>` +
		strings.Repeat("<span class=line><span class=k>a</span></span>\n", lines) + `</pre><p class=p-1« style="padding:1px"»>`
}

func TestALargeSheetAndALongListing(t *testing.T) {
	testPost(t, largeSheet(3<<20), longListing(5000))
}

// BenchmarkLargeSheet should show the same speed at both sizes.
func BenchmarkLargeSheet(b *testing.B) {
	for _, size := range []int{300_000, 3_000_000} {
		text, post := largeSheet(size), longListing(size/1000)
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			b.SetBytes(int64(len(text) + len(post)))
			for b.Loop() {
				sheet, _ := inline.Parse(text)
				_, _ = sheet.AddToPost(post)
			}
		})
	}
}

package inline_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml/inline"
)

func ExampleStyles() {
	body, _ := inline.Styles(`<pre><span class="k">func</span></pre>`, `pre .k { color: #c00; cursor: help } .k:hover { color: blue }`)
	fmt.Println(body)
	// Output: <pre style="color:#000;background-color:#fff"><span class="k" style="color:#c00">func</span></pre>
}

func ExampleParse() {
	sheet, _ := inline.Parse(`.note { border-left: 4px solid blue; background: #eef }`, `.note.bad { border-left-color: red }`)
	for _, body := range []string{`<p class=note>One</p>`, `<p class="note bad">Two</p>`} {
		styled, _ := sheet.Apply(body)
		fmt.Println(styled)
	}
	// Output:
	// <p class=note style="border-left:4px solid blue;background:#eef;color:#000">One</p>
	// <p class="note bad" style="background:#eef;border-left:4px solid red;color:#000">Two</p>
}

func ExampleSheet_Add() {
	sheet, _ := inline.Parse(`p { margin: 0; cursor: help }`)
	styled, _ := sheet.Add(`<p style="visibility:hidden">One</p>`)
	fmt.Println(styled)
	// Output: <p style="visibility:hidden;margin:0">One</p>
}

// testStyles checks the style that each sheet gives a paragraph.
func testStyles(t *testing.T, cases map[string]string) {
	t.Helper()
	for sheet, want := range cases {
		if want != "" {
			want = ` style="` + want + `"`
		}
		got, err := inline.Styles(`<div><p id=i class="c md:wide">a</p></div>`, sheet)
		if want = `<div><p id=i class="c md:wide"` + want + `>a</p></div>`; got != want || err != nil {
			t.Errorf("%s\n got %s, %v\nwant %s", sheet, got, err, want)
		}
	}
}

func TestLayersMediaAndNesting(t *testing.T) {
	testStyles(t, map[string]string{
		"@layer a{p{color:red}}":                                                                               "color:red",
		"p{color:red} @layer a{#i{color:blue}}":                                                                "color:red",
		"@layer a,b; @layer b{p{color:red}} @layer a{#i{color:blue}}":                                          "color:red",
		"@layer a{p{color:red} @layer b{#i{color:blue}}} @layer a.c{#i{color:green}}":                          "color:red",
		"@layer{#i{color:blue}} @layer{p{color:red}}":                                                          "color:red",
		"@layer a{p{color:red!important}} #i{color:blue!important}":                                            "color:red",
		"@MEDIA print, Screen{p{color:red}} @media print{p{color:blue}}":                                       "color:red",
		"@media screen and (min-width:9in){p{color:red}} @supports (a:b){p{margin:0}}":                         "",
		"@media (prefers-color-scheme: light){p{color:red}} @media (prefers-color-scheme:dark){p{color:blue}}": "color:red",
		"div{p{color:red} > .c{margin:0} b{height:1px}}":                                                       "color:red;margin:0",
		"p{div &{color:red} &.c{margin:0} @media screen{height:1px} &:hover{width:0}}":                         "height:1px;color:red;margin:0",
		`.md\:wide{color:red} .\63 {margin:0} p:not(:defined){display:none}`:                                   "color:red;margin:0",
		"div:has(> #i) p:not(:focus-visible){color:red} p:has(+ p){margin:0}":                                  "color:red",
	})
}

func TestHasLooksAtSiblingsAndDescendants(t *testing.T) {
	const body = `<h2>a</h2><p><i><b>b</b></i></p><hr>`
	for relative, want := range map[string]bool{
		"+ p": true, "+ hr": false, "~ hr": true, "+ p + hr": true, "+ p b": true, "+ p > b": false, "b": false,
	} {
		got, err := inline.Styles(body, "h2:has("+relative+"){margin:0}")
		if (got != body) != want || err != nil {
			t.Errorf(":has(%s) gives %s, %v", relative, got, err)
		}
	}
}

func TestOfRepeatedStyleElementsTheLastWins(t *testing.T) {
	for _, c := range []struct{ repeated, between, want string }{
		{"<style>p{color:red}</style>", "<style>p{color:blue}</STYLE >", "red"},
		{"<style>@layer a{p{color:red}}</style>", "<style>@layer b{p{color:blue}}</style>", "blue"},
	} {
		got, err := inline.Styles(c.repeated+c.between+c.repeated+"<p>", "")
		if want := `<p style="color:` + c.want + `">`; got != want || err != nil {
			t.Errorf("%s: got %s, %v; want %s", c.repeated, got, err, want)
		}
	}
}

func TestLonghandsAreFolded(t *testing.T) {
	testStyles(t, map[string]string{
		"p{border-left:4px solid blue} .c{border-left-color:red}":              "border-left:4px solid red",
		"p{border-left-color:red} .c{border-left:4px solid blue}":              "border-left:4px solid blue",
		"p{border:0 solid rgb(1, 2, 3)} .c{border-top-width:2px}":              "border:0 solid rgb(1, 2, 3);border-top:2px solid rgb(1, 2, 3)",
		"p{border-style:none dotted;border-right-color:red;border-color:blue}": "border-style:none dotted;border-color:blue",
		"p{border-inline-start:thin dashed}":                                   "border-left:thin dashed",
		"p{border-left-color:red}":                                             "",
		"p{border-radius:1px 2px;border-top-left-radius:0}":                    "border-radius:0 2px 1px 2px",
		"p{text-decoration:underline;text-decoration-color:red}":               "text-decoration:underline red",
		"p{color:#fff;background:url(a.png) no-repeat,#123 url('b c')}":        "color:#fff;background-color:#123",
		"p{color:#fff;background:#123 url(a);background-color:#456}":           "color:#fff;background-color:#456",
	})
}

func TestRemFollowsTheRoot(t *testing.T) {
	testStyles(t, map[string]string{
		"html{font-size:62.5%} p{font-size:1.6rem;margin:0 .5REM -1rem}": "font-size:16px;margin:0 5px -10px",
		":root{--s:20px;font-size:var(--s)} p{padding:calc(1rem + 1em)}": "padding:calc(20px + 1em)",
		"html{font-size:100%} p{font-size:1.6rem}":                       "font-size:1.6rem",
		"body{font-size:10px} p{font-size:1.6rem}":                       "font-size:1.6rem",
	})
}

func TestFallbacksStay(t *testing.T) {
	testStyles(t, map[string]string{
		"p{white-space:pre-wrap;white-space:-moz-pre-wrap;white-space:-o-pre-wrap}":  "white-space:pre-wrap",
		"p{white-space:pre-wrap} .c{white-space:-pre-wrap}":                          "white-space:pre-wrap",
		"p{width:100%;width:-webkit-fill-available}":                                 "width:100%",
		"p{max-width:100%;max-width:65ch;color:red;color:blue\\9}":                   "max-width:100%;color:red",
		"p{color:red;color:blue;margin:0;margin:-1px}":                               "color:blue;margin:-1px",
		"p{display:none;display:flex}":                                               "",
		"p{display:none} .c{display:-ms-flexbox}":                                    "",
		`@property --m{syntax:"*";initial-value:1px} p{margin:var(--m)}`:             "margin:1px",
		`@layer a{:root{--m:0}} @property --m{initial-value:1px} p{margin:var(--m)}`: "margin:0",
	})
}

func TestABackgroundComesWithATextColour(t *testing.T) {
	testStyles(t, map[string]string{
		"p{background:#f7f7f7}":                  "background:#f7f7f7;color:#000",
		"p{background-color:#123;color:inherit}": "background-color:#123;color:#fff",
		"body{color:#333} p{background:#eee}":    "background:#eee;color:#333",
		"body{color:#333} p{background:#222}":    "background:#222;color:#fff",
		"p{background:rgba(0,0,0,.05)}":          "background:rgba(0,0,0,.05)",
		"p{background:none}":                     "background:none",
	})
	for sheet, want := range map[string]string{
		"pre{color:#000}": `<pre style="color:#000;background-color:#fff"><b>a</b></pre>`,
		"pre{color:#eee;background:#111} b{background:#333}": `<pre style="color:#eee;background:#111"><b style="background:#333">a</b></pre>`,
	} {
		if got, err := inline.Styles("<pre><b>a</b></pre>", sheet); got != want || err != nil {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}

func TestOnlyStylesChange(t *testing.T) {
	const red = ` style="color:red"`
	cases := map[string]string{
		"<P CLASS='a'>&copy &nbsp;\r\n<!-- c --><B>a":                "<P CLASS='a'>&copy &nbsp;\r\n<!-- c --><B" + red + ">a",
		`<i style="margin: 0 ;">a</i>`:                               `<i style="margin: 0 ;">a</i>`,
		`<i id=a style="float:left" style="color:blue">a</i>`:        `<i id=a>a</i>`,
		`<i a style="float:left" =b>a</i>`:                           `<i a style="" =b>a</i>`,
		`<b a=>a</b>`:                                                `<b` + red + ` a=>a</b>`,
		`<p><b>a<p>b`:                                                `<p><b` + red + `>a<p>b`,
		`<table><tr><td>a</table>`:                                   `<table><tbody` + red + `><tr><td>a</table>`,
		`<svg><style>a{fill:red}</style><a style="fill:red"/></svg>`: `<svg><style>a{fill:red}</style><a style="fill:red"/></svg>`,
		`<svg><![CDATA[<html><body>]]></svg></html>`:                 `<svg><![CDATA[<html><body>]]></svg>`,
		`</body><svg><style><!-- a</style></svg>b`:                   `<svg><style><!-- a</style></svg>b`,
		`<<style></style>script>`:                                    `<<!---->script>`,
		`&l<style></style a="><img>">t;`:                             `&l<!---->t;`,
		`<<body>script>`:                                             `<<!---->script>`,
		`<body style="margin:0">a<img src=x onerror=f() `:            `<div style="margin:0">a</div><img src=x onerror=f() `,
		strings.Repeat("<font>", 600) + "<b>a":                       strings.Repeat("<font>", 600) + "<b" + red + ">a",
	}
	for _, name := range strings.Fields(`noscript noembed noframes iframe xmp textarea title plaintext script template
		svg math svg><script svg><noscript math><xmp svg><style svg><foreignObject><noscript`) {
		body := "<" + name + ">&lt;img src=x onerror=f()&gt;"
		cases["<b>a</b>"+body] = "<b" + red + ">a</b>" + body
	}
	for body, want := range cases {
		if got, err := inline.Styles(body, "b,tbody{color:red}"); got != want || err != nil {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}

func TestADroppedDeclarationStillHoldsTheSheetBack(t *testing.T) {
	const sheet = "p{display:none}"
	once, _ := inline.Styles(`<p style="display:flex">a</p>`, sheet)
	if twice, _ := inline.Styles(once, sheet); twice != once || !strings.HasSuffix(once, "--><p>a</p>") {
		t.Errorf("got %s, then %s", once, twice)
	}
	if other, _ := inline.Styles(once, "p{margin:0}"); !strings.Contains(other, "margin:0") {
		t.Errorf("another sheet gives %s", other)
	}
}

func TestAddForgivesErrorsInTheBody(t *testing.T) {
	got, err := new(inline.Sheet).Add("<style>} b{false;color:red;content:'a\n} {top:0} b{margin:0;</style><b>a</b>")
	if want := `<b style="color:red;margin:0">a</b>`; got != want || err != nil {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestCascade(t *testing.T) {
	for sheet, want := range map[string]string{
		"#i{color:red} .c{color:blue} p{color:green}":                                              "color:red;width:1px",
		"p{color:red} P{COLOR:blue}":                                                               "color:blue;width:1px",
		"p{color:red ! important; width:2px!important} #i{color:blue;width:3px}":                   "color:red;width:2px",
		"#i{width:3px} .c{margin-top:1px} p{margin:0}":                                             "margin:0;margin-top:1px;width:1px",
		"p{display:none} .c{display:flex;background:url('a;b')}":                                   "width:1px",
		"p::before,p:hover,p:focus-visible,p:not(a,b):first-child{color:red}":                      "color:red;width:1px",
		"p{color:red} :where(#i,:is(b)){color:blue;margin:0} :is(b,#i){height:1px} .c{height:2px}": "margin:0;color:red;height:1px;width:1px",
		":root{--a:red;--b:var(--a)} p{--a:blue;color:var(--b)}":                                   "color:red;width:1px",
		"p:after,p:visited{color:red}":                                                             "width:1px",
		"@import 'a'; @media (x){p{color:red}} @font-face{src:url(a)} p{top:0}":                    "width:1px",
		"\ufeff/* a */ p /* b */ {;color:/*;*/red;;\r\n &:hover{color:blue} };":                    "color:red;width:1px",
		":root{--a:var(--b);--b:red;--c:var(--c)} p{color:var(--a);top:var(--c)}":                  "color:red;width:1px",
		"p{color:var(--none, rgb(1,2,3));height:var(--none)}":                                      "color:rgb(1,2,3);width:1px",
	} {
		got, err := inline.Styles(`<p id="i" class="c" style="float:left;;width:1px">a</p>`, sheet)
		if want = `<p id="i" class="c" style="` + want + `">a</p>`; got != want || err != nil {
			t.Errorf("%s\n got %s, %v\nwant %s", sheet, got, err, want)
		}
	}
}

func TestSheetsInTheBody(t *testing.T) {
	for body, want := range map[string]string{
		`<style media="print, Screen">b{color:blue}</style><style media="print">b{color:black}</style><b>a</b>`:            `<b style="color:blue">a</b>`,
		`<html><head><style>.n{margin:0}html{color:red}</style></head><body class="n">a</body><!-- b --></html><!-- c -->`: `<div style="color:red;margin:0">a</div>`,
	} {
		if got, err := inline.Styles(body, "b{color:red}"); got != want || err != nil {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for sheet, want := range map[string]string{
		"\np{color:red\n":       "line 2: this { is never closed",
		"p{}\n}":                "line 2: a } has no {",
		"p{color red}":          `line 1: "color red" is not of the form`,
		"color:red;":            "outside any rule",
		"{}":                    "no selector",
		"p":                     "has no { after it",
		"/* a":                  "a comment is never closed",
		"p{content:'a\n}":       "a string is never closed",
		"p{background:url(a b)": "url( is malformed",
	} {
		if _, err := inline.Styles("", sheet); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", sheet, err, want)
		}
	}
	large := strings.Repeat(" ", inline.MaxSheetSize+1)
	for _, args := range [][2]string{{large[:inline.MaxSize+1], ""}, {"", large}} {
		if _, err := inline.Styles(args[0], args[1]); !errors.Is(err, inline.ErrTooLarge) {
			t.Errorf("got %v", err)
		}
	}
}

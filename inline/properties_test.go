package inline_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/andybalholm/cascadia"
	douceur "github.com/aymerick/douceur/parser"
	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/feedhtml-go/feedhtml/inline"
	"github.com/feedhtml-go/feedhtml/internal/testkit/peak"
	"github.com/feedhtml-go/feedhtml/internal/testkit/soup"
)

// TestMain seeds the property tests. -rapid.seed and -rapid.checks override it.
func TestMain(m *testing.M) {
	soup.Seed(500)
	m.Run()
}

const busySheet = `* { --a: 1px } p, li:first-child { margin: var(--a) !important } div > *, [style] { display: none }
	b, td, a { background: #eee url(a); border-left: solid; font: bold 9px a } #n { border-left-color: red; padding: 1% }`

func parsePage(t *rapid.T, body string) *html.Node {
	page, err := html.ParseWithOptions(strings.NewReader("<!DOCTYPE html><body>"+body), html.ParseOptionEnableScripting(false))
	if err != nil {
		t.Fatal(err)
	}
	return page
}

// unstyled returns the elements and the text of a body, as another parser reads them.
func unstyled(t *rapid.T, body string) string {
	var out strings.Builder
	for n := range parsePage(t, body).Descendants() {
		switch {
		case n.Data == "style" || n.Parent.Data == "style":
		case n.Type == html.TextNode:
			out.WriteString(strings.Join(strings.Fields(n.Data), ""))
		case n.Type == html.ElementNode:
			fmt.Fprintf(&out, "<%s %v>", n.Data, slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "style" }))
		}
	}
	return out.String()
}

func TestInliningTwiceIsInliningOnce(t *testing.T) {
	sheet, err := inline.Parse(busySheet)
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		body := strings.ReplaceAll(soup.HTML().Draw(t, "body"), "<style>s<", "<style>p{margin:0!important}<")
		for _, apply := range []func(string) (string, error){sheet.Apply, sheet.Add} {
			once, err := apply(body)
			if twice, _ := apply(once); err != nil || twice != once {
				t.Fatalf("%v\n once %q\ntwice %q", err, once, twice)
			}
		}
	})
}

func TestAPostOnlyGainsDeclarationsAndOnlyOnce(t *testing.T) {
	const sheet = `<style>` + busySheet + ` pre, code, td { color: #eee } div, b { background: #123 } img { width: 50% }</style>`
	rapid.Check(t, func(t *rapid.T) {
		body := sheet + soup.HTML().Draw(t, "body")
		once, err := new(inline.Sheet).AddToPost(body)
		twice, _ := new(inline.Sheet).AddToPost(once)
		if err != nil || twice != once {
			t.Fatalf("%v\n once %q\ntwice %q", err, once, twice)
		}
		before, after := html.NewTokenizer(strings.NewReader(body)), html.NewTokenizer(strings.NewReader(once))
		for before.Next() != html.ErrorToken {
			after.Next()
			before.NextIsNotRawText() // a tokenizer alone cannot tell where raw text is markup, as in math
			after.NextIsNotRawText()
			was, oldStyle := withoutStyle(before.Token())
			is, newStyle := withoutStyle(after.Token())
			if is != was || !strings.HasSuffix(newStyle, oldStyle) {
				t.Fatalf("%s with %q became %s with %q", was, oldStyle, is, newStyle)
			}
		}
	})
}

// withoutStyle returns a token as HTML without its style attribute, and that attribute's value.
func withoutStyle(token html.Token) (rest, style string) {
	if i := slices.IndexFunc(token.Attr, func(a html.Attribute) bool { return a.Key == "style" }); i >= 0 {
		style = token.Attr[i].Val
		token.Attr = slices.Delete(token.Attr, i, i+1)
	}
	return token.String(), style
}

func TestNoMarkupIsMadeOrLost(t *testing.T) {
	// Formatting elements stay out of the sheet: a browser reopens at most three that are alike.
	// The other parser errs on some templates and captions.
	rapid.Check(t, func(t *rapid.T) {
		body := strings.NewReplacer("<style>s</style>", "", "<template", "<q", "<caption", "<q").Replace(soup.HTML().Draw(t, "body"))
		styled, err := inline.Styles(body, `p, div, span, li, td, tbody, img, noscript, xmp, iframe { list-style-type: "</noscript><img>" }`)
		if got, want := unstyled(t, styled), unstyled(t, body); err != nil || got != want {
			t.Fatalf("%v\n%q\n got %s\nwant %s", err, styled, got, want)
		}
	})
}

func TestSelectorsMatchAsAnotherEngine(t *testing.T) {
	simple := rapid.SampledFrom(strings.Fields(`* div span q .a .b div.a [title] [title^=x] [title|=x] [class~=b] [title$='y'] [title*="-"] :empty
		:first-child :last-child :only-child :first-of-type :only-of-type :nth-child(odd) :nth-last-child(-n+2) :nth-of-type(2)
		:nth-last-of-type(3n-1) :not(.a) :not(div>q,.b) :has(q) :has(.a,.b)`))
	piece := rapid.SampledFrom([]string{"<div>", "<div class=a>", "<span class='b a'>", "<q title=x-y>", "<q class=b>", "</div>", "</span>", "</q>", "</q>", "t"})
	rapid.Check(t, func(t *rapid.T) {
		selector := simple.Draw(t, "first")
		for range rapid.IntRange(0, 3).Draw(t, "more") {
			selector += rapid.SampledFrom([]string{" ", " > ", "+", " ~ "}).Draw(t, "combinator") + simple.Draw(t, "next")
		}
		selector = "main " + selector
		body := "<main>" + strings.Join(rapid.SliceOfN(piece, 10, 40).Draw(t, "body"), "")
		styled, err := inline.Styles(body, selector+"{margin:0}")
		if err != nil {
			t.Fatal(err)
		}
		page := parsePage(t, styled)
		if got, want := cascadia.MustCompile("[style]").MatchAll(page), cascadia.MustCompile(selector).MatchAll(page); !slices.Equal(got, want) {
			t.Fatalf("%s styles %d elements, not %d: %s", selector, len(got), len(want), styled)
		}
	})
}

// plainSheet makes what douceur reads soundly: no layer, nested rule or stray semicolon.
func plainSheet(t *rapid.T) string {
	pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "piece") }
	gap := func() string { return pick("", " ", "\r\n\t") }
	var sheet strings.Builder
	for range rapid.IntRange(1, 6).Draw(t, "rules") {
		rule := pick(".a", ".b", ".c", ".a,.b", ".c ,\n.a") + gap() + "{"
		for range rapid.IntRange(0, 3).Draw(t, "declarations") {
			rule += gap() + pick("text-indent:1em", "text-indent:calc(1em + (2px))", "Text-Align :right", "text-align: left", "line-height:1.5",
				`list-style-type:"a;}"`, "list-style-type:'/*'", "cursor:url(a;b),auto") + pick("", "", "!important", " !IMPORTANT") + ";"
		}
		sheet.WriteString(gap() + fmt.Sprintf(pick("%s", "%s", "/* .a{ */%s", "@media print{%s}", "@font-face{src:url(a);}%s", `@import "a;b";%s`), rule+gap()+"}"))
	}
	return sheet.String()
}

func TestSheetsReadAsByAnotherParser(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sheet := plainSheet(t)
		other, err := douceur.Parse(sheet)
		if err != nil {
			t.Fatal(err)
		}
		for _, class := range []string{"a", "b", "c"} {
			want, important := map[string]string{}, map[string]bool{}
			for _, rule := range other.Rules {
				for _, d := range rule.Declarations {
					name := strings.ToLower(d.Property)
					if slices.Contains(rule.Selectors, "."+class) && name != "cursor" && (d.Important || !important[name]) {
						want[name], important[name] = d.Value, d.Important
					}
				}
			}
			styled, err := inline.Styles("<p class="+class+">", sheet)
			if err != nil {
				t.Fatal(err)
			}
			if got := writtenStyle(t, styled); !maps.Equal(got, want) {
				t.Fatalf("%s gives .%s %v, not %v", sheet, class, got, want)
			}
		}
	})
}

// writtenStyle returns the declarations of a body's one paragraph, by property.
func writtenStyle(t *rapid.T, body string) map[string]string {
	style := map[string]string{}
	for _, p := range cascadia.MustCompile("p[style]").MatchAll(parsePage(t, body)) {
		declarations, err := douceur.ParseDeclarations(p.Attr[len(p.Attr)-1].Val + ";")
		if err != nil {
			t.Fatal(err)
		}
		for _, d := range declarations {
			style[d.Property] = d.Value
		}
	}
	return style
}

type shape struct {
	name             string
	head, unit, tail string
	refused          bool
}

func (s shape) body(size int) string {
	return s.head + strings.Repeat(s.unit, size/len(s.unit)) + s.tail
}

func manyVariables(count int) string {
	var declarations strings.Builder
	for i := range count {
		fmt.Fprintf(&declarations, "--%d:0;", i)
	}
	return declarations.String()
}

// shapes are bodies that are costly for their size.
var shapes = []shape{
	{name: "elements", unit: "<p>", refused: true},
	{name: "styled paragraphs", head: "<style>p{margin:0}</style>", unit: "<p>a few words"},
	{name: "nesting", head: "<style>a div div div div div,a *{margin:0}</style><a></a>", unit: "<div>", refused: true},
	{name: "html attributes", unit: "<html a1>"},
	{name: "reopened link", head: "<p><a href='" + strings.Repeat("a", 4096) + "'>", unit: "<p>words"},
	{name: "positions", head: "<style>p:nth-last-of-type(9){margin:0}</style>", unit: "<p>a few words"},
	{name: "style elements", unit: "<style></style>"},
	{name: "repeated sheet", unit: "<style>p{margin:0}</style><div><p>Some words</p></div>"},
	{name: "attributes", unit: "<p a b c d e f g h i>"},
	{name: "classes", head: "<style>.b{margin:0}</style><p class='", unit: "a ", tail: "'>"},
	{name: "long declaration", head: "<style>p{margin:0" + strings.Repeat(" ", 4096) + "0}</style>", unit: "<p>words", refused: true},
	{name: "siblings", head: "<style>a~p{margin:0}</style><b><a></a></b>", unit: "<p>words", refused: true},
	{name: "has", head: "<style>p:has(~ a){margin:0}</style>", unit: "<p>words", refused: true},
	{name: "selectors", head: "<style>", unit: "a,", tail: "a{margin:0}</style>", refused: true},
	{name: "declarations in a sheet", head: "<style>p{", unit: "a:b;c:d;", tail: "}</style>", refused: true},
	{name: "declarations in an attribute", head: "<p style='", unit: "a:b;c:d;", tail: "'>", refused: true},
	{name: "fallbacks", head: "<p style='", unit: "a:b;", tail: "'>"},
	{name: "blocks", head: "<style>", unit: "a{", refused: true},
	{name: "layers", head: "<style>@layer ", unit: ",", tail: ";</style>", refused: true},
	{name: "nested variables", head: "<style>b{margin:var(--1)}b{" + manyVariables(4000) + "}</style>", unit: "<b>a few words", refused: true},
	{name: "nested rules", head: "<style>" + strings.Repeat("b{a:b}", 4000) + "</style>", unit: "<b>a few words", refused: true},
	{name: "variables", head: "<style>p{--a:var(--a,) var(--a,) var(--a,);margin:var(--a)}</style>", unit: "<p>words", refused: true},
}

func TestCostlyBodiesAreStyledOrRefused(t *testing.T) {
	for _, s := range shapes {
		body := s.body(300_000)
		styled, err := inline.Styles(body, "")
		if s.refused && !errors.Is(err, inline.ErrTooComplex) || !s.refused && err != nil || len(styled) > 5*len(body)+1<<20 {
			t.Errorf("%s: %d bytes, %v", s.name, len(styled), err)
		}
	}
}

func TestPeakMemory(t *testing.T) {
	const size, allowance = 300_000, 4 << 20
	peak.Steady(t, func() {
		for _, s := range shapes {
			body := s.body(size)
			bytes := peak.Heap(func() {
				_, _ = inline.Styles(body, "")
				_, _ = new(inline.Sheet).AddToPost(body)
			})
			if bytes > 30*size+allowance {
				t.Errorf("%s takes %d times its size", s.name, bytes/size)
			}
		}
	})
}

// BenchmarkScaling should show the same speed at both sizes.
func BenchmarkScaling(b *testing.B) {
	for _, s := range shapes {
		for _, size := range []int{200_000, 2_000_000} {
			b.Run(fmt.Sprintf("%s/%d", s.name, size), func(b *testing.B) {
				body := s.body(size)
				b.SetBytes(int64(len(body)))
				for b.Loop() {
					_, _ = inline.Styles(body, "")
				}
			})
		}
	}
}

func FuzzApply(f *testing.F) {
	f.Add(`<body class=a><style>@layer a{p{&>b:has(+i){border-top-width:0}}}</style><p a= style="--b:red"><b>a</b><i>`, busySheet)
	f.Add(`<table><td lang=en title=a>b`, `td:lang(en):nth-child(2n+1)[title~="a" i]{text-decoration:underline;border-radius:1px / 2px;background:var(--a,#123)}`)
	f.Add("<p>", "[a=\"\n{}")
	f.Fuzz(func(t *testing.T, body, stylesheet string) {
		once, err := inline.Styles(body, stylesheet)
		if twice, _ := inline.Styles(once, stylesheet); err == nil && twice != once {
			t.Fatalf(" once %q\ntwice %q", once, twice)
		}
		// These read on past errors.
		_, _ = new(inline.Sheet).Add("<style>" + stylesheet + "</style>" + body)
		_, _ = new(inline.Sheet).AddToPost("<style>" + stylesheet + "</style>" + body)
	})
}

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
	// Output: <pre><span class="k" style="color:#c00">func</span></pre>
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
		"@import 'a'; @media (x){p{color:red}} @layer a{p{color:red}} p{top:0}":                    "width:1px",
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
	large := strings.Repeat(" ", inline.MaxSize+1)
	for _, args := range [][2]string{{large, ""}, {"", large}} {
		if _, err := inline.Styles(args[0], args[1]); !errors.Is(err, inline.ErrTooLarge) {
			t.Errorf("got %v", err)
		}
	}
}

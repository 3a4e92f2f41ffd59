package feedhtml_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/testkit/soup"
)

// layoutStyles are what mail and old blogs lay themselves out with.
var layoutStyles = strings.Fields(`width:600px width:280px width:100% width:40% height:20px max-height:0 overflow:hidden
	padding:40px padding-left:200px padding:9px margin:-20px margin-left:3em text-indent:-2em white-space:nowrap white-space:pre
	font-size:0 font-size:1px font-size:60px font-size:2em line-height:0 line-height:14px table-layout:fixed box-sizing:border-box
	display:block display:inline-block display:flex display:none float:left opacity:0 position:absolute max-width:300px
	color:#fff color:#111 color:inherit color:windowtext background:#000 background:#fff background:transparent background:#0002
	background:url(a) background:linear-gradient(red,blue) background-clip:text`)

var layoutTexts = []string{
	"", "Read", "two words", strings.Repeat("A sentence of prose. ", 5), strings.Repeat("long", 12),
	"iPhone החדש הגיע לחנויות השבוע", `<img src="a.png">`, `<img src="a.png" width="30">`, `<img src="a.png" width="600" height="2">`,
}

// layoutOf makes well-formed markup, up to a depth.
func layoutOf(t *rapid.T, depth int) string {
	pick := func(from ...string) string { return rapid.SampledFrom(from).Draw(t, "pick") }
	several := func(one func() string) (all string) {
		for range rapid.IntRange(1, 3).Draw(t, "count") {
			all += one()
		}
		return all
	}
	wrap := func(start, content string) string {
		name, _, _ := strings.Cut(start, " ")
		style := several(func() string { return pick("", pick(layoutStyles...)+";") })
		return "<" + start + ` style="` + style + `">` + content + "</" + name + ">"
	}
	inner := func() string { return layoutOf(t, depth-1) }
	switch kind := pick("text", "inline", "block", "block", "table"); {
	case depth == 0, kind == "text":
		return pick(layoutTexts...)
	case kind == "inline":
		return wrap(pick("span", "mark", "font color=white", "a href=/a", "a href=sms:1"), pick(layoutTexts...))
	case kind == "block":
		return wrap(pick("div", "center", "blockquote", "figure", "pre"), several(inner))
	}
	cell := func() string { return wrap(pick("td", "th", "td width=300", "td bgcolor=navy"), inner()) }
	row := func() string { return "<tr>" + several(cell) + "</tr>" }
	return wrap(pick("table", "table width=600", "table role=presentation", "table cellpadding=40"), several(row))
}

// Soup gives the other repairs something to change in the content by which a layout is judged.
func TestLayoutsWithSoupInThemSettle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tokens := strings.SplitAfter(layoutOf(t, 3), ">")
		strays := strings.SplitAfter(soup.HTML().Draw(t, "soup"), ">")
		for _, stray := range strays[:min(len(strays), 6)] {
			tokens = slices.Insert(tokens, rapid.IntRange(0, len(tokens)).Draw(t, "at"), stray)
		}
		checkInvariants(t, feedhtml.Extended(), strings.Join(tokens, ""), base)
	})
}

func TestTheAnswerOfAHookIsNotWalkedAgain(t *testing.T) {
	p := feedhtml.Extended()
	p.Link = func(url string) string { return url + "?utm_source=reader" }
	got, _ := p.Sanitize(`<li><a href="/a">שלום</a>`, base)
	if !strings.Contains(got.HTML, `/a?utm_source=reader"`) {
		t.Errorf("got %s", got.HTML)
	}
}

func TestLayoutRepairsKeepTheInvariants(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkInvariants(t, feedhtml.Extended(), layoutOf(t, 3), base) })
}

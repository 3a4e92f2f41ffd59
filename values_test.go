package feedhtml_test

import (
	"html"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/feedhtml-go/feedhtml"
)

// The allowlist pins which names survive. These pin which values do.

// asciiWhere returns the printable ASCII characters that pass a test, in order.
func asciiWhere(passes func(c string) bool) (all string) {
	for c := '!'; c <= '~'; c++ {
		if passes(string(c)) {
			all += string(c)
		}
	}
	return all
}

const (
	digits = "0123456789"
	upper  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	lower  = "abcdefghijklmnopqrstuvwxyz"
)

// writtenValue returns what is written of one attribute of an element, and whether it is.
func writtenValue(t *testing.T, p feedhtml.Policy, element, name, value string) (string, bool) {
	t.Helper()
	tags := tagsNamed(mustSanitize(t, p, carrierOf(element).with(" "+name+`="`+html.EscapeString(value)+`"`)).HTML, element)
	if len(tags) != 1 {
		t.Fatalf("<%s %s=%q> is lost", element, name, value)
	}
	written, ok := tags[0][name]
	return written, ok
}

func TestEachAttributeTakesOnlyItsValues(t *testing.T) {
	const numbers = "0 1 300 301 "
	trials := strings.Fields(numbers + `-1 +1 1.5 1e9 1px 300px 301px 1em 100vw 100% 101% 1x a A i I b aa ;a (a) none
		ltr rtl auto lazy eager metadata yes no true subtitles captions descriptions chapters
		row col rowgroup colgroup left right center middle justify char top bottom baseline`)
	counts := numbers + "+1=1 1.5=1 1e9=1 1px=1 300px=300 301px=301 1em=1 100vw=100 100%=100 101%=101 1x=1"
	// Each row has all of the trials that are kept. One that is rewritten has its result after "=".
	for places, kept := range map[string]string{
		"p.dir img.dir iframe.dir":    "ltr rtl auto",
		"img.loading":                 "lazy eager",
		"audio.preload video.preload": "none auto metadata",
		"track.kind":                  "metadata subtitles captions descriptions chapters",
		"iframe.frameborder":          "0 1 yes no",
		"th.scope":                    "row col rowgroup colgroup",
		"table.align td.align":        "left right center middle justify",
		"tr.valign td.valign":         "center middle top bottom baseline",
		"ol.type":                     "1 a A i I",
		"table.width td.width":        "0 1 300 1.5 1px 300px 100%",
		"ol.start li.value":           numbers + "-1 " + strings.TrimPrefix(counts, numbers),

		"img.width img.height video.width video.height":                                                 "1 300 301",
		"td.colspan th.rowspan col.span colgroup.span table.border table.cellpadding table.cellspacing": counts,
	} {
		for place := range strings.FieldsSeq(places) {
			element, name, _ := strings.Cut(place, ".")
			var got []string
			for _, value := range trials {
				if written, ok := writtenValue(t, feedhtml.Policy{}, element, name, value); ok {
					got = append(got, strings.TrimSuffix(value+"="+written, "="+value))
				}
			}
			if !slices.Equal(got, strings.Fields(kept)) {
				t.Errorf("%s keeps %q", place, got)
			}
		}
	}
}

func TestAFlagLosesItsValue(t *testing.T) {
	for place := range strings.FieldsSeq("audio.controls video.controls track.default iframe.allowfullscreen ol.reversed details.open") {
		element, name, _ := strings.Cut(place, ".")
		if got, ok := writtenValue(t, feedhtml.Policy{}, element, name, "a"); !ok || got != "" {
			t.Errorf("%s gives %q, %v", place, got, ok)
		}
	}
}

func TestTheCharactersOfAClassOrAFormulasValue(t *testing.T) {
	p := feedhtml.Policy{CodeLanguages: true, MathML: true}
	for _, c := range []struct {
		element, name string
		value         carrier
		want          string
	}{
		{"p", "class", "without-extension-a…a", "-" + digits + lower},
		{"p", "class", "without-extension-…", digits + lower},
		{"p", "class", "…without-extension-a", ""},
		{"code", "class", "language-a…a", "#+-." + digits + upper + "_" + lower},
		{"pre", "class", "…language-a", ""},
		{"math", "width", "1…1", "%+-." + digits + upper + "_" + lower},
	} {
		got := asciiWhere(func(char string) bool {
			_, ok := writtenValue(t, p, c.element, c.name, c.value.with(char))
			return ok
		})
		if got != c.want {
			t.Errorf("%s=%s may have %s", c.name, c.value, got)
		}
	}
	for _, prefix := range []string{"language-", "without-extension-"} {
		for length, want := range map[int]bool{0: false, 64: true, 65: false} {
			if _, ok := writtenValue(t, p, "code", "class", prefix+strings.Repeat("a", length)); ok != want {
				t.Errorf("%s with %d letters is kept: %v", prefix, length, ok)
			}
		}
	}
}

func TestEveryIDBeginsWithThePrefix(t *testing.T) {
	p := feedhtml.Policy{TextElements: true, MathML: true, Footnotes: true}
	for _, element := range []string{"p", "a", "img", "iframe", "blockquote", "td", "video", "source", "abbr", "math"} {
		for id, want := range map[string]string{"a": "uc-a", "uc-a": "uc-a", "UC-a": "uc-UC-a", "a-uc-": "uc-a-uc-", "uc": "uc-uc", "1": "uc-1"} {
			if got, _ := writtenValue(t, p, element, "id", id); got != want {
				t.Errorf("<%s id=%q> gives %q", element, id, got)
			}
		}
	}
}

func TestOnlyTheFirstOfARepeatedAttributeCounts(t *testing.T) {
	for body, want := range map[string]string{
		`<p dir="a" DIR="rtl" title="a" title="b">`:                     `<p title="a"></p>`,
		`<a href="javascript:f()" href="/a">`:                           `<span></span>`,
		`<iframe src="//example.org" src="//x.com/embed/"></iframe>`:    `<span></span>`,
		`<a rel="opener" target="_top" href="/a" rel="me" target="b" >`: `<a href="https://blog.example.com/a" NEW-TAB></a>`,
	} {
		if got := abbreviations.Replace(mustSanitize(t, feedhtml.Policy{}, body).HTML); got != want {
			t.Errorf("%s gives %s", body, got)
		}
	}
}

func TestSrcsetDescriptors(t *testing.T) {
	for want, all := range map[bool]string{
		true:  "1w|1w 1h|1h 1w|2x|1.5x|.5x|1e1x",
		false: "0w|-1w|1.5w|w|1h|1w 1w|1w 1x|1x 1x|1x 1h|1w 1h 1h|-1x|+1x|1.x|1e999x|infx|0x1p1x|1_0x|x|1|1y|//example.org/b|(1x, b 2x)",
	} {
		for descriptors := range strings.SplitSeq(all, "|") {
			if got, ok := writtenValue(t, feedhtml.Policy{}, "img", "srcset", "a "+descriptors); ok != want {
				t.Errorf("%s gives %q", descriptors, got)
			}
		}
	}
}

func TestExactlyTheseCharactersAreRemoved(t *testing.T) {
	removed := &unicode.RangeTable{R16: []unicode.Range16{
		{0x01, 0x08, 1}, {0x0b, 0x0b, 1}, {0x0e, 0x1f, 1}, {0x7f, 0x9f, 1}, {0x061c, 0x061c, 1},
		{0x200b, 0x200b, 1}, {0x200e, 0x200f, 1}, {0x202a, 0x202e, 1}, {0x2060, 0x2069, 1}, {0xfeff, 0xfeff, 1},
	}}
	// Each is tried alone, since one that is noticed would have its neighbours cleaned too.
	for r := rune(1); r <= 0x10100; r++ {
		if unicode.Is(unicode.Cs, r) || strings.ContainsRune("\f\r\"&<>", r) {
			continue
		}
		const c carrier = `<p title="a…b">a…b</p>`
		body := strings.ReplaceAll(string(c), "…", string(r))
		want := body
		if unicode.Is(removed, r) {
			want = `<p title="ab">ab</p>`
		}
		if got := mustSanitize(t, feedhtml.Policy{}, body).HTML; got != want {
			t.Errorf("%U gives %q", r, got)
		}
	}
}

func TestNoPlaceKeepsAnUncleanCharacter(t *testing.T) {
	p := feedhtml.Policy{MathML: true, Footnotes: true, AltText: true, FrameLinks: true}
	for _, c := range []carrier{
		"a…", `<p title="a…">`, `<p id="a…">`, `<p style="list-style-type:'a…'">`, `<img src="data:image/png,a…">`, `<img src="ftp:a" alt="a…">`,
		`<iframe src="//example.org" title="a…"></iframe>`, "<xmp>a…</xmp>", "<math><mi>a…", `<a id="a" href="#a…">`,
	} {
		want := mustSanitize(t, p, c.with("")).HTML
		for _, dirt := range []string{"\u202e", "\x1b", "\x7f", "&#x202e;", "&rlm;", "&#27;"} {
			if strings.Contains(string(c), "xmp") && dirt[0] == '&' {
				continue // there it is no reference
			}
			if got := mustSanitize(t, p, c.with(dirt)).HTML; got != want {
				t.Errorf("%q gives %q", c.with(dirt), got)
			}
		}
		for _, invalid := range []string{"\xff", "\xc3", "\xc3\xc3", "\xd7a", "\x80", "\xc0\xbc", "\xed\xa0\x80", "\xe2\x80"} {
			if got := mustSanitize(t, p, c.with(invalid)).HTML; got != strings.ToValidUTF8(got, "") {
				t.Errorf("%q gives %q", c.with(invalid), got)
			}
		}
	}
	if got := feedhtml.Style("color:r\u202eed"); got != "color:red" {
		t.Errorf("Style gives %q", got)
	}
}

func TestThePunctuationOfAStyle(t *testing.T) {
	for value, want := range map[carrier]string{
		"a … b":       "*+,-/_",
		"calc(1 … 2)": "*+,-/_",
		"calc(1…(2))": "*,/",
		"'a…b'":       `!"#$%&)*+,-./:;<=>?@[]^_` + "`{|}~",
	} {
		got := asciiWhere(func(c string) bool {
			style := "list-style:" + value.with(c)
			return !strings.ContainsAny(c, digits+upper+lower) && feedhtml.Style(style) == style
		})
		if got != want {
			t.Errorf("%s may have %s", value, got)
		}
	}
}

func TestTheValuesOfAStyle(t *testing.T) {
	for want, styles := range map[bool]string{
		true: `max-width:100% max-width:300px max-height:300PX max-height:0 display:NONE color:RGB(0,0,0)`,
		false: `max-width:100.1% max-width:300.1px max-height:301px max-height:101% max-width:1em max-height:1vh max-width:none
			max-width:calc(1px) max-width:-1px display:inline-block display:block/**/flex display:inherit padding:1%
			position:fixed font-family:a
			background:URL(a) background:url('a') background:url(a'b) background:rgb(0)url(a) background:rgb(rgb(src('a')))
			background:-webkit-image-set('a') background:-moz-calc(1) color:\72 list-style:'\28' c\olor:red --a:b color: color:()
			color:a--> color:U+26 color:a|=b list-style:' list-style:'a" *color:red -webkit-color:red`,
	} {
		for style := range strings.FieldsSeq(styles) {
			for _, spelling := range []string{style, strings.ToUpper(style), strings.Replace(style, ":", "/**/ : /**/", 1), style + "!important"} {
				if got := feedhtml.Style(spelling); (got != "") != want {
					t.Errorf("%s gives %q", spelling, got)
				}
			}
		}
	}
}

// An important declaration would beat the reader's own stylesheet.
func TestNoDeclarationStaysImportant(t *testing.T) {
	for _, flag := range []string{"!important", " ! IMPORTANT ", "!/**/important", "!important!important", "!important a", `!\69mportant`, "!ie"} {
		if got := feedhtml.Style("margin:0;color:red" + flag); got != "margin:0" && got != "margin:0;color:red" {
			t.Errorf("%s gives %q", flag, got)
		}
	}
}

func TestWhatAFontShorthandSetsIsVetted(t *testing.T) {
	const reset = "font-style:normal;font-weight:normal"
	for font, want := range map[string]string{
		"1px/2 a":                   reset + ";font-size:1px;line-height:2",
		"url(a)/var(--b) a":         reset,
		`1px/\32  a`:                reset + ";font-size:1px",
		"1px/[;position:fixed;] a":  reset + ";font-size:1px",
		"calc(1px;position:fixed)a": "",
	} {
		if got := feedhtml.Style("font:" + font); got != want {
			t.Errorf("%s gives %q", font, got)
		}
	}
}

func TestLimitsAtTheirBoundaries(t *testing.T) {
	for _, c := range []struct {
		body           carrier
		piece, written string
		limit          int
	}{
		{`<img srcset="…">`, "//a.example/ 1x,", " 1x", 1000},
		{`<p style="…">`, "color:red;", "color:red", 4096},
		{`<p style="…">`, "color:red!important;", "color:red", 4096},
		{`<hr id="a">…`, `<a href="#a">1</a>`, `href="#uc-a"`, 10_000},
	} {
		got := mustSanitize(t, feedhtml.Policy{Footnotes: true}, c.body.with(strings.Repeat(c.piece, c.limit+1))).HTML
		if n := strings.Count(got, c.written); n != c.limit {
			t.Errorf("%s is kept %d times", c.piece, n)
		}
	}

	// What is refused counts too, or it could take any amount of work.
	for body, refused := range map[carrier]map[string]int{
		`<img srcset="…//a.example/marked">`: {"ftp:a, ": 1000, "a 1y, ": 1000},
		`<p style="…color:marked">`:          {"top:0;": 4096, "a;": 4096},
	} {
		for piece, limit := range refused {
			for n, want := range map[int]bool{limit - 1: true, limit: false} {
				if got := mustSanitize(t, feedhtml.Policy{}, body.with(strings.Repeat(piece, n))).HTML; strings.Contains(got, "marked") != want {
					t.Errorf("%d times %q give %s", n, piece, got)
				}
			}
		}
	}

	// A data URL is measured as it was written, and as JavaScript counts.
	const start = "data:image/png,"
	for _, element := range []carrier{`<img src="…">`, `<img srcset="…">`} {
		for _, end := range []string{"aa", "😀"} {
			for length, want := range map[int]bool{49_999: true, 50_000: false} {
				url := start + strings.Repeat("a", length-len(start)-2) + end
				if got := hasTag(mustSanitize(t, feedhtml.Policy{}, element.with(url)).HTML, "img"); got != want {
					t.Errorf("%s with %d characters, ending in %s, is kept: %v", element, length, end, got)
				}
			}
		}
	}
}

func TestSizesNeverBeginWithAuto(t *testing.T) {
	for sizes, want := range map[string]string{"9px": "9px", "auto": "", " AUTO , 9px": "9px", "auto,auto, 9px": "9px"} {
		if got, _ := writtenValue(t, feedhtml.Policy{}, "img", "sizes", sizes); got != want {
			t.Errorf("%q gives %q", sizes, got)
		}
	}
}

func TestWhatIsNotToBeSeenStaysUnseen(t *testing.T) {
	p := feedhtml.Policy{NoStyles: true, MathML: true, Extensions: []string{"a", "poll"}}
	for _, body := range []string{
		`<p style="DISPLAY: NONE">secret`, `<a style="display:none!important;display:block">secret`, `<img style="display:none" src="secret">`,
		`<p class="b without-extension-other without-extension-poll">secret`, `<x-y class="without-extension-a">secret`,
		`<iframe src="//vimeo.com/video/1">secret</iframe>`, `<iframe src="//example.org/">secret</iframe>`, `<!--secret-->`, `<?secret>`,
		`<svg><a>secret`, `<svg><foreignObject><p>secret`, `<svg><math><mi>secret`, `<math><mi><svg><text>secret`,
		`<math><annotation-xml encoding="text/html"><p>secret`, `<math><title>secret`, `<math><mi href="secret">`, `<math><a href="secret">`,
	} {
		if got := checkInvariants(t, p, "word"+body, base).HTML; !strings.HasPrefix(got, "word") || strings.Contains(got, "secret") {
			t.Errorf("%s gives %s", body, got)
		}
	}
}

// What a browser reads as part of a broken declaration must not become one of its own.
func TestADeclarationEndsWhereABrowserEndsIt(t *testing.T) {
	for want, values := range map[string]string{
		"color:red": `) ] } )) () [] {} ';' /*;*/ url(;) (;)`,
		"":          `( [ { )( ][ }{ (() calc( ' " /* url( \`,
	} {
		for value := range strings.FieldsSeq(values) {
			if got := feedhtml.Style("top:" + value + ";color:red"); got != want {
				t.Errorf("%s gives %q", value, got)
			}
		}
	}
}

package feedhtml_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/fix"
)

// These reach the repairs that look ahead, or that make more than they read.
func init() {
	for name, piece := range map[string]string{
		"Objects":            "<object data=a.svg>",
		"Embeds":             "<embed src=//youtu.be/a>",
		"Canvases":           "<canvas></canvas>w",
		"Widgets":            "<lite-vimeo videoid=1>",
		"Cards":              `<div data-attrs='{"url":"/a","full_text":"a\nb\nc<br>"}'></div>`,
		"FramedLinks":        "<iframe><a href=/a>w</a></iframe>",
		"Fences":             "<math><mfenced><mi/><mi/><mi/><mi/></mfenced></math>",
		"OpenFormulas":       `<span class=katex>`,
		"OpenGutters":        `<code><span class=ln>1`,
		"PaddedFrames":       `<div style="padding:50%">`,
		"SmallDrawings":      "<svg><text/></svg>",
		"HiddenBoxes":        `w<p hidden>w</p>`,
		"HiddenRoots":        `<div hidden><p>word`,
		"LinkedFrames":       `<iframe src=//a.b/></iframe><p><a href="/">`,
		"Labels":             `<label>w`,
		"Anchors":            `<h2><a href=#a><span class=sr-only>w</span></a></h2>`,
		"BackgroundPictures": `<p style=background:url(a)>`,
	} {
		shapes = append(shapes, struct {
			name string
			make func(size int) body
		}{name, repeated("", piece, "")})
	}
}

func TestADrawingIsMeasuredInAnyUnit(t *testing.T) {
	for size, want := range map[string]string{
		`width="4cm" height="20mm"`:                  `width="151" height="76"`,
		`width="2in" height="6pc"`:                   `width="192" height="96"`,
		`width="60pt" height="10mm"`:                 `width="80" height="38"`,
		`style="width:10rem;height:10ch"`:            `width="160" height="80"`,
		`height="40" viewBox="0,0,10,1"`:             `width="400" height="40"`,
		`style="width:80%" viewBox="0 0 12 12"`:      `width="300" height="300" style="width:80%`,
		`width="50vw" viewBox="0 0 12 12"`:           `width="300" height="300"`,
		`viewBox="0 0 48 12"`:                        `width="300" height="75"`,
		`width="100%" style="max-width:200px"`:       `width="200"`,
		`width="2ex" height="1ex" viewBox="0 0 2 1"`: `width="16" height="8" style="width:2ex`,

		`width="1cm" height="1cm" viewBox="0 0 512 512"`: "",
		`width="12pt" viewBox="0 0 512 512"`:             "",
		`height="1em" viewBox="0 0 640 512"`:             "",
	} {
		got := checkInvariants(t, extended, "<svg "+size+"><rect/></svg>", base).HTML
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s gives %s", size, got)
		}
	}
}

func TestADrawingReadsInBothThemes(t *testing.T) {
	for drawing, want := range map[string]string{
		`><path/>`: "white",
		`fill="none" stroke="currentColor"><path/>`:             "white",
		`><g style="fill:navy"><text>a</text></g>`:              "white",
		`><rect fill="var(--ink)"/>`:                            "white",
		`style="background:transparent"><path/>`:                "white!important",
		`fill="#fff"><path/>`:                                   "black",
		`color="#eee"><path fill="currentColor"/>`:              "black",
		`><g fill="red"><path/></g>`:                            "",
		`style="background:#ffc"><path/>`:                       "",
		`><style>@media(prefers-color-scheme){}</style><path/>`: "",
	} {
		got, _ := url.PathUnescape(checkInvariants(t, extended, `<svg width="99" `+drawing+"</svg>", base).HTML)
		_, paper, _ := strings.Cut(got, "<style>svg{background:")
		if paper, _, _ = strings.Cut(paper, "}"); paper != want || !strings.HasPrefix(got, "<img") {
			t.Errorf("%s gives %s", drawing, got)
		}
	}
}

func TestADrawingThatIsTooLargeLeavesALink(t *testing.T) {
	for _, size := range []int{60_000, 600_000} {
		large := `<svg width="400"><defs>` + fill(size, `<path d="M№"/>`) + "</defs><path/></svg>"
		got := abbreviations.Replace(checkInvariants(t, extended, large+"after", base).HTML)
		if want := `<a href="` + base.Link + `" NEW-TAB>[drawing]</a> after`; got != want {
			t.Errorf("%d bytes give %.200s", size, got)
		}
	}
}

func TestWithoutMathMLAFormulaShowsItsTeX(t *testing.T) {
	const formula = `<math><semantics><mi>x</mi><annotation encoding="application/x-tex">\chi</annotation></semantics></math>`
	for _, input := range []string{formula, `<span class="katex"><span>` + formula + `</span><span class="katex-html">x</span></span>`} {
		if got := checkInvariants(t, feedhtml.Policy{Repairs: true}, input, base).HTML; got != `<code>\chi</code>` {
			t.Errorf("%s gives %s", input, got)
		}
	}
}

func TestAListedHostIsNotUnwrapped(t *testing.T) {
	const wrapped = `<iframe src="https://cdn.embedly.com/widgets/media.html?url=https%3A//example.org/a"></iframe>`
	for host, want := range map[string]string{
		"cdn.embedly.com": `<iframe src="https://cdn.embedly.com/widgets/media.html?`,
		"iframe.ly":       `<a href="https://example.org/a"`,
	} {
		p := feedhtml.Extended()
		p.Players = []feedhtml.Player{{Host: host}}
		if got := checkInvariants(t, p, wrapped, base).HTML; !strings.HasPrefix(got, want) {
			t.Errorf("with %s listed: %s", host, got)
		}
	}
}

func TestAnExcerptShowsAHiddenPostAndNoPreviewLine(t *testing.T) {
	const sentence = "Frost got the beans on the last night of May, and we sowed again."
	for _, hiding := range []string{`hidden`, `style="display:none"`, `style="opacity:0"`, `style="height:0;overflow:hidden"`} {
		for _, paragraphs := range []int{1, 20_000} { // the second is more than a repair can look at
			post := `<div style="display:none">Preview</div><div><div ` + hiding + `><h1>Frost</h1>` +
				strings.Repeat("<p>"+sentence, paragraphs) + "</div></div>"
			got, err := extended.Excerpt(post, 100)
			if err != nil || !strings.HasPrefix(got, "Frost "+sentence) {
				t.Errorf("%s around %d paragraphs gives %q, %v", hiding, paragraphs, got, err)
			}
		}
	}
}

func TestAFixedFrameIsLinkedOnce(t *testing.T) {
	for _, frame := range []string{
		`<iframe src="https://maps.example.org/m?a=1&amp;utm_source=b"></iframe>`,
		`<p>See <iframe src="/demo.html"></iframe> below.</p>`,
		`<iframe src="https://cdn.embedly.com/widgets/media.html?url=https%3A//example.org/a"></iframe>`,
		`<iframe src="https://www.dailymotion.com/embed/video/x7"></iframe>`,
		`<iframe src="https://bandcamp.com/EmbeddedPlayer/album=1/"><a href="https://a.bandcamp.com/b">B</a></iframe>`,
	} {
		fixed, err := fix.Body(frame, base, fix.Options{})
		if err != nil || !strings.Contains(fixed, "<p><a href") {
			t.Fatalf("fix makes %s of %s: %v", fixed, frame, err)
		}
		if got := checkInvariants(t, extended, fixed, base).HTML; strings.Count(got, "<a ") != 1 {
			t.Errorf("%s gives %s", fixed, got)
		}
	}
}

// Each wrapper uses up some of what repairs may look ahead.
func TestAPostInManyHiddenWrappersIsShown(t *testing.T) {
	post := strings.Repeat("<div hidden>", 40) + strings.Repeat("<p>Frost got the beans.", 1000)
	if got, err := extended.Text(post); err != nil || strings.Count(got, "beans") != 1000 {
		t.Errorf("got %.100q, %v", got, err)
	}
}

// The class makes an earlier repair read the href, which the element then remembers.
func TestAMailtoIsMendedAfterAnotherRepairHasReadIt(t *testing.T) {
	result, err := extended.Sanitize(`<a class="copyright" href="mailto://kim@example.org?cc=a&amp;bcc=b">Kim</a>`, feedhtml.Base{})
	if want := `href="mailto:kim@example.org?cc=a&amp;bcc=b"`; err != nil || !strings.Contains(result.HTML, want) {
		t.Errorf("got %s, %v; want %s in it", result.HTML, err, want)
	}
}

package e2e

import (
	"fmt"
	"testing"

	"github.com/feedhtml-go/feedhtml"
)

// contrasts returns the contrast that each span has on a background, by WCAG's formula.
const contrasts = `((background) => {
	const luminance = (color) => {
		const [r, g, b] = color.match(/\d+/g).map((v) => (v /= 255) <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
		return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
	};
	const ratios = [...document.querySelectorAll("span")].map((span) => luminance(getComputedStyle(span).color) / luminance(background));
	return ratios.map((ratio) => Math.max(ratio, 1 / ratio));
})`

func TestHighlightedCodeIsReadableInBothThemes(t *testing.T) {
	kinds, code := []string{"keyword", "string", "comment", "number", "name", "inserted", "deleted"}, ""
	for _, kind := range kinds {
		code += `<span class="feedhtml-` + kind + `">a</span>`
	}
	b := newTab(t)
	b.show(site{policy: feedhtml.Extended(), body: `<div class="feedhtml"><pre><code>` + code + `</code></pre></div>`})
	for scheme, backgrounds := range map[string][]string{
		"light": {"rgb(255, 255, 255)", "rgb(244, 236, 216)", "rgb(232, 232, 232)"},
		"dark":  {"rgb(0, 0, 0)", "rgb(34, 34, 34)", "rgb(51, 51, 51)"},
	} {
		b.run(fmt.Sprintf(`document.documentElement.style.colorScheme = %q`, scheme))
		for _, background := range backgrounds {
			for i, ratio := range eval[[]float64](b, fmt.Sprintf("%s(%q)", contrasts, background)) {
				if ratio < 4.5 {
					t.Errorf("%s has %.2f:1 on %s", kinds[i], ratio, background)
				}
			}
		}
		// Plain code and each kind differ, but for inserted lines, which are as green as strings.
		b.until(`new Set([...document.querySelectorAll("code, span")].map((e) => getComputedStyle(e).color)).size === 7`)
	}
}

func TestAuthorsColoursWinOverHighlighting(t *testing.T) {
	b := newTab(t)
	for _, code := range []string{
		`<pre><span class="feedhtml-keyword" style="color:#fe0">a</span></pre>`,
		`<pre style="background:#123;color:#fe0"><span class="feedhtml-keyword">a</span></pre>`,
		`<div style="background:#123;color:#fe0"><pre><span class="feedhtml-keyword">a</span></pre></div>`,
	} {
		b.show(site{policy: feedhtml.Extended(), body: `<div class="feedhtml">` + code + `</div>`})
		if got := eval[string](b, `getComputedStyle(document.querySelector("span")).color`); got != "rgb(255, 238, 0)" {
			t.Errorf("%s is shown in %s", code, got)
		}
	}
}

package feedhtml

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A tone is how text looks inside a written element, in each theme.
type tone struct {
	handle  markup.Handle
	looks   [2]look
	painted bool // the author's background hides the theme's
	unknown bool // that background is not one plain colour, so the author is trusted
	inCode  bool
}

// tones follows the written elements that change colours, for Policy.ReadableColors.
type tones struct {
	open    []tone
	next    tone // of the element that is about to be written
	changed bool
}

func (t tone) readable() bool {
	return t.unknown || min(t.looks[0].contrast(), t.looks[1].contrast()) >= minContrast
}

func (t tone) withInk(c color) tone {
	t.looks[0].ink, t.looks[1].ink = c, c
	return t
}

func (t tone) withPaper(c color) tone {
	for i := range t.looks {
		t.looks[i].paper = over(c, t.looks[i].paper)
	}
	t.painted, t.unknown = t.painted || c.A == 1, t.unknown && c.A < 1
	return t
}

// inheritedInk are the values of color that set none of their own.
var inheritedInk = setOf("inherit currentcolor unset revert")

// colorless are the keywords of background that paint nothing.
var colorless = setOf(`none initial unset revert inherit repeat no-repeat repeat-x repeat-y space round scroll fixed local
	top right bottom left center auto cover contain border-box padding-box content-box /`)

func isInk(d declaration) bool   { return d.name == "color" }
func isPaper(d declaration) bool { return d.name == "background" || d.name == "background-color" }

// lastValue returns the lower-case value of the last allowed declaration of a kind, or "".
func lastValue(el *element, kind func(declaration) bool) string {
	for _, d := range slices.Backward(el.declarations()) {
		if kind(d) && d.isAllowed() {
			return markup.Lower(d.value)
		}
	}
	return ""
}

func inkOf(el *element) string {
	if ink := lastValue(el, isInk); !inheritedInk[ink] {
		return ink
	}
	return ""
}

// paperOf returns what el's style paints behind its text, or "". Editors write a
// background in full, as in "none repeat scroll 0% 0% transparent".
func paperOf(el *element) string {
	var paints []string
	depth := 0
	for word := range words(lastValue(el, isPaper)) {
		if depth > 0 || !colorless[word] && !madeOf(word[:1], digits+".+-") || strings.Contains(word, "(") {
			paints = append(paints, word)
		}
		depth += strings.Count(word, "(") - strings.Count(word, ")")
	}
	paper := strings.Join(paints, " ")
	if c, ok := parseColor(paper); ok && c.A == 0 {
		return ""
	}
	return paper
}

func hasBgcolor(el *element) bool {
	if !el.has("bgcolor") {
		return false
	}
	rule, _ := findRule(elementRules[el.Tag].attributes, "bgcolor")
	return rule != nil && el.Namespace == markup.InHTML && !markup.IsBlank(el.get("bgcolor")) && markup.Lower(el.get("bgcolor")) != "transparent"
}

// fixColors leaves a colour and a background that are set together. One without the other
// stays if the text can be read in both themes, and is otherwise dropped or completed.
func fixColors(w *walker, el *element) (done bool) {
	w.tones.changed = false
	isCode := el.is(markup.Pre) || el.is(markup.Code)
	if !isCode && !el.is(markup.Mark) && !el.has("style") && !el.has("bgcolor") || el.is(markup.Iframe) || w.policy.fateOf(el.Event) != keep {
		return false
	}
	ink, paper := inkOf(el), paperOf(el)
	hasPaper := paper != "" || hasBgcolor(el)
	if ink == "" && !hasPaper && !isCode && el.Tag != markup.Mark {
		return false
	}

	t := w.toneAt(el)
	t.inCode = t.inCode || isCode
	if el.is(markup.Mark) && !hasPaper {
		t = t.withPaper(color{R: 1, G: 1, A: 1}).withInk(black) // as browsers draw it
	}
	if hasPaper {
		t, ink = fixPaper(el, t, paper, ink)
	}
	if ink != "" {
		t = fixInk(el, t, ink)
	}
	w.tones.next, w.tones.changed = t, true
	return false
}

// toneAt returns the tone around the place where el will be written.
func (w *walker) toneAt(el *element) tone {
	if len(w.tones.open) > 0 {
		w.out.MakeWay(el.Tag)
	}
	for open := w.tones.open; len(open) > 0; open = w.tones.open {
		if last := open[len(open)-1]; w.out.IsOpen(last.handle) {
			return last
		}
		w.tones.open = open[:len(open)-1]
	}
	return tone{looks: themes}
}

// fixPaper returns the tone with el's background, and the ink that is still to be judged.
func fixPaper(el *element, around tone, paper, ink string) (tone, string) {
	c, known := parseColor(paper)
	if paper == "" {
		c, known = parseLegacyColor(el.get("bgcolor"))
	}
	t := around.withPaper(c)
	inkColor, inkKnown := parseColor(ink)
	switch {
	case ink != "" && !known:
		t.painted, t.unknown = true, true
		return t, ""
	case ink != "" && c.A == 1:
		t.unknown = !inkKnown
		return t.withInk(inkColor), ""
	case known && (ink != "" && t.withInk(inkColor).readable() || t.readable()):
		return t, ink
	case known && c.A == 1:
		inkColor = inkFor(c)
		el.setInk(inkColor)
		return t.withInk(inkColor), ""
	}
	el.dropDeclarations(isPaper)
	el.unset("bgcolor")
	return around, ink
}

func fixInk(el *element, t tone, ink string) tone {
	c, known := parseColor(ink)
	switch {
	case t.unknown, known && t.withInk(c).readable(), t.painted && t.inCode:
		// Highlighting on its own background looks the same in every theme.
		return t.withInk(c)
	case known && t.inCode && !isGrey(c):
		if mid := midTone(c); t.withInk(mid).readable() {
			el.setInk(mid)
			return t.withInk(mid)
		}
	}
	el.dropDeclarations(isInk)
	return t
}

func keepTone(w *walker, _ *element, _ []markup.Attr) {
	if t := &w.tones; t.changed {
		t.next.handle, t.changed = w.frame().handle, false
		t.open = append(t.open, t.next)
	}
}

func (el *element) dropDeclarations(kind func(declaration) bool) {
	el.style.declarations = slices.DeleteFunc(el.declarations(), kind)
}

func (el *element) setInk(c color) {
	el.dropDeclarations(isInk)
	el.style.declarations = append(el.style.declarations, declaration{name: "color", value: c.HexString()})
	if !el.has("style") {
		el.set("style", "")
	}
}

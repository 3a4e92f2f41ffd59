package layout

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/repair"
)

// A tone is how text looks inside a written element, in each theme.
type tone struct {
	looks   [2]appearance.ColorPair
	painted bool // the author's background hides the theme's
	unknown bool // that background is not one plain colour, so the author is trusted
	inCode  bool
}

func (t tone) readable() bool {
	return t.unknown || min(t.looks[0].Contrast(), t.looks[1].Contrast()) >= appearance.MinContrast
}

func (t tone) withInk(c appearance.Color) tone {
	t.looks[0].Text, t.looks[1].Text = c, c
	return t
}

func (t tone) withPaper(c appearance.Color) tone {
	for i := range t.looks {
		t.looks[i].Background = appearance.Over(c, t.looks[i].Background)
	}
	t.painted, t.unknown = t.painted || c.A == 1, t.unknown && c.A < 1
	return t
}

// linkInks are the colours of links in the light and the dark theme.
var linkInks = [2]appearance.Color{{R: 11.0 / 255, G: 87.0 / 255, B: 208.0 / 255, A: 1}, {R: 138.0 / 255, G: 180.0 / 255, B: 248.0 / 255, A: 1}}

// A colorFixer follows the written elements that change colours.
type colorFixer struct{ open inherited[tone] }

func newColorFixer() repair.Func { return new(colorFixer).edit }

// edit leaves a colour and a background that are set together. One without the other
// stays if the text can be read in both themes, and is otherwise dropped or completed.
func (f *colorFixer) edit(el *element.Element, v element.View) {
	isCode, isMark := el.Is(markup.Pre) || el.Is(markup.Code), el.Is(markup.Mark)
	isLink := el.Is(markup.A) && el.Has("href")
	if !isCode && !isMark && (!isLink || len(f.open) == 0) && !el.Has("style") && !el.Has("bgcolor") || el.Is(markup.Iframe) || v.Fate(el) != element.Keep {
		return
	}
	lostPicture := restateBackground(el, v)
	ink, paper := appearance.TextColor(el, v), appearance.Background(el, v)
	hasPaper := paper != "" || appearance.HasBgcolor(el, v)
	if ink == "" && !hasPaper && !isCode && !isMark && !isLink {
		return
	}

	t := f.open.at(el.Tag, v, tone{looks: appearance.Themes})
	t.inCode = t.inCode || isCode
	if hasPaper {
		t, ink = fixPaper(el, t, paper, ink)
	}
	isYellow := isMark && appearance.KeptCSS(el, v, "background", "background-color") == ""
	if isYellow { // as browsers draw it
		t = t.withPaper(appearance.Color{R: 1, G: 1, A: 1}).withInk(appearance.Black)
		if ink == "" {
			el.DropCSS("color")
		}
	}
	if ink != "" {
		t = fixInk(el, t, ink)
	}
	if lostPicture && t.painted && !t.readable() {
		t = withPlainInk(el, t)
	}
	// A browser gives these two a colour of their own, which was not made for this background.
	switch {
	case appearance.KeptCSS(el, v, "color") != "":
	case isMark && !isYellow:
		el.SetCSS("color", "inherit")
	case isLink:
		t = fixLink(el, t)
	}
	f.open.pass(v, t)
}

// restateBackground leaves of el's background what will be painted behind its text, and reports
// whether the author had a picture there.
func restateBackground(el *element.Element, v element.View) (lostPicture bool) {
	background := el.CSS("background")
	switch {
	case strings.Contains(el.CSS("background-clip")+el.CSS("-webkit-background-clip"), "text"):
		el.DropCSS("background", "background-color") // it filled the letters, and would become a bar
		return false
	case el.Tag == markup.Col, el.Tag == markup.Colgroup:
		el.DropCSS("background", "background-color") // cells inherit no colour to go with it
		el.Unset("bgcolor")
	case el.Has("bgcolor") && appearance.Background(el, v) == "" && appearance.KeptCSS(el, v, "background", "background-color") != "":
		el.Unset("bgcolor") // the style clears it
	case strings.Contains(background, "url(") && el.CSS("background-color") == "":
		for word := range strings.FieldsSeq(background) {
			if c, ok := appearance.ParseColor(word); ok && c.A == 1 {
				el.SetCSS("background-color", c.HexString()) // what shows until the picture has loaded
			}
		}
	}
	return strings.Contains(background, "url(") || el.CSS("background-image") != "" || el.Has("background")
}

// fixPaper returns the tone with el's background, and the ink that is still to be judged.
func fixPaper(el *element.Element, around tone, paper, ink string) (tone, string) {
	c, known := appearance.ParseColor(paper)
	if paper == "" {
		c, known = appearance.ParseLegacyColor(el.Get("bgcolor"))
	}
	t := around.withPaper(c)
	inkColor, inkKnown := appearance.ParseColor(ink)
	switch {
	case ink != "" && !known && strings.Contains(paper, "("): // a gradient, or a mix
		t.painted, t.unknown = true, true
		return t, ""
	case !known:
	case inkKnown && c.A == 1:
		return t.withInk(inkColor), ""
	case inkKnown && t.withInk(inkColor).readable(), t.readable():
		return t, ink
	case c.A == 1:
		return withPlainInk(el, t), ""
	}
	el.DropCSS("background", "background-color")
	el.Unset("bgcolor")
	return around, ink
}

func fixInk(el *element.Element, t tone, ink string) tone {
	c, known := appearance.ParseColor(ink)
	switch {
	case t.unknown, known && t.withInk(c).readable(), known && t.painted && t.inCode:
		// Highlighting on its own background looks the same in every theme.
		return t.withInk(c)
	case known && t.inCode && !appearance.IsGrey(c):
		if mid := appearance.MidTone(c); t.withInk(mid).readable() {
			setInk(el, mid)
			return t.withInk(mid)
		}
	case t.painted && !t.readable():
		return withPlainInk(el, t)
	}
	el.DropCSS("color")
	return t
}

// fixLink gives a link on the author's background a colour that can be read there.
func fixLink(el *element.Element, t tone) tone {
	themed := t
	themed.looks[0].Text, themed.looks[1].Text = linkInks[0], linkInks[1]
	if !t.painted && themed.readable() {
		return t
	}
	c := linkInks[1]
	if appearance.TextColorOn(t.looks[0].Background) == appearance.Black {
		c = linkInks[0]
	}
	if !t.unknown && t.withInk(c).readable() {
		setInk(el, c)
		return t.withInk(c)
	}
	if t.painted && !t.readable() {
		return withPlainInk(el, t)
	}
	el.SetCSS("color", "inherit")
	return t
}

// withPlainInk gives el black or white text, to suit an opaque background.
func withPlainInk(el *element.Element, t tone) tone {
	c := appearance.TextColorOn(t.looks[0].Background)
	setInk(el, c)
	return t.withInk(c)
}

func setInk(el *element.Element, c appearance.Color) {
	el.DropCSS("color")
	el.AddCSS("color:" + c.HexString())
}

package repair

import (
	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A tone is how text looks inside a written element, in each theme.
type tone struct {
	place   element.Place
	looks   [2]appearance.Look
	painted bool // the author's background hides the theme's
	unknown bool // that background is not one plain colour, so the author is trusted
	inCode  bool
}

func (t tone) readable() bool {
	return t.unknown || min(t.looks[0].Contrast(), t.looks[1].Contrast()) >= appearance.MinContrast
}

func (t tone) withInk(c appearance.Color) tone {
	t.looks[0].Ink, t.looks[1].Ink = c, c
	return t
}

func (t tone) withPaper(c appearance.Color) tone {
	for i := range t.looks {
		t.looks[i].Paper = appearance.Over(c, t.looks[i].Paper)
	}
	t.painted, t.unknown = t.painted || c.A == 1, t.unknown && c.A < 1
	return t
}

// A colorFixer follows the written elements that change colours.
type colorFixer struct{ open []tone }

func newColorFixer() Func { return new(colorFixer).edit }

// edit leaves a colour and a background that are set together. One without the other
// stays if the text can be read in both themes, and is otherwise dropped or completed.
func (f *colorFixer) edit(el *element.Element, v element.View) {
	isCode := el.Is(markup.Pre) || el.Is(markup.Code)
	if !isCode && !el.Is(markup.Mark) && !el.Has("style") && !el.Has("bgcolor") || el.Is(markup.Iframe) || v.Fate(el) != element.Keep {
		return
	}
	ink, paper := appearance.Ink(el, v), appearance.Paper(el, v)
	hasPaper := paper != "" || appearance.HasBgcolor(el, v)
	if ink == "" && !hasPaper && !isCode && el.Tag != markup.Mark {
		return
	}

	t := f.around(el, v)
	t.inCode = t.inCode || isCode
	if el.Is(markup.Mark) && !hasPaper {
		t = t.withPaper(appearance.Color{R: 1, G: 1, A: 1}).withInk(appearance.Black) // as browsers draw it
	}
	if hasPaper {
		t, ink = fixPaper(el, t, paper, ink)
	}
	if ink != "" {
		t = fixInk(el, t, ink)
	}
	t.place = v.Here()
	f.open = append(f.open, t)
}

// around returns the tone of the place where el will be written.
func (f *colorFixer) around(el *element.Element, v element.View) tone {
	for ; len(f.open) > 0; f.open = f.open[:len(f.open)-1] {
		if last := f.open[len(f.open)-1]; v.Encloses(last.place, el.Tag) {
			return last
		}
	}
	return tone{looks: appearance.Themes}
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
	case ink != "" && !known:
		t.painted, t.unknown = true, true
		return t, ""
	case ink != "" && c.A == 1:
		t.unknown = !inkKnown
		return t.withInk(inkColor), ""
	case known && (ink != "" && t.withInk(inkColor).readable() || t.readable()):
		return t, ink
	case known && c.A == 1:
		inkColor = appearance.InkFor(c)
		setInk(el, inkColor)
		return t.withInk(inkColor), ""
	}
	el.DropCSS("background", "background-color")
	el.Unset("bgcolor")
	return around, ink
}

func fixInk(el *element.Element, t tone, ink string) tone {
	c, known := appearance.ParseColor(ink)
	switch {
	case t.unknown, known && t.withInk(c).readable(), t.painted && t.inCode:
		// Highlighting on its own background looks the same in every theme.
		return t.withInk(c)
	case known && t.inCode && !appearance.IsGrey(c):
		if mid := appearance.MidTone(c); t.withInk(mid).readable() {
			setInk(el, mid)
			return t.withInk(mid)
		}
	}
	el.DropCSS("color")
	return t
}

func setInk(el *element.Element, c appearance.Color) {
	el.DropCSS("color")
	el.AddCSS("color:" + c.HexString())
}

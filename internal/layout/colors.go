package layout

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/repair"
)

// colors are those of the text inside a written element.
type colors struct {
	themes    [2]appearance.ColorPair
	isPainted bool // the author's background hides the theme's
	isUnknown bool // that background is not one plain colour, so the author is trusted
}

const light, dark = appearance.Light, appearance.Dark

func (here colors) isReadable() bool {
	return here.isUnknown || min(here.themes[light].Contrast(), here.themes[dark].Contrast()) >= appearance.MinContrast
}

func (here colors) withText(c appearance.Color) colors {
	here.themes[light].Text, here.themes[dark].Text = c, c
	return here
}

func (here colors) withBackground(c appearance.Color) colors {
	for i := range here.themes {
		here.themes[i].Background = appearance.Over(c, here.themes[i].Background)
	}
	here.isPainted, here.isUnknown = here.isPainted || c.A == 1, here.isUnknown && c.A < 1
	return here
}

// linkColors are the colours of links in the light and the dark theme.
var linkColors = [2]appearance.Color{
	light: {R: 11.0 / 255, G: 87.0 / 255, B: 208.0 / 255, A: 1},
	dark:  {R: 138.0 / 255, G: 180.0 / 255, B: 248.0 / 255, A: 1},
}

var yellow = appearance.Color{R: 1, G: 1, A: 1}

// A colorFixer follows the written elements that change colours.
type colorFixer struct{ open inherited[colors] }

func newColorFixer() repair.Stateful { return new(colorFixer) }

func (f *colorFixer) Reset() { f.open = f.open[:0] }

// Edit leaves a colour and a background that are set together. One without the other
// stays if the text can be read in both themes, and is otherwise dropped or completed.
func (f *colorFixer) Edit(el *element.Element, v element.View) {
	isMark := el.Is(markup.Mark)
	matters := isMark || el.Tag == markup.A && len(f.open) > 0 || el.Has("style") || el.Has("bgcolor")
	if !matters || el.Is(markup.Iframe) || v.Fate(el) != element.Keep {
		return
	}
	lostPicture := restateBackground(el, v)
	text, background := appearance.TextColor(el, v), appearance.Background(el, v)
	hasBackground := background != "" || appearance.HasBgcolor(el, v)
	isLink := el.Is(markup.A) && el.Has("href")
	if text == "" && !hasBackground && !isMark && !isLink {
		return
	}

	here := f.open.at(el.Tag, v, colors{themes: appearance.Themes})
	if hasBackground {
		here, text = fixBackground(el, here, background, text)
	}
	isYellow := isMark && !keepsBackground(el, v)
	if isYellow { // as browsers draw it
		here = here.withBackground(yellow).withText(appearance.Black)
		if text == "" {
			el.DropCSS("color")
		}
	}
	if text != "" {
		here = fixTextColor(el, here, text, v.Within(element.InPre|element.InCodeTag))
	}
	if lostPicture && here.isPainted && !here.isReadable() {
		here = setBlackOrWhite(el, here)
	}
	// A browser gives these two a colour of their own, which was not made for this background.
	switch {
	case appearance.KeptCSS(el, v, "color") != "":
	case isMark && !isYellow:
		el.SetCSS("color", "inherit")
	case isLink:
		here = fixLink(el, here)
	}
	f.open.pass(v, here)
}

var backgroundProperties = []string{"background", "background-color"}

func keepsBackground(el *element.Element, v element.View) bool {
	return appearance.KeptCSS(el, v, backgroundProperties...) != ""
}

// restateBackground leaves of el's background what will be painted behind its text, and reports
// whether the author had a picture there.
func restateBackground(el *element.Element, v element.View) (lostPicture bool) {
	background := el.CSS("background")
	switch {
	case strings.Contains(el.CSS("background-clip")+el.CSS("-webkit-background-clip"), "text"):
		el.DropCSS(backgroundProperties...) // it filled the letters, and would become a bar
		return false
	case el.Tag == markup.Col, el.Tag == markup.Colgroup:
		el.DropCSS(backgroundProperties...) // cells inherit no colour to go with it
		el.Unset("bgcolor")
	case el.Has("bgcolor") && appearance.Background(el, v) == "" && keepsBackground(el, v):
		el.Unset("bgcolor") // the style clears it
	case strings.Contains(background, "url(") && el.CSS("background-color") == "":
		for word := range strings.FieldsSeq(background) {
			c, ok := appearance.ParseColor(word)
			if ok && c.A == 1 {
				el.SetCSS("background-color", c.HexString()) // what shows until the picture has loaded
			}
		}
	}
	return strings.Contains(background, "url(") || el.CSS("background-image") != "" || el.Has("background")
}

// fixBackground returns the colors with el's background, and the text colour that is still to be judged.
func fixBackground(el *element.Element, around colors, background, text string) (colors, string) {
	c, known := appearance.ParseColor(background)
	if background == "" {
		c, known = appearance.ParseLegacyColor(el.Get("bgcolor"))
	}
	here := around.withBackground(c)
	textColor, isTextKnown := appearance.ParseColor(text)
	switch {
	case text != "" && !known && strings.Contains(background, "("): // a gradient, or a mix
		here.isPainted, here.isUnknown = true, true
		return here, ""
	case !known: // it is dropped
	case isTextKnown && c.A == 1:
		return here.withText(textColor), ""
	case isTextKnown && here.withText(textColor).isReadable(), here.isReadable():
		return here, text
	case c.A == 1:
		return setBlackOrWhite(el, here), ""
	}
	el.DropCSS(backgroundProperties...)
	el.Unset("bgcolor")
	return around, text
}

// fixTextColor keeps, adjusts or drops a text colour that has no background of its own.
func fixTextColor(el *element.Element, here colors, text string, inCode bool) colors {
	c, known := appearance.ParseColor(text)
	switch {
	case here.isUnknown, known && here.withText(c).isReadable(), known && here.isPainted && inCode:
		// Highlighting on its own background looks the same in every theme.
		return here.withText(c)
	case known && inCode && !appearance.IsGrey(c):
		mid := appearance.MidTone(c)
		if here.withText(mid).isReadable() {
			setTextColor(el, mid)
			return here.withText(mid)
		}
	case here.isPainted && !here.isReadable():
		return setBlackOrWhite(el, here)
	}
	el.DropCSS("color")
	return here
}

// fixLink gives a link on the author's background a colour that can be read there.
func fixLink(el *element.Element, here colors) colors {
	themed := here
	themed.themes[light].Text, themed.themes[dark].Text = linkColors[light], linkColors[dark]
	if !here.isPainted && themed.isReadable() {
		return here
	}
	c := linkColors[dark]
	if appearance.TextColorOn(here.themes[light].Background) == appearance.Black {
		c = linkColors[light]
	}
	if !here.isUnknown && here.withText(c).isReadable() {
		setTextColor(el, c)
		return here.withText(c)
	}
	if here.isPainted && !here.isReadable() {
		return setBlackOrWhite(el, here)
	}
	el.SetCSS("color", "inherit")
	return here
}

// setBlackOrWhite gives el black or white text, to suit an opaque background.
func setBlackOrWhite(el *element.Element, here colors) colors {
	c := appearance.TextColorOn(here.themes[light].Background)
	setTextColor(el, c)
	return here.withText(c)
}

func setTextColor(el *element.Element, c appearance.Color) {
	el.DropCSS("color")
	el.AddCSS("color:" + c.HexString())
}

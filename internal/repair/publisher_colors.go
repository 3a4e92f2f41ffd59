package repair

import (
	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A colorPairer follows the RFC's advice that a colour comes with a background. It knows the
// outermost written element that has one.
type colorPairer struct {
	painted    element.Place
	hasPainted bool
}

func (c *colorPairer) isOnPaper(el *element.Element, v element.View) bool {
	return c.hasPainted && v.Encloses(c.painted, el.Tag)
}

func hasOwnPaper(el *element.Element, v element.View) bool {
	return appearance.Background(el, v) != "" || appearance.HasBgcolor(el, v)
}

// paintListing gives highlighted code the background that most of its colours were made for,
// so that they can all stay as they are.
func (c *colorPairer) paintListing(el *element.Element, v element.View) {
	if hasOwnPaper(el, v) || c.isOnPaper(el, v) {
		return
	}
	var votes [len(appearance.Themes)]int
	for e, depth := range el.Content() {
		if e.Kind != markup.Start {
			continue
		}
		part := el.Peek(e)
		if depth == 1 && part.Tag == markup.Code && hasOwnPaper(part, v) {
			return
		}
		if ink, ok := appearance.ParseColor(appearance.TextColor(part, v)); ok {
			votes[themeFor(ink)]++
		}
	}
	if votes[0]+votes[1] == 0 {
		return
	}
	theme := appearance.Themes[0]
	if votes[1] > votes[0] {
		theme = appearance.Themes[1]
	}
	addDefaults(el, "color:"+theme.Text.HexString())
	el.AddCSS("background-color:" + theme.Background.HexString())
}

// themeFor prefers the light theme, which is what most sites have.
func themeFor(ink appearance.Color) int {
	if (appearance.ColorPair{Text: ink, Background: appearance.Themes[0].Background}).Contrast() >= appearance.MinContrast {
		return 0
	}
	return 1
}

// pair sees to the lone colours that a reader's repair lets pass. One that marks some words gets
// a background. One that only decorates, as a grey does or that of a link or a block, goes.
func (c *colorPairer) pair(el *element.Element, v element.View) {
	if v.Fate(el) != element.Keep || v.Within(element.InEmbed) || c.isOnPaper(el, v) {
		return
	}
	if hasOwnPaper(el, v) {
		completePaper(el, v)
	} else {
		ink, ok := appearance.ParseColor(appearance.TextColor(el, v))
		if !ok || appearance.IsGrey(ink) || el.Tag.IsBlock() || v.Within(element.InLink|element.InHeading) {
			el.DropCSS("color")
			return
		}
		el.AddCSS("background-color:" + appearance.Themes[themeFor(ink)].Background.HexString())
	}
	c.painted, c.hasPainted = v.Here(), true
}

// completePaper gives a background its own colour for text. The one around it, which a reader's
// repair has counted on, may have gone.
func completePaper(el *element.Element, v element.View) {
	paper, ok := appearance.ParseColor(appearance.Background(el, v))
	if !ok {
		paper, ok = appearance.ParseLegacyColor(el.Get("bgcolor"))
	}
	if ok && paper.A == 1 && appearance.TextColor(el, v) == "" {
		setInk(el, appearance.TextColorOn(paper))
	}
}

package repair

import (
	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A colorPairer knows the outermost written element that has a background.
type colorPairer struct {
	painted    element.Place
	hasPainted bool
}

func newColorPairer() Func { return new(colorPairer).edit }

// edit follows the RFC's advice on the lone colours that a reader's repair lets pass.
func (c *colorPairer) edit(el *element.Element, v element.View) {
	if v.Fate(el) != element.Keep || v.Within(element.InEmbed) || c.hasPainted && v.Encloses(c.painted, el.Tag) {
		return
	}
	if appearance.Paper(el, v) != "" || appearance.HasBgcolor(el, v) {
		c.painted, c.hasPainted = v.Here(), true
		return
	}
	el.DropCSS("color")
	_ = markup.A
}

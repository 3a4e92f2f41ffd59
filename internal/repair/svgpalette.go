package repair

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A palette is what a drawing's colours need behind them. In an image, currentColor is black whatever the theme.
type palette struct {
	hasDark, hasLight, hasMiddle bool
	setsColor                    bool // so currentColor is not black
	followsTheme                 bool
}

func paintOf(el *element.Element, property string) string {
	return cmp.Or(el.CSS(property), markup.Lower(firstAttr(el, property)))
}

// faintContrast is the ratio below which a colour is lost on a background.
const faintContrast = 1.5

func (p *palette) add(el *element.Element, shape openShape) {
	if p.hasDark { // that settles it
		return
	}
	isFilled := svgShapes[shape.name] && shape.name != "line" && shape.name != "image" && !shape.isDefined
	isBlackByDefault := !shape.hasFill && (isFilled || shape.name == "use") || shape.name == "foreignObject"
	if isBlackByDefault {
		p.hasDark = true
	}
	for _, property := range []string{"color", "fill", "stroke", "stop-color"} {
		paint := paintOf(el, property)
		color, isKnown := appearance.ParseColor(paint)
		p.setsColor = p.setsColor || property == "color" && isKnown
		contrastOn := func(theme appearance.ColorPair) float64 {
			theme.Text = color
			return theme.Contrast()
		}
		switch {
		case paint == "", paint == "none", isKnown && color.A == 0, strings.HasPrefix(paint, "url("):
		case paint == "currentcolor" && p.setsColor:
		case !isKnown, contrastOn(appearance.Themes[appearance.Dark]) < appearance.MinContrast:
			p.hasDark = true
		case contrastOn(appearance.Themes[appearance.Light]) < faintContrast:
			p.hasLight = true
		default:
			p.hasMiddle = true
		}
	}
}

// backdrop returns a stylesheet that puts a drawing on the background that it was made for, or "" if it
// can be seen on any. It is in the drawing, where no policy or theme can part the two.
func (p *palette) backdrop(svg *element.Element, v element.View) string {
	var background string
	switch {
	case p.followsTheme || appearance.Background(svg, v) != "":
		return ""
	case p.hasDark:
		background = "white"
	case p.hasLight && !p.hasMiddle:
		background = "black"
	default:
		return ""
	}
	if svg.CSS("background")+svg.CSS("background-color") != "" {
		background += "!important" // over its own "transparent"
	}
	return "<style>svg{background:" + background + "}</style>"
}

package repair

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A drawingConverter turns an inline svg into an image. What an image cannot hold leaves a link to the post.
type drawingConverter struct {
	post    postLinker
	written int // bytes of data URLs
}

// A tiny drawing makes a URL of many times its size. Together they get this much, so that a result stays in proportion to its body.
const urlBytesPerByte, urlBytesAllowance = 4, 100_000

func newDrawingConverter() Func { return new(drawingConverter).edit }

func (c *drawingConverter) edit(el *element.Element, v element.View) {
	if el.Namespace != markup.InSVG || appearance.IsDecoration(el, v) || appearance.IsIconSized(el, true) {
		return
	}
	d := drawing{view: v}
	isWhole := d.copy(el)
	alt := cmp.Or(strings.Join(strings.Fields(d.title.String()), " "), el.Get("aria-label"))
	if appearance.IsIconSized(el, alt != "" || v.Within(element.InFigure)) {
		return
	}
	src := ""
	isOnlyGround := d.lacksParts && !d.hasText // such as the square on which the parts would lie
	if isWhole && d.hasShape && len(d.xml) <= maxDrawing && !isOnlyGround && c.written <= urlBytesAllowance+urlBytesPerByte*len(el.Source()) {
		xml := slices.Insert(d.xml, d.content, []byte(d.palette.backdrop(el, v))...)
		src = v.URL("data:image/svg+xml," + weburl.Escape(string(xml), "%#<>\"&\t\n\f"))
		c.written += len(src)
	}
	// A sheet of definitions is never seen, and a copy without a size is an icon from one.
	isSeen := d.hasShape || (d.hasGap || !isWhole) && !appearance.ShowsNothing(el) && firstOf(el, "viewbox", "width", "height") != ""
	switch {
	case src != "":
		if el.Replace(sized(element.New(markup.Img, "src", src, "alt", alt), el)); d.hasGap {
			el.AddBefore(c.post.link(el, "", "drawing", v)...)
		}
	case isSeen:
		link := c.post.link(el, alt, "drawing", v)
		if link == nil && alt != "" {
			link = []element.Node{element.New(markup.Span).With(element.Text(alt))}
		}
		el.Replace(link...)
	}
}

// The widths in pixels of a drawing that has only a viewBox, whose units may be of any size.
const minUnsizedWidth, maxUnsizedWidth = 300, 1200

// sized gives an image the size of its svg, so that it neither jumps as it loads nor collapses in a table.
func sized(img element.Node, svg *element.Element) element.Node {
	set := func(name, value string) { img.Attrs = append(img.Attrs, markup.Attr{Name: name, Value: value}) }
	width, height := appearance.SVGSize(svg)
	if math.IsNaN(width) && math.IsNaN(height) {
		boxWidth, boxHeight := appearance.ViewBox(svg)
		width = min(max(boxWidth, minUnsizedWidth), maxUnsizedWidth)
		height = width * boxHeight / boxWidth
	}
	setSide := func(name string, pixels float64) {
		if pixels > 0 && pixels < 100_000 {
			set(name, strconv.Itoa(max(int(math.Round(pixels)), 1)))
		}
	}
	setSide("width", width)
	setSide("height", height)

	given := appearance.SVGLength(svg, "width")
	switch n, unit := element.SplitLength(given); {
	case unit == "%" && n <= 100 && svg.CSS("max-width") == "":
		set("style", "width:"+given+";height:auto")
	case unit == "ex": // a formula, which sits on the line of text and grows with it
		style := "width:" + given + ";height:auto"
		if drop := svg.CSS("vertical-align"); drop != "" {
			style += ";vertical-align:" + drop
		}
		set("style", style)
	}
	return img
}

// A palette is what a drawing's colours need behind them. In an image, currentColor is black whatever the theme.
type palette struct {
	hasDark, hasLight, hasMiddle bool
	setsColor                    bool // so currentColor is not black
	followsTheme                 bool
}

func paintOf(el *element.Element, property string) string {
	return cmp.Or(el.CSS(property), markup.Lower(firstOf(el, property)))
}

// faintContrast is the ratio below which a colour is lost on a background.
const faintContrast = 1.5

func (p *palette) add(el *element.Element, shape openShape) {
	if p.hasDark { // that settles it
		return
	}
	if isBlackByDefault := svgShapes[shape.name] && !shape.hasFill && shape.name != "line" && shape.name != "image"; isBlackByDefault && !shape.isDefined ||
		shape.name == "use" && !shape.hasFill || shape.name == "foreignObject" {
		p.hasDark = true
	}
	for _, property := range []string{"color", "fill", "stroke", "stop-color"} {
		paint := paintOf(el, property)
		color, isKnown := appearance.ParseColor(paint)
		p.setsColor = p.setsColor || property == "color" && isKnown
		switch {
		case paint == "", paint == "none", isKnown && color.A == 0, strings.HasPrefix(paint, "url("), paint == "currentcolor" && p.setsColor:
		case !isKnown, appearance.ColorPair{Text: color, Background: appearance.Themes[1].Background}.Contrast() < appearance.MinContrast:
			p.hasDark = true
		case appearance.ColorPair{Text: color, Background: appearance.Themes[0].Background}.Contrast() < faintContrast:
			p.hasLight = true
		default:
			p.hasMiddle = true
		}
	}
}

// backdrop returns a stylesheet that puts a drawing on the paper that it was made for, or "" if it
// can be seen on any. It is in the drawing, where no policy or theme can part the two.
func (p *palette) backdrop(svg *element.Element, v element.View) string {
	var paper string
	switch {
	case p.followsTheme || appearance.Background(svg, v) != "":
		return ""
	case p.hasDark:
		paper = "white"
	case p.hasLight && !p.hasMiddle:
		paper = "black"
	default:
		return ""
	}
	if svg.CSS("background")+svg.CSS("background-color") != "" {
		paper += "!important" // over its own "transparent"
	}
	return "<style>svg{background:" + paper + "}</style>"
}

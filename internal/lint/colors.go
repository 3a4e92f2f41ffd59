package lint

import (
	"math"
	"slices"
	"strconv"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Colours are judged where text is written in them, since a colour and its background may come
// from different elements, and neither matters to a rule or a picture.

// minCodeContrast is lower than for other text, since highlighters make comments faint on purpose.
const minCodeContrast = 1.5

// minFaintContrast tells a light theme's faint comment, such as #aaa, from a dark theme's text.
const minFaintContrast = 2

// colors follows the open elements that set a colour or a background.
type colors struct {
	layers []colorLayer
	parsed map[string]parsedColor
	code   codeBlock
}

type parsedColor struct {
	appearance.Color
	isKnown bool // it is one plain colour
}

// maxParsed is more colours than a highlighter has.
const maxParsed = 256

// A colorLayer is how text looks inside an element that sets a colour or a background.
type colorLayer struct {
	inTheme          [2]appearance.ColorPair
	text, background *authorColor // nil where the theme's shows
	isJudged         bool
}

// An authorColor is a colour that an element sets.
type authorColor struct {
	parsedColor
	start markup.Event // of the element
	at    markup.Range
	outer *authorColor // the text colour that it replaces

	hasHue     bool // it, or a colour that it replaces, is no grey
	isInCode   bool
	isReported bool
}

// A codeBlock is the outermost open pre or code. It has one finding on its colours, which
// waits for its end, since the right background is the one that suits most of its text.
type codeBlock struct {
	start markup.Event
	votes [2]int // bytes of text, by the theme that its colours were made for

	hasFinding bool
	waiting    *report // the finding, if it waits for the end
	details    []string
}

// ownLayer returns the layer of the current element. If it has none yet, it gets a copy of the enclosing one.
func (a *Auditor) ownLayer() *colorLayer {
	n := len(a.layers)
	if n == 0 {
		a.layers = append(a.layers, colorLayer{inTheme: appearance.Themes})
	} else if n == int(a.current().layersBefore) {
		a.layers = append(a.layers, a.layers[n-1])
	}
	layer := &a.layers[len(a.layers)-1]
	layer.isJudged = false
	return layer
}

func (a *Auditor) newColor(c parsedColor, at markup.Range) *authorColor {
	return &authorColor{
		parsedColor: c, start: a.el.Event, at: at,
		isInCode: a.within(inCode), isReported: a.el.Reopened(),
	}
}

// maxTint is how far apart the channels of a grey may be. Body text is often a tinted grey, such as #2c3e50.
const maxTint = 0.2

func (a *Auditor) setTextColor(c parsedColor, at markup.Range) {
	layer, color := a.ownLayer(), a.newColor(c, at)
	color.outer = layer.text
	color.hasHue = appearance.Chroma(c.Color) > maxTint || color.outer != nil && color.outer.hasHue
	layer.inTheme[appearance.Light].Text, layer.inTheme[appearance.Dark].Text, layer.text = c.Color, c.Color, color
}

func (a *Auditor) setBackground(c parsedColor, at markup.Range) {
	layer := a.ownLayer()
	for i := range layer.inTheme {
		layer.inTheme[i].Background = appearance.Over(c.Color, layer.inTheme[i].Background)
	}
	c.isKnown = c.isKnown && (c.A == 1 || layer.background == nil || layer.background.isKnown)
	layer.background = a.newColor(c, at)
}

func (a *Auditor) parseColor(value string) parsedColor {
	c, isParsed := a.parsed[value]
	if isParsed {
		return c
	}
	c.Color, c.isKnown = appearance.ParseColor(value)
	if value == "initial" {
		c = parsedColor{appearance.Black, true}
	}
	if a.parsed == nil {
		a.parsed = map[string]parsedColor{}
	}
	if len(a.parsed) < maxParsed {
		a.parsed[value] = c
	}
	return c
}

func (a *Auditor) observeBgcolor(el *element.Element, attr *markup.SourceAttr) {
	if attr == el.Find("bgcolor") && appearance.HasBgcolor(el, a.view) {
		c, isKnown := appearance.ParseLegacyColor(el.Get("bgcolor"))
		a.setBackground(parsedColor{c, isKnown}, attr.Range)
	}
}

// observeMark gives a <mark> the colours that browsers do.
func (a *Auditor) observeMark() {
	a.setTextColor(a.parseColor("black"), a.el.Range)
	a.setBackground(a.parseColor("yellow"), a.el.Range)
}

func (a *Auditor) observeCode() {
	if !a.within(inCode) {
		a.code = codeBlock{start: a.el.Event}
	}
	a.enter(inCode)
}

// adviseColors judges the colours that some bytes of text are being written in.
func (a *Auditor) adviseColors(bytes int) {
	if len(a.layers) == 0 || a.within(inHidden) {
		return
	}
	layer := &a.layers[len(a.layers)-1]
	if layer.isJudged {
		return
	}
	layer.isJudged = true
	text, background := layer.text, layer.background
	light, dark := layer.inTheme[appearance.Light].Contrast(), layer.inTheme[appearance.Dark].Contrast()
	least := float64(appearance.MinContrast)
	if a.within(inCode) {
		a.code.votes[layer.theme(minFaintContrast)] += bytes
		if text != nil {
			least = minCodeContrast
		}
	}
	switch {
	case background == nil && text.isInCode:
		a.reportColor(text, coloredCode)
	case background == nil:
		a.reportColor(text, ColorWithoutBackground)
	case text == nil && !background.isKnown:
		a.reportColor(background, BackgroundWithoutColor, "one")
	case text != nil && !text.isKnown, !background.isKnown: // the author is trusted
	case min(light, dark) >= least:
	case text == nil && dark < light:
		a.reportColor(background, BackgroundWithoutColor, "a dark")
	case text == nil:
		a.reportColor(background, BackgroundWithoutColor, "a light")
	default:
		innermost := text
		if background.start.From > text.start.From {
			innermost = background
		}
		roundedDown := math.Floor(min(light, dark)*10) / 10
		a.reportColor(innermost, LowContrast, strconv.FormatFloat(roundedDown, 'f', 1, 64))
	}
}

// theme returns the theme that a layer's colours were made for. Most sites are light,
// so that is the light one if they have enough contrast there.
func (layer *colorLayer) theme(enough float64) int {
	light, dark := layer.inTheme[appearance.Light].Contrast(), layer.inTheme[appearance.Dark].Contrast()
	if light >= enough || light >= dark {
		return appearance.Light
	}
	return appearance.Dark
}

// reportColor reports on the declaration of a colour once, and once in a block of code.
func (a *Auditor) reportColor(c *authorColor, rule *Rule, details ...string) {
	if c.isReported || a.within(inCode) && a.code.hasFinding {
		return
	}
	r := rule.at(c.at)
	c.isReported = true
	if !a.admit(&r) {
		return
	}
	if a.within(inCode) {
		a.code.hasFinding = true
	}
	isBlockBackground := rule == BackgroundWithoutColor && (c.start.Tag == markup.Pre || c.start.Tag == markup.Code)
	switch {
	case rule == LowContrast, !c.isKnown, c.A == 0, a.within(onLostBackground): // no edit is sure to help
	case c.isInCode && !isBlockBackground:
		a.code.waiting, a.code.details = &r, details
		return
	case rule == BackgroundWithoutColor:
		r.edits = a.giveTextColor(c)
	default:
		r.edits = a.makeReadable(c)
	}
	a.add(r, details...)
}

// endCode gives highlighted code the theme that most of its colours were made for, so that they can all stay.
func (a *Auditor) endCode() {
	r := a.code.waiting
	if r == nil {
		return
	}
	theme := appearance.Themes[appearance.Light]
	if a.code.votes[appearance.Dark] > a.code.votes[appearance.Light] {
		theme = appearance.Themes[appearance.Dark]
	}
	var declarations []string
	block := a.el.Peek(a.code.start)
	if appearance.TextColor(block, a.view) == "" {
		declarations = append(declarations, "color:"+theme.Text.HexString())
	}
	if appearance.Background(block, a.view) == "" {
		declarations = append(declarations, "background-color:"+theme.Background.HexString())
	}
	r.edits = a.addStyle(a.code.start, declarations...)
	a.add(*r, a.code.details...)
}

// giveTextColor completes a background. One that lets the theme show through suits no one colour.
func (a *Auditor) giveTextColor(background *authorColor) []Edit {
	if background.A < 1 {
		return nil
	}
	declarations := []string{"color:" + appearance.TextColorOn(background.Color).HexString()}
	if appearance.Background(a.el.Peek(background.start), a.view) == "" {
		// It is a bgcolor, which a reader may drop while it keeps the style.
		declarations = append(declarations, "background-color:"+background.HexString())
	}
	return a.addStyle(background.start, declarations...)
}

// makeReadable mends a text colour that has no background. A hue may mean something, so it gets
// the background that it was made for. A grey, or the colour of a link or a heading, is only the
// site's theme, so it is removed and the reader's own colour shows.
func (a *Auditor) makeReadable(text *authorColor) (edits []Edit) {
	isDecoration := text.start.Tag == markup.A || slices.Contains(headingLevels, text.start.Tag)
	if text.hasHue && (!isDecoration || text.outer != nil && text.outer.hasHue) {
		theme := appearance.Themes[a.layers[len(a.layers)-1].theme(appearance.MinContrast)]
		return a.addStyle(text.start, "background-color:"+theme.Background.HexString())
	}
	edits = a.removeStyle(text.start, "color")
	if !a.post.KeepsEdits {
		return edits
	}
	// The greys around it would show in its place.
	for outer := text.outer; outer != nil && outer.isKnown && !outer.isReported; outer = outer.outer {
		outer.isReported = true
		edits = append(edits, a.removeStyle(outer.start, "color")...)
	}
	return edits
}

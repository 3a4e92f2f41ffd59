package inline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A reader's theme may be light or dark, and a reader has its own colours for links and code.
// So a colour or a background alone may make text vanish. This file writes them in pairs.

// The backgrounds of a reader's two themes.
const lightBackground, darkBackground = "#fff", "#222"

// A palette is a text colour and a background, as CSS. Either is "" if it is not set.
type palette struct{ text, background string }

// colors are those in force at an element.
type colors struct {
	site      palette    // on the publisher's page
	written   palette    // by the style attributes of the result
	isInlined bool       // some of written comes from a sheet
	code      *codeBlock // the block that the element is, or is in
}

// update takes the colours that an element has on the publisher's page, if they can be read.
func (p *palette) update(style []declaration) {
	text := valueOf(style, "color")
	if _, ok := parseColor(text); ok {
		p.text = simplify(text)
	}
	background := colorIn(valueOf(style, "background", "background-color"))
	c, ok := parseColor(background)
	switch {
	case !ok || c.A == 0:
	case c.A == 1:
		p.background = simplify(background)
	default:
		below, _ := parseColor(cmp.Or(p.background, lightBackground))
		p.background = appearance.Over(c, below).HexString()
	}
}

// enterColors moves c into an element, and returns the element's style with the text colour that it needs.
func (s *styler) enterColors(c *colors, n *node, style, winners []declaration) []declaration {
	isFromSheet := func(prefix string) bool {
		return slices.ContainsFunc(winners, func(d declaration) bool {
			return d.origin == fromSheet && strings.HasPrefix(d.name, prefix)
		})
	}
	own := paletteOf(style)
	addsText := own.text != "" && isFromSheet("color")
	addsBackground := own.background != "" && isFromSheet("background")
	c.written.background = cmp.Or(own.background, c.written.background)
	c.isInlined = c.isInlined || addsBackground

	// A block of code gets its pair of colours once all its tokens are known. A code element in a
	// pre goes on like other text, since it may have a background of its own.
	isCode := n.is(markup.Pre) || n.is(markup.Code)
	if c.code == nil && isCode && n.hasText {
		c.code = &codeBlock{element: n}
	}
	if c.code != nil {
		c.code.isInlined = c.code.isInlined || c.isInlined || addsText
		c.code.addColor(own.text)
		if isCode {
			c.code.site = c.site // in <pre><code>, the colours of the code are the ones that show
		}
		if c.code.element == n || !isCode {
			return style
		}
	} else if addsText && s.mode == postMode {
		style = c.keepReadable(style, own.text)
		own = paletteOf(style)
	}

	// Text on a new background needs a colour. So does a link, which does not inherit one.
	inheritsReadableColor := c.written.text != "" && isReadable(c.written.text, c.written.background)
	isLinkOnBackground := s.mode == postMode && n.is(markup.A) && c.isInlined && c.written.background != ""
	if own.text == "" && n.hasText && (addsBackground && !inheritsReadableColor || isLinkOnBackground) {
		own.text = textColorOn(c.written.background, c.site.text)
		style = withValue(style, "color", own.text)
		// A reader may tell links by their colour alone. One with its own background stands out anyway.
		if !addsBackground && own.text == c.written.text {
			style = withValue(style, "text-decoration", "underline")
		}
	}
	c.written.text = cmp.Or(own.text, c.written.text)
	c.isInlined = c.isInlined || addsText && own.text != ""
	return style
}

// keepReadable makes the text colour in style readable in both themes. A hue may mean something, so it
// gets a background. A grey is removed, and so is a colour that cannot be read on the background around it.
func (c *colors) keepReadable(style []declaration, text string) []declaration {
	color, _ := parseColor(text)
	switch {
	case c.written.background != "" && isReadable(text, c.written.background):
		return style
	case c.written.background == "" && isReadable(text, lightBackground) && isReadable(text, darkBackground):
		return style
	case c.written.background != "" || appearance.IsGrey(color):
		return withValue(style, "color", "")
	}
	c.written.background = backgroundFor([]string{text}, c.site.background)
	return withValue(style, "background-color", c.written.background)
}

// A codeBlock is a pre, or a code element outside one.
type codeBlock struct {
	element    *node
	site       palette
	isInlined  bool     // a sheet gives colours to it, to what is in it or to what is around it
	textColors []string // those that are written in it, each once
}

const (
	maxCodeColors = 32 // more than a highlighter has
	// minCodeContrast is lower than for other text, since some highlighters are faint on purpose.
	minCodeContrast = 2.5
)

func (b *codeBlock) addColor(text string) {
	if text != "" && len(b.textColors) < maxCodeColors && !slices.Contains(b.textColors, text) {
		b.textColors = append(b.textColors, text)
	}
}

// withColors adds the site's text colour and background to the style of a block, if a sheet has coloured the block.
func (b *codeBlock) withColors(style []declaration) []declaration {
	if !b.isInlined {
		return style
	}
	own := paletteOf(style)
	c, ok := parseColor(own.background)
	if ok && c.A < 1 {
		own.background = "" // it is translucent, so the reader's theme would show through
	}
	background := cmp.Or(own.background, backgroundFor(b.textColors, b.site.background))
	if own.text == "" {
		style = withValue(style, "color", textColorOn(background, b.site.text))
	}
	if own.background == "" {
		style = withValue(style, "background-color", background)
	}
	return style
}

// backgroundFor returns the site's background, unless most of the text colours cannot be read on it.
// In that case the real background must come from a rule that was not found, so it returns the
// background of whichever theme suits those colours better.
func backgroundFor(textColors []string, site string) string {
	unreadableOn := func(background string) (count int) {
		for _, text := range textColors {
			if contrast(text, background) < minCodeContrast {
				count++
			}
		}
		return count
	}
	switch {
	case site != "" && 2*unreadableOn(site) <= len(textColors):
		return site
	case unreadableOn(darkBackground) < unreadableOn(lightBackground):
		return darkBackground
	}
	return lightBackground
}

// paletteOf returns the text colour of a style, and the colour or gradient with which it hides the theme's background.
func paletteOf(style []declaration) (p palette) {
	text := valueOf(style, "color")
	if !appearance.InheritedColors[markup.Lower(text)] {
		p.text = text
	}
	const minCoveringAlpha = 0.5
	background := valueOf(style, "background", "background-color")
	color, lower := colorIn(background), markup.Lower(background)
	c, ok := parseColor(color)
	if ok && c.A >= minCoveringAlpha {
		p.background = color
	} else if strings.Contains(lower, "gradient(") && !strings.Contains(lower, "transparent") {
		p.background = background
	}
	return p
}

// colorIn returns the colour in the value of a background, or "".
func colorIn(background string) string {
	for _, word := range slices.Backward(words(background)) {
		function, _, _ := strings.Cut(markup.Lower(word), "(")
		_, isColor := parseColor(word)
		if isColor || slices.Contains([]string{"color", "color-mix", "light-dark"}, function) {
			return word
		}
	}
	return ""
}

func parseColor(value string) (appearance.Color, bool) {
	return appearance.ParseColor(markup.Lower(value))
}

// textColorOn returns the preferred colour if it can be read on background, or else black or white.
func textColorOn(background, preferred string) string {
	switch {
	case preferred != "" && isReadable(preferred, background):
		return preferred
	case contrast("#000", background) >= contrast("#fff", background):
		return "#000"
	}
	return "#fff"
}

func isReadable(text, background string) bool {
	return contrast(text, background) >= appearance.MinContrast
}

// contrast gives colours that it cannot parse, such as a gradient, the benefit of the doubt.
func contrast(text, background string) float64 {
	textColor, knowsText := parseColor(text)
	backgroundColor, knowsBackground := parseColor(background)
	if !knowsText || !knowsBackground {
		return appearance.MinContrast
	}
	return appearance.ColorPair{Text: textColor, Background: backgroundColor}.Contrast()
}

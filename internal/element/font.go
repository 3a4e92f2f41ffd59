package element

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// The keywords of the font shorthand (CSS Fonts, "Shorthand font property").
var (
	fontSizes = markup.Set("xx-small x-small small medium large x-large xx-large xxx-large smaller larger")
	// Those that may come before the size, each with its property.
	fontKeywords = map[string]string{
		"italic": "font-style", "oblique": "font-style", "small-caps": "font-variant",
		"bold": "font-weight", "bolder": "font-weight", "lighter": "font-weight",
	}
	fontStretches = markup.Set(`normal ultra-condensed extra-condensed condensed semi-condensed
		semi-expanded expanded extra-expanded ultra-expanded`)
)

// expandFonts follows the font shorthand that wins, from the given index on, with the properties that it sets.
// The subset lacks the shorthand, but mail hides white space with font-size:0 and restores the size with it.
func (p *styleParser) expandFonts(from int) {
	for i := len(p.declarations) - 1; i >= from; i-- {
		font := &p.declarations[i]
		if font.name != "font" {
			continue
		}
		longhands := styleParser{functions: p.functions}
		longhands.parse(fontLonghands(markup.Lower(font.value)), MaxDeclarations)
		for j := range longhands.declarations {
			longhands.declarations[j].from, longhands.declarations[j].to = font.from, font.to
		}
		if longhands.declarations != nil {
			p.declarations = slices.Insert(p.declarations, i+1, longhands.declarations...)
			return
		}
	}
}

// fontLonghands returns the style, weight, size and line height that a value of font sets or
// resets, or "" if a browser would ignore it.
func fontLonghands(font string) string {
	if font == "inherit" {
		return "font-style:inherit;font-weight:inherit;font-size:inherit;line-height:inherit"
	}
	set := map[string]string{"font-style": "normal", "font-weight": "normal", "line-height": "normal"}
	for rest := font; set["font-size"] == ""; {
		var word string
		word, rest = nextValue(rest)
		n, unit := SplitLength(word)
		switch {
		case fontKeywords[word] != "":
			set[fontKeywords[word]] = word
		case fontStretches[word]:
		case n >= 1 && unit == "":
			set["font-weight"] = word
		case n >= 0 && unit != "deg", fontSizes[word], strings.HasSuffix(word, ")"):
			slash, after := nextValue(rest)
			if slash == "/" {
				set["line-height"], rest = nextValue(after)
			}
			if markup.IsBlank(rest) { // the family is missing
				return ""
			}
			set["font-size"] = word
		case unit != "deg":
			return ""
		}
	}
	var style markup.List
	for _, property := range []string{"font-style", "font-variant", "font-weight", "font-size", "line-height"} {
		value := set[property]
		if value != "" {
			style.Add(";", property+":"+value)
		}
	}
	return style.String()
}

// nextValue returns a slash, or all up to the next slash or white space outside parentheses.
func nextValue(s string) (value, rest string) {
	s = strings.TrimLeft(s, markup.Spaces)
	depth := 0
	for i := range len(s) {
		c := s[i]
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case depth <= 0 && (c == '/' || markup.IsSpace(c)):
			return s[:max(i, 1)], s[max(i, 1):]
		}
	}
	return s, ""
}

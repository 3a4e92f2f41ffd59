package appearance

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// InheritedColors are the values of color that set none of their own.
var InheritedColors = markup.Set("inherit currentcolor unset revert")

// colorless are the keywords of background that paint nothing.
var colorless = markup.Set(`none initial unset revert inherit repeat no-repeat repeat-x repeat-y
	space round scroll fixed local top right bottom left center auto cover contain
	border-box padding-box content-box /`)

// TextColor returns the colour that el's style gives its text, or "".
func TextColor(el *element.Element, v element.View) string {
	if text := KeptCSS(el, v, "color"); !InheritedColors[text] {
		return text
	}
	return ""
}

// Background returns what el's style paints behind its text, or "". Editors write a
// background in full, as in "none repeat scroll 0% 0% transparent".
func Background(el *element.Element, v element.View) string {
	var paints markup.List
	depth := 0
	for word := range markup.Words(KeptCSS(el, v, "background", "background-color")) {
		isInFunction := depth > 0 || strings.Contains(word, "(")
		isPosition := markup.MadeOf(word[:1], markup.Digits+".+-")
		if isInFunction || !colorless[word] && !isPosition {
			paints.Add(" ", word)
		}
		depth += strings.Count(word, "(") - strings.Count(word, ")")
	}
	if c, ok := ParseColor(paints.String()); ok && c.A == 0 {
		return ""
	}
	return paints.String()
}

// HasBgcolor reports whether el has a bgcolor that is kept and paints something.
func HasBgcolor(el *element.Element, v element.View) bool {
	bgcolor := el.Get("bgcolor")
	paints := !markup.IsBlank(bgcolor) && markup.Lower(bgcolor) != "transparent"
	return paints && el.Namespace == markup.InHTML && v.KeepsAttribute(el, "bgcolor")
}

package repair

import (
	"slices"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// authorsRules are the faults of an element that the walk would hide without mending them.
var authorsRules = []lint.Rule{
	lint.ContentRemoved, lint.FormulaGarbled, lint.ScriptDrawn, lint.EmbedUnsupported,
	lint.EmbedXLink, lint.EmbedTikTokCite, lint.EmbedPermalink, lint.EmbedRedditLink, lint.EmbedBlueskyDID,
}

// needsAuthor reports whether el, as the readers' repairs leave it, would lose what it was meant to show.
func (p *Publisher) needsAuthor(el *element.Element, v element.View) bool {
	switch {
	case el.Namespace == markup.InSVG:
		return p.isLostDrawing(el, v)
	case el.Removed:
		return false
	case el.Namespace == markup.InMathML:
		return true // it has no TeX
	case el.Tag == markup.Iframe:
		return !v.IsPlayer(frameURL(el, v).String()) && !appearance.IsInvisibleFrame(el, v)
	case el.Tag == markup.Img:
		return markup.IsBlank(el.Get("src")+el.Get("srcset")) && !v.Within(element.AfterSource)
	case el.Unwrapped, el.Added != nil:
		return false // a repair has seen to it
	}
	return isRendered(el) && isMathAlone(el) ||
		slices.ContainsFunc(authorsRules, func(rule lint.Rule) bool { return p.isReported(el, rule) })
}

// isMathAlone reports whether el holds MathML, and no words of its own.
func isMathAlone(el *element.Element) (hasMath bool) {
	for e, depth := range el.Content() {
		if isOwnWords(el, e, depth) {
			return false
		}
		hasMath = hasMath || e.Tag == markup.Math
	}
	return hasMath
}

// isLostDrawing reports whether an svg is more than an icon, and has not become an image.
// One that only defines shapes stays with those that use them.
func (p *Publisher) isLostDrawing(el *element.Element, v element.View) bool {
	if el.Added != nil && len(el.Added.Before) > 0 {
		return !slices.ContainsFunc(el.Added.Before, func(n element.Node) bool {
			return slices.ContainsFunc(n.Attrs, func(a markup.Attr) bool { return a.Name == "src" })
		})
	}
	if appearance.IsConcealed(el) || appearance.ShowsNothing(el) {
		return p.SharesShapes
	}
	return !appearance.IsDecoration(el, v) && !appearance.IsIconSized(el, false)
}

// admitNoAlt takes the empty alt from a drawing that had no title. It would say that the drawing
// is decoration, and the author would never be asked for one.
func admitNoAlt(el *element.Element, _ element.View) {
	if el.IsMade() && el.Get("alt") == "" && weburl.Scheme(el.Get("src")) == "data" {
		el.Unset("alt")
	}
}

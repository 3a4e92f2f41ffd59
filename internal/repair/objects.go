package repair

import (
	"regexp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// maxAlt is the length in bytes up to which an object's text is its description.
const maxAlt = 1000

// showObject shows the file of an object or an embed in the element that is made for it, or links it.
func showObject(el *element.Element, v element.View) {
	if el.Namespace != markup.InHTML || appearance.IsInvisibleFrame(el, v) {
		return
	}
	ref := objectSource(el)
	if appearance.IsMissing(ref) || strings.HasPrefix(ref, "#") {
		return
	}
	href := v.URL(ref)
	nodes := bestStandIn(el, href, v)
	if len(nodes) == 1 && nodes[0].Tag == markup.Img {
		// The text is there for those who cannot see the picture, unless the tag was left open.
		alt, isShort := shortText(el, maxAlt)
		el.Removed = isShort && !el.SelfClosed() && !hasContent(el, someLink)
		if !el.Removed || alt == "" {
			alt = labelOf(el)
		}
		nodes[0].Attrs = append(nodes[0].Attrs, markup.Attr{Name: "alt", Value: alt})
	}
	insertStandIn(el, nodes)
}

// sourceParams are what plug-ins called the file to play.
var sourceParams = markup.Set("movie src url filename")

func objectSource(el *element.Element) string {
	if ref := firstAttr(el, "data", "src"); ref != "" {
		return ref
	}
	for e, depth := range el.Content() {
		isParam := e.Kind == markup.Start && depth == 1 && e.Tag.String() == "param"
		if isParam && sourceParams[markup.Lower(el.Peek(e).Get("name"))] {
			return el.Peek(e).Get("value")
		}
	}
	return ""
}

var mediaTags = regexp.MustCompile(`(?i)</?(video|audio)\b`)

// endSelfClosedMedia ends a player that is written as in XML. A browser would take the rest of
// the post for its fallback, and not show it.
func endSelfClosedMedia(el *element.Element, _ element.View) {
	if el.IsMade() || el.Unwrapped || !el.SelfClosed() || el.Namespace != markup.InHTML || firstAttr(el, "src") == "" {
		return
	}
	hasEndTag := strings.HasPrefix(mediaTags.FindString(el.Source()[el.To:]), "</")
	if hasEndTag {
		return
	}
	player := element.New(el.Tag)
	for _, a := range el.Attrs() {
		player.Attrs = append(player.Attrs, markup.Attr{Name: a.Name, Value: a.Value()})
	}
	insertStandIn(el, []element.Node{player})
	el.Unset("hidden", "style", "class", "title", "lang", "dir") // they are the player's alone
	el.Unwrapped = true
}

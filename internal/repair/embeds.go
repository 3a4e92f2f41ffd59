package repair

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/services"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// renameOldMarker gives a quote the marker that its vendor's script looks for today.
func renameOldMarker(el *element.Element, _ element.View) {
	for _, marker := range services.OldMarkers {
		if el.HasClass(marker.Old) {
			el.Set("class", marker.Current+" "+el.Get("class"))
		}
	}
}

// linkScriptEmbed gives a link to an embed that is only a script, such as a GitHub Gist.
func linkScriptEmbed(el *element.Element, v element.View) {
	page := services.ScriptPage(weburl.Parse(el.Get("src")))
	if page != "" && el.Is(markup.Script) {
		replaceWithLink(el, page, v)
	}
}

// unwrapFrame takes the player out of a wrapper such as Medium's Embedly, or else links the page that it shows.
// It also links the page of a player that its vendor has retired.
func unwrapFrame(el *element.Element, v element.View) {
	u := frameURL(el, v)
	if v.IsPlayer(u.String()) { // the reader may have listed the wrapper in Policy.Players
		return
	}
	src, page := services.Unwrap(u)
	if src+page == "" {
		return
	}
	// Parse knows no base, so a relative URL is not taken for one on the post's site.
	src, page = webURL(weburl.Parse(src).String(), v), webURL(weburl.Parse(page).String(), v)
	player := cmp.Or(playerURL(src, v), services.PlayerFor(weburl.Split(page)))
	switch {
	case player != "":
		el.Set("src", player)
	case src+page != "":
		replaceWithLink(el, cmp.Or(page, src), v)
	default:
		el.Unset("src")
	}
}

// mendFramedPage replaces a page that refuses to be framed with its player, or with a link.
func mendFramedPage(el *element.Element, v element.View) {
	u := frameURL(el, v)
	if player := services.PlayerFor(u); player != "" {
		el.Set("src", player)
	} else if services.RefusesFrames(u) && !appearance.IsInvisibleFrame(el, v) {
		replaceWithLink(el, u.String(), v)
	}
}

// askNotToTrack keeps Vimeo's player from setting cookies.
func askNotToTrack(el *element.Element, v element.View) {
	u := frameURL(el, v)
	if u.On("vimeo.com") && u.Param("dnt") != "1" {
		u.SetParam("dnt", "1")
		el.Set("src", u.String())
	}
}

// linkFrame links what a frame shows, unless it is a player. Bandcamp's players get a link as
// well, since the one inside the iframe is the only mention of the release's page.
func linkFrame(el *element.Element, v element.View) {
	if !el.Is(markup.Iframe) || appearance.IsInvisibleFrame(el, v) {
		return
	}
	u := frameURL(el, v)
	var inner, label string
	if u.Host == "" || u.On("bandcamp.com") {
		inner, label = linkInside(el, v)
	}
	switch {
	case !v.IsPlayer(u.String()):
		if href := cmp.Or(inner, u.String()); href != "" {
			el.Replace(standInLink(el, href, cmp.Or(label, labelOf(el)), v)...)
		}
	case inner != "" && !v.Within(element.InLink|element.InEmbed) && !isLinkedBelow(el, inner, v):
		el.AddAfter(labelledLink(inner, cmp.Or(label, labelOf(el)))...)
	}
}

// labelledLink returns a link that stands apart from the words around it, and shows its host if it has no label.
func labelledLink(href, label string) []element.Node {
	text := element.Text(cmp.Or(strings.TrimSpace(label), weburl.Split(href).Host))
	return []element.Node{element.Gap, element.New(markup.A, "href", href).With(text), element.Gap}
}

// linkEmptyFrame saves the link in an iframe with no source and no size, which is how Medium writes a Gist or a post.
func linkEmptyFrame(el *element.Element, v element.View) {
	hasSource := !appearance.IsMissing(el.Get("src")) || firstAttr(el, appearance.LazySources...) != ""
	if hasSource || !el.Is(markup.Iframe) || appearance.IsConcealed(el) {
		return
	}
	if href, label := linkInside(el, v); href != "" {
		el.Replace(standInLink(el, href, cmp.Or(label, labelOf(el)), v)...)
	}
}

// linkInside returns the link that an iframe has for browsers without frames. A label that only repeats the URL is "".
func linkInside(el *element.Element, v element.View) (href, label string) {
	ref, label := appearance.LinkInFrame(el)
	return webURL(ref, v), strings.TrimPrefix(label, ref)
}

// frameURL returns the web address that an iframe shows, if it is allowed.
func frameURL(el *element.Element, v element.View) weburl.Parts {
	if !el.Is(markup.Iframe) {
		return weburl.Parts{}
	}
	return weburl.Split(webURL(el.Get("src"), v))
}

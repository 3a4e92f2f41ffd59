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

// linkGist gives a GitHub Gist, which has only a script and no player, a link.
func linkGist(el *element.Element, v element.View) {
	u := weburl.Parse(el.Get("src"))
	path, isScript := strings.CutSuffix(u.Path, ".js")
	if el.Is(markup.Script) && u.Host == "gist.github.com" && isScript && !strings.HasSuffix(path, ".") {
		linkInstead(el, "https://gist.github.com"+path, v)
	}
}

// frameWrappers show the page in their parameter url, and some the player in src.
var frameWrappers = []string{"cdn.embedly.com", "iframe.ly", "iframely.net", "hatenablog-parts.com"}

// unwrapFrame takes the player out of a wrapper such as Medium's Embedly, or else links the page that it shows.
func unwrapFrame(el *element.Element, v element.View) {
	u := frameURL(el, v)
	if !u.On(frameWrappers...) || u.Param("src")+u.Param("url") == "" {
		return
	}
	inside := func(param string) string {
		if ref := u.Param(param); !weburl.IsRelative(weburl.Trim(ref)) {
			return webURL(ref, v)
		}
		return ""
	}
	src, page := inside("src"), inside("url")
	switch player := cmp.Or(playerURL(src, v), services.PlayerFor(weburl.Split(page))); {
	case player != "":
		el.Set("src", player)
	case src+page != "":
		linkInstead(el, cmp.Or(page, src), v)
	default:
		el.Unset("src")
	}
}

func linkRetiredPlayer(el *element.Element, v element.View) {
	u := frameURL(el, v)
	for i := range services.Retired {
		if pl := &services.Retired[i]; u.On(pl.Hosts...) && pl.PlaysAt(u) && !v.IsPlayer(u.String()) {
			linkInstead(el, pl.PublicPage(u), v)
		}
	}
}

// mendFramedPage replaces a page that refuses to be framed with its player, or with a link.
func mendFramedPage(el *element.Element, v element.View) {
	u := frameURL(el, v)
	if player := services.PlayerFor(u); player != "" {
		el.Set("src", player)
	} else if services.RefusesFrames(u) && !appearance.IsInvisibleFrame(el, v) {
		linkInstead(el, u.String(), v)
	}
}

// askNotToTrack keeps Vimeo's player from setting cookies.
func askNotToTrack(el *element.Element, v element.View) {
	if u := frameURL(el, v); u.On("vimeo.com") && u.Param("dnt") != "1" {
		u.SetParam("dnt", "1")
		el.Set("src", u.String())
	}
}

// linkFrame links what a frame shows, unless it is a player. Bandcamp's players get a link as
// well, since the one inside the iframe is the only mention of the release's page.
func linkFrame(el *element.Element, v element.View) {
	u := frameURL(el, v)
	if !el.Is(markup.Iframe) || appearance.IsInvisibleFrame(el, v) {
		return
	}
	var own []element.Node
	if u.Host == "" || u.On("bandcamp.com") {
		own = linkInside(el, v)
	}
	switch isPlayer := v.IsPlayer(u.String()); {
	case isPlayer && own != nil && !v.Within(element.InLink):
		own[1].Attrs = own[1].Attrs[:1] // the player keeps its id
		el.AddAfter(own...)
	case isPlayer:
	case own != nil:
		el.Replace(own...)
	case u.Host != "":
		linkInstead(el, u.String(), v)
	}
}

// linkEmptyFrame saves the link in an iframe with no source and no size, which is how Medium writes a Gist or a post.
func linkEmptyFrame(el *element.Element, v element.View) {
	if el.Is(markup.Iframe) && appearance.IsMissing(el.Get("src")) && appearance.Parked(el, appearance.LazySources) == "" && !appearance.IsConcealed(el) {
		if link := linkInside(el, v); link != nil {
			el.Replace(link...)
		}
	}
}

// linkInside returns the link that an iframe has for browsers without frames, or nil.
func linkInside(el *element.Element, v element.View) []element.Node {
	for e := range el.Content() {
		if e.Kind == markup.Text {
			s := readSnippet(el.TextOf(e))
			if s.label == s.href {
				s.label = labelOf(el)
			}
			return linkFor(el, webURL(s.href, v), s.label, v)
		}
	}
	return nil
}

// frameURL returns the web address that an iframe shows, if it is allowed.
func frameURL(el *element.Element, v element.View) weburl.Parts {
	if !el.Is(markup.Iframe) {
		return weburl.Parts{}
	}
	return weburl.Split(webURL(el.Get("src"), v))
}

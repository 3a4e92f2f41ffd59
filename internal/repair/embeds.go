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
func linkGist(el *element.Element, _ element.View) {
	u := weburl.Parse(el.Get("src"))
	path, isScript := strings.CutSuffix(u.Path, ".js")
	if el.Is(markup.Script) && u.Host == "gist.github.com" && isScript && !strings.HasSuffix(path, ".") {
		linkInstead(el, "https://gist.github.com"+path)
	}
}

// unwrapEmbedly takes the player out of Medium's Embedly wrapper, or else the page that it shows.
func unwrapEmbedly(el *element.Element, v element.View) {
	u := frameURL(el, v)
	if u.Host != "cdn.embedly.com" || u.Param("src")+u.Param("url") == "" {
		return
	}
	inside := func(param string) string {
		if ref := u.Param(param); !weburl.IsRelative(weburl.Trim(ref)) {
			return weburl.Split(v.URL(ref)).String()
		}
		return ""
	}
	if src := inside("src"); v.IsPlayer(src) {
		el.Set("src", src)
	} else {
		el.Set("src", cmp.Or(inside("url"), src))
	}
}

func linkRetiredPlayer(el *element.Element, v element.View) {
	u := frameURL(el, v)
	for i := range services.Retired {
		if pl := &services.Retired[i]; u.On(pl.Hosts...) && pl.PlaysAt(u) && !v.IsPlayer(u.String()) {
			linkInstead(el, pl.PublicPage(u))
		}
	}
}

// askNotToTrack keeps Vimeo's player from setting cookies.
func askNotToTrack(el *element.Element, v element.View) {
	if u := frameURL(el, v); u.On("vimeo.com") && u.Param("dnt") != "1" {
		u.SetParam("dnt", "1")
		el.Set("src", u.String())
	}
}

func linkFrame(el *element.Element, v element.View) {
	if href := frameURL(el, v).String(); href != "" && !v.IsPlayer(href) && !appearance.IsInvisibleFrame(el, v) {
		linkInstead(el, href)
	}
}

// frameURL returns the web address that an iframe shows, if it is allowed.
func frameURL(el *element.Element, v element.View) weburl.Parts {
	if ref := el.Get("src"); el.Is(markup.Iframe) && weburl.Trim(ref) != "" {
		return weburl.Split(v.URL(ref))
	}
	return weburl.Parts{}
}

func linkInstead(el *element.Element, href string) {
	el.Replace(element.StandIn(el, href, cmp.Or(strings.TrimSpace(el.Get("title")), weburl.Split(href).Host))...)
}

package feedhtml

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// What stands in for an embed that is not itself a player.

// unwrapped returns the player inside Medium's Embedly wrapper, or else the page that it
// shows. Both are the feed's word, so they are vetted like any URL.
func (w *walker) unwrapped(u weburl.Parts) weburl.Parts {
	if !w.policy.MorePlayers || u.Host != "cdn.embedly.com" || u.Param("src")+u.Param("url") == "" {
		return u
	}
	inside := func(param string) weburl.Parts {
		if ref := clean(u.Param(param)); !weburl.IsRelative(weburl.Trim(ref)) {
			href, _ := w.vetURL(ref, asResource, w.el.Range)
			return weburl.Split(href)
		}
		return weburl.Parts{}
	}
	src := inside("src")
	if w.playerAt(asHTTPS(src)) != nil {
		return src
	}
	return cmp.Or(inside("url"), src)
}

// linkInstead writes a link in place of the current element, which would have shown href.
func (w *walker) linkInstead(el *element, href string) {
	if w.policy.DropTracking {
		href = withoutTracking(href)
	}
	label := cmp.Or(strings.TrimSpace(el.get("title")), weburl.Split(href).Host)
	if w.standIn > 0 && w.standIn == w.out.Shown() {
		w.out.Gap() // or two labels would read as one word
	}
	if w.openLink(href, []markup.Attr{{Name: "href", Value: href}}) {
		w.out.Text(label)
		w.standIn = w.out.Shown()
	}
}

// linkGist gives a GitHub Gist, which has only a script and no player, a link.
func linkGist(w *walker, el *element) (done bool) {
	if !el.is(markup.Script) {
		return false
	}
	u := weburl.Parse(el.get("src"))
	path, isScript := strings.CutSuffix(u.Path, ".js")
	if u.Host != "gist.github.com" || !isScript || strings.HasSuffix(path, ".") {
		return false
	}
	w.linkInstead(el, "https://gist.github.com"+path)
	w.skip()
	return true
}

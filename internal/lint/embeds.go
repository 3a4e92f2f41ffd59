package lint

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/services"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// fallbacks matches players with the links that lead to their content.
type fallbacks struct {
	unlinked []unlinkedPlayer
	linked   map[linkedContent]bool // nil until the body has a link
	figure   int32                  // the offset of the figure that started last, plus one
	hasLinks map[int32]bool         // by figure
}

// A linkedContent is a service, and a part of a link to it that may be a video's id.
type linkedContent struct{ service, id string }

// An unlinkedPlayer is an iframe whose fallback link may still come.
type unlinkedPlayer struct {
	*services.Player
	id     string
	at     markup.Range
	figure int32 // 0 outside a figure
}

// Linked tells of a link that is written.
func (a *Auditor) Linked(href string) {
	if a == nil {
		return
	}
	if a.linked == nil {
		a.linked, a.hasLinks = map[linkedContent]bool{}, map[int32]bool{}
	}
	if a.view.Within(element.InFigure) {
		a.hasLinks[a.figure] = true
	}
	u := weburl.Split(href)
	for i := range a.players {
		if pl := &a.players[i]; u.On(pl.Hosts...) || u.On(pl.Sites...) {
			for _, id := range idsIn(u) {
				a.linked[linkedContent{pl.ID, id}] = true
			}
		}
	}
}

// maxIDs is more than the parameters and segments that any service's links have.
const maxIDs = 8

// idsIn returns the parts of a URL that may name its content, the likeliest first.
func idsIn(u weburl.Parts) (ids []string) {
	for id := range strings.SplitSeq(u.Param("v")+"/"+u.Param("list")+u.Path, "/") {
		if id != "" && id != "i" && id != "status" && len(ids) < maxIDs {
			ids = append(ids, id)
		}
	}
	return ids
}

// Player tells of an iframe that is kept, with the URL and the style that it gets.
// isSized is false where it gets the default ratio.
func (a *Auditor) Player(el *element.Element, pl *services.Player, u weburl.Parts, style string, isSized bool) {
	if a == nil {
		return
	}
	if !pl.PlaysAt(u) {
		a.Report(IframeNotPlayer, el.Range, pl.Name)
	}
	if pl.ID != "x" && !isSized {
		a.Report(IframeDimensions, el.Range)
	}
	if own := el.Find("style"); own != nil && own.Raw != style {
		a.Report(AttributeOverwritten, own.Range, "style", style)
	}
	for e := range el.Content() {
		if e.Kind == markup.Text && strings.Contains(markup.Lower(el.TextOf(e)), "<a ") {
			return
		}
	}
	unlinked := unlinkedPlayer{Player: pl, at: el.Range}
	if ids := idsIn(weburl.Parse(pl.PublicPage(u))); len(ids) > 0 {
		unlinked.id = ids[0]
	}
	if a.view.Within(element.InFigure) {
		unlinked.figure = a.figure
	}
	a.unlinked = append(a.unlinked, unlinked)
}

// UnnamedPost tells of a vendor's quote that names no post, and so loses its marker by the given rule.
func (a *Auditor) UnnamedPost(el *element.Element, rule Rule, vendor string) {
	if a == nil {
		return
	}
	// This is the code that TikTok and Instagram give out for an account or a tag.
	if el.Has("data-embed-type") || strings.Contains(el.Get("data-instgrm-permalink"), "utm_source=ig_embed") {
		rule = EmbedUnsupported
	}
	a.Report(rule, el.Range, vendor)
}

func (a *Auditor) adviseFallbacks() {
	for _, pl := range a.unlinked {
		// The page of a podcast or a publisher's own video may be anywhere, so any link may be the one.
		if !a.linked[linkedContent{pl.ID, pl.id}] && !a.hasLinks[pl.figure] && (len(pl.Paths) > 0 || a.linked == nil) {
			a.add(EmbedFallbackLink, pl.at, pl.Name)
		}
	}
}

package lint

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/services"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

func (a *Auditor) noteOldMarker(el *element.Element) {
	for _, marker := range services.OldMarkers {
		if el.HasClass(marker.Old) && !el.HasClass(marker.Current) && !a.view.Within(element.InEmbed) {
			a.Report(EmbedUnsupported, el.Range, marker.Name)
		}
	}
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

// UnlinkedQuote tells of a vendor's quote that is about to end without a link to its post, which is at page.
func (a *Auditor) UnlinkedQuote(at markup.Range, vendor, page string) {
	a.Report(EmbedFallbackLink, at, vendor)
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
	if pl.ID != "x" && !isSized && !a.within(inPaddedBox) { // the box's finding asks for the size
		a.Report(IframeDimensions, el.Range)
	}
	if own := el.Find("style"); own != nil && own.Raw != style {
		a.Report(AttributeOverwritten, own.Range, "style", style)
	}
	if !holdsLink(el) {
		a.awaitLink(playerUnlinked.at(el.Range), pl, pl.PublicPage(u))
	}
}

// holdsLink reports whether an iframe has a link inside, where it is text to the parser.
func holdsLink(iframe *element.Element) bool {
	for e := range iframe.Content() {
		if e.Kind == markup.Text && strings.Contains(markup.Lower(iframe.TextOf(e)), "<a ") {
			return true
		}
	}
	return false
}

// RefusedFrame tells of an iframe that is dropped. u is its URL, or zero if it has none.
func (a *Auditor) RefusedFrame(el *element.Element, u weburl.Parts) {
	switch {
	case a == nil:
	case appearance.IsInvisibleFrame(el, a.view):
		a.Report(InvisibleRemoved, el.Range, "a hidden <iframe>")
	case u.Host == "":
		a.tell(frameWithoutSource.at(el.Range))
	default:
		a.grave++ // whatever it comes to, it speaks for the empty block around it
		a.awaitLink(report{rule: IframeRemoved, at: el.Range}, nil, u.String())
	}
}

// publicPage returns the page of what a player beyond the RFC's shows, or else the player's own URL.
func publicPage(u weburl.Parts) weburl.Parts {
	at := slices.IndexFunc(services.More, func(pl services.Player) bool { return u.On(pl.Hosts...) && pl.PlaysAt(u) })
	if at < 0 {
		return u
	}
	return weburl.Parse(services.More[at].PublicPage(u))
}

package lint

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/services"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

func (a *Auditor) observeOldMarker(el *element.Element) {
	for _, marker := range services.OldMarkers {
		if el.HasClass(marker.Old) && !el.HasClass(marker.Current) && !a.view.Within(element.InEmbed) {
			a.Report(EmbedUnsupported, el.Range, marker.Name)
		}
	}
}

// UnnamedPost tells of a vendor's quote that names no post, and so loses its marker by the given rule.
func (a *Auditor) UnnamedPost(el *element.Element, rule *Rule, vendor string) {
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
	if a == nil {
		return
	}
	r := EmbedFallbackLink.at(at)
	if end := a.endTag(at); end.To > 0 {
		r.edits = linkBlock(end.From, page, "View this post on "+vendor)
	}
	a.submit(r, vendor)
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
		a.submit(IframeDimensions.at(el.Range, a.sizePlayer(el)...))
	}
	if own := el.Find("style"); own != nil && own.Raw != style {
		a.Report(AttributeOverwritten, own.Range, "style", style)
	}
	a.awaitLink(EmbedFallbackLink, pl, u)
}

// The size of YouTube's embed code, which has the 16:9 that readers assume.
const playerWidth, playerHeight = 560, 315

// sizePlayer states a video's proportions: those of its style, or else the usual ones.
func (a *Auditor) sizePlayer(el *element.Element) []Edit {
	width, height := element.Pixels(el.CSS("width")), element.Pixels(el.CSS("height"))
	isStyled := width > 1 && height > 1
	if !isStyled {
		across, down, _ := strings.Cut(el.CSS("aspect-ratio"), "/")
		ratio := element.Pixels(strings.TrimSpace(across)) / element.Pixels(cmp.Or(strings.TrimSpace(down), "1"))
		width, height = playerWidth, playerHeight
		if ratio > 0 {
			height = width / ratio
		}
	}
	percentage := strings.TrimSpace(el.Get("width"))
	if !strings.HasSuffix(percentage, "%") {
		return completeSize(el, width, height)
	}

	// The percentage moves to the style. A reader that drops that shows the video in its proportions.
	if given := element.Pixels(el.Get("height")); given > 1 {
		width, height = given*width/height, given
	} else if el.Has("height") {
		return nil
	}
	edits := append(setAttribute(el, "width", wholePixels(width)), setAttribute(el, "height", wholePixels(height))...)
	if el.CSS("width") == "" {
		edits = append(edits, a.addStyle(el.Event, "width:"+percentage)...)
	}
	return edits
}

// RefusedFrame tells of an iframe that is dropped. u is its URL, or zero if it has none.
func (a *Auditor) RefusedFrame(el *element.Element, u weburl.Parts) {
	if a == nil {
		return
	}
	if u.Host == "" {
		u = weburl.Parse(appearance.FirstNonBlank(el, appearance.LazySources))
	}
	switch {
	case appearance.IsInvisibleFrame(el, a.view):
		a.Report(InvisibleRemoved, el.Range, "a hidden <iframe>")
	case u.Host == "":
		a.Report(frameWithoutSource, el.Range)
	default:
		a.problems++ // whatever it comes to, it speaks for the empty block around it
		a.awaitLink(IframeRemoved, nil, u)
	}
}

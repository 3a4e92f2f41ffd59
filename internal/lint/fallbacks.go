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

// fallbacks matches iframes with the links that lead to their content, which may come later.
type fallbacks struct {
	frames     []iframe
	links      []link
	lastFigure int32 // identifies the figure that started last: its offset plus one, so never 0

	keepsLinks   bool // false if the body has no iframe, which saves their memory
	quoteHasLink bool // there has been a link since the last quote started
}

// A textPosition is a place in what is written.
type textPosition struct {
	textBytes int32 // of text before it
	figure    int32 // the lastFigure of the figure around it, or 0
}

type link struct {
	href string
	textPosition
}

// An iframe is one whose finding depends on the post's links.
type iframe struct {
	start  markup.Event
	player *services.Player // nil if it is removed
	url    string
	page   string // where its content is
	label  string // of the link inside it
	textPosition

	nextLink  int32 // the index of the link that follows it
	linkAt    int32 // where an edit may put a link to its content, or 0
	holdsLink bool
	isLazy    bool // its URL is in an attribute that only a script reads
	isMinor   bool
}

// A contentKey names one video, post or the like, so that a link to it is recognized in any form.
type contentKey struct{ site, id string }

// maxLinkDistance is how many bytes of text may lie between an iframe and a link that is beside it, a label included.
const maxLinkDistance = 120

// mayHaveFrames reports false for a long body without an iframe. A short one has too few links to be worth the search.
func mayHaveFrames(source string) bool {
	const long = 64 << 10
	return len(source) < long || strings.Contains(markup.Lower(source), "<iframe")
}

func (a *Auditor) here() textPosition {
	if a.view.Within(element.InFigure) {
		return textPosition{a.textBytes, a.lastFigure}
	}
	return textPosition{textBytes: a.textBytes}
}

// Linked tells of a link that is written.
func (a *Auditor) Linked(href string) {
	if a == nil {
		return
	}
	a.quoteHasLink = true
	if a.keepsLinks {
		a.links = append(a.links, link{href, a.here()})
	}
}

// awaitLink keeps the current iframe, which is at u, until all links are known. pl is nil if it is removed.
func (a *Auditor) awaitLink(rule *Rule, pl *services.Player, u weburl.Parts) {
	r := rule.at(a.el.Range)
	if !a.admit(&r) {
		return
	}
	_, wrapped := services.Unwrap(u)
	if page := weburl.Parse(wrapped); page.Host != "" { // readers that link such a frame link this page
		u = page
	}
	inner, label := appearance.LinkInFrame(a.el)
	f := iframe{
		start: a.el.Event, player: pl, url: u.String(), page: weburl.Parse(inner).String(), textPosition: a.here(),
		nextLink: int32(len(a.links)), isLazy: appearance.IsMissing(a.el.Get("src")), isMinor: r.isMinor,
	}
	if weburl.IsWeb(f.page) {
		f.label, f.holdsLink = label, true
	} else {
		f.page = weburl.Parse(a.serviceOf(f).PublicPage(u)).String()
	}
	if !r.isMinor { // a link would show what is hidden
		f.linkAt = a.afterFrame(a.el)
	}
	if pl == nil || !f.holdsLink {
		a.frames = append(a.frames, f)
	}
}

func (a *Auditor) adviseFallbacks() {
	if len(a.frames) == 0 {
		return
	}
	isLinked, figureHasLink := map[contentKey]bool{}, map[int32]bool{}
	for _, f := range a.frames {
		isLinked[f.contentKey()] = false
	}
	hasLinkTo := map[string]bool{}
	for _, l := range a.links {
		hasLinkTo[l.href] = true
		figureHasLink[l.figure] = l.figure != 0
		u := weburl.Split(l.href)
		site := a.siteOf(u)
		for _, id := range idsIn(u) {
			if _, isWanted := isLinked[contentKey{site, id}]; isWanted {
				isLinked[contentKey{site, id}] = true
			}
		}
	}
	for _, f := range a.frames {
		hasLink := hasLinkTo[f.page] || isLinked[f.contentKey()] || figureHasLink[f.figure]
		host := weburl.Split(f.url).Host
		r := report{rule: IframeRemoved, at: f.start.Range, isMinor: f.isMinor}
		r.lostIn = whoDropsFrame(host, host == a.siteHost)
		switch {
		case f.player == nil:
			a.adviseRemovedFrame(r, f, hasLink)
		case hasLink, len(f.player.Paths) == 0 && len(a.links) > 0:
			// The page of a podcast or a publisher's own video may be anywhere, so any link may be the one.
		default:
			r.rule, r.edits = playerUnlinked, a.linkToFrame(f)
			a.add(r, f.player.Name, f.page)
		}
	}
}

func (a *Auditor) adviseRemovedFrame(r report, f iframe, hasLink bool) {
	host := weburl.Split(f.url).Host
	beside := a.links[max(f.nextLink-1, 0):min(int(f.nextLink)+1, len(a.links))]
	isOnItsSite := func(l link) bool {
		distance := max(l.textBytes-f.textBytes, f.textBytes-l.textBytes)
		return distance <= maxLinkDistance && siteName(weburl.Split(l.href).Host) == siteName(host)
	}
	switch {
	case hasLink || slices.ContainsFunc(beside, isOnItsSite):
		a.add(frameLinked.at(r.at), host)
		return
	case f.isLazy:
		r.rule = frameWithoutSource
	case f.holdsLink:
		r.rule = frameAroundLink
	case int(f.nextLink) < len(a.links) && a.links[f.nextLink].textBytes == f.textBytes:
		r.rule = frameMaybeLinked
	default:
		host += " is not one of the allowed players"
	}
	r.edits = a.linkToFrame(f)
	a.add(r, host)
}

// contentKey returns the key that a link to f's content would have.
func (f *iframe) contentKey() contentKey {
	u := weburl.Split(f.page)
	ids := idsIn(u)
	switch {
	case len(ids) == 0:
		return contentKey{}
	case f.player != nil:
		return contentKey{f.player.ID, ids[0]}
	default:
		return contentKey{siteName(u.Host), ids[len(ids)-1]}
	}
}

// siteOf returns the RFC's player whose content may be at u, or else the name of u's site.
func (a *Auditor) siteOf(u weburl.Parts) string {
	for i := range a.players {
		pl := &a.players[i]
		if u.On(pl.Hosts...) || u.On(pl.Sites...) {
			return pl.ID
		}
	}
	return siteName(u.Host)
}

// siteName returns the bbc.co.uk of www.bbc.co.uk, and the spotify.com of open.spotify.com.
func siteName(host string) string {
	labels := strings.Split(lastBytes(host, maxDetail), ".")
	last := len(labels) - 1
	isSecondLevel := last >= 2 && len(labels[last]) == 2 && slices.Contains(secondLevels, labels[last-1])
	if isSecondLevel {
		last--
	}
	return strings.Join(labels[max(last-1, 0):], ".")
}

var secondLevels = []string{"co", "com", "org", "net", "ac", "gov", "edu"}

// maxIDs is more than the parameters and segments that any service's links have.
const maxIDs = 8

// fillers are the segments of a path that name no content.
var fillers = []string{"", "i", "status", "embed", "oembed", "player"}

// idsIn returns the parts of a URL that may name its content. For the RFC's players the likeliest is first.
func idsIn(u weburl.Parts) (ids []string) {
	for id := range strings.SplitSeq(u.Param("v")+"/"+u.Param("list")+u.Path, "/") {
		if !slices.Contains(fillers, id) && len(ids) < maxIDs {
			ids = append(ids, id)
		}
	}
	return ids
}

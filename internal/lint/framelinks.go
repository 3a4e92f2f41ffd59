package lint

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/services"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// The link that an edit puts after a frame, for the readers that do not show the frame.

// linkBlock inserts a link in a paragraph of its own.
func linkBlock(at int32, href, label string) []Edit {
	return insert(at, `<p><a href="`+escape(href)+`">`+escape(label)+`</a></p>`)
}

// linkToFrame returns the edit that links to an iframe's content, unless the link or its place is in doubt.
func (a *Auditor) linkToFrame(f iframe) []Edit {
	el := a.el.Peek(f.start)
	src := weburl.Trim(el.Get("src"))
	// A relative src has an edit of its own first.
	isSure := (f.isLazy || !weburl.IsRelative(src)) && templateIn(src) == "" && templateIn(f.url) == ""
	opens := weburl.IsWeb(f.page) && weburl.PrivateHost(f.page) == "" && !services.IsFramedMap(weburl.Split(f.page))
	if f.linkAt == 0 || !isSure || !opens {
		return nil
	}
	if f.label == "" || weburl.IsWeb(f.label) {
		f.label = frameLabel(el, a.serviceOf(f))
	}
	edits := linkBlock(f.linkAt, f.page, f.label)
	if strings.HasPrefix(a.source[f.linkAt:], edits[0].Text) {
		return nil // it is there already, in markup so broken that it does not count
	}
	return edits
}

// serviceOf returns an iframe's player, be it the RFC's or not, or else one that is named for its host.
func (a *Auditor) serviceOf(f iframe) *services.Player {
	u := weburl.Split(f.url)
	for _, players := range [][]services.Player{a.players, services.More} {
		for i := range players {
			if u.On(players[i].Hosts...) && players[i].PlaysAt(u) {
				return &players[i]
			}
		}
	}
	return cmp.Or(f.player, &services.Player{Name: strings.TrimPrefix(u.Host, "www.")})
}

// genericTitle finds the titles that embed codes come with, such as "YouTube video player".
var genericTitle = regexp.MustCompile(`(?i)^$|://|\bplayer$|^(embedded|youtube|vimeo)\b[\w -]{0,12}$|iframe|embed\b`)

// frameLabel says what a link leads to, as in "Watch “Title” on YouTube".
func frameLabel(el *element.Element, pl *services.Player) string {
	verb := "Open"
	isVideo := pl.ID != "" && pl.ID != "x" && pl.Height == nil
	if isVideo {
		verb = "Watch"
	}
	title := strings.Join(strings.Fields(el.Get("title")), " ")
	if !genericTitle.MatchString(title) {
		verb += " “" + title + "”"
	} else if pl.ID == "" {
		verb += " the embedded content"
	}
	return verb + " on " + pl.Name
}

// maxWrappers is how many of a frame's ancestors may be there only to hold it.
const maxWrappers = 8

// holdsNoParagraph are the elements that a paragraph would end or spoil.
var holdsNoParagraph = markup.TagSet("p a pre h1 h2 h3 h4 h5 h6 summary")

// afterFrame returns the first place after an iframe where a paragraph can stand and be seen, or 0.
// That is outside a box that has the frame's size, in which the frame would cover it.
func (a *Auditor) afterFrame(frame *element.Element) int32 {
	end := a.endTag(frame.Range)
	if end.To == 0 {
		return 0
	}
	isInLink := a.view.Within(element.InLink) // which a second link would end
	ancestors := a.open[max(len(a.open)-1-maxWrappers, 1) : len(a.open)-1]
	for _, ancestor := range slices.Backward(ancestors) {
		el := frame.Peek(ancestor.start)
		if el.Tag.IsCell() || el.Tag == markup.Li {
			break
		}
		hasSize := el.CSS("aspect-ratio") != "" || element.Pixels(el.CSS("height")) >= 0
		isWrapper := hasSize || ancestor.scope&inPaddedBox != 0 || holdsNoParagraph[el.Tag]
		outer := a.endTag(el.Range)
		if isWrapper && outer.From > end.From {
			end, isInLink = outer, isInLink && el.Tag != markup.A
		}
	}
	if isInLink {
		return 0
	}
	return end.To
}

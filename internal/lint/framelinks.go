package lint

import (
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

// linkToFrame returns where the content of an iframe at u can be found, and the edit that links to
// it. pl is nil if Feed HTML has no such player. There is no edit if the link or its place is in doubt.
func (a *Auditor) linkToFrame(el *element.Element, pl *services.Player, u weburl.Parts) (page string, edits []Edit) {
	if pl == nil {
		pl = otherPlayer(u)
	}
	page, label := innerLink(el)
	if page == "" {
		page = weburl.Parse(pl.PublicPage(u)).String()
	}
	src := weburl.Trim(el.Get("src"))
	isRelative := weburl.IsRelative(src) // it has an edit of its own first
	at, hasPlace := a.afterFrame(el)
	if !hasPlace || isRelative || TemplateVariable(src) != "" || !weburl.IsWeb(page) || weburl.PrivateHost(page) != "" {
		return page, nil
	}
	if label == "" || weburl.IsWeb(label) {
		label = frameLabel(el, pl)
	}
	return page, linkBlock(at, page, label)
}

// otherPlayer returns the player beyond the RFC's that is at u, or else one that is named for its host.
func otherPlayer(u weburl.Parts) *services.Player {
	at := slices.IndexFunc(services.More, func(pl services.Player) bool { return u.On(pl.Hosts...) && pl.PlaysAt(u) })
	if at < 0 {
		return &services.Player{Name: strings.TrimPrefix(u.Host, "www.")}
	}
	return &services.More[at]
}

// innerLink returns the first link inside an iframe, where Bandcamp names the album. No browser shows it there.
func innerLink(iframe *element.Element) (href, label string) {
	var inside markup.Balancer
	for e := range iframe.Content() {
		if e.Kind == markup.Text {
			inside.Reset(iframe.TextOf(e))
			return firstLink(&inside)
		}
	}
	return "", ""
}

func firstLink(in *markup.Balancer) (href, label string) {
	var text strings.Builder
	for e := in.Next(); e.Kind != markup.EOF && (e.Kind != markup.End || e.Tag != markup.A); e = in.Next() {
		if e.Kind == markup.Text && href != "" {
			text.WriteString(in.Text(e))
		}
		if attr := markup.Find(in.AppendAttrs(nil, e), "href"); e.Kind == markup.Start && e.Tag == markup.A && attr != nil {
			href = weburl.Parse(attr.Value()).String()
		}
	}
	if !weburl.IsWeb(href) {
		return "", ""
	}
	return href, strings.Join(strings.Fields(text.String()), " ")
}

// genericTitle finds the titles that embed codes come with, such as "YouTube video player".
var genericTitle = regexp.MustCompile(`(?i)^$|://|\bplayer$|^(embedded|youtube|vimeo)\b[\w -]{0,12}$|iframe|embed\b`)

// frameLabel says what a link leads to, as in "Watch “Title” on YouTube".
func frameLabel(el *element.Element, pl *services.Player) string {
	verb := "Open"
	if isVideo := pl.ID != "" && pl.ID != "x" && pl.Height == nil; isVideo {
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

// afterFrame returns the first place after an iframe where a paragraph can stand and be seen.
// That is outside a box that has the frame's size, in which the frame would cover it.
func (a *Auditor) afterFrame(iframe *element.Element) (at int32, ok bool) {
	end, ok := a.endTag(iframe.Range)
	ancestors := a.open[max(len(a.open)-1-maxWrappers, 1) : len(a.open)-1]
	for _, ancestor := range slices.Backward(ancestors) {
		el := iframe.Peek(ancestor.start)
		if el.Tag == markup.Td || el.Tag == markup.Th || el.Tag == markup.Li {
			break
		}
		isSized := ancestor.scope&inPaddedBox != 0 || el.CSS("aspect-ratio") != "" || element.Pixels(el.CSS("height")) >= 0
		if outer, isEnded := a.endTag(el.Range); isEnded && outer.From > end.From && (isSized || holdsNoParagraph[el.Tag]) {
			end = outer
		}
	}
	return end.To, ok
}

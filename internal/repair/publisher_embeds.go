package repair

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// linkOtherPlayer gives a player that the RFC lacks a link to its content, which is of more use
// than one to the bare player.
func (p *Publisher) linkOtherPlayer(el *element.Element, v element.View) {
	href := frameURL(el, v).String()
	if href == "" || v.IsPlayer(href) || appearance.IsInvisibleFrame(el, v) {
		return
	}
	switch service, page := p.PlayerPage(href); {
	case page == "":
	case page != href && p.Finding(el, lint.IframeRemoved) == lint.Note && strings.Contains(el.Source(), `href="`+page+`"`):
		el.Removed = true // the post has that link
	default:
		el.Replace(element.StandIn(el, page, playerLabel(el, service))...)
	}
}

func playerLabel(el *element.Element, service string) string {
	return cmp.Or(strings.TrimSpace(el.Get("title")), service)
}

// sizePlayer states the 16:9 that readers assume for a video of which nothing tells the ratio.
func (p *Publisher) sizePlayer(el *element.Element, _ element.View) {
	isSized := min(element.Pixels(el.Get("width")), element.Pixels(el.Get("height"))) >= 2
	if !isSized && p.isReported(el, lint.IframeDimensions) {
		setSize(el, 560, 315)
	}
}

// addFallbackLink gives an embed the link that readers show in its place.
func (p *Publisher) addFallbackLink(el *element.Element, v element.View) {
	if !p.isReported(el, lint.EmbedFallbackLink) {
		return
	}
	if el.Tag == markup.Blockquote {
		_, page := p.PlayerPage(strings.TrimSpace(el.Get("data-bluesky-uri")))
		if page = cmp.Or(page, el.Get("data-instgrm-permalink"), el.Get("data-text-post-permalink"), el.Get("cite")); page != "" {
			el.AddLast(element.Gap, element.New(markup.A, "href", page).With(element.Text(page)))
		}
		return
	}
	if service, page := p.PlayerPage(frameURL(el, v).String()); page != "" && !isBeforeLinkTo(el, page) {
		el.AddAfter(element.Gap, element.New(markup.A, "href", page).With(element.Text(playerLabel(el, service))), element.Gap)
	}
}

func isBeforeLinkTo(el *element.Element, page string) bool {
	for e := range el.Following() {
		if e.Kind == markup.Start {
			return el.Peek(e).Get("href") == page
		}
	}
	return false
}

// secureOwnMedia moves files on the post's own host to https, if the post is served so.
// Whether another host has https, only a request could tell.
func secureOwnMedia(el *element.Element, v element.View) {
	page := weburl.Split(v.Page())
	if page.Scheme != "https" || page.Port != "" {
		return
	}
	own := "://" + page.Host + "/"
	for _, name := range []string{"src", "poster", "srcset"} {
		if refs := " " + el.Get(name); strings.Contains(refs, " http"+own) {
			el.Set(name, strings.ReplaceAll(refs, " http"+own, " https"+own)[1:])
		}
	}
}

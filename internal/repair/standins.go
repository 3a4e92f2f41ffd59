package repair

import (
	"cmp"
	"path"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/services"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A stand-in is what a repair puts in place of content that the subset cannot hold.

// webURL returns the allowed web address that ref stands for. It returns "" for a #fragment.
func webURL(ref string, v element.View) string {
	if appearance.IsMissing(ref) || strings.HasPrefix(weburl.Trim(ref), "#") {
		return ""
	}
	return weburl.Split(v.URL(ref)).String()
}

// labelOf returns the words that name el for people, or "".
func labelOf(el *element.Element) string {
	return firstAttr(el, "title", "aria-label", "videotitle", "data-title", "alt")
}

// replaceWithLink replaces el with a link to what it would have shown.
func replaceWithLink(el *element.Element, href string, v element.View) {
	el.Replace(standInLink(el, href, labelOf(el), v)...)
}

// standInLink returns a link to what el would have shown, unless the post has that link already. In a vendor's
// quote it returns none either, since the vendor's script would take it for the link to the quoted post.
func standInLink(el *element.Element, href, label string, v element.View) []element.Node {
	if href == "" || v.Within(element.InEmbed) || el.Is(markup.Iframe) && isLinkedBelow(el, href, v) {
		return nil
	}
	return element.StandIn(el, href, cmp.Or(label, labelFromURL(el, weburl.Split(href), v)))
}

// The link that package fix adds for a frame is in a paragraph of its own, after the one that has the frame.
const (
	addedLinkStart = `<p><a href="`
	maxLinkGap     = 4 << 10 // bytes between the two
	maxAddedLinks  = 8       // for the frames of one paragraph
)

// isLinkedBelow reports whether a paragraph soon after a frame begins with a link to href.
func isLinkedBelow(frame *element.Element, href string, v element.View) bool {
	below := frame.Source()[frame.To:]
	below = below[:min(len(below), maxLinkGap)]
	for range maxAddedLinks {
		_, below, _ = strings.Cut(below, addedLinkStart)
		ref, _, _ := strings.Cut(below, `"`)
		if webURL(markup.SourceAttr{Raw: ref}.Value(), v) == href {
			return true
		}
	}
	return false
}

// labelFromURL names what el refers to by its host, or by its file if el has a relative URL or that of a PDF.
// It takes no word from the post's own URL, so that the text of a post does not depend on that.
func labelFromURL(el *element.Element, u weburl.Parts, v element.View) string {
	file := weburl.Unescape(path.Base(u.Path))
	startTag := el.In(el.Source())
	isRelative := u.Host == weburl.Split(v.Page()).Host && !strings.Contains(markup.Lower(startTag), u.Host)
	switch {
	case isRelative && (file == "/" || !strings.Contains(weburl.Unescape(startTag), file)):
		return "[embed]"
	case isRelative, appearance.Extension(file) == ".pdf":
		return file
	}
	return u.Host
}

// playerURL returns the URL of a player for what is at href, or "" if there is none that the policy keeps.
func playerURL(href string, v element.View) string {
	u := weburl.Split(href)
	player := cmp.Or(services.PlayerFor(u), href)
	if services.RefusesFrames(u) || !v.IsPlayer(player) {
		return ""
	}
	return player
}

// mediaTag returns the element that shows a file, or Unknown.
func mediaTag(href, mediaType string) markup.Tag {
	file := weburl.Split(href).Path
	switch {
	case strings.HasPrefix(markup.Lower(mediaType), "image/"), strings.HasPrefix(href, "data:"),
		appearance.IsPictureFile(file), appearance.Extension(file) == ".gif":
		return markup.Img
	case appearance.IsVideoFile(file):
		return markup.Video
	case appearance.IsAudioFile(file):
		return markup.Audio
	}
	return markup.Unknown
}

// carriedAttrs are those that an image or a player takes over from the element that it stands in for.
var carriedAttrs = strings.Fields("id title alt width height style srcset sizes poster")

// standInMedia returns an image or a player with the given source, which looks as el was meant to.
func standInMedia(el *element.Element, t markup.Tag, src string) []element.Node {
	attrs := []string{"src", src}
	for _, name := range carriedAttrs {
		if el.Has(name) {
			attrs = append(attrs, name, el.Get(name))
		}
	}
	if t == markup.Iframe {
		attrs = append(attrs, "allowfullscreen", "")
	}
	return []element.Node{element.New(t, attrs...)}
}

// bestStandIn returns what shows the thing at href best: a player, a picture, a recording, or a link.
// It returns nothing where el's own content, which stays, is as good.
func bestStandIn(el *element.Element, href string, v element.View) []element.Node {
	t, player := mediaTag(href, el.Get("type")), playerURL(href, v)
	switch {
	case href == "" || hasContent(el, somePlayer):
	case player != "":
		return standInMedia(el, markup.Iframe, player)
	case t == markup.Img && hasContent(el, somePicture):
	case t != markup.Unknown:
		return standInMedia(el, t, href)
	case !hasContent(el, someLink):
		return standInLink(el, href, labelOf(el), v)
	}
	return nil
}

// insertStandIn puts a stand-in before el's content, which stays: a tag that is left open holds the rest of the post.
func insertStandIn(el *element.Element, standIn []element.Node) {
	if len(standIn) > 0 {
		el.Unset("id") // the stand-in has it
		el.AddBefore(standIn...)
	}
}

// A link to the post copies its page's URL, so a short body must not make many, or long ones.
const maxPostLinks, maxPageLength = 100, 1000

// linkToPost returns a link to the post's own page, to stand in for what can be seen only there. Without a
// label it says what kind of thing el is, and of several such in a row only the first gets a link.
func (m *memory) linkToPost(el *element.Element, label, kind string, v element.View) []element.Node {
	isRepeat := label == "" && m.postLinks > 0 && m.afterPostLink == v.ContentCount()
	if isRepeat || m.postLinks == maxPostLinks || len(v.Page()) > maxPageLength || v.Within(element.InLink) {
		return nil
	}
	m.postLinks, m.afterPostLink = m.postLinks+1, v.ContentCount()+1
	return standInLink(el, webURL(v.Page(), v), cmp.Or(label, "["+kind+"]"), v)
}

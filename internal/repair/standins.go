package repair

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/services"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// What repairs put in place of content that the subset cannot hold.

// webURL returns the allowed web address that ref stands for, or "". A place in the post is none.
func webURL(ref string, v element.View) string {
	if appearance.IsMissing(ref) || strings.HasPrefix(weburl.Trim(ref), "#") {
		return ""
	}
	return weburl.Split(v.URL(ref)).String()
}

// labelOf returns the words that name el for people, or "".
func labelOf(el *element.Element) string {
	return firstOf(el, "title", "aria-label", "videotitle", "data-title", "alt")
}

// linkInstead replaces el with a link to what it would have shown.
func linkInstead(el *element.Element, href string, v element.View) {
	el.Replace(linkFor(el, href, labelOf(el), v)...)
}

// linkFor returns a link to what el would have shown. In a vendor's quote it returns none,
// since the vendor's script would take it for the link to the post.
func linkFor(el *element.Element, href, label string, v element.View) []element.Node {
	if href == "" || v.Within(element.InEmbed) {
		return nil
	}
	return element.StandIn(el, href, cmp.Or(label, nameOf(el, weburl.Split(href), v)))
}

// nameOf names what el refers to by its host, or by its file if el has a relative URL or a document's.
// It takes no word from the post's own URL, so that the text of a post does not depend on that.
func nameOf(el *element.Element, u weburl.Parts, v element.View) string {
	file := fileOf(u.Path)
	isRelative := u.Host == weburl.Split(v.Page()).Host && !strings.Contains(markup.Lower(el.In(el.Source())), u.Host)
	switch {
	case isRelative && !namesFile(el, file):
		return "[embed]"
	case isRelative, appearance.Extension(file) == ".pdf":
		return file
	}
	return u.Host
}

func fileOf(ref string) string {
	if end := strings.IndexAny(ref, "?#"); end >= 0 {
		ref = ref[:end]
	}
	return weburl.Unescape(path.Base(ref))
}

func namesFile(el *element.Element, file string) bool {
	return file != "/" && slices.ContainsFunc(el.Attrs(), func(a markup.SourceAttr) bool { return fileOf(weburl.Trim(a.Value())) == file })
}

// playerURL returns the URL of a player for what is at href, or "" if there is none that the policy keeps.
func playerURL(href string, v element.View) string {
	u := weburl.Split(href)
	if href = cmp.Or(services.PlayerFor(u), href); services.RefusesFrames(u) || !v.IsPlayer(href) {
		return ""
	}
	return href
}

// The files that a browser shows by itself, by extension.
var (
	videoTypes = ascii.Set(".mp4 .m4v .webm .ogv .mov")
	audioTypes = ascii.Set(".mp3 .m4a .aac .ogg .oga .opus .wav .flac")
)

// mediaTag returns the element that shows a file, or Unknown.
func mediaTag(ref, mediaType string) markup.Tag {
	kind, _, _ := strings.Cut(markup.Lower(mediaType), "/")
	switch extension := appearance.Extension(weburl.Split(ref).Path); {
	case kind == "image", extension == ".gif", appearance.IsPictureFile(extension), strings.HasPrefix(ref, "data:"):
		return markup.Img
	case videoTypes[extension]:
		return markup.Video
	case audioTypes[extension]:
		return markup.Audio
	}
	return markup.Unknown
}

// carried are the attributes that an image or a player takes over from the element that it stands in for.
var carried = strings.Fields("id title alt width height style srcset sizes poster")

// like returns a t with the given source, which looks as el was meant to.
func like(el *element.Element, t markup.Tag, src string) element.Node {
	node := element.New(t, "src", src)
	for _, name := range carried {
		if el.Has(name) {
			node.Attrs = append(node.Attrs, markup.Attr{Name: name, Value: el.Get(name)})
		}
	}
	if t == markup.Iframe {
		node.Attrs = append(node.Attrs, markup.Attr{Name: "allowfullscreen"})
	}
	return node
}

// standInFor returns the best that can show what is at href: a player, a picture, a recording, or a
// link. It returns nothing where el's own content, which stays, is as good.
func standInFor(el *element.Element, href string, v element.View) []element.Node {
	t, player := mediaTag(href, el.Get("type")), playerURL(href, v)
	switch {
	case href == "" || contains(el, somePlayer):
	case player != "":
		return []element.Node{like(el, markup.Iframe, player)}
	case t == markup.Img && contains(el, somePicture):
	case t != markup.Unknown:
		return []element.Node{like(el, t, href)}
	case !contains(el, someLink):
		return linkFor(el, href, labelOf(el), v)
	}
	return nil
}

// A postLinker sends readers to the post's own page, for what can be seen only there.
type postLinker struct {
	links        int
	contentCount int // once the last link is written
}

// Each link copies the page's URL, so a short body must not make many, or long ones.
const maxPostLinks, maxPageLength = 32, 1000

// link returns a link to stand in for el, which says what kind of thing it is if it has no label.
// Of several such in a row, only the first gets one.
func (p *postLinker) link(el *element.Element, label, kind string, v element.View) []element.Node {
	page, _, _ := strings.Cut(v.Page(), "#")
	if isRepeat := label == "" && p.links > 0 && p.contentCount == v.ContentCount(); isRepeat ||
		p.links == maxPostLinks || len(page) > maxPageLength || v.Within(element.InLink) {
		return nil
	}
	p.links, p.contentCount = p.links+1, v.ContentCount()+1
	return linkFor(el, webURL(page, v), cmp.Or(label, "["+kind+"]"), v)
}

// fill puts stand-ins before el's content, which stays: a tag that is left open holds the rest of the post.
func fill(el *element.Element, nodes []element.Node) {
	if len(nodes) > 0 {
		el.Unset("id") // the stand-in has it
		el.AddBefore(nodes...)
	}
}

// linkTo returns a link that shows its host if it has no label.
func linkTo(href, label string) element.Node {
	return element.New(markup.A, "href", href).With(element.Text(cmp.Or(strings.TrimSpace(label), weburl.Split(href).Host)))
}

package repair

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A substackCard is the JSON in the attribute data-attrs of an element that Substack leaves empty
// in its feeds. Each kind of card has a few of the fields.
type substackCard struct {
	URL          string
	CanonicalURL string `json:"canonical_url"`
	BaseURL      string `json:"base_url"`
	InstagramID  string `json:"instagram_id"`
	ID           json.Number

	Title, Name, Username string
	Caption               string
	FullText              string `json:"full_text"`
	Excerpt               string `json:"truncated_body_text"`
	HeroText              string `json:"hero_text"`
	Comment               struct{ Name, Body string }
	TeX                   string `json:"persistentExpression"`

	Photos []struct {
		URL string `json:"img_url"`
	}
	Gallery struct {
		Images       []struct{ Src string }
		Caption, Alt string
	}
}

// maxCard is more bytes than any card's JSON has.
const maxCard = 32 << 10

// onlyOnSubstack are the classes of cards that name no URL, and work only in the post's own page.
var onlyOnSubstack = map[string]string{
	"native-video-embed": "video", "native-audio-embed": "audio", "poll-embed": "poll",
}

// fillSubstackCard writes out the cards that Substack leaves empty.
func (m *memory) fillSubstackCard(el *element.Element, v element.View) {
	if el.Tag != markup.Div && el.Tag != markup.Span || len(rawAttr(el, "data-attrs")) > maxCard ||
		v.Within(element.InLink|element.InEmbed) || hasContent(el, anything) {
		return
	}
	var card substackCard
	_ = json.Unmarshal([]byte(el.Get("data-attrs")), &card) // a field of another type is left out, and the rest is read
	class, _, _ := strings.Cut(el.Get("class"), " ")
	switch {
	case onlyOnSubstack[class] != "":
		insertStandIn(el, m.linkToPost(el, "", onlyOnSubstack[class], v))
	case card.TeX != "":
		el.AddFirst(texNode(card.TeX, true))
	case el.HasClass("mention-wrap") && card.Name != "":
		el.AddFirst(card.mention(v))
	case len(card.Gallery.Images) > 0:
		el.AddFirst(card.gallery())
	default:
		el.AddFirst(card.quote(v)...)
	}
}

func (c *substackCard) mention(v element.View) element.Node {
	href := webURL(c.URL, v)
	if href == "" && c.ID != "" {
		href = "https://substack.com/profile/" + c.ID.String()
	}
	if href == "" {
		return element.Text(c.Name)
	}
	return element.New(markup.A, "href", href).With(element.Text(c.Name))
}

var figcaption = tagNamed("figcaption")

func (c *substackCard) gallery() element.Node {
	var content []element.Node
	for _, image := range c.Gallery.Images {
		if image.Src != "" {
			content = append(content, element.New(markup.Img, "src", image.Src, "alt", c.Gallery.Alt))
		}
	}
	if c.Gallery.Caption != "" {
		content = append(content, element.New(figcaption).With(element.Text(c.Gallery.Caption)))
	}
	return element.New(markup.Figure).With(content...)
}

// quote returns another post's words with a link to it. One from X is marked for X's script.
func (c *substackCard) quote(v element.View) []element.Node {
	href := webURL(cmp.Or(c.CanonicalURL, c.URL, c.BaseURL), v)
	if href == "" && markup.MadeOf(c.InstagramID, markup.CodeChars) {
		href = "https://www.instagram.com/p/" + c.InstagramID + "/"
	}
	var content []element.Node
	text := cmp.Or(readSnippet(c.FullText).text, c.Excerpt, c.Caption, c.HeroText, c.Comment.Body)
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" {
			content = append(content, element.New(markup.P).With(element.Text(line)))
		}
	}
	for _, photo := range c.Photos {
		if photo.URL != "" {
			content = append(content, element.New(markup.Img, "src", photo.URL, "alt", ""))
		}
	}
	var link []element.Node
	if href != "" {
		link = labelledLink(href, cmp.Or(c.Title, c.Name, c.Username, c.Comment.Name))
	}
	switch {
	case len(content) == 0:
		return link
	case c.FullText != "":
		tweet := element.New(markup.Blockquote, "class", "twitter-tweet")
		return []element.Node{tweet.With(append(content, link...)...)}
	}
	return []element.Node{element.New(markup.Blockquote).With(append(link, content...)...)}
}

package feedhtml

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// linkChoice says which link in a quote a vendor's script reads.
type linkChoice uint8

const (
	noLink linkChoice = iota
	lastLink
	firstPost
)

// An openQuote is a blockquote with a vendor's marker. The marker is written as a choice, and
// confirmed at the end tag: what counts is the links that were written, not those of the input.
type openQuote struct {
	*vendor
	choice markup.Choice
	at     markup.Range
	depth  int    // len(walker.frames) inside it
	links  int    // walker.links at its start
	page   string // the post, once it is known
	held   bool
}

func (w *walker) blockquote(el *element) {
	v := w.vendorOf(el)
	if v == nil {
		w.open(markup.Blockquote, w.allowedAttrs(el))
		return
	}
	w.frame().context |= inEmbed
	q := openQuote{vendor: v, at: el.Range, depth: len(w.frames), links: w.links, held: w.holds(v.service)}
	plain := w.allowedAttrs(el)
	own, page := w.namedPost(el, v, plain)
	if page == "" && (v.link == noLink || el.has(v.source)) {
		if isProfileEmbed(el) {
			w.reportUnmuted(lint.EmbedUnsupported, el.Range, v.name)
		} else {
			w.report(v.rule, el.Range, v.name)
		}
		w.open(markup.Blockquote, plain)
		return
	}
	q.page = page
	for _, a := range v.attributes {
		if value := strings.TrimSpace(el.get(a.name)); el.has(a.name) && strings.TrimLeft(value, a.chars) == "" {
			own = append(own, markup.Attr{Name: a.name, Value: value})
		}
	}

	var marked []markup.Attr
	switch {
	case q.held:
		w.out.MakeWay(markup.A) // the placeholder's link would end a link around the quote, and the quote with it
		marked = heldQuoteAttrs(v, plain, own)
	case v.source == blueskyURI && !el.hasClass(v.class):
		marked = slices.Concat(plain, own)
	default:
		marked = append(withClass(plain, v.class), own...)
	}
	q.choice = w.out.OpenChoice(markup.Blockquote, marked, markup.Blockquote, plain)
	if w.opened(q.choice.Handle, plain) {
		// Those that the writer has ended are lost, and sawLink must not pay for them.
		w.quotes = slices.DeleteFunc(w.quotes, func(outer openQuote) bool { return !w.out.IsOpen(outer.choice.Handle) })
		w.quotes = append(w.quotes, q)
	}
}

// isProfileEmbed knows the code that TikTok and Instagram give out for an account or a tag.
func isProfileEmbed(el *element) bool {
	return el.has("data-embed-type") || strings.Contains(el.get("data-instgrm-permalink"), "utm_source=ig_embed")
}

func (w *walker) vendorOf(el *element) *vendor {
	if len(el.attrs()) == 0 {
		return nil
	}
	for i := range vendors {
		switch v := &vendors[i]; {
		case el.hasClass(v.class), v.source == blueskyURI && el.has(blueskyURI):
			return v
		case v.legacyClass == "" || !el.hasClass(v.legacyClass):
		case w.policy.MorePlayers:
			return v
		default:
			w.report(lint.EmbedUnsupported, el.Range, v.name)
		}
	}
	return nil
}

// namedPost vets the attribute that names the post. It returns the attributes from which
// the vendor's script will read it, and the post's page, or "".
func (w *walker) namedPost(el *element, v *vendor, plain []markup.Attr) (own []markup.Attr, page string) {
	value := strings.TrimSpace(el.get(v.source))
	switch cite := findAttr(plain, "cite"); {
	case v.source == blueskyURI:
		return []markup.Attr{{Name: v.source, Value: value}}, blueskyPage(value)
	case v.source == "cite" && cite != nil:
		u := weburl.Split(cite.Value)
		return []markup.Attr{{Name: "data-video-id", Value: tikTokVideo(u)}}, v.post(u)
	case v.source == "cite" || value == "":
		return nil, ""
	}
	page = v.post(weburl.Parse(value))
	return []markup.Attr{{Name: v.source, Value: page}}, page
}

// withClass returns a copy of attrs with one more class.
func withClass(attrs []markup.Attr, class string) []markup.Attr {
	attrs = slices.Clone(attrs)
	if a := findAttr(attrs, "class"); a != nil {
		a.Value = class + " " + a.Value
		return attrs
	}
	return slices.Insert(attrs, 0, markup.Attr{Name: "class", Value: class})
}

// sawLink tells the open quotes of a link that was written.
func (w *walker) sawLink(href string) {
	w.lastLink = href
	w.links++
	if w.audit != nil {
		w.adviseLink(href)
	}
	page := ""
	for i := len(w.quotes) - 1; i >= 0; i-- {
		q := &w.quotes[i]
		if q.link != firstPost {
			continue
		}
		if page == "" {
			page = q.post(weburl.Split(href))
		}
		if page == "" || q.page != "" {
			return // the quotes around q are in the same state
		}
		q.page = page
	}
}

func (w *walker) endQuote() {
	if len(w.quotes) == 0 || w.quotes[len(w.quotes)-1].depth != len(w.frames) {
		return
	}
	q := w.quotes[len(w.quotes)-1]
	w.quotes = w.quotes[:len(w.quotes)-1]
	hasLink := w.links > q.links
	if q.page == "" && q.link == lastLink && hasLink {
		q.page = q.post(weburl.Split(w.lastLink))
	}
	if q.page == "" || !w.out.IsOpen(q.choice.Handle) {
		w.report(q.rule, q.at, q.name)
		return
	}
	if !hasLink {
		w.reportUnmuted(lint.EmbedFallbackLink, q.at, q.name)
	}
	if !q.held || w.holdQuote(q) {
		w.out.Confirm(q.choice)
		w.addService(q.service)
	}
}

package feedhtml

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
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

// quotes follows the blockquotes that have a vendor's marker, and the links in them.
type quotes struct {
	open     []openQuote
	links    int // counts the links written
	lastLink string
}

// An openQuote's marker is written as a choice, and confirmed at the end tag: what counts is
// the links that were written, not those of the input.
type openQuote struct {
	*vendor
	choice   markup.Choice
	depth    int    // len(walker.stack) inside it
	links    int    // quotes.links at its start
	page     string // the post, once it is known
	held     bool
	linksOut bool // a link in it leads to a post
}

func (w *walker) keepQuote(el *element.Element) {
	v := vendorOf(el)
	if v != nil {
		w.current().context |= element.InEmbed
	}
	plain := w.vetAttrs(el, markup.Blockquote)
	if v == nil {
		w.open(el, markup.Blockquote, plain)
		return
	}
	own, page := namedPost(el, v, plain)
	if page == "" && (v.link == noLink || el.Has(v.source)) {
		w.lint.UnnamedPost(el, v.rule, v.name)
		w.open(el, markup.Blockquote, plain)
		return
	}
	for _, a := range v.attributes {
		value := strings.TrimSpace(el.Get(a.name))
		if el.Has(a.name) && strings.TrimLeft(value, a.chars) == "" {
			own = append(own, markup.Attr{Name: a.name, Value: value})
		}
	}

	q := openQuote{vendor: v, depth: len(w.stack), links: w.quotes.links, page: page, held: w.holds(v.service)}
	if q.held || w.policy.EmbedLinks {
		w.out.makeWay(markup.A) // the link that it gains would end a link around the quote, and the quote with it
	}
	var marked []markup.Attr
	switch {
	case w.policy.EmbedLinks:
		marked = plain
	case q.held:
		marked = heldQuoteAttrs(v, plain, own)
	case v.source == blueskyURI && !el.HasClass(v.class):
		marked = slices.Concat(plain, own)
	default:
		marked = append(withClass(plain, v.class), own...)
	}
	q.choice = w.out.openChoice(markup.Blockquote, marked, markup.Blockquote, plain)
	if w.opened(el, q.choice.Handle, plain) {
		// Those that the writer has ended are lost, and noteLink must not spend time on them.
		w.quotes.open = slices.DeleteFunc(w.quotes.open, func(outer openQuote) bool {
			return !w.out.isOpen(outer.choice.Handle)
		})
		w.quotes.open = append(w.quotes.open, q)
	}
}

func vendorOf(el *element.Element) *vendor {
	for i := range vendors {
		v := &vendors[i]
		if el.HasClass(v.class) || v.source == blueskyURI && el.Has(blueskyURI) {
			return v
		}
	}
	return nil
}

// namedPost vets the attribute that names the post. It returns the attributes from which
// the vendor's script will read it, and the post's page, or "".
func namedPost(el *element.Element, v *vendor, plain []markup.Attr) (own []markup.Attr, page string) {
	value := strings.TrimSpace(el.Get(v.source))
	cite := findAttr(plain, "cite")
	switch {
	case v.source == blueskyURI:
		return []markup.Attr{{Name: v.source, Value: value}}, blueskyPage(value)
	case v.source == "cite" && cite != nil:
		u := weburl.Split(cite.Value)
		return []markup.Attr{{Name: v.derived, Value: tikTokVideo(u)}}, v.post(u)
	case v.source == "cite" || value == "":
		return nil, ""
	}
	page = v.post(weburl.Parse(value))
	return []markup.Attr{{Name: v.source, Value: page}}, page
}

// withClass returns a copy of attrs with one more class.
func withClass(attrs []markup.Attr, class string) []markup.Attr {
	attrs = slices.Clone(attrs)
	a := findAttr(attrs, "class")
	if a != nil {
		a.Value = class + " " + a.Value
		return attrs
	}
	return slices.Insert(attrs, 0, markup.Attr{Name: "class", Value: class})
}

// noteLink tells the open quotes of a link that was written.
func (w *walker) noteLink(href string) {
	w.quotes.lastLink = href
	w.quotes.links++
	w.lint.Linked(href)
	n := len(w.quotes.open)
	if n > 0 && w.policy.EmbedLinks {
		q := &w.quotes.open[n-1]
		q.linksOut = q.linksOut || q.post(weburl.Split(href)) != ""
	}
	page := ""
	for i := len(w.quotes.open) - 1; i >= 0; i-- {
		q := &w.quotes.open[i]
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
	last := len(w.quotes.open) - 1
	if last < 0 || w.quotes.open[last].depth != len(w.stack) {
		return
	}
	q, at := w.quotes.open[last], w.current().start.Range
	w.quotes.open = w.quotes.open[:last]
	hasLink := w.quotes.links > q.links
	if q.page == "" && q.link == lastLink && hasLink {
		q.page = q.post(weburl.Split(w.quotes.lastLink))
	}
	if q.page == "" || !w.out.isOpen(q.choice.Handle) {
		w.lint.Report(q.rule, at, q.name)
		return
	}
	if !hasLink {
		w.lint.UnlinkedQuote(at, q.name, q.page)
	}
	switch {
	case w.policy.EmbedLinks && !q.linksOut:
		w.add([]element.Node{element.Gap, element.New(markup.A, "href", q.page).With(element.Text(q.name))})
	case w.policy.EmbedLinks:
	case !q.held || w.holdQuote(q):
		w.out.confirm(q.choice)
		w.addService(q.service)
	}
}

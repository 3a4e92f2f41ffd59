package feedhtml

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Labels are the words of a held embed's placeholder, as plain text. In each, {service} stands
// for the name of the service. An empty label is the English one.
type Labels struct {
	Notice string // "External content from {service}"
	Allow  string // "Show and allow"
	Open   string // "Open on {service}"
}

// The markup of held embeds, which the script and stylesheet of package page read.
// No rule keeps any of these names from the input, so a feed cannot forge a placeholder.
const (
	heldFrameClass = "feedhtml-held-frame"
	heldQuoteClass = "feedhtml-held-quote"
	noticeClass    = "feedhtml-notice"
	serviceAttr    = "data-feedhtml-service"
	frameURLAttr   = "data-feedhtml-frame"
	parkedPrefix   = "data-held-" // in place of data- on a vendor's attribute
)

// maxHeldFrames is how many players of one body get a placeholder, which is many times the size
// of the iframe. The rest become links.
const maxHeldFrames = 1000

// How many elements deep a notice and a held frame are.
const (
	noticeDepth    = 2
	heldFrameDepth = noticeDepth + 1
)

func (w *walker) holds(s Service) bool {
	return w.policy.Hold != nil && !w.policy.EmbedLinks && w.policy.Hold(s)
}

// holdFrame writes a box of the player's size, with a notice and an iframe that has no src.
// The box is made of spans, since an iframe may stand in a paragraph. The iframe waits in a template,
// because Back and Forward can load a page's earlier player into any frame, even one without a src.
func (w *walker) holdFrame(f framedPlayer, size frameSize, attrs []markup.Attr) markup.Handle {
	w.heldFrames++
	return w.out.insert(heldFrameDepth, func(piece *emitter) {
		box := []markup.Attr{{Name: "class", Value: heldFrameClass}, {Name: serviceAttr, Value: f.ID}}
		id := findAttr(attrs, "id")
		if id != nil { // a link cannot jump to what is hidden
			box = append(box, *id)
			attrs = withoutAttr(attrs, "id")
		}
		piece.open(markup.Span, append(box, w.styled("display:block;"+size.style())...))
		w.notice(piece, Service(f.ID), f.Name, w.publicPage(f))
		findAttr(attrs, "src").Name = frameURLAttr
		piece.open(markup.Template, nil)
		piece.open(markup.Iframe, append(attrs, markup.Attr{Name: "hidden"}))
	})
}

// withFrameName names a player that is not held, under a policy that may hold others. Back and Forward
// restore unnamed frames by their position, so this one could get a player that has been held since.
func (w *walker) withFrameName(attrs []markup.Attr, el *element.Element, f framedPlayer) []markup.Attr {
	if w.policy.Hold == nil {
		return attrs
	}
	return append(attrs, markup.Attr{Name: "name", Value: fmt.Sprintf("%s%s-%d", w.prefix, f.ID, el.From)})
}

// heldQuoteAttrs leaves nothing on a blockquote that any vendor's script looks for.
func heldQuoteAttrs(v *vendor, plain, own []markup.Attr) []markup.Attr {
	attrs := append(withClass(plain, heldQuoteClass), markup.Attr{Name: serviceAttr, Value: string(v.service)})
	for _, a := range own {
		attrs = append(attrs, markup.Attr{Name: parkedPrefix + strings.TrimPrefix(a.Name, "data-"), Value: a.Value})
	}
	return attrs
}

// holdQuote ends a quote with its notice, and reports whether there was room.
func (w *walker) holdQuote(q openQuote) bool {
	w.out.gap()
	return w.out.insert(noticeDepth, func(piece *emitter) { w.notice(piece, q.service, q.name, q.page) }).Written()
}

// notice writes a hidden button, for the script to show: without one it would do nothing.
func (w *walker) notice(piece *emitter, service Service, name, page string) {
	labelled := func(t markup.Tag, label, english string, attrs ...markup.Attr) {
		h := piece.open(t, attrs)
		piece.text(cleanLine(strings.ReplaceAll(cmp.Or(label, english), "{service}", name)))
		piece.close(h)
		piece.gap()
	}
	labels := w.policy.Labels
	notice := piece.open(markup.Span, append(w.styled("display:block"),
		markup.Attr{Name: "class", Value: noticeClass}, markup.Attr{Name: serviceAttr, Value: string(service)}))
	labelled(markup.Span, labels.Notice, "External content from {service}")
	labelled(markup.Button, labels.Allow, "Show and allow",
		markup.Attr{Name: "type", Value: "button"}, markup.Attr{Name: "hidden"})
	if href, ok := w.rewriteLink(page); ok {
		labelled(markup.A, labels.Open, "Open on {service}", w.outbound([]markup.Attr{{Name: "href", Value: href}})...)
	}
	piece.close(notice)
}

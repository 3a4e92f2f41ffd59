package feedhtml

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// Labels are the words of a held embed's placeholder, as plain text. In each, {service} stands
// for the name of the service. An empty label is the English one.
type Labels struct {
	Notice string // "External content from {service}"
	Allow  string // "Show and allow"
	Open   string // "Open on {service}"
}

// The markup of held embeds, which the script and stylesheet of package page read.
// No allowlist has any of these names, so a feed cannot write them.
const (
	heldFrameClass = "feedhtml-held-frame"
	heldQuoteClass = "feedhtml-held-quote"
	noticeClass    = "feedhtml-notice"
	serviceAttr    = "data-feedhtml-service"
	frameURLAttr   = "data-feedhtml-frame"
	parkedPrefix   = "data-held-" // in place of data- on a vendor's attribute
)

func (w *walker) holds(s Service) bool { return w.policy.Hold != nil && w.policy.Hold(s) }

// holdFrame writes a box of the player's size, with a notice and an iframe that has no src.
// It is made of spans, since an iframe may stand in a paragraph. attrs[0] is the src.
func (w *walker) holdFrame(pl *player, u weburl.Parts, size frameSize, attrs []markup.Attr) bool {
	var piece markup.Writer
	piece.Reset(MaxSize)
	box := []markup.Attr{{Name: "class", Value: heldFrameClass}, {Name: serviceAttr, Value: string(pl.service)}}
	piece.Open(markup.Span, append(box, w.styled("display:block;"+size.style())...)...)
	w.notice(&piece, pl.service, pl.name, pl.publicLink(u))
	attrs[0].Name = frameURLAttr
	piece.Open(markup.Iframe, append(attrs, markup.Attr{Name: "hidden"})...)
	return w.out.Insert(&piece, 3)
}

// heldQuoteAttrs leaves nothing on a blockquote that any vendor's script looks for.
func heldQuoteAttrs(v *vendor, plain, own []markup.Attr) []markup.Attr {
	attrs := append(withClass(plain, heldQuoteClass), markup.Attr{Name: serviceAttr, Value: string(v.service)})
	for _, a := range own {
		attrs = append(attrs, markup.Attr{Name: parkedPrefix + strings.TrimPrefix(a.Name, "data-"), Value: a.Value})
	}
	return attrs
}

// holdQuote ends a quote with its notice.
func (w *walker) holdQuote(q openQuote) bool {
	var piece markup.Writer
	piece.Reset(MaxSize)
	w.notice(&piece, q.service, q.name, q.page)
	w.out.Gap()
	return w.out.Insert(&piece, 2)
}

// notice writes a hidden button, for the script to show: without one it would do nothing.
func (w *walker) notice(piece *markup.Writer, service Service, name, link string) {
	labelled := func(t markup.Tag, label, english string, attrs ...markup.Attr) {
		h := piece.Open(t, attrs...)
		piece.Text(cleanText(strings.ReplaceAll(cmp.Or(label, english), "{service}", name)))
		piece.Close(h)
		piece.Gap()
	}
	labels := w.policy.Labels
	notice := piece.Open(markup.Span, append(w.styled("display:block"),
		markup.Attr{Name: "class", Value: noticeClass}, markup.Attr{Name: serviceAttr, Value: string(service)})...)
	labelled(markup.Span, labels.Notice, "External content from {service}")
	labelled(markup.Button, labels.Allow, "Show and allow", markup.Attr{Name: "type", Value: "button"}, markup.Attr{Name: "hidden"})
	labelled(markup.A, labels.Open, "Open on {service}", inNewTab([]markup.Attr{{Name: "href", Value: link}})...)
	piece.Close(notice)
}

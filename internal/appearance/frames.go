package appearance

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// maxFallback is how many bytes of an iframe's content are read, which is more than any embed code has.
const maxFallback = 64 << 10

// LinkInFrame returns the first link that an iframe has for browsers without frames. That is where
// Bandcamp names the album, and where Medium names a Gist. The reference is as it was written.
func LinkInFrame(frame *element.Element) (ref, label string) {
	var html string
	for e := range frame.Content() {
		if e.Kind == markup.Text { // to the parser, the content is one text
			html = frame.TextOf(e)
			break
		}
	}
	var in markup.Balancer
	var text strings.Builder
	in.Reset(html[:min(len(html), maxFallback)])
	for e := in.Next(); e.Kind != markup.EOF; e = in.Next() {
		if ref != "" && e.Tag == markup.A {
			break
		}
		if ref != "" && e.Kind == markup.Text {
			text.WriteString(in.Text(e))
		}
		if e.Kind == markup.Start && e.Tag == markup.A {
			if href := markup.Find(in.AppendAttrs(nil, e), "href"); href != nil {
				ref = href.Value()
			}
		}
	}
	return ref, strings.Join(strings.Fields(text.String()), " ")
}

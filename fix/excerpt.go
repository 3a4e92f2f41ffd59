package fix

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

// excerpt returns the source of the element that in has just started, with every end tag that it
// is owed. It reports whether that reads the same by itself, and ends where it should.
func excerpt(in *markup.Balancer, source string, start markup.Event) (html string, standsAlone bool) {
	html, outline := readElement(in, source, start)
	const sentinel = "<br>"
	alone := newBalancer(html + sentinel)
	_, outlineAlone := readElement(alone, html+sentinel, alone.Next())
	return html, outline == outlineAlone && int(alone.Next().From) == len(html)
}

// readElement returns an element's source, and an outline of its tree: its texts and brackets.
func readElement(in *markup.Balancer, source string, start markup.Event) (html, outline string) {
	var tree strings.Builder
	end, endTags := start.To, []byte(nil)
	for open := []markup.Event{start}; len(open) > 0; {
		e := in.Next()
		switch e.Kind {
		case markup.End, markup.EOF:
			tree.WriteByte(')')
			endTags, open = append(endTags, endTag(source, open[len(open)-1])...), open[:len(open)-1]
			continue
		case markup.Start:
			tree.WriteByte('(')
			open = append(open, e)
		default:
			tree.WriteString(e.In(source))
		}
		if e.To > end {
			end, endTags = e.To, endTags[:0]
		}
	}
	if strings.HasPrefix(source[end:], xmlscan.CDATAEnd) && end > start.To {
		end += int32(len(xmlscan.CDATAEnd)) // the range of a text leaves out its marks
	}
	return source[start.From:end] + string(endTags), tree.String()
}

// endTag spells the name as the start tag does, since XML minds the letter case.
func endTag(source string, start markup.Event) string {
	isEmpty := start.Namespace == markup.InHTML && start.Tag.IsVoid() || start.Namespace != markup.InHTML && start.SelfClosed()
	if tag := start.In(source); tag != "" && !isEmpty {
		return "</" + tag[1:markup.NameEnd(tag)] + ">"
	}
	return ""
}

package markup

import "slices"

// A Choice is an element whose start tag depends on what comes later: it stands as written
// if it is confirmed, and gives way to its fallback otherwise.
type Choice struct {
	Handle
	index int
}

type choice struct {
	start, body, end int // the offsets of its start tag, content and end tag in the whole result
	tag, fallback    Tag
	fallbackStart    string
	confirmed        bool
}

// OpenChoice is Open with a fallback, which must be the same element or a span.
func (w *Writer) OpenChoice(t Tag, attrs []Attr, fallback Tag, fallbackAttrs []Attr) Choice {
	if !w.MakeWay(t) {
		return Choice{}
	}
	w.hasChoices = true
	spare := w.buf[len(w.buf):] // the buffer's unused end serves to spell both tags
	c := choice{tag: t, fallback: fallback, fallbackStart: string(appendStartTag(spare, fallback, fallbackAttrs))}
	length := len(appendStartTag(spare, t, attrs))
	growth := len(c.fallbackStart) + endTagLength(fallback) - length - endTagLength(t)
	h := w.open(t, attrs, max(growth, 0))
	if !h.Written() {
		return Choice{}
	}
	c.body = w.spilled + len(w.buf)
	c.start = c.body - length
	w.choices = append(w.choices, c)
	w.top().choice = len(w.choices)
	return Choice{h, len(w.choices) - 1}
}

// Confirm lets c stand as written.
func (w *Writer) Confirm(c Choice) {
	if c.Written() && c.index < len(w.choices) {
		w.choices[c.index].confirmed = true
	}
}

// HasChoices reports whether a choice was offered, and so took room that the result may not need.
func (w *Writer) HasChoices() bool { return w.hasChoices }

// fallbacks returns the edits that undo the choices that were not confirmed.
func (w *Writer) fallbacks() (edits []replacement) {
	for _, c := range w.choices {
		if c.confirmed {
			continue
		}
		edits = append(edits, replacement{c.start, c.body, c.fallbackStart})
		if c.fallback != c.tag {
			endTag := string(appendEndTag(nil, c.fallback))
			edits = append(edits, replacement{c.end, c.end + endTagLength(c.tag), endTag})
		}
	}
	slices.SortFunc(edits, func(a, b replacement) int { return a.from - b.from })
	return edits
}

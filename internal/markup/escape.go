package markup

import "slices"

// A form feed is white space to HTML, but XML forbids it, and results end up in feeds.
var escapes = [256]string{'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&quot;", '\f': " "}

func appendEscaped(buf []byte, s string, quotes bool) []byte {
	if len(s) > chunkSize/8 {
		buf = slices.Grow(buf, escapedLength(s)+tailSize) // once, and not in many steps
	}
	for {
		n := verbatimRun(s)
		buf = append(buf, s[:n]...)
		if n == len(s) {
			return buf
		}
		c := s[n]
		if c == '"' && !quotes {
			buf = append(buf, c)
		} else {
			buf = append(buf, escapes[c]...)
		}
		s = s[n+1:]
	}
}

func escapedLength(s string) (n int) {
	for i := range len(s) {
		n += max(len(escapes[s[i]]), 1)
	}
	return n
}

// AppendEscaped appends s so that it stays text in HTML or XML, between double quotes too.
func AppendEscaped(buf []byte, s string) []byte { return appendEscaped(buf, s, true) }

func appendStartTag(buf []byte, t Tag, attrs []Attr) []byte {
	buf = append(append(buf, '<'), t.String()...)
	for _, a := range attrs {
		buf = append(append(append(buf, ' '), a.Name...), '=', '"')
		buf = append(appendEscaped(buf, a.Value, true), '"')
	}
	return append(buf, '>')
}

func appendEndTag(buf []byte, t Tag) []byte {
	return append(append(append(buf, '<', '/'), t.String()...), '>')
}

func endTagLength(t Tag) int { return len("</>") + len(t.String()) }

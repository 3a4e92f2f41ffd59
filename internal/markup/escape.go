package markup

import "encoding/binary"

// A form feed is white space to HTML, but XML forbids it, and results end up in feeds.
var escapes = [256]string{'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&quot;", '\f': " "}

func appendEscaped(buf []byte, s string, quotes bool) []byte {
	from := 0
	for i := 0; i < len(s); i++ {
		for len(s)-i > 8 && !mayNeedEscape(Load8(s[i:])) {
			i += 8
		}
		if c := s[i]; escapes[c] != "" && (quotes || c != '"') {
			buf = append(append(buf, s[from:i]...), escapes[c]...)
			from = i + 1
		}
	}
	return append(buf, s[from:]...)
}

// mayNeedEscape tests eight bytes at once. < and > differ in one bit, as do " and &, so three
// tests for a zero byte find all five.
func mayNeedEscape(x uint64) bool {
	const ones = 0x0101010101010101
	angle, other, feed := (x|ones*2)^(ones*'>'), (x|ones*4)^(ones*'&'), x^(ones*'\f')
	return ((angle-ones)&^angle|(other-ones)&^other|(feed-ones)&^feed)&(ones*0x80) != 0
}

// Load8 returns the first eight bytes of s as one number, in a single load.
func Load8(s string) uint64 { return binary.LittleEndian.Uint64([]byte(s[:8])) }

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

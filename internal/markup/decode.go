package markup

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
)

type context uint8

const (
	inText context = iota
	inAttribute
	inLiteral
)

// DecodeText replaces the character references in s, as a browser does in text.
func DecodeText(s string) string { return decode(s, inText) }

// decode replaces character references and makes every line end a line feed. A carriage
// return that was written as a reference becomes one too, as it would on the next parse.
func decode(s string, where context) string {
	s = LineFeeds(s)
	if where == inAttribute && strings.IndexByte(s, 0) >= 0 {
		s = strings.ReplaceAll(s, "\x00", "\ufffd")
	}
	at := strings.IndexByte(s, '&')
	if at < 0 || where == inLiteral {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	for ; at >= 0; at = strings.IndexByte(s, '&') {
		text, n := reference(s[at:], where)
		b.WriteString(s[:at])
		b.WriteString(text)
		s = s[at+n:]
	}
	b.WriteString(s)
	return LineFeeds(b.String())
}

// LineFeeds makes every line end a line feed.
func LineFeeds(s string) string {
	if strings.IndexByte(s, '\r') < 0 {
		return s
	}
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// reference decodes what follows the ampersand that s begins with, and says how much it read.
func reference(s string, where context) (text string, n int) {
	n = 1
	numeric := len(s) > 1 && s[1] == '#'
	if numeric {
		n++
	}
	for n < len(s) && isAlphanumeric(s[n]) {
		n++
	}
	terminated := n < len(s) && s[n] == ';'
	if terminated {
		n++
	}
	text = commonReference(s[:n])
	if text != "" {
		return text, n
	}
	if where != inAttribute || numeric {
		return html.UnescapeString(s[:n]), n
	}
	// An attribute takes only whole names, and "&copy=2" is part of a query.
	if !terminated && n < len(s) && s[n] == '=' {
		return s[:n], n
	}
	text = html.UnescapeString(s[:n])
	isPartlyDecoded := utf8.RuneCountInString(text) > 1 && text[len(text)-1] == s[n-1]
	if isPartlyDecoded {
		return s[:n], n
	}
	return text, n
}

// commonReference spares the library's two allocations for what feeds are full of.
func commonReference(ref string) string {
	switch ref {
	case "&amp;", "&#038;", "&#38;":
		return "&"
	case "&lt;":
		return "<"
	case "&gt;":
		return ">"
	case "&quot;", "&#34;":
		return `"`
	case "&#39;", "&#039;", "&#x27;", "&apos;":
		return "'"
	case "&nbsp;", "&#160;":
		return "\u00a0"
	case "&rsquo;", "&#8217;":
		return "’"
	case "&ldquo;", "&#8220;":
		return "“"
	case "&rdquo;", "&#8221;":
		return "”"
	}
	return ""
}

func isAlphanumeric(c byte) bool {
	return isLetter(c) || '0' <= c && c <= '9'
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// DecodeReference decodes s if all of it is one character reference.
func DecodeReference(s string) (string, bool) {
	if s == "" || s[0] != '&' {
		return "", false
	}
	text, n := reference(s, inAttribute)
	return text, n == len(s) && text != s
}

package feedfile

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// DecodeHTML turns the bytes of an HTML page or body into text as a browser would:
// by its byte order mark, its Content-Type or its meta element.
func DecodeHTML(data []byte, contentType string) string {
	_, name := charset.Lookup(firstGroup(charsetParameter, contentType))
	if name == "" && utf8.Valid(data) {
		name = "utf-8" // the library looks at the first kilobyte only
	}
	encoding, _, _ := charset.DetermineEncoding(data, "text/html; charset="+name)
	text, _ := encoding.NewDecoder().Bytes(data) // a decoder replaces what it cannot read
	return strings.TrimPrefix(string(text), "\ufeff")
}

// charsetParameter finds the label in a Content-Type. It takes more than package mime does,
// such as charset='utf-8' or a header that was sent twice.
var charsetParameter = regexp.MustCompile(`(?i)charset\s*=\s*["']*([^"';,\s]+)`)

// firstGroup returns what the first group of a pattern matches in s, or "".
func firstGroup(pattern *regexp.Regexp, s string) string {
	if match := pattern.FindStringSubmatch(s); match != nil {
		return match[1]
	}
	return ""
}

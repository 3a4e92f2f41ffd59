// Package htmlfile turns the bytes of an HTML page or body into text.
package htmlfile

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// Text decodes data as a browser would: by its byte order mark, its Content-Type or its meta element.
func Text(data []byte, contentType string) string {
	if utf8.Valid(data) && !strings.Contains(contentType, "charset") {
		contentType = "text/html; charset=utf-8" // the library looks at the first kilobyte only
	}
	encoding, _, _ := charset.DetermineEncoding(data, contentType)
	text, _ := encoding.NewDecoder().Bytes(data) // a decoder replaces what it cannot read
	return strings.TrimPrefix(string(text), "\ufeff")
}

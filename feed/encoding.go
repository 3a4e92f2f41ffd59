package feed

import (
	"bytes"
	"cmp"
	"fmt"
	"mime"
	"regexp"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([^"'>]+)`)

// decode makes the whole file UTF-8 first, so that every offset is one into d.source.
// A byte order mark decides, then the XML declaration, then the Content-Type.
func (d *document) decode(data []byte, contentType string) error {
	_, params, _ := mime.ParseMediaType(contentType)
	label := cmp.Or(params["charset"], "utf-8")
	declared := declaredEncoding.FindSubmatch(data)
	if declared != nil {
		label = string(declared[1])
	}
	encoding, name := charset.Lookup(label)
	if encoding == nil {
		return fmt.Errorf("the encoding %q is unknown: save the feed as UTF-8", label)
	}
	if strings.HasPrefix(name, "utf-16") && declared != nil {
		encoding, name = unicode.UTF8, "utf-8" // a declaration that reads as ASCII is not in UTF-16
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data)
	if err != nil {
		return fmt.Errorf("decoding the feed: %w", err)
	}
	d.source = string(bytes.ToValidUTF8(text, []byte(replacement)))
	d.isUTF16 = strings.HasPrefix(name, "utf-16") || bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff"))

	if !d.isUTF16 && strings.Count(d.source, replacement) > bytes.Count(data, []byte(replacement)) {
		d.fault(strings.Index(d.source, replacement), "some bytes are not "+name+": save the feed as UTF-8, or declare its encoding")
	}
	if strings.HasPrefix(strings.TrimPrefix(d.source, "\x00"), "<\x00") {
		return fmt.Errorf("the file is UTF-16 without a byte order mark: save it with one, or as UTF-8")
	}
	return nil
}

const replacement = "\ufffd"

package feedfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/feedhtml-go/feedhtml/internal/textpos"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

// A Charset is how a file's bytes became its Source.
type Charset struct {
	// Encoding neither reads nor writes the BOM. Its encoder fails on a character that it lacks.
	Encoding encoding.Encoding
	Name     string // as the WHATWG names it, such as "utf-8" or "utf-16le"
	BOM      string // the bytes of the byte order mark, or ""

	// Labels are what names an encoding, in the order in which RFC 7303 heeds them.
	Labels []Label
	// Conflict names two labels that would read the bytes differently. A byte order mark leaves no doubt.
	Conflict string
}

// A Label is something that names an encoding.
type Label struct {
	Place   string // such as "the Content-Type"
	Written string
	Name    string // as in Charset, or "" if it is no encoding's
}

func (l Label) String() string {
	return l.Place + " says " + textpos.Quote(l.Written, xmlscan.MaxQuoted)
}

// The places of labels.
const (
	InBOM         = "the byte order mark"
	InContentType = "the Content-Type"
	InDeclaration = "the XML declaration"
)

var (
	boms             = map[string]string{"\xef\xbb\xbf": "utf-8", "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be"}
	declaredEncoding = regexp.MustCompile(`(?i)\sencoding\s*=\s*["']?([^"'?>\s]+)`)
)

// IsUTF16 reports whether the file is in UTF-16.
func (c *Charset) IsUTF16() bool { return Label{Name: c.Name}.IsUTF16() }

// IsUTF16 reports whether the label names UTF-16, in either byte order.
func (l Label) IsUTF16() bool { return strings.HasPrefix(l.Name, "utf-16") }

func (c *Charset) addLabel(place, written string) {
	if written == "" {
		return
	}
	_, name := charset.Lookup(written)
	if name == "replacement" { // the WHATWG's name for encodings that nobody reads
		name = ""
	}
	c.Labels = append(c.Labels, Label{place, written, name})
}

// decode makes the whole file UTF-8 first, so that every offset is one into the Source.
func (f *File) decode(data []byte, contentType string) error {
	raw := string(data)
	for bom, name := range boms {
		if strings.HasPrefix(raw, bom) {
			f.BOM, raw = bom, raw[len(bom):]
			f.addLabel(InBOM, name)
		}
	}
	declaration := ""
	if jsonStart(raw) < 0 {
		declaration = xmlDeclaration(raw)
		f.addLabel(InContentType, firstGroup(charsetParameter, contentType))
		f.addLabel(InDeclaration, firstGroup(declaredEncoding, declaration))
	}
	heeded := slices.DeleteFunc(slices.Clone(f.Labels), func(l Label) bool {
		// A file whose declaration was just read as ASCII is not in UTF-16.
		return l.Name == "" || l.IsUTF16() && l.Place != InBOM && declaration != ""
	})
	f.Name = "utf-8"
	if len(heeded) > 0 {
		f.Name = heeded[0].Name
	}
	f.Encoding, f.Source = decodeAs(f.Name, raw)

	if f.IsUTF16() {
		f.addLabel(InDeclaration, firstGroup(declaredEncoding, xmlDeclaration(f.Source)))
	} else if strings.HasPrefix(strings.TrimPrefix(f.Source, "\x00"), "<\x00") {
		return errors.New("the file is UTF-16 without a byte order mark: save it with one, or as UTF-8")
	}
	if len(heeded) > 1 && f.BOM == "" && heeded[1].Name != f.Name {
		_, other := decodeAs(heeded[1].Name, raw)
		if other != f.Source {
			f.Conflict = fmt.Sprintf("%v and %v; it is read as the former says", heeded[0], heeded[1])
		}
	}
	if f.Source != raw && !f.IsUTF16() && strings.Count(f.Source, replacement) > strings.Count(raw, replacement) {
		at := strings.Index(f.Source, replacement)
		f.Channel.fault(xmlscan.SpanOf(at, replacement), Undecodable,
			"some bytes are not "+f.Name+": save the feed as UTF-8, or declare its encoding")
	}
	return nil
}

// xmlDeclaration returns that of a feed in any encoding that extends ASCII, or "".
func xmlDeclaration(source string) string {
	p, _ := findRoot(source)
	return p.declaration.Raw
}

const replacement = "\ufffd"

func decodeAs(name, raw string) (encoding.Encoding, string) {
	if name == "utf-8" && utf8.ValidString(raw) {
		return unicode.UTF8, raw
	}
	e, _ := htmlindex.Get(name)
	text, _ := e.NewDecoder().String(raw) // a decoder replaces what it cannot read
	return e, text
}

// ByteOffsets turns ascending offsets in the Source into offsets in data, the bytes that were read.
func (f *File) ByteOffsets(data []byte, offsets []int) []int {
	decoder, found := f.Encoding.NewDecoder(), make([]int, len(offsets))
	text := make([]byte, len(f.Source))
	from, at := 0, len(f.BOM)
	for i, to := range offsets {
		if to > from {
			_, n, _ := decoder.Transform(text[from:to], data[at:], true) // it stops when there is no room
			from, at = to, at+n
		}
		// ISO-2022-JP's shift away from ASCII belongs to the character after it.
		const shiftSize = len("\x1b$B")
		found[i] = at
		isAfterShift := at >= shiftSize && data[at-shiftSize] == '\x1b'
		if f.Name == "iso-2022-jp" && isAfterShift && string(data[at-shiftSize:at]) != "\x1b(B" {
			found[i] -= shiftSize
		}
	}
	return found
}

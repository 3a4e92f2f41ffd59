package lint

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// How a finding points at its place, and quotes it.

// urlAttributes say which image, link or player a tag is, the likeliest first.
var urlAttributes = []string{"data-src=", "src=", "href=", "srcset="}

// Snippet quotes a piece of the source. Of a long tag it keeps the URL, and of a long URL the
// file's name, since those tell it from the others.
func Snippet(source string) string {
	if len(source) <= maxSnippet {
		return strings.Clone(textpos.Quote(source, maxSnippet))
	}
	head, attribute := "", source
	if source[0] == '<' {
		head, attribute = textpos.Printable(tagName(source[:maxDetail]))+" … ", urlAttributeIn(source)
	}
	if !slices.ContainsFunc(urlAttributes, func(name string) bool { return strings.HasPrefix(attribute, name) }) {
		return strings.Clone(textpos.Quote(source, maxSnippet))
	}
	room := maxSnippet - len(head)
	path, _, _ := strings.Cut(attribute, "?")
	if len(path) > room && fileName(path) != "" {
		return head + textpos.Quote(path, room/2) + textpos.Printable(lastBytes(path, room/2))
	}
	return strings.Clone(head + textpos.Quote(attribute, room))
}

// urlAttributeIn returns the first word of a tag that is one of urlAttributes, or "".
func urlAttributeIn(tag string) string {
	tag, _, _ = strings.Cut(tag, "><")
	for _, name := range urlAttributes {
		if at := strings.Index(tag, name); at > 0 && markup.IsSpace(tag[at-1]) {
			word := tag[at:]
			if end := strings.IndexAny(word, markup.Spaces+">"); end >= 0 {
				word = word[:end]
			}
			return word
		}
	}
	return ""
}

// fileName returns the last segment of a URL's path, or "" for a data: URL.
func fileName(url string) string {
	if strings.Contains(url[:min(len(url), len(`data-src="data:`))], "data:") {
		return ""
	}
	url, _, _ = strings.Cut(url, "?")
	url = strings.TrimRight(url, `/"'`)
	return url[strings.LastIndexByte(url, '/')+1:]
}

func lastBytes(s string, n int) string {
	from := max(len(s)-n, 0)
	for from < len(s) && !utf8.RuneStart(s[from]) {
		from++
	}
	return s[from:]
}

// A decoding is a piece of the source with its references and line ends decoded, and the way back.
type decoding struct {
	text   string
	shifts []shift
}

// A shift pairs an offset in the decoded text with that in the source. They run alike until the next.
type shift struct{ decoded, source int32 }

// maxReference is longer than any named character reference.
const maxReference = 40

func decode(source string, at markup.Range) decoding {
	raw := at.In(source)
	d := decoding{text: raw, shifts: []shift{{0, at.From}}}
	if !strings.ContainsAny(raw, "&\r") {
		return d
	}
	text := make([]byte, 0, len(raw))
	for i := 0; i < len(raw); {
		written, meant := firstUnit(raw[i:])
		text, i = append(text, meant...), i+written
		if written != len(meant) {
			d.shifts = append(d.shifts, shift{int32(len(text)), at.From + int32(i)})
		}
	}
	d.text = string(text)
	return d
}

// firstUnit returns the length and the meaning of the reference, line end or byte that s begins with.
func firstUnit(s string) (written int, meant string) {
	switch s[0] {
	case '\r':
		return len(s) - len(strings.TrimPrefix(s[1:], "\n")), "\n"
	case '&':
		end := strings.IndexByte(s[:min(len(s), maxReference)], ';') + 1
		if decoded, ok := markup.DecodeReference(s[:max(end, 1)]); ok {
			return max(end, 1), decoded
		}
	}
	return 1, s[:1]
}

// inSource returns the place of a range of the decoded text.
func (d decoding) inSource(at markup.Range) markup.Range {
	offset := func(decoded int32) int32 {
		i, isExact := slices.BinarySearchFunc(d.shifts, decoded, func(s shift, n int32) int {
			return cmp.Compare(s.decoded, n)
		})
		if !isExact {
			i--
		}
		return d.shifts[i].source + decoded - d.shifts[i].decoded
	}
	return markup.Range{From: offset(at.From), To: offset(at.To)}
}

// narrow returns the part of a range that decodes to part, or all of it if there is none.
func (a *Auditor) narrow(at markup.Range, part string) markup.Range {
	d := decode(a.source, at)
	from := strings.Index(d.text, part)
	if from < 0 {
		return at
	}
	return d.inSource(markup.Range{From: int32(from), To: int32(from + len(part))})
}

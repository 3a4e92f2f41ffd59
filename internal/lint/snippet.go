package lint

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// How a finding quotes its place.

// urlAttributes say which image, link or player a tag is, the likeliest first.
var urlAttributes = []string{"data-src=", "src=", "href=", "srcset="}

// Snippet quotes a piece of the source. Of a long tag it keeps the URL, and of a long URL the
// file's name, since those tell it from the others.
func Snippet(source string) string {
	head, attribute := "", source
	isLong := len(source) > maxSnippet
	if isLong && source[0] == '<' {
		head, attribute = textpos.Printable(tagName(source[:maxDetail]))+" … ", urlAttributeIn(source)
	}
	isNamed := func(name string) bool { return strings.HasPrefix(attribute, name) }
	if !isLong || !slices.ContainsFunc(urlAttributes, isNamed) {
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

package feedhtml

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Title returns an item's title as plain text: tags are stripped, character references are
// decoded once, invisible characters are removed, and white space is collapsed. Only the names
// of HTML elements count as tags, so "Vec<T>" survives. The result is text, not HTML:
// escape it like any other.
func Title(title string) string {
	return plainTitle(title, func(markup.Range) {})
}

// plainTitle tells stripped of each tag that it strips. The tokenizer cannot serve here:
// it would take "<T when a<b>" for one tag.
func plainTitle(title string, stripped func(markup.Range)) string {
	var text strings.Builder
	lower := markup.Lower(title)
	unclosed := map[string]bool{} // the ends that the title does not have, each sought once
	after := func(from int, end string) int {
		if !unclosed[end] {
			if i := strings.Index(lower[from:], end); i >= 0 {
				return from + i + len(end)
			}
			unclosed[end] = true
		}
		return 0
	}

	from := 0
	for at := 0; at < len(title); {
		tag, end := titleTagAt(lower, at)
		switch isStart := end > 0 && lower[at+1] != '/'; {
		case strings.HasPrefix(lower[at:], "<!--"):
			end = after(at+len("<!"), "-->")
		case isStart && elementRules[tag].fate == remove:
			// Without its end tag it is only being mentioned, and the rest of the title must stay.
			end = max(end, after(end, "</"+tag.String()+">"))
		}
		if end == 0 {
			at++
			continue
		}
		text.WriteString(markup.DecodeText(title[from:at]))
		if tag.IsBlock() || tag == markup.Br {
			text.WriteByte(' ')
		}
		stripped(markup.Range{From: int32(at), To: int32(end)})
		from, at = end, end
	}
	text.WriteString(markup.DecodeText(title[from:]))
	return collapseSpace(clean(text.String()))
}

// titleTagAt returns the start or end tag of an HTML element at an offset, and where it ends, or 0.
func titleTagAt(s string, at int) (tag markup.Tag, end int) {
	if s[at] != '<' {
		return markup.Unknown, 0
	}
	name := strings.TrimPrefix(s[at+1:], "/")
	rest := strings.TrimLeft(name, lowerLetters+digits)
	tag = markup.Lookup(name[:len(name)-len(rest)])
	if !tag.IsHTML() || rest == "" || !madeOf(rest[:1], markup.Spaces+"/>") {
		return markup.Unknown, 0
	}
	var quote byte
	for i := 0; i < len(rest) && rest[i] != '<'; i++ {
		switch c := rest[i]; {
		case c == '>' && quote == 0:
			return tag, len(s) - len(rest) + i + 1
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\'') && rest[i-1] == '=':
			quote = c
		}
	}
	return markup.Unknown, 0
}

// collapseSpace makes each run of ASCII white space one space, and trims the ends.
func collapseSpace(s string) string {
	var b strings.Builder
	b.Grow(len(s))
	for word := range words(s) {
		if b.Len() > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(word)
	}
	return b.String()
}

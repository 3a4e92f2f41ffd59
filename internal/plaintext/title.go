package plaintext

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

var unshown = markup.TagSet("script style svg math textarea option template title noembed noframes")

// Title tells stripped of each tag that it strips. The tokenizer cannot serve here:
// it would take "<T when a<b>" for one tag.
func Title(title string, stripped func(markup.Range)) string {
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
		tag, end := TagAt(lower, at)
		switch isStart := end > 0 && lower[at+1] != '/'; {
		case strings.HasPrefix(lower[at:], "<!--"):
			end = after(at+len("<!"), "-->")
		case isStart && unshown[tag]:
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
	return text.String()
}

// TagAt returns the start or end tag of an HTML element at an offset, and where it ends, or 0.
func TagAt(s string, at int) (tag markup.Tag, end int) {
	if s[at] != '<' {
		return markup.Unknown, 0
	}
	name := strings.TrimPrefix(s[at+1:], "/")
	rest := strings.TrimLeft(name, ascii.LowerLetters+ascii.Digits)
	tag = markup.Lookup(name[:len(name)-len(rest)])
	if !tag.IsHTML() || rest == "" || !ascii.MadeOf(rest[:1], markup.Spaces+"/>") {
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

// CollapseSpace makes each run of ASCII white space one space, and trims the ends.
func CollapseSpace(s string) string {
	var b strings.Builder
	b.Grow(len(s))
	for word := range ascii.Words(s) {
		if b.Len() > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(word)
	}
	return b.String()
}

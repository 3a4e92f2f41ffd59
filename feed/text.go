package feed

import (
	"sort"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A text is HTML taken from a feed, which knows where in the file each of its bytes came from.
type text struct {
	value   string
	marks   []mark
	isPlain bool // it was plain text, and is escaped
}

// A mark says that the value from one offset on is the file from another, until the next mark.
type mark struct{ value, file int32 }

func (t *text) isBlank() bool { return markup.IsBlank(t.value) }

func (t *text) plain() string { return feedhtml.Title(t.value) }

// locate returns the offset in the file of an offset in the value.
func (t *text) locate(offset int) int {
	i := sort.Search(len(t.marks), func(i int) bool { return int(t.marks[i].value) > offset }) - 1
	if i < 0 {
		return 0
	}
	at := int(t.marks[i].file) + offset - int(t.marks[i].value)
	if i+1 < len(t.marks) {
		at = min(at, int(t.marks[i+1].file))
	}
	return at
}

// A textBuilder builds a text from pieces of the file.
type textBuilder struct {
	doc     *document
	value   strings.Builder
	marks   []mark
	isPlain bool // the pieces are plain text, to be escaped
	afterCR bool
}

// add appends s, which stands at an offset of the file.
func (b *textBuilder) add(s string, at int) {
	for b.isPlain && s != "" {
		i := strings.IndexAny(s, "&<>\n\r")
		endsCRLF := b.afterCR && s[0] == '\n'
		if b.afterCR = i >= 0 && s[i] == '\r'; i < 0 {
			break
		}
		if b.addHTML(s[:i], at); !endsCRLF {
			b.addHTML(plainEscapes[s[i]], at+i)
		}
		s, at = s[i+1:], at+i+1
	}
	b.addHTML(s, at)
}

const lineBreak = "<br>\n"

var plainEscapes = map[byte]string{'&': "&amp;", '<': "&lt;", '>': "&gt;", '\n': lineBreak, '\r': lineBreak}

func (b *textBuilder) addHTML(s string, at int) {
	if s == "" {
		return
	}
	if b.doc.mapped {
		b.marks = append(b.marks, mark{int32(b.value.Len()), int32(at)})
	}
	b.value.WriteString(s)
}

// copy appends a part of the file as it is.
func (b *textBuilder) copy(s span) { b.add(b.doc.source[s.from:s.to], s.from) }

// text returns what was built, without the white space around it.
func (b *textBuilder) text() text {
	whole := b.value.String()
	from, to := 0, len(whole)
	for trimmed := true; trimmed; {
		rest := strings.TrimLeft(whole[from:to], markup.Spaces)
		if trimmed = b.isPlain && strings.HasPrefix(rest, lineBreak); trimmed {
			rest = rest[len(lineBreak):]
		}
		from = to - len(rest)
	}
	for trimmed := true; trimmed; {
		rest := strings.TrimRight(whole[from:to], markup.Spaces)
		if trimmed = b.isPlain && strings.HasSuffix(rest, "<br>"); trimmed {
			rest = strings.TrimSuffix(rest, "<br>")
		}
		to = from + len(rest)
	}
	for i := range b.marks {
		b.marks[i].value -= int32(from)
	}
	return text{whole[from:to], b.marks, b.isPlain}
}

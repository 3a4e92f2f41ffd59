// Package textpos words messages for people: it names places by line and column, quotes input
// so that it stays text, and counts things.
package textpos

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Cursor turns byte offsets into lines and columns. It takes linear time in all
// when the offsets come in ascending order.
type Cursor struct {
	Text                 string
	offset, line, column int // all from 0
}

// At returns the line and the column of an offset. Both count from 1, and columns count
// characters. A line ends with LF, CRLF or CR, and a byte order mark takes no column.
func (c *Cursor) At(offset int) (line, column int) {
	offset = min(offset, len(c.Text))
	if offset < c.offset {
		*c = Cursor{Text: c.Text}
	}
	if c.offset == 0 && offset >= len(bom) && strings.HasPrefix(c.Text, bom) {
		c.offset = len(bom)
	}
	passed := c.Text[c.offset:offset]
	c.line += strings.Count(passed, "\n") + strings.Count(passed, "\r") - strings.Count(passed, "\r\n")
	if c.offset > 0 && c.Text[c.offset-1] == '\r' && strings.HasPrefix(passed, "\n") {
		c.line-- // the last call has counted the CR of this CRLF
	}
	lineEnd := max(lastIndex(passed, '\n'), lastIndex(passed, '\r'))
	if lineEnd >= 0 {
		passed, c.column = passed[lineEnd+1:], 0
	}
	c.column += utf8.RuneCountInString(passed)
	c.offset = offset
	return c.line + 1, c.column + 1
}

// Span returns the places of both ends of a range. Only the starts of ranges need to be in ascending order.
func (c *Cursor) Span(from, to int) (line, column, endLine, endColumn int) {
	line, column = c.At(from)
	ahead := *c
	endLine, endColumn = ahead.At(to)
	return line, column, endLine, endColumn
}

const bom = "\ufeff"

// lastIndex asks IndexByte first, which is many times faster where there is no c.
func lastIndex(s string, c byte) int {
	if strings.IndexByte(s, c) < 0 {
		return -1
	}
	return strings.LastIndexByte(s, c)
}

// Quote returns about limit bytes of s as one printable line.
func Quote(s string, limit int) string {
	if len(s) <= limit {
		return Printable(s)
	}
	for back := 1; back < utf8.UTFMax && !utf8.RuneStart(s[limit]); back++ {
		limit--
	}
	return Printable(s[:limit]) + "…"
}

// Count returns a number with its noun, as in "1 error" and "2 errors".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Printable returns s as one line that can neither command a terminal nor reorder its text.
// Line ends and tabs become a space, and other invisible characters are spelled out.
func Printable(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' && isUnprintable(r) }) {
		return s
	}
	var b strings.Builder
	inSpace := false
	for _, r := range s {
		switch {
		case r == '\n' || r == '\r' || r == '\t' || r == ' ':
			if !inSpace {
				b.WriteByte(' ')
			}
			inSpace = true
			continue
		case r != utf8.RuneError && isUnprintable(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
		inSpace = false
	}
	return b.String()
}

func isUnprintable(r rune) bool {
	const nonJoiner, joiner = '\u200c', '\u200d'
	return r == utf8.RuneError || !unicode.IsGraphic(r) && r != nonJoiner && r != joiner
}

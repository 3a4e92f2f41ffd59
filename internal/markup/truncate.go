package markup

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// longestWord is how many bytes back a cut looks for a space.
const longestWord = 64

var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana,
	unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan,
}

// isPartOfWord reports whether what follows the last space before a cut is better left out whole.
func isPartOfWord(s string) bool {
	isUnspaced := func(r rune) bool { return unicode.In(r, unspacedScripts...) }
	return len(s) <= longestWord && !strings.ContainsFunc(s, isUnspaced)
}

// cut ends the result at an offset, less the elements that this leaves empty.
func (w *Writer) cut(at int) {
	w.buf, w.full, w.gap = w.buf[:at], true, false
	for top := w.top(); len(w.stack) > 1 && w.isEmpty(top); top = w.top() {
		w.buf, w.serial = w.buf[:top.start], top.id-1
		if top.choice > 0 {
			w.choices = w.choices[:top.choice-1]
		}
		w.stack = w.stack[:len(w.stack)-1]
	}
}

// isEmpty reports whether an open element has only white space so far, and can be taken back
// without emptying a buffer that follows chunks.
func (w *Writer) isEmpty(e *entry) bool {
	return (e.start > 0 || w.spilled == 0) && len(bytes.TrimLeft(w.buf[e.body:], Spaces)) == 0
}

// Stands reports whether h's element is in the result: a cut removes those that it leaves empty.
func (w *Writer) Stands(h Handle) bool { return h.Written() && h.id <= w.serial }

// cutText ends the result with as much of s as fits, or else at the offset start.
func (w *Writer) cutText(s string, start int) {
	fits := 0
	for room := w.room - len(w.buf); fits < len(s); fits++ {
		length := 1
		c := s[fits]
		if c != '"' {
			length = max(len(escapes[c]), 1)
		}
		room -= length
		if room < 0 {
			break
		}
	}
	kept := CutText(s, fits)
	splitsWord := !strings.ContainsAny(s[:min(fits+1, len(s))], Spaces) && isPartOfWord(s[:fits])
	if kept == "" || splitsWord && w.contents > 0 {
		w.cut(start)
		return
	}
	w.buf = appendEscaped(w.buf, kept, false)
	w.cut(len(w.buf))
}

// CutText returns at most n bytes from the start of s. It cuts between words where one ends
// near enough, and between graphemes otherwise.
func CutText(s string, n int) string {
	if n >= len(s) {
		return s
	}
	space := strings.LastIndexAny(s[:n+1], Spaces)
	if space >= 0 && isPartOfWord(s[space:n]) {
		return strings.TrimRight(s[:space], Spaces)
	}
	end := 0
	for rest, state := s, -1; ; {
		var cluster string
		cluster, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
		if end+len(cluster) > n {
			return s[:end]
		}
		end += len(cluster)
	}
}

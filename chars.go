package feedhtml

import (
	"strings"
	"unicode/utf8"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// isRemoved lists what the RFC lets a reader remove ("Size and text"). The joiners U+200C
// and U+200D must stay: emoji, Persian and Devanagari need them.
func isRemoved(r rune) bool {
	switch {
	case r < ' ':
		return !markup.IsSpace(byte(r))
	case r < 0x200b:
		return 0x7f <= r && r <= 0x9f || r == 0x061c
	}
	return r == 0x200b || r == 0x200e || r == 0x200f || r == 0xfeff ||
		0x202a <= r && r <= 0x202e || 0x2060 <= r && r <= 0x2069
}

// firstUnclean returns the offset of the first removed character or invalid byte, or -1.
func firstUnclean(s string) int {
	for i := 0; i < len(s); {
		c := s[i]
		switch {
		case ' ' <= c && c <= '~':
			i += markup.PrintableRun(s[i:])
		case c == '\n':
			i++
		case 0xc3 <= c && c <= 0xdf && c != 0xd8 && i+1 < len(s) && s[i+1]&0xc0 == 0x80:
			i += 2 // from Latin-1's letters to N'Ko, only U+061C is removed
		case 0xe3 <= c && c <= 0xec && i+2 < len(s) && s[i+1]&0xc0 == 0x80 && s[i+2]&0xc0 == 0x80:
			i += 3 // nor from Chinese, Japanese or most of Korean
		default:
			r, size := utf8.DecodeRuneInString(s[i:])
			if isRemoved(r) || r == utf8.RuneError && size == 1 {
				return i
			}
			i += size
		}
	}
	return -1
}

// clean returns s as valid UTF-8 without the removed characters.
func clean(s string) string {
	if firstUnclean(s) < 0 {
		return s
	}
	return strings.Map(func(r rune) rune {
		if isRemoved(r) {
			return -1
		}
		return r
	}, s)
}

// cleanLine is clean for text that did not come through the parser, and may have carriage returns.
func cleanLine(s string) string { return strings.ReplaceAll(clean(s), "\r", "") }

// cleanAndReport is clean for what a range of the source decodes to.
func (w *walker) cleanAndReport(s string, from markup.Range) string {
	const bom = "\ufeff"
	if from.From == 0 && strings.HasPrefix(w.source, bom) {
		from.From, s = int32(len(bom)), strings.TrimPrefix(s, bom) // the file's, and not the author's
	}
	at := firstUnclean(s)
	if at < 0 {
		return s
	}
	w.lint.DroppedCharacter(s[at:], from)
	return clean(s)
}

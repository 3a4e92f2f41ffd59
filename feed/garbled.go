package feed

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/feedhtml-go/feedhtml/internal/feedfile"
)

// findGarbled returns the first place where UTF-8 was read as Windows-1252 or Latin-1, as in
// "Itâ€™s", and what was meant. Code is passed over, since that is where authors quote such text.
func findGarbled(html string) (at feedfile.Span, meant string) {
	// A misread character begins with a letter from Â to ô, all of which have this first byte.
	const firstOfLatin1Letters = 0xc3
	seen, inCode := 0, false
	for ; ; at.From++ {
		n := strings.IndexByte(html[at.From:], firstOfLatin1Letters)
		if n < 0 {
			return at, ""
		}
		at.From += n
		first, size := misread(html[at.From:])
		if size == 0 {
			continue
		}
		passed := html[seen:at.From]
		opens, closes := lastOf(passed, "<code", "<pre"), lastOf(passed, "</code", "</pre")
		if opens != closes {
			inCode = opens > closes
		}
		seen = at.From
		second, secondSize := misread(html[at.From+size:])
		before, _ := utf8.DecodeLastRuneInString(html[:at.From])
		switch {
		case inCode:
		case secondSize > 0:
			return feedfile.Span{From: at.From, To: at.From + size + secondSize}, string([]rune{first, second})
		case isLikelyMeant(first, before):
			return feedfile.Span{From: at.From, To: at.From + size}, string(first)
		}
	}
}

func lastOf(s, a, b string) int { return max(strings.LastIndex(s, a), strings.LastIndex(s, b)) }

// misread returns the character whose UTF-8 the start of s spells in Windows-1252, and how much of s that is, or 0.
func misread(s string) (meant rune, size int) {
	bytes := make([]byte, 0, utf8.UTFMax)
	for size < len(s) && !utf8.FullRune(bytes) {
		r, n := utf8.DecodeRuneInString(s[size:])
		b, ok := charmap.Windows1252.EncodeRune(r)
		if !ok && r > unicode.MaxLatin1 {
			return 0, 0
		}
		if !ok {
			b = byte(r) // a control character of Latin-1
		}
		bytes, size = append(bytes, b), size+n
	}
	if meant, n := utf8.DecodeRune(bytes); n > 1 {
		return meant, size
	}
	return 0, 0
}

// isLikelyMeant judges one character alone. Sound text spells others by chance, as „Spaß“ and AMANHÃ” do.
func isLikelyMeant(r, before rune) bool {
	const lastLatin, firstPunctuation, lastSymbol, firstEmoji, lastEmoji = 0x17f, 0x2000, 0x27bf, 0x1f000, 0x1faff
	if r <= lastLatin {
		// After a capital, a lone Ã may end a word in capitals.
		return !unicode.IsUpper(before) || unicode.IsLower(r) && r <= unicode.MaxLatin1
	}
	isSymbol := firstPunctuation <= r && r <= lastSymbol || firstEmoji <= r && r <= lastEmoji
	return isSymbol || r == '\ufeff' || r == utf8.RuneError
}

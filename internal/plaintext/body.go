// Package plaintext reads the words of titles and of sanitized bodies. Its results are text, never markup.
package plaintext

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

var (
	// A browser shows the content of a player only in its stead.
	players = markup.TagSet("iframe audio video")
	// Ruby stands beside the text, and would break its words.
	annotations = markup.TagSet("rp rt")
)

// Body returns the words of sanitized HTML on one line.
func Body(in *element.Reader) string {
	var text strings.Builder
	var isBox []bool // for each open element, whether it keeps words apart
	for e := in.Next(); e.Kind != markup.EOF; e = in.Next() {
		apart := false
		switch e.Kind {
		case markup.Text:
			text.WriteString(in.Text(e))
		case markup.End:
			apart, isBox = isBox[len(isBox)-1], isBox[:len(isBox)-1]
		default:
			if display := in.Load(e).CSS("display"); players[e.Tag] || annotations[e.Tag] || display == "none" {
				in.Skip()
				apart = players[e.Tag]
			} else {
				apart = e.Tag.IsBlock() || e.Tag == markup.Br || display == "block"
				isBox = append(isBox, apart)
			}
		}
		if apart {
			text.WriteByte(' ')
		}
	}
	return strings.TrimSpace(CollapseSpace(text.String()))
}

// Shorten returns at most length graphemes of text, counting the "…" that marks a cut.
func Shorten(text string, length int) string {
	if length <= 0 {
		return ""
	}
	rest, state := text, -1
	for n := 1; n < length && rest != ""; n++ {
		_, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
	}
	if last, _, _, _ := uniseg.FirstGraphemeClusterInString(rest, state); last == rest {
		return text
	}
	return markup.CutText(text, len(text)-len(rest)) + "…"
}

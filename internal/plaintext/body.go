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

// signs are what goes before each part of a formula whose meaning lies in its layout.
// Without them 1/(a−b) would read as "1a−b". The last sign serves for all further parts.
var signs = map[string][]string{
	"mfrac": {"", "/"}, "msqrt": {"√", ""}, "mroot": {"√", ", "},
	"msub": {"", "_"}, "msup": {"", "^"}, "msubsup": {"", "_", "^"},
	"munder": {"", "_"}, "mover": {"", "^"}, "munderover": {"", "_", "^"},
	"mtable": {"", "; "}, "mtr": {"", " "},
}

// An open element, with what its children and its end add to the text.
type open struct {
	signs    []string
	children int
	end      string
}

// Body returns the words of sanitized HTML on one line.
func Body(in *element.Reader) string {
	var text strings.Builder
	stack := []open{{}}
	for e := in.Next(); e.Kind != markup.EOF; e = in.Next() {
		top := &stack[len(stack)-1]
		switch e.Kind {
		case markup.Text:
			text.WriteString(in.Text(e))
		case markup.End:
			text.WriteString(top.end)
			stack = stack[:len(stack)-1]
		default:
			el := in.Load(e)
			if players[e.Tag] {
				text.WriteByte(' ')
			}
			if players[e.Tag] || annotations[e.Tag] || el.CSS("display") == "none" || e.Tag.String() == "mphantom" {
				in.Skip()
				continue
			}
			start, end := top.around(el)
			text.WriteString(start)
			stack = append(stack, open{signs: signs[e.Tag.String()], end: end})
		}
	}
	return strings.TrimSpace(CollapseSpace(text.String()))
}

// around returns what goes before and after the words of a child.
func (parent *open) around(child *element.Element) (start, end string) {
	isShownAsBlock := child.CSS("display") == "block" || child.Get("display") == "block"
	if child.Tag.IsBlock() || child.Tag == markup.Br || isShownAsBlock {
		return " ", " "
	}
	if parent.signs == nil {
		return "", ""
	}
	start = parent.signs[min(parent.children, len(parent.signs)-1)]
	parent.children++
	if child.Tag == markup.Mrow && hasSeveralParts(child) {
		return start + "(", ")"
	}
	return start, ""
}

func hasSeveralParts(el *element.Element) bool {
	parts := 0
	for e, depth := range el.Content() {
		if e.Kind == markup.Start && depth == 1 {
			parts++
			if parts > 1 {
				return true
			}
		}
	}
	return false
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
	last, _, _, _ := uniseg.FirstGraphemeClusterInString(rest, state)
	if last == rest {
		return text
	}
	return markup.CutText(text, len(text)-len(rest)) + "…"
}

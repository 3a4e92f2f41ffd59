package feedhtml

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// unread are the elements whose content a browser shows only in their stead, or beside the text.
var unread = tagsIn("iframe audio video rp rt")

// Text returns what a reader of the body would read, under the zero [Policy].
func Text(body string) (string, error) { return Policy{}.Text(body) }

// Excerpt returns the start of a body's [Text], under the zero [Policy].
func Excerpt(body string, length int) (string, error) { return Policy{}.Excerpt(body, length) }

// Text returns what a reader of the body would read, as one line of plain text, for search.
// The body may be raw or sanitized. Words stay apart; hidden content and the fallbacks of
// p.Extensions are left out. The result is text, not HTML: escape it like any other.
func (p Policy) Text(body string) (string, error) {
	w, err := newWalker(&p, body, Base{})
	if err != nil {
		return "", err
	}
	defer w.release()
	return strings.TrimSpace(collapseSpace(w.plainText())), nil
}

func (w *walker) plainText() string {
	var text strings.Builder
	var isBox []bool // for each open element, whether it keeps words apart
	for e := w.in.Next(); e.Kind != markup.EOF; e = w.in.Next() {
		apart := false
		switch {
		case e.Kind == markup.Text:
			text.WriteString(clean(w.in.Text(e)))
		case e.Kind == markup.End:
			apart, isBox = isBox[len(isBox)-1], isBox[:len(isBox)-1]
		case w.isUnread(w.load(e)):
			w.in.Skip()
			apart = e.Tag == markup.Iframe || e.Tag == markup.Audio || e.Tag == markup.Video
		default:
			apart = e.Tag.IsBlock() || e.Tag == markup.Br || w.el.css("display") == "block"
			isBox = append(isBox, apart)
		}
		if apart {
			text.WriteByte(' ')
		}
	}
	return text.String()
}

func (w *walker) isUnread(el *element) bool {
	return w.policy.fateOf(el.Event) == remove || unread[el.Tag] || w.isFallback(el) || isFormulaCopy(w, el) ||
		isHidden(w, el) || el.css("display") == "none" || el.css("visibility") == "hidden"
}

// Excerpt returns at most length graphemes (characters, as people count them) of [Policy.Text],
// for lists. A text that is longer is cut between words, or between graphemes if it has no
// spaces, and ends with "…", which counts.
func (p Policy) Excerpt(body string, length int) (string, error) {
	text, err := p.Text(body)
	if err != nil || length <= 0 {
		return "", err
	}
	rest, state := text, -1
	for n := 1; n < length && rest != ""; n++ {
		_, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
	}
	if last, _, _, _ := uniseg.FirstGraphemeClusterInString(rest, state); last == rest {
		return text, nil
	}
	return markup.CutText(text, len(text)-len(rest)) + "…", nil
}

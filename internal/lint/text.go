package lint

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/plaintext"
)

// CheckTitle returns the findings on an item's title.
func CheckTitle(title string) []Finding {
	found := bodyCollector(title)
	for _, tag := range plaintext.Tags(title) {
		// Other readers strip the name of any element, even where we keep it as a word.
		if !tag.IsEnd && (tag.IsMarkup || tag.Element.IsHTML()) {
			found.Add(TitleMarkup, int(tag.From), int(tag.To), tag.In(title))
		}
	}
	return found.Finish()
}

// Text tells of text that is written. It looks for markup that is shown as text, once in a body.
func (a *Auditor) Text(at markup.Range, text string) {
	if a == nil || a.escaped || a.view.Within(element.InCode) {
		return
	}
	shown := shownTag(text, !a.anyElement)
	if shown == "" {
		shown = shownReference(text)
	}
	if shown == "" {
		return
	}
	a.escaped = true
	written := strings.NewReplacer("&", "&amp;", "<", "&lt;").Replace(shown[:min(len(shown), 2)])
	at.From += int32(max(strings.Index(at.In(a.found.Source), written), 0))
	a.Report(EscapedTwice, at, shown)
}

// shownTag returns a start tag in text that is more than a mention: it has a URL or its end
// tag, or the body begins with it.
func shownTag(text string, isFirst bool) string {
	if strings.IndexByte(text, '<') < 0 {
		return ""
	}
	lower := markup.Lower(text)
	indent := len(lower) - len(strings.TrimLeft(lower, markup.Spaces))
	var opened [256]string
	for at := range len(lower) {
		name, end := plaintext.TagAt(lower, at)
		switch tag := markup.Lookup(name); {
		case !tag.IsHTML():
		case lower[at+1] == '/':
			if opened[tag] != "" {
				return opened[tag]
			}
		case strings.Contains(lower[at:end], `="http`), isFirst && (tag == markup.Br || at == indent):
			return text[at:end]
		default:
			opened[tag] = text[at:end]
		}
	}
	return ""
}

var commonReferences = []string{"amp", "lt", "gt", "quot", "apos", "nbsp", "lsquo", "rsquo", "ldquo", "rdquo", "ndash", "mdash", "hellip"}

// shownReference returns a character reference that is left in decoded text.
func shownReference(text string) string {
	for {
		var found bool
		if _, text, found = strings.Cut(text, "&"); !found {
			return ""
		}
		name, _, ended := strings.Cut(text[:min(len(text), 8)], ";")
		number, isNumeric := strings.CutPrefix(name, "#")
		if ended && (slices.Contains(commonReferences, name) || isNumeric && ascii.MadeOf(number, ascii.Digits+"xabcdefABCDEF")) {
			return "&" + name + ";"
		}
	}
}

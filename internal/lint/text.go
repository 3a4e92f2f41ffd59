package lint

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/plaintext"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

// CheckTitle returns the findings on an item's title.
func CheckTitle(title string) []Finding {
	found := collector{source: title}
	for _, tag := range plaintext.Tags(title) {
		switch {
		case tag.IsEnd && (!tag.IsMarkup || found.has(TitleMarkup)):
			// The finding on a start tag stands for its end tag too.
		case tag.IsMarkup:
			found.appendFinding(TitleMarkup, tag.Range, tag.In(title))
		case tag.Element.IsHTML():
			found.appendFinding(titleWords, tag.Range, tag.In(title))
		}
	}
	return found.sorted()
}

// texts is what is known of the text of a body.
type texts struct {
	textBytes int32 // written so far, less the white space around each text

	reportedEscapedMarkup, reportedTeX bool // each is reported once for a body

	textTag markup.Range // the last tag that was meant as text
}

// Text tells of text that is written.
func (a *Auditor) Text(at markup.Range, text string) {
	if a != nil {
		a.text(at, text)
	}
}

func (a *Auditor) text(at markup.Range, text string) {
	words := strings.TrimSpace(text)
	if words == "" {
		return
	}
	a.textBytes += int32(len(words))
	a.adviseColors(len(words))
	if a.view.Within(element.InCode) {
		return
	}
	if !a.reportedEscapedMarkup {
		shown := cmp.Or(shownTag(text, a.el == nil), shownReference(text))
		if shown != "" {
			a.reportedEscapedMarkup = true
			a.Report(EscapedTwice, a.narrow(at, shown), shown)
		}
	}
	if !a.reportedTeX && !a.within(inFormula) {
		if formula := shownTeX(text); formula != "" {
			a.reportedTeX = true
			a.Report(texSource, a.narrow(at, formula), formula)
		}
	}
}

// shownTag returns a start tag in text that is more than a mention: it has a URL or its end
// tag, or the body begins with it.
func shownTag(text string, isFirst bool) string {
	if strings.IndexByte(text, '<') < 0 {
		return ""
	}
	text = strings.TrimLeft(text, markup.Spaces)
	var opened [256]string // the last start tag of each markup.Tag, which is a byte
	for t := range plaintext.Scan(text) {
		tag := markup.Lookup(t.Name)
		switch {
		case !tag.IsHTML():
		case t.Kind == xmlscan.End:
			if opened[tag] != "" {
				return opened[tag]
			}
		case strings.Contains(markup.Lower(t.Raw), `="http`), isFirst && (tag == markup.Br || t.From == 0):
			return t.Raw
		default:
			opened[tag] = t.Raw
		}
	}
	return ""
}

var commonReferences = markup.Set("amp lt gt quot apos nbsp lsquo rsquo ldquo rdquo ndash mdash hellip")

// shownReference returns a character reference that is left in decoded text.
func shownReference(text string) string {
	for {
		var found bool
		_, text, found = strings.Cut(text, "&")
		if !found {
			return ""
		}
		name, _, ended := strings.Cut(text[:min(len(text), len("#x10FFFF"))], ";")
		number, isNumeric := strings.CutPrefix(name, "#")
		if ended && (commonReferences[name] || isNumeric && markup.MadeOf(number, markup.Digits+"xabcdefABCDEF")) {
			return "&" + name + ";"
		}
	}
}

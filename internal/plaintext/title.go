package plaintext

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

var (
	// These are markup even alone. Any other lone start tag is more likely the subject of the title.
	loneStarts = markup.TagSet("em br")
	// These are also markup as a lone end tag, and where a title with other markup forgot to close them.
	emphasis = markup.TagSet("em br strong b i u")
	// What is inside these is no part of the title.
	unshown = markup.TagSet("script style svg math textarea option template title noembed noframes")
)

// A Tag is something in a title that is written like a tag or a comment.
type Tag struct {
	markup.Range
	Element  markup.Tag
	IsEnd    bool
	IsMarkup bool // it is stripped, and not kept as words

	isBare bool // it has nothing but its name
}

// Title returns a title's words, with character references decoded.
func Title(title string) string {
	if !strings.Contains(title, "<") {
		return decode(title)
	}
	var text strings.Builder
	from := int32(0)
	for _, t := range Tags(title) {
		if !t.IsMarkup || t.From < from {
			continue
		}
		text.WriteString(decode(title[from:t.From]))
		if t.Element.IsBlock() || t.Element == markup.Br {
			text.WriteByte(' ')
		}
		from = t.To
	}
	text.WriteString(decode(title[from:]))
	return text.String()
}

// decode reads references as in an attribute, where the &reg of "cats&region=1" is none.
func decode(s string) string {
	return markup.SourceAttr{Raw: strings.ReplaceAll(s, "\x00", "")}.Value()
}

// maxTags is how many tags of a title are looked at. What follows them is words.
const maxTags = 10_000

// Scan returns all that is written like a tag or a comment in a text. HTML's tokenizer cannot serve
// here: it would take "<T when a<b>" for one tag.
func Scan(text string) iter.Seq[xmlscan.Token] {
	return func(yield func(xmlscan.Token) bool) {
		s := xmlscan.New(text, xmlscan.SpanOf(0, text))
		for t := s.Next(); t.Kind != xmlscan.EOF; t = s.Next() {
			switch t.Kind {
			case xmlscan.Start, xmlscan.End, xmlscan.Comment:
				if !yield(t) {
					return
				}
			case xmlscan.CDATA, xmlscan.Instruction:
				s.At = t.From + len("<") // HTML has neither, so the tags inside count
			}
		}
	}
}

// Tags returns the tags and comments of a title, in order. The start tag of an element that is never
// shown covers its content too.
func Tags(title string) (tags []Tag) {
	open := map[string][]int{} // by name, the indexes of the start tags that are not closed yet
	for token := range Scan(title) {
		if len(tags) == maxTags {
			break
		}
		t, name := newTag(&token), markup.Lower(token.Name)
		starts := open[name]
		switch {
		case token.Kind == xmlscan.Comment:
			t.IsMarkup = true
		case !t.IsEnd:
			open[name] = append(starts, len(tags))
		case len(starts) > 0:
			start := &tags[starts[len(starts)-1]]
			open[name] = starts[:len(starts)-1]
			start.IsMarkup, t.IsMarkup = true, true
			if unshown[t.Element] {
				start.To = t.To
			}
		}
		tags = append(tags, t)
	}
	if slices.ContainsFunc(tags, func(t Tag) bool { return t.IsMarkup }) {
		for i, t := range tags {
			next, _ := utf8.DecodeRuneInString(title[t.To:])
			tags[i].IsMarkup = t.IsMarkup || emphasis[t.Element] && t.isBare && unicode.IsLetter(next)
		}
	}
	return tags
}

// newTag sets IsMarkup if the tag is markup even without a partner.
func newTag(token *xmlscan.Token) Tag {
	t := Tag{
		Range:   markup.Range{From: int32(token.From), To: int32(token.To)},
		Element: markup.Lookup(token.Name), IsEnd: token.Kind == xmlscan.End,
	}
	_, attrs, _ := strings.Cut(token.Raw, token.Name)
	t.isBare = strings.Trim(attrs, "/>"+markup.Spaces) == ""
	first, _, hasValue := strings.Cut(attrs, "=")
	if hasValue {
		// As in <img src=…>, but not in "a<b and c=d>e".
		isQuoted := strings.Contains(attrs, `="`) || strings.Contains(attrs, "='")
		t.IsMarkup = t.Element.IsHTML() && (isQuoted || !strings.Contains(strings.TrimSpace(first), " "))
	} else {
		t.IsMarkup = t.isBare && (loneStarts[t.Element] || t.IsEnd && emphasis[t.Element])
	}
	return t
}

// CollapseSpace makes each run of ASCII white space one space, and trims the ends.
func CollapseSpace(s string) string {
	if !strings.ContainsAny(s, "\t\n\f\r") && !strings.Contains(s, "  ") {
		return strings.Trim(s, " ")
	}
	var words markup.List
	words.Grow(len(s))
	for word := range markup.Words(s) {
		words.Add(" ", word)
	}
	return words.String()
}

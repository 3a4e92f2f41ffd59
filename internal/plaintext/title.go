package plaintext

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/markup"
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

// Tags returns the tags and comments of a title, in order. The start tag of an element that is
// never shown covers its content too. The tokenizer cannot serve here: it would take "<T when a<b>" for one tag.
func Tags(title string) (tags []Tag) {
	lower := markup.Lower(title)
	open := map[string][]int{} // by name, the indexes of the start tags that are not closed yet
	lastCommentEnd := strings.LastIndex(title, "-->")
	for at := 0; at < len(title) && len(tags) < maxTags; {
		if strings.HasPrefix(title[at:], "<!--") && lastCommentEnd >= at+len("<!") {
			end := at + len("<!") + strings.Index(title[at+len("<!"):], "-->") + len("-->")
			tags, at = append(tags, Tag{Range: span(at, end), IsMarkup: true}), end
			continue
		}
		name, end := TagAt(lower, at)
		if end == 0 {
			at++
			continue
		}
		t := Tag{Range: span(at, end), Element: markup.Lookup(name), IsEnd: title[at+1] == '/'}
		t.IsMarkup = isMarkupAlone(title, t, name)
		starts := open[name]
		if !t.IsEnd {
			open[name] = append(starts, len(tags))
		} else if len(starts) > 0 {
			start := &tags[starts[len(starts)-1]]
			open[name] = starts[:len(starts)-1]
			start.IsMarkup, t.IsMarkup = true, true
			if unshown[t.Element] {
				start.To = t.To
			}
		}
		tags, at = append(tags, t), end
	}
	if slices.ContainsFunc(tags, func(t Tag) bool { return t.IsMarkup }) {
		for i, t := range tags {
			next, _ := utf8.DecodeRuneInString(title[t.To:])
			tags[i].IsMarkup = t.IsMarkup || emphasis[t.Element] && isBare(title, t) && unicode.IsLetter(next)
		}
	}
	return tags
}

func isBare(title string, t Tag) bool {
	return strings.Trim(markup.Lower(t.In(title)), "</>"+markup.Spaces) == t.Element.String()
}

func span(from, to int) markup.Range { return markup.Range{From: int32(from), To: int32(to)} }

// isMarkupAlone reports whether a tag is markup even if it has no partner.
func isMarkupAlone(title string, t Tag, name string) bool {
	attrs := strings.TrimPrefix(title[t.From+1:t.To-1], "/")[len(name):]
	first, _, hasValue := strings.Cut(attrs, "=")
	if hasValue {
		// As in <img src=…>, but not in "a<b and c=d>e".
		isQuoted := strings.Contains(attrs, `="`) || strings.Contains(attrs, "='")
		return t.Element.IsHTML() && (isQuoted || !strings.Contains(strings.TrimSpace(first), " "))
	}
	return isBare(title, t) && (loneStarts[t.Element] || t.IsEnd && emphasis[t.Element])
}

// TagAt returns the name in the start or end tag at an offset of lower-case text, and where the tag ends, or 0.
func TagAt(s string, at int) (name string, end int) {
	if s[at] != '<' {
		return "", 0
	}
	name = strings.TrimPrefix(s[at+1:], "/")
	rest := strings.TrimLeft(name, ascii.LowerLetters+ascii.Digits+"-:")
	name = name[:len(name)-len(rest)]
	if name == "" || name[0] < 'a' || rest == "" || !ascii.MadeOf(rest[:1], markup.Spaces+"/>") {
		return "", 0
	}
	// A value may have a "<". After a stray quote none may, or each tag could read all that follow it.
	var quote byte
	hasStrayQuote := false
	for i := range len(rest) {
		c := rest[i]
		switch {
		case c == '<' && (quote == 0 || hasStrayQuote):
			return "", 0
		case c == '>' && quote == 0:
			return name, len(s) - len(rest) + i + 1
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\'') && rest[i-1] == '=':
			quote = c
		case quote == 0 && (c == '"' || c == '\''):
			hasStrayQuote = true
		}
	}
	return "", 0
}

// CollapseSpace makes each run of ASCII white space one space, and trims the ends.
func CollapseSpace(s string) string {
	if !strings.ContainsAny(s, "\t\n\f\r") && !strings.Contains(s, "  ") {
		return strings.Trim(s, " ")
	}
	var words ascii.List
	words.Grow(len(s))
	for word := range ascii.Words(s) {
		words.Add(" ", word)
	}
	return words.String()
}

package feedfile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

// A Kind is what a text is said to be.
type Kind uint8

// The kinds of texts.
const (
	HTML  Kind = iota
	Plain      // to be shown as it is
	XHTML
	// Untagged is a text of RSS without any tag. RSS does not say whether such is HTML,
	// so its character references are decoded, and its line ends and its < are kept.
	Untagged
	Other // not text, such as a picture in base64: its Value is empty
)

// A Writing is how a text is put into the file.
type Writing uint8

// The ways of writing.
const (
	Escaped    Writing = iota // with XML's references
	CDATA                     // wholly or in part
	Inline                    // as XML elements; XHTML's wrapping div is in At, but not in Value
	Base64                    // Atom 0.3
	JSONString                // At is between the quotes
)

// A Text is a title, a body or a summary.
type Text struct {
	Tag     Span // its element's start tag, or its key
	At      Span // all between its tags, or between its quotes; empty and at the Tag's end for <a/>
	Kind    Kind
	Writing Writing
	IsTyped bool // an attribute, or a key such as content_text, names its Kind
	// IsGuessed is set if it has no type, and so is plain text to Atom, but is plainly HTML and is read as such.
	IsGuessed bool

	Value string // what is written there, decoded once
	HTML  string // the Value as HTML, without the white space around it
	// HasMarks is set if the Value is inside CDATA marks that were escaped, which the HTML leaves out.
	HasMarks bool
	// LacksDiv is set if it is Atom's xhtml, and is not wrapped in one div.
	LacksDiv bool

	base   *xmlBase
	rank   int
	source string
	hasDTD bool   // the file may declare entities
	player string // what its ItemHTML begins with
	shown  Span   // the part of the Value that becomes the HTML
}

// IsExtra reports whether the text is an extension's description, which readers show only for want of a body.
func (t *Text) IsExtra() bool { return t.rank < ownSummary }

func (t *Text) isPlain() bool { return t.Kind == Plain || t.Kind == Untagged }

// decode gives the pieces of the Value.
func (t *Text) decode(emit emitter) {
	if t.Writing == JSONString {
		replaceEach(t.source, t.At, `\`, jsonEscape, emit)
	} else {
		t.decodeXML(referenceOrPair, emit)
	}
}

func (t *Text) decoded() string { return build(t.At.To-t.At.From, t.decode) }

// endOfMarks finds the end of a CDATA section, after which a plugin may have added a footer.
var endOfMarks = regexp.MustCompile(`\]\]>\s*(<|$)`)

// setValue makes the HTML of a text.
func (t *Text) setValue(value string) {
	t.Value, t.shown = value, trim(value, Span{To: len(value)})
	shown := t.shown.In(value)
	if strings.HasPrefix(shown, xmlscan.CDATAStart) && endOfMarks.MatchString(shown) {
		t.HasMarks = true
		t.shown.To = t.shown.From + len(strings.TrimSuffix(shown, xmlscan.CDATAEnd))
		t.shown.From += len(xmlscan.CDATAStart)
		t.shown = trim(value, t.shown)
	}
	t.HTML = t.shown.In(value)
	if t.Kind == Untagged && hasTags(t.HTML) {
		t.Kind = HTML
	}
	// A search for each byte is many times faster than ContainsAny.
	if slices.ContainsFunc([]byte(t.special()), func(c byte) bool { return strings.IndexByte(t.HTML, c) >= 0 }) {
		t.HTML = buildExactly(t.render)
	}
}

// AsHTML returns the HTML of a text that may or may not have tags.
func AsHTML(value string) string {
	t := Text{Kind: Untagged}
	t.setValue(value)
	return t.ItemHTML()
}

// trim leaves out the white space around a part of s.
func trim(s string, part Span) Span {
	rest := strings.TrimLeft(part.In(s), markup.Spaces)
	return Span{From: part.To - len(rest), To: part.To - len(rest) + len(strings.TrimRight(rest, markup.Spaces))}
}

// special returns the characters of the Value that the HTML may write otherwise.
func (t *Text) special() string {
	switch {
	case t.Kind == Plain, t.hasDTD:
		return "\r\n<>&]"
	case t.Kind == Untagged:
		return "\r\n<]"
	case t.HasMarks:
		return "\r<]"
	}
	return "\r"
}

// render gives the pieces of the HTML.
func (t *Text) render(emit emitter) { replaceEach(t.Value, t.shown, t.special(), t.rewrite, emit) }

// rewrite returns the HTML for the special character that s begins with, and how many bytes that stands for.
func (t *Text) rewrite(s string) (html string, size int) {
	lineEnd := "\n"
	if t.isPlain() {
		lineEnd = "<br>\n"
	}
	switch {
	case t.HasMarks && strings.HasPrefix(s, xmlscan.CDATAStart):
		return "", len(xmlscan.CDATAStart)
	case t.HasMarks && strings.HasPrefix(s, xmlscan.CDATAEnd):
		return "", len(xmlscan.CDATAEnd)
	case strings.HasPrefix(s, "\r\n"):
		return lineEnd, 2
	case s[0] == '\r', s[0] == '\n':
		return lineEnd, 1
	case s[0] == '<' && t.isPlain():
		return "&lt;", 1
	case s[0] == '>' && t.Kind == Plain:
		return "&gt;", 1
	case s[0] == '&' && (t.Kind == Plain || isMisread(unknownEntity(s))):
		return "&amp;", 1
	}
	return s[:1], 1
}

// isMisread reports whether HTML would decode the start of a DTD's entity, and show &copyright; as "©right;".
func isMisread(entity string) bool { return markup.DecodeText(entity) != entity }

// Locate turns parts of the HTML into parts of the file's Source. It decodes the text again,
// which spares a map from each byte to its place.
func (t *Text) Locate(parts []Span) {
	if t.Writing == Base64 {
		for i := range parts {
			parts[i] = t.Tag
		}
		return
	}
	trace(t.render, parts, t.shown.From)
	trace(t.decode, parts, t.At.From)
}

package markup

import (
	"io"
	"strings"

	"golang.org/x/net/html"
)

// scanner gives each token as a range of the source. It finds the end of a token itself, since
// x/net's tokenizer would copy it and keep every attribute. FuzzScanner holds the two to the same tokens.
type scanner struct {
	// EmptySelfClosed, if set after Reset, reads a raw text element that is written as XML would
	// have it, such as <iframe/>, as empty, unless its end tag follows. A browser ignores the
	// slash, and takes the rest of the source for the element's content.
	EmptySelfClosed bool

	source  string
	offset  int32
	raw     Event // the raw text element that the last token opened, if any
	onFault func(Fault, Event)
}

func (s *scanner) fault(f Fault, at Event) {
	if s.onFault != nil && !at.Reopened() {
		s.onFault(f, at)
	}
}

// advance returns the range of the next n bytes, and moves past them.
func (s *scanner) advance(n int) Range {
	s.offset += int32(n)
	return Range{s.offset - int32(n), s.offset}
}

const cdataStart, cdataEnd = "<![CDATA[", "]]>"

// scan returns the next token. Comments and doctypes come as empty text.
func (s *scanner) scan(allowCDATA bool) Event {
	rest := s.source[s.offset:]
	switch {
	case s.raw.Kind == Start:
		return s.rawText(rest)
	case rest == "":
		return Event{}
	case !startsMarkup(rest):
		return Event{Range: s.advance(textLength(rest)), Kind: Text}
	case isLetter(rest[1]):
		return s.tag(Start, rest, len("<"))
	case rest == "</":
		return Event{Range: s.advance(len(rest)), Kind: Text}
	case rest[1] == '/' && isLetter(rest[2]):
		return s.tag(End, rest, len("</"))
	case allowCDATA && strings.HasPrefix(rest, cdataStart):
		return s.cdata(rest)
	}
	return s.comment(rest)
}

func startsMarkup(s string) bool {
	return len(s) > 1 && s[0] == '<' && (isLetter(s[1]) || s[1] == '/' || s[1] == '!' || s[1] == '?')
}

func textLength(s string) int {
	for n := 0; ; n++ {
		next := strings.IndexByte(s[n:], '<')
		if next < 0 {
			return len(s)
		}
		n += next
		if startsMarkup(s[n:]) {
			return n
		}
	}
}

// tag reads the start or end tag that rest begins with.
func (s *scanner) tag(kind Kind, rest string, nameAt int) Event {
	afterName := skipTo(rest, nameAt, space|slash|tagEnd)
	n, selfClosed := afterName+len(">"), false
	if !strings.HasPrefix(rest[afterName:], ">") {
		n, selfClosed = tagLength(rest, afterName)
	}
	if n == 0 {
		end := Event{Range: s.advance(len(rest)), Kind: EOF}
		s.fault(Unfinished, end)
		return end
	}
	token := Event{Range: s.advance(n), Kind: kind, Tag: Lookup(rest[nameAt:afterName])}
	if kind == Start && selfClosed {
		token.flags = selfClosing
	}
	if kind == Start && token.Tag.is(rawText) {
		s.raw = token
	}
	return token
}

// notRaw undoes the switch to raw text, which does not apply to foreign elements.
func (s *scanner) notRaw() { s.raw = Event{} }

// rawText reads what follows the start tag of a raw text element: its text, or else its end tag.
func (s *scanner) rawText(rest string) Event {
	element, name := s.raw, s.raw.Tag.String()
	s.notRaw()
	if s.EmptySelfClosed && element.SelfClosed() && !endTagIsNext(rest, name) {
		return Event{Range: s.advance(0), Kind: End, Tag: element.Tag}
	}
	n := rawTextLength(rest, name)
	if n == 0 {
		return s.scan(false)
	}
	if n == len(rest) && name != "plaintext" && !IsBlank(rest) {
		s.fault(Unfinished, element)
	}
	return literalText(s.advance(n))
}

func literalText(at Range) Event {
	return Event{Range: at, Kind: Text, details: details{flags: literal}}
}

// rawTextLength returns how much of s is the content of the raw text element with the given name.
func rawTextLength(s, name string) int {
	if name == "plaintext" {
		return len(s)
	}
	rest, found := s, true
	for found {
		_, rest, found = strings.Cut(rest, "</")
		if beginsWithName(rest, name) {
			break
		}
	}
	if !found {
		return len(s)
	}
	n := len(s) - len(rest) - len("</")
	if name == "script" && strings.Contains(s[:n], "<!--") {
		// After this an end tag may be part of the script, by rules that are left to x/net.
		tokenizer := html.NewTokenizer(io.MultiReader(strings.NewReader("<script>"), strings.NewReader(s)))
		tokenizer.Next() // the start tag
		tokenizer.Next()
		return len(tokenizer.Raw())
	}
	return n
}

// endTagIsNext reports whether the first tag in s with the given name is an end tag. It reads
// no further than that tag, so the searches for one name never overlap.
func endTagIsNext(s, name string) bool {
	for {
		_, after, found := strings.Cut(s, "<")
		if !found {
			return false
		}
		tag, isEnd := strings.CutPrefix(after, "/")
		if beginsWithName(tag, name) {
			return isEnd
		}
		s = after
	}
}

// cdata reads the CDATA section that rest begins with, which is text in SVG and MathML.
func (s *scanner) cdata(rest string) Event {
	s.advance(len(cdataStart))
	text, _, isClosed := strings.Cut(rest[len(cdataStart):], cdataEnd)
	token := literalText(s.advance(len(text)))
	if isClosed {
		s.advance(len(cdataEnd))
	}
	return token
}

// comment reports the comment or doctype that rest begins with, and returns the empty text that stands for it.
func (s *scanner) comment(rest string) Event {
	n, isClosed := commentLength(rest)
	comment := Event{Range: s.advance(n)}
	switch {
	case strings.HasPrefix(rest, cdataStart):
		s.fault(CDATAInHTML, comment)
	case isClosed:
		s.fault(Commented, comment)
	default:
		s.fault(Unfinished, comment)
	}
	return Event{Range: Range{comment.From, comment.From}, Kind: Text}
}

// commentLength returns the length of the comment that s begins with (HTML Standard, 13.2.5.41 to 52).
// One that does not open with "<!--", such as <?xml?> or a doctype, ends at the first ">".
func commentLength(s string) (n int, isClosed bool) {
	const start = "<!--"
	for {
		next := strings.IndexByte(s[n:], '>')
		if next < 0 {
			return len(s), false
		}
		n += next + 1
		if !strings.HasPrefix(s, start) || strings.HasSuffix(s[:n], "-->") ||
			strings.HasSuffix(s[len(start):n], "--!>") {
			return n, true
		}
	}
}

// NameEnd returns where the name ends in a start tag, which may lack its "<" or its end.
func NameEnd(tag string) int { return skipTo(tag, 0, space|slash|tagEnd) }

// tagName returns the name in a start or end tag, as written.
func tagName(tag string) string {
	if len(tag) < 2 {
		return ""
	}
	from := 1
	if tag[1] == '/' {
		from = 2
	}
	return tag[from:skipTo(tag, from, space|slash|tagEnd)]
}

// beginsWithName reads no more of s than the length of the lower-case name that is sought.
func beginsWithName(s, name string) bool {
	return len(s) > len(name) && endsName(s[len(name)]) && equalsLower(s[:len(name)], name)
}

func endsName(c byte) bool { return delimiters[c]&(space|slash|tagEnd) != 0 }

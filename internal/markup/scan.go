package markup

import (
	"strings"

	"golang.org/x/net/html"
)

// scanner gives each token as a range of the source. It finds the ends of text and of tags itself,
// since x/net's tokenizer would copy them and keep every attribute. Comments, doctypes, CDATA
// and raw text it leaves to that tokenizer. FuzzScanner holds the two to the same tokens.
type scanner struct {
	// EmptySelfClosed, if set after Reset, reads a raw text element that is written as XML would
	// have it, such as <iframe/>, as empty, unless its end tag follows. A browser ignores the
	// slash, and takes the rest of the source for the element's content.
	EmptySelfClosed bool

	source    string
	offset    int32
	raw       Event // the raw text element that the last token opened, if any
	tokenizer tokenizer
	onFault   func(Fault, Event)
}

func (s *scanner) reset(source string) {
	s.tokenizer.release()
	*s = scanner{source: source, tokenizer: s.tokenizer}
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

// scan returns the next token. Comments and doctypes come as empty text.
func (s *scanner) scan(allowCDATA bool) Event {
	rest := s.source[s.offset:]
	switch {
	case s.raw.Kind == Start:
		return s.rawText(rest)
	case rest == "":
		return Event{}
	case s.tokenizer.ahead:
	case !startsMarkup(rest):
		return Event{Range: s.advance(textLength(rest)), Kind: Text}
	case isLetter(rest[1]):
		return s.tag(Start, rest, len("<"))
	case rest[1] == '/' && len(rest) > 2 && isLetter(rest[2]):
		return s.tag(End, rest, len("</"))
	case strings.HasPrefix(rest, "<!>"): // the tokenizer would read past it, and be of no more use
		return s.comment(s.advance(len("<!>")))
	}
	return s.tokenize(rest, Event{}, allowCDATA)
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
		if n += next; startsMarkup(s[n:]) {
			return n
		}
	}
}

// tag reads the start or end tag that rest begins with.
func (s *scanner) tag(kind Kind, rest string, nameAt int) Event {
	afterName := skipTo(rest, nameAt, space|slash|tagEnd)
	n, selfClosed := tagLength(rest, afterName)
	if n == 0 {
		return s.unfinished(s.advance(len(rest)))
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

// unfinished reports a tag that the source ends in, and returns EOF.
func (s *scanner) unfinished(tag Range) Event {
	s.fault(Unfinished, Event{Range: tag})
	return Event{Range: tag}
}

// notRaw undoes the switch to raw text, which does not apply to foreign elements.
func (s *scanner) notRaw() { s.raw = Event{} }

// rawText reads what follows the start tag of a raw text element.
func (s *scanner) rawText(rest string) Event {
	raw := s.raw
	s.notRaw()
	if s.EmptySelfClosed && raw.SelfClosed() && !endTagIsNext(rest, raw.Tag.String()) {
		return Event{Range: s.advance(0), Kind: End, Tag: raw.Tag}
	}
	return s.tokenize(rest, raw, false)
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

func (s *scanner) tokenize(rest string, raw Event, allowCDATA bool) Event {
	kind, n := s.tokenizer.token(rest, raw.Tag, allowCDATA)
	switch at := s.advance(n); {
	case n == 0:
		return Event{}
	case kind == html.TextToken:
		return s.text(at, raw, allowCDATA)
	case kind == html.EndTagToken:
		return Event{Range: at, Kind: End, Tag: Lookup(tagName(rest))}
	case kind == html.ErrorToken:
		return s.unfinished(at)
	default:
		return s.comment(at)
	}
}

func (s *scanner) text(at Range, raw Event, allowCDATA bool) Event {
	const open, end = "<![CDATA[", "]]>"
	token := Event{Range: at, Kind: Text}
	switch text := token.In(s.source); {
	case raw.Kind == Start:
		token.flags = literal
		if int(token.To) == len(s.source) && raw.Tag.String() != "plaintext" && !IsBlank(text) {
			s.fault(Unfinished, raw)
		}
	case allowCDATA && strings.HasPrefix(text, open):
		token.flags = literal
		token.From += int32(len(open))
		token.To = token.From + int32(len(strings.TrimSuffix(text[len(open):], end)))
	}
	return token
}

// comment reports a comment, and returns the empty text that stands for it.
func (s *scanner) comment(at Range) Event {
	switch text := at.In(s.source); {
	case strings.HasPrefix(text, "<![CDATA["):
		s.fault(CDATAInHTML, Event{Range: at})
	case !strings.HasSuffix(text, ">"),
		strings.HasPrefix(text, "<!--") && !strings.HasSuffix(text, "-->") && !strings.HasSuffix(text, "--!>"):
		s.fault(Unfinished, Event{Range: at})
	default:
		s.fault(Commented, Event{Range: at})
	}
	return Event{Range: Range{at.From, at.From}, Kind: Text}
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

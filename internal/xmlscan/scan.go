// Package xmlscan reads XML in two ways. A [Scanner] makes tokens of any text, in linear time
// and without copying it. [Errors] lists where a text is not well-formed.
package xmlscan

import (
	"iter"
	"strings"
)

// A Span is a part of a text, in bytes.
type Span struct{ From, To int }

// SpanOf returns the place of a string that stands at an offset.
func SpanOf(at int, s string) Span { return Span{at, at + len(s)} }

// In returns that part of the text.
func (s Span) In(source string) string { return source[s.From:s.To] }

// A Kind is a kind of token.
type Kind uint8

// The kinds of tokens.
const (
	EOF  Kind = iota
	Text      // which may begin with a < that begins no markup
	Start
	End
	CDATA
	Comment
	Instruction // <?…?>, the XML declaration too
	Doctype
	Directive // any other <!…>
)

// A Token is a piece of XML.
type Token struct {
	Span
	Raw      string // all of it, as it is written
	Name     string // of a tag, with its prefix
	Kind     Kind
	Empty    bool // a start tag that ends with />
	Unclosed bool // CDATA that never ends, or Text that began as markup and did not end as such
}

// Local returns the name of a tag without its prefix.
func (t *Token) Local() string { return t.Name[strings.IndexByte(t.Name, ':')+1:] }

// The marks around CDATA.
const (
	CDATAStart = "<![CDATA["
	CDATAEnd   = "]]>"
)

// Content returns the part of a CDATA token between its marks.
func (t *Token) Content() Span {
	if t.Unclosed {
		return Span{t.From + len(CDATAStart), t.To}
	}
	return Span{t.From + len(CDATAStart), t.To - len(CDATAEnd)}
}

// A Scanner makes tokens of a text.
type Scanner struct {
	source string
	At     int // where the next token begins; it may be moved
	// The last search for the end of each kind of token. To search again from further on would be quadratic.
	searched [Directive]search
}

// A search began at from, and found an end at an offset, or at len(source) if there is none.
type search struct{ from, found int }

// New returns a scanner of a part of a text. Its offsets are those of the whole.
func New(source string, part Span) Scanner { return Scanner{source: source[:part.To], At: part.From} }

// Tokens returns the tokens of a part of a text.
func Tokens(source string, part Span) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		s := New(source, part)
		for t := s.Next(); t.Kind != EOF && yield(t); {
			t = s.Next()
		}
	}
}

// Next returns the next token.
func (s *Scanner) Next() Token {
	t := Token{Span: Span{s.At, s.At}}
	rest := s.source[s.At:]
	switch {
	case rest == "":
	case rest[0] != '<' || len(rest) == 1:
		s.text(&t, s.At+1)
	case isNameStart(rest[1]):
		s.tag(&t, Start, s.At+len("<"))
	case rest[1] == '/' && len(rest) > 2 && isNameStart(rest[2]):
		s.tag(&t, End, s.At+len("</"))
	case rest[1] == '?':
		s.until(&t, Instruction, "<?", "?>")
	case strings.HasPrefix(rest, "<!--"):
		s.until(&t, Comment, "<!--", "-->")
	case hasPrefixFold(rest, CDATAStart):
		s.until(&t, CDATA, CDATAStart, CDATAEnd)
		if t.Unclosed {
			t.Kind, t.To = CDATA, len(s.source)
		}
	case hasPrefixFold(rest, "<!DOCTYPE") && s.doctype(&t):
	case rest[1] == '!':
		s.directive(&t)
	default:
		s.text(&t, s.At+1)
	}
	s.At, t.Raw = t.To, t.In(s.source)
	return t
}

// text ends t at the first < from an offset on.
func (s *Scanner) text(t *Token, from int) {
	t.Kind, t.To = Text, len(s.source)
	if n := strings.IndexByte(s.source[from:], '<'); n >= 0 {
		t.To = from + n
	}
}

// knows reports whether the last search has passed over an offset.
func (s search) knows(at int) bool { return s.from > 0 && s.from <= at && at <= s.found }

// until reads a token that runs from one mark to another. Without the second, it is text.
func (s *Scanner) until(t *Token, kind Kind, start, end string) {
	from, last := t.From+len(start), &s.searched[kind]
	if !last.knows(from) {
		before, _, _ := strings.Cut(s.source[from:], end)
		*last = search{from, from + len(before)}
	}
	t.Unclosed = last.found == len(s.source)
	if t.Unclosed {
		s.text(t, from)
	} else {
		t.Kind, t.To = kind, last.found+len(end)
	}
}

// tag reads a tag whose name begins at an offset. Without its >, it is text.
func (s *Scanner) tag(t *Token, kind Kind, name int) {
	at := skip(s.source, name, inName)
	t.Name = s.source[name:at]
	a, ok := nextAttr(s.source, at)
	for ok {
		at = a.To
		a, ok = nextAttr(s.source, at)
	}
	end := a.From
	if !strings.HasPrefix(s.source[end:], ">") {
		*t = Token{Span: Span{t.From, end}, Kind: Text, Unclosed: true}
		return
	}
	t.Kind, t.To, t.Empty = kind, end+1, end > at && s.source[end-1] == '/'
}

func (s *Scanner) directive(t *Token) {
	s.text(t, t.From+1)
	if n := strings.IndexByte(t.In(s.source), '>'); n >= 0 {
		t.Kind, t.To = Directive, t.From+n+1
	}
}

// doctype finds the end of a DOCTYPE, past its quoted strings and its bracketed declarations.
func (s *Scanner) doctype(t *Token) bool {
	if s.searched[Doctype].knows(t.From + 1) {
		return false
	}
	inSubset := false
	for at := t.From + 1; at < len(s.source) && (inSubset || s.source[at] != '<'); at++ {
		closer := ""
		c := s.source[at]
		switch {
		case c == '"' || c == '\'':
			closer = s.source[at : at+1]
		case strings.HasPrefix(s.source[at:], "<!--"):
			closer = "-->"
		case c == '[' || c == ']':
			inSubset = c == '['
		case c == '>' && !inSubset:
			t.Kind, t.To = Doctype, at+1
			return true
		}
		if closer != "" {
			n := strings.Index(s.source[at+1:], closer)
			if n < 0 {
				break
			}
			at += n + len(closer)
		}
	}
	s.searched[Doctype] = search{t.From + 1, len(s.source)}
	return false
}

// IsDeclaration reports whether a token is the XML declaration, in any letter case.
func (t *Token) IsDeclaration() bool {
	return t.Kind == Instruction && strings.EqualFold(t.target(), "xml")
}

// target returns the name that a processing instruction begins with.
func (t *Token) target() string {
	inner := strings.TrimSuffix(t.Raw, "?>")
	return inner[len("<?"):skip(inner, 0, func(c byte) bool { return !isSpace(c) })]
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func isNameStart(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c == ':' || c >= 0x80
}

func inName(c byte) bool { return c > ' ' && c != '>' && c != '/' && c != '<' && c != '=' }

// skip returns the first offset from at on whose byte is not wanted.
func skip(s string, at int, wanted func(byte) bool) int {
	for at < len(s) && wanted(s[at]) {
		at++
	}
	return at
}

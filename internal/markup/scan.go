package markup

import (
	"strings"

	"golang.org/x/net/html"
)

// hugeTag is the length from which a tag may have grown the tokenizer's set of attribute
// names. Clearing that set slows every later tag, so a fresh tokenizer takes over.
const hugeTag = 4096

// scanner drives x/net's tokenizer and gives each token as a range of the source.
type scanner struct {
	source    string
	feed      feeder
	tokenizer *html.Tokenizer
	offset    int32
	raw       Event // the raw text element that the last token opened, if any
	worn      bool  // the tokenizer is missing, or has read a huge tag
	crowded   bool  // it has read enough attributes to be slower than a fresh one
	onFault   func(Fault, Event)
}

// reset keeps the tokenizer, with its 4 KB buffer, if it stands between two tokens and has
// never been told of an end. To it, the next source is just more input.
func (s *scanner) reset(source string) {
	tokenizer := s.tokenizer
	if s.worn || s.crowded || s.raw.Kind != EOF || !s.isCaughtUp() || s.feed.ended {
		tokenizer = nil
	}
	*s = scanner{source: source, feed: feeder{rest: source}, tokenizer: tokenizer, worn: tokenizer == nil}
}

func (s *scanner) restart() {
	s.feed = feeder{rest: s.source[s.offset:]}
	s.tokenizer, s.worn = html.NewTokenizer(&s.feed), false
}

// isCaughtUp reports whether the tokenizer has read nothing past the last token.
func (s *scanner) isCaughtUp() bool { return len(s.source)-len(s.feed.rest) == int(s.offset) }

func (s *scanner) fault(f Fault, at Event) {
	if s.onFault != nil && !at.Reopened() {
		s.onFault(f, at)
	}
}

// scan returns the next token. Comments and doctypes come as empty text.
func (s *scanner) scan(allowCDATA bool) Event {
	raw := s.raw
	s.raw.Kind = EOF
	if raw.Kind == EOF {
		if int(s.offset) == len(s.source) {
			return Event{}
		}
		if s.isCaughtUp() {
			if n, kind, tag := trivialToken(s.feed.rest); n > 0 {
				s.feed.rest, s.offset = s.feed.rest[n:], s.offset+int32(n)
				return Event{Range: Range{s.offset - int32(n), s.offset}, Kind: kind, Tag: tag}
			}
		}
		if s.worn {
			s.restart()
		}
	}
	return s.tokenize(raw, allowCDATA)
}

func (s *scanner) tokenize(raw Event, allowCDATA bool) Event {
	s.tokenizer.AllowCDATA(allowCDATA)
	kind := s.tokenizer.Next()
	token := Event{Range: Range{s.offset, s.offset + int32(len(s.tokenizer.Raw()))}}
	s.offset = token.To

	switch kind {
	case html.TextToken:
		return s.text(token, raw, allowCDATA)
	case html.StartTagToken, html.SelfClosingTagToken:
		token.Kind, token.Tag = Start, Lookup(tagName(token.In(s.source)))
		if kind == html.SelfClosingTagToken {
			token.flags = selfClosing
		}
		s.worn = s.worn || token.To-token.From >= hugeTag
		s.crowded = s.crowded || token.To-token.From > 100 && strings.Count(token.In(s.source), `="`) > 8
		if token.Tag.is(rawText) {
			s.raw = token
		} else if token.Tag == Noscript {
			s.tokenizer.NextIsNotRawText()
		}
	case html.EndTagToken:
		token.Kind, token.Tag = End, Lookup(tagName(token.In(s.source)))
	case html.ErrorToken:
		if token.To > token.From {
			s.fault(Unfinished, token)
		}
	default:
		s.comment(token)
		token.Kind, token.To = Text, token.From
	}
	return token
}

// notRaw undoes the switch to raw text, which does not apply to foreign elements.
func (s *scanner) notRaw() {
	if s.raw.Kind != EOF {
		s.raw.Kind = EOF
		s.tokenizer.NextIsNotRawText()
	}
}

func (s *scanner) text(token, raw Event, allowCDATA bool) Event {
	const open, end = "<![CDATA[", "]]>"
	token.Kind = Text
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

func (s *scanner) comment(token Event) {
	if s.onFault == nil {
		return
	}
	switch text := token.In(s.source); {
	case strings.HasPrefix(text, "<![CDATA["):
		s.fault(CDATAInHTML, token)
	case !strings.HasSuffix(text, ">"),
		strings.HasPrefix(text, "<!--") && !strings.HasSuffix(text, "-->") && !strings.HasSuffix(text, "--!>"):
		s.fault(Unfinished, token)
	default:
		s.fault(Commented, token)
	}
}

// tagName returns the name in a start or end tag, as written.
func tagName(tag string) string {
	if len(tag) < 2 {
		return ""
	}
	from := 1
	if tag[1] == '/' {
		from = 2
	}
	to := from
	for to < len(tag) && !endsName(tag[to]) {
		to++
	}
	return tag[from:to]
}

func endsName(c byte) bool { return c == '>' || c == '/' || IsSpace(c) }

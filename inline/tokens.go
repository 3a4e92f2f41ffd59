package inline

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// A scanner stands on one token of CSS.
type scanner struct {
	source   string
	lexer    *css.Lexer
	kind     css.TokenType
	from, to int
	depth    int // how many brackets are open after the token
}

func scan(source string) *scanner {
	s := &scanner{source: source, lexer: css.NewLexer(parse.NewInputString(source))}
	s.next()
	return s
}

func (s *scanner) next() {
	kind, text := s.lexer.Next()
	s.kind, s.from, s.to = kind, s.to, s.to+len(text)
	switch kind {
	case css.FunctionToken, css.LeftParenthesisToken, css.LeftBracketToken:
		s.depth++
	case css.RightParenthesisToken, css.RightBracketToken:
		s.depth = max(s.depth-1, 0)
	}
}

func (s *scanner) more() bool   { return s.kind != css.ErrorToken }
func (s *scanner) text() string { return s.source[s.from:s.to] }

func (s *scanner) isSpace() bool { return s.kind == css.WhitespaceToken || s.kind == css.CommentToken }
func (s *scanner) isName() bool {
	return s.kind == css.IdentToken || s.kind == css.CustomPropertyNameToken
}

func (s *scanner) skipSpace() {
	for s.isSpace() {
		s.next()
	}
}

// take returns the token's text and moves on.
func (s *scanner) take() string {
	defer s.next()
	return s.text()
}

// accept moves on if the token is text.
func (s *scanner) accept(text string) bool {
	found := s.more() && s.text() == text
	if found {
		s.next()
	}
	return found
}

// arguments moves from a function's name to its closing bracket, and returns what is between them.
func (s *scanner) arguments() string {
	from, inside := s.to, s.depth
	for s.more() && s.depth >= inside {
		s.next()
	}
	return s.source[from:s.from]
}

// syntaxError says what is wrong with a token that swallows what follows it, or "".
func (s *scanner) syntaxError() string {
	text := s.text()
	switch {
	case s.kind == css.BadStringToken, s.kind == css.StringToken && (len(text) < 2 || text[0] != text[len(text)-1]):
		return "a string is never closed"
	case s.kind == css.BadURLToken, s.kind == css.URLToken && !strings.HasSuffix(text, ")"):
		return "a url( is malformed"
	case s.kind == css.CommentToken && (len(text) < len("/**/") || !strings.HasSuffix(text, "*/")):
		return "a comment is never closed"
	}
	return ""
}

var escape = regexp.MustCompile(`\\(?:[[:xdigit:]]{1,6}\s?|.)`)

// unescape reads a name such as md\:flex.
func unescape(name string) string {
	if !strings.Contains(name, `\`) {
		return name
	}
	return escape.ReplaceAllStringFunc(name, func(escaped string) string {
		code, err := strconv.ParseUint(strings.TrimSpace(escaped[1:]), 16, 24)
		if err == nil {
			return string(rune(code))
		}
		return escaped[1:]
	})
}

// maxWords is more than any value has that is taken apart here.
const maxWords = 64

// words splits a value at the white space and commas outside brackets.
func words(value string) (list []string) {
	if value == "" {
		return nil
	}
	for s := scan(value); s.more() && len(list) < maxWords; s.next() {
		from := s.from
		for s.more() && (s.depth > 0 || !s.isSpace() && s.kind != css.CommaToken) {
			s.next()
		}
		if s.from > from {
			list = append(list, value[from:s.from])
		}
	}
	return list
}

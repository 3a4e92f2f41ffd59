package feedhtml

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A declaration is one property and value of a style attribute.
type declaration struct {
	name      string // in lower case; empty if there is no "name:"
	value     string // without comments and !important
	function  string // the first function in it that is not allowed
	from, to  int32  // its place in the attribute's value
	important bool
	garbled   bool // it has a token that no allowed property takes, or an open bracket
}

// A styleParser splits style attributes as a browser does, so that one bad declaration is
// lost alone. It reuses its buffers.
type styleParser struct {
	declarations []declaration
	input        []byte

	style string
	lexer *css.Lexer
	kind  css.TokenType // of the current token
	from  int
	to    int
}

// parse reads a clean style. It puts important declarations last, where they win without the flag.
func (p *styleParser) parse(style string) {
	p.declarations = p.declarations[:0]
	if style == "" {
		return
	}
	p.input = append(append(p.input[:0], style...), 0)[:len(style)] // the lexer wants room for a NUL
	p.style, p.lexer, p.to = style, css.NewLexer(parse.NewInputBytes(p.input)), 0

	var important []declaration
	for p.nextSolid(); p.kind != css.ErrorToken; p.nextSolid() {
		if p.kind == css.SemicolonToken {
			continue
		}
		if d := p.declaration(); d.important {
			important = append(important, d)
		} else {
			p.declarations = append(p.declarations, d)
		}
	}
	p.declarations = append(p.declarations, important...)
}

func (p *styleParser) next() {
	kind, text := p.lexer.Next()
	p.kind, p.from, p.to = kind, p.to, p.to+len(text)
}

// nextSolid moves to the next token that is neither white space nor a comment.
func (p *styleParser) nextSolid() {
	for p.next(); p.kind == css.WhitespaceToken || p.kind == css.CommentToken; {
		p.next()
	}
}

func (p *styleParser) text() string { return p.style[p.from:p.to] }

// declaration reads from the current token to the semicolon that ends it.
func (p *styleParser) declaration() declaration {
	d := declaration{from: int32(p.from)}
	if p.kind == css.IdentToken || p.kind == css.CustomPropertyNameToken {
		name := p.text()
		if p.nextSolid(); p.kind == css.ColonToken {
			d.name = markup.Lower(name)
			p.nextSolid()
		}
	}
	p.value(&d)
	d.to = int32(p.from)
	return d
}

func (p *styleParser) value(d *declaration) {
	var beforeComments []string
	from, depth, bangs := p.from, 0, 0
	for ; p.kind != css.ErrorToken && (p.kind != css.SemicolonToken || depth > 0); p.next() {
		switch p.kind {
		case css.CommentToken:
			beforeComments, from = append(beforeComments, p.style[from:p.from]), p.to
			continue
		case css.FunctionToken, css.URLToken, css.BadURLToken:
			name, _, _ := strings.Cut(p.text(), "(")
			if name = markup.Lower(name); !allowedFunctions[name] && d.function == "" {
				d.function = name
			}
		case css.DelimToken:
			bangs += strings.Count(p.text(), "!")
		}
		d.garbled = d.garbled || !p.isPlain(depth)
		depth = max(depth+bracket(p.kind), 0)
	}
	d.value = p.style[from:p.from]
	if beforeComments != nil {
		d.value = strings.Join(append(beforeComments, d.value), " ")
	}
	if bangs > 0 {
		bang := strings.LastIndexByte(d.value, '!')
		if d.important = markup.Lower(strings.TrimSpace(d.value[bang+1:])) == "important"; d.important {
			d.value, bangs = d.value[:bang], bangs-1
		}
	}
	d.value = strings.TrimSpace(d.value)
	d.garbled = d.garbled || depth > 0 || bangs > 0 || d.value == ""
}

func bracket(kind css.TokenType) int {
	switch kind {
	case css.FunctionToken, css.LeftParenthesisToken, css.LeftBracketToken, css.LeftBraceToken:
		return 1
	case css.RightParenthesisToken, css.RightBracketToken, css.RightBraceToken:
		return -1
	}
	return 0
}

var plainTokens = []css.TokenType{
	css.WhitespaceToken, css.IdentToken, css.DimensionToken, css.NumberToken, css.PercentageToken,
	css.HashToken, css.CommaToken, css.FunctionToken, css.CustomPropertyNameToken,
}

// isPlain reports whether the current token can be part of an allowed value, and reads the
// same to any other parser wherever it is written.
func (p *styleParser) isPlain(depth int) bool {
	switch text := p.text(); p.kind {
	case css.DelimToken:
		return madeOf(text, "+-*/!")
	case css.StringToken:
		return len(text) >= 2 && text[0] == text[len(text)-1] && !strings.Contains(text, "(")
	case css.LeftParenthesisToken:
		return depth > 0 && strings.IndexByte(markup.Spaces+"(,*/", p.style[p.from-1]) >= 0
	case css.RightParenthesisToken:
		return depth > 0
	}
	return slices.Contains(plainTokens, p.kind)
}

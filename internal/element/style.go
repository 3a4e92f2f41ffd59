package element

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// MaxDeclarations is how many declarations of one style attribute are read. Text that is pasted
// from a browser has a few hundred at most.
const MaxDeclarations = 4096

// A Declaration is one property and value of a style attribute. Only the parser makes one,
// so a repair cannot pass off one value as two declarations.
type Declaration struct {
	name, value, function string
	from, to              int32
	important, garbled    bool
}

// Name returns the property in lower case, or "" if there is no "name:".
func (d *Declaration) Name() string { return d.name }

// Value returns the value without comments and !important.
func (d *Declaration) Value() string { return d.value }

// ForbiddenFunction returns the first function in the value that is not allowed, or "".
func (d *Declaration) ForbiddenFunction() string { return d.function }

// Range returns the declaration's place in the attribute's value.
func (d *Declaration) Range() markup.Range { return markup.Range{From: d.from, To: d.to} }

// IsImportant reports whether it had !important.
func (d *Declaration) IsImportant() bool { return d.important }

// IsGarbled reports whether it has a token that no allowed property takes, or an open bracket.
func (d *Declaration) IsGarbled() bool { return d.garbled }

// ParseStyle returns the declarations of a style attribute's value.
func ParseStyle(style string, rules Rules) []Declaration {
	var p styleParser
	p.add(rules.Clean(style), rules.Functions)
	return p.declarations
}

// A styleParser splits style attributes as a browser does, so that one bad declaration is
// lost alone. It reuses its buffers.
type styleParser struct {
	declarations []Declaration
	input        []byte

	functions map[string]bool
	style     string
	lexer     css.Lexer
	kind      css.TokenType // of the current token
	from, to  int
}

// add reads a clean style.
func (p *styleParser) add(style string, functions map[string]bool) {
	if style == "" {
		return
	}
	first := len(p.declarations)
	p.functions = functions
	p.parse(style, first+MaxDeclarations)
	p.expandFonts(first)
}

// parse appends declarations until there are limit. It puts important ones last, where they win without the flag.
func (p *styleParser) parse(style string, limit int) {
	p.input = append(slices.Grow(p.input[:0], len(style)+1), style...) // the lexer wants room for a NUL
	p.style, p.lexer, p.to = style, *css.NewLexer(parse.NewInputBytes(p.input)), 0

	var important []Declaration
	for p.nextSolid(); p.kind != css.ErrorToken; p.nextSolid() {
		if p.kind == css.SemicolonToken {
			continue
		}
		if len(p.declarations)+len(important) >= limit {
			p.declarations = append(p.declarations, Declaration{from: int32(p.from), to: int32(len(style))})
			break
		}
		d := p.declaration()
		if d.important {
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
func (p *styleParser) declaration() Declaration {
	d := Declaration{from: int32(p.from)}
	if p.kind == css.IdentToken || p.kind == css.CustomPropertyNameToken {
		name := p.text()
		p.nextSolid()
		if p.kind == css.ColonToken {
			d.name = markup.Lower(name)
			p.nextSolid()
		}
	}
	p.value(&d)
	d.to = int32(p.from)
	return d
}

func (p *styleParser) value(d *Declaration) {
	var beforeComments strings.Builder
	from, depth, bangs := p.from, 0, 0
	for ; p.kind != css.ErrorToken && (p.kind != css.SemicolonToken || depth > 0); p.next() {
		switch p.kind {
		case css.CommentToken:
			beforeComments.WriteString(p.style[from:p.from])
			beforeComments.WriteByte(' ')
			from = p.to
			continue
		case css.FunctionToken, css.URLToken, css.BadURLToken:
			name, _, _ := strings.Cut(p.text(), "(")
			name = markup.Lower(name)
			if !p.functions[name] && d.function == "" {
				d.function = name
			}
		case css.DelimToken:
			bangs += strings.Count(p.text(), "!")
		}
		d.garbled = d.garbled || !p.isHarmless(depth)
		depth = max(depth+bracket(p.kind), 0)
	}
	d.value = p.style[from:p.from]
	if beforeComments.Len() > 0 {
		d.value = beforeComments.String() + d.value
	}
	if bangs > 0 {
		bang := strings.LastIndexByte(d.value, '!')
		d.important = markup.Lower(strings.TrimSpace(d.value[bang+1:])) == "important"
		if d.important {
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

var harmlessTokens = []css.TokenType{
	css.WhitespaceToken, css.IdentToken, css.DimensionToken, css.NumberToken, css.PercentageToken,
	css.HashToken, css.CommaToken, css.FunctionToken, css.CustomPropertyNameToken,
}

// isHarmless reports whether the current token can be part of an allowed value, and reads the
// same to any other parser wherever it is written.
func (p *styleParser) isHarmless(depth int) bool {
	text := p.text()
	switch p.kind {
	case css.DelimToken:
		return markup.MadeOf(text, "+-*/!")
	case css.StringToken:
		return len(text) >= 2 && text[0] == text[len(text)-1] && !strings.Contains(text, "(")
	case css.LeftParenthesisToken:
		return depth > 0 && strings.IndexByte(markup.Spaces+"(,*/", p.style[p.from-1]) >= 0
	case css.RightParenthesisToken:
		return depth > 0
	}
	return slices.Contains(harmlessTokens, p.kind)
}

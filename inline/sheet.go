package inline

import (
	"fmt"
	"strings"

	"github.com/andybalholm/cascadia"
	douceur "github.com/aymerick/douceur/css"
	"github.com/aymerick/douceur/parser"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// A rule is one selector with its declarations.
type rule struct {
	selector     cascadia.Sel
	specificity  cascadia.Specificity
	declarations []*douceur.Declaration
}

func parseSheet(sheet string) (rules []rule, err error) {
	plain, err := tidy(sheet)
	if err != nil {
		return nil, err
	}
	parsed, err := parser.Parse(plain)
	if err != nil {
		return nil, err
	}
	for _, r := range parsed.Rules {
		for _, selector := range splitSelectors(r.Prelude) {
			if sel, specificity, ok := parseSelector(selector); ok {
				rules = append(rules, rule{sel, specificity, r.Declarations})
			}
		}
	}
	return rules, nil
}

// A tidier reduces a sheet to flat rules, each declaration ending in one semicolon. That is all
// that douceur reads safely: it hangs on a stray semicolon, fails on ";;", and misreads comments,
// nested rules and the at-rules that it does not know.
type tidier struct {
	out     strings.Builder
	pending strings.Builder // the selector or the declaration so far
	line    int
	opened  []int // the lines of the open braces
	skipTo  int   // while more braces than this are open, all is skipped; -1 otherwise
}

func tidy(sheet string) (string, error) {
	t := tidier{line: 1, skipTo: -1}
	lexer := css.NewLexer(parse.NewInputString(strings.ReplaceAll(strings.TrimPrefix(sheet, "\ufeff"), "\r\n", "\n")))
	for {
		kind, data := lexer.Next()
		if kind == css.ErrorToken {
			break
		}
		if problem := t.token(kind, string(data)); problem != "" {
			return "", fmt.Errorf("line %d: %s", t.line, problem)
		}
		t.line += strings.Count(string(data), "\n")
	}
	if len(t.opened) > 0 {
		return "", fmt.Errorf("line %d: this { is never closed", t.opened[len(t.opened)-1])
	}
	if rest := t.take(); rest != "" && rest[0] != '@' {
		return "", fmt.Errorf("line %d: %.40q has no { after it", t.line, rest)
	}
	return t.out.String(), nil
}

func (t *tidier) take() string {
	defer t.pending.Reset()
	return strings.TrimSpace(t.pending.String())
}

func (t *tidier) token(kind css.TokenType, text string) (problem string) {
	switch kind {
	case css.BadStringToken:
		return "a string is never closed"
	case css.BadURLToken:
		return "a url( is malformed"
	case css.CommentToken:
		if len(text) < len("/**/") || !strings.HasSuffix(text, "*/") {
			return "a comment is never closed"
		}
	case css.CDOToken, css.CDCToken:
	case css.URLToken:
		t.pending.WriteString("url(x)") // it will be dropped, and douceur is slow over a long one
	case css.LeftBraceToken:
		return t.open()
	case css.RightBraceToken:
		return t.close()
	case css.SemicolonToken:
		return t.endDeclaration()
	default:
		t.pending.WriteString(text)
	}
	return ""
}

func (t *tidier) open() (problem string) {
	switch selector := t.take(); {
	case t.skipTo >= 0:
	case len(t.opened) > 0 || strings.HasPrefix(selector, "@"):
		t.skipTo = len(t.opened)
	case selector == "":
		return "a { has no selector before it"
	default:
		t.out.WriteString(selector + "{")
	}
	t.opened = append(t.opened, t.line)
	return ""
}

func (t *tidier) close() (problem string) {
	if len(t.opened) == 0 {
		return "a } has no { before it"
	}
	problem = t.endDeclaration()
	t.opened = t.opened[:len(t.opened)-1]
	if t.skipTo < 0 {
		t.out.WriteString("}")
	} else if t.skipTo == len(t.opened) {
		t.skipTo = -1
	}
	return problem
}

func (t *tidier) endDeclaration() (problem string) {
	switch text := t.take(); {
	case t.skipTo >= 0 || text == "" || text[0] == '@':
	case len(t.opened) == 0:
		return fmt.Sprintf("%.40q is outside any rule", text)
	case strings.Index(text, ":") < 1:
		return fmt.Sprintf(`%.40q is not of the form "property: value"`, text)
	default:
		t.out.WriteString(text + ";")
	}
	return ""
}

package layout

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/repair"
)

// tokenTable has, for each class that we write, the classes that highlighters give such a token.
// Chroma and Rouge use the names of Pygments. Hexo uses those of highlight.js without the prefix, which Prism's cover.
var tokenTable = []struct{ class, pygments, pandoc, prism, highlightJS string }{
	{
		class:       "feedhtml-keyword",
		pygments:    "k kc kd kn kp kr kt ow nt cp",
		pandoc:      "kw cf dt im pp",
		prism:       "keyword boolean tag atrule selector important",
		highlightJS: "keyword literal type name selector-tag meta",
	},
	{
		class:       "feedhtml-string",
		pygments:    "s s1 s2 sa sb sc sd se sh si sr ss sx dl cpf",
		pandoc:      "st ch vs",
		prism:       "string char regex attr-value",
		highlightJS: "string regexp symbol",
	},
	{
		class:       "feedhtml-comment",
		pygments:    "c c1 cm cs gp",
		pandoc:      "co do an cv",
		prism:       "comment prolog doctype cdata",
		highlightJS: "comment quote",
	},
	{
		class:       "feedhtml-number",
		pygments:    "m mb mf mh mi mo il no",
		pandoc:      "dv bn fl cn",
		prism:       "number constant",
		highlightJS: "number",
	},
	{
		class:       "feedhtml-name",
		pygments:    "na nb nc nd ne nf fm gh gu",
		pandoc:      "fu bu at ex",
		prism:       "function class-name builtin attr-name property",
		highlightJS: "title built_in attr attribute section selector-class selector-id",
	},
	{class: "feedhtml-inserted", pygments: "gi", prism: "inserted", highlightJS: "addition"},
	{class: "feedhtml-deleted", pygments: "gd", prism: "deleted", highlightJS: "deletion"},
}

// tokenClasses gives our class for each of a highlighter's, and for each of our own.
var tokenClasses = func() map[string]string {
	classes := map[string]string{}
	for _, row := range tokenTable {
		for name := range ascii.Words(row.class + " " + row.pygments + " " + row.pandoc + " " + row.prism) {
			classes[name] = row.class
		}
		for name := range ascii.Words(row.highlightJS) {
			classes["hljs-"+name] = row.class
		}
	}
	return classes
}()

// A highlighter gives the tokens in a block of code the classes that a reader's stylesheet colours.
// Those colours suit the reader's background, so a token gets none where the author chose the colours.
type highlighter struct{ isColored inherited[bool] }

func newHighlighter() repair.Stateful { return new(highlighter) }

func (h *highlighter) Reset() { h.isColored = h.isColored[:0] }

func (h *highlighter) Edit(el *element.Element, v element.View) {
	setsColors := setsColorsOfCode(el, v)
	if setsColors {
		h.isColored.pass(v, true)
	}
	if !el.Is(markup.Span) || !v.Within(element.InPre) {
		return
	}
	classes := el.Get("class")
	for class := range ascii.Words(classes) {
		token := tokenClasses[class]
		if token == "" {
			continue
		}
		if strings.Contains(classes, "without-extension-") {
			return // it has a class that must stay
		}
		if setsColors || h.isColored.at(el.Tag, v, false) {
			token = ""
		}
		el.Set("class", token)
		return
	}
}

// setsColorsOfCode reports whether el is written with a background, or with a text colour in a block of code.
func setsColorsOfCode(el *element.Element, v element.View) bool {
	if el.Has("style") && v.KeepsAttribute(el, "style") {
		if appearance.Background(el, v) != "" || v.Within(element.InPre) && appearance.TextColor(el, v) != "" {
			return true
		}
	}
	return el.Tag.IsOfTable() && appearance.HasBgcolor(el, v)
}

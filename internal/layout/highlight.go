package layout

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/repair"
)

// tokenTable has, for each class that we write, the classes that highlighters give such a token.
// Chroma and Rouge use the names of Pygments. Hexo uses the names of highlight.js without their
// hljs- prefix, and the column for Prism has the common ones.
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

// tokenClasses maps a highlighter's class to ours. Ours map to themselves, for a post that is sanitized again.
var tokenClasses = func() map[string]string {
	classes := map[string]string{}
	for _, row := range tokenTable {
		for name := range markup.Words(row.class + " " + row.pygments + " " + row.pandoc + " " + row.prism) {
			classes[name] = row.class
		}
		for name := range markup.Words(row.highlightJS) {
			classes["hljs-"+name] = row.class
		}
	}
	return classes
}()

// A highlighter gives the tokens in a block of code the classes that a reader's stylesheet colours.
// Those colours suit the reader's background, so a token gets none where the author chose the colours.
type highlighter struct{ hasAuthorColors inherited[bool] }

func newHighlighter() repair.Stateful { return new(highlighter) }

func (h *highlighter) Reset() { h.hasAuthorColors = h.hasAuthorColors[:0] }

func (h *highlighter) Edit(el *element.Element, v element.View) {
	setsColors := setsColorsOfCode(el, v)
	if setsColors {
		h.hasAuthorColors.pass(v, true) // for all that is inside el
	}
	if !el.Is(markup.Span) || !v.Within(element.InPre) {
		return
	}
	classes := el.Get("class")
	for class := range markup.Words(classes) {
		ourClass := tokenClasses[class]
		if ourClass == "" {
			continue
		}
		if strings.Contains(classes, "without-extension-") {
			return // setting the class would lose this mark of an extension's fallback
		}
		if setsColors || h.hasAuthorColors.at(el.Tag, v, false) {
			ourClass = ""
		}
		el.Set("class", ourClass)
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

// Package layout keeps a post readable in a narrow column, in a light or a dark theme. Its rows are
// repairs like those of package repair: they edit the input, which is then vetted.
package layout

import (
	"maps"
	"slices"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/repair"
)

// Rows are the repairs of layout. Colours come last, since the others may restate them.
var Rows = []repair.Row{
	{Option: repair.CSSDirection, Attrs: []string{"style"}, Edit: directionToDir},
	{
		Option: repair.Repairs, On: directedBlocks + " body pre img col font", Attrs: []string{"style", "dir"},
		New: newLayout,
	},
	{Option: repair.ReadableColors, On: "mark a", Attrs: []string{"style", "bgcolor"}, New: newColorFixer},
	{
		Option: repair.CodeLanguages, Classes: slices.Collect(maps.Keys(tokenClasses)),
		Attrs: []string{"style", "bgcolor"}, New: newHighlighter,
	},
}

// hasDefaultLayout are the elements whose size or place matters even without a style.
var hasDefaultLayout = markup.TagSet("h1 h2 h3 li dd blockquote img table col td th")

// A layout is four repairs in one row, so that most elements pass them after one test.
type layout struct {
	directionSetter
	typesetter
	columnFitter
}

func newLayout() repair.Stateful { return new(layout) }

func (l *layout) Reset() {
	l.directionSetter = directionSetter{}
	l.typesetter.open, l.columnFitter.open = l.typesetter.open[:0], l.columnFitter.open[:0]
	l.tables = tableSurvey{open: l.tables.open}
}

func (l *layout) Edit(el *element.Element, v element.View) {
	isStyled := el.Has("style")
	matters := isStyled || hasDefaultLayout[el.Tag] || isWrapper[el.Tag] || l.hasRTL || el.Tag == markup.Body
	if !matters || el.Namespace != markup.InHTML || el.Unwrapped || el.Tag == markup.Iframe {
		return // an iframe is sized afresh
	}
	readsBefore := el.ContentReads()
	if el.Tag == markup.Body {
		l.begin(el, v)
	}
	if isStyled || isWrapper[el.Tag] {
		restateStyle(el, v)
		isStyled = el.Has("style")
	}
	l.direct(el, v)
	isBox := false
	if (isStyled || hasDefaultLayout[el.Tag]) && v.Fate(el) == element.Keep {
		l.typeset(el, v)
		isBox = l.fit(el, v)
	}
	el.FitsContent = el.FitsContent || el.ContentReads() > readsBefore
	if isBox && isStyled {
		freeHeight(el, v)
	}
}

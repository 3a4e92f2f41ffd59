package layout

import (
	"cmp"
	"math"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/repair"
)

// Lengths in pixels.
const (
	minTextWidth    = 210 // what margins and paddings leave for a line of text
	smallInset      = 12  // a margin or padding that is never too much
	listIndent      = 30  // the indent of a list item or a quote
	maxVerticalGap  = 80
	harmlessOverlap = -4 // a negative margin above or below that covers no text
)

// Shares of the room.
const (
	maxIndentShare = 1.0 / 3 // for the indent of a first line
	maxEvenShare   = 1.0 / 5 // of what text can spare, for each side of an even margin or padding
)

// maxUnbrokenLetters is how many letters may stay on one line, whatever the room.
const maxUnbrokenLetters = 16

var (
	isIndented    = markup.TagSet("li dd blockquote")
	hasOwnMargins = markup.TagSet("figure blockquote dd ul ol")
)

// A box is what a written element leaves its content.
type box struct {
	room    float64 // the width, on a phone
	inTable bool
	table   tablePlan
}

// A columnFitter makes what was laid out for a wide page fit a phone. It changes only what would
// not fit, and where it can, in a way that looks as before on a wide screen.
type columnFitter struct {
	open   inherited[box]
	tables tableSurvey
}

// fit reports whether it took el for a box, and not for a picture or a part of a table of data.
func (f *columnFitter) fit(el *element.Element, v element.View) (isBox bool) {
	isStyled := el.Has("style")
	around := f.open.at(el.Tag, v, box{room: column})
	inside, cellPadding := around, 0.0
	switch {
	case el.Tag == markup.Img, el.Tag == markup.Video:
		fitPicture(el, v, around)
		return false
	case el.Tag == markup.Table:
		inside.table, inside.inTable = f.tables.plan(el, v, around.room), true
		if !inside.table.isData {
			cellPadding = fitTable(el, v, inside.table)
		}
	case el.Tag.IsTablePart() && around.table.isData:
		return false
	case el.Tag.IsTablePart():
		fitTablePart(el, v, around.table, around.room)
	case isIndented[el.Tag]:
		inside.room -= listIndent
	}
	if isStyled || el.Tag == markup.Table {
		inside.room -= fitBox(el, v, inside.room) + cellPadding
	}
	if isStyled && !inside.table.isData {
		letWrap(el, v)
	}
	if inside != around || el.Tag == markup.Table {
		f.open.pass(v, inside)
	}
	return true
}

// fitBox brings el's margins, paddings, indent and width within room, and returns how much of it they take.
func fitBox(el *element.Element, v element.View, room float64) (taken float64) {
	if !isBlockBox(el) {
		unpadPicture(el, v)
	}
	margin := fitSides(el, v, "margin", room)
	margins := margin[left] + margin[right]
	padding := fitSides(el, v, "padding", room-margins)
	paddings := padding[left] + padding[right]
	fitIndent(el, v, room, max(margin[left]+padding[left], margin[right]+padding[right]))

	switch {
	case el.Tag.IsTablePart():
	case el.Tag == markup.Table || el.CSS("box-sizing") == "border-box":
		fitWidth(el, v, room, margins)
	case isBlockBox(el):
		fitWidth(el, v, room, margins+paddings+2*borderWidth(el))
	}
	return margins + paddings
}

// fitIndent drops a text-indent that would push the first line out of the column. Inset is the room beside el's text.
func fitIndent(el *element.Element, v element.View, room, inset float64) {
	indent := appearance.ToPixels(appearance.KeptCSS(el, v, "text-indent"), room)
	// One that is off the screen hides its text on purpose.
	hangsOutside := -indent > inset && indent > appearance.OffScreen
	if hangsOutside || indent > room*maxIndentShare || indent > 0 && el.Holds(isImage) {
		el.DropCSS("text-indent")
	}
}

// setSides overrides some of el's margins or paddings, whichever property set them.
func setSides(el *element.Element, property, value string, which ...int) {
	for _, side := range which {
		el.DropCSS(property + "-" + sideNames[side])
		el.AddCSS(property + "-" + sideNames[side] + ":" + value)
	}
}

// fitSides limits el's margins or paddings, and returns them.
func fitSides(el *element.Element, v element.View, property string, room float64) [4]float64 {
	given := appearance.Sides(el, v, property)
	fitted := given
	for _, side := range []int{top, bottom} {
		fitted[side] = min(given[side], maxVerticalGap)
		if given[side] < harmlessOverlap {
			fitted[side] = 0
		}
	}
	// What both sides have alike is decoration, and gives way first. The rest is an indent, which means something.
	spare := room - minTextWidth
	even := max(min(given[left], given[right]), 0)
	fittedEven := min(even, max(math.Floor(spare*maxEvenShare), smallInset))
	for _, side := range []int{left, right} {
		indent := orZero(given[side]) - even
		fitted[side] = fittedEven + min(indent, max(math.Floor(spare-2*fittedEven), smallInset))
	}
	for side := range sideNames {
		if math.Abs(fitted[side]-given[side]) >= 1 {
			fitted[side] = math.Floor(fitted[side])
			setSides(el, property, px(fitted[side]), side)
		} else {
			fitted[side] = given[side]
		}
	}
	return fitted
}

// fitWidth makes a width that is too much for room into a limit. Outside is what el takes beside that width.
func fitWidth(el *element.Element, v element.View, room, outside float64) {
	width := givenWidth(el, v)
	pixels := appearance.ToPixels(width, room)
	// These got their width, or shared their row, by means that the subset lacks.
	isColumn := strings.HasSuffix(width, "%") && appearance.IsFloat(el) ||
		el.CSS("flex") != "" || el.CSS("flex-grow") != ""
	isTable := el.Tag == markup.Table
	switch {
	case width == "":
	case width == "max-content", width == "100%" && outside > 0 && !isTable:
		el.DropCSS("width")
	case (isColumn && !isTable || pixels <= 1) && !isSpacer(el):
		el.DropCSS("width")
	case hasOwnMargins[el.Tag] && pixels+outside > room-2*listIndent:
		el.DropCSS("width") // the reader decides how much these leave
	case pixels+outside > room, strings.HasPrefix(width, "calc(") && strings.Contains(width, "+"):
		limit := "100%"
		if outside >= 1 {
			limit += " - " + px(outside)
		}
		el.Unset("width")
		el.SetCSS("width", "min("+width+","+limit+")")
	}
}

// freeHeight lets a box grow with its content, which is taller in a narrow column and is no longer cut off.
func freeHeight(el *element.Element, v element.View) {
	if el.Tag.IsTablePart() && el.CSS("display") != "block" {
		return // a row's or a cell's height is a minimum
	}
	for _, property := range []string{"height", "max-height"} {
		height := appearance.KeptCSS(el, v, property)
		switch {
		case height == "" || height == "auto" || strings.HasSuffix(height, "%"):
		case isSpacer(el):
			el.FitsContent = true
		default:
			el.DropCSS(property) // for good, whatever becomes of the content
		}
	}
}

// letWrap lets a long line break, except in a block of code, which scrolls.
func letWrap(el *element.Element, v element.View) {
	space := el.CSS("white-space")
	switch {
	case space != "nowrap" && space != "pre", v.Within(element.InPre):
	case !repair.HoldsLetters(el, maxUnbrokenLetters) && !el.Holds(isImage):
	case space == "pre":
		el.SetCSS("white-space", "pre-wrap")
	default:
		el.DropCSS("white-space")
	}
}

// borderWidth returns the width of a border that is the same all round, or 0.
func borderWidth(el *element.Element) float64 {
	for word := range strings.FieldsSeq(cmp.Or(el.CSS("border-width"), el.CSS("border"))) {
		width := appearance.ToPixels(word, 0)
		if width >= 0 {
			return min(width, column)
		}
	}
	return 0
}

// isBareBox are the elements that take no room unless their content does.
var isBareBox = markup.TagSet("div span p br table tbody tr td font")

// isSpacer reports whether el has nothing to show but its own box.
func isSpacer(el *element.Element) bool {
	takesRoom := func(inner *element.Element) bool { return !isBareBox[inner.Tag] }
	return el.Added == nil && !repair.HoldsLetters(el, 1) && !el.Holds(takesRoom)
}

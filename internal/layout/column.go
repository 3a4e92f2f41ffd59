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
	leastRoom  = 210 // what margins and paddings leave for a line of text
	leastInset = 12  // a margin or padding that is never too much
	listInset  = 30  // the indent of a list item or a quote
	tallestGap = 80
	deepestLap = -4 // a negative margin above or below that covers no text
)

// longestUnbroken is how many letters may stay on one line, whatever the room.
const longestUnbroken = 16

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

func (f *columnFitter) fit(el *element.Element, v element.View) {
	isStyled := el.Has("style")
	around := f.open.at(el.Tag, v, box{room: column})
	b, cellPadding := around, 0.0
	switch {
	case el.Tag == markup.Img, el.Tag == markup.Video:
		fitPicture(el, v, around)
		return
	case el.Tag == markup.Table:
		b.table, b.inTable = f.tables.plan(el, v, around.room), true
		if !b.table.isData {
			cellPadding = fitTable(el, v, b.table)
		}
	case el.Tag.IsOfTable() && around.table.isData:
		return
	case el.Tag.IsOfTable():
		fitTablePart(el, v, around.table, around.room)
	case isIndented[el.Tag]:
		b.room -= listInset
	}
	if isStyled || el.Tag == markup.Table {
		b.room -= fitBox(el, v, b.room) + cellPadding
		freeHeight(el, v)
	}
	if isStyled && !b.table.isData {
		letWrap(el, v)
	}
	if b != around || el.Tag == markup.Table {
		f.open.pass(v, b)
	}
}

// fitBox brings el's margins, paddings, indent and width within room, and returns how much of it they take.
func fitBox(el *element.Element, v element.View, room float64) (taken float64) {
	if !el.Tag.IsBlock() && el.CSS("display") != "block" {
		unpadPicture(el, v)
	}
	margin := fitSides(el, v, "margin", room)
	margins := margin[left] + margin[right]
	padding := fitSides(el, v, "padding", room-margins)
	paddings := padding[left] + padding[right]

	// A hanging indent needs something to hang in. One that is off the screen hides its text on purpose.
	indent := appearance.ToPixels(appearance.KeptCSS(el, v, "text-indent"), room)
	if indent > room/3 || indent > 0 && el.Holds(isImage) || indent > appearance.OffScreen && -indent > max(margin[left]+padding[left], margin[right]+padding[right]) {
		el.DropCSS("text-indent")
	}

	switch {
	case el.Tag.IsTablePart():
	case el.Tag == markup.Table || el.CSS("box-sizing") == "border-box":
		fitWidth(el, v, room, margins)
	case el.Tag.IsBlock() || el.CSS("display") == "block":
		fitWidth(el, v, room, margins+paddings+2*borderWidth(el))
	}
	return margins + paddings
}

func isWidePicture(el *element.Element) bool {
	return isImage(el) && element.Pixels(cmp.Or(el.CSS("width"), el.Get("width"))) > leastRoom
}

// unpadPicture takes the insets off a link or a span whose picture may fill the line, and would be pushed out by them.
func unpadPicture(el *element.Element, v element.View) {
	for _, property := range []string{"margin", "padding"} {
		if given := appearance.Sides(el, v, property); given[left] > -deepestLap && el.Holds(isWidePicture) {
			setSides(el, property, "0", left, right)
		}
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
		if fitted[side] = min(given[side], tallestGap); given[side] < deepestLap {
			fitted[side] = 0
		}
	}
	// What both sides have is a frame, and gives way first. The rest is an indent, which means something.
	spare := room - leastRoom
	frame := max(min(given[left], given[right]), 0)
	fittedFrame := min(frame, max(math.Floor(spare/5), leastInset))
	for _, side := range []int{left, right} {
		fitted[side] = fittedFrame + min(orZero(given[side])-frame, max(math.Floor(spare-2*fittedFrame), leastInset))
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

// fitWidth makes a width that is too much for room into a limit. Beside the width, el takes as much as outside.
func fitWidth(el *element.Element, v element.View, room, outside float64) {
	width := givenWidth(el, v)
	pixels := appearance.ToPixels(width, room)
	// These got their width, or shared their row, by means that the subset lacks.
	isColumn := strings.HasSuffix(width, "%") && appearance.IsFloat(el) || el.CSS("flex") != "" || el.CSS("flex-grow") != ""
	switch {
	case width == "":
	case width == "max-content", width == "100%" && outside > 0 && el.Tag != markup.Table, (isColumn && el.Tag != markup.Table || pixels <= 1) && !isSpacer(el):
		el.DropCSS("width")
	case hasOwnMargins[el.Tag] && pixels+outside > room-2*listInset:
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
		if height != "" && height != "auto" && !strings.HasSuffix(height, "%") && !isSpacer(el) {
			el.DropCSS(property)
		}
	}
}

// letWrap lets a long line break, except in a block of code, which scrolls.
func letWrap(el *element.Element, v element.View) {
	switch space := el.CSS("white-space"); {
	case space != "nowrap" && space != "pre", v.Within(element.InPre):
	case !repair.HoldsLetters(el, longestUnbroken) && !el.Holds(isImage):
	case space == "pre":
		el.SetCSS("white-space", "pre-wrap")
	default:
		el.DropCSS("white-space")
	}
}

// fitPicture works with the rule max-width:100%, which every reader has.
func fitPicture(el *element.Element, v element.View, around box) {
	given := givenWidth(el, v)
	width := appearance.ToPixels(given, around.room)
	if height := element.Pixels(el.Get("height")); height > 0 && height < tallestGap && width > 10*height && el.CSS("max-height") == "" && el.CSS("height") == "" {
		el.AddCSS("max-height:" + px(height)) // height:auto would make a square of a rule that is one stretched pixel
	}
	if around.inTable && width > 1 && width <= iconWidth && !strings.HasSuffix(given, "%") && !(element.Pixels(el.CSS("max-width")) <= column) {
		el.SetCSS("max-width", px(math.Ceil(width))) // an icon that may shrink gets no room beside a wide cell
	}
	if !el.Has("style") {
		return
	}
	if limit := element.Pixels(appearance.KeptCSS(el, v, "max-width")); limit > around.room {
		if width > limit || strings.HasSuffix(given, "%") {
			el.SetCSS("width", px(limit))
		}
		el.SetCSS("max-width", "100%")
	}

	margin, padding := appearance.Sides(el, v, "margin"), appearance.Sides(el, v, "padding")
	mayFill := !(width+orZero(margin[left])+orZero(margin[right])+padding[left]+padding[right] < around.room-leastInset)
	for side := range sideNames {
		if isBeside := side == left || side == right; margin[side] < deepestLap || isBeside && mayFill && margin[side] > -deepestLap {
			setSides(el, "margin", "0", side)
		}
	}
	if mayFill && (padding[left]+padding[right] > 0 || borderWidth(el) > 1) {
		el.SetCSS("box-sizing", "border-box")
	}
}

// borderWidth returns the width of a border that is the same all round, or 0.
func borderWidth(el *element.Element) float64 {
	for word := range strings.FieldsSeq(cmp.Or(el.CSS("border-width"), el.CSS("border"))) {
		if width := appearance.ToPixels(word, 0); width >= 0 {
			return min(width, column)
		}
	}
	return 0
}

// isBareBox are the elements that take no room unless their content does.
var isBareBox = markup.TagSet("div span p br table tbody tr td font")

// isSpacer reports whether el has nothing to show but its own box.
func isSpacer(el *element.Element) bool {
	return el.Added == nil && !repair.HoldsLetters(el, 1) && !el.Holds(func(inner *element.Element) bool { return !isBareBox[inner.Tag] })
}

package repair

import (
	"math"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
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

var isIndented = markup.TagSet("li dd blockquote")

// A box is what a written element leaves its content.
type box struct {
	room  float64 // the width, on a phone
	table tablePlan
}

// A columnFitter makes what was laid out for a wide page fit a phone. It changes only what would
// not fit, and where it can, in a way that looks as before on a wide screen.
type columnFitter struct {
	open   inherited[box]
	tables tableSurvey
}

func newColumnFitter() Func { return new(columnFitter).edit }

func (f *columnFitter) edit(el *element.Element, v element.View) {
	isStyled := el.Has("style")
	if !isStyled && !isTablePart[el.Tag] && !isIndented[el.Tag] && el.Tag != markup.Img || !hasOwnLayout(el, v) {
		return
	}
	around := f.open.at(el.Tag, v, box{room: column})
	b := around
	switch {
	case el.Tag == markup.Img, el.Tag == markup.Video:
		fitPicture(el, v, around)
		return
	case el.Tag == markup.Table:
		b.table = f.tables.plan(el, v, around.room)
	case isTablePart[el.Tag] && around.table.isData:
		return
	case isIndented[el.Tag]:
		b.room -= listInset
	}
	if isStyled || el.Tag == markup.Table {
		b.room -= fitBox(el, v, b.room)
		freeHeight(el, v)
	}
	if isStyled && !b.table.isData {
		letWrap(el, v)
	}
	if isTablePart[el.Tag] {
		b.room -= fitTablePart(el, v, b)
	}
	if b != around || el.Tag == markup.Table {
		f.open.pass(v, b)
	}
}

// fitBox brings el's margins, paddings, indent and width within room, and returns how much of it they take.
func fitBox(el *element.Element, v element.View, room float64) (taken float64) {
	margin := fitSides(el, v, "margin", room)
	margins := margin[left] + margin[right]
	padding := fitSides(el, v, "padding", room-margins)
	paddings := padding[left] + padding[right]

	// A hanging indent needs something to hang in. One that is off the screen hides its text on purpose.
	indent := toPixels(appearance.KeptCSS(el, v, "text-indent"), room)
	if indent > room/3 || indent > offScreen && -indent > max(margin[left]+padding[left], margin[right]+padding[right]) {
		el.DropCSS("text-indent")
	}

	switch {
	case isTablePart[el.Tag] && el.Tag != markup.Table:
	case el.Tag == markup.Table || el.CSS("box-sizing") == "border-box":
		fitWidth(el, v, room, margins)
	case el.Tag.IsBlock() || el.CSS("display") == "block":
		fitWidth(el, v, room, margins+paddings)
	}
	return margins + paddings
}

// fitSides limits el's margins or paddings, and returns them.
func fitSides(el *element.Element, v element.View, property string, room float64) [4]float64 {
	given := sides(el, v, property)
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
	for side, name := range sideNames {
		if math.Abs(fitted[side]-given[side]) >= 1 {
			fitted[side] = math.Floor(fitted[side])
			el.DropCSS(property + "-" + name)
			el.AddCSS(property + "-" + name + ":" + px(fitted[side]))
		} else {
			fitted[side] = given[side]
		}
	}
	return fitted
}

// fitWidth makes a width that is too much for room into a limit. Beside the width, el takes as much as outside.
func fitWidth(el *element.Element, v element.View, room, outside float64) {
	width := givenWidth(el, v)
	pixels := toPixels(width, room)
	// These got their width, or shared their row, by means that the subset lacks.
	isColumn := strings.HasSuffix(width, "%") && (el.CSS("float") == "left" || el.CSS("float") == "right") || el.CSS("flex") != "" || el.CSS("flex-grow") != ""
	switch {
	case width == "":
	case width == "max-content", (isColumn || pixels <= 1) && !isSpacer(el):
		el.DropCSS("width")
	case pixels+outside > room, strings.HasPrefix(width, "calc(") && strings.Contains(width, "+"):
		limit := "100%"
		if outside >= 1 {
			limit += " - " + px(outside)
		}
		el.Unset("width")
		setCSS(el, "width", "min("+width+","+limit+")")
	}
}

// freeHeight lets a box grow with its content, which is taller in a narrow column and is no longer cut off.
func freeHeight(el *element.Element, v element.View) {
	for _, property := range []string{"height", "max-height"} {
		height := appearance.KeptCSS(el, v, property)
		if height != "" && height != "auto" && !strings.HasSuffix(height, "%") && !isTablePart[el.Tag] && !isSpacer(el) {
			el.DropCSS(property)
		}
	}
}

// letWrap lets a long line break, except in a block of code, which scrolls.
func letWrap(el *element.Element, v element.View) {
	switch space := el.CSS("white-space"); {
	case space != "nowrap" && space != "pre", v.Within(element.InPre):
	case !holdsLetters(el, longestUnbroken) && !holds(el, isImage):
	case space == "pre":
		setCSS(el, "white-space", "pre-wrap")
	default:
		el.DropCSS("white-space")
	}
}

// fitPicture works with the rule max-width:100%, which every reader has.
func fitPicture(el *element.Element, v element.View, around box) {
	given := givenWidth(el, v)
	width := toPixels(given, around.room)
	if height := element.Pixels(el.Get("height")); height > 0 && height < tallestGap && width > 10*height && el.CSS("max-height") == "" && el.CSS("height") == "" {
		el.AddCSS("max-height:" + px(height)) // height:auto would make a square of a rule that is one stretched pixel
	}
	if !el.Has("style") {
		return
	}
	if limit := element.Pixels(appearance.KeptCSS(el, v, "max-width")); limit > around.room {
		if width > limit || strings.HasSuffix(given, "%") {
			setCSS(el, "width", px(limit))
		}
		setCSS(el, "max-width", "100%")
	}

	margin, padding := sides(el, v, "margin"), sides(el, v, "padding")
	mayFill := !(width+orZero(margin[left])+orZero(margin[right])+padding[left]+padding[right] < around.room-leastInset)
	for side, name := range sideNames {
		if isBeside := side == left || side == right; margin[side] < deepestLap || isBeside && mayFill && margin[side] > -deepestLap {
			setCSS(el, "margin-"+name, "0")
		}
	}
	if mayFill && (padding[left]+padding[right] > 0 || hasThickBorder(el)) {
		setCSS(el, "box-sizing", "border-box")
	}
}

func hasThickBorder(el *element.Element) bool {
	for word := range strings.FieldsSeq(el.CSS("border") + " " + el.CSS("border-width")) {
		if toPixels(word, 0) > 1 {
			return true
		}
	}
	return false
}

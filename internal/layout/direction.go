package layout

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/repair"
)

func directionToDir(el *element.Element, _ element.View) {
	direction := el.CSS("direction")
	if direction == "rtl" || direction == "ltr" {
		el.Set("dir", direction)
	}
}

const (
	directedBlocks = "p div h1 h2 h3 h4 h5 h6 ul ol li dl dt dd blockquote figure figcaption table caption td th " +
		"article section aside details summary " + wrapperBlocks

	// directionSample is how many letters of a block are enough to tell its direction.
	directionSample = 400
	// sentenceLetters is how many letters tell a foreign paragraph from a foreign name, which
	// stays in line with its neighbours.
	sentenceLetters = 20
)

var isDirectedBlock = markup.TagSet(directedBlocks)

// A flow is the direction of a written element.
type flow struct{ isRTL, isAuthors bool }

// A directionSetter gives dir to the blocks that are written right to left. A page's dir="auto" goes by
// the post's first letter alone, and many pages have none.
type directionSetter struct {
	open       inherited[flow]
	hasRTL     bool // the body
	lastWasRTL bool // the last outermost block, unless its direction is the author's
}

// begin puts a post in a div if it has right-to-left text outside any block, so that there is an
// element to give dir to.
func (d *directionSetter) begin(body *element.Element, v element.View) {
	d.hasRTL = mayHaveRTL(body.Source())
	if !d.hasRTL {
		return
	}
	own, _ := countLettersByPlace(body, v)
	if own.rtl > own.ltr {
		body.Become(markup.Div)
	}
}

func (d *directionSetter) direct(el *element.Element, v element.View) {
	if !d.hasRTL || v.Fate(el) != element.Keep && !isWrapper[el.Tag] {
		return
	}
	around := d.open.at(el.Tag, v, flow{})
	dir := markup.Lower(strings.TrimSpace(el.Get("dir")))
	if dir == "ltr" || dir == "rtl" {
		d.lastWasRTL = d.lastWasRTL && len(d.open) > 0
		d.open.pass(v, flow{isRTL: dir == "rtl", isAuthors: true})
		return
	}
	if el.Tag == markup.Pre && (around.isRTL || d.lastWasRTL) {
		rtl, ltr := countLetters(el, v)
		if ltr > rtl {
			el.Set("dir", "ltr") // code
		}
	}
	isBlock := (isDirectedBlock[el.Tag] || el.CSS("display") == "block") && !el.Tag.IsVoid()
	isAuto := dir == "auto"
	if isBlock && (isAuto || !around.isAuthors) && !v.Within(element.InCode) {
		d.directBlock(el, v, around, isAuto)
	}
}

// directBlock gives a block the direction of most of its letters, where that is not the one around it.
func (d *directionSetter) directBlock(el *element.Element, v element.View, around flow, isAuto bool) {
	rtl, ltr := countLetters(el, v)
	isOutermost := len(d.open) == 0
	// A picture, or a line with many foreign words, goes with the block before it.
	follows := isOutermost && d.lastWasRTL && !isAuto && (rtl > 0 || ltr == 0 && el.Holds(isImage))
	if isOutermost && rtl+ltr > 0 {
		d.lastWasRTL = rtl > ltr || follows
	}
	switch {
	case follows, rtl > ltr && (!around.isRTL || isAuto):
		el.Set("dir", "rtl")
		keepWrapper(el)
		d.open.pass(v, flow{isRTL: true})
	case around.isRTL && !isAuto && rtl == 0 && ltr >= sentenceLetters && el.Tag != markup.Li:
		el.Set("dir", "ltr")
		keepWrapper(el)
		d.open.pass(v, flow{})
	}
}

// rtlLeadBytes begin the letters of Hebrew, Arabic, Syriac, Thaana and N'Ko in UTF-8.
var rtlLeadBytes = []byte{0xd7, 0xd8, 0xd9, 0xda, 0xdc, 0xde, 0xdf}

// mayHaveRTL spares most bodies the counting. It looks for right-to-left letters, and for references to them.
func mayHaveRTL(source string) bool {
	for _, lead := range rtlLeadBytes {
		if strings.IndexByte(source, lead) >= 0 {
			return true
		}
	}
	for rest := range strings.SplitSeq(source, "#") { // far rarer than &, and a false alarm only costs the counting
		if rest == "" || rest[0] != '1' && rest[0] != 'x' && rest[0] != 'X' { // in decimal they run from 1424 to 1983
			continue
		}
		digits, _, _ := strings.Cut(rest[:min(len(rest), len("x00627;"))], ";")
		radix := 10
		if digits[0] != '1' {
			digits, radix = digits[1:], 16
		}
		n, err := strconv.ParseInt(digits, radix, 32)
		if err == nil && isRTL(rune(n)) {
			return true
		}
	}
	return false
}

// isRTL goes by block: Hebrew, Arabic, Syriac, Thaana and N'Ko with their supplements, and the presentation forms.
func isRTL(r rune) bool {
	return 0x590 <= r && r <= 0x8ff || 0xfb1d <= r && r <= 0xfdff || 0xfe70 <= r && r <= 0xfefc
}

// countLetters counts the letters of each direction in el's own lines, or else in the blocks inside it.
func countLetters(el *element.Element, v element.View) (rtl, ltr int) {
	own, inner := countLettersByPlace(el, v)
	if own.rtl+own.ltr > 0 {
		return own.rtl, own.ltr
	}
	return inner.rtl, inner.ltr
}

type letterCount struct{ rtl, ltr int }

// countLettersByPlace leaves out code and URLs, which say nothing of a text's language.
func countLettersByPlace(el *element.Element, v element.View) (own, inner letterCount) {
	type place struct{ inBlock, inCode bool }
	open := []place{{}}
	for e, started := range repair.ShownContent(el, v) {
		at := open[len(open)-1]
		switch {
		case e.Kind == markup.Start:
			isBlock := isDirectedBlock[e.Tag] && e.Namespace == markup.InHTML &&
				(el.Tag == markup.Body || !losesItsBox(started, v))
			isCode := element.ContextOf(e.Tag)&element.InCode != 0 && el.Tag != markup.Pre
			open = append(open, place{at.inBlock || isBlock, at.inCode || isCode})
		case e.Kind != markup.Text:
			open = open[:len(open)-1]
		case !at.inCode:
			count := &own
			if at.inBlock {
				count = &inner
			}
			r, l := lettersIn(el.TextOf(e))
			count.rtl, count.ltr = count.rtl+r, count.ltr+l
		}
		if own.rtl+own.ltr+inner.rtl+inner.ltr >= directionSample {
			break
		}
	}
	return own, inner
}

// losesItsBox reports whether el is a wrapper with no style for which it would be kept.
func losesItsBox(el *element.Element, v element.View) bool {
	return isWrapper[el.Tag] && !appearance.HasKeptStyle(el, v) && el.CSS("display") == ""
}

func lettersIn(text string) (rtl, ltr int) {
	hasURL := strings.Contains(text, "://")
	for word := range strings.FieldsSeq(text) {
		if hasURL && strings.Contains(word, "://") {
			continue
		}
		for _, r := range word {
			switch {
			case '\u05d0' <= r && r <= '\u05ea', '\u0620' <= r && r <= '\u064a': // the two alphabets need no look-up
				rtl++
			case !unicode.IsLetter(r):
			case isRTL(r):
				rtl++
			default:
				ltr++
			}
		}
	}
	return rtl, ltr
}

package layout

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/repair"
)

func directionToDir(el *element.Element, _ element.View) {
	if direction := el.CSS("direction"); direction == "rtl" || direction == "ltr" {
		el.Set("dir", direction)
	}
}

const (
	directedBlocks = "p div h1 h2 h3 h4 h5 h6 ul ol li dl dt dd blockquote figure figcaption table caption td th " +
		"article section aside details summary " + wrapperBlocks

	// directionSample is how many letters of a block are enough to tell its direction.
	directionSample = 400
	// leastSentence is how many letters tell a foreign paragraph from a foreign name, which stays in line with its neighbours.
	leastSentence = 20
)

var isDirectedBlock = markup.TagSet(directedBlocks)

// A flow is the direction of a written element.
type flow struct{ isRTL, isAuthors bool }

// A director gives dir to the blocks that are written right to left. A page's dir="auto" goes by
// the post's first letter alone, and many pages have none.
type director struct {
	open       inherited[flow]
	hasRTL     bool // the body
	lastWasRTL bool // the last outermost block, unless its direction is the author's
}

// begin puts a post in a div if it has right-to-left text outside any block, so that there is an element to give dir to.
func (d *director) begin(body *element.Element, v element.View) {
	if d.hasRTL = mayHaveRTL(body.Source()); !d.hasRTL {
		return
	}
	if own, _ := countLettersByPlace(body, v); own.rtl > own.ltr {
		body.Become(markup.Div)
	}
}

func (d *director) direct(el *element.Element, v element.View) {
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
		if rtl, ltr := countLetters(el, v); ltr > rtl {
			el.Set("dir", "ltr") // code
		}
	}
	if !isDirectedBlock[el.Tag] && el.CSS("display") != "block" || el.Tag.IsVoid() || around.isAuthors && dir != "auto" || v.Within(element.InCode) {
		return
	}
	rtl, ltr := countLetters(el, v)
	// A picture, or a line with many foreign words, goes with the block before it.
	follows := len(d.open) == 0 && d.lastWasRTL && dir != "auto" && (rtl > 0 || ltr == 0 && el.Holds(isImage))
	if len(d.open) == 0 && rtl+ltr > 0 {
		d.lastWasRTL = rtl > ltr || follows
	}
	switch {
	case follows, rtl > ltr && (!around.isRTL || dir == "auto"):
		el.Set("dir", "rtl")
		keepWrapper(el)
		d.open.pass(v, flow{isRTL: true})
	case around.isRTL && dir != "auto" && rtl == 0 && ltr >= leastSentence && el.Tag != markup.Li:
		el.Set("dir", "ltr")
		keepWrapper(el)
		d.open.pass(v, flow{})
	}
}

func isImage(el *element.Element) bool { return el.Is(markup.Img) }

// mayHaveRTL spares most bodies the counting. It looks for the first bytes of those scripts' letters
// in UTF-8, and for references to them.
func mayHaveRTL(source string) bool {
	for _, lead := range []byte{0xd7, 0xd8, 0xd9, 0xda, 0xdc, 0xde, 0xdf} {
		if strings.IndexByte(source, lead) >= 0 {
			return true
		}
	}
	for rest := range strings.SplitSeq(source, "#") { // far rarer than &, and a false alarm only costs the counting
		if rest == "" || !ascii.MadeOf(rest[:1], "1xX") {
			continue
		}
		digits, _, _ := strings.Cut(markup.Lower(rest[:min(len(rest), len("x00627;"))]), ";")
		radix := 10
		if hex, ok := strings.CutPrefix(digits, "x"); ok {
			digits, radix = hex, 16
		}
		if n, err := strconv.ParseInt(digits, radix, 32); err == nil && isRTL(rune(n)) {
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
		switch at := open[len(open)-1]; {
		case e.Kind == markup.Start:
			isBlock := isDirectedBlock[e.Tag] && (!isWrapper[e.Tag] || el.Tag == markup.Body || appearance.HasKeptStyle(started, v) || started.CSS("display") != "")
			open = append(open, place{at.inBlock || isBlock, at.inCode || element.ContextOf(e.Tag)&element.InCode != 0 && el.Tag != markup.Pre})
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

func lettersIn(text string) (rtl, ltr int) {
	for word := range strings.FieldsSeq(text) {
		if strings.Contains(word, "://") {
			continue
		}
		for _, r := range word {
			switch {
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

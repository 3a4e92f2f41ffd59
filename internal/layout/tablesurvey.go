package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/repair"
)

// What a cell needs of a row, in pixels.
const (
	proseWidth   = 150 // for a paragraph to be read
	pictureWidth = 200 // for a picture to be seen beside one
	iconWidth    = 60  // a picture up to this size does not shrink, and no other shrinks below it
)

var isPictureLike = markup.TagSet("img iframe video audio object embed math")

// paragraphLetters is how many letters make a paragraph.
const paragraphLetters = 80

// A tableSurvey measures a table and all inside it in one look ahead.
type tableSurvey struct {
	measured map[int32]tableSize // by the offset of the start tag
	readTo   int32
	open     []part // a buffer
}

// A tableSize is the measure of a whole table.
type tableSize struct {
	width      float64 // that its widest row needs
	isData     bool
	hasColumns bool
}

func (s *tableSurvey) plan(table *element.Element, v element.View, room float64) tablePlan {
	if table.From >= s.readTo && !table.IsMade() && !v.Within(element.InPre) {
		s.measure(table, v)
	}
	size, ok := s.measured[table.From]
	if !ok || size.isData {
		return tablePlan{isData: true} // only data runs on beyond the look ahead
	}
	isConfined := size.width > room
	return tablePlan{
		isConfined:       isConfined,
		isStacked:        isConfined && size.hasColumns,
		hasColumns:       size.hasColumns,
		isPresentational: isPresentational(table),
	}
}

func isPresentational(table *element.Element) bool {
	role := markup.Lower(table.Get("role"))
	return role == "presentation" || role == "none"
}

// An extent is what some content needs of a row.
type extent struct {
	width     float64 // below which it cannot be laid out
	preferred float64 // below which it looks squeezed beside text
	letters   int
	hasTable  bool
	scrolls   bool // it has code or data, which widen a cell that is not confined
}

// A part is an open element of the survey.
type part struct {
	extent
	tag   markup.Tag
	from  int32
	font  float64
	inset float64 // its margins and paddings
	given float64 // its width in pixels, or 0

	unbroken         bool // its lines do not wrap
	inPre            bool
	isBlock          bool // a cell with display:block
	isFixed          bool // a table with table-layout:fixed
	isPresentational bool

	cells            int // in a row, or the most in any row of a table
	filled, headings int // of a row's cells: those with text, and those that are a label in a th
	rows             rowCount
}

// A rowCount is what tells a table of data from a layout.
type rowCount struct {
	all, filled int // filled are those with text in two cells
	isHeaded    bool
}

func (s *tableSurvey) measure(table *element.Element, v element.View) {
	if s.measured == nil {
		s.measured = map[int32]tableSize{}
	}
	clear(s.measured)
	open := s.open[:0]
	open = append(open, newPart(table, v, &part{font: baseFont}))
	defer func() { s.open = open }()
	word := 0.0 // the width of the word so far
	for e, inner := range repair.ShownContent(table, v) {
		s.readTo = max(s.readTo, e.To)
		current := &open[len(open)-1]
		if e.Tag.IsBlock() || e.Tag == markup.Br {
			word = 0
		}
		switch e.Kind {
		case markup.Text:
			word = current.addText(table.TextOf(e), word)
		case markup.Start:
			if len(open) > markup.MaxDepth {
				return
			}
			open = append(open, newPart(inner, v, current))
		case markup.End:
			current.finish()
			if current.tag == markup.Table {
				s.measured[current.from] = current.finishTable()
			}
			open = open[:len(open)-1]
			if len(open) > 0 {
				open[len(open)-1].add(current)
			}
		}
	}
}

func newPart(el *element.Element, v element.View, parent *part) part {
	p := part{tag: el.Tag, from: el.From, unbroken: parent.unbroken}
	p.font = min(fontSize(el, v, parent.font), maxFontSize)
	p.inPre = parent.inPre || el.Tag == markup.Pre
	p.scrolls = el.Tag == markup.Pre
	if isIndented[el.Tag] {
		p.inset = listIndent
	}
	if len(el.Attrs()) == 0 {
		return p
	}
	p.isPresentational = el.Tag == markup.Table && isPresentational(el)
	space := el.CSS("white-space")
	if space != "" {
		p.unbroken = space == "nowrap" || space == "pre"
	}
	p.isBlock, p.isFixed = el.CSS("display") == "block", el.CSS("table-layout") == "fixed"
	margin, padding := appearance.Sides(el, v, "margin"), appearance.Sides(el, v, "padding")
	for _, inset := range []float64{margin[left], margin[right], padding[left], padding[right]} {
		p.inset += min(orZero(inset), listIndent) // a greater one will be cut down
	}

	width := givenWidth(el, v)
	if !strings.HasSuffix(width, "%") {
		p.given = orZero(appearance.ToPixels(width, 0))
	}
	if isPictureLike[el.Tag] {
		p.preferred = pictureWidth
		if p.given > 0 {
			p.preferred = min(p.given, pictureWidth)
		}
		p.width, p.given = min(p.preferred, iconWidth), 0
		if width == "" {
			p.width /= 2 // it may be an icon
		}
	}
	return p
}

const firstEastAsian = 0x2e80 // the block of CJK radicals

// addText takes the width of the word that text continues, and returns that of its last word.
func (p *part) addText(text string, word float64) float64 {
	if p.inPre {
		return 0
	}
	for _, r := range text {
		isSpace := r <= ' ' && markup.IsSpace(byte(r))
		switch {
		case isSpace && p.unbroken:
		case isSpace, r >= firstEastAsian && !p.unbroken: // East Asian text breaks anywhere
			word = 0
		default:
			word += letterWidth * p.font
			if word > p.width {
				p.width = word
			}
		}
		if !isSpace && (r < utf8.RuneSelf || !unicode.IsSpace(r)) {
			p.letters++
		}
	}
	return word
}

// finish turns the extent of p's content into that of p.
func (p *part) finish() {
	switch {
	case p.tag == markup.Tr:
		if p.cells > 1 && p.letters >= paragraphLetters {
			p.width = max(p.width, p.preferred)
		}
		p.rows = rowCount{all: 1, isHeaded: p.headings > 1}
		if p.filled > 1 {
			p.rows.filled = 1
		}
	case p.tag.IsCell() && p.letters == 0:
		p.width = max(p.width, min(p.given, iconWidth))
	case p.tag.IsCell():
		p.preferred = max(p.preferred, min(p.given, pictureWidth))
		if p.letters >= paragraphLetters {
			p.preferred = max(p.preferred, proseWidth)
		}
	case p.given <= column && p.tag.IsBlock(): // a greater width becomes a limit
		p.width = max(p.width, p.given)
	}
	p.width, p.preferred = p.width+p.inset, max(p.preferred, p.width)+p.inset
}

// finishTable returns the size of a table, and leaves in p what the table needs of the cell around it.
func (p *part) finishTable() tableSize {
	isGrid := !p.hasTable && (p.rows.filled > 1 || p.rows.isHeaded && p.rows.all > 1)
	size := tableSize{width: p.width, hasColumns: p.cells > 1, isData: isGrid && !p.isPresentational}
	if p.scrolls && p.letters >= paragraphLetters/2 { // text that the widened table would take out of view
		size.width = max(size.width, column+1)
	}
	switch {
	case !size.isData && (size.width > column || p.isFixed && !size.hasColumns): // it will be confined, or is already
		p.width, p.preferred, p.scrolls = min(p.width, proseWidth), min(p.preferred, pictureWidth), false
	case isGrid && p.width > minTextWidth:
		p.scrolls = true
	}
	p.hasTable, p.cells, p.rows = true, 0, rowCount{}
	return size
}

// add counts a finished element into its parent. Cells stand side by side, and all else may wrap.
func (p *part) add(inner *part) {
	if inner.tag.IsCell() && !inner.isBlock {
		p.width, p.preferred = p.width+inner.width, p.preferred+inner.preferred
		p.cells++
		if inner.letters > 0 {
			p.filled++
		}
		if inner.letters > 0 && inner.letters < paragraphLetters && inner.tag == markup.Th && inner.given == 0 {
			p.headings++
		}
	} else {
		p.width, p.preferred = max(p.width, inner.width), max(p.preferred, inner.preferred)
		p.cells = max(p.cells, inner.cells)
		p.rows.all += inner.rows.all
		p.rows.filled += inner.rows.filled
		p.rows.isHeaded = p.rows.isHeaded || inner.rows.isHeaded
	}
	p.letters += inner.letters
	p.hasTable, p.scrolls = p.hasTable || inner.hasTable, p.scrolls || inner.scrolls
}

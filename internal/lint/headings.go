package lint

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

var (
	headingLevels = markup.Tags("h1 h2 h3 h4 h5 h6")
	lowerEndTags  = []string{"</h2>", "</h3>", "</h4>", "</h5>", "</h6>"}
)

// adviseH1 moves all the headings of a body down together, so that its outline keeps its shape.
// The first h1 carries the edits of the other levels.
func (a *Auditor) adviseH1(el *element.Element) {
	r := H1.at(el.Range)
	if !a.admit(&r) {
		return
	}
	if end := a.endTag(el.Range); end.To > 0 {
		r.edits = moveDown(nil, sourceTag{el.Range, end, markup.H1})
	}
	if r.edits != nil && a.post.KeepsEdits && !a.hasMovedHeadings {
		a.hasMovedHeadings = true
		a.edits = slices.Grow(a.edits, 2*strings.Count(a.source, "</h")) // for both tags of each heading
		for _, t := range a.sourceTags() {
			if t.tag != markup.H1 {
				r.edits = moveDown(r.edits, t)
			}
		}
	}
	a.add(r)
}

// moveDown appends the edits that make a heading one level lower. An h6 stays.
func moveDown(edits []Edit, heading sourceTag) []Edit {
	level := slices.Index(headingLevels, heading.tag)
	if level < 0 || level == len(lowerEndTags) {
		return edits
	}
	endTag := lowerEndTags[level]
	digit := heading.start.From + int32(len("<h"))
	edits = append(edits, Edit{Range: markup.Range{From: digit, To: digit + 1}, Text: strings.Trim(endTag, "</h>")})
	if heading.end.To == 0 {
		return edits
	}
	return append(edits, Edit{Range: heading.end, Text: endTag})
}

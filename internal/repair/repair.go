// Package repair mends common faults of feeds by editing the input. A repair gets an element and
// a narrow view of the walk, and may change, replace or remove that element. What it makes is
// vetted as if the feed had written it, so safety does not rest on this package.
package repair

import (
	"math/bits"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Options are the fields of feedhtml.Policy that switch repairs on, as a set.
type Options uint32

// The options. Each is named for its field.
const (
	MathML Options = 1 << iota
	SVGImages
	Footnotes
	MorePlayers
	FrameLinks
	AltText
	LazyImages
	DropHidden
	CSSDirection
	TaskBoxes
	DropPixels
	DropTracking
	ReadableColors
	LabelEmptyLinks
	Repairs
)

// A Func edits an element before it is vetted.
type Func func(*element.Element, element.View)

// Beside the names of elements, a row may be on these. Under Repairs, "body" stands for the whole post.
const (
	AnyWithAttributes = " * "
	AnyUnknown        = " ? " // such as a custom element
)

// A Row is one repair. It has either Edit or New.
type Row struct {
	Option Options // any of which switches it on
	On     string  // the elements that it gets, in any namespace
	Edit   Func
	New    func() Func // for a repair with state: it is called once for each body that needs it
}

// A rowSet has a bit for each row of a table.
type rowSet uint64

const maxRows = 64

// A Table is repairs in the order in which they see an element, until one removes it.
type Table struct {
	rows           []Row
	byTag          [256]rowSet
	withAttributes rowSet
}

// NewTable indexes up to maxRows rows. It panics on a mistake in them.
func NewTable(rows []Row) *Table {
	if len(rows) > maxRows {
		panic("repair: too many rows")
	}
	t := &Table{rows: rows}
	for i, row := range rows {
		for name := range strings.FieldsSeq(row.On) {
			switch " " + name + " " {
			case AnyWithAttributes:
				t.withAttributes |= 1 << i
			case AnyUnknown:
				t.byTag[markup.Unknown] |= 1 << i
			default:
				t.byTag[markup.Tags(name)[0]] |= 1 << i
			}
		}
	}
	return t
}

// A Run is a table's repairs at work on one body. The zero Run repairs nothing.
type Run struct {
	table   *Table
	enabled rowSet
	edits   [maxRows]Func // by row, once it is needed
}

// Start begins a body, with the rows that the options switch on.
func (t *Table) Start(options Options) Run {
	run := Run{table: t}
	for i := 0; i < len(t.rows) && options != 0; i++ {
		if t.rows[i].Option&options != 0 {
			run.enabled |= 1 << i
		}
	}
	return run
}

// Edit passes an element through the repairs.
func (r *Run) Edit(el *element.Element, v element.View) {
	hasAttributes := false
	for left := r.enabled; left != 0 && !el.Removed; {
		// A repair may have renamed the element, or given it its first attribute.
		due := left & r.table.byTag[el.Tag]
		if hasAttributes = hasAttributes || len(el.Attrs()) > 0; hasAttributes {
			due |= left & r.table.withAttributes
		}
		if due == 0 {
			return
		}
		i := bits.TrailingZeros64(uint64(due))
		left &^= 1<<(i+1) - 1
		if r.edits[i] == nil {
			r.edits[i] = r.table.rows[i].start()
		}
		r.edits[i](el, v)
	}
}

func (row *Row) start() Func {
	if row.Edit != nil {
		return row.Edit
	}
	return row.New()
}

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
	CodeLanguages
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

// A Stateful is a repair with state. It serves one body after another, and so must keep no string of the input.
type Stateful interface {
	// Reset forgets the last body, and may keep buffers.
	Reset()
	Edit(*element.Element, element.View)
}

// AnyUnknown stands in [Row.On] for every name that package markup does not know, such as a custom element's.
const AnyUnknown = " ? "

// A Row is one repair. It gets each element that has one of its names, attributes or classes, in
// any namespace. Naming them narrowly is what makes repairs cheap: most elements reach no row.
type Row struct {
	Option  Options // any of which switches it on
	On      string  // names of elements; under Repairs, "body" stands for the whole post
	Attrs   []string
	Classes []string

	// A row has one of the rest.
	Edit Func
	New  func() Stateful
	// withMemory is New for the rows of this package, whose state needs no allocation.
	withMemory func(*memory, *element.Element, element.View)
}

// A rowSet has a bit for each row of a table.
type rowSet uint64

const maxRows = 64

// A Table is repairs in the order in which they see an element, until one removes it.
type Table struct {
	rows            []Row
	byTag           [256]rowSet
	byAttr, byClass nameIndex
}

// NewTable indexes up to maxRows rows. It panics on a mistake in them.
func NewTable(rows []Row) *Table {
	if len(rows) > maxRows {
		panic("repair: too many rows")
	}
	t := &Table{rows: rows}
	for i, row := range rows {
		t.byAttr.add(row.Attrs, 1<<i)
		t.byClass.add(row.Classes, 1<<i)
		for name := range strings.FieldsSeq(row.On) {
			tag := markup.Unknown
			if name != strings.TrimSpace(AnyUnknown) {
				tag = tagNamed(name)
			}
			t.byTag[tag] |= 1 << i
		}
	}
	return t
}

// rowsFor returns the rows that are on one of the attributes, or on one of their classes.
func (t *Table) rowsFor(attrs []markup.SourceAttr) (rows rowSet) {
	for i := range attrs {
		rows |= t.byAttr.find(attrs[i].Name)
		if attrs[i].Name == "class" {
			for class := range markup.Words(attrs[i].Raw) {
				rows |= t.byClass.find(class)
			}
		}
	}
	return rows
}

// A nameIndex finds rows by name. Highlighted code has a class on every word, for which a map is
// too slow, so names are sorted into buckets by their length and their last byte.
type nameIndex [256][]namedRows

type namedRows struct {
	name string
	rows rowSet
}

func bucketOf(name string) byte { return byte(len(name))<<4 + name[len(name)-1] }

func (index *nameIndex) add(names []string, rows rowSet) {
	for _, name := range names {
		index[bucketOf(name)] = append(index[bucketOf(name)], namedRows{name, rows})
	}
}

func (index *nameIndex) find(name string) (rows rowSet) {
	for _, entry := range index[bucketOf(name)] {
		if entry.name == name {
			rows |= entry.rows
		}
	}
	return rows
}

// A Run is a table's repairs at work on one body. The zero Run repairs nothing.
type Run struct {
	table   *Table
	options Options
	enabled rowSet
	started rowSet            // the rows whose state is that of this body
	states  [maxRows]Stateful // of the rows with New, once they are needed
	memory  memory
}

// Reset begins a body, with the rows of t that the options switch on. Without options, t may be nil.
func (r *Run) Reset(t *Table, options Options) {
	r.started, r.memory = 0, memory{}
	if r.table == t && r.options == options {
		return
	}
	*r = Run{table: t, options: options}
	for i := 0; options != 0 && i < len(t.rows); i++ {
		if t.rows[i].Option&options != 0 {
			r.enabled |= 1 << i
		}
	}
}

// Release lets go of every string cut from the body.
func (r *Run) Release() { r.memory = memory{} }

// Edit passes an element through the repairs.
func (r *Run) Edit(el *element.Element, v element.View) {
	var byAttrs rowSet
	lastAttr := ""
	for left := r.enabled; left != 0 && !el.Removed; {
		// The row before may have renamed the element, or added an attribute, which then comes last.
		attrs := el.Attrs()
		if len(attrs) > 0 && attrs[len(attrs)-1].Name != lastAttr {
			byAttrs, lastAttr = r.table.rowsFor(attrs), attrs[len(attrs)-1].Name
		}
		due := left & (r.table.byTag[el.Tag] | byAttrs)
		if due == 0 {
			return
		}
		i := bits.TrailingZeros64(uint64(due))
		left &^= 1<<(i+1) - 1
		r.apply(i, el, v)
	}
}

func (r *Run) apply(i int, el *element.Element, v element.View) {
	row := &r.table.rows[i]
	switch {
	case row.Edit != nil:
		row.Edit(el, v)
	case row.withMemory != nil:
		row.withMemory(&r.memory, el, v)
	default:
		if r.states[i] == nil {
			r.states[i] = row.New()
		}
		if r.started&(1<<i) == 0 {
			r.started |= 1 << i
			r.states[i].Reset()
		}
		r.states[i].Edit(el, v)
	}
}

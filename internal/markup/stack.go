package markup

import "slices"

// maxOpen bounds the stack of open elements, and with it the time that one tag can take.
// Deeper elements still nest, but those in the middle no longer answer to their end tags.
const maxOpen = 2 * MaxDepth

// mode is an insertion mode. Each open element records the one that applies inside it.
type mode uint8

const (
	bodyMode mode = iota
	tableMode
	sectionMode
	rowMode
	cellMode // in a cell or a caption
	colgroupMode
	templateMode // until its first tag says what it holds
)

// element is an entry in the stack of open elements. Entry 0 stands for the host.
type element struct {
	Event
	id         int32
	start, end slot // start is valid only while it, or an event before it, is pinned
	traits     traits
	mode       mode
	waits      bool // its start is pinned, since content may yet move to before it or out of it
	holdsHTML  bool // a foreign element whose content is HTML again
}

func (e *element) isA(t Tag) bool { return e.Tag == t && e.Namespace == InHTML }

// isPlainlyEndedBy reports whether the end tag of a t ends e, the current element, and does nothing else. Most do.
func (e *element) isPlainlyEndedBy(t Tag) bool {
	return e.isA(t) && e.traits&isHTML != 0 && e.traits&(formatting|scope|tablePart) == 0 && t != Form
}

func (b *Balancer) current() *element { return &b.open[len(b.open)-1] }

// placeIn returns where new content of the open element at index i goes.
func (b *Balancer) placeIn(i int) slot {
	if b.fostering && b.open[i].traits&tableFrame != 0 {
		table := &b.open[b.findInTable(Table)]
		if table.waits {
			return table.start
		}
	}
	return b.open[i].end
}

func (b *Balancer) insertText(token Event) {
	b.insert(token, b.placeIn(len(b.open)-1))
}

// insertEmpty adds an element that has no content.
func (b *Balancer) insertEmpty(token Event) {
	at := b.placeIn(len(b.open) - 1)
	b.insert(token, at)
	token.Kind = End
	b.insert(token, at)
}

// startElement makes e a new element, and queues its two events, each before the given slot.
// It sets e in place, which is faster than a copy.
func (b *Balancer) startElement(e *element, token Event, startBefore, endBefore slot, inherited mode) {
	b.serial++
	*e = element{}
	e.Event, e.id, e.mode = token, b.serial, inherited
	if token.Namespace == InHTML {
		e.traits, e.mode = tags.traits[token.Tag], modeIn(token.Tag, inherited)
		b.count[token.Tag]++
	}
	e.waits = e.traits&formatting != 0 || e.isA(Table)
	if e.waits {
		token.flags |= pinned
	}
	e.start = b.insert(token, startBefore)
	token.Kind, token.flags = End, token.flags|pinned
	e.end = b.insert(token, endBefore)
}

func modeIn(t Tag, inherited mode) mode {
	switch t {
	case Table:
		return tableMode
	case Tbody, Thead, Tfoot:
		return sectionMode
	case Tr:
		return rowMode
	case Td, Th, Caption:
		return cellMode
	case Colgroup:
		return colgroupMode
	case Template:
		return templateMode
	}
	return inherited
}

func (b *Balancer) push(token Event) {
	if len(b.open) > maxOpen {
		b.evict()
	}
	at, inherited := b.placeIn(len(b.open)-1), b.current().mode
	b.open = append(b.open, element{})
	b.startElement(b.current(), token, at, at, inherited)
}

func (b *Balancer) pushImplied(t Tag, cause Event) {
	b.push(Event{Range: Range{cause.From, cause.From}, Kind: Start, Tag: t})
}

// evict makes room by forgetting one element in the middle, or one table with its parts.
func (b *Balancer) evict() {
	i := maxOpen / 2
	for b.open[i].traits&tablePart != 0 {
		i++
	}
	for first := true; first || b.open[i].traits&tablePart != 0; first = false {
		if b.open[i].traits&formatting != 0 {
			b.deactivate(b.open[i].id)
		}
		b.remove(i)
	}
}

// settle lets a full queue drain. At first, nothing moves out of the open elements any more: stray
// content stays in its table, and formatting becomes an element like any other. If that was not
// enough, as when it is full of the ends of evicted elements, all that is open ends.
func (b *Balancer) settle() {
	waited := false
	for i := range b.open {
		e := &b.open[i]
		if e.waits {
			waited, e.waits = true, false
			b.unpin(e.start)
			b.deactivate(e.id)
		}
	}
	if !waited {
		b.popThrough(1, Unclosed)
		b.active = b.active[:0]
	}
}

// release lets an element's events be delivered.
func (b *Balancer) release(e *element) {
	b.unpin(e.end)
	if e.waits {
		b.unpin(e.start)
	}
	if e.traits&formatting != 0 {
		i := b.activeIndex(e.id)
		if i >= 0 {
			b.active[i].open = false
		}
	}
	if e.Namespace == InHTML {
		b.count[e.Tag]--
	}
}

func (b *Balancer) pop() {
	b.release(b.current())
	b.open = b.open[:len(b.open)-1]
}

// remove takes an element off the stack. The open elements inside it stay inside it.
func (b *Balancer) remove(i int) {
	b.release(&b.open[i])
	b.open = slices.Delete(b.open, i, i+1)
}

// popThrough ends the element at index i and all above it, each with the given fault
// unless its end tag may be left out.
func (b *Balancer) popThrough(i int, fault Fault) {
	for len(b.open) > i {
		e := b.current()
		if e.traits&optionalEnd == 0 && (e.Namespace == InHTML || e.Tag == SVG || e.Tag == Math) {
			b.fault(fault, e.Event)
		}
		b.pop()
	}
}

// close ends the element at index i, and reports whether there is one: 0 stands for none.
func (b *Balancer) close(i int) bool {
	if i > 0 {
		b.popThrough(i+1, Misnested)
		b.pop()
	}
	return i > 0
}

// endImplied ends the elements whose end tags may be left out, up to one with the given tag.
func (b *Balancer) endImplied(except Tag) {
	for e := b.current(); e.traits&impliedEnd != 0 && e.Tag != except; e = b.current() {
		b.pop()
	}
}

// find returns the index of the nearest open t, or 0 if there is none or a scope boundary
// comes first. alsoBounds widens the default scope.
func (b *Balancer) find(t Tag, alsoBounds ...Tag) int {
	if b.count[t] == 0 {
		return 0
	}
	for i := len(b.open) - 1; i > 0; i-- {
		e := &b.open[i]
		if e.isA(t) {
			return i
		}
		if e.traits&scope != 0 || e.traits&special != 0 && slices.Contains(alsoBounds, e.Tag) {
			break
		}
	}
	return 0
}

// findID is find for one particular element.
func (b *Balancer) findID(id int32) int {
	for i := len(b.open) - 1; i > 0; i-- {
		if b.open[i].id == id {
			return i
		}
		if b.open[i].traits&scope != 0 {
			break
		}
	}
	return 0
}

// findInTable is find in table scope, for any of several tags.
func (b *Balancer) findInTable(anyOf ...Tag) int {
	for i := len(b.open) - 1; i > 0; i-- {
		e := &b.open[i]
		if e.traits&special != 0 && e.Namespace == InHTML {
			if slices.Contains(anyOf, e.Tag) {
				return i
			}
			if e.Tag == Table || e.Tag == Template {
				break
			}
		}
	}
	return 0
}

package markup

import "slices"

// Start tags may be copied to carry formatting on, up to reopenAllowance bytes and half the
// source's length, the latter up to maxReopened. Without a budget, one unclosed 4 KB link that
// is reopened in every paragraph turns 8 KB into 4 MB. Past the budget, formatting just ends.
const (
	reopenAllowance = 32 << 10
	maxReopened     = 1 << 20
)

// The HTML Standard's own limits on misnested formatting.
const (
	maxRepeats       = 3 // equal start tags that are active
	maxAdoptions     = 8 // blocks that one end tag moves
	maxCopiedBetween = 3 // elements around such a block that are reopened
)

// activeElement is an entry in the list of active formatting elements (HTML Standard,
// 13.2.4.3). The zero value is a marker, which formatting does not cross.
type activeElement struct {
	Event
	id   int32
	open bool
}

func (a *activeElement) isMarker() bool { return a.id == 0 }

func setsMarker(t Tag) bool { return t.is(scope) && t != Select && t != Table }

func (b *Balancer) activate(a activeElement) {
	if len(b.active) >= maxOpen {
		b.active = slices.Delete(b.active, 0, 1)
	}
	b.active = append(b.active, a)
}

func (b *Balancer) deactivate(id int32) {
	i := b.activeIndex(id)
	if i >= 0 {
		b.active = slices.Delete(b.active, i, i+1)
	}
}

func (b *Balancer) mark() { b.activate(activeElement{}) }

func (b *Balancer) clearToMarker() {
	i := len(b.active) - 1
	for i > 0 && !b.active[i].isMarker() {
		i--
	}
	b.active = b.active[:max(i, 0)]
}

func (b *Balancer) activeIndex(id int32) int {
	i := len(b.active) - 1
	for i >= 0 && b.active[i].id != id {
		i--
	}
	return i
}

// lastActive returns the index of the newest t since the last marker, or -1.
func (b *Balancer) lastActive(t Tag) int {
	for i := len(b.active) - 1; i >= 0 && !b.active[i].isMarker(); i-- {
		if b.active[i].Tag == t {
			return i
		}
	}
	return -1
}

// copyOf charges the budget for one more use of a start tag, and reports whether it covered that.
func (b *Balancer) copyOf(token Event) (Event, bool) {
	b.budget -= int(token.To-token.From) + len("</b>")
	token.flags |= reopened
	return token, b.budget >= 0
}

// reopen starts again the formatting that an enclosing element's end cut short.
func (b *Balancer) reopen() {
	first := len(b.active)
	for first > 0 && !b.active[first-1].open && !b.active[first-1].isMarker() {
		first--
	}
	// Counted from the end, since a push may evict an earlier entry.
	for left := len(b.active) - first; left > 0; left-- {
		token, isAllowed := b.copyOf(b.active[len(b.active)-left].Event)
		if !isAllowed {
			b.active = b.active[:len(b.active)-left]
			return
		}
		b.push(token)
		b.active[len(b.active)-left] = activeElement{token, b.serial, true}
	}
}

func (b *Balancer) startFormatting(token Event) {
	switch token.Tag {
	case A:
		i := b.lastActive(A)
		if i >= 0 {
			b.endOuterLink(b.active[i], token)
		}
	case Nobr:
		b.reopen()
		if b.find(Nobr) > 0 {
			b.endFormatting(token)
		}
	}
	b.reopen()
	b.push(token)
	b.limitRepeats(token)
	b.activate(activeElement{token, b.serial, true})
}

func (b *Balancer) endOuterLink(outer activeElement, inner Event) {
	if outer.open {
		b.fault(Misnested, outer.Event)
	}
	b.endFormatting(inner)
	b.deactivate(outer.id)
	i := slices.IndexFunc(b.open, func(e element) bool { return e.id == outer.id })
	if i > 0 {
		b.remove(i)
	}
}

// limitRepeats keeps at most three of a start tag active (the "Noah's Ark clause").
// Tags count as equal when they are written alike, which errs towards keeping more.
func (b *Balancer) limitRepeats(token Event) {
	repeats := 0
	for i := len(b.active) - 1; i >= 0 && !b.active[i].isMarker(); i-- {
		a := &b.active[i]
		if a.Tag == token.Tag && a.In(b.source) == token.In(b.source) {
			repeats++
			if repeats == maxRepeats {
				b.active = slices.Delete(b.active, i, i+1)
				return
			}
		}
	}
}

// endFormatting is the adoption agency algorithm. It reports whether the tag ended anything.
func (b *Balancer) endFormatting(token Event) bool {
	current := b.current()
	if current.isA(token.Tag) {
		i := b.activeIndex(current.id)
		if i < 0 || i == len(b.active)-1 { // nothing is misnested, so nothing has to move
			b.deactivate(current.id)
			b.pop()
			return true
		}
	}
	for range maxAdoptions {
		i := b.lastActive(token.Tag)
		if i < 0 {
			return b.endOther(token)
		}
		ended := b.active[i]
		if !ended.open {
			b.deactivate(ended.id)
			return true
		}
		at := b.findID(ended.id)
		if at == 0 {
			return false
		}
		inside := slices.IndexFunc(b.open[at:], func(e element) bool { return e.traits&special != 0 })
		if inside < 0 {
			b.deactivate(ended.id)
			return b.close(at)
		}
		b.fault(Misnested, ended.Event)
		b.adopt(at, at+inside)
	}
	return true
}

// adopt moves the block at stack index blockAt out of the formatting element at index at,
// and wraps the block's content in a copy of that element.
func (b *Balancer) adopt(at, blockAt int) {
	ended, block := b.open[at], b.open[blockAt]
	moved, anchor := block, ended.id // the copy takes its place in the active list after anchor
	for i, distance := blockAt-1, 1; i > at; i, distance = i-1, distance+1 {
		between := &b.open[i]
		entry := b.activeIndex(between.id)
		if entry >= 0 && distance <= maxCopiedBetween {
			if token, isAllowed := b.copyOf(between.Event); isAllowed {
				b.release(between)
				b.startElement(between, token, moved.start, b.after(moved.end), between.mode)
				b.active[entry] = activeElement{token, between.id, true}
				if moved.id == block.id {
					anchor = between.id
				}
				moved = *between
				continue
			}
		}
		b.deactivate(between.id)
		b.remove(i)
		blockAt--
	}
	b.move(moved.start, moved.end, b.placeIn(at-1))

	if token, isAllowed := b.copyOf(ended.Event); isAllowed {
		var inner element
		b.startElement(&inner, token, b.after(block.start), block.end, block.mode)
		b.open = slices.Insert(b.open, blockAt+1, inner)
		b.active = slices.Insert(b.active, b.activeIndex(anchor)+1, activeElement{token, inner.id, true})
	}
	b.deactivate(ended.id)
	b.remove(at)
}

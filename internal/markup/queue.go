package markup

// maxQueued is how many events may wait: the tags and texts inside one table or formatting
// element, and the ends of all that is open. Past it the Balancer settles for what it has seen.
const maxQueued = 60_000

// A slot is an event's place in the queue. Slot 0 joins the queue's two ends.
type slot int32

type queued struct {
	Event
	prev, next slot
}

// queue holds the events that are not yet delivered, in document order.
//
// An element enters as a pair of events, and its content is inserted before the second.
// Browsers also move content backwards: stray text to before its table, and a block out of
// misnested formatting. So an event stays pinned while anything may be put before it, and
// delivery stops at the first pinned event. In well-formed text the queue stays a few long.
type queue struct {
	slots  []queued
	free   slot
	length int
}

func (q *queue) clearQueue() {
	*q = queue{slots: append(q.slots[:0], queued{Event: Event{details: details{flags: pinned}}})}
}

func (q *queue) insert(e Event, before slot) slot {
	s := q.free
	if s != 0 {
		q.free = q.slots[s].next
	} else {
		s = slot(len(q.slots))
		if len(q.slots) == cap(q.slots) {
			// Append's own small steps would leave four times as much garbage.
			q.slots = append(make([]queued, 0, 2*len(q.slots)), q.slots...)
		}
		q.slots = q.slots[:s+1]
	}
	q.length++
	prev := q.slots[before].prev
	q.slots[s] = queued{e, prev, before}
	q.slots[prev].next, q.slots[before].prev = s, s
	return s
}

// move takes the events from first to last and puts them before another.
func (q *queue) move(first, last, before slot) {
	prev, next := q.slots[first].prev, q.slots[last].next
	q.slots[prev].next, q.slots[next].prev = next, prev
	prev = q.slots[before].prev
	q.slots[prev].next, q.slots[first].prev = first, prev
	q.slots[last].next, q.slots[before].prev = before, last
}

func (q *queue) after(s slot) slot { return q.slots[s].next }

func (q *queue) unpin(s slot) { q.slots[s].flags &^= pinned }

// take removes the first event, unless it is pinned.
func (q *queue) take() (Event, bool) {
	s := q.slots[0].next
	first := &q.slots[s]
	if first.flags&pinned != 0 {
		return Event{}, false
	}
	q.slots[0].next, q.slots[first.next].prev = first.next, 0
	first.next, q.free = q.free, s
	q.length--
	return first.Event, true
}

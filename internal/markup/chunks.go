package markup

import (
	"slices"
	"strings"
)

// A long result is kept in chunks. One buffer that grew to hold it would leave several times
// its size behind as garbage.
const (
	chunkSize = 256 << 10
	tailSize  = 4 << 10 // what stays in the buffer, for a cut to take back
)

// spill moves all but the tail of a full buffer to the chunks. Offsets count from the start of
// the buffer, so those of elements that began earlier become negative.
func (w *Writer) spill() {
	n := len(w.buf) - tailSize
	w.chunks = append(w.chunks, w.buf[:n])
	w.buf = append(make([]byte, 0, chunkSize+tailSize), w.buf[n:]...)
	w.spilled, w.room, w.boundary = w.spilled+n, w.room-n, w.boundary-n
	for i := range w.stack {
		w.stack[i].start -= n
		w.stack[i].body -= n
	}
}

// A replacement is new text for a range of the whole result.
type replacement struct {
	from, to int
	text     string
}

func (w *Writer) sizeWith(edits []replacement) int {
	size := w.spilled + len(w.buf)
	for _, e := range edits {
		size += len(e.text) - (e.to - e.from)
	}
	return size
}

// join returns the chunks and the buffer as one string, with edits that are in order.
func (w *Writer) join(edits []replacement) string {
	var b strings.Builder
	b.Grow(w.sizeWith(edits))
	at, start := 0, 0 // the offsets of what is next to copy, and of the chunk
	for _, chunk := range append(slices.Clip(w.chunks), w.buf) {
		end := start + len(chunk)
		for ; len(edits) > 0 && edits[0].from < end; edits = edits[1:] {
			b.Write(chunk[at-start : edits[0].from-start])
			b.WriteString(edits[0].text)
			at = edits[0].to
		}
		if at < end {
			b.Write(chunk[at-start:])
			at = end
		}
		start = end
	}
	return b.String()
}

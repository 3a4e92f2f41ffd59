package element

import (
	"iter"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Looking ahead is bounded, so that no repair can make the walk quadratic or hold a whole body.
const (
	maxAhead       = 1 << 15  // events at a time
	aheadPerByte   = 16       // bytes that may be looked at, for each byte of the source
	aheadAllowance = 64 << 10 // and as many as this
)

// Rules are the parts of the policy that reading depends on.
type Rules struct {
	Clean     func(string) string // removes the characters that are never written
	Functions map[string]bool     // the CSS functions that are allowed
}

// A Reader streams a body as balanced events, and lets an element look at those that follow it.
type Reader struct {
	Rules
	source string
	in     markup.Balancer

	ahead  []markup.Event // read from the balancer already; those before next are delivered
	next   int
	budget int // bytes that may still be looked at

	current, peeked Element
}

// Reset begins to read source.
func (r *Reader) Reset(source string, rules Rules) {
	r.Rules, r.source, r.ahead, r.next = rules, source, r.ahead[:0], 0
	r.budget = aheadAllowance + aheadPerByte*len(source)
	r.in.Reset(source)
}

// Balancer returns the parser, for its settings.
func (r *Reader) Balancer() *markup.Balancer { return &r.in }

// Release lets go of the source, and of every string cut from it.
func (r *Reader) Release() {
	r.source = ""
	r.in.Release()
	r.current.release()
	r.peeked.release()
}

// release clears only the buffers that this body used, which counts for a short one.
func (el *Element) release() {
	if el.reader != nil {
		clear(el.attrs[:cap(el.attrs)])
	}
	if el.style.style != "" {
		clear(el.style.declarations[:cap(el.style.declarations)])
	}
	el.reader, el.Edits, el.style.style = nil, Edits{}, ""
}

// Next returns the next event, or one of kind EOF.
func (r *Reader) Next() markup.Event {
	if r.next == len(r.ahead) {
		return r.in.Next()
	}
	r.next++
	return r.ahead[r.next-1]
}

// Skip passes over the content and the end of the element that Next has just started.
func (r *Reader) Skip() {
	for depth := 1; depth > 0; {
		depth += nesting(r.Next())
	}
}

func nesting(e markup.Event) int {
	switch e.Kind {
	case markup.Start:
		return 1
	case markup.Text:
		return 0
	}
	return -1
}

// Text returns the decoded text of an event, not yet cleaned.
func (r *Reader) Text(e markup.Event) string { return r.in.Text(e) }

// Load returns the element that an event starts, in place of the last one.
func (r *Reader) Load(e markup.Event) *Element { return r.current.load(r, e) }

// Make returns the element of a node. Findings on it are placed at the given range.
func (r *Reader) Make(n *Node, at markup.Range) *Element {
	start := markup.Event{Range: at, Kind: markup.Start, Tag: n.Tag}
	el := &Element{Event: start, reader: r, isMade: true, attrsReady: true}
	for _, a := range n.Attrs {
		el.Set(a.Name, a.Value)
	}
	return el
}

// Following yields the events after el's start tag, without consuming them: its content, its end,
// and what comes after. It stops early when the bounds on looking ahead are reached, so a caller
// must not take its end for the end of the body. It yields nothing for an element that was made or peeked at.
func (el *Element) Following() iter.Seq[markup.Event] {
	return func(yield func(markup.Event) bool) {
		r := el.reader
		if el != &r.current {
			return
		}
		if r.next > len(r.ahead)/2 {
			r.ahead, r.next = r.ahead[:copy(r.ahead, r.ahead[r.next:])], 0
		}
		for i := r.next; i-r.next < maxAhead && r.budget > 0; i++ {
			if i == len(r.ahead) {
				r.ahead = append(r.ahead, r.in.Next())
			}
			e := r.ahead[i]
			r.budget--
			if e.Kind != markup.End {
				r.budget -= int(e.To - e.From)
			}
			if !yield(e) || e.Kind == markup.EOF {
				return
			}
		}
	}
}

// Content yields the events inside el with their depth, which is 1 for its children. The last is
// el's own end, at depth 0, unless [Element.Following] stopped early.
func (el *Element) Content() iter.Seq2[markup.Event, int] {
	return func(yield func(markup.Event, int) bool) {
		el.contentReads++
		depth := 1
		for e := range el.Following() {
			step := nesting(e)
			if !yield(e, depth+min(step, 0)) {
				return
			}
			depth += step
			if depth == 0 {
				return
			}
		}
	}
}

// Holds reports whether el's content has an element that passes a test.
func (el *Element) Holds(test func(*Element) bool) bool {
	for e := range el.Content() {
		if e.Kind == markup.Start && test(el.Peek(e)) {
			return true
		}
	}
	return false
}

// Peek returns the element that a later event starts. It is valid until the next Peek, and edits to it are lost.
func (el *Element) Peek(e markup.Event) *Element { return el.reader.peeked.load(el.reader, e) }

// TextOf returns the decoded and cleaned text of a later event.
func (el *Element) TextOf(e markup.Event) string { return el.reader.Clean(el.reader.Text(e)) }

// ContentReads returns a count that grows each time that [Element.Content] is read.
func (el *Element) ContentReads() int { return el.contentReads }

// ForGood runs a test of el's content where a yes leads to an edit that stays, whatever becomes of the
// content. A second pass could only change a no, so only a no counts in [Element.ContentReads].
func (el *Element) ForGood(test func() bool) bool {
	before := el.contentReads
	if !test() {
		return false
	}
	el.contentReads = before
	return true
}

// IsMade reports whether a repair made el.
func (el *Element) IsMade() bool { return el.isMade }

package feedhtml

import (
	"slices"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// An emitter is the one door to the writer, which nothing outside this file holds. Every start
// tag passes its gate, so a mistake in the walk can lose content but cannot leave the tables.
type emitter struct {
	policy *Policy
	writer markup.Writer
}

// admits is the gate. It refuses an element, an attribute or a URL's scheme that the tables lack.
func (e *emitter) admits(t markup.Tag, attrs []markup.Attr) bool {
	rule := &elementRules[t]
	if !e.policy.writes(rule.group) {
		return false
	}
	for _, a := range attrs {
		isListed := rule.attributeIndex(a.Name) >= 0 || slices.Contains(rule.derived, a.Name) ||
			e.policy.Hold != nil && slices.Contains(rule.held, a.Name)
		if !isListed || !e.policy.allowsSchemesIn(t, a) {
			return false
		}
	}
	return true
}

// open starts an element. The Handle is zero if the gate refuses it, or if it has no place or no room.
func (e *emitter) open(t markup.Tag, attrs []markup.Attr) markup.Handle {
	if !e.admits(t, attrs) {
		return markup.Handle{}
	}
	return e.writer.Open(t, attrs...)
}

// openChoice starts an element that gives way to its fallback unless it is confirmed.
func (e *emitter) openChoice(
	t markup.Tag, attrs []markup.Attr, fallback markup.Tag, fallbackAttrs []markup.Attr,
) markup.Choice {
	if !e.admits(t, attrs) || !e.admits(fallback, fallbackAttrs) {
		return markup.Choice{}
	}
	return e.writer.OpenChoice(t, attrs, fallback, fallbackAttrs)
}

// insert writes phrasing content whole or not at all. build makes it, up to depth elements deep, through the same gate.
func (e *emitter) insert(depth int, build func(piece *emitter)) markup.Handle {
	var piece emitter
	piece.reset(e.policy, MaxSize)
	build(&piece)
	return e.writer.Insert(&piece.writer, depth)
}

// The rest write no start tag but those that the writer implies, which have no attributes.

func (e *emitter) reset(p *Policy, limit int) {
	e.policy = p
	e.writer.Reset(limit)
}

func (e *emitter) text(s string)           { e.writer.Text(s) }
func (e *emitter) gap()                    { e.writer.Gap() }
func (e *emitter) fillIfEmpty(s string)    { e.writer.FillIfEmpty(s) }
func (e *emitter) makeWay(t markup.Tag)    { e.writer.MakeWay(t) }
func (e *emitter) close(h markup.Handle)   { e.writer.Close(h) }
func (e *emitter) confirm(c markup.Choice) { e.writer.Confirm(c) }
func (e *emitter) finish() string          { return e.writer.Finish() }
func (e *emitter) size() int               { return e.writer.Size() }
func (e *emitter) release()                { e.writer.Release() }

func (e *emitter) isOpen(h markup.Handle) bool                 { return e.writer.IsOpen(h) }
func (e *emitter) stands(h markup.Handle) bool                 { return e.writer.Stands(h) }
func (e *emitter) encloses(h markup.Handle, t markup.Tag) bool { return e.writer.Encloses(h, t) }
func (e *emitter) isFull() bool                                { return e.writer.Full() }
func (e *emitter) hasChoices() bool                            { return e.writer.HasChoices() }
func (e *emitter) hasFlattened() bool                          { return e.writer.Flattened }
func (e *emitter) hasReshaped() bool                           { return e.writer.Reshaped }
func (e *emitter) contentCount() int                           { return e.writer.ContentCount() }

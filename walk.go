package feedhtml

import (
	"sync"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/repair"
	"github.com/feedhtml-go/feedhtml/internal/services"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A walker applies a policy to one body. It takes balanced events, lets the repairs edit each
// element, and then keeps, unwraps, replaces or removes it by the tables.
type walker struct {
	job
	progress

	// Buffers, which are reused for the next body.
	in     element.Reader
	out    emitter
	frames []frame       // frame 0 is the host
	attrs  []markup.Attr // what vetAttrs returned last
}

// A job is what a walk is asked to do.
type job struct {
	policy Policy
	source string
	from   Base

	table   *repair.Table  // nil if nothing is to be repaired
	options repair.Options // which of its repairs run
}

// progress is what a walk has learned so far.
type progress struct {
	base    weburl.Base
	prefix  string
	players []services.Player // those beyond the RFC's, once an iframe needs them
	repairs repair.Run
	lint    *lint.Auditor // nil unless Check is walking

	serial int32 // counts the elements of the input
	owed   int   // the ends to come of elements that maxFrames has ended early
	making int   // how many repairs deep the current element was made

	services   []Service
	image      string
	quotes     quotes
	notes      footnotes
	heldFrames int
}

// A frame is an open element of the input.
type frame struct {
	start    markup.Event
	serial   int32
	handle   markup.Handle // of what was written for it
	context  element.Context
	isItself bool // it was written with its attributes, and not replaced
	added    *element.Additions
}

const (
	// maxFrames is far deeper than anything is written. An element past it follows its parent instead.
	maxFrames = 16 * markup.MaxDepth
	// maxMaking stops repairs from repairing each other's work without end.
	maxMaking = 4
	// maxPooled is the size of buffers past which they are not worth keeping.
	maxPooled = 1 << 20
)

var walkers = sync.Pool{New: func() any { return new(walker) }}

func newWalker(j *job) (*walker, error) {
	if err := checkSize(j.source); err != nil {
		return nil, err
	}
	w := walkers.Get().(*walker)
	w.job = *j
	w.reset()
	return w, nil
}

func (w *walker) reset() {
	w.progress = progress{base: newBase(w.from, w.source), prefix: idPrefix(w.policy.IDPrefix)}
	w.frames = append(w.frames[:0], frame{})
	w.in.Reset(w.source, readingRules)
	if w.table != nil {
		w.repairs = w.table.Start(w.options)
		w.in.Balancer().EmptySelfClosed = w.options&repair.Repairs != 0
	}
}

// release returns w to the pool, where it must not keep a body, or a reader's hooks, alive.
func (w *walker) release() {
	if w.in.Retained()+w.out.retained() > maxPooled {
		return
	}
	w.job, w.progress = job{}, progress{}
	w.in.Release()
	w.out.release()
	clear(w.frames)
	clear(w.attrs[:cap(w.attrs)])
	walkers.Put(w)
}

// run walks the body until it ends or the result reaches the limit.
func (w *walker) run(limit int) Result {
	w.out.reset(&w.policy, limit)
	if w.options&repair.Repairs != 0 {
		w.step(markup.Event{Kind: markup.Start, Tag: markup.Body}) // so that a repair can look at the whole
	}
	for !w.out.isFull() && !w.base.IsOverdrawn() {
		e := w.in.Next()
		if e.Kind == markup.EOF {
			break
		}
		w.step(e)
	}
	w.notes.confirm(&w.out)
	return Result{HTML: w.out.finish(), Services: w.services, Truncated: w.out.isFull(), Image: w.image}
}

func (w *walker) step(e markup.Event) {
	switch {
	case e.Kind == markup.Text:
		w.text(e)
	case e.Kind == markup.Start:
		if len(w.frames) == maxFrames {
			w.end()
			w.owed++
		}
		if hasContent := w.start(w.in.Load(e)); !hasContent {
			w.in.Skip()
			w.leave()
		}
	case w.owed > 0 && len(w.frames) < maxFrames:
		w.owed--
	default:
		w.end()
	}
}

func (w *walker) frame() *frame { return &w.frames[len(w.frames)-1] }

func (w *walker) within(c element.Context) bool { return w.frame().context&c != 0 }

func (w *walker) text(e markup.Event) {
	text := e.In(w.source)
	if !markup.IsPlain(text) {
		text = w.cleanAndReport(w.in.Text(e), e.Range)
	}
	w.lint.Text(e.Range, text)
	w.out.text(text)
}

// start opens a frame for an element, and reports whether its content is to be walked.
func (w *walker) start(el *element.Element) (hasContent bool) {
	w.serial++
	w.frames = append(w.frames, frame{serial: w.serial, context: w.frame().context | element.ContextOf(el.Tag)})
	w.lint.Start(el)
	if len(w.policy.Extensions) > 0 && w.policy.isFallback(el) {
		return false
	}
	if w.making < maxMaking {
		w.repairs.Edit(el, view{w})
	}
	f := w.frame()
	f.start, f.added, f.context = el.Event, el.Added, f.context|element.ContextOf(el.Tag)
	if el.Added == nil {
		return w.decide(el)
	}
	w.add(el.Added.Before)
	if hasContent = w.decide(el); hasContent {
		w.add(el.Added.First)
	}
	return hasContent
}

// decide writes what the policy makes of a start tag, and reports whether the content is to be walked.
func (w *walker) decide(el *element.Element) (hasContent bool) {
	switch w.policy.fateOf(el) {
	case element.Remove:
		w.lint.Removed(el)
		return false
	case element.Unwrap:
		w.lint.Unwrapped(el)
		w.noteConcealment(el)
		w.keepTarget(el)
	case element.Keep:
		if w.policy.NoStyles && el.CSS("display") == "none" {
			return false // without its style it would be seen
		}
		w.noteConcealment(el)
		w.keep(el)
	}
	if el.Tag.IsBlock() && !w.frame().handle.Written() {
		w.out.gap()
	}
	return !el.Is(markup.Iframe) // no browser shows what is in one
}

func (w *walker) keep(el *element.Element) {
	switch {
	case el.Namespace == markup.InMathML:
		w.open(el, mathTag(el.Tag), w.vetAttrs(el, mathTag(el.Tag)))
	case el.Tag == markup.A:
		w.link(el)
	case el.Tag == markup.Img:
		w.img(el)
	case el.Tag == markup.Source, el.Tag == markup.Track:
		w.mediaSource(el)
	case el.Tag == markup.Audio, el.Tag == markup.Video:
		w.media(el)
	case el.Tag == markup.Iframe:
		w.iframe(el)
	case el.Tag == markup.Blockquote:
		w.blockquote(el)
	default:
		w.open(el, el.Tag, w.vetAttrs(el, el.Tag))
	}
}

// open writes the start tag of the current element, and reports whether it could.
func (w *walker) open(el *element.Element, t markup.Tag, attrs []markup.Attr) bool {
	return w.opened(el, w.out.open(t, attrs), attrs)
}

// opened records that the current element was written as h, if it was.
func (w *walker) opened(el *element.Element, h markup.Handle, attrs []markup.Attr) bool {
	if w.out.hasFlattened() {
		w.lint.Report(lint.TooDeep, el.Range)
	}
	if !h.Written() {
		return false
	}
	f := w.frame()
	f.handle, f.isItself = h, true
	if w.policy.Footnotes {
		w.notes.noteID(attrs, h)
	}
	w.lint.Kept(el, attrs)
	return true
}

// replace writes a bare span in place of the current element, as the RFC says for a disallowed URL.
func (w *walker) replace() { w.frame().handle = w.out.open(markup.Span, nil) }

// end ends the current element, whose content was walked.
func (w *walker) end() {
	if added := w.frame().added; added != nil {
		w.add(added.Last)
	}
	t := w.frame().start.Tag
	if t == markup.Blockquote {
		w.endQuote()
	}
	if t.IsBlock() && !w.out.isOpen(w.frame().handle) {
		w.out.gap()
	}
	w.leave()
}

// leave pops the current frame, and ends what was written for it.
func (w *walker) leave() {
	f := w.frame()
	w.lint.End(f.start)
	w.out.close(f.handle)
	added := f.added
	f.added = nil
	w.frames = w.frames[:len(w.frames)-1]
	if added != nil {
		w.add(added.After)
	}
}

// add walks nodes that were made for the current element, as if the feed had written them.
func (w *walker) add(nodes []element.Node) {
	w.making++
	w.walkNodes(nodes)
	w.making--
}

func (w *walker) walkNodes(nodes []element.Node) {
	for i := range nodes {
		switch n := &nodes[i]; {
		case n.IsGap():
			w.out.gap()
		case n.Tag == markup.Unknown:
			w.out.text(cleanLine(n.Text))
		case w.start(w.in.Make(n, w.frame().start.Range)):
			w.walkNodes(n.Children)
			w.end()
		default:
			w.leave()
		}
	}
}

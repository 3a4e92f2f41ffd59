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
	in      element.Reader
	repairs repair.Run
	out     emitter
	stack   []openElement // entry 0 stands for the host
	attrs   []markup.Attr // what vetAttrs returned last
}

// A job is what a walk is asked to do.
type job struct {
	policy Policy
	source string
	size   int // of the body, which source is until a result is walked again
	from   Base

	table   *repair.Table  // nil if nothing is to be repaired
	options repair.Options // which of its repairs run
}

// progress is what a walk has learned so far.
type progress struct {
	parsedBase    weburl.Base
	hasParsedBase bool

	urlBudget urlBudget
	prefix    string
	players   []services.Player // those beyond the RFC's, once an iframe needs them
	lint      *lint.Auditor     // nil unless Check is walking

	serial      int32 // counts the elements of the input
	pendingEnds int   // the ends to come of elements that maxOpen has ended early
	repairDepth int   // how many repairs deep the current element was made

	// seen has every context that an element has had.
	seen element.Context
	// isUnsettled is set once content that an element was styled to suit is not written as it was.
	isUnsettled bool

	services   []Service
	image      string
	quotes     quotes
	notes      footnotes
	heldFrames int
}

// An openElement is an element of the input whose end is still to come.
type openElement struct {
	start    markup.Event
	serial   int32
	handle   markup.Handle // of what was written for it
	context  element.Context
	isItself bool // it was written with its attributes, and not replaced
	added    *element.Additions
}

const (
	// maxOpen is far deeper than anything is written. An element past it follows its parent instead.
	maxOpen = 16 * markup.MaxDepth
	// maxRepairDepth stops repairs from repairing each other's work without end.
	maxRepairDepth = 4
	// maxPooled is the size of a body and its URLs past which its buffers are too large to keep.
	maxPooled = 256 << 10
)

var walkers = sync.Pool{New: func() any { return new(walker) }}

func newWalker(j *job) (*walker, error) {
	if err := checkSize(j.source); err != nil {
		return nil, err
	}
	w := walkers.Get().(*walker)
	w.job = *j
	w.size = len(j.source)
	w.reset()
	return w, nil
}

func (w *walker) reset() {
	w.progress = progress{
		urlBudget: newURLBudget(w.source, w.from),
		prefix:    idPrefix(w.policy.IDPrefix),
	}
	w.stack = append(w.stack[:0], openElement{})
	w.in.Reset(w.source, readingRules)
	w.in.Balancer().EmptySelfClosed = w.options&repair.Repairs != 0
	w.repairs.Reset(w.table, w.options)
}

// restart begins another walk of the same job, on the given source.
func (w *walker) restart(source string) {
	w.source = source
	w.reset()
}

// release returns w to the pool, where it must not keep a body, or a reader's hooks, alive.
func (w *walker) release() {
	if w.size+w.urlBudget.used > maxPooled {
		return
	}
	w.repairs.Release()
	w.job, w.progress = job{}, progress{}
	w.in.Release()
	w.out.release()
	clear(w.stack)
	clear(w.attrs[:cap(w.attrs)])
	walkers.Put(w)
}

// run walks the body until it ends or the result reaches the limit.
func (w *walker) run(limit int) (Result, error) {
	w.out.reset(&w.policy, limit)
	if w.options&repair.Repairs != 0 {
		w.step(markup.Event{Kind: markup.Start, Tag: markup.Body}) // so that a repair can look at the whole
	}
	for !w.out.isFull() && !w.urlBudget.isSpent() {
		e := w.in.Next()
		if e.Kind == markup.EOF {
			break
		}
		w.step(e)
	}
	if w.urlBudget.isSpent() {
		return Result{}, w.urlBudget.err()
	}
	w.notes.confirm(&w.out)
	if w.lint != nil { // Check needs only the size of the markup, and a copy would double its memory
		return Result{Truncated: w.out.isFull()}, nil
	}
	return Result{HTML: w.out.finish(), Services: w.services, Truncated: w.out.isFull(), Image: w.image}, nil
}

func (w *walker) step(e markup.Event) {
	switch {
	case e.Kind == markup.Text:
		w.text(e)
	case e.Kind == markup.Start:
		if len(w.stack) == maxOpen {
			w.end()
			w.pendingEnds++
		}
		hasContent := w.start(w.in.Load(e))
		if !hasContent {
			w.in.Skip()
			w.leave()
		}
	case w.pendingEnds > 0 && len(w.stack) < maxOpen:
		w.pendingEnds--
	default:
		w.end()
	}
}

func (w *walker) current() *openElement { return &w.stack[len(w.stack)-1] }

func (w *walker) within(c element.Context) bool { return w.current().context&c != 0 }

func (w *walker) text(e markup.Event) {
	text := e.In(w.source)
	if !markup.IsPlain(text) {
		text = w.cleanAndReport(w.in.Text(e), e.Range)
	}
	w.lint.Text(e.Range, text)
	w.out.text(text)
}

// start pushes an element, and reports whether its content is to be walked.
func (w *walker) start(el *element.Element) (hasContent bool) {
	tag, around := el.Tag, w.current().context
	w.serial++
	w.stack = append(w.stack, openElement{})
	opened := w.current() // set in place, which is faster than a copy
	opened.serial, opened.context = w.serial, around|element.ContextOf(tag)
	w.lint.Start(el)
	if len(w.policy.Extensions) == 0 || !w.policy.isFallback(el) {
		w.applyRepairs(el)
		hasContent = w.write(el)
	}
	isChanged := !w.current().isItself || !hasContent || el.Tag != tag || el.Added != nil || el.Resized
	if isChanged && around&element.InFitted != 0 {
		w.isUnsettled = true
	}
	return hasContent
}

func (w *walker) applyRepairs(el *element.Element) {
	if w.repairDepth < maxRepairDepth {
		w.repairs.Edit(el, view{w})
	}
	current := w.current()
	current.start, current.added = el.Event, el.Added
	current.context |= element.ContextOf(el.Tag) // it may have been renamed
	if el.FitsContent {
		current.context |= element.InFitted
	}
	w.seen |= current.context
}

// write is decide, with the nodes that repairs have put before el and at the start of its content.
func (w *walker) write(el *element.Element) (hasContent bool) {
	if el.Added == nil {
		return w.decide(el)
	}
	w.add(el.Added.Before)
	hasContent = w.decide(el)
	if hasContent {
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
	if el.Tag.IsBlock() && !w.current().handle.Written() {
		w.out.gap()
	}
	return !el.Is(markup.Iframe) // no browser shows what is in one
}

func (w *walker) keep(el *element.Element) {
	switch {
	case el.Namespace == markup.InMathML:
		w.open(el, mathTag(el.Tag), w.vetAttrs(el, mathTag(el.Tag)))
	case el.Tag == markup.A:
		w.keepLink(el)
	case el.Tag == markup.Img:
		w.keepImage(el)
	case el.Tag == markup.Source, el.Tag == markup.Track:
		w.keepSource(el)
	case el.Tag == markup.Audio, el.Tag == markup.Video:
		w.keepMedia(el)
	case el.Tag == markup.Iframe:
		w.keepIframe(el)
	case el.Tag == markup.Blockquote:
		w.keepQuote(el)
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
	f := w.current()
	f.handle, f.isItself = h, true
	if w.policy.Footnotes {
		w.notes.noteID(attrs, h)
	}
	w.lint.Kept(el, attrs)
	return true
}

// replaceWithSpan writes a bare span in place of the current element, as the RFC says for a disallowed URL.
func (w *walker) replaceWithSpan() { w.current().handle = w.out.open(markup.Span, nil) }

// end ends the current element, whose content was walked.
func (w *walker) end() {
	added := w.current().added
	if added != nil {
		w.add(added.Last)
	}
	t := w.current().start.Tag
	if t == markup.Blockquote {
		w.endQuote()
	}
	if t.IsBlock() && !w.out.isOpen(w.current().handle) {
		w.out.gap()
	}
	w.leave()
}

// leave pops the current element, and ends what was written for it.
func (w *walker) leave() {
	f := w.current()
	w.lint.End(f.start)
	w.out.close(f.handle)
	added := f.added
	f.added = nil
	w.stack = w.stack[:len(w.stack)-1]
	if added != nil {
		w.add(added.After)
	}
}

// add walks nodes that were made for the current element, as if the feed had written them.
func (w *walker) add(nodes []element.Node) {
	w.repairDepth++
	w.walkNodes(nodes)
	w.repairDepth--
}

func (w *walker) walkNodes(nodes []element.Node) {
	for i := range nodes {
		n := &nodes[i]
		switch {
		case n.IsGap():
			w.out.gap()
		case n.Tag == markup.Unknown:
			w.out.text(cleanLine(n.Text))
		case w.start(w.in.Make(n, w.current().start.Range)):
			w.walkNodes(n.Children)
			w.end()
		default:
			w.leave()
		}
	}
}

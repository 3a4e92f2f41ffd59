package feedhtml

import (
	"sync"

	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A walker applies a policy to one body: it takes balanced events, decides for each element
// whether to keep, unwrap, replace or remove it, and tells the writer.
type walker struct {
	policy Policy
	source string
	base   weburl.Base
	prefix string
	steps  []*step
	audit  *audit // nil unless Check is walking

	in     markup.Balancer
	out    markup.Writer
	el     element // the element that started last
	frames []frame // the open elements of the input; frame 0 is the host
	kept   []markup.Attr

	players  []player // Policy.addedPlayers, once an iframe needs them
	services []Service
	quotes   []openQuote
	lastLink string
	links    int // counts the links written
	standIn  int // Writer.Shown after the last link that stands in for an embed

	notes footnotes
	twin  twin
	tones tones
}

type frame struct {
	handle  markup.Handle
	context context
}

var walkers = sync.Pool{New: func() any { return new(walker) }}

// maxPooled is the size of body or result past which a walker's buffers are not worth keeping.
const maxPooled = 1 << 20

func newWalker(p *Policy, body string, base Base) (*walker, error) {
	if err := checkSize(body); err != nil {
		return nil, err
	}
	w := walkers.Get().(*walker)
	w.reset(p, body, base)
	return w, nil
}

func (w *walker) reset(p *Policy, body string, base Base) {
	*w = walker{
		policy: *p,
		source: body,
		base:   weburl.NewBase(clean(base.FeedURL), clean(base.Link)),
		prefix: idPrefix(p.IDPrefix),
		steps:  w.steps[:0],
		in:     w.in,
		out:    w.out,
		el:     element{source: w.el.source, style: w.el.style},
		frames: append(w.frames[:0], frame{}),
		kept:   w.kept,
	}
	w.addSteps()
	w.in.Reset(body)
}

func (w *walker) release() {
	if len(w.source) <= maxPooled && w.out.Len() <= maxPooled {
		walkers.Put(w)
	}
}

// run walks the body until it ends or the result reaches the limit.
func (w *walker) run(limit int) Result {
	w.out.Reset(limit)
	for !w.out.Full() && !w.overspent() {
		switch e := w.in.Next(); e.Kind {
		case markup.Text:
			w.text(e)
		case markup.Start:
			w.start(e)
		case markup.End:
			w.end(e)
		case markup.EOF:
			return w.result()
		}
	}
	return w.result()
}

// overspent reports whether relative URLs have copied more of the base than a result may hold.
func (w *walker) overspent() bool { return w.base.Lent > MaxSize }

func (w *walker) result() Result {
	w.notes.confirm(&w.out)
	return Result{HTML: w.out.Finish(), Services: w.services, Truncated: w.out.Full()}
}

func (w *walker) frame() *frame { return &w.frames[len(w.frames)-1] }

func (w *walker) within(c context) bool { return w.frame().context&c != 0 }

func (w *walker) text(e markup.Event) {
	text := e.In(w.source)
	if !markup.IsPlain(text) {
		text = w.clean(w.in.Text(e), e.Range)
	}
	if w.audit != nil {
		w.adviseText(e, text)
	}
	w.out.Text(text)
}

func (w *walker) start(e markup.Event) {
	el := w.load(e)
	w.frames = append(w.frames, frame{context: w.frame().context | elementRules[e.Tag].context})
	for _, s := range w.steps {
		if s.before != nil && s.before(w, el) {
			return
		}
	}
	switch w.policy.fateOf(e) {
	case keep:
		w.keep(el)
	case unwrap:
		w.reportUnwrapped(el)
	case remove:
		w.reportRemoved(el)
		w.skip()
		return
	}
	if e.Tag.IsBlock() && !w.frame().handle.Written() {
		w.out.Gap()
	}
}

func (w *walker) keep(el *element) {
	switch {
	case el.Namespace == markup.InMathML:
		w.math(el)
	case el.Tag == markup.A:
		w.link(el)
	case el.Tag == markup.Img:
		w.image(el)
	case el.Tag == markup.Source, el.Tag == markup.Track:
		w.mediaSource(el)
	case el.Tag == markup.Audio, el.Tag == markup.Video:
		w.media(el)
	case el.Tag == markup.Iframe:
		w.iframe(el)
	case el.Tag == markup.Blockquote:
		w.blockquote(el)
	default:
		w.open(el.Tag, w.allowedAttrs(el))
	}
}

func (w *walker) allowedAttrs(el *element) []markup.Attr {
	return w.vetAttrs(el, elementRules[el.Tag].attributes)
}

// open writes the start tag of the current element, and reports whether it could.
func (w *walker) open(t markup.Tag, attrs []markup.Attr) bool {
	return w.opened(w.out.Open(t, attrs...), attrs)
}

func (w *walker) opened(h markup.Handle, attrs []markup.Attr) bool {
	if w.out.Flattened {
		w.reportOnce(lint.TooDeep, w.el.Range)
	}
	if !h.Written() {
		return false
	}
	w.frame().handle = h
	for _, s := range w.steps {
		if s.after != nil {
			s.after(w, &w.el, attrs)
		}
	}
	return true
}

// replace writes a bare span in place of the current element, as the RFC says for a disallowed URL.
func (w *walker) replace() { w.frame().handle = w.out.Open(markup.Span) }

// skip passes over the rest of the current element, and ends what was written for it.
// It returns the source of the element's content.
func (w *walker) skip() string {
	end := max(w.in.Skip(), w.el.To)
	w.leave()
	return w.source[w.el.To:end]
}

func (w *walker) end(e markup.Event) {
	for _, s := range w.steps {
		if s.end != nil {
			s.end(w, e)
		}
	}
	if e.Tag == markup.Blockquote {
		w.endQuote()
	}
	if !w.leave() && e.Tag.IsBlock() {
		w.out.Gap()
	}
}

// leave pops the current frame, and reports whether that wrote an end tag.
func (w *walker) leave() bool {
	h := w.frame().handle
	w.frames = w.frames[:len(w.frames)-1]
	return w.out.Close(h)
}

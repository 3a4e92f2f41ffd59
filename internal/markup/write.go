package markup

// An Attr is an attribute to write. Name must come from code, never from input.
type Attr struct{ Name, Value string }

// A Handle names an element that a Writer has opened. The zero Handle names none.
type Handle struct{ depth, id int32 }

// Written reports whether h names an element.
func (h Handle) Written() bool { return h.id != 0 }

type entry struct {
	tag         Tag
	within      nesting // what this element's content is inside of
	implied     bool
	id          int32
	start, body int // the offsets of its start tag and of its content
	choice      int // its index in Writer.choices, plus one
	filler      string
	contents    int // Writer.contents when it got its filler
}

// A stack is the open elements. Entry 0 stands for the host.
type stack []entry

func (s stack) top() *entry { return &s[len(s)-1] }

// A Writer builds markup that is balanced and that a browser parses to the tree that was
// written, whatever it is asked to write. It adds or ends elements where that takes it.
type Writer struct {
	chunks     [][]byte // the start of a long result
	spilled    int      // their length
	buf        []byte
	stack      stack
	choices    []choice
	serial     int32
	room       int  // the limit, less what is set aside for end tags and choices
	gap        bool // a space is due before the next inline content
	boundary   int  // the offset at which the last tag of a block ends
	contents   int
	hasChoices bool
	full       bool
	// Flattened is set once an element had to be ended to stay within MaxDepth.
	Flattened bool
	// Reshaped is set once an element had to be added, or ended early, for any reason.
	Reshaped bool
}

// Reset begins a result of at most limit bytes.
func (w *Writer) Reset(limit int) {
	*w = Writer{buf: w.buf[:0], stack: append(w.stack[:0], entry{}), choices: w.choices[:0], room: limit}
}

// Full reports whether something did not fit. From then on nothing more is written.
func (w *Writer) Full() bool { return w.full }

// Release lets go of every string that w was given. Reset it before the next use.
func (w *Writer) Release() {
	w.chunks = nil
	clear(w.stack[:cap(w.stack)])
	clear(w.choices[:cap(w.choices)])
}

// ContentCount returns how many texts, images and players are written so far.
func (w *Writer) ContentCount() int { return w.contents }

// FillIfEmpty gives the element that was just opened a text, should it end with nothing shown.
// The text is kept apart from the words around it.
func (w *Writer) FillIfEmpty(text string) {
	e := w.top()
	if text != "" && e.start > w.boundary && !IsSpace(w.buf[e.start-1]) {
		text = " " + text
	}
	e.filler, e.contents = text, w.contents
}

// Open starts an element. It returns the zero Handle if t can have no place here, or does not fit.
// A void element or an iframe is complete at once.
func (w *Writer) Open(t Tag, attrs ...Attr) Handle {
	if !w.MakeWay(t) {
		return Handle{}
	}
	return w.open(t, attrs, 0)
}

// open writes a start tag, and sets aside room for the end tag and extra bytes more.
func (w *Writer) open(t Tag, attrs []Attr, extra int) Handle {
	if w.full {
		return Handle{}
	}
	start := len(w.buf)
	if t.is(block) {
		w.gap = false
	}
	w.fillGap()
	w.buf = appendStartTag(w.buf, t, attrs)
	if !t.is(void) {
		extra += endTagLength(t)
	}
	if len(w.buf)+extra > w.room {
		w.cut(start)
		return Handle{}
	}
	w.room -= extra
	if t.is(block) {
		w.boundary = len(w.buf)
	}
	if t.is(embedded) {
		w.contents++
	}
	w.serial++
	h := Handle{int32(len(w.stack)), w.serial}
	if !t.is(void) {
		within := w.top().within.enter(t)
		w.stack = append(w.stack, entry{})
		e := w.top() // set in place, which is faster than a copy
		e.tag, e.within, e.id, e.start, e.body = t, within, h.id, start, len(w.buf)
		if t.is(rawText) {
			w.pop()
		}
	}
	return h
}

// IsOpen reports whether h's element can still take content.
func (w *Writer) IsOpen(h Handle) bool {
	return h.Written() && int(h.depth) < len(w.stack) && w.stack[h.depth].id == h.id
}

// Close ends h's element and all inside it, and reports whether it was open.
func (w *Writer) Close(h Handle) bool {
	open := w.IsOpen(h)
	for open && len(w.stack) > int(h.depth) {
		w.pop()
	}
	return open
}

func (w *Writer) top() *entry { return w.stack.top() }

func (w *Writer) pop() {
	e := w.top()
	if e.filler != "" && e.contents == w.contents && !w.full {
		filled := appendEscaped(w.buf, e.filler, false)
		w.full = len(filled) > w.room
		if !w.full {
			w.buf, w.gap = filled, true
			w.contents++
		}
	}
	if e.choice > 0 {
		w.choices[e.choice-1].end = w.spilled + len(w.buf)
	}
	w.buf = appendEndTag(w.buf, e.tag)
	if e.tag.is(block) {
		w.gap, w.boundary = false, len(w.buf)
	}
	w.room += endTagLength(e.tag)
	w.stack = w.stack[:len(w.stack)-1]
}

// Gap keeps what was written apart from what follows, with white space if nothing else does.
func (w *Writer) Gap() {
	w.gap = len(w.buf) > w.boundary && !IsSpace(w.buf[len(w.buf)-1])
}

func (w *Writer) fillGap() {
	switch {
	case !w.gap:
	case w.top().within&inPre != 0:
		w.buf = append(w.buf, '\n')
	default:
		w.buf = append(w.buf, ' ')
	}
	w.gap = false
}

// Text writes s as text. s must be valid UTF-8, without NUL or carriage returns.
func (w *Writer) Text(s string) {
	if s == "" || w.full {
		return
	}
	blank := IsBlank(s)
	if !blank && !w.MakeWay(Unknown) {
		return
	}
	start := len(w.buf)
	if s[0] == '\n' || s[0] == ' ' && w.top().within&inPre == 0 {
		w.gap = false
	}
	w.fillGap()
	top := w.top()
	if top.tag == Pre && top.body == len(w.buf) && s[0] == '\n' {
		w.buf = append(w.buf, '\n') // a parser drops the first
	}
	before := len(w.buf)
	w.buf = appendEscaped(w.buf, s, false)
	if len(w.buf) > w.room {
		w.buf = w.buf[:before]
		w.cutText(s, start)
	}
	if !blank {
		w.contents++
	}
}

// Insert writes a finished piece of phrasing content, whole or not at all.
// The piece may hold a link, and be up to depth elements deep. Its Handle is never open.
func (w *Writer) Insert(piece *Writer, depth int) Handle {
	if !w.makeWay(A, depth) {
		return Handle{}
	}
	start := len(w.buf)
	w.fillGap()
	w.buf = append(w.buf, piece.Finish()...)
	if len(w.buf) > w.room {
		w.cut(start)
		return Handle{}
	}
	w.contents++
	w.serial++
	return Handle{int32(len(w.stack)), w.serial}
}

// closeAll ends what is open, and returns the replacements that the result needs.
func (w *Writer) closeAll() []replacement {
	for len(w.stack) > 1 {
		w.pop()
	}
	return w.fallbacks()
}

// Size ends what is open and returns the size of the markup.
func (w *Writer) Size() int { return w.sizeWith(w.closeAll()) }

// Finish ends what is open and returns the markup.
func (w *Writer) Finish() string {
	edits := w.closeAll()
	if edits != nil || w.chunks != nil {
		return w.join(edits)
	}
	return string(w.buf)
}

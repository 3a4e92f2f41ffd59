package markup

// MaxDepth is how deep written elements nest. Browsers flatten at 512, and the reader's
// page needs some of that. An element that would lie deeper follows its parent instead.
const MaxDepth = 256

// nesting is what a place in the output is inside of, as far as a parser's rules ask.
type nesting uint8

const (
	inParagraph   nesting = 1 << iota // a block would end the p
	inLink                            // an a would end the a
	inList                            // an li has a list, and no li to end
	inDefinitions                     // the same for dt and dd
	inRuby
	inPre
)

func (n nesting) enter(t Tag) nesting {
	switch t {
	case P:
		return n | inParagraph
	case A:
		return n | inLink
	case Ul, Ol:
		return n | inList
	case Li:
		return n &^ inList
	case Dl:
		return n | inDefinitions
	case Dd, Dt:
		return n &^ inDefinitions
	case Ruby:
		return n | inRuby
	case Pre:
		return n | inPre
	case Td, Th, Caption:
		return n & inPre
	}
	return n
}

// MakeWay ends and adds elements until a t may be opened, and reports whether one can be.
// Unknown stands for text. Open calls it.
func (w *Writer) MakeWay(t Tag) bool { return w.makeWay(t, 1) }

func (w *Writer) makeWay(t Tag, depth int) bool {
	if len(w.buf) >= chunkSize {
		w.spill()
	}
	// Most of a post is text, inline elements and paragraphs, which nothing stands in the way of.
	top := w.top()
	isOrdinary := !t.is(closesP | tablePart | mathML | impliedEnd)
	switch t {
	case A:
		isOrdinary = top.within&inLink == 0
	case P, Div:
		isOrdinary = top.within&inParagraph == 0
	}
	holdsAnything := !top.tag.is(tableFrame|mathML) && top.tag != Colgroup && !top.implied
	if isOrdinary && holdsAnything && len(w.stack)-1+depth <= MaxDepth {
		return !w.full
	}
	if w.full || !w.admits(t) {
		return false
	}
	if t.is(mathML) && t != Math {
		return len(w.stack) <= MaxDepth
	}
	stay, parents, flattened := w.wayFor(t, depth)
	w.Flattened = w.Flattened || flattened
	w.Reshaped = w.Reshaped || stay < len(w.stack) || len(parents) > 0
	for len(w.stack) > stay {
		w.pop()
	}
	for _, parent := range parents {
		if w.open(parent, nil, 0).Written() {
			w.top().implied = true
		}
	}
	return !w.full
}

// Encloses reports whether a t would be written inside h's element. It changes nothing.
func (w *Writer) Encloses(h Handle, t Tag) bool {
	if !w.IsOpen(h) || !w.admits(t) || t.is(mathML) && t != Math {
		return w.IsOpen(h)
	}
	stay, _, _ := w.wayFor(t, 1)
	return int(h.depth) < stay
}

// wayFor returns how many entries of the stack stay open before a t that is depth elements deep,
// which elements must then be opened, and whether any has to end only to stay within MaxDepth.
func (w *Writer) wayFor(t Tag, depth int) (stay int, parents []Tag, flattened bool) {
	switch t {
	case Table:
		depth += 3 // for a section, a row and a cell
	case Unknown:
		depth = 0
	}
	for open := w.stack; ; flattened = true {
		for open.mustEndBefore(t) {
			open = open[:len(open)-1]
		}
		parents = open.parentsFor(t)
		if len(open)-1+len(parents)+depth <= MaxDepth {
			return len(open), parents, flattened
		}
		for open = open[:len(open)-1]; open.top().tag.is(tableFrame); {
			open = open[:len(open)-1]
		}
	}
}

// admits keeps HTML out of MathML and MathML out of HTML: that border is where parsers differ.
func (w *Writer) admits(t Tag) bool {
	parent := w.top().tag
	switch {
	case t == Unknown:
		return true
	case t.is(mathML) && t != Math:
		return parent.is(mathML) && !parent.is(mathToken)
	}
	return !parent.is(mathML)
}

// mustEndBefore reports whether the innermost open element cannot hold a t.
func (s stack) mustEndBefore(t Tag) bool {
	top := s.top()
	switch {
	case top.implied && top.tag == Ul:
		return t != Li
	case top.implied && top.tag == Dl:
		return t != Dd && t != Dt
	case top.implied && top.tag == Span, top.tag == Colgroup && t != Col:
		return true
	case t.is(tablePart):
		return len(s) > 1 && !holdsPart(top.tag, t) &&
			(top.tag.is(tablePart) || top.within&inParagraph != 0 || s.inCell())
	case t.is(closesP):
		return top.within&inParagraph != 0
	case t == A:
		return top.within&inLink != 0 && !top.tag.is(tableFrame)
	case t == Rt || t == Rp:
		return top.within&inRuby != 0 && top.tag.is(impliedEnd)
	}
	return false
}

func (s stack) inCell() bool {
	for i := len(s) - 1; i > 0; i-- {
		if s[i].tag.is(cell) {
			return true
		}
	}
	return false
}

// holdsPart reports whether a table part can go in parent, directly or under implied elements.
func holdsPart(parent, part Tag) bool {
	switch {
	case parent == Colgroup:
		return part == Col
	case parent == Tr:
		return part == Td || part == Th
	case isSection(parent):
		return part == Tr || part == Td || part == Th
	}
	return parent == Table
}

var (
	toCell       = []Tag{Table, Tbody, Tr, Td}
	toColumn     = []Tag{Table, Colgroup}
	toItem       = []Tag{Table, Tbody, Tr, Td, Ul}
	toDefinition = []Tag{Table, Tbody, Tr, Td, Dl}
	toHeading    = []Tag{Span} // a heading would end the heading that it is directly in
)

// parentsFor returns the elements that must come between the innermost open one and a t.
func (s stack) parentsFor(t Tag) []Tag {
	top := s.top()
	const table, section, row, cell = 1, 2, 3, 4 // how many elements of toCell lead to each
	have := 0
	switch {
	case top.tag == Table:
		have = table
	case isSection(top.tag), top.tag == Colgroup:
		have = section
	case top.tag == Tr:
		have = row
	case !t.is(tablePart):
		have = cell
	}
	switch {
	case t == Li && (have < cell || top.within&inList == 0):
		return toItem[have:]
	case (t == Dd || t == Dt) && (have < cell || top.within&inDefinitions == 0):
		return toDefinition[have:]
	case t.is(heading) && top.tag.is(heading):
		return toHeading
	case !t.is(tablePart):
		return toCell[have:]
	case t == Td || t == Th:
		return toCell[have:row]
	case t == Tr:
		return toCell[have:section]
	case t == Col:
		return toColumn[have:]
	}
	return toCell[have:table]
}

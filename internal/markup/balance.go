package markup

import "strings"

// A Balancer reads HTML as a browser reads the content of a div, with scripting off
// (HTML Standard, 13.2.6), and streams it as events. Every Start has its End.
type Balancer struct {
	scanner
	queue
	open      []element
	active    []activeElement
	scratch   []SourceAttr
	serial    int32      // the id of the newest element
	form      int32      // the id of the form that is open, if any
	count     [256]int16 // how many HTML elements of each tag are open
	budget    int        // bytes of start tags that may still be reopened
	fostering bool       // content that does not belong in a table is being inserted
	afterPre  bool       // a line feed here is not content
	done      bool
}

// Reset begins to read source, which must be under 2 GiB.
func (b *Balancer) Reset(source string) {
	*b = Balancer{
		scanner: scanner{source: source},
		queue:   b.queue,
		open:    append(b.open[:0], element{Event: Event{Tag: HTML}}),
		active:  b.active[:0],
		scratch: b.scratch,
		budget:  reopenAllowance + min(len(source)/2, maxReopened),
	}
	b.clearQueue()
}

// Release lets go of the source and of every string cut from it, so that a Balancer in a pool
// keeps no input alive. It keeps the buffers.
func (b *Balancer) Release() {
	b.scanner = scanner{}
	clear(b.scratch[:cap(b.scratch)])
}

// OnFault has report called for each fault in the source, until the next Reset.
func (b *Balancer) OnFault(report func(Fault, Event)) { b.onFault = report }

// Next returns the next event, or one of kind EOF.
func (b *Balancer) Next() Event {
	for {
		e, ok := b.take()
		if ok || b.done {
			return e
		}
		if b.length > maxQueued && b.raw.Kind != Start {
			b.settle()
			continue
		}
		token := b.scan(b.current().Namespace != InHTML)
		if b.afterPre && token.Kind == Text {
			token.From += int32(lineEndLength(token.In(b.source)))
		}
		b.afterPre = false
		if b.passesThrough(token) {
			return token
		}
		b.step(token)
	}
}

// Skip passes over the content and the End of the element that Next has just started.
// It returns the source offset at which the last thing in the element ends.
func (b *Balancer) Skip() (end int32) {
	for depth := 1; depth > 0; {
		e := b.Next()
		switch e.Kind {
		case Start:
			depth++
		case End, EOF:
			depth--
		}
		end = max(end, e.To)
	}
	return end
}

// Text returns the decoded content of a Text event.
func (b *Balancer) Text(e Event) string {
	if e.flags&literal != 0 {
		return decode(e.In(b.source), inLiteral)
	}
	return decode(e.In(b.source), inText)
}

// Name returns the lower-case name of an element, known or not.
func (b *Balancer) Name(e Event) string {
	if e.Tag != Unknown {
		return e.Tag.String()
	}
	return Lower(tagName(e.In(b.source)))
}

// AppendAttrs appends the attributes of an element, repeats included, up to MaxAttrs.
func (b *Balancer) AppendAttrs(attrs []SourceAttr, e Event) []SourceAttr {
	return appendAttrs(attrs, b.source, e.Range)
}

func (b *Balancer) attr(e Event, name string) (value string, ok bool) {
	b.scratch = b.AppendAttrs(b.scratch[:0], e)
	a := Find(b.scratch, name)
	if a != nil {
		return Lower(a.Value()), true
	}
	return "", false
}

// passesThrough reports whether a token is text that would be queued only to be taken at once, as most is.
func (b *Balancer) passesThrough(token Event) bool {
	current := b.current()
	return token.Kind == Text && token.From < token.To && len(b.active) == 0 &&
		current.mode == bodyMode && b.after(0) == current.end
}

// step applies the rules to one token.
func (b *Balancer) step(token Event) {
	current := b.current()
	switch {
	case token.Kind == EOF:
		b.popThrough(1, Unclosed)
		b.done = true
	case token.Kind == Text && token.From == token.To:
	case token.flags&literal != 0:
		if current.Namespace == InHTML && current.Tag.String() == "plaintext" {
			b.reopen()
		}
		b.insertText(token)
	case token.Kind == End && current.isPlainlyEndedBy(token.Tag):
		b.pop()
	case current.Namespace != InHTML && b.isForeign(token):
		b.inForeign(token)
	case current.mode == bodyMode:
		b.inBody(token)
	default:
		b.dispatch(token)
	}
}

// dispatch applies the rules of the insertion mode, again for as long as they hand the token on.
func (b *Balancer) dispatch(token Event) {
	for again := true; again; {
		switch b.current().mode {
		case bodyMode:
			b.inBody(token)
			return
		case tableMode:
			again = b.inTable(token)
		case sectionMode:
			again = b.inSection(token)
		case rowMode:
			again = b.inRow(token)
		case cellMode:
			again = b.inCell(token)
		case colgroupMode:
			again = b.inColgroup(&token)
		case templateMode:
			again = b.inTemplate(token)
		}
	}
}

// lineEndLength returns the length of the line end that source text begins with, or 0.
func lineEndLength(s string) int {
	switch {
	case strings.HasPrefix(s, "\r\n"):
		return 2
	case strings.HasPrefix(s, "\n"), strings.HasPrefix(s, "\r"):
		return 1
	case strings.HasPrefix(s, "&"):
		text, n := reference(s, inText)
		if text == "\n" {
			return n
		}
	}
	return 0
}

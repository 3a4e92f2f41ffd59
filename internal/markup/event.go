package markup

// A Range is a part of the source, in bytes.
type Range struct{ From, To int32 }

// In returns the part of source that r covers.
func (r Range) In(source string) string { return source[r.From:r.To] }

// Kind says what an Event is.
type Kind uint8

// The kinds of Event.
const (
	EOF Kind = iota
	Start
	End
	Text
)

// Namespace says which language an element belongs to.
type Namespace uint8

// The namespaces of the HTML syntax.
const (
	InHTML Namespace = iota
	InSVG
	InMathML
)

type flags uint8

const (
	selfClosing flags = 1 << iota
	literal           // text in which & is only an ampersand
	reopened
	pinned // later input may still put something before this event
)

// An Event is the start or the end of an element, or a run of text. It holds no
// strings: the Balancer decodes only what its caller asks for.
type Event struct {
	// Range covers the text, or the element's start tag. It is empty for an implied element.
	Range
	Kind Kind
	Tag  Tag
	details
}

// details is a struct of its own since the compiler keeps one of up to four fields in registers.
type details struct {
	Namespace Namespace
	flags     flags
}

// Reopened reports whether the element is a browser's copy of misnested formatting.
func (e Event) Reopened() bool { return e.flags&reopened != 0 }

// SelfClosed reports whether the element's start tag ends in a slash, as <br/> does.
func (e Event) SelfClosed() bool { return e.flags&selfClosing != 0 }

// A Fault is a mistake in the source that the Balancer worked around.
type Fault uint8

// The faults.
const (
	Unfinished  Fault = iota // a tag, comment or raw text element that runs to the end of the input
	Misnested                // an element that another element's tag ended
	Fostered                 // content in a table but outside its cells
	Unclosed                 // an element that is still open at the end
	StrayTag                 // a tag that a browser ignores
	Commented                // a comment, which has no event
	CDATAInHTML              // a CDATA section, which HTML reads as a comment
	PageTag                  // a tag of html, head or body, which has no event
)

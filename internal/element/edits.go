package element

import "github.com/feedhtml-go/feedhtml/internal/markup"

// A Fate is what becomes of an element.
type Fate uint8

// The fates.
const (
	Unwrap Fate = iota // its tags go, and its content stays
	Keep
	Remove // it goes with its content
)

// Edits are what repairs ask of an element, beyond changes to its name and attributes.
// They can ask for less than the policy allows, never for more.
type Edits struct {
	Removed, Unwrapped bool
	// FitsContent says that the element was styled to suit its content. If that is then written
	// differently, the result is walked again.
	FitsContent bool
	// Resized says that the element takes other room than it seemed to when its ancestors were styled.
	Resized bool
	// Fallback is the text to show if the element shows nothing: a link that is empty, or an image that is refused.
	Fallback string
	Added    *Additions // nil if there are none
}

// Additions are the nodes that repairs put around an element and at the ends of its content.
type Additions struct{ Before, First, Last, After []Node }

// A Node is content that a repair makes: an element, or text if it has no Tag.
// It is vetted as if the feed had written it.
type Node struct {
	Tag      markup.Tag
	Attrs    []markup.Attr
	Children []Node
	Text     string
}

// Gap is white space, where nothing else would keep two words apart.
var Gap = Node{}

// IsGap reports whether n is [Gap].
func (n *Node) IsGap() bool { return n.Tag == markup.Unknown && n.Text == "" }

// Text returns a node of text.
func Text(s string) Node { return Node{Text: s} }

// New returns an element's node. Its attributes are given as names and values in turn.
func New(t markup.Tag, attrs ...string) Node {
	n := Node{Tag: t}
	for i := 0; i+1 < len(attrs); i += 2 {
		n.Attrs = append(n.Attrs, markup.Attr{Name: attrs[i], Value: attrs[i+1]})
	}
	return n
}

// With returns n with the given content.
func (n Node) With(children ...Node) Node {
	n.Children = children
	return n
}

// Become turns el into another element of HTML, with the same attributes and content.
func (el *Element) Become(t markup.Tag) {
	el.Attrs() // while the source still fits the name
	el.Tag, el.Namespace = t, markup.InHTML
}

// Replace removes el with its content, and puts nodes in its place.
func (el *Element) Replace(nodes ...Node) {
	el.Removed = true
	el.AddBefore(nodes...)
}

// StandIn returns the link to put in place of el, which would have shown what is at href.
// The link takes over el's id, so that a jump to el still lands.
func StandIn(el *Element, href, label string) []Node {
	return []Node{Gap, New(markup.A, "href", href, "id", el.Get("id")).With(Text(label)), Gap}
}

// AddBefore puts nodes before el.
func (el *Element) AddBefore(nodes ...Node) {
	a := el.additions()
	a.Before = append(a.Before, nodes...)
}

// AddFirst puts nodes at the start of el's content.
func (el *Element) AddFirst(nodes ...Node) { a := el.additions(); a.First = append(a.First, nodes...) }

// AddLast puts nodes at the end of el's content.
func (el *Element) AddLast(nodes ...Node) { a := el.additions(); a.Last = append(a.Last, nodes...) }

// AddAfter puts nodes after el.
func (el *Element) AddAfter(nodes ...Node) { a := el.additions(); a.After = append(a.After, nodes...) }

func (el *Element) additions() *Additions {
	if el.Added == nil {
		el.Added = new(Additions)
	}
	return el.Added
}

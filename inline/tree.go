package inline

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A tree is the elements of a body, nested as a browser nests them, without its style elements.
// Every body is styled as if it stood in a page of its own, so there are always html and body.
type tree struct {
	source     string
	in         markup.Balancer
	root, body *node
	sheets     []sheetElement
	// pageParts make the source a whole page: the doctype, the tags of html, head and body, and
	// the comments after the body.
	pageParts             []markup.Range
	hasBody, bodyHasEnded bool
	end                   int32 // of the source, or where a tag or a comment begins that is never finished
	steps                 budget
	lastRead              [64]parsedTag // by the tag's offset; attributes take too much memory to keep them all

	// What AddToPost changes for selectors.
	wrapper    key  // body has this key too, and so stands for the element around a post
	hidesStyle bool // selectors see no style attribute, so that a second call matches what the first did
	hidesNames bool // selectors see no class or id in the post
}

// A node is one element of a tree.
type node struct {
	*tree      // for its source, and the budget that tests spend
	start      markup.Event
	hasText    bool // at any depth
	inTemplate bool

	parent, firstChild *node
	previous, next     *node     // siblings
	positions          *[4]int32 // by numbering; nil until one is asked for
}

type parsedTag struct {
	of    *node
	attrs []markup.SourceAttr
}

// A numbering is a way to count an element among its siblings.
type numbering int

const (
	fromFirst numbering = iota
	fromLast
	fromFirstOfType
	fromLastOfType
)

type sheetElement struct {
	*node
	text markup.Range
}

// readTree parses a body. Elements deeper than maxDepth become siblings, and are assumed to have text.
func readTree(source string) (*tree, error) {
	t := &tree{source: source, end: int32(len(source))}
	t.root = &node{tree: t, start: markup.Event{Tag: markup.HTML}, positions: &[4]int32{1, 1, 1, 1}}
	t.body = &node{tree: t, start: markup.Event{Tag: markup.Body}, parent: t.root}
	t.root.firstChild = t.body

	t.in.Reset(source)
	t.in.OnFault(t.recordSkipped)
	current, depth, elementsLeft := t.body, 0, freeElements+len(source)/bytesPerElement
	var previous *node // the last child of current
	for e := t.in.Next(); e.Kind != markup.EOF && elementsLeft >= 0; e = t.in.Next() {
		switch e.Kind {
		case markup.Text:
			current.hasText = true
		case markup.End:
			depth--
			if depth < maxDepth {
				current.parent.hasText = current.parent.hasText || current.hasText
				current, previous = current.parent, current
			}
		case markup.Start:
			n := &node{tree: t, start: e, parent: current, previous: previous}
			n.inTemplate = current.inTemplate || current.is(markup.Template)
			elementsLeft--
			if n.is(markup.Style) && !n.inTemplate {
				t.sheets = append(t.sheets, sheetElement{n, markup.Range{From: e.To, To: max(e.To, t.in.Skip())}})
				continue
			}
			if previous == nil {
				current.firstChild = n
			} else {
				previous.next = n
			}
			depth++
			if depth <= maxDepth {
				current, previous = n, nil
			} else {
				previous, n.hasText = n, true
			}
		}
	}
	if elementsLeft < 0 {
		return nil, tooComplex("it has over %d elements and one for each %d bytes", freeElements, bytesPerElement)
	}
	t.root.hasText = t.body.hasText
	return t, nil
}

// recordSkipped takes the parts of the source for which the parser has no event.
func (t *tree) recordSkipped(fault markup.Fault, e markup.Event) {
	switch fault {
	case markup.Unfinished:
		t.end = e.From
	case markup.Commented:
		if t.bodyHasEnded || strings.HasPrefix(markup.Lower(e.In(t.source)), "<!doctype") {
			t.pageParts = append(t.pageParts, e.Range)
		}
	case markup.PageTag:
		t.pageParts = append(t.pageParts, e.Range)
		if e.Tag == markup.Body {
			t.hasBody, t.bodyHasEnded = true, t.bodyHasEnded || e.Kind == markup.End
		}
		for _, n := range []*node{t.root, t.body} {
			if n.is(e.Tag) && n.isImplied() && e.Kind == markup.Start {
				n.start = e
			}
		}
	}
}

func (n *node) is(tag markup.Tag) bool {
	return n.start.Tag == tag && n.start.Namespace == markup.InHTML
}

// isPage reports whether n is html or body.
func (n *node) isPage() bool { return n == n.root || n == n.body }

// isImplied reports whether n has no start tag in the source.
func (n *node) isImplied() bool { return n.start.From == n.start.To }

func (n *node) isEmpty() bool { return !n.hasText && n.firstChild == nil }

func (n *node) name() string { return n.in.Name(n.start) }

// position numbers n among its siblings, from 1.
func (n *node) position(by numbering) int {
	if n.positions == nil {
		total, ofType := int32(0), map[string]int32{}
		for s := n.parent.firstChild; s != nil; s = s.next {
			total++
			ofType[s.name()]++
			s.positions = &[4]int32{fromFirst: total, fromFirstOfType: ofType[s.name()]}
		}
		for s := n.parent.firstChild; s != nil; s = s.next {
			s.positions[fromLast] = total + 1 - s.positions[fromFirst]
			s.positions[fromLastOfType] = ofType[s.name()] + 1 - s.positions[fromFirstOfType]
		}
	}
	return int(n.positions[by])
}

// attrs parses the attributes of n. A small cache, indexed by the tag's offset, saves keeping them for every node.
func (n *node) attrs() []markup.SourceAttr {
	tag := &n.lastRead[int(n.start.From)%len(n.lastRead)]
	if tag.of != n {
		n.steps.spend(int(n.start.To-n.start.From) / parsedPerStep)
		*tag = parsedTag{n, n.in.AppendAttrs(nil, n.start)}
	}
	return tag.attrs
}

// attribute is sourceAttribute as selectors see it.
func (n *node) attribute(name string) (value string, ok bool) {
	if n.hidesStyle && name == "style" || n.hidesNames && !n.isPage() && (name == "class" || name == "id") {
		return "", false
	}
	return n.sourceAttribute(name)
}

func (n *node) sourceAttribute(name string) (value string, ok bool) {
	attrs := n.attrs()
	a := markup.Find(attrs, name)
	if !n.steps.spend(len(attrs)/parsedPerStep) || a == nil || !n.steps.spend(len(a.Raw)/bytesPerStep) {
		return "", false
	}
	return a.Value(), true
}

// keys returns the keys under which the rules for n are found.
func (n *node) keys() []key {
	id, _ := n.attribute("id")
	keys := []key{{}, {typeWeight, n.name()}, {idWeight, id}}
	if n == n.body && n.wrapper != (key{}) {
		keys = append(keys, n.wrapper)
	}
	classes, _ := n.attribute("class")
	for class := range markup.Words(classes) {
		if len(keys) < maxClasses {
			keys = append(keys, key{classWeight, class})
		}
	}
	return keys
}

package inline

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A node is an element's place in document order.
type node int32

// Every body is styled as if it stood in a page of its own.
const (
	none node = iota - 1
	root
	pageBody
)

type treeElement struct {
	start            markup.Event
	parent, previous node
	end              node // the first that is not inside it
	hasText          bool // at any depth
}

// A tree is the elements of a body, nested as a browser nests them, without its style elements.
// It holds places in the source, and reads a start tag only when asked.
type tree struct {
	source   string
	in       markup.Balancer
	elements []treeElement
	sheets   []sheetElement
	steps    budget

	// What AddToPost changes for selectors.
	wrapper    key  // the page's body has this key too, and so stands for the element around a post
	hidesStyle bool // selectors see no style attribute, so that a second call matches what the first did
	hidesNames bool // selectors see no class or id in the post

	anchor    node       // the element whose :has() is being tried
	positions [][4]int32 // by node and count; made on first use
	tags      [64]tag    // the last that were read, by node
}

type sheetElement struct {
	start markup.Event
	text  markup.Range
}

// A tag is what a start tag says.
type tag struct {
	of    node
	attrs []markup.SourceAttr
	keys  []key // the first is the zero key, the second the name
}

// readTree calls seen with each start tag and text that the tree takes from source.
func readTree(source string, seen func(markup.Range)) (*tree, error) {
	limit := freeElements + len(source)/bytesPerElement
	startTags := strings.Count(source, "<") - strings.Count(source, "</")
	t := &tree{source: source, elements: make([]treeElement, 0, min(startTags, limit)+2)}
	t.elements = append(t.elements,
		treeElement{start: markup.Event{Tag: markup.HTML}, parent: none, previous: none},
		treeElement{start: markup.Event{Tag: markup.Body}, parent: root, previous: none})
	b := treeBuilder{tree: t, current: pageBody, previous: none}

	t.in.Reset(source)
	for e := t.in.Next(); e.Kind != markup.EOF; e = t.in.Next() {
		seen(e.Range)
		switch {
		case e.Kind == markup.Text:
			t.elements[b.current].hasText = true
		case e.Kind == markup.End:
			b.end(e)
		case isHTML(e, markup.Style) && b.templates == 0:
			sheet := sheetElement{e, markup.Range{From: e.To, To: max(e.To, t.in.Skip())}}
			t.sheets = append(t.sheets, sheet)
			seen(sheet.text)
		case len(t.elements) > limit:
			return nil, tooComplex("it has over %d elements and one for each %d bytes", freeElements, bytesPerElement)
		default:
			b.start(e)
		}
	}
	t.elements[root].end, t.elements[pageBody].end = node(len(t.elements)), node(len(t.elements))
	t.elements[root].hasText = t.elements[pageBody].hasText
	return t, nil
}

func isHTML(e markup.Event, t markup.Tag) bool { return e.Tag == t && e.Namespace == markup.InHTML }

type treeBuilder struct {
	*tree
	current, previous node
	depth, templates  int
}

func (b *treeBuilder) start(e markup.Event) {
	n := node(len(b.elements))
	b.elements = append(b.elements, treeElement{start: e, parent: b.current, previous: b.previous, end: n + 1})
	if isHTML(e, markup.Template) {
		b.templates++
	}
	b.depth++
	if b.depth > maxDepth {
		b.previous, b.elements[n].hasText = n, true
	} else {
		b.current, b.previous = n, none
	}
}

func (b *treeBuilder) end(e markup.Event) {
	if isHTML(e, markup.Template) {
		b.templates--
	}
	b.depth--
	if b.depth >= maxDepth {
		return
	}
	ended := &b.elements[b.current]
	ended.end = node(len(b.elements))
	b.current, b.previous = ended.parent, b.current
	b.elements[b.current].hasText = b.elements[b.current].hasText || ended.hasText
}

// next returns the next sibling of n, or none.
func (t *tree) next(n node) node {
	after := t.elements[n].end
	if int(after) < len(t.elements) && t.elements[after].previous == n {
		return after
	}
	return none
}

// tag reads the start tag of n. The result is good until the next call.
func (t *tree) tag(n node) *tag {
	read := &t.tags[int(n)%len(t.tags)]
	if read.of == n && read.keys != nil {
		return read
	}
	start := t.elements[n].start
	t.steps.spend(2 + int(start.To-start.From)/parsedPerStep)
	read.of, read.attrs = n, t.in.AppendAttrs(reuse(read.attrs), start)
	read.keys = append(reuse(read.keys), key{}, key{typeWeight, t.in.Name(start)})
	if n == pageBody && t.wrapper != (key{}) {
		read.keys = append(read.keys, t.wrapper)
	}
	if id := markup.Find(read.attrs, "id"); id != nil {
		read.keys = append(read.keys, key{idWeight, id.Value()})
	}
	if classes := markup.Find(read.attrs, "class"); classes != nil {
		for class := range ascii.Words(classes.Value()) {
			if len(read.keys) < maxClasses {
				read.keys = append(read.keys, key{classWeight, class})
			}
		}
	}
	return read
}

func (t *tree) setWrapper(k key) {
	t.wrapper = k
	t.tags[pageBody] = tag{} // so that it is read again
}

// searchSteps is the cost of looking for a name among some keys or attributes.
func searchSteps(count int, name string) int {
	return count * (1 + len(name)/bytesPerStep) / parsedPerStep
}

// reuse empties a buffer, and lets go of one that a huge tag has grown.
func reuse[T any](buffer []T) []T {
	const usualSize = 64
	if cap(buffer) > usualSize {
		return nil
	}
	return buffer[:0]
}

func (t *tree) attribute(n node, name string) (value string, ok bool) {
	attrs := t.tag(n).attrs
	a := markup.Find(attrs, name)
	if !t.steps.spend(searchSteps(len(attrs), name)) || a == nil || !t.steps.spend(len(a.Raw)/parsedPerStep) {
		return "", false
	}
	return a.Value(), true
}

// position numbers n among its siblings, from 1.
func (t *tree) position(n node, c count) int {
	if t.positions == nil {
		t.positions = make([][4]int32, len(t.elements))
	}
	if t.positions[n][c] == 0 {
		t.numberSiblings(t.elements[n].parent + 1)
	}
	return int(t.positions[n][c])
}

func (t *tree) numberSiblings(first node) {
	total, ofType := int32(0), map[string]int32{}
	for n := first; n != none; n = t.next(n) {
		name := t.in.Name(t.elements[n].start)
		total++
		ofType[name]++
		t.positions[n][fromFirst], t.positions[n][fromFirstOfType] = total, ofType[name]
	}
	for n := first; n != none; n = t.next(n) {
		p := &t.positions[n]
		p[fromLast] = total + 1 - p[fromFirst]
		p[fromLastOfType] = ofType[t.in.Name(t.elements[n].start)] + 1 - p[fromFirstOfType]
	}
}

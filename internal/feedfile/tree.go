package feedfile

import (
	"fmt"
	"iter"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

// maxLevels is how deep the reader descends: root, channel, items, item, group, content, thumbnail, url.
const maxLevels = 8

// retriesPerByte bounds how often a damaged part is read again, so that time stays linear.
const retriesPerByte = 4

// A tree finds where the elements in a part of the file end, however their tags are damaged.
type tree struct {
	*File
	xmlscan.Scanner
	// retries is how many bytes may still be read in vain, looking for end tags that are not there.
	retries int
	faults  *Entry // nil if the part has been read before
}

func (f *File) newTree(part Span) tree {
	return tree{File: f, Scanner: xmlscan.New(f.Source, part), retries: retriesPerByte * (part.To - part.From)}
}

func (t *tree) syntax(at Span, format string, args ...any) {
	if t.faults != nil && len(t.faults.Faults) < maxFaults {
		t.faults.fault(at, Syntax, "malformed XML: "+fmt.Sprintf(format, args...))
	}
}

// children returns the child elements, once e's extent is known. Each is good only until the next.
func (e *element) children() iter.Seq[*element] {
	return func(yield func(*element) bool) {
		t := e.file.newTree(e.inner)
		for child := t.nextChild(e); child != nil; child = t.nextChild(e) {
			t.findEnd(child)
			if !yield(child) {
				return
			}
		}
	}
}

// nextChild reads up to the start tag of parent's next child, which the caller then reads.
// It returns nil at parent's end. Each child takes the memory of the one before.
func (t *tree) nextChild(parent *element) *element {
	for !parent.tag.Empty {
		token := t.Next()
		parent.inner.To = token.From
		switch token.Kind {
		case xmlscan.EOF:
			parent.cutOff = true
			return nil
		case xmlscan.Start:
			child := t.open(&t.levels[parent.depth+1], &token, parent)
			if child.field != itemField || parent.field != itemField {
				return child
			}
			t.syntax(token.Span, "<%s> is not closed before the next one", parent.name)
			t.At = token.From
			return nil
		case xmlscan.End:
			switch parent.closedBy(token.Name) {
			case parent:
				return nil
			case nil:
				t.syntax(token.Span, "</%s> closes nothing", token.Name)
			default:
				t.syntax(token.Span, "<%.40s> is closed by </%s>", parent.tag.Name, token.Name)
				t.At = token.From
				return nil
			}
		default:
			if lacksItsEnd(&token) {
				t.At, token.Unclosed = token.Content().From, true
			}
			if token.Unclosed {
				t.syntax(token.Span, "this < begins markup that does not end")
			}
		}
	}
	return nil
}

// closedBy returns e or the nearest of its ancestors that has a name, or nil.
func (e *element) closedBy(name string) *element {
	for e != nil && !isSameName(name, e.tag.Name) {
		e = e.parent
	}
	return e
}

// findEnd reads an element whose content may be anything, such as HTML that was pasted in.
func (t *tree) findEnd(e *element) {
	if e.tag.Empty || t.retries > 0 && t.findEndTag(e) {
		return
	}
	t.retries -= t.At - e.tag.To
	t.At = e.tag.To
	t.inferEnd(e)
}

// findEndTag fails if one of e's ancestors ends first. It keeps counts and no stack, so that a
// stray end tag costs nothing.
func (t *tree) findEndTag(e *element) bool {
	var namesakes map[*element]int // of e and of its ancestors, that are open inside e
	depth, deepest, isBalanced := 0, 0, true
	for {
		token := t.Next()
		switch {
		case token.Kind == xmlscan.EOF:
			return false
		case token.Kind == xmlscan.CDATA && token.Unclosed:
			t.endUnclosedCDATA(e, &token)
			return true
		case token.Kind == xmlscan.Start && !token.Empty:
			depth++
			deepest = max(deepest, depth)
			same := e.closedBy(token.Name)
			if same != nil {
				if namesakes == nil {
					namesakes = map[*element]int{}
				}
				namesakes[same]++
			}
		case token.Kind == xmlscan.End:
			same := e.closedBy(token.Name)
			switch {
			case same == nil:
			case namesakes[same] > 0:
				namesakes[same]--
			case same == e:
				e.inner.To = token.From
				t.checkContent(e, isBalanced && depth == 0, deepest)
				return true
			default:
				return false
			}
			depth--
		}
		isBalanced = isBalanced && !token.Unclosed && depth >= 0
	}
}

// checkContent notes a fault in the tags inside an element that has its own end tag.
func (t *tree) checkContent(e *element, isBalanced bool, depth int) {
	if e.depth+1+depth > xmlscan.MaxDepth && t.faults != nil {
		t.faults.fault(e.tag.Span, Syntax,
			fmt.Sprint("elements are nested deeper than the limit of ", xmlscan.MaxDepth))
	} else if !isBalanced {
		t.syntax(e.tag.Span, "the tags inside <%.40s> do not match; escape HTML, or wrap it in CDATA", e.tag.Name)
	}
}

// lacksItsEnd reports whether a token is CDATA with no end, or with what is most likely a later one's.
func lacksItsEnd(token *xmlscan.Token) bool {
	return token.Kind == xmlscan.CDATA && (token.Unclosed || strings.Contains(token.Raw[1:], xmlscan.CDATAStart))
}

// endUnclosedCDATA ends the CDATA at the first end tag of its element or of an ancestor, or at the
// first item. In a file that is cut off it runs on, so that a sample inside it does not become an item.
func (t *tree) endUnclosedCDATA(e *element, cdata *xmlscan.Token) {
	content := cdata.Content()
	t.syntax(Span{From: cdata.From, To: content.From}, "the CDATA in <%.40s> is not closed", e.tag.Name)
	e.inner.To, e.unclosed = cdata.To, true
	for t.At = content.From; t.At < content.To && (t.hasLastTag || !cdata.Unclosed); {
		if strings.HasPrefix(t.Source[t.At:], "<!") {
			t.At++ // so that a second CDATA hides no tag
		}
		token := t.Next()
		closed := e.closedBy(token.Name)
		isItem := e.parent.holdsItems() && (token.Name == "item" || token.Name == "entry")
		if isItem || token.Kind == xmlscan.End && closed != nil {
			e.inner.To = token.From
			if closed != e {
				t.At = token.From
			}
			return
		}
	}
	t.At = cdata.To
}

// inferEnd ends e before the first tag that is of the feed, and not of HTML.
func (t *tree) inferEnd(e *element) {
	for {
		token := t.Next()
		if lacksItsEnd(&token) {
			t.endUnclosedCDATA(e, &token)
			return
		}
		isTag := token.Kind == xmlscan.Start || token.Kind == xmlscan.End
		if token.Kind != xmlscan.EOF && (!isTag || isOnlyHTML(token.Name) && e.closedBy(token.Name) == nil) {
			continue
		}
		e.inner.To = token.From
		closed := e.closedBy(token.Name)
		switch {
		case token.Kind == xmlscan.EOF:
		case token.Kind == xmlscan.End && closed == e:
			return
		case token.Kind == xmlscan.End && closed == nil:
			t.syntax(token.Span, "<%.40s> is closed by </%s>", e.tag.Name, token.Name)
		default:
			t.syntax(e.tag.Span, "<%.40s> is not closed", e.tag.Name)
			t.At = token.From
		}
		e.unclosed = true
		return
	}
}

func isOnlyHTML(name string) bool {
	return markup.Lookup(name).IsHTML() && vocabulary[termName{ownSpace, markup.Lower(name)}].field == unknownField
}

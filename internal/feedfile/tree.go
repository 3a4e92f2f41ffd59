package feedfile

import (
	"fmt"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

// maxLevels is how deep the reader descends: root, channel, items, item, group, content, thumbnail, url.
const maxLevels = 8

// retriesPerByte bounds how often a damaged part is read again, so that time stays linear.
const retriesPerByte = 4

// An element is a start tag, the extent of its content, and what is in force there.
type element struct {
	tag    xmlscan.Token
	inner  Span
	parent *element
	depth  int
	term

	space    namespace
	bound    map[string]binding // the prefixes that it declares
	base     *xmlBase
	language string
	isOwn    bool // it is of the feed's own vocabulary, and not of an extension
	unclosed bool // its end was inferred
	cutOff   bool // the file ends inside it
}

// whole returns the place of the start tag and the content.
func (e *element) whole() Span { return Span{From: e.tag.From, To: e.inner.To} }

// holdsItems reports whether e is the root, or stands between it and the items.
func (e *element) holdsItems() bool {
	return e.parent == nil || e.field == channelField && e.parent.parent == nil ||
		e.field == itemsField && e.parent.field == channelField
}

// open makes e the element that a start tag opens.
func (f *File) open(e *element, tag *xmlscan.Token, parent *element) *element {
	*e = element{tag: *tag, parent: parent, inner: Span{From: tag.To, To: tag.To}}
	if parent != nil {
		e.depth, e.base, e.language = parent.depth+1, parent.base, parent.language
	}
	if strings.Contains(tag.In(f.Source), "xml") {
		f.readScope(e)
	}
	prefix, local := xmlscan.SplitName(tag.Name)
	e.space = e.lookUp(prefix).space
	if parent == nil {
		return e
	}
	if f.Format.IsAtom() {
		e.isOwn = e.space == parent.space && parent.isOwn || e.space == atomSpace
	} else {
		leavesSpace := e.bound != nil && e.space != parent.space && e.space != noSpace
		e.isOwn = e.space == rss10Space || prefix == "" && !leavesSpace
	}
	name := termName{e.space, markup.Lower(local)}
	if e.isOwn {
		name.space = ownSpace
	}
	e.term = vocabulary[name]
	return e
}

// readScope reads the attributes that hold for an element's descendants too.
func (f *File) readScope(e *element) {
	base := ""
	for a := range e.tag.Attrs(f.Source) {
		prefix, local := xmlscan.SplitName(a.Name)
		switch {
		case a.Name == "xml:base":
			base = f.attrValue(a)
		case a.Name == "xml:lang":
			e.language = language(f.attrValue(a))
		case a.Name == "xmlns":
			local = ""
			fallthrough
		case prefix == "xmlns":
			if e.bound == nil {
				e.bound = map[string]binding{}
			}
			url := strings.Clone(f.attrValue(a))
			e.bound[local] = binding{f.namespace(url), url}
		}
	}
	if base != "" && len(base) <= MaxBase {
		e.base = &xmlBase{written: base, parent: e.base}
	}
}

// lookUp takes constant time, since the reader descends only so many levels.
func (e *element) lookUp(prefix string) binding {
	for ; e != nil; e = e.parent {
		if bound, ok := e.bound[prefix]; ok {
			return bound
		}
	}
	if usual, ok := usualBindings[prefix]; ok {
		return usual
	}
	return binding{undeclaredSpace, strings.Clone(prefix)}
}

// attr returns the value of the first attribute with a name, whatever its prefix and letter case.
func (f *File) attr(e *element, name string) string {
	for a := range e.tag.Attrs(f.Source) {
		_, local := xmlscan.SplitName(a.Name)
		if len(local) == len(name) && strings.EqualFold(local, name) {
			return f.attrValue(a)
		}
	}
	return ""
}

// exactAttr returns the attribute with just that name, as it is written.
func (f *File) exactAttr(tag *xmlscan.Token, name string) Value {
	for a := range tag.Attrs(f.Source) {
		if a.Name == name {
			return Value{a.Value.In(f.Source), a.Span}
		}
	}
	return Value{}
}

func (f *File) attrValue(a xmlscan.Attr) string {
	value := strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' || r == 0x7f {
			return ' '
		}
		return r
	}, a.Value.In(f.Source))
	return strings.TrimSpace(unescaped(value, false))
}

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

// within calls visit with each child of an element whose extent is known.
func (f *File) within(parent *element, visit func(*element)) {
	t := f.newTree(parent.inner)
	t.children(parent, func(e *element) {
		t.findEnd(e)
		visit(e)
	})
}

// children reads parent to its end. It calls visit after each child's start tag, and visit
// reads that child. The next child takes its memory.
func (t *tree) children(parent *element, visit func(*element)) {
	for !parent.tag.Empty {
		token := t.Next()
		parent.inner.To = token.From
		switch token.Kind {
		case xmlscan.EOF:
			parent.cutOff = true
			return
		case xmlscan.Start:
			e := t.open(&t.levels[parent.depth+1], &token, parent)
			if e.field == itemField && parent.field == itemField {
				t.syntax(token.Span, "<%s> is not closed before the next one", parent.name)
				t.At = token.From
				return
			}
			visit(e)
		case xmlscan.End:
			switch parent.closedBy(token.Name) {
			case parent:
				return
			case nil:
				t.syntax(token.Span, "</%s> closes nothing", token.Name)
			default:
				t.syntax(token.Span, "<%.40s> is closed by </%s>", parent.tag.Name, token.Name)
				t.At = token.From
				return
			}
		default:
			if t.lacksItsEnd(&token) {
				t.At, token.Unclosed = token.Content().From, true
			}
			if token.Unclosed {
				t.syntax(token.Span, "this < begins markup that does not end")
			}
		}
	}
}

// closedBy returns e or the nearest of its ancestors that has a name, or nil.
func (e *element) closedBy(name string) *element {
	for e != nil && (len(name) != len(e.tag.Name) || !strings.EqualFold(name, e.tag.Name)) {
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
	depth, deepest, isSound := 0, 0, true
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
			if same := e.closedBy(token.Name); same != nil {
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
				t.checkContent(e, isSound && depth == 0, deepest)
				return true
			default:
				return false
			}
			depth--
		}
		isSound = isSound && !token.Unclosed && depth >= 0
	}
}

func (t *tree) checkContent(e *element, isSound bool, depth int) {
	if e.depth+1+depth > xmlscan.MaxDepth && t.faults != nil {
		t.faults.fault(e.tag.Span, Syntax,
			fmt.Sprint("elements are nested deeper than the limit of ", xmlscan.MaxDepth))
	} else if !isSound {
		t.syntax(e.tag.Span, "the tags inside <%.40s> do not match; escape HTML, or wrap it in CDATA", e.tag.Name)
	}
}

// lacksItsEnd reports whether a token is CDATA with no end, or with what is most likely a later one's.
func (t *tree) lacksItsEnd(token *xmlscan.Token) bool {
	return token.Kind == xmlscan.CDATA &&
		(token.Unclosed || strings.Contains(token.Content().In(t.Source), xmlscan.CDATAStart))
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
		if t.lacksItsEnd(&token) {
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

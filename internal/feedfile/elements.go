package feedfile

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

// An Element is an XML element or a JSON value as it is written. It holds on to none of the file.
type Element struct {
	Space, Name, Text string
	Attrs             map[string]string
	Children          []Element
}

// maxElementDepth bounds the recursion here. Real XHTML bodies are far shallower.
const maxElementDepth = 64

// About how many bytes of memory each part of an Element takes, besides its text.
const (
	elementCost = 100
	mapCost     = 300
	attrCost    = 60
)

// An elementCopier copies one child of an item or of the feed.
type elementCopier struct {
	*File
	isTooDeep bool
}

// keepElement adds what read returns to an entry's Elements, unless that passes a limit.
func (f *File) keepElement(to *Entry, at Span, read func(*elementCopier) Element) {
	if !f.keepsElements || to.onlyLinks || f.elementBudget.isExceeded {
		return
	}
	f.elementBudget.spend(elementCost)
	c := elementCopier{File: f}
	copied := read(&c)
	switch {
	case f.elementBudget.isExceeded:
		to.fault(at, OverLimit, "the feed's elements are over the limit of memory for its size: "+
			"from here on, Elements are left out")
	case c.isTooDeep:
		to.fault(at, OverLimit, "this element is nested deeper than the limit of 64, and is left out of Elements")
	default:
		to.Elements = append(to.Elements, copied)
	}
}

// mayCopy charges for one more element, and reports whether it is within the limits.
func (c *elementCopier) mayCopy(depth int) bool {
	c.isTooDeep = c.isTooDeep || depth >= maxElementDepth
	return !c.isTooDeep && c.elementBudget.spend(elementCost) && !c.elementBudget.isExceeded
}

func (f *File) keepXML(to *Entry, e *element) {
	f.keepElement(to, e.tag.Span, func(c *elementCopier) Element {
		content := xmlscan.New(f.Source, e.inner)
		return c.xml(&content, e, e)
	})
}

var lineFeeds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// xml copies e, whose start tag has been read. The scanner covers the content of top.
func (c *elementCopier) xml(s *xmlscan.Scanner, e, top *element) Element {
	prefix, name := xmlscan.SplitName(e.tag.Name)
	copied := Element{Space: e.lookUp(prefix).url, Name: strings.Clone(name), Attrs: c.attrs(e)}
	var text strings.Builder
	for isOpen := !e.tag.Empty; isOpen; {
		token := s.Next()
		switch token.Kind {
		case xmlscan.EOF:
			isOpen = false
		case xmlscan.CDATA:
			text.WriteString(withLineFeeds(token.Content().In(c.Source)))
		case xmlscan.Text:
			text.WriteString(unescaped(withLineFeeds(token.In(c.Source)), true))
		case xmlscan.Start:
			isOpen = c.mayCopy(e.depth + 1 - top.depth)
			if isOpen {
				copied.Children = append(copied.Children, c.xml(s, c.open(new(element), &token, e), top))
			}
		case xmlscan.End:
			closed := e.closedBy(token.Name)
			isOpen = closed == nil || closed.depth <= top.depth // a stray end tag
			if !isOpen && closed != e {
				s.At = token.From // for the ancestor that it closes
			}
		}
	}
	copied.Text = text.String()
	return copied
}

// withLineFeeds makes every line end a line feed, as every XML parser does.
func withLineFeeds(s string) string {
	if !strings.Contains(s, "\r") {
		return s
	}
	return lineFeeds.Replace(s)
}

func (c *elementCopier) attrs(e *element) (attrs map[string]string) {
	for a := range e.tag.Attrs(c.Source) {
		if a.Name == "xmlns" || strings.HasPrefix(a.Name, "xmlns:") || !c.elementBudget.spend(attrCost) {
			continue
		}
		if attrs == nil {
			c.elementBudget.spend(mapCost)
			attrs = map[string]string{}
		}
		attrs[strings.Clone(a.Name)] = strings.Clone(unescaped(withLineFeeds(a.Value.In(c.Source)), true))
	}
	return attrs
}

func (f *File) keepJSON(to *Entry, object jsonValue) {
	if !f.keepsElements {
		return
	}
	for key, value := range f.members(object) {
		name := f.jsonString(key)
		if to != &f.Channel || !strings.EqualFold(name, "items") {
			f.keepElement(to, key.Span, func(c *elementCopier) Element { return c.json(name, value, 0) })
		}
	}
}

func (c *elementCopier) json(name string, v jsonValue, depth int) Element {
	copied := Element{Name: strings.Clone(name)}
	switch {
	case v.first == '{':
		for key, child := range c.members(v) {
			if !c.mayCopy(depth + 1) {
				break
			}
			copied.Children = append(copied.Children, c.json(c.jsonString(key), child, depth+1))
		}
	case v.first == '[':
		for child := range c.elements(v) {
			if !c.mayCopy(depth + 1) {
				break
			}
			copied.Children = append(copied.Children, c.json("", child, depth+1))
		}
	case v.In(c.Source) != "null":
		copied.Text = strings.Clone(c.jsonString(v))
	}
	return copied
}

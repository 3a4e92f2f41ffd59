package feedfile

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

// This file makes the copies that feed.Parser{Elements: true} asks for. The reader itself uses none of them.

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
		return c.xml(new(xmlscan.New(f.Source, e.inner)), e, e)
	})
}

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
			text.WriteString(markup.LineFeeds(token.Content().In(c.Source)))
		case xmlscan.Text:
			text.WriteString(xmlText(token.Raw))
		case xmlscan.Start:
			isOpen = c.mayCopy(e.depth + 1 - top.depth)
			if isOpen {
				copied.Children = append(copied.Children, c.xml(s, c.open(new(element), &token, e), top))
			}
		case xmlscan.End:
			closed := e.closedBy(token.Name)
			isOpen = closed == nil || closed.depth <= top.depth // a stray end tag closes nothing
			if !isOpen && closed != e {
				s.At = token.From // for the ancestor that it closes
			}
		}
	}
	copied.Text = text.String()
	return copied
}

// xmlText decodes text or a value as every XML parser does.
func xmlText(raw string) string { return replaced(markup.LineFeeds(raw), "&", referenceOrPair) }

func (c *elementCopier) attrs(e *element) (attrs map[string]string) {
	for a := range e.tag.Attrs() {
		_, isDeclaration := a.Declares()
		if isDeclaration || !c.elementBudget.spend(attrCost) {
			continue
		}
		if attrs == nil {
			c.elementBudget.spend(mapCost)
			attrs = map[string]string{}
		}
		attrs[strings.Clone(a.Name)] = strings.Clone(xmlText(a.Value))
	}
	return attrs
}

func (f *File) keepJSON(to *Entry, object jsonValue) {
	if !f.keepsElements {
		return
	}
	for m := range f.members(object) {
		if to != &f.Channel || !strings.EqualFold(f.jsonString(m.key), "items") {
			f.keepElement(to, m.key.Span, func(c *elementCopier) Element { return c.json(m, 0) })
		}
	}
}

func (c *elementCopier) json(m member, depth int) Element {
	copied := Element{Name: strings.Clone(c.jsonString(m.key))}
	if m.isCompound() {
		for child := range c.members(m.jsonValue) {
			if !c.mayCopy(depth + 1) {
				break
			}
			copied.Children = append(copied.Children, c.json(child, depth+1))
		}
	} else if m.raw != "null" {
		copied.Text = strings.Clone(c.jsonString(m.jsonValue))
	}
	return copied
}

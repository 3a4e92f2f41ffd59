package repair

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Sizes of drawings in bytes.
const (
	usualDrawing = 2 << 10    // most fit a buffer of this size
	maxDrawing   = 3 * 50_000 // no data URL within the RFC's limit can be so large
)

// A drawing is an inline svg on its way to being an XML document.
type drawing struct {
	view  element.View
	xml   []byte
	open  []openShape
	sheet strings.Builder // the text of the style element that is open

	content int             // where the root's content begins in xml
	ids     map[string]bool // of its elements
	uses    []string        // the ids of what it copies
	palette palette

	hasShape, hasText bool // outside its definitions
	lacksParts        bool // it copies shapes from elsewhere in the page
	hasGap            bool // it lacks those, or something from another file
}

type openShape struct {
	name      string // empty if only its content is written
	namespace markup.Namespace
	isDefined bool // it is drawn only where something refers to it
	hasFill   bool // its own, or an ancestor's
}

// copy reads root with its content, and reports whether it got to the end.
func (d *drawing) copy(root *element.Element) (isWhole bool) {
	defer d.resolveUses()
	d.start(root)
	d.content = len(d.xml)
	for e, depth := range root.Content() {
		switch {
		case len(d.xml) > maxDrawing:
			return false
		case depth > len(d.open), depth == len(d.open) && e.Kind == markup.End: // in an element that is left out
		case e.Kind == markup.Start:
			d.start(root.Peek(e))
		case e.Kind == markup.Text:
			d.text(withoutNoncharacters(root.TextOf(e)))
		default:
			d.end()
		}
	}
	return len(d.open) == 0
}

func (d *drawing) inStyle() bool { return len(d.open) > 0 && d.open[len(d.open)-1].name == "style" }

func (d *drawing) text(text string) {
	if d.inStyle() {
		d.sheet.WriteString(text) // a comment or a CDATA section may split it anywhere
		return
	}
	text = text[:min(len(text), maxDrawing+1)] // enough to make the drawing too large
	d.xml = markup.AppendEscaped(d.xml, text)
}

func (d *drawing) end() {
	if d.inStyle() {
		d.xml = markup.AppendEscaped(d.xml, inertCSS(d.sheet.String()))
		d.palette.followsTheme = d.palette.followsTheme || strings.Contains(d.sheet.String(), "prefers-color-scheme")
		d.sheet.Reset()
	}
	name := d.open[len(d.open)-1].name
	if name != "" {
		d.xml = append(d.xml, "</"+name+">"...)
	}
	d.open = d.open[:len(d.open)-1]
}

func (d *drawing) start(el *element.Element) {
	if d.inStyle() {
		return
	}
	var parent openShape
	if len(d.open) > 0 {
		parent = d.open[len(d.open)-1]
	}
	name, xmlns := svgElements[el.Name()], "http://www.w3.org/2000/svg"
	if el.Namespace == markup.InHTML && d.view.Fate(el) != element.Remove && el.Tag != markup.Iframe {
		name, xmlns = svgLabelElements[el.Name()], "http://www.w3.org/1999/xhtml"
		if name == "" {
			parent.name = ""
			d.open = append(d.open, parent)
			return
		}
	} else if name == "" || el.Namespace != markup.InSVG {
		return
	}
	d.xml = append(d.xml, "<"+name...)
	if parent.namespace != el.Namespace {
		d.attribute("xmlns", xmlns)
	}
	d.attributes(el)
	d.xml = append(d.xml, '>')
	shape := openShape{
		name: name, namespace: el.Namespace,
		isDefined: parent.isDefined || svgDefinitions[name], hasFill: parent.hasFill || paintOf(el, "fill") != "",
	}
	d.open = append(d.open, shape)
	d.note(el, shape)
}

// note records what an element draws, what it needs for that, and in which colours.
func (d *drawing) note(el *element.Element, shape openShape) {
	if id := el.Get("id"); id != "" {
		d.ids[id] = true
	}
	d.palette.add(el, shape)
	href := cmp.Or(el.Get("href"), el.Get("xlink:href"))
	switch {
	case shape.isDefined:
	case shape.name == "use" && strings.HasPrefix(href, "#"):
		d.uses = append(d.uses, href[1:])
	case (shape.name == "use" || shape.name == "image") && !embedded.MatchString(href):
		d.hasGap = true
	case svgShapes[shape.name]:
		d.hasShape, d.hasText = true, d.hasText || shape.name == "text" || shape.name == "foreignObject"
	}
}

// resolveUses counts each copy as a shape, or as a gap if its original is elsewhere in the page.
func (d *drawing) resolveUses() {
	for _, id := range d.uses {
		d.hasShape, d.lacksParts = d.hasShape || d.ids[id], d.lacksParts || !d.ids[id]
	}
	d.hasGap = d.hasGap || d.lacksParts
}

func (d *drawing) attributes(el *element.Element) {
	seen := make([]string, 0, 16) // on the stack
	attrs := el.Attrs()
	for i := range attrs {
		a := &attrs[i]
		name := svgAttributes[strings.TrimPrefix(a.Name, "xlink:")]
		if name == "" || slices.Contains(seen, name) {
			continue
		}
		seen = append(seen, name)
		value, isInert := inertValue(name, withoutNoncharacters(el.ValueOf(a)))
		if isInert {
			d.attribute(name, value)
		}
	}
}

func (d *drawing) attribute(name, value string) {
	if len(d.xml) <= maxDrawing {
		d.xml = append(append(append(d.xml, ' '), name...), `="`...)
		d.xml = append(markup.AppendEscaped(d.xml, value[:min(len(value), maxDrawing+1)]), '"')
	}
}

// withoutNoncharacters removes the two characters that HTML allows and XML does not.
func withoutNoncharacters(s string) string {
	if markup.IsPlain(s) {
		return s
	}
	return strings.ReplaceAll(strings.ReplaceAll(s, "\ufffe", ""), "\uffff", "")
}

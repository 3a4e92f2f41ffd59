package repair

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// maxDrawing is a size in bytes that no data URL within the RFC's limit can have.
const maxDrawing = 3 * 50_000

func svgToImage(el *element.Element, v element.View) {
	if el.Namespace != markup.InSVG || appearance.IsDecoration(el, v) {
		return
	}
	d := drawing{view: v}
	isWhole := d.copy(el)
	alt := cmp.Or(strings.Join(strings.Fields(d.title.String()), " "), el.Get("aria-label"))
	if !d.hasShape || appearance.IsIconSized(el, alt != "") {
		return
	}
	if src := "data:image/svg+xml," + weburl.Escape(string(d.xml), "%#<>\"&\t\n\f"); isWhole && v.URL(src) != "" {
		el.Replace(element.New(markup.Img, "src", src, "alt", alt))
	} else if alt != "" {
		el.Replace(element.New(markup.Img, "alt", alt))
	}
}

// A drawing is an inline svg on its way to being an XML document.
type drawing struct {
	view     element.View
	xml      []byte
	open     []openShape
	title    strings.Builder
	sheet    strings.Builder // the text of the style element that is open
	hasShape bool
}

type openShape struct {
	name      string // empty if only its content is written
	namespace markup.Namespace
}

// copy reads root with its content, and reports whether it got to the end.
func (d *drawing) copy(root *element.Element) (isWhole bool) {
	d.start(root)
	for e, depth := range root.Content() {
		switch {
		case len(d.xml) > maxDrawing:
			return false
		case depth > len(d.open), depth == len(d.open) && e.Kind == markup.End: // in an element that is left out
		case e.Kind == markup.Start:
			d.start(root.Peek(e))
		case e.Kind == markup.Text:
			d.text(notInXML.Replace(root.TextOf(e)))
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
	d.xml = markup.AppendEscaped(d.xml, text)
	if len(d.open) == 2 && d.open[1].name == "title" && len(d.xml) <= maxDrawing {
		d.title.WriteString(text)
	}
}

func (d *drawing) end() {
	if d.inStyle() {
		d.xml = markup.AppendEscaped(d.xml, inertCSS(d.sheet.String()))
		d.sheet.Reset()
	}
	if name := d.open[len(d.open)-1].name; name != "" {
		d.xml = append(d.xml, "</"+name+">"...)
	}
	d.open = d.open[:len(d.open)-1]
}

func (d *drawing) start(el *element.Element) {
	if d.inStyle() {
		return
	}
	name, xmlns := svgElements[el.Name()], "http://www.w3.org/2000/svg"
	if el.Namespace == markup.InHTML && d.view.Fate(el) != element.Remove && el.Tag != markup.Iframe {
		name, xmlns = svgLabelElements[el.Name()], "http://www.w3.org/1999/xhtml"
		if name == "" {
			d.open = append(d.open, openShape{namespace: d.open[len(d.open)-1].namespace})
			return
		}
	} else if name == "" || el.Namespace != markup.InSVG {
		return
	}
	d.hasShape = d.hasShape || svgShapes[name]
	d.xml = append(d.xml, "<"+name...)
	if len(d.open) == 0 || d.open[len(d.open)-1].namespace != el.Namespace {
		d.attribute("xmlns", xmlns)
	}
	d.attributes(el)
	d.xml = append(d.xml, '>')
	d.open = append(d.open, openShape{name, el.Namespace})
}

func (d *drawing) attributes(el *element.Element) {
	var seen []string
	for _, a := range el.Attrs() {
		name := svgAttributes[strings.TrimPrefix(a.Name, "xlink:")]
		if name == "" || slices.Contains(seen, name) {
			continue
		}
		seen = append(seen, name)
		if value, ok := inertValue(name, notInXML.Replace(el.Get(a.Name))); ok {
			d.attribute(name, value)
		}
	}
}

func (d *drawing) attribute(name, value string) {
	d.xml = append(markup.AppendEscaped(append(d.xml, " "+name+`="`...), value), '"')
}

var notInXML = strings.NewReplacer("\ufffe", "", "\uffff", "")

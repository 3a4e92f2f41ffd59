package repair

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A browser runs no script and loads nothing for an SVG in an img. The drawing is still
// written afresh from these tables, so that it is well-formed XML and inert when opened alone.
// HTML ignores letter case and XML does not, so the tables map from lower case.
var (
	svgShapes   = ascii.Set("path rect circle ellipse line polyline polygon text image foreignObject")
	svgElements = byLowerCase(`svg g a defs symbol use switch title desc style
		path rect circle ellipse line polyline polygon text tspan textPath image foreignObject
		marker pattern clipPath mask linearGradient radialGradient stop
		filter feBlend feColorMatrix feComponentTransfer feComposite feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR
		feGaussianBlur feMerge feMergeNode feMorphology feOffset feTile feTurbulence feDisplacementMap`)
	svgMixedCaseAttributes = byLowerCase(`viewBox preserveAspectRatio pathLength textLength lengthAdjust startOffset
		gradientUnits gradientTransform spreadMethod patternUnits patternContentUnits patternTransform
		markerUnits markerWidth markerHeight refX refY clipPathUnits maskUnits maskContentUnits
		filterUnits primitiveUnits stdDeviation baseFrequency numOctaves stitchTiles tableValues
		xChannelSelector yChannelSelector requiredFeatures requiredExtensions systemLanguage`)

	// Diagram tools write their labels as HTML, in a foreignObject.
	svgLabelElements = byLowerCase("div span p br b i em strong code font")
)

func byLowerCase(names string) map[string]string {
	m := map[string]string{}
	for name := range strings.FieldsSeq(names) {
		m[markup.Lower(name)] = name
	}
	return m
}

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
			text := notInXML.Replace(root.TextOf(e))
			d.xml = markup.AppendEscaped(d.xml, text)
			if len(d.open) == 2 && d.open[1].name == "title" && len(d.xml) <= maxDrawing {
				d.title.WriteString(text)
			}
		default:
			if name := d.open[len(d.open)-1].name; name != "" {
				d.xml = append(d.xml, "</"+name+">"...)
			}
			d.open = d.open[:len(d.open)-1]
		}
	}
	return len(d.open) == 0
}

func (d *drawing) start(el *element.Element) {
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
	seen := map[string]bool{}
	for _, a := range el.Attrs() {
		name, value := strings.TrimPrefix(a.Name, "xlink:"), notInXML.Replace(el.Get(a.Name))
		switch {
		case seen[name], !ascii.MadeOf(name, ascii.LowerLetters+ascii.Digits+"-"), !ascii.MadeOf(name[:1], ascii.LowerLetters):
		case strings.HasPrefix(name, "on"), strings.HasPrefix(name, "data-"), strings.HasPrefix(name, "xml"):
		case name == "href" && !strings.HasPrefix(value, "#") && !isRasterData(value):
		default:
			seen[name] = true
			if mixed := svgMixedCaseAttributes[name]; mixed != "" {
				name = mixed
			}
			d.attribute(name, value)
		}
	}
}

func (d *drawing) attribute(name, value string) {
	d.xml = append(markup.AppendEscaped(append(d.xml, " "+name+`="`...), value), '"')
}

func isRasterData(url string) bool {
	kind, isImage := strings.CutPrefix(url, "data:image/")
	return isImage && !strings.HasPrefix(markup.Lower(strings.TrimSpace(kind)), "svg")
}

var notInXML = strings.NewReplacer("\ufffe", "", "\uffff", "")

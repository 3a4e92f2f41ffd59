package feedhtml

import (
	"strings"
	"unicode"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A browser runs no script and loads nothing for an SVG in an img. The drawing is still
// written afresh from these tables, so that it is well-formed XML and inert when opened alone.
// HTML ignores letter case and XML does not, so the tables map from lower case.
var (
	svgShapes   = setOf("path rect circle ellipse line polyline polygon text image foreignObject")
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

// maxIconSize is the size in pixels up to which a drawing is an icon.
const maxIconSize = 64

func byLowerCase(names string) map[string]string {
	m := map[string]string{}
	for name := range strings.FieldsSeq(names) {
		m[markup.Lower(name)] = name
	}
	return m
}

var iconWords = setOf("icon icons octicon")

func hasIconClass(el *element) bool {
	class := el.find("class")
	return class != nil && strings.Contains(class.Raw, "con") && hasPart(markup.Lower(class.Raw), iconWords)
}

// isDecoration reports whether an svg's place or attributes say that it is not content.
func (w *walker) isDecoration(el *element) bool {
	return hasIconClass(el) || w.within(inButton|inEmbed) || el.get("aria-hidden") == "true" || el.css("display") == "none"
}

// showsNothing reports whether an svg only holds definitions, or says that it means nothing.
func showsNothing(el *element) bool {
	role := el.get("role")
	return role == "presentation" || role == "none" || strings.HasSuffix(el.get("viewbox"), " 0") || svgSide(el, "height") == 0
}

// svgSide returns an svg's width or height in pixels, or NaN.
func svgSide(el *element, name string) float64 {
	length := el.css(name)
	if length == "" {
		length = strings.TrimSpace(el.get(name))
	}
	if n, unit := splitLength(length); unit == "em" || unit == "rem" {
		return n * 16
	}
	return inPixels(length)
}

// isIconSized goes by the viewBox only where there is no size and no title to go by.
func isIconSized(el *element, titled bool) bool {
	width, height := svgSide(el, "width"), svgSide(el, "height")
	if strings.HasSuffix(el.get("width"), "%") {
		return false
	}
	if width >= 0 || height >= 0 {
		return !(width > maxIconSize || height > maxIconSize)
	}
	box := strings.FieldsFunc(el.get("viewbox"), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	return !titled && len(box) == 4 && max(inPixels(box[2]), inPixels(box[3])) <= maxIconSize
}

func svgToImage(w *walker, el *element) (done bool) {
	if el.Namespace != markup.InSVG || w.isDecoration(el) {
		return false
	}
	d := drawing{in: &w.in}
	d.copy(el.Event)
	alt := strings.Join(strings.Fields(d.title.String()), " ")
	if alt == "" {
		alt = el.get("aria-label")
	}
	if d.hasShape && !isIconSized(el, alt != "") {
		w.drawn(d.xml, alt)
	}
	w.leave()
	return true
}

func (w *walker) drawn(xml []byte, alt string) {
	src := string(appendPercentEncoded([]byte("data:image/svg+xml,"), string(xml), "%#<>\"&\t\n\f"))
	if characters(src) >= maxDataURL {
		if w.policy.AltText && alt != "" {
			w.replace()
			w.out.Text(alt)
		}
		return
	}
	w.open(markup.Img, []markup.Attr{{Name: "src", Value: src}, {Name: "alt", Value: alt}})
}

// A drawing is an inline svg on its way to being an XML document.
type drawing struct {
	in       *markup.Balancer
	xml      []byte
	open     []openShape
	attrs    []markup.SourceAttr
	title    strings.Builder
	hasShape bool
}

type openShape struct {
	name      string // empty if only its content is written
	namespace markup.Namespace
}

// copy reads the events up to the end of the svg that root starts.
func (d *drawing) copy(root markup.Event) {
	for d.start(root); len(d.open) > 0; {
		switch e := d.in.Next(); e.Kind {
		case markup.Start:
			d.start(e)
		case markup.Text:
			text := xmlText(d.in.Text(e))
			d.xml = markup.AppendEscaped(d.xml, text)
			if len(d.open) == 2 && d.open[1].name == "title" {
				d.title.WriteString(text)
			}
		default:
			if name := d.open[len(d.open)-1].name; name != "" {
				d.xml = append(d.xml, "</"+name+">"...)
			}
			d.open = d.open[:len(d.open)-1]
		}
	}
}

func (d *drawing) start(e markup.Event) {
	name, xmlns := svgElements[d.in.Name(e)], "http://www.w3.org/2000/svg"
	if e.Namespace == markup.InHTML && elementRules[e.Tag].fate != remove && e.Tag != markup.Iframe {
		name, xmlns = svgLabelElements[d.in.Name(e)], "http://www.w3.org/1999/xhtml"
		if name == "" {
			d.open = append(d.open, openShape{namespace: d.open[len(d.open)-1].namespace})
			return
		}
	} else if name == "" || e.Namespace != markup.InSVG {
		d.in.Skip()
		return
	}
	d.hasShape = d.hasShape || svgShapes[name]
	d.xml = append(d.xml, "<"+name...)
	if len(d.open) == 0 || d.open[len(d.open)-1].namespace != e.Namespace {
		d.attribute("xmlns", xmlns)
	}
	d.attributes(e)
	d.xml = append(d.xml, '>')
	d.open = append(d.open, openShape{name, e.Namespace})
}

func (d *drawing) attributes(e markup.Event) {
	seen := map[string]bool{}
	d.attrs = d.in.AppendAttrs(d.attrs[:0], e)
	for _, a := range d.attrs {
		name, value := strings.TrimPrefix(a.Name, "xlink:"), xmlText(a.Value())
		switch {
		case seen[name], !madeOf(name, lowerLetters+digits+"-"), !madeOf(name[:1], lowerLetters):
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

func xmlText(s string) string { return notInXML.Replace(clean(s)) }

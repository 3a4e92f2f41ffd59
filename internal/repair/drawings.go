package repair

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A tiny drawing makes a URL of many times its size. So that a result stays in proportion to its body,
// these URLs together get so many bytes for each of the body's, and an allowance.
const urlBytesPerByte, urlBytesAllowance = 4, 100_000

// convertDrawing turns an inline svg into an image. What an image cannot hold leaves a link to the post.
func (m *memory) convertDrawing(el *element.Element, v element.View) {
	if el.Namespace != markup.InSVG || v.Within(element.InButton|element.InEmbed) ||
		el.Get("aria-hidden") == "true" || el.CSS("display") == "none" {
		return
	}
	label := drawingLabel(el)
	if appearance.HasIconClass(el) || appearance.IsIconSized(el, label != "" || v.Within(element.InFigure)) {
		showIconLabel(el, label, v)
		return
	}
	d := drawing{view: v, xml: make([]byte, 0, usualDrawing), ids: map[string]bool{}}
	isWhole := d.copy(el)
	src := ""
	isOnlyBackdrop := d.lacksParts && !d.hasText // such as the square on which the parts would lie
	hasRoom := len(d.xml) <= maxDrawing && m.drawingBytes <= urlBytesAllowance+urlBytesPerByte*len(el.Source())
	if isWhole && hasRoom && d.hasShape && !isOnlyBackdrop {
		xml := slices.Insert(d.xml, d.content, []byte(d.palette.backdrop(el, v))...)
		src = v.URL("data:image/svg+xml," + weburl.Escape(string(xml), "%#<>\"&\t\n\f"))
		m.drawingBytes += len(src)
	}
	// A sheet of definitions is never seen, and a copy without a size is an icon from one.
	hasSize := firstAttr(el, "viewbox", "width", "height") != ""
	isSeen := d.hasShape || (d.hasGap || !isWhole) && hasSize && !appearance.ShowsNothing(el)
	switch {
	case src != "":
		el.Replace(sized(element.New(markup.Img, "src", src, "alt", label), el))
		if d.hasGap {
			el.AddBefore(m.linkToPost(el, "", "drawing", v)...)
		}
	case isSeen:
		link := m.linkToPost(el, label, "drawing", v)
		if link == nil && label != "" {
			link = []element.Node{element.New(markup.Span).With(element.Text(label))}
		}
		el.Replace(link...)
	default:
		showIconLabel(el, label, v)
	}
}

// drawingLabel returns the text of an svg's title, or else its aria-label.
func drawingLabel(svg *element.Element) string {
	inTitle := false
	for e, depth := range svg.Content() {
		if inTitle && textOf(svg, e) != "" {
			return strings.Join(strings.Fields(svg.TextOf(e)), " ")
		}
		inTitle = e.Kind == markup.Start && e.Tag == markup.Title && depth == 1
	}
	return firstAttr(svg, "aria-label")
}

// showIconLabel replaces an icon with its label, as in "Status: passed", unless the text beside it says the same.
func showIconLabel(svg *element.Element, label string, v element.View) {
	if label == "" {
		return
	}
	// Icon sets title each icon with its own name, which says something only if the author has said so.
	isMeant := !appearance.HasIconClass(svg) || svg.Has("aria-label") || svg.Get("role") == "img"
	words := strings.ToLower(label)
	before := sourceBefore(svg)
	isRepeat := strings.HasPrefix(strings.ToLower(textOf(svg, nextAfter(svg))), words) ||
		strings.EqualFold(before[max(len(before)-len(label), 0):], label)
	if isMeant && !isRepeat && !appearance.ShowsNothing(svg) {
		replaceWithWords(svg, label, v)
	}
}

// Sizes in pixels.
const (
	// A drawing that has only a viewBox, whose units may be of any size, gets a width between these.
	minUnsizedWidth, maxUnsizedWidth = 300, 1200
	maxDrawingSide                   = 100_000
)

// sized gives an image the size of its svg, so that it neither jumps as it loads nor collapses in a table.
func sized(img element.Node, svg *element.Element) element.Node {
	set := func(name, value string) { img.Attrs = append(img.Attrs, markup.Attr{Name: name, Value: value}) }
	width, height := appearance.SVGSize(svg)
	if math.IsNaN(width) && math.IsNaN(height) {
		boxWidth, boxHeight := appearance.ViewBox(svg)
		width = min(max(boxWidth, minUnsizedWidth), maxUnsizedWidth)
		height = width * boxHeight / boxWidth
	}
	setSide := func(name string, pixels float64) {
		if pixels > 0 && pixels < maxDrawingSide {
			set(name, strconv.Itoa(max(int(math.Round(pixels)), 1)))
		}
	}
	setSide("width", width)
	setSide("height", height)

	given := appearance.SVGLength(svg, "width")
	style := "width:" + given + ";height:auto"
	n, unit := element.SplitLength(given)
	isFormula := unit == "ex" // it sits on the line of text, and grows with it
	if isFormula && svg.CSS("vertical-align") != "" {
		style += ";vertical-align:" + svg.CSS("vertical-align")
	}
	if isFormula || unit == "%" && n <= 100 && svg.CSS("max-width") == "" {
		set("style", style)
	}
	return img
}

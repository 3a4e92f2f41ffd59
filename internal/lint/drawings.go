package lint

import (
	"cmp"
	"encoding/base64"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

const (
	// maxDrawing is the size in bytes from which a drawing cannot fit a data URL of Feed HTML.
	maxDrawing = 37_500
	// minDrawingWidth is for a drawing with only a viewBox, whose units may be of any size.
	minDrawingWidth = 300
)

var (
	shapes = markup.Set("path rect circle ellipse line polyline polygon text image")
	// pageElements work only in a page, and not in an image.
	pageElements = markup.Set("a script foreignObject")
	// pageValues come from the page's CSS.
	pageValues = []string{"currentcolor", "var(", "@import"}
	// urlFunction finds what a drawing's styles and paints refer to.
	urlFunction = regexp.MustCompile(`url\((?:&#3[49];|['"\s])*([^'")&]*)`)
	// sharingMarkers are how other markup may style a drawing, or use its shapes.
	sharingMarkers = []string{"<style", "<use", "url(#"}
)

// drawingToImage replaces an svg that needs nothing of its page by an image of it.
func (a *Auditor) drawingToImage(el *element.Element) []Edit {
	whole := markup.Range{From: el.From, To: a.endTag(el.Range).To}
	if whole.To == 0 || whole.To-whole.From >= maxDrawing || whole.From < a.drawingEnd {
		return nil
	}
	a.drawingEnd = whole.To // so that no byte is parsed twice
	width, height := appearance.SVGSize(el)
	if appearance.SVGLength(el, "width")+appearance.SVGLength(el, "height") == "" {
		boxWidth, boxHeight := appearance.ViewBox(el)
		width = max(boxWidth, minDrawingWidth)
		height = width * boxHeight / boxWidth
	}
	source := whole.In(el.Source())
	hasSize := width >= 1 && height >= 1
	if !hasSize || appearance.IsIconSized(el, false) || a.sharesWithBody(source) {
		return nil
	}
	document, title := standaloneSVG(source)
	src := a.view.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString([]byte(document)))
	if document == "" || src == "" {
		return nil
	}
	img := `<img src="` + src + `" width="` + wholePixels(width) + `" height="` + wholePixels(height) + `"`
	// An empty alt would call the drawing decoration, and its author would never be asked for one.
	attrs := []markup.Attr{
		{Name: "alt", Value: cmp.Or(title, el.Get("aria-label"))},
		{Name: "id", Value: el.Get("id")},
		{Name: "style", Value: el.Get("style")},
	}
	for _, attr := range attrs {
		if attr.Value != "" {
			img += " " + attr.Name + `="` + escape(attr.Value) + `"`
		}
	}
	return replace(whole, img+"/>")
}

// sharesWithBody reports whether the rest of the body may style a drawing, or use its shapes.
func (a *Auditor) sharesWithBody(drawing string) bool {
	if a.sharingCounts == nil {
		for _, marker := range sharingMarkers {
			a.sharingCounts = append(a.sharingCounts, strings.Count(a.source, marker))
		}
	}
	for i, marker := range sharingMarkers {
		if a.sharingCounts[i] > strings.Count(drawing, marker) &&
			(marker == "<style" || strings.Contains(drawing, " id=")) {
			return true
		}
	}
	return false
}

// standaloneSVG returns an inline svg as an XML document, with its title. It returns "" if the
// document would not look the same: it has no shape, or needs CSS, shapes or files from outside.
func standaloneSVG(source string) (document, title string) {
	lower := markup.Lower(source)
	if slices.ContainsFunc(pageValues, func(value string) bool { return strings.Contains(lower, value) }) {
		return "", ""
	}
	host := &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div}
	nodes, err := html.ParseFragment(strings.NewReader(source), host)
	if err != nil || len(nodes) != 1 {
		return "", ""
	}
	root := nodes[0]
	isNamespace := func(attr html.Attribute) bool { return attr.Key == "xmlns" || attr.Key == "xlink" }
	root.Attr = slices.DeleteFunc(root.Attr, isNamespace)
	root.Attr = append(root.Attr, html.Attribute{Key: "xmlns", Val: "http://www.w3.org/2000/svg"})
	if strings.Contains(source, "xlink:") {
		root.Attr = append(root.Attr, html.Attribute{Key: "xmlns:xlink", Val: "http://www.w3.org/1999/xlink"})
	}
	var out strings.Builder
	_ = html.Render(&out, root) // to memory
	document = out.String()

	hasShape := false
	for _, n := range append(slices.Collect(root.Descendants()), root) {
		if n.Type == html.ElementNode && !standsAlone(n, document) {
			return "", ""
		}
		hasShape = hasShape || n.Type == html.ElementNode && shapes[n.Data]
		if n.Type == html.TextNode && n.Parent.Data == "title" && n.Parent.Parent == root {
			title = strings.Join(strings.Fields(n.Data), " ")
		}
	}
	for _, match := range urlFunction.FindAllStringSubmatch(document, -1) {
		if !isInDrawing(match[1], document) {
			return "", ""
		}
	}
	if !hasShape || len(xmlscan.Errors(document, 0)) > 0 {
		return "", ""
	}
	return document, title
}

// standsAlone reports whether an element of a drawing loads no file, and has only classes that the
// drawing styles itself.
func standsAlone(n *html.Node, document string) bool {
	for _, attr := range n.Attr {
		if attr.Key == "href" && !isInDrawing(attr.Val, document) {
			return false
		}
		isUnstyled := func(class string) bool { return !strings.Contains(document, "."+class) }
		if attr.Key == "class" && slices.ContainsFunc(strings.Fields(attr.Val), isUnstyled) {
			return false
		}
	}
	return n.Namespace == "svg" && !pageElements[n.Data]
}

// isInDrawing reports whether a reference is to one of a drawing's own elements, or holds its data.
func isInDrawing(ref, document string) bool {
	id, isID := strings.CutPrefix(ref, "#")
	return isID && strings.Contains(document, ` id="`+id+`"`) || strings.HasPrefix(ref, "data:")
}

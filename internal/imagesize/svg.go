package imagesize

import (
	"math"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

var pixelsPer = map[string]float64{
	"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "em": 16, "rem": 16, "ex": 8,
}

// maxSide is far above any drawing's size.
const maxSide = 1 << 20

// ofSVG goes by the root's width and height, and by its viewBox for what those leave open.
func ofSVG(source string) Size {
	s := xmlscan.New(source, xmlscan.Span{To: len(source)})
	root := s.Next()
	for root.Kind != xmlscan.Start && root.Kind != xmlscan.EOF {
		root = s.Next()
	}
	if _, name := xmlscan.SplitName(root.Name); name != "svg" {
		return Size{}
	}
	attrs := map[string]string{}
	for a := range root.Attrs(source) {
		attrs[a.Name] = a.Value.In(source)
	}
	width, height := pixels(attrs["width"]), pixels(attrs["height"])
	if box := strings.Fields(strings.ReplaceAll(attrs["viewBox"], ",", " ")); len(box) == 4 {
		switch across, down := pixels(box[2]), pixels(box[3]); {
		case width == 0 && height == 0:
			width, height = across, down
		case width == 0:
			width = height * across / down
		case height == 0:
			height = width * down / across
		}
	}
	if isSane := min(width, height) >= 1 && max(width, height) <= maxSide; !isSane {
		return Size{}
	}
	return Size{int(math.Round(width)), int(math.Round(height))}
}

// pixels returns 0 for a percentage, and for what is no length.
func pixels(length string) float64 {
	if n, unit := element.SplitLength(strings.TrimSpace(length)); n > 0 {
		return n * pixelsPer[unit]
	}
	return 0
}

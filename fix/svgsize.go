package fix

import (
	"math"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

// maxSide is far above any drawing's size.
const maxSide = 1 << 20

// sizeOfSVG goes by the root's width and height, and by its viewBox for what those leave open.
func sizeOfSVG(source string) pixelSize {
	s := xmlscan.New(source, xmlscan.Span{To: len(source)})
	root := s.Next()
	for root.Kind != xmlscan.Start && root.Kind != xmlscan.EOF {
		root = s.Next()
	}
	if _, name := xmlscan.SplitName(root.Name); name != "svg" {
		return pixelSize{}
	}
	attrs := map[string]string{}
	for a := range root.Attrs(source) {
		attrs[a.Name] = a.Value.In(source)
	}
	width, height := pixels(attrs["width"]), pixels(attrs["height"])
	box := strings.Fields(strings.ReplaceAll(attrs["viewBox"], ",", " "))
	if len(box) == 4 {
		across, down := pixels(box[2]), pixels(box[3])
		switch {
		case width == 0 && height == 0:
			width, height = across, down
		case width == 0:
			width = height * across / down
		case height == 0:
			height = width * down / across
		}
	}
	isSane := min(width, height) >= 1 && max(width, height) <= maxSide
	if !isSane {
		return pixelSize{}
	}
	return pixelSize{int(math.Round(width)), int(math.Round(height))}
}

// pixels returns 0 for a percentage, and for what is no length.
func pixels(length string) float64 {
	if n, unit := element.SplitLength(strings.TrimSpace(length)); n > 0 {
		return n * appearance.PixelsPer[unit]
	}
	return 0
}

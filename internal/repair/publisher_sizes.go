package repair

import (
	"math"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// maxSide is far above any picture's size in pixels.
const maxSide = 1 << 20

func setSide(el *element.Element, name string, pixels float64) {
	el.Set(name, strconv.Itoa(int(min(max(math.Round(pixels), 1), maxSide))))
}

func setSize(el *element.Element, width, height float64) {
	setSide(el, "width", width)
	setSide(el, "height", height)
}

// sizesToPixels leaves whole numbers in width and height. A percentage of the column moves to the style.
func sizesToPixels(el *element.Element, v element.View) {
	isPixel := appearance.IsPixel(el, v)
	for _, name := range []string{"width", "height"} {
		switch n, unit := element.SplitLength(strings.TrimSpace(el.Get(name))); {
		case unit == "%" && name == "width" && n > 0:
			addDefaults(el, "width:"+strconv.FormatFloat(min(n, 100), 'f', -1, 64)+"%")
			el.Unset(name)
		case unit != "%" && (n >= 1 || n >= 0 && isPixel):
			setSide(el, name, n) // a browser reads any other unit as pixels
		default:
			el.Unset(name)
		}
	}
}

// sizeAttributes are where blog engines note the size of the file: Blogger's, Tumblr's and their kin.
var sizeAttributes = [][2]string{
	{"data-original-width", "data-original-height"}, {"data-orig-width", "data-orig-height"},
	{"data-width", "data-height"}, {"data-rawwidth", "data-rawheight"},
}

// naturalSize returns the size that an image has by itself, as far as its file or the markup tells, or zeros.
func (p *Publisher) naturalSize(el *element.Element) (width, height float64) {
	ref, density := el.Get("src"), 1.0
	if first, descriptor, _ := weburl.NextCandidate(el.Get("srcset")); markup.IsBlank(ref) {
		ref = first
		if n, unit := element.SplitLength(descriptor); unit == "x" && n > 0 {
			density = n
		}
	}
	if w, h := p.ImageSize(ref); w > 0 && h > 0 {
		return float64(w) / density, float64(h) / density
	}
	for _, names := range sizeAttributes {
		if width, height = element.Pixels(el.Get(names[0])), element.Pixels(el.Get(names[1])); min(width, height) >= 1 {
			return width, height
		}
	}
	return 0, 0
}

// sizeImage completes an image's width and height, and leaves it as large as it was.
func (p *Publisher) sizeImage(el *element.Element, v element.View) {
	if !el.Is(markup.Img) || el.Has("width") && el.Has("height") {
		return
	}
	cssWidth, cssHeight := appearance.KeptCSS(el, v, "width"), appearance.KeptCSS(el, v, "height")
	if width, height := element.Pixels(cssWidth), element.Pixels(cssHeight); min(width, height) >= 1 {
		setSize(el, width, height)
		return
	}
	width, height := p.naturalSize(el)
	if width == 0 {
		return
	}
	// A width that was free to follow the height must stay so.
	if !el.Has("width") && cssWidth == "" && cssHeight != "auto" && cssHeight+appearance.KeptCSS(el, v, "max-height") != "" {
		el.AddCSS("width:auto")
	}
	scale := 1.0
	if given := element.Pixels(el.Get("width")); given > 0 {
		scale = given / width
	} else if given := element.Pixels(el.Get("height")); given > 0 {
		scale = given / height
	}
	setSize(el, width*scale, height*scale)
}

// keepProportions lets an image's height follow a width that its style sets, as nearly every site's CSS does.
func keepProportions(el *element.Element, v element.View) {
	if el.Has("width") && el.Has("height") && appearance.KeptCSS(el, v, "width", "max-width") != "" {
		addDefaults(el, "height:auto")
	}
}

// makeFluid lets what is wider than the RFC's narrow column shrink. A reader's repair leaves that
// to its stylesheet for a picture, and passes what fits a phone.
func makeFluid(el *element.Element, v element.View) {
	width := appearance.KeptCSS(el, v, "width")
	if limit := el.CSS("max-width"); width == "100%" && element.Pixels(limit) > element.NarrowColumn {
		setCSS(el, "width", "min("+px(element.Pixels(limit))+",100%)") // the subset has no such max-width
	}
	if isFixed := toPixels(width, 0) > element.NarrowColumn; !isFixed || appearance.KeptCSS(el, v, "max-width") != "" {
		return
	}
	el.AddCSS("max-width:100%")
	if (el.Tag == markup.Img || el.Tag == markup.Video) && el.Has("height") {
		setCSS(el, "height", "auto")
	}
}

package appearance

import (
	"path"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// Where lazy loaders park an attribute, the most trusted first.
var (
	LazySources = []string{"data-src", "data-lazy-src", "data-original", "data-lazy", "data-lazyload", "data-actualsrc", "data-original-src", "data-echo"}
	LazySrcsets = []string{"data-srcset", "data-lazy-srcset", "data-original-set"}
	LazySizes   = []string{"data-sizes", "data-lazy-sizes"}
)

// placeholderWords are what the file names of stand-in images are made of.
var placeholderWords = ascii.Set("placeholder blank spacer transparent pixel 1x1 lazy lazyload loading loader spinner grey gray empty dummy lqip")

// pictureTypes are those of real pictures. Counters are GIFs, or have no extension.
var pictureTypes = ascii.Set(".jpg .jpeg .png .webp .avif .svg")

// IsPixel reports whether el is an image of 1×1 or less.
func IsPixel(el *element.Element, v element.View) bool {
	return el.Is(markup.Img) && side(el, v, "width") <= 1 && side(el, v, "height") <= 1
}

// Parked returns the value of the first of the attributes that is not blank, or "".
func Parked(el *element.Element, names []string) string {
	for _, name := range names {
		if value := el.Get(name); !markup.IsBlank(value) {
			return value
		}
	}
	return ""
}

// IsPlaceholder reports whether ref only stands in for an image that a script would load into el.
func IsPlaceholder(el *element.Element, ref string) bool {
	ref = weburl.Trim(ref)
	if scheme := weburl.Scheme(ref); ref == "" || ref == "#" || scheme == "data" || scheme == "about" {
		return true
	}
	if Parked(el, LazySources) == "" && Parked(el, LazySrcsets) == "" {
		return false
	}
	return el.HasClass("lazyload") || el.HasClass("lazy") || hasPart(fileName(ref), placeholderWords)
}

// IsPictureFile reports whether ref has the extension of a real picture.
func IsPictureFile(ref string) bool { return pictureTypes[path.Ext(fileName(ref))] }

func fileName(ref string) string {
	file, _, _ := strings.Cut(ref, "?")
	return markup.Lower(path.Base(file))
}

// minorImageWords are what the classes and file names of images that only decorate a post are made of.
var minorImageWords = ascii.Set("icon icons favicon emoji emojis emoticon smiley smilies avatar gravatar badge spacer 1x1 tracker tracking beacon latex")

// minorImageHosts serve only counters, emoji, avatars and badges.
var minorImageHosts = []string{
	"feeds.feedburner.com", "pixel.wp.com", "stats.wordpress.com", "feeds.wordpress.com", "s.w.org", "gravatar.com", "img.shields.io",
}

// LeadImage returns the URL of an image that was written with the given attributes, if it can stand for its post in a list.
func LeadImage(el *element.Element, written []markup.Attr, v element.View) (url string) {
	for _, a := range written {
		if a.Name == "src" && weburl.Scheme(a.Value) != "data" {
			url = a.Value
			break
		} else if a.Name == "srcset" {
			url, _, _ = weburl.NextCandidate(a.Value)
		}
	}
	if weburl.Scheme(url) == "data" || v.Within(element.InEmbed|element.InButton) || isMinorImage(el, v) {
		return ""
	}
	return url
}

func isMinorImage(el *element.Element, v element.View) bool {
	for _, dimension := range []string{"width", "height"} {
		n, unit := element.SplitLength(KeptCSS(el, v, dimension))
		if isTextSized := (unit == "em" || unit == "rem") && n*16 <= maxIconSize; isTextSized || side(el, v, dimension) <= maxIconSize {
			return true
		}
	}
	src := el.Get("src")
	if isCounter := v.Within(element.InNoscript) && !IsPictureFile(src); isCounter || weburl.Parse(src).On(minorImageHosts...) {
		return true
	}
	name := fileName(src)
	isStandIn := !el.Has("srcset") && weburl.Scheme(src) != "data" && (IsPlaceholder(el, src) && src != "" || placeholderWords[strings.TrimSuffix(name, path.Ext(name))])
	return isStandIn || hasPart(markup.Lower(el.Get("class")), minorImageWords) || !el.Has("width") && hasPart(name, minorImageWords)
}

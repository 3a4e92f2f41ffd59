package repair

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/services"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

func fallBackToAlt(el *element.Element, _ element.View) { el.Fallback = el.Get("alt") }

// dropPixel removes an image that is there to count readers.
func dropPixel(el *element.Element, v element.View) {
	switch {
	case appearance.IsPixel(el, v), appearance.CallsMatomo(el), isShareImage(el),
		v.Within(element.InNoscript) && appearance.IsCounter(el, v):
		el.Removed = true
	case element.Pixels(el.Get("width")) <= 1 && element.Pixels(el.Get("height")) <= 1:
		el.Unset("width", "height") // without its style it would become a pixel
		el.Resized = true
	}
}

func isShareImage(el *element.Element) bool {
	src := rawAttr(el, "src")
	mayBe := strings.Contains(src, "~") || strings.Contains(src, "1.0/") // which spares most URLs the parsing
	return mayBe && el.Tag == markup.Img && services.IsShareImage(weburl.Parse(el.Get("src")))
}

// dropShareButton removes the link around a share button of FeedBurner's, which would be left empty.
func dropShareButton(el *element.Element, _ element.View) {
	isOther := func(inner *element.Element) bool { return !isShareImage(inner) }
	href := rawAttr(el, "href")
	mayBe := strings.HasPrefix(el.Source()[el.To:], "<img") && // which spares most links the looking ahead
		(strings.Contains(href, "/~") || strings.Contains(href, "//feeds"))
	el.Removed = mayBe && el.Holds(isShareImage) && !el.Holds(isOther) && !hasContent(el, someText)
}

// dropOverruledSizes removes a size of nothing that a minimum overrules, since the subset has no minimum.
func dropOverruledSizes(el *element.Element, _ element.View) {
	if el.CSS("min-width")+el.CSS("min-height") == "" {
		return
	}
	for _, side := range []string{"width", "height"} {
		for _, property := range []string{side, "max-" + side} {
			if pixelsOf(el, property) <= 1 && pixelsOf(el, "min-"+side) > 1 {
				el.DropCSS(property)
				el.Resized = true
			}
		}
	}
}

var (
	// cssURL matches a url() with quotes of either kind, or none.
	cssURL = regexp.MustCompile(`(?i)url\(\s*(?:"([^"]*)"|'([^']*)'|([^)\s]*))`)
	// tiled matches the styles of a background that is a pattern, or the blurred preview of another picture.
	tiled = regexp.MustCompile(`(?i)[\s:)]repeat\b|blur\(`)

	mayBePictureBox = markup.TagSet("div section figure header article p a span li td")
)

// minBackgroundSide is in pixels. A smaller box is an icon or a divider.
const minBackgroundSide = 64

// showBackgroundPicture puts the background picture of an empty box into it, since the subset has no url().
// Behind text a picture is decoration, and stays out.
func showBackgroundPicture(el *element.Element, v element.View) {
	isFilled := el.Added != nil // by an earlier repair, for which the picture was a poster
	if !strings.Contains(rawAttr(el, "style"), "(") || !mayBePictureBox[el.Tag] || isFilled {
		return
	}
	src := webURL(backgroundURL(el), v)
	if src == "" || appearance.IsBlankImage(src) {
		return
	}
	isSmall := pixelsOf(el, "width") < minBackgroundSide || pixelsOf(el, "height") < minBackgroundSide
	isDecoration := isSmall || appearance.IsDecoration(el, v) || tiled.MatchString(el.Get("style"))
	if isDecoration || hasContent(el, anything&^someLink) {
		return
	}
	el.DropCSS("height", "max-height", "aspect-ratio") // the picture now gives the box its height
	el.AddFirst(element.New(markup.Img, "src", src, "alt", labelOf(el)))
}

// backgroundURL returns the reference of the first picture in el's background, or "".
func backgroundURL(el *element.Element) (ref string) {
	for _, d := range el.Declarations() {
		if d.Name() != "background" && d.Name() != "background-image" || d.ForbiddenFunction() == "" {
			continue
		}
		if match := cssURL.FindStringSubmatch(d.Value()); match != nil {
			ref = cmp.Or(match[1:]...)
		}
	}
	return ref
}

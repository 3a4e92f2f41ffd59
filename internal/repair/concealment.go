package repair

import (
	"regexp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A hiding is how an element is kept from being seen.
type hiding uint8

const (
	notHidden  hiding = iota
	bySize            // a font of a pixel or two; the content may set another
	byMarkup          // the attribute hidden, or a dialog that is not open
	byDisplay         // display:none, which the subset has
	byStyle           // invisible, clipped to nothing or off the screen
	onlySpoken        // clipped, for screen readers to say
)

var (
	dialog = tagNamed("dialog")
	// isMedia are the elements that loaders and players keep hidden until they are ready, and
	// formulas, of which KaTeX hides the copy that stays.
	isMedia = markup.TagSet("iframe video audio object embed math")
)

// mayHide reports whether a property is one without which no style hides anything. mso-hide is not
// among them: it hides from Outlook what everyone else sees.
func mayHide(property string) bool {
	switch property {
	case "display", "visibility", "content-visibility", "opacity", "overflow", "overflow-x", "overflow-y",
		"position", "clip-path", "transform", "margin-left":
		return true
	}
	return false
}

// dropHidden removes what the author hid, unless that is the bulk of the post.
func (m *memory) dropHidden(el *element.Element, v element.View) {
	how := hidingOf(el)
	switch {
	case el.Is(markup.Iframe):
		el.Removed = appearance.IsInvisibleFrame(el, v)
	case how == notHidden:
	case m.isBulk(el, v):
		el.Unset("hidden", "style")
		el.Resized = true
	default:
		removeHidden(el, how, v)
	}
}

func removeHidden(el *element.Element, how hiding, v element.View) {
	isAnyElement := func(*element.Element) bool { return true }
	switch {
	case how == bySize:
		if HoldsText(el, v) {
			el.SetCSS("font-size", "0") // its colour may no longer match what is behind it
		}
	case how == byMarkup:
		el.Removed = true
	case how == byDisplay:
		// A picture, a player or a part of a formula keeps its style, which goes on hiding it.
		el.Removed = isHiddenBox(el) || v.Fate(el) == element.Unwrap
	case el.Holds(showsThrough):
	case leavesEmptyCell(el, how):
		el.Replace(element.New(el.Tag, "colspan", el.Get("colspan"), "rowspan", el.Get("rowspan")))
	case how == onlySpoken && !el.Is(markup.A) && v.KeepsAttribute(el, "style") && !el.Holds(isAnyElement):
		el.Set("style", "font-size:0")
	default:
		el.Removed = true
	}
}

// leavesEmptyCell reports whether el is a hidden cell that still holds its column's place.
func leavesEmptyCell(el *element.Element, how hiding) bool {
	return how == byStyle && el.Tag.IsCell() && !isBox(el)
}

func showsThrough(inner *element.Element) bool {
	return isMedia[inner.Tag] || inner.CSS("visibility") == "visible"
}

func hidingOf(el *element.Element) hiding {
	if len(el.Attrs()) == 0 && el.Tag != dialog {
		return notHidden
	}
	hasAttribute := appearance.HasHiddenAttribute(el)
	display := el.CSS("display")
	switch {
	case display == "" && (hasAttribute || el.Tag == dialog && !el.Has("open")), display == "none" && hasAttribute:
		return byMarkup
	case display == "none":
		return byDisplay
	case !el.Has("style"), el.Namespace != markup.InHTML, isMedia[el.Tag], el.Tag == markup.Img:
		return notHidden
	case !hasProperty(el, mayHide), awaitsScript(el):
	case isClipped(el) && isOutOfFlow(el):
		return onlySpoken
	case isClipped(el), isInvisible(el), isOffScreen(el):
		return byStyle
	}
	size := element.Pixels(el.CSS("font-size"))
	if size > 0 && size < appearance.SmallestFont {
		return bySize
	}
	return notHidden
}

// pixelsOf returns the length that el's style gives a property, or NaN.
func pixelsOf(el *element.Element, property string) float64 {
	return appearance.ToPixels(el.CSS(property), appearance.PhoneColumn)
}

func hasProperty(el *element.Element, test func(name string) bool) bool {
	return slices.ContainsFunc(el.Declarations(), func(d element.Declaration) bool { return test(d.Name()) })
}

// awaitsScript reports whether el is meant to fade, slide or fold into view, as its readers will never see it do.
func awaitsScript(el *element.Element) bool {
	slidesIn := strings.Contains(el.CSS("transform"), "translate") && !isOutOfFlow(el)
	isMarked := el.Has("data-w-id") || el.Has("data-aos") // by Webflow, or by Animate On Scroll
	return slidesIn || isMarked || hasProperty(el, func(name string) bool {
		return strings.Contains(name, "transition") || strings.Contains(name, "animation") || name == "will-change"
	})
}

func isInvisible(el *element.Element) bool {
	opacity, _ := element.SplitLength(el.CSS("opacity"))
	visibility := el.CSS("visibility")
	isShrunk := el.CSS("content-visibility") == "hidden" || el.CSS("transform") == "scale(0)"
	return opacity == 0 || visibility == "hidden" || visibility == "collapse" ||
		isShrunk && (isBox(el) || el.Tag.IsOfTable())
}

func isOutOfFlow(el *element.Element) bool {
	return el.CSS("position") == "absolute" || el.CSS("position") == "fixed"
}

func isOffScreen(el *element.Element) bool {
	isFar := func(property string) bool { return pixelsOf(el, property) <= appearance.OffScreen }
	isMoved := isOutOfFlow(el) || el.CSS("position") == "relative"
	return isFar("margin-left") && !el.Tag.IsOfTable() || isMoved && (isFar("left") || isFar("top") || isFar("right"))
}

// isBox reports whether a size and an overflow have any effect on el.
func isBox(el *element.Element) bool {
	if isOutOfFlow(el) || appearance.IsFloat(el) {
		return true
	}
	if display := el.CSS("display"); display != "" {
		return display != "inline" && display != "contents" && !strings.Contains(display, "table")
	}
	return el.Tag.IsBlock() && !el.Tag.IsOfTable()
}

var (
	emptyClipPaths = markup.Set("inset(50%) inset(100%) circle(0)")
	// emptyClipRect matches a rect() whose bottom edge is at 0 or 1 pixel.
	emptyClipRect = regexp.MustCompile(`^rect\(\s*([^\s,]+[\s,]+){2}[01](px)?[\s,]|^rect\([01](px)?( 0)?\)`)
)

// isClipped reports whether el is cut down to nothing, by a clip or by a size of nothing that hides its overflow.
func isClipped(el *element.Element) bool {
	if emptyClipPaths[el.CSS("clip-path")] || isOutOfFlow(el) && emptyClipRect.MatchString(el.CSS("clip")) {
		return true
	}
	overflow := el.CSS("overflow") + el.CSS("overflow-x") + el.CSS("overflow-y")
	if !strings.Contains(overflow, "hidden") && !strings.Contains(overflow, "clip") || !isBox(el) {
		return false
	}
	padding := appearance.FourLengths(el.CSS("padding"))
	isPadded := padding[appearance.Top]+padding[appearance.Bottom] != 0 || strings.Contains(el.CSS("padding"), "(")
	return !isPadded && isFlat(el, "height", "padding-top", "padding-bottom") ||
		isFlat(el, "width", "flex", "flex-grow", "flex-basis")
}

// isFlat reports whether el has no extent in a dimension, and none of the properties that would give it one.
func isFlat(el *element.Element, dimension string, stretchers ...string) bool {
	isNotZero := func(property string) bool { return strings.ContainsAny(el.CSS(property), "123456789(") }
	return (pixelsOf(el, dimension) <= 1 || pixelsOf(el, "max-"+dimension) <= 1) &&
		!isNotZero("min-"+dimension) && !slices.ContainsFunc(stretchers, isNotZero)
}

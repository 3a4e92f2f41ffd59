package repair

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// concealmentRows remove what the author hid by means that the subset lacks.
var concealmentRows = []Row{
	{Option: DropHidden, On: "dialog" + AnyWithAttributes, Edit: dropHidden},
	{Option: Repairs, On: "img", Edit: dropOverruledSizes}, // before the image is taken for a pixel
}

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
	isDialog = markup.TagSet("dialog")
	// isMedia are the elements that loaders and players keep hidden until they are ready, and
	// formulas, of which KaTeX hides the copy that stays.
	isMedia = markup.TagSet("iframe video audio object embed math")
	// hidingProperties are those without which no style hides anything. mso-hide is not among them:
	// it hides from Outlook what everyone else sees.
	hidingProperties = ascii.Set(`display visibility content-visibility opacity overflow overflow-x overflow-y
		position clip-path transform margin-left`)
)

func dropHidden(el *element.Element, v element.View) {
	if el.Is(markup.Iframe) {
		el.Removed = appearance.IsInvisibleFrame(el, v)
		return
	}
	switch how := hidingOf(el); {
	case how == notHidden:
	case how == bySize:
		if HoldsText(el, v) {
			el.SetCSS("font-size", "0") // its colour may no longer match what is behind it
		}
	case how == byMarkup:
		el.Removed = true
	case how == byDisplay:
		// These may lose their style, a link if its URL is refused.
		el.Removed = v.Fate(el) == element.Unwrap || el.Is(markup.A)
	case el.Holds(showsThrough):
	case leavesEmptyCell(el, how):
		el.Replace(element.New(el.Tag, "colspan", el.Get("colspan"), "rowspan", el.Get("rowspan")))
	case how == onlySpoken && !el.Is(markup.A) && v.KeepsAttribute(el, "style") && !el.Holds(func(*element.Element) bool { return true }):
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

func mayBeHidden(el *element.Element) bool {
	return isDialog[el.Tag] || slices.ContainsFunc(el.Attrs(), func(a markup.SourceAttr) bool { return a.Name == "style" || a.Name == "hidden" })
}

func hidingOf(el *element.Element) hiding {
	if !mayBeHidden(el) {
		return notHidden
	}
	switch display := el.CSS("display"); {
	case display == "" && (appearance.HasHiddenAttribute(el) || isDialog[el.Tag] && !el.Has("open")):
		return byMarkup
	case display == "none" && appearance.HasHiddenAttribute(el):
		return byMarkup
	case display == "none":
		return byDisplay
	case el.Namespace != markup.InHTML, isMedia[el.Tag], el.Tag == markup.Img:
		return notHidden
	case !hasProperty(el, func(name string) bool { return hidingProperties[name] }), awaitsScript(el):
	case isClipped(el) && isOutOfFlow(el):
		return onlySpoken
	case isClipped(el), isInvisible(el), isOffScreen(el):
		return byStyle
	}
	if size := element.Pixels(el.CSS("font-size")); size > 0 && size < appearance.SmallestFont {
		return bySize
	}
	return notHidden
}

func hasProperty(el *element.Element, test func(name string) bool) bool {
	return slices.ContainsFunc(el.Declarations(), func(d element.Declaration) bool { return test(d.Name()) })
}

// awaitsScript reports whether el is meant to fade, slide or fold into view, as its readers will never see it do.
func awaitsScript(el *element.Element) bool {
	return el.Has("data-w-id") || el.Has("data-aos") || strings.Contains(el.CSS("transform"), "translate") && !isOutOfFlow(el) ||
		hasProperty(el, func(name string) bool {
			return strings.Contains(name, "transition") || strings.Contains(name, "animation") || name == "will-change"
		})
}

func isInvisible(el *element.Element) bool {
	opacity, _ := element.SplitLength(el.CSS("opacity"))
	visibility := el.CSS("visibility")
	return opacity == 0 || visibility == "hidden" || visibility == "collapse" ||
		(isBox(el) || el.Tag.IsOfTable()) && (el.CSS("content-visibility") == "hidden" || el.CSS("transform") == "scale(0)")
}

func isOutOfFlow(el *element.Element) bool {
	return el.CSS("position") == "absolute" || el.CSS("position") == "fixed"
}

func isOffScreen(el *element.Element) bool {
	isFar := func(property string) bool {
		return appearance.ToPixels(el.CSS(property), appearance.PhoneColumn) <= appearance.OffScreen
	}
	return isFar("margin-left") && !el.Tag.IsOfTable() ||
		(isOutOfFlow(el) || el.CSS("position") == "relative") && (isFar("left") || isFar("top") || isFar("right"))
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

func isClipped(el *element.Element) bool {
	if path := el.CSS("clip-path"); path == "inset(50%)" || path == "inset(100%)" || path == "circle(0)" {
		return true
	}
	if edges, ok := strings.CutPrefix(el.CSS("clip"), "rect("); ok && isOutOfFlow(el) {
		if appearance.FourLengths(strings.NewReplacer(",", " ", ")", "", "auto", "9px").Replace(edges))[appearance.Bottom] <= 1 {
			return true
		}
	}
	overflow := el.CSS("overflow") + el.CSS("overflow-x") + el.CSS("overflow-y")
	if !strings.Contains(overflow, "hidden") && !strings.Contains(overflow, "clip") || !isBox(el) {
		return false
	}
	padding := appearance.FourLengths(el.CSS("padding"))
	return isFlat(el, "height", "padding-top", "padding-bottom") && padding[appearance.Top]+padding[appearance.Bottom] == 0 && !strings.Contains(el.CSS("padding"), "(") ||
		isFlat(el, "width", "flex", "flex-grow", "flex-basis")
}

// isFlat reports whether el has no extent in a dimension, and none of the properties that would give it one.
func isFlat(el *element.Element, dimension string, stretchers ...string) bool {
	stretches := func(property string) bool { return isSome(el.CSS(property)) }
	return (isNil(el.CSS(dimension)) || isNil(el.CSS("max-"+dimension))) &&
		!stretches("min-"+dimension) && !slices.ContainsFunc(stretchers, stretches)
}

func isNil(length string) bool { return appearance.ToPixels(length, appearance.PhoneColumn) <= 1 }

// isSome reports whether a value has a number other than zero.
func isSome(value string) bool { return strings.ContainsAny(value, "123456789(") }

// dropOverruledSizes removes a size of nothing that a minimum overrules, since the subset has no minimum.
func dropOverruledSizes(el *element.Element, _ element.View) {
	if el.CSS("min-width")+el.CSS("min-height") == "" {
		return
	}
	for _, names := range [][3]string{{"min-width", "width", "max-width"}, {"min-height", "height", "max-height"}} {
		for _, name := range names[1:] {
			if isNil(el.CSS(name)) && appearance.ToPixels(el.CSS(names[0]), appearance.PhoneColumn) > 1 {
				el.DropCSS(name)
			}
		}
	}
}

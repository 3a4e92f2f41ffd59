package inline

import (
	"regexp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// This file decides what AddToPost writes. A post is shown without its site's layout and scripts,
// so a declaration that is right on the site may be wrong in a reader.

// postWrapper returns the key of the element in which a site shows its posts, such as .prose or
// .post-content: the first for which there are rules on both pre and h2. That element is not in a
// feed, but the colours of code often come from it. It returns the zero key if there is none.
func (r *ruleSet) postWrapper() (wrapper key) {
	for k, rules := range r.byRequiredKey {
		styles := func(name string) bool {
			return slices.ContainsFunc(rules, func(r rule) bool { return r.subject == key{typeWeight, name} })
		}
		if !styles("pre") || !styles("h2") || strings.Contains(k.name, "dark") {
			continue
		}
		if wrapper == (key{}) || comesFirst(rules[0], r.byRequiredKey[wrapper][0]) {
			wrapper = k
		}
	}
	return wrapper
}

// comesFirst orders rules as the sheet does, and the selectors of one list by name.
func comesFirst(a, b rule) bool {
	return a.order < b.order || a.order == b.order && a.required.name < b.required.name
}

// originOf tells the site's base rules from those that match through a class or an id in the post.
// It matches again with the post's classes and ids hidden, and only a base rule still matches.
func (s *styler) originOf(r rule, n *node) origin {
	if s.mode != postMode || r.inBody {
		return fromSheet
	}
	s.hidesNames = true
	defer func() { s.hidesNames = false }()
	if r.matches(n) {
		return fromSiteBase
	}
	return fromSheet
}

// asPostAttribute makes the declarations of a post's style attribute beat every rule. One that uses
// a variable counts as the sheet's, since readers drop it and need its value written before it.
func asPostAttribute(own []declaration) []declaration {
	own = slices.Clone(own)
	for i, d := range own {
		own[i].important = true
		if usesVariable(d.value) {
			own[i].origin = fromSheet
		}
	}
	return own
}

// withoutOwn returns the declarations of style for which the element's own attribute has no value yet.
func withoutOwn(style, own []declaration) []declaration {
	isSet := map[string]bool{}
	for _, d := range append(allowed(own), own...) { // allowed adds the parts of a font shorthand
		isSet[d.name] = isSet[d.name] || !usesVariable(d.value)
	}
	return slices.DeleteFunc(style, func(d declaration) bool { return isSet[d.name] })
}

// additions returns what the sheets may add to an element of a post.
func additions(n *node, winners []declaration) []declaration {
	if len(from(fromSheet, winners)) == 0 {
		return nil
	}
	added := from(fromSheet, withShorthands(winners))
	for i, d := range added {
		added[i].value = simplify(d.value)
		// In the shorthand, feedparser takes few colours but lower-case hex, and would keep the text colour alone.
		_, isColor := parseColor(d.value)
		if d.name == "background" && isColor && !markup.MadeOf(added[i].value, "#0123456789abcdef") {
			added[i].name = "background-color"
		}
	}
	added = slices.DeleteFunc(allowed(added), func(d declaration) bool {
		// Themes clear the background of every token in code, which would only make the feed larger.
		isNeedless := n.is(markup.Span) && d.name == "background" && colorIn(d.value) == ""
		return isNeedless || !plainValue.MatchString(d.value) || isHarmful(n, d, winners)
	})

	// A picture that got one side alone would take the other from its attribute, and be stretched.
	hasWidth, hasHeight := valueOf(added, "width") != "", valueOf(added, "height") != ""
	switch {
	case !n.is(markup.Img):
	case hasWidth && !hasHeight:
		added = withValue(added, "height", "auto")
	case hasHeight && !hasWidth:
		added = withValue(added, "width", "auto")
	}
	return added
}

// plainValue matches words, positive numbers and plain rgb(). For anything else, readers that
// use Python's feedparser drop the whole attribute, with what the author wrote in it.
var plainValue = regexp.MustCompile(`^(?:[a-zA-Z0-9#%.,\s]|\w-\w|\([\d,\s]+\))+$`)

// Lengths in pixels.
const (
	maxIndent     = 96 // more makes room for something beside the text, and squeezes it on a phone
	maxIconHeight = 64
	minTextSize   = 8
)

// isHarmful reports whether d could hide part of a post, or lay it over another or outside the column.
func isHarmful(n *node, d declaration, winners []declaration) bool {
	value := markup.Lower(d.value)
	pixels := appearance.ToPixels(value, element.NarrowColumn)
	isEmpty := n.isEmpty() // such as a picture or a rule
	family, _, _ := strings.Cut(d.name, "-")

	switch {
	case d.name == "display": // on the site, a script or a wider screen may show it
		return value == "none"
	case d.name == "width":
		return value != "auto" && value != "100%" && !(isEmpty && pixels > 0 && pixels <= element.NarrowColumn)
	case d.name == "height", d.name == "max-height": // readers drop the overflow that kept content inside
		return value != "auto" && !(isEmpty && pixels > 0 && pixels <= maxIconHeight && !strings.HasSuffix(value, "%"))
	case d.name == "max-width":
		return pixels <= maxIndent
	case d.name == "font-size", d.name == "line-height":
		return appearance.ToPixels(value, appearance.BaseFontSize) < minTextSize
	case d.name == "white-space":
		return value == "nowrap" && valueOf(winners, "overflow", "overflow-x") != ""
	case family == "list": // the site draws its own numbers, with ::before
		return strings.Contains(value, "none") && !n.is(markup.Ul)
	case family == "padding" && n.is(markup.Code) && n.parent.is(markup.Pre):
		return valueOf(from(fromSheet, winners), "display") != "block" // or it pads only the first line
	case family == "margin", family == "padding", d.name == "text-indent":
		return slices.ContainsFunc(strings.Fields(value), func(length string) bool {
			return appearance.ToPixels(length, element.NarrowColumn) > maxIndent
		})
	}
	return false
}

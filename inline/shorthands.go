package inline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Feed HTML lacks many longhands, such as border-left-color, that one of its shorthands can express.

var (
	sides       = []string{"top", "right", "bottom", "left"}
	borderParts = []string{"width", "style", "color"}
	corners     = []string{
		"border-top-left-radius", "border-top-right-radius", "border-bottom-right-radius", "border-bottom-left-radius",
	}

	borderStyles     = strings.Fields("none hidden dotted dashed solid double groove ridge inset outset")
	decorationStyles = strings.Fields("solid double dotted dashed wavy")
	decorationLines  = strings.Fields("none underline overline line-through")

	// physical takes the text to run from left to right.
	physical = strings.NewReplacer(
		"inline-start", "left", "inline-end", "right", "block-start", "top", "block-end", "bottom")
)

// A longhand is the value of a property that has no parts.
type longhand struct {
	value    string
	isLost   bool // readers will not get the declaration that it comes from
	isWanted bool // that declaration is one to inline
}

// longhands are the values that an element's declarations come to.
type longhands struct {
	byName map[string]longhand
	origin origin // of the declaration that is being split
}

func (l *longhands) set(name, value string, isLost bool) {
	isWanted := l.origin != fromSiteBase
	l.byName[name] = longhand{value, isLost || !isWanted, isWanted}
}

// withShorthands adds to declarations the shorthands that say what readers would not get of them.
// So Tailwind's border-left-width comes with the style and the colour that its reset gives all borders.
func withShorthands(declarations []declaration) []declaration {
	if !slices.ContainsFunc(declarations, mayBeLost) {
		return declarations
	}
	l := longhands{byName: map[string]longhand{}}
	for _, d := range declarations {
		l.split(d)
	}
	all := slices.Clip(declarations)
	add := func(shorthand, missing string, parts ...string) {
		var values []string
		var isLost, isWanted bool
		for _, name := range parts {
			part := l.byName[name]
			values = append(values, strings.Fields(cmp.Or(part.value, missing))...)
			isLost, isWanted = isLost || part.isLost, isWanted || part.isWanted
		}
		if isLost && isWanted {
			all = append(all, declaration{name: shorthand, value: strings.Join(values, " ")})
		}
	}
	for _, side := range sides {
		name := "border-" + side
		// Without a style, the shorthand would take away the border that a table or an hr has by itself.
		if l.byName[name+"-style"].value != "" || strings.TrimSuffix(l.byName[name+"-width"].value, "px") == "0" {
			add(name, "", name+"-width", name+"-style", name+"-color")
		}
	}
	add("border-radius", "0", corners...)
	if l.byName["text-decoration-line"].value != "" {
		add("text-decoration", "", "text-decoration-line", "text-decoration-style", "text-decoration-color")
	}
	add("background-color", "", "background-color")
	return all
}

func mayBeLost(d declaration) bool {
	isPart := strings.HasPrefix(d.name, "border-") || strings.HasPrefix(d.name, "text-decoration-")
	return d.origin != fromSiteBase && (isPart || d.name == "background")
}

// split records the longhands that d sets.
func (l *longhands) split(d declaration) {
	l.origin = d.origin
	name := d.name
	if strings.HasPrefix(name, "border-") {
		name = physical.Replace(name)
	}
	part, isBorder := strings.CutPrefix(name, "border-")
	switch {
	case name == "border":
		for _, side := range sides {
			l.splitBorder("border-"+side, d.value, false)
		}
	case isBorder && slices.Contains(sides, part):
		l.splitBorder(name, d.value, name != d.name)
	case isBorder && slices.Contains(borderParts, part):
		for i, value := range aroundBox(d.value) {
			l.set("border-"+sides[i]+"-"+part, value, false)
		}
	case name == "border-radius":
		for i, value := range aroundBox(d.value) {
			l.set(corners[i], value, false)
		}
	case name == "text-decoration":
		l.splitDecoration(d.value)
	case name == "background":
		color := colorIn(d.value)
		l.set("background-color", color, color != "" && len(allowed([]declaration{d})) == 0)
	case name == "background-color":
		l.set(name, d.value, false)
	case slices.Contains(corners, name):
		l.set(name, aroundBox(d.value)[0], true)
	case !usesVariable(d.value):
		l.set(name, d.value, true)
	}
}

// aroundBox spreads one to four values over the sides or the corners.
func aroundBox(value string) (box [4]string) {
	horizontal, _, _ := strings.Cut(value, " / ")
	if strings.Contains(value, "(") {
		horizontal = value
	}
	copy(box[:], words(horizontal))
	box[1] = cmp.Or(box[1], box[0])
	return [4]string{box[0], box[1], cmp.Or(box[2], box[0]), cmp.Or(box[3], box[1])}
}

func (l *longhands) splitBorder(side, value string, isLost bool) {
	for _, part := range borderParts {
		l.set(side+"-"+part, "", isLost)
	}
	for _, word := range words(value) {
		part := "color"
		lower := markup.Lower(word)
		if slices.Contains(borderStyles, lower) {
			part = "style"
		} else if isLength(lower) {
			part = "width"
		}
		l.set(side+"-"+part, word, isLost)
	}
}

func (l *longhands) splitDecoration(value string) {
	var line, style, color string
	for _, word := range words(markup.Lower(value)) {
		switch {
		case slices.Contains(decorationLines, word):
			line += " " + word
		case slices.Contains(decorationStyles, word):
			style = word
		case !isLength(word):
			color = word
		}
	}
	l.set("text-decoration-line", line, false)
	l.set("text-decoration-style", style, false)
	l.set("text-decoration-color", color, false)
}

func isLength(word string) bool {
	name, _, _ := strings.Cut(word, "(")
	return strings.ContainsAny(word[:1], "0123456789.+") ||
		slices.Contains([]string{"thin", "medium", "thick", "calc", "min", "max", "clamp"}, name)
}

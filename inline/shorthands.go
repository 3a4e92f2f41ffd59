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

	lineStyles      = strings.Fields("none hidden dotted dashed solid double groove ridge inset outset wavy")
	decorationLines = strings.Fields("none underline overline line-through")

	// physical takes the text to run from left to right.
	physical = strings.NewReplacer(
		"inline-start", "left", "inline-end", "right", "block-start", "top", "block-end", "bottom")
)

// A longhand is the value of a property that has no parts, with the declaration that it comes from.
type longhand struct {
	value string
	of    declaration
}

// withShorthands adds to declarations the shorthands that say what readers would not get of them.
// So Tailwind's border-left-width comes with the style and the colour that its reset gives all borders.
func withShorthands(declarations []declaration) []declaration {
	if !slices.ContainsFunc(declarations, mayBeLost) {
		return declarations
	}
	longhands := map[string]longhand{}
	for _, d := range declarations {
		split(d, func(name, value string) { longhands[name] = longhand{value, d} })
	}
	all := slices.Clip(declarations)
	add := func(shorthand, missing string, parts ...string) {
		var values []string
		var isLost, isWanted bool
		for _, name := range parts {
			part, isSet := longhands[name]
			values = append(values, strings.Fields(cmp.Or(part.value, missing))...)
			isLost = isLost || isSet && (part.of.origin == fromSiteBase || !part.of.isAllowed())
			isWanted = isWanted || isSet && part.of.origin != fromSiteBase
		}
		if isLost && isWanted {
			all = append(all, declaration{name: shorthand, value: strings.Join(values, " ")})
		}
	}
	for _, side := range sides {
		name := "border-" + side
		// Without a style, the shorthand would take away the border that a table or an hr has by itself.
		if longhands[name+"-style"].value != "" || strings.TrimSuffix(longhands[name+"-width"].value, "px") == "0" {
			add(name, "", name+"-width", name+"-style", name+"-color")
		}
	}
	add("border-radius", "0", corners...)
	if longhands["text-decoration-line"].value != "" {
		add("text-decoration", "", "text-decoration-line", "text-decoration-style", "text-decoration-color")
	}
	add("background-color", "", "background-color")
	return all
}

func mayBeLost(d declaration) bool {
	isPart := strings.HasPrefix(d.name, "border-") || strings.HasPrefix(d.name, "text-decoration-")
	return d.origin != fromSiteBase && (isPart || d.name == "background")
}

// split calls set for each longhand of d, with "" for those that it resets.
func split(d declaration, set func(name, value string)) {
	name := physical.Replace(d.name)
	part, isBorder := strings.CutPrefix(name, "border-")
	switch {
	case usesVariable(d.value): // one that has no value
	case name == "border":
		for _, side := range sides {
			splitLine("border-"+side, d.value, set)
		}
	case isBorder && slices.Contains(sides, part), name == "text-decoration":
		splitLine(name, d.value, set)
	case isBorder && slices.Contains(borderParts, part):
		for i, value := range aroundBox(d.value) {
			set("border-"+sides[i]+"-"+part, value)
		}
	case name == "border-radius":
		for i, value := range aroundBox(d.value) {
			set(corners[i], value)
		}
	case name == "background":
		set("background-color", colorIn(d.value))
	case slices.Contains(corners, name):
		set(name, aroundBox(d.value)[0])
	default:
		set(name, d.value)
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

// splitLine sets the longhands of one side's border, or of text-decoration.
func splitLine(shorthand, value string, set func(name, value string)) {
	var line, width, style, color string
	for _, word := range words(value) {
		lower := markup.Lower(word)
		switch {
		case shorthand == "text-decoration" && slices.Contains(decorationLines, lower):
			line += " " + word
		case slices.Contains(lineStyles, lower):
			style = word
		case isLength(lower):
			width = word
		default:
			color = word
		}
	}
	set(shorthand+"-line", line)
	set(shorthand+"-width", width)
	set(shorthand+"-style", style)
	set(shorthand+"-color", color)
}

func isLength(word string) bool {
	name, _, _ := strings.Cut(word, "(")
	return strings.ContainsAny(word[:1], "0123456789.+") ||
		slices.Contains([]string{"thin", "medium", "thick", "calc", "min", "max", "clamp"}, name)
}

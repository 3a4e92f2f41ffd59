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
	corners     = []string{"border-top-left-radius", "border-top-right-radius", "border-bottom-right-radius", "border-bottom-left-radius"}
	borderParts = []string{"width", "style", "color"}

	borderStyles     = strings.Fields("none hidden dotted dashed solid double groove ridge inset outset")
	decorationStyles = strings.Fields("solid double dotted dashed wavy")
	decorationLines  = strings.Fields("none underline overline line-through")

	// physical takes the text to run from left to right.
	physical = strings.NewReplacer("inline-start", "left", "inline-end", "right", "block-start", "top", "block-end", "bottom")
)

// A longhand is the value of a property that has no parts.
type longhand struct {
	value string
	lost  bool // it comes from a declaration that readers drop
}

type longhands map[string]longhand

// withShorthands adds to declarations the shorthands that say what readers would drop of them.
func withShorthands(declarations []declaration) []declaration {
	if !slices.ContainsFunc(declarations, mayBeLost) {
		return declarations
	}
	l := longhands{}
	for _, d := range declarations {
		l.take(d)
	}
	all := slices.Clip(declarations)
	add := func(shorthand, missing string, parts ...string) {
		if !slices.ContainsFunc(parts, func(name string) bool { return l[name].lost }) {
			return
		}
		var values []string
		for _, name := range parts {
			values = append(values, cmp.Or(l[name].value, missing))
		}
		all = append(all, declaration{name: shorthand, value: strings.Join(strings.Fields(strings.Join(values, " ")), " ")})
	}
	for _, side := range sides {
		// Without a style, the shorthand would take away the border that a table or an hr has by itself.
		if name := "border-" + side; l[name+"-style"].value != "" || strings.TrimSuffix(l[name+"-width"].value, "px") == "0" {
			add(name, "", name+"-width", name+"-style", name+"-color")
		}
	}
	add("border-radius", "0", corners...)
	if l["text-decoration-line"].value != "" {
		add("text-decoration", "", "text-decoration-line", "text-decoration-style", "text-decoration-color")
	}
	add("background-color", "", "background-color")
	return all
}

func mayBeLost(d declaration) bool {
	return strings.HasPrefix(d.name, "border-") || strings.HasPrefix(d.name, "text-decoration-") || d.name == "background"
}

// take records the longhands that d sets.
func (l longhands) take(d declaration) {
	name := d.name
	if strings.HasPrefix(name, "border-") {
		name = physical.Replace(name)
	}
	switch part := strings.TrimPrefix(name, "border-"); {
	case name == "border":
		for _, side := range sides {
			l.takeBorder("border-"+side, d.value, false)
		}
	case part != name && slices.Contains(sides, part):
		l.takeBorder(name, d.value, name != d.name)
	case part != name && slices.Contains(borderParts, part):
		for i, value := range aroundBox(d.value) {
			l["border-"+sides[i]+"-"+part] = longhand{value: value}
		}
	case name == "border-radius":
		for i, value := range aroundBox(d.value) {
			l[corners[i]] = longhand{value: value}
		}
	case name == "text-decoration":
		l.takeDecoration(d.value)
	case name == "background":
		l["background-color"] = longhand{}
		if color := colorIn(d.value); color != "" {
			l["background-color"] = longhand{color, len(allowed([]declaration{d})) == 0}
		}
	case name == "background-color":
		l[name] = longhand{value: d.value}
	case slices.Contains(corners, name):
		l[name] = longhand{aroundBox(d.value)[0], true}
	case !strings.Contains(markup.Lower(d.value), "var("):
		l[name] = longhand{d.value, true}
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

func (l longhands) takeBorder(side, value string, lost bool) {
	for _, part := range borderParts {
		l[side+"-"+part] = longhand{lost: lost}
	}
	for _, word := range words(value) {
		part := "color"
		if lower := markup.Lower(word); slices.Contains(borderStyles, lower) {
			part = "style"
		} else if isLength(lower) {
			part = "width"
		}
		l[side+"-"+part] = longhand{word, lost}
	}
}

func (l longhands) takeDecoration(value string) {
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
	l["text-decoration-line"], l["text-decoration-style"], l["text-decoration-color"] = longhand{value: line}, longhand{value: style}, longhand{value: color}
}

func isLength(word string) bool {
	name, _, _ := strings.Cut(word, "(")
	return strings.ContainsAny(word[:1], "0123456789.+") || slices.Contains([]string{"thin", "medium", "thick", "calc", "min", "max", "clamp"}, name)
}

package repair

import "github.com/feedhtml-go/feedhtml/internal/element"

// layoutRows keep a post readable in a narrow column, in a light or a dark theme.
var layoutRows = []Row{
	{Option: CSSDirection, On: AnyWithAttributes, Edit: directionToDir},
	{Option: ReadableColors, On: "pre code mark" + AnyWithAttributes, New: newColorFixer},
}

func directionToDir(el *element.Element, _ element.View) {
	if direction := el.CSS("direction"); direction == "rtl" || direction == "ltr" {
		el.Set("dir", direction)
	}
}

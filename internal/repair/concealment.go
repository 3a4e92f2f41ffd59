package repair

import (
	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// concealmentRows remove what the author hid by means that the subset lacks.
var concealmentRows = []Row{
	{Option: DropHidden, On: AnyWithAttributes, Edit: dropHidden},
}

func dropHidden(el *element.Element, v element.View) {
	if el.Is(markup.Iframe) {
		el.Removed = appearance.IsInvisibleFrame(el, v)
	} else {
		el.Removed = appearance.HasHiddenAttribute(el)
	}
}

package feedhtml

import "github.com/feedhtml-go/feedhtml/internal/markup"

// A step is an optional part of the walk. Any of its functions may be nil.
type step struct {
	enabled func(*walker) bool
	// before may change a start tag before the policy sees it, or deal with the element itself.
	before func(*walker, *element) (done bool)
	// after learns that an element was written, with these attributes.
	after func(*walker, *element, []markup.Attr)
	// end learns that the element of the current frame is about to end.
	end func(*walker, markup.Event)
}

// allSteps run in this order, until one deals with the element.
var allSteps = []step{
	{enabled: func(w *walker) bool { return len(w.policy.Extensions) > 0 }, before: removeIf((*walker).isFallback)},
	{enabled: func(w *walker) bool { return w.policy.NoStyles }, before: removeIf(isUndisplayed)},
	{enabled: func(w *walker) bool { return w.policy.DropHidden }, before: removeIf(isHidden)},
	{enabled: func(w *walker) bool { return w.policy.MathML }, before: removeIf(isFormulaCopy)},
	{enabled: func(w *walker) bool { return w.policy.LazyImages }, before: loadLazy},
	{enabled: func(w *walker) bool { return w.policy.DropPixels }, before: dropPixel},
	{enabled: func(w *walker) bool { return w.policy.CSSDirection }, before: directionToDir},
	{enabled: func(w *walker) bool { return w.policy.ReadableColors && !w.policy.NoStyles }, before: fixColors, after: keepTone},
	{enabled: func(w *walker) bool { return w.policy.Footnotes }, before: linkInPost, after: noteID},
	{enabled: func(w *walker) bool { return w.policy.TaskBoxes }, before: drawTaskBox},
	{enabled: func(w *walker) bool { return w.policy.SVGImages }, before: svgToImage},
	{enabled: func(w *walker) bool { return w.policy.MorePlayers }, before: linkGist},
	{enabled: func(w *walker) bool { return w.policy.LabelEmptyLinks }, after: labelEmptyLink},
}

func (w *walker) addSteps() {
	for i := range allSteps {
		if allSteps[i].enabled(w) {
			w.steps = append(w.steps, &allSteps[i])
		}
	}
}

func removeIf(test func(*walker, *element) bool) func(*walker, *element) bool {
	return func(w *walker, el *element) bool {
		removed := test(w, el)
		if removed {
			w.skip()
		}
		return removed
	}
}

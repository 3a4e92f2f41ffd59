package repair

import (
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// contentRows bring back what a script or a stylesheet would have shown, and remove clutter.
var contentRows = []Row{
	{Option: MathML, On: AnyWithAttributes, Edit: dropFormulaCopy},
	{Option: LazyImages, On: "img iframe source video", New: newLazyLoader},
	{Option: DropPixels, On: "img", Edit: dropPixel},
	{Option: TaskBoxes, On: "input", Edit: drawTaskBox},
	{Option: SVGImages, On: "svg", Edit: svgToImage},
	{Option: AltText, On: "img", Edit: fallBackToAlt},

	{Option: MorePlayers, On: "blockquote", Edit: renameOldMarker},
	{Option: MorePlayers, On: "script", Edit: linkGist},
	{Option: MorePlayers, On: "iframe", Edit: unwrapEmbedly},
	{Option: MorePlayers, On: "iframe", Edit: linkRetiredPlayer},
	{Option: DropTracking, On: "iframe", Edit: askNotToTrack},
	{Option: FrameLinks, On: "iframe", Edit: linkFrame},

	{Option: Footnotes, On: "a", Edit: nameToID},
	{Option: DropTracking, On: "a", Edit: dropTracking},
	{Option: LabelEmptyLinks, On: "a", Edit: labelEmptyLink},
}

func drawTaskBox(el *element.Element, _ element.View) {
	switch {
	case !el.Is(markup.Input) || markup.Lower(el.Get("type")) != "checkbox" || el.CSS("display") == "none":
	case el.Has("checked"):
		el.Replace(element.Text("☑"))
	default:
		el.Replace(element.Text("☐"))
	}
}

package repair

import (
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// falselyHiddenRows save content that only looks hidden, before that is removed.
var falselyHiddenRows = []Row{
	{Option: FrameLinks, On: "iframe", Edit: linkEmptyFrame},
	{Option: Repairs, On: "video audio", Edit: endSelfClosedMedia},
}

// contentRows bring back what a script or a stylesheet would have shown, and remove clutter.
// docs/repairs.md lists them.
var contentRows = []Row{
	{Option: Repairs, On: "button a span div img" + AnyUnknown, Edit: dropControl},
	{Option: Repairs, On: "span div td a", New: newLineNumberDropper},
	{Option: Repairs, On: "blockquote iframe", New: newCardDropper},

	{Option: MathML, On: "span nobr svg" + AnyUnknown, New: newFormulaCopyDropper},
	{Option: MathML, On: mathElements + AnyUnknown, New: newMathMender},
	{Option: Repairs, On: "span div math script" + AnyUnknown, New: newTeXShower},

	{Option: LazyImages, On: "img iframe source video audio", New: newLazyLoader},
	{Option: DropPixels, On: "img", Edit: dropPixel},
	{Option: TaskBoxes, On: "input", Edit: drawTaskBox},
	{Option: SVGImages, On: "svg", New: newDrawingConverter},
	{Option: AltText, On: "img", Edit: fallBackToAlt},

	{Option: Repairs, On: "object embed", Edit: showObject},
	{Option: Repairs, On: "div span", New: newSubstackFiller},
	{Option: Repairs, On: "div figure blockquote a script canvas iframe" + AnyUnknown, New: newWidgetFiller},

	{Option: MorePlayers, On: "blockquote", Edit: renameOldMarker},
	{Option: MorePlayers, On: "script", Edit: linkGist},
	{Option: MorePlayers, On: "iframe", Edit: unwrapFrame},
	{Option: MorePlayers, On: "iframe", Edit: linkRetiredPlayer},
	{Option: Repairs, On: "iframe", Edit: mendFramedPage},
	{Option: Repairs, On: "div p figure iframe", New: newRatioKeeper},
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

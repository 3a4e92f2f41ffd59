package repair

import (
	"slices"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
)

// Rows are the repairs of content, in the order in which they see an element. docs/repairs.md lists them.
var Rows = []Row{
	// Content that only looks hidden is saved first. Then what is hidden goes.
	{Option: FrameLinks, On: "iframe", Edit: linkEmptyFrame},
	{Option: Repairs, On: "video audio", Edit: endSelfClosedMedia},
	{Option: DropHidden, On: "dialog iframe", Attrs: []string{"style", "hidden"}, New: newHiddenRemover},

	// Clutter.
	{Option: Repairs, On: "button" + AnyUnknown, Attrs: []string{"class"}, Edit: dropCopyButton},
	{Option: Repairs, Classes: playerControlClasses, Edit: dropPlayerControl},
	{Option: Repairs, On: "td", Attrs: []string{"style"}, Classes: allLineNumberClasses, New: newLineNumberDropper},
	{Option: Repairs, Attrs: []string{"data-secret"}, Classes: []string{wordPressCardClass}, New: newCardDropper},
	{Option: Repairs, On: "a svg", Classes: screenReaderClasses, New: newAnchorLabelDropper},
	{Option: Repairs, On: "noscript", Edit: dropRequestForScript},
	{Option: Repairs, On: "label button", Classes: bookmarkClasses, Edit: keepWordsApart},
	{Option: TaskBoxes, On: "input", Edit: drawTaskBox},

	// Formulas.
	{
		Option: MathML, On: "svg" + AnyUnknown, Attrs: []string{"aria-hidden"},
		Classes: slices.Concat(renderedClasses, []string{"katex-html"}), New: newFormulaCopyDropper,
	},
	{Option: MathML, On: mathElements + AnyUnknown, New: newMathMender},
	{
		Option: Repairs, On: "math script" + AnyUnknown, Attrs: texAttributes,
		Classes: slices.Concat(renderedClasses, []string{"MathJax_Preview", "ql-formula"}), New: newTeXShower,
	},

	// Pictures.
	{Option: Repairs, On: "img", Edit: dropOverruledSizes}, // before the image is taken for a pixel
	{
		Option: LazyImages, Edit: loadLazySources,
		Attrs: slices.Concat(appearance.LazySources, appearance.LazySrcsets, appearance.LazyPosters),
	},
	{Option: LazyImages, On: "img iframe", New: newTwinDropper},
	{Option: DropPixels, On: "img", Edit: dropPixel},
	{Option: DropPixels, On: "a", Edit: dropShareButton},
	{Option: SVGImages, On: "svg", New: newDrawingConverter},
	{Option: AltText, On: "img", Edit: fallBackToAlt},

	// What a plug-in, a script or a stylesheet would have shown.
	{Option: Repairs, On: "object embed", Edit: showObject},
	{Option: Repairs, Attrs: []string{"data-attrs"}, New: newSubstackFiller},
	{Option: Repairs, On: "canvas iframe", New: newCanvasLinker},
	{Option: Repairs, On: AnyUnknown, Attrs: widgetMarks, Edit: fillWidget},
	{Option: Repairs, Attrs: cardMarks, Classes: cardClasses, Edit: labelCardLink},
	{Option: Repairs, Attrs: []string{"style"}, Edit: showBackgroundPicture},

	// Embeds.
	{Option: MorePlayers, On: "blockquote", Edit: renameOldMarker},
	{Option: MorePlayers, On: "script", Edit: linkScriptEmbed},
	{Option: MorePlayers, On: "iframe", Edit: unwrapFrame},
	{Option: Repairs, On: "iframe", Edit: mendFramedPage},
	{Option: Repairs, On: "iframe", Attrs: []string{"style"}, New: newRatioKeeper},
	{Option: DropTracking, On: "iframe", Edit: askNotToTrack},
	{Option: FrameLinks, On: "iframe", Edit: linkFrame},

	// Links.
	{Option: Footnotes, Attrs: []string{"name"}, Edit: nameToID},
	{Option: Repairs, On: "a", Edit: mendMailto},
	{Option: DropTracking, On: "a", Edit: dropTracking},
	{Option: LabelEmptyLinks, On: "a", Edit: labelEmptyLink},
}

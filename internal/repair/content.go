package repair

import (
	"slices"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Rows are the repairs of content, in the order in which they see an element. docs/repairs.md lists them.
var Rows = []Row{
	// Content that only looks hidden is saved first. Then what is hidden goes.
	{Option: FrameLinks, On: "iframe", Edit: linkEmptyFrame},
	{Option: Repairs, On: "video audio", Edit: endSelfClosedMedia},
	{Option: DropHidden, On: "dialog iframe", Attrs: []string{"style", "hidden"}, withMemory: (*memory).dropHidden},

	// Clutter.
	{Option: Repairs, On: "button" + AnyUnknown, Attrs: []string{"class"}, Edit: dropCopyButton},
	{Option: Repairs, Classes: playerControlClasses, Edit: dropPlayerControl},
	{
		Option: Repairs, On: "td", Attrs: []string{"style"}, Classes: allLineNumberClasses,
		withMemory: (*memory).dropLineNumbers,
	},
	{
		Option: Repairs, Attrs: []string{"data-secret"}, Classes: []string{"wp-embedded-content"},
		withMemory: (*memory).dropRepeatedCard,
	},
	{Option: Repairs, On: "a svg", Classes: screenReaderClasses, withMemory: (*memory).dropAnchorLabel},
	{Option: Repairs, On: "noscript", Edit: dropRequestForScript},
	{Option: Repairs, On: "label button", Classes: bookmarkClasses, Edit: keepWordsApart},
	{Option: TaskBoxes, On: "input", Edit: drawTaskBox},

	// Formulas.
	{
		Option: MathML, On: "svg" + AnyUnknown, Attrs: []string{"aria-hidden"},
		Classes:    slices.Concat(renderedClasses, []string{"katex-html"}),
		withMemory: (*memory).dropFormulaCopy,
	},
	{Option: MathML, On: mathElements + AnyUnknown, withMemory: (*memory).mendMathML},
	{
		Option: Repairs, On: "math script" + AnyUnknown, Attrs: texAttributes,
		Classes:    slices.Concat(renderedClasses, []string{"MathJax_Preview", "ql-formula"}),
		withMemory: (*memory).showFormulaSource,
	},

	// Pictures.
	{Option: Repairs, On: "img", Edit: dropOverruledSizes}, // before the image is taken for a pixel
	{
		Option: LazyImages, Edit: loadLazySources,
		Attrs: slices.Concat(appearance.LazySources, appearance.LazySrcsets, appearance.LazyPosters),
	},
	{Option: LazyImages, On: "img iframe", withMemory: (*memory).dropTwin},
	{Option: DropPixels, On: "img", Edit: dropPixel},
	{Option: DropPixels, On: "a", Edit: dropShareButton},
	{Option: SVGImages, On: "svg", withMemory: (*memory).convertDrawing},
	{Option: AltText, On: "img", Edit: fallBackToAlt},

	// What a plug-in, a script or a stylesheet would have shown.
	{Option: Repairs, On: "object embed", Edit: showObject},
	{Option: Repairs, Attrs: []string{"data-attrs"}, withMemory: (*memory).fillSubstackCard},
	{Option: Repairs, On: "canvas iframe", withMemory: (*memory).linkCanvas},
	{Option: Repairs, On: AnyUnknown, Attrs: widgetMarks, Edit: fillWidget},
	{Option: Repairs, Attrs: cardMarks, Classes: cardClasses, Edit: labelCardLink},
	{Option: Repairs, Attrs: []string{"style"}, Edit: showBackgroundPicture},

	// Embeds.
	{Option: MorePlayers, On: "blockquote", Edit: renameOldMarker},
	{Option: MorePlayers, On: "script", Edit: linkScriptEmbed},
	{Option: MorePlayers, On: "iframe", Edit: unwrapFrame},
	{Option: Repairs, On: "iframe", Edit: mendFramedPage},
	{Option: Repairs, On: "iframe", Attrs: []string{"style"}, withMemory: (*memory).keepRatio},
	{Option: DropTracking, On: "iframe", Edit: askNotToTrack},
	{Option: FrameLinks, On: "iframe", Edit: linkFrame},

	// Links.
	{Option: Footnotes, Attrs: []string{"name"}, Edit: nameToID},
	{Option: Repairs, On: "a", Edit: mendMailto},
	{Option: DropTracking, On: "a", Edit: dropTracking},
	{Option: LabelEmptyLinks, On: "a", Edit: labelEmptyLink},
}

// A memory is what the repairs of content keep from one element of a body to a later one.
type memory struct {
	isInBulk       map[int32]bool // of each hidden box that has been judged, by where it starts
	gutter         element.Place  // the last element whose line numbers stay
	afterCardQuote bool           // the link that WordPress's card would repeat was just seen
	headingAnchor  markup.Range   // the last link beside a heading

	rendering      markup.Range          // what comes before the MathML in the last rendered formula
	repeatedScript int32                 // where the tag ends of a script whose formula is shown already
	mathParents    map[int32]*mathParent // by depth

	lastShown    shownMedia
	drawingBytes int // of data URLs

	wrappedFrame int32   // where the iframe starts that has a wrapper's shape
	wrapperRatio float64 // of the height to the width

	postLinks     int
	afterPostLink int // the view's ContentCount once the last of those is written
}

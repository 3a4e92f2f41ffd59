package lint

import (
	"cmp"
	"strings"
	"sync"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/services"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// An Auditor listens to the walk over one body. The walker tells it each decision where it is
// made, so Check and Sanitize cannot disagree. Every method does nothing on a nil Auditor.
//
// The exported methods are what the walker calls. Those named observe gather facts for later, and
// those named advise judge what the walker keeps. report.go turns their reports into findings.
type Auditor struct {
	collector
	view     element.View
	players  []services.Player // the RFC's
	el       *element.Element  // the element that started last
	open     []openElement     // the first stands for the div around the body
	causes   []cause           // of the findings on el's start tag
	problems int32             // counts the warnings and errors

	mediaHasSource   bool         // true too if the last audio or video has a finding on its source
	showsPlaceholder bool         // el is an image that shows only a lazy loader's placeholder
	unfinished       markup.Range // the tag or comment that swallows the rest of the body
	linkNeedingLabel markup.Range // the last link that must have a label
	emptyWidgets     []report     // empty blocks that a script may be meant to fill
	style            StyleAuditor
	formula          formula // the one that started last

	post             Post
	resolve          func(ref string) string // nil until a URL needs it
	siteHost         string
	urlBudget        int          // bytes that absolute URLs may still take
	editedURLs       markup.Range // the attribute whose URLs got an edit last
	noscriptImage    string       // the file name of the last image in a noscript
	hasMovedHeadings bool
	drawingEnd       int32 // of the last drawing that was read for an edit
	sharingCounts    []int // how often the body has each of sharingMarkers

	edits []Edit // no cap on findings applies to them

	endTags
	texts
	colors
	fragments
	fallbacks
}

// An openElement is what only lint needs to know of an element that has not ended.
type openElement struct {
	start markup.Event
	scope scope
	atEnd func(outcome) // reports what depends on the content

	// The walk's ContentCount, Auditor.problems and the number of colour layers at its start.
	contentBefore, problemsBefore, layersBefore int32
}

// A scope is a set of facts about an element and its ancestors.
type scope uint16

const (
	aroundIcon       scope = 1 << iota // a link, or an element with an icon's class
	inReplaced                         // what a finding says to leave out or replace as a whole
	inForm                             // a form, or a control
	inPlugin                           // an object, or the like
	inPaddedBox                        // a box that gets its proportions from a percentage
	inFormula                          // what KaTeX or MathJax has typeset
	inCode                             // a pre or a code
	inHidden                           // what readers do not show either
	inVendorQuote                      // the embed code of a service that the RFC lacks, such as Mastodon
	onLostBackground                   // a background that is dropped here, and that some readers keep
)

// An outcome is what became of an element's content.
type outcome struct {
	isShown    bool // some of it is written
	isReported bool // some of it has a warning or an error
}

// NewAuditor returns the listener for a walk over source.
func NewAuditor(source string, v element.View, players []services.Player, post Post) *Auditor {
	a := auditors.Get().(*Auditor)
	a.source, a.view, a.players, a.open = source, v, players, append(a.open, openElement{})
	a.post, a.siteHost = post, weburl.Parse(cmp.Or(post.Site.URL, post.Link)).Host
	a.keepsLinks = mayHaveFrames(source)
	a.urlBudget = urlBytesPerByte*len(source) + urlBytesAllowance
	return a
}

var auditors = sync.Pool{New: func() any { return new(Auditor) }}

// maxPooled is the length past which an Auditor's buffers are not worth keeping.
const maxPooled = 1000

// Release ends the use of a, and of the findings that it returned. It keeps the buffers for the next body.
func (a *Auditor) Release() {
	*a = Auditor{
		collector: collector{findings: emptied(a.findings)}, open: emptied(a.open[:cap(a.open)]),
		fragments: fragments{targets: emptied(a.targets)}, fallbacks: fallbacks{links: emptied(a.links)},
	}
	auditors.Put(a)
}

// emptied returns a buffer for reuse that keeps nothing of the last body alive. It clears only up to the length.
func emptied[T any](buffer []T) []T {
	if cap(buffer) > maxPooled {
		return nil
	}
	clear(buffer)
	return buffer[:0]
}

func (a *Auditor) current() *openElement { return &a.open[len(a.open)-1] }

func (a *Auditor) within(s scope) bool { return a.current().scope&s != 0 }

func (a *Auditor) enter(s scope) { a.current().scope |= s }

// atEnd defers a judgement until the current element has ended. It replaces any earlier one.
func (a *Auditor) atEnd(judge func(outcome)) {
	if !a.el.Reopened() && a.el.Range != a.textTag && !a.within(inFormula) {
		a.current().atEnd = judge
	}
}

// Start tells of an element, before anything is decided about it.
func (a *Auditor) Start(el *element.Element) {
	if a != nil {
		a.start(el)
	}
}

func (a *Auditor) start(el *element.Element) {
	a.el, a.causes = el, a.causes[:0]
	a.showsPlaceholder = el.Tag == markup.Img && showsPlaceholder(el)
	a.open = append(a.open, openElement{
		start: el.Event, scope: a.current().scope,
		contentBefore: int32(a.view.ContentCount()), problemsBefore: a.problems, layersBefore: int32(len(a.layers)),
	})
	if a.wasMeantAsText(el.Event) {
		a.textTag = el.Range
		a.Report(TagInText, el.Range, el.In(a.source))
		a.current().atEnd = func(outcome) {} // nothing else is wrong with it
		return
	}
	switch el.Tag {
	case markup.A:
		a.enter(aroundIcon)
	case markup.Figure:
		a.lastFigure = el.From + 1
	case markup.Blockquote:
		a.quoteHasLink = false
		a.observeOldMarker(el)
		if strings.Contains(el.Get("class"), "embed") {
			a.enter(inVendorQuote)
		}
	case markup.Audio, markup.Video:
		a.mediaHasSource = false
	case markup.Pre, markup.Code:
		a.observeCode()
	case markup.Source:
		a.observeLazySource(el)
	case markup.Mark:
		a.observeMark()
	}
	a.observeRendering(el)
	a.observeBlock(el)
	attrs := el.Attrs()
	for i := range attrs {
		attr := &attrs[i]
		switch attr.Name {
		case "class":
			if appearance.HasIconClass(el) {
				a.enter(aroundIcon)
			}
			a.observeClass(el, attr.Raw)
		case "id", "name":
			a.targets = append(a.targets, attr.Raw)
		case "background":
			a.enter(onLostBackground)
		case "bgcolor":
			a.observeBgcolor(el, attr)
		}
	}
}

// End tells that the current element, which had this start tag, is about to end.
func (a *Auditor) End(start markup.Event) {
	if a != nil {
		a.end(start)
	}
}

func (a *Auditor) end(start markup.Event) {
	f := *a.current()
	a.open, a.layers = a.open[:len(a.open)-1], a.layers[:f.layersBefore]
	if f.scope&inCode != 0 && !a.within(inCode) {
		a.endCode()
	}
	switch {
	case f.atEnd != nil:
		f.atEnd(a.outcomeSince(f))
	case start.Tag == markup.A:
		a.adviseLink(start, a.outcomeSince(f))
	case (start.Tag == markup.Audio || start.Tag == markup.Video) && start.Namespace == markup.InHTML &&
		!a.mediaHasSource:
		a.Report(MediaSource, start.Range, start.Tag.String())
	}
}

func (a *Auditor) outcomeSince(start openElement) outcome {
	return outcome{
		isShown: a.view.ContentCount() > int(start.contentBefore), isReported: a.problems > start.problemsBefore}
}

// Finish returns the findings and their edits, given the size of the sanitized body.
func (a *Auditor) Finish(size int) ([]Finding, []Edit) {
	a.adviseFragments()
	a.adviseFallbacks()
	a.adviseEmptyWidgets()
	a.adviseMarkdown()
	a.adviseSize(size)
	return a.sorted(), a.sortedEdits()
}

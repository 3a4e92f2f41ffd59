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
type Auditor struct {
	collector
	view     element.View
	players  []services.Player // the RFC's
	el       *element.Element  // the element that started last
	open     []facts           // for the host and each open element
	causes   []cause           // of the findings on el's start tag
	problems int32             // counts the warnings and errors

	playable   bool         // the audio or video that started last has a source, or a finding on it
	isStandIn  bool         // el is an image that shows only a lazy loader's placeholder
	unfinished markup.Range // the tag or comment that swallows the rest of the body
	link       markup.Range // the last link that must have a label
	unfilled   []report     // empty blocks that a script may be meant to fill
	style      StyleAuditor
	formula    formula // the one that started last

	post             Post
	resolve          func(ref string) string // nil until a URL needs it
	siteHost         string
	urlBudget        int          // bytes that absolute URLs may still take
	editedURLs       markup.Range // the attribute whose URLs got an edit last
	noscriptImage    string       // the file name of the last image in a noscript
	hasMovedHeadings bool
	drawingEnd       int32 // of the last drawing that was read for an edit
	ties             []int // how often the body has each of tiesOfDrawings

	edits []Edit // no cap on findings applies to them

	endTags
	texts
	colors
	fragments
	fallbacks
}

// facts are what only lint needs to know of an open element.
type facts struct {
	start markup.Event
	scope scope
	atEnd func(outcome) // reports what depends on the content

	content, problems, layers int32 // at its start: the walk's ContentCount, Auditor.problems and the colour layers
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
	a.source, a.view, a.players, a.open = source, v, players, append(a.open, facts{})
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

// emptied returns a buffer that keeps nothing of the last body alive. Nothing may lie past its length.
func emptied[T any](buffer []T) []T {
	if cap(buffer) > maxPooled {
		return nil
	}
	clear(buffer)
	return buffer[:0]
}

func (a *Auditor) facts() *facts { return &a.open[len(a.open)-1] }

func (a *Auditor) within(s scope) bool { return a.facts().scope&s != 0 }

func (a *Auditor) enter(s scope) { a.facts().scope |= s }

// atEnd has judge called when the current element has ended, in place of any other.
func (a *Auditor) atEnd(judge func(outcome)) {
	if !a.el.Reopened() && a.el.Range != a.textTag && !a.within(inFormula) {
		a.facts().atEnd = judge
	}
}

// Start tells of an element, before anything is decided about it.
func (a *Auditor) Start(el *element.Element) {
	if a != nil {
		a.start(el)
	}
}

func (a *Auditor) start(el *element.Element) {
	a.el, a.causes, a.isStandIn = el, a.causes[:0], el.Tag == markup.Img && isStandIn(el)
	a.open = append(a.open, facts{
		start: el.Event, scope: a.facts().scope,
		content: int32(a.view.ContentCount()), problems: a.problems, layers: int32(len(a.layers)),
	})
	if a.isText(el.Event) {
		a.textTag = el.Range
		a.Report(TagInText, el.Range, el.In(a.source))
		a.facts().atEnd = func(outcome) {} // nothing else is wrong with it
		return
	}
	switch el.Tag {
	case markup.A:
		a.enter(aroundIcon)
	case markup.Figure:
		a.figure = el.From + 1
	case markup.Blockquote:
		a.quoteHasLink = false
		a.noteOldMarker(el)
		if strings.Contains(el.Get("class"), "embed") {
			a.enter(inVendorQuote)
		}
	case markup.Audio, markup.Video:
		a.playable = false
	case markup.Pre, markup.Code:
		a.noteCode()
	case markup.Source:
		a.noteLazySource(el)
	case markup.Mark:
		a.noteMark()
	}
	a.noteRendering(el)
	a.noteBlock(el)
	attrs := el.Attrs()
	for i := range attrs {
		attr := &attrs[i]
		switch attr.Name {
		case "class":
			if appearance.HasIconClass(el) {
				a.enter(aroundIcon)
			}
			a.noteClass(el, attr.Raw)
		case "id", "name":
			a.targets = append(a.targets, attr.Raw)
		case "background":
			a.enter(onLostBackground)
		case "bgcolor":
			a.noteBgcolor(el, attr)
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
	f := *a.facts()
	a.open, a.layers = a.open[:len(a.open)-1], a.layers[:f.layers]
	if f.scope&inCode != 0 && !a.within(inCode) {
		a.endCode()
	}
	switch {
	case f.atEnd != nil:
		f.atEnd(a.outcomeSince(f))
	case start.Tag == markup.A:
		a.adviseLink(start, a.outcomeSince(f))
	case (start.Tag == markup.Audio || start.Tag == markup.Video) && start.Namespace == markup.InHTML && !a.playable:
		a.Report(MediaSource, start.Range, start.Tag.String())
	}
}

func (a *Auditor) outcomeSince(start facts) outcome {
	return outcome{isShown: a.view.ContentCount() > int(start.content), isReported: a.problems > start.problems}
}

// Finish returns the findings and their edits, given the size of the sanitized body.
func (a *Auditor) Finish(size int) ([]Finding, []Edit) {
	a.adviseFragments()
	a.adviseFallbacks()
	a.adviseUnfilled()
	a.adviseMarkdown()
	a.adviseSize(size)
	return a.sorted(), a.sortedEdits()
}

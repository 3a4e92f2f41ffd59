package repair

import (
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A Publisher is what the repairs for a publisher know of one body, beyond the walk.
type Publisher struct {
	// Finding returns the severity of Check's finding of a rule on an element's start tag, or 0.
	Finding func(*element.Element, lint.Rule) lint.Severity
	// HasH1 is set if Check has found an h1 anywhere.
	HasH1 bool
	// SharesShapes is set if a drawing has a use element, which may name a shape in another.
	SharesShapes bool
	// HidesItself tells display:none that the author wrote on an element from a stylesheet's.
	HidesItself func(*element.Element) bool
	// ImageSize returns the size in pixels of the image at a reference, or zeros.
	ImageSize func(ref string) (width, height int)
	// PlayerPage returns the service and the public page of the player at a URL, or "".
	PlayerPage func(href string) (service, page string)

	// SetAside has an element come out of the walk as it is written.
	SetAside func(*element.Element)
	// SetURLsAside does so for those of an element's URLs that the walk would lose.
	SetURLsAside Func
}

func (p *Publisher) isReported(el *element.Element, rule lint.Rule) bool {
	return p.Finding(el, rule) > 0
}

// PublisherOptions are the readers' repairs that do what an author meant. The rest keep more than
// Feed HTML, or overrule the author for the user's sake, as by removing a counter.
const PublisherOptions = SVGImages | Footnotes | MorePlayers | FrameLinks | LazyImages | DropHidden |
	CSSDirection | TaskBoxes | ReadableColors | Repairs

// Table returns the repairs of one body. Start it with [PublisherOptions].
//
// An element is first put into the subset's terms. It then gets the repairs that a reader would
// make, and last what the RFC advises. What only its author can mend is set aside.
func (p *Publisher) Table() *Table {
	var colors colorPairer
	translate := NewTable([]Row{
		{Option: Repairs, On: "video audio", Edit: endSelfClosedMedia},
		{Option: Repairs, On: AnyWithAttributes, Edit: p.settleHidden},
		{Option: Repairs, On: "iframe", Edit: p.linkOtherPlayer},
		{Option: Repairs, On: "h1 h2 h3 h4 h5", Edit: p.moveHeadingDown},
		{Option: Repairs, On: "center big tt xmp listing plaintext textarea dfn address bdi", Edit: modernize},
		{Option: Repairs, On: "rt", Edit: bracketRuby},
		{Option: Repairs, On: "p div h1 h2 h3 h4 h5 h6", Edit: alignToStyle},
		{Option: Repairs, On: "img video", Edit: sizesToPixels},
		{Option: Repairs, On: "pre", Edit: colors.paintListing},
	}).Start(Repairs)
	asReader := ForReaders.Start(PublisherOptions)
	advise := NewTable([]Row{
		{Option: Repairs, On: "header footer main nav hgroup fieldset legend" + AnyWithAttributes, Edit: keepAttributes},
		{Option: Repairs, On: "img", Edit: p.sizeImage},
		{Option: Repairs, On: "img", Edit: keepProportions},
		{Option: Repairs, On: "img", Edit: admitNoAlt},
		{Option: Repairs, On: "iframe", Edit: p.sizePlayer},
		{Option: Repairs, On: "iframe blockquote", Edit: p.addFallbackLink},
		{Option: Repairs, On: "img source audio video track", Edit: secureOwnMedia},
		{Option: Repairs, On: "a", Edit: labelFromAttributes},
		{Option: Repairs, On: AnyWithAttributes, Edit: makeFluid},
		{Option: Repairs, On: AnyWithAttributes, Edit: colors.pair},
		{Option: Repairs, On: AnyWithAttributes, Edit: p.SetURLsAside},
	}).Start(Repairs)

	return onEveryElement(func(el *element.Element, v element.View) {
		tag := el.Tag
		if tag == markup.Body { // it has no tag of its own that a finding could be on
			asReader.Edit(el, v)
			return
		}
		translate.Edit(el, v)
		asReader.Edit(el, v)
		if !el.IsMade() && tag == el.Tag && p.needsAuthor(el, v) {
			p.SetAside(el)
		}
		advise.Edit(el, v)
	})
}

func onEveryElement(edit Func) *Table {
	t := NewTable([]Row{{Option: Repairs, Edit: edit}})
	for tag := range t.byTag {
		t.byTag[tag] = 1
	}
	return t
}

package feedhtml

import (
	"slices"

	"github.com/feedhtml-go/feedhtml/internal/layout"
	"github.com/feedhtml-go/feedhtml/internal/repair"
)

// A Policy is a reader's settings. The zero Policy is the RFC, and most readers want [Extended].
// No field can let a feed's script through. A Policy is safe for concurrent use if its hooks are.
//
// The fields are in three groups. The first shapes what [Policy.Sanitize] gives you to store.
// The second belongs to display: set it in the policy whose [Policy.Show] you call, and a change
// takes effect on posts that are already stored. The third widens what you trust.
type Policy struct {
	// ---- What is stored. Extended switches on all but LabelEmptyLinks and MaxBytes.
	// Show needs the first five and Repairs too, or it removes what they kept.
	//
	TextElements  bool // keep abbr, dfn, ruby, rt, rp, wbr and bdi
	CodeLanguages bool // keep language-* classes on code and pre, and give highlighted tokens feedhtml-* classes
	MathML        bool // keep formulas: the presentation elements of MathML Core
	Footnotes     bool // make a link to an id in the same post jump there
	MorePlayers   bool // keep the players of services beyond the RFC's; see [Policy.Embeds]

	SVGImages      bool // turn an inline SVG illustration into an img; an icon leaves only its label
	FrameLinks     bool // turn a visible iframe that is not a player into a link
	AltText        bool // show the alt of an image that is refused, in Show too if Media refuses it
	LazyImages     bool // take a missing source from data-src and its kin, and show a noscript twin once
	DropHidden     bool // remove what the author hid by means that Feed HTML lacks
	CSSDirection   bool // turn the CSS property direction into dir
	TaskBoxes      bool // turn checkboxes into ☑ and ☐
	DropPixels     bool // remove images of 1×1 or less, known counters, and share buttons
	DropTracking   bool // remove utm_*, fbclid and their kin from links, and ask Vimeo not to track
	ReadableColors bool // drop or complete colours that a light or a dark theme would make unreadable

	// Repairs makes every repair that no other field covers; see docs/repairs.md.
	// It also keeps a PNG, JPEG, GIF, WebP or AVIF image whose data: URL is over the RFC's limit,
	// unless that would take more than half of MaxBytes.
	Repairs bool

	// LabelEmptyLinks gives an empty link its host as a label, unless it is a heading's anchor.
	LabelEmptyLinks bool

	// MaxBytes, if positive, truncates the result to that many bytes, end tags included.
	// The cut falls between words, or between graphemes in text without spaces.
	MaxBytes int

	// ---- Display. Sanitize applies these too. Extended switches on DeferImages and NoReferrer.
	//
	DeferImages bool // images get loading="lazy"
	NoReferrer  bool // images send no referrer, nor do players that work without one
	SameTab     bool // links get no target, and so open in the reader's tab
	EmbedLinks  bool // every embed becomes a link to its public page: for mail, e-books and API clients

	// NoStyles writes no style attribute, for readers whose Content-Security-Policy forbids
	// them. What display:none would have hidden is removed.
	NoStyles bool

	// IDPrefix is put before every id, so that a post cannot shadow the ids and globals of
	// the page. It is "uc-" if empty. A page of many posts needs one for each, such as "post-7-".
	// White space and invisible characters in it become hyphens.
	IDPrefix string

	// Extensions names the feed extensions that the reader supports, and has nothing to do with
	// [Extended]. An element with the class without-extension-NAME is removed with its content.
	Extensions []string

	// ReaderHost is the host name of the reader's page, which Twitch's player must be told.
	// The script of package page supplies it if this is empty.
	ReaderHost string

	// Hold says whether the embeds of a service must wait for consent. A held embed loads
	// nothing, and shows a placeholder that package page can release. Never store a held post:
	// the next pass removes every placeholder, so that a feed cannot forge one.
	// Past 1,000 held players in one body, the rest become links.
	Hold func(Service) bool

	// Labels are the words of the placeholders that Hold asks for.
	Labels Labels

	// Link gets the absolute URL of each allowed link, and returns the URL to write. The answer
	// is vetted again, and must be absolute. "", or an answer that is refused, leaves the link's text.
	// Sanitize and Show both call it, so a hook that wraps URLs belongs in one policy only.
	// A vendor's quote that names its post by a link, as X's does, is an ordinary quote once
	// that link leads elsewhere.
	Link func(url string) string

	// Frame gets the URL of each allowed player, and returns the URL to write. The answer is
	// vetted again, so its host must be a known service's or one of Players. "", or an answer that
	// is refused, leaves a link to the content's public page.
	Frame func(url string, s Service) string

	// Media gets each allowed http or https URL that a browser would load by itself, and returns
	// the URL to write, or "" to treat it as disallowed. The answer may be a path on the reader's
	// origin, or have any scheme that runs no script, and its host is not vetted. The hook may be
	// asked about one URL more than once. Sanitize and Show both call it, as they do Link.
	Media func(url string, kind MediaKind) string

	// ---- Wider trust. Sanitize and Show both need these. [Policy.Validate] checks them.
	//
	// AllowPrivateHosts keeps URLs on localhost and private networks, for intranet readers.
	AllowPrivateHosts bool

	// Players are more hosts whose iframes are kept, such as a PeerTube or Invidious instance.
	Players []Player

	// LinkSchemes are more schemes for links, such as "magnet". Those that run script or read
	// local data (javascript, vbscript, data, blob, file and their kin) cannot be added.
	LinkSchemes []string
}

// Extended returns the policy that most readers want. It shows more than the RFC, repairs common
// faults of feeds, removes trackers, and keeps posts readable on phones and in dark themes.
// Its results are as safe as those of the zero Policy, but they are not all Feed HTML.
func Extended() Policy {
	return Policy{
		TextElements: true, CodeLanguages: true, MathML: true, Footnotes: true, MorePlayers: true,
		SVGImages: true, FrameLinks: true, AltText: true, LazyImages: true, DropHidden: true, CSSDirection: true,
		TaskBoxes: true, DropPixels: true, DropTracking: true, ReadableColors: true, Repairs: true,
		DeferImages: true, NoReferrer: true,
	}
}

// repairs is every repair that a Policy can switch on. The layout is judged on what the others leave.
var repairs = repair.NewTable(slices.Concat(repair.Rows, layout.Rows))

func (p *Policy) repairOptions() repair.Options {
	when := func(isOn bool, option repair.Options) repair.Options {
		if isOn {
			return option
		}
		return 0
	}
	return when(p.CodeLanguages, repair.CodeLanguages) |
		when(p.MathML, repair.MathML) |
		when(p.Footnotes, repair.Footnotes) |
		when(p.MorePlayers, repair.MorePlayers) |
		when(p.SVGImages, repair.SVGImages) |
		when(p.FrameLinks, repair.FrameLinks) |
		when(p.AltText, repair.AltText) |
		when(p.LazyImages, repair.LazyImages) |
		when(p.DropHidden, repair.DropHidden) |
		when(p.CSSDirection, repair.CSSDirection) |
		when(p.TaskBoxes, repair.TaskBoxes) |
		when(p.DropPixels, repair.DropPixels) |
		when(p.DropTracking, repair.DropTracking) |
		when(p.ReadableColors && !p.NoStyles, repair.ReadableColors) |
		when(p.Repairs, repair.Repairs) |
		when(p.LabelEmptyLinks, repair.LabelEmptyLinks)
}

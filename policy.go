package feedhtml

// A Policy is a reader's settings. The zero Policy is the RFC. Each field works alone, and
// none can let a script through. A Policy is safe for concurrent use if its hooks are.
type Policy struct {
	// IDPrefix is put before every id, so that a post cannot shadow the ids and globals of
	// the page. It is "uc-" if empty. A page of many posts needs one for each, such as "post-7-".
	// White space and invisible characters in it become hyphens.
	IDPrefix string

	// MaxBytes, if positive, truncates the result to that many bytes, end tags included.
	// The cut falls between words, or between graphemes in text without spaces.
	MaxBytes int

	// Extensions names the feed extensions that the reader supports. An element with the
	// class without-extension-NAME is then removed with its content.
	Extensions []string

	// AllowPrivateHosts keeps URLs on localhost and private networks, for intranet readers.
	AllowPrivateHosts bool

	// NoStyles writes no style attribute, for readers whose Content-Security-Policy forbids
	// them. What display:none would have hidden is removed.
	NoStyles bool

	// Hold says whether the embeds of a service must wait for consent. A held embed loads
	// nothing, and shows a placeholder that package page can release. Hold when you display,
	// and store the result of a policy without Hold: sanitizing removes every placeholder,
	// so that a feed cannot forge one.
	Hold func(Service) bool

	// Labels are the words of the placeholders that Hold asks for.
	Labels Labels

	// Media gets each allowed http or https URL that a browser would load by itself, and returns
	// the URL to write, or "" to treat it as disallowed. The answer is escaped but not vetted,
	// so it may be a path on the reader's origin. It may be asked about one URL more than once.
	Media func(url string, kind MediaKind) string

	// Players are more hosts whose iframes are kept, such as a PeerTube or Invidious instance.
	Players []Player

	// ReaderHost is the host name of the reader's page, which Twitch's player must be told.
	// The script of package page supplies it if this is empty.
	ReaderHost string

	// LinkSchemes are more schemes for links, such as "magnet". Those that run script or read
	// local data (javascript, vbscript, data, blob, file and their kin) are ignored.
	LinkSchemes []string

	// LabelEmptyLinks gives a link to another page that shows nothing its host as text.
	LabelEmptyLinks bool

	// The rest are what [Extended] switches on.

	TextElements   bool // keep abbr, dfn, ruby, rt, rp, wbr and bdi
	CodeLanguages  bool // keep language-* classes on code and pre
	MathML         bool // keep the presentation elements of MathML Core
	SVGImages      bool // turn an inline SVG illustration into an img; icons are still removed
	Footnotes      bool // make a link to an id in the same post jump there
	MorePlayers    bool // keep the players and quotes of services beyond the RFC; see [Policy.Embeds]
	FrameLinks     bool // turn any other visible iframe into a link
	AltText        bool // leave the alt of a refused image in its span
	LazyImages     bool // take a missing source from data-src and its kin, and show a noscript twin once
	DropHidden     bool // remove hidden elements and hidden iframes
	CSSDirection   bool // turn the CSS property direction into dir
	TaskBoxes      bool // turn checkboxes into ☑ and ☐
	DropPixels     bool // remove images of 1×1 or less
	DropTracking   bool // remove utm_*, fbclid and their kin from links
	ReadableColors bool // drop or complete colours that a light or a dark theme would make unreadable
}

// Extended returns a policy that shows more than the RFC, repairs common faults of feeds,
// removes trackers and keeps text readable in dark themes. Its results are as safe as
// those of the zero Policy, but they are not all Feed HTML.
func Extended() Policy {
	return Policy{
		TextElements: true, CodeLanguages: true, MathML: true, SVGImages: true, Footnotes: true,
		MorePlayers: true, FrameLinks: true, AltText: true,
		LazyImages: true, DropHidden: true, CSSDirection: true, TaskBoxes: true,
		DropPixels: true, DropTracking: true,
		ReadableColors: true,
	}
}

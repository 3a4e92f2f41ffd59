// Package feed reads, detects, discovers and checks feeds: RSS 0.91, 0.92, 1.0 and 2.0,
// Atom 0.3 and 1.0, and JSON Feed. It follows the Windows RSS Publisher's Guide.
//
// It makes no request and expands no entity that a feed declares. Bodies come as the
// publisher wrote them: pass each through [feedhtml.Sanitize] before showing it.
package feed

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

const (
	// MaxSize is the size in bytes past which a feed is [ErrTooLarge].
	MaxSize = 64 << 20
	// MaxItems is the number of items past which a feed is [ErrTooLarge].
	MaxItems = 1_000_000
	// MaxDepth is how deep XML elements may nest. An item that goes deeper is a [SyntaxError].
	MaxDepth = 1024
)

// The reasons for which a whole feed is refused. Test for them with [errors.Is].
var (
	ErrTooLarge = errors.New("the feed is over the limit of 64 MiB or 1,000,000 items")
	ErrNotFeed  = errors.New("not a feed")
	ErrDTD      = errors.New("feeds with a DTD are refused: remove the <!DOCTYPE> declaration")
)

// A SyntaxError is a place where a feed is not well-formed XML or JSON, or not in its declared encoding.
type SyntaxError struct {
	Line, Column int // from 1
	Message      string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// Origin is what is known of where a feed or a page came from. Both fields may be empty.
type Origin struct {
	URL         string
	ContentType string // the header as it was served
}

// A Format is a feed format with its version.
type Format string

// The formats.
const (
	RSS091   Format = "RSS 0.91"
	RSS092   Format = "RSS 0.92"
	RSS10    Format = "RSS 1.0"
	RSS20    Format = "RSS 2.0"
	Atom03   Format = "Atom 0.3"
	Atom10   Format = "Atom 1.0"
	JSONFeed Format = "JSON Feed"
)

// A Feed is a parsed feed.
type Feed struct {
	Format Format
	Title  string // plain text
	Items  []Item
}

// An Item is one post.
type Item struct {
	ID    string // its guid or id; failing that its link; failing that its number, as in "#3"
	Title string // plain text, which needs no [feedhtml.Title]
	Link  string // an http or https URL; relative only if the feed's URL is unknown; or ""
	HTML  string // its fullest body, not sanitized; plain text is escaped

	Base         feedhtml.Base // for sanitizing HTML
	Line, Column int           // where it starts in the file, from 1
}

// Parse reads a feed. If from.URL is empty, the feed's link to itself stands in for it.
//
// One bad item never stops the rest: for a damaged feed, Parse returns all that it could read
// together with an error that holds a [*SyntaxError] for each place. The Feed is nil only
// if the whole is refused.
func Parse(data []byte, from Origin) (*Feed, error) {
	doc, err := read(data, from, false)
	if err != nil {
		return nil, err
	}
	cursor := textpos.Cursor{Text: doc.source}
	if doc.dtd != nil {
		line, _ := cursor.At(doc.dtd.from)
		return nil, fmt.Errorf("line %d: %w", line, ErrDTD)
	}

	f := &Feed{Format: doc.format, Title: doc.title.plain(), Items: make([]Item, len(doc.entries))}
	for i := range doc.entries {
		f.Items[i] = doc.item(i)
		f.Items[i].Line, f.Items[i].Column = cursor.At(doc.entries[i].at.from)
	}
	var faults []error
	for _, fault := range doc.faults {
		line, column := cursor.At(fault.at)
		faults = append(faults, &SyntaxError{line, column, fault.message})
	}
	return f, errors.Join(faults...)
}

// A span is a part of the decoded file, in bytes.
type span struct{ from, to int }

// A document is a feed as either reader leaves it, with all that Check needs.
type document struct {
	source  string
	mapped  bool // whether its texts remember their places
	isUTF16 bool

	format  Format
	root    span
	dtd     *span
	url     string // the feed's own, if known
	title   text
	entries []entry
	faults  []fault
}

type entry struct {
	at          span
	id          string
	title, body text
	link        string
	linkBases   []string
	linkAt      span
}

type fault struct {
	at      int
	message string
}

// maxFaults is how many syntax errors of one feed are told. Reading goes on after them.
const maxFaults = 100

func (d *document) fault(at int, message string) {
	if len(d.faults) < maxFaults {
		d.faults = append(d.faults, fault{at, textpos.Quote(message, 200)})
	}
}

// errStop ends the reading. Why is already recorded.
var errStop = errors.New("the rest of the feed is not read")

func (d *document) addEntry(e entry) error {
	if d.entries = append(d.entries, e); len(d.entries) > MaxItems {
		return errStop
	}
	return nil
}

func read(data []byte, from Origin, mapped bool) (*document, error) {
	if len(data) > MaxSize {
		return nil, ErrTooLarge
	}
	d := &document{mapped: mapped}
	err := d.decode(data, from.ContentType)
	switch {
	case err != nil:
	case jsonStart.MatchString(d.source):
		err = d.readJSON()
	default:
		err = d.readXML()
	}
	if len(d.entries) > MaxItems {
		return nil, ErrTooLarge
	}
	if d.url = cmp.Or(from.URL, d.url); len(d.url) > maxURL {
		d.url = ""
	}
	return d, err
}

// maxURL is the length past which a URL is no base for the links of items: each would copy it.
// Servers refuse far shorter ones.
const maxURL = 8 << 10

func (d *document) item(i int) Item {
	e := &d.entries[i]
	link := e.link
	if link != "" {
		base := weburl.NewBase(append([]string{d.url}, e.linkBases...)...)
		if href, err := base.Resolve(link); weburl.IsWeb(href) {
			link = href
		} else if !errors.Is(err, weburl.ErrNoBase) {
			link = ""
		}
	}
	return Item{
		ID:    cmp.Or(e.id, link, "#"+strconv.Itoa(i+1)),
		Title: e.title.plain(), Link: link, HTML: e.body.value,
		Base: feedhtml.Base{Link: link, FeedURL: d.url},
	}
}

// isRelative reports whether an item's link needs the feed's URL.
func (e *entry) isRelative() bool {
	base := weburl.NewBase(e.linkBases...)
	return weburl.IsRelative(e.link) && base.String() == ""
}

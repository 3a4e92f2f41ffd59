// Package feed reads, detects, discovers and checks feeds: RSS 0.91, 0.92, 1.0 and 2.0,
// Atom 0.3 and 1.0, and JSON Feed. It follows the Windows RSS Publisher's Guide.
//
// It makes no request and expands no entity that a feed declares. Bodies are not sanitized:
// pass each through [feedhtml.Policy.Sanitize] before showing it.
package feed

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

const (
	// MaxSize is the size in bytes past which a feed is [ErrTooLarge].
	MaxSize = feedfile.MaxSize
	// MaxItems is the number of items past which a feed is [ErrTooLarge]. A smaller file may
	// have 5,000 items, and one more for each 25 bytes.
	MaxItems = feedfile.MaxItems
	// MaxDepth is how deep XML elements may nest. An item that goes deeper is a [SyntaxError].
	MaxDepth = xmlscan.MaxDepth
)

// The reasons for which a whole feed is refused. Test for them with [errors.Is].
var (
	ErrTooLarge = feedfile.ErrTooLarge
	ErrNotFeed  = feedfile.ErrNotFeed
)

// ErrDTD comes with the items of a feed that uses an entity which only its DTD declares.
// No DTD is ever fetched or used, so the reference stays as it is written.
var ErrDTD = errors.New("the entities of a DTD are never expanded: write their text, and remove the <!DOCTYPE>")

// A SyntaxError is a place where [Parse] forgave something that may have changed the result:
// malformed XML or JSON, bytes that are not in the encoding, labels that disagree on it, or a limit.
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
	RSS091   = Format(feedfile.RSS091)
	RSS092   = Format(feedfile.RSS092)
	RSS10    = Format(feedfile.RSS10)
	RSS20    = Format(feedfile.RSS20)
	Atom03   = Format(feedfile.Atom03)
	Atom10   = Format(feedfile.Atom10)
	JSONFeed = Format(feedfile.JSONFeed)
)

// A Feed is a parsed feed. A field that the feed lacks is empty.
//
// Its URLs and those of its items are absolute and http or https. Only an enclosure keeps its
// credentials, and the query of [Origin.URL] is copied into none. A URL on localhost or a private
// network is left out, but a feed that came from such a host keeps its links, and the images and
// enclosures on that host and port. [Parser.Policy] can allow more.
type Feed struct {
	Format      Format
	Title       string // plain text
	Link        string // the site's URL
	Description string // plain text
	Icon        string // the URL of its icon, or else of its logo or cover
	Language    string // a tag such as "en-GB"
	Items       []Item

	URL        string        // the feed's link to itself, which may differ from where it was fetched
	Authors    []Author      // its authors, or else its editor or owner
	Categories []string      // plain text, each once
	TTL        time.Duration // for how long the feed says that it may be cached
	Elements   []Element     // its child elements other than items, if [Parser.Elements] is set
}

// An Item is one post. It holds on to none of the file.
type Item struct {
	// ID is its guid or id. Failing that it is its link, before feedburner:origLink replaces that.
	// With no link, or one that it shares with another item without a guid, it is "#" and a digest
	// of its title, link, date, body and first enclosure, and so changes if the item is edited.
	ID string

	Title string // plain text, which needs no [feedhtml.Title]
	Link  string // relative only if the feed's URL is unknown

	// HTML is its fullest body, not sanitized. Plain text is escaped, its line ends become <br>, and
	// its http and https URLs become links. An entry of a YouTube channel begins with its player.
	HTML string

	Base         feedhtml.Base // for sanitizing HTML and Summary
	Line, Column int           // where it starts in the file, from 1

	// Published and Updated are in UTC, and zero if missing, unreadable or ambiguous, as 01/02/2026 is.
	// A date without a known zone is read as UTC. Many feeds give only one of the two.
	Published, Updated time.Time

	Authors    []Author    // its own, or else the feed's
	Categories []string    // plain text, each once
	Summary    string      // HTML, not sanitized; "" unless the item has one besides its body
	Image      string      // the picture that the feed names for it, or its body's if that one is tiny
	Enclosures []Enclosure // each file once, with the pictures of Media RSS last
	Language   string      // its own, or else the feed's

	Comments string    // the URL of the page with its comments
	Related  string    // the URL of the page that it is about, as a link blog gives
	Elements []Element // its child elements, if [Parser.Elements] is set
}

// An Element is an XML element as the feed wrote it. Nothing in it is vetted or sanitized.
//
// A member of a JSON Feed is an Element with no Space and no Attrs. The members of an object are
// its Children, and so are the values of an array, which have no Name. A number or a boolean is
// its Text as written, and null has none.
type Element struct {
	// Space is the URL of its namespace. If the feed does not declare its prefix, Space is the
	// usual URL of a well-known prefix such as "itunes", and otherwise the prefix itself.
	Space string
	Name  string // without a prefix, in the letter case of the feed
	Text  string // the text directly inside it, with references decoded and white space kept

	// Attrs has its attributes by their names as written, such as "href" or "xml:lang".
	// Declarations of namespaces are left out.
	Attrs    map[string]string
	Children []Element
}

// An Author is who wrote an item. At least one field is set.
type Author struct {
	Name  string `json:"name"` // plain text
	Email string `json:"email,omitempty"`
	URL   string `json:"url,omitempty"`
}

// An Enclosure is a file that comes with an item, such as a podcast's episode.
type Enclosure struct {
	URL    string `json:"url"`    // with any credentials, which a paid podcast needs
	Type   string `json:"type"`   // in lower case and without parameters; if unknown, "" or "image/*"
	Length int64  `json:"length"` // in bytes, as the feed claims, or 0

	Seconds     int    `json:"seconds,omitempty"`     // how long it plays, or 0
	Description string `json:"description,omitempty"` // plain text, such as a picture's alternative text
}

// maxErrors is how many places of one feed are reported. Reading goes on after them.
const maxErrors = 100

// A Parser holds a reader's settings. The zero Parser is that of [Parse].
type Parser struct {
	// Policy says which links and enclosures are kept, by its LinkSchemes and AllowPrivateHosts.
	// Its other fields are ignored.
	Policy feedhtml.Policy

	// Elements keeps the child elements of the feed and of each item as they are written, so that
	// a reader can read any extension, or rebuild the ids that its own parser made.
	// An element nested deeper than 64 is left out. So are all elements from the place where their
	// memory passes 4 MiB and about 6 times the file. Each comes with a [SyntaxError].
	Elements bool
}

// Parse is [Parser.Parse] with the zero Parser.
func Parse(data []byte, from Origin) (*Feed, error) { return Parser{}.Parse(data, from) }

// Parse reads a feed. If from.URL is empty, the feed's link to itself stands in for it.
//
// It can return both a Feed and an error, since one bad item never stops the rest. For a damaged
// feed it returns all that it could read, and an error that holds a [*SyntaxError] for each place,
// and perhaps [ErrDTD]. The Feed is nil only if the whole is refused.
func (p Parser) Parse(data []byte, from Origin) (*Feed, error) {
	file, err := feedfile.ReadWithElements(data, from.URL, from.ContentType, p.Elements)
	if err != nil {
		return nil, err
	}
	faults := slices.Clone(file.Channel.Faults)
	if file.Conflict != "" {
		faults = append(faults, feedfile.Fault{Message: file.Conflict})
	}
	convert := newConverter(p.Policy, file, from)
	f := convert.feed(file)
	cursor := textpos.Cursor{Text: file.Source}
	for i, e := range file.Entries() {
		f.Items[i] = convert.item(e)
		f.Items[i].Line, f.Items[i].Column = cursor.At(e.At.From)
		for _, fault := range e.Faults {
			if fault.MayChangeResult() && len(faults) < len(file.Channel.Faults)+maxErrors {
				faults = append(faults, fault)
			}
		}
	}
	return f, errors.Join(append(syntaxErrors(file.Source, faults), dtdError(file))...)
}

func dtdError(file *feedfile.File) error {
	at := file.DTDEntity()
	if at.To == 0 { // the feed uses no such entity
		return nil
	}
	line, _ := (&textpos.Cursor{Text: file.Source}).At(at.From)
	return fmt.Errorf("line %d: %s is left as it is written: %w",
		line, textpos.Quote(at.In(file.Source), xmlscan.MaxQuoted), ErrDTD)
}

func syntaxErrors(source string, faults []feedfile.Fault) []error {
	slices.SortStableFunc(faults, func(a, b feedfile.Fault) int { return cmp.Compare(a.At.From, b.At.From) })
	cursor := textpos.Cursor{Text: source}
	var all []error
	for _, fault := range faults {
		if fault.MayChangeResult() && len(all) < maxErrors {
			line, column := cursor.At(fault.At.From)
			all = append(all, &SyntaxError{line, column, fault.Message})
		}
	}
	return all
}

// AsHTML is for a body from another parser, which does not say whether it is HTML or plain text.
// It reads it as [Parse] reads an RSS description: a text with no tags keeps its line ends and
// every word of "k<n" or "use <style> here", and its URLs become links. The result is not sanitized.
func AsHTML(body string) string { return feedfile.AsHTML(body) }

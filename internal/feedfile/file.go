// Package feedfile reads a feed of any format as forgivingly as it can, and keeps the place of
// everything that it reads. Package feed builds Parse and Check on it, and package fix replaces
// the bodies that it points to.
//
// [Read] passes over the file once, for the feed's own fields and the extent of each item.
// [File.Entries] then reads one item at a time, so that memory does not grow with their number.
// Every [Span] is a part of [File.Source], and strings may be parts of it too: copy what is kept.
//
// XML goes from tokens to elements in tree.go, gets its meaning from vocabulary.go, and fills an
// [Entry] in xmlfields.go. JSON does the same in jsonscan.go and json.go. What follows is the same
// for both: text.go makes HTML, urls.go resolves URLs, and id.go names the item.
package feedfile

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/feedhtml-go/feedhtml/internal/textpos"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

const (
	// MaxSize is the size of the largest feed, in bytes.
	MaxSize = 64 << 20
	// MaxItems is the most items that a feed may have.
	MaxItems = 1_000_000

	// An item takes about 300 bytes of memory however short it is, so past the first freeItems
	// a feed may have one for each minItemSize bytes. <item><guid>1</guid></item> is longer.
	freeItems   = 5_000
	minItemSize = 25

	// maxChannels bounds the elements that hold items, each of which is kept. A feed has one or two.
	maxChannels = 100
	// maxList bounds each list of one item, such as its categories. Papers have had 5,000 authors.
	maxList = 10_000
	// maxFaults is how many faults of a feed, or of one item, are kept. Reading goes on after them.
	maxFaults = 100
	// maxMessage bounds the message of a fault, which may quote the file.
	maxMessage = 200
)

// The reasons for which a whole feed is refused.
var (
	ErrTooLarge = errors.New("the feed is over the limit of 64 MiB or 1,000,000 items")
	ErrNotFeed  = errors.New("not a feed")

	errTooDense error = tooDense{}
)

type tooDense struct{}

func (tooDense) Unwrap() error { return ErrTooLarge }

func (tooDense) Error() string {
	return fmt.Sprintf("the feed is over the limit of %d items and one more for each %d bytes", freeItems, minItemSize)
}

// A Span is a part of [File.Source], in bytes.
type Span = xmlscan.Span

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

// IsAtom reports whether the format is a version of Atom.
func (f Format) IsAtom() bool { return f == Atom10 || f == Atom03 }

// A File is a feed that has been read.
type File struct {
	Source string // the whole file as UTF-8, without a byte order mark
	Charset
	Format Format

	Root        Span // the root element's start tag, or JSON's first brace
	Doctype     Span // empty if there is none
	HasEntities bool // the DOCTYPE declares entities, of which none is expanded

	XMLVersion        Value // the version in the XML declaration, if there is one
	RootSpace         Value // the namespace of the root element, as it is spelled, if that declares one
	IsWordPressExport bool  // it is a site's backup, in which bodies are as they were typed

	// URL is where the feed is: what the caller said, else what its Self link says, else "".
	URL string
	// Channel holds the feed's own fields. Its Link is the site's, and its Body is its description.
	Channel Entry
	Self    Ref

	fetched             string // the URL that the caller gave
	start               int    // where the XML begins, after whatever a server wrote first
	mayDeclareEntities  bool   // the DOCTYPE declares some, or names a DTD of the feed's own
	hasLastTag          bool   // the root's end tag is near the end, so the file is not cut off
	items               []itemPlace
	levels              [maxLevels]element // the open element at each depth
	channels, selfLinks int                // how many were met

	spaces     map[string]namespace      // the numbers given to unknown namespaces
	zones      map[string]*time.Location // those that dates have named; nil if unknown
	linkCounts map[string]int            // how many items without a guid have each link

	copyBudget  budget // what each pass over the items may copy
	authorsCost int    // of a copy of the feed's authors

	keepsElements bool
	elementBudget budget
}

// An itemPlace is what the first pass keeps of an item.
type itemPlace struct {
	Span
	parent *element
}

// Read reads a feed that came from a URL with a Content-Type. Both may be empty.
func Read(data []byte, url, contentType string) (*File, error) {
	return ReadWithElements(data, url, contentType, false)
}

// ReadWithElements is [Read], and if keep is set it fills in the Elements of each [Entry].
// Their budget is for one pass over the items.
func ReadWithElements(data []byte, url, contentType string, keep bool) (*File, error) {
	if len(data) > MaxSize {
		return nil, ErrTooLarge
	}
	f := &File{
		fetched:       url,
		zones:         map[string]*time.Location{},
		copyBudget:    budget{left: copiedFreely},
		keepsElements: keep,
		elementBudget: budget{left: elementsPerByte*len(data) + elementsFreely},
	}
	err := f.decode(data, contentType)
	switch {
	case err != nil:
	case jsonStart(f.Source) >= 0:
		err = f.readJSON()
	default:
		err = f.readXML()
	}
	switch {
	case err != nil && len(f.Conflict) > 0:
		return nil, fmt.Errorf("%w; %s", err, f.Conflict)
	case err != nil:
		return nil, err
	case len(f.items) > MaxItems:
		return nil, ErrTooLarge
	case len(f.items) > f.maxItems():
		return nil, errTooDense
	}
	f.elementBudget.left = min(f.elementBudget.left, f.allowance(elementsPerByte)+elementsFreely)
	f.Channel.chooseTexts()
	f.resolveChannel()
	return f, nil
}

func (f *File) maxItems() int { return min(MaxItems, freeItems+len(f.Source)/minItemSize) }

func (f *File) addItem(at Span, parent *element) {
	if len(f.items) <= f.maxItems() {
		f.items = append(f.items, itemPlace{at, parent})
	}
}

// Len returns the number of items.
func (f *File) Len() int { return len(f.items) }

// Entries reads the items in order, counting from 0. An Entry is good only until the next.
func (f *File) Entries() iter.Seq2[int, *Entry] { return f.entries(false) }

// entries with onlyLinks reads just enough of each item to know its guid and its link.
func (f *File) entries(onlyLinks bool) iter.Seq2[int, *Entry] {
	return func(yield func(int, *Entry) bool) {
		urls, e := f.newResolver(), new(Entry)
		for i, item := range f.items {
			*e = Entry{
				End: item.To, urls: urls, onlyLinks: onlyLinks,
				Texts: e.Texts[:0], Dates: e.Dates[:0], Enclosures: e.Enclosures[:0], Elements: e.Elements[:0],
			}
			if f.Format == JSONFeed {
				f.readJSONItem(e, item.Span)
			} else {
				f.readXMLItem(e, item)
			}
			// Only RSS 2.0 and its forerunners say whether an id is a link.
			if weburl.IsWeb(e.GUID.Text) && (f.Format.IsAtom() || f.Format == RSS10 || f.Format == JSONFeed) {
				e.offerLink(Ref{Value: e.GUID}, idAsLink)
			}
			e.Language = cmp.Or(e.Language, f.Channel.Language)
			e.chooseTexts()
			urls.resolveItem(e)
			if !yield(i, e) {
				return
			}
		}
	}
}

// SyntaxErrors lists where the file is not well-formed XML or JSON, or not in its encoding.
// Without any, every Span is exact, and bytes can be replaced safely.
func (f *File) SyntaxErrors() []xmlscan.Error {
	var all []xmlscan.Error
	for _, fault := range f.Channel.Faults {
		if fault.Kind == Undecodable || fault.Kind == Syntax && f.Format == JSONFeed {
			all = append(all, xmlscan.Error{At: fault.At, Message: fault.Message, InNesting: true})
		}
	}
	if f.Format != JSONFeed {
		all = append(all, xmlscan.Errors(f.Source, f.start)...)
	}
	return all
}

// A Fault is something that the reader forgave.
type Fault struct {
	At      Span
	Kind    FaultKind
	Message string
}

// A FaultKind says what is wrong.
type FaultKind uint8

// The kinds of faults.
const (
	Syntax      FaultKind = iota // malformed XML or JSON
	Undecodable                  // bytes that are not in the encoding
	Misshapen                    // well-formed, but a value that matters cannot be read
	Unusual                      // not what the format has there, though little or nothing is lost
	Mistyped                     // a JSON value has the wrong type, though little or nothing is lost
	OverLimit                    // something was left out, to bound time and memory
)

// MayChangeResult reports whether something may be lost or misread for it.
func (f Fault) MayChangeResult() bool { return f.Kind != Unusual && f.Kind != Mistyped }

func (e *Entry) fault(at Span, kind FaultKind, message string) {
	if len(e.Faults) < maxFaults {
		e.Faults = append(e.Faults, Fault{at, kind, textpos.Quote(message, maxMessage)})
	}
}

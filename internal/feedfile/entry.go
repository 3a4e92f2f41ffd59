package feedfile

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/ascii"
)

// An Entry is an item as it is written, in whichever format. The feed's own fields are one too.
type Entry struct {
	At   Span  // its start tag, or its opening brace
	End  int   // of its content
	GUID Value // its guid or id
	// GUIDIsPermalink is set if it has an RSS guid that does not say isPermaLink="false".
	GUIDIsPermalink bool
	Title           Text // its Tag is empty if there is none
	Link            Ref
	// LinkIsID is set if it has no link, and an id stands in that does not claim to be one.
	LinkIsID bool
	Base     feedhtml.Base // of each of its Texts

	Texts         []Text // every body and summary, in the order of the file
	Body, Summary *Text  // the fullest of them, and one that says it more briefly; each may be nil

	Dates      []Date
	Authors    []Author
	Categories []string // as HTML
	Images     []Image
	Enclosures []Enclosure
	Language   string
	// InheritsAuthors is set if it names none, and those of the feed are its own.
	InheritsAuthors bool

	Faults   []Fault
	Miscased []Value // the names that are in the wrong letter case, each as it should be

	titleRank, linkRank, authorRank int
	urls                            *resolver
	isFull                          bool // a list has reached maxList
}

// A Value is a short text and its place. At is empty if the feed has no such field.
type Value struct {
	Text string
	At   Span
}

// Exists reports whether the feed has the field, even if it is empty.
func (v Value) Exists() bool { return v.At.To > 0 }

// An Author is a person. Name is HTML.
type Author struct {
	Name, Email string
	URL         Ref
}

// An Image is a picture that may stand for an item or a feed. A higher Rank is a better one.
type Image struct {
	Ref
	Rank int
}

// An Enclosure is a file that comes with an item.
type Enclosure struct {
	Ref
	Type, Length string
	IsExtension  bool // it is from Media RSS, where the type is optional
}

// add appends to one of e's lists, up to the limit.
func add[T any](e *Entry, list *[]T, at Span, value T) {
	if len(*list) < maxList {
		*list = append(*list, value)
	} else if !e.isFull {
		e.isFull = true
		e.fault(at, OverLimit, "a list is over the limit of 10,000 members, and the rest of it is left out")
	}
}

func (e *Entry) miscased(at Span, right string) {
	if len(e.Miscased) < maxFaults {
		e.Miscased = append(e.Miscased, Value{right, at})
	}
}

// The ranks of links.
const (
	idAsLink = iota + 1
	guidAsLink
	otherAlternate
	ownLink
)

func (e *Entry) offerLink(link Ref, rank int) {
	if link.Text != "" && rank > e.linkRank {
		e.Link, e.linkRank, e.LinkIsID = link, rank, rank == idAsLink
	}
}

func (e *Entry) offerTitle(title Text, rank int) {
	if title.HTML != "" && rank > e.titleRank {
		e.Title, e.titleRank = title, rank
	} else if e.Title.Tag.To == 0 {
		e.Title = title
	}
}

// offerAuthor keeps the authors of the highest rank.
func (e *Entry) offerAuthor(at Span, a Author, rank int) {
	if a.Name == "" && a.Email == "" && a.URL.Text == "" || rank < e.authorRank {
		return
	}
	if rank > e.authorRank {
		e.Authors, e.authorRank = nil, rank
	}
	add(e, &e.Authors, at, a)
}

func (e *Entry) offerImage(image Ref, rank int) {
	if image.Text != "" {
		add(e, &e.Images, image.At, Image{image, rank})
	}
}

func (e *Entry) addCategory(at Span, html string) {
	if html != "" {
		add(e, &e.Categories, at, html)
	}
}

var emailAddress = regexp.MustCompile(`^[\pL\pN._%+'=-]+@[\pL\pN-]+(\.[\pL\pN-]+)+$`)

// email returns s if it is an e-mail address, and "" otherwise.
func email(s string) string {
	const longest = 254 // RFC 5321
	if s = strings.TrimPrefix(strings.TrimSpace(s), "mailto:"); len(s) > longest || !strings.Contains(s, "@") || !emailAddress.MatchString(s) {
		return ""
	}
	return s
}

// person reads "ann@example.com (Ann)", "Ann <ann@example.com>", or either part alone.
func person(s string) Author {
	if address := email(s); address != "" {
		return Author{Email: address}
	}
	for _, brackets := range [][2]string{{"(", ")"}, {"<", ">"}, {"&lt;", "&gt;"}} {
		outside, inside, _ := strings.Cut(s, brackets[0])
		inside, ok := strings.CutSuffix(inside, brackets[1])
		switch {
		case !ok:
		case email(outside) != "":
			return Author{Name: inside, Email: email(outside)}
		case email(inside) != "":
			return Author{Name: strings.Trim(outside, `" `), Email: email(inside)}
		}
	}
	return Author{Name: s}
}

// language returns s if it can be a language tag, with hyphens for the underscores of a locale.
func language(s string) string {
	const longest = 35 // RFC 5646 section 4.4.1
	if len(s) > longest || !ascii.MadeOf(s, ascii.CodeChars) {
		return ""
	}
	return strings.ReplaceAll(s, "_", "-")
}

// Time returns when the item was published or updated, by the best of its dates that can be read.
func (e *Entry) Time(updated bool) (best time.Time) {
	rank := -1
	for _, d := range e.Dates {
		if d.IsUpdate == updated && d.rank > rank {
			if !d.Time.IsZero() {
				best, rank = d.Time, d.rank
			}
		}
	}
	return best
}

// ID returns the item's guid or id, else its link, else a digest of what it says. Readers store
// it: neither the order nor the digest may change.
func (e *Entry) ID() string {
	if id := cmp.Or(e.GUID.Text, e.Base.Link); id != "" {
		return id
	}
	parts := []string{e.Title.Value, e.Link.Text, e.timeForID().Format(time.RFC3339), "", ""}
	if e.Body != nil {
		parts[3] = e.Body.Value
	}
	if len(e.Enclosures) > 0 {
		parts[4] = e.Enclosures[0].Text
	}
	words := make([]byte, 0, 256)
	for _, part := range parts {
		for word := range strings.FieldsSeq(part) {
			words = append(append(words, word...), ' ')
		}
		words = append(words, '\n')
	}
	sum := sha256.Sum256(words)
	return "#" + hex.EncodeToString(sum[:12])
}

func (e *Entry) timeForID() time.Time {
	scanned := Entry{Dates: slices.Clone(e.Dates)}
	for i, d := range e.Dates {
		scanned.Dates[i].Time = scanDate(d.Text).in(time.UTC)
	}
	return cmp.Or(scanned.Time(false), scanned.Time(true))
}

// HasDigestID reports whether the item's id is made from what it says, and so changes if that is edited.
func (e *Entry) HasDigestID() bool { return e.GUID.Text == "" && e.Base.Link == "" }

// chooseTexts finds the body and the summary. A text that shows nothing, such as <p></p>,
// gives way to any that shows something.
func (e *Entry) chooseTexts() {
	best := func(fits func(*Text) bool) (found *Text) {
		for i := range e.Texts {
			if t := &e.Texts[i]; t.HTML != "" && (found == nil || t.rank > found.rank) && fits(t) {
				found = t
			}
		}
		return found
	}
	if len(e.Texts) > 1 {
		e.Body = best((*Text).shows)
	}
	if e.Body == nil {
		e.Body = best(func(*Text) bool { return true })
		return
	}
	e.Summary = best(func(t *Text) bool {
		return (t.rank == ownSummary || t.rank == otherSummary) && t.HTML != e.Body.HTML && t.shows()
	})
}

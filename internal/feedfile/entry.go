package feedfile

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/markup"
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
	Pictures   []Enclosure // those in media:content, which are among its Images too
	Language   string
	// InheritsAuthors is set if it names none, and those of the feed are its own.
	InheritsAuthors bool

	Comments, Related Ref
	Duration          string    // of its recording, as iTunes writes it
	TTL               string    // the feed's, in minutes
	Elements          []Element // its children, if the file was read with them

	Faults   []Fault
	Miscased []Value // the names that are in the wrong letter case, each as it should be

	idLink     Ref    // the link that stands in for a missing guid
	mediaTitle string // as HTML
	player     string // the iframe of its video

	titleRank, linkRank, idLinkRank, authorRank int

	urls      *resolver
	onlyLinks bool // it is read only for its guid and its link
	isFull    bool // a list has reached maxList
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

func (a *Author) isEmpty() bool { return a.Name == "" && a.Email == "" && a.URL.Text == "" }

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
	fullRelAlternate // its rel is written as a URL
	otherAlternate
	ownLink
	originalLink // what FeedBurner's redirect leads to
)

// offerLink keeps the first link of the highest rank.
func (e *Entry) offerLink(link Ref, rank int) {
	if link.Text == "" {
		return
	}
	if rank > e.linkRank {
		e.Link, e.linkRank, e.LinkIsID = link, rank, rank == idAsLink
	}
	if rank > e.idLinkRank && rank != fullRelAlternate && rank != originalLink {
		e.idLink, e.idLinkRank = link, rank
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
	if a.isEmpty() || rank < e.authorRank {
		return
	}
	if rank > e.authorRank {
		e.Authors, e.authorRank = nil, rank
	}
	add(e, &e.Authors, at, a)
}

func (e *Entry) addImage(image Image) {
	if image.Text != "" {
		add(e, &e.Images, image.At, image)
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
	s = strings.TrimPrefix(strings.TrimSpace(s), "mailto:")
	if len(s) > longest || !strings.Contains(s, "@") || !emailAddress.MatchString(s) {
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
	if len(s) > longest || !markup.MadeOf(s, markup.CodeChars) {
		return ""
	}
	return strings.ReplaceAll(s, "_", "-")
}

// Time returns when the item was published or updated, by the best of its dates that can be read.
func (e *Entry) Time(updated bool) (best time.Time) {
	rank := -1
	for _, d := range e.Dates {
		if d.IsUpdate == updated && d.rank > rank && !d.Time.IsZero() {
			best, rank = d.Time, d.rank
		}
	}
	return best
}

// TitleHTML returns the title, or for want of one that of its media.
func (e *Entry) TitleHTML() string { return cmp.Or(e.Title.HTML, e.mediaTitle) }

// BodyHTML returns the [Text.ItemHTML] of the body. An item may have a player and no body.
func (e *Entry) BodyHTML() string { return cmp.Or(e.Body.ItemHTML(), e.player) }

// bestText returns the first of the highest rank among the texts that fit, or nil.
func (e *Entry) bestText(fits func(*Text) bool) (best *Text) {
	for i := range e.Texts {
		t := &e.Texts[i]
		if t.HTML != "" && (best == nil || t.rank > best.rank) && fits(t) {
			best = t
		}
	}
	return best
}

// fullestText returns the body. A text that shows nothing, such as <p></p>, gives way to any that does.
func (e *Entry) fullestText(shows func(*Text) bool) *Text {
	fullest := e.bestText(func(*Text) bool { return true })
	if len(e.Texts) > 1 {
		return cmp.Or(e.bestText(shows), fullest)
	}
	return fullest
}

// chooseTexts finds the body and the summary.
func (e *Entry) chooseTexts() {
	e.Body = e.fullestText((*Text).shows)
	e.Summary = e.bestText(func(t *Text) bool {
		return (t.rank == ownSummary || t.rank == otherSummary) && t.HTML != e.Body.HTML && t.shows()
	})
	if e.player != "" && e.Body != nil && !strings.Contains(e.Body.HTML, "<iframe") {
		e.Body.player = e.player
	}
}

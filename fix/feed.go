package fix

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/transform"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/ignore"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// ErrMalformed is the error for a feed that is not well-formed, or not in its encoding. The
// error that wraps it names the first place.
var ErrMalformed = errors.New("the feed is malformed")

// An ItemError says why [Feed] has left the body of one item as it was.
type ItemError struct {
	Item int // its number in [feed.Feed.Items], from 1
	Line int // where it starts in the original, from 1
	Err  error
}

func (e *ItemError) Error() string {
	return fmt.Sprintf("line %d: item %d is left as it is: %v", e.Line, e.Item, e.Err)
}

// Unwrap returns the cause.
func (e *ItemError) Unwrap() error { return e.Err }

var (
	errIDWouldChange = errors.New("it has no id and no link of its own, so readers know it by its body, and would show it again")
	errExport        = fmt.Errorf("%w, but a WordPress export, which must stay as it was typed", feed.ErrNotFeed)
	errGrowth        = fmt.Errorf("%w: the fixed feed would be many times its size", feedhtml.ErrTooLarge)
)

// Check is [feed.Check] with the site's files. It also reports a picture of the site's own that
// has no file, and knows which images [Feed] can give their size. It heeds no other option.
func Check(data []byte, from feed.Origin, o Options) ([]feed.Finding, error) {
	return feed.CheckSite(data, from, o.site)
}

// Feed returns a feed of any format with the edits of [Body] made in each body and summary that
// is HTML. Every other byte stays, and so does each item's id. If from.URL is empty, the feed's
// link to itself stands in for it.
//
// The result is always fit to publish. If the whole feed is refused, as with [ErrMalformed] or
// [feed.ErrNotFeed], it is data itself. One bad item never stops the rest: the error then holds
// an [*ItemError] for each, up to 100.
func Feed(data []byte, from feed.Origin, o Options) ([]byte, error) {
	ignored, err := ignore.Parse([]string{o.Ignore})
	if err != nil {
		return data, err
	}
	file, err := read(data, from)
	if err != nil {
		return data, err
	}
	f := feedFixer{file: file, site: o.site(file.Self.URL, file.Channel.Link.URL), options: o, ignored: ignored}
	itemErrors := f.fixItems()
	switch {
	case f.isTooLarge():
		return data, errGrowth
	case len(f.replacements) == 0:
		return data, itemErrors
	}
	fixed, err := splice(data, file, f.replacements)
	f.replacements = nil // the next read needs their memory
	if err == nil {
		_, err = read(fixed, from)
	}
	if err != nil {
		return data, fmt.Errorf("the fixed feed would not be readable: %s", err.Error())
	}
	o.Summary.combine(f.counts, sum)
	return fixed, itemErrors
}

// read refuses a feed in which the place of a body is in any doubt.
func read(data []byte, from feed.Origin) (*feedfile.File, error) {
	file, err := feedfile.Read(data, from.URL, from.ContentType)
	switch {
	case err != nil:
		return nil, err
	case file.IsWordPressExport:
		return nil, errExport
	case file.HasEntities:
		return nil, feed.ErrDTD
	case file.Conflict != "":
		return nil, fmt.Errorf("%w: %s", ErrMalformed, file.Conflict)
	}
	syntaxErrors := file.SyntaxErrors()
	if len(syntaxErrors) > 0 {
		const maxMessage = 200
		cursor := textpos.Cursor{Text: file.Source}
		line, _ := cursor.At(syntaxErrors[0].At.From)
		return nil, fmt.Errorf("%w: line %d: %s",
			ErrMalformed, line, textpos.Quote(syntaxErrors[0].Message, maxMessage))
	}
	return file, nil
}

// A feedFixer fixes the items of one feed.
type feedFixer struct {
	file    *feedfile.File
	site    feedhtml.Site
	options Options
	ignored ignore.List

	replacements []replacement
	size         int // of their texts
	counts       Summary
}

// A replacement is the new content of a body or a summary, as it is to stand in the file.
type replacement struct {
	at   feedfile.Span
	text string
}

const (
	maxItemErrors = 100
	// Inlined highlighting makes a feed a few times larger. A long base for many short items could make it thousands.
	maxGrowth, growthAllowance = 8, 4 << 20
)

func (f *feedFixer) isTooLarge() bool { return f.size > maxGrowth*len(f.file.Source)+growthAllowance }

func (f *feedFixer) fixItems() error {
	var failures []error
	cursor := textpos.Cursor{Text: f.file.Source}
	for i, e := range f.file.Entries() {
		if f.isTooLarge() {
			break
		}
		err := f.fixItem(e)
		if err != nil && len(failures) < maxItemErrors {
			line, _ := cursor.At(e.At.From)
			failures = append(failures, &ItemError{i + 1, line, err})
		}
	}
	return errors.Join(failures...)
}

// fixItem fixes each text that it can, and returns the first error.
func (f *feedFixer) fixItem(e *feedfile.Entry) (failure error) {
	p := post{base: e.ReadersBase(), sheet: f.options.Stylesheet, ignored: f.ignored}
	if len(f.ignored) > 0 {
		p.identity = feed.Finding{ItemID: e.ID(), ItemTitle: feedhtml.Title(e.TitleHTML()), ItemLink: e.Base.Link}
	}
	var counts Summary
	for i := range e.Texts {
		t := &e.Texts[i]
		// Only a body or a summary that the feed declares to be HTML is edited.
		if t.Kind != feedfile.HTML && t.Kind != feedfile.XHTML || t.IsGuessed || t.IsExtra() && t != e.Body {
			continue
		}
		p.site = f.file.AuthorsSite(f.site, e, t)
		own, err := f.fixText(&p, e, t)
		failure = cmp.Or(failure, err)
		counts.combine(own, larger) // a summary often repeats the body, and what both have is one finding
	}
	f.counts.combine(counts, sum)
	return failure
}

func (f *feedFixer) fixText(p *post, e *feedfile.Entry, t *feedfile.Text) (Summary, error) {
	fixed, counts, err := p.fix(t.HTML)
	switch {
	case err != nil, fixed.text == t.HTML:
		return Summary{}, err
	case e.HasDigestID():
		return Summary{}, errIDWouldChange
	}
	text, err := rewrite(f.file, t, fixed)
	if err != nil {
		return Summary{}, err
	}
	f.replacements = append(f.replacements, replacement{t.At, text})
	f.size += len(text)
	return counts, nil
}

// splice makes replacements, which are in the order of the file, in its bytes.
func splice(data []byte, file *feedfile.File, replacements []replacement) ([]byte, error) {
	// Each replacement is widened by the > or the quote before it. It then begins and ends in ASCII,
	// which matters in an encoding with states, such as ISO-2022-JP.
	var offsets []int
	size := len(data) + bytes.MinRead // ReadFrom grows a buffer that has less to spare
	for _, r := range replacements {
		offsets = append(offsets, r.at.From-1, r.at.To)
		size += max(len(r.text)-(r.at.To-r.at.From), 0)
	}
	offsets = file.ByteOffsets(data, offsets)

	fixed, done := bytes.NewBuffer(make([]byte, 0, size)), 0
	for i, r := range replacements {
		fixed.Write(data[done:offsets[2*i]])
		text := io.MultiReader(strings.NewReader(file.Source[r.at.From-1:r.at.From]), strings.NewReader(r.text))
		_, err := fixed.ReadFrom(transform.NewReader(text, file.Encoding.NewEncoder()))
		if err != nil {
			return nil, err
		}
		done = offsets[2*i+1]
	}
	fixed.Write(data[done:])
	return fixed.Bytes(), nil
}

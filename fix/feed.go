package fix

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/feedfile"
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

var errIDWouldChange = errors.New("it has no id and no link, so readers know it by its body, and would show it again")

// Feed returns a feed of any format with [Body] applied to each body and summary that is HTML.
// Every other byte stays, and each body keeps the file's encoding, its line ends, and its choice
// of CDATA or escaping. If from.URL is empty, the feed's link to itself stands in for it.
//
// The result is always fit to publish. If the whole feed is refused, as with [ErrMalformed] or
// [feed.ErrNotFeed], it is data itself. One bad item never stops the rest: the error then holds
// an [*ItemError] for each, up to 100.
func Feed(data []byte, from feed.Origin, o Options) ([]byte, error) {
	file, err := read(data, from)
	if err != nil {
		return data, err
	}
	edits, itemErrors := newFixer(o).edits(file)
	if len(edits) == 0 {
		return data, itemErrors
	}
	fixed, err := splice(data, file, edits)
	if err == nil {
		_, err = read(fixed, from)
	}
	if err != nil {
		return data, fmt.Errorf("the fixed feed would not be readable: %s", err.Error())
	}
	return fixed, itemErrors
}

// read refuses a feed in which the place of a body is in any doubt.
func read(data []byte, from feed.Origin) (*feedfile.File, error) {
	file, err := feedfile.Read(data, from.URL, from.ContentType)
	switch {
	case err != nil:
		return nil, err
	case file.HasEntities:
		return nil, feed.ErrDTD
	case file.Conflict != "":
		return nil, fmt.Errorf("%w: %s", ErrMalformed, file.Conflict)
	}
	if slips := file.Slips(); len(slips) > 0 {
		cursor := textpos.Cursor{Text: file.Source}
		line, _ := cursor.At(slips[0].At.From)
		return nil, fmt.Errorf("%w: line %d: %s", ErrMalformed, line, textpos.Quote(slips[0].Message, 200))
	}
	return file, nil
}

// An edit replaces a part of a file's source.
type edit struct {
	at   feedfile.Span
	text string
}

const maxItemErrors = 100

func (f *fixer) edits(file *feedfile.File) (edits []edit, err error) {
	var failures []error
	cursor, writer := textpos.Cursor{Text: file.Source}, newWriter(file)
	for i, e := range file.Entries() {
		var failure error
		for j := range e.Texts {
			change, err := f.edit(writer, e, &e.Texts[j])
			if failure = cmp.Or(failure, err); change != (edit{}) {
				edits = append(edits, change)
			}
		}
		if failure != nil && len(failures) < maxItemErrors {
			line, _ := cursor.At(e.At.From)
			failures = append(failures, &ItemError{i + 1, line, failure})
		}
	}
	return edits, errors.Join(failures...)
}

// edit returns the zero edit for a text that stays.
func (f *fixer) edit(w *writer, e *feedfile.Entry, t *feedfile.Text) (edit, error) {
	if t.Kind != feedfile.HTML && t.Kind != feedfile.XHTML || t.IsExtra() && t != e.Body {
		return edit{}, nil
	}
	fixed, err := f.body(t.HTML, baseOf(w.file, e))
	switch {
	case err != nil, fixed == t.HTML && !t.HasMarks:
		return edit{}, err
	case e.GUID.Text == "" && e.Base.Link == "":
		return edit{}, errIDWouldChange
	}
	return w.write(t, fixed)
}

// baseOf takes the host of a link such as /posts/a/ from the site's link, if the feed's URL is unknown.
func baseOf(file *feedfile.File, e *feedfile.Entry) feedhtml.Base {
	base := e.Base
	if base.FeedURL == "" && strings.HasPrefix(base.Link, "/") {
		base.FeedURL = file.Channel.Link.URL
	}
	return base
}

// splice makes ascending edits to a file's bytes.
func splice(data []byte, file *feedfile.File, edits []edit) ([]byte, error) {
	// Each edit takes in the > or the quote before it. An encoding with states, such as
	// ISO-2022-JP, is then in ASCII at both of its ends.
	var offsets []int
	for _, e := range edits {
		offsets = append(offsets, e.at.From-1, e.at.To)
	}
	offsets = file.ByteOffsets(data, offsets)
	fixed, done := make([]byte, 0, len(data)), 0
	for i, e := range edits {
		encoded, err := file.Encoding.NewEncoder().String(file.Source[e.at.From-1:e.at.From] + e.text)
		if err != nil {
			return nil, err
		}
		fixed, done = append(append(fixed, data[done:offsets[2*i]]...), encoded...), offsets[2*i+1]
	}
	return append(fixed, data[done:]...), nil
}

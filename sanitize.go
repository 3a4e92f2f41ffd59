package feedhtml

import (
	"errors"
	"fmt"

	"github.com/feedhtml-go/feedhtml/internal/repair"
)

const (
	// MaxSize is the size in bytes past which a body, or its result, is [ErrTooLarge].
	MaxSize = 16 << 20

	// RFCSize is the size in bytes of sanitized HTML past which the RFC lets a reader
	// truncate a body. Give it as [Policy.MaxBytes] to do so.
	RFCSize = 128 << 10
)

// ErrTooLarge is the error for a body or a result over [MaxSize], and for a body whose relative
// URLs would multiply its size, as thousands of them on a very long link do. No other input is
// an error. Test for it with [errors.Is].
var ErrTooLarge = errors.New("feedhtml: too large")

var (
	errResultTooLarge = fmt.Errorf("%w: the sanitized body would be over the limit of 16 MiB", ErrTooLarge)
	errOverdrawn      = fmt.Errorf("%w: made absolute, the body's relative URLs would be over the limit, "+
		"which is 4 to 24 times the size of the body and its link, and at most 16 MiB", ErrTooLarge)
)

// Base is what the relative URLs of a body are resolved against: the item's link, or the
// feed's URL if the item has none. With neither, relative URLs are disallowed.
type Base struct {
	Link    string // the item's link; if relative, it is resolved against FeedURL
	FeedURL string // where the feed came from
}

// Result is a sanitized body.
type Result struct {
	HTML      string    // the body; the package comment says where it may be placed
	Services  []Service // the services whose embeds are in HTML, held or not, each once
	Truncated bool      // whether [Policy.MaxBytes] cut the body short

	// Image is the URL of the post's lead image, for list views: the first in HTML that is not
	// a pixel, an icon, a data: URL or hidden. It is "" if there is none. It is not escaped for HTML.
	// Store the one that Sanitize gives: Show no longer has the classes by which icons are told.
	Image string
}

// repairing returns the job of walking a raw body with p's repairs.
func (p *Policy) repairing(body string, base Base) *job {
	return &job{policy: *p, source: body, from: base, table: repairs, options: p.repairOptions()}
}

// Sanitize turns the untrusted HTML of a feed item into Feed HTML, under the zero [Policy].
func Sanitize(body string, base Base) (Result, error) {
	return Policy{}.Sanitize(body, base)
}

// Sanitize turns the untrusted HTML of a feed item into the HTML that p allows.
func (p Policy) Sanitize(body string, base Base) (Result, error) {
	w, err := newWalker(p.repairing(body, base))
	if err != nil {
		return Result{}, err
	}
	defer w.release()
	if p.MaxBytes <= 0 || p.MaxBytes > MaxSize {
		return w.whole(MaxSize)
	}

	result := w.run(p.MaxBytes)
	if w.base.IsOverdrawn() {
		return Result{}, errOverdrawn
	}
	if result.Truncated && w.out.hasChoices() {
		// Room was set aside for the longer form of each choice, so the whole may fit after all.
		w.reset()
		if whole, err := w.whole(MaxSize); err == nil && len(whole.HTML) <= p.MaxBytes {
			return whole, nil
		}
	}
	return result, nil
}

// Show prepares a stored result of [Policy.Sanitize] for a page. It applies the fields that depend
// on the page, such as IDPrefix, Hold and Media, and neither repairs nor truncates the post again.
// Give it a policy that keeps as much as the one that stored the post: under the zero Policy,
// a post stored by [Extended] loses its formulas and footnote links.
//
// Its result is as safe as that of Sanitize, whatever it is given. Relative URLs are disallowed,
// since stored HTML has none.
func (p Policy) Show(stored string) (Result, error) {
	j := job{policy: p, source: stored}
	if p.AltText && p.Media != nil { // the hook may refuse an image that Sanitize kept
		j.table, j.options = repairs, repair.AltText
	}
	w, err := newWalker(&j)
	if err != nil {
		return Result{}, err
	}
	defer w.release()
	return w.whole(MaxSize)
}

// whole walks all of the body, and fails if the result would be over the limit.
func (w *walker) whole(limit int) (Result, error) {
	switch result := w.run(limit); {
	case w.base.IsOverdrawn():
		return Result{}, errOverdrawn
	case result.Truncated:
		return Result{}, errResultTooLarge
	default:
		return result, nil
	}
}

func checkSize(body string) error {
	if len(body) > MaxSize {
		return fmt.Errorf("%w: the body has %d bytes, and the limit is 16 MiB", ErrTooLarge, len(body))
	}
	return nil
}

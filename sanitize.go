package feedhtml

import (
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/repair"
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
		result, err := w.whole(MaxSize)
		return w.settled(result, MaxSize), err
	}

	cut, err := w.run(p.MaxBytes)
	// Room was set aside for the longer form of each choice, and settling may drop a style,
	// so the whole may fit after all.
	mayFit := cut.Truncated && (w.out.hasChoices() || w.mustSettle())
	cut = w.settled(cut, p.MaxBytes)
	if mayFit {
		w.restart(body)
		whole, err := w.whole(MaxSize)
		whole = w.settled(whole, MaxSize)
		if err == nil && len(whole.HTML) <= p.MaxBytes {
			return whole, nil
		}
	}
	return cut, err
}

// maxExtraPasses bounds the time that a body can take to settle. One pass is nearly always enough.
const maxExtraPasses = 3

// settled returns the result of the last walk as a second Sanitize would leave it. Where a repair
// judged an element by content that then changed, it gets to judge the result.
func (w *walker) settled(result Result, limit int) Result {
	if !w.mustSettle() {
		return result
	}
	for range maxExtraPasses {
		w.restart(result.HTML)
		next, err := w.run(limit)
		if err != nil || next.HTML == result.HTML || next.Truncated && limit != w.policy.MaxBytes {
			break
		}
		result.HTML, result.Services = next.HTML, next.Services
		result.Truncated = result.Truncated || next.Truncated
	}
	return result
}

// mustSettle reports whether the repairs of the last walk may have seen other content than was written.
func (w *walker) mustSettle() bool {
	p := &w.policy
	if w.options == 0 || p.Hold != nil || p.Link != nil || p.Frame != nil || p.Media != nil {
		return false // the answers of a hook must not be repaired
	}
	// Repairs go by what is inside a fitted element or code, and the writer may have ended one early.
	nestingMatters := w.seen&(element.InFitted|element.InPre|element.InCodeTag) != 0
	return w.isUnsettled || nestingMatters && (w.out.hasReshaped() || w.out.isFull())
}

// Show prepares a stored result of [Policy.Sanitize] for a page. It applies the fields that depend
// on the page, such as IDPrefix, Hold and Media, and does not repair or truncate the post again.
// Its one repair is that of AltText, for an image that Media refuses.
// Give it a policy that keeps as much as the one that stored the post: under the zero Policy,
// a post stored by [Extended] loses its formulas and footnote links.
//
// Its result is as safe as that of Sanitize, whatever it is given. Relative URLs are disallowed,
// since stored HTML has none.
func (p Policy) Show(stored string) (Result, error) {
	p.MaxBytes = 0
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
	result, err := w.run(limit)
	if result.Truncated {
		return Result{}, errResultTooLarge
	}
	return result, err
}

package feedhtml

import (
	"errors"
	"fmt"
)

const (
	// MaxSize is the size in bytes past which a body, or its result, is [ErrTooLarge].
	MaxSize = 16 << 20

	// RFCSize is the size in bytes of sanitized HTML past which the RFC lets a reader
	// truncate a body. Give it as [Policy.MaxBytes] to do so.
	RFCSize = 128 << 10
)

// ErrTooLarge is the error for a body or a result over [MaxSize]. No other input is an error.
// Test for it with [errors.Is].
var ErrTooLarge = errors.New("feedhtml: over the limit of 16 MiB")

// Base is what the relative URLs of a body are resolved against: the item's link, or the
// feed's URL if the item has none. With neither, relative URLs are disallowed.
type Base struct {
	Link    string // the item's link; if relative, it is resolved against FeedURL
	FeedURL string // where the feed came from
}

// Result is a sanitized body.
type Result struct {
	HTML      string    // Feed HTML; the package comment says where it may be placed
	Services  []Service // the embed services in HTML, held or not, each once
	Truncated bool      // whether [Policy.MaxBytes] cut the body short
}

// Sanitize turns the untrusted HTML of a feed item into Feed HTML, under the zero [Policy].
func Sanitize(body string, base Base) (Result, error) {
	return Policy{}.Sanitize(body, base)
}

// Sanitize turns the untrusted HTML of a feed item into the HTML that p allows.
func (p Policy) Sanitize(body string, base Base) (Result, error) {
	w, err := newWalker(&p, body, base)
	if err != nil {
		return Result{}, err
	}
	defer w.release()
	if p.MaxBytes <= 0 || p.MaxBytes > MaxSize {
		return w.whole()
	}

	result := w.run(p.MaxBytes)
	if w.overspent() {
		return Result{}, errResultTooLarge
	}
	if result.Truncated && w.out.HasChoices() {
		// Room was set aside for the longer form of each choice, so the whole may fit after all.
		w.reset(&p, body, base)
		if whole, err := w.whole(); err == nil && len(whole.HTML) <= p.MaxBytes {
			return whole, nil
		}
	}
	return result, nil
}

var errResultTooLarge = fmt.Errorf("%w: the sanitized body would be larger", ErrTooLarge)

func (w *walker) whole() (Result, error) {
	result := w.run(MaxSize)
	if result.Truncated || w.overspent() {
		return Result{}, errResultTooLarge
	}
	return result, nil
}

func checkSize(body string) error {
	if len(body) > MaxSize {
		return fmt.Errorf("%w: the body has %d bytes", ErrTooLarge, len(body))
	}
	return nil
}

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

// ErrTooLarge is the error for a body or a result over [MaxSize], and for a body whose relative
// URLs would multiply its size, as thousands of them on a very long link do. No other input is
// an error. The message names the limit that was passed. Test for it with [errors.Is].
var ErrTooLarge = errors.New("feedhtml: too large")

var errResultTooLarge = fmt.Errorf("%w: the sanitized body would be over the limit of 16 MiB", ErrTooLarge)

func checkSize(body string) error {
	if len(body) > MaxSize {
		return fmt.Errorf("%w: the body has %d bytes, and the limit is 16 MiB", ErrTooLarge, len(body))
	}
	return nil
}

// Each relative URL copies the base, so without a budget a short feed with a long link could make
// gigabytes to store. A bare gallery under a percent-encoded slug grows about 50 times.
const (
	urlGrowth      = 100     // times the size of a body and its link, up to urlAllowance
	urlAllowance   = 4 << 20 // bytes
	urlGrowthAfter = 4       // times that size, beside urlAllowance
	longestBase    = 8 << 10 // bytes; servers refuse a longer URL
)

// A urlBudget counts the bytes of the URLs that are written for one body.
type urlBudget struct{ used, limit int }

func newURLBudget(body string, base Base) urlBudget {
	size := len(body) + len(base.Link)
	return urlBudget{limit: longestBase + min(urlGrowth*size, urlAllowance+urlGrowthAfter*size)}
}

func (b urlBudget) isSpent() bool { return b.used > b.limit }

func (b urlBudget) err() error {
	rule := "100 times the size of the body and its link"
	if b.limit > urlAllowance+longestBase {
		rule = "4 MiB and 4 times the size of the body and its link"
	}
	return fmt.Errorf("%w: made absolute, the body's URLs would be over their limit of %d bytes, which is about %s",
		ErrTooLarge, b.limit, rule)
}

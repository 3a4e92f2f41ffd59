// Package inline moves a publisher's stylesheet into style attributes, so that highlighted
// code and newsletters keep their look in readers, which drop classes and style elements.
//
// It edits the body in place: text, comments and other attributes stay byte for byte. So it is
// no sanitizer, but any body is safe to give it: time and memory are linear in the input.
package inline

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"strings"
)

// MaxSize is the size in bytes past which a body, or a stylesheet, is [ErrTooLarge].
const MaxSize = 2 << 20

// ErrTooLarge is the error for input over [MaxSize]. Test for it with [errors.Is].
var ErrTooLarge = errors.New("over the limit of 2 MiB")

// ErrTooComplex is the error for styles that would take work or room out of all proportion to
// the input. The error that wraps it names the limit.
var ErrTooComplex = errors.New("too complex to inline")

// Styles is [Parse] and [Sheet.Apply] in one call.
func Styles(body, stylesheet string) (string, error) {
	sheet, err := Parse(stylesheet)
	if err != nil {
		return "", err
	}
	return sheet.Apply(body)
}

// A Sheet is parsed stylesheets, ready for any number of bodies. It is safe for concurrent use.
// The zero value has no rules.
type Sheet struct {
	rules  ruleSet
	size   int
	digest []byte
}

// Parse reads stylesheets in the order in which a page links them. The error for one that does
// not parse names the line and the cause.
//
// Nested rules count, and so do those in @layer and in an @media that holds on every light
// screen. Other at-rules are skipped, as are selectors with a pseudo-element or a state such as :hover.
func Parse(stylesheets ...string) (*Sheet, error) {
	s, hash := &Sheet{rules: ruleSet{maxParts: maxSheetParts}}, sha256.New()
	for i, text := range stylesheets {
		name := "the stylesheet"
		if len(stylesheets) > 1 {
			name = fmt.Sprintf("stylesheet %d", i+1)
		}
		if len(text) > MaxSize {
			return nil, fmt.Errorf("%s is %w", name, ErrTooLarge)
		}
		if err := s.rules.read(name, text); err != nil {
			return nil, err
		}
		s.size += len(text)
		_, _ = io.WriteString(hash, text) // a hash cannot fail
	}
	s.digest = hash.Sum(nil)
	return s, nil
}

// Apply returns body with the rules of s, and then those of its own style elements, moved into
// style attributes. The style elements are removed; classes stay.
//
// Rules apply by importance, layer, specificity and order, and var() is resolved. Only
// declarations that Feed HTML allows are written, and a background comes with a text colour.
// If body is a whole document, the style of its html and body elements goes on a div around the result.
//
// Applying s to the result changes nothing. Where the attributes alone cannot ensure that, as
// when a dropped display:flex had overruled the sheet's display:none, the result begins with
// a short comment by which Apply knows it.
func (s *Sheet) Apply(body string) (string, error) { return s.apply(body, false) }

// Add is [Sheet.Apply] for a body that is sanitized or repaired next. It also leaves those
// declarations of the body's own style attributes that Feed HTML does not allow, since they
// tell what the author meant: what is hidden, say, or the ratio of a player. And a slip in the
// body's style elements is no error: it costs one declaration or rule, as in a browser.
func (s *Sheet) Add(body string) (string, error) { return s.apply(body, true) }

func (s *Sheet) apply(body string, keepOwn bool) (string, error) {
	if strings.HasPrefix(body, sealOpening) && len(body) >= sealLength {
		rest := body[sealLength:]
		if body[:sealLength] == s.seal(rest) {
			return body, nil
		}
	}
	if len(body) > MaxSize {
		return "", fmt.Errorf("the body is %w", ErrTooLarge)
	}
	body = strings.TrimPrefix(body, "\ufeff")
	edits, err := s.edits(body, keepOwn)
	if err != nil {
		return "", err
	}
	if len(edits) == 0 {
		return body, nil
	}
	result := splice(body, edits)
	if len(result) <= MaxSize && !strings.HasPrefix(result, "\ufeff") {
		if more, err := s.edits(result, keepOwn); err == nil && len(more) == 0 {
			return result, nil
		}
	}
	return s.seal(result) + result, nil
}

const (
	sealOpening = "<!--inlined "
	sealLength  = len(sealOpening + "01234567-->")
)

// seal returns a comment that says that s made this very result. Once either changes, it has no effect.
func (s *Sheet) seal(result string) string {
	hash := sha256.New()
	hash.Write(s.digest)
	_, _ = io.WriteString(hash, result)
	return fmt.Sprintf("%s%x-->", sealOpening, hash.Sum(nil)[:4])
}

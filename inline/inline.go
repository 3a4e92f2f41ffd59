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

// The sizes in bytes past which input is [ErrTooLarge].
const (
	MaxSize      = 2 << 20 // of a body
	MaxSheetSize = 8 << 20 // of each stylesheet
)

// ErrTooLarge is the error for input over [MaxSize] or [MaxSheetSize]. Test for it with [errors.Is].
var ErrTooLarge = errors.New("too large to inline")

// ErrTooComplex is the error for styles that would take work or room out of all proportion to
// the input. The error that wraps it names the limit.
var ErrTooComplex = errors.New("too complex to inline")

const byteOrderMark = "\ufeff"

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
	rules   ruleSet
	wrapper key // of the element in which the site shows a post, if the rules tell
	size    int
	digest  []byte
}

// Parse reads stylesheets in the order in which a page links them. The error for one that does
// not parse names the line and the cause.
//
// Nested rules count, and so do those in @layer and in an @media that holds on every light screen.
// @property gives a custom property its initial value. Other at-rules are skipped, as are selectors
// with a pseudo-element or a state such as :hover.
func Parse(stylesheets ...string) (*Sheet, error) {
	s := &Sheet{rules: ruleSet{maxParts: maxSheetParts}}
	hash := sha256.New()
	for i, text := range stylesheets {
		name := "the stylesheet"
		if len(stylesheets) > 1 {
			name = fmt.Sprintf("stylesheet %d", i+1)
		}
		if len(text) > MaxSheetSize {
			return nil, tooLarge(name, MaxSheetSize)
		}
		if err := s.rules.read(name, text); err != nil {
			return nil, err
		}
		s.size += len(text)
		_, _ = io.WriteString(hash, text) // a hash cannot fail
	}
	s.wrapper, s.digest = s.rules.postWrapper(), hash.Sum(nil)
	return s, nil
}

// A mode is one of the three ways to style a body.
type mode int

const (
	applyMode mode = iota // Sheet.Apply
	addMode               // Sheet.Add
	postMode              // Sheet.AddToPost
)

// Apply returns body with the rules of s, and then those of its own style elements, moved into
// style attributes. The style elements are removed; classes stay.
//
// Rules apply by importance, layer, specificity and order; var() is resolved, and rem follows the
// root's font size. Only declarations that Feed HTML allows are written. A background comes with a
// text colour, and code that gets colours gets both. If body is a whole document, the style of its
// html and body elements goes on a div around the result.
//
// Applying s to the result changes nothing. Where the attributes alone cannot ensure that, as
// when a dropped display:flex had overruled the sheet's display:none, the result begins with
// a short comment by which Apply knows it.
func (s *Sheet) Apply(body string) (string, error) { return s.applyOnce(body, applyMode) }

// Add is [Sheet.Apply] for a body that is sanitized or repaired next. It also leaves those
// declarations of the body's own style attributes that Feed HTML does not allow, since they
// tell what the author meant: what is hidden, say, or the ratio of a player. And an error in the
// body's style elements costs only one declaration or rule, as in a browser.
func (s *Sheet) Add(body string) (string, error) { return s.applyOnce(body, addMode) }

// AddToPost styles a post that is taken out of the site to which s belongs. It only puts declarations
// at the start of style attributes, so all that the author wrote stays, and wins.
//
// Of s it writes only the rules that a class or an id in the post selects, which leaves the look of plain
// elements to the reader. The post's own style elements apply whole. It leaves out what could
// harm the post away from its site: what hides content, sizes and margins that need the site's layout,
// a grey text colour that vanishes in a light or a dark theme, and values that some readers refuse.
//
// A second call adds nothing.
func (s *Sheet) AddToPost(post string) (string, error) { return s.apply(post, postMode) }

func (s *Sheet) apply(body string, m mode) (string, error) {
	if len(body) > MaxSize {
		return "", tooLarge("the body", MaxSize)
	}
	edits, err := s.edits(body, m)
	if err != nil {
		return "", err
	}
	return splice(body, edits), nil
}

// applyOnce is apply, but marks a result that a second call would change, and leaves such a result alone.
func (s *Sheet) applyOnce(body string, m mode) (string, error) {
	isMarked := strings.HasPrefix(body, markerOpening) && len(body) >= markerLength
	if isMarked && body[:markerLength] == s.marker(body[markerLength:]) {
		return body, nil
	}
	result, err := s.apply(strings.TrimPrefix(body, byteOrderMark), m)
	if err != nil || result == body {
		return result, err
	}
	again, err := s.apply(strings.TrimPrefix(result, byteOrderMark), m)
	if err != nil || again != result {
		return s.marker(result) + result, nil
	}
	return result, nil
}

const (
	markerOpening = "<!--inlined "
	markerLength  = len(markerOpening + "01234567-->")
)

// marker returns a comment that says that s made this very result. Once either changes, it has no effect.
func (s *Sheet) marker(result string) string {
	hash := sha256.New()
	hash.Write(s.digest)
	_, _ = io.WriteString(hash, result)
	return fmt.Sprintf("%s%x-->", markerOpening, hash.Sum(nil)[:4])
}

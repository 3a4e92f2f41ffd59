package feedhtml

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/plaintext"
)

// Title returns an item's title as plain text. Markup goes and words stay: <em>, <br>, a tag with
// attributes and any element that is closed later are stripped, while Vec<T>, a<b and a lone <b> are
// kept. Character references are decoded once, as in an attribute, so that "?a&region=1" stays.
// Invisible characters are removed, and white space is collapsed. It reads up to [MaxSize] bytes.
// The result is text, not HTML: escape it like any other.
func Title(title string) string {
	return plaintext.CollapseSpace(clean(plaintext.Title(title[:min(len(title), MaxSize)])))
}

// Text is [Policy.Text] under the zero [Policy].
func Text(body string) (string, error) { return Policy{}.Text(body) }

// Excerpt is [Policy.Excerpt] under the zero [Policy].
func Excerpt(body string, length int) (string, error) { return Policy{}.Excerpt(body, length) }

// unknownLink stands in for the link of a body, which Text is not given.
const unknownLink = "https://unknown.invalid/"

// Text returns the words that a post shows once p has sanitized it, as one line, for search.
// A raw body and its result give the same words. It ignores MaxBytes, the hooks, and
// LabelEmptyLinks, whose labels depend on the link of the post.
// The result is text, not HTML: escape it like any other.
func (p Policy) Text(body string) (string, error) {
	p.Hold, p.Media, p.Link, p.Frame, p.LabelEmptyLinks = nil, nil, nil, nil, false
	p.MaxBytes = 0
	// Without a base, every relative image would be refused and leave its alt.
	w, err := newWalker(p.repairing(body, Base{Link: unknownLink}))
	if err != nil {
		return "", err
	}
	defer w.release()
	result, err := w.whole(MaxSize + 5*len(body)) // escaping may swell a body whose words fit
	if err != nil {
		return "", err
	}
	w.in.Reset(result.HTML, readingRules)
	return plaintext.Body(&w.in), nil
}

// Excerpt returns at most length graphemes (characters, as people count them) of [Policy.Text],
// for lists. A text that is longer is cut between words, or between graphemes if it has no
// spaces, and ends with "…", which counts.
func (p Policy) Excerpt(body string, length int) (string, error) {
	text, err := p.Text(body)
	return strings.Clone(plaintext.Shorten(text, length)), err
}

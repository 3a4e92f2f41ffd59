package feedhtml

import (
	"fmt"
	"iter"

	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Check reports what [Sanitize] would drop or change in a body, and where the body ignores
// the RFC's advice, in the order of the source. Past 100 findings of one rule, a finding of
// the rule too-many-findings says how many more there are. The only error is [ErrTooLarge].
func Check(body string, base Base) ([]Finding, error) { return Site{}.Check(body, base) }

// CheckTitle reports the tags in an item's title: those that [Title] strips, and those that it
// keeps as words but other readers will strip.
func CheckTitle(title string) []Finding {
	title = title[:min(len(title), MaxSize)]
	return publicFindings(title, lint.CheckTitle(title))
}

// A Site is what a publisher knows of a post, and its readers do not. Each field may be left out.
// Package fix fills one in from a feed and a directory, so most programs need only that package.
type Site struct {
	// URL is where the site is published. A post whose link is on another host, as a link blog's
	// is, gets no edits to its relative URLs.
	URL string

	// Resolve returns the absolute URL that the author meant by a relative one, or "" if that is
	// not known. If it is nil, URLs are relative to the post's link.
	Resolve func(ref string) string

	// ImageSize returns the size in pixels of the picture at an absolute URL, or zeros.
	// The error [io/fs.ErrNotExist] says that the site should have the file, and has not.
	ImageSize func(url string) (width, height int, err error)
}

// An Edit replaces the bytes of a body from Offset to End, to mend a [Finding].
type Edit struct {
	Rule        Rule
	Offset, End int
	Text        string
	// Secondary is set if the finding has another edit that comes first, as a heading has for its start tag.
	Secondary bool
}

// Check is the function [Check], with what is known of the site.
func (s Site) Check(body string, base Base) ([]Finding, error) {
	findings, _, err := s.audit(body, base, false)
	return findings, err
}

var errEditsTooLarge = fmt.Errorf("%w: its URLs would be many times the size of the body", ErrTooLarge)

// Edits returns the edits of all the findings that are Fixable, past the cap on findings too.
// They are in the order of the body, and do not overlap. One edit may bring another finding to
// light, as when a lazy image gets a source that is relative. The only error is [ErrTooLarge].
func (s Site) Edits(body string, base Base) (iter.Seq[Edit], error) {
	_, edits, err := s.audit(body, base, true)
	return func(yield func(Edit) bool) {
		for _, e := range edits {
			if !yield(Edit{Rule(lint.BodyRules[e.RuleNumber].ID), int(e.From), int(e.To), e.Text, e.IsSecondary}) {
				return
			}
		}
	}, err
}

// audit walks a body with a listener.
func (s Site) audit(body string, base Base, keepEdits bool) ([]Finding, []lint.Edit, error) {
	w, err := newWalker(&job{source: body, from: base})
	if err != nil {
		return nil, nil, err
	}
	defer w.release()
	w.lint = lint.NewAuditor(body, view{w}, rfcPlayers, lint.Post{
		Site: lint.Site(s), Link: base.Link, FeedURL: base.FeedURL, KeepsEdits: keepEdits,
	})
	defer w.lint.Release()
	parser := w.in.Balancer()
	parser.OnFault(func(fault markup.Fault, e markup.Event) { w.lint.Fault(fault, e, parser.Name(e)) })

	_, err = w.whole(MaxSize)
	if err != nil {
		return nil, nil, err
	}
	findings, edits := w.lint.Finish(w.out.size())
	if keepEdits && w.lint.IsOverBudget() {
		return nil, nil, errEditsTooLarge
	}
	return publicFindings(body, findings), edits, nil
}

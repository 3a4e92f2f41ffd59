// Package feedhtmltest asserts, in other projects' tests, that HTML and feeds conform to
// Feed HTML, and that HTML is safe to put in a page.
package feedhtmltest

import (
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/ignore"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// T is the part of [testing.TB] that the assertions use.
type T interface {
	Helper()
	Errorf(format string, args ...any)
}

// Conforms fails the test for each error and warning that [feedhtml.Check] finds in a body,
// other than the ignored ones. Those are given as for [FeedConforms], and the post's link is base.Link.
func Conforms(t T, body string, base feedhtml.Base, ignored ...feedhtml.Rule) {
	t.Helper()
	inBody, err := feedhtml.Check(body, base)
	var findings []feed.Finding
	for _, f := range inBody {
		findings = append(findings, feed.Finding{Finding: f, ItemLink: base.Link})
	}
	report(t, findings, err, ignored)
}

// FeedConforms fails the test for each error and warning that [feed.Check] finds in a whole
// feed, other than the ignored ones. A feed with no items fails too, as the rule feed-empty:
// in a test it means that nothing was checked.
//
// As with the command's --ignore, "RULE" leaves a rule out everywhere, and "RULE@POST" leaves it
// out in one post, which is named by its link, its link's path, its id or its title.
func FeedConforms(t T, data []byte, ignored ...feedhtml.Rule) {
	t.Helper()
	findings, err := feed.Check(data, feed.Origin{})
	report(t, findings, err, ignored)
}

func report(t T, findings []feed.Finding, checkErr error, ignored []feedhtml.Rule) {
	t.Helper()
	if checkErr != nil {
		t.Errorf("cannot be checked: %s", textpos.Inert(checkErr.Error()))
	}
	ignores, err := ignore.Parse(ignored)
	if err != nil {
		t.Errorf("%s", err)
	}
	for _, f := range findings {
		if f.Rule == "feed-empty" {
			f.Severity = feedhtml.Warning
		}
		if f.Severity == feedhtml.Note || ignores.Covers(f) {
			continue
		}
		message := textpos.Inert(f.String())
		if f.Item > 0 {
			message += "\n\titem: " + textpos.Inert(strings.TrimSpace(f.ItemTitle+" "+f.ItemID))
		}
		t.Errorf("%s\n\t%s\n\tfix: %s", message, textpos.Inert(f.Snippet), textpos.Inert(f.Fix))
	}
}

// Safe fails the test unless html is safe as the content of a div: it has only the elements,
// attributes, CSS properties, URL schemes and hosts of Feed HTML, its CSS loads nothing, and it
// stays inside the div. Limits that concern only the look are for [Conforms].
//
// It is a second opinion. It asks bluemonday and the tree parser of x/net/html, with tables
// of its own, and runs none of feedhtml's sanitizer.
func Safe(t T, html string) {
	t.Helper()
	SafeUnder(t, html, feedhtml.Policy{})
}

// SafeUnder is [Safe] for HTML that may also have what p adds to Feed HTML.
func SafeUnder(t T, html string, p feedhtml.Policy) {
	t.Helper()
	for _, problem := range newSubset(p).problems(html) {
		t.Errorf("unsafe HTML: %s", textpos.Inert(problem))
	}
}

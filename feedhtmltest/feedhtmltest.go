// Package feedhtmltest asserts, in other projects' tests, that HTML and feeds conform to
// Feed HTML, and that HTML is safe to put in a page.
package feedhtmltest

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// T is the part of [testing.TB] that the assertions use.
type T interface {
	Helper()
	Errorf(format string, args ...any)
}

// Conforms fails the test for each error and warning that [feedhtml.Check] finds in a body,
// other than those of the ignored rules.
func Conforms(t T, body string, base feedhtml.Base, ignore ...feedhtml.Rule) {
	t.Helper()
	findings, err := feedhtml.Check(body, base)
	vet(t, err, ignore)
	for _, f := range findings {
		fail(t, f, "", ignore)
	}
}

// FeedConforms fails the test for each error and warning that [feed.Check] finds in a whole
// feed, other than those of the ignored rules. A feed with no items fails too, as the rule
// feed-empty: in a test it means that nothing was checked.
func FeedConforms(t T, data []byte, ignore ...feedhtml.Rule) {
	t.Helper()
	findings, err := feed.Check(data, feed.Origin{})
	vet(t, err, ignore)
	for _, f := range findings {
		if f.Rule == "feed-empty" {
			f.Severity = max(f.Severity, feedhtml.Warning)
		}
		where := ""
		if f.Item > 0 {
			where = "\n\titem: " + textpos.Inert(strings.TrimSpace(f.ItemTitle+" "+f.ItemID))
		}
		fail(t, f.Finding, where, ignore)
	}
}

func vet(t T, err error, ignore []feedhtml.Rule) {
	t.Helper()
	if err != nil {
		t.Errorf("cannot be checked: %s", textpos.Inert(err.Error()))
	}
	rules := slices.Concat(feedhtml.Rules(), feed.Rules())
	for _, id := range ignore {
		if !slices.ContainsFunc(rules, func(r feedhtml.RuleInfo) bool { return r.ID == id }) {
			t.Errorf("there is no rule %q to ignore", id)
		}
	}
}

func fail(t T, f feedhtml.Finding, where string, ignore []feedhtml.Rule) {
	t.Helper()
	if f.Severity >= feedhtml.Warning && !slices.Contains(ignore, f.Rule) {
		t.Errorf("%s%s\n\t%s\n\tfix: %s", textpos.Inert(f.String()), where, textpos.Inert(f.Snippet), textpos.Inert(f.Fix))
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

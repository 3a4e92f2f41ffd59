package preview

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

// A finding also has its place on the page.
type finding struct {
	feed.Finding
	ID      string
	Mark    string // the id of its place in the post, if that is marked
	Subject string // which element it is about
	Repeats bool   // it has the message of the one before it in its group
}

// InSummary reports whether f is about the item's summary.
func (f finding) InSummary() bool { return f.Part == feed.InSummary }

// A report is the findings of one post, or of the feed as a whole.
type report struct {
	Tally  tally
	Groups []group // the gravest first
}

// A group is every finding of one rule in a post.
type group struct {
	feedhtml.RuleInfo
	Findings []finding
	Cleared  int // how many of them fix would clear
}

// maxUnfolded is how many findings of a group are seen without opening it.
const maxUnfolded = 3

// First returns the findings that are always seen.
func (g group) First() []finding { return g.Findings[:len(g.Findings)-len(g.Rest())] }

// Rest returns the findings that are folded away. One alone is not worth that.
func (g group) Rest() []finding {
	if len(g.Findings) <= maxUnfolded+1 {
		return nil
	}
	return g.Findings[maxUnfolded:]
}

func newReport(owner string, findings []finding) (r report) {
	index := map[feedhtml.RuleInfo]int{}
	for i, f := range findings {
		rule := feedhtml.RuleInfo{ID: f.Rule, Severity: f.Severity, Fix: f.Fix}
		if _, isKnown := index[rule]; !isKnown {
			index[rule], r.Groups = len(r.Groups), append(r.Groups, group{RuleInfo: rule})
		}
		g := &r.Groups[index[rule]]
		f.ID = fmt.Sprintf("finding-%d-of-%s", i+1, owner)
		f.Repeats = len(g.Findings) > 0 && g.Findings[len(g.Findings)-1].Message == f.Message
		g.Findings = append(g.Findings, f)
		r.Tally[f.Severity]++
	}
	slices.SortStableFunc(r.Groups, func(a, b group) int { return cmp.Compare(b.Severity, a.Severity) })
	return r
}

// A tally counts findings by their severity.
type tally [feedhtml.Error + 1]int

func (t *tally) add(other tally) {
	for severity, n := range other {
		t[severity] += n
	}
}

func (t tally) problems() int { return t[feedhtml.Error] + t[feedhtml.Warning] }

// A count is one figure of a tally.
type count struct {
	Severity string
	N        int
}

// Counts returns the numbers of errors and of warnings, unless they are zero.
func (t tally) Counts() (counts []count) {
	for _, severity := range []feedhtml.Severity{feedhtml.Error, feedhtml.Warning} {
		if t[severity] > 0 {
			counts = append(counts, count{severity.String(), t[severity]})
		}
	}
	return counts
}

package preview

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/lint"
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

// A kind is what the findings of a group have in common.
type kind struct {
	Rule     feedhtml.Rule
	Severity feedhtml.Severity
}

// A group is every finding of one kind in a post.
type group struct {
	kind
	Fix      string // "" unless they all have the same
	Findings []finding
	Cleared  int // how many of them fix would clear
}

// IsMalformed reports whether the group says that the feed is not well-formed.
func (g group) IsMalformed() bool { return isOneOf(g.Rule, lint.FeedMalformed, lint.FeedStrict) }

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
	index := map[kind]int{}
	for i, f := range findings {
		k := kind{f.Rule, f.Severity}
		if _, isKnown := index[k]; !isKnown {
			index[k] = len(r.Groups)
			r.Groups = append(r.Groups, group{kind: k, Fix: f.Fix})
		}
		f.ID = fmt.Sprintf("finding-%d-of-%s", i+1, owner)
		r.Groups[index[k]].add(f)
		r.Tally[f.Severity]++
	}
	slices.SortStableFunc(r.Groups, func(a, b group) int { return cmp.Compare(b.Severity, a.Severity) })
	return r
}

func (g *group) add(f finding) {
	f.Repeats = len(g.Findings) > 0 && g.Findings[len(g.Findings)-1].Message == f.Message
	g.Findings = append(g.Findings, f)
	if f.Fix != g.Fix {
		g.Fix = ""
	}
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

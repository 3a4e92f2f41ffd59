package main

import (
	"cmp"
	"hash/maphash"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

var severities = []feedhtml.Severity{feedhtml.Error, feedhtml.Warning, feedhtml.Note}

// A tally counts what a run of check or fix has seen.
type tally struct {
	files, failed int
	findings      [feedhtml.Error + 1]int // by severity
	fixable       int                     // errors and warnings that feedhtml fix clears
	repeats       int                     // errors and warnings that an earlier feed had in the same post

	seen map[uint64]int // by a hash of the finding and its post: the most that one feed had
}

var seed = maphash.MakeSeed()

// add counts the findings of a file, and returns those that no earlier file had. A site's feeds for its
// tags carry its posts again, and its Atom feed may give them other ids than its RSS.
func (t *tally) add(findings []feed.Finding) (fresh []feed.Finding) {
	t.files++
	if t.seen == nil {
		t.seen = map[uint64]int{}
	}
	inFile := map[uint64]int{}
	for _, f := range findings {
		if f.Item > 0 {
			post := cmp.Or(f.ItemLink, f.ItemID)
			key := maphash.Comparable(seed, [...]string{post, f.ItemTitle, string(f.Rule), f.Message, f.Snippet})
			inFile[key]++
			if inFile[key] <= t.seen[key] {
				t.repeats += oneIf(f.Severity > feedhtml.Note)
				continue
			}
			t.seen[key]++
		}
		t.findings[f.Severity]++
		t.fixable += oneIf(f.Fixable && f.Severity > feedhtml.Note)
		fresh = append(fresh, f)
	}
	return fresh
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// total is the last line of a report.
func (t *tally) total(colored bool) string {
	var counts []string
	for _, severity := range severities {
		n := t.findings[severity]
		painter := textReport{colored: colored && n > 0}
		counts = append(counts, painter.paint(severityColors[severity], textpos.Count(n, severity.String())))
	}
	return strings.Join(counts, ", ") + " in " + textpos.Count(t.files, "file") +
		unlessZero("; %d could not be checked", t.failed)
}

// fixHint says how much feedhtml fix would do, or is "".
func (t *tally) fixHint() string {
	return unlessZero("feedhtml fix can clear %d of the errors and warnings.", t.fixable)
}

// atLeast counts the findings of a severity and the graver ones.
func (t *tally) atLeast(severity feedhtml.Severity) (total int) {
	for _, n := range t.findings[severity:] {
		total += n
	}
	return total
}

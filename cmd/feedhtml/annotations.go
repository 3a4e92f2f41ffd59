package main

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// maxAnnotations is how many of each level GitHub shows for one step. It drops the rest in silence.
const maxAnnotations = 10

// A githubReport chooses the annotations at the end, so that each rule has one before any has two.
type githubReport struct {
	out        *bufio.Writer
	candidates []annotation
	counts     map[ruleLevel]int
}

type ruleLevel struct {
	rule     feedhtml.Rule
	severity feedhtml.Severity
}

type annotation struct {
	feed.Finding
	file    string
	earlier int // how many of its rule came before it
}

func (r *githubReport) add(file string, _, fresh []feed.Finding) {
	for _, f := range fresh {
		key := ruleLevel{f.Rule, f.Severity}
		if r.counts[key] < maxAnnotations {
			r.candidates = append(r.candidates, annotation{f, file, r.counts[key]})
		}
		r.counts[key]++
	}
}

func (r *githubReport) finish(t *tally) {
	// What needs a person goes before what feedhtml fix clears.
	slices.SortStableFunc(r.candidates, func(a, b annotation) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), a.earlier-b.earlier, oneIf(a.Fixable)-oneIf(b.Fixable))
	})
	written := map[feedhtml.Severity]int{feedhtml.Note: 1} // the total is a notice too
	var leftOut []string
	unshown := t.atLeast(feedhtml.Note)
	for _, a := range r.candidates {
		count := r.counts[ruleLevel{a.Rule, a.Severity}]
		if written[a.Severity] < maxAnnotations {
			written[a.Severity]++
			unshown--
			r.annotate(a, count)
		} else if a.earlier == 0 && a.Severity > feedhtml.Note {
			leftOut = append(leftOut, fmt.Sprintf("%s (%d)", a.Rule, count))
		}
	}

	lines := []string{t.total(false), t.fixHint()}
	if unshown > 0 {
		const hint = "GitHub shows %d annotations of each level; --format text --all has the rest."
		lines = append(lines, fmt.Sprintf(hint, maxAnnotations))
	}
	if len(leftOut) > 0 {
		lines = append(lines, "Rules with no annotation: "+strings.Join(leftOut, ", "))
	}
	r.write(feedhtml.Note, "title=feedhtml check", lines)
}

// annotate writes a finding, which is one of count with its rule and severity.
func (r *githubReport) annotate(a annotation, count int) {
	// GitHub's end is the last character, and it takes columns only within one line.
	place := fmt.Sprintf("line=%d,col=%d,endColumn=%d", a.Line, a.Column, max(a.EndColumn-1, a.Column))
	if a.EndLine > a.Line {
		place = fmt.Sprintf("line=%d,endLine=%d", a.Line, a.EndLine)
	}
	lines := []string{a.Message + markIfFixable(a.Finding), a.Snippet, "Fix: " + a.Fix}
	if a.Item > 0 {
		lines = append(lines, strings.TrimSpace("Post "+postName(a.Finding)+" "+a.ItemLink))
	}
	if a.earlier == 0 {
		lines = append(lines, unlessZero("And %d more of this rule.", count-1))
	}
	file := annotationProperty.Replace(textpos.Inert(a.file))
	r.write(a.Severity, fmt.Sprintf("file=%s,%s,title=%s", file, place, a.Rule), lines)
}

var (
	// A workflow command's properties end at a comma or a colon.
	annotationProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	annotationLevels   = map[feedhtml.Severity]string{
		feedhtml.Error: "error", feedhtml.Warning: "warning", feedhtml.Note: "notice",
	}
)

// write prints one workflow command, whose message has those of the lines that are not empty.
func (r *githubReport) write(level feedhtml.Severity, properties string, lines []string) {
	var message []string
	for _, line := range lines {
		if line != "" {
			message = append(message, strings.ReplaceAll(textpos.Inert(line), "%", "%25"))
		}
	}
	fmt.Fprintf(r.out, "::%s %s::%s\n", annotationLevels[level], properties, strings.Join(message, "%0A"))
}

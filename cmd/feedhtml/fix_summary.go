package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// A fixSummary says what a run of fix has changed, and what is left for a person.
type fixSummary struct {
	out            io.Writer
	writes, prints bool // with neither, the run only says what it would change

	files, changedFiles int
	fixed               map[feedhtml.Rule]int
	styled              int

	left   bytes.Buffer // the findings that are listed at the end
	report textReport   // which writes to left
	tally  tally
}

func newFixSummary(out io.Writer, writes, prints bool) *fixSummary {
	s := &fixSummary{out: out, writes: writes, prints: prints, fixed: map[feedhtml.Rule]int{}}
	_, isGuarded := out.(inertWriter) // which would spell out the codes of colours
	s.report = textReport{out: bufio.NewWriter(&s.left), colored: !isGuarded && wantsColor(out)}
	s.tally = newTally()
	return s
}

// addChanges counts the changes in a file, and names it.
func (s *fixSummary) addChanges(file string, changes fix.Summary) {
	s.changedFiles++
	s.styled += changes.Styled
	findings := 0
	for rule, n := range changes.Fixed {
		s.fixed[rule] += n
		findings += n
	}
	if s.prints {
		return
	}
	verb := "would fix"
	if s.writes {
		verb = "fixed"
	}
	what := textpos.Count(findings, "finding")
	if changes.Styled > 0 {
		what += ", and the styles of " + textpos.Count(changes.Styled, "post")
	}
	fmt.Fprintf(s.out, "%s %s: %s\n", verb, textpos.Inert(file), what)
}

// addLeft takes the findings that a file has once it is fixed.
func (s *fixSummary) addLeft(file string, findings []feed.Finding) {
	for i := range findings {
		findings[i].Fixable = false // or the list would advise running fix
	}
	s.report.add(file, findings, s.tally.add(findings))
}

func (s *fixSummary) finish() error {
	_ = s.report.out.Flush() // to memory
	if s.files == 0 || s.prints && s.changedFiles == 0 && s.left.Len() == 0 {
		return nil
	}
	var text bytes.Buffer
	if s.changedFiles > 0 {
		fmt.Fprint(&text, "\nChanges by rule:\n\n")
		for _, rule := range slices.Sorted(maps.Keys(s.fixed)) {
			fmt.Fprintf(&text, "%7d  %s\n", s.fixed[rule], rule)
		}
		fmt.Fprintln(&text, ifAny("%7d  styles from a stylesheet, by post\n", s.styled))
	}
	if s.left.Len() > 0 {
		fmt.Fprintf(&text, "Left for a person:\n\n%s", &s.left)
	}

	files := fmt.Sprintf("%d of %s", s.changedFiles, textpos.Count(s.files, "file"))
	left := textpos.Count(s.tally.findings[feedhtml.Error], "error") + " and " +
		textpos.Count(s.tally.findings[feedhtml.Warning], "warning") + " left"
	switch {
	case s.prints:
		fmt.Fprintf(&text, "%s.\n", left)
	case s.writes || s.changedFiles == 0:
		fmt.Fprintf(&text, "%s changed; %s.\n", files, left)
	default:
		fmt.Fprintf(&text, "%s would change, with %s. Add --write to change them.\n", files, left)
	}
	_, err := text.WriteTo(s.out)
	return err
}

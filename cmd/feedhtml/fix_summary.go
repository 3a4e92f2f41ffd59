package main

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// This file says what a run of fix has changed, and what is left for a person.

// addChanges counts the changes in a file, and names it.
func (f *fixer) addChanges(file string, changes *fix.Summary) {
	f.changedFiles++
	f.changes.Styled += changes.Styled
	findings := 0
	for rule, n := range changes.Fixed {
		f.changes.Fixed[rule] += n
		findings += n
	}
	if f.printsResult {
		return
	}
	verb := "would fix"
	if f.write {
		verb = "fixed"
	}
	what := textpos.Count(findings, "finding")
	if changes.Styled > 0 {
		what += ", and the styles of " + textpos.Count(changes.Styled, "post")
	}
	fmt.Fprintf(f.out, "%s %s: %s\n", verb, textpos.Inert(file), what)
}

func (f *fixer) printSummary() error {
	if f.files == 0 || f.printsResult && f.changedFiles == 0 && f.left.Len() == 0 {
		return nil
	}
	var text bytes.Buffer
	if f.changedFiles > 0 {
		fmt.Fprint(&text, "\nChanges by rule:\n\n")
		for _, rule := range slices.Sorted(maps.Keys(f.changes.Fixed)) {
			fmt.Fprintf(&text, "%7d  %s\n", f.changes.Fixed[rule], rule)
		}
		fmt.Fprintln(&text, unlessZero("%7d  styles from a stylesheet, by post\n", f.changes.Styled))
	}
	if f.left.Len() > 0 {
		fmt.Fprintf(&text, "Left for a person:\n\n%s", &f.left)
	}

	files := fmt.Sprintf("%d of %s", f.changedFiles, textpos.Count(f.files, "file"))
	left := textpos.Count(f.tally.findings[feedhtml.Error], "error") + " and " +
		textpos.Count(f.tally.findings[feedhtml.Warning], "warning") + " left"
	switch {
	case f.printsResult:
		fmt.Fprintf(&text, "%s.\n", left)
	case f.write || f.changedFiles == 0:
		fmt.Fprintf(&text, "%s changed; %s.\n", files, left)
	default:
		fmt.Fprintf(&text, "%s would change, with %s. Add --write to change them.\n", files, left)
	}
	_, err := text.WriteTo(f.out)
	return err
}

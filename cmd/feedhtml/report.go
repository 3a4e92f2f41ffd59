package main

import (
	"bufio"
	"fmt"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

// A report writes findings in one of the formats, to a buffer that keeps the first error.
type report interface {
	// add takes all the findings of a file, and those of them that no earlier file had.
	add(file string, all, fresh []feed.Finding)
	finish(*tally)
}

// A jsonReport is for programs, and lists every finding.
type jsonReport struct{ out *bufio.Writer }

func (r jsonReport) add(file string, all, _ []feed.Finding) {
	type line struct {
		File      string            `json:"file"`
		Item      string            `json:"item"`
		Line      int               `json:"line"`
		Column    int               `json:"column"`
		Rule      feedhtml.Rule     `json:"rule"`
		Severity  feedhtml.Severity `json:"severity"`
		Message   string            `json:"message"`
		Fix       string            `json:"fix"`
		Snippet   string            `json:"snippet"`
		EndLine   int               `json:"end_line"`
		EndColumn int               `json:"end_column"`
		Fixable   bool              `json:"fixable"`
		Title     string            `json:"title,omitempty"`
		Link      string            `json:"link,omitempty"`
	}
	encoder := jsonEncoder(r.out)
	for _, f := range all {
		_ = encoder.Encode(line{
			File: file, Item: f.ItemID, Title: f.ItemTitle, Link: f.ItemLink,
			Line: f.Line, Column: f.Column, EndLine: f.EndLine, EndColumn: f.EndColumn,
			Rule: f.Rule, Severity: f.Severity, Message: f.Message, Fix: f.Fix, Snippet: f.Snippet, Fixable: f.Fixable,
		})
	}
}

func (jsonReport) finish(*tally) {}

// fixableMark follows the message of a finding that feedhtml fix clears.
const fixableMark = " (fixable)"

func markIfFixable(f feed.Finding) string {
	if f.Fixable {
		return fixableMark
	}
	return ""
}

// postName names a finding's post as its author knows it: by its title in quotes, or else by its number.
// A post that has no link to print beside its number gets its id there.
func postName(f feed.Finding) string {
	switch {
	case f.ItemTitle != "":
		return `"` + f.ItemTitle + `"`
	case f.ItemLink == "":
		return fmt.Sprintf("%d (%s)", f.Item, f.ItemID)
	}
	return fmt.Sprintf("%d", f.Item)
}

// unlessZero formats n, or returns "" if it is 0.
func unlessZero(format string, n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(format, n)
}

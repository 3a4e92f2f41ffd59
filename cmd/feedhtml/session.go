package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/ignore"
)

// A session is what a run of check and a run of fix have in common: both go through many files,
// report findings, and carry on past a file that fails.
type session struct {
	cmd         *cobra.Command
	link        string   // --link
	ignoreFlags []string // --ignore

	ignores  ignore.List
	tally    tally
	report   report
	progress progress
	status   exitCode
}

// add reports those findings of a file that are not ignored.
func (s *session) add(file string, findings []feed.Finding) {
	findings = slices.DeleteFunc(findings, s.ignores.Covers)
	s.progress.clear()
	s.report.add(file, findings, s.tally.add(findings))
}

// fail says why something could not be read or written.
func (s *session) fail(err error) {
	s.tally.failed++
	s.status = exitFailed
	s.progress.clear()
	printError(s.cmd, err)
}

// end returns the result of the run, given the error in writing its report.
func (s *session) end(err error) error {
	if err != nil {
		return err
	}
	for _, unused := range s.ignores.Unused() {
		printError(s.cmd, fmt.Errorf("--ignore %s matched no finding", unused))
	}
	return s.status
}

func errNoFeedIn(dir string) error { return fmt.Errorf("%s: no feed was found in this directory", dir) }

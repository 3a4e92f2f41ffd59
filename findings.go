package feedhtml

import (
	"fmt"
	"slices"

	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// A Finding is something in a body that readers will drop or change, or that the RFC advises against.
// Its texts are plain, on one line, and free of control characters.
type Finding struct {
	Rule     Rule
	Severity Severity

	// Where it starts.
	Offset int // in bytes, from 0
	Line   int // from 1
	Column int // in characters, from 1

	// The place just past its last character, counted in the same way.
	End, EndLine, EndColumn int

	Snippet string // the source from Offset to End, shortened if it is long
	Message string // what readers will do
	Fix     string // what the author can do
	Fixable bool   // whether it has an edit, which package fix makes
}

// String returns the finding as a compiler would print it, less the name of the file.
func (f Finding) String() string {
	return fmt.Sprintf("%d:%d: %s: %s [%s]", f.Line, f.Column, f.Severity, f.Message, f.Rule)
}

// publicFindings adds their lines, columns and snippets to findings, which are in the order of their source.
func publicFindings(source string, found []lint.Finding) []Finding {
	all := slices.Grow([]Finding(nil), len(found))
	cursor := textpos.Cursor{Text: source}
	for _, f := range found {
		p := Finding{
			Rule: Rule(f.Rule.ID), Severity: Severity(f.Severity), Offset: int(f.From), End: int(f.To),
			Snippet: lint.Snippet(f.In(source)), Message: f.Message, Fix: f.Fix, Fixable: f.Fixable,
		}
		p.Line, p.Column, p.EndLine, p.EndColumn = cursor.Span(p.Offset, p.End)
		all = append(all, p)
	}
	return all
}

// A Rule is the stable id of a kind of [Finding], such as "img-alt".
// docs/rules.md and docs/feed-rules.md have an example of each.
type Rule string

// RuleInfo describes a [Rule]. Its fields are those that the rule's findings usually have.
type RuleInfo struct {
	ID       Rule
	Severity Severity
	Fix      string
	Fixable  bool // whether its findings may have an edit
}

// Rules lists every rule of [Check] and [CheckTitle].
func Rules() []RuleInfo {
	var all []RuleInfo
	for _, rule := range lint.BodyRules {
		all = append(all, RuleInfo{Rule(rule.ID), Severity(rule.Severity), rule.Fix, rule.Fixable()})
	}
	return all
}

// Severity says how much a [Finding] matters. A greater one matters more.
// In JSON and other text formats it is "note", "warning" or "error".
type Severity int

// The severities.
const (
	Note    Severity = iota + 1 // harmless
	Warning                     // the look changes, or the RFC's advice is ignored
	Error                       // content is lost or broken
)

var severityNames = [...]string{Note: "note", Warning: "warning", Error: "error"}

// String returns "note", "warning" or "error", and "unknown" for any other value.
func (s Severity) String() string {
	if s < Note || s > Error {
		return "unknown"
	}
	return severityNames[s]
}

// MarshalText returns what String does.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads "note", "warning" or "error".
func (s *Severity) UnmarshalText(text []byte) error {
	for known := Note; known <= Error; known++ {
		if string(text) == known.String() {
			*s = known
			return nil
		}
	}
	return fmt.Errorf("%q is not a severity: use note, warning or error", text)
}

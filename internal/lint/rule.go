// Package lint tells publishers what readers will drop. It has the rules, the advice and the edits.
// It only listens to the walk, so safety does not rest on it.
package lint

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// Severity has the values of feedhtml.Severity.
type Severity int

// The severities.
const (
	Note Severity = iota + 1
	Warning
	Error
)

// A Rule is a kind of finding, or a variant of one: a case that has its id, but calls for other words.
// Where the walker returns a *Rule, nil says that nothing is wrong.
type Rule struct {
	ID       string
	Severity Severity
	Message  string // a finding's details fill its {}
	Fix      string // its last detail fills this {}
	Variant  string // the heading in docs/rules.md, if it is a variant

	number int // its index in BodyRules
}

// The rules, in the order in which the files rules_*.go declare them. Go initializes a variable after
// those that it uses, so the order holds only while readers.go sorts first. The tests of the docs pin it.
var (
	BodyRules []*Rule
	FeedRules []*Rule
	Variants  []*Rule

	// ByID has every rule, and no variant.
	ByID = map[string]*Rule{}
)

func bodyRule(id string, severity Severity, message, fix string) *Rule {
	return register(&BodyRules, Rule{id, severity, message, fix, "", len(BodyRules)})
}

func feedRule(id string, severity Severity, message, fix string) *Rule {
	return register(&FeedRules, Rule{ID: id, Severity: severity, Message: message, Fix: fix})
}

func register(list *[]*Rule, r Rule) *Rule {
	if ByID[r.ID] != nil {
		panic("lint: two rules have the id " + r.ID)
	}
	ByID[r.ID], *list = &r, append(*list, &r)
	return &r
}

// variant returns a case of r. Where it is given no severity or message, it has r's.
func (r Rule) variant(name string, severity Severity, message, fix string) *Rule {
	r.Variant, r.Severity, r.Message, r.Fix = name, cmp.Or(severity, r.Severity), cmp.Or(message, r.Message), fix
	Variants = append(Variants, &r)
	return &r
}

// main returns the rule that r is a variant of, or else r. It is only for the rules on bodies.
func (r *Rule) main() *Rule { return BodyRules[r.number] }

// MessageWith returns r's message with about limit bytes of each detail in it.
func (r *Rule) MessageWith(details []string, limit int) string {
	message, rest := "", r.Message
	for _, detail := range details {
		before, after, found := strings.Cut(rest, "{}")
		if found {
			message, rest = message+before+textpos.Quote(detail, limit), after
		}
	}
	return message + rest
}

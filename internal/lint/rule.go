// Package lint tells publishers what readers will drop. It has the rules, the advice, and the one
// collector of findings. It only listens to the walk, so safety does not rest on it.
package lint

import "slices"

// A Rule is a kind of finding. Its number may change between releases; its [Info.ID] does not.
type Rule uint8

// Severity has the values of feedhtml.Severity.
type Severity int

// The severities.
const (
	Note Severity = iota + 1
	Warning
	Error
)

// Info is a rule's row in a table.
type Info struct {
	ID       string
	Severity Severity
	Message  string // a finding's details fill its {}
	Fix      string
}

var rules = slices.Concat(bodyRules[:], feedRules[firstFeedRule:])

// Info returns r's row.
func (r Rule) Info() *Info { return &rules[r] }

// BodyRules lists the rules on bodies and titles.
func BodyRules() []Rule { return between(None+1, firstFeedRule) }

// FeedRules lists the rules on feeds, and on the pages that announce them.
func FeedRules() []Rule { return between(firstFeedRule, Rule(len(rules))) }

// between lists the rules from first up to, but without, end.
func between(first, end Rule) (all []Rule) {
	for r := first; r < end; r++ {
		all = append(all, r)
	}
	return all
}

var byID = func() map[string]Rule {
	index := map[string]Rule{}
	for _, r := range between(None+1, Rule(len(rules))) {
		id := r.Info().ID
		if id == "" || index[id] != None {
			panic("lint: a rule has no row, or repeats the id " + id)
		}
		index[id] = r
	}
	return index
}()

// ByID returns the rule with the given id, or None.
func ByID(id string) Rule { return byID[id] }

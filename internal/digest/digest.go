// Package digest groups findings for people to read.
package digest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

// A Group is the findings of one rule that have the same severity and fix.
type Group struct {
	feedhtml.RuleInfo
	Messages [][]feed.Finding // those with the same message, for the first few messages
	Unlisted int              // how many have other messages
	Count    int
}

// maxMessages is how many different messages of one rule are worth reading.
var maxMessages = map[feedhtml.Severity]int{feedhtml.Error: 20, feedhtml.Warning: 4, feedhtml.Note: 1}

// ByPost splits the findings of one file: first those of the feed itself, then those of each post.
func ByPost(findings []feed.Finding) (posts [][]feed.Finding) {
	byItem := map[int][]feed.Finding{}
	for _, f := range findings {
		byItem[f.Item] = append(byItem[f.Item], f)
	}
	for _, item := range slices.Sorted(maps.Keys(byItem)) {
		posts = append(posts, byItem[item])
	}
	return posts
}

// ByRule returns the groups, the gravest first and otherwise in the order of the findings.
func ByRule(findings []feed.Finding) []Group {
	var groups []Group
	index := map[feedhtml.RuleInfo]int{}
	for _, f := range findings {
		rule := feedhtml.RuleInfo{ID: f.Rule, Severity: f.Severity, Fix: f.Fix}
		if _, ok := index[rule]; !ok {
			index[rule], groups = len(groups), append(groups, Group{RuleInfo: rule})
		}
		groups[index[rule]].add(f)
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Compare(b.Severity, a.Severity) })
	return groups
}

func (g *Group) add(f feed.Finding) {
	g.Count++
	switch i := slices.IndexFunc(g.Messages, func(same []feed.Finding) bool { return same[0].Message == f.Message && same[0].Fixable == f.Fixable }); {
	case i >= 0:
		g.Messages[i] = append(g.Messages[i], f)
	case len(g.Messages) < maxMessages[g.Severity]:
		g.Messages = append(g.Messages, []feed.Finding{f})
	default:
		g.Unlisted++
	}
}

// Count returns a number with its noun, as in "1 error" and "2 errors".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

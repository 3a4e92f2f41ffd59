package main

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

// An ignore is one RULE or RULE@POST of --ignore.
type ignore struct {
	rule feedhtml.Rule
	post string // "" for everywhere
	used bool
}

type ignores []ignore

// parseIgnores reads lists with commas. An id or a title may have commas too, so a post
// ends only where another rule begins.
func parseIgnores(lists []string) (all ignores, err error) {
	rules := slices.Concat(feedhtml.Rules(), feed.Rules())
	for _, list := range lists {
		inPost := false
		for entry := range strings.SplitSeq(list, ",") {
			name, post, hasPost := strings.Cut(strings.TrimSpace(entry), "@")
			switch isRule := slices.ContainsFunc(rules, func(r feedhtml.RuleInfo) bool { return string(r.ID) == name }); {
			case isRule && hasPost && post == "":
				return nil, fmt.Errorf("--ignore: %s@ needs a post's link, path, id or title after it", name)
			case isRule:
				all, inPost = append(all, ignore{rule: feedhtml.Rule(name), post: post}), hasPost
			case inPost:
				all[len(all)-1].post += "," + entry
			case entry != "":
				return nil, fmt.Errorf("--ignore: there is no rule %q; docs/rules.md lists them", name)
			}
		}
	}
	return all, nil
}

func (all ignores) cover(f feed.Finding) (covered bool) {
	for i, one := range all {
		if one.rule == f.Rule && (one.post == "" || namesPost(one.post, f)) {
			all[i].used, covered = true, true
		}
	}
	return covered
}

func namesPost(name string, f feed.Finding) bool {
	if name == f.ItemID || name == f.ItemTitle {
		return true
	}
	link, err := url.Parse(f.ItemLink)
	if err != nil || f.ItemLink == "" {
		return false
	}
	same := func(s string) bool { return strings.Trim(s, "/") == strings.Trim(name, "/") }
	return slices.ContainsFunc([]string{f.ItemLink, link.Path, link.RequestURI()}, same)
}

// unused returns a complaint for each post in which nothing was ignored: its name may be mistyped.
func (all ignores) unused() (complaints []error) {
	for _, one := range all {
		if one.post != "" && !one.used {
			complaints = append(complaints, fmt.Errorf("--ignore %s@%s matched no finding", one.rule, one.post))
		}
	}
	return complaints
}

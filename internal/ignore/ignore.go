// Package ignore reads the rules that a user wants left out, for the command and for feedhtmltest.
package ignore

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/lint"
)

// A List says which findings are left out.
type List []entry

// An entry is one RULE or RULE@POST.
type entry struct {
	rule feedhtml.Rule
	post string // "" for everywhere
	used bool
}

// Parse reads values such as "h1,url-private@/posts/profiling/". An id or a title may have
// commas too, so a post ends only where another rule begins.
func Parse[S ~string](values []S) (List, error) {
	var list List
	for _, value := range values {
		inPost := false
		for part := range strings.SplitSeq(string(value), ",") {
			rule, post, hasPost := strings.Cut(strings.TrimSpace(part), "@")
			isRule := lint.ByID[rule] != nil
			switch {
			case isRule && hasPost && post == "":
				return nil, fmt.Errorf("%s@ needs a post's link, path, id or title after it", rule)
			case isRule:
				list = append(list, entry{rule: feedhtml.Rule(rule), post: post})
				inPost = hasPost
			case inPost:
				list[len(list)-1].post += "," + part
			case part != "":
				return nil, fmt.Errorf("there is no rule %q to ignore; docs/rules.md lists them", rule)
			}
		}
	}
	return list, nil
}

// Covers reports whether a finding is left out.
func (l List) Covers(f feed.Finding) bool {
	covered := false
	for i, e := range l {
		if e.rule == f.Rule && (e.post == "" || namesPost(e.post, f)) {
			l[i].used = true
			covered = true
		}
	}
	return covered
}

// namesPost reports whether name is the id, the title, the link or the link's path of a finding's post.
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

// Unused lists each RULE@POST that has covered no finding, since its post may be mistyped.
func (l List) Unused() (unused []string) {
	for _, e := range l {
		if e.post != "" && !e.used {
			unused = append(unused, string(e.rule)+"@"+e.post)
		}
	}
	return unused
}

package preview

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/internal/lint"
)

// readFixed returns the version that fix would leave, and notes in current which findings would go.
func (p Preview) readFixed(current *version) (*version, error) {
	data, fixErr := p.fix(current.site)
	_, isAboutItems := errors.AsType[*fix.ItemError](fixErr)
	if fixErr != nil && !isAboutItems {
		return nil, fixErr
	}
	fixed := new(*current) // a copy, since it gets notices of its own
	if !bytes.Equal(data, current.Data) {
		var err error
		fixed, err = p.read(data)
		if err != nil {
			return nil, err
		}
	}
	for i := range min(len(current.Posts), len(fixed.Posts)) {
		current.Posts[i].compare(fixed.Posts[i].report)
	}

	summary := fmt.Sprintf("This is what feedhtml fix would leave: errors and warnings go from %d to %d. "+
		"No file has changed.", current.Total.problems(), fixed.Total.problems())
	if p.Fix.Files == nil && slices.ContainsFunc(fixed.Posts, lacksSizes) {
		summary += " Give --site to the command, with your site's directory, to see its pictures get their sizes too."
	}
	fixed.Notices = append([]string{summary}, fixed.Notices...)
	if fixErr != nil {
		fixed.Notices = append(fixed.Notices, strings.Split(fixErr.Error(), "\n")...)
	}
	return fixed, nil
}

func lacksSizes(p post) bool {
	return slices.ContainsFunc(p.Groups, func(g group) bool { return isOneOf(g.Rule, lint.ImgDimensions) })
}

func (p Preview) fix(site devSite) ([]byte, error) {
	if !p.IsBody {
		return site.fix(p.Data, p.Origin, p.Fix)
	}
	body, err := fix.Body(string(p.Data), feedhtml.Base{Link: p.Origin.URL}, p.Fix)
	return []byte(body), err
}

// compare counts how many findings of each group are gone from another report. That says more than
// Fixable does, since one edit or the stylesheet may clear other findings too.
func (r *report) compare(after report) {
	left := map[kind]int{}
	for _, g := range after.Groups {
		left[g.kind] = len(g.Findings)
	}
	for i := range r.Groups {
		g := &r.Groups[i]
		g.Cleared = max(len(g.Findings)-left[g.kind], 0)
	}
}

package preview

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"html/template"
	"slices"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

const (
	maxSnippet = 160 // bytes
	maxLabel   = 80  // characters
)

// inHeading are the rules whose place is a post's title, which is also its link.
var inHeading = []*lint.Rule{lint.TitleMarkup, lint.ItemLinkMissing, lint.ItemLinkRelative, lint.ItemLinkUnusable}

// A post is an item as the page shows it.
type post struct {
	ID          string // on the page
	Key         uint32 // stays the same when other posts come and go
	Title, Link string
	Label       string // for the list, where a post without a title needs one too
	Body        text
	Summary     *text // only if it has findings of its own
	report
}

// A text is a sanitized body or summary.
type text struct {
	HTML    template.HTML
	IsBlank bool   // it has nothing but marks
	Problem string // why there is none
}

func newPost(number int, item feed.Item, findings []finding, policy feedhtml.Policy) post {
	p := post{ID: fmt.Sprintf("post-%d", number), Key: crc32.ChecksumIEEE([]byte(item.ID)), Title: item.Title}
	link, _ := policy.URL(item.Link, item.Base)
	if item.Link != "" && weburl.IsWeb(link) {
		p.Link = link
	}
	byPart := map[feed.Part][]*finding{}
	for i := range findings {
		byPart[findings[i].Part] = append(byPart[findings[i].Part], &findings[i])
	}

	for _, f := range byPart[feed.Elsewhere] {
		if p.Title != "" && isOneOf(f.Rule, inHeading...) {
			f.Mark = "title-of-" + p.ID
		}
	}

	policy.Hold = func(feedhtml.Service) bool { return true }
	policy.IDPrefix = p.ID + "-"
	p.Body = newText(item.HTML, item.Base, policy, byPart[feed.InBody])
	inSummary := byPart[feed.InSummary]
	if len(inSummary) > 0 {
		policy.IDPrefix = "summary-" + policy.IDPrefix
		p.Summary = new(newText(item.Summary, item.Base, policy, inSummary))
	}

	p.Label = item.Title
	if p.Label == "" {
		p.Label, _ = policy.Excerpt(item.HTML, maxLabel) // the body has told of any error
	}
	p.Label = cmp.Or(p.Label, fmt.Sprintf("Post %d", number))
	p.report = newReport(p.ID, findings)
	return p
}

// newText sanitizes html, and tells each of its findings where it is marked.
func newText(html string, base feedhtml.Base, policy feedhtml.Policy, findings []*finding) text {
	if len(html) > feedhtml.MaxSize {
		findings = nil
	}
	explainLosses(findings, html, base, policy)
	slices.SortStableFunc(findings, func(a, b *finding) int { return cmp.Compare(a.PartOffset, b.PartOffset) })
	offsets := make([]int, len(findings))
	for i, f := range findings {
		offsets[i] = f.PartOffset
	}
	places := findPlaces(html, offsets)
	shown := mark(html, base, policy, slices.Compact(slices.Clone(places)))
	for i, f := range findings {
		f.Mark, f.Subject = places[i].id, places[i].subject()
		f.Snippet = textpos.Quote(html[f.PartOffset:f.PartEnd], maxSnippet)
	}
	return shown
}

// explainLosses makes the findings on relative URLs say what this page shows. Check expects
// readers to have a public URL for the feed, but without one the preview removes such URLs.
func explainLosses(findings []*finding, html string, base feedhtml.Base, policy feedhtml.Policy) {
	_, hasBase := policy.URL(".", base)
	if hasBase || len(findings) == 0 {
		return
	}
	all, _ := feedhtml.Check(html, base) // a body that is too large is not shown
	losses := map[int]feedhtml.Finding{}
	for _, f := range all {
		if isOneOf(f.Rule, lint.URLUnresolved, lint.URLPrivate) {
			losses[f.Offset] = cmp.Or(losses[f.Offset], f)
		}
	}
	for _, f := range findings {
		loss, isLost := losses[f.PartOffset]
		if isLost && isOneOf(f.Rule, lint.URLRelative, lint.FragmentLink) {
			f.Rule, f.Severity, f.Message = loss.Rule, loss.Severity, loss.Message
			f.Fix = loss.Fix +
				" To see what a reader who has the feed's public URL sees, give it as its address (--link)."
		}
	}
}

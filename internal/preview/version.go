package preview

import (
	"fmt"
	"slices"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/lint"
)

// maxPosts bounds the page, and the memory that it takes to make.
const maxPosts = 2000

// A version is a feed as it is, or as fix would leave it.
type version struct {
	Data    []byte
	Title   string
	Format  feed.Format // "" for a body
	Notices []string    // what the preview had to assume
	Own     report      // the findings of the feed as a whole
	Posts   []post
	Items   int // how many posts the feed has
	Total   tally

	site devSite // nil unless the feed comes from a development server
}

// Malformed returns the first finding that says that the feed is not well-formed, or nil.
func (v *version) Malformed() *finding {
	groups := slices.Clone(v.Own.Groups)
	for _, p := range v.Posts {
		groups = append(groups, p.Groups...)
	}
	i := slices.IndexFunc(groups, group.IsMalformed)
	if i >= 0 {
		return &groups[i].Findings[0]
	}
	return nil
}

// IsEmpty reports whether this is a feed without posts, or a body that shows nothing.
func (v *version) IsEmpty() bool {
	return len(v.Posts) == 0 || v.Format == "" && v.Posts[0].Body.IsBlank
}

func (p Preview) read(data []byte) (*version, error) {
	if p.IsBody {
		return p.readBody(data)
	}
	parsed, err := feed.Parse(data, p.Origin) // a damaged feed is shown, and Check says where the damage is
	if parsed == nil {
		return nil, err
	}
	v := &version{Data: data, Title: parsed.Title, Format: parsed.Format}
	if parsed.Link != "" && slices.ContainsFunc(parsed.Items, lacksBase) {
		v.addNotice("The feed does not give its own URL, so the preview resolves relative links against %s. "+
			"Give the real one as its address (--link).", parsed.Link)
		parsed, _ = feed.Parse(data, feed.Origin{URL: parsed.Link, ContentType: p.Origin.ContentType})
	}
	v.site = findDevSite(p.Asked, p.Origin.URL, parsed)
	if v.site != nil {
		v.addNotice("This feed comes from a development server. " +
			"Links to that server count as public, as they will be on the published site.")
	}
	findings, err := v.site.check(data, p.Origin, p.Fix)
	if err != nil {
		return nil, err
	}
	v.addPosts(parsed.Items, findings, v.site.allowIn(p.Policy))
	return v, nil
}

func (v *version) addNotice(format string, args ...any) {
	v.Notices = append(v.Notices, fmt.Sprintf(format, args...))
}

func lacksBase(item feed.Item) bool {
	_, resolves := feedhtml.Policy{AllowPrivateHosts: true}.URL(".", item.Base)
	return !resolves
}

// readBody takes a body for a feed of one item.
func (p Preview) readBody(data []byte) (*version, error) {
	item := feed.Item{HTML: string(data), Base: feedhtml.Base{Link: p.Origin.URL}}
	inBody, err := feedhtml.Check(item.HTML, item.Base)
	if err != nil {
		return nil, err
	}
	var findings []feed.Finding
	for _, f := range inBody {
		findings = append(findings,
			feed.Finding{Finding: f, Item: 1, Part: feed.InBody, PartOffset: f.Offset, PartEnd: f.End})
	}
	v := &version{Data: data}
	v.addPosts([]feed.Item{item}, findings, p.Policy)
	return v, nil
}

func (v *version) addPosts(items []feed.Item, findings []feed.Finding, policy feedhtml.Policy) {
	byItem := map[int][]finding{} // 0 is the feed as a whole
	for _, f := range findings {
		if f.Item <= maxPosts {
			byItem[f.Item] = append(byItem[f.Item], finding{Finding: f})
		} else {
			v.Total[f.Severity]++
		}
	}
	v.Items = len(items)
	if v.Items > maxPosts {
		items = items[:maxPosts]
		v.addNotice("Only the first %d of %d posts are shown. "+
			"The totals count them all, and feedhtml check lists their findings.", maxPosts, v.Items)
	}
	v.Own = newReport("feed", byItem[0])
	v.Total.add(v.Own.Tally)
	for i, item := range items {
		v.Posts = append(v.Posts, newPost(i+1, item, byItem[i+1], policy))
		v.Total.add(v.Posts[i].Tally)
	}
}

func isOneOf(id feedhtml.Rule, rules ...*lint.Rule) bool {
	return slices.Contains(rules, lint.ByID[string(id)])
}

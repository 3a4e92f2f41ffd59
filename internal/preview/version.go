package preview

import (
	"cmp"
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
	Data    []byte // the file, which only the fixed version keeps
	Title   string
	Format  feed.Format // "" for a body
	Notices []string    // what the preview had to assume
	Own     report      // the findings of the feed as a whole
	Posts   []post
	Items   int // how many posts the feed has
	Total   tally

	site devSite // nil unless it comes from one
}

func (p Preview) read(data []byte) (*version, error) {
	if p.IsBody {
		return p.readBody(string(data))
	}
	from, notices := p.Origin, []string(nil)
	parsed, err := feed.Parse(data, from) // a damaged feed is shown, and Check says where the damage is
	if parsed == nil {
		return nil, err
	}
	if parsed.Link != "" && slices.ContainsFunc(parsed.Items, lacksBase) {
		from.URL = parsed.Link
		parsed, _ = feed.Parse(data, from)
		notices = append(notices, "The feed does not give its own URL, so the preview resolves relative links against "+from.URL+". Give the real one as its address (--link).")
	}

	site := findDevSite(p.Asked, p.Origin.URL, parsed)
	if site != nil {
		notices = append(notices, "This feed comes from a development server. Links to that server count as public, as they will be on the published site.")
	}
	findings, err := site.check(data, p.Origin)
	if err != nil {
		return nil, err
	}
	v := newVersion(parsed, findings, site.widen(p.Policy))
	v.Notices, v.site = append(notices, v.Notices...), site
	return v, nil
}

func lacksBase(item feed.Item) bool {
	_, resolves := feedhtml.Policy{AllowPrivateHosts: true}.URL(".", item.Base)
	return !resolves
}

// readBody takes a body for a feed of one item.
func (p Preview) readBody(body string) (*version, error) {
	item := feed.Item{HTML: body, Base: feedhtml.Base{Link: p.Origin.URL}}
	own, err := feedhtml.Check(body, item.Base)
	if err != nil {
		return nil, err
	}
	findings := make([]feed.Finding, len(own))
	for i, f := range own {
		findings[i] = feed.Finding{Finding: f, Item: 1, Part: feed.InBody, PartOffset: f.Offset, PartEnd: f.End}
	}
	return newVersion(&feed.Feed{Items: []feed.Item{item}}, findings, p.Policy), nil
}

func newVersion(f *feed.Feed, findings []feed.Finding, policy feedhtml.Policy) *version {
	shown := min(len(f.Items), maxPosts)
	byItem, total := make([][]finding, shown+1), tally{}
	for _, found := range findings {
		if found.Item <= shown {
			byItem[found.Item] = append(byItem[found.Item], finding{Finding: found})
		} else {
			total[found.Severity]++
		}
	}
	v := &version{Title: f.Title, Format: f.Format, Own: newReport("feed", byItem[0]), Items: len(f.Items)}
	total.add(v.Own.Tally)
	v.Posts = make([]post, shown)
	for i := range v.Posts {
		v.Posts[i] = newPost(i+1, f.Items[i], byItem[i+1], policy)
		total.add(v.Posts[i].Tally)
	}
	if v.Total = total; shown < v.Items {
		v.Notices = []string{fmt.Sprintf("Only the first %d of %d posts are shown. The totals count them all, and feedhtml check lists their findings.", shown, v.Items)}
	}
	return v
}

func isOneOf(id feedhtml.Rule, rules ...lint.Rule) bool {
	return slices.Contains(rules, lint.ByID(string(id)))
}

// explainLosses makes the findings on relative URLs say what this page shows. Check expects
// readers to have a public URL for the feed, but without one the preview removes such URLs.
func explainLosses(findings []*finding, html string, base feedhtml.Base, policy feedhtml.Policy) {
	if _, resolves := policy.URL(".", base); resolves {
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
		if loss, isLost := losses[f.PartOffset]; isLost && isOneOf(f.Rule, lint.URLRelative, lint.FragmentLink) {
			f.Rule, f.Severity, f.Message = loss.Rule, loss.Severity, loss.Message
			f.Fix = loss.Fix + " To see what a reader who has the feed's public URL sees, give it as its address (--link)."
		}
	}
}

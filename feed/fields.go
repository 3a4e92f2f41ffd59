package feed

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A converter vets what a file says, and copies it out, so that a kept item does not keep the file.
type converter struct {
	policy  feedhtml.Policy // with only the settings that say which URLs are kept
	origin  weburl.Parts    // only the caller's word counts here: a feed may claim any URL
	authors []Author        // the feed's
}

func newConverter(p feedhtml.Policy, file *feedfile.File, from Origin) *converter {
	c := &converter{
		policy: feedhtml.Policy{LinkSchemes: p.LinkSchemes, AllowPrivateHosts: p.AllowPrivateHosts},
		origin: weburl.Parse(from.URL),
	}
	c.authors = c.people(file.Channel.Authors)
	return c
}

func (c *converter) feed(file *feedfile.File) *Feed {
	own := &file.Channel
	icon, _ := c.bestImage(own)
	f := &Feed{
		Format:     Format(file.Format),
		Title:      plain(own.TitleHTML()),
		Link:       c.link(&own.Link),
		Icon:       icon,
		Language:   strings.Clone(own.Language),
		Items:      make([]Item, file.Len()),
		URL:        c.link(&file.Self),
		Authors:    slices.Clone(c.authors),
		Categories: categories(own),
		TTL:        time.Duration(wholeNumber(own.TTL, maxTTL)) * time.Minute,
		Elements:   elements(own.Elements),
	}
	if own.Body != nil {
		f.Description = plain(own.Body.HTML)
	}
	return f
}

func (c *converter) item(e *feedfile.Entry) Item {
	item := Item{
		Title:      plain(e.TitleHTML()),
		HTML:       e.BodyHTML(),
		Base:       feedhtml.Base{Link: strings.Clone(e.Base.Link), FeedURL: e.Base.FeedURL},
		Published:  e.Time(false),
		Updated:    e.Time(true),
		Authors:    c.people(e.Authors),
		Categories: categories(e),
		Summary:    e.Summary.ItemHTML(),
		Enclosures: c.enclosures(e),
		Language:   strings.Clone(e.Language),
		Comments:   c.link(&e.Comments),
		Related:    c.link(&e.Related),
		Elements:   elements(e.Elements),
	}
	// The id and the link share the memory of the base where they can.
	item.ID = item.Base.Link
	if id := e.ID(); id != item.ID {
		item.ID = strings.Clone(id)
	}
	if item.Base.Link == "" {
		item.Link = c.link(&e.Link)
	} else if c.mayLink(&e.Link) {
		item.Link = item.Base.Link
	}
	if e.InheritsAuthors {
		item.Authors = slices.Clone(c.authors)
	}
	item.Image = c.itemImage(e, &item)
	return item
}

// maxPlain is how much is read of a title or a name. Making plain text takes several copies.
const maxPlain = 1 << 20

func plain(html string) string {
	if html == "" {
		return ""
	}
	return strings.Clone(feedhtml.Title(strings.ToValidUTF8(html[:min(len(html), maxPlain)], "")))
}

// maxTTL is the most minutes that a Duration holds.
const maxTTL = math.MaxInt64 / int64(time.Minute)

// wholeNumber reads "12" or "12.0". It returns 0 for any other text, and outside the range from 1 to limit.
func wholeNumber(written string, limit int64) int64 {
	n, _ := strconv.ParseFloat(cmp.Or(written, "0"), 64)
	if n < 1 || n >= float64(limit) || n != math.Trunc(n) {
		return 0
	}
	return int64(n)
}

func elements(all []feedfile.Element) (copies []Element) {
	copies = slices.Grow(copies, len(all))
	for _, e := range all {
		copies = append(copies, Element{e.Space, e.Name, e.Text, e.Attrs, elements(e.Children)})
	}
	return copies
}

func categories(e *feedfile.Entry) []string {
	return distinct(e.Categories, func(html string) (name, key string) {
		name = plain(html)
		return name, name
	})
}

// distinct converts a list. It leaves out each member whose key is empty, or is an earlier one's.
func distinct[From, To any](list []From, convert func(From) (member To, key string)) (kept []To) {
	seen := make(map[string]bool, len(list))
	for _, from := range list {
		to, key := convert(from)
		if key != "" && !seen[key] {
			seen[key] = true
			kept = append(slices.Grow(kept, len(list)-len(kept)), to)
		}
	}
	return kept
}

func (c *converter) people(authors []feedfile.Author) []Author {
	all := distinct(authors, func(a feedfile.Author) (Author, string) {
		author := Author{plain(a.Name), strings.Clone(a.Email), c.link(&a.URL)}
		return author, cmp.Or(author.Name, author.Email, author.URL)
	})
	// RSS has the address in author, and so the name in dc:creator.
	if len(all) == 2 && (all[0].Name == "") != (all[1].Name == "") && (all[0].Email == "") != (all[1].Email == "") {
		return []Author{{all[0].Name + all[1].Name, all[0].Email + all[1].Email, cmp.Or(all[0].URL, all[1].URL)}}
	}
	return all
}

// mayLink reports whether a link may lead to a URL's host. A feed from a private host may link to others.
func (c *converter) mayLink(ref *feedfile.Ref) bool {
	return c.policy.AllowPrivateHosts || !ref.IsPrivate() || c.origin.Host != "" && c.origin.IsPrivate()
}

// link vets a URL that a reader follows on a click.
func (c *converter) link(ref *feedfile.Ref) string {
	if ref.URL != "" && c.mayLink(ref) {
		return strings.Clone(ref.URL)
	}
	// A body may link to mailto and tel too, but here only the schemes that the reader names count.
	for _, added := range c.policy.LinkSchemes {
		if ref.URL == "" && strings.EqualFold(strings.TrimSuffix(added, ":"), weburl.Scheme(ref.Text)) {
			url, _ := c.policy.URL(ref.Text, feedhtml.Base{})
			return strings.Clone(url)
		}
	}
	return ""
}

// media vets a URL that a reader loads without a click.
func (c *converter) media(ref *feedfile.Ref) string {
	if ref.IsPrivate() && !c.policy.AllowPrivateHosts {
		u := weburl.Split(ref.URL)
		if u.Host != c.origin.Host || u.Port != c.origin.Port {
			return ""
		}
	}
	return strings.Clone(ref.URL)
}

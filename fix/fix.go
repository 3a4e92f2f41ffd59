// Package fix makes the edits that [feedhtml.Check] suggests in a publisher's own posts.
//
// It makes URLs absolute, gives images their sources and sizes, puts a link after each frame,
// and moves a stylesheet into style attributes. An edit exists only if it helps some reader and
// harms none that showed the original, and every byte that no edit touches stays. What is in
// doubt or needs a person, such as a missing alt, is left for Check to report.
//
// It makes no request, and it is no sanitizer. Fixing a result again changes nothing.
package fix

import (
	"errors"
	"io/fs"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/inline"
	"github.com/feedhtml-go/feedhtml/internal/ignore"
)

// Options say what is known of the site. The zero Options fix all that a body shows by itself.
type Options struct {
	// Stylesheet is the site's CSS. What Feed HTML allows of it moves into style attributes.
	Stylesheet *inline.Sheet

	// Files are the site's files, from which images get their width and height: PNG, JPEG, GIF,
	// WebP, AVIF and SVG. With the FS of an [os.Root], no symbolic link leads out of the site.
	Files fs.FS

	// SiteURL is where the root of Files is published, such as "https://example.com/blog/".
	// If it and FeedPath are empty, that is the root of the host of the feed's site, or of the body's link.
	SiteURL string

	// FeedPath is the name of the feed in Files, such as "posts/index.xml". If SiteURL is empty,
	// the feed's links to itself and to its site then tell where Files is published.
	FeedPath string

	// Ignore lists the rules whose findings are left, as the command's --ignore does:
	// "h1,url-relative@/posts/one/". A post is named by its link, path, id or title.
	Ignore string

	// Summary, if not nil, counts the changes of each call that is given it.
	Summary *Summary
}

// A Summary counts what [Body] and [Feed] have changed. It is not safe for concurrent use.
type Summary struct {
	Fixed  map[feedhtml.Rule]int // the findings whose edits were made
	Styled int                   // the posts that got styles from a stylesheet
}

// combine merges the counts of another summary into s, which may be nil.
func (s *Summary) combine(other Summary, merge func(a, b int) int) {
	if s == nil {
		return
	}
	if s.Fixed == nil {
		s.Fixed = map[feedhtml.Rule]int{}
	}
	for rule, n := range other.Fixed {
		s.Fixed[rule] = merge(s.Fixed[rule], n)
	}
	s.Styled = merge(s.Styled, other.Styled)
}

func sum(a, b int) int    { return a + b }
func larger(a, b int) int { return max(a, b) }

// Body returns a body with the edits of its findings made. All its other bytes stay.
//
// With an error, such as [feedhtml.ErrTooLarge] or [inline.ErrTooComplex], the body comes back as it was.
func Body(body string, base feedhtml.Base, o Options) (string, error) {
	ignored, err := ignore.Parse([]string{o.Ignore})
	if err != nil {
		return body, err
	}
	p := post{base: base, site: o.site("", base.Link), sheet: o.Stylesheet, ignored: ignored}
	p.identity.ItemLink = base.Link
	fixed, counts, err := p.fix(body)
	if err != nil {
		return body, err
	}
	o.Summary.combine(counts, sum)
	return fixed.text, nil
}

// A post is all that is needed to fix one body.
type post struct {
	base     feedhtml.Base
	site     feedhtml.Site
	sheet    *inline.Sheet // nil if there is none
	ignored  ignore.List
	identity feed.Finding // only the fields by which RULE@POST names a post
}

// maxRounds is three times what real posts take. One edit may call for another, as when a
// lazy image gets a source that is relative, or a heading that has moved down matches other CSS.
const maxRounds = 12

var errUnsettled = errors.New("its edits do not come to an end")

// fix styles and edits a body until a round changes nothing, so that a second run will not either.
func (p *post) fix(body string) (revision, Summary, error) {
	current := newRevision(body)
	var total Summary
	for range maxRounds {
		next, counts, err := p.round(current)
		if err != nil || next.text == current.text {
			return current, total, err
		}
		total.combine(counts, sum)
		total.Styled = min(total.Styled, 1) // it counts posts, not rounds
		current = next
	}
	return current, total, errUnsettled
}

// round styles a body, checks it and makes the edits.
func (p *post) round(body revision) (revision, Summary, error) {
	counts := Summary{Fixed: map[feedhtml.Rule]int{}}
	styled, err := style(body.text, p.sheet)
	if err != nil {
		return body, counts, err
	}
	if styled != body.text {
		body, counts.Styled = body.apply(changedTags(body.text, styled)), 1
	}
	edits, err := p.site.Edits(styled, p.base)
	wanted := func(yield func(feedhtml.Edit) bool) {
		for e := range edits {
			p.identity.Rule = e.Rule
			if !p.ignored.Covers(p.identity) && !yield(e) {
				return
			}
		}
	}
	for e := range wanted {
		if !e.Secondary {
			counts.Fixed[e.Rule]++
		}
	}
	return body.apply(wanted), counts, err
}

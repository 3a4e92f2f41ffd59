package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

// A post is what a real reader would keep in its database. Such a reader would leave out
// Item.HTML, which is not sanitized and is never shown.
type post struct {
	feed.Item
	Number        int
	Feed, Excerpt string
	Date          time.Time // zero if the feed gives none
	sanitized     string
}

// Lengths in characters.
const (
	excerptLength = 160
	titleLength   = 50
)

// ingest sanitizes each item once, as it comes in. It keeps every item that can be read, even if it
// returns an error: a feed that is cut off, for one, still gives the items before the cut.
func (r *reader) ingest(data []byte, origin feed.Origin) error {
	parsed, problems := feed.Parse(data, origin)
	if parsed == nil {
		return problems
	}
	for _, item := range parsed.Items {
		if err := r.store(item, parsed.Title); err != nil {
			problems = errors.Join(problems, fmt.Errorf("%q: %w", item.ID, err))
		}
	}
	return problems
}

func (r *reader) store(item feed.Item, feedTitle string) error {
	policy := r.policy
	policy.MaxBytes = feedhtml.RFCSize
	result, err := policy.Sanitize(item.HTML, item.Base)
	if err != nil {
		return err
	}
	p := post{Item: item, Number: len(r.posts) + 1, Feed: feedTitle, sanitized: result.HTML}
	p.Date = cmp.Or(item.Published, item.Updated)
	p.Image = cmp.Or(item.Image, result.Image)
	p.Excerpt, _ = policy.Excerpt(result.HTML, excerptLength) // a result is never too large
	if p.Title == "" {
		opening, _ := policy.Excerpt(result.HTML, titleLength) // a note or a toot is known by its first words
		p.Title = cmp.Or(opening, "Untitled post")
	}
	p.Link, _ = policy.URL(item.Link, item.Base)

	// Blogs attach the pictures of a post's body too, often with another size in the query.
	p.Enclosures = slices.DeleteFunc(item.Enclosures, func(e feed.Enclosure) bool {
		file, _, _ := strings.Cut(e.URL, "?")
		return strings.HasPrefix(e.Type, "image/") && strings.Contains(result.HTML, ` src="`+file)
	})
	r.posts = append(r.posts, p)
	return nil
}

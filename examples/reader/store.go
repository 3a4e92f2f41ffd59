package main

import (
	"cmp"
	"log"
	"time"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

// A post is what a real reader would keep in its database.
type post struct {
	Number                     int
	Feed, Title, Link, Excerpt string
	Date                       time.Time // zero if the feed gives none
	Authors                    []feed.Author
	Image                      string
	Enclosures                 []feed.Enclosure
	sanitized                  string
}

// ingest sanitizes each item once, as it comes in.
func (r *reader) ingest(data []byte, origin feed.Origin) {
	parsed, err := feed.Parse(data, origin)
	if err != nil {
		log.Printf("%q", err) // a damaged feed still gives the items that can be read
	}
	if parsed == nil {
		return
	}
	policy := r.policy
	policy.MaxBytes = feedhtml.RFCSize
	for _, item := range parsed.Items {
		result, err := policy.Sanitize(item.HTML, item.Base)
		if err != nil {
			log.Printf("%q: %v", item.ID, err)
			continue
		}
		p := post{
			Number: len(r.posts) + 1, Feed: parsed.Title, Title: item.Title, Date: cmp.Or(item.Published, item.Updated),
			Authors: item.Authors, Image: cmp.Or(item.Image, result.Image), Enclosures: item.Enclosures, sanitized: result.HTML,
		}
		p.Link, _ = policy.URL(item.Link, item.Base)
		// A result is never too large for Excerpt.
		if p.Excerpt, _ = policy.Excerpt(result.HTML, 160); p.Title == "" {
			opening, _ := policy.Excerpt(result.HTML, 50) // a note or a toot is known by its first words
			p.Title = cmp.Or(opening, "Untitled post")
		}
		r.posts = append(r.posts, p)
	}
}

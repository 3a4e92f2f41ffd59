package main

import (
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// A finding also names its post.
type finding struct {
	feed.Finding
	ItemTitle, ItemLink string
}

func withPosts(in *input, findings []feed.Finding) []finding {
	parsed, _ := feed.Parse(in.data, in.origin)
	posts := map[int][2]string{}
	named := make([]finding, len(findings))
	for i, f := range findings {
		post, known := posts[f.Item]
		if !known && parsed != nil && f.Item > 0 && f.Item <= len(parsed.Items) {
			item := parsed.Items[f.Item-1]
			post = [2]string{textpos.Quote(item.Title, 200), textpos.Quote(item.Link, 500)}
			posts[f.Item] = post
		}
		named[i] = finding{f, post[0], post[1]}
	}
	return named
}

// Package publish lets package fix use the walker without making that part of the public API.
package publish

import "github.com/feedhtml-go/feedhtml/internal/repair"

// A Job is a body to rewrite for its publisher.
type Job struct {
	Body, Link, FeedURL string

	Repairs *repair.Table
	Options repair.Options // which of them run
}

// Walk repairs and vets a body, and writes it as a publisher would: without the id prefix and
// the attributes that readers add. Package feedhtml sets it when it is initialized.
var Walk func(Job) (string, error)

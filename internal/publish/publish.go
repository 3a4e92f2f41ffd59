// Package publish lets package fix use the walker without making that part of the public API.
// Package feedhtml sets its functions when it is initialized.
package publish

import (
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/repair"
)

// A Job is a body to rewrite for its publisher.
type Job struct {
	Body, Link, FeedURL string

	Repairs *repair.Table
	Options repair.Options // which of them run
}

var (
	// Walk repairs a body, vets it under the zero Policy, and writes it as a publisher would:
	// without the id prefix and the attributes that readers add.
	Walk func(Job) (string, error)

	// Resolve returns the URL that Walk would write for a reference in an attribute of el, or ""
	// if it would refuse it. The view is the one that Walk gave to a repair.
	Resolve func(el *element.Element, v element.View, attribute, ref string) string

	// PlayerPage returns the name of the service whose player is at an absolute URL, and the
	// public page of what it plays. It knows the players beyond the RFC's too, and the URI of a
	// Bluesky post. Both are "" for any other URL.
	PlayerPage func(href string) (service, page string)

	// Rules are what the walker reads a body by.
	Rules element.Rules
)

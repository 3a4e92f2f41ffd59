package main

import (
	"bytes"
	"slices"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/fix"
)

// markFixable says of each finding in a feed whether fix clears it, by trying. The rule alone does
// not tell: a drawing may be too large, an image's file missing, or the feed malformed.
// dir is the directory in which the feed was found, or "".
func markFixable(in *input, dir string, findings []feed.Finding) {
	if !slices.ContainsFunc(findings, func(f feed.Finding) bool { return f.Part != feed.Elsewhere }) {
		return
	}
	var o fix.Options
	if site, err := openSite(dir, in.origin.URL); err == nil {
		defer site.root.Close()
		o = site.options(in, nil)
	}
	left := findings
	if fixed, _ := fix.Feed(in.data, in.origin, o); !bytes.Equal(fixed, in.data) {
		left, _ = feed.Check(fixed, in.origin)
	}
	markCleared(findings, left)
}

// markFixableInBody is markFixable for a body by itself.
func markFixableInBody(body, link string, findings []feed.Finding) {
	fixed, _ := fix.Body(body, feedhtml.Base{Link: link}, fix.Options{})
	left, _ := checkBody(fixed, link)
	markCleared(findings, left)
}

// markCleared marks the findings of each rule of which none is left in the same post. Where some are
// left, nothing says which, so it promises none.
func markCleared(findings, left []feed.Finding) {
	type kind struct {
		item     int
		rule     feedhtml.Rule
		severity feedhtml.Severity
	}
	isLeft := map[kind]bool{}
	for _, f := range left {
		isLeft[kind{f.Item, f.Rule, f.Severity}] = true
	}
	for i, f := range findings {
		findings[i].Fixable = !isLeft[kind{f.Item, f.Rule, f.Severity}]
	}
}

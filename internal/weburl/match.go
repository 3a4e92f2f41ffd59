package weburl

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Match reports whether the path begins with the segments of a pattern, and returns those that
// its wildcards stand for: # is a number, $ a code, @ a handle with its sign, and * anything.
func (p Parts) Match(pattern string) (found []string, ok bool) {
	path := p.Path
	for want := range strings.SplitSeq(pattern, "/") {
		var segment string
		segment, _, _ = strings.Cut(strings.TrimPrefix(path, "/"), "/")
		path = path[min(1+len(segment), len(path)):]
		switch want {
		case "#":
			ok = markup.MadeOf(segment, markup.Digits)
		case "$":
			ok = markup.MadeOf(segment, markup.CodeChars)
		case "@":
			ok = strings.HasPrefix(segment, "@") && strings.TrimLeft(segment[1:], markup.CodeChars+".") == ""
		case "*":
			ok = segment != ""
		default:
			if segment != want {
				return nil, false
			}
			continue
		}
		if !ok {
			return nil, false
		}
		found = append(found, segment)
	}
	return found, true
}

// Fits reports whether the path fits any of the patterns of [Parts.Match].
func (p Parts) Fits(patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		_, ok := p.Match(pattern)
		return ok
	})
}

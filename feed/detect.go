package feed

import (
	"bytes"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/feedfile"
)

// sniffLength is how much of a file with a generic type is searched for the marks of a feed.
const sniffLength = 512

const (
	rssType  = "application/rss+xml"
	atomType = "application/atom+xml"
	jsonType = "application/feed+json"
)

func mediaType(contentType string) string {
	kind, _, _ := strings.Cut(contentType, ";")
	return strings.ToLower(strings.TrimSpace(kind))
}

func isFeedType(kind string) bool { return kind == rssType || kind == atomType || kind == jsonType }

func isXMLType(kind string) bool { return kind == "text/xml" || kind == "application/xml" }

// Detect reports whether a response is a feed, from its Content-Type and its first 512 bytes,
// as section II of the Publisher's Guide says. The types of RSS, Atom and JSON Feed are trusted.
// text/xml, application/xml and application/json are searched for the marks of a feed, which
// UTF-16 does not show. Any other type, application/rdf+xml included, is no feed.
//
// [Parse] reads a feed whether or not Detect would find it.
func Detect(contentType string, start []byte) bool {
	start = start[:min(len(start), sniffLength)]
	has := func(mark string) bool { return bytes.Contains(start, []byte(mark)) }
	hasSpace := func(space string) bool { return has("http://"+space) || has("https://"+space) }

	kind := mediaType(contentType)
	switch {
	case isXMLType(kind):
		return has("<rss") || has("<feed") ||
			has("<rdf:RDF") && hasSpace("www.w3.org/1999/02/22-rdf-syntax-ns#") && hasSpace("purl.org/rss/1.0/")
	case kind == "application/json":
		return has(feedfile.JSONFeedMark+"/version/") || has(feedfile.JSONFeedMark+`\/version\/`)
	default:
		return isFeedType(kind)
	}
}

package feed

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// The checks on the URLs of a feed's own fields. Those in bodies are for the sanitizer's rules.

// url reports the first fault of a URL, by the given rules if it is relative or is no public web address.
// ifRelative is nil where a relative URL will do. The URL is the last detail of those rules' messages.
func (c *checker) url(ref *feedfile.Ref, ifRelative, ifUnusable *lint.Rule, details ...string) {
	unfinished, detail := lint.Unfinished(ref.Text, c.siteHost)
	switch {
	case unfinished != nil:
		c.add(unfinished, ref.At, detail)
	case ref.IsRelative && ifRelative == nil:
	case ref.IsRelative:
		c.add(ifRelative, ref.At, append(details, ref.Text)...)
	case ref.URL == "" || ref.IsPrivate():
		c.add(ifUnusable, ref.At, append(details, ref.Text)...)
	}
}

// otherLinkSchemes make valid links, which do not lead to the web.
var otherLinkSchemes = markup.Set("ftp ftps sftp mailto tel news nntp magnet gemini gopher")

func (c *checker) link(e *feedfile.Entry) {
	link := &e.Link
	switch {
	case link.Text == "" || e.LinkIsID:
		c.add(lint.ItemLinkMissing, e.At)
	case otherLinkSchemes[strings.ToLower(weburl.Scheme(link.Text))]:
		c.url(link, lint.ItemLinkRelative, lint.ItemLinkScheme)
	default:
		c.url(link, lint.ItemLinkRelative, lint.ItemLinkUnusable)
	}
}

func (c *checker) enclosure(e *feedfile.Enclosure) {
	if e.Text != "" || !e.IsExtension { // Media RSS may name a player instead
		c.url(&e.Ref, lint.EnclosureRelative, lint.EnclosureUnusable)
	}
	if enclosureType(e.Type) == "" && !e.IsExtension {
		c.add(lint.EnclosureType, e.At)
	}
	// In JSON, a size that is not a whole number has the wrong type, which is the finding.
	if strings.Trim(e.Length, markup.Digits) != "" && c.file.Format != feedfile.JSONFeed {
		c.add(lint.EnclosureLength, e.At, e.Length)
	}
}

// ownLink checks the feed's link to its site or to itself.
func (c *checker) ownLink(link *feedfile.Ref, to string) {
	if link.Text != "" {
		c.url(link, lint.FeedLink, lint.FeedLink, to)
	}
}

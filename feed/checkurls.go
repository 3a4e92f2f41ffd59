package feed

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// The checks on the URLs of a feed's own fields. Those in bodies are for the sanitizer's rules.

// isPublic reports whether a URL is on the web, and not on a private host.
func isPublic(ref *feedfile.Ref) bool { return ref.URL != "" && !ref.IsPrivate() }

// unfinishedURL reports a URL that the site's templates have put together wrongly, and returns whether it is one.
func (c *checker) unfinishedURL(ref *feedfile.Ref) bool {
	variable, meant := lint.TemplateVariable(ref.Text), lint.GluedHost(ref.Text, c.siteHost)
	switch {
	case variable != "":
		c.add(lint.URLTemplate, ref.At, variable)
	case meant != "":
		c.add(lint.URLGluedHost, ref.At, meant)
	}
	return variable != "" || meant != ""
}

// otherLinkSchemes make valid links, which do not lead to the web.
var otherLinkSchemes = ascii.Set("ftp ftps sftp mailto tel news nntp magnet gemini gopher")

func (c *checker) link(e *feedfile.Entry) {
	link := &e.Link
	switch {
	case link.Text == "" || e.LinkIsID:
		c.add(lint.ItemLinkMissing, e.At)
	case c.unfinishedURL(link):
	case link.IsRelative:
		c.add(lint.ItemLinkRelative, link.At, link.Text)
	case otherLinkSchemes[strings.ToLower(weburl.Scheme(link.Text))]:
		c.add(lint.ItemLinkScheme, link.At, link.Text)
	case !isPublic(link):
		c.add(lint.ItemLinkUnusable, link.At, link.Text)
	}
}

func (c *checker) enclosure(e *feedfile.Enclosure) {
	switch {
	case e.IsExtension && e.Text == "": // Media RSS may name a player instead
	case c.unfinishedURL(&e.Ref):
	case e.IsRelative:
		c.add(lint.EnclosureRelative, e.At, e.Text)
	case !isPublic(&e.Ref):
		c.add(lint.EnclosureUnusable, e.At, e.Text)
	}
	if enclosureType(e.Type) == "" && !e.IsExtension {
		c.add(lint.EnclosureType, e.At)
	}
	// In JSON, a size that is not a whole number has the wrong type, which is the finding.
	if strings.Trim(e.Length, ascii.Digits) != "" && c.file.Format != feedfile.JSONFeed {
		c.add(lint.EnclosureLength, e.At, e.Length)
	}
}

// ownLink checks the feed's link to its site or to itself.
func (c *checker) ownLink(link *feedfile.Ref, to string) {
	if link.Text != "" && !c.unfinishedURL(link) && (link.IsRelative || !isPublic(link)) {
		c.add(lint.FeedLink, link.At, to, link.Text)
	}
}

// image checks an icon or a thumbnail. A relative one passes, since Atom allows it.
func (c *checker) image(image *feedfile.Ref) {
	if !c.unfinishedURL(image) && !image.IsRelative && !isPublic(image) {
		c.add(lint.ImageUnusable, image.At, image.Text)
	}
}

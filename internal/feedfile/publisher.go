package feedfile

import (
	"cmp"
	"path"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// What checking and fixing must agree on: what an item's URLs are relative to, and what may be edited.

// unknownFeedURL stands in for the URL of a feed that is not published yet. Its readers
// will have one, so its relative URLs will resolve.
const unknownFeedURL = "https://feed.example/"

// public returns a URL if it is absolute and its host is not private, and "" otherwise.
func public(url string) string {
	u := weburl.Parse(url)
	if u.Host == "" || u.IsPrivate() {
		return ""
	}
	return url
}

// ReadersBase returns the base that an item's readers will have.
func (e *Entry) ReadersBase() feedhtml.Base {
	base := e.Base
	// A feed that is being tried out on localhost is not going to be read from there.
	if public(base.FeedURL) == "" {
		base.FeedURL = unknownFeedURL
		if e.Link.IsRelative {
			base.Link = e.Link.Text
		}
	}
	return base
}

// AuthorsSite completes a site with what the author of one of an item's texts meant by a relative URL.
func (f *File) AuthorsSite(site feedhtml.Site, e *Entry, t *Text) feedhtml.Site {
	home := cmp.Or(public(f.Channel.Link.URL), public(site.URL), public(f.URL))
	for _, own := range []string{site.URL, f.URL} {
		if public(own) != "" && lint.SameHost(own, e.Link.URL) && !lint.SameHost(home, e.Link.URL) {
			home = own
		}
	}
	site.URL = home
	if site.Resolve == nil {
		var resolve func(string) string // most texts never need it
		site.Resolve = func(ref string) string {
			if resolve == nil {
				resolve = f.bases(e, t, home).Resolver()
			}
			return resolve(ref)
		}
	}
	return site
}

func (f *File) bases(e *Entry, t *Text, home string) lint.Bases {
	link := e.Link.URL
	if e.LinkIsID {
		link = ""
	} else if e.Link.IsRelative {
		link = e.Link.Text
	}
	feedURL := ""
	if public(f.URL) != "" && lint.SameHost(f.URL, home) {
		feedURL = f.URL
	}
	bases := lint.OwnBases(link, feedURL, home)

	xmlBase, inForce := e.XMLBase(t)
	if !inForce {
		return bases
	}
	// Some generators give the whole feed the site's address as its xml:base, and leave each
	// post's "a.png" as it was written for its page. Readers differ on it, and so may authors.
	// Eleventy's template puts the language there, and "en" is a name in the site's own folder.
	folder, _ := path.Split(xmlBase)
	isSite := xmlBase == f.Channel.Link.URL || folder == f.Channel.Link.URL || xmlBase == f.URL
	isSiteWide := isSite && t.base == f.items[0].parent.base
	bases.Document, bases.Root = xmlBase, xmlBase
	if isSiteWide && bases.Page != "" {
		bases.Document = ""
	}
	return bases
}

// IsEditable reports whether the place of each body is sure, given that the file is well-formed,
// and whether it is for readers.
func (f *File) IsEditable() bool { return !f.HasEntities && f.Conflict == "" && !f.IsWordPressExport }

// Reread returns the HTML that t would have if its content, at t.At, were written as given.
func (t *Text) Reread(content string) string {
	other := Text{At: Span{To: len(content)}, Kind: t.Kind, Writing: t.Writing, source: content, hasDTD: t.hasDTD}
	other.setValue(other.decoded())
	return other.HTML
}

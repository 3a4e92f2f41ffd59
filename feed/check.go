package feed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

// Check reports all that the strictest reader would refuse, drop or misread in a feed, however
// well [Parse] reads it: in its XML or JSON, its fields, and its titles, bodies and summaries.
// The findings are in the order of the file. The error is for a file that cannot be read as a feed at all.
func Check(data []byte, from Origin) ([]Finding, error) {
	return CheckSite(data, from, func(_, _ string) feedhtml.Site { return feedhtml.Site{} })
}

// CheckSite is [Check] with what the publisher knows of the site. It calls site once, with the
// feed's links to itself and to its site, either of which may be "".
func CheckSite(data []byte, from Origin, site func(self, home string) feedhtml.Site) ([]Finding, error) {
	file, err := feedfile.Read(data, from.URL, from.ContentType)
	if err != nil {
		return nil, err
	}
	c := checker{
		report: newReport(file.Source), file: file, site: site(file.Self.URL, file.Channel.Link.URL),
		firstUse: map[string]int{}, cursor: textpos.Cursor{Text: file.Source},
	}
	c.siteHost = weburl.Parse(cmp.Or(file.Channel.Link.URL, c.site.URL)).Host
	c.syntaxErrors = file.SyntaxErrors()
	c.isMalformed = len(c.syntaxErrors) > 0
	slices.SortStableFunc(c.syntaxErrors, func(a, b xmlscan.Error) int { return a.At.From - b.At.From })

	c.format()
	c.encoding()
	c.detection(data, from.ContentType)
	c.channel()
	// A syntax error belongs to the item in which it lies, and otherwise to the feed.
	for i, e := range file.Entries() {
		c.post = Finding{}
		c.syntaxBefore(e.At.From)
		c.post = postOf(i+1, e)
		c.syntaxBefore(e.End)
		c.item(e)
	}
	c.post = Finding{}
	c.syntaxBefore(len(file.Source) + 1)
	return c.finish(), nil
}

// A checker goes once through a feed. Each of its methods checks what it is named after.
type checker struct {
	*report
	file         *feedfile.File
	site         feedhtml.Site
	siteHost     string
	syntaxErrors []xmlscan.Error // those not yet reported
	isMalformed  bool
	firstUse     map[string]int // the line of the first item with each id
	cursor       textpos.Cursor
}

// channel checks the feed's own fields.
func (c *checker) channel() {
	file, own := c.file, &c.file.Channel
	hasLostItems := slices.ContainsFunc(own.Faults, func(f feedfile.Fault) bool { return f.Kind == feedfile.Misshapen })
	if file.Len() == 0 && !c.isMalformed && !hasLostItems {
		c.add(lint.FeedEmpty, file.Root)
	}
	if own.Title.HTML == "" {
		c.add(lint.TitleMissing, file.Root, "the feed")
	}
	if file.Format == feedfile.Atom10 && own.GUID.Text == "" {
		c.add(lint.IDMissing, file.Root, "the feed")
	}
	c.updated(own, "the feed")
	c.ownLink(&own.Link, "its site")
	c.ownLink(&file.Self, "itself")
	if own.Body != nil {
		c.garbled(own.Body, Elsewhere)
	}
	c.common(own)
}

// common checks what both the feed and an item have.
func (c *checker) common(e *feedfile.Entry) {
	for _, fault := range e.Faults {
		switch {
		case fault.Kind == feedfile.OverLimit:
			c.add(lint.FeedLimit, fault.At, fault.Message)
		case c.isMalformed: // a syntax error has told the cause
		case fault.Kind == feedfile.Mistyped:
			c.add(lint.JSONType, fault.At, fault.Message)
		case fault.Kind == feedfile.Misshapen || c.file.Format == feedfile.JSONFeed:
			c.add(lint.FeedMalformed, fault.At, fault.Message)
		default:
			c.add(lint.FeedStructure, fault.At, strings.TrimPrefix(fault.Message, "malformed XML: "))
		}
	}
	for _, name := range e.Miscased {
		c.add(lint.NameCase, name.At, name.At.In(c.source), name.Text)
	}
	for _, date := range e.Dates {
		c.date(date, e != &c.file.Channel)
	}
	for _, image := range e.Images {
		c.url(&image.Ref, nil, lint.ImageUnusable) // Atom allows a relative one
	}
	c.title(&e.Title)
}

package feed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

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
	c := checker{report: newReport(file.Source), file: file, firstUse: map[string]int{}, cursor: textpos.Cursor{Text: file.Source}}
	c.site = site(file.Self.URL, file.Channel.Link.URL)
	c.siteHost = weburl.Parse(cmp.Or(file.Channel.Link.URL, c.site.URL)).Host
	c.slips = file.Slips()
	c.isMalformed = len(c.slips) > 0
	slices.SortStableFunc(c.slips, func(a, b xmlscan.Slip) int { return a.At.From - b.At.From })

	c.encoding()
	c.detection(data, from.ContentType)
	c.channel()
	wholeFeed := c.post
	for i, e := range file.Entries() {
		c.post = wholeFeed
		c.slipsBefore(e.At.From)
		c.post = newPost(i+1, e)
		c.slipsBefore(e.End)
		c.item(e)
	}
	c.post = wholeFeed
	c.slipsBefore(len(file.Source) + 1)
	return c.finish(), nil
}

type checker struct {
	*report
	file        *feedfile.File
	site        feedhtml.Site
	siteHost    string
	slips       []xmlscan.Slip // those not yet reported
	isMalformed bool
	firstUse    map[string]int // the line of the first item with each id
	cursor      textpos.Cursor
}

func (c *checker) slipsBefore(offset int) {
	for ; len(c.slips) > 0 && c.slips[0].At.From < offset; c.slips = c.slips[1:] {
		if slip := c.slips[0]; slip.InNesting {
			c.add(lint.FeedMalformed, slip.At, slip.Message)
		} else {
			c.add(lint.FeedStrict, slip.At, slip.Message)
		}
	}
}

// encoding compares each label with the one that is heeded.
func (c *checker) encoding() {
	file, start := c.file, feedfile.Span{To: c.file.Root.From}
	if file.Conflict != "" {
		c.add(lint.FeedEncoding, start, file.Conflict)
		return
	}
	for _, label := range file.Labels {
		// An XML parser stops at a declaration that it does not know, or that cannot be true.
		rule := lint.FeedEncodingLabel
		if label.Place == feedfile.InDeclaration && (file.BOM != "" || label.Name == "" || label.IsUTF16()) {
			rule = lint.FeedEncoding
		}
		switch {
		case label.Name == "":
			c.add(rule, start, fmt.Sprint(label, ", which names no encoding"))
		case strings.HasSuffix(strings.ToLower(label.Written), "ascii"):
			if strings.ContainsFunc(file.Source, func(r rune) bool { return r > unicode.MaxASCII }) {
				c.add(lint.FeedEncoding, start, fmt.Sprint(label, ", but the file has other characters"))
			}
		case label.Name != file.Name && (!label.IsUTF16() || !file.IsUTF16()):
			c.add(rule, start, fmt.Sprint(label, ", but the file is read as ", file.Name))
		}
	}
}

// detection takes a file with no Content-Type to be served as plain XML, as static hosts do.
func (c *checker) detection(data []byte, contentType string) {
	isXML, root := c.file.Format != feedfile.JSONFeed, c.file.Root
	switch kind := mediaType(contentType); {
	case Detect(contentType, data), kind == "" && (!isXML || c.file.IsUTF16() || Detect("text/xml", data)):
	case isXML && isXMLType(kind) && c.file.IsUTF16():
		c.add(lint.FeedUTF16, root, kind)
	case isXML && (isXMLType(kind) || kind == ""):
		if len(c.file.Channel.Miscased) == 0 && (len(c.slips) == 0 || c.slips[0].At.From > 0) { // each has its own finding
			c.add(lint.FeedLateRoot, root)
		}
	default:
		c.add(lint.FeedContentType, root, kind)
	}
}

const atomNamespace = "http://www.w3.org/2005/Atom"

// channel checks the feed's own fields.
func (c *checker) channel() {
	file, own := c.file, &c.file.Channel
	if file.Doctype.To > 0 {
		c.add(lint.FeedDTD, file.Doctype)
	}
	if file.Format == feedfile.RSS091 || file.Format == feedfile.RSS092 || file.Format == feedfile.Atom03 {
		c.add(lint.FeedDeprecated, file.Root, string(file.Format))
	}
	if version := file.XMLVersion; strings.HasPrefix(version.Text, "1.") && version.Text != "1.0" {
		c.add(lint.XMLVersion, version.At, version.Text)
	}
	// Any other namespace is a fault of the feed's structure.
	if space := file.RootSpace; space.Text != atomNamespace && strings.Contains(strings.ToLower(space.Text), "w3.org/2005/atom") {
		c.add(lint.AtomNamespace, space.At, space.Text)
	}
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

func (c *checker) ownLink(link *feedfile.Ref, to string) {
	if link.Text != "" && !c.unfinishedURL(link) && (link.IsRelative || !isPublic(link)) {
		c.add(lint.FeedLink, link.At, to, link.Text)
	}
}

// common checks what both the feed and an item have.
func (c *checker) common(e *feedfile.Entry) {
	for _, fault := range e.Faults {
		switch {
		case fault.Kind == feedfile.OverLimit:
			c.add(lint.FeedLimit, fault.At, fault.Message)
		case c.isMalformed: // a slip has told the cause
		case fault.Kind == feedfile.Mistyped:
			c.add(lint.JSONType, fault.At, fault.Message)
		case fault.Kind == feedfile.Misshapen || c.file.Format == feedfile.JSONFeed:
			c.add(lint.FeedMalformed, fault.At, fault.Message)
		default:
			c.add(lint.FeedStructure, fault.At, strings.TrimPrefix(fault.Message, "malformed XML: "))
		}
	}
	for _, name := range e.Miscased {
		c.add(lint.NameCase, name.At, name.At.In(c.Source), name.Text)
	}
	for _, date := range e.Dates {
		c.date(date, e != &c.file.Channel)
	}
	for _, image := range e.Images {
		if !c.unfinishedURL(&image.Ref) && !image.IsRelative && !isPublic(&image.Ref) {
			c.add(lint.ImageUnusable, image.At, image.Text)
		}
	}
	c.title(&e.Title)
}

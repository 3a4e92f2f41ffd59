package feed

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A Finding is a [feedhtml.Finding] whose place is in the feed file, through escaping and CDATA.
// Its Offset counts the file's bytes as UTF-8, without a byte order mark.
type Finding struct {
	feedhtml.Finding
	Item   int    // the item's number in [Feed.Items], from 1; 0 for the feed as a whole
	ItemID string // its [Item.ID]
}

// unknownFeedURL stands in for the URL of a feed that is not published yet. Its readers
// will have one, so its relative URLs will resolve.
const unknownFeedURL = "https://feed.example/"

// Check reports what readers will drop from a feed's titles and bodies, and where the feed goes
// against the Publisher's Guide, in the order of the file. A DTD or a syntax error is a
// finding too. The error is for a file that cannot be read as a feed at all.
func Check(data []byte, from Origin) ([]Finding, error) {
	doc, err := read(data, from, true)
	if err != nil {
		return nil, err
	}
	c := checker{source: doc.source}
	c.file(doc)
	c.detection(doc, data, from.ContentType)
	for i := range doc.entries {
		item := doc.item(i)
		c.item, c.itemID = i+1, textpos.Quote(item.ID, maxURL)
		c.link(&doc.entries[i], item)
		c.content(&doc.entries[i], item)
	}
	return c.finish(), nil
}

type checker struct {
	source   string
	item     int
	itemID   string
	findings []Finding
	counts   map[feedhtml.Rule]int
}

// maxPerRule caps the findings of one file, as feedhtml.Check caps those of one body.
const maxPerRule = 10_000

// admits counts a finding, and reports whether it is within the cap.
func (c *checker) admits(id feedhtml.Rule) bool {
	if c.counts == nil {
		c.counts = map[feedhtml.Rule]int{}
	}
	c.counts[id]++
	return c.counts[id] <= maxPerRule
}

func (c *checker) file(doc *document) {
	for _, f := range doc.faults {
		c.add("feed-malformed", span{f.at, len(c.source)}, f.message)
	}
	if doc.dtd != nil {
		c.add("feed-dtd", *doc.dtd, "")
	}
	if doc.format != JSONFeed && doc.dtd == nil && len(doc.faults) == 0 {
		c.strictly(doc.root.from)
	}
	if len(doc.entries) == 0 && len(doc.faults) == 0 {
		c.add("feed-empty", doc.root, "")
	}
	if doc.format == RSS091 || doc.format == RSS092 || doc.format == Atom03 {
		c.add("feed-deprecated", doc.root, string(doc.format))
	}
}

// strictly finds the first fault that Parse reads past and a strict parser does not.
func (c *checker) strictly(root int) {
	decoder := xml.NewDecoder(strings.NewReader(c.source[root:]))
	decoder.Entity = xml.HTMLEntity
	for {
		from := root + int(decoder.InputOffset())
		_, err := decoder.Token()
		if syntax := new(xml.SyntaxError); errors.As(err, &syntax) {
			to := root + int(decoder.InputOffset())
			if n := strings.LastIndexByte(c.source[from:to], '&'); n >= 0 && strings.Contains(syntax.Msg, "entity") {
				from += n
			}
			c.add("feed-strict", span{from, len(c.source)}, syntax.Msg)
		}
		if err != nil {
			return
		}
	}
}

// detection takes a file with no Content-Type to be served as plain XML, as static hosts do.
func (c *checker) detection(doc *document, data []byte, contentType string) {
	isXML := doc.format != JSONFeed
	switch kind := mediaType(contentType); {
	case Detect(contentType, data), kind == "" && (!isXML || doc.isUTF16 || Detect("text/xml", data)):
	case isXML && isXMLType(kind) && doc.isUTF16:
		c.add("feed-utf16", doc.root, kind)
	case isXML && (isXMLType(kind) || kind == ""):
		c.add("feed-late-root", doc.root, "")
	default:
		c.add("feed-content-type", doc.root, kind)
	}
}

func (c *checker) link(e *entry, item Item) {
	switch u := weburl.Split(item.Link); {
	case e.link == "":
		c.add("item-link-missing", e.at, "")
	case item.Link == "" || u.Host != "" && u.IsPrivate() && !e.isRelative():
		c.add("item-link-unusable", e.linkAt, e.link)
	case e.isRelative():
		c.add("item-link-relative", e.linkAt, e.link)
	}
}

func (c *checker) content(e *entry, item Item) {
	if !e.title.isPlain {
		c.place(&e.title, feedhtml.CheckTitle(e.title.value))
	}
	// A feed that is being tried out on localhost is not going to be read from there.
	own := weburl.NewBase(item.Base.FeedURL)
	if u := weburl.Split(own.String()); u.Host == "" || u.IsPrivate() {
		item.Base.FeedURL = unknownFeedURL
		if e.isRelative() {
			item.Base.Link = e.link
		}
	}
	findings, err := feedhtml.Check(item.HTML, item.Base)
	if err != nil {
		c.add("item-too-large", e.at, "")
	}
	c.place(&e.body, findings)
}

func (c *checker) place(in *text, findings []feedhtml.Finding) {
	for _, f := range findings {
		if c.admits(f.Rule) {
			f.Offset = in.locate(f.Offset)
			c.findings = append(c.findings, Finding{f, c.item, c.itemID})
		}
	}
}

func (c *checker) add(id feedhtml.Rule, at span, detail string) {
	if !c.admits(id) {
		return
	}
	r := rules[slices.IndexFunc(rules, func(r rule) bool { return r.id == id })]
	c.findings = append(c.findings, Finding{feedhtml.Finding{
		Rule: id, Severity: r.severity, Offset: at.from, Snippet: textpos.Quote(c.source[at.from:at.to], 120),
		Message: strings.Replace(r.message, "{}", textpos.Quote(detail, 200), 1), Fix: r.fix,
	}, c.item, c.itemID})
}

func (c *checker) finish() []Finding {
	c.item, c.itemID = 0, ""
	for _, id := range slices.Sorted(maps.Keys(c.counts)) {
		if more := c.counts[id] - maxPerRule; more > 0 {
			c.add("feed-too-many-findings", span{len(c.source), len(c.source)}, fmt.Sprintf("%d more of the rule %s", more, id))
		}
	}
	slices.SortStableFunc(c.findings, func(a, b Finding) int { return cmp.Compare(a.Offset, b.Offset) })
	cursor := textpos.Cursor{Text: c.source}
	for i := range c.findings {
		f := &c.findings[i]
		f.Line, f.Column = cursor.At(f.Offset)
	}
	return c.findings
}

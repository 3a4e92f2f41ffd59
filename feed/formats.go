package feed

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// Namespaces, without a last / or #, and without their scheme: the Publisher's Guide itself
// writes https for http.
const (
	atomSpace    = "www.w3.org/2005/Atom"
	atom03Space  = "purl.org/atom/ns"
	rss10Space   = "purl.org/rss/1.0"
	contentSpace = "purl.org/rss/1.0/modules/content"
	dcSpace      = "purl.org/dc/elements/1.1"
	mediaSpace   = "search.yahoo.com/mrss"
	itunesSpace  = "www.itunes.com/dtds/podcast-1.0.dtd"
	xhtmlSpace   = "www.w3.org/1999/xhtml"
)

// usualSpaces stand in where a feed forgets to declare a prefix.
var usualSpaces = map[string]string{"atom": atomSpace, "content": contentSpace, "dc": dcSpace, "media": mediaSpace}

func (d *document) readXML() error {
	r := &xmlReader{document: d}
	root, err := r.findRoot()
	if err != nil {
		return err
	}
	if d.format = formatOf(root); d.format == "" {
		return fmt.Errorf("%w: its root element is <%s>, not <rss>, <feed> or <rdf:RDF>", ErrNotFeed, textpos.Quote(qualified(root.Name), 40))
	}
	d.root = root.at
	if r.channel(root) == nil && !r.afterRoot() {
		for r.seekTag(r.itemName(), r.at.from) && r.channel(root) == nil {
			r.at.from = r.at.to // the items of a second feed, or that follow an early end tag
		}
	}
	return nil
}

func (r *xmlReader) isAtom() bool { return r.format == Atom10 || r.format == Atom03 }

func (r *xmlReader) itemName() string {
	if r.isAtom() {
		return "entry"
	}
	return "item"
}

// isOwn reports whether e is of the feed's own vocabulary, and not of an extension.
func (r *xmlReader) isOwn(e *element) bool {
	if r.isAtom() {
		return e.space == e.parent.space || e.is(atomSpace, e.local)
	}
	return e.is(rss10Space, e.local) || e.Name.Space == "" && (e.bound == nil || e.space == e.parent.space || e.space == "")
}

func (r *xmlReader) tell(err error) {
	if fault := new(syntaxFault); errors.As(err, &fault) {
		r.fault(fault.at, fault.message)
	}
}

// channel reads the root, or an RSS channel. After a fault it goes on at the next item.
func (r *xmlReader) channel(parent *element) error {
	itemName := r.itemName()
	for {
		resume := r.at.to
		err := r.children(parent, func(e *element) (err error) {
			resume = e.at.to
			switch own := r.isOwn(e); {
			case own && e.local == itemName:
				return r.item(e)
			case own && (e.local == "channel" && e.depth == 1 || e.local == "items" && e.depth == 2):
				return r.channel(e)
			case own && e.local == "title":
				r.title, err = r.text(e, r.kindOf(e))
				return err
			case e.local == "link" && e.attr("rel") == "self":
				self := weburl.NewBase(append(basesOf(e), e.attr("href"))...)
				r.url = cmp.Or(r.url, self.String())
			}
			return r.skip(e)
		})
		if err == nil || errors.Is(err, errStop) {
			return err
		}
		r.tell(err)
		if !r.seekTag(itemName, resume) {
			return errStop
		}
	}
}

// seekTag moves to the next start tag with the given name from an offset on. Reading is
// repeated only up to a few times the length of the file, however it is damaged.
func (r *xmlReader) seekTag(name string, from int) bool {
	if r.reread += max(r.at.to-from, 0); r.reread > 4*len(r.source) {
		from = max(from, r.at.to)
	}
	for {
		n := strings.Index(r.source[from:], "<"+name)
		if n < 0 {
			return false
		}
		from += n + 1 + len(name)
		if from < len(r.source) && (r.source[from] == '>' || markup.IsSpace(r.source[from])) {
			r.seek(from - 1 - len(name))
			return true
		}
	}
}

func (r *xmlReader) kindOf(e *element) contentKind {
	switch {
	case r.isAtom() && r.isOwn(e), e.is(atomSpace, e.local):
		return atomKind(e)
	case e.is(xhtmlSpace, "body"):
		return asXHTML
	case e.is(mediaSpace, "description") && e.attr("type") != "html":
		return asPlain
	}
	return asHTML
}

// bodyRank says how full a body an element of an item holds. 0 is none.
func (r *xmlReader) bodyRank(e *element) int {
	switch own := r.isOwn(e); {
	case own && e.local == "content" && r.isAtom(), e.is(contentSpace, "encoded"):
		return 4
	case e.is(xhtmlSpace, "body"), e.is(atomSpace, "content"):
		return 3
	case own && (e.local == "description" || e.local == "summary"):
		return 2
	case e.is(dcSpace, "description"), e.is(mediaSpace, "description"), e.is(itunesSpace, "summary"), e.is(atomSpace, "summary"):
		return 1
	}
	return 0
}

// An entryBuilder keeps the best body and the best link that an item has shown so far.
type entryBuilder struct {
	entry
	bodyRank, linkRank int
}

// The ranks of links.
const (
	idAsLink = iota + 1
	otherAlternate
	ownLink
)

func (b *entryBuilder) offerLink(e *element, href string, rank int) {
	if href != "" && rank > b.linkRank {
		b.link, b.linkBases, b.linkAt, b.linkRank = href, basesOf(e), e.at, rank
	}
}

func (r *xmlReader) item(item *element) error {
	b := entryBuilder{entry: entry{at: item.at, id: item.attr("about")}}
	err := r.children(item, func(e *element) error { return r.field(&b, e) })
	if err != nil {
		return err
	}
	return r.addEntry(b.entry)
}

func (r *xmlReader) field(b *entryBuilder, e *element) (err error) {
	switch own, rank := r.isOwn(e), r.bodyRank(e); {
	case rank > b.bodyRank:
		var body text
		if body, err = r.text(e, r.kindOf(e)); !body.isBlank() {
			b.body, b.bodyRank = body, rank
		}
	case own && e.local == "title", e.is(dcSpace, "title") && b.title.isBlank():
		b.title, err = r.text(e, r.kindOf(e))
	case own && (e.local == "id" || e.local == "guid"):
		b.id, err = r.word(e)
		if e.local == "guid" && !strings.EqualFold(e.attr("isPermaLink"), "false") && weburl.IsWeb(b.id) {
			b.offerLink(e, b.id, idAsLink)
		}
	case e.local == "link" && (own || e.is(atomSpace, "link")):
		var href string
		href, err = r.word(e)
		if slices.Contains([]string{"", "alternate"}, markup.Lower(e.attr("rel"))) {
			rank = otherAlternate
			if kind := e.attr("type"); own && (kind == "" || strings.Contains(kind, "html")) {
				rank = ownLink
			}
			b.offerLink(e, cmp.Or(e.attr("href"), href), rank)
		}
	case own && (e.local == "item" || e.local == "entry"):
		return r.errorf("<%s> is not closed before the next one", e.local)
	case e.is(mediaSpace, "group") && e.depth < 4:
		return r.children(e, func(inner *element) error {
			if inner.is(mediaSpace, "description") {
				return r.field(b, inner)
			}
			return r.skip(inner)
		})
	default:
		return r.skip(e)
	}
	return err
}

// basesOf returns the xml:base values in force at e, the outermost first. Links are resolved
// against them. Bodies never are.
func basesOf(e *element) (bases []string) {
	for ; e != nil; e = e.parent {
		if e.base != "" && len(e.base) <= maxURL {
			bases = slices.Insert(bases, 0, e.base)
		}
	}
	return bases
}

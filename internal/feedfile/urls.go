package feedfile

import (
	"cmp"
	"errors"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// MaxBase is the length past which a URL is no base for others. Servers refuse far shorter ones.
const MaxBase = 8 << 10

// maxSelfLinks is how many of a feed's links to itself are tried. Each reads its base again.
const maxSelfLinks = 8

// authorCost is the memory that a copy of an author takes, besides its text.
const authorCost = 48

// A Ref is a URL as it is written, and what it stands for.
type Ref struct {
	Value
	// URL is absolute, and http or https, or else "". Its host may be private.
	URL string
	// IsRelative is set if nothing in the file resolves it, so that it needs the feed's URL or the item's.
	IsRelative bool

	lacksBase bool // it is good, but the feed's URL is unknown
	base      *xmlBase
}

// IsPrivate reports whether the URL is on localhost or a private network.
func (r *Ref) IsPrivate() bool { return r.URL != "" && weburl.Split(r.URL).IsPrivate() }

// best returns the URL, or the relative reference if there is nothing to resolve it against.
func (r *Ref) best() string {
	if r.lacksBase {
		return r.Text
	}
	return r.URL
}

// An xmlBase is the value of an xml:base attribute, resolved once when it is first needed.
type xmlBase struct {
	written string
	parent  *xmlBase

	resolvedBy *resolver
	resolved   weburl.Base
	isAbsolute bool // it or an outer one
}

// XMLBase reports whether an xml:base is in force at one of the item's texts, and returns it
// as an absolute URL, or "" if it cannot be made one.
func (e *Entry) XMLBase(t *Text) (url string, inForce bool) {
	if t.base == nil {
		return "", false
	}
	return e.urls.baseAt(t.base).String(), true
}

// A resolver resolves the URLs of one pass over the items, within the budget for what they copy.
type resolver struct {
	budget
	file       *File
	base       weburl.Base // the feed's URL without its query, which may hold a subscriber's token
	isReported bool        // that the budget is exceeded
}

func (f *File) newResolver() *resolver {
	return &resolver{budget: f.copyBudget, file: f, base: weburl.ItemBase(f.URL, "")}
}

// baseAt returns the base at an element. It is the zero Base if the budget is spent.
func (r *resolver) baseAt(b *xmlBase) *weburl.Base {
	if b == nil {
		return &r.base
	}
	if b.resolvedBy != r {
		outer := r.baseAt(b.parent).String()
		b.resolvedBy, b.resolved = r, weburl.Base{}
		if r.spend(len(outer)) {
			b.resolved = weburl.NewBase(outer, b.written)
		}
		b.isAbsolute = weburl.Parse(b.written).Host != "" || b.parent != nil && b.parent.isAbsolute
	}
	return &b.resolved
}

// resolve fills in a Ref. Where no xml:base is in force, it is relative to link, if that is not "".
func (r *resolver) resolve(ref *Ref, link string) {
	if ref.Text == "" {
		return
	}
	base := new(weburl.Base)
	scheme := weburl.Scheme(ref.Text)
	hasHost := strings.HasPrefix(strings.TrimPrefix(ref.Text[len(scheme):], ":"), "//")
	if !hasHost {
		base = r.baseAt(ref.base)
		ref.IsRelative = scheme == "" && (ref.base == nil || !ref.base.isAbsolute)
		if ref.base != nil {
			link = ""
		}
		if !r.spend(len(base.String()) + len(link)) {
			return
		}
		if link != "" {
			base = new(weburl.NewBase(base.String(), link))
		}
	}
	href, err := base.Resolve(ref.Text)
	if weburl.IsWeb(href) {
		ref.URL = href
	}
	ref.lacksBase = errors.Is(err, weburl.ErrNoBase) && !r.isExceeded
}

// offerSelf takes the first of the feed's links to itself that is absolute.
func (f *File) offerSelf(self Ref) {
	f.selfLinks++
	if f.selfLinks > maxSelfLinks {
		return
	}
	r := f.newResolver()
	r.resolve(&self, "")
	if self.Text == "" && self.base != nil {
		self.URL = r.baseAt(self.base).String()
	}
	if self.URL != "" || !f.Self.Exists() {
		f.Self = self
	}
}

// resolveChannel settles the feed's URL, and resolves the feed's own fields.
func (f *File) resolveChannel() {
	self, _, _ := strings.Cut(f.Self.URL, "#")
	if f.Format == JSONFeed {
		self = f.Self.Text
	}
	f.URL = strings.Clone(cmp.Or(f.fetched, self))
	f.copyBudget.left = f.allowance(copiedPerByte) + copiedFreely
	// Whoever sanitizes an item reads its base again, so each item counts as a copy.
	if len(f.URL) > MaxBase || !f.copyBudget.spend(len(f.URL)*len(f.items)) {
		f.URL, f.copyBudget.isExceeded = "", false
		f.Channel.fault(cmp.Or(f.Self.At, f.Root), OverLimit, "the feed's URL is too long to be the base of its items")
	}
	r := f.newResolver()
	if f.Self.URL == "" {
		r.resolve(&f.Self, "")
	}
	r.resolve(&f.Channel.Link, "")
	r.resolveRest(&f.Channel)
	f.copyBudget.left = r.left
	for _, a := range f.Channel.Authors {
		f.authorsCost += authorCost + len(a.Name) + len(a.Email) + len(a.URL.URL)
	}
}

func (r *resolver) resolveItem(e *Entry) {
	isSameLink := e.idLink == e.Link
	r.resolve(&e.Link, "")
	if isSameLink {
		e.idLink = e.Link
	} else {
		r.resolve(&e.idLink, "")
	}
	e.Base = feedhtml.Base{Link: e.Link.best(), FeedURL: r.file.URL}
	// A link that repeats the feed's URL has the query already, and the sanitizer must be able to tell.
	if !strings.HasPrefix(e.Base.Link, r.file.URL) {
		e.Base.FeedURL, _, _ = strings.Cut(r.file.URL, "?")
	}
	e.InheritsAuthors = len(e.Authors) == 0 && r.file.authorsCost > 0 && r.spend(r.file.authorsCost)
	r.resolveRest(e)
}

// resolveRest resolves what is relative to the item, as the URLs in its body are, or else to the site.
func (r *resolver) resolveRest(e *Entry) {
	link := e.Link.URL
	if link == "" || e == &r.file.Channel {
		link = ""
		if r.file.URL == "" {
			link = r.file.Channel.Link.URL
		}
	}
	r.resolve(&e.Comments, link)
	r.resolve(&e.Related, link)
	for i := range e.Authors {
		r.resolve(&e.Authors[i].URL, link)
	}
	for i := range e.Images {
		r.resolve(&e.Images[i].Ref, link)
	}
	for _, files := range [][]Enclosure{e.Enclosures, e.Pictures} {
		for i := range files {
			r.resolve(&files[i].Ref, link)
		}
	}
	if r.isExceeded && !r.isReported {
		r.isReported = true
		e.fault(e.At, OverLimit, "a base URL or a list of authors is too long for so many items: "+
			"from here on, relative URLs and inherited authors are left out")
	}
}

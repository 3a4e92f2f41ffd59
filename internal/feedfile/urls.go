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

// Items copy what they inherit: a base into each relative URL, and the feed's authors. In all they
// may copy lentPerByte bytes for each of the file, plus lentFreely. Where items are so short that
// they take most of the memory that a file may, they get only what is left of keptPerByte.
const (
	lentPerByte = 4
	lentFreely  = 256 << 10
	keptPerByte = 10
)

// maxSelfLinks is how many of a feed's links to itself are tried. Each reads its base again.
const maxSelfLinks = 8

// A Ref is a URL as it is written, and what it stands for.
type Ref struct {
	Value
	// URL is absolute, and http or https, or else "". Its host may be private.
	URL string
	// IsRelative is set if nothing in the file resolves it, so that it needs the feed's URL or the item's.
	IsRelative bool

	base *xmlBase
}

// IsPrivate reports whether the URL is on localhost or a private network.
func (r *Ref) IsPrivate() bool { return r.URL != "" && weburl.Split(r.URL).IsPrivate() }

// An xmlBase is the value of an xml:base attribute, resolved once when it is first needed.
type xmlBase struct {
	written string
	parent  *xmlBase

	resolvedBy *resolver
	resolved   weburl.Base
	isAbsolute bool // it or an outer one
}

// A resolver resolves URLs within the file's budget.
type resolver struct {
	file   *File
	base   weburl.Base
	budget int
	isDry  bool // something was refused
	told   bool

	lastRefs [2]string // what lastBase was made of
	lastBase weburl.Base
}

func (f *File) budget() int {
	spare := len(f.Source) - minItemSize*(len(f.items)-freeItems)
	return min(lentPerByte*len(f.Source), keptPerByte*spare) + lentFreely
}

func (f *File) newResolver() *resolver {
	return &resolver{file: f, base: weburl.NewBase(f.URL), budget: f.budget() - f.lent}
}

// lend reports whether there are n more bytes to copy.
func (r *resolver) lend(n int) bool {
	if n > r.budget {
		r.isDry = true
		return false
	}
	r.budget -= n
	return true
}

func (r *resolver) tell(e *Entry) {
	if r.isDry && !r.told {
		r.told = true
		e.fault(e.At, OverLimit, "a base URL or a list of authors is too long for so many items: from here on, relative URLs and inherited authors are left out")
	}
}

// inForce returns the base at an element. It is the zero Base if the budget is spent.
func (r *resolver) inForce(b *xmlBase) *weburl.Base {
	if b == nil {
		return &r.base
	}
	if b.resolvedBy != r {
		b.resolvedBy, b.resolved = r, weburl.Base{}
		b.isAbsolute = weburl.Parse(b.written).Host != ""
		if outer := r.inForce(b.parent).String(); r.lend(len(outer)) {
			b.resolved = weburl.NewBase(outer, b.written)
		}
		b.isAbsolute = b.isAbsolute || b.parent != nil && b.parent.isAbsolute
	}
	return &b.resolved
}

// under returns the base that a link makes under another. An item's URLs share it, and items may too.
func (r *resolver) under(outer, link string) *weburl.Base {
	if refs := [2]string{outer, link}; refs != r.lastRefs {
		r.lastRefs, r.lastBase = refs, weburl.NewBase(outer, link)
	}
	return &r.lastBase
}

// resolve fills in a Ref. It falls back on another base where no xml:base is in force, if that is not "".
// It reports whether the Ref is good but for want of a base.
func (r *resolver) resolve(ref *Ref, other string) (lacksBase bool) {
	if ref.Text == "" {
		return false
	}
	base := new(weburl.Base)
	if scheme := weburl.Scheme(ref.Text); !strings.HasPrefix(strings.TrimPrefix(ref.Text[len(scheme):], ":"), "//") {
		base = r.inForce(ref.base)
		ref.IsRelative = scheme == "" && (ref.base == nil || !ref.base.isAbsolute)
		if ref.base != nil {
			other = ""
		}
		if !r.lend(len(base.String()) + len(other)) {
			return false
		}
		if other != "" {
			base = r.under(base.String(), other)
		}
	}
	href, err := base.Resolve(ref.Text)
	if weburl.IsWeb(href) {
		ref.URL = href
	}
	return errors.Is(err, weburl.ErrNoBase) && !r.isDry
}

// offerSelf takes the first of the feed's links to itself that is absolute.
func (f *File) offerSelf(self Ref) {
	if f.selfLinks++; f.selfLinks > maxSelfLinks {
		return
	}
	r := f.newResolver()
	if r.resolve(&self, ""); self.Text == "" && self.base != nil {
		self.URL = r.inForce(self.base).String()
	}
	if self.URL != "" || !f.Self.Exists() {
		f.Self = self
	}
}

func (f *File) resolveChannel() {
	self, _, _ := strings.Cut(f.Self.URL, "#")
	if f.Format == JSONFeed {
		self = f.Self.Text
		f.offerSelf(f.Self)
	}
	// Whoever sanitizes an item reads its base again, so each item counts as a copy.
	if f.URL = cmp.Or(f.fetched, self); len(f.URL) > MaxBase || len(f.URL)*len(f.items) > lentPerByte*len(f.Source)+lentFreely {
		f.URL = ""
		f.Channel.fault(cmp.Or(f.Self.At, f.Root), OverLimit, "the feed's URL is too long to be the base of its items")
	}
	f.URL = strings.Clone(f.URL)
	r := f.newResolver()
	f.Channel.chooseTexts()
	r.resolve(&f.Channel.Link, "")
	r.resolveRest(&f.Channel, "")
	f.lent = f.budget() - r.budget
	for _, a := range f.Channel.Authors {
		const fixedSize = 48
		f.authorsSize += fixedSize + len(a.Name) + len(a.Email) + len(a.URL.URL)
	}
}

func (r *resolver) resolveEntry(e *Entry) {
	e.Base = feedhtml.Base{FeedURL: r.file.URL}
	if lacksBase := r.resolve(&e.Link, ""); lacksBase {
		e.Base.Link = e.Link.Text
	} else {
		e.Base.Link = e.Link.URL
	}
	e.Language = cmp.Or(e.Language, r.file.Channel.Language)
	r.resolveRest(e, e.Link.URL)
}

// resolveRest resolves what is relative to the item, as the URLs in its body are, or else to the site.
func (r *resolver) resolveRest(e *Entry, link string) {
	if link == "" && r.file.URL == "" {
		link = r.file.Channel.Link.URL
	}
	for i := range e.Authors {
		r.resolve(&e.Authors[i].URL, link)
	}
	for i := range e.Images {
		r.resolve(&e.Images[i].Ref, link)
	}
	for i := range e.Enclosures {
		r.resolve(&e.Enclosures[i].Ref, link)
	}
	if e != &r.file.Channel && len(e.Authors) == 0 {
		e.InheritsAuthors = len(r.file.Channel.Authors) > 0 && r.lend(r.file.authorsSize)
	}
	r.tell(e)
}

// XMLBase reports whether an xml:base is in force at one of the item's texts, and returns it
// as an absolute URL, or "" if it cannot be made one.
func (e *Entry) XMLBase(t *Text) (url string, inForce bool) {
	if t.base == nil {
		return "", false
	}
	return e.urls.inForce(t.base).String(), true
}

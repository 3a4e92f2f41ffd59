package feedfile

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

// checkCase notes the names of an element and its attributes that only a forgiving reader knows.
func (f *File) checkCase(to *Entry, e *element) {
	if e.name == "" || e.space == itunesSpace {
		return
	}
	_, local := xmlscan.SplitName(e.tag.Name)
	if local != e.name {
		from := e.tag.From + len("<")
		to.miscased(Span{From: from, To: from + len(e.tag.Name)}, strings.TrimSuffix(e.tag.Name, local)+e.name)
	}
	for a := range e.tag.Attrs(f.Source) {
		for _, known := range knownAttrs {
			if len(a.Name) == len(known) && a.Name != known && strings.EqualFold(a.Name, known) {
				to.miscased(Span{From: a.From, To: a.From + len(a.Name)}, known)
			}
		}
	}
}

// field reads a child of an item or of the channel.
func (f *File) field(to *Entry, e *element) {
	f.checkCase(to, e)
	at := e.whole()
	switch e.field {
	case idField, guidField:
		f.id(to, e)
	case titleField:
		to.offerTitle(f.text(to, e), e.rank)
	case mediaTitleField:
		to.mediaTitle = cmp.Or(to.mediaTitle, f.text(to, e).HTML)
	case linkField:
		f.link(to, e)
	case originalLinkField:
		if url := f.word(e); weburl.Parse(url).Host != "" {
			to.offerLink(f.ref(e, url), originalLink)
		}
	case commentsField:
		if url := f.word(e); strings.ContainsAny(url, "/?#") { // some feeds give their number here
			to.Comments = f.ref(e, url)
		}
	case textField:
		if e.rank == ownContent && e.language != e.parent.language {
			to.Language = e.language
		}
		add(to, &to.Texts, at, f.text(to, e))
	case publishedField, updatedField:
		date := Date{Value: Value{f.word(e), at}, IsUpdate: e.field == updatedField, rank: e.rank}
		if f.Format != Atom03 {
			date.Form = dateForms[e.name]
		}
		f.addDate(to, date)
	case authorField:
		to.offerAuthor(at, f.author(e), e.rank)
	case categoryField:
		f.category(to, e)
	case imageField:
		f.image(to, e)
	case enclosureField:
		url := cmp.Or(f.attr(e, "url"), f.attr(e, "resource"), f.attr(e, "href"))
		add(to, &to.Enclosures, e.tag.Span, f.enclosure(e, url))
	case mediaField:
		f.mediaContent(to, e)
	case groupField:
		f.mediaGroup(to, e)
	case durationField:
		to.Duration = f.word(e)
	case videoField:
		id := f.word(e)
		if id != "" && ascii.MadeOf(id, ascii.CodeChars) {
			to.player = youTubePlayer(id)
		}
	case ttlField:
		to.TTL = f.word(e)
	case languageField:
		to.Language = cmp.Or(language(f.word(e)), to.Language)
	case sourceField: // the feed that an Atom entry was copied from
		f.within(e, func(inner *element) {
			if inner.field == authorField {
				to.offerAuthor(at, f.author(inner), e.rank)
			}
		})
	}
}

func (f *File) ref(e *element, written string) Ref {
	return Ref{Value: Value{written, e.tag.Span}, base: e.base}
}

func (f *File) id(to *Entry, e *element) {
	id := f.word(e)
	if id == "" && e.unclosed {
		return
	}
	to.GUID = Value{id, e.whole()}
	to.GUIDIsPermalink = e.field == guidField && !strings.EqualFold(f.attr(e, "isPermaLink"), "false")
	if to.GUIDIsPermalink && weburl.IsWeb(id) {
		to.offerLink(f.ref(e, id), guidAsLink)
	}
}

// ianaRelations may stand before the name of any relation (RFC 4287 section 4.2.7.2).
const ianaRelations = "http://www.iana.org/assignments/relation/"

func (f *File) link(to *Entry, e *element) {
	href, mediaType := f.attr(e, "href"), f.attr(e, "type")
	rel, isFull := strings.CutPrefix(markup.Lower(f.attr(e, "rel")), ianaRelations)
	switch rel {
	case "", "alternate":
		rank := otherAlternate
		if isFull {
			rank = fullRelAlternate
		} else if e.isOwn && (mediaType == "" || strings.Contains(mediaType, "html")) {
			rank = ownLink
		}
		to.offerLink(f.ref(e, cmp.Or(href, f.word(e))), rank)
	case "enclosure":
		file := f.enclosure(e, href)
		file.hasFullRel = isFull
		add(to, &to.Enclosures, file.At, file)
	case "replies":
		if strings.Contains(mediaType, "html") { // any other is a feed of comments
			to.Comments = cmp.Or(to.Comments, f.ref(e, href))
		}
	case "related":
		to.Related = cmp.Or(to.Related, f.ref(e, href))
	case "self":
		// Spelled otherwise than "self", it is no base: ids are made from the links that a base resolves.
		if to == &f.Channel {
			f.Self = cmp.Or(f.Self, f.ref(e, href))
		}
	}
}

// category prefers the words that are meant for people. A category of iTunes may hold narrower ones.
func (f *File) category(to *Entry, e *element) {
	if e.space != itunesSpace {
		to.addCategory(e.whole(), cmp.Or(f.attr(e, "label"), f.attr(e, "term"), f.word(e)))
		return
	}
	to.addCategory(e.whole(), f.attr(e, "text"))
	f.within(e, func(narrower *element) { to.addCategory(narrower.whole(), f.attr(narrower, "text")) })
}

// parts calls visit with the lower-case name of each child, and reports whether there is one.
func (f *File) parts(e *element, visit func(name string, child *element)) (found bool) {
	f.within(e, func(child *element) {
		_, local := xmlscan.SplitName(child.tag.Name)
		found = true
		visit(markup.Lower(local), child)
	})
	return found
}

func (f *File) author(e *element) (a Author) {
	f.parts(e, func(name string, child *element) {
		switch name {
		case "name":
			a.Name = f.word(child)
		case "email":
			a.Email = email(f.word(child))
		case "uri", "url":
			a.URL = f.ref(child, f.word(child))
		}
	})
	if a.Name == "" && a.Email == "" && a.URL.Text == "" {
		return person(f.word(e))
	}
	return a
}

package feedfile

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

// checkCase notes the names of an element and its attributes that only a forgiving reader knows.
func (e *Entry) checkCase(el *element) {
	if el.name == "" || el.space == itunesSpace {
		return
	}
	local := el.tag.Local()
	if local != el.name {
		at := xmlscan.SpanOf(el.tag.From+len("<"), el.tag.Name)
		e.miscased(at, strings.TrimSuffix(el.tag.Name, local)+el.name)
	}
	for a := range el.tag.Attrs() {
		for _, known := range knownAttrs {
			if a.Name != known && isSameName(a.Name, known) {
				e.miscased(xmlscan.SpanOf(a.From, a.Name), known)
			}
		}
	}
}

// readField reads a child of an item or of the channel.
func (e *Entry) readField(el *element) {
	e.checkCase(el)
	at := el.whole()
	switch el.field {
	case idField, guidField:
		e.readID(el)
	case titleField:
		e.offerTitle(e.readText(el), el.rank)
	case mediaTitleField:
		e.mediaTitle = cmp.Or(e.mediaTitle, e.readText(el).HTML)
	case linkField:
		e.readLink(el)
	case originalLinkField:
		url := el.word()
		if weburl.Parse(url).Host != "" {
			e.offerLink(el.ref(url), originalLink)
		}
	case commentsField:
		url := el.word()
		if strings.ContainsAny(url, "/?#") { // some feeds give their number here
			e.Comments = el.ref(url)
		}
	case textField:
		if el.rank == ownContent && el.language != el.parent.language {
			e.Language = el.language
		}
		add(e, &e.Texts, at, e.readText(el))
	case publishedField, updatedField:
		date := Date{Value: Value{el.word(), at}, IsUpdate: el.field == updatedField, rank: el.rank}
		if el.file.Format != Atom03 {
			date.Form = dateForms[el.name]
		}
		el.file.addDate(e, date)
	case authorField:
		e.offerAuthor(at, el.author(), el.rank)
	case categoryField:
		e.readCategory(el)
	case imageField:
		e.readImage(el)
	case enclosureField:
		url := cmp.Or(el.attr("url"), el.attr("resource"), el.attr("href"))
		add(e, &e.Enclosures, el.tag.Span, el.enclosure(url))
	case mediaField:
		e.readMedia(el)
	case groupField:
		e.readMediaGroup(el)
	case durationField:
		e.Duration = el.word()
	case videoField:
		id := el.word()
		if markup.MadeOf(id, markup.CodeChars) {
			e.player = youTubePlayer(id)
		}
	case ttlField:
		e.TTL = el.word()
	case languageField:
		e.Language = cmp.Or(language(el.word()), e.Language)
	case sourceField: // the feed that an Atom entry was copied from
		for inner := range el.children() {
			if inner.field == authorField {
				e.offerAuthor(at, inner.author(), el.rank)
			}
		}
	}
}

func (e *element) ref(written string) Ref {
	return Ref{Value: Value{written, e.tag.Span}, base: e.base}
}

func (e *Entry) readID(el *element) {
	id := el.word()
	if id == "" && el.unclosed {
		return
	}
	e.GUID = Value{id, el.whole()}
	e.GUIDIsPermalink = el.field == guidField && !strings.EqualFold(el.attr("isPermaLink"), "false")
	if e.GUIDIsPermalink && weburl.IsWeb(id) {
		e.offerLink(el.ref(id), guidAsLink)
	}
}

// ianaRelations may stand before the name of any relation (RFC 4287 section 4.2.7.2).
const ianaRelations = "http://www.iana.org/assignments/relation/"

func (e *Entry) readLink(el *element) {
	href, mediaType := el.attr("href"), el.attr("type")
	rel, isFull := strings.CutPrefix(markup.Lower(el.attr("rel")), ianaRelations)
	switch rel {
	case "", "alternate":
		rank := otherAlternate
		if isFull {
			rank = fullRelAlternate
		} else if el.isOwn && (mediaType == "" || strings.Contains(mediaType, "html")) {
			rank = ownLink
		}
		e.offerLink(el.ref(cmp.Or(href, el.word())), rank)
	case "enclosure":
		file := el.enclosure(href)
		file.hasFullRel = isFull
		add(e, &e.Enclosures, file.At, file)
	case "replies":
		if strings.Contains(mediaType, "html") { // any other is a feed of comments
			e.Comments = cmp.Or(e.Comments, el.ref(href))
		}
	case "related":
		e.Related = cmp.Or(e.Related, el.ref(href))
	case "self":
		// Spelled otherwise than "self", it is no base: ids are made from the links that a base resolves.
		if e == &el.file.Channel {
			el.file.Self = cmp.Or(el.file.Self, el.ref(href))
		}
	}
}

// readCategory prefers the words that are meant for people. A category of iTunes may hold narrower ones.
func (e *Entry) readCategory(el *element) {
	if el.space != itunesSpace {
		e.addCategory(el.whole(), cmp.Or(el.attr("label"), el.attr("term"), el.word()))
		return
	}
	e.addCategory(el.whole(), el.attr("text"))
	for narrower := range el.children() {
		e.addCategory(narrower.whole(), narrower.attr("text"))
	}
}

func (e *element) author() (a Author) {
	for child := range e.children() {
		switch child.local {
		case "name":
			a.Name = child.word()
		case "email":
			a.Email = email(child.word())
		case "uri", "url":
			a.URL = child.ref(child.word())
		}
	}
	if a.isEmpty() {
		return person(e.word())
	}
	return a
}

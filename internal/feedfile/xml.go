package feedfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

func (f *File) readXML() error {
	p, err := findRoot(f.Source)
	if err != nil {
		return err
	}
	f.spaces = map[string]namespace{}
	root := f.open(new(element), &p.root, nil)
	if f.Format, err = f.formatOf(root); err != nil {
		return err
	}
	root.isOwn = true
	f.Root, f.Doctype, f.start = p.root.Span, p.doctype, p.junk.To
	f.HasEntities = strings.Contains(p.doctype.In(f.Source), "<!ENTITY")
	f.hasLastTag = strings.Contains(f.Source[max(len(f.Source)-maxJunk, 0):], "</"+p.root.Name)
	f.Channel.At, f.Channel.Language = f.Root, root.language
	prefix, name := xmlscan.SplitName(p.root.Name)
	f.RootSpace = f.exactAttr(&p.root, strings.TrimSuffix("xmlns:"+prefix, ":"))
	if p.declaration.To > 0 {
		f.XMLVersion = f.exactAttr(&xmlscan.Token{Span: Span{From: p.declaration.From, To: p.declaration.To - len("?>")}}, "version")
	}
	root.name = strings.Replace(markup.Lower(name), "rdf", "RDF", 1)

	t := f.newTree(Span{From: p.root.To, To: len(f.Source)})
	if t.faults = &f.Channel; p.junk.To > 0 {
		t.syntax(p.junk, "something is written before the feed, such as a server's warning")
	}
	if innermost := t.channel(root); root.cutOff {
		end := len(strings.TrimRight(f.Source, markup.Spaces))
		t.syntax(Span{From: end, To: end}, "the file ends before </%.40s>", innermost.tag.Name)
	}
	t.afterRoot(root)
	f.checkStructure(root)
	return nil
}

// checkStructure notes what strict readers need before they look at any item.
func (f *File) checkStructure(root *element) {
	isRSS := root.name == "rss"
	switch {
	case f.Format == Atom10 && root.space != atomSpace:
		f.Channel.fault(f.Root, Unusual, `<feed> lacks xmlns="http://www.w3.org/2005/Atom"`)
	case isRSS && f.attr(root, "version") == "":
		f.Channel.fault(f.Root, Unusual, `<rss> lacks version="2.0"`)
	}
	i := slices.IndexFunc(f.items, func(item itemPlace) bool { return item.parent.field != channelField })
	if isRSS && i >= 0 && len(f.Channel.Faults) == 0 {
		f.Channel.fault(Span{From: int(f.items[i].from), To: int(f.items[i].to)}, Unusual, "<item> is not directly inside <channel>")
	}
}

// channel reads the root or an RSS channel. If the file is cut off, it returns the element in which.
func (t *tree) channel(parent *element) (innermost *element) {
	innermost = parent
	t.checkCase(&t.Channel, parent)
	t.children(parent, func(e *element) {
		switch {
		case e.field == itemField:
			t.item(e)
		case e.holdsItems() && t.channels == maxChannels:
			t.findEnd(e)
			t.Channel.fault(e.tag.Span, OverLimit, "this channel is past the limit of 100, and is left out")
		case e.holdsItems():
			t.channels++
			t.Channel.Language = cmp.Or(t.Channel.Language, e.language)
			kept := *e // its items refer to it
			e = t.channel(&kept)
		default:
			t.findEnd(e)
			t.channelField(e)
			t.keepXML(&t.Channel, e)
		}
		if e.cutOff {
			innermost = e
		}
	})
	return innermost
}

// item notes where an item is. One that is cut off is left out, or a reader would store half of it for good.
func (t *tree) item(e *element) {
	if t.children(e, t.findEnd); !e.cutOff {
		t.addItem(e.whole(), e.parent)
	}
}

// afterRoot reads the items of a second feed, or those that follow an early end tag.
func (t *tree) afterRoot(root *element) {
	told := false
	for token := t.Next(); token.Kind != xmlscan.EOF; token = t.Next() {
		isMisc := token.Kind == xmlscan.Comment || token.Kind == xmlscan.Instruction || markup.IsBlank(token.In(t.Source))
		if !isMisc && !told {
			t.syntax(token.Span, "there is more after the end of the root element")
			told = true
		}
		if token.Kind == xmlscan.Start {
			if e := t.open(&t.levels[1], &token, root); e.field == itemField {
				t.item(e)
			}
		}
	}
}

func (f *File) channelField(e *element) {
	_, local := xmlscan.SplitName(e.tag.Name)
	f.IsWordPressExport = f.IsWordPressExport || local == "wxr_version"
	if !strings.EqualFold(local, "link") || f.attr(e, "rel") != "self" {
		f.field(&f.Channel, e)
		return
	}
	f.checkCase(&f.Channel, e)
	if f.Self.URL == "" {
		f.offerSelf(f.ref(e, f.attr(e, "href")))
	}
}

func (f *File) readXMLItem(to *Entry, at Span, parent *element) {
	s := xmlscan.New(f.Source, at)
	tag := s.Next()
	item := f.open(&f.levels[parent.depth+1], &tag, parent)
	item.inner.To = at.To
	to.At, to.Language = tag.Span, item.language
	if about := f.attr(item, "about"); about != "" {
		to.GUID = Value{about, tag.Span}
	}
	f.checkCase(to, item)
	f.within(item, func(e *element) {
		if !to.onlyLinks || e.field == idField || e.field == guidField || e.field == linkField {
			f.field(to, e)
			f.keepXML(to, e)
		}
	})
	if weburl.IsWeb(to.GUID.Text) && (f.Format.IsAtom() || f.Format == RSS10) {
		to.offerLink(Ref{Value: to.GUID}, idAsLink)
	}
}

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
		date := Date{Value: Value{f.word(e), at}, Form: e.form, IsUpdate: e.field == updatedField, rank: e.rank}
		if f.Format == Atom03 {
			date.Form = W3CDTF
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
		if id := f.word(e); id != "" && ascii.MadeOf(id, ascii.CodeChars) {
			to.player = youTubePlayer(id)
		}
	case ttlField:
		to.TTL = f.word(e)
	case languageField:
		to.Language = cmp.Or(language(f.word(e)), to.Language)
	case sourceField: // the feed that an Atom entry was copied from
		f.within(e, func(inner *element) {
			if inner.field == authorField {
				to.offerAuthor(at, f.author(inner), sourceAuthor)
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

package feedfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

func (f *File) readXML() error {
	p, err := findRoot(f.Source)
	if err != nil {
		return err
	}
	f.spaces = map[string]namespace{}
	root := f.open(new(element), &p.root, nil)
	root.name, root.isOwn = rootNames[root.local], true
	f.Format = formatOf(root)
	if f.Format == "" {
		return fmt.Errorf("%w: it is RDF without the namespace of RSS 1.0", ErrNotFeed)
	}
	f.Root, f.Doctype, f.start = p.root.Span, p.doctype.Span, p.junk.To
	f.HasEntities = strings.Contains(p.doctype.Raw, "<!ENTITY")
	f.mayDeclareEntities = f.HasEntities || strings.Contains(p.doctype.Raw, "SYSTEM")
	tail := f.Source[max(len(f.Source)-maxJunk, 0):]
	f.hasLastTag = strings.LastIndex(tail, "</"+p.root.Name) >= 0 // quicker than a search from the start
	f.Channel.At, f.Channel.Language = f.Root, root.language
	prefix, _ := xmlscan.SplitName(p.root.Name)
	f.RootSpace = exactAttr(&p.root, strings.TrimSuffix("xmlns:"+prefix, ":"))
	p.declaration.Raw = strings.TrimSuffix(p.declaration.Raw, "?>")
	f.XMLVersion = exactAttr(&p.declaration, "version")

	t := f.newTree(Span{From: p.root.To, To: len(f.Source)})
	t.faults = &f.Channel
	if p.junk.To > 0 {
		t.syntax(p.junk, "something is written before the feed, such as a server's warning")
	}
	innermost := t.channel(root)
	if root.cutOff {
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
	case isRSS && root.attr("version") == "":
		f.Channel.fault(f.Root, Unusual, `<rss> lacks version="2.0"`)
	}
	i := slices.IndexFunc(f.items, func(item itemPlace) bool { return item.parent.field != channelField })
	if isRSS && i >= 0 && len(f.Channel.Faults) == 0 {
		f.Channel.fault(f.items[i].Span, Unusual, "<item> is not directly inside <channel>")
	}
}

// channel reads the root or an RSS channel.
// If the file is cut off, it returns the element in which it ends.
func (t *tree) channel(parent *element) (innermost *element) {
	innermost = parent
	t.Channel.checkCase(parent)
	for e := t.nextChild(parent); e != nil; e = t.nextChild(parent) {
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
	}
	return innermost
}

// item notes where an item is. One that is cut off is left out, or a reader would store half of it for good.
func (t *tree) item(e *element) {
	for child := t.nextChild(e); child != nil; child = t.nextChild(e) {
		t.findEnd(child)
	}
	if !e.cutOff {
		t.addItem(e.whole(), e.parent)
	}
}

// afterRoot reads the items of a second feed, or those that follow an early end tag.
func (t *tree) afterRoot(root *element) {
	isReported := false
	for token := t.Next(); token.Kind != xmlscan.EOF; token = t.Next() {
		if !isIgnorable(&token) && !isReported {
			t.syntax(token.Span, "there is more after the end of the root element")
			isReported = true
		}
		if token.Kind == xmlscan.Start {
			e := t.open(&t.levels[1], &token, root)
			if e.field == itemField {
				t.item(e)
			}
		}
	}
}

func (f *File) channelField(e *element) {
	f.IsWordPressExport = f.IsWordPressExport || e.local == "wxr_version"
	if e.local != "link" || e.attr("rel") != "self" {
		f.Channel.readField(e)
		return
	}
	f.Channel.checkCase(e)
	if f.Self.URL == "" {
		f.offerSelf(e.ref(e.attr("href")))
	}
}

func (f *File) readXMLItem(to *Entry, at itemPlace) {
	s := xmlscan.New(f.Source, at.Span)
	tag := s.Next()
	item := f.open(&f.levels[at.parent.depth+1], &tag, at.parent)
	item.inner.To = at.To
	to.At, to.Language = tag.Span, item.language
	about := item.attr("about") // RSS 1.0's id
	if about != "" {
		to.GUID = Value{about, tag.Span}
	}
	to.checkCase(item)
	for e := range item.children() {
		if !to.onlyLinks || e.field == idField || e.field == guidField || e.field == linkField {
			to.readField(e)
			f.keepXML(to, e)
		}
	}
}

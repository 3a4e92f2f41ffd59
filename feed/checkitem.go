package feed

import (
	"cmp"
	"strconv"

	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/lint"
)

func (c *checker) item(e *feedfile.Entry) {
	isAtom := c.file.Format.IsAtom()
	switch {
	case e.Title.HTML == "" && e.Body == nil:
		c.add(lint.ItemEmpty, e.At)
	case isAtom && e.Title.Tag.To == 0:
		c.add(lint.TitleMissing, e.At, "this entry")
	}
	if isAtom && len(e.Dates) == 0 {
		c.add(lint.DateMissing, e.At)
	}
	c.id(e)
	c.link(e)
	for i := range e.Enclosures {
		c.enclosure(&e.Enclosures[i])
	}
	c.common(e)
	c.texts(e)
}

func (c *checker) id(e *feedfile.Entry) {
	line, _ := c.cursor.At(e.At.From)
	id := cmp.Or(e.GUID.Text, e.Base.Link)
	switch first, isTaken := c.firstUse[id]; {
	case isTaken:
		c.add(lint.IDRepeated, cmp.Or(e.GUID.At, e.Link.At), id, strconv.Itoa(first))
		return
	case id != "":
		c.firstUse[id] = line
	}
	// In RSS a guid is optional, and every reader falls back on the link.
	needsID := c.file.Format.IsAtom() || c.file.Format == feedfile.JSONFeed || e.Link.Text == ""
	if e.GUID.Text == "" && (needsID || e.GUID.Exists()) {
		c.add(lint.IDMissing, cmp.Or(e.GUID.At, e.At), "this item")
	}
}

func (c *checker) link(e *feedfile.Entry) {
	switch link := &e.Link; {
	case link.Text == "" || e.LinkIsID:
		c.add(lint.ItemLinkMissing, e.At)
	case link.IsRelative:
		c.add(lint.ItemLinkRelative, link.At, link.Text)
	case link.URL == "" || link.IsPrivate():
		c.add(lint.ItemLinkUnusable, link.At, link.Text)
	}
}

func (c *checker) enclosure(e *feedfile.Enclosure) {
	switch {
	case e.IsExtension && e.Text == "": // Media RSS may name a player instead
	case e.IsRelative:
		c.add(lint.EnclosureRelative, e.At, e.Text)
	case e.URL == "" || e.IsPrivate():
		c.add(lint.EnclosureUnusable, e.At, e.Text)
	}
	if enclosureType(e.Type) == "" && !e.IsExtension {
		c.add(lint.EnclosureType, e.At)
	}
}

func (c *checker) date(date feedfile.Date) {
	t, fits := date.Time, date.Form.Fits(date.Text)
	switch isYearOrMonth := fits && len(date.Text) <= len("2026-12") && date.Text > "1"; {
	case isYearOrMonth:
	case t.IsZero() || t.Unix() == 0:
		c.add(lint.DateInvalid, date.At, date.Text)
	case !fits:
		c.add(lint.DateForm, date.At, date.Text, date.Form.Format(t))
	}
}

package feed

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

func (c *checker) item(e *feedfile.Entry) {
	switch {
	case e.Title.HTML == "" && e.Body == nil:
		c.add(lint.ItemEmpty, e.At)
	case c.file.Format.IsAtom() && e.Title.Tag.To == 0:
		c.add(lint.TitleMissing, e.At, "this entry")
	}
	c.updated(e, "this entry")
	c.id(e)
	c.link(e)
	for i := range e.Enclosures {
		c.enclosure(&e.Enclosures[i])
	}
	for _, text := range e.Texts {
		if text.LacksDiv {
			c.add(lint.XHTMLDiv, text.Tag)
		}
	}
	c.common(e)
	c.texts(e)
}

func (c *checker) id(e *feedfile.Entry) {
	line, _ := c.cursor.At(e.At.From)
	id := cmp.Or(e.GUID.Text, e.Base.Link)
	first, isTaken := c.firstUse[id]
	switch {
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
	// A guid that is a relative URL goes with a relative link, which has its own finding.
	isAddress := weburl.IsWeb(strings.ToLower(e.GUID.Text)) || e.GUID.Text == e.Link.Text
	if e.GUIDIsPermalink && e.GUID.Text != "" && !isAddress {
		c.add(lint.GUIDNotPermalink, e.GUID.At, e.GUID.Text)
	}
}

// updated requires of an Atom feed or entry that it says when it last changed.
func (c *checker) updated(e *feedfile.Entry, what string) {
	hasUpdate := slices.ContainsFunc(e.Dates, func(d feedfile.Date) bool { return d.IsUpdate })
	if c.file.Format.IsAtom() && !hasUpdate {
		c.add(lint.DateMissing, e.At, what)
	}
}

// maxAhead allows for posts that are scheduled, and for feeds of coming events.
const maxAhead = 366 * 24 * time.Hour

func (c *checker) date(date feedfile.Date, isOfItem bool) {
	fits := date.Form.Fits(date.Text)
	switch {
	case date.Text == "" && !isOfItem: // the feed's own date is optional
	case fits && len(date.Text) == len("2026") && date.Text > "1": // Dublin Core allows a year alone
	case date.Time.IsZero() || date.Time.Unix() == 0:
		c.add(lint.DateInvalid, date.At, date.Text)
	case isOfItem && time.Until(date.Time) > maxAhead:
		c.add(lint.DateFuture, date.At, date.Text)
	case !fits && date.ZoneInDoubt:
		c.add(lint.DateZone, date.At, date.Text)
	case !fits:
		c.add(lint.DateForm, date.At, date.Text, date.Form.Format(date.Time))
	}
}

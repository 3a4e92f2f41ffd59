package feedfile

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"
)

// Readers store ids, and show an item again if its id changes. So an id is made only from the
// sources named here, read as they always were, however much better its fields come to be read.

// ID returns the item's guid or id. Failing that it returns its link, if no other item has that
// for an id, and else a digest of what it says.
func (e *Entry) ID() string {
	if e.HasDigestID() {
		return e.digest()
	}
	return cmp.Or(e.GUID.Text, e.idLink.best())
}

// HasDigestID reports whether the item's id is made from what it says, and so changes if that is edited.
func (e *Entry) HasDigestID() bool {
	return e.GUID.Text == "" && (e.idLink.best() == "" || e.urls.file.isSharedLink(e.idLink.best()))
}

// isSharedLink reports whether several items without a guid have a link. The first call reads all links.
func (f *File) isSharedLink(link string) bool {
	if f.linkCounts == nil {
		f.linkCounts = map[string]int{}
		for _, e := range f.entries(true) {
			if e.GUID.Text == "" {
				f.linkCounts[e.idLink.best()]++
			}
		}
	}
	return f.linkCounts[link] > 1
}

func (e *Entry) digest() string {
	var body, enclosure string
	text := e.fullestText(func(t *Text) bool { return t.IsGuessed || t.shows() })
	if text != nil {
		body = text.Value
	}
	first := slices.IndexFunc(e.Enclosures, func(file Enclosure) bool { return !file.hasFullRel })
	if first >= 0 {
		enclosure = e.Enclosures[first].Text
	}
	scanned := Entry{Dates: slices.Clone(e.Dates)}
	for i, date := range e.Dates {
		scanned.Dates[i].Time = scanDate(date.Text).in(time.UTC)
	}
	date := cmp.Or(scanned.Time(false), scanned.Time(true)).Format(time.RFC3339)

	var words []byte
	for _, part := range []string{e.Title.Value, e.idLink.Text, date, body, enclosure} {
		for word := range strings.FieldsSeq(part) {
			words = append(append(words, word...), ' ')
		}
		words = append(words, '\n')
	}
	const digestSize = 12
	sum := sha256.Sum256(words)
	return "#" + hex.EncodeToString(sum[:digestSize])
}

package feed

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// fields vets what a file says, and copies it out, so that a kept item does not keep the file.
type fields struct {
	file    *feedfile.File
	origin  weburl.Parts // only the caller's word counts here: a feed may claim any URL
	authors []Author     // the feed's
}

func newFields(file *feedfile.File, from Origin) *fields {
	f := &fields{file: file, origin: weburl.Parse(from.URL)}
	f.authors = f.people(file.Channel.Authors)
	return f
}

func (f *fields) feed() *Feed {
	own := &f.file.Channel
	return &Feed{
		Format: Format(f.file.Format), Title: plain(own.Title.HTML), Link: f.link(&own.Link),
		Description: plain(html(own.Body)), Icon: f.image(own), Language: strings.Clone(own.Language),
	}
}

func (f *fields) item(e *feedfile.Entry) Item {
	item := Item{
		Title: plain(e.Title.HTML), HTML: html(e.Body), Summary: html(e.Summary),
		Base:      feedhtml.Base{Link: strings.Clone(e.Base.Link), FeedURL: e.Base.FeedURL},
		Published: e.Time(false), Updated: e.Time(true),
		Authors: f.people(e.Authors), Image: f.image(e), Language: strings.Clone(e.Language),
		Categories: distinct(e.Categories, func(html string) (name, key string) { name = plain(html); return name, name }),
		Enclosures: distinct(e.Enclosures, f.enclosure),
	}
	if item.ID = item.Base.Link; item.ID == "" || e.GUID.Text != "" {
		item.ID = strings.Clone(e.ID())
	}
	if f.mayLink(&e.Link) {
		item.Link = item.Base.Link
	}
	if e.InheritsAuthors {
		item.Authors = slices.Clone(f.authors)
	}
	return item
}

func html(t *feedfile.Text) string {
	if t == nil {
		return ""
	}
	return t.HTML
}

// maxPlain is how much is read of a title or a name. Making plain text takes several copies.
const maxPlain = 1 << 20

func plain(html string) string {
	if html == "" {
		return ""
	}
	return strings.Clone(feedhtml.Title(strings.ToValidUTF8(html[:min(len(html), maxPlain)], "")))
}

// distinct converts a list. It leaves out each member whose key is empty, or is an earlier one's.
func distinct[From, To any](list []From, convert func(From) (member To, key string)) (kept []To) {
	if len(list) == 0 {
		return nil
	}
	kept = make([]To, 0, len(list))
	seen := map[string]bool{"": true}
	for _, from := range list {
		if to, key := convert(from); !seen[key] {
			seen[key], kept = true, append(kept, to)
		}
	}
	if len(kept) == 0 {
		return nil
	}
	return kept
}

func (f *fields) mayLink(ref *feedfile.Ref) bool {
	return !ref.IsPrivate() || f.origin.Host != "" && f.origin.IsPrivate()
}

func (f *fields) link(ref *feedfile.Ref) string {
	if !f.mayLink(ref) {
		return ""
	}
	return strings.Clone(ref.URL)
}

// media vets a URL that a reader loads without a click.
func (f *fields) media(ref *feedfile.Ref) string {
	if ref.IsPrivate() {
		if u := weburl.Split(ref.URL); u.Host != f.origin.Host || u.Port != f.origin.Port {
			return ""
		}
	}
	return strings.Clone(ref.URL)
}

// image returns the first of the best pictures that may be shown.
func (f *fields) image(e *feedfile.Entry) (best string) {
	rank := -1
	for i := range e.Images {
		if image := &e.Images[i]; image.Rank > rank {
			if url := f.media(&image.Ref); url != "" {
				best, rank = url, image.Rank
			}
		}
	}
	for i := range e.Enclosures {
		if file := &e.Enclosures[i]; best == "" && strings.HasPrefix(mediaType(file.Type), "image/") {
			best = f.media(&file.Ref)
		}
	}
	return best
}

func (f *fields) people(authors []feedfile.Author) []Author {
	all := distinct(authors, func(a feedfile.Author) (Author, string) {
		author := Author{plain(a.Name), strings.Clone(a.Email), f.link(&a.URL)}
		return author, cmp.Or(author.Name, author.Email, author.URL)
	})
	// RSS has the address in author, and so the name in dc:creator.
	if len(all) == 2 && (all[0].Name == "") != (all[1].Name == "") && (all[0].Email == "") != (all[1].Email == "") {
		return []Author{{all[0].Name + all[1].Name, all[0].Email + all[1].Email, cmp.Or(all[0].URL, all[1].URL)}}
	}
	return all
}

func (f *fields) enclosure(e feedfile.Enclosure) (file Enclosure, key string) {
	file = Enclosure{URL: f.media(&e.Ref), Type: strings.Clone(enclosureType(e.Type))}
	if length, err := strconv.ParseInt(e.Length, 10, 64); err == nil && length > 0 {
		file.Length = length
	}
	return file, file.URL
}

// typeName is RFC 6838's form, less the characters that no type uses.
var typeName = regexp.MustCompile(`^[a-z][a-z-]*/[a-z0-9][a-z0-9._+-]*$`)

func enclosureType(written string) string {
	if kind := mediaType(written); len(kind) <= 255 && typeName.MatchString(kind) {
		return kind
	}
	return ""
}

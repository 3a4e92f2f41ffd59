package feedfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// JSONFeedMark is in the version of every JSON Feed. Its slashes may be escaped.
const JSONFeedMark = "jsonfeed.org"

// The keys that the reader knows, at any level. It is an error to lose the value of an essential one.
var (
	essentialKeys = strings.Fields("version feed_url items id url title content_html content_text summary")
	otherKeys     = strings.Fields(`home_page_url description icon favicon author authors language image banner_image
		date_published date_modified tags attachments name mime_type size_in_bytes duration_in_seconds external_url
		expired hubs avatar next_url user_comment`)
)

// A jsonReader reads values into an entry.
type jsonReader struct {
	*File
	to *Entry
}

// A member is a value with the place of its key.
type member struct {
	jsonValue
	key         Span
	isEssential bool
}

func (f *File) readJSON() error {
	root := readValue(f.Source, jsonStart(f.Source))
	f.Format, f.Root = JSONFeed, Span{From: root.From, To: root.From + 1}
	f.Channel.At = f.Root
	isValid := f.validateJSON()
	r, version := jsonReader{f, &f.Channel}, ""
	for key, m := range r.object(member{jsonValue: root}) {
		switch key {
		case "version":
			version = r.word(m).Text
		case "feed_url":
			f.Self = r.ref(m)
		case "home_page_url":
			f.Channel.offerLink(r.ref(m), ownLink)
		case "description":
			r.addText(m, Plain, ownSummary)
		case "icon":
			f.Channel.addImage(Image{Ref: r.ref(m), Rank: thumbnail})
		case "favicon":
			f.Channel.addImage(Image{Ref: r.ref(m), Rank: artwork})
		case "next_url", "user_comment": // unused here, but other readers refuse a feed for their types
			r.isText(m)
		case "hubs":
			r.hasType(m, '[', "an array")
		case "expired":
			if m.first != 't' && m.first != 'f' {
				r.wrongType(m, Mistyped, "true or false")
			}
		case "items":
			r.items(m)
		default:
			r.common(key, m)
		}
	}
	f.keepJSON(&f.Channel, root)
	// Damage may hide the version from the reader.
	mayHaveVersion := !isValid && strings.Contains(f.Source, JSONFeedMark) && strings.Contains(f.Source, `"version"`)
	if !strings.Contains(version, JSONFeedMark) && !mayHaveVersion {
		return fmt.Errorf("%w: it has no JSON Feed version", ErrNotFeed)
	}
	return nil
}

func (f *File) validateJSON() bool {
	var syntax *json.SyntaxError
	data := []byte(f.Source)
	if json.Valid(data) || !errors.As(json.Unmarshal(data, new(struct{})), &syntax) {
		return true
	}
	at := max(int(syntax.Offset)-1, 0)
	for at > 0 && !utf8.RuneStart(f.Source[at]) {
		at--
	}
	line, _, _ := strings.Cut(f.Source[at:], "\n")
	f.Channel.fault(Span{From: at, To: at + len(line)}, Syntax, "malformed JSON: "+syntax.Error())
	return false
}

// hasType reports whether a value begins with a character. Any other, except null, is a fault.
func (r jsonReader) hasType(m member, first byte, what string) bool {
	if m.first != first && m.isEssential {
		r.wrongType(m, Misshapen, what)
	} else if m.first != first {
		r.wrongType(m, Mistyped, what)
	}
	return m.first == first
}

// object returns the members that the reader knows, by their keys in lower case.
func (r jsonReader) object(m member) iter.Seq2[string, member] {
	return func(yield func(string, member) bool) {
		if !r.hasType(m, '{', "an object") {
			return
		}
		for key, value := range r.members(m.jsonValue) {
			written := r.jsonString(key)
			name := markup.Lower(written)
			if !slices.Contains(essentialKeys, name) && !slices.Contains(otherKeys, name) {
				continue
			}
			if name != written {
				r.to.miscased(key.Span, `"`+name+`"`)
			}
			if !yield(name, member{value, key.Span, slices.Contains(essentialKeys, name)}) {
				return
			}
		}
	}
}

// array takes a lone string or object for a list of one.
func (r jsonReader) array(m member, each func(member)) {
	if r.hasType(m, '[', "an array") {
		for v := range r.elements(m.jsonValue) {
			each(member{v, m.key, m.isEssential})
		}
	} else if m.first == '"' || m.first == '{' {
		each(m)
	}
}

// isText reports whether a value can be read as text, which a number can.
func (r jsonReader) isText(m member) bool {
	if m.first == '{' || m.first == '[' {
		return r.hasType(m, '"', "a string")
	}
	if m.first != '"' {
		r.wrongType(m, Mistyped, "a string")
	}
	return m.first == '"' || m.first == '-' || '0' <= m.first && m.first <= '9'
}

func (r jsonReader) wrongType(m member, kind FaultKind, what string) {
	if m.In(r.Source) != "null" && len(r.to.Faults) < maxFaults {
		r.to.fault(m.Span, kind, fmt.Sprintf("%.40s is not %s", cmp.Or(m.key.In(r.Source), "an item"), what))
	}
}

// integer returns a value as it is written, without any quotes.
func (r jsonReader) integer(m member) string {
	written := m.In(r.Source)
	if !ascii.MadeOf(written, ascii.Digits+"-") {
		r.wrongType(m, Mistyped, "a whole number")
	}
	return strings.TrimSuffix(strings.Trim(written, `" `), "null")
}

func (r jsonReader) word(m member) Value {
	if !r.isText(m) {
		return Value{At: m.Span}
	}
	return Value{strings.Trim(r.jsonString(m.jsonValue), markup.Spaces), m.Span}
}

func (r jsonReader) ref(m member) Ref { return Ref{Value: r.word(m)} }

func (r jsonReader) text(m member, kind Kind, rank int) Text {
	t := Text{
		Tag: m.key, At: m.Span, Kind: kind, Writing: JSONString, IsTyped: rank > ownSummary,
		rank: rank, source: r.Source,
	}
	if m.first == '"' {
		t.At = m.content()
	}
	if r.isText(m) {
		t.setValue(build(t.At.To-t.At.From, t.decode))
	}
	return t
}

func (r jsonReader) addText(m member, kind Kind, rank int) {
	if t := r.text(m, kind, rank); t.Value != "" {
		add(r.to, &r.to.Texts, m.Span, t)
	}
}

func (r jsonReader) items(m member) {
	r.array(m, func(item member) {
		item.key = (Span{})
		if !item.cutOff && r.hasType(item, '{', "an object") {
			r.addItem(item.Span, nil)
		}
	})
}

// common reads what both a feed and an item have.
func (r jsonReader) common(key string, m member) {
	switch key {
	case "title":
		r.to.offerTitle(r.text(m, HTML, 0), 1)
	case "language":
		r.to.Language = language(r.word(m).Text)
	case "authors":
		r.array(m, func(one member) { r.author(one, ownAuthor) })
	case "author": // version 1.0
		r.author(m, otherAuthor)
		if m.first == '"' {
			r.to.offerAuthor(m.Span, person(r.word(m).Text), otherAuthor)
		}
	}
}

func (r jsonReader) author(m member, rank int) {
	var a Author
	for key, field := range r.object(m) {
		switch key {
		case "name":
			a.Name = r.word(field).Text
		case "avatar":
			r.isText(field)
		case "url":
			a.URL = r.ref(field)
			if strings.HasPrefix(a.URL.Text, "mailto:") {
				a.Email = email(a.URL.Text)
			}
		}
	}
	r.to.offerAuthor(m.Span, a, rank)
}

func (f *File) readJSONItem(to *Entry, at Span) {
	r := jsonReader{f, to}
	to.At = Span{From: at.From, To: at.From + 1}
	item := jsonValue{Span: at, first: '{'}
	f.keepJSON(to, item)
	var link Ref
	for key, m := range r.object(member{jsonValue: item}) {
		switch key {
		case "id":
			to.GUID = r.word(m)
		case "url":
			link = r.ref(m)
		case "external_url":
			to.Related = r.ref(m)
		case "content_html":
			r.addText(m, HTML, ownContent)
		case "content_text":
			r.addText(m, Plain, otherContent)
		case "summary":
			r.addText(m, Plain, ownSummary)
		case "date_published", "date_modified":
			if m.first != 'n' {
				f.addDate(to, Date{Value: r.word(m), Form: RFC3339, IsUpdate: key == "date_modified"})
			}
		case "image":
			to.addImage(Image{Ref: r.ref(m), Rank: thumbnail})
		case "banner_image":
			to.addImage(Image{Ref: r.ref(m), Rank: artwork})
		case "tags":
			r.array(m, func(tag member) {
				if r.hasType(tag, '"', "a string") {
					to.addCategory(tag.Span, r.word(tag).Text)
				}
			})
		case "attachments":
			r.array(m, r.attachment)
		default:
			r.common(key, m)
		}
	}
	to.offerLink(link, ownLink)
	if weburl.IsWeb(to.GUID.Text) {
		to.offerLink(Ref{Value: to.GUID}, idAsLink)
	}
}

func (r jsonReader) attachment(m member) {
	file := Enclosure{Ref: Ref{Value: Value{At: m.Span}}}
	for key, field := range r.object(m) {
		switch key {
		case "url":
			file.Ref = r.ref(field)
		case "mime_type":
			file.Type = r.word(field).Text
		case "size_in_bytes":
			file.Length = r.integer(field)
		case "duration_in_seconds":
			file.Duration = r.integer(field)
		case "title":
			file.Description = r.word(field).Text
		}
	}
	if m.first == '{' {
		add(r.to, &r.to.Enclosures, m.Span, file)
	}
}

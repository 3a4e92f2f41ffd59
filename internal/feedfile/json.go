package feedfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

// JSONFeedMark is in the version of every JSON Feed. Its slashes may be escaped.
const JSONFeedMark = "jsonfeed.org"

var (
	// knownKeys are those that the reader knows, at any level.
	knownKeys = markup.Set(`version feed_url items id url title content_html content_text summary
		home_page_url description icon favicon author authors language image banner_image
		date_published date_modified tags attachments name mime_type size_in_bytes duration_in_seconds external_url
		expired hubs avatar next_url user_comment`)
	// It is an error to lose the value of one of the essentialKeys.
	essentialKeys = markup.Set("version feed_url items id url title content_html content_text summary")
)

// jsonTypes names the types that a value can be asked to have, by the character that begins it.
var jsonTypes = map[byte]string{'"': "a string", '[': "an array", '{': "an object"}

// A jsonReader reads values into an entry.
type jsonReader struct {
	*File
	to *Entry
}

func (f *File) readJSON() error {
	root := readValue(f.Source, jsonStart(f.Source))
	f.Format, f.Root = JSONFeed, xmlscan.SpanOf(root.From, "{")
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
			r.hasType(m, '[')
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

// validateJSON reports whether the file is valid, and notes the first place where it is not.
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
	f.Channel.fault(xmlscan.SpanOf(at, line), Syntax, "malformed JSON: "+syntax.Error())
	return false
}

// hasType reports whether a value is of one of the jsonTypes. Any other, except null, is a fault.
func (r jsonReader) hasType(m member, first byte) bool {
	if m.first == first {
		return true
	}
	// A number or a word in place of a string is no loss. A member without a key is an item.
	isEssential := m.key.raw == "" || essentialKeys[markup.Lower(r.jsonString(m.key))]
	if isEssential && (first != '"' || m.isCompound()) {
		r.wrongType(m, Misshapen, jsonTypes[first])
	} else {
		r.wrongType(m, Mistyped, jsonTypes[first])
	}
	return false
}

// object returns the members of an object, by their keys in lower case.
func (r jsonReader) object(m member) iter.Seq2[string, member] {
	return func(yield func(string, member) bool) {
		if !r.hasType(m, '{') {
			return
		}
		for child := range r.members(m.jsonValue) {
			written := r.jsonString(child.key)
			name := markup.Lower(written)
			if name != written && knownKeys[name] {
				r.to.miscased(child.key.Span, `"`+name+`"`)
			}
			if !yield(name, child) {
				return
			}
		}
	}
}

// array gives each value the key of the array. It takes a lone string or object for a list of one.
func (r jsonReader) array(m member, each func(member)) {
	if r.hasType(m, '[') {
		for v := range r.members(m.jsonValue) {
			each(member{v.jsonValue, m.key})
		}
	} else if m.first == '"' || m.first == '{' {
		each(m)
	}
}

// isText reports whether a value can be read as text, which a number can.
func (r jsonReader) isText(m member) bool {
	return r.hasType(m, '"') || m.first == '-' || '0' <= m.first && m.first <= '9'
}

func (r jsonReader) wrongType(m member, kind FaultKind, what string) {
	if m.raw != "null" && len(r.to.Faults) < maxFaults {
		r.to.fault(m.Span, kind, fmt.Sprintf("%.40s is not %s", cmp.Or(m.key.raw, "an item"), what))
	}
}

// integer returns a value as it is written, without any quotes.
func (r jsonReader) integer(m member) string {
	if !markup.MadeOf(m.raw, markup.Digits+"-") {
		r.wrongType(m, Mistyped, "a whole number")
	}
	return strings.TrimSuffix(strings.Trim(m.raw, `" `), "null")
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
		Tag: m.key.Span, At: m.content(), Kind: kind, Writing: JSONString, IsTyped: rank > ownSummary,
		rank: rank, source: r.Source,
	}
	if r.isText(m) {
		t.setValue(t.decoded())
	}
	return t
}

func (r jsonReader) addText(m member, kind Kind, rank int) {
	t := r.text(m, kind, rank)
	if t.Value != "" {
		add(r.to, &r.to.Texts, m.Span, t)
	}
}

func (r jsonReader) items(m member) {
	r.array(m, func(item member) {
		item.key = jsonValue{} // so that a fault speaks of an item, and not of the array
		if !item.cutOff && r.hasType(item, '{') {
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
	to.At = xmlscan.SpanOf(at.From, "{")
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
				if r.hasType(tag, '"') {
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

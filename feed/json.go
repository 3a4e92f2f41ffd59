package feed

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

// jsonFeedMark is in the version of every JSON Feed. Its slashes may be escaped.
const jsonFeedMark = "jsonfeed.org"

var errNoVersion = fmt.Errorf("%w: it has no JSON Feed version", ErrNotFeed)

// jsonStart allows for what people paste before JSON, so that the error can name it.
var jsonStart = regexp.MustCompile("^\\s*((//|/\\*|```)[^{<]*)?\\{")

// jsonReader walks a JSON Feed by tokens, so that it knows where each value is.
type jsonReader struct {
	*document
	decoder *json.Decoder
}

func (d *document) readJSON() error {
	if !strings.Contains(d.source, jsonFeedMark) {
		return errNoVersion
	}
	r := jsonReader{d, json.NewDecoder(strings.NewReader(d.source))}
	var version string
	_, err := r.object(func(key string) (err error) {
		switch key {
		case "version":
			version, _, err = r.word()
		case "feed_url":
			d.url, _, err = r.word()
		case "title":
			d.title, err = r.text(false)
		case "items":
			err = r.items()
		default:
			_, err = r.value()
		}
		return err
	})
	if !strings.Contains(version, jsonFeedMark) && (err == nil || !strings.Contains(d.source, `"version"`)) {
		return errNoVersion
	}
	if d.format = JSONFeed; err != nil || strings.TrimSpace(d.source[r.decoder.InputOffset():]) != "" {
		r.tell(err)
	}
	return nil
}

// tell asks a second, whole parse for the place: the decoder's offsets leave its tokens out.
func (r jsonReader) tell(err error) {
	at := int(r.decoder.InputOffset())
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal([]byte(r.source), new(struct{})), &syntax) {
		at, err = max(int(syntax.Offset)-1, 0), syntax
	}
	r.fault(at, fmt.Sprint("malformed JSON: ", err))
}

// next returns where the next value begins.
func (r jsonReader) next() int {
	rest := r.source[r.decoder.InputOffset():]
	return len(r.source) - len(strings.TrimLeft(rest, " \t\r\n,:"))
}

func (r jsonReader) value() (span, error) {
	from := r.next()
	err := r.decoder.Decode(new(skipped))
	return span{from, int(r.decoder.InputOffset())}, err
}

type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }

// within calls each for every member of the next value if that begins with open, and skips it otherwise.
func (r jsonReader) within(open string, each func() error) (fits bool, err error) {
	if !strings.HasPrefix(r.source[r.next():], open) {
		_, err = r.value()
		return false, err
	}
	for _, err = r.decoder.Token(); err == nil && r.decoder.More(); {
		err = each()
	}
	if err == nil {
		_, err = r.decoder.Token()
	}
	return true, err
}

func (r jsonReader) object(field func(key string) error) (isObject bool, err error) {
	return r.within("{", func() error {
		key, err := r.decoder.Token()
		if err != nil {
			return err
		}
		name, _ := key.(string)
		return field(strings.ToLower(name))
	})
}

func (r jsonReader) items() error {
	at := r.next()
	isList, err := r.within("[", r.item)
	if !isList && err == nil && !strings.HasPrefix(r.source[at:], "null") {
		r.fault(at, `"items" is not an array`)
	}
	return err
}

func (r jsonReader) item() error {
	e := entry{at: span{r.next(), r.next() + 1}}
	var html, plain, summary text
	isObject, err := r.object(func(key string) (err error) {
		switch key {
		case "id":
			e.id, _, err = r.word()
		case "url":
			e.link, e.linkAt, err = r.word()
		case "title":
			e.title, err = r.text(false)
		case "content_html":
			html, err = r.text(false)
		case "content_text":
			plain, err = r.text(true)
		case "summary":
			summary, err = r.text(true)
		default:
			_, err = r.value()
		}
		return err
	})
	switch {
	case err != nil:
	case !isObject:
		r.fault(e.at.from, "an item is not an object")
	default:
		e.body = *cmp.Or(html.orNil(), plain.orNil(), &summary)
		err = r.addEntry(e)
	}
	return err
}

func (t *text) orNil() *text {
	if t.isBlank() {
		return nil
	}
	return t
}

func (r jsonReader) word() (string, span, error) {
	from := r.next()
	t, err := r.text(false)
	return t.value, span{from, int(r.decoder.InputOffset())}, err
}

// text reads a string, or a number as it is written.
func (r jsonReader) text(isPlain bool) (text, error) {
	at, err := r.value()
	if err != nil {
		return text{}, err
	}
	b := textBuilder{doc: r.document, isPlain: isPlain}
	switch raw := r.source[at.from:at.to]; raw[0] {
	case '"':
		var decoded string
		err = json.Unmarshal([]byte(raw), &decoded)
		addAligned(&b, decoded, raw[1:len(raw)-1], at.from+1)
	case '{', '[':
		r.fault(at.from, "a string is needed here")
	case 'n', 't', 'f':
	default:
		b.copy(at)
	}
	return b.text(), err
}

// addAligned adds a decoded string in pieces, each with its place in the raw one.
func addAligned(b *textBuilder, decoded, raw string, at int) {
	for {
		n := strings.IndexByte(raw, '\\')
		if n < 0 {
			b.add(decoded, at)
			return
		}
		r, size := utf8.DecodeRuneInString(decoded[n:])
		b.add(decoded[:n], at)
		b.add(decoded[n:n+size], at+n)
		escape := len(`\n`)
		if r > 0xffff {
			escape = len(`\ud83d\ude00`)
		} else if raw[n+1] == 'u' {
			escape = len(`\u00e9`)
		}
		decoded, raw, at = decoded[n+size:], raw[n+escape:], at+n+escape
	}
}

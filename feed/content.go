package feed

import (
	"encoding/base64"
	"encoding/xml"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A contentKind is how an XML element holds its text.
type contentKind uint8

const (
	asHTML  contentKind = iota // escaped, in CDATA, or pasted in as elements
	asPlain                    // to be shown as it is
	asXHTML
	asOther // not text
)

// atomKind reads the type and mode of an Atom text construct.
func atomKind(e *element) contentKind {
	kind, _, _ := strings.Cut(markup.Lower(e.attr("type")), ";")
	switch kind = strings.TrimSpace(kind); {
	case kind == "html", kind == "text/html":
		return asHTML
	case kind == "xhtml", kind == "application/xhtml+xml":
		if mode := markup.Lower(e.attr("mode")); mode == "escaped" || mode == "base64" {
			return asHTML
		}
		return asXHTML
	case kind == "", kind == "text", strings.HasPrefix(kind, "text/"):
		return asPlain
	}
	return asOther
}

// A piece is a token inside a text element.
type piece struct {
	at      span
	kind    markup.Kind
	prefix  int32 // the length of a tag's prefix, with its colon
	depth   int32
	tag     markup.Tag
	isCDATA bool
}

// text reads e to its end, as HTML.
func (r *xmlReader) text(e *element, kind contentKind) (text, error) {
	pieces, hasElements, err := r.pieces(e)
	if err != nil || kind == asOther {
		return text{}, err
	}
	isBase64 := strings.EqualFold(e.attr("mode"), "base64")
	b := textBuilder{doc: r.document, isPlain: kind == asPlain && !hasElements && !isBase64}
	b.value.Grow(r.at.from - e.at.to)
	if kind == asXHTML {
		pieces = r.withoutWrapper(pieces)
	}
	for _, p := range pieces {
		switch {
		case p.kind != markup.Text:
			r.copyTag(&b, p)
		case p.isCDATA:
			// Some generators call CDATA-wrapped HTML xhtml. Real XHTML has elements.
			b.isPlain = b.isPlain || kind == asXHTML && hasElements
			b.copy(p.at)
			b.isPlain = b.isPlain && !hasElements
		case hasElements || kind == asXHTML:
			b.copy(p.at) // HTML reads references as XML does
		default:
			r.addUnescaped(&b, p.at)
		}
	}
	if isBase64 {
		return r.fromBase64(b.text().value, e, kind), nil
	}
	return b.text(), nil
}

func (r *xmlReader) pieces(e *element) (pieces []piece, hasElements bool, err error) {
	const open, end = "<![CDATA[", "]]>"
	err = r.content(e, func(token xml.Token, depth int) {
		p := piece{at: r.at, kind: markup.Text, depth: int32(depth)}
		var name xml.Name
		switch token := token.(type) {
		case xml.StartElement:
			p.kind, name, hasElements = markup.Start, token.Name, true
		case xml.EndElement:
			p.kind, name = markup.End, token.Name
		default:
			if p.isCDATA = strings.HasPrefix(r.source[p.at.from:], open); p.isCDATA {
				p.at = span{p.at.from + len(open), p.at.to - len(end)}
			}
		}
		if p.tag = markup.Lookup(name.Local); name.Space != "" {
			p.prefix = int32(len(name.Space) + 1)
		}
		if p.kind == markup.End && p.at.from == p.at.to {
			p.at = pieces[len(pieces)-1].at // the end of <a/> has only that tag to stand for it
		}
		pieces = append(pieces, p)
	})
	return pieces, hasElements, err
}

// withoutWrapper removes the div that Atom puts around XHTML, unless it gives a direction.
func (r *xmlReader) withoutWrapper(pieces []piece) []piece {
	var top []int
	for i, p := range pieces {
		if p.depth == 0 && !markup.IsBlank(r.source[p.at.from:p.at.to]) {
			if top = append(top, i); len(top) > 2 {
				return pieces
			}
		}
	}
	if len(top) != 2 {
		return pieces
	}
	div := pieces[top[0]]
	if div.kind != markup.Start || div.tag != markup.Div || pieces[top[1]].kind != markup.End ||
		strings.Contains(r.source[div.at.from:div.at.to], "dir=") {
		return pieces
	}
	return pieces[top[0]+1 : top[1]]
}

// copyTag writes an XML tag as HTML, which knows no prefixes, and ignores the slash in <a/>.
func (r *xmlReader) copyTag(b *textBuilder, p piece) {
	tag := r.source[p.at.from:p.at.to]
	rest := strings.TrimPrefix(tag[1:], "/")[p.prefix:]
	switch {
	case p.kind == markup.Start:
		b.addHTML("<", p.at.from)
		if open, isEmpty := strings.CutSuffix(rest, "/>"); isEmpty {
			b.addHTML(open+">", p.at.to-len(rest))
		} else {
			b.addHTML(rest, p.at.to-len(rest))
		}
	case !p.tag.IsVoid():
		b.addHTML("</"+rest[:strings.IndexAny(rest, markup.Spaces+"/>")]+">", p.at.from)
	}
}

func (r *xmlReader) addUnescaped(b *textBuilder, s span) {
	unescape(r.source[s.from:s.to], func(piece string, at int) { b.add(piece, s.from+at) })
}

// fromBase64 has no place in the file for a decoded byte, so all of them are at the element.
func (r *xmlReader) fromBase64(encoded string, e *element, kind contentKind) text {
	decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(encoded), ""), "="))
	if err != nil {
		r.fault(e.at.from, "the content of <"+qualified(e.Name)+"> is not base64")
		return text{}
	}
	b := textBuilder{doc: &document{}, isPlain: kind == asPlain}
	b.add(strings.ToValidUTF8(string(decoded), replacement), 0)
	t := b.text()
	t.marks = []mark{{0, int32(e.at.from)}, {int32(len(t.value)) + 1, int32(e.at.from)}}
	return t
}

// word reads an element that holds an id or a URL.
func (r *xmlReader) word(e *element) (string, error) {
	t, err := r.text(e, asHTML)
	return t.value, err
}

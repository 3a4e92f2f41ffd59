package feedfile

import (
	"encoding/base64"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

// text reads the content of an element as a title, a body or a summary.
func (f *File) text(to *Entry, e *element) Text {
	t := f.newText(e, f.kindOf(e))
	t.IsTyped = f.attr(e, "type") != ""
	if t.Kind == Other {
		return t
	}
	if t.Kind == XHTML && e.space != xhtmlSpace && f.Format != Atom03 {
		div, _ := wrapper(f.Source, t.At)
		t.LacksDiv = div.To == 0 && !markup.IsBlank(t.At.In(f.Source))
		if strings.Contains(div.In(f.Source), "xml:base") {
			scanner := xmlscan.New(f.Source, div)
			scope := element{tag: scanner.Next(), base: t.base}
			f.readScope(&scope)
			t.base = scope.base
		}
	}
	value := build(e.inner.To-e.inner.From, t.decode)
	if strings.EqualFold(f.attr(e, "mode"), "base64") {
		decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Map(dropSpace, value), "="))
		if err != nil {
			to.fault(t.Tag, Misshapen, "the content of <"+e.name+"> is not base64")
			decoded = nil
		}
		t.Writing, value = Base64, strings.ToValidUTF8(string(decoded), replacement)
	}
	if t.Kind == Plain && !t.IsTyped && e.field == textField && e.space != mediaSpace && isPlainlyHTML(value) {
		t.Kind, t.IsGuessed = HTML, true
	}
	t.setValue(value)
	return t
}

func dropSpace(r rune) rune {
	if unicode.IsSpace(r) {
		return -1
	}
	return r
}

// word reads an element that holds an id, a URL, a name or a date.
func (f *File) word(e *element) string {
	value := e.inner.In(f.Source)
	if strings.ContainsAny(value, "<&") {
		t := f.newText(e, HTML)
		value = build(len(value), func(emit emitter) { t.decodeXML(false, emit) })
	}
	return strings.Trim(value, markup.Spaces)
}

func (f *File) newText(e *element, kind Kind) Text {
	t := Text{Tag: e.tag.Span, At: e.inner, Kind: kind, base: e.base, rank: e.rank, source: f.Source}
	s := xmlscan.New(f.Source, e.inner)
	for token := s.Next(); token.Kind != xmlscan.EOF && t.Writing != Inline; token = s.Next() {
		switch token.Kind {
		case xmlscan.CDATA:
			t.Writing = CDATA
		case xmlscan.Start:
			t.Writing = Inline
		}
	}
	if t.Writing == Inline && (kind == Plain || kind == Untagged) {
		t.Kind = HTML
	}
	return t
}

func (f *File) kindOf(e *element) Kind {
	switch {
	case e.isOwn && f.Format.IsAtom(), e.space == atomSpace:
		return atomKind(markup.Lower(f.attr(e, "type")), markup.Lower(f.attr(e, "mode")))
	case e.space == xhtmlSpace:
		return XHTML
	case e.space == mediaSpace && f.attr(e, "type") != "html":
		return Plain
	case e.field == textField && e.space != mediaSpace:
		return Untagged
	}
	return HTML
}

// atomKind reads the type and mode of an Atom text construct.
func atomKind(kind, mode string) Kind {
	kind, _, _ = strings.Cut(kind, ";")
	kind = strings.TrimSpace(kind)
	switch {
	case kind == "html", kind == "text/html":
		return HTML
	case kind == "xhtml", kind == "application/xhtml+xml":
		if mode == "escaped" || mode == "base64" {
			return HTML
		}
		return XHTML
	case kind == "", kind == "text", kind == "plain", strings.HasPrefix(kind, "text/"):
		return Plain
	}
	return Other
}

// decodeXML gives the pieces of an element's content. Where that has elements, it is copied
// with its references, which HTML reads as XML does.
func (t *Text) decodeXML(joinSurrogates bool, emit emitter) {
	isXHTML, part := t.Kind == XHTML, t.At
	if isXHTML {
		// The div is no part of the text, unless it gives a direction.
		div, inner := wrapper(t.source, part)
		if div.To > 0 && !strings.Contains(div.In(t.source), "dir=") {
			part = inner
		}
	}
	s := xmlscan.New(t.source, part)
	for token := s.Next(); token.Kind != xmlscan.EOF; token = s.Next() {
		content := token.Span
		switch token.Kind {
		case xmlscan.Start, xmlscan.End:
			copyTag(t.source, &token, emit)
		case xmlscan.CDATA:
			// Some generators call CDATA-wrapped HTML xhtml. Real XHTML has elements.
			content = token.Content()
			if isXHTML && t.Writing == Inline {
				emit(string(markup.AppendEscaped(nil, content.In(t.source))), content.From, content.To)
			} else {
				emit(content.In(t.source), content.From, content.To)
			}
		case xmlscan.Text:
			if t.Writing != Inline && !isXHTML {
				unescape(t.source, content, joinSurrogates, emit)
				continue
			}
			if token.Unclosed { // HTML would take it for a tag, and lose what follows
				emit("&lt;", content.From, content.From+1)
				content.From++
			}
			emit(content.In(t.source), content.From, content.To)
		}
	}
}

// wrapper returns the start tag and the content of the div that Atom puts around XHTML.
// Both are empty if anything stands outside it.
func wrapper(source string, whole Span) (div, inner Span) {
	s, depth := xmlscan.New(source, whole), 0
	for token := s.Next(); token.Kind != xmlscan.EOF; token = s.Next() {
		_, local := xmlscan.SplitName(token.Name)
		isDiv := strings.EqualFold(local, "div")
		switch {
		case depth > 0 && isDiv && token.Kind == xmlscan.End:
			depth--
			inner.To = token.From
		case depth > 0, token.Kind == xmlscan.Comment, markup.IsBlank(token.In(source)):
		case div.To == 0 && isDiv && token.Kind == xmlscan.Start:
			div, inner = token.Span, Span{From: token.To, To: token.To}
		default:
			return Span{}, Span{}
		}
		if isDiv && token.Kind == xmlscan.Start && !token.Empty {
			depth++
		}
	}
	if depth > 0 {
		return Span{}, Span{}
	}
	return div, inner
}

// copyTag writes an XML tag as HTML, which knows no prefixes, and ignores the slash in <a/>.
func copyTag(source string, t *xmlscan.Token, emit emitter) {
	_, name := xmlscan.SplitName(t.Name)
	if t.Kind == xmlscan.Start {
		from, to := t.From+len("<")+len(t.Name)-len(name), t.To
		if t.Empty {
			to -= len("/>")
		}
		emit("<", t.From, t.From+1)
		emit(source[from:to], from, to)
		if !t.Empty {
			return
		}
		emit(">", to, t.To)
	}
	if !markup.Lookup(name).IsVoid() {
		from := t.From
		if t.Empty {
			from = t.To
		}
		emit("</"+name+">", from, t.To)
	}
}

// unescaped returns what [unescape] gives for the whole of s.
func unescaped(s string, joinSurrogates bool) string {
	if !strings.Contains(s, "&") {
		return s
	}
	return build(len(s), func(emit emitter) { unescape(s, Span{To: len(s)}, joinSurrogates, emit) })
}

// unescape decodes references. It knows HTML's names, and takes an ampersand that begins none as itself.
// Programs that count in UTF-16 write an emoji as two references. An id keeps them apart, as it was stored.
func unescape(source string, part Span, joinSurrogates bool, emit emitter) {
	source = source[:part.To]
	for at := part.From; at < part.To; {
		n := strings.IndexByte(source[at:], '&')
		if n < 0 {
			emit(source[at:], at, part.To)
			return
		}
		if n > 0 {
			emit(source[at:at+n], at, at+n)
			at += n
		}
		decoded, size := reference(source[at:], joinSurrogates)
		emit(decoded, at, at+size)
		at += size
	}
}

// reference decodes what follows the ampersand that s begins with, and says how much it read.
func reference(s string, joinSurrogates bool) (decoded string, size int) {
	switch { // escaped HTML is full of these
	case strings.HasPrefix(s, "&lt;"):
		return "<", len("&lt;")
	case strings.HasPrefix(s, "&gt;"):
		return ">", len("&gt;")
	}
	first := upToSemicolon(s)
	decoded, ok := markup.DecodeReference(first)
	if !ok {
		return "&", 1
	}
	if decoded == replacement && joinSurrogates {
		second := upToSemicolon(s[len(first):])
		high, _ := xmlscan.Number(strings.Trim(first, "&;"))
		low, _ := xmlscan.Number(strings.Trim(second, "&;"))
		r := utf16.DecodeRune(high, low)
		if r != unicode.ReplacementChar && second[0] == '&' {
			return string(r), len(first) + len(second)
		}
	}
	return decoded, len(first)
}

func upToSemicolon(s string) string {
	const longestReference = 34
	return s[:1+strings.IndexByte(s[:min(longestReference, len(s))], ';')]
}

package feedfile

import (
	"encoding/base64"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

// readText reads the content of an element as a title, a body or a summary.
func (e *Entry) readText(el *element) Text {
	t := el.newText(el.kind())
	t.IsTyped = el.attr("type") != ""
	if t.Kind == Other {
		return t
	}
	if t.Kind == XHTML && el.space != xhtmlSpace && el.file.Format != Atom03 {
		div, _ := t.wrapper()
		t.LacksDiv = div.To == 0 && !markup.IsBlank(t.At.In(t.source))
		t.base = el.file.open(new(element), &div, el).base // the div may have an xml:base
	}
	value := t.decoded()
	if strings.EqualFold(el.attr("mode"), "base64") {
		encoded := strings.Join(strings.Fields(value), "")
		decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
		if err != nil {
			e.fault(t.Tag, Misshapen, "the content of <"+el.name+"> is not base64")
			decoded = nil
		}
		t.Writing, value = Base64, strings.ToValidUTF8(string(decoded), replacement)
	}
	if t.Kind == Plain && !t.IsTyped && el.field == textField && el.space != mediaSpace && isPlainlyHTML(value) {
		t.Kind, t.IsGuessed = HTML, true
	}
	t.setValue(value)
	return t
}

// word reads an element that holds an id, a URL, a name or a date. It joins no surrogates, since ids
// were stored so.
func (e *element) word() string {
	value := e.inner.In(e.file.Source)
	if strings.Contains(value, "<") || strings.Contains(value, "&") {
		t := e.newText(HTML)
		value = build(len(value), func(emit emitter) { t.decodeXML(reference, emit) })
	}
	return strings.Trim(value, markup.Spaces)
}

// newText finds how the content is written. It does not decode it yet.
func (e *element) newText(kind Kind) Text {
	t := Text{
		Tag: e.tag.Span, At: e.inner, Kind: kind,
		base: e.base, rank: e.rank, source: e.file.Source, hasDTD: e.file.mayDeclareEntities,
	}
	for token := range xmlscan.Tokens(t.source, t.At) {
		if token.Kind == xmlscan.Start {
			t.Writing = Inline
			break
		}
		if token.Kind == xmlscan.CDATA {
			t.Writing = CDATA
		}
	}
	if t.Writing == Inline && (kind == Plain || kind == Untagged) {
		t.Kind = HTML
	}
	return t
}

func (e *element) kind() Kind {
	switch {
	case e.isOwn && e.file.Format.IsAtom(), e.space == atomSpace:
		return atomKind(markup.Lower(e.attr("type")), markup.Lower(e.attr("mode")))
	case e.space == xhtmlSpace:
		return XHTML
	case e.space == mediaSpace && e.attr("type") != "html":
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
func (t *Text) decodeXML(reference replacer, emit emitter) {
	isXHTML, part := t.Kind == XHTML, t.At
	if isXHTML {
		// The div is no part of the text, unless it gives a direction.
		div, inner := t.wrapper()
		if div.To > 0 && !strings.Contains(div.Raw, "dir=") {
			part = inner
		}
	}
	for token := range xmlscan.Tokens(t.source, part) {
		content := token.Span
		switch token.Kind {
		case xmlscan.Start, xmlscan.End:
			copyTag(&token, emit)
		case xmlscan.CDATA:
			// Some generators call CDATA-wrapped HTML xhtml. Real XHTML has elements.
			content = token.Content()
			piece := content.In(t.source)
			if isXHTML && t.Writing == Inline {
				piece = string(markup.AppendEscaped(nil, piece))
			}
			emit(piece, content.From, content.To)
		case xmlscan.Text:
			if t.Writing != Inline && !isXHTML {
				replaceEach(t.source, content, "&", reference, emit)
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
func (t *Text) wrapper() (div xmlscan.Token, inner Span) {
	depth := 0
	for token := range xmlscan.Tokens(t.source, t.At) {
		isDiv := isSameName(token.Local(), "div")
		switch {
		case depth > 0 && isDiv && token.Kind == xmlscan.End:
			depth--
			inner.To = token.From
		case depth > 0, token.Kind == xmlscan.Comment, markup.IsBlank(token.Raw):
		case div.To == 0 && isDiv && token.Kind == xmlscan.Start:
			div, inner = token, Span{From: token.To, To: token.To}
		default:
			return xmlscan.Token{}, Span{}
		}
		if isDiv && token.Kind == xmlscan.Start && !token.Empty {
			depth++
		}
	}
	if depth > 0 {
		return xmlscan.Token{}, Span{}
	}
	return div, inner
}

// copyTag writes an XML tag as HTML, which knows no prefixes, and ignores the slash in <a/>.
func copyTag(t *xmlscan.Token, emit emitter) {
	name, endTagAt := t.Local(), t.From
	if t.Kind == xmlscan.Start {
		rest := t.Raw[len("<")+len(t.Name)-len(name):]
		from := t.To - len(rest)
		emit("<", t.From, t.From+1)
		if !t.Empty {
			emit(rest, from, t.To)
			return
		}
		slash := t.To - len("/>")
		emit(rest[:slash-from], from, slash)
		emit(">", slash, t.To)
		endTagAt = t.To
	}
	if !markup.Lookup(name).IsVoid() {
		emit("</"+name+">", endTagAt, t.To)
	}
}

// reference is the replacer for an ampersand. It knows HTML's names, and takes an ampersand that
// begins no reference as itself.
func reference(s string) (decoded string, size int) {
	switch { // escaped HTML is full of these
	case strings.HasPrefix(s, "&lt;"):
		return "<", len("&lt;")
	case strings.HasPrefix(s, "&gt;"):
		return ">", len("&gt;")
	}
	written := upToSemicolon(s)
	decoded, ok := markup.DecodeReference(written)
	if !ok {
		return "&", 1
	}
	return decoded, len(written)
}

// referenceOrPair is [reference], and also reads an emoji that a program which counts in UTF-16 wrote as two.
func referenceOrPair(s string) (decoded string, size int) {
	decoded, size = reference(s)
	if decoded != replacement {
		return decoded, size
	}
	second := upToSemicolon(s[size:])
	high, _ := xmlscan.Number(strings.Trim(s[:size], "&;"))
	low, _ := xmlscan.Number(strings.Trim(second, "&;"))
	r := utf16.DecodeRune(high, low)
	if r == unicode.ReplacementChar || second[0] != '&' {
		return decoded, size
	}
	return string(r), size + len(second)
}

func upToSemicolon(s string) string {
	const longestReference = 34
	return s[:1+strings.IndexByte(s[:min(longestReference, len(s))], ';')]
}

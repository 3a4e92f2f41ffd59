package fix

import (
	"encoding/base64"
	"encoding/json"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

// A writer puts HTML into a file in the way that the text it replaces was written.
type writer struct {
	file    *feedfile.File
	hasCRLF bool
	// spellable says which characters beyond ASCII may be written as themselves. It is nil if all may.
	spellable map[rune]bool
}

func newWriter(file *feedfile.File) *writer {
	firstLine, _, _ := strings.Cut(file.Source, "\n")
	w := &writer{file: file, hasCRLF: strings.HasSuffix(firstLine, "\r")}
	if file.Name == "utf-8" || file.IsUTF16() {
		return w
	}
	// Only those that the file has are safe. To a browser "us-ascii" and "iso-8859-1" are
	// windows-1252, but an XML parser takes them at their word.
	w.spellable = map[rune]bool{}
	for _, r := range file.Source {
		if _, isKnown := w.spellable[r]; r >= utf8.RuneSelf && !isKnown {
			_, err := file.Encoding.NewEncoder().String(string(r))
			w.spellable[r] = err == nil
		}
	}
	return w
}

var xmlEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func (w *writer) write(t *feedfile.Text, html string) (edit, error) {
	if t.Writing == feedfile.JSONString {
		return edit{t.At, jsonContent(html, t.At.In(w.file.Source))}, nil
	}
	if !feedfile.HasTags(html) && t.Kind != feedfile.XHTML && !t.IsTyped {
		html = strings.ReplaceAll(html, "\n", " ") // in a text without tags, readers would break the line
	}
	e := edit{at: feedfile.Trim(w.file.Source, t.At)}
	old := e.at.In(w.file.Source)
	switch html = withReferences(html, isXMLCharacter); {
	case t.Writing == feedfile.Base64:
		e.text = base64.StdEncoding.EncodeToString([]byte(html))
	case t.Writing == feedfile.CDATA:
		// A reference means nothing to XML here, but it does to HTML.
		html = strings.ReplaceAll(withReferences(html, w.canSpell), xmlscan.CDATAEnd, "]]"+xmlscan.CDATAEnd+xmlscan.CDATAStart+">")
		e.text = xmlscan.CDATAStart + html + xmlscan.CDATAEnd
	case t.Writing == feedfile.Escaped && t.Kind != feedfile.XHTML:
		e.text = withReferences(xmlEscaper.Replace(html), w.canSpell)
	default:
		var err error
		if e, err = asXHTML(w.file.Source, t, html); err != nil {
			return edit{}, err
		}
		e.text = withReferences(e.text, w.canSpell)
	}
	e.text = strings.ReplaceAll(e.text, "\n", w.lineEnd(t, old))
	return e, nil
}

// lineEnd returns how the old text ends its lines, or else how the file does.
func (w *writer) lineEnd(t *feedfile.Text, old string) string {
	switch line, _, hasLines := strings.Cut(old, "\n"); {
	case hasLines && strings.HasSuffix(line, "\r"):
		return "\r\n"
	case hasLines:
		return "\n"
	case t.Writing == feedfile.Escaped && strings.Contains(t.HTML, "\n"):
		return "&#xA;"
	case w.hasCRLF:
		return "\r\n"
	}
	return "\n"
}

func (w *writer) canSpell(r rune) bool {
	return r < utf8.RuneSelf || w.spellable == nil || w.spellable[r]
}

// isXMLCharacter is false for what HTML can name by a reference, but XML cannot hold.
func isXMLCharacter(r rune) bool {
	return r >= ' ' && r != 0xfffe && r != 0xffff || r == '\n' || r == '\t'
}

// withReferences writes the characters that may not stay as numeric references.
func withReferences(text string, mayStay func(rune) bool) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return !mayStay(r) }) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if mayStay(r) {
			out.WriteRune(r)
		} else {
			out.WriteString("&#" + strconv.Itoa(int(r)) + ";")
		}
	}
	return out.String()
}

// jsonContent returns what goes between the quotes. It escapes < and its kin if the old text did.
func jsonContent(html, old string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(!strings.Contains(old, "<"))
	_ = encoder.Encode(html) // a string cannot fail
	return out.String()[len(`"`) : out.Len()-len("\"\n")]
}

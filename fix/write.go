package fix

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

var errNotWritable = errors.New("its edits cannot be written in the way that the feed holds it")

// rewrite returns what is to stand at t.At in the file, so that t reads as fixed. Only the edited
// parts are written afresh, and the rest keeps its references, its CDATA sections and its line ends.
func rewrite(file *feedfile.File, t *feedfile.Text, fixed revision) (string, error) {
	if t.Writing == feedfile.Base64 {
		return base64.StdEncoding.EncodeToString([]byte(fixed.text)), nil
	}
	places := make([]feedfile.Span, 0, len(fixed.kept)+1)
	for e := range fixed.edits(len(t.HTML)) {
		places = append(places, feedfile.Span{From: e.Offset, To: e.End})
	}
	// Locate turns offsets in the HTML into offsets in the file. It takes much memory for each place,
	// and reads the whole text on each call, so it gets a few large batches.
	const batches, smallestBatch = 8, 1000
	for batch := range slices.Chunk(places, max(len(places)/batches, smallestBatch)) {
		t.Locate(batch)
	}

	w := newWriter(file, t)
	var content strings.Builder
	content.Grow(t.At.To - t.At.From + max(len(fixed.text)-len(t.HTML), 0))
	done := t.At.From
	for e := range fixed.edits(len(t.HTML)) {
		at := places[0]
		if at.From < done {
			return "", errNotWritable
		}
		content.WriteString(file.Source[done:at.From])
		isImplied := at.From == at.To && e.Offset < e.End // as the end tag of <h2/> is
		if !isImplied {
			content.WriteString(w.encode(w.escapeUnwritable(e.Text), at))
		}
		done, places = at.To, places[1:]
	}
	content.WriteString(file.Source[done:t.At.To])
	if w.normalize(t.Reread(content.String())) != w.normalize(fixed.text) {
		return "", errNotWritable
	}
	return content.String(), nil
}

// A writer encodes the HTML of edits in the way that the text around them is written.
type writer struct {
	writing       feedfile.Writing
	isXHTML       bool // the body is XHTML, written as elements of the feed
	isUnicode     bool
	escapesTags   bool            // in JSON, < is written \u003c
	prefix        string          // of XHTML's elements, with its colon
	cdataSections []feedfile.Span // the contents of the CDATA sections
}

func newWriter(file *feedfile.File, t *feedfile.Text) *writer {
	w := &writer{
		writing:     t.Writing,
		isXHTML:     t.Kind == feedfile.XHTML && t.Writing == feedfile.Inline,
		isUnicode:   file.Name == "utf-8" || file.IsUTF16(),
		escapesTags: !strings.Contains(t.At.In(file.Source), "<"),
	}
	if t.Writing == feedfile.JSONString {
		return w
	}
	tokens, sawElement := xmlscan.New(file.Source, t.At), false
	for token := tokens.Next(); token.Kind != xmlscan.EOF; token = tokens.Next() {
		if token.Kind == xmlscan.CDATA {
			w.cdataSections = append(w.cdataSections, token.Content())
		}
		if token.Kind == xmlscan.Start && !sawElement {
			_, name := xmlscan.SplitName(token.Name)
			w.prefix, sawElement = strings.TrimSuffix(token.Name, name), true
		}
	}
	return w
}

// escapeUnwritable writes as HTML's references the characters that the file may be unable to hold.
// Beyond ASCII, only Unicode is safe: a browser and an XML parser differ on what "iso-8859-1" has.
func (w *writer) escapeUnwritable(html string) string {
	needsReference := func(r rune) bool {
		isXML := r >= ' ' && r != 0xfffe && r != 0xffff || r == '\n' || r == '\t'
		return !isXML || r >= utf8.RuneSelf && !w.isUnicode
	}
	if !strings.ContainsFunc(html, needsReference) {
		return html
	}
	var out strings.Builder
	for _, r := range html {
		if needsReference(r) {
			out.WriteString("&#" + strconv.Itoa(int(r)) + ";")
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// normalize takes out of HTML the differences that writing and reading it back may make.
func (w *writer) normalize(html string) string {
	if w.writing == feedfile.Inline {
		html = strings.ReplaceAll(html, "/>", ">") // HTML has no use for the slash of <img/>
	}
	return w.escapeUnwritable(strings.TrimSpace(html))
}

var (
	xmlEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	tagOpening = regexp.MustCompile(`</?`)
)

// encode returns what is to replace a part of the file, so that it reads as html.
func (w *writer) encode(html string, at feedfile.Span) string {
	beginsInCDATA, endsInCDATA := w.inCDATA(at.From), w.inCDATA(at.To)
	var text string
	switch {
	case w.writing == feedfile.JSONString:
		return w.jsonContent(html)
	case beginsInCDATA && w.isXHTML: // there it would be text
		return xmlscan.CDATAEnd + w.withPrefix(html) + xmlscan.CDATAStart
	case beginsInCDATA:
		text = strings.ReplaceAll(html, xmlscan.CDATAEnd, "]]"+xmlscan.CDATAEnd+xmlscan.CDATAStart+">")
	case w.writing == feedfile.Inline:
		text = w.withPrefix(html)
	default:
		text = xmlEscaper.Replace(html)
	}
	switch {
	case beginsInCDATA && !endsInCDATA:
		return text + xmlscan.CDATAEnd
	case endsInCDATA && !beginsInCDATA:
		return text + xmlscan.CDATAStart
	}
	return text
}

func (w *writer) withPrefix(html string) string {
	return tagOpening.ReplaceAllString(html, "${0}"+w.prefix)
}

// inCDATA reports whether an offset is in a CDATA section's content, or at either end of it.
func (w *writer) inCDATA(offset int) bool {
	i, _ := slices.BinarySearchFunc(w.cdataSections, offset, func(s feedfile.Span, offset int) int {
		return s.To - offset
	})
	return i < len(w.cdataSections) && w.cdataSections[i].From <= offset
}

// jsonContent returns what goes between the quotes of a string.
func (w *writer) jsonContent(html string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(w.escapesTags)
	_ = encoder.Encode(html) // a string cannot fail
	return out.String()[len(`"`) : out.Len()-len("\"\n")]
}

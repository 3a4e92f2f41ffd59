package inline

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// An edit replaces a part of the source.
type edit struct {
	markup.Range
	text string
}

const editSize = 24 // bytes, without the text

func insertAt(at int32, text string) edit { return edit{markup.Range{From: at, To: at}, text} }

func splice(source string, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.From, b.From) })
	size := len(source)
	for _, e := range edits {
		size += len(e.text)
	}
	var out strings.Builder
	out.Grow(size)
	done := int32(0)
	for _, e := range edits {
		out.WriteString(source[done:max(done, e.From)])
		if e.text == "" && e.From < e.To && source[e.From] == '<' && mayJoin(out.String()) {
			out.WriteString("<!---->") // keeps apart what the removed tag did
		}
		out.WriteString(e.text)
		done = max(done, e.To)
	}
	out.WriteString(source[done:])
	return out.String()
}

// mayJoin reports whether text could become a tag or a character reference with what follows
// it, as in "<<style></style>script>".
func mayJoin(text string) bool {
	const longestReference = 40
	tail := text[max(len(text)-longestReference, 0):]
	rest := strings.TrimRight(markup.Lower(tail), "#0123456789abcdefghijklmnopqrstuvwxyz")
	return strings.HasSuffix(tail, "<") || strings.HasSuffix(rest, "&") || rest == "" && len(tail) == longestReference
}

// styleAttribute escapes < too, so that it cannot end a noscript around it.
func styleAttribute(style string) string { return `style="` + html.EscapeString(style) + `"` }

// setStyle returns the edits that give n a style, or take it away for "".
func (t *tree) setStyle(n node, style string) (edits []edit) {
	start := t.elements[n].start
	if start.From == start.To { // an implied element
		return []edit{insertAt(start.From, "<"+start.Tag.String()+" "+styleAttribute(style)+">")}
	}
	newAttributeAt := start.From + int32(markup.NameEnd(start.In(t.source)))
	for _, a := range t.tag(n).attrs {
		if a.Name == "style" {
			edits = append(edits, t.replaceStyle(a.Range, style))
			style = "" // a repeated attribute goes
		}
		// "a=" would take the style for its value.
		awaitsValue := a.Raw == "" && strings.HasSuffix(strings.TrimRight(a.In(t.source), markup.Spaces), "=")
		if !awaitsValue {
			newAttributeAt = a.To
		}
	}
	if style != "" {
		edits = append(edits, insertAt(newAttributeAt, " "+styleAttribute(style)))
	}
	return edits
}

// prependStyle returns the edits that put declarations before those of n, which stay as they are spelled.
func (t *tree) prependStyle(n node, declarations string) []edit {
	if declarations == "" {
		return nil
	}
	own := markup.Find(t.tag(n).attrs, "style")
	if own == nil {
		return t.setStyle(n, declarations)
	}
	value := html.EscapeString(declarations) + ";" + strings.ReplaceAll(own.Raw, `"`, "&quot;")
	return []edit{{own.Range, `style="` + value + `"`}}
}

func (t *tree) replaceStyle(at markup.Range, style string) edit {
	after := t.source[at.To:]
	if style != "" || strings.TrimLeft(after, markup.Spaces)[0] == '=' { // which would join the attribute before
		return edit{at, styleAttribute(style)}
	}
	if after[0] == '>' || markup.IsSpace(after[0]) {
		at.From = int32(len(strings.TrimRight(t.source[:at.From], markup.Spaces)))
	}
	return edit{Range: at}
}

// removal returns the edit that removes a style element.
func (t *tree) removal(sheet sheetElement) edit {
	rest, length := t.source[sheet.text.To:], len("</style>")
	if !strings.EqualFold(rest[:min(length, len(rest))], "</style>") { // a tokenizer takes 4 KB
		endTag := html.NewTokenizer(strings.NewReader(rest))
		endTag.Next()
		length = len(endTag.Raw())
	}
	return edit{Range: markup.Range{From: sheet.start.From, To: sheet.text.To + int32(length)}}
}

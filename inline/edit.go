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

// editSize is the memory that an edit takes without its text, in bytes. It counts against the limit on growth.
const editSize = 24

func insertAt(at int32, text string) edit { return edit{markup.Range{From: at, To: at}, text} }

func splice(source string, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.From, b.From) })
	var out strings.Builder
	out.Grow(len(source))
	done := int32(0)
	for _, e := range edits {
		out.WriteString(source[done:max(done, e.From)])
		if e.text == "" && e.From < e.To && source[e.From] == '<' && mayJoin(out.String()) {
			out.WriteString("<!---->") // keeps the two texts apart, as the removed tag did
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
func (n *node) setStyle(style string) (edits []edit) {
	if n.isImplied() {
		return []edit{insertAt(n.start.From, "<"+n.name()+" "+styleAttribute(style)+">")}
	}
	for _, a := range n.attrs() {
		if a.Name == "style" {
			edits = append(edits, n.replaceStyle(a, style))
			style = "" // a repeated attribute goes
		}
	}
	if style != "" {
		return []edit{insertAt(markup.NewAttrAt(n.source, n.start.Range, n.attrs()), " "+styleAttribute(style))}
	}
	return edits
}

// prependStyle returns the edits that put declarations before those of n, which stay as they are spelled.
func (n *node) prependStyle(declarations string) []edit {
	if declarations == "" {
		return nil
	}
	own := markup.Find(n.attrs(), "style")
	if own == nil {
		return n.setStyle(declarations)
	}
	value := html.EscapeString(declarations) + ";" + strings.ReplaceAll(own.Raw, `"`, "&quot;")
	return []edit{{own.Range, `style="` + value + `"`}}
}

func (t *tree) replaceStyle(a markup.SourceAttr, style string) edit {
	// An = after a removed attribute would join the one before it.
	if style != "" || strings.TrimLeft(t.source[a.To:], markup.Spaces)[0] == '=' {
		return edit{a.Range, styleAttribute(style)}
	}
	return edit{Range: a.WithSpace(t.source)}
}

// removals returns the edits that remove the style elements, and all that makes the source a whole page.
func (t *tree) removals() (edits []edit) {
	for _, part := range t.pageParts {
		edits = append(edits, edit{Range: part})
	}
	for _, sheet := range t.sheets {
		end := int32(len(t.source))
		for endTag := range markup.SourceTags(t.source[sheet.text.To:]) {
			end = sheet.text.To + endTag.To
			break
		}
		edits = append(edits, edit{Range: markup.Range{From: sheet.start.From, To: end}})
	}
	return edits
}

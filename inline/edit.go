package inline

import (
	"bytes"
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
			out.WriteString("<!---->")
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

// setStyle appends the edits that give n a style, or take it away for "".
func (t *tree) setStyle(edits []edit, n node, style string) []edit {
	start, attrs := t.elements[n].start, t.tag(n).attrs
	if start.From == start.To {
		if start.Tag == markup.Tbody || start.Tag == markup.Tr { // the other implied elements are empty
			edits = append(edits, insertAt(start.From, "<"+start.Tag.String()+" "+styleAttribute(style)+">"))
		}
		return edits
	}
	for _, a := range attrs {
		if a.Name == "style" {
			edits, style = append(edits, t.replaceStyle(a.Range, style)), ""
		}
	}
	if style == "" {
		return edits
	}
	at := start.From + int32(markup.NameEnd(start.In(t.source)))
	for _, a := range attrs {
		if a.Raw != "" || !strings.HasSuffix(strings.TrimRight(a.In(t.source), markup.Spaces), "=") { // "a=" would take the style for its value
			at = a.To
		}
	}
	return append(edits, insertAt(at, " "+styleAttribute(style)))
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

// A frame is the tags that make a body a whole document. A body's tree has no place for them,
// so they are sought in what is left when all that it has is blanked out.
type frame struct {
	left    []byte
	hasBody bool
	end     int32 // of the last whole token
}

func newFrame(source string) *frame {
	lower := markup.Lower(source)
	for _, sign := range []string{"<!doctype", "<html", "<head>", "<body", "</body"} {
		if strings.Contains(lower, sign) {
			return &frame{left: []byte(source)}
		}
	}
	return new(frame)
}

func (f *frame) blank(r markup.Range) {
	for i := r.From; f.left != nil && i < r.To; i++ {
		f.left[i] = ' '
	}
}

// dismantle gives t's html and body elements their tags. It returns the edits that remove the frame.
func (f *frame) dismantle(t *tree) (edits []edit) {
	var tokenizer *html.Tokenizer
	ended := false
	for at := (markup.Range{}); int(at.To) < len(f.left); {
		if tokenizer == nil || at.To-at.From > 4096 { // a huge tag slows a tokenizer for good
			tokenizer = html.NewTokenizer(bytes.NewReader(f.left[at.To:]))
		}
		kind := tokenizer.Next()
		if kind == html.ErrorToken {
			break
		}
		at = markup.Range{From: at.To, To: at.To + int32(len(tokenizer.Raw()))}
		name, _ := tokenizer.TagName()
		tag := markup.Lookup(string(name))
		isFooter := ended && strings.HasPrefix(at.In(t.source), "<!--")
		if tag == markup.HTML || tag == markup.Head || tag == markup.Body || kind == html.DoctypeToken || isFooter && kind == html.CommentToken {
			edits = append(edits, edit{Range: at})
		}
		f.hasBody, f.end = f.hasBody || tag == markup.Body, at.To
		ended = ended || tag == markup.Body && kind == html.EndTagToken
		for _, n := range []node{root, pageBody} {
			if start := &t.elements[n].start; start.Tag == tag && start.To == 0 && kind != html.EndTagToken {
				start.Range = at
			}
		}
	}
	return edits
}

package inline

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A document finds the tags that make a body a whole page: the doctype, html, head and body. The
// tree has no place for them, so they are sought in a copy of the source with all that it has blanked out.
type document struct {
	left    []byte // nil if the body is no whole page
	hasBody bool
	end     int32 // of the last whole token
}

func newDocument(source string) *document {
	lower := markup.Lower(source)
	for _, sign := range []string{"<!doctype", "<html", "<head>", "<body", "</body"} {
		if strings.Contains(lower, sign) {
			return &document{left: []byte(source)}
		}
	}
	return new(document)
}

func (d *document) blank(r markup.Range) {
	for i := r.From; d.left != nil && i < r.To; i++ {
		d.left[i] = ' '
	}
}

var isPageTag = markup.TagSet("html head body")

// findTags gives t's html and body elements their tags. It returns the edits that remove all such tags.
func (d *document) findTags(t *tree) (edits []edit) {
	const hugeTag = 4096 // bytes, after which a tokenizer stays slow
	var tokenizer *html.Tokenizer
	ended := false
	for at := (markup.Range{}); int(at.To) < len(d.left); {
		if tokenizer == nil || at.To-at.From > hugeTag {
			tokenizer = html.NewTokenizer(bytes.NewReader(d.left[at.To:]))
		}
		kind := tokenizer.Next()
		if kind == html.ErrorToken {
			break
		}
		at = markup.Range{From: at.To, To: at.To + int32(len(tokenizer.Raw()))}
		name, _ := tokenizer.TagName()
		tag := markup.Lookup(string(name))
		isLastComment := ended && kind == html.CommentToken && strings.HasPrefix(at.In(t.source), "<!--")
		if isPageTag[tag] || kind == html.DoctypeToken || isLastComment {
			edits = append(edits, edit{Range: at})
		}
		d.hasBody, d.end = d.hasBody || tag == markup.Body, at.To
		ended = ended || tag == markup.Body && kind == html.EndTagToken
		for _, n := range []node{root, pageBody} {
			start := &t.elements[n].start
			if start.Tag == tag && start.To == 0 && kind != html.EndTagToken {
				start.Range = at
			}
		}
	}
	return edits
}

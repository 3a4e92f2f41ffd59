package feedfile

import (
	"slices"
	"strings"
	"unicode"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/plaintext"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

// A quick look at a text's tags tells whether it is HTML, and whether it shows anything.
// These choose the body that a digest id holds, so their answers must not change.

// oftenUnclosed are the elements whose bare start tag is markup even with no end tag in the text.
// Any other, as in List<Object> or "use <style> here", is being mentioned.
var oftenUnclosed = strings.Fields(`br hr p li dt dd ul ol div span blockquote pre h1 h2 h3 h4 h5 h6
	b i u em strong center table tr td`)

// hasTags reports whether a text has markup, and not just a < as in k<n, Vec<T> or "a<b and c>d".
func hasTags(text string) bool {
	for t := range xmlscan.Tokens(text, Span{To: len(text)}) {
		switch {
		case t.Kind == xmlscan.Start && isAddress(t.Name):
		case t.Kind == xmlscan.End, t.Kind == xmlscan.Comment, t.Kind == xmlscan.Doctype, t.Empty:
			return true
		case t.Kind == xmlscan.Start && markup.IsBlank(t.Raw[len("<")+len(t.Name):len(t.Raw)-len(">")]):
			if slices.Contains(oftenUnclosed, markup.Lower(t.Name)) {
				return true
			}
		case t.Kind == xmlscan.Start, t.Unclosed: // an excerpt may be cut inside a tag
			if hasAttribute(text, &t) {
				return true
			}
		}
	}
	return false
}

// isPlainlyHTML asks more than [hasTags] does, of a text that should be plain: a tag of HTML that
// would be markup even in a title.
func isPlainlyHTML(text string) bool {
	return strings.Contains(text, "<") && slices.ContainsFunc(plaintext.Tags(text), func(tag plaintext.Tag) bool {
		return tag.IsMarkup && tag.Element.IsHTML()
	})
}

// isAddress reports whether a tag's name is the start of an address in angle brackets, as in <https://example.org/>.
func isAddress(name string) bool {
	return strings.ContainsAny(name, "@./") || strings.HasSuffix(name, ":")
}

// hasAttribute reports whether a tag has a value in quotes, or is of HTML and has any value.
func hasAttribute(text string, tag *xmlscan.Token) bool {
	name, _, _ := strings.Cut(tag.Raw[len("<"):], " ")
	for a := range tag.Attrs() {
		if a.Quoted || markup.Lookup(name).IsHTML() && strings.HasPrefix(a.In(text)[len(a.Name):], "=") {
			return true
		}
	}
	return false
}

var (
	// shownEmpty are the elements that show something without holding text.
	shownEmpty = strings.Fields("img image picture audio video iframe object embed svg math")
	neverShown = strings.Fields("script style template title")
)

// shows reports whether the text has a word or a picture. A counting pixel is none.
func (t *Text) shows() bool {
	hiddenBy := ""
	for token := range xmlscan.Tokens(t.HTML, Span{To: len(t.HTML)}) {
		name := markup.Lower(token.Name)
		switch {
		case hiddenBy != "":
			if token.Kind == xmlscan.End && name == hiddenBy {
				hiddenBy = ""
			}
		case token.Kind == xmlscan.Text, token.Kind == xmlscan.CDATA:
			if hasVisibleText(token.Raw) {
				return true
			}
		case token.Kind != xmlscan.Start:
		case slices.Contains(neverShown, name):
			hiddenBy = name
		case slices.Contains(shownEmpty, name) && !isPixel(&token):
			return true
		}
	}
	return false
}

func hasVisibleText(html string) bool {
	isVisible := func(r rune) bool { return !unicode.IsSpace(r) && !unicode.In(r, unicode.Cf, unicode.Cc) }
	before, _, _ := strings.Cut(html, "&")
	return strings.ContainsFunc(before, isVisible) || strings.ContainsFunc(markup.DecodeText(html), isVisible)
}

func isPixel(tag *xmlscan.Token) bool {
	for a := range tag.Attrs() {
		if strings.EqualFold(a.Name, "width") && (a.Value == "0" || a.Value == "1") {
			return true
		}
	}
	return false
}

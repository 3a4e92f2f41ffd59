package feedfile

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

// maxJunk is how much a server may write before a feed, such as PHP's warnings with their stack traces.
const maxJunk = 64 << 10

// A prolog is what stands before the root element, and that element's start tag.
type prolog struct {
	junk                       Span
	declaration, doctype, root xmlscan.Token
}

// findRoot works on any encoding that extends ASCII. After junk, a root needs more than its name,
// so that an HTML body that mentions <feed> is not taken for one.
func findRoot(source string) (prolog, error) {
	var p prolog
	err := fmt.Errorf("%w: it has no root element", ErrNotFeed)
	open, hadTag := 0, false // of the HTML in the junk
	for t := range xmlscan.Tokens(source, Span{To: len(source)}) {
		switch {
		case p.junk.To > maxJunk:
			return prolog{}, err
		case t.IsDeclaration():
			p.declaration = t
		case t.Kind == xmlscan.Doctype:
			p.doctype = t
		case isIgnorable(&t):
		case t.Kind == xmlscan.Start && isRoot(&t) &&
			(p.junk.To == 0 || p.declaration.To > 0 || open <= 0 && namesFormat(t.Raw)):
			p.root = t
			return p, nil
		case t.Kind == xmlscan.Text && p.declaration.To > 0:
			p.junk.To = t.To
		default:
			if t.Kind == xmlscan.Start && !hadTag {
				err, hadTag = wrongRoot(&t), true
			}
			open += depthChange(&t)
			p.junk.To, p.declaration = t.To, xmlscan.Token{}
		}
	}
	return prolog{}, err
}

// isIgnorable reports whether a token may stand before or after the root element.
func isIgnorable(t *xmlscan.Token) bool {
	isBlank := strings.Trim(t.Raw, markup.Spaces+"\ufeff") == ""
	return isBlank || t.Kind == xmlscan.Comment || t.Kind == xmlscan.Instruction
}

func wrongRoot(t *xmlscan.Token) error {
	if isRoot(t) {
		return fmt.Errorf("%w: it begins with text", ErrNotFeed)
	}
	return fmt.Errorf("%w: its root element is <%s>, not <rss>, <feed> or <rdf:RDF>",
		ErrNotFeed, textpos.Quote(t.Name, xmlscan.MaxQuoted))
}

// rootNames has the names of root elements in their right letter case.
var rootNames = map[string]string{"rss": "rss", "feed": "feed", "rdf": "RDF"}

func isRoot(t *xmlscan.Token) bool { return rootNames[markup.Lower(t.Local())] != "" }

func namesFormat(tag string) bool {
	return strings.Contains(tag, "version") || strings.Contains(tag, "xmlns")
}

// depthChange counts a tag of HTML.
func depthChange(t *xmlscan.Token) int {
	switch {
	case t.Kind == xmlscan.End:
		return -1
	case t.Kind == xmlscan.Start && !t.Empty && !markup.Lookup(t.Name).IsVoid():
		return 1
	}
	return 0
}

// formatOf returns "" for RDF that is not RSS.
func formatOf(root *element) Format {
	version := root.attr("version")
	switch {
	case root.local == "rss" && (version == "0.91" || version == "0.90"):
		return RSS091
	case root.local == "rss" && strings.HasPrefix(version, "0.9"):
		return RSS092
	case root.local == "rss":
		return RSS20
	case root.local == "feed" && (root.space == atom03Space || version == "0.3"):
		return Atom03
	case root.local == "feed":
		return Atom10
	case strings.Contains(root.tag.Raw, "purl.org/rss/1.0"), strings.Contains(root.tag.Raw, "netscape.com/rdf"):
		return RSS10
	}
	return ""
}

// DTDEntity returns the first reference to an entity that only the DTD can declare, since neither
// XML nor HTML knows it. It is empty if there is none.
func (f *File) DTDEntity() Span {
	if !f.mayDeclareEntities {
		return Span{}
	}
	for t := range xmlscan.Tokens(f.Source, Span{From: f.Root.From, To: len(f.Source)}) {
		for at := t.From; at < t.To && (t.Kind == xmlscan.Text || t.Kind == xmlscan.Start); at++ {
			if written := unknownEntity(f.Source[at:t.To]); written != "" {
				return xmlscan.SpanOf(at, written)
			}
		}
	}
	return Span{}
}

var entityReference = regexp.MustCompile(`^&[\pL_][\pL\pN._-]*;`)

// unknownEntity returns the reference that s begins with, if neither XML nor HTML knows its entity.
func unknownEntity(s string) string {
	if s[0] != '&' {
		return ""
	}
	written := entityReference.FindString(s)
	if _, isKnown := markup.DecodeReference(written); isKnown {
		return ""
	}
	return written
}

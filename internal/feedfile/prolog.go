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
	junk, declaration, doctype Span
	root                       xmlscan.Token
}

// findRoot works on any encoding that extends ASCII. After junk, a root needs more than its name,
// so that an HTML body that mentions <feed> is not taken for one.
func findRoot(source string) (prolog, error) {
	var p prolog
	err := fmt.Errorf("%w: it has no root element", ErrNotFeed)
	s, open, hadTag := xmlscan.New(source, Span{To: len(source)}), 0, false
	for t := s.Next(); t.Kind != xmlscan.EOF && p.junk.To <= maxJunk; t = s.Next() {
		switch {
		case t.IsDeclaration(source):
			p.declaration = t.Span
		case t.Kind == xmlscan.Doctype:
			p.doctype = t.Span
		case isIgnorable(&t, source):
		case t.Kind == xmlscan.Start && isRootName(t.Name) &&
			(p.junk.To == 0 || p.declaration.To > 0 || open <= 0 && namesFormat(t.In(source))):
			p.root = t
			return p, nil
		case t.Kind == xmlscan.Text && p.declaration.To > 0:
			p.junk.To = t.To
		default:
			if t.Kind == xmlscan.Start && !hadTag {
				err, hadTag = wrongRoot(t.Name), true
			}
			open += depthChange(&t)
			p.junk.To, p.declaration = t.To, Span{}
		}
	}
	return prolog{}, err
}

// isIgnorable reports whether a token may stand before or after the root element.
func isIgnorable(t *xmlscan.Token, source string) bool {
	isBlank := strings.Trim(t.In(source), markup.Spaces+"\ufeff") == ""
	return isBlank || t.Kind == xmlscan.Comment || t.Kind == xmlscan.Instruction
}

func wrongRoot(name string) error {
	if isRootName(name) {
		return fmt.Errorf("%w: it begins with text", ErrNotFeed)
	}
	return fmt.Errorf("%w: its root element is <%s>, not <rss>, <feed> or <rdf:RDF>",
		ErrNotFeed, textpos.Quote(name, xmlscan.MaxQuoted))
}

func isRootName(name string) bool {
	_, local := xmlscan.SplitName(markup.Lower(name))
	return local == "rss" || local == "feed" || local == "rdf"
}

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

func (f *File) formatOf(root *element) (Format, error) {
	_, local := xmlscan.SplitName(markup.Lower(root.tag.Name))
	version := f.attr(root, "version")
	switch {
	case local == "rss" && (version == "0.91" || version == "0.90"):
		return RSS091, nil
	case local == "rss" && strings.HasPrefix(version, "0.9"):
		return RSS092, nil
	case local == "rss":
		return RSS20, nil
	case local == "feed" && (root.space == atom03Space || version == "0.3"):
		return Atom03, nil
	case local == "feed":
		return Atom10, nil
	}
	tag := root.tag.In(f.Source)
	if strings.Contains(tag, "purl.org/rss/1.0") || strings.Contains(tag, "netscape.com/rdf") {
		return RSS10, nil
	}
	return "", fmt.Errorf("%w: it is RDF without the namespace of RSS 1.0", ErrNotFeed)
}

// DTDEntity returns the first reference to an entity that only the DTD can declare, since neither
// XML nor HTML knows it. It is empty if there is none.
func (f *File) DTDEntity() Span {
	if !f.HasEntities && !strings.Contains(f.Doctype.In(f.Source), "SYSTEM") {
		return Span{}
	}
	s := xmlscan.New(f.Source, Span{From: f.Root.From, To: len(f.Source)})
	for t := s.Next(); t.Kind != xmlscan.EOF; t = s.Next() {
		for at := t.From; at < t.To && (t.Kind == xmlscan.Text || t.Kind == xmlscan.Start); at++ {
			if f.Source[at] != '&' {
				continue
			}
			written := entityReference.FindString(f.Source[at:t.To])
			_, isKnown := markup.DecodeReference(written)
			if written != "" && !isKnown {
				return Span{From: at, To: at + len(written)}
			}
		}
	}
	return Span{}
}

var entityReference = regexp.MustCompile(`^&[\pL_][\pL\pN._-]*;`)

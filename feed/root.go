package feed

import (
	"encoding/xml"
	"fmt"
	"regexp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// What stands before and after the root element.

// maxJunk is how far into a file a feed may begin and still be told from a body of HTML.
const maxJunk = 4096

var lateDeclaration = regexp.MustCompile(`<\?xml [^>]*>\s*<(rss|feed|rdf:RDF)\s`)

func (r *xmlReader) findRoot() (*element, error) {
	// The declaration is passed over, since encoding/xml refuses version 1.1.
	start := len(r.source) - len(strings.TrimLeft(r.source, markup.Spaces+"\ufeff"))
	if late := lateDeclaration.FindStringIndex(r.source[start:min(start+maxJunk, len(r.source))]); late != nil && late[0] > 0 {
		r.fault(start, "malformed XML: something is written before the XML declaration, such as a server's warning")
		start += late[0]
	}
	hasText := false
	if strings.HasPrefix(r.source[start:], "<?xml ") {
		start += strings.IndexByte(r.source[start:], '>') + 1
	}
	for r.seek(start); ; {
		token, err := r.next()
		switch token := token.(type) {
		case xml.StartElement:
			if hasText && len(token.Attr) == 0 {
				return nil, fmt.Errorf("%w: it begins with text", ErrNotFeed)
			}
			return r.newElement(token, nil), nil
		case xml.Directive:
			r.dtd = &span{r.at.from, r.at.to}
		case xml.CharData:
			if !hasText && !markup.IsBlank(string(token)) {
				hasText = true
				r.fault(r.at.from, "malformed XML: there is text before the root element")
			}
		case nil:
			if n := strings.Index(r.source[r.at.from:], "-->"); n > 0 && strings.HasPrefix(r.source[r.at.from:], "<!--") {
				r.tell(err)
				r.seek(r.at.from + n + len("-->"))
				continue
			}
			if strings.Contains(r.source[r.at.from:r.at.to], "<rss") || strings.Contains(r.source[r.at.from:r.at.to], "<feed") {
				line, column := (&textpos.Cursor{Text: r.source}).At(r.at.from)
				return nil, &SyntaxError{line, column, err.Error()}
			}
			return nil, fmt.Errorf("%w: it has no root element", ErrNotFeed)
		}
	}
}

func formatOf(root *element) Format {
	switch version := root.attr("version"); {
	case root.local == "rss" && (version == "0.91" || version == "0.90"):
		return RSS091
	case root.local == "rss" && strings.HasPrefix(version, "0.9"):
		return RSS092
	case root.local == "rss":
		return RSS20
	case root.is(atom03Space, "feed"), root.local == "feed" && version == "0.3":
		return Atom03
	case root.local == "feed":
		return Atom10
	case root.local == "rdf":
		for _, space := range root.bound {
			if strings.Contains(space, "purl.org/rss/1.0") || strings.Contains(space, "netscape.com/rdf") {
				return RSS10
			}
		}
	}
	return ""
}

// afterRoot reports whether the file ends as it should.
func (r *xmlReader) afterRoot() bool {
	for !markup.IsBlank(r.source[r.at.to:]) {
		if token, _ := r.next(); !mayFollowRoot(token) {
			r.fault(r.at.from, "malformed XML: there is more after the end of the root element")
			return false
		}
	}
	return true
}

// mayFollowRoot is XML 1.0's "Misc": a comment, a processing instruction or white space.
func mayFollowRoot(token xml.Token) bool {
	switch token := token.(type) {
	case xml.Comment:
		return true
	case xml.ProcInst:
		return markup.Lower(token.Target) != "xml"
	case xml.CharData:
		return markup.IsBlank(string(token))
	}
	return false
}

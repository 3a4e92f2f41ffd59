package fix

import (
	"cmp"
	"errors"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

var errNotXML = errors.New("what its author must mend cannot be written as XML")

// foreignSpaces are the namespaces that HTML implies, and XML must be told.
var foreignSpaces = map[string]string{"svg": "http://www.w3.org/2000/svg", "math": "http://www.w3.org/1998/Math/MathML"}

// asXHTML writes HTML in place of a text that is made of XML elements. The div around XHTML stays as it is.
func asXHTML(source string, t *feedfile.Text, html string) (edit, error) {
	first, last := outerTags(source, t.At)
	shown := []feedfile.Span{{To: len(t.HTML)}}
	t.Locate(shown)

	at, x := feedfile.Trim(source, t.At), xhtml{html: html}
	if prefix, _ := xmlscan.SplitName(first.Name); prefix != "" && t.Kind == feedfile.XHTML {
		x.prefix = prefix + ":"
	}
	if isWrapper := t.Kind == feedfile.XHTML && first.Kind == xmlscan.Start && first.To <= shown[0].From && shown[0].To <= last.From; isWrapper {
		at = feedfile.Trim(source, feedfile.Span{From: first.To, To: last.From})
	} else if first.Kind == xmlscan.Start {
		for a := range first.Attrs(source) {
			if a.Name == "xmlns" || strings.HasPrefix(a.Name, "xmlns:") {
				x.declarations += " " + a.In(source)
			}
		}
	}
	text := x.convert()
	// The prefixes may be declared further out.
	outer := `<a xmlns:xlink="a" xmlns:` + cmp.Or(strings.TrimSuffix(x.prefix, ":"), "a") + `="b">`
	if len(xmlscan.Slips(outer+text+"</a>", 0)) > 0 {
		return edit{}, errNotXML
	}
	return edit{at, text}, nil
}

// outerTags returns the first and the last tag in a part of the source.
func outerTags(source string, part feedfile.Span) (first, last xmlscan.Token) {
	s := xmlscan.New(source, part)
	for token := s.Next(); token.Kind != xmlscan.EOF; token = s.Next() {
		if token.Kind != xmlscan.Start && token.Kind != xmlscan.End {
			continue
		}
		if last = token; first.Kind == xmlscan.EOF {
			first = token
		}
	}
	return first, last
}

// An xhtml is HTML on its way to XML. It has quotes around its attributes and all its end tags
// already, since the walker wrote it or it came from XML.
type xhtml struct {
	html         string
	prefix       string // of XHTML's elements, with its colon
	declarations string // of namespaces, for the outermost elements
}

func (x *xhtml) convert() string {
	var out strings.Builder
	var open []string // the names as they are written
	foreignFrom := -1 // the depth of the open svg or math
	s := xmlscan.New(x.html, feedfile.Span{To: len(x.html)})
	for token := s.Next(); token.Kind != xmlscan.EOF; token = s.Next() {
		switch {
		case token.Kind == xmlscan.End && len(open) > 0:
			out.WriteString("</" + open[len(open)-1] + ">")
			if open = open[:len(open)-1]; len(open) == foreignFrom {
				foreignFrom = -1
			}
		case token.Kind == xmlscan.Start:
			if foreignFrom < 0 && foreignSpaces[token.Name] != "" && !token.Empty {
				foreignFrom = len(open)
			}
			name := token.Name
			if foreignFrom < 0 {
				name = x.prefix + name
			}
			out.WriteString("<" + name + x.attributes(&token, len(open) == 0))
			if token.Empty || markup.Lookup(token.Name).IsVoid() {
				out.WriteString("/")
			} else {
				open = append(open, name)
			}
			out.WriteString(">")
		default:
			out.WriteString(token.In(x.html))
		}
	}
	return out.String()
}

func (x *xhtml) attributes(tag *xmlscan.Token, isOutermost bool) string {
	var own strings.Builder
	hasSpace := false
	for a := range tag.Attrs(x.html) {
		own.WriteString(" " + a.In(x.html))
		hasSpace = hasSpace || a.Name == "xmlns"
	}
	switch space := foreignSpaces[tag.Name]; {
	case hasSpace:
	case space != "":
		return ` xmlns="` + space + `"` + own.String()
	case isOutermost:
		return x.declarations + own.String()
	}
	return own.String()
}

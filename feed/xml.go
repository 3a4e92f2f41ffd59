package feed

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// masked feeds encoding/xml a copy of the source in which nothing stops it that a reader can
// get past: no control character, and no reference, which the readers of text decode themselves.
type masked struct {
	source string
	at     int
}

const maskedAmpersand = 0x7f

func (m *masked) ReadByte() (byte, error) {
	if m.at == len(m.source) {
		return 0, io.EOF
	}
	c := m.source[m.at]
	m.at++
	switch {
	case c == '&':
		return maskedAmpersand, nil
	case c < ' ' && c != '\n' || c == maskedAmpersand:
		return ' ', nil
	}
	return c, nil
}

// Read is never called: the decoder reads bytes.
func (m *masked) Read([]byte) (int, error) { return 0, errors.ErrUnsupported }

// xmlReader gives tokens with their places, and can start again after a fault.
type xmlReader struct {
	*document
	decoder *xml.Decoder
	origin  int  // where the decoder began
	at      span // of the last token
	reread  int  // how many bytes were read again after faults
}

func (r *xmlReader) seek(offset int) {
	r.decoder, r.origin, r.at = xml.NewDecoder(&masked{r.source, offset}), offset, span{offset, offset}
	r.decoder.Strict = false
	r.decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
}

// A syntaxFault stops the reading of an item, or of the feed if it is outside one.
type syntaxFault fault

func (f *syntaxFault) Error() string { return f.message }

func (r *xmlReader) errorf(format string, args ...any) error {
	return &syntaxFault{r.at.from, "malformed XML: " + fmt.Sprintf(format, args...)}
}

func (r *xmlReader) next() (xml.Token, error) {
	token, err := r.decoder.RawToken()
	r.at = span{r.at.to, r.origin + int(r.decoder.InputOffset())}
	var syntax *xml.SyntaxError
	switch {
	case errors.Is(err, io.EOF):
		r.at.from = len(strings.TrimRight(r.source, markup.Spaces))
		return nil, r.errorf("the file ends inside an element")
	case errors.As(err, &syntax):
		return nil, r.errorf("%s", syntax.Msg)
	case err != nil:
		return nil, r.errorf("%v", err)
	}
	return token, nil
}

// An element is a start tag, with the namespaces and the xml:base in force.
type element struct {
	xml.StartElement
	at     span
	parent *element
	depth  int
	bound  map[string]string // the namespaces that it declares, by prefix
	space  string            // as in the constants of formats.go
	local  string            // in lower case
	base   string            // its own xml:base
}

func (r *xmlReader) newElement(start xml.StartElement, parent *element) *element {
	e := &element{StartElement: start, at: r.at, parent: parent, local: markup.Lower(start.Name.Local)}
	if parent != nil {
		e.depth = parent.depth + 1
	}
	for _, a := range start.Attr {
		switch prefix := a.Name.Local; {
		case a.Name.Space == "xml" && prefix == "base":
			e.base = attrValue(a)
		case a.Name.Space == "" && prefix == "xmlns":
			prefix = ""
			fallthrough
		case a.Name.Space == "xmlns":
			if e.bound == nil {
				e.bound = map[string]string{}
			}
			e.bound[prefix] = strings.TrimRight(strings.TrimPrefix(strings.TrimPrefix(attrValue(a), "http://"), "https://"), "/#")
		}
	}
	e.space = usualSpaces[start.Name.Space]
	for scope := e; scope != nil; scope = scope.parent {
		if space, ok := scope.bound[start.Name.Space]; ok {
			e.space = space
			return e
		}
	}
	if e.space == "" {
		e.space = start.Name.Space
	}
	return e
}

func attrValue(a xml.Attr) string {
	var b strings.Builder
	unescape(strings.ReplaceAll(a.Value, string(rune(maskedAmpersand)), "&"), func(piece string, _ int) { b.WriteString(piece) })
	return strings.TrimSpace(b.String())
}

func (e *element) attr(local string) string {
	for _, a := range e.Attr {
		if strings.EqualFold(a.Name.Local, local) {
			return attrValue(a)
		}
	}
	return ""
}

func (e *element) is(space, local string) bool {
	return e.local == local && e.space == space
}

func qualified(name xml.Name) string {
	return strings.TrimPrefix(name.Space+":"+name.Local, ":")
}

func sameName(a, b xml.Name) bool {
	return strings.EqualFold(a.Local, b.Local) && strings.EqualFold(a.Space, b.Space)
}

// children calls visit with each child of e, which must read that child to its end.
func (r *xmlReader) children(e *element, visit func(*element) error) error {
	for {
		token, err := r.next()
		switch token := token.(type) {
		case xml.StartElement:
			err = visit(r.newElement(token, e))
		case xml.EndElement:
			if sameName(token.Name, e.Name) {
				return nil
			}
			err = r.errorf("<%s> is closed by </%s>", qualified(e.Name), qualified(token.Name))
		}
		if err != nil {
			return err
		}
	}
}

// content calls visit with each token inside e. HTML that was pasted in without escaping is
// told as a fault, and read all the same.
func (r *xmlReader) content(e *element, visit func(token xml.Token, depth int)) error {
	var open []xml.Name
	for tolerated := false; ; {
		token, err := r.next()
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if e.depth+len(open)+1 >= MaxDepth {
				return &syntaxFault{r.at.from, fmt.Sprintf("elements are nested deeper than the limit of %d", MaxDepth)}
			}
			visit(token, len(open))
			open = append(open, token.Name)
		case xml.EndElement:
			i := len(open) - 1
			for i >= 0 && !sameName(open[i], token.Name) {
				i--
			}
			isOwn := i < 0 && sameName(token.Name, e.Name)
			if i < 0 && !isOwn && !markup.Lookup(token.Name.Local).IsHTML() {
				return r.errorf("<%s> is closed by </%s>", qualified(e.Name), qualified(token.Name))
			}
			if (i < len(open)-1 || i < 0 && !isOwn) && !tolerated {
				r.fault(r.at.from, "malformed XML: the tags inside <"+qualified(e.Name)+"> do not match; escape HTML, or wrap it in CDATA")
				tolerated = true
			}
			if isOwn {
				return nil
			}
			if i >= 0 {
				open = open[:i]
			}
			visit(token, len(open))
		case xml.CharData:
			visit(token, len(open))
		}
	}
}

func (r *xmlReader) skip(e *element) error { return r.content(e, func(xml.Token, int) {}) }

// unescape gives add each piece of s with its references decoded, and the piece's offset.
// It knows HTML's names, and takes an ampersand that begins none as itself.
func unescape(s string, add func(piece string, at int)) {
	const longestReference = 34
	for at := 0; at < len(s); {
		n := strings.IndexByte(s[at:], '&')
		if n < 0 {
			add(s[at:], at)
			break
		}
		add(s[at:at+n], at)
		at += n
		ref := s[at : at+1+strings.IndexByte(s[at:min(at+longestReference, len(s))], ';')]
		decoded, ok := markup.DecodeReference(ref)
		if !ok {
			ref, decoded = "&", "&"
		}
		add(decoded, at)
		at += len(ref)
	}
}

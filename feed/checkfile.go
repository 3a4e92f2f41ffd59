package feed

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/lint"
)

// The checks on the file as a whole, which decide whether a reader gets as far as the items.

const atomNamespace = "http://www.w3.org/2005/Atom"

// format checks what the file says that it is.
func (c *checker) format() {
	file := c.file
	if file.Doctype.To > 0 {
		c.add(lint.FeedDTD, file.Doctype)
	}
	if file.Format == feedfile.RSS091 || file.Format == feedfile.RSS092 || file.Format == feedfile.Atom03 {
		c.add(lint.FeedDeprecated, file.Root, string(file.Format))
	}
	// A version that does not begin with "1." is a syntax error.
	version := file.XMLVersion
	if strings.HasPrefix(version.Text, "1.") && version.Text != "1.0" {
		c.add(lint.XMLVersion, version.At, version.Text)
	}
	// A namespace that is not even like Atom's is a fault of the feed's structure.
	space := file.RootSpace
	isLikeAtom := strings.Contains(strings.ToLower(space.Text), "w3.org/2005/atom")
	if file.Format.IsAtom() && isLikeAtom && space.Text != atomNamespace {
		c.add(lint.AtomNamespace, space.At, space.Text)
	}
}

// syntaxBefore reports the syntax errors that begin before an offset.
func (c *checker) syntaxBefore(offset int) {
	for len(c.syntaxErrors) > 0 && c.syntaxErrors[0].At.From < offset {
		next := c.syntaxErrors[0]
		c.syntaxErrors = c.syntaxErrors[1:]
		if next.InNesting {
			c.add(lint.FeedMalformed, next.At, next.Message)
		} else {
			c.add(lint.FeedStrict, next.At, next.Message)
		}
	}
}

// encoding compares each label with the one that is heeded.
func (c *checker) encoding() {
	file, start := c.file, feedfile.Span{To: c.file.Root.From}
	if file.Conflict != "" {
		c.add(lint.FeedEncoding, start, file.Conflict)
		return
	}
	for _, label := range file.Labels {
		// An XML parser stops at a declaration that it does not know, or that cannot be true.
		rule := lint.FeedEncodingLabel
		if label.Place == feedfile.InDeclaration && (file.BOM != "" || label.Name == "" || label.IsUTF16()) {
			rule = lint.FeedEncoding
		}
		switch {
		case label.Name == "":
			c.add(rule, start, fmt.Sprint(label, ", which names no encoding"))
		case strings.HasSuffix(strings.ToLower(label.Written), "ascii"):
			if strings.ContainsFunc(file.Source, func(r rune) bool { return r > unicode.MaxASCII }) {
				c.add(lint.FeedEncoding, start, fmt.Sprint(label, ", but the file has other characters"))
			}
		case label.Name != file.Name && (!label.IsUTF16() || !file.IsUTF16()):
			c.add(rule, start, fmt.Sprint(label, ", but the file is read as ", file.Name))
		}
	}
}

// detection checks that readers will take the file for a feed. One with no Content-Type is
// taken to be served as plain XML, as static hosts do.
func (c *checker) detection(data []byte, contentType string) {
	isXML, root := c.file.Format != feedfile.JSONFeed, c.file.Root
	kind := mediaType(contentType)
	switch {
	case Detect(contentType, data):
	case kind == "" && (!isXML || c.file.IsUTF16() || Detect("text/xml", data)):
	case !isXML || kind != "" && !isXMLType(kind):
		c.add(lint.FeedContentType, root, kind)
	case c.file.IsUTF16():
		c.add(lint.FeedUTF16, root, kind)
	case len(c.file.Channel.Miscased) > 0: // its name has its own finding
	case c.isMalformed && c.syntaxErrors[0].At.From == 0: // so has what stands before the root
	default:
		c.add(lint.FeedLateRoot, root)
	}
}

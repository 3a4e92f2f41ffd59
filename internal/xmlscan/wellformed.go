package xmlscan

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unique"

	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

const (
	// MaxDepth is how deep elements may nest.
	MaxDepth = 1024
	// maxErrors is how many errors of one text are reported.
	maxErrors = 100
	// MaxQuoted is how many bytes of a name a message quotes.
	MaxQuoted = 40
	// maxStrays ends the check, since each stray end tag searches all open elements.
	maxStrays = 1000
)

// An Error is a place where a text is not well-formed.
type Error struct {
	At      Span
	Message string
	// InNesting is set if it is unclear which text belongs to which element. Other errors are
	// in the spelling of one token.
	InNesting bool
}

// Errors lists where a text of valid UTF-8 is not well-formed by XML 1.0 and Namespaces in XML 1.0,
// in about the order of the text. It reads no DTD, so after a DOCTYPE any entity may be defined.
// Whatever stands before start is known not to be XML, and is one error.
func Errors(source string, start int) []Error {
	c := checker{
		source: source, undeclared: map[string]bool{},
		bound: map[string][]namespace{"xml": {unique.Make(xmlNamespace)}},
	}
	if start > 0 {
		c.outside(Span{0, start})
	}
	for t := range Tokens(source, Span{start, len(source)}) {
		c.characters(&t)
		c.token(&t)
		if c.gaveUp || len(c.errors) == maxErrors {
			return c.errors
		}
	}
	switch {
	case len(c.open) > 0:
		c.unclosed(0, "the file ends")
	case !c.hadRoot:
		c.nestingError(Span{len(source), len(source)}, "there is no root element")
	}
	return c.errors
}

// A checker finds the errors of one text.
type checker struct {
	source string
	errors []Error
	open   []openElement

	bound      map[string][]namespace // each prefix's namespaces, the innermost last
	undeclared map[string]bool        // the prefixes that were reported

	hadRoot, hadDoctype bool
	reportedOutside     bool // of what stands before the root, or after it
	strays              int
	gaveUp              bool
}

type openElement struct {
	Token             // its start tag
	declared []string // the prefixes that it declares
	excused  bool     // an error that was reported may be why its tags do not match
}

func (c *checker) top() *openElement { return &c.open[len(c.open)-1] }

func (c *checker) tokenError(at Span, format string, names ...string) {
	c.add(at, false, format, names)
}

func (c *checker) nestingError(at Span, format string, names ...string) {
	c.add(at, true, format, names)
}

func (c *checker) add(at Span, inNesting bool, format string, names []string) {
	if len(c.errors) == maxErrors {
		return
	}
	args := make([]any, len(names))
	for i, name := range names {
		args[i] = textpos.Quote(name, MaxQuoted)
	}
	c.errors = append(c.errors, Error{at, fmt.Sprintf(format, args...), inNesting})
}

func (c *checker) token(t *Token) {
	switch t.Kind {
	case Text:
		c.text(t)
	case Start:
		c.start(t)
	case End:
		c.end(t)
	case CDATA:
		c.cdata(t)
	case Comment:
		// The first -- after its start must be that of its end.
		before, after, _ := strings.Cut(t.Raw[len("<!--"):], "--")
		if after != ">" {
			c.tokenError(SpanOf(t.From+len("<!--")+len(before), "--"), "a comment may not hold --")
		}
	case Instruction:
		c.instruction(t)
	case Doctype:
		if c.hadRoot || c.hadDoctype || !strings.HasPrefix(t.Raw, "<!DOCTYPE") {
			c.tokenError(t.Span, "a DOCTYPE may stand only once, in capitals, before the root element")
		}
		c.hadDoctype = c.hadDoctype || !c.hadRoot
	default:
		c.tokenError(t.Span, "<! begins neither a comment nor CDATA")
	}
}

// excuse marks the innermost element, so that one error in it is not reported several times.
// It reports whether this is the first.
func (c *checker) excuse() bool {
	isFirst := !c.top().excused
	c.top().excused = true
	return isFirst
}

func (c *checker) outside(at Span) {
	switch {
	case c.reportedOutside:
	case c.hadRoot:
		c.nestingError(at, "there is more after the end of the root element")
	default:
		c.nestingError(at, "something is written before the root element, such as a server's warning")
	}
	c.reportedOutside = true
}

func (c *checker) text(t *Token) {
	from := skip(c.source[:t.To], t.From, isSpace)
	switch {
	case len(c.open) == 0 && from < t.To:
		c.outside(Span{from, t.To})
		return
	case t.Unclosed:
		if c.excuse() {
			c.nestingError(t.Span, "this < begins markup that does not end; as text it is written &lt;")
		}
	case t.Raw[0] == '<':
		c.tokenError(SpanOf(t.From, "<"), "a < in text must be written &lt;")
		if strings.Contains(t.Raw, ">") { // it may be meant as a tag
			c.excuse()
		}
	}
	if n := strings.Index(t.Raw, CDATAEnd); n >= 0 {
		c.tokenError(SpanOf(t.From+n, CDATAEnd), "]]> ends no CDATA; as text it is written ]]&gt;")
	}
	c.references(t.Span)
}

func (c *checker) cdata(t *Token) {
	start := SpanOf(t.From, CDATAStart)
	switch {
	case len(c.open) == 0:
		c.outside(t.Span)
	case t.Unclosed:
		c.nestingError(start, "this CDATA is never closed by ]]>")
		c.gaveUp = true
	case start.In(c.source) != CDATAStart:
		c.tokenError(start, "CDATA must be written in capitals")
	}
}

var declaration = regexp.MustCompile(strings.NewReplacer(" ", `[ \t\r\n]`, "=", `[ \t\r\n]*=[ \t\r\n]*`).Replace(
	`^<\?xml +version=("1\.\d+"|'1\.\d+')` +
		`( +encoding=("[A-Za-z][\w.-]*"|'[A-Za-z][\w.-]*'))?` +
		`( +standalone=("(yes|no)"|'(yes|no)'))? *\?>$`))

func (c *checker) instruction(t *Token) {
	switch {
	case !t.IsDeclaration():
		if !localName.MatchString(t.target()) {
			c.tokenError(t.Span, "<? must be followed by a name")
		}
	case c.hadRoot && len(c.open) == 0:
		c.outside(t.Span)
	case t.From > 0 && c.reportedOutside:
	case t.From > 0:
		c.tokenError(t.Span, "the XML declaration must be the very first thing in the file, "+
			"with not even a blank line before it")
	case !declaration.MatchString(t.Raw):
		c.tokenError(t.Span, `the XML declaration must have the form <?xml version="1.0" encoding="UTF-8"?>`)
	}
}

func (c *checker) start(t *Token) {
	if len(c.open) == 0 && c.hadRoot {
		c.outside(t.Span)
		c.gaveUp = true
		return
	}
	if len(c.open) == MaxDepth {
		c.nestingError(t.Span, "elements are nested deeper than the limit of %s", fmt.Sprint(MaxDepth))
		c.gaveUp = true
		return
	}
	if !c.hadRoot {
		c.hadRoot, c.reportedOutside = true, false
	}
	c.open = append(c.open, openElement{Token: *t})
	c.startTag(t)
	if t.Empty {
		c.closeFrom(len(c.open) - 1)
	}
}

func (c *checker) end(t *Token) {
	if len(c.open) == 0 {
		c.outside(t.Span)
		return
	}
	if skip(c.source, t.From+len("</")+len(t.Name), isSpace) != t.To-1 {
		c.tokenError(t.Span, "an end tag may hold only its name")
		c.excuse()
	}
	i := len(c.open) - 1
	for i >= 0 && c.open[i].Name != t.Name {
		i--
	}
	if i < 0 {
		if c.excuse() {
			c.nestingError(t.Span, "<%s>, opened on line %s, is closed by </%s>", c.top().Name, c.topLine(), t.Name)
		}
		c.strays++
		c.gaveUp = c.strays == maxStrays
		return
	}
	if i < len(c.open)-1 {
		c.unclosed(i+1, "</"+t.Name+">")
	}
	c.closeFrom(i)
}

// unclosed reports the innermost of the open elements from an index on, at the place where it opened.
func (c *checker) unclosed(from int, before string) {
	if slices.ContainsFunc(c.open[from:], func(e openElement) bool { return e.excused }) {
		return
	}
	c.nestingError(c.top().Span, "<%s>, opened on line %s, is not closed before %s",
		c.top().Name, c.topLine(), before)
}

func (c *checker) topLine() string {
	line, _ := (&textpos.Cursor{Text: c.source}).At(c.top().From)
	return fmt.Sprint(line)
}

// closeFrom ends the open elements from an index on, and with them their prefixes.
func (c *checker) closeFrom(i int) {
	for _, e := range c.open[i:] {
		for _, prefix := range e.declared {
			c.bound[prefix] = c.bound[prefix][:len(c.bound[prefix])-1]
		}
	}
	c.open = c.open[:i]
}

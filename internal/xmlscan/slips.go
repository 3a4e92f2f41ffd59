package xmlscan

import (
	"fmt"
	"hash/maphash"
	"regexp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

const (
	// MaxDepth is how deep elements may nest.
	MaxDepth = 1024
	// MaxSlips is how many slips of one text are told.
	MaxSlips = 100
	// maxStrays ends the check, since each stray end tag searches all open elements.
	maxStrays = 1000
)

// A Slip is a place where a text is not well-formed.
type Slip struct {
	At      Span
	Message string
	// InNesting is set if it is unclear which text belongs to which element. Other slips are
	// in the spelling of one token.
	InNesting bool
}

// Slips lists where a text of valid UTF-8 is not well-formed by XML 1.0 and Namespaces in XML 1.0,
// in about the order of the text. It reads no DTD, so after a DOCTYPE any entity may be defined.
// Whatever stands before start is known not to be XML, and is one slip.
func Slips(source string, start int) []Slip {
	j := judge{source: source, seed: maphash.MakeSeed(), undeclared: map[string]bool{}}
	j.bound = map[string][]uint64{"xml": {maphash.String(j.seed, xmlNamespace)}}
	if start > 0 {
		j.outside(Span{0, start})
	}
	s := New(source, Span{start, len(source)})
	for t := s.Next(); t.Kind != EOF && len(j.slips) < MaxSlips && !j.gaveUp; t = s.Next() {
		j.characters(t.Span)
		j.token(&t)
	}
	switch {
	case j.gaveUp || len(j.slips) >= MaxSlips:
	case len(j.open) > 0:
		j.unclosed(0, "the file ends")
	case !j.hadRoot:
		j.nesting(Span{len(source), len(source)}, "there is no root element")
	}
	return j.slips
}

type judge struct {
	source string
	slips  []Slip
	open   []openElement

	seed       maphash.Seed
	bound      map[string][]uint64 // each prefix's namespaces, the innermost last; hashed, as they may be long
	declared   []string            // the prefixes that the open elements declare
	undeclared map[string]bool     // those that were told

	hadRoot, hadDoctype bool
	toldOutside         bool // of what stands before the root, or after it
	strays              int
	gaveUp              bool
}

type openElement struct {
	at       Span
	name     string
	declared int  // how many prefixes were declared before it
	excused  bool // a slip that was told may be why its tags do not match
}

func (j *judge) spelling(at Span, format string, names ...string) { j.add(at, false, format, names) }

func (j *judge) nesting(at Span, format string, names ...string) { j.add(at, true, format, names) }

func (j *judge) add(at Span, inNesting bool, format string, names []string) {
	if len(j.slips) == MaxSlips {
		return
	}
	args := make([]any, len(names))
	for i, name := range names {
		args[i] = textpos.Quote(name, 40)
	}
	j.slips = append(j.slips, Slip{at, fmt.Sprintf(format, args...), inNesting})
}

func (j *judge) token(t *Token) {
	written := t.In(j.source)
	switch t.Kind {
	case Text:
		j.text(t)
	case Start:
		j.start(t)
	case End:
		j.end(t)
	case CDATA:
		j.cdata(t)
	case Comment:
		if n := strings.Index(written[len("<!--"):], "--") + len("<!--"); n < len(written)-len("-->") {
			j.spelling(Span{t.From + n, t.From + n + 2}, "a comment may not hold --")
		}
	case Instruction:
		j.instruction(t)
	case Doctype:
		if j.hadRoot || j.hadDoctype || !strings.HasPrefix(written, "<!DOCTYPE") {
			j.spelling(t.Span, "a DOCTYPE may stand only once, in capitals, before the root element")
		}
		j.hadDoctype = j.hadDoctype || !j.hadRoot
	default:
		j.spelling(t.Span, "<! begins neither a comment nor CDATA")
	}
}

// excuse marks the innermost element, so that one slip in it is not told several times.
// It reports whether this is the first.
func (j *judge) excuse() bool {
	top := &j.open[len(j.open)-1]
	isFirst := !top.excused
	top.excused = true
	return isFirst
}

func (j *judge) outside(at Span) {
	switch {
	case j.toldOutside:
	case j.hadRoot:
		j.nesting(at, "there is more after the end of the root element")
	default:
		j.nesting(at, "something is written before the root element, such as a server's warning")
	}
	j.toldOutside = true
}

func (j *judge) text(t *Token) {
	written := t.In(j.source)
	switch from := skip(j.source[:t.To], t.From, IsSpace); {
	case len(j.open) == 0 && from < t.To:
		j.outside(Span{from, t.To})
		return
	case t.Unclosed:
		if j.excuse() {
			j.nesting(t.Span, "this < begins markup that does not end; as text it is written &lt;")
		}
	case written[0] == '<':
		j.spelling(Span{t.From, t.From + 1}, "a < in text must be written &lt;")
		if strings.Contains(written, ">") { // it may be meant as a tag
			j.excuse()
		}
	}
	if n := strings.Index(written, CDATAEnd); n >= 0 {
		j.spelling(Span{t.From + n, t.From + n + len(CDATAEnd)}, "]]> ends no CDATA; as text it is written ]]&gt;")
	}
	j.references(t.Span)
}

func (j *judge) cdata(t *Token) {
	switch start := (Span{t.From, t.From + len(CDATAStart)}); {
	case len(j.open) == 0:
		j.outside(t.Span)
	case t.Unclosed:
		j.nesting(start, "this CDATA is never closed by ]]>")
		j.gaveUp = true
	case start.In(j.source) != CDATAStart:
		j.spelling(start, "CDATA must be written in capitals")
	}
}

var declaration = regexp.MustCompile(strings.NewReplacer(" ", `[ \t\r\n]`, "=", `[ \t\r\n]*=[ \t\r\n]*`).Replace(
	`^<\?xml +version=("1\.\d+"|'1\.\d+')` +
		`( +encoding=("[A-Za-z][\w.-]*"|'[A-Za-z][\w.-]*'))?` +
		`( +standalone=("(yes|no)"|'(yes|no)'))? *\?>$`))

func (j *judge) instruction(t *Token) {
	switch name := target(t.In(j.source)); {
	case !t.IsDeclaration(j.source):
		if !isLocalName(name) {
			j.spelling(t.Span, "<? must be followed by a name")
		}
	case j.hadRoot && len(j.open) == 0:
		j.outside(t.Span)
	case t.From > 0 && j.toldOutside:
	case t.From > 0:
		j.spelling(t.Span, "the XML declaration must be the very first thing in the file, with not even a blank line before it")
	case !declaration.MatchString(t.In(j.source)):
		j.spelling(t.Span, `the XML declaration must have the form <?xml version="1.0" encoding="UTF-8"?>`)
	}
}

func (j *judge) start(t *Token) {
	if len(j.open) == 0 && j.hadRoot {
		j.outside(t.Span)
		j.gaveUp = true
		return
	}
	if len(j.open) == MaxDepth {
		j.nesting(t.Span, "elements are nested deeper than the limit of %s", fmt.Sprint(MaxDepth))
		j.gaveUp = true
		return
	}
	if !j.hadRoot {
		j.hadRoot, j.toldOutside = true, false
	}
	j.open = append(j.open, openElement{at: t.Span, name: t.Name, declared: len(j.declared)})
	if j.startTag(t); t.Empty {
		j.closeFrom(len(j.open) - 1)
	}
}

func (j *judge) end(t *Token) {
	if len(j.open) == 0 {
		j.outside(t.Span)
		return
	}
	if skip(j.source, t.From+len("</")+len(t.Name), IsSpace) != t.To-1 {
		j.spelling(t.Span, "an end tag may hold only its name")
		j.excuse()
	}
	i := len(j.open) - 1
	for i >= 0 && j.open[i].name != t.Name {
		i--
	}
	if i < 0 {
		if top := j.open[len(j.open)-1]; j.excuse() {
			j.nesting(t.Span, "<%s>, opened on line %s, is closed by </%s>", top.name, j.line(top.at), t.Name)
		}
		j.strays++
		j.gaveUp = j.strays == maxStrays
		return
	}
	if i < len(j.open)-1 {
		j.unclosed(i+1, "</"+t.Name+">")
	}
	j.closeFrom(i)
}

// unclosed tells of the innermost of the open elements from an index on, at the place where it opened.
func (j *judge) unclosed(from int, before string) {
	if slices.ContainsFunc(j.open[from:], func(e openElement) bool { return e.excused }) {
		return
	}
	e := j.open[len(j.open)-1]
	j.nesting(e.at, "<%s>, opened on line %s, is not closed before %s", e.name, j.line(e.at), before)
}

func (j *judge) line(at Span) string {
	line, _ := (&textpos.Cursor{Text: j.source}).At(at.From)
	return fmt.Sprint(line)
}

func (j *judge) closeFrom(i int) {
	for _, prefix := range j.declared[j.open[i].declared:] {
		j.bound[prefix] = j.bound[prefix][:len(j.bound[prefix])-1]
	}
	j.declared, j.open = j.declared[:j.open[i].declared], j.open[:i]
}

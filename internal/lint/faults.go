package lint

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Markup that the parser had to work around, and text that it took for markup.

// Fault tells of what the parser worked around in an element of the given name. The parser may be ahead of the walk.
func (a *Auditor) Fault(fault markup.Fault, e markup.Event, name string) {
	add := func(rule *Rule, details ...string) { a.add(rule.at(e.Range), details...) }
	source := e.In(a.source)
	switch {
	case fault == markup.Unfinished && e.Kind == markup.Start:
		a.unfinished = e.Range
		add(UnfinishedMarkup, "<"+name+">")
	case fault == markup.Unfinished:
		a.unfinished = e.Range
		add(UnfinishedMarkup, "this tag or comment")
	case e.Kind == markup.Start && a.wasMeantAsText(e):
		// It has its finding, and wants no end tag.
	case fault == markup.CDATAInHTML:
		add(CDATAInHTML)
	case fault == markup.Misnested:
		add(Misnested, name)
	case fault == markup.Fostered:
		a.add(outsideCell.at(e.Range))
	case fault == markup.Unclosed && a.unfinished == markup.Range{}: // or else its end tag was swallowed
		add(UnclosedElement, name)
	case fault == markup.StrayTag:
		add(StrayTag)
	case fault == markup.Commented && strings.HasPrefix(source, "<?") &&
		!strings.HasPrefix(markup.Lower(source), "<?xml"):
		add(TagInText, source)
	case fault == markup.Commented:
		add(InvisibleRemoved, "a comment")
	}
}

// isUnfinished reports whether an element of raw text runs to the end of the body.
func (a *Auditor) isUnfinished(el *element.Element) bool {
	for range el.Content() {
		break // the parser tells of the fault when it reads the text
	}
	return a.unfinished == el.Range
}

// neverBare are the elements that nobody writes bare and unclosed, except to mention them.
var neverBare = markup.TagSet("img video audio canvas object embed form input select")

// wasMeantAsText reports whether a start tag was meant to be read, as in Vec<String>, <me@example.com> or a<b and c>d.
func (a *Auditor) wasMeantAsText(e markup.Event) bool {
	source := a.source
	switch {
	case e.From == e.To || e.Reopened() || e.Namespace != markup.InHTML:
		return false
	case e.Tag.IsHTML() && (e.From == 0 || !isWordChar(source[e.From-1])):
		return neverBare[e.Tag] && a.isMention(e)
	}
	inside := source[e.From+1 : e.To-1]
	name := tagName(inside)
	isGeneric := name == inside && followsTypeName(source[:e.From])
	prefix, rest, hasColon := strings.Cut(inside, ":")
	switch {
	case strings.HasPrefix(rest, "//") && prefix+":" == name:
		return true // a URL in angle brackets
	case strings.Contains(inside, "="), e.SelfClosed():
		return false
	case !e.Tag.IsHTML():
		isOfficeTag := hasColon && markup.MadeOf(rest, markup.WordChars) // as <o:p>
		// Editors give the String of Vec<String> an end tag.
		return !isOfficeTag && (isGeneric && !isCustom(name) || !a.hasEndTag(markup.Lower(name)))
	case e.Tag == markup.Br || e.Tag == markup.Hr || e.Tag == markup.P:
		return false
	case isGeneric:
		isCapitalized := isUpper(name[0]) && name[1:] == markup.Lower(name[1:])
		return isCapitalized && !a.hasEndTag(name) && (len(name) > 1 || !a.hasEndTag(markup.Lower(name)))
	}
	isComparison := len(name) == 1 && !markup.IsBlank(inside[1:])
	return isComparison && !a.hasEndTag(markup.Lower(name))
}

// isMention reports whether a bare tag stands in a sentence, as in "the <video> element".
func (a *Auditor) isMention(e markup.Event) bool {
	before, name := a.source[:e.From], e.Tag.String()
	followsWord := len(before) >= 2 && before[len(before)-1] == ' ' && isWordChar(before[len(before)-2])
	isBare := int(e.To-e.From) == len("<>")+len(name)
	return isBare && (followsWord || strings.HasSuffix(before, "<code>")) && !a.hasEndTag(name)
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

func isWordChar(c byte) bool { return strings.IndexByte(markup.WordChars, c) >= 0 }

// followsTypeName reports whether text ends in a word that begins with a capital.
func followsTypeName(text string) bool {
	text = lastBytes(text, maxDetail)
	word := text[len(strings.TrimRight(text, markup.WordChars)):]
	return word != "" && isUpper(word[0])
}

// tagName returns the name that the inside of a tag begins with.
func tagName(inside string) string { return inside[:markup.NameEnd(inside)] }

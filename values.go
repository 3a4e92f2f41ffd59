package feedhtml

import (
	"slices"
	"strings"
	"unicode"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// The rules for plain attribute values. Each is a valueRule: it returns the value to write, and
// whether to keep the attribute.

func anyText(_ *walker, a attribute) (string, bool) { return a.value, true }

// flag is for a boolean attribute, whose value means nothing.
func flag(*walker, attribute) (string, bool) { return "", true }

// writtenElsewhere is for an attribute that the element's own code reads, and writes afresh.
func writtenElsewhere(*walker, attribute) (string, bool) { return "", false }

// fixedValue is for an attribute that always gets the given value from the element's own code.
// The author's value is dropped, and reported if it differs.
func fixedValue(value string) valueRule {
	return func(w *walker, a attribute) (string, bool) {
		if a.value != value {
			w.lint.Report(lint.AttributeOverwritten, a.Range, a.Name, value)
		}
		return "", false
	}
}

func oneOf(keywords string) valueRule {
	allowed := markup.Set(keywords)
	return func(w *walker, a attribute) (string, bool) {
		word := markup.Lower(strings.TrimSpace(a.value))
		return word, w.valid(a, allowed[word])
	}
}

// valid returns ok. If that is false, it also reports the attribute's value.
func (w *walker) valid(a attribute, ok bool) bool {
	if !ok {
		w.lint.Report(lint.AttributeValue, a.Range, a.Name, a.value)
	}
	return ok
}

// listType accepts the five kinds of numbering of an ol.
func listType(w *walker, a attribute) (string, bool) {
	kind := strings.TrimSpace(a.value)
	return kind, w.valid(a, len(kind) == 1 && markup.MadeOf(kind, "1aAiI"))
}

// count reads a number as a browser does: "4px" is 4.
func count(w *walker, a attribute) (string, bool) {
	digits := markup.LeadingDigits(strings.TrimPrefix(strings.TrimSpace(a.value), "+"))
	return digits, w.valid(a, digits != "")
}

func integer(w *walker, a attribute) (string, bool) {
	if rest, negative := strings.CutPrefix(strings.TrimSpace(a.value), "-"); negative {
		digits := markup.LeadingDigits(rest)
		return "-" + digits, w.valid(a, digits != "")
	}
	return count(w, a)
}

// tableBorder is a count, but a bare border attribute means 1.
func tableBorder(w *walker, a attribute) (string, bool) {
	if a.value == "" {
		return "1", true
	}
	return count(w, a)
}

func pixels(w *walker, a attribute) (string, bool) {
	digits := strings.TrimSpace(a.value)
	ok := isPositiveInteger(digits)
	if digits == "" {
		w.lint.Report(lint.AttributeValue, a.Range, a.Name, "")
	} else if !ok {
		w.lint.BadDimension(a.SourceAttr, a.value)
	}
	return digits, ok
}

func isPositiveInteger(s string) bool {
	return s == markup.LeadingDigits(s) && strings.TrimLeft(s, "0") != ""
}

func tableWidth(w *walker, a attribute) (string, bool) {
	width := markup.Lower(strings.TrimSpace(a.value))
	ok := element.FitsColumn(width)
	if !ok {
		w.lint.Report(lint.TableWidth, a.Range, a.value)
	}
	return width, ok
}

// mathValue accepts keywords, numbers and lengths.
func mathValue(w *walker, a attribute) (string, bool) {
	return a.value, w.valid(a, markup.MadeOf(a.value, markup.WordChars+" .%+-"))
}

// Ids.

const defaultIDPrefix = "uc-"

func idPrefix(wanted string) string {
	if wanted == "" {
		return defaultIDPrefix
	}
	return strings.Map(func(r rune) rune {
		if isRemoved(r) || unicode.IsSpace(r) {
			return '-'
		}
		return r
	}, wanted)
}

// prefixed adds the prefix once, so that sanitizing twice changes nothing.
func (w *walker) prefixed(id string) string {
	id = strings.ReplaceAll(id, "\f", " ") // as it will be written, or a link could name the wrong one
	if strings.HasPrefix(id, w.prefix) {
		return id
	}
	return w.prefix + id
}

func vetID(w *walker, a attribute) (string, bool) {
	id := strings.TrimSpace(a.value)
	return w.prefixed(id), id != ""
}

func vetHeaders(w *walker, a attribute) (string, bool) {
	var ids markup.List
	for id := range strings.FieldsSeq(a.value) {
		ids.Add(" ", w.prefixed(id))
	}
	return ids.String(), ids.Len() > 0
}

// Classes.

// fallbackPrefix marks what stands in for a feed extension (RFC-8, Fallback HTML).
const fallbackPrefix = "without-extension-"

// maxClassName is RFC-8's limit on an extension's name. It serves for languages too.
const maxClassName = 64

func isExtensionName(name string) bool {
	return len(name) <= maxClassName && markup.MadeOf(name, markup.LowerLetters+markup.Digits+"-") &&
		strings.Trim(name, "-") == name
}

// extensionOf returns the name of the extension that a class marks the fallback of, or "".
func extensionOf(class string) string {
	name, ok := strings.CutPrefix(class, fallbackPrefix)
	if ok && isExtensionName(name) {
		return name
	}
	return ""
}

func isLanguageClass(class string) bool {
	name, ok := strings.CutPrefix(class, "language-")
	return ok && len(name) <= maxClassName && markup.MadeOf(name, markup.WordChars+"-+#.")
}

// highlightClasses are those of the tokens in a block of code, which the stylesheet of package page colours.
var highlightClasses = strings.Fields(`feedhtml-keyword feedhtml-string feedhtml-comment feedhtml-number feedhtml-name
	feedhtml-inserted feedhtml-deleted`)

// vetClass keeps the classes of fallbacks, languages and highlighted tokens. quotes.go adds the marker of an embed.
func vetClass(w *walker, a attribute) (string, bool) {
	isCode := w.policy.CodeLanguages && (a.of.Tag == markup.Code || a.of.Tag == markup.Pre)
	isToken := w.policy.CodeLanguages && a.of.Tag == markup.Span && w.within(element.InPre)
	if isToken && slices.Contains(highlightClasses, a.value) {
		return a.value, true
	}
	if !isCode && w.lint == nil && !strings.Contains(a.value, fallbackPrefix) {
		return "", false
	}
	var kept markup.List
	dropped := false
	for class := range markup.Words(a.value) {
		if extensionOf(class) != "" || isCode && isLanguageClass(class) {
			kept.Add(" ", class)
		} else {
			dropped = true
		}
	}
	if dropped {
		w.lint.Report(lint.ClassRemoved, a.Range)
	}
	return kept.String(), kept.Len() > 0
}

// isFallback reports whether el stands in for an extension that the reader supports.
func (p *Policy) isFallback(el *element.Element) bool {
	for class := range markup.Words(el.Get("class")) {
		name := extensionOf(class)
		if name != "" && slices.Contains(p.Extensions, name) {
			return true
		}
	}
	return false
}

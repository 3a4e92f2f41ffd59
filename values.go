package feedhtml

import (
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// The rules for plain attribute values.

func anyText(_ *walker, a attribute) (string, bool) { return a.value, true }

func flag(*walker, attribute) (string, bool) { return "", true }

// derived is for an attribute that the element's own code reads and writes.
func derived(*walker, attribute) (string, bool) { return "", false }

// overwritten is for an attribute that always gets the given value from the element's own code.
func overwritten(value string) valueRule {
	return func(w *walker, a attribute) (string, bool) {
		if a.value != value {
			w.report(lint.AttributeOverwritten, a.Range, a.Name, value)
		}
		return "", false
	}
}

func oneOf(keywords string) valueRule {
	allowed := setOf(keywords)
	return func(w *walker, a attribute) (string, bool) {
		word := markup.Lower(strings.TrimSpace(a.value))
		return word, w.valid(a, allowed[word])
	}
}

// valid passes ok on, and reports a if it is false.
func (w *walker) valid(a attribute, ok bool) bool {
	if !ok {
		w.report(lint.AttributeValue, a.Range, a.Name, a.value)
	}
	return ok
}

func listType(w *walker, a attribute) (string, bool) {
	kind := strings.TrimSpace(a.value)
	return kind, w.valid(a, len(kind) == 1 && madeOf(kind, "1aAiI"))
}

// count reads a number as a browser does: "4px" is 4.
func count(w *walker, a attribute) (string, bool) {
	digits := leadingDigits(strings.TrimPrefix(strings.TrimSpace(a.value), "+"))
	return digits, w.valid(a, digits != "")
}

func integer(w *walker, a attribute) (string, bool) {
	if rest, negative := strings.CutPrefix(strings.TrimSpace(a.value), "-"); negative {
		digits := leadingDigits(rest)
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
		w.report(lint.AttributeValue, a.Range, a.Name, "")
	} else if !ok {
		w.report(lint.DimensionValue, a.Range, a.Name, a.value)
	}
	return digits, ok
}

func isPositiveInteger(s string) bool { return s == leadingDigits(s) && strings.TrimLeft(s, "0") != "" }

func tableWidth(w *walker, a attribute) (string, bool) {
	width := markup.Lower(strings.TrimSpace(a.value))
	ok := withinColumn(width)
	if !ok {
		w.report(lint.TableWidth, a.Range, a.value)
	}
	return width, ok
}

// maxFixedWidth is the RFC's limit in pixels, the width of the narrowest column.
const maxFixedWidth = 300

// withinColumn reports whether a length is 0 to 100%, or up to maxFixedWidth.
func withinColumn(length string) bool {
	n, unit := splitLength(length)
	return unit == "%" && n <= 100 || (unit == "px" || unit == "") && n <= maxFixedWidth
}

// splitLength reads an unsigned decimal number and what follows it. Without one it returns
// NaN, with which every comparison is false.
func splitLength(length string) (n float64, unit string) {
	end := len(leadingDigits(length))
	if fraction, ok := strings.CutPrefix(length[end:], "."); ok && leadingDigits(fraction) != "" {
		end += 1 + len(leadingDigits(fraction))
	}
	if end == 0 {
		return math.NaN(), length
	}
	n, _ = strconv.ParseFloat(length[:end], 64) // too many digits give infinity
	return n, markup.Lower(length[end:])
}

// inPixels reads "12" or "12px", and returns NaN for anything else.
func inPixels(length string) float64 {
	if n, unit := splitLength(strings.TrimSpace(length)); unit == "" || unit == "px" {
		return n
	}
	return math.NaN()
}

func leadingDigits(s string) string {
	end := 0
	for end < len(s) && '0' <= s[end] && s[end] <= '9' {
		end++
	}
	return s[:end]
}

// Sets of characters for madeOf.
const (
	digits       = "0123456789"
	lowerLetters = "abcdefghijklmnopqrstuvwxyz"
	wordChars    = digits + lowerLetters + "ABCDEFGHIJKLMNOPQRSTUVWXYZ_"
)

// madeOf reports whether s is not empty and has only the given characters.
func madeOf(s, chars string) bool { return s != "" && strings.TrimLeft(s, chars) == "" }

// words splits at ASCII white space only, as HTML does.
func words(list string) iter.Seq[string] {
	return func(yield func(string) bool) {
		from := 0
		for i := 0; i <= len(list); i++ {
			if i < len(list) && !markup.IsSpace(list[i]) {
				continue
			}
			if i > from && !yield(list[from:i]) {
				return
			}
			from = i + 1
		}
	}
}

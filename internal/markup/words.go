package markup

import (
	"iter"
	"strings"
)

// This file has the small tests on strings that the tables of this module are written in.

// Sets of characters for [MadeOf].
const (
	Digits       = "0123456789"
	LowerLetters = "abcdefghijklmnopqrstuvwxyz"
	WordChars    = Digits + LowerLetters + "ABCDEFGHIJKLMNOPQRSTUVWXYZ_"
	CodeChars    = WordChars + "-" // as in the id of a video
)

// MadeOf reports whether s is not empty and has only the given characters.
func MadeOf(s, chars string) bool { return s != "" && strings.TrimLeft(s, chars) == "" }

// LeadingDigits returns the digits that s begins with.
func LeadingDigits(s string) string {
	end := 0
	for end < len(s) && '0' <= s[end] && s[end] <= '9' {
		end++
	}
	return s[:end]
}

// Words splits at ASCII white space only, as HTML does.
func Words(list string) iter.Seq[string] {
	return func(yield func(string) bool) {
		from := 0
		for i := 0; i <= len(list); i++ {
			if i < len(list) && !IsSpace(list[i]) {
				continue
			}
			if i > from && !yield(list[from:i]) {
				return
			}
			from = i + 1
		}
	}
}

// Set returns the set of the words in a list.
func Set(list string) map[string]bool {
	set := map[string]bool{}
	for word := range Words(list) {
		set[word] = true
	}
	return set
}

// A List joins strings as they come, without a slice that a hostile input could make huge.
type List struct{ strings.Builder }

// Add appends an item, after the separator unless it is the first.
func (l *List) Add(separator, item string) {
	if l.Len() > 0 {
		l.WriteString(separator)
	}
	l.WriteString(item)
}

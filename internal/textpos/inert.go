package textpos

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Defuse returns s with one mark replaced in each command that a CI runner would obey in a log:
// the bracket of ##[error] or ##vso[…], and the second colon of ::error.
func Defuse(s string, replace func(mark byte) string) string {
	if !strings.Contains(s, "##") && !strings.Contains(s, "::") {
		return s
	}
	var out strings.Builder
	done := 0
	for i := range len(s) {
		if s[i] == '[' && endsInHashes(s[:i]) || s[i] == ':' && endsInFirstColon(s[:i]) {
			out.WriteString(s[done:i])
			out.WriteString(replace(s[i]))
			done = i + 1
		}
	}
	out.WriteString(s[done:])
	return out.String()
}

func endsInHashes(s string) bool {
	s = s[max(len(s)-len("##teamcity"), 0):]
	return strings.HasSuffix(strings.TrimRightFunc(s, unicode.IsLetter), "##")
}

// endsInFirstColon takes any word that begins with colons for a command, since a later cut may
// bring it to the start of a line. std::error is none.
func endsInFirstColon(s string) bool {
	s, isColon := strings.CutSuffix(s, ":")
	before, _ := utf8.DecodeLastRuneInString(s)
	return isColon && (s == "" || unicode.IsSpace(before) || before == '"' || before == ':')
}

// Inert is [Printable] for a line of a log: it cannot command a CI runner either.
func Inert(s string) string {
	return Defuse(Printable(s), func(mark byte) string { return " " + string(rune(mark)) })
}

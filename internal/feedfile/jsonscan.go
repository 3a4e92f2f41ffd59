package feedfile

import (
	"iter"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A forgiving reader of JSON. It reads what is valid as JSON says, and gets past a raw line end
// or quote in a string, a missing or extra comma, comments and stray words. It counts brackets and
// never recurses.

const jsonSpaces = " \t\r\n"

// A jsonValue is a value and its place, with its quotes or brackets.
type jsonValue struct {
	Span
	raw    string
	first  byte
	cutOff bool
}

// A member is a value in an object or an array. In an array its key is the zero value.
type member struct {
	jsonValue
	key jsonValue
}

// jsonStart returns where the object that a file holds begins, or -1.
func jsonStart(source string) int {
	if rest := skipSeparators(source); strings.HasPrefix(rest, "{") {
		return len(source) - len(rest)
	}
	// A server's warnings may come first here too.
	if !strings.HasSuffix(strings.TrimRight(source, jsonSpaces), "}") {
		return -1
	}
	before, after, _ := strings.Cut(source, "\n{")
	if len(before) < maxJunk && strings.Contains(after, JSONFeedMark) && !strings.Contains(before, "<?xml") {
		return len(before) + len("\n")
	}
	return -1
}

// stringEnd returns the offset after the string that begins at a quote.
func stringEnd(s string, at int) (end int, ok bool) {
	for at++; ; {
		n := strings.IndexByte(s[at:], '"')
		if n < 0 {
			return len(s), false
		}
		backslashes := n - len(strings.TrimRight(s[at:at+n], `\`))
		at += n + 1
		if backslashes%2 == 0 && mayFollowString(s[at:]) {
			return at, true
		}
	}
}

// mayFollowString tells the end of a string from a quote in it that was meant to be escaped.
func mayFollowString(s string) bool {
	rest := strings.TrimLeft(s, jsonSpaces)
	if rest == "" || strings.IndexByte(",:}]", rest[0]) >= 0 {
		return true
	}
	space := s[:len(s)-len(rest)]
	return space != "" && strings.HasPrefix(rest, "//") || rest[0] == '"' && strings.Contains(space, "\n")
}

// readValue reads the value at an offset of the source.
func readValue(source string, from int) jsonValue {
	end, isWhole := valueEnd(source, from)
	return jsonValue{Span{From: from, To: end}, source[from:end], source[from], !isWhole}
}

func valueEnd(s string, at int) (end int, ok bool) {
	if strings.IndexByte(`"{[`, s[at]) < 0 {
		if n := strings.IndexAny(s[at+1:], jsonSpaces+`,:]}"`); n >= 0 {
			return at + 1 + n, true
		}
		return len(s), true
	}
	for depth := 0; at < len(s); {
		end, ok = at+1, true
		switch s[at] {
		case '"':
			end, ok = stringEnd(s, at)
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		if depth == 0 {
			return end, ok
		}
		at = end
	}
	return len(s), false
}

// members returns those of an object or an array. In an object, what no colon follows is no key.
func (f *File) members(of jsonValue) iter.Seq[member] {
	return func(yield func(member) bool) {
		var key jsonValue
		for at := of.From + 1; ; {
			rest := skipSeparators(f.Source[at:of.To])
			if rest == "" || rest[0] == '}' || rest[0] == ']' {
				return
			}
			v := readValue(f.Source[:of.To], of.To-len(rest))
			isKey := of.first == '{' && (key.raw == "" || !strings.Contains(f.Source[at:v.From], ":"))
			at = v.To
			if isKey {
				key = v
				continue
			}
			if !yield(member{v, key}) {
				return
			}
			key = jsonValue{}
		}
	}
}

// skipSeparators returns s without the white space, commas, colons and comments that it begins with.
func skipSeparators(s string) string {
	for {
		s = strings.TrimLeft(s, jsonSpaces+",:")
		switch {
		case strings.HasPrefix(s, "//"):
			_, s, _ = strings.Cut(s, "\n")
		case strings.HasPrefix(s, "/*"):
			_, s, _ = strings.Cut(s, "*/")
		default:
			return s
		}
	}
}

func (v jsonValue) isCompound() bool { return v.first == '{' || v.first == '[' }

// content returns the part of a string between its quotes, and the whole of any other value.
func (v jsonValue) content() Span {
	at := v.Span
	if v.first == '"' {
		at.From++
		if !v.cutOff {
			at.To--
		}
	}
	return at
}

// jsonString reads a string, or any other value as it is written.
func (f *File) jsonString(v jsonValue) string {
	return replaced(v.content().In(f.Source), `\`, jsonEscape)
}

// jsonEscape is the replacer for a backslash. One that begins no escape is itself.
func jsonEscape(s string) (decoded string, size int) {
	const written, meant, unitSize = `"\/bfnrt'`, "\"\\/\b\f\n\r\t'", len(`\u00e9`)
	if len(s) > 1 {
		if i := strings.IndexByte(written, s[1]); i >= 0 {
			return meant[i : i+1], 2
		}
	}
	unit := func(s string) rune {
		if len(s) >= unitSize && strings.HasPrefix(s, `\u`) {
			if n, err := strconv.ParseUint(s[2:unitSize], 16, 16); err == nil {
				return rune(n)
			}
		}
		return -1
	}
	r := unit(s)
	if r < 0 {
		return `\`, 1
	}
	pair := utf16.DecodeRune(r, unit(s[unitSize:]))
	if pair != utf8.RuneError {
		return string(pair), 2 * unitSize
	}
	return string(r), unitSize
}

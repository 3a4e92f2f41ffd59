package feedfile

import (
	"iter"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A forgiving reader of JSON. It reads what is valid as JSON says, and gets past a raw line end
// or quote in a string, a missing or extra comma, and a comment. It counts brackets and never recurses.

const jsonSpaces = " \t\r\n"

// A jsonValue is where a value is, with its quotes or brackets.
type jsonValue struct {
	Span
	first  byte
	cutOff bool
}

// skipBetween passes over white space, commas, colons and comments.
func skipBetween(s string, at int) int {
	for at < len(s) {
		end := ""
		switch {
		case strings.IndexByte(jsonSpaces+",:", s[at]) >= 0:
			at++
			continue
		case strings.HasPrefix(s[at:], "//"):
			end = "\n"
		case strings.HasPrefix(s[at:], "/*"):
			end = "*/"
		default:
			return at
		}
		_, rest, _ := strings.Cut(s[at+2:], end)
		at = len(s) - len(rest)
	}
	return at
}

// jsonStart returns where the object that a file holds begins, or -1.
func jsonStart(source string) int {
	if at := skipBetween(source, 0); strings.HasPrefix(source[at:], "{") {
		return at
	}
	// A server's warnings may come first here too.
	head := source[:min(len(source), maxJunk)]
	before, after, found := strings.Cut(head, "\n{")
	isFeed := strings.HasPrefix(strings.TrimLeft(after, jsonSpaces), `"version"`) &&
		strings.HasSuffix(strings.TrimRight(source, jsonSpaces), "}")
	if found && isFeed && !strings.Contains(before, "<?xml") {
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

func readValue(s string, at int) jsonValue {
	v := jsonValue{Span: Span{From: at}, first: s[at]}
	if strings.IndexByte(`"{[`, v.first) < 0 {
		v.To = len(s)
		if n := strings.IndexAny(s[at+1:], jsonSpaces+`,:]}"`); n >= 0 {
			v.To = at + 1 + n
		}
		return v
	}
	for depth := 0; at < len(s); {
		ok := true
		switch s[at] {
		case '"':
			at, ok = stringEnd(s, at)
		case '{', '[':
			depth, at = depth+1, at+1
		case '}', ']':
			depth, at = depth-1, at+1
		default:
			at++
		}
		if depth == 0 {
			v.To, v.cutOff = at, !ok
			return v
		}
	}
	v.To, v.cutOff = len(s), true
	return v
}

// elements returns the values in an array, or the keys and the values in an object.
func (f *File) elements(of jsonValue) iter.Seq[jsonValue] {
	return func(yield func(jsonValue) bool) {
		s := f.Source[:of.To]
		for at := skipBetween(s, of.From+1); at < len(s) && s[at] != '}' && s[at] != ']'; {
			v := readValue(s, at)
			if !yield(v) {
				return
			}
			at = skipBetween(s, v.To)
		}
	}
}

// members returns the keys of an object with their values. What no colon follows is no key.
func (f *File) members(object jsonValue) iter.Seq2[jsonValue, jsonValue] {
	return func(yield func(key, value jsonValue) bool) {
		var key jsonValue
		for v := range f.elements(object) {
			if key.To == 0 || !strings.Contains(f.Source[key.To:v.From], ":") {
				key = v
				continue
			}
			if !yield(key, v) {
				return
			}
			key = jsonValue{}
		}
	}
}

// content returns the part of a string between its quotes.
func (v jsonValue) content() Span {
	if v.cutOff {
		return Span{From: v.From + 1, To: v.To}
	}
	return Span{From: v.From + 1, To: v.To - 1}
}

// jsonString reads a string, or any other value as it is written.
func (f *File) jsonString(v jsonValue) string {
	if v.first != '"' {
		return v.In(f.Source)
	}
	written := v.content().In(f.Source)
	if !strings.Contains(written, `\`) {
		return written
	}
	return build(len(written), func(emit emitter) { unquote(f.Source, v.content(), emit) })
}

// unquote decodes the escapes in a string. A backslash that begins none is itself.
func unquote(source string, part Span, emit emitter) {
	source = source[:part.To]
	for at := part.From; ; {
		n := strings.IndexByte(source[at:], '\\')
		if n < 0 {
			emit(source[at:], at, part.To)
			return
		}
		emit(source[at:at+n], at, at+n)
		at += n
		decoded, size := jsonEscape(source[at:])
		emit(decoded, at, at+size)
		at += size
	}
}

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
	if pair := utf16.DecodeRune(r, unit(s[unitSize:])); pair != utf8.RuneError {
		return string(pair), 2 * unitSize
	}
	return string(r), unitSize
}

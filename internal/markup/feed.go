package markup

import (
	"io"
	"strings"
)

// A feeder gives the tokenizer the source up to one possible end of a tag at a time. So the
// tokenizer has seldom read ahead, and need not be shown a token that can be read in only one way.
type feeder struct {
	rest  string
	ended bool
}

func (f *feeder) Read(buf []byte) (int, error) {
	if f.rest == "" {
		f.ended = true
		return 0, io.EOF
	}
	chunk := f.rest[:min(len(buf), len(f.rest))]
	if end := strings.IndexByte(chunk, '>'); end >= 0 {
		chunk = chunk[:end+1]
	}
	f.rest = f.rest[len(chunk):]
	return copy(buf, chunk), nil
}

// trivialToken returns the length of the token that s begins with, if that is text which ends
// at a tag, or a bare tag such as <p> or </p> that leaves the tokenizer's state as it is.
// It returns 0 otherwise.
func trivialToken(s string) (n int, kind Kind, tag Tag) {
	if s[0] != '<' {
		if n = strings.IndexByte(s, '<'); n < 0 {
			return len(s), Text, Unknown
		}
		if name := strings.TrimPrefix(s[n+1:], "/"); name == "" || !isLetter(name[0]) {
			return 0, Text, Unknown
		}
		return n, Text, Unknown
	}
	from, kind := 1, Start
	if len(s) > 1 && s[1] == '/' {
		from, kind = 2, End
	}
	for n = from; n < len(s) && isAlphanumeric(s[n]); {
		n++
	}
	if tag = Lookup(s[from:n]); tag == Unknown || tag.is(rawText) || n == len(s) || s[n] != '>' {
		return 0, kind, tag
	}
	return n + 1, kind, tag
}

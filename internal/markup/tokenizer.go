package markup

import (
	"io"
	"strings"

	"golang.org/x/net/html"
)

const (
	tokenizerBuffer = 4096    // what x/net's tokenizer allocates at first
	shortToken      = 1 << 10 // a longer token may have grown that buffer
)

// A tokenizer has x/net read single tokens of a source. Between two, it keeps x/net's
// tokenizer and its buffer if it can: to that, the next token is just more input.
type tokenizer struct {
	inner *html.Tokenizer
	input dripReader
	ahead bool // inner holds the start of the end tag that follows raw text, and must read it
}

// token returns the type and the length of the token that s begins with. s is the content of
// a raw text element unless within is Unknown.
func (t *tokenizer) token(s string, within Tag, allowCDATA bool) (html.TokenType, int) {
	if t.inner == nil {
		t.inner = html.NewTokenizer(&t.input)
	}
	if within != Unknown {
		t.input = dripReader{rest: "<" + within.String() + ">"}
		t.inner.Next()
	}
	if !t.ahead {
		t.input = dripReader{rest: s}
	}
	t.inner.AllowCDATA(allowCDATA)
	kind, n := t.inner.Next(), len(t.inner.Raw())
	t.ahead = len(t.input.rest) < len(s)-n
	if t.input.ended || t.input.given > shortToken || t.ahead && within == Unknown {
		*t = tokenizer{}
	}
	return kind, n
}

// release lets go of the source.
func (t *tokenizer) release() {
	if t.input = (dripReader{}); t.ahead {
		*t = tokenizer{}
	}
}

// A dripReader gives a short token up to one possible end at a time, so that x/net's tokenizer
// does not read ahead. A long one it gives in bulk, since that copies the token for each read.
type dripReader struct {
	rest  string
	given int
	ended bool
}

func (r *dripReader) Read(buf []byte) (int, error) {
	if r.rest == "" {
		r.ended = true
		return 0, io.EOF
	}
	chunk := r.rest[:min(len(buf), len(r.rest))]
	if end := strings.IndexByte(chunk, '>'); end >= 0 && r.given <= shortToken {
		chunk = chunk[:end+1]
	}
	r.rest, r.given = r.rest[len(chunk):], r.given+len(chunk)
	return copy(buf, chunk), nil
}

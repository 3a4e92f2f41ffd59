package lint

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// The walker sees text with its character references and line ends decoded. A finding needs the place in the source.

// A decoding is a piece of the source as the walker sees it, and the way back.
type decoding struct {
	text    string
	from    int32   // where the piece begins in the source
	offsets []int32 // within the piece, for each byte of text and for its end; nil if nothing was decoded
}

func decode(raw string, from int32) decoding {
	if !strings.ContainsAny(raw, "&\r") {
		return decoding{text: raw, from: from}
	}
	text, offsets := make([]byte, 0, len(raw)), make([]int32, 0, len(raw)+1)
	for i := 0; i < len(raw); {
		size, meant := decodeFirst(raw[i:])
		text = append(text, meant...)
		for range len(meant) {
			offsets = append(offsets, int32(i))
		}
		i += size
	}
	return decoding{string(text), from, append(offsets, int32(len(raw)))}
}

// maxReference is longer than any named character reference.
const maxReference = 40

// decodeFirst returns the length and the meaning of the reference, line end or byte that s begins with.
func decodeFirst(s string) (size int, meant string) {
	switch s[0] {
	case '\r':
		return len(s) - len(strings.TrimPrefix(s[1:], "\n")), "\n"
	case '&':
		size = strings.IndexByte(s[:min(len(s), maxReference)], ';') + 1
		if decoded, ok := markup.DecodeReference(s[:max(size, 1)]); ok {
			return max(size, 1), decoded
		}
	}
	return 1, s[:1]
}

// inSource returns the place of a part of the decoded text.
func (d decoding) inSource(from, to int32) markup.Range {
	if d.offsets != nil {
		from, to = d.offsets[from], d.offsets[to]
	}
	return markup.Range{From: d.from + from, To: d.from + to}
}

// narrow returns the part of a range that decodes to part, or all of it if there is none.
func (a *Auditor) narrow(at markup.Range, part string) markup.Range {
	d := decode(at.In(a.source), at.From)
	from := strings.Index(d.text, part)
	if from < 0 {
		return at
	}
	return d.inSource(int32(from), int32(from+len(part)))
}

package weburl

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// MaxCandidates is how many candidates of one srcset are read. Real ones have a few dozen at most.
const MaxCandidates = 1000

// NextCandidate reads one image candidate (HTML Standard, "Parsing a srcset attribute").
// A URL runs to white space, so commas inside it are its own. It is empty at the end.
func NextCandidate(srcset string) (ref, descriptors, rest string) {
	rest = strings.TrimLeft(srcset, markup.Spaces+",")
	end := 0
	for end < len(rest) && !markup.IsSpace(rest[end]) {
		end++
	}
	ref, rest = rest[:end], rest[end:]
	if strings.HasSuffix(ref, ",") {
		return strings.TrimRight(ref, ","), "", rest
	}
	inParens := false
	for end = 0; end < len(rest) && (rest[end] != ',' || inParens); end++ {
		inParens = rest[end] == '(' || inParens && rest[end] != ')'
	}
	return ref, strings.Trim(rest[:end], markup.Spaces), rest[end:]
}

// AsOneCandidate encodes what would end a URL early in a srcset.
func AsOneCandidate(url string) string {
	for i := range len(markup.Spaces) {
		if strings.IndexByte(url, markup.Spaces[i]) >= 0 { // many times faster than ContainsAny
			url = Escape(url, markup.Spaces)
		}
	}
	if rest, ok := strings.CutPrefix(url, ","); ok {
		url = "%2C" + rest
	}
	if rest, ok := strings.CutSuffix(url, ","); ok {
		url = rest + "%2C"
	}
	return url
}

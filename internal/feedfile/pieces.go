package feedfile

import (
	"cmp"
	"slices"
	"strings"
)

// A text is decoded as a series of pieces, each with the place that it came from. The same series
// makes the decoded text, in [build], and leads from a place in that back to the file, in [trace].

// An emitter takes the next piece of a decoded text, and the part of the encoded one that it stands for.
type emitter func(piece string, from, to int)

// A replacer decodes what s begins with, such as a character reference, and says how many bytes it read.
type replacer func(s string) (decoded string, size int)

// replaceEach gives the pieces of a part of a text, and calls replace at each of the special characters.
func replaceEach(source string, part Span, special string, replace replacer, emit emitter) {
	for at := part.From; ; {
		rest := source[at:part.To]
		n := strings.IndexAny(rest, special)
		if n < 0 {
			emit(rest, at, part.To)
			return
		}
		if n > 0 {
			emit(rest[:n], at, at+n)
		}
		at += n
		decoded, size := replace(rest[n:])
		emit(decoded, at, at+size)
		at += size
	}
}

// replaced returns what [replaceEach] gives for the whole of s and one special character.
// That is s itself if it lacks the character.
func replaced(s, special string, replace replacer) string {
	if !strings.Contains(s, special) {
		return s
	}
	return build(len(s), func(emit emitter) { replaceEach(s, Span{To: len(s)}, special, replace, emit) })
}

// build joins pieces in a string that shares no memory with the file, and has little to spare.
func build(size int, pieces func(emitter)) string {
	var b strings.Builder
	b.Grow(size)
	pieces(func(piece string, _, _ int) { b.WriteString(piece) })
	if b.Len() < size/2 {
		return strings.Clone(b.String())
	}
	return b.String()
}

// buildExactly is [build] for pieces of unknown size.
func buildExactly(pieces func(emitter)) string {
	size := 0
	pieces(func(piece string, _, _ int) { size += len(piece) })
	return build(size, pieces)
}

// trace turns parts of a decoded text into parts of the encoded one, which begins at start.
func trace(pieces func(emitter), parts []Span, start int) {
	type point struct {
		at, past int // the byte that it touches, and 1 if it is after that byte
		result   *int
	}
	points := make([]point, 0, 2*len(parts))
	for i := range parts {
		p := &parts[i]
		past := min(p.To-p.From, 1)
		points = append(points, point{p.From, 0, &p.From}, point{p.To - past, past, &p.To})
	}
	slices.SortFunc(points, func(a, b point) int { return cmp.Compare(a.at, b.at) })
	done, end := 0, start
	pieces(func(piece string, from, to int) {
		for ; len(points) > 0 && points[0].at < done+len(piece); points = points[1:] {
			p := points[0]
			if len(piece) == to-from {
				*p.result = from + p.at - done + p.past
			} else {
				*p.result = from + p.past*(to-from)
			}
		}
		done, end = done+len(piece), to
	})
	for _, p := range points {
		*p.result = end
	}
}

package fix

import (
	"iter"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A revision is a body after some rounds of edits. It remembers which of its bytes are still the
// original's, so that a feed can keep the way in which those were escaped.
type revision struct {
	text string
	kept []run // in order
}

// A run is a stretch of bytes that no edit has touched, with its offsets in the original and in the revision.
type run struct{ original, revised, size int32 }

func newRevision(body string) revision { return revision{body, []run{{size: int32(len(body))}}} }

// apply returns r after edits, which are in order and do not overlap.
func (r revision) apply(edits iter.Seq[feedhtml.Edit]) revision {
	size, count := len(r.text), 0
	for e := range edits {
		size += len(e.Text) - (e.End - e.Offset)
		count++
	}
	if count == 0 {
		return r
	}
	var text strings.Builder
	text.Grow(size)
	kept := make([]run, 0, len(r.kept)+count+1)

	// copyText keeps a part of the old text, and what lies in it of the old runs.
	old := r.kept
	copyText := func(from, to int32) {
		for ; len(old) > 0 && old[0].revised < to; old = old[1:] {
			next := old[0]
			start, end := max(next.revised, from), min(next.revised+next.size, to)
			if start < end {
				kept = append(kept, run{
					next.original + start - next.revised, // in the original
					int32(text.Len()) + start - from,     // in the new text
					end - start,
				})
			}
			if next.revised+next.size > to {
				break // it goes on after the edit
			}
		}
		text.WriteString(r.text[from:to])
	}
	done := 0
	for e := range edits {
		e = trimUnchanged(e, r.text)
		copyText(int32(done), int32(e.Offset))
		text.WriteString(e.Text)
		done = e.End
	}
	copyText(int32(done), int32(len(r.text)))
	return revision{text.String(), kept}
}

// edits yields what turns the original, which has the given size, into r.
func (r revision) edits(originalSize int) iter.Seq[feedhtml.Edit] {
	return func(yield func(feedhtml.Edit) bool) {
		var from, to int32 // the ends of the last run
		atEnd := run{original: int32(originalSize), revised: int32(len(r.text))}
		for _, next := range append(r.kept, atEnd) {
			e := feedhtml.Edit{Offset: int(from), End: int(next.original), Text: r.text[to:next.revised]}
			if (e.Offset < e.End || e.Text != "") && !yield(e) {
				return
			}
			from, to = next.original+next.size, next.revised+next.size
		}
	}
}

// trimUnchanged shortens an edit by the start and the end that it would not change. It cuts only at a
// space, a quote or a semicolon, and so splits no character, reference or name.
func trimUnchanged(e feedhtml.Edit, text string) feedhtml.Edit {
	const separators = ` ";`
	old, same := text[e.Offset:e.End], 0
	for same < min(len(old), len(e.Text)) && old[same] == e.Text[same] {
		same++
	}
	start := strings.LastIndexAny(old[:same], separators) + 1
	old, e.Text, e.Offset = old[start:], e.Text[start:], e.Offset+start

	same = 0 // now counted from the end
	for same < min(len(old), len(e.Text)) && old[len(old)-1-same] == e.Text[len(e.Text)-1-same] {
		same++
	}
	at := strings.IndexAny(old[len(old)-same:], ` "`)
	if at >= 0 {
		e.End, e.Text = e.End-(same-at), e.Text[:len(e.Text)-(same-at)]
	}
	return e
}

// changedTags returns the edits that turn a body into a styled one, in which only start tags differ.
func changedTags(body, styled string) iter.Seq[feedhtml.Edit] {
	var edits []feedhtml.Edit
	var from, styledFrom int // the ends of the parts that were compared last
	compareUpTo := func(to, styledTo int) {
		if text := styled[styledFrom:styledTo]; text != body[from:to] {
			edits = append(edits, feedhtml.Edit{Offset: from, End: to, Text: text})
		}
		from, styledFrom = to, styledTo
	}
	nextStyledTag, stop := iter.Pull(markup.SourceTags(styled))
	defer stop()
	for tag := range markup.SourceTags(body) {
		if styledTag, ok := nextStyledTag(); ok {
			// A tag's name and its last bracket stay, since XML may write them otherwise.
			name := markup.NameEnd(tag.In(body))
			compareUpTo(int(tag.From)+name, int(styledTag.From)+name)
			compareUpTo(int(tag.To)-len(">"), int(styledTag.To)-len(">"))
		}
	}
	compareUpTo(len(body), len(styled))
	return slices.Values(edits)
}

package fix

import (
	"iter"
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

// A run is a stretch of bytes that has moved from one offset to another.
type run struct{ from, to, size int32 }

func newRevision(body string) revision { return revision{body, []run{{size: int32(len(body))}}} }

// with returns r after edits, which are in order and do not overlap.
func (r revision) with(edits []feedhtml.Edit) revision {
	if len(edits) == 0 {
		return r
	}
	size := len(r.text)
	for _, e := range edits {
		size += len(e.Text) - (e.End - e.Offset)
	}
	var text strings.Builder
	text.Grow(size)
	kept := make([]run, 0, len(r.kept)+len(edits))

	// copyText keeps a part of the old text, and what lies in it of the old runs.
	old := r.kept
	copyText := func(from, to int32) {
		for ; len(old) > 0 && old[0].to < to; old = old[1:] {
			start, end := max(old[0].to, from), min(old[0].to+old[0].size, to)
			if start < end {
				kept = append(kept, run{old[0].from + start - old[0].to, int32(text.Len()) + start - from, end - start})
			}
			if old[0].to+old[0].size > to {
				break // it goes on after the edit
			}
		}
		text.WriteString(r.text[from:to])
	}
	done := 0
	for _, e := range edits {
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
		for _, next := range append(r.kept, run{from: int32(originalSize), to: int32(len(r.text))}) {
			e := feedhtml.Edit{Offset: int(from), End: int(next.from), Text: r.text[to:next.to]}
			if (e.Offset < e.End || e.Text != "") && !yield(e) {
				return
			}
			from, to = next.from+next.size, next.to+next.size
		}
	}
}

// changedTags returns the edits that turn a body into a styled one, in which only start tags differ.
func changedTags(body, styled string) (edits []feedhtml.Edit) {
	if body == styled {
		return nil
	}
	nextTag, stop := iter.Pull(markup.SourceTags(styled))
	defer stop()
	var before, after markup.Range // from the end of one tag to the end of the next
	addEdit := func() {
		old, text := before.In(body), after.In(styled)
		if old != text {
			start := commonPrefix(old, text)
			edits = append(edits, feedhtml.Edit{Offset: int(before.From) + start, End: int(before.To), Text: text[start:]})
		}
	}
	for tag := range markup.SourceTags(body) {
		styledTag, ok := nextTag()
		if !ok {
			break
		}
		const bracket = int32(len(">")) // it stays, and with it the way in which XML ends an empty element
		before, after = markup.Range{From: before.To, To: tag.To - bracket}, markup.Range{From: after.To, To: styledTag.To - bracket}
		addEdit()
	}
	before, after = markup.Range{From: before.To, To: int32(len(body))}, markup.Range{From: after.To, To: int32(len(styled))}
	addEdit()
	return edits
}

// commonPrefix returns how many bytes two texts begin with alike, up to a space or a quote, so
// that it splits no character and no reference.
func commonPrefix(a, b string) (n int) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == ' ' || a[i] == '"' {
			n = i + 1
		}
		if i+1 == len(a) {
			return len(a)
		}
	}
	return n
}

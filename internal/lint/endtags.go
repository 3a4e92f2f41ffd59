package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// The walk cannot tell where an end tag stands, or whether there is one. So the rules that need
// to know have the source read once more.

// A sourceTag is a start tag as the source has it, with its end tag. That is empty if there is none.
type sourceTag struct {
	start, end markup.Range
	tag        markup.Tag
}

// endTags is what that second reading finds. Each field is nil until it is needed.
type endTags struct {
	tags     []sourceTag
	endNames map[string]bool // as written, and in lower case
}

// sourceTags pairs tags by their names.
func (a *Auditor) sourceTags() []sourceTag {
	if a.tags != nil {
		return a.tags
	}
	a.tags = make([]sourceTag, 0, a.estimateElements())
	open := map[string][]int32{} // indexes in a.tags, by name
	for e := range markup.SourceTags(a.source) {
		name := markup.Lower(tagName(strings.TrimLeft(e.In(a.source), "</")))
		indexes := open[name]
		last := len(indexes) - 1
		if e.Kind == markup.Start && !e.SelfClosed() && !e.Tag.IsVoid() {
			open[name] = append(indexes, int32(len(a.tags)))
			a.tags = append(a.tags, sourceTag{start: e.Range, tag: e.Tag})
		} else if e.Kind == markup.End && last >= 0 {
			a.tags[indexes[last]].end = e.Range
			open[name] = indexes[:last]
		}
	}
	return a.tags
}

func (a *Auditor) estimateElements() int {
	const shortestElement = len("<b></b>")
	return min(strings.Count(a.source, "<")-strings.Count(a.source, "</"), len(a.source)/shortestElement)
}

// endTag returns the end tag that the source has for a start tag, or the zero Range.
func (a *Auditor) endTag(start markup.Range) markup.Range {
	tags := a.sourceTags()
	i, found := slices.BinarySearchFunc(tags, start.From, func(t sourceTag, from int32) int {
		return cmp.Compare(t.start.From, from)
	})
	if !found || tags[i].start != start {
		return markup.Range{}
	}
	return tags[i].end
}

// hasEndTag reports whether the body has an end tag with this name. A name in lower case matches
// any letter case, and any other name only itself.
func (a *Auditor) hasEndTag(name string) bool {
	if a.endNames == nil {
		a.endNames = map[string]bool{}
		_, rest, _ := strings.Cut(a.source, "</")
		for tag := range strings.SplitSeq(rest, "</") {
			written := tagName(tag)
			if !a.endNames[written] && len(a.endNames) < maxEndTags {
				a.endNames[written], a.endNames[markup.Lower(written)] = true, true
			}
		}
	}
	return a.endNames[name] || len(a.endNames) >= maxEndTags
}

// maxEndTags is far more names than a real body has. Past it, every tag counts as ended.
const maxEndTags = 1000

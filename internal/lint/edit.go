package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// An edit exists only if it helps some reader, and harms none that showed the original.
// This file has the ways to write one. Each rule makes its own where it reports.

// An Edit replaces a range of the source.
type Edit struct {
	markup.Range
	Text        string
	Rule        *Rule
	IsSecondary bool // another edit is the first of its finding
}

// rulesWithEdits are those whose findings may carry an edit.
var rulesWithEdits = []*Rule{
	SVGRemoved, MathRemoved, IframeRemoved, ImageSource, DimensionValue, ColorWithoutBackground, BackgroundWithoutColor,
	ImgDimensions, SizesAuto, MediaControls, H1, URLRelative, FragmentLink, EmbedFallbackLink, IframeDimensions,
}

// Fixable reports whether the findings of r may carry an edit.
func (r *Rule) Fixable() bool { return slices.Contains(rulesWithEdits, r) }

// editList gathers the edits of one body. No cap on findings applies to them.
type editList struct {
	edits []Edit
	tags  []sourceTag // nil until an edit needs them
}

// sortedEdits returns the edits in the order of the source. Of two that overlap it
// leaves out the later, which the next check of the edited body makes again if it is still needed.
func (a *Auditor) sortedEdits() []Edit {
	slices.SortStableFunc(a.edits, func(x, y Edit) int {
		return cmp.Or(cmp.Compare(x.From, y.From), cmp.Compare(x.To, y.To))
	})
	var end int32
	return slices.DeleteFunc(a.edits, func(e Edit) bool {
		if e.From < end {
			return true
		}
		end = e.To
		return false
	})
}

// keep records the edits of a report. isMerged says that it has joined an earlier finding.
func (a *Auditor) keep(r report, isMerged bool) {
	if !a.post.KeepsEdits {
		return
	}
	if len(a.edits)+len(r.edits) > cap(a.edits) {
		// Growing by append's small steps would leave several times as much garbage.
		a.edits = slices.Grow(a.edits, len(r.edits)+max(len(a.edits)/2, a.estimateElements()))
	}
	for i, e := range r.edits {
		e.Rule, e.IsSecondary = r.rule, isMerged || i > 0
		a.edits = append(a.edits, e)
	}
}

func (a *Auditor) estimateElements() int {
	const shortestElement = len("<b></b>")
	source := a.source
	return min(strings.Count(source, "<")-strings.Count(source, "</"), len(source)/shortestElement)
}

func replace(at markup.Range, text string) []Edit { return []Edit{{Range: at, Text: text}} }

func insert(at int32, text string) []Edit { return replace(markup.Range{From: at, To: at}, text) }

// escape writes text so that HTML and XML both read it back, in content or between double quotes.
func escape(text string) string { return string(markup.AppendEscaped(nil, text)) }

// setAttribute gives an element an attribute. One that it has keeps its place, its name's spelling and its quotes.
func setAttribute(el *element.Element, name, value string) []Edit {
	source, attr := el.Source(), el.Find(name)
	if attr == nil {
		return insert(markup.NewAttrAt(source, el.Range, el.Attrs()), " "+name+`="`+escape(value)+`"`)
	}
	if attr.Raw == "" {
		return replace(attr.Range, name+`="`+escape(value)+`"`)
	}
	from := attr.ValueAt(source)
	at := markup.Range{From: from, To: from + int32(len(attr.Raw))}
	switch source[from-1] {
	case '"':
		return replace(at, escape(value))
	case '\'':
		return replace(at, strings.ReplaceAll(escape(value), "'", "&#39;"))
	}
	return replace(at, `"`+escape(value)+`"`)
}

func removeAttribute(el *element.Element, attr *markup.SourceAttr) []Edit {
	return replace(attr.WithSpace(el.Source()), "")
}

// addStyle appends declarations to the style of the element that an event starts. It returns no
// edit if they would have no effect, as after an unclosed bracket or an important declaration.
func (a *Auditor) addStyle(start markup.Event, declarations ...string) []Edit {
	if start.Reopened() {
		return nil // its tag is that of the original
	}
	el := a.el.Peek(start)
	style := strings.TrimSpace(el.Get("style"))
	if style != "" && !strings.HasSuffix(style, ";") {
		style += ";"
	}
	style += strings.Join(declarations, ";")
	edits := setAttribute(el, "style", style)

	el.Set("style", style) // on a copy
	for _, declaration := range declarations {
		property, value, _ := strings.Cut(declaration, ":")
		if appearance.KeptCSS(el, a.view, property, strings.TrimSuffix(property, "-color")) != value {
			return nil
		}
	}
	return edits
}

// removeStyle removes a property from the style of the element that an event starts.
func (a *Auditor) removeStyle(start markup.Event, property string) []Edit {
	el := a.el.Peek(start)
	var removed []markup.Range
	for _, d := range el.Declarations() {
		if d.Name() == property {
			removed = append(removed, d.Range())
		}
	}
	slices.SortFunc(removed, func(x, y markup.Range) int { return cmp.Compare(x.From, y.From) })

	var kept strings.Builder
	style, done := el.Get("style"), 0
	for _, at := range removed {
		kept.WriteString(style[done:at.From])
		done = len(style) - len(strings.TrimLeft(style[at.To:], markup.Spaces+";"))
	}
	return setAttribute(el, "style", strings.TrimSpace(kept.String()+style[done:]))
}

// A sourceTag is a start tag as the source has it, with its end tag. That is empty if there is none.
type sourceTag struct {
	start, end markup.Range
	tag        markup.Tag
}

// sourceTags pairs tags by their names. The walk cannot tell where an end tag stands, or whether there is one.
func (a *Auditor) sourceTags() []sourceTag {
	if a.tags != nil {
		return a.tags
	}
	a.tags = make([]sourceTag, 0, a.estimateElements())
	open := map[string][]int32{} // indexes in a.tags, by name
	for e := range markup.SourceTags(a.source) {
		name := markup.Lower(tagName(strings.TrimLeft(e.In(a.source), "</")))
		indexes := open[name]
		if e.Kind == markup.Start && !e.SelfClosed() && !e.Tag.IsVoid() {
			open[name] = append(indexes, int32(len(a.tags)))
			a.tags = append(a.tags, sourceTag{start: e.Range, tag: e.Tag})
		} else if last := len(indexes) - 1; e.Kind == markup.End && last >= 0 {
			a.tags[indexes[last]].end = e.Range
			open[name] = indexes[:last]
		}
	}
	return a.tags
}

// endTag returns the end tag that the source has for a start tag, if it has one.
func (a *Auditor) endTag(start markup.Range) (end markup.Range, ok bool) {
	tags := a.sourceTags()
	i, found := slices.BinarySearchFunc(tags, start.From, func(t sourceTag, from int32) int {
		return cmp.Compare(t.start.From, from)
	})
	if !found || tags[i].start != start {
		return end, false
	}
	return tags[i].end, tags[i].end.To > 0
}

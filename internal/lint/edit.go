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
	RuleNumber  uint8 // its index in BodyRules, which takes less memory than a pointer
	IsSecondary bool  // another edit is the first of its finding
}

// rulesWithEdits are those whose findings may carry an edit.
var rulesWithEdits = []*Rule{
	SVGRemoved, MathRemoved, IframeRemoved, ImageSource, DimensionValue, ColorWithoutBackground, BackgroundWithoutColor,
	ImgDimensions, SizesAuto, MediaControls, H1, URLRelative, FragmentLink, EmbedFallbackLink, IframeDimensions,
}

// Fixable reports whether the findings of r may carry an edit.
func (r *Rule) Fixable() bool { return slices.Contains(rulesWithEdits, r) }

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

// recordEdits records the edits of a report. isMerged says that it has joined an earlier finding.
func (a *Auditor) recordEdits(r report, isMerged bool) {
	if !a.post.KeepsEdits {
		return
	}
	if len(a.edits)+len(r.edits) > cap(a.edits) {
		// Growing by append's small steps would leave several times as much garbage.
		a.edits = slices.Grow(a.edits, len(r.edits)+max(len(a.edits)/2, a.estimateElements()))
	}
	for i, e := range r.edits {
		e.RuleNumber, e.IsSecondary = uint8(r.rule.number), isMerged || i > 0
		a.edits = append(a.edits, e)
	}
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

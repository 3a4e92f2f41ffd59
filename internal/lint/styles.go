package lint

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Hints to a browser, and what only matters to a layout that is gone anyway.
var (
	minorProperties = ascii.Set(`tab-size cursor outline overflow overflow-x overflow-y overflow-wrap word-wrap word-break
		hyphens orphans widows text-rendering text-size-adjust font-stretch font-kerning font-optical-sizing user-select
		pointer-events scroll-margin-top transition clear top right bottom left inset z-index object-fit white-space-collapse
		text-wrap text-wrap-mode text-decoration-style text-decoration-color text-decoration-thickness contain color-scheme`)
	minorPrefixes = []string{"-", "mso-", "font-variant-", "font-feature-", "font-variation-", "text-decoration-skip"}
	noEffect      = ascii.Set("inherit initial unset revert none normal auto 0 0px static relative")
)

// A StyleAuditor listens to the decisions on one style attribute. It looks up once what the
// findings on all its declarations depend on.
type StyleAuditor struct {
	auditor   *Auditor
	attribute markup.Range
	valueAt   int32 // where its value stands in the source as it is, or else 0
	height    string
	hasHeight bool // a length above zero
	isCapped  bool // by a max-width
	isPixel   bool
}

// Style tells of el's style attribute, which decodes to value.
func (a *Auditor) Style(el *element.Element, attr *markup.SourceAttr, value string) *StyleAuditor {
	if a == nil {
		return nil
	}
	s := &StyleAuditor{auditor: a, attribute: attr.Range, height: el.CSS("height")}
	if value == attr.Raw {
		s.valueAt = attr.ValueAt(a.found.Source)
	}
	height, _ := element.SplitLength(s.height)
	s.hasHeight, s.isCapped, s.isPixel = height > 0, element.FitsColumn(el.CSS("max-width")), appearance.IsPixel(el, a.view)
	return s
}

// Declaration tells of the rule that drops d, and why, or of None if d stays.
func (s *StyleAuditor) Declaration(d *element.Declaration, rule Rule, reason string) {
	if s == nil {
		return
	}
	at := s.attribute
	if s.valueAt > 0 {
		at = markup.Range{From: s.valueAt + d.Range().From, To: s.valueAt + d.Range().To}
	}
	switch a := s.auditor; {
	case rule == None:
		s.advise(d, at)
	case d.Name() == "":
		a.Report(CSSIgnored, at, "broken CSS")
	case rule == CSSIgnored || rule != PercentPadding && s.isMinor(d):
		a.Report(CSSIgnored, at, d.Name())
	default:
		a.Report(rule, at, d.Name(), reason)
	}
}

func (s *StyleAuditor) isMinor(d *element.Declaration) bool {
	name, value := d.Name(), markup.Lower(d.Value())
	if s.hasHeight && strings.HasPrefix(name, "overflow") && value != "visible" {
		return false // it kept the content inside that height
	}
	return minorProperties[name] || noEffect[value] ||
		slices.ContainsFunc(minorPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) ||
		name == "display" && s.auditor.view.Within(element.InCode) || // highlighters lay lines out with flex, but keep their line ends
		name == "max-height" && value == s.height // as on WordPress's emoji
}

func (s *StyleAuditor) advise(d *element.Declaration, at markup.Range) {
	a := s.auditor
	if d.IsImportant() {
		a.Report(CSSImportant, at)
	}
	switch name, value := d.Name(), markup.Lower(d.Value()); {
	case name == "color" && !appearance.InheritedInk[value] && !a.facts().onBackground:
		a.Report(ColorWithoutBackground, at)
	case name == "width" && isFixedWidth(value) && !s.isCapped:
		a.Report(FixedWidth, at, value)
	case name == "display" && value == "none" && a.view.ContentCount() > 0 && !s.isPixel:
		a.Report(HiddenContent, at)
	}
}

var pixelsPer = map[string]float64{"px": 1, "pt": 96.0 / 72, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}

func isFixedWidth(length string) bool {
	n, unit := element.SplitLength(length)
	return n*pixelsPer[unit] > element.NarrowColumn
}

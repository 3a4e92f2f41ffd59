package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Dropping these is only a note: they are hints to a browser, or matter to a layout that is gone anyway.
var (
	minorProperties = markup.Set(`
		tab-size cursor outline overflow overflow-x overflow-y overflow-wrap word-wrap word-break hyphens
		orphans widows text-rendering text-size-adjust font-stretch font-kerning font-optical-sizing
		user-select pointer-events scroll-margin-top transition clear top right bottom left inset z-index
		object-fit white-space-collapse text-wrap text-wrap-mode text-decoration-style text-decoration-color
		text-decoration-thickness contain color-scheme font-color`)
	minorPrefixes = []string{"-", "mso-", "font-variant-", "font-feature-", "font-variation-", "text-decoration-skip"}
	noEffect      = markup.Set("inherit initial unset revert none normal auto 0 0px static relative")
)

// layoutPrefixes begin the properties that arrange boxes. They work together, so they are one cause.
var layoutPrefixes = strings.Fields(`display flex grid gap row-gap column align- justify- place- order
	position float`)

// shorthands are in Feed HTML, while most of their longhands are not.
var shorthands = []string{"border-top", "border-right", "border-bottom", "border-left", "text-decoration"}

// monospaceFont finds a family that lines text up, or marks it as code.
var monospaceFont = regexp.MustCompile(`(?i)mono|courier|consolas|menlo`)

// minBoxPadding is the percentage from which padding above or below gives a box its proportions.
const minBoxPadding = 25

// A StyleAuditor listens to the decisions on one style attribute. It looks up once what the
// findings on all its declarations depend on.
type StyleAuditor struct {
	auditor   *Auditor
	attribute markup.Range
	value     string
	decoded   decoding

	height      string
	hasHeight   bool // a length above zero
	isCapped    bool // by a max-width, which has its own finding if it is too large
	isPaddedBox bool
	hiddenBy    string // the property that hides the element, or ""

	color, background, display *element.Declaration // those that count
}

// Style tells of el's style attribute, which decodes to value. The result is good until the next.
func (a *Auditor) Style(el *element.Element, attr *markup.SourceAttr, value string) *StyleAuditor {
	if a == nil {
		return nil
	}
	s := &a.style
	*s = StyleAuditor{auditor: a, attribute: attr.Range, value: value}
	s.decoded = decode(attr.Raw, attr.ValueAt(a.source))
	s.survey(el.Declarations())
	if s.color != nil && !appearance.InheritedColors[markup.Lower(s.color.Value())] {
		a.setTextColor(a.parseColor(markup.Lower(s.color.Value())), s.place(s.color))
	}
	if s.background != nil {
		if background := appearance.Background(el, a.view); background != "" {
			a.setBackground(a.parseColor(background), s.place(s.background))
		}
	}
	if s.display != nil && markup.Lower(s.display.Value()) == "none" {
		s.hide(el)
	}
	if s.isPaddedBox {
		a.enter(inPaddedBox)
	}
	return s
}

func (s *StyleAuditor) survey(declarations []element.Declaration) {
	var isFlat, isClipped bool
	for i := range declarations {
		d := &declarations[i]
		name, value := d.Name(), markup.Lower(d.Value())
		n, unit := element.SplitLength(value)
		switch name {
		case "color":
			if s.auditor.view.KeepsDeclaration(d) {
				s.color = d
			}
		case "background", "background-color":
			if s.auditor.view.KeepsDeclaration(d) {
				s.background = d
			}
		case "height":
			s.height, s.hasHeight, isFlat = value, n > 0, isFlat || n == 0
		case "max-height":
			isFlat = isFlat || n == 0
		case "max-width":
			s.isCapped = n >= 0
		case "padding", "padding-top", "padding-bottom":
			s.isPaddedBox = s.isPaddedBox || strings.HasPrefix(unit, "%") && n >= minBoxPadding
		case "display":
			s.display = d
		case "overflow":
			isClipped = value == "hidden"
		case "left", "top":
			if appearance.ToPixels(value, appearance.PhoneColumn) <= appearance.OffScreen {
				s.hiddenBy = name
			}
		case "visibility", "opacity":
			if n == 0 || value == "hidden" {
				s.hiddenBy = name
			}
		}
	}
	if s.hiddenBy == "" && isFlat && isClipped && !s.isPaddedBox {
		s.hiddenBy = "overflow"
	}
}

// hide reports an element with display:none, unless it is preview text or a counter. Nothing in it matters much.
func (s *StyleAuditor) hide(el *element.Element) {
	a := s.auditor
	s.hiddenBy = "display"
	if a.view.ContentCount() > 0 && !appearance.IsPixel(el, a.view) {
		a.Report(HiddenContent, s.place(s.display))
	}
	a.enter(inHidden)
}

// place returns where d stands in the source.
func (s *StyleAuditor) place(d *element.Declaration) markup.Range {
	if s.decoded.text != s.value { // characters were removed from it
		return s.attribute
	}
	at := d.Range()
	return s.decoded.inSource(at.From, int32(len(strings.TrimRight(s.value[:at.To], markup.Spaces))))
}

// Declaration tells of the rule that drops d, and why, or of nil if d stays.
func (s *StyleAuditor) Declaration(d *element.Declaration, rule *Rule, reason string) {
	if s == nil {
		return
	}
	if d.ForbiddenFunction() != "" && strings.HasPrefix(d.Name(), "background") {
		s.auditor.enter(onLostBackground)
	}
	a, name := s.auditor, d.Name()
	switch {
	case rule == nil:
		s.advise(d)
	case name == "":
		a.Report(CSSIgnored, s.place(d), "broken CSS")
	case name == s.hiddenBy && rule == CSSProperty:
		a.reveal(revealedByStyle.at(s.place(d)), name, CSSIgnored, name)
	case rule == CSSIgnored || rule != PercentPadding && (s.isPaddedBox || s.hiddenBy != "" || s.isMinor(d)):
		a.Report(CSSIgnored, s.place(d), name)
	default:
		s.drop(d, report{rule: rule, at: s.place(d), subject: name}, reason)
	}
}

// drop reports a declaration that is missed, with the fix that suits it.
func (s *StyleAuditor) drop(d *element.Declaration, r report, reason string) {
	name := d.Name()
	begins := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	if slices.ContainsFunc(layoutPrefixes, begins) {
		r.cause = "layout"
	}
	shorthand := slices.IndexFunc(shorthands, begins)
	switch {
	case name == "font":
		r.rule = fontShorthand
	case name == "font-family" && (!monospaceFont.MatchString(d.Value()) || s.auditor.within(inCode)):
		r.rule = plainFont
	case name == "display":
		r.rule = displayValue
	case r.rule == PercentPadding && !s.isPaddedBox:
		r.rule = plainPadding
	case r.rule == CSSValue && d.ForbiddenFunction() == "url":
		r.rule, r.cause = cssPicture, "background"
	case r.rule != CSSProperty: // the cases below only refine that rule
	case begins("background-"):
		r.cause = "background"
	case name == "direction":
		r.rule, reason = direction, markup.Lower(d.Value())
	case begins("border-") && strings.HasSuffix(name, "-radius"):
		r.rule, r.cause, reason = longhand, "radius", "border-radius"
	case shorthand >= 0:
		r.rule, r.cause, reason = longhand, shorthands[shorthand], shorthands[shorthand]
	}
	s.auditor.submit(r, name, reason)
}

func (s *StyleAuditor) isMinor(d *element.Declaration) bool {
	name, value := d.Name(), markup.Lower(d.Value())
	if s.hasHeight && strings.HasPrefix(name, "overflow") && value != "visible" {
		return false // it kept the content inside that height
	}
	return minorProperties[name] || noEffect[value] ||
		slices.ContainsFunc(minorPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) ||
		// Highlighters lay lines out with flex, but keep their line ends.
		name == "display" && s.auditor.view.Within(element.InCode) ||
		name == "display" && value == "grid" || // without columns, which have their own finding, it is a block
		name == "max-height" && value == s.height // as on WordPress's emoji
}

func (s *StyleAuditor) advise(d *element.Declaration) {
	if d.IsImportant() {
		s.auditor.Report(CSSImportant, s.place(d))
	}
	if d.Name() == "width" && isFixedWidth(d.Value()) && !s.isCapped {
		s.auditor.Report(FixedWidth, s.place(d), markup.Lower(d.Value()))
	}
}

func isFixedWidth(length string) bool {
	n, unit := element.SplitLength(length)
	followsFont := slices.Contains([]string{"em", "rem", "ex", "ch"}, unit)
	return unit != "" && !followsFont && n*appearance.PixelsPer[unit] > element.NarrowColumn
}

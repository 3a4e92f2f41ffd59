package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Hints to a browser, and what only matters to a layout that is gone anyway.
var (
	minorProperties = ascii.Set(`
		tab-size cursor outline overflow overflow-x overflow-y overflow-wrap word-wrap word-break hyphens
		orphans widows text-rendering text-size-adjust font-stretch font-kerning font-optical-sizing
		user-select pointer-events scroll-margin-top transition clear top right bottom left inset z-index
		object-fit white-space-collapse text-wrap text-wrap-mode text-decoration-style text-decoration-color
		text-decoration-thickness contain color-scheme font-color`)
	minorPrefixes = []string{"-", "mso-", "font-variant-", "font-feature-", "font-variation-", "text-decoration-skip"}
	noEffect      = ascii.Set("inherit initial unset revert none normal auto 0 0px static relative")
)

// layoutPrefixes begin the properties that arrange boxes. They work together, so they are one cause.
var layoutPrefixes = strings.Fields(`display flex grid gap row-gap column align- justify- place- order
	position float`)

// shorthands are kept, while most of their parts are not.
var shorthands = []string{"border-top", "border-right", "border-bottom", "border-left", "text-decoration"}

// monospaceFont finds a family that lines text up, or marks it as code.
var monospaceFont = regexp.MustCompile(`(?i)mono|courier|consolas|menlo`)

// offScreen is how many pixels to the left or the top put something out of sight.
const offScreen = 999

// minBoxPadding is the percentage from which padding above or below gives a box its proportions.
const minBoxPadding = 25

// A StyleAuditor listens to the decisions on one style attribute. It looks up once what the
// findings on all its declarations depend on.
type StyleAuditor struct {
	auditor   *Auditor
	attribute markup.Range
	value     string
	valueAt   int32    // where value stands in the source as it is, or else 0
	decoded   decoding // where it stands otherwise, if that is known

	height            string
	hasHeight         bool // a length above zero
	isCapped          bool // by a max-width, which has its own finding if it is too large
	isPaddedBox       bool
	hiddenBy          string               // the property that hides the element, or ""
	color, background *element.Declaration // those that count
}

// Style tells of el's style attribute, which decodes to value. The result is good until the next.
func (a *Auditor) Style(el *element.Element, attr *markup.SourceAttr, value string) *StyleAuditor {
	if a == nil {
		return nil
	}
	s, from := &a.style, attr.ValueAt(a.source)
	*s = StyleAuditor{auditor: a, attribute: attr.Range, value: value}
	if value == attr.Raw {
		s.valueAt = from
	} else if d := decode(a.source, markup.Range{From: from, To: from + int32(len(attr.Raw))}); d.text == value {
		s.decoded = d
	}
	s.survey(el.Declarations())
	if s.color != nil && !appearance.InheritedColors[markup.Lower(s.color.Value())] {
		a.setTextColor(a.parseColor(markup.Lower(s.color.Value())), s.place(s.color))
	}
	if s.background != nil {
		if background := appearance.Background(el, a.view); background != "" {
			a.setBackground(a.parseColor(background), s.place(s.background))
		}
	}
	if s.hiddenBy == "display" {
		s.hide(el)
	}
	if s.isPaddedBox {
		a.enter(inPaddedBox)
	}
	return s
}

func (s *StyleAuditor) survey(declarations []element.Declaration) {
	var display, hiddenBy string
	var isFlat, isClipped bool
	for i := range declarations {
		d := &declarations[i]
		n, unit := element.SplitLength(d.Value())
		name := d.Name()
		switch name {
		case "color":
			s.color = s.ifKept(d, s.color)
		case "background", "background-color":
			s.background = s.ifKept(d, s.background)
		case "height":
			s.height, s.hasHeight, isFlat = markup.Lower(d.Value()), n > 0, isFlat || n == 0
		case "max-height":
			isFlat = isFlat || n == 0
		case "max-width":
			s.isCapped = n >= 0
		case "padding", "padding-top", "padding-bottom":
			s.isPaddedBox = s.isPaddedBox || unit != "" && unit[0] == '%' && n >= minBoxPadding
		case "display":
			display = markup.Lower(d.Value())
		case "overflow":
			isClipped = markup.Lower(d.Value()) == "hidden"
		case "left", "top":
			distance, isNegative := strings.CutPrefix(d.Value(), "-")
			if isNegative && element.Pixels(distance) >= offScreen {
				hiddenBy = name
			}
		case "visibility", "opacity":
			if n == 0 || markup.Lower(d.Value()) == "hidden" {
				hiddenBy = name
			}
		}
	}
	switch {
	case display == "none":
		s.hiddenBy = "display"
	case hiddenBy == "" && isFlat && isClipped && !s.isPaddedBox:
		s.hiddenBy = "overflow"
	default:
		s.hiddenBy = hiddenBy
	}
}

func (s *StyleAuditor) ifKept(d, otherwise *element.Declaration) *element.Declaration {
	if s.auditor.view.KeepsDeclaration(d) {
		return d
	}
	return otherwise
}

// hide reports an element with display:none, unless it is preview text or a counter. Nothing in it matters much.
func (s *StyleAuditor) hide(el *element.Element) {
	a, declarations := s.auditor, el.Declarations()
	at := slices.IndexFunc(declarations, func(d element.Declaration) bool {
		return d.Name() == "display" && markup.Lower(d.Value()) == "none"
	})
	if a.view.ContentCount() > 0 && !appearance.IsPixel(el, a.view) {
		a.Report(HiddenContent, s.place(&declarations[at]))
	}
	a.enter(inHidden)
}

// place returns where d stands in the source.
func (s *StyleAuditor) place(d *element.Declaration) markup.Range {
	at := d.Range()
	at.To = at.From + int32(len(strings.TrimRight(at.In(s.value), markup.Spaces)))
	switch {
	case s.valueAt > 0:
		return markup.Range{From: s.valueAt + at.From, To: s.valueAt + at.To}
	case s.decoded.text != "":
		return s.decoded.inSource(at)
	}
	return s.attribute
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
	case r.rule != CSSProperty:
	case begins("background-"):
		r.cause = "background"
	case name == "direction":
		r.rule, reason = direction, markup.Lower(d.Value())
	case begins("border-") && strings.HasSuffix(name, "-radius"):
		r.rule, r.cause, reason = longhand, "radius", "border-radius"
	case shorthand >= 0:
		r.rule, r.cause, reason = longhand, shorthands[shorthand], shorthands[shorthand]
	}
	s.auditor.tell(r, name, reason)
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

package inline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A styler works out the style of each element of one body.
type styler struct {
	*tree
	rules     ruleSet // of the body's style elements, which come after the sheet's
	keepOwn   bool
	variables variables
	edits     []edit
	room      int // bytes that the edits may still write

	isDocument bool
	pageStyle  []declaration // of a document's html and body elements

	matched []rule // a buffer
}

// edits returns what s changes in body.
func (s *Sheet) edits(body string, keepOwn bool) ([]edit, error) {
	frame := newFrame(body)
	t, err := readTree(body, frame.blank)
	if err != nil {
		return nil, fmt.Errorf("the body is %w", err)
	}
	st := styler{
		tree:    t,
		rules:   ruleSet{before: &s.rules, serial: s.rules.serial, maxParts: maxBodyParts, forgiving: keepOwn},
		keepOwn: keepOwn,
		room:    freeGrowth + growthPerByte*len(body),
	}
	st.steps = budget(freeSteps + s.size + stepsPerByte*len(body))
	st.variables = variables{values: map[string]string{}, steps: &st.steps}
	st.edits = frame.dismantle(st.tree)
	st.isDocument = frame.hasBody
	if err := st.takeSheets(); err != nil {
		return nil, err
	}
	if err := st.style(root, colors{}); err != nil {
		return nil, fmt.Errorf("the body is %w", err)
	}
	if style := formatStyle(allowed(st.pageStyle)); style != "" {
		st.edits = slices.Insert(st.edits, 0, insertAt(0, "<div "+styleAttribute(style)+">"))
		st.edits = append(st.edits, insertAt(frame.end, "</div>"))
	}
	return st.edits, nil
}

// takeSheets removes the style elements, and reads those that apply on a screen.
// That of an svg belongs to the drawing, and is not among them.
func (s *styler) takeSheets() error {
	last := map[string]int{}
	for i, sheet := range s.sheets {
		last[s.source[sheet.start.From:sheet.text.To]] = i
	}
	for i, sheet := range s.sheets {
		s.edits = append(s.edits, s.removal(sheet))
		// A template may repeat its style at each use. The last copy wins, but layers rank by their first.
		if whole := s.source[sheet.start.From:sheet.text.To]; last[whole] != i && !strings.Contains(markup.Lower(whole), "@layer") {
			continue
		}
		if media := markup.Find(s.in.AppendAttrs(nil, sheet.start), "media"); media != nil && !isScreen(media.Value()) {
			continue
		}
		if err := s.rules.read(fmt.Sprintf("<style> element %d", i+1), sheet.text.In(s.source)); err != nil {
			return err
		}
	}
	return nil
}

// unstyled are the elements that show nothing themselves.
var unstyled = []string{"base", "link", "meta", "script", "template", "title"}

// style styles n and what is in it. The recursion ends at maxDepth.
func (s *styler) style(n node, around colors) error {
	e := s.elements[n]
	if e.start.Namespace != markup.InHTML || slices.Contains(unstyled, e.start.Tag.String()) {
		return nil
	}
	attribute, _ := s.attribute(n, "style")
	own := parseStyle(attribute)
	winners, err := s.winners(n, own)
	if err != nil {
		return err
	}
	defer s.variables.restore(s.variables.mark())
	winners = s.variables.resolve(winners)
	if err := s.checkLimits(winners); err != nil {
		return err
	}

	if len(winners) > 0 || attribute != "" {
		style := allowed(withShorthands(winners))
		if n > pageBody || s.isDocument {
			style = around.complete(style, e, winners)
		}
		around.enter(style, n > pageBody || s.isDocument)
		s.write(n, style, own, winners)
	}
	for child := n + 1; child < e.end; child = s.elements[child].end {
		if err := s.style(child, around); err != nil {
			return err
		}
	}
	return s.checkLimits(nil)
}

// checkLimits pays for the work on some declarations.
func (s *styler) checkLimits(declarations []declaration) error {
	for _, d := range declarations {
		s.steps.spend(20 + len(d.name) + len(d.value))
	}
	switch {
	case s.steps < 0:
		return tooComplex("matching and resolving its styles takes over %d steps a byte", stepsPerByte)
	case s.room < 0:
		return tooComplex("its styles would take over %d times its size, and %d MiB", growthPerByte, freeGrowth>>20)
	case s.variables.size > maxVariables:
		return tooComplex("its custom properties take over %d MiB", maxVariables>>20)
	}
	return nil
}

func (s *styler) write(n node, style, own, winners []declaration) {
	if n <= pageBody {
		if s.isDocument {
			s.pageStyle = append(s.pageStyle, style...)
		}
		return
	}
	if s.keepOwn {
		style = withOwn(style, winners)
	}
	// A browser's copy of misnested formatting shares the start tag of the original.
	if s.elements[n].start.Reopened() || s.isSame(style, own) {
		return
	}
	before := len(s.edits)
	s.edits = s.setStyle(s.edits, n, formatStyle(style))
	for _, e := range s.edits[before:] {
		s.room -= editSize + len(e.text) - int(e.To-e.From)
	}
}

// isSame reports whether an element's own declarations can stay as they are written.
func (s *styler) isSame(style, own []declaration) bool {
	if s.keepOwn { // withOwn has changed the order
		byName := func(a, b declaration) int { return cmp.Compare(a.name, b.name) }
		style, own = slices.SortedFunc(slices.Values(style), byName), slices.SortedFunc(slices.Values(lastOfEach(own)), byName)
	}
	return slices.EqualFunc(style, own, func(a, b declaration) bool {
		return a.name == b.name && a.value == b.value && (s.keepOwn || !b.important)
	})
}

// withOwn puts the element's own winners that style lacks before it, where they override nothing.
func withOwn(style, winners []declaration) []declaration {
	own := slices.DeleteFunc(slices.Clone(winners), func(d declaration) bool { return !d.own })
	return lastOfEach(append(own, style...))
}

// winners returns the declaration that wins each property, the weakest first, which keeps
// shorthands and longhands in their order. The subset is applied afterwards: display:none
// must not come back because the display:flex that beat it is dropped.
func (s *styler) winners(n node, own []declaration) ([]declaration, error) {
	total := len(own)
	s.matched = s.matched[:0]
	for _, k := range slices.Clone(s.tag(n).keys) {
		for _, candidates := range [][]rule{s.rules.before.byKey[k], s.rules.byKey[k]} {
			for _, r := range candidates {
				if total <= maxDeclarations && r.matches(s.tree, n) {
					s.matched, total = append(s.matched, r), total+len(r.declarations)
				}
			}
			s.steps.spend(len(candidates))
		}
		if total > maxDeclarations {
			return nil, tooComplex("over %d declarations apply to one element", maxDeclarations)
		}
		if s.steps < 0 {
			return nil, nil
		}
	}
	if s.steps.spend(4 * total); total == 0 {
		return nil, nil
	}

	all := make([]declaration, 0, total)
	for _, important := range []bool{false, true} {
		slices.SortFunc(s.matched, func(a, b rule) int { return compareRules(a, b, important) })
		for _, r := range s.matched {
			all = appendWith(all, r.declarations, important)
		}
		all = appendWith(all, own, important)
	}
	for _, d := range all {
		s.steps.spend(len(d.name) / 16)
	}
	return lastOfEach(all), nil
}

func compareRules(a, b rule, important bool) int {
	layers := slices.Compare(a.layer, b.layer)
	if important {
		layers = -layers
	}
	return cmp.Or(layers, cmp.Compare(a.specificity, b.specificity), cmp.Compare(a.order, b.order))
}

func appendWith(all, declarations []declaration, important bool) []declaration {
	for _, d := range declarations {
		if d.important == important {
			all = append(all, d)
		}
	}
	return all
}

// lastOfEach drops each declaration that a later one of the same property overrides.
func lastOfEach(declarations []declaration) []declaration {
	seen, kept := map[string]bool{}, len(declarations)
	for _, d := range slices.Backward(declarations) {
		if !seen[d.name] {
			kept--
			seen[d.name], declarations[kept] = true, d
		}
	}
	return declarations[kept:]
}

// allowed returns what Feed HTML keeps of declarations.
func allowed(declarations []declaration) []declaration {
	return lastOfEach(parseStyle(feedhtml.Style(formatStyle(declarations))))
}

package inline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A styler walks the elements of one body, and collects the edits that give each its style.
type styler struct {
	*tree
	mode       mode
	candidates map[key][]rule // the rules that may match in this body, by their subject
	variables  variables
	rootSize   float64 // the root's font size in pixels, or 0 if a rem is what it is everywhere

	edits []edit
	room  int // bytes that the edits may still write

	// The style of a whole document's html and body elements goes on a div around the result.
	wrapsPage bool
	pageStyle []declaration
}

// edits returns what s changes in body.
func (s *Sheet) edits(body string, m mode) ([]edit, error) {
	document := newDocument(body)
	t, err := readTree(body, document.blank)
	if err != nil {
		return nil, fmt.Errorf("the body is %w", err)
	}
	t.steps = budget(freeSteps + s.size + stepsPerByte*len(body))
	st := styler{
		tree:      t,
		mode:      m,
		variables: variables{values: map[string]string{}, steps: &t.steps},
		room:      freeGrowth + growthPerByte*len(body),
	}
	documentTags := document.findTags(t)
	if m != postMode {
		st.wrapsPage, st.edits = document.hasBody, documentTags
		for _, sheet := range t.sheets {
			st.edits = append(st.edits, t.removal(sheet))
		}
	}

	bodyRules := &ruleSet{before: &s.rules, serial: s.rules.serial, maxParts: maxBodyParts, forgiving: m != applyMode}
	if err := t.readSheets(bodyRules); err != nil {
		return nil, err
	}
	st.findCandidates(s, bodyRules)
	if err := st.walk(root, colors{}); err != nil {
		return nil, fmt.Errorf("the body is %w", err)
	}
	if style := formatStyle(allowed(st.pageStyle)); style != "" {
		st.edits = slices.Insert(st.edits, 0, insertAt(0, "<div "+styleAttribute(style)+">"))
		st.edits = append(st.edits, insertAt(document.end, "</div>"))
	}
	return st.edits, nil
}

// readSheets reads those of the body's style elements that apply on a screen.
// That of an svg belongs to the drawing, and is not among them.
func (t *tree) readSheets(rules *ruleSet) error {
	lastCopy := map[string]int{}
	for i, sheet := range t.sheets {
		lastCopy[t.source[sheet.start.From:sheet.text.To]] = i
	}
	for i, sheet := range t.sheets {
		// A template may repeat its style at each use. The last copy wins, but layers rank by their first.
		whole := t.source[sheet.start.From:sheet.text.To]
		if lastCopy[whole] != i && !strings.Contains(markup.Lower(whole), "@layer") {
			continue
		}
		media := markup.Find(t.in.AppendAttrs(nil, sheet.start), "media")
		if media != nil && !isScreen(media.Value()) {
			continue
		}
		if err := rules.read(fmt.Sprintf("<style> element %d", i+1), sheet.text.In(t.source)); err != nil {
			return err
		}
	}
	return nil
}

// isUnstyled has the elements that show nothing themselves.
var isUnstyled = markup.TagSet("base link meta script template title")

// walk styles n and what is in it. c has the colours around n. The recursion ends at maxDepth.
func (s *styler) walk(n node, c colors) error {
	e := s.elements[n]
	if e.start.Namespace != markup.InHTML || isUnstyled[e.start.Tag] {
		return nil
	}
	attribute, _ := s.attribute(n, "style")
	own := parseStyle(attribute)
	winners, err := s.cascade(n, own)
	if err != nil {
		return err
	}
	defer s.variables.restore(s.variables.mark())
	winners = s.variables.resolve(winners)
	for _, d := range winners {
		s.steps.spend(declarationSteps + len(d.name) + len(d.value))
	}
	if err := s.checkLimits(); err != nil {
		return err
	}
	s.convertRem(n, winners)

	c.site.enter(winners)
	var style []declaration
	if s.canStyle(n) {
		style = s.styleOf(n, own, winners)
		style = s.enterColors(&c, n, style, winners)
	}
	// The colours of a block of code depend on what is in it, so it is written last.
	isCodeBlock := c.code != nil && c.code.element == n
	if !isCodeBlock {
		s.write(n, style, own, winners)
	}
	for child := n + 1; child < e.end; child = s.elements[child].end {
		if err := s.walk(child, c); err != nil {
			return err
		}
	}
	if isCodeBlock {
		s.write(n, c.code.withColors(style), own, winners)
	}
	return s.checkLimits()
}

// canStyle reports whether the result has a tag on which to write the style of n.
func (s *styler) canStyle(n node) bool {
	if n <= pageBody {
		return s.wrapsPage
	}
	start := s.elements[n].start
	// Other implied elements are empty.
	return start.From < start.To || s.mode != postMode && (start.Tag == markup.Tbody || start.Tag == markup.Tr)
}

// styleOf returns the declarations that readers are to get for an element.
func (s *styler) styleOf(n node, own, winners []declaration) []declaration {
	if s.mode == postMode {
		return lastOfEach(append(s.additions(n, winners), allowed(own)...))
	}
	return allowed(withShorthands(winners))
}

// allowed returns what Feed HTML keeps of declarations.
func allowed(declarations []declaration) []declaration {
	if len(declarations) == 0 {
		return nil
	}
	return lastOfEach(parseStyle(feedhtml.Style(formatStyle(declarations))))
}

func (s *styler) write(n node, style, own, winners []declaration) {
	var edits []edit
	switch {
	case !s.canStyle(n):
	case s.elements[n].start.Reopened(): // a browser's copy of misnested formatting shares the original's tag
	case n <= pageBody:
		s.pageStyle = append(s.pageStyle, style...)
	case s.mode == postMode:
		edits = s.prependStyle(n, formatStyle(withoutOwn(style, own)))
	case s.mode == addMode:
		// The element's own winners that Feed HTML lacks go first, where they override nothing.
		style = lastOfEach(append(from(fromAttribute, winners), style...))
		if !slices.EqualFunc(sortedByName(style), sortedByName(lastOfEach(own)), declaration.saysSameAs) {
			edits = s.setStyle(n, formatStyle(style))
		}
	case !slices.EqualFunc(style, own, declaration.saysSameAs) || slices.ContainsFunc(own, declaration.isImportant):
		edits = s.setStyle(n, formatStyle(style))
	}
	for _, e := range edits {
		s.room -= editSize + len(e.text) - int(e.To-e.From)
	}
	s.edits = append(s.edits, edits...)
}

func sortedByName(style []declaration) []declaration {
	return slices.SortedFunc(slices.Values(style), func(a, b declaration) int { return cmp.Compare(a.name, b.name) })
}

func (s *styler) checkLimits() error {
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

package inline

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A styler walks the elements of one body, and collects the edits that give each its style.
type styler struct {
	*tree
	mode       mode
	bodyRules  *ruleSet
	candidates map[key][]rule // the rules that may match in this body, by their subject
	rootSize   float64        // the root's font size in pixels, or 0 if a rem is what it is everywhere
	edits      []edit
	growthLeft int // bytes by which the result may still grow

	// In a whole document, the style of the html and body elements goes on a div around the result.
	pageStyle []declaration
}

// edits returns what s changes in body.
func (s *Sheet) edits(body string, m mode) ([]edit, error) {
	t, err := readTree(body)
	if err != nil {
		return nil, fmt.Errorf("the body is %w", err)
	}
	t.hidesStyle = m == postMode
	t.steps = budget(freeSteps + s.size + stepsPerByte*len(body))
	bodyRules := &ruleSet{
		siteRules: &s.rules, serial: s.rules.serial, maxParts: maxBodyParts, forgiving: m != applyMode,
	}
	st := styler{
		tree:       t,
		mode:       m,
		bodyRules:  bodyRules,
		candidates: map[key][]rule{},
		growthLeft: freeGrowth + growthPerByte*len(body),
	}
	if err := st.readSheets(); err != nil {
		return nil, err
	}
	found := map[key]bool{}
	st.findCandidates(t.root, found)
	if m == postMode && !found[s.wrapper] {
		t.wrapper = s.wrapper
		st.findCandidates(t.root, found)
	}
	if m != postMode {
		st.edits = t.removals()
	}

	if err := st.walk(t.root, new(cascade), colors{}); err != nil {
		return nil, fmt.Errorf("the body is %w", err)
	}
	if style := formatStyle(allowed(st.pageStyle)); style != "" {
		st.edits = slices.Insert(st.edits, 0, insertAt(0, "<div "+styleAttribute(style)+">"))
		st.edits = append(st.edits, insertAt(t.end, "</div>"))
	}
	return st.edits, nil
}

// readSheets reads those of the body's style elements that apply on a screen.
// That of an svg belongs to the drawing, and is not among them.
func (s *styler) readSheets() error {
	lastCopy := map[string]int{}
	for i, sheet := range s.sheets {
		lastCopy[s.source[sheet.start.From:sheet.text.To]] = i
	}
	for i, sheet := range s.sheets {
		// A template may repeat its style at each use. The last copy wins, but layers rank by their first.
		whole := s.source[sheet.start.From:sheet.text.To]
		isRepeated := lastCopy[whole] != i && !strings.Contains(markup.Lower(whole), "@layer")
		media, _ := sheet.sourceAttribute("media")
		if isRepeated || !isScreen(media) {
			continue
		}
		if err := s.bodyRules.read(fmt.Sprintf("<style> element %d", i+1), sheet.text.In(s.source)); err != nil {
			return err
		}
	}
	return nil
}

// isUnstyled has the elements that show nothing themselves.
var isUnstyled = markup.TagSet("base link meta script template title")

// walk styles n and what is in it. parent is the cascade of n's parent, and c the colours around n.
// The recursion ends at maxDepth.
func (s *styler) walk(n *node, parent *cascade, c colors) error {
	if n.start.Namespace != markup.InHTML || isUnstyled[n.start.Tag] {
		return nil
	}
	attribute, _ := n.sourceAttribute("style")
	own := parseStyle(attribute)
	cascade, err := s.cascadeOf(n, own, parent)
	if err != nil {
		return err
	}
	winners := cascade.winners()
	if err := s.checkLimits(); err != nil {
		return err
	}
	s.convertRem(n, winners)

	c.site.update(winners)
	var style []declaration
	if s.canStyle(n) {
		style = s.enterColors(&c, n, s.styleOf(n, own, winners), winners)
	}
	// The colours of a block of code depend on what is in it, so it is written last.
	isCodeBlock := c.code != nil && c.code.element == n
	if !isCodeBlock {
		s.write(n, style, own, winners)
	}
	for child := n.firstChild; child != nil; child = child.next {
		if err := s.walk(child, cascade, c); err != nil {
			return err
		}
	}
	if isCodeBlock {
		s.write(n, c.code.withColors(style), own, winners)
	}
	return s.checkLimits()
}

// canStyle reports whether the result has a tag on which to write the style of n.
func (s *styler) canStyle(n *node) bool {
	if n.isPage() {
		return s.hasBody && s.mode != postMode
	}
	// Other implied elements are empty.
	return !n.isImplied() || s.mode != postMode && (n.is(markup.Tbody) || n.is(markup.Tr))
}

// styleOf returns the declarations that readers are to get for an element.
func (s *styler) styleOf(n *node, own, winners []declaration) []declaration {
	if s.mode == postMode {
		return lastOfEach(append(additions(n, winners), allowed(own)...))
	}
	return allowed(withShorthands(winners))
}

func (s *styler) write(n *node, style, own, winners []declaration) {
	var edits []edit
	switch {
	case !s.canStyle(n):
	case n.start.Reopened(): // a browser's copy of misnested formatting shares the original's tag
	case n.isPage():
		s.pageStyle = append(s.pageStyle, style...)
	case s.mode == postMode:
		edits = n.prependStyle(formatStyle(withoutOwn(style, own)))
	case s.mode == addMode:
		// The element's own winners that Feed HTML lacks go first, where they override nothing.
		style = lastOfEach(append(from(fromAttribute, winners), style...))
		if !maps.Equal(valuesOf(style), valuesOf(own)) {
			edits = n.setStyle(formatStyle(style))
		}
	case formatStyle(style) != formatStyle(own) || slices.ContainsFunc(own, declaration.isImportant):
		edits = n.setStyle(formatStyle(style))
	}
	for _, e := range edits {
		s.growthLeft -= editSize + len(e.text) - int(e.To-e.From)
	}
	s.edits = append(s.edits, edits...)
}

func (s *styler) checkLimits() error {
	switch {
	case s.steps < 0:
		return tooComplex("matching and resolving its styles takes over %d steps a byte", stepsPerByte)
	case s.growthLeft < 0:
		return tooComplex("its styles would take over %d times its size, and %d MiB", growthPerByte, freeGrowth>>20)
	}
	return nil
}

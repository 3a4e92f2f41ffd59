package fix

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/inline"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/publish"
)

// A styled is a body with its stylesheets inlined. Its elements carry their offset in the
// original in an attribute, so that what the author wrote can be told from what a stylesheet added.
type styled struct {
	html      string
	attribute string         // "" if there was no stylesheet, and html is the original
	isHidden  map[int32]bool // by offset: the element's own style has display:none
}

// style moves the site's stylesheet, if not nil, and the body's own into its attributes.
func style(body string, sheet *inline.Sheet, unique string) (*styled, error) {
	if sheet == nil && !strings.Contains(markup.Lower(body), "<style") {
		return &styled{html: body}, nil
	}
	s := &styled{attribute: "data-" + unique, isHidden: map[int32]bool{}}
	var err error
	if s.html, err = cmp.Or(sheet, new(inline.Sheet)).Add(s.number(body)); err != nil {
		return nil, fmt.Errorf("its styles cannot be inlined: %w", err)
	}
	return s, nil
}

// Most of a post's elements are never set aside, but for a formula's, and so need no number.
var (
	isEveryday   = markup.TagSet("p br a b i em strong code span li tr td style")
	formulaClass = regexp.MustCompile("katex|MathJax|mjx")
)

func (s *styled) number(body string) string {
	var in element.Reader
	in.Reset(body, publish.Rules)
	in.Balancer().EmptySelfClosed = true
	var starts []int32
	for e := in.Next(); e.Kind != markup.EOF; e = in.Next() {
		if e.Kind != markup.Start || e.From == e.To || e.Reopened() {
			continue
		}
		el := in.Load(e)
		if el.CSS("display") == "none" {
			s.isHidden[e.From] = true
		}
		if !isEveryday[e.Tag] || s.isHidden[e.From] || formulaClass.MatchString(el.Get("class")) {
			starts = append(starts, e.From)
		}
	}
	slices.Sort(starts) // what strays in a table comes before it
	var numbered strings.Builder
	done := 0
	for _, start := range slices.Compact(starts) {
		afterName := int(start) + markup.NameEnd(body[start:])
		fmt.Fprintf(&numbered, `%s %s="%d"`, body[done:afterName], s.attribute, start)
		done = afterName
	}
	return numbered.String() + body[done:]
}

// origin returns where an element starts in the original body.
func (s *styled) origin(el *element.Element) (offset int32, ok bool) {
	if s.attribute == "" {
		return el.From, true
	}
	n, err := strconv.ParseInt(el.Get(s.attribute), 10, 32)
	return int32(n), err == nil
}

// hidesItself reports whether the display:none that an element has is the author's.
func (s *styled) hidesItself(el *element.Element) bool {
	offset, ok := s.origin(el)
	return s.attribute == "" || ok && s.isHidden[offset]
}

package lint

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// How many bytes of the input a finding quotes.
const (
	maxSnippet   = 120
	maxDetail    = 60
	maxFixDetail = 300 // a fix may hold a URL, which is of use only whole
)

// maxPerRule caps the findings of one body by rule, so that notes cannot crowd out an error.
const maxPerRule = 100

// A Finding is one breach of a rule. Its strings are printable, and hold on to no input.
type Finding struct {
	markup.Range
	Rule         *Rule
	Severity     Severity
	Message, Fix string
	Fixable      bool // it has an edit
}

// A collector gathers the findings of one body or title.
type collector struct {
	source   string
	findings []Finding
	counts   [128]int32 // of findings, listed or not, by Rule.number; there are fewer body rules than that
}

// appendFinding adds a finding, and returns it. The result is good until the next, and nil if it is over the cap.
func (c *collector) appendFinding(rule *Rule, at markup.Range, details ...string) *Finding {
	c.counts[rule.number]++
	if c.counts[rule.number] > maxPerRule {
		return nil
	}
	fix, afterDetail, hasDetail := strings.Cut(rule.Fix, "{}")
	if hasDetail {
		fix += textpos.Quote(details[len(details)-1], maxFixDetail) + afterDetail
	}
	c.findings = append(c.findings, Finding{at, rule, rule.Severity, rule.MessageWith(details, maxDetail), fix, false})
	return &c.findings[len(c.findings)-1]
}

func (c *collector) has(rule *Rule) bool { return c.counts[rule.number] > 0 }

// sorted returns the findings in the order of the source, and after them how many are over the cap.
func (c *collector) sorted() []Finding {
	end := int32(len(c.source))
	for _, rule := range BodyRules {
		if more := c.counts[rule.number] - maxPerRule; more > 0 {
			c.appendFinding(TooManyFindings, markup.Range{From: end, To: end}, strconv.Itoa(int(more)), rule.ID)
		}
	}
	slices.SortStableFunc(c.findings, func(a, b Finding) int { return cmp.Compare(a.From, b.From) })
	// A rule may meet one place twice, as when the parser repairs an element in several steps.
	return slices.Compact(c.findings)
}

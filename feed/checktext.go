package feed

import (
	"regexp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/lint"
)

func (c *checker) title(t *feedfile.Text) {
	if c.writing(t, Elsewhere) && t.Kind != feedfile.Plain && t.HTML != "" {
		c.adopt(t, Elsewhere, feedhtml.CheckTitle(t.HTML))
	}
	c.garbled(t, Elsewhere)
}

// texts checks the body and the summary. A summary is often the start of the body, and what
// both have is one fault.
func (c *checker) texts(e *feedfile.Entry) {
	if e.Body == nil {
		return
	}
	type fault struct {
		rule    feedhtml.Rule
		snippet string
	}
	inBody := map[fault]bool{}
	findings := c.text(e, e.Body, InBody)
	c.adopt(e.Body, InBody, findings)
	isGarbled := c.garbled(e.Body, InBody)
	if e.Summary == nil || e.Summary.IsExtra() {
		return
	}
	for _, f := range findings {
		inBody[fault{f.Rule, f.Snippet}] = true
	}
	findings = c.text(e, e.Summary, InSummary)
	isInBody := func(f feedhtml.Finding) bool { return inBody[fault{f.Rule, f.Snippet}] }
	c.adopt(e.Summary, InSummary, slices.DeleteFunc(findings, isInBody))
	if !isGarbled {
		c.garbled(e.Summary, InSummary)
	}
}

func (c *checker) text(e *feedfile.Entry, t *feedfile.Text, part Part) []feedhtml.Finding {
	// Plain text that is mostly escapes has no markup to check, and would take several times its size.
	isInflated := len(t.HTML) > len(t.Value)*3/2+4096 && len(t.HTML) <= feedhtml.MaxSize
	if !c.writing(t, part) || isInflated {
		return nil
	}
	findings, err := c.file.AuthorsSite(c.site, e, t).Check(t.HTML, e.ReadersBase())
	if err != nil {
		c.add(lint.ItemTooLarge, t.Tag, strings.TrimPrefix(err.Error(), feedhtml.ErrTooLarge.Error()+": "))
	}
	if c.isMalformed || !c.file.IsEditable() || e.HasDigestID() {
		for i := range findings {
			findings[i].Fixable = false
		}
	}
	return findings
}

var (
	// startsTag finds, in the HTML of a text without tags, what other readers take for the start of one.
	startsTag = regexp.MustCompile(`&lt;[A-Za-z/!?][^\s&<]{0,20}`)
	// isMarkup finds what no author of plain text writes unless the text is about HTML.
	isMarkup = regexp.MustCompile(`</(p|a|b|i|em|strong|div|span|code|li|h\d)>|<br ?/?>|<img [^<>]*src=` +
		`|&(#\d+|#x[\da-fA-F]+|amp|quot|nbsp|[lr][sd]quo);`)
)

// writing checks how a text is put into the feed. It reports whether its HTML is what the author meant.
func (c *checker) writing(t *feedfile.Text, part Part) bool {
	if t.HasMarks {
		c.add(lint.CDATAInHTML, t.At)
	}
	switch {
	case t.IsGuessed,
		t.Kind == feedfile.Plain && (!t.IsTyped || strings.HasPrefix(t.HTML, "&lt;")) &&
			strings.ContainsAny(t.Value, "<&") && isMarkup.MatchString(t.Value):
		c.add(lint.HTMLAsText, t.Tag)
		return false
	case t.Writing == feedfile.Inline && t.Kind != feedfile.XHTML && c.file.Format != feedfile.Atom03 && !c.isMalformed:
		c.add(lint.UnescapedHTML, t.Tag)
	case t.Kind != feedfile.Untagged || t.IsExtra():
	case strings.Contains(t.Value, "<") && startsTag.MatchString(t.HTML):
		at := startsTag.FindStringIndex(t.HTML)
		c.addIn(t, part, lint.BareLessThan, feedfile.Span{From: at[0], To: at[1]}, "<"+t.HTML[at[0]+len("&lt;"):at[1]])
	case strings.Contains(t.HTML, "<br>"):
		at := strings.Index(t.HTML, "<br>")
		c.addIn(t, part, lint.BareLineEnds, feedfile.Span{From: at, To: at + len("<br>")})
	}
	return true
}

// garbled tells of the first place in a text that was decoded wrongly before it was put into the feed.
func (c *checker) garbled(t *feedfile.Text, part Part) bool {
	at, meant := findGarbled(t.HTML)
	if meant == "" || c.file.Conflict != "" {
		return false
	}
	c.addIn(t, part, lint.GarbledText, at, at.In(t.HTML), meant)
	return true
}

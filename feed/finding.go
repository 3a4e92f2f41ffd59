package feed

import (
	"slices"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// A Finding is a [feedhtml.Finding] whose place is in the feed file, through escaping and CDATA.
// Its Offset and End count the file's bytes as UTF-8, without a byte order mark.
type Finding struct {
	feedhtml.Finding
	Item   int    // the item's number in [Feed.Items], from 1; 0 for the feed as a whole
	ItemID string // its [Item.ID]

	ItemTitle string // its [Item.Title], cut if it is very long
	ItemLink  string // its link, even if that is private

	Part Part
	// PartOffset and PartEnd are the place in bytes within [Item.HTML] or [Item.Summary], if Part is that.
	PartOffset, PartEnd int
}

// A Part is the part of an item that a finding lies in.
type Part uint8

// The parts.
const (
	Elsewhere Part = iota
	InBody
	InSummary
)

// Rules lists the rules that [Check] and [CheckPage] add to those of [feedhtml.Rules].
func Rules() (all []feedhtml.RuleInfo) {
	for _, rule := range lint.FeedRules() {
		info := rule.Info()
		all = append(all, feedhtml.RuleInfo{
			ID: feedhtml.Rule(info.ID), Severity: feedhtml.Severity(info.Severity), Fix: info.Fix,
		})
	}
	return all
}

// A finding takes far more memory than its cause. So past freeFindings, and one more for each
// bytesPerFinding of the file, only the first few of each rule are listed.
const (
	maxPerRule      = 10_000
	freeFindings    = 2_000
	bytesPerFinding = 100
	alwaysListed    = 20
)

// How many bytes of the feed a finding quotes.
const maxDetail, maxItemTitle = 200, 300

// A report collects the findings of one file, each with its post.
type report struct {
	lint.Collector
	post     *post     // the one being checked
	contexts []context // of each finding, by its Part
	room     int
	unlisted int
}

// A post names an item.
type post struct {
	number          int
	id, title, link string
}

type context struct {
	*post
	part Part
	at   feedfile.Span
}

func newReport(source string) *report {
	wholeFeed := new(post)
	return &report{
		Collector: lint.Collector{
			Source: source, PerRule: maxPerRule, Overflow: lint.FeedTooManyFindings, MaxDetail: maxDetail,
		},
		post: wholeFeed, contexts: []context{{post: wholeFeed}}, room: freeFindings + len(source)/bytesPerFinding,
	}
}

func newPost(number int, e *feedfile.Entry) *post {
	quote := func(s string, limit int) string { return strings.Clone(textpos.Quote(s, limit)) }
	return &post{
		number: number,
		id:     quote(e.ID(), feedfile.MaxBase),
		title:  quote(plain(e.TitleHTML()), maxItemTitle),
		link:   quote(e.Base.Link, feedfile.MaxBase),
	}
}

// admits reports whether there is room for a finding, and gives the next one its context.
func (r *report) admits(rule lint.Rule, part Part, at feedfile.Span) bool {
	switch count := r.Count(rule); {
	case count >= maxPerRule: // the collector only counts it
	case len(r.contexts) > r.room && count >= alwaysListed:
		r.unlisted++
		return false
	default:
		r.Part, r.contexts = len(r.contexts), append(r.contexts, context{r.post, part, at})
	}
	return true
}

func (r *report) add(rule lint.Rule, at feedfile.Span, details ...string) {
	if r.admits(rule, Elsewhere, feedfile.Span{}) {
		r.Add(rule, at.From, at.To, details...)
	}
}

// addIn reports a rule on a place in a text's HTML.
func (r *report) addIn(t *feedfile.Text, part Part, rule lint.Rule, at feedfile.Span, details ...string) {
	inFile, inItem := []feedfile.Span{at}, []feedfile.Span{at}
	t.InItemHTML(inItem)
	if r.admits(rule, part, inItem[0]) {
		t.Locate(inFile)
		r.Add(rule, inFile[0].From, inFile[0].To, details...)
	}
}

// adopt moves the findings in a text's HTML to their places in the file.
func (r *report) adopt(t *feedfile.Text, part Part, findings []feedhtml.Finding) {
	if len(findings) == 0 {
		return
	}
	inFile := make([]feedfile.Span, len(findings))
	for i, f := range findings {
		inFile[i] = feedfile.Span{From: f.Offset, To: f.End}
	}
	inItem := slices.Clone(inFile)
	t.InItemHTML(inItem)
	t.Locate(inFile)
	for i, f := range findings {
		if rule := lint.ByID(string(f.Rule)); r.admits(rule, part, inItem[i]) {
			r.Adopt(lint.Finding{
				Rule: rule, Severity: lint.Severity(f.Severity),
				Snippet: f.Snippet, Message: f.Message, Fix: f.Fix, Fixable: f.Fixable,
				Start: lint.Place{Offset: inFile[i].From}, End: lint.Place{Offset: inFile[i].To},
			})
		}
	}
}

func (r *report) finish() (findings []Finding) {
	if r.Part = 0; r.unlisted > 0 {
		r.Add(lint.FeedTooManyFindings, len(r.Source), len(r.Source), strconv.Itoa(r.unlisted), "of any rule")
	}
	all := r.Finish()
	if len(all) > 0 {
		findings = make([]Finding, len(all))
	}
	for i, f := range all {
		c := r.contexts[f.Part]
		findings[i] = Finding{
			Finding: feedhtml.Finding(lint.ToPublic[feedhtml.Rule, feedhtml.Severity](f)),
			Item:    c.number, ItemID: c.id, ItemTitle: c.title, ItemLink: c.link, Part: c.part,
		}
		if c.part != Elsewhere {
			findings[i].PartOffset, findings[i].PartEnd = c.at.From, c.at.To
		}
	}
	return findings
}

package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// How a report becomes a finding, so that one cause gives one. submit takes the two steps:
// admit drops a report that another finding covers, and add lists it or merges it with one of the same cause.

// A report is a finding before it is worded.
type report struct {
	rule    *Rule
	at      markup.Range
	isMinor bool   // a warning counts as a note, since it is in a vendor's code or in something to be left out
	cause   string // shared by the reports on one start tag that one fix clears
	subject string // how a merged finding names this report, as in "(also loop)"
	lostIn  string // the real readers that lose it, where that depends on more than the rule
	edits   []Edit // what mends it, if anything does
}

// at returns a report of r, with the edits that mend it.
func (r *Rule) at(at markup.Range, edits ...Edit) report {
	return report{rule: r, at: at, edits: edits}
}

// A cause is the first finding of its kind on a start tag, which takes in the later ones.
type cause struct {
	name     string
	index    int // in the collector, or -1 if it is over the cap
	message  string
	subjects []string
}

// onePerTag names the cause of each rule that a start tag may break several times, and that has one finding there.
var onePerTag = map[*Rule]string{
	DimensionValue: "size", ImgDimensions: "size", EventHandler: "handler", CSSFont: "font", PercentPadding: "padding",
	URLRelative: "relative", URLUnresolved: "relative", URLPrivate: "private", URLScheme: "scheme",
	URLInvalid: "invalid", URLCredentials: "credentials", InsecureMedia: "insecure", DataURLSize: "data",
	URLTemplate: "template", URLGluedHost: "glued", ImageMissing: "missing",
}

// maxSubjects is how many a message lists.
const maxSubjects = 8

// Report tells of a rule that the walker has applied. The details fill the {} of its message.
func (a *Auditor) Report(rule *Rule, at markup.Range, details ...string) {
	if a != nil {
		a.submit(report{rule: rule, at: at}, details...)
	}
}

// submit adds a report on the current place of the walk, unless another finding covers it.
func (a *Auditor) submit(r report, details ...string) {
	if a.admit(&r) {
		a.add(r, details...)
	}
}

// admit reports whether r is to be a finding, and marks it if it is minor.
func (a *Auditor) admit(r *report) bool {
	// rules_body.go declares the rules on styles in one run, from CSSProperty to FixedWidth.
	isOnStyle := CSSProperty.number <= r.rule.number && r.rule.number <= FixedWidth.number
	r.isMinor = a.within(inReplaced|inHidden) || isOnStyle && a.within(inVendorQuote)
	startsIn := func(tag markup.Range) bool { return tag.From <= r.at.From && r.at.From < tag.To }
	switch {
	case a.el != nil && a.el.Reopened() && startsIn(a.el.Range):
		return false // the original is reported
	case r.rule == TooDeep:
		return !a.has(TooDeep)
	case r.rule != TagInText && startsIn(a.textTag):
		return false
	case a.within(inFormula):
		return false // it has one finding, at its end
	case r.rule == EmbedUnsupported, r.rule == EmbedFallbackLink:
		return true
	}
	// The RFC asks authors to keep a vendor's code as it is.
	return !a.view.Within(element.InEmbed) || r.rule.Severity == Error
}

// add makes r a finding, or a part of the one that has its cause.
func (a *Auditor) add(r report, details ...string) {
	name := cmp.Or(r.cause, onePerTag[r.rule.main()])
	earlier := a.causeNamed(name)
	a.recordEdits(r, earlier != nil)
	if earlier != nil {
		a.merge(earlier, r)
		return
	}
	severity := r.rule.Severity
	if r.isMinor && severity == Warning {
		severity = Note
	}
	if severity > Note {
		a.problems++
	}
	f := a.appendFinding(r.rule, r.at, details...)
	if f == nil {
		if name != "" {
			a.causes = append(a.causes, cause{name: name, index: -1})
		}
		return
	}
	f.Severity, f.Fixable = severity, len(r.edits) > 0
	if severity > Note {
		f.Message += a.whichImage(r.at)
		if r.lostIn != "" {
			f.Message += "; among today's readers, it is lost in " + r.lostIn
		}
	}
	if name != "" {
		a.causes = append(a.causes, cause{name, len(a.findings) - 1, f.Message, []string{a.subjectOf(r)}})
	}
}

// causeNamed returns the cause of that name on the current start tag, or nil. Names come from tables, so there are few.
func (a *Auditor) causeNamed(name string) *cause {
	for i := range a.causes {
		if a.causes[i].name == name {
			return &a.causes[i]
		}
	}
	return nil
}

// merge names r in the finding of its cause. If r follows that finding directly, the finding's range grows over it.
func (a *Auditor) merge(c *cause, r report) {
	if c.index < 0 {
		return
	}
	f := &a.findings[c.index]
	f.Fixable = f.Fixable || len(r.edits) > 0
	subject := a.subjectOf(r)
	if subject == "" || slices.Contains(c.subjects, subject) || len(c.subjects) > maxSubjects {
		return
	}
	c.subjects = append(c.subjects, subject)
	f.Message = c.message + " (also " + strings.Join(c.subjects[1:], ", ") + ")"
	if r.at.From >= f.To && strings.Trim(a.source[f.To:r.at.From], markup.Spaces+";") == "" {
		f.To = r.at.To
	}
}

// subjectOf returns r's subject, or else the attribute that it is on, or "".
func (a *Auditor) subjectOf(r report) string {
	attr := a.attributeAt(r.at)
	if r.subject == "" && attr != nil {
		r.subject = attr.Name
	}
	return textpos.Quote(r.subject, maxDetail)
}

// attributeAt returns the attribute of the current element that a range is in, or nil.
func (a *Auditor) attributeAt(at markup.Range) *markup.SourceAttr {
	if a.el == nil {
		return nil
	}
	attrs := a.el.Attrs()
	i, _ := slices.BinarySearchFunc(attrs, at.To, func(attr markup.SourceAttr, to int32) int {
		return cmp.Compare(attr.To, to)
	})
	if i == len(attrs) || at.From < attrs[i].From {
		return nil
	}
	return &attrs[i]
}

// whichImage names the image for a finding on one of its attributes, whose snippet does not tell.
func (a *Auditor) whichImage(at markup.Range) string {
	attr := a.attributeAt(at)
	if attr == nil || a.el.Tag != markup.Img || attr.Name == "src" || attr.Name == "srcset" {
		return ""
	}
	if src := a.el.Find("src"); src != nil && fileName(src.Raw) != "" {
		return ", on the image " + textpos.Quote(fileName(src.Raw), maxDetail)
	}
	return ""
}

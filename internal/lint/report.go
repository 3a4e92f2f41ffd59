package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
)

// How a report becomes a finding, so that one cause gives one.

// A report is a finding before it is worded.
type report struct {
	rule    Rule
	variant variant
	at      markup.Range
	isMinor bool   // it is in something that is to be left out, or in a vendor's code, so a warning is only a note
	cause   string // shared by the reports on one start tag that one fix clears
	subject string // what the finding of that cause calls this one
	lostIn  string // the real readers that lose it, where that depends on more than the rule
	edits   []Edit // what mends it, if anything does
}

func (v variant) at(at markup.Range) report {
	return report{rule: variants[v].Rule, variant: v, at: at}
}

// from returns r with a cause.
func (r report) from(cause string) report {
	r.cause = cause
	return r
}

// A cause is the first finding of its kind on a start tag, which takes in the later ones.
type cause struct {
	name     string
	index    int // in the collector, or -1 if it is over the cap
	message  string
	subjects []string
}

// onePerTag are the causes of the rules that a start tag may break several times over.
var onePerTag = [firstFeedRule]string{
	DimensionValue: "size", ImgDimensions: "size", EventHandler: "handler", CSSFont: "font", PercentPadding: "padding",
	URLRelative: "relative", URLUnresolved: "relative", URLPrivate: "private", URLScheme: "scheme",
	URLInvalid: "invalid", URLCredentials: "credentials", InsecureMedia: "insecure", DataURLSize: "data",
	URLTemplate: "template", URLGluedHost: "glued", ImageMissing: "missing",
}

const (
	maxSubjects  = 8   // that a message lists
	maxFixDetail = 300 // bytes; a fix may hold a URL, which is of use only whole
)

// Report tells of a rule that the walker has applied. The details fill the {} of its message.
func (a *Auditor) Report(rule Rule, at markup.Range, details ...string) {
	if a != nil {
		a.tell(report{rule: rule, at: at}, details...)
	}
}

// tell adds a report on the current place of the walk, unless another finding covers it.
func (a *Auditor) tell(r report, details ...string) {
	if a.admit(&r) {
		a.add(r, details...)
	}
}

// admit reports whether r is to be a finding, and marks it if it is minor.
func (a *Auditor) admit(r *report) bool {
	isOnStyle := CSSProperty <= r.rule && r.rule <= FixedWidth
	r.isMinor = a.within(inReplaced|inHidden) || isOnStyle && a.within(inVendorQuote)
	rule := r.rule
	switch {
	case a.el != nil && a.el.Reopened() && a.el.From <= r.at.From && r.at.From < a.el.To:
		return false // the original is reported
	case rule == TooDeep:
		return a.found.Count(rule) == 0
	case rule != TagInText && a.textTag.From <= r.at.From && r.at.From < a.textTag.To:
		return false
	case a.within(inFormula):
		return false // it has one finding, at its end
	case rule == EmbedUnsupported, rule == EmbedFallbackLink:
		return true
	}
	// The RFC asks authors to keep a vendor's code as it is.
	return !a.view.Within(element.InEmbed) || r.words().Severity == Error
}

// words returns the severity, message and fix of r.
func (r report) words() Info {
	words := *r.rule.Info()
	if v := &variants[r.variant]; r.variant != usual {
		words.Severity = cmp.Or(v.Severity, words.Severity)
		words.Message = cmp.Or(v.Message, words.Message)
		words.Fix = v.Fix
	}
	if r.isMinor && words.Severity == Warning {
		words.Severity = Note
	}
	return words
}

// add makes r a finding, or a part of the one that has its cause.
func (a *Auditor) add(r report, details ...string) {
	name := cmp.Or(r.cause, onePerTag[r.rule])
	earlier := a.causeNamed(name)
	a.keep(r, earlier != nil)
	if earlier != nil {
		a.merge(earlier, r)
		return
	}
	words := r.words()
	f := a.found.add(r.rule, &words, int(r.at.From), int(r.at.To), details)
	if words.Severity > Note {
		a.problems++
	}
	if f != nil {
		f.Fixable = len(r.edits) > 0
	}
	if f != nil && r.variant != usual && len(details) > 0 {
		f.Fix = strings.Replace(f.Fix, "{}", textpos.Quote(details[len(details)-1], maxFixDetail), 1)
	}
	if f != nil && words.Severity > Note {
		f.Message += a.whichImage(r.at)
		if r.lostIn != "" {
			f.Message += "; among today's readers, it is lost in " + r.lostIn
		}
	}
	switch {
	case name == "":
	case f == nil:
		a.causes = append(a.causes, cause{name: name, index: -1})
	default:
		a.causes = append(a.causes, cause{name, len(a.found.findings) - 1, f.Message, []string{a.subjectOf(r)}})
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

// merge names r in the finding of its cause, which covers r too if they are neighbours.
func (a *Auditor) merge(c *cause, r report) {
	if c.index < 0 {
		return
	}
	f, source := &a.found.findings[c.index], a.found.Source
	f.Fixable = f.Fixable || len(r.edits) > 0
	subject := a.subjectOf(r)
	if subject == "" || slices.Contains(c.subjects, subject) || len(c.subjects) > maxSubjects {
		return
	}
	c.subjects = append(c.subjects, subject)
	f.Message = c.message + " (also " + strings.Join(c.subjects[1:], ", ") + ")"
	from := int(r.at.From)
	if from >= f.End.Offset && strings.Trim(source[f.End.Offset:from], markup.Spaces+";") == "" {
		f.End.Offset = int(r.at.To)
		f.Snippet = snippet(source[f.Start.Offset:f.End.Offset])
	}
}

// subjectOf returns r's subject, or else the attribute that it is on, or "".
func (a *Auditor) subjectOf(r report) string {
	if attr := a.attributeAt(r.at); r.subject == "" && attr != nil {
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

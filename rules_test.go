package feedhtml_test

import (
	"html"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

var (
	documentedRule = regexp.MustCompile(`(?s)### (\S+)\n\n\*\*(\w+)\.\*\* ([^\n]*)\n.*?<!-- before:? ?([^\n]*?) -->\n(.*?)\n<!-- after:? ?([^\n]*?) -->\n(.*?)\n` + "```")
	repetition     = regexp.MustCompile(`\{(\d+) × ([^}]*)\}`)
)

// checkExample checks an example of docs/rules.md as the kind of thing that its label says.
func checkExample(t *testing.T, label, example string) (findings []feedhtml.Finding) {
	example = repetition.ReplaceAllStringFunc(example, func(s string) string {
		parts := repetition.FindStringSubmatch(s)
		n, _ := strconv.Atoi(parts[1])
		return strings.Repeat(parts[2], n)
	})
	var inFile []feed.Finding
	var err error
	switch kind, contentType, _ := strings.Cut(label, " served as "); kind {
	case "":
		findings, err = feedhtml.Check(example, base)
	case "no base":
		findings, err = feedhtml.Check(example, feedhtml.Base{})
	case "title":
		findings = feedhtml.CheckTitle(example)
	case "page":
		inFile = feed.CheckPage([]byte(example), feed.Origin{})
	case "feed in UTF-16":
		example, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(example)
		fallthrough
	default:
		inFile, err = feed.Check([]byte(example), feed.Origin{ContentType: contentType})
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range inFile {
		findings = append(findings, f.Finding)
	}
	return findings
}

func TestRulesAreDocumented(t *testing.T) {
	doc, _ := os.ReadFile("docs/rules.md")
	sections := documentedRule.FindAllStringSubmatch(strings.ReplaceAll(string(doc), "\r\n", "\n"), -1)
	rules := slices.Concat(feedhtml.Rules(), feed.Rules())
	if len(sections) != len(rules) {
		t.Fatalf("%d rules are documented, of %d", len(sections), len(rules))
	}
	for i, rule := range rules {
		t.Run(string(rule.ID), func(t *testing.T) {
			s := sections[i]
			if s[1] != string(rule.ID) || s[2] != rule.Severity.String() || html.UnescapeString(s[3]) != rule.Fix {
				t.Errorf("the page says %q, and the code %+v", s[1:4], rule)
			}
			before := checkExample(t, s[4], s[5])
			at := slices.IndexFunc(before, func(f feedhtml.Finding) bool { return f.Rule == rule.ID })
			if at < 0 || before[at].Severity != rule.Severity || strings.Contains(before[at].Message, "{}") {
				t.Errorf("the example gives %v", before)
			}
			if after := checkExample(t, s[6], s[7]); len(after) > 0 {
				t.Errorf("the fixed example gives %v", after)
			}
		})
	}
}

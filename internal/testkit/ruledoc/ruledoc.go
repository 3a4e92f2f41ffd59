// Package ruledoc tests a page of rules in docs against the code.
package ruledoc

import (
	"html"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml"
)

var (
	section    = regexp.MustCompile(`(?s)### (\S+)\n\n\*\*(\w+)\.\*\* ([^\n]*)\n.*?<!-- before:? ?([^\n]*?) -->\n(.*?)\n<!-- after:? ?([^\n]*?) -->\n(.*?)\n` + "```")
	repetition = regexp.MustCompile(`\{(\d+) × ([^}]*)\}`)
)

// A Checker checks an example as the kind of thing that its label says.
type Checker func(label, example string) ([]feedhtml.Finding, error)

// Test requires that a page has these rules in this order, each with its severity and its fix,
// with an example that breaks it, and with that example fixed (see [IsMended]).
func Test(t *testing.T, path string, rules []feedhtml.RuleInfo, check Checker) {
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	sections := section.FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r\n", "\n"), -1)
	if len(sections) != len(rules) {
		t.Fatalf("%d rules are documented, of %d", len(sections), len(rules))
	}
	for i, rule := range rules {
		t.Run(string(rule.ID), func(t *testing.T) {
			s := sections[i]
			if s[1] != string(rule.ID) || s[2] != rule.Severity.String() || html.UnescapeString(s[3]) != rule.Fix {
				t.Errorf("the page says %q, and the code %+v", s[1:4], rule)
			}
			before, err := check(s[4], expand(s[5]))
			at := slices.IndexFunc(before, func(f feedhtml.Finding) bool { return f.Rule == rule.ID })
			if err != nil || at < 0 || before[at].Severity != rule.Severity || strings.Contains(before[at].Message, "{}") {
				t.Errorf("the example gives %v, %v", before, err)
			}
			after, err := check(s[6], expand(s[7]))
			if err != nil || !IsMended(rule.Severity, after) {
				t.Errorf("the fixed example gives %v, %v", after, err)
			}
		})
	}
}

// IsMended reports whether what is left of an example is harmless: notes at most, and none if the example was for one.
func IsMended(was feedhtml.Severity, left []feedhtml.Finding) bool {
	return !slices.ContainsFunc(left, func(f feedhtml.Finding) bool { return f.Severity >= min(was, feedhtml.Warning) })
}

// expand writes out each {3 × a} as aaa.
func expand(example string) string {
	return repetition.ReplaceAllStringFunc(example, func(s string) string {
		parts := repetition.FindStringSubmatch(s)
		n, _ := strconv.Atoi(parts[1])
		return strings.Repeat(parts[2], n)
	})
}

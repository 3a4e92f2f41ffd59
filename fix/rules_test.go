package fix_test

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/fix"
)

var (
	example    = regexp.MustCompile(`(?s)<!-- before:? ?([^\n]*?) -->\n(.*?)\n<!-- after`)
	repetition = regexp.MustCompile(`\{(\d+) × ([^}]*)\}`)
)

// sometimesFixable are the rules of which Body clears some findings, and leaves others.
var sometimesFixable = []feedhtml.Rule{
	"svg-removed", "math-removed", "content-removed", "iframe-removed", "image-source", "url-unresolved", "script-drawn", "dimension-value",
	"media-source", "insecure-media", "fragment-link", "embed-fallback-link", "iframe-not-player", "formula-garbled", "too-many-findings",
}

// TestDocumentedFaults runs the examples of each rule. What is called fixable must go, and what
// needs a person must still be there for Check to report.
func TestDocumentedFaults(t *testing.T) {
	page, err := os.ReadFile("../docs/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range feedhtml.Rules() {
		_, section, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), "\n### "+string(rule.ID)+"\n")
		section, _, _ = strings.Cut(section, "\n### ")
		examples := example.FindAllStringSubmatch(section, -1)
		if len(examples) == 0 {
			t.Errorf("%s has no example", rule.ID)
		}
		for _, match := range examples {
			if label := match[1]; label == "no base" {
				testFault(t, rule, expand(match[2]), feedhtml.Base{})
			} else if label != "title" || rule.Fixable {
				testFault(t, rule, expand(match[2]), base)
			}
		}
	}
}

func testFault(t *testing.T, rule feedhtml.RuleInfo, body string, base feedhtml.Base) {
	got := fixed(t, body, base, fix.Options{})
	left := rulesIn(got, base)
	isCleared := !slices.Contains(left, rule.ID)
	if isCleared != rule.Fixable && !slices.Contains(sometimesFixable, rule.ID) {
		t.Errorf("%s (fixable: %v): %.200s\nbecame %.200s, which has %v", rule.ID, rule.Fixable, body, got, left)
	}
	if strings.TrimSpace(got) == "" && !rule.Fixable && rule.Severity == feedhtml.Error {
		t.Errorf("%s: %.200s is deleted, and not mended", rule.ID, body)
	}
}

// expand writes out each {3 × a} as aaa.
func expand(example string) string {
	return repetition.ReplaceAllStringFunc(example, func(s string) string {
		parts := repetition.FindStringSubmatch(s)
		n, _ := strconv.Atoi(parts[1])
		return strings.Repeat(parts[2], n)
	})
}

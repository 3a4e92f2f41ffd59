package fix_test

import (
	"errors"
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
	example    = regexp.MustCompile(`(?s)### (\S+)\n.*?<!-- before:? ?([^\n]*?) -->\n(.*?)\n<!-- after`)
	repetition = regexp.MustCompile(`\{(\d+) × ([^}]*)\}`)
)

// sometimesFixable are the rules whose examples Body clears, though it cannot clear every finding.
var sometimesFixable = []feedhtml.Rule{
	"svg-removed", "content-removed", "iframe-removed", "image-source", "media-source", "fragment-link", "embed-fallback-link", "too-many-findings",
}

// TestDocumentedFaults runs the example of each rule. One that is called fixable must go, and one
// that needs a person must still be there for Check to report.
func TestDocumentedFaults(t *testing.T) {
	page, err := os.ReadFile("../docs/rules.md")
	examples := example.FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r\n", "\n"), -1)
	if err != nil || len(examples) != len(feedhtml.Rules()) {
		t.Fatal(errors.Join(err, errors.New("not every rule has an example")))
	}
	for i, rule := range feedhtml.Rules() {
		label, base := examples[i][2], base
		if label == "title" && !rule.Fixable {
			continue
		} else if label == "no base" {
			base = feedhtml.Base{}
		}
		body := repetition.ReplaceAllStringFunc(examples[i][3], func(s string) string {
			parts := repetition.FindStringSubmatch(s)
			n, _ := strconv.Atoi(parts[1])
			return strings.Repeat(parts[2], n)
		})
		got := fixed(t, body, base, fix.Options{})
		left := rulesIn(got, base)
		if mustGo := rule.Fixable || slices.Contains(sometimesFixable, rule.ID); mustGo == slices.Contains(left, rule.ID) || rule.Fixable && len(left) > 0 {
			t.Errorf("%s (must go: %v): %.200s\nbecame %.200s, which has %.200v", rule.ID, mustGo, body, got, left)
		}
	}
}

package feedhtml_test

import (
	"testing"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/ruledoc"
)

func TestRulesAreDocumented(t *testing.T) {
	ruledoc.Test(t, "docs/rules.md", feedhtml.Rules(), func(label, example string) ([]feedhtml.Finding, error) {
		switch label {
		case "title":
			return feedhtml.CheckTitle(example), nil
		case "no base":
			return feedhtml.Check(example, feedhtml.Base{})
		}
		return feedhtml.Check(example, base)
	})
}

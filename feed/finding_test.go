package feed_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

func TestEachFindingIsListedOrCounted(t *testing.T) {
	const items = 3000
	data := `<rss version="2.0"><channel><title>a</title>` + strings.Repeat("<item/>", items) +
		`<item><title>a</title><link>http://localhost/</link></item></channel></rss>`
	findings, err := feed.Check([]byte(data), feed.Origin{})
	if err != nil || len(findings) > items {
		t.Fatalf("got %d findings, %v", len(findings), err)
	}
	total := map[feedhtml.Rule]int{}
	for _, f := range findings {
		total[f.Rule]++
		var more int
		var rule string
		if _, err := fmt.Sscanf(f.Message, "findings are capped: %d more %s", &more, &rule); err == nil {
			total[feedhtml.Rule(strings.Trim(rule, "()"))] += more
		}
	}
	if total["item-empty"] != items || total["item-link-missing"] != items || total["item-link-unusable"] != 1 {
		t.Errorf("got %v", total)
	}
}

func TestATooLargeItemIsToldItsLimit(t *testing.T) {
	data := `<rss version="2.0"><channel><title>a</title><item><link>https://example.com/` + strings.Repeat("a", 4000) +
		`/</link><description>` + strings.Repeat("&lt;a href=b>c&lt;/a>", 1000) + `</description></item></channel></rss>`
	findings, _ := feed.Check([]byte(data), feed.Origin{})
	if len(findings) != 1 || !strings.Contains(findings[0].Message, "not checked: made absolute, the body's URLs") {
		t.Errorf("got %v", findings)
	}
}

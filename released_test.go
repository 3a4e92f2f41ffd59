package feedhtml_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
)

// What users stored with a release must open, whole, in every later one.

// forEachRelease runs a test on the folder of each release, with a / at its end.
func forEachRelease(t *testing.T, test func(t *testing.T, folder string)) {
	for _, commit := range []string{"c2bd7de", "c7fdd1c"} {
		t.Run(commit, func(t *testing.T) { test(t, commit+"/") })
	}
}

type storedItem struct {
	ID, HTML string
	Services []feedhtml.Service
}

func releasedFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/released/" + name)
	if err != nil || len(data) == 0 {
		t.Fatalf("%s is empty: %v", name, err)
	}
	return string(data)
}

func storedItems(t *testing.T, name string) (items []storedItem) {
	t.Helper()
	for line := range strings.Lines(releasedFile(t, name)) {
		var item storedItem
		if err := json.Unmarshal([]byte(line), &item); err != nil {
			t.Fatal(err)
		}
		items = append(items, item)
	}
	return items
}

// readersAttributes say how a thing is loaded or opened, not what it is, so a release may change them.
var readersAttributes = []string{"target", "rel", "sandbox", "loading", "referrerpolicy"}

// contentOf lists the words, tags, attributes and declarations of sanitized HTML, in order.
func contentOf(sanitized string) (content []string) {
	for z := html.NewTokenizer(strings.NewReader(sanitized)); z.Next() != html.ErrorToken; {
		token := z.Token()
		if token.Type == html.TextToken {
			content = append(content, token.Data)
			continue
		}
		var facts []string
		for _, a := range token.Attr {
			if a.Key == "style" {
				for property, value := range declarationsOf(a.Val) {
					facts = append(facts, property+":"+value)
				}
			} else if !slices.Contains(readersAttributes, a.Key) {
				facts = append(facts, a.Key+"="+a.Val)
			}
		}
		slices.Sort(facts)
		token.Attr = nil
		content = append(append(content, token.String()), facts...)
	}
	return content
}

func TestStoredHTMLShowsWhole(t *testing.T) {
	policies := map[string]feedhtml.Policy{"default.jsonl": {}, "extended.jsonl": extended, "extras.jsonl": extended}
	forEachRelease(t, func(t *testing.T, folder string) {
		for name, p := range policies {
			for _, item := range storedItems(t, folder+name) {
				shown, err := p.Show(item.HTML)
				if err != nil || shown.Truncated || !slices.Equal(shown.Services, item.Services) {
					t.Errorf("%s, %s: got the services %v, want %v; error %v", name, item.ID, shown.Services, item.Services, err)
				}
				rest := contentOf(shown.HTML) // which may have more
				for _, want := range contentOf(item.HTML) {
					at := slices.Index(rest, want)
					if at < 0 {
						t.Errorf("%s, %s: %q is lost from %s", name, item.ID, want, shown.HTML)
						break
					}
					rest = rest[at+1:]
				}
				if got, want := lettersOf(shown.HTML), lettersOf(item.HTML); got != want {
					t.Errorf("%s, %s: got the text %q, want %q", name, item.ID, got, want)
				}
			}
		}
	})
}

func TestStoredItemIDsStay(t *testing.T) {
	forEachRelease(t, func(t *testing.T, folder string) {
		for source, stored := range map[string]string{"feed.xml": "default.jsonl", "extras.xml": "extras.jsonl"} {
			parsed, err := feed.Parse([]byte(releasedFile(t, folder+source)), feed.Origin{})
			if err != nil {
				t.Fatal(err)
			}
			items := storedItems(t, folder+stored)
			if len(parsed.Items) != len(items) {
				t.Fatalf("%s has %d items, want %d", source, len(parsed.Items), len(items))
			}
			for i, item := range parsed.Items {
				if item.ID != items[i].ID {
					t.Errorf("%s, %q: got the id %s, want %s", source, item.Title, item.ID, items[i].ID)
				}
			}
		}
	})
}

func TestStoredServiceIDsStay(t *testing.T) {
	forEachRelease(t, func(t *testing.T, folder string) {
		embeds := feedhtml.Extended().Embeds()
		for id := range strings.FieldsSeq(releasedFile(t, folder+"services.txt")) {
			if !slices.ContainsFunc(embeds, func(e feedhtml.Embed) bool { return string(e.Service) == id }) {
				t.Errorf("the service %s is gone", id)
			}
		}
	})
}

func TestStoredRuleIDsStay(t *testing.T) {
	forEachRelease(t, func(t *testing.T, folder string) {
		rules := slices.Concat(feedhtml.Rules(), feed.Rules())
		for id := range strings.FieldsSeq(releasedFile(t, folder+"rules.txt")) {
			if !slices.ContainsFunc(rules, func(r feedhtml.RuleInfo) bool { return string(r.ID) == id }) {
				t.Errorf("the rule %s is gone", id)
			}
		}
	})
}

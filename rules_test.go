package feedhtml_test

import (
	"html"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/testkit/ruledoc"
)

const rulesPage = "docs/rules.md"

func checkExample(label, example string) ([]feedhtml.Finding, error) {
	example = strings.ReplaceAll(example, `\xe9`, "\xe9")
	switch label {
	case "title":
		return feedhtml.CheckTitle(example), nil
	case "site":
		return feedhtml.Site{URL: "https://example.com/", ImageSize: func(url string) (width, height int, err error) {
			if strings.Contains(url, "missing") {
				err = os.ErrNotExist
			}
			return 0, 0, err
		}}.Check(example, base)
	case "no base":
		return feedhtml.Check(example, feedhtml.Base{})
	}
	return feedhtml.Check(example, base)
}

func countAlarms(findings []feedhtml.Finding) (n int) {
	for _, f := range findings {
		if f.Severity > feedhtml.Note {
			n++
		}
	}
	return n
}

func TestRulesAreDocumented(t *testing.T) {
	usualFix := map[feedhtml.Rule]string{}
	for _, rule := range feedhtml.Rules() {
		usualFix[rule.ID] = rule.Fix
	}
	ruledoc.Test(t, rulesPage, feedhtml.Rules(), func(label, example string) ([]feedhtml.Finding, error) {
		findings, err := checkExample(label, example)
		isVariant := func(f feedhtml.Finding) bool { return f.Severity > feedhtml.Note && f.Fix != usualFix[f.Rule] }
		isCapped := len(findings) > 100
		if slices.ContainsFunc(findings, isVariant) || countAlarms(findings) > 1 && !isCapped {
			t.Errorf("want one finding with its rule's usual fix, got %v", findings)
		}
		return findings, err
	})
}

var variantSection = regexp.MustCompile(`(?s)#### ([^\n]*)\n\n\*\*(\w+)\.\*\* ([^\n]*)\n.*?<!-- before:? ?([^\n]*?) -->\n(.*?)\n<!-- after[^\n]* -->\n(.*?)\n` + "```")

func TestVariantsAreDocumented(t *testing.T) {
	file, err := os.ReadFile(rulesPage)
	if err != nil {
		t.Fatal(err)
	}
	page := strings.ReplaceAll(string(file), "\r\n", "\n")
	sections := variantSection.FindAllStringSubmatch(page, -1)
	if len(sections) != len(lint.Variants) {
		t.Fatalf("%d variants are documented, of %d", len(sections), len(lint.Variants))
	}
	for i, v := range lint.Variants {
		t.Run(v.Variant, func(t *testing.T) {
			s := sections[i]
			severity := feedhtml.Severity(v.Severity)
			above, _, _ := strings.Cut(page, s[0])
			isUnderItsRule := strings.HasPrefix(above[strings.LastIndex(above, "\n### "):], "\n### "+v.ID+"\n")
			if !isUnderItsRule || s[1] != v.Variant || s[2] != severity.String() || html.UnescapeString(s[3]) != strings.Replace(v.Fix, "{}", "…", 1) {
				t.Errorf("the page says %q, and the code %+v", s[1:4], v)
			}

			// A fix that names a URL or a property must be followed to the letter.
			fixStart, fixEnd, hasDetail := strings.Cut(v.Fix, "{}")
			isMeant := func(f feedhtml.Finding) bool {
				detail := strings.TrimSuffix(strings.TrimPrefix(f.Fix, fixStart), fixEnd)
				return string(f.Rule) == v.ID && f.Severity == severity && !strings.Contains(f.Message, "{}") &&
					(f.Fix == v.Fix && !hasDetail || hasDetail && strings.Contains(s[6], detail))
			}
			before, err := checkExample(s[4], s[5])
			if at := slices.IndexFunc(before, isMeant); err != nil || at < 0 || countAlarms(before) > countAlarms(before[at:at+1]) {
				t.Errorf("the example gives %+v, %v", before, err)
			}
			if after, err := checkExample(s[4], s[6]); err != nil || !ruledoc.IsMended(severity, after) {
				t.Errorf("the fixed example gives %v, %v", after, err)
			}
		})
	}
}

// TestWhatASubscriberLoses gives each body's errors and warnings, and the readers that the first one names.
func TestWhatASubscriberLoses(t *testing.T) {
	const frame = `<iframe src="https://social.example.org/@a/1/embed"></iframe>`
	const link = `<a href="https://social.example.org/@a/1">Post</a>`
	for _, c := range []struct{ body, rules, readers string }{
		{frame, "iframe-removed", "lost in Miniflux and yarr"},
		{`<iframe src="https://open.spotify.com/embed/episode/1"></iframe>`, "iframe-removed", "lost in yarr"},
		{`<math><mi>x</mi></math>`, "math-removed", "yarr, Tiny Tiny RSS and CommaFeed"},
		{`a<p style="display:none">b</p>`, "hidden-content", "FreshRSS, Feedbin, Tiny Tiny RSS and CommaFeed show it"},

		{frame + link + `<script src="https://social.example.org/embed.js"></script>`, "", ""},
		{frame + link + `<script src="https://charts.example.net/draw.js"></script>`, "script-removed", ""},
		{`<blockquote class="mastodon-embed" style="min-width:270px"><p style="display:flex">` + link + `</p></blockquote>`, "", ""},
		{`<blockquote class="mastodon-embed"><a href="http://localhost/">a</a></blockquote>`, "url-private", ""},
		{`<blockquote style="min-width:270px">a</blockquote>`, "css-property", ""},
		{`<div style="display:grid">a</div><pre style="font-family:monospace">b</pre>`, "", ""},
		{`<div style="display:grid;grid-template-columns:1fr 1fr">a</div>`, "css-property", ""},

		{`a<p style="position:absolute;left:-99em">b</p>`, "css-property", "so readers show what it hides"},
		{`<center>a</center><video src="https://example.org/a" controls loop muted></video>`, "", ""},

		{"# Bees\n\n## Wasps", "raw-markdown", ""},
		{"<p>```go<br>f()<br>```</p>", "raw-markdown", ""},
		{"![A hive](/hive.png)", "raw-markdown", ""},
		{"## Bees\n\nThey need:\n\n- water\n- shade", "raw-markdown", ""},
		{"# of hives: 4", "", ""},
		{"So **very** many, as f[i](x) and 2**3**4 say.", "", ""},
		{"Write <code>[text](https://example.org/)</code> for a link.", "", ""},
	} {
		findings, err := feedhtml.Check(c.body, base)
		findings = slices.DeleteFunc(findings, func(f feedhtml.Finding) bool { return f.Severity == feedhtml.Note })
		var rules []string
		for _, f := range findings {
			rules = append(rules, string(f.Rule))
		}
		if err != nil || strings.Join(rules, " ") != c.rules || c.readers != "" && !strings.HasSuffix(findings[0].Message, c.readers) {
			t.Errorf("%s: got %v, %v", c.body, findings, err)
		}
	}
}

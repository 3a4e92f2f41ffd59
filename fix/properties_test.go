package fix_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/inline"
	"github.com/feedhtml-go/feedhtml/internal/testkit/soup"
)

// TestMain seeds the properties. Flags on the command line win.
func TestMain(m *testing.M) {
	soup.Seed(400)
	m.Run()
}

// bodies are tag soup mixed with the cases that have edits, whole or cut short.
func bodies() *rapid.Generator[string] {
	var cases []string
	for _, name := range slices.Sorted(maps.Keys(edits)) {
		c := change.ReplaceAllString(edits[name], "$1")
		cases = append(cases, c, c[:strings.IndexByte(c, '>')+1])
	}
	pieces := rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(cases), rapid.SampledFrom(cases), soup.HTML()), 1, 6)
	return rapid.Map(pieces, func(all []string) string { return strings.Join(all, "") })
}

func options() *rapid.Generator[fix.Options] {
	styled := site
	styled.Stylesheet, _ = inline.Parse(`.x, .language-go, #a { color: #a00; margin: 0 } .lazy, .katex { background: #eee }`)
	return rapid.SampledFrom([]fix.Options{{}, site, styled})
}

// inventory counts the elements, attributes, classes, comments and words of a body, as x/net's parser
// reads them. It leaves out what an edit may replace: a heading's level, a size of auto or a
// placeholder's, a drawing, and a formula's second rendering.
func inventory(body string) map[string]int {
	found := map[string]int{}
	var visit func(n *html.Node, inFormula bool)
	visit = func(n *html.Node, inFormula bool) {
		attrs := map[string]string{}
		for _, a := range n.Attr {
			attrs[a.Key] = a.Val
		}
		if n.Data == "svg" || inFormula && (attrs["aria-hidden"] == "true" || attrs["class"] == "katex-html") {
			return
		}
		name := strings.TrimRight(n.Data, "123456")
		if n.Type == html.ElementNode {
			found["<"+name+">"]++
		} else {
			for word := range strings.FieldsSeq(n.Data) {
				found[word]++
			}
		}
		for key, value := range attrs {
			if isNoSize := value == "auto" || value == "1" && (key == "width" || key == "height"); !isNoSize {
				found[name+" "+key+"="]++
			}
		}
		for class := range strings.FieldsSeq(attrs["class"]) {
			found["."+class]++
		}
		inFormula = inFormula || n.Data == "mjx-container" || strings.Contains(attrs["class"], "katex") ||
			strings.Contains(attrs["class"], "MathJax")
		for child := range n.ChildNodes() {
			visit(child, inFormula)
		}
	}
	if root, err := html.ParseWithOptions(strings.NewReader("<body>"+body), html.ParseOptionEnableScripting(false)); err == nil {
		visit(root, false)
	}
	return found
}

// lost lists what a body has and its fixed form has not.
func lost(body, fixed string) (missing []string) {
	left := inventory(fixed)
	for thing, n := range inventory(body) {
		if left[thing] < n {
			missing = append(missing, thing)
		}
	}
	return missing
}

func isMisnesting(f feedhtml.Finding) bool {
	return f.Rule == "misnested" || f.Rule == "unclosed-element"
}

func TestEverythingIsStillThere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		body := bodies().Draw(t, "body")
		got := fixed(t, body, base, options().Draw(t, "options"))
		missing := lost(body, got)
		findings, _ := feedhtml.Check(body, base)
		if slices.ContainsFunc(findings, isMisnesting) {
			// How many copies the parser makes of misnested formatting depends on what follows.
			left := inventory(got)
			missing = slices.DeleteFunc(missing, func(thing string) bool { return left[thing] > 0 })
		}
		if len(missing) > 0 {
			t.Fatalf("%q became\n%q, which lacks %q", body, got, missing)
		}
	})
}

func TestFixableMeansThatThereIsAnEdit(t *testing.T) {
	mayHaveEdits := map[feedhtml.Rule]bool{}
	for _, rule := range feedhtml.Rules() {
		mayHaveEdits[rule.ID] = rule.Fixable
	}
	isFixable := func(f feedhtml.Finding) bool { return f.Fixable }
	rapid.Check(t, func(t *rapid.T) {
		body := bodies().Draw(t, "body")
		findings, _ := feedhtml.Check(body, base)
		all, _ := feedhtml.Site{}.Edits(body, base)
		edits := slices.Collect(all)
		if slices.ContainsFunc(findings, isFixable) != (len(edits) > 0) {
			t.Fatalf("%q has the findings %v, and the edits %v", body, findings, edits)
		}
		for _, e := range edits {
			if !mayHaveEdits[e.Rule] {
				t.Fatalf("Rules does not say that %s is fixable", e.Rule)
			}
		}
	})
}

package fix_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/inline"
	"github.com/feedhtml-go/feedhtml/internal/soup"
)

// TestMain seeds the properties. Flags on the command line win.
func TestMain(m *testing.M) {
	soup.Seed(400)
	m.Run()
}

func options() *rapid.Generator[fix.Options] {
	sheet, _ := inline.Parse(`h2 { color: #a00; margin: 0 } span, pre { background: #eee } li, .language-go { display: none } div a { width: 400px }`)
	return rapid.SampledFrom([]fix.Options{{}, {Stylesheet: sheet}})
}

// shown returns the letters and the pictures that a reader shows of a body, each in its order.
func shown(body string, withAlt bool) (letters, pictures []string) {
	result, _ := feedhtml.Sanitize(body, base)
	root, _ := html.Parse(strings.NewReader(result.HTML))
	var visit func(n *html.Node)
	visit = func(n *html.Node) {
		if slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return strings.Contains(a.Val, "display:none") }) {
			return
		}
		text := ""
		if n.Type == html.TextNode {
			text = n.Data
		}
		for _, a := range n.Attr {
			if a.Key == "src" && n.Data == "img" {
				pictures = append(pictures, a.Val)
			} else if a.Key == "alt" && withAlt {
				text = a.Val
			}
		}
		for _, r := range text {
			if unicode.IsLetter(r) {
				letters = append(letters, string(r))
			}
		}
		for child := range n.ChildNodes() {
			visit(child)
		}
	}
	visit(root)
	return letters, pictures
}

func isSubsequence(part, whole []string) bool {
	for _, s := range whole {
		if len(part) > 0 && part[0] == s {
			part = part[1:]
		}
	}
	return len(part) == 0
}

// withoutClutter takes out what a reader that knows only the RFC shows, though the author did not
// mean it: what is hidden, a button that does nothing, and the false form of a formula.
var withoutClutter = strings.NewReplacer(" hidden", "", "display:none", "", " Copy ", "", ` data-tex="x"`, "", "katex", "")

func TestNothingThatAReaderShowedIsLost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		body := withoutClutter.Replace(soup.HTML().Draw(t, "body"))
		got := fixed(t, body, base, options().Draw(t, "options"))
		letters, pictures := shown(body, false)
		lettersLeft, picturesLeft := shown(got, true) // an object's fallback text becomes the alt of its picture
		isLost := func(picture string) bool {         // a noscript twin is shown once, and a lazy image in place of its placeholder
			return !slices.Contains(picturesLeft, picture) && !strings.HasSuffix(picture, "/placeholder.gif")
		}
		if !isSubsequence(letters, lettersLeft) || slices.ContainsFunc(pictures, isLost) {
			t.Fatalf("%q became\n%q", body, got)
		}
	})
}

// keptWhole are the rules whose elements stay as they are written, with whatever else is wrong in them.
var keptWhole = []feedhtml.Rule{
	"svg-removed", "math-removed", "content-removed", "iframe-removed", "image-source", "unfinished-markup", "cdata-in-html",
	"script-drawn", "formula-garbled", "embed-x-link", "embed-reddit-link",
}

func TestFixableFindingsGo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		body := soup.HTML().Draw(t, "body")
		got := fixed(t, body, base, options().Draw(t, "options"))
		left, _ := feedhtml.Check(got, base)
		if strings.Contains(got, "<math") || slices.ContainsFunc(left, func(f feedhtml.Finding) bool { return slices.Contains(keptWhole, f.Rule) }) {
			return
		}
		for _, f := range left {
			if f.Fixable {
				t.Fatalf("%q became\n%q, which has %v", body, got, f)
			}
		}
	})
}

package markup

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// spellEvents writes the tree that b's events describe. An id tells elements of one name apart.
// Of a template, which is never shown, only the extent counts.
func spellEvents(b *Balancer) string {
	var tree strings.Builder
	for e := b.Next(); e.Kind != EOF; e = b.Next() {
		switch e.Kind {
		case Text:
			tree.WriteString(b.Text(e))
		case Start:
			id, _ := b.attr(e, "id")
			tree.WriteString("<" + []string{"", "svg:", "math:"}[e.Namespace] + b.Name(e) + id + ">")
			if e.Tag == Template {
				b.Skip()
				tree.WriteString("</>")
			}
		case End:
			tree.WriteString("</>")
		}
	}
	return tree.String()
}

func spellNode(tree *strings.Builder, n *html.Node) {
	switch n.Type {
	case html.TextNode:
		tree.WriteString(n.Data)
	case html.ElementNode:
		name := strings.TrimPrefix(n.Namespace+":", ":") + strings.ToLower(n.Data)
		for _, a := range n.Attr {
			if a.Key == "id" {
				name += a.Val
			}
		}
		tree.WriteString("<" + name + ">")
		for child := range n.ChildNodes() {
			if n.Data != "template" {
				spellNode(tree, child)
			}
		}
		tree.WriteString("</>")
	}
}

// trees returns what the Balancer and x/net's tree parser make of source.
func trees(t *testing.T, source string) (got, want string) {
	host := &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div}
	nodes, err := html.ParseFragmentWithOptions(strings.NewReader(source), host, html.ParseOptionEnableScripting(false))
	if err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	var tree strings.Builder
	for _, n := range nodes {
		spellNode(&tree, n)
	}
	var b Balancer
	b.Reset(source)
	return spellEvents(&b), tree.String()
}

// A vocabulary is the names and the whole pieces that one kind of tag soup is made of.
type vocabulary struct{ names, pieces string }

// The vocabularies steer clear of where x/net differs from browsers: th in a caption, a template in
// foreign content, CDATA where foreign content holds HTML, and a line feed after <pre></stray>.
var vocabularies = map[string]vocabulary{
	"blocks": {
		"p p div span ul ol li li dl dt dd h1 h2 pre listing blockquote address nav button form object ruby rb rt rp rtc noscript x-y x-z body",
		"<br>|</br>|<hr>|<img>|<image>|<pre>\n\n|<!--c-->|<xmp><b></xmp>|<script><p></script>|<iframe><p></iframe>",
	},
	"formatting": {"a a b b i em font nobr p p div li span button object marquee h1", "<br>|<img>|<b>|<b>|<xmp>a</xmp>|<style>a</style>"},
	"tables": {
		"table table tbody thead tfoot tr tr td td th colgroup col a b p div li form object",
		" |<br>|<input>|<input type=hidden>|<style>a</style>",
	},
	"captions": {"table table caption caption tr td col b p", " |<br>"},
	"foreign": {
		"svg svg math g foreignObject desc mi mtext mglyph annotation-xml p div b a font x-y table td",
		"<br>|<g/>|<svg/>|<font size=1>|<annotation-xml encoding=text/html>|<svg><![CDATA[a<i>]]>",
	},
	"templates": {"template template table tr td col caption p b div", " |<br>"},
	"selects":   {"select select option option optgroup p b div button table td", "<hr>|<input>"},
}

func (v vocabulary) soup(random *rand.Rand) (pieces []string) {
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	names, whole := strings.Fields(v.names), strings.Split(v.pieces, "|")
	for i := range 2 + random.IntN(20) {
		switch random.IntN(8) {
		case 0, 1, 2, 3:
			pieces = append(pieces, fmt.Sprintf("<%s id=%d>", pick(names), i))
		case 4, 5:
			pieces = append(pieces, "</"+pick(names)+">")
		case 6:
			pieces = append(pieces, pick(whole))
		default:
			pieces = append(pieces, fmt.Sprint("w", i))
		}
	}
	return pieces
}

// With more than four of these misnested, x/net leaves one open that the standard ends.
var formattingTag = regexp.MustCompile(`<(a|b|i|em|font|nobr)[ >]`)

func TestBalancerBuildsTheParsersTree(t *testing.T) {
	for name, v := range vocabularies {
		t.Run(name, func(t *testing.T) {
			differs := func(pieces []string) bool {
				source := strings.Join(pieces, "")
				got, want := trees(t, source)
				return got != want && len(formattingTag.FindAllString(source, -1)) <= 4
			}
			random := rand.New(rand.NewPCG(1, 1))
			for range 3000 {
				if pieces := v.soup(random); differs(pieces) {
					source := strings.Join(shrink(pieces, differs), "")
					got, want := trees(t, source)
					t.Fatalf("%q\n got: %q\nwant: %q", source, got, want)
				}
			}
		})
	}
}

// shrink leaves out each piece that a failure does not need.
func shrink(pieces []string, fails func([]string) bool) []string {
	for i := len(pieces) - 1; i >= 0; i-- {
		if fewer := slices.Concat(pieces[:i], pieces[i+1:]); fails(fewer) {
			return shrink(fewer, fails)
		}
	}
	return pieces
}

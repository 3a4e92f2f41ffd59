// Package reparse is the tests' oracle for stable markup: x/net's tree parser.
package reparse

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Same returns an error unless parsing markup builds exactly the tags and texts that it spells,
// no deeper than maxDepth.
func Same(markup string, maxDepth int) error {
	host := &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div}
	nodes, err := html.ParseFragment(strings.NewReader(markup), host)
	if err != nil {
		return err
	}
	var built strings.Builder
	for _, n := range nodes {
		depth := spell(&built, n)
		if depth > maxDepth {
			return fmt.Errorf("it is %d deep", depth)
		}
	}
	written := tokens(markup)
	if built.String() != written {
		return fmt.Errorf("it parses to %q, not %q", built.String(), written)
	}
	return nil
}

func spell(b *strings.Builder, n *html.Node) (depth int) {
	if n.Type != html.ElementNode {
		b.WriteString(html.EscapeString(n.Data))
		return 0
	}
	sortAttributes(n.Attr)
	b.WriteString(html.Token{Type: html.StartTagToken, Data: n.Data, Attr: n.Attr}.String())
	for child := range n.ChildNodes() {
		depth = max(depth, spell(b, child))
	}
	if !slices.Contains(strings.Fields("br hr img source track col wbr"), n.Data) {
		b.WriteString("</" + n.Data + ">")
	}
	return depth + 1
}

func tokens(markup string) string {
	var b strings.Builder
	afterPre := false
	for z := html.NewTokenizer(strings.NewReader(markup)); z.Next() != html.ErrorToken; {
		token := z.Token()
		if afterPre && token.Type == html.TextToken {
			token.Data = strings.TrimPrefix(token.Data, "\n")
		}
		afterPre = token.Type == html.StartTagToken && token.Data == "pre"
		sortAttributes(token.Attr)
		b.WriteString(token.String())
	}
	return b.String()
}

// sortAttributes undoes a difference that means nothing: the parser sorts those of formatting elements.
func sortAttributes(attrs []html.Attribute) {
	slices.SortFunc(attrs, func(a, b html.Attribute) int { return strings.Compare(a.Key, b.Key) })
}

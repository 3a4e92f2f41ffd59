package feedhtmltest

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// maxProblems keeps the report on a wholly unsafe page readable.
const maxProblems = 10

// problems lists what is unsafe in some markup, by what bluemonday and a tree parser make of it.
func (s *subset) problems(markup string) (problems []string) {
	if !utf8.ValidString(markup) {
		problems = append(problems, "it is not valid UTF-8")
	}
	removed := firstDifference(tagsOf(markup), tagsOf(s.monday.Sanitize(markup)))
	if removed != "" {
		problems = append(problems, fmt.Sprintf("bluemonday would change %.200q", removed))
	}

	// The host is in a list item and a cell, which a stray li or td would end.
	const before, after = `<!DOCTYPE html><table><tr><td><ul><li><div>`, `</div>end</li></ul></td></tr></table>`
	page, err := html.Parse(strings.NewReader(before + markup + after))
	if err != nil {
		return append(problems, "it does not parse: "+err.Error())
	}
	host := page.LastChild.LastChild // the body
	const hostDepth = 7              // table, tbody, tr, td, ul, li, div
	for depth := 0; depth < hostDepth && host != nil; depth++ {
		host = host.FirstChild
	}
	if host == nil || host.NextSibling == nil || host.NextSibling.Data != "end" || host.NextSibling != lastNode(page) {
		return append(problems, "it does not stay inside the element around it")
	}
	for n := range host.Descendants() {
		if problem := s.nodeProblem(n); problem != "" && len(problems) < maxProblems {
			problems = append(problems, problem)
		}
	}
	return problems
}

func lastNode(n *html.Node) *html.Node {
	for n.LastChild != nil {
		n = n.LastChild
	}
	return n
}

// tagsOf returns each tag and comment, written in one way.
func tagsOf(markup string) (tags []string) {
	for z := html.NewTokenizer(strings.NewReader(markup)); z.Next() != html.ErrorToken; {
		if token := z.Token(); token.Type != html.TextToken {
			tags = append(tags, token.String())
		}
	}
	return tags
}

func firstDifference(before, after []string) string {
	for i, tag := range before {
		if i >= len(after) || after[i] != tag {
			return tag
		}
	}
	return ""
}

func (s *subset) nodeProblem(n *html.Node) string {
	isMath := slices.Contains(mathNames, n.Data)
	switch {
	case n.Type == html.TextNode && n.Parent.Data == "iframe" && strings.Contains(n.Data, "<"):
		return "an iframe has markup inside"
	case n.Type == html.TextNode:
		return ""
	case n.Type != html.ElementNode:
		return "it has a comment"
	case s.allowed[n.Data] == nil, isMath != (n.Namespace == "math"), n.Parent.Namespace == "math" && !isMath:
		return fmt.Sprintf("the element %.60q is not allowed here", n.Data)
	}
	for _, a := range n.Attr {
		if !s.allowed[n.Data][a.Key] || a.Namespace != "" {
			return fmt.Sprintf("the attribute %.60q is not allowed on <%s>", a.Key, n.Data)
		}
		if !s.allowsValue(n.Data, a.Key, a.Val) {
			return fmt.Sprintf("<%s %s=%.200q> is not allowed", n.Data, a.Key, a.Val)
		}
	}
	return ""
}

// Package inline moves a publisher's stylesheet into style attributes, so that highlighted
// code and newsletters keep their look in readers, which drop classes and style elements.
//
// It is for the publisher's own HTML and CSS. It is no sanitizer, and hostile input can make it slow.
package inline

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// MaxSize is the size in bytes past which a body, or a stylesheet, is [ErrTooLarge].
const MaxSize = 2 << 20

// ErrTooLarge is the error for input over [MaxSize]. Test for it with [errors.Is].
var ErrTooLarge = errors.New("over the limit of 2 MiB")

// Styles returns body with the rules of stylesheet, and then those of its own style elements,
// moved into style attributes. The style elements are removed; classes stay.
//
// Rules apply by importance, specificity and order, and var() is resolved. Only declarations
// that Feed HTML allows are written. At-rules are skipped, and so are selectors with a
// pseudo-element or a state such as :hover. If body is a whole document, the style of its
// html and body elements goes on a div around the result.
//
// The error for a sheet that does not parse names the line and the cause.
func Styles(body, stylesheet string) (string, error) {
	if len(body) > MaxSize {
		return "", fmt.Errorf("the body is %w", ErrTooLarge)
	}
	if len(stylesheet) > MaxSize {
		return "", fmt.Errorf("the stylesheet is %w", ErrTooLarge)
	}
	rules, err := parseSheet(stylesheet)
	if err != nil {
		return "", fmt.Errorf("the stylesheet does not parse: %w", err)
	}
	source := "<!DOCTYPE html><body>" + strings.TrimPrefix(body, "\ufeff")
	document, err := html.ParseWithOptions(strings.NewReader(source), html.ParseOptionEnableScripting(false))
	if err != nil {
		return "", fmt.Errorf("the body does not parse: %w", err)
	}
	for i, sheet := range takeSheets(document) {
		own, err := parseSheet(sheet)
		if err != nil {
			return "", fmt.Errorf("<style> element %d does not parse: %w", i+1, err)
		}
		rules = append(rules, own...)
	}

	root := child(document, atom.Html)
	newCascade(rules).apply(root, nil)
	return render(root, strings.Contains(strings.ToLower(body), "</body>"))
}

// child returns an element that the parser always makes.
func child(parent *html.Node, name atom.Atom) *html.Node {
	n := parent.FirstChild
	for n.DataAtom != name {
		n = n.NextSibling
	}
	return n
}

// takeSheets removes the style elements, and returns the text of those that apply on a screen.
// That of an svg belongs to the drawing, and stays.
func takeSheets(document *html.Node) (sheets []string) {
	for _, n := range slices.Collect(document.Descendants()) {
		if n.DataAtom != atom.Style || n.Namespace != "" {
			continue
		}
		n.Parent.RemoveChild(n)
		if n.FirstChild != nil && slices.ContainsFunc(strings.Split(attribute(n, "media"), ","), isScreen) {
			sheets = append(sheets, n.FirstChild.Data)
		}
	}
	return sheets
}

func isScreen(query string) bool {
	return slices.Contains([]string{"", "all", "screen", "only screen"}, strings.ToLower(strings.TrimSpace(query)))
}

func render(root *html.Node, isDocument bool) (string, error) {
	body := child(root, atom.Body)
	nodes := slices.Collect(body.ChildNodes())
	if style := strings.Trim(attribute(root, "style")+";"+attribute(body, "style"), ";"); isDocument && style != "" {
		body.Data, body.DataAtom, body.Attr = "div", atom.Div, []html.Attribute{{Key: "style", Val: style}}
		nodes = []*html.Node{body}
	}
	var out strings.Builder
	for _, n := range nodes {
		if err := html.Render(&out, n); err != nil {
			return "", fmt.Errorf("writing the body: %w", err)
		}
	}
	return out.String(), nil
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

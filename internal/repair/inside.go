package repair

import (
	"iter"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// What repairs ask about the content of an element.

// A contents is a set of kinds of content.
type contents uint8

const (
	someText contents = 1 << iota
	someLink
	somePicture
	somePlayer
	anything = someText | someLink | somePicture | somePlayer
)

var (
	kindOf = func() (byTag [256]contents) {
		for kind, names := range map[contents]string{someLink: "a", somePicture: "img math", somePlayer: "iframe video audio object embed"} {
			for _, t := range markup.Tags(names) {
				byTag[t] = kind
			}
		}
		return byTag
	}()
	isNotRead = markup.TagSet("script style template svg")
)

// readable is [element.Element.Content] without scripts, styles and icons.
func readable(el *element.Element) iter.Seq2[markup.Event, int] {
	return func(yield func(markup.Event, int) bool) {
		skipping := 0 // the depth of the element that is passed over
		for e, depth := range el.Content() {
			switch {
			case skipping > 0:
				if depth == skipping {
					skipping = 0
				}
			case e.Kind == markup.Start && isNotRead[e.Tag]:
				skipping = depth
			case !yield(e, depth):
				return
			}
		}
	}
}

// contains reports whether el has any of the kinds of content, or is too long to tell.
func contains(el *element.Element, kinds contents) bool {
	for e, depth := range readable(el) {
		switch {
		case depth == 0:
			return false
		case e.Kind == markup.Start && kindOf[e.Tag]&kinds != 0,
			e.Kind == markup.Text && kinds&someText != 0 && strings.TrimSpace(el.TextOf(e)) != "":
			return true
		}
	}
	return true
}

// onlyText returns el's words, if it has no other content and they fit in limit bytes.
func onlyText(el *element.Element, limit int) (string, bool) {
	var text ascii.List
	for e, depth := range readable(el) {
		if e.Kind == markup.Text {
			for word := range ascii.Words(el.TextOf(e)) {
				text.Add(" ", word)
			}
		}
		if text.Len() > limit || e.Kind == markup.Start && kindOf[e.Tag] != 0 {
			break
		}
		if depth == 0 {
			return text.String(), true
		}
	}
	return "", false
}

// A classSet is classes to look for. Highlighted code has a class on every word, so most are ruled out without a hash.
type classSet struct {
	names   map[string]bool
	lengths [256]uint64 // by first byte, a bit for each length
}

func newClassSet(names string) *classSet {
	set := &classSet{names: ascii.Set(names)}
	for name := range set.names {
		set.lengths[name[0]] |= 1 << len(name)
	}
	return set
}

// hasClassIn reports whether el has one of the classes.
func hasClassIn(el *element.Element, set *classSet) bool {
	classes := el.Find("class")
	if classes == nil {
		return false
	}
	for class := range ascii.Words(classes.Raw) {
		if set.lengths[class[0]]&(1<<len(class)) != 0 && set.names[class] {
			return true
		}
	}
	return false
}

// firstOf returns the first of el's attributes that is not blank, trimmed, or "".
func firstOf(el *element.Element, names ...string) string {
	for _, name := range names {
		if value := strings.TrimSpace(el.Get(name)); value != "" {
			return value
		}
	}
	return ""
}

// A snippet is what matters of markup that a parser sees as text, as in an iframe or in JSON.
type snippet struct{ text, href, label string } // href and label are those of its first link

// maxSnippet is more than any embed code has.
const maxSnippet = 16 << 10

func readSnippet(source string) (s snippet) {
	if !strings.ContainsAny(source, "<&") || len(source) > maxSnippet {
		return snippet{text: source}
	}
	var in markup.Balancer
	var text strings.Builder
	in.Reset(source)
	labelFrom := -1
	for e := in.Next(); e.Kind != markup.EOF; e = in.Next() {
		switch {
		case e.Kind == markup.Text:
			text.WriteString(in.Text(e))
		case e.Kind == markup.Start && e.Tag == markup.Br:
			text.WriteByte('\n')
		case e.Kind == markup.Start && e.Tag == markup.A && s.href == "":
			if href := markup.Find(in.AppendAttrs(nil, e), "href"); href != nil {
				s.href, labelFrom = href.Value(), text.Len()
			}
		case e.Kind == markup.End && e.Tag == markup.A && labelFrom >= 0:
			s.label, labelFrom = strings.TrimSpace(text.String()[labelFrom:]), -1
		}
	}
	s.text = text.String()
	return s
}

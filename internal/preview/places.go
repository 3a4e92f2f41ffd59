package preview

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/textpos"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// How many bytes of a name, or else of a text, tell one element from its neighbours.
const (
	maxName = 80
	maxText = 36
)

// A place is where findings lie in a body: an element, or a point between tags.
type place struct {
	from     int    // where it starts in the body
	nameEnd  int    // where an attribute can be added, or 0 if it is no HTML element
	ownID    string // the id that the author gave it
	element  string
	name     string // of the file that it shows, or what the author called it
	text     string // its words
	textFrom int    // where those begin among all the words of the body
	number   int    // among the body's elements of its name

	id string // of its mark on the page, or "" if it has none
}

// subject says which element this is, as in "<img> desk.png".
func (p *place) subject() string {
	if p.element == "" {
		return ""
	}
	name := cmp.Or(textpos.Quote(p.name, maxName), textpos.Quote(strings.TrimSpace(p.text), maxText),
		fmt.Sprint("no. ", p.number))
	return "<" + textpos.Quote(p.element, maxName) + "> " + name
}

// findPlaces returns the place of each offset. The offsets ascend, and those in one start tag share a place.
func findPlaces(body string, offsets []int) []*place {
	places := make([]*place, len(offsets))
	var open []*place         // for each open element, its place or nil
	var words strings.Builder // all the text so far
	seen := map[markup.Tag]int{}
	var parser markup.Balancer
	parser.Reset(body)
	for e := parser.Next(); e.Kind != markup.EOF; e = parser.Next() {
		switch e.Kind {
		case markup.Start:
			var here *place
			seen[e.Tag]++
			first, _ := slices.BinarySearch(offsets, int(e.From))
			end, _ := slices.BinarySearch(offsets, int(e.To))
			if first < end && !e.Reopened() {
				here = newPlace(body, e, &parser)
				here.number = seen[e.Tag]
				for i := first; i < end; i++ {
					places[i] = here
				}
				here.textFrom = words.Len()
			}
			if e.Tag == markup.Style || e.Tag == markup.Script { // their text is no words
				parser.Skip()
			} else {
				open = append(open, here)
			}
		case markup.End:
			ended := open[len(open)-1]
			if ended != nil {
				ended.text = words.String()[ended.textFrom:]
			}
			open = open[:len(open)-1]
		case markup.Text:
			for word := range strings.FieldsSeq(parser.Text(e)) {
				words.WriteString(word + " ")
			}
		}
	}
	for i, offset := range offsets {
		switch {
		case places[i] != nil:
		case i > 0 && offsets[i-1] == offset:
			places[i] = places[i-1]
		default:
			places[i] = &place{from: offset}
		}
	}
	return places
}

func newPlace(body string, e markup.Event, parser *markup.Balancer) *place {
	attrs := parser.AppendAttrs(nil, e)
	get := func(name string) string {
		if a := markup.Find(attrs, name); a != nil {
			return strings.TrimSpace(a.Value())
		}
		return ""
	}
	candidate, _, _ := weburl.NextCandidate(cmp.Or(get("srcset"), get("data-srcset")))
	p := &place{
		from: int(e.From), ownID: get("id"), element: parser.Name(e),
		name: cmp.Or(fileName(get("data-src")), fileName(get("src")), fileName(candidate), fileName(get("data")),
			get("alt"), get("aria-label"), get("alttext"), get("title")),
	}
	if e.Namespace == markup.InHTML {
		p.nameEnd = p.from + markup.NameEnd(e.In(body))
	}
	return p
}

// fileName returns the last part of a URL's path, and the one before it unless that has an extension.
func fileName(ref string) string {
	if ref == "" || weburl.Scheme(ref) == "data" {
		return ""
	}
	if end := strings.IndexAny(ref, "?#"); end > 0 {
		ref = ref[:end]
	}
	folder, name := path.Split(strings.TrimRight(ref, "/"))
	if path.Ext(name) == "" && folder != "" {
		name = path.Base(folder) + "/" + name
	}
	return weburl.Unescape(name)
}

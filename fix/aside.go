package fix

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/publish"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// marks are the names that one pass puts into a body, and takes out again. They are made from
// the body's hash, so it cannot hold them already.
type marks struct {
	hash     string
	isStyled bool // the body has been given the hidden mark, and stylesheets
}

func newMarks(body string) *marks {
	sum := sha256.Sum256([]byte(body))
	return &marks{hash: hex.EncodeToString(sum[:8])}
}

// hidden is an attribute's name.
func (m *marks) hidden() string { return "data-" + m.hash }

// ticket begins what stands in for a thing that is set aside. It passes as a URL and as text.
func (m *marks) ticket() string { return "https://" + m.hash + ".example/" }

// An aside holds what the walk would drop and only the author can mend. The walk gets a ticket
// for each thing, which is exchanged afterwards.
type aside struct {
	*marks
	source string
	in     *markup.Balancer // follows the walk, to find where elements end
	things []thing
}

type thing struct {
	html string
	// For a link to a fragment: the id that it names, and the HTML to use if the post has no such id.
	target, otherwise string
}

func newAside(source string, m *marks) *aside {
	return &aside{marks: m, source: source, in: newBalancer(source)}
}

func (a *aside) add(t thing) (ticket string) {
	a.things = append(a.things, t)
	return a.ticket() + strconv.Itoa(len(a.things)-1) + "/"
}

// element sets el aside with its content.
func (a *aside) element(el *element.Element) {
	for e := a.in.Next(); e.Kind != markup.EOF; e = a.in.Next() {
		if e.Kind == markup.Start && e.Range == el.Range {
			html := strings.ReplaceAll(a.written(e), a.hidden()+`="" `, "")
			el.Edits = element.Edits{}
			el.Replace(element.Text(a.add(thing{html: html})))
			return
		}
	}
}

// written returns the source of the element that has just started, with every end tag that it is owed.
func (a *aside) written(start markup.Event) string {
	end, endTags := start.To, []byte(nil)
	for open := []markup.Event{start}; len(open) > 0; {
		e := a.in.Next()
		switch e.Kind {
		case markup.End, markup.EOF:
			endTags, open = append(endTags, a.endTag(open[len(open)-1])...), open[:len(open)-1]
			continue
		case markup.Start:
			open = append(open, e)
		}
		if e.To > end {
			end, endTags = e.To, endTags[:0]
		}
	}
	return a.source[start.From:end] + string(endTags)
}

// endTag spells the name as the start tag does, since XML minds the letter case.
func (a *aside) endTag(start markup.Event) string {
	isEmpty := start.Namespace == markup.InHTML && start.Tag.IsVoid() || start.Namespace != markup.InHTML && start.SelfClosed()
	if tag := start.In(a.source); tag != "" && !isEmpty {
		return "</" + tag[1:strings.IndexAny(tag, markup.Spaces+"/>")] + ">"
	}
	return ""
}

// urls sets aside the URLs of el that readers refuse, and its link to a place in the post.
func (a *aside) urls(el *element.Element, v element.View) {
	if el.Tag == markup.Iframe || v.Fate(el) != element.Keep {
		return
	}
	for _, name := range []string{"href", "src", "poster", "cite"} {
		if ref := el.Get(name); el.Has(name) && v.KeepsAttribute(el, name) && (name == "href" || !markup.IsBlank(ref)) {
			el.Set(name, a.url(el, v, name, ref))
		}
	}
	if el.Has("srcset") && v.KeepsAttribute(el, "srcset") {
		var srcset ascii.List
		for ref, descriptors, rest := weburl.NextCandidate(el.Get("srcset")); ref != ""; ref, descriptors, rest = weburl.NextCandidate(rest) {
			srcset.Add(", ", weburl.AsOneCandidate(a.url(el, v, "srcset", ref))+" "+descriptors)
		}
		el.Set("srcset", srcset.String())
	}
}

// url returns the absolute form of a reference, or a ticket.
func (a *aside) url(el *element.Element, v element.View, attribute, ref string) string {
	href := publish.Resolve(el, v, attribute, ref)
	switch fragment, isInPage := strings.CutPrefix(weburl.Trim(ref), "#"); {
	case href == "":
		return a.add(thing{html: escaped(ref)})
	case isInPage && attribute == "href":
		return a.add(thing{html: escaped(ref), target: fragment, otherwise: escaped(href)})
	}
	return href
}

func escaped(text string) string { return string(markup.AppendEscaped(nil, text)) }

// putBack exchanges the tickets in what the walk has written. A link to a fragment stays one if
// its target is in the post, since many readers jump there. Otherwise it leads to the web page.
func (a *aside) putBack(walked string) string {
	if len(a.things) == 0 {
		return walked
	}
	ids := idsIn(walked)
	var out strings.Builder
	for {
		before, after, found := strings.Cut(walked, a.ticket())
		if out.WriteString(before); !found {
			return out.String()
		}
		number, rest, _ := strings.Cut(after, "/")
		i, _ := strconv.Atoi(number)
		if t := a.things[i]; t.otherwise == "" || ids[t.target] || ids[weburl.Unescape(t.target)] {
			out.WriteString(t.html)
		} else {
			out.WriteString(t.otherwise)
		}
		walked = rest
	}
}

func idsIn(body string) map[string]bool {
	ids := map[string]bool{}
	var attrs []markup.SourceAttr
	in := newBalancer(body)
	for e := in.Next(); e.Kind != markup.EOF; e = in.Next() {
		if e.Kind != markup.Start {
			continue
		}
		attrs = in.AppendAttrs(attrs[:0], e)
		if id := markup.Find(attrs, "id"); id != nil {
			ids[id.Value()] = true
		}
	}
	return ids
}

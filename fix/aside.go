package fix

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/publish"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// uniqueTo returns a name that a body cannot hold, since it is made from the body's hash.
func uniqueTo(body string) string {
	sum := sha256.Sum256([]byte(body))
	return hex.EncodeToString(sum[:6])
}

// An aside holds what the walk would drop and only the author can mend. The walk gets a ticket
// for each thing, which is exchanged afterwards.
type aside struct {
	ticket string // what each begins with; it passes as a URL and as text
	source string // the body before it was styled
	styled *styled
	in     *markup.Balancer // follows the walk, to find where elements end
	things []thing
	// isTangled is set if an element is so misnested that it would read differently once it is put back.
	isTangled bool
}

type thing struct {
	html string
	// For a link to a fragment: the id that it names, and the HTML to use if the post has no such id.
	target, otherwise string
}

func newAside(source string, s *styled, unique string) *aside {
	return &aside{ticket: "https://" + unique + ".example/", source: source, styled: s, in: newBalancer(source)}
}

func (a *aside) add(t thing) (ticket string) {
	a.things = append(a.things, t)
	return a.ticket + strconv.Itoa(len(a.things)-1) + "/"
}

// element sets el aside with its content.
func (a *aside) element(el *element.Element) {
	offset, ok := a.styled.origin(el)
	if !ok {
		return
	}
	for e := a.in.Next(); e.Kind != markup.EOF; e = a.in.Next() {
		if e.Kind == markup.Start && e.From == offset && e.To > offset {
			html, standsAlone := excerpt(a.in, a.source, e)
			a.isTangled = a.isTangled || !standsAlone
			el.Edits = element.Edits{}
			el.Replace(element.Text(a.add(thing{html: html})))
			return
		}
	}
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
	if meant := lint.MeantURL(weburl.Trim(ref)); meant != "" && attribute == "href" {
		ref = meant
	}
	href := publish.Resolve(el, v, attribute, ref)
	switch fragment, isInPage := strings.CutPrefix(weburl.Trim(ref), "#"); {
	case href == "", lint.MeantURL(weburl.Trim(ref)) != "": // a file may well be named so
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
		before, after, found := strings.Cut(walked, a.ticket)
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

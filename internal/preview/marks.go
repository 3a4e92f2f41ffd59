package preview

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/feedhtml-go/feedhtml"
)

// Marks are added to the input, which is then sanitized like any other, so the page shows only
// unedited results of Sanitize. An element that stays gets an id. Any other place
// gets a pin, which is an empty span with an id.
const (
	markID = "feedhtml-mark-"
	pinID  = "feedhtml-pin-"
)

// A marker sanitizes one body with its places marked.
type marker struct {
	body   string
	base   feedhtml.Base
	policy feedhtml.Policy

	unmarked   outline // of the result without marks
	html       string  // the result with the insertions so far
	insertions []insertion
}

// An insertion is markup that gives a place an id.
type insertion struct {
	*place
	at         int
	markup, id string
}

// maxAttempts bounds the search for the insertions that would change what a post shows.
const maxAttempts = 24

// mark returns the sanitized body, and gives an id to each place that can be marked in it.
// The places are in ascending order, each once.
func mark(body string, base feedhtml.Base, policy feedhtml.Policy, places []*place) text {
	result, err := policy.Sanitize(body, base)
	if err != nil {
		return text{Problem: strings.TrimPrefix(err.Error(), "feedhtml: ")}
	}
	shown := text{HTML: template.HTML(result.HTML), IsBlank: strings.TrimSpace(result.HTML) == ""}
	if len(places) == 0 {
		return shown
	}
	m := marker{body: body, base: base, policy: policy, html: result.HTML}
	m.unmarked = outlineOf(result.HTML, policy.IDPrefix)

	var ids, pins []insertion
	for i, p := range places {
		id := markID + strconv.Itoa(i+1)
		switch {
		case p.ownID == "" && p.nameEnd > 0:
			ids = append(ids, insertion{p, p.nameEnd, ` id="` + id + `"`, id})
		case p.nameEnd > 0 && m.unmarked.ids[policy.IDPrefix+p.ownID] == 1:
			p.id = policy.IDPrefix + p.ownID
		}
	}
	m.apply(ids)
	for i, p := range places {
		if p.id == "" {
			id := pinID + strconv.Itoa(i+1)
			pins = append(pins, insertion{p, p.from, `<span id="` + id + `"></span>`, id})
		}
	}
	m.apply(pins)
	shown.HTML = template.HTML(m.html)
	return shown
}

// apply makes those insertions that do not change what the post shows. It bisects to find the others.
func (m *marker) apply(insertions []insertion) {
	batches := [][]insertion{insertions}
	for i := 0; i < min(len(batches), maxAttempts); i++ {
		batch := batches[i]
		if len(batch) == 0 {
			continue
		}
		isAdopted := m.try(batch)
		if !isAdopted && len(batch) > 1 {
			batches = append(batches, batch[:len(batch)/2], batch[len(batch)/2:])
		}
	}
}

// try adopts more insertions, unless the post would then differ in more than its marks.
func (m *marker) try(more []insertion) bool {
	insertions := slices.Concat(m.insertions, more)
	slices.SortFunc(insertions, func(a, b insertion) int { return cmp.Compare(a.at, b.at) })
	var input strings.Builder
	done := 0
	for _, e := range insertions {
		input.WriteString(m.body[done:e.at])
		input.WriteString(e.markup)
		done = e.at
	}
	input.WriteString(m.body[done:])

	result, err := m.policy.Sanitize(input.String(), m.base)
	marked := outlineOf(result.HTML, m.policy.IDPrefix)
	if err != nil || marked.content != m.unmarked.content {
		return false
	}
	m.html, m.insertions = result.HTML, insertions
	for _, e := range insertions {
		id := m.policy.IDPrefix + e.id
		if marked.ids[id] > 0 {
			e.place.id = id
		}
	}
	return true
}

// An outline is what sanitized HTML has, for comparing. It is never shown.
type outline struct {
	content string         // without the marks, and without white space, which a pin may move
	ids     map[string]int // how often each occurs
}

func outlineOf(sanitized, prefix string) outline {
	var content strings.Builder
	ids := map[string]int{}
	tokens := html.NewTokenizer(strings.NewReader(sanitized))
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		i := slices.IndexFunc(token.Attr, func(a html.Attribute) bool { return a.Key == "id" })
		if i >= 0 {
			id := token.Attr[i].Val
			ids[id]++
			if strings.HasPrefix(id, prefix+pinID) {
				tokens.Next() // its end tag
				continue
			}
			if strings.HasPrefix(id, prefix+markID) {
				token.Attr = slices.Delete(token.Attr, i, i+1)
			}
		}
		content.WriteString(token.String())
	}
	return outline{strings.Join(strings.Fields(content.String()), ""), ids}
}

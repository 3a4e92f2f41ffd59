package feedhtml

import (
	"slices"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/services"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A trial finds only the names that it thinks of, so the tables are also counted.
// When you add a row, add it to the trials (testdata/names.txtar, confinement_test.go) before you count it here.
func TestNoTableHasAnUntriedRow(t *testing.T) {
	var elements, attributes, paths int
	for _, rule := range elementRules {
		if rule.group != unlisted {
			elements++
		}
		if len(rule.attributes) > 64 {
			t.Error("an element has more rules than vetAttrs has bits for")
		}
	}
	for _, row := range attributeTable {
		attributes += len(row.attributes)
	}
	for _, pl := range services.More {
		paths += len(pl.Paths)
	}
	for table, sizes := range map[string][2]int{
		"elements":               {elements, 101},
		"attributes":             {attributes, 83},
		"global attributes":      {len(globalAttributes), 6},
		"CSS properties":         {len(allowedProperties), 60},
		"CSS functions":          {len(allowedFunctions), 24},
		"features of a player":   {len(playerFeatures), 7},
		"attributes of a vendor": {len(vendorAttributes("")), 18},
		"more players":           {len(services.More), 24},
		"their paths":            {paths, 13},
	} {
		if sizes[0] != sizes[1] {
			t.Errorf("%s: there are %d, and %d are tried", table, sizes[0], sizes[1])
		}
	}
}

// The gate must know every attribute that holds a URL, on every element and in any position.
func TestTheGateChecksEveryURL(t *testing.T) {
	p := Extended()
	p.Hold, p.LinkSchemes = func(Service) bool { return true }, []string{"gemini"}
	e, checked := emitter{policy: &p}, 0
	for tag, rule := range elementRules {
		names := slices.Concat(rule.derived, rule.held)
		for _, a := range rule.attributes {
			names = append(names, a.name)
		}
		for _, name := range names {
			if !slices.Contains(strings.Fields("href src srcset poster cite data-feedhtml-frame"), name) && !strings.HasSuffix(name, "permalink") {
				continue
			}
			checked++
			for url, want := range map[string]bool{
				"https://example.org/": true, "gemini://example.org/": name == "href", "mailto:a": name == "href", "#a": name == "href",
				"data:image/png,a": markup.Tag(tag) == markup.Img, "data:text/html,a": false, "javascript:f()//https://": false,
				"file:///a": false, "//example.org/": false, "/a#b": false, "httpx://example.org/": false,
			} {
				if e.admits(markup.Tag(tag), []markup.Attr{{Name: "title"}, {Name: name, Value: url}, {Name: "lang"}}) != want {
					t.Errorf("<%s %s=%q> is admitted: %v", markup.Tag(tag), name, url, !want)
				}
			}
		}
	}
	if checked != 17 {
		t.Errorf("%d attributes hold a URL", checked)
	}
}

func TestTheGateAdmitsOurOwnAttributesOnlyWhereTheyBelong(t *testing.T) {
	e := emitter{policy: &Policy{Hold: func(Service) bool { return true }}}
	for name, want := range map[string]string{
		"referrerpolicy": "iframe img", "hidden": "button iframe", "type": "button ol source", serviceAttr: "blockquote span",
		frameURLAttr: "iframe", "data-video-id": "blockquote", "data-held-video-id": "blockquote",
		"data-a": "", "data-held-a": "", "aria-label": "", "name": "iframe", "form": "", "formaction": "", "TITLE": "", "": "",
	} {
		var got []string
		for tag := range elementRules {
			if e.admits(markup.Tag(tag), []markup.Attr{{Name: name, Value: "https://example.org/"}}) {
				got = append(got, markup.Tag(tag).String())
			}
		}
		if slices.Sort(got); strings.Join(got, " ") != want {
			t.Errorf("%s is admitted on %q", name, got)
		}
	}
}

// The functions that adjust a player's address are not trusted, though none is known to slip.
func TestAnAdjustedAddressIsVetted(t *testing.T) {
	for path, want := range map[string]string{"/embed/\"": "https://player.example.org/embed/%22", "/login": "", "/embed/../login": ""} {
		w := new(walker)
		w.players = []services.Player{{Hosts: []string{"player.example.org"}, Paths: []string{"/embed/"}, Adjust: func(u *weburl.Parts) { u.Path = path }}}
		if f, ok := w.vetPlayer(weburl.Split("https://player.example.org/embed/a")); ok != (want != "") || ok && f.url.String() != want {
			t.Errorf("%s gives %s, %v", path, f.url, ok)
		}
	}
}

// A walker that is used again must not carry one reader's trust, or one post's state, to the next.
func TestAWalkerForgetsItsLastJob(t *testing.T) {
	const body = `<img src="a.jpg"><iframe src="//tube.example.org/"></iframe><a href="#n">1</a><blockquote class="twitter-tweet">`
	next := job{policy: Policy{Footnotes: true}, source: body}
	fresh := &walker{job: next}
	fresh.reset()
	want, _ := fresh.run(MaxSize)

	w := &walker{job: job{
		policy: Policy{Footnotes: true, IDPrefix: "p-", Players: []Player{{Host: "tube.example.org"}}},
		source: `<hr id="n">` + body + `<a href="//x.com/a/status/1">`, from: Base{Link: "https://example.org/"},
	}}
	w.reset()
	htmlOf(w)
	w.job = next
	w.reset()
	if got, _ := w.run(MaxSize); got.HTML != want.HTML || got.Services != nil || got.Image != "" {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// Repairs keep their buffers from one body to the next, but nothing that they learned.
func TestRepairsForgetTheLastBody(t *testing.T) {
	const table = `<table><tr><td width="400">a<td width="400">b</table>`
	const body = `<div><pre><span class="k">if</span></pre><a href="https://example.org/">a</a>` + table + `</div>`
	p := Extended()
	w := &walker{job: *p.repairing(body, Base{})}
	w.reset()
	want := htmlOf(w)

	for _, last := range []string{
		`<div style="background:#000;color:#fff;font-size:1px;margin:60px">a</div>`,
		`<div>שלום</div>`,
		strings.Repeat("text ", 100) + table,
	} {
		w.restart(last)
		htmlOf(w)
		w.restart(body)
		if got := htmlOf(w); got != want {
			t.Errorf("after %.70s:\n got %s\nwant %s", last, got, want)
		}
	}
}

package feedhtml_test

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/feedhtmltest"
	"github.com/feedhtml-go/feedhtml/internal/services"
	"github.com/feedhtml-go/feedhtml/internal/testkit/soup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

var harmFeeds = flag.String("feeds", "", "a pattern of feed files for TestRepairsDoNoHarmToFeeds")

// meantToGo matches the start tags of what a repair may remove with its content. It is written
// apart from the repairs, so that one which reaches further fails here.
var meantToGo = regexp.MustCompile(`(?is)` + strings.Join([]string{
	// What is hidden.
	` hidden=|^<dialog`,
	`style="[^"]*(display: ?none|visibility: ?hidden|opacity: ?0[;" ]|max-height: ?0|left: ?-\d{4}|font-size: ?[0-3]px)`,
	// Counters, share buttons and placeholders.
	`^<img.*( width="[01]".* height="[01]"| height="[01]".* width="[01]"|src="//stats\.|\?idsite=)`,
	`feedburner\.com/~ff/`,
	`^<img.* src="(placeholder\.gif|data:image/gif)`,
	// Clutter.
	`^<button>|class="(lineno|gutter|kg-audio-player|carousel-button \w+|sr-only)"`,
	// A formula's rendering, and an object whose text becomes an alt.
	`class="katex(-html)?"|^<mjx-container`,
	`^<object data="[^"]*\.svg"`,
}, "|"))

// asksForScript reports whether n is a noscript that begins with the request that the soup has.
func asksForScript(n *html.Node) bool {
	return n.Data == "noscript" && n.FirstChild != nil && strings.Contains(n.FirstChild.Data, "Enable JavaScript")
}

// ownReferrer is the parameter with which Ghost names the post's host in a link.
func ownReferrer(link string) *regexp.Regexp {
	host := strings.TrimPrefix(weburl.Parse(link).Host, "www.")
	return regexp.MustCompile(`[?&]ref=` + regexp.QuoteMeta(host) + `\b`)
}

// An inventory counts the words, pictures, links and players of a result.
type inventory map[string]int

// wordPattern takes other scripts letter by letter, since some have no spaces.
var wordPattern = regexp.MustCompile(`\w+|[\pL\pN]`)

func parsed(markup string) *html.Node {
	root, err := html.ParseWithOptions(strings.NewReader("<!doctype html><body>"+markup), html.ParseOptionEnableScripting(false))
	if err != nil {
		return new(html.Node) // it is too deep for this parser
	}
	return root
}

func (all inventory) add(result feedhtml.Result, link string) inventory {
	referrer := ownReferrer(link)
	for _, service := range result.Services {
		all["the service "+string(service)] = 1
	}
	for n := range parsed(result.HTML).Descendants() {
		if n.Type == html.TextNode {
			for _, word := range wordPattern.FindAllString(n.Data, -1) {
				all["the word "+word]++
			}
		}
		for _, a := range n.Attr {
			url := services.WithoutTracking(referrer.ReplaceAllString(a.Val, ""))
			switch {
			case strings.HasPrefix(url, "mailto:"): // which loses its slashes
				all["a mail link"] = 1
			case n.Data == "iframe" && a.Key == "src":
				player, _, _ := strings.Cut(url, "?")
				all["the player "+player] = 1
			case a.Key == "href" && !strings.HasPrefix(url, services.WithoutTracking(link)+"#"): // those may jump inside the post
				all["the link "+url] = 1
			case n.Data == "source" && slices.ContainsFunc(n.Parent.Attr, func(a html.Attribute) bool { return a.Key == "src" }): // it is never played
			case a.Key == "src", a.Key == "poster":
				all["the media "+url] = 1
			}
		}
	}
	return all
}

// checkNoHarm checks that p shows all that the zero Policy does, but for what it means to remove.
func checkNoHarm(t feedhtmltest.T, p feedhtml.Policy, b body) {
	t.Helper()
	plain, _ := feedhtml.Sanitize(b.HTML, b.base())
	repaired, err := p.Sanitize(b.HTML, b.base())
	if err != nil {
		t.Errorf("%s: %v", b.Link, err)
	}
	accounted := inventory{}.add(repaired, b.Link)
	for n := range parsed(b.HTML).Descendants() {
		startTag := html.Token{Type: html.StartTagToken, Data: n.Data, Attr: n.Attr}.String()
		if n.Type == html.ElementNode && (meantToGo.MatchString(startTag) || asksForScript(n)) {
			var removed strings.Builder
			if html.Render(&removed, n) != nil {
				return // a tree that no markup spells, such as a col with content in an svg
			}
			result, _ := feedhtml.Sanitize(removed.String(), b.base())
			accounted.add(result, b.Link)
		}
	}
	lost := inventory{}.add(plain, b.Link)
	maps.DeleteFunc(lost, func(thing string, count int) bool { return accounted[thing] >= count })
	if len(lost) > 0 {
		t.Errorf("%s loses %q", b.Link, slices.Sorted(maps.Keys(lost)))
	}
}

var countable = regexp.MustCompile(`words?|photo|clip`)

func TestRepairsDoNoHarm(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Each word and picture is made unique, so that another cannot pass for it.
		serial := 0
		text := countable.ReplaceAllStringFunc(soup.HTML().Draw(t, "body"), func(word string) string {
			if serial++; strings.HasPrefix(word, "word") {
				return " w" + strconv.Itoa(serial) + " "
			}
			return word + strconv.Itoa(serial)
		})
		t.Log(text)
		checkNoHarm(t, extended, body{base.Link, text})
	})
}

func TestRepairsDoNoHarmToFeeds(t *testing.T) {
	pattern := *harmFeeds
	if pattern == "" {
		pattern = "examples/reader/*.xml"
	}
	paths, _ := filepath.Glob(pattern)
	items := 0
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		parsed, _ := feed.Parse(data, feed.Origin{}) // a faulty feed still has items
		for _, item := range parsed.Items {
			checkNoHarm(t, extended, body{item.Link, item.HTML})
			items++
		}
	}
	if t.Logf("%d items", items); items == 0 {
		t.Errorf("no feed matches %s", pattern)
	}
}

package feedhtml_test

import (
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/tools/txtar"

	"github.com/feedhtml-go/feedhtml"
)

// TestAllowlist tries every name in testdata/names.txtar, and compares what survives with
// testdata/allowlist.txt. So a wider subset shows in a diff, whatever code made it wider.
func TestAllowlist(t *testing.T) {
	const path = "testdata/allowlist.txt"
	zero, wide := surveyOf(t, feedhtml.Policy{}), surveyOf(t, feedhtml.Extended())
	got := "What comes out of Sanitize, of the names in names.txtar. Rewrite it with: go test -run TestAllowlist -update\n" +
		"\n== The zero Policy\n" + zero.String() +
		"\n== Extended() adds\n" + wide.without(zero).String() +
		"\n== Extended() lacks\n" + zero.without(wide).String()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	pinned, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if want := strings.ReplaceAll(string(pinned), "\r\n", "\n"); got != want {
		t.Errorf("the subset has changed; if that is meant, run with -update and review %s\nnow:\n%swas:\n%s",
			path, linesOnlyIn(got, want), linesOnlyIn(want, got))
	}
}

func linesOnlyIn(text, other string) (only string) {
	others := slices.Collect(strings.Lines(other))
	for line := range strings.Lines(text) {
		if i := slices.Index(others, line); i >= 0 {
			others = slices.Delete(others, i, i+1)
		} else {
			only += "\t" + line
		}
	}
	return only
}

// survivors holds the names that came out, by subject.
type survivors map[string]map[string]bool

func (s survivors) add(subject, name string) {
	if s[subject] == nil {
		s[subject] = map[string]bool{}
	}
	s[subject][name] = true
}

func (s survivors) without(other survivors) survivors {
	rest := survivors{}
	for subject, names := range s {
		for name := range names {
			if !other[subject][name] {
				rest.add(subject, name)
			}
		}
	}
	return rest
}

// String gives a long list a line for each initial, so that one more name changes one line.
func (s survivors) String() string {
	const longList = 16
	var b strings.Builder
	for _, subject := range slices.Sorted(maps.Keys(s)) {
		names := slices.Sorted(maps.Keys(s[subject]))
		b.WriteString(subject + ":")
		for i, name := range names {
			if len(names) > longList && (i == 0 || name[0] != names[i-1][0]) {
				b.WriteString("\n ")
			}
			b.WriteString(" " + name)
		}
		b.WriteString("\n")
	}
	return b.String()
}

// A carrier is markup that survives, with … where a name under trial goes.
type carrier string

func (c carrier) with(trial string) string { return strings.Replace(string(c), "…", trial, 1) }

// carriers are for the elements that need a parent, a child or a good URL to survive.
var carriers = map[string]carrier{
	"a":        `<a href="https://example.org/"…>word</a>`,
	"audio":    `<audio src="https://example.org/a.mp3"…>word</audio>`,
	"caption":  `<table><caption…>word</caption><tr><td>a</table>`,
	"col":      `<table><col…><tr><td>word</table>`,
	"colgroup": `<table><colgroup…></colgroup><tr><td>word</table>`,
	"iframe":   `<iframe src="https://www.youtube.com/embed/a" width="4" height="3"…>word</iframe>`,
	"img":      `<img src="https://example.org/a.png"…>word`,
	"math":     `<math…><mi>word</mi></math>`,
	"rp":       `<ruby>a<rp…>word</rp></ruby>`,
	"rt":       `<ruby>a<rt…>word</rt></ruby>`,
	"source":   `<video><source src="https://example.org/a.mp4"…>word</video>`,
	"table":    `<table…><tr><td>word</table>`,
	"tbody":    `<table><tbody…><tr><td>word</table>`,
	"td":       `<table><tr><td…>word</table>`,
	"tfoot":    `<table><tfoot…><tr><td>word</table>`,
	"th":       `<table><tr><th…>word</table>`,
	"thead":    `<table><thead…><tr><td>word</table>`,
	"tr":       `<table><tr…><td>word</table>`,
	"track":    `<video><track src="https://example.org/a.vtt"…>word</video>`,
	"video":    `<video src="https://example.org/a.mp4"…>word</video>`,
}

func carrierOf(element string) carrier {
	if c, ok := carriers[element]; ok {
		return c
	}
	return carrier("<" + element + "…>word</" + element + ">")
}

// vendorCarriers are the quotes that may keep more attributes than others.
var vendorCarriers = map[string]carrier{
	"bluesky":   `<blockquote data-bluesky-uri="at://did:plc:a/app.bsky.feed.post/b"…>word`,
	"instagram": `<blockquote class="instagram-media" data-instgrm-permalink="https://www.instagram.com/p/a/"…>word`,
	"reddit":    `<blockquote class="reddit-embed-bq"…><a href="https://www.reddit.com/r/a/comments/b/">word</a>`,
	"threads":   `<blockquote class="text-post-media" data-text-post-permalink="https://www.threads.com/t/a"…>word`,
	"tiktok":    `<blockquote class="tiktok-embed" cite="https://www.tiktok.com/@a/video/1"…>word`,
	"x":         `<blockquote class="twitter-tweet"…><a href="https://x.com/a/status/1">word</a>`,
}

// A survey finds out what one policy lets through.
type survey struct {
	t      *testing.T
	policy feedhtml.Policy
	lists  map[string][]string
	found  survivors
}

func surveyOf(t *testing.T, p feedhtml.Policy) survivors {
	archive, err := txtar.ParseFile("testdata/names.txtar")
	if err != nil {
		t.Fatal(err)
	}
	s := survey{t, p, map[string][]string{}, survivors{}}
	for _, list := range archive.Files {
		s.lists[list.Name] = strings.Fields(string(list.Data))
	}
	s.elements()
	s.drawings()
	s.styles()
	s.schemes()
	s.frames()
	return s.found
}

func (s *survey) sanitize(body string) string { return mustSanitize(s.t, s.policy, body).HTML }

func (s *survey) elements() {
	attributes := survivors{}
	try := func(kind, name string, c carrier) {
		switch out := s.sanitize(c.with("")); {
		case hasTag(out, name):
			s.found.add(kind+" elements", name)
			attributes[name] = s.attributes(name, c, s.sanitize)
		case !strings.Contains(out, "word") && (kind == "HTML" || hasTag(out, "math")):
			s.found.add(kind+" elements that go with their content", name)
		}
	}
	for _, name := range s.lists["elements"] {
		try("HTML", name, carrierOf(name))
	}
	for _, name := range s.lists["mathml-elements"] {
		try("MathML", name, "<math>a"+carrierOf(name)+"</math>")
	}
	for service, c := range vendorCarriers {
		attributes["blockquote from "+service] = s.attributes("blockquote", c, s.sanitize)
	}

	for element, names := range attributes {
		for name := range names {
			switch {
			case attributes["span"][name]:
				s.found.add("attributes of any element", name)
			case attributes["mi"][name] && s.found["MathML elements"][element]:
				s.found.add("attributes of MathML", name)
			default:
				s.found.add("attributes of "+element, name)
			}
		}
	}
}

// attributes returns all that are ever written on an element, ours included. It tries many at
// once, and halves a batch that makes the element go, as hidden may.
func (s *survey) attributes(element string, c carrier, sanitize func(string) string) map[string]bool {
	written := map[string]bool{}
	var try func(names []string, value string)
	try = func(names []string, value string) {
		assigned := `="` + value + `" `
		tags := tagsNamed(sanitize(c.with(" "+strings.Join(names, assigned)+assigned)), element)
		for _, tag := range tags {
			for name := range tag {
				written[name] = true
			}
		}
		if half := len(names) / 2; len(tags) == 0 && half > 0 {
			try(names[:half], value)
			try(names[half:], value)
		}
	}
	for _, value := range s.lists["attribute-values"] {
		for names := range slices.Chunk(s.lists["attributes"], 64) {
			try(names, value)
		}
	}
	return written
}

// drawings looks inside the image that an svg may become.
func (s *survey) drawings() {
	draw := func(content string) string {
		return drawingIn(s.t, s.sanitize(`<svg width="200" height="200"><circle r="9"/>`+content+`</svg>`))
	}
	if draw("") == "" {
		return
	}
	for _, name := range s.lists["svg-elements"] {
		if name = strings.ToLower(name); hasTag(draw(carrierOf(name).with("")), name) {
			s.found.add("SVG elements", name)
		}
	}
	for _, name := range s.lists["elements"] {
		if !s.found["SVG elements"][name] && hasTag(draw("<foreignObject>"+carrierOf(name).with("")), name) {
			s.found.add("SVG labels' elements", name)
		}
	}
	for _, element := range []string{"rect", "use", "image", "text"} {
		for name := range s.attributes(element, carrierOf(element), draw) {
			s.found.add("SVG attributes", name)
		}
	}
}

func (s *survey) styles() {
	for _, property := range s.lists["css-properties"] {
		for _, value := range s.lists["css-values"] {
			for _, element := range []string{"div", "img"} {
				for name := range s.style(element, property+":"+value) {
					s.found.add("CSS properties", name)
				}
			}
		}
	}
	for _, value := range s.lists["css-display-values"] {
		if s.style("div", "display:"+value)["display"] == value {
			s.found.add("CSS display values", value)
		}
	}
	// A repair of colours or sizes would hide what the subset allows, and leaves list-style alone.
	for _, function := range s.lists["css-functions"] {
		for _, property := range []string{"background", "list-style"} {
			if strings.Contains(s.style("div", property+":"+function+"(1)")[property], function+"(") {
				s.found.add("CSS functions", function)
			}
		}
	}
}

// style returns what is written of a style, by property.
func (s *survey) style(element, style string) map[string]string {
	written := map[string]string{}
	for _, tag := range tagsNamed(s.sanitize(carrierOf(element).with(` style="`+style+`"`)), element) {
		maps.Copy(written, declarationsOf(tag["style"]))
	}
	return written
}

func (s *survey) schemes() {
	for place := range strings.FieldsSeq(`a.href audio.src blockquote.cite iframe.src img.src img.srcset
		q.cite source.src source.srcset track.src video.poster video.src`) {
		element, attribute, _ := strings.Cut(place, ".")
		for _, scheme := range s.lists["url-schemes"] {
			body := "<video><" + element + " " + attribute + `="` + scheme + `//www.youtube.com/embed/a">word`
			for _, tag := range tagsNamed(s.sanitize(body), element) {
				if strings.HasPrefix(tag[attribute], scheme) {
					s.found.add("schemes of "+element+" "+attribute, scheme)
				}
			}
		}
	}
}

func (s *survey) frames() {
	for _, feature := range s.lists["allow-features"] {
		body := carriers["iframe"].with(` allow="` + feature + ` *" sandbox="allow-forms allow-modals allow-top-navigation"`)
		for _, tag := range tagsNamed(s.sanitize(body), "iframe") {
			for _, attribute := range []string{"allow", "sandbox"} {
				for word := range strings.FieldsSeq(strings.ReplaceAll(tag[attribute], ";", " ")) {
					s.found.add("words in iframe "+attribute, word)
				}
			}
		}
	}
}

func mustSanitize(t *testing.T, p feedhtml.Policy, body string) feedhtml.Result {
	t.Helper()
	result, err := p.Sanitize(body, base)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// tagsNamed returns the attributes of each start tag with the given name.
func tagsNamed(markup, name string) (tags []map[string]string) {
	for z := html.NewTokenizer(strings.NewReader(markup)); z.Next() != html.ErrorToken; {
		if token := z.Token(); token.Data == name && (token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken) {
			attributes := map[string]string{}
			for _, a := range token.Attr {
				attributes[a.Key] = a.Val
			}
			tags = append(tags, attributes)
		}
	}
	return tags
}

func hasTag(markup, name string) bool { return len(tagsNamed(markup, name)) > 0 }

func declarationsOf(style string) map[string]string {
	declarations := map[string]string{}
	for declaration := range strings.SplitSeq(style, ";") {
		if property, value, ok := strings.Cut(declaration, ":"); ok {
			declarations[strings.TrimSpace(property)] = strings.TrimSpace(value)
		}
	}
	return declarations
}

// drawingIn returns the XML of the first SVG image in sanitized HTML, or "".
func drawingIn(t *testing.T, sanitized string) string {
	t.Helper()
	for _, img := range tagsNamed(sanitized, "img") {
		if encoded, ok := strings.CutPrefix(img["src"], "data:image/svg+xml,"); ok {
			drawing, err := url.PathUnescape(encoded)
			if err != nil {
				t.Fatal(err)
			}
			return drawing
		}
	}
	return ""
}

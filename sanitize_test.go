package feedhtml_test

import (
	"errors"
	"flag"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/feedhtml-go/feedhtml"
)

var update = flag.Bool("update", false, "rewrite the wanted outputs in testdata/cases; review the diff")

var base = feedhtml.Base{Link: "https://blog.example.com/posts/one/"}

func holdAll(feedhtml.Service) bool { return true }

// A testCase is a section of a file in testdata/cases: an input, a line "=>", and the output.
// Its name may end with one of settings in brackets.
type testCase struct {
	name, input, want string
	policy            feedhtml.Policy
	base              feedhtml.Base
}

var settings = map[string]func(*testCase){
	"no-base": func(c *testCase) { c.base = feedhtml.Base{} },
	"feed-only": func(c *testCase) {
		c.base = feedhtml.Base{Link: "urn:uuid:1", FeedURL: "https://example.org/blog/feed"}
	},
	"relative-link": func(c *testCase) { c.base = feedhtml.Base{Link: "/p/1/", FeedURL: "https://example.org/feed"} },
	"prefix":        func(c *testCase) { c.policy.IDPrefix = "post 7-" },
	"extension":     func(c *testCase) { c.policy.Extensions = []string{"poll"} },
	"private":       func(c *testCase) { c.policy.AllowPrivateHosts = true },
	"no-styles":     func(c *testCase) { c.policy.NoStyles = true },
	"label-links":   func(c *testCase) { c.policy.LabelEmptyLinks = true },
	"reader-host":   func(c *testCase) { c.policy.ReaderHost = "reader.example.org" },
	"schemes":       func(c *testCase) { c.policy.LinkSchemes = []string{"Magnet:", "javascript", "data"} },
	"players": func(c *testCase) {
		c.policy.Players = []feedhtml.Player{{Host: "Tube.example.org", Path: "/videos/embed/"}, {}}
	},
	"hold": func(c *testCase) { c.policy.Hold = holdAll },
	"hold-labels": func(c *testCase) {
		c.policy.Hold, c.policy.Labels = holdAll, feedhtml.Labels{Notice: "<b>{service}</b>", Allow: "Zeigen", Open: "Öffnen"}
	},
	"proxy": func(c *testCase) {
		c.policy.Media = func(u string, kind feedhtml.MediaKind) string { return "/" + string(kind) + "?" + url.QueryEscape(u) }
	},
	"odd-proxy": func(c *testCase) {
		c.policy.Media = func(string, feedhtml.MediaKind) string { return `/a" onerror="f() 1x, //b,` }
	},
	"no-media": func(c *testCase) { c.policy.Media = func(string, feedhtml.MediaKind) string { return "" } },
}

// Wanted outputs abbreviate what every link and iframe has, and every image under Extended.
var abbreviations = strings.NewReplacer(
	`target="_blank" rel="noopener noreferrer"`, "NEW-TAB",
	`sandbox="allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox allow-presentation" loading="lazy"`, "SANDBOXED",
	`loading="lazy" referrerpolicy="no-referrer"`, "DEFERRED",
)

func caseFiles(t testing.TB) map[string]*txtar.Archive {
	paths, _ := filepath.Glob("testdata/cases/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	files := map[string]*txtar.Archive{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[path] = txtar.Parse(data)
	}
	return files
}

func parseCase(path string, section txtar.File) testCase {
	c := testCase{name: strings.TrimSuffix(filepath.Base(path), ".txtar") + "/" + section.Name, base: base}
	c.input, c.want, _ = strings.Cut(string(section.Data), "\n=>\n")
	c.want = strings.TrimSuffix(c.want, "\n")
	if strings.HasPrefix(c.name, "extended") {
		c.policy = feedhtml.Extended()
	}
	if _, setting, ok := strings.Cut(section.Name, " ["); ok {
		settings[strings.TrimSuffix(setting, "]")](&c)
	}
	return c
}

func allInputs(t testing.TB) (inputs []string) {
	for path, archive := range caseFiles(t) {
		for _, section := range archive.Files {
			inputs = append(inputs, parseCase(path, section).input)
		}
	}
	slices.Sort(inputs)
	return inputs
}

func TestCases(t *testing.T) {
	for path, archive := range caseFiles(t) {
		for i, section := range archive.Files {
			c := parseCase(path, section)
			t.Run(c.name, func(t *testing.T) {
				got := abbreviations.Replace(checkInvariants(t, c.policy, c.input, c.base).HTML)
				if *update {
					archive.Files[i].Data = []byte(c.input + "\n=>\n" + got + "\n")
				} else if got != c.want {
					t.Errorf("\n  in: %s\n got: %s\nwant: %s", c.input, got, c.want)
				}
			})
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestServices(t *testing.T) {
	const video = `<iframe src="https://www.youtube.com/embed/a"></iframe>`
	body := video + `<blockquote class="tiktok-embed"></blockquote>` + video +
		`<blockquote class="twitter-tweet"><a href="https://x.com/a/status/1">a</a></blockquote>`
	want := []feedhtml.Service{feedhtml.YouTube, feedhtml.X}
	for _, p := range []feedhtml.Policy{{}, {Hold: holdAll}} {
		if got := checkInvariants(t, p, body, base).Services; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	if got := checkInvariants(t, feedhtml.Policy{MaxBytes: 400}, body, base).Services; !slices.Equal(got, want[:1]) {
		t.Errorf("truncated: got %v, want %v", got, want[:1])
	}
}

func TestTooLarge(t *testing.T) {
	longBase := feedhtml.Base{Link: "https://example.org/" + strings.Repeat("a", 1<<20) + "/"}
	longFeed := feedhtml.Base{FeedURL: "https://example.org/" + strings.Repeat("a", 2000) + "/"}
	for name, c := range map[string]testCase{
		"body":                     {input: strings.Repeat("a", feedhtml.MaxSize+1), want: "the body has 16777217 bytes, and the limit is 16 MiB"},
		"escaped result":           {input: strings.Repeat("&", feedhtml.MaxSize/4), want: "the sanitized body would be over the limit of 16 MiB"},
		"links on a long base":     {input: strings.Repeat("<a href=a>", 100), base: longBase, want: "4 MiB and 4 times the size"},
		"srcset on a long base":    {input: `<img srcset="` + strings.Repeat("a, ", 1000) + `">`, base: longBase, want: "URLs would be over"},
		"links on a long feed URL": {input: strings.Repeat("<a href=a>", 100), base: longFeed, want: "108192 bytes, which is about 100 times"},
	} {
		if _, err := feedhtml.Sanitize(c.input, c.base); !errors.Is(err, feedhtml.ErrTooLarge) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("Sanitize, %s: got error %v", name, err)
		}
		if _, err := feedhtml.Check(c.input, c.base); !errors.Is(err, feedhtml.ErrTooLarge) {
			t.Errorf("Check, %s: got error %v", name, err)
		}
	}
	if result, err := feedhtml.Sanitize(strings.Repeat("a", feedhtml.MaxSize), base); err != nil || len(result.HTML) != feedhtml.MaxSize {
		t.Errorf("at the limit: got %d bytes and error %v", len(result.HTML), err)
	}
}

// A slug in another script takes six to nine bytes a letter.
func TestAGalleryUnderALongSlugIsNotTooLarge(t *testing.T) {
	long := feedhtml.Base{Link: "https://example.org/" + strings.Repeat("%D0%B6", 80) + "/"}
	for _, count := range []int{3, 30, 300, 5000} {
		for _, p := range bothPolicies {
			got, err := p.Sanitize(strings.Repeat(`<img src="01.jpg">`, count), long)
			if err != nil || strings.Count(got.HTML, "%D0%B6/01.jpg") != count {
				t.Errorf("%d images give %d bytes and the error %v", count, len(got.HTML), err)
			}
		}
	}
}

// Repairs ask about a frame's URL many times, and about a pixel's too, which is then not written.
func TestQuestionsOfRepairsCostNoBudget(t *testing.T) {
	long := feedhtml.Base{Link: "https://example.org/" + strings.Repeat("%E8%AA%9E", 100) + "/"}
	got, err := extended.Sanitize(strings.Repeat(`<iframe src="demo.html"></iframe>`, 2000), long)
	if err != nil || strings.Count(got.HTML, "%9E/demo.html") != 2000 {
		t.Errorf("got %d bytes and the error %v", len(got.HTML), err)
	}
}

func TestTheQueryOfTheFeedIsNeverCopied(t *testing.T) {
	const feedURL = "https://example.org/feed?token=secret"
	const body = `<a href="#t=1:30">a</a><a href="">b</a><img src="#" srcset="# 2x"><q cite="#">c</q><video poster="#"></video>
		<canvas></canvas><iframe src="#a"></iframe><object data="#a"></object>`
	for _, link := range []string{"", "#item", "tag:example.org,2026:1", feedURL} {
		from := feedhtml.Base{Link: link, FeedURL: feedURL}
		for _, p := range bothPolicies {
			result := checkInvariants(t, p, body, from)
			url, _ := p.URL("#a", from)
			findings, _ := feedhtml.Check(body, from)
			all := fmt.Sprintf("%+v %s %+v", result, url, findings)
			if strings.Contains(all, "secret") || !strings.Contains(result.HTML, `"https://example.org/feed#t=1:30"`) {
				t.Errorf("with the link %q, got %s", link, all)
			}
		}
	}
}

func TestALargePlotStaysUnderRepairs(t *testing.T) {
	image := func(kind string) string {
		return `<img alt="plot" src="data:image/` + kind + `;base64,` + strings.Repeat("AAAA", 20_000) + `">`
	}
	cutAt := func(limit int) feedhtml.Policy {
		p := extended
		p.MaxBytes = limit
		return p
	}
	for name, c := range map[string]struct {
		policy feedhtml.Policy
		kind   string
		stays  bool
	}{
		"PNG":                  {extended, "png", true},
		"JPEG":                 {extended, "JPEG", true},
		"SVG":                  {extended, "svg+xml", false},
		"the zero Policy":      {feedhtml.Policy{}, "png", false},
		"room to spare":        {cutAt(200_000), "png", true},
		"no room for the text": {cutAt(80_000), "png", false},
	} {
		got := checkInvariants(t, c.policy, image(c.kind)+"after", base).HTML
		if strings.Contains(got, "AAAA") != c.stays || !strings.HasSuffix(got, "after") {
			t.Errorf("%s gives %.80s", name, got)
		}
		if shown, _ := cutAt(100).Show(got); c.stays && shown.HTML != got {
			t.Errorf("%s is shown as %.80s", name, shown.HTML)
		}
	}
}

func TestDataURLLimit(t *testing.T) {
	for length, want := range map[int]bool{49_999: true, 50_000: false} {
		const prefix = "data:image/svg+xml,"
		body := `<img src="` + prefix + strings.Repeat("é", length-len(prefix)) + `">`
		if got := checkInvariants(t, feedhtml.Policy{}, body, base).HTML == body; got != want {
			t.Errorf("%d characters: kept is %v", length, got)
		}
	}
}

func TestDeepNestingKeepsContent(t *testing.T) {
	for _, open := range []string{"<div>", "<font color=red>", "<b>", "<ul><li>", "<table><td>", "<blockquote>", "<li><nav>", "<h1><i>"} {
		body := strings.Repeat(open+"w ", 1000) + `<a href="/a">link</a><img src="/b" alt=""><script>gone</script>`
		got := checkInvariants(t, feedhtml.Policy{}, body, base).HTML
		if strings.Count(got, "w ") != 1000 || !strings.Contains(got, ">link</a>") || !strings.Contains(got, "<img") || strings.Contains(got, "gone") {
			t.Errorf("%s: content is lost or shown: …%s", open, got[len(got)-200:])
		}
	}
	if body := strings.Repeat("<div>", 256) + "a" + strings.Repeat("</div>", 256); checkInvariants(t, feedhtml.Policy{}, body, base).HTML != body {
		t.Error("256 levels are changed")
	}
}

func TestReopeningHasABudget(t *testing.T) {
	link := `<a href="https://example.org/` + strings.Repeat("a", 4000) + `">`
	for _, body := range []string{
		"<p>" + link + strings.Repeat("<p>x", 1000),
		link + strings.Repeat("<div>x", 1000) + strings.Repeat("</a>", 100),
	} {
		got := checkInvariants(t, feedhtml.Policy{}, body, base).HTML
		if len(got) > 8*len(body) || strings.Count(got, "x<") != 1000 {
			t.Errorf("%d bytes became %d, with %d texts", len(body), len(got), strings.Count(got, "x<"))
		}
	}
}

func TestLineEndsAndBOM(t *testing.T) {
	const body = "<pre>\na\n\nb</pre>\n<p\ntitle='c\nd'>e</p>"
	want := checkInvariants(t, feedhtml.Policy{}, body, base).HTML
	for _, saved := range []string{"\ufeff" + body, strings.ReplaceAll(body, "\n", "\r\n"), strings.ReplaceAll(body, "\n", "\r")} {
		if got := checkInvariants(t, feedhtml.Policy{}, saved, base).HTML; got != want {
			t.Errorf("%q gives %q, want %q", saved, got, want)
		}
	}
}

func TestSharedPolicy(t *testing.T) {
	p, inputs := feedhtml.Extended(), allInputs(t)
	p.Players = []feedhtml.Player{{Host: "tube.example.org"}}
	var results [4][]string
	var group sync.WaitGroup
	for i := range results {
		group.Go(func() {
			for _, input := range inputs {
				result, _ := p.Sanitize(input, base)
				results[i] = append(results[i], result.HTML)
			}
		})
	}
	group.Wait()
	for _, other := range results[1:] {
		if !slices.Equal(other, results[0]) {
			t.Error("goroutines that share a policy disagree")
		}
	}
}

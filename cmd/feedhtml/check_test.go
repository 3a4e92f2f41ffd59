package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// rss returns a feed with nothing wrong but its items.
func rss(items ...string) string {
	return `<rss version="2.0"><channel><title>F</title><link>https://example.org/</link><description>F</description>` + "\n" +
		strings.Join(items, "\n") + "</channel></rss>"
}

func rssItem(slug, title, body string) string {
	return fmt.Sprintf(`<item><title>%s</title><link>https://example.org/%s/</link><guid isPermaLink="false">tag:example.org,2026:%[2]s</guid>`+
		`<pubDate>Tue, 01 Dec 2026 09:00:00 +0000</pubDate><description><![CDATA[%s]]></description></item>`, title, slug, body)
}

// inFiles makes the current directory one with these files.
func inFiles(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func outputOf(t *testing.T, stdin string, args ...string) (stdout, stderr string) {
	var out, errs strings.Builder
	run(t.Context(), args, strings.NewReader(stdin), &out, &errs)
	return out.String(), errs.String()
}

const localLink = `<a href="http://localhost/">a</a>`

func TestAPostIsReportedOnce(t *testing.T) {
	one, two := rssItem("one", "One", localLink+localLink), rssItem("two", "Two", localLink)
	inFiles(t, map[string]string{
		"site/index.xml": rss(one, two), "site/a/index.xml": rss(two, one),
		"site/b/index.xml": rss(rssItem("two", "Two", localLink+"<h1>a</h1>")),
	})
	for _, c := range []invocation{
		{"check --all site", "", 1, []string{
			"^Post \"One\" https://example.org/one/\nsite/index.xml:2:", "1 more: 2:", "\n\nPost \"Two\"", "site/index.xml:3:",
			"Post \"Two\"", "site/b/index.xml:2:", "[h1]", "\n3 errors, 1 warning, ", "in 3 files", "Not counted: 4 more",
		}},
		{"check --format json site/a/index.xml site/index.xml", "", 1, []string{`"file":"site/a/index.xml"`, `"file":"site/index.xml"`, `"title":"One"`}},
	} {
		c.test(t)
	}
}

func TestEachRuleIsToldOnceForAFeed(t *testing.T) {
	items := []string{rssItem("first", "First", "<h1>a</h1><h1>b</h1>")}
	for i := range 20 {
		items = append(items, rssItem(fmt.Sprint(i), "Post", fmt.Sprintf(`<h1>a</h1><a href="http://10.0.0.%d/">a</a>`, i)))
	}
	stdout, _ := outputOf(t, rss(items...), "check", "-")
	want := regexp.MustCompile(`^-:3:\d+: error: 10.0.0.0 is a private host.* \[url-private\]
    \| href="http://10.0.0.0/"
    20 errors in 20 posts, beginning with post "Post"
    also -:4:\d+: 10.0.0.1 is a private host.*
    also -:5:\d+: 10.0.0.2 is a private host.*
    fix: .+

-:2:\d+: warning: <h1> .* \[h1\]
    \| <h1>
    22 warnings in 21 posts, beginning with post "First"; feedhtml fix clears 22
    also -:2:\d+, -:3:\d+
    fix: .+

20 errors, 22 warnings, 0 notes in 1 file
`)
	if !want.MatchString(stdout) {
		t.Errorf("got\n%s", stdout)
	}
}

func TestARuleIsIgnoredForOnePost(t *testing.T) {
	site := rss(rssItem("one", "One", localLink+"<h1>a</h1>"), rssItem("two", "Two", localLink))
	for _, post := range []string{"https://example.org/one/", "/one/", "one", "One", "tag:example.org,2026:one"} {
		invocation{"check --all --ignore url-private@" + post + ",h1 -", site, 1, []string{`^Post "Two"`, "\n1 error, 0 warnings"}}.test(t)
	}
	invocation{"check --ignore url-private@/one/ --ignore url-private@/two/ -", site, 0, nil}.test(t)
	invocation{"check --ignore url-private@/on -", site, 1, []string{"2 errors", "$", "url-private@/on matched no finding"}}.test(t)
	invocation{"check --ignore url-private@ -", site, 2, []string{"needs a post"}}.test(t)
}

func TestNotesAreCountedUnlessAskedFor(t *testing.T) {
	invocation{"check -", `<p class="a">a</p>`, 0, []string{"^0 errors, 0 warnings, 1 note", "--notes"}}.test(t)
	invocation{"check --notes -", `<p class="a">a</p>`, 0, []string{"^-:1:4: note:"}}.test(t)
	invocation{"check --fail-on note -", `<p class="a">a</p>`, 1, []string{"^-:1:4: note:"}}.test(t)
}

func TestAnnotationsStayWithinGitHubsLimit(t *testing.T) {
	stdout, _ := outputOf(t, strings.Repeat(localLink+`<p class="a"><b id="">a</b></p>`, 30)+"<textarea>a</textarea>", "check", "--format", "github", "-")
	errors := regexp.MustCompile(`(?m)^::error .*title=([a-z-]+)::`).FindAllStringSubmatch(stdout, -1)
	if len(errors) != maxAnnotations || errors[0][1] == errors[1][1] || strings.Count(stdout, "::notice ") > maxAnnotations {
		t.Errorf("got\n%s", stdout)
	}
	for _, want := range []string{"line=1,col=4,endColumn=27,", "And 29 more of this rule", "::notice title=feedhtml check::31 errors"} {
		if !strings.Contains(stdout, want) {
			t.Errorf("no %q in\n%s", want, stdout)
		}
	}
}

func TestFixableFindingsAreMarked(t *testing.T) {
	for flag, wants := range map[string][]string{
		"--format=text":   {"[h1]\n", "feedhtml fix clears 1\n"},
		"--all":           {"[h1] (fixable)", "fix can clear 1 "},
		"--format=github": {"(fixable)%0A", "fix can clear 1 "},
		"--format=json":   {`"fixable":true`},
	} {
		got, _ := outputOf(t, "<h1>A</h1><p>b</p>", "check", flag, "-")
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("no %q in\n%s", want, got)
			}
		}
	}
}

func TestWhatCannotBeReadDoesNotPass(t *testing.T) {
	good := rss(rssItem("one", "One", "a"))
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	_, _ = zipper.Write([]byte(good))
	_ = zipper.Close()
	for name, content := range map[string]string{
		"a/index.xml": "", "b/index.xml": "<?xml version", "c/index.xml": "<html>Error", "podcast.xml": "\n", "feed.json": "{",
		"d/index.xml.gz": packed.String(), "e/index.xml": packed.String(),
	} {
		inFiles(t, map[string]string{"index.xml": good, name: content})
		invocation{"check .", "", 2, []string{"1 could not be checked", "$", filepath.FromSlash(name)}}.test(t)
	}
	inFiles(t, map[string]string{"index.xml": good, "index.xml.gz": packed.String(), "map/index.xml": "<urlset/>", "index.json": "[]", "a.xml": "<a/>"})
	for _, c := range []invocation{
		{"check .", "", 0, []string{"in 1 file\n"}},
		{"check index.xml.gz", "", 2, []string{"is compressed"}},
		{"check -", packed.String(), 2, []string{"gzip"}},
		{"check -", "", 2, []string{"is empty"}},
		{"sanitize", packed.String(), 2, []string{"^$", "gzip"}},
		{"sanitize", "BMW", 0, []string{"^BMW$"}},
	} {
		c.test(t)
	}
}

func TestAFeedCannotCommandATerminalOrARunner(t *testing.T) {
	const attack = "::error::a ##[error]b \u009b2J \u202e \U000e0001"
	const name = " ::error::##[error].xml"
	item := "<item><guid>" + attack + "</guid><title>" + attack + "</title><description>&lt;a href='" + attack + "'>" + attack + "</description></item>"
	inFiles(t, map[string]string{
		"feed.xml": rss(item, "<item><a></"+attack+"></item>"), "page.html": `<link rel=alternate type=application/rss+xml href=f title="` + attack + `">`,
	})
	commands := regexp.MustCompile(`##\[|(?m:^\s*::error::)|[\x00-\x08\x0b-\x1f\x7f-\x{9f}\x{202e}\x{e0001}]`)
	for _, args := range [][]string{
		{"check", "feed.xml", name}, {"check", "--format", "json", "feed.xml"}, {"check", "--format", "github", "feed.xml"},
		{"sanitize", "feed.xml"}, {"discover", "page.html"}, {"discover", "--format", "json", "page.html"},
		{"inline", "a\n" + attack + "\x1b[2J"}, {"--" + attack},
	} {
		if stdout, stderr := outputOf(t, "", args...); commands.MatchString(stdout+stderr) || stdout+stderr == "" {
			t.Errorf("%q gives %q", args, stdout+stderr)
		}
	}

	stdout, _ := outputOf(t, `{"id":"`+attack+`"}`, "sanitize", "--jsonl")
	var line struct{ ID string }
	if err := json.Unmarshal([]byte(stdout), &line); err != nil || line.ID != attack || commands.MatchString(stdout) {
		t.Errorf("got %q, %v", stdout, err)
	}
}

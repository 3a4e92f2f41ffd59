package main

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml/feed"
)

const fixPicture = `<svg width="800" height="600"/>`

// feedToFix has one post under https://example.org/blog/.
func feedToFix(channel, body string) string {
	return `<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom"><channel><title>F</title>` + channel +
		`<item><title>T</title><link>https://example.org/blog/a/</link><description><![CDATA[` + body + `]]></description></item></channel></rss>`
}

func contentOf(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestFixPrintsOrLists(t *testing.T) {
	const home = "<link>https://example.org/blog/</link>"
	files := map[string]string{
		"site/index.xml": feedToFix(home, `<h1><b class="x">a</b></h1><a href="http://localhost/">b</a>`), "site/clean.xml": feedToFix(home, "<p>a</p>"),
		"site/index.html": "<html><h1>a", "site/sitemap.xml": "<urlset/>", "empty/a.txt": "", "a.css": ".x{margin:0}", "b.css": "b{padding:0}",
		"cut.xml": feedToFix(home, "<h1>a")[:200], "post.html": "\ufeff<h1>a\r\nb</h1>", "old.html": "<h1>\xe9</h1>", "data.json": "{}",
	}
	inFiles(t, files)
	for _, c := range []invocation{
		{"fix --css a.css --css b.css site/index.xml", "", 0, []string{"^<rss", `<h2><b class="x" style="margin:0">`, "</rss>$", "Left for a person", "[url-private]"}},
		{"fix site", "", 0, []string{"^would fix site/index.xml: 1 finding\n", " 1  h1\n", "Left", "1 of 2 files would change", "--write", "$"}},
		{"fix --css a.css site", "", 0, []string{"1 finding, and the styles of 1 post\n", " 1  styles"}},
		{"fix --ignore h1 --ignore url-private@/blog/a/ site", "", 0, []string{"^0 of 2 files changed; 0 errors and 0 warnings left.\n$"}},
		{"fix --ignore h1@/other/ site", "", 0, []string{"^would fix", "$", "h1@/other/ matched no finding"}},
		{"fix --ignore h1 post.html", "", 0, []string{"^" + files["post.html"] + "$"}},
		{"fix --ignore h7 site", "", 2, []string{"^$", `no rule "h7"`}},
		{"fix --diff post.html site/clean.xml", "", 0, []string{"--- post.html\n+++ post.html\n@@", "-b</h1>", "+b</h2>", "$would fix post.html"}},
		{"fix site/clean.xml", "", 0, []string{"^" + files["site/clean.xml"] + "$"}},
		{"fix --link https://example.org/a/ -", `<a href="b">b</a>`, 0, []string{`^<a href="https://example.org/a/b">b</a>$`}},
		{"fix post.html", "", 0, []string{"^\ufeff<h2>a\r\nb</h2>$"}},
		{"fix cut.xml", "", 1, []string{"^$", "cut.xml is left as it is: the feed is malformed: line 1"}},
		{"fix --write site/index.html", "", 2, []string{"whole page"}},
		{"fix --write old.html", "", 2, []string{"UTF-8"}},
		{"fix --write -", "", 2, []string{"standard input"}},
		{"fix data.json", "", 2, []string{"not a feed"}},
		{"fix empty", "", 2, []string{"no feed was found"}},
		{"fix missing.xml site", "", 2, []string{"would fix", "$", "missing.xml"}},
		{"fix --css missing.css --write site", "", 2, []string{"^$", "missing.css"}},
		{"fix --link example.org site", "", 2, []string{"full URL"}},
		{"fix https://example.org/", "", 2, []string{"no request"}},
	} {
		c.test(t)
	}
	for name, content := range files {
		if contentOf(t, name) != content {
			t.Errorf("%s has changed", name)
		}
	}
}

func TestFixWrites(t *testing.T) {
	bad, good := feedToFix("A & B", "<h1>a</h1>"), feedToFix("", "<h1>a</h1>")
	inFiles(t, map[string]string{"site/a.xml": bad, "site/b.xml": good, "site/b.xml.gz": ""})
	if err := os.Chmod("site/b.xml", 0o640); err != nil {
		t.Fatal(err)
	}
	invocation{"fix --write site", "", 1, []string{"^fixed site/b.xml", "1 of 2 files changed", "$", "a.xml is left as it is", "b.xml.gz is now out of date"}}.test(t)
	written, _ := os.Stat("site/b.xml")
	invocation{"fix --write site/b.xml", "", 0, []string{"0 of 1 file changed"}}.test(t)

	again, _ := os.Stat("site/b.xml")
	entries, _ := os.ReadDir("site")
	if contentOf(t, "site/a.xml") != bad || contentOf(t, "site/b.xml") != feedToFix("", "<h2>a</h2>") {
		t.Error("the wrong bytes were written")
	}
	if written.Mode() != 0o640 && runtime.GOOS != "windows" || !os.SameFile(written, again) || len(entries) != 3 {
		t.Errorf("mode %v; files %v", written.Mode(), entries)
	}
}

func TestFixWritesOnlyFeedsAndHTML(t *testing.T) {
	const body = "<h1>a</h1>"
	export := strings.Replace(feedToFix("<wp:wxr_version>1.2</wp:wxr_version>", body), "<rss", `<rss xmlns:wp="http://wordpress.org/export/1.2/"`, 1)
	others := map[string]string{
		"b.css": "/* " + body + " */", "app.js": "x = '" + body + "'", "post.md": body, "README": body, "export.xml": export,
	}
	inFiles(t, others)
	for name, content := range others {
		invocation{"fix --write " + name, "", 2, []string{"$", name + " is left as it is"}}.test(t)
		if contentOf(t, name) != content {
			t.Errorf("%s has changed", name)
		}
	}
	invocation{"fix -", export, 2, []string{"^$", "WordPress export"}}.test(t)

	inFiles(t, map[string]string{"A.HTM": body, "feed.php": feedToFix("", body), "a.css": "", "b.css": ""})
	invocation{"fix --write --css a.css b.css A.HTM feed.php", "", 2, []string{"^fixed A.HTM", "fixed feed.php", "$", "give --css before each"}}.test(t)
}

func TestALargeFileIsPassedOverUnlessItIsAFeed(t *testing.T) {
	inFiles(t, map[string]string{"site/feed.xml": feedToFix("", "<h1>a</h1>"), "site/search.json": `[{"title":`, "big/all.xml": "<rss>"})
	for _, name := range []string{"site/search.json", "big/all.xml"} {
		if err := os.Truncate(name, feed.MaxSize+1); err != nil {
			t.Fatal(err)
		}
	}
	invocation{"fix --write site", "", 0, []string{"1 of 1 file changed"}}.test(t)
	invocation{"check site", "", 0, nil}.test(t)
	invocation{"fix --write big", "", 2, []string{"all.xml: over the limit"}}.test(t)
}

func TestFixFindsWhereASiteIsPublished(t *testing.T) {
	self := func(href string) string { return `<atom:link rel="self" href="` + href + `"/>` }
	for _, c := range []struct{ flags, path, channel string }{
		{"", "tags/é/index.xml", self("https://example.org/blog/tags/%C3%A9/index.xml")},
		{"", "feed/index.html", self("https://example.org/blog/feed")},
		{"", "tags/go/index.xml", "<link>https://example.org/blog/tags/go/</link>"},
		{"", "feeds/all.xml", "<link>https://example.org/blog</link>" + self("https://feeds.example.com/abc")},
		{"--link https://example.org/blog", "feed.xml", ""},
		{"--link https://example.org/blog/feed.xml", "feed.xml", ""},
	} {
		inFiles(t, map[string]string{"site/" + c.path: feedToFix(c.channel, `<img src="b%20c.svg" alt="">`), "site/a/b c.svg": fixPicture})
		invocation{"fix --write site/ " + c.flags, "", 0, nil}.test(t)
		if got := contentOf(t, "site/"+c.path); !strings.Contains(got, `width="800" height="600"`) {
			t.Errorf("%+v: %s", c, got)
		}
	}
}

func TestFixStaysInsideTheDirectory(t *testing.T) {
	outside := feedToFix("", "<h1>a</h1>")
	inFiles(t, map[string]string{
		"site/z.xml": feedToFix("<link>https://example.org/blog/</link>", `<img src="../out.svg" alt=""><img src="../in.svg" alt="">`),
		"site/a.svg": fixPicture, "a.svg": fixPicture, "a.xml": outside,
	})
	for link, target := range map[string]string{"site/out.svg": "../a.svg", "site/in.svg": "a.svg", "site/out.xml": "../a.xml", "site/in.xml": "z.xml"} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip(err)
		}
	}
	invocation{"fix --write site", "", 2, []string{"fixed site/in.xml", "$", "out.xml"}}.test(t)
	got := contentOf(t, "site/z.xml")
	if !strings.Contains(got, `out.svg" alt="">`) || !strings.Contains(got, `in.svg" alt="" width="800"`) || contentOf(t, "a.xml") != outside {
		t.Errorf("got %s", got)
	}
	if _, err := os.Readlink("site/in.xml"); err != nil {
		t.Error(err)
	}
}

func TestCheckMarksWhatFixClears(t *testing.T) {
	const home, picture = "<link>https://example.org/blog/</link>", `<img src="https://example.org/blog/a.svg" alt="">`
	inFiles(t, map[string]string{
		"site/a.xml": feedToFix(home, picture), "site/a.svg": fixPicture, "bad.xml": feedToFix(home+"A & B", "<h1>a</h1>"),
		"h1.html": "<h1>a</h1>", "bare.html": "<math><mi>x</mi></math>",
	})
	for arg, want := range map[string]bool{"site": true, "site/a.xml": false, "bad.xml": false, "h1.html": true, "bare.html": false} {
		if stdout, _ := outputOf(t, "", "check", "--all", arg); strings.Contains(stdout, fixableMark) != want {
			t.Errorf("%s:\n%s", arg, stdout)
		}
	}
}

package feedhtml_test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/feedhtml-go/feedhtml"
)

func show(p feedhtml.Policy, body string) {
	result, err := p.Sanitize(body, feedhtml.Base{Link: "https://example.com/post/"})
	if err != nil {
		fmt.Println(err)
	}
	fmt.Println(result.HTML)
}

func ExampleSanitize() {
	body := `<p onclick="f()">A <img src="cat.jpg" alt="cat" class="left"><script>f()</script>`
	result, err := feedhtml.Sanitize(body, feedhtml.Base{Link: "https://example.com/post/"})
	if err != nil {
		fmt.Println(err) // only ErrTooLarge
	}
	fmt.Println(result.HTML)
	// Output: <p>A <img src="https://example.com/post/cat.jpg" alt="cat"></p>
}

func ExampleTitle() {
	fmt.Println(feedhtml.Title("<em>Vec<T></em> &amp; &lt;dialog&gt;"))
	// Output: Vec<T> & <dialog>
}

func ExampleCheck() {
	findings, _ := feedhtml.Check(`<p style="float:left">See <a href="http://localhost:1313/">this</a>`, feedhtml.Base{})
	for _, f := range findings {
		fmt.Println(f)
	}
	// Output:
	// 1:11: warning: the CSS property float is removed [css-property]
	// 1:30: error: localhost is a private host, so the URL is removed [url-private]
}

func ExampleCheckTitle() {
	fmt.Println(feedhtml.CheckTitle("Why <dialog> is useful")[0])
	// Output: 1:5: warning: <dialog> is kept as words here, but readers that take it for a tag strip it [title-markup]
}

func ExampleRules() {
	first := feedhtml.Rules()[0]
	fmt.Println(first.ID, first.Severity)
	// Output: svg-removed error
}

func ExampleText() {
	text, _ := feedhtml.Text(`<p style="display:none">Preview</p><h2>First</h2><p>Q&amp;A</p>`)
	fmt.Println(text)
	// Output: First Q&A
}

func ExampleExcerpt() {
	excerpt, _ := feedhtml.Excerpt("<p>All four queens are laying.</p>", 20)
	fmt.Println(excerpt)
	// Output: All four queens are…
}

func ExampleStyle() {
	fmt.Println(feedhtml.Style("float: left; color: red !important"))
	// Output: color:red
}

func ExampleExtended() {
	show(feedhtml.Extended(), `<p>So.<a href="#n">1</a></p><p id="n" style="color:#111">A note.</p>`)
	show(feedhtml.Extended(), `<img data-src="a.png" alt="">`)
	// Output:
	// <p>So.<a href="#uc-n">1</a></p><p id="uc-n">A note.</p>
	// <img alt="" src="https://example.com/post/a.png" loading="lazy" referrerpolicy="no-referrer">
}

func ExamplePolicy_idPrefix() {
	show(feedhtml.Policy{IDPrefix: "post-7-"}, `<h2 id="intro">Intro</h2>`)
	// Output: <h2 id="post-7-intro">Intro</h2>
}

func ExamplePolicy_maxBytes() {
	result, _ := feedhtml.Policy{MaxBytes: 30}.Sanitize("<p>All <b>four queens</b> are laying.</p>", feedhtml.Base{})
	fmt.Println(result.HTML, result.Truncated)
	// Output: <p>All <b>four queens</b></p> true
}

func ExamplePolicy_extensions() {
	show(feedhtml.Policy{Extensions: []string{"poll"}}, `<p>Vote!</p><p class="without-extension-poll">Vote on the site.</p>`)
	// Output: <p>Vote!</p>
}

func ExamplePolicy_allowPrivateHosts() {
	show(feedhtml.Policy{AllowPrivateHosts: true}, `<img src="http://wiki/logo.png">`)
	// Output: <img src="http://wiki/logo.png">
}

func ExamplePolicy_noStyles() {
	show(feedhtml.Policy{NoStyles: true}, `<p style="display:none">Preview</p><p style="color:red">Hello</p>`)
	// Output: <p>Hello</p>
}

func ExamplePolicy_hold() {
	stored, _ := feedhtml.Sanitize(`<iframe src="https://player.vimeo.com/video/1"></iframe>`, feedhtml.Base{})

	display := feedhtml.Policy{
		Hold:   func(feedhtml.Service) bool { return true },
		Labels: feedhtml.Labels{Notice: "Inhalt von {service}"},
	}
	shown, _ := display.Show(stored.HTML)
	fmt.Println(shown.Services, strings.Contains(shown.HTML, " src="), strings.Contains(shown.HTML, "Inhalt von Vimeo"))
	// Output: [vimeo] false true
}

func ExamplePolicy_media() {
	proxy := func(target string, _ feedhtml.MediaKind) string { return "/proxy?url=" + url.QueryEscape(target) }
	show(feedhtml.Policy{Media: proxy}, `<img src="/a.png">`)
	// Output: <img src="/proxy?url=https%3A%2F%2Fexample.com%2Fa.png">
}

func ExamplePolicy_players() {
	p := feedhtml.Policy{Players: []feedhtml.Player{{Host: "tube.example.org", Path: "/videos/embed/", Service: "peertube", Name: "PeerTube"}}}
	result, _ := p.Sanitize(`<iframe src="https://tube.example.org/videos/embed/a"></iframe>`, feedhtml.Base{})
	fmt.Println(result.Services)
	// Output: [peertube]
}

func ExamplePolicy_linkSchemes() {
	show(feedhtml.Policy{LinkSchemes: []string{"magnet"}}, `<a href="magnet:?xt=a">Get it</a>`)
	// Output: <a href="magnet:?xt=a" target="_blank" rel="noopener noreferrer">Get it</a>
}

func ExamplePolicy_Embeds() {
	for _, embed := range (feedhtml.Policy{}).Embeds() {
		if embed.Service == feedhtml.Reddit {
			fmt.Println(embed.Name, embed.Script, embed.FrameHosts)
		}
	}
	// Output: Reddit https://embed.reddit.com/widgets.js [embed.reddit.com]
}

func ExamplePolicy_Show() {
	policy := feedhtml.Extended()
	stored, _ := policy.Sanitize(`<a href="#n">1</a><p id="n">A note.`, feedhtml.Base{Link: "https://example.com/post/"})

	policy.IDPrefix = "post-7-"
	shown, _ := policy.Show(stored.HTML)
	fmt.Println(shown.HTML)
	// Output: <a href="#post-7-uc-n">1</a><p id="post-7-uc-n">A note.</p>
}

func ExamplePolicy_URL() {
	base := feedhtml.Base{FeedURL: "https://example.com/feed.xml"}
	for _, ref := range []string{"/episodes/1.mp3", "javascript:f()"} {
		link, ok := feedhtml.Extended().URL(ref, base)
		fmt.Printf("%q %v\n", link, ok)
	}
	// Output:
	// "https://example.com/episodes/1.mp3" true
	// "" false
}

func ExamplePolicy_Validate() {
	p := feedhtml.Policy{Players: []feedhtml.Player{{Host: "*.example.org"}}}
	fmt.Println(p.Validate())
	// Output: feedhtml: Players[0]: the host "*.example.org" has a wildcard: subdomains are included without one
}

func ExamplePolicy_link() {
	oldReddit := func(link string) string { return strings.Replace(link, "//www.reddit.com/", "//old.reddit.com/", 1) }
	show(feedhtml.Policy{Link: oldReddit}, `<a href="https://www.reddit.com/r/rss/">rss</a>`)
	// Output: <a href="https://old.reddit.com/r/rss/" target="_blank" rel="noopener noreferrer">rss</a>
}

func ExamplePolicy_frame() {
	p := feedhtml.Policy{
		Players: []feedhtml.Player{{Host: "invidious.example.org", Path: "/embed/", Service: "invidious"}},
		Frame: func(frame string, _ feedhtml.Service) string {
			return strings.Replace(frame, "//www.youtube-nocookie.com/", "//invidious.example.org/", 1)
		},
	}
	result, _ := p.Sanitize(`<iframe src="https://www.youtube.com/embed/a"></iframe>`, feedhtml.Base{})
	fmt.Println(result.Services, strings.Contains(result.HTML, `src="https://invidious.example.org/embed/a"`))
	// Output: [invidious] true
}

func ExamplePolicy_sameTab() {
	show(feedhtml.Policy{SameTab: true}, `<a href="/about">About</a>`)
	// Output: <a href="https://example.com/about" rel="noopener noreferrer">About</a>
}

func ExamplePolicy_embedLinks() {
	show(feedhtml.Policy{EmbedLinks: true}, `<iframe src="https://www.youtube.com/embed/a" title="The talk"></iframe>`)
	// Output: <a href="https://www.youtube.com/watch?v=a" target="_blank" rel="noopener noreferrer">The talk</a>
}

func ExamplePolicy_deferImages() {
	show(feedhtml.Policy{DeferImages: true}, `<img src="a.png">`)
	// Output: <img src="https://example.com/post/a.png" loading="lazy">
}

func ExamplePolicy_noReferrer() {
	show(feedhtml.Policy{NoReferrer: true}, `<img src="a.png">`)
	// Output: <img src="https://example.com/post/a.png" referrerpolicy="no-referrer">
}

func ExamplePolicy_repairs() {
	show(feedhtml.Policy{Repairs: true}, `<script src="a.js"/><p>A browser would take this for script.`)
	// Output: <p>A browser would take this for script.</p>
}

func ExampleResult_image() {
	body := `<img src="/count.gif" width="1" height="1"><img src="/lake.jpg" width="800" height="600">`
	result, _ := feedhtml.Sanitize(body, feedhtml.Base{Link: "https://example.com/post/"})
	fmt.Println(result.Image)
	// Output: https://example.com/lake.jpg
}

func ExampleSeverity_MarshalText() {
	line, _ := json.Marshal(map[string]feedhtml.Severity{"severity": feedhtml.Warning})
	fmt.Println(string(line))
	// Output: {"severity":"warning"}
}

// A result is HTML. For an e-book, parse it and render it again: x/net/html closes every element
// as XML wants. Leave out MathML, which would need its namespace.
func Example_xhtml() {
	policy := feedhtml.Extended()
	policy.EmbedLinks, policy.MathML = true, false
	result, _ := policy.Sanitize(`<p>One<br>two &amp; three<hr><details open>More`, feedhtml.Base{})

	root := &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div}
	nodes, _ := html.ParseFragment(strings.NewReader(result.HTML), root)
	for _, n := range nodes {
		root.AppendChild(n)
	}
	root.Attr = []html.Attribute{{Key: "xmlns", Val: "http://www.w3.org/1999/xhtml"}}
	var page strings.Builder
	_ = html.Render(&page, root)
	xhtml := strings.NewReplacer("\ufffe", "", "\uffff", "").Replace(page.String()) // XML forbids these two

	fmt.Println(xhtml)
	fmt.Println("well-formed:", xml.Unmarshal([]byte(xhtml), new(struct{})) == nil)
	// Output:
	// <div xmlns="http://www.w3.org/1999/xhtml"><p>One<br/>two &amp; three</p><hr/><details open="">More</details></div>
	// well-formed: true
}

// The tokens of highlighted code get classes that the stylesheet of package page colours.
func ExamplePolicy_highlightedCode() {
	policy := feedhtml.Policy{CodeLanguages: true}
	stored, _ := policy.Sanitize(`<pre><span class="hljs-keyword">if</span> <span class="c1"># why</span></pre>`, feedhtml.Base{})
	shown, _ := policy.Show(stored.HTML)
	fmt.Println(shown.HTML)
	// Output: <pre><span class="feedhtml-keyword">if</span> <span class="feedhtml-comment"># why</span></pre>
}

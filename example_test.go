package feedhtml_test

import (
	"fmt"
	"net/url"
	"strings"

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
	// Output: 1:5: warning: titles are plain text, so <dialog> is stripped [title-markup]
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
	shown, _ := display.Sanitize(stored.HTML, feedhtml.Base{})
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

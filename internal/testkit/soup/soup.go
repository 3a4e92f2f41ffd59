// Package soup makes random, mostly broken HTML for property tests.
package soup

import (
	"flag"
	"strconv"
	"strings"

	"pgregory.net/rapid"
)

var (
	tags = strings.Fields(`p p div div span b i em a a a ul ol li li dl dt dd h1 h2 pre code
		blockquote blockquote figure mark
		table table tbody tfoot tr tr td td th caption colgroup details summary picture video audio abbr ruby rt rp
		font center nav form button object select option noscript template nobr listing x-y
		svg g text foreignObject title math mi mrow mtext mfrac annotation-xml mo maction mfenced
		canvas amp-video mjx-container`)

	attributes = []string{
		"", "", "", "", ` id="n"`, ` id="uc-m"`, ` name="m"`, ` title='"<&>'`, ` onclick="f()"`, ` hidden`, ` dir=RTL`,
		` href="/a?utm_source=x&b"`, ` href="#n"`, ` href="#m"`, ` href="javascript:f()"`, ` href="http://10.0.0.1/"`,
		` href="https://x.com/a/status/1"`, ` href="https://www.reddit.com/r/a/comments/b/"`,
		` class="twitter-tweet"`, ` class="reddit-embed-bq without-extension-a"`, ` class="language-go"`,
		` data-bluesky-uri="at://did:plc:a/app.bsky.feed.post/b"`, ` encoding="text/html"`, ` bgcolor="#123"`,
		` width="200"`,
		` style="color:#111;float:left"`, ` style="background:#000"`, ` style="color:#eee !important;direction:rtl"`,
		` style="color:#008;background:#0002"`, ` style="background:url(x);padding:5%;height:0"`,
		` style="display:none"`,
	}

	pieces = []string{
		"word", "two words", " ", "\n", "\r\n", "<", "&amp;", "&#10;", "&#13;", "\x00", "\u202e", "\xff", "é👩‍💻",
		"<br>", "</br>", "<hr>", "<col>", "<wbr>", "<input type=checkbox>", "<!--c-->", "<![CDATA[<b>]]>",
		"<path d=M0>",
		"<script>s</script>", "<style>s</style>", "<textarea><b></textarea>", "<xmp><b></xmp>", "<svg/>", "<plaintext>",
		`<img src="a.png" alt="a">`, `<img data-src="b.png" alt="b">`, `<img src="p.gif" width=1 height=1>`,
		`<img alt="c">`,
		`<source srcset="a.webp 2x, //localhost/b 3x">`, `<track src="a.vtt">`,
		`<iframe src="//www.youtube.com/embed/a?autoplay=1" width=4 height=3></iframe>`,
		`<iframe src="https://player.twitch.tv/?channel=a"></iframe>`,
		`<iframe src="https://example.org/"><b></iframe>`,

		// What repairs look for.
		`<p style="background:url(photo.jpg)"></p>`, `<svg width="9" aria-label="word"/>`, `<label>word</label>`,
		`<h2><a href="#n"><span class="sr-only"> Permalink </span></a>`, `<noscript> Enable JavaScript </noscript>`,
		`<a href="//feeds.feedburner.com/~ff/a"><img src="//feeds.feedburner.com/~ff/a" alt="a"></a>`,
		`<a href="mailto://a@example.org">`, `<a href="//example.org/?ref=blog.example.com">`,
		`<img class="lazy" src="photo.jpg" data-lazy="true">`,
		`<img class="lazyload" src="photo.jpg" data-src="b_{width}.jpg" data-srcset="{b} 2x">`,
		`<img class="lazy" src="photo.jpg" data-src="//10.0.0.1/b.jpg">`,
		`<img src="grey-photo.jpg" data-srcset="b.jpg 2x">`,
		`<img src="placeholder.gif" data-src="photo.jpg" width=1 height=1>`, `<img src="placeholder.gif">`,
		`<noscript><img src="photo.jpg"></noscript>`, `<noscript><img src="//stats.example.net/t.php"></noscript>`,
		`<video poster="photo.jpg" data-src="b.jpg">`, `<video data-src="b.mp4"><source src="clip.mp4">`,
		`<iframe class="lazy" src="//player.vimeo.com/video/1?controls=0" data-src="//example.org/"></iframe>`,
		`<iframe src="" width=0 height=0><a href="//example.org/?utm_id=1">word</a></iframe>`,
		`<iframe src="//bandcamp.com/EmbeddedPlayer/a"><a href="//a.bandcamp.com/b">word</a></iframe>`,
		`<iframe src="//cdn.embedly.com/?url=https://x.com/a/status/1?utm_id=1"></iframe>`,
		`<iframe class="wp-embedded-content" src="//example.org/a/embed/"></iframe>`,
		`<blockquote class="wp-embedded-content">`,
		`<div style="padding-top:150%">`, `<object data="b.svg">`, `<embed src="b.pdf">`, `<amp-img src="b.jpg">`,
		`<lite-vimeo videoid="1">`,
		`<div class="fb-post" data-href="//example.org/">`,
		`<div data-attrs='{"url":"//x.com/a/status/1","full_text":"a"}'>`,
		`<svg width="9cm"><text>word</text></svg>`, `<svg viewBox="0 0 99 99"><use href="#n"/></svg>`,
		`<pre><span class="k">`, `<span class="feedhtml-name">`,
		`<button> Copy </button>`, `<span class="lineno"> 7 </span>`, `<td class="gutter"><pre> 7 </pre>`,
		`<span class="katex" data-tex="x">`, `<span class="katex-html">`, `<script type="math/tex">x</script>`,
		"<math><mo>\u2061</mo>",
	}
)

// HTML generates a body of up to about 60 tags and texts.
func HTML() *rapid.Generator[string] {
	piece := rapid.Custom(func(t *rapid.T) string {
		pick := func(from []string) string {
			return from[rapid.Uint64().Draw(t, "pick")*2654435761>>7%uint64(len(from))]
		}
		switch rapid.IntRange(0, 9).Draw(t, "kind") {
		case 0, 3, 6, 9:
			return "<" + pick(tags) + pick(attributes) + pick(attributes) + ">"
		case 2, 5:
			return "</" + pick(tags) + ">"
		}
		return pick(pieces)
	})
	return rapid.Map(rapid.SliceOfN(piece, 8, 60), func(all []string) string { return strings.Join(all, "") })
}

// Seed makes property tests repeatable, with so many checks each. Call it from TestMain, so that
// -rapid.seed and -rapid.checks still override it.
func Seed(checks int) {
	flags := map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(checks), "rapid.nofailfile": "true"}
	for name, value := range flags {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}

package e2e

import (
	"net/http"

	"github.com/chromedp/cdproto/network"

	"github.com/feedhtml-go/feedhtml"
)

// The stand-ins read the markup that the vendors' scripts are reported to read. Each replaces
// a quote with a frame, and marks that with its own name.
const hydrator = `const hydrate = (by, quotes, url) => [...quotes].forEach((quote) => {
	const frame = Object.assign(document.createElement("iframe"), { src: url(quote) });
	frame.dataset.by = by;
	quote.replaceWith(frame);
});
const links = (quote) => [...quote.querySelectorAll("a")].map((a) => new URL(a.href));`

// meta is both of Meta's scripts at their worst: each takes the other's quotes too, and
// keeps a global that is already there.
func meta(name string) string {
	return `window.instgrm ??= { Embeds: { process: () => hydrate("` + name + `", document.querySelectorAll(".instagram-media, .text-post-media"),
		(q) => (q.dataset.instgrmPermalink ?? q.dataset.textPostPermalink + "/").split("?")[0] + "embed/") } };
	instgrm.Embeds.process();`
}

var vendors = map[feedhtml.Service]struct{ scriptURL, frameURL, script string }{
	feedhtml.X: {
		"https://platform.twitter.com/widgets.js", "https://platform.twitter.com/embed/Tweet.html?id=1",
		`window.twttr = { widgets: { load: (root = document) => hydrate("x", root.querySelectorAll("blockquote.twitter-tweet"),
			(q) => "https://platform.twitter.com/embed/Tweet.html?id=" + links(q).pop().pathname.split("/").pop()) } };
		twttr.widgets.load();`,
	},
	feedhtml.TikTok: {
		"https://www.tiktok.com/embed.js", "https://www.tiktok.com/embed/v2/1",
		`window.tiktokEmbed = { lib: { render: (nodes) => hydrate("tiktok", nodes, (q) => "https://www.tiktok.com/embed/v2/" + q.dataset.videoId) } };
		tiktokEmbed.lib.render(document.querySelectorAll("blockquote.tiktok-embed"));`,
	},
	feedhtml.Instagram: {"https://www.instagram.com/embed.js", "https://www.instagram.com/p/AAAA/embed/", meta("instagram")},
	feedhtml.Threads:   {"https://www.threads.com/embed.js", "https://www.threads.com/@example/post/AAAA/embed/", meta("threads")},
	feedhtml.Reddit: {
		"https://embed.reddit.com/widgets.js", "https://embed.reddit.com/r/example/comments/aaaa/a_post/",
		`hydrate("reddit", document.querySelectorAll("blockquote.reddit-embed-bq"), (q) => "https://embed.reddit.com" + links(q)[0].pathname);`,
	},
	feedhtml.Bluesky: {
		"https://embed.bsky.app/static/embed.js", "https://embed.bsky.app/embed/did:plc:aaaa/app.bsky.feed.post/aaaa",
		`window.bluesky ??= { scan: (root = document) => hydrate("bluesky", root.querySelectorAll("[data-bluesky-uri]"),
			(q) => "https://embed.bsky.app/embed/" + q.dataset.blueskyUri.slice(5)) };
		bluesky.scan();`,
	},
}

// standIn answers a request to any host but the reader's.
func standIn(w http.ResponseWriter, kind network.ResourceType, url string) {
	for _, vendor := range vendors {
		if url == vendor.scriptURL {
			send(w, "text/javascript", "{"+hydrator+vendor.script+"}")
			return
		}
	}
	switch kind {
	case network.ResourceTypeImage:
		send(w, "image/svg+xml", `<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="700" viewBox="0 0 12 7" preserveAspectRatio="none">`+
			`<path d="M0 0h12v7H0z" fill="#a9bccf"/><path d="M0 7l4-4 3 3 2-2 3 3z" fill="#7b93ab"/></svg>`)
	case network.ResourceTypeDocument:
		send(w, "text/html", "a player")
	default:
		w.WriteHeader(http.StatusNotFound)
	}
}

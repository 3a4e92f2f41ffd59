package e2e

import (
	"encoding/binary"
	"net/http"

	"github.com/chromedp/cdproto/network"

	"github.com/feedhtml-go/feedhtml"
)

// The stand-ins read the markup that the vendors' scripts are reported to read, and draw where
// those are reported to. Each marks its frames with its own name.
const hydrator = `const frame = (by, src, style = "") => {
	const frame = Object.assign(document.createElement("iframe"), { src, height: 300 });
	frame.dataset.by = by;
	frame.style.cssText = style;
	return frame;
};
const hydrate = (by, quotes, url) => [...quotes].forEach((quote) => quote.replaceWith(frame(by, url(quote))));
const links = (quote) => [...quote.querySelectorAll("a")].map((a) => new URL(a.href));`

// meta is both of Meta's scripts at their worst: each takes the other's quotes too, and keeps a
// global that is already there. draw gets a quote and its frame's URL.
func meta(draw string) string {
	return `window.instgrm ??= { Embeds: { process: () => document.querySelectorAll(".instagram-media, .text-post-media").forEach((quote) => {
		const url = (quote.dataset.instgrmPermalink ?? quote.dataset.textPostPermalink + "/").split("?")[0] + "embed/";
		` + draw + `
	}) } };
	instgrm.Embeds.process();`
}

var vendors = map[feedhtml.Service]struct{ scriptURL, frameURL, script string }{
	feedhtml.X: {
		"https://platform.twitter.com/widgets.js", "https://platform.twitter.com/embed/Tweet.html?id=1",
		`window.twttr = { widgets: { load: (root = document) => root.querySelectorAll("blockquote.twitter-tweet").forEach((quote) => {
			const wrapper = Object.assign(document.createElement("div"), { className: "twitter-tweet twitter-tweet-rendered" });
			wrapper.append(frame("x", "https://platform.twitter.com/embed/Tweet.html?id=" + links(quote).pop().pathname.split("/").pop()));
			quote.replaceWith(wrapper);
		}) } };
		twttr.widgets.load();`,
	},
	// It draws inside the quote, and takes one that has an id for done.
	feedhtml.TikTok: {
		"https://www.tiktok.com/embed.js", "https://www.tiktok.com/embed/v2/1",
		`window.tiktokEmbed = { lib: { render: (quotes) => [...quotes].filter((quote) => !quote.id).forEach((quote) => {
			quote.id = "v" + Math.random();
			quote.replaceChildren(frame("tiktok", "https://www.tiktok.com/embed/v2/" + quote.dataset.videoId, "width:100%"));
		}) } };
		tiktokEmbed.lib.render(document.querySelectorAll("blockquote.tiktok-embed"));`,
	},
	feedhtml.Instagram: {
		"https://www.instagram.com/embed.js", "https://www.instagram.com/p/AAAA/embed/",
		meta(`quote.replaceWith(frame("instagram", url, quote.style.cssText + ";min-width:326px;border:1px solid"));`),
	},
	// It draws before the quote, and removes that later by the id of its own embed code.
	feedhtml.Threads: {
		"https://www.threads.com/embed.js", "https://www.threads.com/@example/post/AAAA/embed/",
		meta(`quote.className = "text-post-media-registered";
		quote.before(frame("threads", url, "width:calc(100% - 2px)"));
		const fallback = quote.id.startsWith("ig-tp-AAAA") && document.getElementById(quote.id);
		if (fallback) setTimeout(() => fallback.remove());`),
	},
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
	case network.ResourceTypeMedia:
		w.Header().Set("Content-Type", "audio/wav")
		_, _ = w.Write(silence())
	case network.ResourceTypeTextTrack:
		send(w, "text/vtt", captions)
	default:
		w.WriteHeader(http.StatusNotFound)
	}
}

const captions = "WEBVTT\n\n00:00.000 --> 00:09.000\nA caption\n"

// silence returns a minute of it as a WAV file, with one channel of 8 bits.
func silence() []byte {
	const rate, size = 8000, 60 * 8000
	file := binary.LittleEndian.AppendUint32([]byte("RIFF"), 36+size)
	file = append(file, "WAVEfmt "...)
	for _, field := range []uint32{16, 1<<16 | 1, rate, rate, 8<<16 | 1} {
		file = binary.LittleEndian.AppendUint32(file, field)
	}
	file = binary.LittleEndian.AppendUint32(append(file, "data"...), size)
	return append(file, make([]byte, size)...)
}

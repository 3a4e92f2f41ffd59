package feedhtml

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A vendor is a kind of blockquote that a vendor's script turns into an embed.
type vendor struct {
	service    Service
	name       string
	class      string // its marker
	attributes []quoteAttribute

	// The post is named by the attribute called source, or failing that by a link in the quote.
	source  string
	derived string // an attribute that the script reads in its stead
	link    linkChoice
	// post returns the canonical form of u if it is one of the vendor's posts, or else "".
	post func(u weburl.Parts) string
	rule *lint.Rule // reported when no post is named

	script      string
	scriptHosts []string // where the script loads more from
	frameHosts  []string
}

// A quoteAttribute is kept if its value has only the given characters.
type quoteAttribute struct{ name, chars string }

const optionChars = markup.WordChars + "-+:."

// RFC, "Script embeds".
var vendors = []vendor{
	{
		service: X, name: "X", class: "twitter-tweet",
		link: lastLink, post: xPost, rule: lint.EmbedXLink,
		script: "https://platform.twitter.com/widgets.js", frameHosts: []string{"platform.twitter.com"},
	},
	{
		service: TikTok, name: "TikTok", class: "tiktok-embed",
		source: "cite", derived: "data-video-id", post: tikTokPost, rule: lint.EmbedTikTokCite,
		script: "https://www.tiktok.com/embed.js", frameHosts: []string{"www.tiktok.com"},
		scriptHosts: []string{"*.ttwstatic.com", "*.tiktokcdn-us.com"},
	},
	{
		service: Instagram, name: "Instagram", class: "instagram-media",
		attributes: []quoteAttribute{
			{"data-instgrm-version", markup.Digits + "."}, {"data-instgrm-captioned", optionChars},
		},
		source: "data-instgrm-permalink", link: lastLink, post: instagramPost, rule: lint.EmbedPermalink,
		script: "https://www.instagram.com/embed.js", frameHosts: []string{"www.instagram.com"},
	},
	{
		service: Threads, name: "Threads", class: "text-post-media",
		attributes: []quoteAttribute{{"data-text-post-version", markup.Digits + "."}},
		source:     "data-text-post-permalink", post: threadsPost, rule: lint.EmbedPermalink,
		script: "https://www.threads.com/embed.js", frameHosts: []string{"www.threads.com", "www.threads.net"},
	},
	{
		service: Reddit, name: "Reddit", class: "reddit-embed-bq",
		attributes: []quoteAttribute{
			{"data-embed-height", markup.Digits}, {"data-embed-theme", optionChars}, {"data-embed-depth", markup.Digits},
			{"data-embed-showmedia", optionChars}, {"data-embed-showtitle", optionChars},
			{"data-embed-showedits", optionChars}, {"data-embed-created", optionChars},
			{"data-embed-showusername", optionChars}, {"data-embed-locale", optionChars},
		},
		link: firstPost, post: redditPost, rule: lint.EmbedRedditLink,
		script: "https://embed.reddit.com/widgets.js", frameHosts: []string{"embed.reddit.com"},
	},
	{
		service: Bluesky, name: "Bluesky", class: "bluesky-embed",
		attributes: []quoteAttribute{
			{"data-bluesky-cid", markup.WordChars}, {"data-bluesky-embed-color-mode", markup.LowerLetters},
		},
		source: blueskyURI, post: blueskyPost, rule: lint.EmbedBlueskyDID,
		script: "https://embed.bsky.app/static/embed.js", frameHosts: []string{"embed.bsky.app"},
	},
}

// blueskyURI is Bluesky's marker too: its script does not look at the class.
const blueskyURI = "data-bluesky-uri"

// vendorAttributes lists the data attributes of every vendor, with a prefix in place of "data-".
func vendorAttributes(prefix string) (names []string) {
	for _, v := range vendors {
		all := []string{v.source, v.derived}
		for _, a := range v.attributes {
			all = append(all, a.name)
		}
		for _, name := range all {
			if rest, isData := strings.CutPrefix(name, "data-"); isData {
				names = append(names, prefix+rest)
			}
		}
	}
	return names
}

// isPost reports whether u is on one of the domains, with a path that fits one of the patterns.
func isPost(u weburl.Parts, domains []string, patterns ...string) bool {
	return u.Port == "" && u.On(domains...) && u.Fits(patterns...)
}

// postAt returns u moved to https on the given host if ok, and "" otherwise. Meta's scripts
// make a frame of the permalink, host and all.
func postAt(host string, u weburl.Parts, ok bool) string {
	if !ok {
		return ""
	}
	u.Scheme, u.Host = "https", host
	return u.String()
}

func xPost(u weburl.Parts) string {
	domains := []string{"twitter.com", "x.com"}
	return postAt(u.Host, u, isPost(u, domains, "$/status/#", "$/statuses/#", "i/web/status/#"))
}

func tikTokPost(u weburl.Parts) string {
	return postAt("www.tiktok.com", u, isPost(u, []string{"tiktok.com"}, "@/video/#"))
}

func tikTokVideo(u weburl.Parts) string {
	if found, ok := u.Match("@/video/#"); ok {
		return found[1]
	}
	return ""
}

func instagramPost(u weburl.Parts) string {
	return postAt("www.instagram.com", u, isPost(u, []string{"instagram.com", "instagr.am"}, "p/$", "reel/$", "tv/$"))
}

func threadsPost(u weburl.Parts) string {
	host := "www.threads.com"
	if u.On("threads.net") {
		host = "www.threads.net"
	}
	return postAt(host, u, isPost(u, []string{"threads.com", "threads.net"}, "t/$", "@/post/$"))
}

func redditPost(u weburl.Parts) string {
	reddit := []string{"reddit.com"}
	isCommunity := isPost(u, reddit, "r/$") && !isPost(u, reddit, "r/$/*")
	return postAt(u.Host, u, isCommunity || isPost(u, reddit, "r/$/comments/$", "user/$/comments/$"))
}

func blueskyPost(u weburl.Parts) string {
	return postAt(u.Host, u, isPost(u, []string{"bsky.app"}, "profile/*/post/*"))
}

// blueskyPage returns the public page of the post that an AT URI names by DID, or "".
// The vendor's script appends the URI to its own address unchecked.
func blueskyPage(uri string) string {
	const maxKey = 512
	rest, isAT := strings.CutPrefix(uri, "at://did:")
	did, key, _ := strings.Cut(rest, "/app.bsky.feed.post/")
	method, id, _ := strings.Cut(did, ":")
	if !isAT || !markup.MadeOf(method, markup.WordChars) || !markup.MadeOf(id, markup.CodeChars+".:%") ||
		!markup.MadeOf(key, markup.CodeChars+".:~") || len(key) > maxKey || key == "." || key == ".." {
		return ""
	}
	return "https://bsky.app/profile/did:" + did + "/post/" + key
}

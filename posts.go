package feedhtml

import (
	"net/url"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// The shapes of the URLs of the RFC's services.

const codeChars = wordChars + "-"

// matchPath reports whether path begins with the segments of a pattern, and returns those that
// its wildcards stand for: # is a number, $ a code, @ a handle with its sign, and * anything.
func matchPath(path, pattern string) (found []string, ok bool) {
	for want := range strings.SplitSeq(pattern, "/") {
		var segment string
		segment, _, _ = strings.Cut(strings.TrimPrefix(path, "/"), "/")
		path = path[min(1+len(segment), len(path)):]
		switch want {
		case "#":
			ok = madeOf(segment, digits)
		case "$":
			ok = madeOf(segment, codeChars)
		case "@":
			ok = strings.HasPrefix(segment, "@") && strings.TrimLeft(segment[1:], codeChars+".") == ""
		case "*":
			ok = segment != ""
		default:
			if segment != want {
				return nil, false
			}
			continue
		}
		if !ok {
			return nil, false
		}
		found = append(found, segment)
	}
	return found, true
}

// isPost reports whether u is on one of the domains, with a path that fits one of the patterns.
func isPost(u weburl.Parts, domains []string, patterns ...string) bool {
	return u.Port == "" && u.On(domains...) && slices.ContainsFunc(patterns, func(pattern string) bool {
		_, ok := matchPath(u.Path, pattern)
		return ok
	})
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
	return postAt(u.Host, u, isPost(u, []string{"twitter.com", "x.com"}, "$/status/#", "$/statuses/#", "i/web/status/#"))
}

func tikTokPost(u weburl.Parts) string {
	return postAt("www.tiktok.com", u, isPost(u, []string{"tiktok.com"}, "@/video/#"))
}

func tikTokVideo(u weburl.Parts) string {
	if found, ok := matchPath(u.Path, "@/video/#"); ok {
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

// blueskyPage returns the public page of the post that an AT URI names by DID, or "".
// The vendor's script appends the URI to its own address unchecked.
func blueskyPage(uri string) string {
	const maxKey = 512
	rest, isAT := strings.CutPrefix(uri, "at://did:")
	did, key, _ := strings.Cut(rest, "/app.bsky.feed.post/")
	method, id, _ := strings.Cut(did, ":")
	if !isAT || !madeOf(method, wordChars) || !madeOf(id, codeChars+".:%") ||
		!madeOf(key, codeChars+".:~") || len(key) > maxKey || key == "." || key == ".." {
		return ""
	}
	return "https://bsky.app/profile/did:" + did + "/post/" + key
}

func withoutCookies(u *weburl.Parts) {
	if u.On("youtube.com") && (u.Path == "/embed" || strings.HasPrefix(u.Path, "/embed/")) {
		u.Host = "www.youtube-nocookie.com"
	}
}

func dropParam(name string) func(*weburl.Parts) {
	return func(u *weburl.Parts) { u.DropParams(func(other string) bool { return other == name }) }
}

// withParam returns prefix and the value of one of u's parameters, or "" if u lacks it.
func withParam(prefix string, u weburl.Parts, name string) string {
	if value := u.Param(name); value != "" {
		return prefix + url.QueryEscape(value)
	}
	return ""
}

// fromPath returns template with each % replaced by what a wildcard of the pattern
// stands for, or "" if u's path does not fit.
func fromPath(u weburl.Parts, pattern, template string) string {
	found, ok := matchPath(u.Path, pattern)
	if !ok {
		return ""
	}
	parts := strings.Split(template, "%")
	for i := range len(parts) - 1 {
		parts[i] += found[i]
	}
	return strings.Join(parts, "")
}

func youTubePage(u weburl.Parts) string {
	const site = "https://www.youtube.com"
	id := fromPath(u, "embed/$", "%") + fromPath(u, "v/$", "%")
	switch {
	case id == "live_stream":
		return withParam(site+"/channel/", u, "channel")
	case id != "" && id != "videoseries":
		return site + "/watch?v=" + id + withParam("&list=", u, "list") + withParam("&t=", u, "start")
	case u.Param("listType") == "user_uploads":
		return withParam(site+"/user/", u, "list")
	}
	return withParam(site+"/playlist?list=", u, "list")
}

func vimeoPage(u weburl.Parts) string {
	if page := fromPath(u, "video/#", "https://vimeo.com/%"); page != "" {
		return page + withParam("/", u, "h") + u.Fragment
	}
	return fromPath(u, "*/#/embed", "https://vimeo.com/%/%")
}

func xPage(u weburl.Parts) string { return withParam("https://x.com/i/status/", u, "id") }

func jwPlayerPage(u weburl.Parts) string {
	return strings.TrimSuffix(fromPath(u, "players/*", "https://cdn.jwplayer.com/previews/%"), ".html")
}

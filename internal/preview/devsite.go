package preview

import (
	"net/netip"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A devSite is the ports on loopback where an author tries out a site. Its URLs will be public
// once it is published, so the preview takes them to be. Any other private URL is a fault still.
type devSite map[string]bool

// findDevSite returns nil unless the user asked for a URL on loopback, and the feed came from there.
func findDevSite(asked, fetched string, f *feed.Feed) devSite {
	if !isLoopback(weburl.Parse(asked)) || !isLoopback(weburl.Parse(fetched)) {
		return nil
	}
	site := devSite{}
	add := func(url string) {
		u := weburl.Parse(url)
		if isLoopback(u) {
			site[u.Port] = true
		}
	}
	add(fetched)
	add(f.Link) // behind a proxy that reloads pages, the site has a port of its own
	for _, item := range f.Items {
		add(item.Link)
	}
	return site
}

// isLoopback counts 0.0.0.0, which a server that listens everywhere writes into its links.
func isLoopback(u weburl.Parts) bool {
	ip, err := netip.ParseAddr(strings.Trim(u.Host, "[]"))
	return u.On("localhost") || err == nil && (ip.IsLoopback() || ip.IsUnspecified())
}

func (s devSite) has(url string) bool {
	u := weburl.Parse(url)
	return isLoopback(u) && s[u.Port]
}

// vet returns a URL unless it is private and not the site's.
func (s devSite) vet(url string) string {
	if weburl.PrivateHost(url) != "" && !s.has(url) {
		return ""
	}
	return url
}

// allowIn returns a policy that keeps the site's links and media.
func (s devSite) allowIn(p feedhtml.Policy) feedhtml.Policy {
	if s != nil {
		p.AllowPrivateHosts, p.Link = true, s.vet
		p.Media = func(url string, _ feedhtml.MediaKind) string { return s.vet(url) }
	}
	return p
}

package feedhtml

import (
	"errors"
	"fmt"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// Validate returns an error that names each entry of Players, LinkSchemes and Extensions that is
// wrong, and a ReaderHost that is not a host name. Such an entry has no effect, so call Validate
// once, when the reader starts.
func (p Policy) Validate() error {
	var all []error
	report := func(format string, args ...any) { all = append(all, fmt.Errorf("feedhtml: "+format, args...)) }
	for i, pl := range p.Players {
		if _, err := p.addressOf(pl); err != nil {
			report("Players[%d]: %w", i, err)
		}
	}
	for i, entry := range p.LinkSchemes {
		scheme := linkScheme(entry)
		switch {
		case scheme == "" || weburl.Scheme(scheme+":") != scheme:
			report(`LinkSchemes[%d]: %q is not a scheme: write its name alone, as in "magnet"`, i, entry)
		case !p.allowsScheme(scheme, asLink):
			report("LinkSchemes[%d]: %q can run script or read local data, so it is never allowed", i, entry)
		}
	}
	for i, name := range p.Extensions {
		if !isExtensionName(name) {
			report("Extensions[%d]: %q is not a name of up to 64 small letters, digits and inner hyphens", i, name)
		}
	}
	if p.ReaderHost != "" && !isHostName(p.ReaderHost) {
		report(`ReaderHost: %q is not a host name alone, as in "reader.example.org"`, p.ReaderHost)
	}
	return errors.Join(all...)
}

// isHostName is strict, since a host goes into a Content-Security-Policy as it is.
func isHostName(host string) bool {
	return markup.MadeOf(host, markup.CodeChars+".") && host[0] != '.' && !strings.Contains(host, "..")
}

// Under these anyone can have a subdomain. The whole Public Suffix List would link net/http
// into every reader, so these are only the usual mistakes.
var (
	registryLabels = markup.Set("ac co com edu gov ltd me ne net nom or org") // before a country's code, as in co.uk
	hostingSites   = markup.Set(`github.io gitlab.io pages.dev workers.dev netlify.app vercel.app web.app
		herokuapp.com appspot.com blogspot.com wordpress.com substack.com tumblr.com neocities.org
		fly.dev onrender.com firebaseapp.com cloudfront.net amazonaws.com s3.amazonaws.com
		azurewebsites.net duckdns.org`)
)

// addressOf returns the host, the port and the path of a reader's own player, or what is wrong with it.
func (p *Policy) addressOf(pl Player) (weburl.Parts, error) {
	u := asHTTPS(weburl.Parse("https://" + pl.Host))
	label, country, _ := strings.Cut(u.Host, ".")
	switch {
	case strings.HasPrefix(pl.Host, "*.") || strings.HasPrefix(pl.Host, "."):
		return u, fmt.Errorf("the host %q has a wildcard: subdomains are included without one", pl.Host)
	case strings.ContainsAny(pl.Host, `/\?#@`):
		return u, fmt.Errorf(`the host %q is a URL: `+
			`write the host alone, as in "tube.example.org", and a path in Path`, pl.Host)
	case !isHostName(u.Host):
		return u, fmt.Errorf("%q is not a host name", pl.Host)
	case registryLabels[label] && len(country) == 2, hostingSites[u.Host],
		!hasSubdomains(u.Host) && !p.AllowPrivateHosts:
		return u, fmt.Errorf("the host %q is a public suffix or an intranet name, not one site", pl.Host)
	case u.IsPrivate() && !p.AllowPrivateHosts:
		return u, fmt.Errorf("the host %q is private, which needs AllowPrivateHosts", pl.Host)
	case pl.Path != "" && (pl.Path[0] != '/' || strings.ContainsAny(pl.Path, "?#")):
		return u, fmt.Errorf(`the path %q matches no URL: `+
			`it must begin with a slash and have no query, as in "/videos/embed/"`, pl.Path)
	}
	u.Path = weburl.Parse("https://example.org" + pl.Path).Path // as a URL spells it
	return u, nil
}

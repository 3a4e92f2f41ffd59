package preview

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/lint"
)

// A development server's feed is checked and fixed as it will be once it is published. Leaving out
// the findings on private hosts would not do: an image that is refused gets no advice and no repair.
// So both work on a copy in which the site's hosts have public names. Each name, such as
// 000000.zz for localhost, is as long as its host, so that offsets stay valid. No name is ever shown or contacted.

// check is fix.Check for the published site.
func (s devSite) check(data []byte, from feed.Origin, o fix.Options) ([]feed.Finding, error) {
	if s == nil {
		return fix.Check(data, from, o)
	}
	data, restoreHosts := s.publish(data, &from)
	findings, err := fix.Check(data, from, o)
	for i := range findings {
		f := &findings[i]
		f.Message, f.Fix = restoreHosts.Replace(f.Message), restoreHosts.Replace(f.Fix)
		f.Snippet = restoreHosts.Replace(f.Snippet)
	}
	return slices.DeleteFunc(findings, s.isOnlyAboutTLS), err
}

var firstHTTPURL = regexp.MustCompile(`(?i)http://[^/\s"']+`)

// isOnlyAboutTLS reports whether a finding only says that the development server has no TLS.
func (s devSite) isOnlyAboutTLS(f feed.Finding) bool {
	return isOneOf(f.Rule, lint.InsecureMedia) && s.has(firstHTTPURL.FindString(f.Snippet))
}

// fix is fix.Feed for the published site.
func (s devSite) fix(data []byte, from feed.Origin, o fix.Options) ([]byte, error) {
	if s == nil {
		return fix.Feed(data, from, o)
	}
	data, restoreHosts := s.publish(data, &from)
	fixed, err := fix.Feed(data, from, o)
	return replaceASCII(fixed, from, maybeStandIn, restoreHosts.Replace), err
}

const standInDomain = ".zz"

var (
	maybeLoopback = regexp.MustCompile(`(?i)([\w.-]*(localhost|127\.|0\.0\.0\.0)[\w.-]*|\[::1?\])(:\d+)?`)
	maybeStandIn  = regexp.MustCompile(`\d+` + regexp.QuoteMeta(standInDomain))
)

// publish gives the site's hosts public names, in a copy of the feed and in its origin.
// The Replacer turns those names back into the hosts.
func (s devSite) publish(data []byte, from *feed.Origin) ([]byte, *strings.Replacer) {
	names := map[string]string{} // by host
	var pairs []string
	rename := func(address string) string {
		if !s.has("http://" + address) {
			return address
		}
		host := maybeLoopback.FindStringSubmatch(address)[1]
		if names[host] == "" {
			names[host] = fmt.Sprintf("%0*d%s", len(host)-len(standInDomain), len(names), standInDomain)
			pairs = append(pairs, names[host], host)
		}
		return names[host] + address[len(host):]
	}
	data = replaceASCII(data, *from, maybeLoopback, rename)
	from.URL = maybeLoopback.ReplaceAllStringFunc(from.URL, rename)
	return data, strings.NewReplacer(pairs...)
}

// replaceASCII returns a feed with each match replaced by a text of the same length, in any encoding.
func replaceASCII(data []byte, from feed.Origin, pattern *regexp.Regexp, replace func(string) string) []byte {
	file, err := feedfile.Read(data, from.URL, from.ContentType)
	if err != nil {
		return data // whoever reads it next says why
	}
	matches := pattern.FindAllStringIndex(file.Source, -1)
	var offsets []int
	for _, at := range matches {
		offsets = append(offsets, at...)
	}
	offsets, data = file.ByteOffsets(data, offsets), bytes.Clone(data)
	for i, at := range matches {
		text := replace(file.Source[at[0]:at[1]])
		for j := offsets[2*i]; j < offsets[2*i+1] && text != ""; j++ {
			if data[j] != 0 { // UTF-16 only adds zeros
				data[j], text = text[0], text[1:]
			}
		}
	}
	return data
}

package preview

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A development server's feed is checked and fixed as it will be once it is published. Leaving out
// the findings on private hosts would not do: an image that is refused gets no advice and no repair.
// So both work on a copy in which the site's hosts have public names. Each name is as long as its
// host, so every place stays, and none is ever shown or contacted.

// check is feed.Check for the published site.
func (s devSite) check(data []byte, from feed.Origin) ([]feed.Finding, error) {
	if s == nil {
		return feed.Check(data, from)
	}
	names := standIns{}
	data, from.URL = s.publish(data, from, names), names.inURL(from.URL)
	findings, err := feed.Check(data, from)
	hosts := names.restorer()
	for i := range findings {
		f := &findings[i]
		f.Message, f.Snippet, f.Fix = hosts.Replace(f.Message), hosts.Replace(f.Snippet), hosts.Replace(f.Fix)
	}
	return slices.DeleteFunc(findings, s.excuses), err
}

var firstHTTPURL = regexp.MustCompile(`(?i)http://[^/\s"']+`)

// excuses reports whether a finding only says that the development server has no TLS.
func (s devSite) excuses(f feed.Finding) bool {
	return isOneOf(f.Rule, lint.InsecureMedia) && s.has(firstHTTPURL.FindString(f.Snippet))
}

// fix is fix.Feed for the published site.
func (s devSite) fix(data []byte, from feed.Origin, o fix.Options) ([]byte, error) {
	if s == nil {
		return fix.Feed(data, from, o)
	}
	names := standIns{}
	data, from.URL, o.SiteURL = s.publish(data, from, names), names.inURL(from.URL), names.inURL(o.SiteURL)
	fixed, err := fix.Feed(data, from, o)
	return replaceASCII(fixed, from, maybeStandIn, names.restorer().Replace), err
}

const standInDomain = ".zz"

var (
	maybeLoopback = regexp.MustCompile(`(?i)([\w.-]*(localhost|127\.|0\.0\.0\.0)[\w.-]*|\[::1?\])(:\d+)?`)
	maybeStandIn  = regexp.MustCompile(`\d+` + regexp.QuoteMeta(standInDomain))
	endingPort    = regexp.MustCompile(`:\d+$`)
)

func (s devSite) publish(data []byte, from feed.Origin, names standIns) []byte {
	return replaceASCII(data, from, maybeLoopback, func(address string) string {
		if !s.has("http://" + address) {
			return address
		}
		port := endingPort.FindString(address)
		return names.of(strings.TrimSuffix(address, port)) + port
	})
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

// standIns has a public name for each host.
type standIns map[string]string

func (s standIns) of(host string) string {
	s[host] = cmp.Or(s[host], fmt.Sprintf("%0*d%s", len(host)-len(standInDomain), len(s), standInDomain))
	return s[host]
}

func (s standIns) inURL(url string) string {
	u := weburl.Parse(url)
	if !isLoopback(u) {
		return url
	}
	u.Host = s.of(u.Host)
	return u.String()
}

func (s standIns) restorer() *strings.Replacer {
	var pairs []string
	for host, name := range s {
		pairs = append(pairs, name, host)
	}
	return strings.NewReplacer(pairs...)
}

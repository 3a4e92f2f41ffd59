package page

import (
	"maps"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml"
)

// A CSP is a Content-Security-Policy: the sources of each directive. Change it as the rest of
// the page needs, and send its String as the header.
type CSP map[string][]string

// NewCSP returns the policy for a page that shows posts sanitized under p, with the assets of
// [Handler] on its own origin. Embeds work for the given services, or for all that p can keep if
// none is given. For a list that may be empty, such as a user's settings, use [NewCSPFor].
func NewCSP(p feedhtml.Policy, services ...feedhtml.Service) CSP {
	return newCSP(p, func(s feedhtml.Service) bool { return len(services) == 0 || slices.Contains(services, s) })
}

// NewCSPFor is like [NewCSP], but admits only the listed services: an empty list admits none.
// List all that a user may allow, since the header cannot change on a click.
func NewCSPFor(p feedhtml.Policy, services []feedhtml.Service) CSP {
	return newCSP(p, func(s feedhtml.Service) bool { return slices.Contains(services, s) })
}

func newCSP(p feedhtml.Policy, admits func(feedhtml.Service) bool) CSP {
	c := CSP{
		"default-src": {"'self'"},
		"script-src":  {"'self'"},
		"style-src":   {"'self'"},
		"img-src":     {"'self'", "https:", "http:", "data:"},
		"media-src":   {"'self'", "https:", "http:"},
		"frame-src":   {},
		"object-src":  {},
		"base-uri":    {},
		"form-action": {"'self'"},
	}
	if !p.NoStyles {
		c.Add("style-src", "'unsafe-inline'")
	}
	for _, embed := range p.Embeds() {
		if !admits(embed.Service) {
			continue
		}
		c.addHosts("frame-src", embed.FrameHosts...)
		if embed.Script != "" {
			// A vendor's script loads the rest of itself from the same host.
			host, _, _ := strings.Cut(strings.TrimPrefix(embed.Script, "https://"), "/")
			c.addHosts("script-src", host)
			c.addHosts("script-src", embed.ScriptHosts...)
			c.addHosts("style-src", embed.ScriptHosts...)
		}
	}
	return c
}

func (c CSP) addHosts(directive string, hosts ...string) {
	for _, host := range hosts {
		c.Add(directive, "https://"+host)
	}
}

// Add allows more sources in a directive.
func (c CSP) Add(directive string, sources ...string) {
	for _, source := range sources {
		if !slices.Contains(c[directive], source) {
			c[directive] = append(c[directive], source)
		}
	}
}

// String returns the header's value. A directive that is empty allows nothing.
func (c CSP) String() string {
	var directives []string
	for _, name := range slices.Sorted(maps.Keys(c)) {
		sources := c[name]
		if len(sources) == 0 {
			sources = []string{"'none'"}
		}
		directives = append(directives, name+" "+strings.Join(sources, " "))
	}
	return strings.Join(directives, "; ")
}

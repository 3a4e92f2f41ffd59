package main

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// These flags stand in for the hooks of a Policy, which a Go program would write itself.

// proxyMedia sets the Media hook from --media-proxy.
func proxyMedia(p *feedhtml.Policy, template string) error {
	if template == "" {
		return nil
	}
	fill := func(target string, _ feedhtml.MediaKind) string {
		filled := strings.ReplaceAll(template, "{url}", strings.ReplaceAll(url.QueryEscape(target), "+", "%20"))
		return strings.ReplaceAll(filled, "{base64}", base64.RawURLEncoding.EncodeToString([]byte(target)))
	}
	sample := fill("", "")
	if sample == template || strings.ContainsAny(sample, "{} ") || !isURL(template) && template[0] != '/' {
		return fmt.Errorf("--media-proxy must be a URL or a path with {url} or {base64} in it "+
			"and no other braces, not %q", template)
	}
	p.Media = fill
	return nil
}

// moveLinks sets a Link hook that replaces hosts, from --link-host.
func moveLinks(p *feedhtml.Policy, pairs []string) error {
	moves, err := parseMoves("link-host", pairs, p)
	if len(moves) == 0 {
		return err
	}
	p.Link = func(link string) string {
		for _, m := range moves {
			if weburl.IsWeb(link) && strings.HasSuffix("."+weburl.Split(link).Host, "."+m.from) {
				return withHost(link, m.to)
			}
		}
		return link
	}
	return nil
}

// movePlayers sets a Frame hook from --player-host. The new host is a service of its own,
// since it is the one that a user consents to, and is held if the old one would be.
func movePlayers(p *feedhtml.Policy, pairs []string) error {
	moves, err := parseMoves("player-host", pairs, p)
	if len(moves) == 0 {
		return err
	}
	hosts := map[feedhtml.Service]string{}
	for _, m := range moves {
		if err := oneOf("player-host's service", m.from, serviceNames(p)...); err != nil {
			return err
		}
		hosts[feedhtml.Service(m.from)] = m.to
		p.Players = append(p.Players, feedhtml.Player{Host: m.to})
		held := p.Hold
		if held != nil && held(feedhtml.Service(m.from)) {
			p.Hold = func(s feedhtml.Service) bool { return string(s) == m.to || held(s) }
		}
	}
	p.Frame = func(player string, s feedhtml.Service) string {
		if host, ok := hosts[s]; ok {
			return withHost(player, host)
		}
		return player
	}
	return nil
}

type move struct{ from, to string }

func parseMoves(flag string, pairs []string, p *feedhtml.Policy) (moves []move, err error) {
	for _, pair := range pairs {
		from, to, _ := strings.Cut(strings.ToLower(strings.TrimSpace(pair)), "=")
		to = strings.TrimSuffix(strings.TrimPrefix(to, "https://"), "/")
		_, ok := p.URL("https://"+to+"/", feedhtml.Base{})
		if !ok || from == "" || to == "" || strings.ContainsAny(from+to, "/?#@* ") {
			return nil, fmt.Errorf("--%s takes a name, = and a public host, as in its help, not %q", flag, pair)
		}
		moves = append(moves, move{from, to})
	}
	return moves, nil
}

// withHost takes a web URL as the sanitizer writes it, which always has a path.
func withHost(link, host string) string {
	_, rest, _ := strings.Cut(link, "://")
	_, path, _ := strings.Cut(rest, "/")
	return "https://" + host + "/" + path
}

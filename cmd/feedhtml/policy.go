package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/feedhtml-go/feedhtml"
)

// A policySwitch is a flag that sets one field of a Policy. One that is given overrules --extended.
type policySwitch struct {
	name  string
	field *bool
	usage string
}

func switchesOf(p *feedhtml.Policy) []policySwitch {
	return []policySwitch{
		{"repairs", &p.Repairs, "make the repairs that have no option of their own"},
		{"defer-images", &p.DeferImages, `give images loading="lazy"`},
		{"no-referrer", &p.NoReferrer, "send no referrer for images, or to players that need none"},
		{"same-tab", &p.SameTab, "give links no target"},
		{"embed-links", &p.EmbedLinks, "turn every embed into a link to its public page"},
		{"no-styles", &p.NoStyles, "write no style attribute"},
		{"label-empty-links", &p.LabelEmptyLinks, "give a link that shows nothing its host as text"},
		{"allow-private-hosts", &p.AllowPrivateHosts, "keep URLs on localhost and private networks"},
	}
}

// policyFlags are the flags that make a Policy.
type policyFlags struct {
	extended                               bool
	hold, players, extensions, linkSchemes []string
	playerHosts, linkHosts                 []string
	idPrefix, readerHost, mediaProxy       string
	truncate                               int
}

func (f *policyFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.extended, "extended", false, "show more than the RFC, and repair common faults")
	for _, s := range switchesOf(new(feedhtml.Policy)) {
		flags.Bool(s.name, false, s.usage)
	}
	flags.IntVar(&f.truncate, "truncate", 0, "cut each body to at most `BYTES` (the RFC allows 131072)")
	flags.StringSliceVar(&f.hold, "hold", nil, "hold the embeds of these `SERVICES` behind a placeholder, or of all")
	flags.StringVar(&f.idPrefix, "id-prefix", "uc-", "put `PREFIX` before every id")
	flags.StringSliceVar(&f.extensions, "extension", nil,
		"remove the fallbacks of the feed extensions with these `NAMES`")
	flags.StringSliceVar(&f.players, "player", nil,
		"also keep the iframes of these `HOSTS`, each perhaps with the start of a path")
	flags.StringSliceVar(&f.linkSchemes, "link-scheme", nil, "also keep links with these `SCHEMES`")
	flags.StringVar(&f.readerHost, "reader-host", "", "the `HOST` of the reader's page, for Twitch's player")
	flags.StringVar(&f.mediaProxy, "media-proxy", "",
		"load images and media through this URL `TEMPLATE`, which has {url} or {base64}")
	flags.StringSliceVar(&f.playerHosts, "player-host", nil,
		"play a service's embeds from another host, given as `SERVICE=HOST`")
	flags.StringSliceVar(&f.linkHosts, "link-host", nil,
		"move links from a host and its subdomains to another, given as `HOST=HOST`")
}

func (f *policyFlags) policy(cmd *cobra.Command) (p feedhtml.Policy, err error) {
	if f.extended {
		p = feedhtml.Extended()
	}
	for _, s := range switchesOf(&p) {
		if cmd.Flags().Changed(s.name) {
			*s.field, _ = cmd.Flags().GetBool(s.name) // addTo has defined it
		}
	}
	p.MaxBytes, p.IDPrefix, p.ReaderHost = f.truncate, f.idPrefix, f.readerHost
	p.Extensions, p.LinkSchemes = f.extensions, f.linkSchemes
	if p.MaxBytes < 0 {
		return p, fmt.Errorf("--truncate must not be negative, but is %d", p.MaxBytes)
	}
	for _, player := range f.players {
		host, path, _ := strings.Cut(strings.TrimPrefix(player, "https://"), "/")
		p.Players = append(p.Players, feedhtml.Player{Host: host, Path: "/" + path})
	}
	// Each call sets a hook of p. movePlayers extends the hook that holdServices sets, so it comes last.
	err = cmp.Or(proxyMedia(&p, f.mediaProxy), moveLinks(&p, f.linkHosts),
		holdServices(&p, f.hold), movePlayers(&p, f.playerHosts))
	return p, cmp.Or(p.Validate(), err)
}

// serviceNames returns the ids that a flag may name: all the built-in services, and the Players of p.
func serviceNames(p *feedhtml.Policy) (names []string) {
	for _, embed := range (feedhtml.Policy{MorePlayers: true, Players: p.Players}).Embeds() {
		if !slices.Contains(names, string(embed.Service)) {
			names = append(names, string(embed.Service))
		}
	}
	return names
}

// holdServices sets the Hold hook from --hold.
func holdServices(p *feedhtml.Policy, services []string) error {
	for i := range services {
		services[i] = strings.ToLower(strings.TrimSpace(services[i]))
		if err := oneOf("hold", services[i], append([]string{"all"}, serviceNames(p)...)...); err != nil {
			return err
		}
	}
	if len(services) > 0 {
		p.Hold = func(s feedhtml.Service) bool {
			return slices.Contains(services, "all") || slices.Contains(services, string(s))
		}
	}
	return nil
}

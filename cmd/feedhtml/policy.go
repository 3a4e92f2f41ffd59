package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/feedhtml-go/feedhtml"
)

// policyFlags are the flags that make a Policy.
type policyFlags struct {
	extended, privateHosts, noStyles, labelLinks bool
	hold, players, extensions, linkSchemes       []string
	idPrefix, readerHost                         string
	truncate                                     int
}

func (f *policyFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.extended, "extended", false, "show more than the RFC, and repair common faults")
	flags.IntVar(&f.truncate, "truncate", 0, "cut each body to at most `BYTES` (the RFC allows 131072)")
	flags.StringSliceVar(&f.hold, "hold", nil, "hold the embeds of these `SERVICES` behind a placeholder, or of all")
	flags.StringVar(&f.idPrefix, "id-prefix", "uc-", "put `PREFIX` before every id")
	flags.StringSliceVar(&f.extensions, "extension", nil, "remove the fallbacks of the feed extensions with these `NAMES`")
	flags.BoolVar(&f.privateHosts, "allow-private-hosts", false, "keep URLs on localhost and private networks")
	flags.BoolVar(&f.noStyles, "no-styles", false, "write no style attribute")
	flags.StringSliceVar(&f.players, "player", nil, "also keep the iframes of these `HOSTS`, each perhaps with the start of a path")
	flags.StringSliceVar(&f.linkSchemes, "link-scheme", nil, "also keep links with these `SCHEMES`")
	flags.BoolVar(&f.labelLinks, "label-empty-links", false, "give a link that shows nothing its host as text")
	flags.StringVar(&f.readerHost, "reader-host", "", "the `HOST` of the reader's page, for Twitch's player")
}

func (f *policyFlags) policy() (feedhtml.Policy, error) {
	var p feedhtml.Policy
	if f.extended {
		p = feedhtml.Extended()
	}
	p.MaxBytes, p.IDPrefix, p.Extensions, p.LinkSchemes = f.truncate, f.idPrefix, f.extensions, f.linkSchemes
	p.AllowPrivateHosts, p.NoStyles, p.LabelEmptyLinks, p.ReaderHost = f.privateHosts, f.noStyles, f.labelLinks, f.readerHost
	if p.MaxBytes < 0 {
		return p, fmt.Errorf("--truncate must not be negative, but is %d", p.MaxBytes)
	}
	for _, player := range f.players {
		host, path, _ := strings.Cut(strings.TrimPrefix(player, "https://"), "/")
		p.Players = append(p.Players, feedhtml.Player{Host: host, Path: "/" + path})
	}

	known := []string{"all"}
	for _, embed := range (feedhtml.Policy{MorePlayers: true, Players: p.Players}).Embeds() {
		known = append(known, string(embed.Service))
	}
	for i := range f.hold {
		f.hold[i] = strings.ToLower(strings.TrimSpace(f.hold[i]))
		if err := oneOf("hold", f.hold[i], known...); err != nil {
			return p, err
		}
	}
	p.Hold = func(s feedhtml.Service) bool {
		return slices.Contains(f.hold, "all") || slices.Contains(f.hold, string(s))
	}
	return p, nil
}

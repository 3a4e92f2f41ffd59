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
	extended bool
	hold     []string
	players  []string
	plain    feedhtml.Policy // the fields that are flags as they stand
}

func (f *policyFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.extended, "extended", false, "show more than the RFC, and repair common faults")
	flags.IntVar(&f.plain.MaxBytes, "truncate", 0, "cut each body to at most `BYTES` (the RFC allows 131072)")
	flags.StringSliceVar(&f.hold, "hold", nil, "hold the embeds of these `SERVICES` behind a placeholder, or of all")
	flags.StringVar(&f.plain.IDPrefix, "id-prefix", "uc-", "put `PREFIX` before every id")
	flags.StringSliceVar(&f.plain.Extensions, "extension", nil, "remove the fallbacks of the feed extensions with these `NAMES`")
	flags.BoolVar(&f.plain.AllowPrivateHosts, "allow-private-hosts", false, "keep URLs on localhost and private networks")
	flags.BoolVar(&f.plain.NoStyles, "no-styles", false, "write no style attribute")
	flags.StringSliceVar(&f.players, "player", nil, "also keep the iframes of these `HOSTS`, each perhaps with the start of a path")
	flags.StringSliceVar(&f.plain.LinkSchemes, "link-scheme", nil, "also keep links with these `SCHEMES`")
	flags.BoolVar(&f.plain.LabelEmptyLinks, "label-empty-links", false, "give a link that shows nothing its host as text")
	flags.StringVar(&f.plain.ReaderHost, "reader-host", "", "the `HOST` of the reader's page, for Twitch's player")
}

func (f *policyFlags) policy() (feedhtml.Policy, error) {
	p := f.plain
	if f.extended {
		p = feedhtml.Extended()
		p.MaxBytes, p.IDPrefix, p.Extensions = f.plain.MaxBytes, f.plain.IDPrefix, f.plain.Extensions
		p.AllowPrivateHosts, p.NoStyles = f.plain.AllowPrivateHosts, f.plain.NoStyles
		p.LinkSchemes, p.LabelEmptyLinks, p.ReaderHost = f.plain.LinkSchemes, f.plain.LabelEmptyLinks, f.plain.ReaderHost
	}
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

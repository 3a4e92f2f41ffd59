package services

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// Parameters that only ever identify a campaign or a click. Names that some sites
// need, such as ref, source and si, are not here.
var (
	trackingPrefixes = []string{"utm_", "mtm_", "hsa_"}
	trackingParams   = ascii.Set(`fbclid gclid gclsrc dclid gbraid wbraid gad_source srsltid msclkid twclid ttclid yclid
		li_fat_id igshid igsh mc_cid mc_eid mkt_tok _hsenc _hsmi __hssc __hstc __hsfp hsctatracking _ga _gl _openstat
		oly_anon_id oly_enc_id vero_conv vero_id ck_subscriber_id pk_campaign pk_kwd pk_medium pk_source`)
)

func isTracking(name string) bool {
	for _, prefix := range trackingPrefixes {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return trackingParams[name]
}

// mayTrack spares most URLs with a query the copying.
func mayTrack(href string) bool {
	_, query, _ := strings.Cut(href, "?")
	for pair := range strings.SplitSeq(query, "&") {
		if name, _, _ := strings.Cut(pair, "="); isTracking(markup.Lower(name)) || strings.ContainsAny(name, "%#") {
			return true
		}
	}
	return false
}

// WithoutTracking returns an absolute URL without those parameters, and otherwise as it was.
func WithoutTracking(href string) string {
	if !weburl.IsWeb(href) || !mayTrack(href) {
		return href
	}
	u := weburl.Split(href)
	u.DropParams(isTracking)
	return u.String()
}

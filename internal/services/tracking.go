package services

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// Parameters that only ever identify a campaign or a click. Names that some sites
// need, such as ref, source and si, are not here.
var (
	trackingPrefixes = strings.Fields("utm_ mtm_ itm_ hsa_")
	trackingParams   = markup.Set(`fbclid gclid gclsrc dclid gbraid wbraid gad_source srsltid msclkid twclid ttclid yclid
		li_fat_id igshid igsh mc_cid mc_eid mkt_tok _hsenc _hsmi __hssc __hstc __hsfp hsctatracking _ga _gl _openstat
		oly_anon_id oly_enc_id vero_conv vero_id ck_subscriber_id pk_campaign pk_kwd pk_medium pk_source
		_bhlid ysclid mc_tc`)
)

func isTracking(name string) bool {
	for _, prefix := range trackingPrefixes {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return trackingParams[name]
}

// MayTrack is a quick test that spares most URLs the parsing and copying.
func MayTrack(ref string) bool {
	_, query, _ := strings.Cut(ref, "?")
	if query == "" {
		return false
	}
	for pair := range strings.SplitSeq(query, "&") {
		name, _, _ := strings.Cut(pair, "=")
		if isTracking(markup.Lower(name)) || name == "ref" || strings.ContainsAny(name, "%#") {
			return true
		}
	}
	return false
}

// WithoutTracking returns an absolute URL without those parameters, and otherwise as it was.
func WithoutTracking(href string) string {
	if !weburl.IsWeb(href) || !MayTrack(href) {
		return href
	}
	u := weburl.Split(href)
	u.DropParams(isTracking)
	return u.String()
}

// WithoutReferrer removes the parameter ref from an absolute URL if it names the site that the link is on,
// as Ghost has it do in every link. Other values, such as the name of a branch, stay.
func WithoutReferrer(href, siteHost string) string {
	u := weburl.Split(href)
	referrer := strings.TrimPrefix(markup.Lower(u.Param("ref")), "www.")
	if referrer == "" || referrer != strings.TrimPrefix(siteHost, "www.") {
		return href
	}
	u.DropParams(func(name string) bool { return name == "ref" })
	return u.String()
}

// IsShareImage reports whether u is one of the share buttons and counters that FeedBurner and
// WordPress.com add to posts.
func IsShareImage(u weburl.Parts) bool {
	isCounter := u.Fits("~r") && strings.Contains(u.Path, "/~4/") // other paths under ~r lead to the post's own files
	if u.On("feedburner.com", "feedproxy.google.com") {
		return isCounter || u.Fits("~ff", "~fc", "~f", "~a")
	}
	// FeedBurner also serves under a publisher's own name, where ~ff could be a person's home directory.
	isFeedHost := strings.HasPrefix(u.Host, "feed") || strings.HasPrefix(u.Host, "rss.")
	return isCounter || isFeedHost && u.Fits("~ff", "~fc") || u.Host == "feeds.wordpress.com" && u.Fits("1.0")
}

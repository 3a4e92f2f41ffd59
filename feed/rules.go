package feed

import "github.com/feedhtml-go/feedhtml"

type rule struct {
	id           feedhtml.Rule
	severity     feedhtml.Severity
	message, fix string
}

var rules = []rule{
	{"feed-malformed", feedhtml.Error, "{}",
		"Correct the file here. Most readers refuse the whole feed."},
	{"feed-dtd", feedhtml.Error, "readers refuse a feed with a DTD",
		"Remove the <!DOCTYPE> declaration, and write characters in place of the entities that it defines."},
	{"item-link-unusable", feedhtml.Error, `the item's link "{}" is not a public web address`,
		"Use the post's public https address, and check the base URL that the site is built with."},
	{"item-too-large", feedhtml.Error, "this item's body is over the limit of 16 MiB, so it was not checked",
		"Shorten the post in the feed, and link to the full article."},

	{"feed-strict", feedhtml.Warning, "strict readers refuse the feed for this: {}",
		"Write & as &amp;, quote attribute values, and remove control characters. Only the first such place is reported."},
	{"feed-deprecated", feedhtml.Warning, "{} is deprecated",
		"Publish RSS 2.0 or Atom 1.0."},
	{"feed-content-type", feedhtml.Warning, "served as {}, this is not detected as a feed",
		"Serve it as application/rss+xml, application/atom+xml or application/feed+json."},
	{"feed-late-root", feedhtml.Warning, "the first 512 bytes do not show the root element, so served as plain XML this is not detected as a feed",
		"Move comments below the root element, or serve it as application/rss+xml or application/atom+xml."},
	{"feed-utf16", feedhtml.Warning, "UTF-16 served as {} is not detected as a feed",
		"Save it as UTF-8, or serve it as application/rss+xml or application/atom+xml."},
	{"item-link-missing", feedhtml.Warning, "this item has no link, so readers cannot open it on the web",
		"Give the item the post's address: <link> in RSS and Atom, url in JSON Feed."},
	{"item-link-relative", feedhtml.Warning, `the item's link "{}" is relative, and some readers do not resolve it`,
		"Write the link in full. In Hugo, set baseURL."},
	{"page-feed-title", feedhtml.Warning, `the title "{}" does not say which feed this is`,
		"Put the feed's own name in the title attribute."},
	{"page-feed-formats", feedhtml.Warning, "{} is the same feed in another format, which makes people choose blindly",
		"Announce one format only."},

	{"feed-empty", feedhtml.Note, "this feed has no items",
		"Nothing, if that is so. Otherwise check the names of the elements or keys that hold them."},
	{"feed-too-many-findings", feedhtml.Note, "findings are capped: {} are not listed",
		"Fix those that are listed, and check again."},
}

// Rules lists the rules that [Check] and [CheckPage] add to those of [feedhtml.Rules].
func Rules() []feedhtml.RuleInfo {
	all := make([]feedhtml.RuleInfo, len(rules))
	for i, r := range rules {
		all[i] = feedhtml.RuleInfo{ID: r.id, Severity: r.severity, Fix: r.fix}
	}
	return all
}

package feed

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A Link is a feed that a page announces.
type Link struct {
	URL   string `json:"url"` // http or https; relative only if the page's URL is unknown
	Title string `json:"title"`
	Type  string `json:"type"` // the media type, in lower case
}

type announcement struct {
	Link
	at markup.Range
}

// Each link copies its page's base, so both are limited. Real pages announce a few dozen feeds at most.
const (
	maxLinks    = 1000
	maxPageBase = 2048
)

// Discover returns the feeds that an HTML page announces, in its order and each once.
// The first is the one that the publisher thinks most relevant. It reads up to [feedhtml.MaxSize] bytes
// and 1,000 announcements.
func Discover(page []byte, from Origin) []Link {
	_, found := announcements(page, from)
	links := make([]Link, len(found))
	for i, a := range found {
		links[i] = Link{strings.Clone(a.URL), strings.Clone(a.Title), strings.Clone(a.Type)}
	}
	return links
}

func announcements(page []byte, from Origin) (source string, found []announcement) {
	source = feedfile.DecodeHTML(page[:min(len(page), feedhtml.MaxSize)], from.ContentType)
	var in element.Reader
	in.Reset(source, element.Rules{Clean: strings.TrimSpace})
	baseHref := ""
	for e := in.Next(); e.Kind != markup.EOF && len(found) < maxLinks; e = in.Next() {
		switch {
		case e.Kind != markup.Start:
		case e.Tag == markup.Template || e.Namespace != markup.InHTML:
			in.Skip()
		case e.Tag == markup.Link:
			el := in.Load(e)
			link := Link{weburl.Trim(el.Get("href")), plainText(el.Get("title")), mediaType(el.Get("type"))}
			if announcesFeed(strings.Fields(markup.Lower(el.Get("rel"))), link) {
				found = append(found, announcement{link, e.Range})
			}
		case e.Tag.String() == "base" && baseHref == "":
			baseHref = in.Load(e).Get("href")
		}
	}
	return source, resolved(found, pageBase(from.URL, baseHref))
}

// pageBase passes over a base that is too long.
func pageBase(pageURL, baseHref string) weburl.Base {
	for _, href := range []string{baseHref, ""} {
		base := weburl.NewBase(pageURL, href)
		if len(base.String()) <= maxPageBase {
			return base
		}
	}
	return weburl.Base{}
}

func plainText(s string) string { return feedhtml.Title(string(markup.AppendEscaped(nil, s))) }

func announcesFeed(rel []string, link Link) bool {
	if link.URL == "" || !slices.Contains(rel, "alternate") || slices.Contains(rel, "stylesheet") {
		return false
	}
	// JSON Feed 1.0 had only this type, which WordPress also gives its API.
	isOldJSON := link.Type == "application/json" &&
		!strings.Contains(link.URL, "wp-json") && !strings.Contains(link.URL, "rest_route")
	return isFeedType(link.Type) || isOldJSON
}

// resolved keeps each web address once, and the relative ones that there is no base for.
func resolved(all []announcement, base weburl.Base) []announcement {
	return distinct(all, func(a announcement) (announcement, string) {
		href, err := base.Resolve(a.URL)
		if weburl.IsWeb(href) {
			a.URL = href
		} else if !errors.Is(err, weburl.ErrNoBase) {
			a.URL = ""
		}
		return a, a.URL
	})
}

// CheckPage reports how a page's announcements of its feeds go against the Publisher's Guide.
func CheckPage(page []byte, from Origin) []Finding {
	source, found := announcements(page, from)
	c := newReport(source)
	types := map[string]string{} // of the first feed with each title or address
	for _, a := range found {
		title, at := withoutFormat(a.Title), feedfile.Span{From: int(a.at.From), To: int(a.at.To)}
		if title == "" {
			c.add(lint.PageFeedTitle, at, a.Title)
		}
		file, query, _ := strings.Cut(a.URL, "?")
		keys := []string{"url " + withoutFormat(strings.TrimSuffix(file, path.Ext(file))+" "+query)}
		if title != "" {
			keys = append(keys, "title "+title)
		}
		hasTwin := false // in another format
		for _, key := range keys {
			types[key] = cmp.Or(types[key], a.Type)
			hasTwin = hasTwin || types[key] != a.Type
		}
		if hasTwin {
			c.add(lint.PageFeedFormats, at, a.URL)
		}
	}
	return c.finish()
}

var formatWords = strings.Fields("rss rss2 atom json rdf xml feed feeds index subscribe 0.3 0.91 0.92 1.0 1.1 2.0")

// withoutFormat returns the words of a title or a URL that say more than that it is a feed.
func withoutFormat(s string) string {
	var kept strings.Builder
	isSeparator := func(r rune) bool { return r != '.' && !unicode.IsLetter(r) && !unicode.IsNumber(r) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(s), isSeparator) {
		if !slices.Contains(formatWords, word) {
			kept.WriteString(word + " ")
		}
	}
	return kept.String()
}

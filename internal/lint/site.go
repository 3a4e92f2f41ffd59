package lint

import (
	"cmp"
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A Site has the fields of feedhtml.Site, which explains them.
type Site struct {
	URL       string
	Resolve   func(ref string) string
	ImageSize func(url string) (width, height int, err error)
}

// A Post is what an Auditor is told of the body that it checks.
type Post struct {
	Site          Site
	Link, FeedURL string
	KeepsEdits    bool // for [Auditor.Finish] to return; otherwise a finding only says whether it has any
}

// SameHost reports whether two URLs are on one host, with or without www.
func SameHost(a, b string) bool {
	host := func(url string) string { return strings.TrimPrefix(weburl.Parse(url).Host, "www.") }
	return host(a) == host(b)
}

// Bases are what the relative URLs of a post were written against. Each is an absolute URL, or "" if it is not known.
type Bases struct {
	Page     string // for "#place" and "?query"
	Document string // for "a.png": the page, or an xml:base
	Root     string // for "/a.png": any URL on the right host
}

// Resolver returns a function that makes a reference absolute, or returns "" if its base is not known.
func (b Bases) Resolver() func(ref string) string {
	page, document, root := weburl.NewBase(b.Page), weburl.NewBase(b.Document), weburl.NewBase(b.Root)
	return func(ref string) string {
		base := &document
		switch {
		case strings.HasPrefix(ref, "#"), strings.HasPrefix(ref, "?"):
			base = &page
		case strings.HasPrefix(ref, "/"):
			base = &root
		}
		href, _ := base.Resolve(ref)
		return href
	}
}

// OwnBases returns the bases of a post that has a link, or else is in a feed at feedURL.
// A link that leaves the site, as a link blog's does, is no base. site may be "".
func OwnBases(link, feedURL, site string) Bases {
	if link == "" {
		return Bases{Root: cmp.Or(site, feedURL)}
	}
	base := weburl.ItemBase(cmp.Or(feedURL, site), link)
	page := base.String()
	if weburl.IsRelative(link) && feedURL == "" && link[0] != '/' || site != "" && !SameHost(page, site) {
		return Bases{}
	}
	return Bases{page, page, page}
}

// unfinishedPath finds a relative reference that is no path on the site.
var unfinishedPath = regexp.MustCompile(`^(?:(undefined|null|#)?$` + // what a program writes for want of a URL
	`|[@~$|%\[<]|__[A-Z]|[^?#]*[{}\\]` + // a generator's own form of link, which it did not expand
	`|[^?#]*\.(md|markdown|mdx)([?#]|$)` + // the source of a page
	`|['"“‘(]|[^/?#][^?#]*:/)`) // a URL with something before it

// absoluteURL returns the URL that the author meant by a relative reference, or "" if that is in any doubt.
func (a *Auditor) absoluteURL(ref string) string {
	if a.urlBudget < 0 || !weburl.IsRelative(ref) || meantURL(ref) != "" || templateIn(ref) != "" {
		return ""
	}
	if unfinishedPath.MatchString(weburl.Unescape(ref)) {
		return ""
	}
	if a.resolve == nil {
		a.resolve = a.newResolver()
	}
	href := a.resolve(ref)
	a.urlBudget -= len(href)
	if !weburl.IsWeb(href) || weburl.PrivateHost(href) != "" {
		return ""
	}
	return href
}

// innerBases set a base inside a body. Readers ignore them, and the author may have counted on them.
var innerBases = []string{"<base ", "<BASE ", ` xml:base="`, ` xml:base='`}

func (a *Auditor) newResolver() func(ref string) string {
	if slices.ContainsFunc(innerBases, func(mark string) bool { return strings.Contains(a.source, mark) }) {
		return Bases{}.Resolver()
	}
	if a.post.Site.Resolve != nil {
		return a.post.Site.Resolve
	}
	return OwnBases(a.post.Link, a.post.FeedURL, a.post.Site.URL).Resolver()
}

// A long base must not turn a short body into gigabytes. Its URLs may take this many bytes in all.
const urlBytesPerByte, urlBytesAllowance = 8, 1 << 20

// IsOverBudget reports whether some URLs got no edit because those before them were too long.
func (a *Auditor) IsOverBudget() bool { return a.urlBudget < 0 }

// imageSize returns the size of the picture at a reference, or zeros, and whether the site lacks its file.
func (a *Auditor) imageSize(ref string) (width, height int, isMissing bool) {
	if a.post.Site.ImageSize == nil {
		return 0, 0, false
	}
	ref = weburl.Trim(ref)
	if weburl.IsRelative(ref) {
		ref = a.absoluteURL(ref)
	}
	width, height, err := a.post.Site.ImageSize(ref)
	return width, height, errors.Is(err, fs.ErrNotExist)
}

// templateVariable knows Liquid, Jinja, Go, JavaScript, ERB and PHP, and the placeholders of Pelican.
var templateVariable = regexp.MustCompile(
	`\{\{[^{}]*(\}\}|$)|\{%.*?%\}|\$\{\w[^{}]*\}|<[%?].*?[%?]>|\{(static|filename|attach)\}`)

// Unfinished returns the rule that a URL breaks if the site's templates have put it together wrongly,
// with the detail for its message. Otherwise the rule is nil.
func Unfinished(url, siteHost string) (rule *Rule, detail string) {
	searched := url
	end := strings.IndexAny(url, "?#")
	if end > 0 && weburl.IsWeb(url) && url[end-1] != '<' {
		// What follows may be data for the page, as it is for a wiki or a tester of templates. A <? is PHP's.
		searched = url[:end]
	}
	if variable := templateIn(searched); variable != "" {
		return URLTemplate, variable
	}
	if meant := unglued(url, siteHost); meant != "" {
		return URLGluedHost, meant
	}
	return nil, ""
}

// templateIn returns the part of a URL that a template should have filled in, or "".
func templateIn(url string) string {
	if !strings.ContainsAny(url, "{<%") || weburl.Scheme(url) == "data" {
		return ""
	}
	// A query may well carry a template as data, and then it is percent-encoded.
	path, query, _ := strings.Cut(url, "?")
	path = bracketUnescaper.Replace(path)
	if !strings.ContainsAny(path+query, "{<") {
		return ""
	}
	return templateVariable.FindString(path + "?" + query)
}

var bracketUnescaper = strings.NewReplacer("%7B", "{", "%7b", "{", "%7D", "}", "%7d", "}")

// unglued returns the URL that was probably meant if the slash after the site's host is missing,
// as in https://example.composts/. Otherwise it returns "".
func unglued(url, siteHost string) (meant string) {
	scheme, rest, _ := strings.Cut(url, "://")
	path, isOnSite := strings.CutPrefix(rest, siteHost)
	if !isOnSite || siteHost == "" || path == "" || !isWordChar(path[0]) {
		return ""
	}
	// example.com is no typo for example.co/m.
	label := rest[strings.LastIndexByte(siteHost, '.')+1:] + "/"
	if topDomains[label[:strings.IndexAny(label, "./:?#")]] {
		return ""
	}
	return scheme + "://" + siteHost + "/" + path
}

package feedhtml

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A urlUse says which schemes a URL may have (RFC, "URLs", "Schemes").
type urlUse uint8

const (
	notURL     urlUse = iota
	asResource        // http and https
	asLink            // those, mailto and tel
	asImage           // those of a resource, and data:image/ under maxDataURL
)

// useOf says which attributes hold URLs, and of which kind.
func useOf(t markup.Tag, attribute string) urlUse {
	switch attribute {
	case "href":
		return asLink
	case "src", "srcset":
		if t == markup.Img {
			return asImage
		}
		return asResource
	case "poster", "cite", frameURLAttr, "data-instgrm-permalink", "data-text-post-permalink",
		parkedPrefix + "instgrm-permalink", parkedPrefix + "text-post-permalink":
		return asResource
	}
	return notURL
}

const (
	dataImage  = "data:image/"
	maxDataURL = 50_000 // the RFC's limit in characters, which a data URL must stay under
)

// Policy.LinkSchemes can add none of these.
var (
	scriptSchemes = markup.Set("javascript vbscript livescript mocha ecmascript jscript")
	// These read local data, or wrap another URL.
	localSchemes = markup.Set("data blob file filesystem about view-source jar mhtml res resource chrome content")
)

func isScriptURL(ref string) bool { return scriptSchemes[weburl.Scheme(weburl.Trim(ref))] }

func (p *Policy) allowsScheme(scheme string, use urlUse) bool {
	switch {
	case scheme == "https", scheme == "http":
		return true
	case use != asLink || scheme == "" || scriptSchemes[scheme] || localSchemes[scheme]:
		return false
	}
	return scheme == "mailto" || scheme == "tel" || slices.ContainsFunc(p.LinkSchemes, func(added string) bool {
		return linkScheme(added) == scheme
	})
}

// linkScheme returns the scheme that an entry of Policy.LinkSchemes stands for.
func linkScheme(entry string) string { return markup.Lower(strings.TrimSuffix(entry, ":")) }

// allowsSchemesIn is the gate's test of an attribute that is about to be written on a t.
func (p *Policy) allowsSchemesIn(t markup.Tag, a markup.Attr) bool {
	use := useOf(t, a.Name)
	if use == notURL {
		return true
	}
	allows := func(url string) bool {
		switch {
		case weburl.IsWeb(url), use == asImage && strings.HasPrefix(url, dataImage):
			return true
		case use == asLink:
			return p.allowsScheme(weburl.Scheme(url), use) || p.Footnotes && strings.HasPrefix(url, "#")
		}
		return p.Media != nil && t != markup.Iframe && t != markup.Blockquote && a.Name != "cite" && !isScriptURL(url)
	}
	if a.Name != "srcset" {
		return allows(a.Value)
	}
	for url, _, rest := weburl.NextCandidate(a.Value); url != ""; url, _, rest = weburl.NextCandidate(rest) {
		if !allows(url) {
			return false
		}
	}
	return true
}

func (b Base) parse() weburl.Base { return weburl.ItemBase(clean(b.FeedURL), clean(b.Link)) }

// base parses the item's base on first use. Most bodies have only absolute URLs, and never ask.
func (w *walker) base() weburl.Base {
	if !w.hasParsedBase {
		w.parsedBase, w.hasParsedBase = w.from.parse(), true
	}
	return w.parsedBase
}

// resolve returns the absolute URL that a clean reference stands for. If that is not allowed, it
// returns "" and the rule that refuses it, with the detail for the rule's message.
func (p *Policy) resolve(
	base func() weburl.Base, ref string, use urlUse,
) (href string, refusal *lint.Rule, detail string) {
	host := weburl.CanonicalHost(ref)
	if host != "" && !(weburl.Parts{Host: host}).IsPrivate() {
		return ref, nil, ""
	}
	trimmed := weburl.Trim(ref)
	scheme := weburl.Scheme(trimmed)
	switch {
	case scheme == "data" && use == asImage:
		return p.resolveData(trimmed, strings.Trim(ref, markup.Spaces))
	case scheme != "" && !p.allowsScheme(scheme, use):
		return "", lint.URLScheme, scheme
	}

	href, err := base().Resolve(ref)
	switch {
	case errors.Is(err, weburl.ErrNoBase):
		return "", lint.URLUnresolved, trimmed
	case err != nil:
		return "", lint.URLInvalid, trimmed
	}
	for layer := href; layer != ""; layer = weburl.Wrapped(layer) {
		scheme := weburl.Scheme(layer)
		if scriptSchemes[scheme] || localSchemes[scheme] {
			return "", lint.URLScheme, scheme
		}
		host := weburl.PrivateHost(layer)
		if host != "" && !p.AllowPrivateHosts {
			return "", lint.URLPrivate, host
		}
	}
	return href, nil, ""
}

// absoluteResource returns the canonical form of an allowed web address that needs no base, or "".
func (p *Policy) absoluteResource(ref string) string {
	href, _, _ := p.resolve(Base{}.parse, clean(ref), asResource)
	return href
}

// resolveData does not percent-encode, which could push an allowed URL over the limit.
func (p *Policy) resolveData(href, written string) (string, *lint.Rule, string) {
	switch {
	case len(href) < len(dataImage) || markup.Lower(href[:len(dataImage)]) != dataImage:
		return "", lint.URLScheme, "data"
	case len(written) >= maxDataURL && !p.keepsLargeImage(href) && characters(written) >= maxDataURL:
		return "", lint.DataURLSize, ""
	}
	return strings.Replace(href, href[:len(dataImage)], dataImage, 1), nil, "" // no copy if it is in lower case
}

var rasterTypes = markup.Set("png jpeg jpg gif webp avif")

// keepsLargeImage reports whether p keeps an image's data: URL past the RFC's limit, as the plots of
// notebooks are. One that would crowd the text out of a truncated post is not worth it.
func (p *Policy) keepsLargeImage(href string) bool {
	subtype, _, _ := strings.Cut(href[len(dataImage):], ";")
	hasRoom := p.MaxBytes <= 0 || len(href) <= p.MaxBytes/2
	return p.Repairs && hasRoom && rasterTypes[markup.Lower(subtype)]
}

// characters counts as JavaScript does, which is how other readers will apply the limit.
func characters(s string) (n int) {
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

// vetURL is resolve for a reference that is to be written, at a place in the body. It spends the budget.
func (w *walker) vetURL(ref string, use urlUse, at markup.Range) (string, bool) {
	if w.urlBudget.isSpent() {
		return "", false
	}
	href, refusal, detail := w.policy.resolve(w.base, ref, use)
	w.urlBudget.used += len(href)
	if refusal != nil {
		w.lint.RefusedURL(refusal, ref, detail, at)
	} else if w.lint != nil {
		w.lint.Resolved(weburl.Trim(ref), href, use == asLink, at)
	}
	return href, refusal == nil
}

// URL returns the absolute form of an item's link or enclosure, and reports whether p would allow
// a link to it. It refuses a blank reference, a scheme such as javascript, and a private host.
// The result is a URL, not HTML: escape it like any other.
func (p Policy) URL(ref string, base Base) (string, bool) {
	ref = clean(ref)
	if weburl.Trim(ref) == "" {
		return "", false
	}
	href, refusal, _ := p.resolve(base.parse, ref, asLink)
	return href, refusal == nil
}

func vetCite(w *walker, a attribute) (string, bool) {
	if markup.IsBlank(a.value) {
		return "", false
	}
	return w.vetURL(a.value, asResource, a.Range)
}

// RFC, "Links": every link opens in a new tab, which learns nothing of the reader.
const (
	linkTarget = "_blank"
	linkRel    = "noopener noreferrer"
)

func vetHref(w *walker, a attribute) (string, bool) {
	if href, ok := w.vetURL(a.value, asLink, a.Range); ok {
		return w.rewriteLink(href)
	}
	return "", false
}

// rewriteLink passes an allowed URL through Policy.Link, whose answer is vetted with no base.
func (w *walker) rewriteLink(href string) (string, bool) {
	if w.policy.Link == nil {
		return href, true
	}
	return w.policy.URL(w.policy.Link(href), Base{})
}

// outbound adds what a link that leaves the post has.
func (w *walker) outbound(attrs []markup.Attr) []markup.Attr {
	if !w.policy.SameTab {
		attrs = append(attrs, markup.Attr{Name: "target", Value: linkTarget})
	}
	return append(attrs, markup.Attr{Name: "rel", Value: linkRel})
}

func (w *walker) keepLink(el *element.Element) {
	if w.policy.Footnotes && w.keepFootnoteLink(el) {
		return
	}
	attrs := w.vetAttrs(el, markup.A)
	href := findAttr(attrs, "href")
	switch {
	case href == nil && el.Has("href"):
		w.replaceWithSpan()
	case href == nil:
		w.open(el, markup.A, attrs) // a place to jump to
	case w.open(el, markup.A, w.outbound(attrs)):
		w.out.fillIfEmpty(cleanLine(el.Fallback))
		w.noteLink(href.Value)
	}
}

package feedhtml

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A urlUse says which schemes a URL may have (RFC, "URLs", "Schemes").
type urlUse uint8

const (
	asResource urlUse = iota // http and https
	asLink                   // those, mailto and tel
	asImage                  // those of a resource, and data:image/ under maxDataURL
)

// maxDataURL is the RFC's limit in characters, which a data URL must stay under.
const maxDataURL = 50_000

// Policy.LinkSchemes cannot add these: they run script, or wrap a URL that may, or read local data.
var forbiddenSchemes = setOf("javascript vbscript livescript mocha ecmascript jscript data blob file filesystem about view-source jar")

// vetURL returns the absolute URL that a clean reference stands for, if it is allowed.
func (w *walker) vetURL(ref string, use urlUse, at markup.Range) (string, bool) {
	if host := weburl.CanonicalHost(ref); host != "" && !(weburl.Parts{Host: host}).IsPrivate() {
		return ref, true
	}
	trimmed := weburl.Trim(ref)
	switch scheme := weburl.Scheme(trimmed); {
	case scheme == "data" && use == asImage:
		return w.vetDataURL(trimmed, strings.Trim(ref, markup.Spaces), at)
	case !w.policy.allowsScheme(scheme, use):
		w.report(lint.URLScheme, at, scheme)
		return "", false
	case w.overspent():
		return "", false
	}

	href, err := w.base.Resolve(ref)
	switch {
	case errors.Is(err, weburl.ErrNoBase):
		w.report(lint.URLUnresolved, at, trimmed)
	case err != nil:
		w.report(lint.URLInvalid, at, trimmed)
	case weburl.IsWeb(href) && !w.policy.AllowPrivateHosts && weburl.Split(href).IsPrivate():
		w.report(lint.URLPrivate, at, weburl.Split(href).Host)
	default:
		if w.audit != nil {
			w.adviseURL(trimmed, href, use, at)
		}
		return href, true
	}
	return "", false
}

func (p *Policy) allowsScheme(scheme string, use urlUse) bool {
	switch {
	case scheme == "https", scheme == "http", scheme == "":
		return true
	case use != asLink || forbiddenSchemes[scheme]:
		return false
	}
	return scheme == "mailto" || scheme == "tel" || slices.ContainsFunc(p.LinkSchemes, func(added string) bool {
		return markup.Lower(strings.TrimSuffix(added, ":")) == scheme
	})
}

// vetDataURL does not percent-encode, which could push an allowed URL over the limit.
func (w *walker) vetDataURL(href, written string, at markup.Range) (string, bool) {
	const prefix = "data:image/"
	if len(href) < len(prefix) || markup.Lower(href[:len(prefix)]) != prefix {
		w.report(lint.URLScheme, at, "data")
		return "", false
	}
	if len(written) >= maxDataURL && characters(written) >= maxDataURL {
		w.report(lint.DataURLSize, at)
		return "", false
	}
	return prefix + href[len(prefix):], true
}

// characters counts as JavaScript does, which is how other readers will apply the limit.
func characters(s string) (n int) {
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

func citeURL(w *walker, a attribute) (string, bool) {
	if markup.IsBlank(a.value) {
		return "", false
	}
	return w.vetURL(a.value, asResource, a.Range)
}

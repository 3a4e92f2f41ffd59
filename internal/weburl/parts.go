package weburl

import (
	"net/url"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Parts are the pieces of a canonical web address. Each keeps its delimiter, as in ":8080",
// "?a=1" and "#top", so that an empty query differs from none.
type Parts struct{ Scheme, Host, Port, Path, Query, Fragment string }

// Split takes apart a URL that Resolve returned. It gives the zero Parts unless it is http or https.
func Split(href string) (p Parts) {
	if !IsWeb(href) {
		return p
	}
	var rest string
	p.Scheme, rest, _ = strings.Cut(href, "://")
	rest, p.Query, p.Fragment = splitTail(rest)
	p.Host, p.Path = cutBefore(rest, '/')
	colon := strings.LastIndexByte(p.Host, ':')
	if colon >= 0 && !strings.HasSuffix(p.Host, "]") {
		p.Host, p.Port = p.Host[:colon], p.Host[colon:]
	}
	return p
}

// Parse takes apart a URL as it was written. It gives the zero Parts unless it is a web
// address that needs no base.
func Parse(ref string) Parts {
	href, _ := Base{}.Resolve(ref)
	return Split(href)
}

func cutBefore(s string, c byte) (before, rest string) {
	i := strings.IndexByte(s, c)
	if i >= 0 {
		return s[:i], s[i:]
	}
	return s, ""
}

func (p Parts) String() string {
	if p.Scheme == "" {
		return ""
	}
	return p.Scheme + "://" + p.Host + p.Port + p.Path + p.Query + p.Fragment
}

// On reports whether the host is one of the domains, or under one.
func (p Parts) On(domains ...string) bool {
	host := strings.TrimSuffix(p.Host, ".")
	for _, domain := range domains {
		sub, ok := strings.CutSuffix(host, domain)
		if ok && (sub == "" || sub[len(sub)-1] == '.') {
			return true
		}
	}
	return false
}

// Param returns the decoded value of the first query parameter with the given name, or "".
func (p Parts) Param(name string) string {
	for pair := range strings.SplitSeq(strings.TrimPrefix(p.Query, "?"), "&") {
		key, value, _ := strings.Cut(pair, "=")
		if key == name {
			return Unescape(value)
		}
	}
	return ""
}

// DropParams removes the query parameters whose lower-case names match, and leaves the rest as it was.
func (p *Parts) DropParams(match func(name string) bool) {
	if p.Query == "" {
		return
	}
	var kept strings.Builder
	kept.Grow(len(p.Query))
	separator := "?"
	for pair := range strings.SplitSeq(p.Query[1:], "&") {
		name, _, _ := strings.Cut(pair, "=")
		if !match(markup.Lower(Unescape(name))) {
			kept.WriteString(separator)
			kept.WriteString(pair)
			separator = "&"
		}
	}
	p.Query = kept.String()
}

// SetParam puts a parameter at the end of the query, in place of any with that lower-case name.
func (p *Parts) SetParam(name, value string) {
	p.DropParams(func(other string) bool { return other == name })
	separator := "&"
	if len(p.Query) <= 1 {
		p.Query, separator = "", "?"
	}
	p.Query += separator + name + "=" + url.QueryEscape(value)
}

// Unescape decodes percent signs. Where one is stray, it returns s as it is.
func Unescape(s string) string {
	if decoded, err := url.PathUnescape(s); err == nil {
		return decoded
	}
	return s
}

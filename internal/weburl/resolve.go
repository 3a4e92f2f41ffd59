// Package weburl parses and resolves URLs as browsers do (WHATWG URL Standard).
// It knows no policy, but it never keeps credentials, and it reads //host as https.
package weburl

import (
	"errors"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// These bound what is given to the library, whose time is quadratic.
const (
	maxHost  = 1024 // DNS stops at 253 characters
	maxOther = 2048 // a URL with a host, but not of the web, such as ftp
)

// The reasons for which a reference has no URL.
var (
	ErrInvalid = errors.New("not a valid URL")
	ErrNoBase  = errors.New("a relative URL with nothing to resolve it against")
)

// A Base is what relative references are resolved against. The zero Base resolves none.
type Base struct {
	href      string
	parts     Parts
	directory string // its path, up to the last slash
}

// NewBase resolves each reference against the one before, and returns the last web address
// that this gives.
func NewBase(refs ...string) Base {
	var b Base
	for _, ref := range refs {
		ref = Trim(ref)
		if ref == "" {
			continue
		}
		href, err := b.Resolve(ref)
		if err == nil && IsWeb(href) {
			b = baseAt(href)
		}
	}
	return b
}

// ItemBase returns the base of a feed's item: its link, or else the feed's URL. The query of the feed's
// URL may hold a subscriber's token, so the base never has it, even if the link repeats that URL.
func ItemBase(feedURL, link string) Base {
	b := NewBase(feedURL, link)
	if b.parts.Query != "" && b.href == NewBase(feedURL).href {
		return baseAt(strings.TrimSuffix(b.href, b.parts.Query))
	}
	return b
}

// baseAt returns the base at a canonical web address.
func baseAt(href string) Base {
	href, _ = cutBefore(href, '#')
	parts := Split(href)
	return Base{href: href, parts: parts, directory: parts.Path[:strings.LastIndexByte(parts.Path, '/')+1]}
}

// String returns the base's URL without its fragment, or "".
func (b Base) String() string { return b.href }

// Resolve returns the absolute URL that ref stands for, in canonical form.
func (b Base) Resolve(ref string) (string, error) {
	if isCanonical(ref) {
		return ref, nil
	}
	ref = strings.TrimFunc(ref, isPadding)
	if strings.HasPrefix(ref, "//") {
		ref = "https:" + ref
	}
	ref = Trim(ref)
	scheme, rest := Scheme(ref), ref
	if scheme != "" {
		rest = ref[len(scheme)+1:]
	}
	afterSlashes := strings.TrimLeft(rest, `/\`)
	switch {
	case scheme != "" && scheme != "http" && scheme != "https":
		return parseOther(scheme, rest)
	case scheme != "" && (scheme != b.parts.Scheme || len(rest)-len(afterSlashes) >= 2):
		return parseWeb(scheme, afterSlashes)
	case b.parts.Scheme == "":
		return "", ErrNoBase
	case len(rest)-len(afterSlashes) >= 2:
		return parseWeb(b.parts.Scheme, afterSlashes)
	}
	return b.join(rest), nil
}

// join resolves a reference that has neither scheme nor host.
func (b Base) join(ref string) string {
	path, query, fragment := splitTail(ref)
	switch {
	case path == "" && query == "":
		path, query = b.parts.Path, b.parts.Query
	case path == "":
		path = b.parts.Path
	case path[0] == '/' || path[0] == '\\':
		path = cleanPath("/", path[1:])
	default:
		path = cleanPath(b.directory, path)
	}
	origin := b.href[:len(b.href)-len(b.parts.Path)-len(b.parts.Query)]
	return origin + path + encode(query, inQuery) + encode(fragment, inFragment)
}

// parseWeb parses what follows the slashes. The library gets only the host and the port:
// it takes quadratic time over credentials and over a long path.
func parseWeb(scheme, rest string) (string, error) {
	end := indexOrEnd(rest, `/\?#`)
	host := rest[strings.LastIndexByte(rest[:end], '@')+1 : end]
	if host == "" || len(host) > maxHost {
		return "", ErrInvalid
	}
	root := scheme + "://" + markup.Lower(host) + "/"
	if !isCanonical(root) {
		var err error
		if root, err = parse(root); err != nil {
			return "", err
		}
	}
	path, query, fragment := splitTail(rest[end:])
	path = cleanPath("/", path[min(1, len(path)):])
	return root[:len(root)-1] + path + encode(query, inQuery) + encode(fragment, inFragment), nil
}

// parseOther parses a URL of another scheme, such as mailto.
func parseOther(scheme, rest string) (string, error) {
	path, query, fragment := splitTail(rest)
	if !strings.HasPrefix(path, "/") && !isSpecial(scheme) {
		tail := encode(path, inOpaquePath) + encode(query, inOpaqueQuery) + encode(fragment, inFragment)
		return scheme + ":" + tail, nil
	}
	if len(rest) > maxOther {
		return "", ErrInvalid
	}
	authority, ok := strings.CutPrefix(rest, "//")
	if ok && scheme != "file" {
		end := indexOrEnd(authority, "/?#")
		if isSpecial(scheme) {
			end = indexOrEnd(authority, `/\?#`)
		}
		// The credentials go. Their @ stays, so that the library still asks for a host.
		rest = "//" + authority[max(strings.LastIndexByte(authority[:end], '@'), 0):]
	}
	return parse(scheme + ":" + rest)
}

func isSpecial(scheme string) bool {
	return scheme == "ftp" || scheme == "file" || scheme == "ws" || scheme == "wss"
}

func parse(ref string) (string, error) {
	u, err := whatwg.Parse(ref)
	if err != nil {
		return "", ErrInvalid
	}
	u.SetUsername("")
	u.SetPassword("")
	return u.Href(false), nil
}

// Trim removes the white space that a browser ignores: around a URL, and tabs and line ends in it.
func Trim(ref string) string {
	ref = strings.TrimFunc(ref, isPadding)
	if strings.IndexByte(ref, '\n') < 0 && strings.IndexByte(ref, '\t') < 0 && strings.IndexByte(ref, '\r') < 0 {
		return ref
	}
	return lineBreaks.Replace(ref)
}

var lineBreaks = strings.NewReplacer("\t", "", "\n", "", "\r", "")

func isPadding(r rune) bool { return r <= ' ' }

// Scheme returns the scheme of a trimmed reference in lower case, or "" if it has none.
func Scheme(ref string) string {
	for i := range len(ref) {
		c := ref[i]
		switch {
		case 'a' <= c|0x20 && c|0x20 <= 'z':
		case i > 0 && ('0' <= c && c <= '9' || c == '+' || c == '-' || c == '.'):
		case c == ':':
			return markup.Lower(ref[:i])
		default:
			return ""
		}
	}
	return ""
}

// IsRelative reports whether a trimmed reference needs a base.
func IsRelative(ref string) bool { return Scheme(ref) == "" && !strings.HasPrefix(ref, "//") }

// IsWeb reports whether a canonical URL is http or https.
func IsWeb(href string) bool {
	return strings.HasPrefix(href, "https://") || strings.HasPrefix(href, "http://")
}

func indexOrEnd(s, chars string) int {
	i := strings.IndexAny(s, chars)
	if i >= 0 {
		return i
	}
	return len(s)
}

package weburl

import "strings"

// The fast path. It accepts only what the full parser would return unchanged, which is
// nearly every URL in a feed, and it may refuse anything.

func isCanonical(href string) bool { return CanonicalHost(href) != "" }

// CanonicalHost returns the host of a web address that plainly needs no parsing, and "" otherwise.
func CanonicalHost(href string) string {
	host, ok := strings.CutPrefix(href, "https://")
	if !ok {
		if host, ok = strings.CutPrefix(href, "http://"); !ok {
			return ""
		}
	}
	for label := host; ; {
		rest := skip(label, inHost)
		if rest == "" || len(rest) == len(label) || strings.HasPrefix(label, "xn--") || len(host)-len(rest) > maxHost {
			return ""
		}
		if rest[0] != '.' {
			// A last label that begins with a digit may make the host an IPv4 address.
			if rest[0] != '/' || label[0] < 'a' || !isCanonicalTail(rest) {
				return ""
			}
			return host[:len(host)-len(rest)]
		}
		label = rest[1:]
	}
}

// isCanonicalTail checks a path, with its query and fragment.
func isCanonicalTail(s string) bool {
	for s != "" && s[0] == '/' {
		rest := skip(s[1:], inSegment)
		if dots(s[1:len(s)-len(rest)]) > 0 {
			return false
		}
		s = rest
	}
	if s != "" && s[0] == '?' {
		s = skip(s, inQuery)
	}
	if s != "" && s[0] == '#' {
		s = skip(s, inFragment)
	}
	return s == ""
}

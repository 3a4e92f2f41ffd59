package weburl

import "strings"

// The fast path. It accepts only what the full parser would return unchanged, which is
// nearly every URL in a feed, and it may refuse anything.

const (
	inHost uint8 = 1 << iota
	inPath
	inQuery
	inFragment
)

// verbatim says in which parts of a URL a byte stands for itself and ends nothing.
var verbatim = func() (table [256]uint8) {
	for c := byte('!'); c <= '~'; c++ {
		for part, except := range map[uint8]string{inPath: "\"#<>?`{}^|\\/", inQuery: "\"#<>'", inFragment: "\"<>`"} {
			if strings.IndexByte(except, c) < 0 {
				table[c] |= part
			}
		}
	}
	for _, c := range "abcdefghijklmnopqrstuvwxyz0123456789-_" {
		table[c] |= inHost
	}
	return table
}()

func skip(s string, part uint8) string {
	i := 0
	for i < len(s) && verbatim[s[i]]&part != 0 {
		i++
	}
	return s[i:]
}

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

// isCanonicalTail checks a path, query and fragment, any of which may be missing.
func isCanonicalTail(s string) bool {
	for {
		if s != "" && (s[0] == '.' || s[0] == '%' && len(s) > 2 && s[1] == '2' && s[2]|0x20 == 'e') {
			return false // perhaps a dot segment
		}
		if s = skip(s, inPath); s == "" || s[0] != '/' {
			break
		}
		s = s[1:]
	}
	if s != "" && s[0] == '?' {
		s = skip(s, inQuery)
	}
	if s != "" && s[0] == '#' {
		s = skip(s, inFragment)
	}
	return s == ""
}

package weburl

import "strings"

// What follows the host: path, query and fragment.

const (
	inHost uint8 = 1 << iota
	inSegment
	inQuery
	inFragment
	inOpaquePath
	inOpaqueQuery
)

// verbatim says in which parts of a URL a byte stands for itself. These are the complements
// of the standard's percent-encode sets.
var verbatim = func() (table [256]uint8) {
	except := map[uint8]string{
		inSegment: " \"#<>?`{}\\/", inQuery: " \"#<>'", inFragment: " \"<>`", inOpaquePath: "", inOpaqueQuery: " \"#<>",
	}
	for part, chars := range except {
		for c := byte(' '); c <= '~'; c++ {
			if strings.IndexByte(chars, c) < 0 {
				table[c] |= part
			}
		}
	}
	for _, c := range "abcdefghijklmnopqrstuvwxyz0123456789-_" {
		table[c] |= inHost
	}
	return table
}()

// skip returns s from its first byte that is not verbatim in a part.
func skip(s string, part uint8) string {
	i := 0
	for i < len(s) && verbatim[s[i]]&part != 0 {
		i++
	}
	return s[i:]
}

func splitTail(s string) (path, query, fragment string) {
	s, fragment = cutBefore(s, '#')
	path, query = cutBefore(s, '?')
	return path, query, fragment
}

func encode(s string, part uint8) string {
	if skip(s, part) == "" {
		return s
	}
	return string(appendEncoded(nil, s, part))
}

// Escape percent-encodes the given ASCII characters in s, and no others.
func Escape(s, chars string) string {
	if !strings.ContainsAny(s, chars) {
		return s
	}
	var escaped [256]bool
	for i := range len(chars) {
		escaped[chars[i]] = true
	}
	return string(appendEscaped(make([]byte, 0, len(s)+len(s)/4), s, func(c byte) bool { return !escaped[c] }))
}

func appendEncoded(buf []byte, s string, part uint8) []byte {
	return appendEscaped(buf, s, func(c byte) bool { return verbatim[c]&part != 0 })
}

func appendEscaped(buf []byte, s string, stays func(byte) bool) []byte {
	const hex = "0123456789ABCDEF"
	for i := range len(s) {
		c := s[i]
		if stays(c) {
			buf = append(buf, c)
		} else {
			buf = append(buf, '%', hex[c>>4], hex[c&15])
		}
	}
	return buf
}

// cleanPath adds a relative path to a canonical directory, which ends in a slash.
func cleanPath(directory, relative string) string {
	path := append(make([]byte, 0, len(directory)+len(relative)), directory...)
	for more := true; more; {
		end := indexOrEnd(relative, `/\`)
		segment := relative[:end]
		more, relative = end < len(relative), relative[min(end+1, len(relative)):]
		switch dots(segment) {
		case 0:
			path = appendEncoded(path, segment, inSegment)
			if more {
				path = append(path, '/')
			}
		case 2:
			for path = path[:max(len(path)-1, 1)]; path[len(path)-1] != '/'; {
				path = path[:len(path)-1]
			}
		}
	}
	return string(path)
}

// dots returns 1 for the segment "." and 2 for "..", in any spelling, and 0 for any other.
func dots(segment string) (n int) {
	for ; segment != "" && n < 2; n++ {
		switch {
		case segment[0] == '.':
			segment = segment[1:]
		case strings.HasPrefix(segment, "%2e"), strings.HasPrefix(segment, "%2E"):
			segment = segment[3:]
		default:
			return 0
		}
	}
	if segment != "" {
		return 0
	}
	return n
}

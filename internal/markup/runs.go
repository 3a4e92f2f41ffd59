package markup

import "math/bits"

// Most bytes of a post need nothing done to them. These functions pass over them eight at a time.
// Their tests set the top bit of the first byte that matches, and perhaps those of later bytes.

const (
	ones    = 0x0101010101010101
	topBits = ones * 0x80
)

// load8 returns eight bytes of s as one number, in a single load.
func load8(s string, at int) uint64 {
	s = s[at : at+8]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// equal tests for the ASCII character c: only zero gains the top bit by losing one. Bytes beyond ASCII may match too.
func equal(x uint64, c byte) uint64 { return (x ^ ones*uint64(c)) - ones }

// unprintable tests for a byte that is not from space to tilde. One below that range gains
// the top bit by the subtraction, and one above by the addition.
func unprintable(x uint64) uint64 { return (x - ones*' ') | (x + ones) | x }

// IsPlain reports whether s is printable ASCII and line feeds, without an ampersand:
// text that needs neither decoding nor cleaning.
func IsPlain(s string) bool {
	n := 0
	for n <= len(s)-8 {
		x := load8(s, n)
		others := (unprintable(x) | equal(x, '&')) & topBits
		if others == 0 {
			n += 8
			continue
		}
		n += bits.TrailingZeros64(others) / 8
		if s[n] != '\n' {
			return false
		}
		n++
	}
	if len(s) >= 8 {
		x := load8(s, len(s)-8) // these overlap the eight before
		if (unprintable(x)|equal(x, '&'))&topBits == 0 {
			return true
		}
	}
	for _, c := range []byte(s[n:]) {
		if c < ' ' && c != '\n' || c > '~' || c == '&' {
			return false
		}
	}
	return true
}

// PrintableRun returns how many bytes at the start of s are from space to tilde.
func PrintableRun(s string) (n int) {
	for ; n <= len(s)-8; n += 8 {
		others := unprintable(load8(s, n)) & topBits
		if others != 0 {
			return n + bits.TrailingZeros64(others)/8
		}
	}
	for n < len(s) && ' ' <= s[n] && s[n] <= '~' {
		n++
	}
	return n
}

// escapable tests for the five bytes that have an escape. < and > differ in one bit, as do " and &.
func escapable(x uint64) uint64 {
	return (equal(x|ones*2, '>') | equal(x|ones*4, '&') | equal(x, '\f')) &^ x & topBits
}

// verbatimRun returns how many bytes at the start of s have no escape.
func verbatimRun(s string) (n int) {
	for ; n <= len(s)-8; n += 8 {
		found := escapable(load8(s, n))
		if found != 0 {
			return n + bits.TrailingZeros64(found)/8
		}
	}
	if len(s) >= 8 { // the last eight overlap those before
		return len(s) - 8 + bits.TrailingZeros64(escapable(load8(s, len(s)-8)))/8
	}
	for n < len(s) && escapes[s[n]] == "" {
		n++
	}
	return n
}

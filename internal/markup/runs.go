package markup

import "math/bits"

// Most bytes of a post need nothing done to them. These functions pass over them eight at a time.

const ones = 0x0101010101010101

// load8 returns the first eight bytes of s as one number, in a single load.
func load8(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// zeros sets the top bit of the first byte of x that is zero, and perhaps of later ones.
func zeros(x uint64) uint64 { return (x - ones) &^ x & (ones * 0x80) }

// IsPlain reports whether s is printable ASCII and line feeds, without an ampersand:
// text that needs neither decoding nor cleaning.
func IsPlain(s string) bool {
	n := 0
	for len(s) >= 8 && n < len(s) {
		at := min(n, len(s)-8) // the last eight overlap those before
		x := load8(s[at:])
		others := unprintable(x) | zeros(x^ones*'&')
		if others == 0 {
			n = at + 8
			continue
		}
		at += bits.TrailingZeros64(others) / 8
		if s[at] != '\n' {
			return false
		}
		if at < n {
			break
		}
		n = at + 1
	}
	for _, c := range []byte(s[n:]) {
		if c < ' ' && c != '\n' || c > '~' || c == '&' {
			return false
		}
	}
	return true
}

// unprintable sets the top bit of the first byte of x that is not from space to tilde. One below
// that range gains it by the subtraction, and one above by the addition.
func unprintable(x uint64) uint64 { return ((x - ones*' ') | (x + ones) | x) & (ones * 0x80) }

// PrintableRun returns how many bytes at the start of s are from space to tilde.
func PrintableRun(s string) (n int) {
	for ; len(s)-n >= 8; n += 8 {
		others := unprintable(load8(s[n:]))
		if others != 0 {
			return n + bits.TrailingZeros64(others)/8
		}
	}
	for n < len(s) && ' ' <= s[n] && s[n] <= '~' {
		n++
	}
	return n
}

// verbatimRun returns how many bytes at the start of s have no escape. It tests eight at once:
// < and > differ in one bit, as do " and &, so three tests for a zero byte find all five.
func verbatimRun(s string) (n int) {
	for ; len(s) >= 8 && n < len(s); n += 8 {
		n = min(n, len(s)-8) // the last eight overlap those before
		x := load8(s[n:])
		found := zeros((x|ones*2)^ones*'>') | zeros((x|ones*4)^ones*'&') | zeros(x^ones*'\f')
		if found != 0 {
			return n + bits.TrailingZeros64(found)/8
		}
	}
	for n < len(s) && escapes[s[n]] == "" {
		n++
	}
	return n
}

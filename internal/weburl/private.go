package weburl

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// The RFC names localhost, .local and the first three ranges. The rest come from the WICG's
// Local Network Access, or are names that only private resolvers answer.
var (
	privateTLDs = []string{"localhost", "local", "localdomain", "internal", "lan", "home", "corp", "mail"}

	privateRanges = prefixes(`10.0.0.0/8 172.16.0.0/12 192.168.0.0/16
		127.0.0.0/8 0.0.0.0/8 169.254.0.0/16 100.64.0.0/10 198.18.0.0/15
		fc00::/7 fe80::/10 fec0::/10 2001:db8::/32 3fff::/20`)

	// These carry an IPv4 address in their last four bytes, and are judged by it.
	// ::1 and :: are among them, as 0.0.0.1 and 0.0.0.0.
	wrapsIPv4 = prefixes("::/96 ::ffff:0:0/96 64:ff9b::/96")
)

func prefixes(list string) (all []netip.Prefix) {
	for prefix := range strings.FieldsSeq(list) {
		all = append(all, netip.MustParsePrefix(prefix))
	}
	return all
}

func inAny(ranges []netip.Prefix, ip netip.Addr) bool {
	return slices.ContainsFunc(ranges, func(r netip.Prefix) bool { return r.Contains(ip) })
}

// IsPrivate reports whether the host is on the user's own machine or network. It needs no
// decoding: in a canonical URL, an address has only one spelling.
func (p Parts) IsPrivate() bool {
	p.Host = strings.TrimRight(p.Host, ".")
	dot := strings.LastIndexByte(p.Host, '.')
	tld := p.Host[dot+1:]
	if strings.HasPrefix(p.Host, "[") || isNumber(tld) {
		ip, err := netip.ParseAddr(strings.Trim(p.Host, "[]"))
		if inAny(wrapsIPv4, ip) {
			ip = netip.AddrFrom4([4]byte(ip.AsSlice()[12:]))
		}
		return err != nil || inAny(privateRanges, ip)
	}
	return dot <= 0 || slices.Contains(privateTLDs, tld) || tld == "arpa" && p.On("home.arpa")
}

func isNumber(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

// networkSchemes are those whose URLs always name a machine. In an app's scheme, a word without a
// dot is a command, as in obsidian://open.
var networkSchemes = markup.Set(`ftp ftps sftp tftp ws wss ssh telnet smb cifs nfs afp dav davs webdav
	gopher gemini spartan finger irc ircs irc6 rtsp rtsps rtmp rtmps mms git svn rsync vnc rdp
	ldap ldaps ipp ipps news nntp webcal webcals feed itpc pcast podcast`)

// phoneSchemes have a number where others have a host. Authors do write tel://911.
var phoneSchemes = markup.Set("tel sms callto facetime")

// PrivateHost returns the host of a canonical URL of any scheme if it is private, and "" otherwise.
func PrivateHost(href string) string {
	u := Split(href)
	if !IsWeb(href) {
		u = machineOf(href)
	}
	if u.IsPrivate() {
		return u.Host
	}
	return ""
}

// machineOf returns the host that a URL which is not of the web names, if it names a machine.
// The app that opens it may read the host as a browser does, in any spelling.
func machineOf(href string) Parts {
	scheme, rest, _ := strings.Cut(href, ":")
	scheme = markup.Lower(scheme[strings.LastIndexByte(scheme, '+')+1:]) // svn+ssh is ssh
	authority := strings.TrimLeft(rest, `/\`)
	if len(rest)-len(authority) < 2 || phoneSchemes[scheme] {
		return Parts{}
	}
	u := Parse("https://" + authority[:indexOrEnd(authority, "/?#")])
	isWord := !strings.ContainsAny(u.Host, ".[") && u.Host != "localhost"
	if isWord && !networkSchemes[scheme] {
		return Parts{}
	}
	return u
}

// Wrapped returns the URL that stands inside another, as in feed:https://example.org/, or "".
// A web address comes in canonical form, and wraps nothing.
func Wrapped(href string) string {
	if IsWeb(href) {
		return ""
	}
	_, inner, _ := strings.Cut(href, ":")
	inner = strings.TrimLeft(inner, " ")
	switch Scheme(inner) {
	case "":
		return ""
	case "http", "https":
		return Parse(inner).String()
	}
	return inner
}

package weburl

import (
	"net/netip"
	"slices"
	"strings"
	"testing"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

// The fast path and the tables of what to encode must agree with the library on every character.
func TestEveryCharacterInEveryPart(t *testing.T) {
	for template := range strings.FieldsSeq(`…https://a.example/ ht…tp://a.example/ https:…/a.example/ https://…a.example/ https://a…b.example/
		https://a.example…/ https://a.example…b.example/ https://a.…/ https://1.2.3.…/ https://a.0x…/ https://a.example:…/ https://xn--….example/
		https://a.example/… https://a.example/a/.…/b https://a.example/a/%2…/b https://a.example/a/.%2…/b https://a.example/a/..…b
		https://a.example/?… https://a.example/#…a …/a.example/ /…a.example/ …a ?…a #…a mailto:a…b mailto:a?…b mailto:a#…b
		ftp://a…b@c.example/ wss://a…b@c.example/ x://a…b@c.example/ x…y:a`) {
		for c := rune(0); c <= 0x80; c++ {
			ref := strings.Replace(template, "…", string(c), 1)
			base := NewBase(testBase)
			got, _ := base.Resolve(ref)
			want := ""
			if u, err := whatwg.ParseRef(testBase, ref); err == nil {
				u.SetUsername("")
				u.SetPassword("")
				want = u.Href(false)
			}
			if got != want {
				t.Errorf("%q gives %q, want %q", ref, got, want)
			}
			if host := CanonicalHost(ref); host != "" && host != Split(want).Host {
				t.Errorf("%q has the host %q", ref, host)
			}
		}
	}
}

// The first and the last address of every /16 are tried, in each form that can carry them.
func TestExactlyTheseAddressesArePrivate(t *testing.T) {
	for n := range 1 << 16 {
		a, b := byte(n>>8), byte(n)
		want := a == 0 || a == 10 || a == 127 || a == 100 && b>>6 == 1 || a == 169 && b == 254 ||
			a == 172 && b>>4 == 1 || a == 192 && b == 168 || a == 198 && b>>1 == 9
		for _, rest := range []byte{0, 255} {
			ip := netip.AddrFrom4([4]byte{a, b, rest, rest}).String()
			for _, host := range []string{ip, "[::" + ip + "]", "[::ffff:" + ip + "]", "[64:ff9b::" + ip + "]"} {
				if (Parts{Host: host}).IsPrivate() != want {
					t.Fatalf("%s is private: %v", host, !want)
				}
			}
		}
		host := "[" + netip.AddrFrom16([16]byte{a, b, 2: 0x0f, 15: 1}).String() + "]"
		if want := n>>9 == 0xfc00>>9 || 0xfe80 <= n && n <= 0xfeff || n == 0x3fff; (Parts{Host: host}).IsPrivate() != want {
			t.Fatalf("%s is private: %v", host, !want)
		}
	}
}

func TestEveryNetworkSchemeNamesAMachine(t *testing.T) {
	for scheme := range strings.FieldsSeq(`http https ftp ftps sftp tftp ws wss ssh telnet smb cifs nfs afp dav davs webdav gopher gemini spartan finger
		irc ircs irc6 rtsp rtsps rtmp rtmps mms git svn rsync vnc rdp ldap ldaps ipp ipps news nntp webcal webcals feed itpc pcast podcast a+b+ssh`) {
		if PrivateHost(scheme+"://nas/") != "nas" || PrivateHost(scheme+"://example.org/") != "" {
			t.Errorf("%s does not name a machine", scheme)
		}
	}
	for want, rests := range map[bool]string{
		true:  `//localhost //LOCALHOST:1 //a.lan?a //a.lan#a //a.lan. ///10.0.0.1/ \\10.0.0.1\a //2130706433 //[::1] //%31%30.0.0.1 //u@10.0.0.1`,
		false: `//open //example.org/a.lan //example.org?@a.lan a.lan /a.lan`,
	} {
		for rest := range strings.FieldsSeq(rests) {
			for _, scheme := range []string{"app", "mailto", "sip", "xmpp"} {
				if got := PrivateHost(scheme + ":" + rest); (got != "") != want {
					t.Errorf("%s:%s has the private host %q", scheme, rest, got)
				}
			}
		}
	}
	if len(phoneSchemes) != 4 {
		t.Errorf("these schemes escape the test for private hosts: %v", phoneSchemes)
	}
}

func TestTheLibraryGetsNothingLong(t *testing.T) {
	for _, c := range []struct {
		start, end string
		longest    int
	}{{"https://", ".example/", 1024 - len(".example")}, {"HTTPS://", ".example", 1024 - len(".example")}, {"x://h/", "", 2048 - len("//h/")}, {"ftp:", "", 2048}} {
		for length, want := range map[int]bool{c.longest: true, c.longest + 1: false} {
			if _, err := new(Base).Resolve(c.start + strings.Repeat("a", length) + c.end); (err == nil) != want {
				t.Errorf("%s with %d letters gives the error %v", c.start, length, err)
			}
		}
	}
}

func TestTheCharactersOfAWildcard(t *testing.T) {
	const code = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"
	for _, c := range []struct{ pattern, start, want string }{
		{"#/end", "/1", "0123456789"}, {"$/end", "/a", "-" + code}, {"@/end", "/@", "-." + code}, {"@/end", "/", "@"}, {"a/end", "/", "a"}, {"a/end", "/a", ""},
	} {
		got := ""
		for char := '!'; char <= '~'; char++ {
			if (Parts{Path: c.start + string(char) + "/end"}).Fits(c.pattern) {
				got += string(char)
			}
		}
		if got != c.want {
			t.Errorf("for %s, %s may go on with %s", c.pattern, c.start, got)
		}
	}
	if (Parts{Path: "/a/"}).Fits("a/#", "a/$", "a/@", "a/*", "a/b") {
		t.Error("a missing segment fits")
	}
}

func TestAnyURLStaysOneCandidate(t *testing.T) {
	for _, url := range []string{"a b", "a\tb", "a\nb", "a\fb", "a\rb", "a,b", ",a", ",,a", "a,", "a,,", ",", "a 1x, b"} {
		one := AsOneCandidate(url)
		if ref, descriptors, rest := NextCandidate(one + " 2x, b"); !slices.Equal([]string{Unescape(ref), descriptors, rest}, []string{url, "2x", ", b"}) {
			t.Errorf("%q becomes %q", url, one)
		}
	}
}

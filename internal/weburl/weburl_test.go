package weburl

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

const testBase = "https://example.org/a/b/c?q"

// FuzzResolve compares the fast path, and the parts that we parse ourselves, with whatwg-url.
func FuzzResolve(f *testing.F) {
	for _, seed := range []string{
		"https://a-b.example/c/d.png?e=f&g#h", "http://1.2.3.0x4/", "https://xn--a.example/", "HTTPS://É.example:443", "https://a_b.1a/",
		"", "#", "?", "..", "../../../x/.", "/%2E%2e/a/...", `\a\..\b`, "a b/é?'é'#`é`", "https:d", "http:d", "https:/d", `/\u:p@h.example`,
		"mailto:a b@é?x='y' #z", "tel:+1", "x://u@h/a/../b", "ftp:h", " \t/a\n^|{}\x7f ", "https://[::FFFF:1.2.3.4]:0/",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, ref string) {
		if !utf8.ValidString(ref) || len(ref) > maxHost {
			return
		}
		base := NewBase(testBase)
		got, err := base.Resolve(ref)
		want, wantErr := whatwg.ParseRef(testBase, ref)
		if wantErr != nil {
			if err == nil {
				t.Errorf("%q gives %q, but the library says: %v", ref, got, wantErr)
			}
			return
		}
		want.SetUsername("")
		want.SetPassword("")
		if got != want.Href(false) {
			t.Errorf("%q gives %q, %v; want %q", ref, got, err, want.Href(false))
		}
		if IsWeb(got) && Split(got).String() != got {
			t.Errorf("%q does not survive Split", got)
		}
	})
}

func TestBase(t *testing.T) {
	base := NewBase("http://u:p@example.org/feed#f", "/posts/", "tag:x")
	for ref, want := range map[string]string{"a": "http://example.org/posts/a", "": "http://example.org/posts/", "//h.example": "https://h.example/"} {
		if got, _ := base.Resolve(ref); got != want {
			t.Errorf("%q gives %q, want %q", ref, got, want)
		}
	}
	if _, err := new(Base).Resolve("a"); !errors.Is(err, ErrNoBase) {
		t.Errorf("without a base, the error is %v", err)
	}
	if _, err := base.Resolve("//" + strings.Repeat("é", maxHost)); !errors.Is(err, ErrInvalid) {
		t.Errorf("for a long host, the error is %v", err)
	}
}

func TestIsPrivate(t *testing.T) {
	for want, hosts := range map[bool]string{
		true: `localhost. a.b.local x.home.arpa printer 127.255.0.1 0 172.31.0.1 100.127.0.1 169.254.169.254
			[::] [::1] [fe80::1] [fec0::1] [fdff::] [::ffff:192.168.0.1] [2001:db8::1] [3fff::1]`,
		false: `example.org. localhost.example 172.15.0.1 100.128.0.1 8.8.8.8 [::ffff:8.8.8.8] [2001:db9::1] myhome.arpa`,
	} {
		for host := range strings.FieldsSeq(hosts) {
			if href, err := new(Base).Resolve("//" + host); err != nil || Split(href).IsPrivate() != want {
				t.Errorf("%s: want private to be %v (error %v)", host, want, err)
			}
		}
	}
}

func TestItemBaseNeverHasTheQueryOfTheFeed(t *testing.T) {
	const feed = "https://example.org/feed?token=1"
	for link, want := range map[string]string{
		"":                                   "https://example.org/feed",
		"#one":                               "https://example.org/feed",
		"urn:uuid:1":                         "https://example.org/feed",
		"HTTPS://example.org/feed?token=1#a": "https://example.org/feed",
		"?p=1":                               "https://example.org/feed?p=1",
		"/post?p=1#a":                        "https://example.org/post?p=1",
	} {
		if base := ItemBase(feed, link); base.String() != want {
			t.Errorf("the link %q gives %q, want %q", link, base.String(), want)
		}
	}
}

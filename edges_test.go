package feedhtml_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml"
)

// These hold guards to their purpose on inputs that only an attacker, or a slip in a policy, would bring.

func TestLookalikeHostsAreNotEmbedded(t *testing.T) {
	for _, c := range []carrier{
		`<iframe src="https://…/embed/a"></iframe>`,
		`<blockquote class="twitter-tweet"><a href="https://…/a/status/1">a</a></blockquote>`,
		`<blockquote class="reddit-embed-bq"><a href="https://…/r/a/comments/b/">a</a></blockquote>`,
	} {
		domain := "x.com"
		if strings.Contains(string(c), "reddit") {
			domain = "reddit.com"
		}
		for host, want := range map[carrier]bool{
			"…": true, "www.…": true,
			"a…": false, "a-…": false, "a_…": false, "….example.org": false, "…@example.org": false, "example.org/…": false, "…pany": false,
		} {
			body := c.with(host.with(domain))
			if got := checkInvariants(t, feedhtml.Policy{}, body, base); (len(got.Services) > 0) != want {
				t.Errorf("%s gives %+v", body, got)
			}
		}
	}
}

func TestDeclarationsAreWrittenAsTheyWereRead(t *testing.T) {
	for style, want := range map[string]string{
		"margin:0/**/1px":                         "margin:0 1px",
		"background:calc(u/**/rl/**/(a))":         "background:calc(u rl (a))",
		"background:u/**/rgb(0,0,0)":              "background:u rgb(0,0,0)",
		"color://**/*;margin:0":                   "color:/ *;margin:0",
		"color:red;width:calc(1px":                "color:red",
		"color:red;width:calc((1px);height:1px":   "color:red",
		"width:1px);color:red":                    "color:red",
		"width:[1px];height:{1px};color:red":      "color:red",
		"color:red ! ! important;margin:0":        "margin:0",
		"color:@a;width:<!--;height:a:b;margin:0": "margin:0",
	} {
		if got := feedhtml.Style(style); got != want {
			t.Errorf("Style(%q) = %q, want %q", style, got, want)
		}
	}
}

func TestALabelFromAHostStaysText(t *testing.T) {
	got := checkInvariants(t, feedhtml.Policy{LabelEmptyLinks: true}, `<a href="https://a&amp;lt;b.example/"></a>`, base).HTML
	if !strings.HasSuffix(got, ">a&amp;lt;b.example</a>") {
		t.Errorf("got %s", got)
	}
}

func TestAutoplayGoesInAnySpelling(t *testing.T) {
	for _, name := range []string{"autoplay", "AutoPlay", "%61utoplay", "auto%5Fplay", "autoStart"} {
		got := mustSanitize(t, feedhtml.Policy{}, `<iframe src="https://player.vimeo.com/video/1?`+name+`=1&amp;h=a"></iframe>`).HTML
		if !strings.Contains(got, `src="https://player.vimeo.com/video/1?h=a"`) {
			t.Errorf("%s gives %s", name, got)
		}
	}
}

// Without its notice, a held quote could never be released.
func TestAHeldQuoteIsCutWithItsNotice(t *testing.T) {
	const body = `<blockquote class="twitter-tweet"><a href="https://x.com/a/status/1">a</a></blockquote>`
	held := 0
	for limit := 100; limit < 700; limit += 10 {
		got := checkInvariants(t, feedhtml.Policy{Hold: holdAll, MaxBytes: limit}, body, base)
		hasNotice := strings.Contains(got.HTML, "feedhtml-notice")
		if strings.Contains(got.HTML, "feedhtml-held-quote") != hasNotice || (len(got.Services) > 0) != hasNotice {
			t.Errorf("limit %d: got %+v", limit, got)
		}
		held += len(got.Services)
	}
	if held == 0 {
		t.Error("no limit had room for the quote")
	}
}

func TestAPolicysWordsAreCleaned(t *testing.T) {
	const dirt = "\x00\r\x1b\u202e"
	p := feedhtml.Policy{
		Hold: holdAll, IDPrefix: "p" + dirt, Labels: feedhtml.Labels{Notice: "From" + dirt + " {service}", Allow: "Show" + dirt, Open: "Open" + dirt},
		Players: []feedhtml.Player{{Host: "tube.example.org", Name: "Tu" + dirt + "be", Service: "tu" + dirt + "be"}},
	}
	got := checkInvariants(t, p, `<iframe id="a" src="https://tube.example.org/a"></iframe>`, base)
	for _, want := range []string{">From Tube<", ">Show<", ">Open<", `id="p----a"`} {
		if !strings.Contains(got.HTML, want) || !slices.Equal(got.Services, []feedhtml.Service{"tube"}) {
			t.Errorf("want %s in %q, with the services %q", want, got.HTML, got.Services)
		}
	}
}

func TestShowHasTheLimitsOfSanitize(t *testing.T) {
	for _, stored := range []string{strings.Repeat("a", feedhtml.MaxSize+1), strings.Repeat("&", feedhtml.MaxSize/4)} {
		if _, err := (feedhtml.Policy{}).Show(stored); !errors.Is(err, feedhtml.ErrTooLarge) {
			t.Errorf("%d bytes give the error %v", len(stored), err)
		}
	}
}

// A walker is used again, so a hook must find it neither shared nor left half way.
func TestAHookMayPanicOrSanitize(t *testing.T) {
	const body = `<table><td><blockquote class="twitter-tweet"><b><a href="#n">1</a><a href="//x.com/a/status/1">a</a></blockquote><hr id=n>`
	want, p := mustSanitize(t, extended, body).HTML, extended
	p.Link = func(url string) string { mustSanitize(t, extended, "<ul><li><a href=b>c"); return url }
	if got := mustSanitize(t, p, body).HTML; got != want {
		t.Errorf("with a hook that sanitizes, got %s", got)
	}
	p.Link = func(string) string { panic("in the hook") }
	func() {
		defer func() {
			if r := recover(); r != "in the hook" {
				t.Errorf("recovered %v", r)
			}
		}()
		mustSanitize(t, p, body)
	}()
	if got := mustSanitize(t, extended, body).HTML; got != want {
		t.Errorf("after a panic, got %s", got)
	}
}

func TestEveryPrivateNameAndRangeIsRefused(t *testing.T) {
	for want, hosts := range map[bool]string{
		false: `a.localhost a.local a.localdomain a.internal a.lan a.home a.corp a.mail a.home.arpa a a.local..
			10.0.0.0 10.255.255.255 172.16.0.0 172.31.255.255 192.168.0.0 192.168.255.255 127.0.0.0 127.255.255.255
			0.0.0.0 0.255.255.255 169.254.0.0 169.254.255.255 100.64.0.0 100.127.255.255 198.18.0.0 198.19.255.255
			[fc00::] [fdff::] [fe80::] [febf::] [fec0::] [feff::] [2001:db8:ffff::] [3fff:fff::]
			[::10.0.0.1] [::ffff:10.0.0.1] [64:ff9b::10.0.0.1]`,
		true: `local.example.org example.org.. 9.255.255.255 11.0.0.0 172.15.255.255 172.32.0.0 192.167.255.255 192.169.0.0
			128.0.0.0 1.0.0.0 169.255.0.0 100.63.255.255 100.128.0.0 198.17.255.255 198.20.0.0 [3fff:1000::] [64:ff9b::1.0.0.1]`,
	} {
		for host := range strings.FieldsSeq(hosts) {
			if _, ok := (feedhtml.Policy{}).URL("https://"+host+"/", base); ok != want {
				t.Errorf("%s is allowed: %v", host, ok)
			}
		}
	}
}

func TestCredentialsRunToTheLastAtSign(t *testing.T) {
	if got, _ := (feedhtml.Policy{}).URL("https://a@"+strings.Repeat("b", 5000)+"@example.org/c@d", base); got != "https://example.org/c@d" {
		t.Errorf("got %.80q", got)
	}
}

func TestEveryHeaderFollowsItsID(t *testing.T) {
	if got := mustSanitize(t, feedhtml.Policy{}, "<table><td headers='a uc-b\nc'>").HTML; !strings.Contains(got, `headers="uc-a uc-b uc-c"`) {
		t.Errorf("got %s", got)
	}
}

func TestNoPaddingHasAPercentage(t *testing.T) {
	for _, side := range strings.Split(",-top,-right,-bottom,-left,-inline,-inline-start,-inline-end,-block,-block-start,-block-end", ",") {
		for value, want := range map[string]bool{"5px": true, "5%": false, "calc(1px + 5%)": false} {
			if style := "padding" + side + ":" + value; (feedhtml.Style(style) == style) != want {
				t.Errorf("%s gives %q", style, feedhtml.Style(style))
			}
		}
	}
}

func TestAPlaceholderStaysWithinTheDepthLimit(t *testing.T) {
	for _, embed := range []string{`<iframe src="//player.vimeo.com/video/1"></iframe>`, `<blockquote data-bluesky-uri="at://did:plc:a/app.bsky.feed.post/b">a`} {
		for depth := 250; depth <= 257; depth++ {
			got := checkInvariants(t, feedhtml.Policy{Hold: holdAll}, strings.Repeat("<div>", depth)+embed, base).HTML
			if !strings.Contains(got, "feedhtml-notice") {
				t.Errorf("at depth %d there is no notice for %s", depth, embed)
			}
		}
	}
}

// Directly in an element of HTML, a CDATA section is a comment that runs to the first ">".
func TestCDATAIsTextOnlyInForeignContent(t *testing.T) {
	for body, want := range map[string]string{
		"<math><![CDATA[a>b]]></math>":                       "<math>a&gt;b</math>",
		"<math><mtext><![CDATA[a>b]]></mtext></math>":        "<math><mtext>a&gt;b</mtext></math>",
		"<math><mtext><b><![CDATA[a>b]]></b></mtext></math>": "<math><mtext>b]]&gt;</mtext></math>",
	} {
		if got := checkInvariants(t, feedhtml.Policy{MathML: true}, body, base).HTML; got != want {
			t.Errorf("%s gives %s", body, got)
		}
	}
}

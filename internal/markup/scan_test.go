package markup

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// FuzzScanner compares the scanner, with its shortcuts and its own reading of attributes
// and references, with the tokenizer on its own.
func FuzzScanner(f *testing.F) {
	for _, seed := range []string{
		`a<b>c</B ><p/ =x A = 'b>' c=d/ e="&amp=&ampx&amp &notit;&#x41g&semi;&#">f&notit;&#150;< g</><!-->h`,
		"<script>a<b></script>c<title>&lt;</title><noscript><i>\r\n</noscript><a b=\"\x00\r\n\" b=2>a<", "<xmp></xmp>a</",
	} {
		f.Add(seed)
	}
	var s scanner
	f.Fuzz(func(t *testing.T, source string) {
		for _, allowCDATA := range []bool{false, true} {
			s.reset(source)
			compareScans(t, &s, allowCDATA)
		}
	})
}

// TestScannerWithRandomSyntax is FuzzScanner's comparison on the syntax that a fuzzer is slow to find.
func TestScannerWithRandomSyntax(t *testing.T) {
	pieces := append(strings.Fields(`< < <a <a <B </ </a > > > / /> = = " ' =" a b c é <! <!> <!- <!-- --> --!> - <? <!doctype
		<![CDATA[ ]]> <script <script> </script </SCRIPT> <title> </title <xmp/> </xmp> <noscript>`),
		" ", " ", " ", "\n", "\f", strings.Repeat("a>", shortToken/2))
	random := rand.New(rand.NewPCG(1, 2))
	var s scanner // shared, since it keeps its tokenizer from one source to the next
	for i := range 20_000 {
		var source string
		for range 1 + random.IntN(16) {
			source += pieces[random.IntN(len(pieces))]
		}
		if s.reset(source); i%7 == 0 {
			s.scan(false)
			s.scan(false) // and leave it in the middle
		} else if compareScans(t, &s, i%2 == 0); t.Failed() {
			t.Fatalf("in %q", source)
		}
	}
}

func compareScans(t *testing.T, s *scanner, allowCDATA bool) {
	z := html.NewTokenizer(strings.NewReader(s.source))
	z.AllowCDATA(allowCDATA)
	kinds := map[html.TokenType]Kind{
		html.StartTagToken: Start, html.SelfClosingTagToken: Start, html.EndTagToken: End,
		html.TextToken: Text, html.CommentToken: Text, html.DoctypeToken: Text,
	}
	for offset := 0; ; {
		kind, got := z.Next(), s.scan(allowCDATA)
		if offset += len(z.Raw()); got.Kind != kinds[kind] || int(s.offset) != offset {
			t.Errorf("got %+v, want a %v up to %d", got, kind, offset)
			return
		}
		if got.Kind == EOF {
			return
		}
		if kind != html.CommentToken && kind != html.DoctypeToken && got.flags&literal == 0 && got.In(s.source) != string(z.Raw()) {
			t.Errorf("got the token %q, want %q", got.In(s.source), z.Raw())
		}
		want := z.Token()
		compareTokens(t, s.source, got, want)
		if got.Kind != Start {
			continue
		}
		// With a repeated name, the tokenizer takes a slash at the end of a value for the tag's.
		attrs := appendAttrs(nil, s.source, got.Range)
		if len(attrs) == len(want.Attr) && got.SelfClosed() != (kind == html.SelfClosingTagToken) {
			t.Errorf("%s is a %v", got.In(s.source), kind)
		}
		if got.Tag == Noscript {
			z.NextIsNotRawText()
		}
	}
}

func compareTokens(t *testing.T, source string, got Event, want html.Token) {
	if strings.Contains(source, "\r") || !utf8.ValidString(source) {
		return // line ends that are written as references differ on purpose
	}
	if want.Type == html.TextToken && got.flags&literal == 0 && DecodeText(got.In(source)) != lineFeeds(want.Data) {
		t.Errorf("got the text %q, want %q", DecodeText(got.In(source)), want.Data)
	}
	if got.Kind != Start {
		return
	}
	if got.Tag != Lookup(want.Data) {
		t.Errorf("got the tag %q, want %q", got.Tag, want.Data)
	}
	attrs := appendAttrs(nil, source, got.Range)
	for _, a := range want.Attr {
		if own := Find(attrs, a.Key); !strings.Contains(a.Key, "\ufffd") && (own == nil || own.Value() != lineFeeds(a.Val)) {
			t.Errorf("got the attribute %+v, want %+v", own, a)
		}
	}
}

func TestEmptySelfClosed(t *testing.T) {
	for source, want := range map[string]string{
		`<iframe src="a"/><p>b`:            "<iframe></><p>b</>",
		`a<script/>`:                       "a<script></>",
		`<SCRIPT />a<script>b</script>c`:   "<script></>a<script>b</>c",
		`<iframe/>a<iframe/>b`:             "<iframe></>a<iframe></>b",
		`<iframe/>a</iframes>b`:            "<iframe></>ab",
		`<plaintext/><b>a`:                 "<plaintext></><b>a</>",
		`<table><style/><td>a`:             "<table><style></><tbody><tr><td>a</></></></>",
		`<svg><title><svg><title/>a`:       "<svg:svg><svg:title><svg:svg><svg:title></>a</></></>",
		`<script/>a<b></Script >c`:         "<script>a<b></>c",
		`<iframe/><iframes></iframe>c`:     "<iframe><iframes></>c",
		`<iframe src=a/><p>not closed</p>`: "<iframe><p>not closed</p></>",
	} {
		var b Balancer
		b.Reset(source)
		b.EmptySelfClosed = true
		if got := spellEvents(&b); got != want {
			t.Errorf("%s gives %s, want %s", source, got, want)
		}
		b.Reset(source)
		if _, browsers := trees(t, source); spellEvents(&b) != browsers {
			t.Errorf("after Reset, %s does not give %s", source, browsers)
		}
	}
}

func TestSelfClosed(t *testing.T) {
	var b Balancer
	b.Reset(`<a/><div a="b" /><br a/><i a=b/><u / ><s>`)
	var got []string
	for e := b.Next(); e.Kind != EOF; e = b.Next() {
		if e.Kind == Start && e.SelfClosed() {
			got = append(got, b.Name(e))
		}
	}
	if want := []string{"a", "div", "br"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

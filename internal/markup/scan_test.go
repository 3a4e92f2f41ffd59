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
	f.Fuzz(func(t *testing.T, source string) {
		for _, allowCDATA := range []bool{false, true} {
			compareScans(t, source, allowCDATA)
		}
	})
}

// TestScannerWithRandomSyntax is FuzzScanner's comparison on the syntax that a fuzzer is slow to find.
func TestScannerWithRandomSyntax(t *testing.T) {
	tags := strings.Fields(`< < <a <a <B </ </a > > > / /> = = " ' =" a b c é <! <!> <!- <!-- --> --!> - ! <? <!doctype
		<![CDATA[ ]]> ] <script <script> </script </SCRIPT> <title> </title <xmp/> </xmp> <noscript> <plaintext> & &amp; &#`)
	references := strings.Fields(`<a <a > = =" " a x 1 ; ; # & & &amp &amp; &not in &notin; &lt &AMP &semi; &nbsp &# &#x &#38 &#x26
		&#0 &#150 &#xD800 &#x110000 &#13; &NotEqualTilde; &fjlig;`)
	scripts := strings.Fields(`<script> <script> <script </script> </script </ <!-- <!- --> - > < a`)
	random := rand.New(rand.NewPCG(1, 2))
	for _, syntax := range [][]string{tags, references, scripts} {
		pieces := slices.Concat(syntax, []string{" ", " ", " ", "\n", "\f", "\r", "\x00"})
		for i := range 30_000 {
			var source string
			for range 1 + random.IntN(16) {
				source += pieces[random.IntN(len(pieces))]
			}
			compareScans(t, source, i%2 == 0)
			if t.Failed() {
				t.Fatalf("in %q", source)
			}
		}
	}
}

func compareScans(t *testing.T, source string, allowCDATA bool) {
	s := scanner{source: source}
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
		raw := string(z.Raw())
		if kind == html.CommentToken || kind == html.DoctypeToken {
			raw = ""
		} else if inside, isCDATA := strings.CutPrefix(raw, cdataStart); isCDATA && int(got.From) != offset-len(raw) {
			raw = strings.TrimSuffix(inside, cdataEnd)
		}
		if got.In(source) != raw {
			t.Errorf("got the token %q, want %q", got.In(source), raw)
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
	if !utf8.ValidString(source) {
		return
	}
	if want.Type == html.TextToken && got.flags&literal == 0 && DecodeText(got.In(source)) != LineFeeds(want.Data) {
		t.Errorf("got the text %q, want %q", DecodeText(got.In(source)), want.Data)
	}
	if (got.Kind == Start || got.Kind == End) && got.Tag != Lookup(want.Data) {
		t.Errorf("got the tag %q, want %q", got.Tag, want.Data)
	}
	if got.Kind != Start {
		return
	}
	// The tokenizer replaces a NUL in a name, and gives only the first attribute of each name.
	var attrs []html.Attribute
	for _, a := range appendAttrs(nil, source, got.Range) {
		name := strings.ReplaceAll(a.Name, "\x00", "\ufffd")
		if !slices.ContainsFunc(attrs, func(earlier html.Attribute) bool { return earlier.Key == name }) {
			attrs = append(attrs, html.Attribute{Key: name, Val: a.Value()})
		}
	}
	for i := range want.Attr {
		want.Attr[i].Val = LineFeeds(want.Attr[i].Val) // a carriage return that is written as a reference differs on purpose
	}
	if !slices.Equal(attrs, want.Attr) {
		t.Errorf("got the attributes %q, want %q", attrs, want.Attr)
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

package feedhtml_test

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feedhtmltest"
	"github.com/feedhtml-go/feedhtml/internal/testkit/reparse"
	"github.com/feedhtml-go/feedhtml/internal/testkit/soup"
)

// TestMain seeds the property tests. -rapid.seed and -rapid.checks override it.
func TestMain(m *testing.M) {
	soup.Seed(500)
	m.Run()
}

// checkInvariants sanitizes a body, and checks the guarantees of doc.go.
func checkInvariants(t feedhtmltest.T, p feedhtml.Policy, body string, base feedhtml.Base) feedhtml.Result {
	t.Helper()
	result, err := p.Sanitize(body, base)
	if err != nil {
		t.Errorf("%v", err)
	}
	checkSafety(t, p, result.HTML)
	if p.MaxBytes > 0 && len(result.HTML) > p.MaxBytes {
		t.Errorf("%d bytes are over the limit of %d", len(result.HTML), p.MaxBytes)
	}
	if p.Hold == nil && p.Media == nil {
		if again, _ := p.Sanitize(result.HTML, base); again.HTML != result.HTML || again.Truncated || !slices.Equal(again.Services, result.Services) {
			t.Errorf("not idempotent:\nfirst:  %q %v\nsecond: %q %v", result.HTML, result.Services, again.HTML, again.Services)
		}
	}
	return result
}

func checkSafety(t feedhtmltest.T, p feedhtml.Policy, sanitized string) {
	t.Helper()
	feedhtmltest.SafeUnder(t, sanitized, p)
	if err := reparse.Same(sanitized, 256); err != nil {
		t.Errorf("not stable: %v", err)
	}
	if strings.ContainsFunc(sanitized, func(r rune) bool {
		return unicode.IsControl(r) && r != '\t' && r != '\n' || unicode.Is(unicode.Bidi_Control, r)
	}) {
		t.Errorf("a control character is left in %q", sanitized)
	}
}

// checkAgreement checks that Check's findings are sound, and that Sanitize's result has no error.
func checkAgreement(t feedhtmltest.T, body, sanitized string) {
	t.Helper()
	findings, _ := feedhtml.Check(body, base)
	for _, f := range findings {
		if f.Offset > len(body) || f.Line < 1 || f.Column < 1 || f.Fix == "" || strings.ContainsFunc(f.Message+f.Snippet, unicode.IsControl) {
			t.Errorf("unsound finding %+v", f)
		}
	}
	findings, _ = feedhtml.Check(sanitized, base)
	for _, f := range findings {
		if f.Severity == feedhtml.Error {
			t.Errorf("%v, in the result %q", f, sanitized)
		}
	}
}

// checkHolding checks that holding stored HTML keeps its services and leaves nothing that loads.
func checkHolding(t feedhtmltest.T, p feedhtml.Policy, stored feedhtml.Result) {
	t.Helper()
	p.Hold = holdAll
	held, _ := p.Show(stored.HTML)
	checkSafety(t, p, held.HTML)
	if !slices.Equal(held.Services, stored.Services) {
		t.Errorf("holding %q turns the services %v into %v", stored.HTML, stored.Services, held.Services)
	}
	if live := liveEmbed.FindString(held.HTML); live != "" {
		t.Errorf("%s is not held in %q", live, held.HTML)
	}
}

var liveEmbed = regexp.MustCompile(`<(iframe|blockquote)[^>]* (src="|data-bluesky-uri="|class="(twitter|tiktok|instagram|text-post|reddit))`)

func TestProperties(t *testing.T) {
	unstyled := feedhtml.Extended()
	unstyled.NoStyles, unstyled.LabelEmptyLinks, unstyled.Extensions = true, true, []string{"a"}
	for name, p := range map[string]feedhtml.Policy{"default": {}, "extended": feedhtml.Extended(), "unstyled": unstyled} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			body := soup.HTML().Draw(t, "body")
			result := checkInvariants(t, p, body, base)
			checkInvariants(t, p, body, feedhtml.Base{})
			checkHolding(t, p, result)
			if name == "default" {
				checkAgreement(t, body, result.HTML)
			}
		}))
	}
}

func checkTruncation(t feedhtmltest.T, p feedhtml.Policy, body string, limit int) {
	t.Helper()
	whole, _ := p.Sanitize(body, base)
	p.MaxBytes = limit
	cut := checkInvariants(t, p, body, base)
	if cut.Truncated != (len(whole.HTML) > limit) || !cut.Truncated && cut.HTML != whole.HTML {
		t.Errorf("limit %d, whole %q: got %+v", limit, whole.HTML, cut)
	}
	if p.Hold == nil && !strings.HasPrefix(lettersOf(whole.HTML), lettersOf(cut.HTML)) {
		t.Errorf("the text of %q does not begin that of %q", cut.HTML, whole.HTML)
	}
}

func lettersOf(sanitized string) string {
	var text strings.Builder
	for part := range strings.SplitSeq(sanitized, ">") {
		before, _, _ := strings.Cut(part, "<")
		text.WriteString(html.UnescapeString(before))
	}
	return strings.Join(strings.Fields(text.String()), "")
}

func TestTruncationProperties(t *testing.T) {
	for name, p := range map[string]feedhtml.Policy{"default": {}, "extended": feedhtml.Extended(), "held": {Hold: holdAll}} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			checkTruncation(t, p, soup.HTML().Draw(t, "body"), rapid.IntRange(1, 900).Draw(t, "limit"))
		}))
	}
}

// maxFuzzed keeps inputs below where the oracles are slow.
const maxFuzzed = 4096

func fuzzBodies(f *testing.F, check func(t *testing.T, body string)) {
	for _, input := range allInputs(f) {
		f.Add(input)
	}
	f.Fuzz(func(t *testing.T, body string) {
		if len(body) <= maxFuzzed {
			check(t, body)
		}
	})
}

func FuzzSanitize(f *testing.F) {
	fuzzBodies(f, func(t *testing.T, body string) {
		checkAgreement(t, body, checkInvariants(t, feedhtml.Policy{}, body, base).HTML)
	})
}

func FuzzExtended(f *testing.F) {
	fuzzBodies(f, func(t *testing.T, body string) {
		checkHolding(t, feedhtml.Extended(), checkInvariants(t, feedhtml.Extended(), body, base))
	})
}

func FuzzTruncate(f *testing.F) {
	for i, input := range allInputs(f) {
		f.Add(input, uint16(i), i%2 == 0)
	}
	f.Fuzz(func(t *testing.T, body string, limit uint16, extended bool) {
		var p feedhtml.Policy
		if extended {
			p = feedhtml.Extended()
		}
		checkTruncation(t, p, body[:min(len(body), maxFuzzed)], int(limit)+1)
	})
}

func FuzzStyle(f *testing.F) {
	for _, seed := range []string{"color:red !important;;a", `background:u\72l(a);width:calc((1px + 2%)*3)`, "list-style-type:'a;'/*b*/;padding:1%;height:0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, style string) {
		kept := feedhtml.Style(style)
		if again := feedhtml.Style(kept); again != kept {
			t.Errorf("%q becomes %q", kept, again)
		}
		checkInvariants(t, feedhtml.Extended(), `<pre style="`+html.EscapeString(style)+`"><b style="color:#222">a`, base)
	})
}

func FuzzSrcset(f *testing.F) {
	for _, seed := range []string{"a,b.png 1x,c 2.5x", "data:image/png;base64,AA 10w 5h, //10.0.0.1 2x", "a,, (b, c) ../d,"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, srcset string) {
		srcset = html.EscapeString(srcset[:min(len(srcset), maxFuzzed)])
		checkInvariants(t, feedhtml.Policy{}, `<source srcset="`+srcset+`"><img sizes="`+srcset+`" srcset="`+srcset+`">`, base)
	})
}

func FuzzTitle(f *testing.F) {
	for title := range titles {
		f.Add(title)
	}
	f.Fuzz(func(t *testing.T, title string) {
		plain := feedhtml.Title(title)
		if !utf8.ValidString(plain) || strings.ContainsFunc(plain, unicode.IsControl) || strings.Contains(plain, "  ") {
			t.Errorf("%q is not clean", plain)
		}
		if again := feedhtml.Title(html.EscapeString(plain)); again != plain {
			t.Errorf("%q, escaped, becomes %q", plain, again)
		}
		if excerpt, _ := feedhtml.Excerpt(title, 5); !utf8.ValidString(excerpt) {
			t.Errorf("the excerpt %q is not UTF-8", excerpt)
		}
		feedhtml.CheckTitle(title)
	})
}

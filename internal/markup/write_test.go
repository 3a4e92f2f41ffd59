package markup

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/feedhtml-go/feedhtml/internal/testkit/reparse"
)

// Bytes are read eight at a time, so each is tried in every position, and after a line feed.
func TestEveryByteInEveryPosition(t *testing.T) {
	inText := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\f", " ")
	for c := range 256 {
		isPrintable := ' ' <= c && c <= '~'
		for at := range 19 {
			s := strings.Repeat("a", at) + string([]byte{byte(c)}) + strings.Repeat("a", 18-at)
			text := inText.Replace(s)
			if got := string(appendEscaped(nil, s, false)); got != text {
				t.Errorf("the text %q is written as %q", s, got)
			}
			if got := string(appendStartTag(nil, P, []Attr{{"title", s}})); got != `<p title="`+strings.ReplaceAll(text, `"`, "&quot;")+`">` {
				t.Errorf("the value %q is written as %q", s, got)
			}
			if want := isPrintable && c != '&' || c == '\n'; IsPlain(s) != want || IsPlain("\n"+s) != want {
				t.Errorf("%q is plain: %v", s, !want)
			}
			if got := PrintableRun(s); isPrintable && got != len(s) || !isPrintable && got != at {
				t.Errorf("%q has %d printable bytes", s, got)
			}
		}
	}
}

func TestOnlyASCIILettersChangeCase(t *testing.T) {
	if got := Lower("@AZ[`az{\u212aİ"); got != "@az[`az{\u212aİ" {
		t.Errorf("got %q", got)
	}
	for _, name := range []string{"h\x11", "mar\u212a", "b\x00", "annotation\rxml"} {
		if got := Lookup(name); got != Unknown {
			t.Errorf("%q is taken for %s", name, got)
		}
	}
}

// Every element that a policy can write is tried in every other, with each kind of element between them.
func TestAnyElementInAnyOther(t *testing.T) {
	all := Tags(`p br hr h1 h2 h3 h4 h5 h6 ul ol li dl dt dd b i u s strike strong em mark small del ins sub sup a img figure figcaption
		picture source blockquote q cite code pre kbd samp var table thead tbody tfoot tr th td caption colgroup col div span article
		section aside details summary time audio video track iframe abbr dfn ruby rt rp wbr bdi math mi mn mo ms mtext mrow mtable mtd semantics`)
	check := func(nested ...Tag) {
		var w Writer
		w.Reset(1 << 20)
		for _, tag := range nested {
			w.Open(tag)
		}
		w.Text("\n<")
		if err := reparse.Same(w.Finish(), MaxDepth); err != nil {
			t.Fatalf("%v is not stable: %v", nested, err)
		}
	}
	for _, outer := range Tags("p a h1 li dd td ruby math") {
		for _, between := range all {
			for _, inner := range all {
				check(outer, between, inner)
			}
		}
	}
}

// Whatever is cut, and whichever choices stand, the result is whole and within its limit.
func TestEveryLimitIsKept(t *testing.T) {
	for _, before := range []int{0, chunkSize - 40} {
		for room := range 260 {
			for _, confirm := range []bool{false, true} {
				var w, piece Writer
				w.Reset(before + room)
				w.Text(strings.Repeat("a", before))
				w.Open(Div)
				long := w.OpenChoice(A, nil, Span, []Attr{{"title", `"long"`}})
				w.Text("é<👩‍👩‍👧&\"")
				w.Close(long.Handle)
				w.Gap()
				short := w.OpenChoice(Blockquote, []Attr{{"class", "marked"}}, Blockquote, nil)
				link := w.Open(A)
				w.FillIfEmpty("<filler>")
				w.Close(link)
				piece.Reset(1 << 10)
				piece.Open(Mark)
				piece.Text("piece")
				w.Insert(&piece, 1)
				w.Open(Pre)
				w.Text("\nlast words")
				if confirm {
					w.Confirm(long)
					w.Confirm(short)
				}
				got := w.Finish()[before:]
				if err := reparse.Same(got, MaxDepth); err != nil || len(got) > room || !utf8.ValidString(got) ||
					!confirm && strings.Contains(got, "marked") || w.Full() == strings.Contains(got, "last words") {
					t.Fatalf("room for %d bytes after %d gives %q: %v", room, before, got, err)
				}
			}
		}
	}
}

func TestAnEmptyChoiceGivesWayWhole(t *testing.T) {
	var w Writer
	w.Reset(1 << 10)
	w.Close(w.OpenChoice(A, nil, Span, nil).Handle)
	w.Text("a")
	w.OpenChoice(A, nil, Span, nil)
	if got := w.Finish(); got != "<span></span>a<span></span>" {
		t.Errorf("got %s", got)
	}
}

func TestAStaleHandleClosesNothing(t *testing.T) {
	var w Writer
	w.Reset(1 << 10)
	stale := w.Open(Mark)
	w.Close(stale)
	w.Open(Code)
	w.Close(stale)
	w.Close(Handle{})
	choice := w.OpenChoice(A, nil, Span, nil)
	w.Confirm(Choice{})
	w.Text("a")
	if got := w.Finish(); got != "<mark></mark><code><span>a</span></code>" || w.IsOpen(choice.Handle) {
		t.Errorf("got %s", got)
	}
}

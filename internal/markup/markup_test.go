package markup

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/feedhtml-go/feedhtml/internal/testkit/reparse"
	"github.com/feedhtml-go/feedhtml/internal/testkit/soup"
)

var writable = strings.Fields(`p p div h1 h2 ul ol li li dl dt dd a a b span pre br hr img iframe details summary
	table tbody thead tr td th caption colgroup col ruby rt rp math mrow mi`)

// writeEvents asks a Writer for whatever the bytes say, with no regard for nesting.
func writeEvents(t *testing.T, events []byte, limit int) {
	var w Writer
	w.Reset(limit)
	var handles []Handle
	texts := 0
	for i := 0; i+1 < len(events); i += 2 {
		switch n := int(events[i+1]); events[i] % 8 {
		case 0:
			w.Text("<x&")
			texts++
		case 1:
			w.Text([]string{"\n", " ", "\n\n"}[n%3])
		case 2:
			if len(handles) > 0 {
				w.Close(handles[len(handles)-1-n%min(len(handles), 5)])
			}
		case 3:
			w.Gap()
		default:
			handles = append(handles, w.Open(Lookup(writable[n%len(writable)]), Attr{"title", `"><`}))
		}
	}
	out := w.Finish()
	if err := reparse.Same(out, MaxDepth); err != nil {
		t.Errorf("not stable: %v", err)
	}
	if len(out) > limit || !w.Full() && strings.Count(out, "&lt;x&amp;") != texts {
		t.Errorf("%d texts within %d bytes gave %q", texts, limit, out)
	}
}

func TestWriterWithRandomEvents(t *testing.T) {
	random := rand.NewChaCha8([32]byte{1})
	for i := range 3000 {
		events := make([]byte, 60)
		if i%100 == 0 {
			events = make([]byte, 20_000)
		}
		_, _ = random.Read(events)
		writeEvents(t, events, []int{1 << 30, 200}[i%2])
	}
}

func TestWriterAtItsDepthLimit(t *testing.T) {
	random := rand.NewChaCha8([32]byte{2})
	for range 300 {
		events := make([]byte, 80)
		_, _ = random.Read(events)
		writeEvents(t, append(slices.Repeat([]byte{4, 2}, MaxDepth-5), events...), 1<<30)
	}
}

func FuzzWriter(f *testing.F) {
	f.Add([]byte{4, 0, 4, 11, 4, 2, 0, 0, 4, 25, 2, 1, 4, 7}, uint16(999))
	f.Fuzz(func(t *testing.T, events []byte, limit uint16) { writeEvents(t, events, int(limit)) })
}

// TestBalancerPairsItsEvents goes past maxOpen, where elements are evicted.
func TestBalancerPairsItsEvents(t *testing.T) {
	var b Balancer
	for seed := range 400 {
		source := strings.Repeat([]string{"", "<div>", "<b id=1><i>", "<table><td>"}[seed%4], maxOpen-seed%300)
		for i := range 3 {
			source += soup.HTML().Example(3*seed + i)
		}
		var open []Event
		b.Reset(source)
		for e := b.Next(); e.Kind != EOF; e = b.Next() {
			switch e.Kind {
			case Start:
				open = append(open, e)
			case End:
				if len(open) == 0 || open[len(open)-1].Range != e.Range {
					t.Fatalf("seed %d: the end of <%s> has no start", seed, e.Tag)
				}
				open = open[:len(open)-1]
			}
		}
		if len(open) > 0 {
			t.Fatalf("seed %d: %d elements have no end", seed, len(open))
		}
	}
}

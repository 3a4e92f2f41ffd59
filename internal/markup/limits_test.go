package markup

import (
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
	"unsafe"
	"weak"
)

// An awkward source is a start, a piece many times over, and an end. A № in the piece counts up.
type awkward struct{ start, piece, end string }

func (a awkward) ofSize(size int) string {
	var source strings.Builder
	source.WriteString(a.start)
	for i := 0; source.Len() < size; i++ {
		source.WriteString(strings.Replace(a.piece, "№", strconv.Itoa(i), 1))
	}
	return source.String() + a.end
}

var awkwardSources = map[string]awkward{
	"Columns":            {"<table>", "<td><col>", ""},
	"StrayTableText":     {"<table>", "a<col>", ""},
	"StrayInTemplate":    {"<template><tr>", "<br>", ""},
	"UnclosedFormatting": {"<b>", "<p>a", ""},
	"ReopenedFormatting": {"<p><b><i><u><s><em><tt><big><a>", "<p>a", ""},
	"Adoptions":          {"", "<b id=№><div></b>", ""},
	"DeepFormatting":     {"", "<b id=№>", ""},
	"DeepElements":       {"", "<q>", ""},
	"DeepTables":         {"", "<table><td>", ""},
	"RepeatedAttributes": {"<p", " a", ">"},
	"Attributes":         {"<p", " a№", ">"},
	"UnfinishedTag":      {"<p", " a№", ""},
	"RawTagAttributes":   {"<script", " a№", ">"},
	"RawEndAttributes":   {"<script></script", " a№", ">"},
	"ForeignAttributes":  {"<svg><font", " A№", ">"},
	"TagAfterComment":    {"<!><p", " a№", ">"},
	"EmptyComments":      {"", "<!>a", ""},
	"LongComment":        {"<!-- ", ">", "-->"},
	"LongScript":         {"<script>", ">", "</script>"},
	"LongCDATA":          {"<svg><![CDATA[", ">", "]]>"},
	"Scripts":            {"", "<script>a</script>", ""},
	"SelfClosed":         {"", "<xmp/><title/><", ""},
	"LessThans":          {"", "<", ""},
}

// drain reads a source as the sanitizer does, and returns how many bytes of text it has.
func drain(b *Balancer, source string) (text int) {
	b.Reset(source)
	b.EmptySelfClosed = true
	var attrs []SourceAttr
	for e := b.Next(); e.Kind != EOF; e = b.Next() {
		switch e.Kind {
		case Start:
			attrs = b.AppendAttrs(attrs[:0], e)
		case Text:
			text += len(b.Text(e))
		}
	}
	return text
}

func allocatedBy(f func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

// All that is allocated, garbage included, is an upper bound of the peak.
func TestMemoryIsASmallMultipleOfTheSource(t *testing.T) {
	const size, multiple = 1 << 20, 8
	for name, a := range awkwardSources {
		source := a.ofSize(size)
		if got := allocatedBy(func() { drain(new(Balancer), source) }); got > multiple*size {
			t.Errorf("%s: %.1f times the source", name, float64(got)/size)
		}
	}
}

// BenchmarkAwkward gives the time and the allocation for each byte. Equal figures mean linear growth.
func BenchmarkAwkward(b *testing.B) {
	for name, a := range awkwardSources {
		for _, size := range []int{300e3, 3e6} {
			b.Run(name+"/"+strconv.Itoa(size/1000)+"KB", func(b *testing.B) {
				source, start := a.ofSize(size), time.Now()
				bytes := allocatedBy(func() {
					for b.Loop() {
						drain(new(Balancer), source)
					}
				})
				b.ReportMetric(float64(time.Since(start))/float64(b.N*size), "ns/byte")
				b.ReportMetric(float64(bytes)/float64(b.N*size), "B/byte")
			})
		}
	}
}

func TestPastTheQueuesLimit(t *testing.T) {
	for _, c := range []struct{ start, end, within, past string }{
		{"<table><td>", "</td>stray</table>after", "stray<table><tbody><tr><td>…</></></></>after", "<table><tbody><tr><td>…</>stray</></></>after"},
		{"<b><div>", "</b>a</div>b", "<b></><div><b>…</>a</>b", "<b><div>…a</>b</>"},
		{"<b>", "<i><p>a</i>b</p></b>c", "<b>…<i></><p><i>a</>b</></>c", "<b>…<i></><p><i>a</>b</></>c"},
	} {
		for breaks, want := range map[int]string{maxQueued/2 - 10: c.within, maxQueued: c.past} {
			var b Balancer
			b.Reset(c.start + strings.Repeat("<br>", breaks) + c.end)
			if got := strings.Replace(spellEvents(&b), strings.Repeat("<br></>", breaks), "…", 1); got != want {
				t.Errorf("%s with %d breaks gives %.200s, want %s", c.start, breaks, got, want)
			}
		}
	}
}

func TestPastTheQueuesLimitInDepth(t *testing.T) {
	var b Balancer
	b.Reset(strings.Repeat("<q><script><b></script>a", 2*maxQueued))
	got := spellEvents(&b)
	if strings.Count(got, "<q>") != 2*maxQueued || strings.Count(got, "a") != 2*maxQueued {
		t.Error("an element or a text is lost")
	}
	if strings.Count(got, "<script><b></>") != 2*maxQueued {
		t.Error("raw text has left its element")
	}
}

func TestPastTheLimitOfAttributes(t *testing.T) {
	var b Balancer
	b.Reset("<p" + strings.Repeat(" a", MaxAttrs-1) + ` last dropped="><i>">text`)
	if attrs := b.AppendAttrs(nil, b.Next()); len(attrs) != MaxAttrs || attrs[MaxAttrs-1].Name != "last" {
		t.Errorf("got %d attributes", len(attrs))
	}
	if got := spellEvents(&b); got != "text</>" {
		t.Errorf("the tag is followed by %s", got)
	}
}

func TestReleaseLetsGoOfTheSource(t *testing.T) {
	var b Balancer
	source := strings.Repeat("<table><input type=hidden><!--a--><script>a</script>", 100)
	held := weak.Make(unsafe.StringData(source))
	b.Reset(source)
	b.OnFault(func(source string) func(Fault, Event) { return func(Fault, Event) { runtime.KeepAlive(source) } }(source))
	for range 20 {
		b.Next()
	}
	if runtime.GC(); held.Value() == nil {
		t.Fatal("the source is gone too soon")
	}
	b.Release()
	if runtime.GC(); held.Value() != nil {
		t.Error("the source is still held")
	}
	if drain(&b, "<b>a</b>") != 1 {
		t.Error("it cannot be used again")
	}
}

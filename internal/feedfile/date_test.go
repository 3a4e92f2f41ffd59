package feedfile

import (
	"testing"
	"time"
)

func TestDates(t *testing.T) {
	f := File{zones: map[string]*time.Location{}}
	for want, forms := range map[string][]string{
		"2026-12-01T17:05:00Z": {
			"Tue, 01 Dec 2026 17:05:00 GMT", "Tue, 01 Dec 2026 09:05:00 PST", "1 Dec 26 17:05 UT", "Tuesday, 1 December 2026 18:05:00 CET",
			"Mon,01 DEC 2026 12:05:00 -0500 (EST)", "Tue, 01 Dec 2026 22:35:00 +05:30", "Wed, 02 Dec 2026 01:05:00 GMT+8", "Tue, 01 Dec 2026 17:05:00 XYZ",
			"Tuesday, 01-Dec-26 17:05:00 GMT", "Tue Dec  1 12:05:00 EST 2026", "Tue Dec 01 12:05:00 -0500 2026", "Tue Dec 01 2026 18:05:00 GMT+0100 (Central European Time)",
			"December 1st, 2026 at 5:05 PM", "mar., 01 déc. 2026 18:05:00 +0100", "Вт, 01 дек 2026 20:05:00 +0300", "Dec 1, 2026 - 17:05",
			"2026-12-01T17:05:00Z", "2026-12-01t12:05-0500", "2026-12-01 17:05:00", "2026-12-01 18:05:00 +0100 CET", "2026-12-01T19:05:00+02",
			"2026/12/1 17:05:00", "2026年12月1日 17:05", "01.12.2026 17:05", "20261201T170500Z", "1796144700",
			"Dec. 1, 2026, 5:05 p.m.", "Dec 1, 2026 5:05P.M. GMT", "1 dic 2026 5:05 p. m.", "2026-12-01 18:05:00 +0100 +0100", "2026-12-01 14:05:00 -0300 -03",
			"Tue, 01 Dec 2026 09:05:00 America/Los_Angeles", "2026-12-01 14:05 America/Argentina/Buenos_Aires", "2026-12-01 09:05 Etc/GMT+8",
			"2026-12-01T18:05:00+01:00[Europe/Paris]", "1 Dec 2026 17:05 IST (Europe/Dublin)", "2026-12-01 17:05 Mars/Olympus",
			`<time datetime="2026-12-01T18:05:00+01:00" class="datetime">Tuesday, December 1, 2026 - 18:05</time>`,
			"wt., 01 gru 2026 18:05:00 +0100", "1 Aralık 2026 Salı 20:05 +0300", "tir, 01 des 2026 18:05:00 +0100",
			"1 ARALIK 2026 20:05 +0300", "ti, 01 dec 2026 18.05.00 +0100", "1. december 2026 17.05",
			"2026/12/1 下午 05:05:00", "2026年12月1日 午後5:05", "2026-12-01 오후 5:05:00", "2026-12-02 上午12:05 +0700",
		},
		"2026-12-01T00:00:00Z":     {"2026-12-01", "1 Dec 2026", "20261201", "Dec 1, 2026 12:00 am", "2026-11-30T24:00:00Z", "2026-12", "Dec. 1, 2026, midnight"},
		"2026-12-01T12:00:00Z":     {"Dec 1, 2026 12:00 PM", "Dec. 1, 2026, 12 p.m.", "Dec. 1, 2026, noon"},
		"2026-05-01T16:00:00Z":     {"1 maj 2026 09:00 America/Los_Angeles", "May 1, 2026, 4 p.m."},
		"2026-12-31T00:00:00Z":     {"12/31/2026", "31/12/2026"},
		"2026-12-01T00:00:00.025Z": {"2026-12-01T00:00:00.025Z"},
		"1999-03-02T00:00:00Z":     {"2 Mar 99"},
		"0001-01-01T00:00:00Z": {
			"", "yesterday", "01/02/2026", "Mon, 01 Jan 0001 00:00:00 +0000", "Wed, 30 Nov -0001 00:00:00 +0000", "31 Nov 2026", "2026-13-01",
			"2026-12-01T25:00:00Z", "2026-12-01T09:00:00+9900", "Dec 2026", "9999-12-31T23:59:59-0500",
		},
	} {
		for _, form := range forms {
			read, _ := f.readDate(form)
			if got := read.Format(time.RFC3339Nano); got != want {
				t.Errorf("%q: got %s, want %s", form, got, want)
			}
		}
	}
}

func TestAZoneInDoubt(t *testing.T) {
	f := File{zones: map[string]*time.Location{}}
	for zone, want := range map[string]bool{
		"": true, "XYZ": true, "IST": true, "Mars/Olympus": true, "Pacific Time": true,
		"GMT": false, "CEST": false, "+02:00": false, "Asia/Kolkata": false, "IST +0100": false,
	} {
		if _, got := f.readDate("1 December 2026 09:00 " + zone); got != want {
			t.Errorf("%q: got %t, want %t", zone, got, want)
		}
	}
}

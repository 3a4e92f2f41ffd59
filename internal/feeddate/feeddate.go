// Package feeddate reads dates as feeds write them.
package feeddate

import (
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/feedhtml-go/feedhtml/internal/ascii"
)

// maxLength is well above the longest form, which spells out its zone.
const maxLength = 100

// Parse returns the time that s names, in UTC, or the zero time. It takes the parts of a date
// in any usual order. A missing or unknown zone is UTC, as RFC 5322 says. It refuses 01/02/2026,
// which is read in two ways.
func Parse(s string) time.Time {
	if len(s) > maxLength {
		return time.Time{}
	}
	if digits, rest := cutDigits(s); len(digits) == len("1700000000") && rest == "" {
		seconds, _ := strconv.ParseInt(digits, 10, 64)
		return time.Unix(seconds, 0).UTC()
	}
	var d date
	s, _, _ = strings.Cut(strings.ToLower(s), "(") // a comment, which repeats the zone
	for s != "" {
		s = d.read(s)
	}
	return d.time()
}

// A date holds the parts that were read so far.
type date struct {
	numbers  []string // of the day, in their order
	dotted   bool     // as in 31.12.2026
	month    int      // if it is named
	clock    [4]int   // hours, minutes, seconds and nanoseconds
	half     string   // am or pm
	offset   int      // in minutes east
	hasClock bool
	hasSign  bool // the offset was written as a number, which a zone's name does not override
	invalid  bool
}

// read takes one part from the start of s, and returns the rest.
func (d *date) read(s string) string {
	if digits, rest := cutDigits(s); digits != "" {
		if strings.HasPrefix(rest, ":") && !d.hasClock {
			return d.readClock(s)
		}
		if len(digits) == len("235959") && len(d.numbers) == 1 && !d.hasClock { // ISO 8601's basic form
			d.readClock(digits[:2] + ":" + digits[2:4] + ":" + digits[4:])
			return rest
		}
		d.numbers, d.dotted = append(d.numbers, digits), d.dotted || strings.HasPrefix(rest, ".")
		return rest
	}
	if rest := strings.TrimLeftFunc(s, unicode.IsLetter); len(rest) < len(s) {
		d.readWord(s[:len(s)-len(rest)])
		return rest
	}
	isPastDay := d.hasClock || len(d.numbers) == 3 || d.month > 0 && len(d.numbers) == 2
	if digits, _ := cutDigits(s[1:]); (s[0] == '+' || s[0] == '-') && digits != "" && isPastDay && !d.hasSign {
		return d.readOffset(s)
	}
	return s[1:]
}

func cutDigits(s string) (digits, rest string) {
	digits = ascii.LeadingDigits(s)
	return digits, s[len(digits):]
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits[:min(len(digits), 9)])
	return n
}

func (d *date) readClock(s string) string {
	d.hasClock = true
	for i, more := 0, true; i < 3 && more; i++ {
		var digits string
		digits, s = cutDigits(s)
		d.clock[i] = number(digits)
		s, more = strings.CutPrefix(s, ":")
	}
	if strings.HasPrefix(s, ".") || strings.HasPrefix(s, ",") {
		var fraction string
		fraction, s = cutDigits(s[1:])
		d.clock[3] = number(fraction + "000000000")
	}
	return s
}

func (d *date) readOffset(s string) string {
	hours, rest := cutDigits(s[1:])
	minutes := ""
	if len(hours) > 2 {
		hours, minutes = hours[:len(hours)-2], hours[len(hours)-2:]
	} else if strings.HasPrefix(rest, ":") {
		minutes, rest = cutDigits(rest[1:])
	}
	d.hasSign, d.invalid = true, number(hours) > 23 || number(minutes) > 59
	if d.offset = number(hours)*60 + number(minutes); s[0] == '-' {
		d.offset = -d.offset
	}
	return rest
}

func (d *date) readWord(word string) {
	if offset, isZone := zones[word]; isZone && d.hasClock && !d.hasSign {
		d.offset = offset
	} else if word == "am" || word == "pm" {
		d.half = word
	} else if month := months[word]; month > 0 {
		d.month = month // the last such word, since the French weekday "mar." comes first
	}
}

// day sorts the numbers into a year, a month and a day. The year is 0 if they make none.
func (d *date) day() (year, month, day int) {
	var y string
	switch n := d.numbers; {
	case d.month > 0 && len(n) == 2 && len(n[0]) == 4:
		y, month, day = n[0], d.month, number(n[1])
	case d.month > 0 && len(n) == 2:
		y, month, day = n[1], d.month, number(n[0])
	case len(n) == 1 && len(n[0]) == len("20261231"):
		y, month, day = n[0][:4], number(n[0][4:6]), number(n[0][6:])
	case len(n) != 3:
	case len(n[0]) == 4:
		y, month, day = n[0], number(n[1]), number(n[2])
	case len(n[2]) != 4:
	case d.dotted || number(n[0]) > 12 || number(n[0]) == number(n[1]):
		y, month, day = n[2], number(n[1]), number(n[0])
	case number(n[1]) > 12:
		y, month, day = n[2], number(n[0]), number(n[1])
	}
	if year = number(y); len(y) == 2 {
		year = 1950 + (year+50)%100 // RFC 5322 section 4.3
	}
	return year, month, day
}

func (d *date) time() time.Time {
	year, month, day := d.day()
	hour, minute, second := d.clock[0], d.clock[1], d.clock[2]
	if d.half == "pm" && hour < 12 {
		hour += 12
	} else if d.half == "am" && hour == 12 {
		hour = 0
	}
	midnight := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	// An early year stands for no date, and a late one cannot be written in RFC 3339.
	if d.invalid || year < 1000 || year > 9998 || int(midnight.Month()) != month || midnight.Day() != day ||
		hour*60+minute > 24*60 || minute > 59 || second > 60 {
		return time.Time{}
	}
	return time.Date(year, time.Month(month), day, hour, minute-d.offset, second, d.clock[3], time.UTC)
}

// A Form is the way in which a format wants its dates.
type Form uint8

// The forms.
const (
	RFC822  Form = iota // RSS 2.0
	RFC3339             // Atom 1.0 and JSON Feed
	W3CDTF              // Dublin Core and Atom 0.3
)

var forms = [...]struct {
	pattern *regexp.Regexp
	layout  string
}{
	RFC822: {regexp.MustCompile(`(?i)^([a-z]{3}\s*,\s*)?\d\d?\s+(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\s+(\d\d){1,2}\s+` +
		`\d\d:\d\d(:\d\d)?\s+([+-]\d{4}|UTC?|GMT|Z|[ECMP][SD]T)(\s*\(.*\))?$`), time.RFC1123Z},
	RFC3339: {regexp.MustCompile(`^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$`), time.RFC3339},
	W3CDTF:  {regexp.MustCompile(`^\d{4}(-\d\d(-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?)?)?$`), time.RFC3339},
}

// Fits reports whether s has the form. It does not tell whether there is such a day.
func (f Form) Fits(s string) bool { return len(s) <= maxLength && forms[f].pattern.MatchString(s) }

// Format writes a time in the form.
func (f Form) Format(t time.Time) string { return t.Format(forms[f].layout) }

package feedfile

import (
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// maxDateLength is well above the longest form, which spells out its zone.
const maxDateLength = 100

// dateParts are the parts of a date that were read so far.
type dateParts struct {
	numbers []string // the year, month and day, in the order in which they are written
	dotted  bool     // as in 31.12.2026
	month   int      // if it is named

	hasClock                         bool
	hour, minute, second, nanosecond int
	meridiem                         string // am or pm

	offset     int  // in minutes east
	hasOffset  bool // it is written as a number, which a zone's name does not override
	isZoneSure bool
	invalid    bool
}

// scanDate takes the parts of a date in any usual order.
//
// Readers have stored ids that are digests of its result, so that result must never change.
// To read a further form, rewrite it in [File.readDate].
func scanDate(s string) (d dateParts) {
	if len(s) > maxDateLength {
		return d
	}
	seconds, rest := cutDigits(s)
	if len(seconds) == len("1700000000") && rest == "" {
		unix, _ := strconv.ParseInt(seconds, 10, 64)
		return scanDate(time.Unix(unix, 0).UTC().Format(time.RFC3339))
	}
	s, _, _ = strings.Cut(strings.ToLower(s), "(") // a comment, which repeats the zone
	for s != "" {
		s = d.read(s)
	}
	return d
}

// read takes one part from the start of s, and returns the rest.
func (d *dateParts) read(s string) string {
	digits, rest := cutDigits(s)
	switch {
	case digits == "":
	case !d.hasClock && strings.HasPrefix(rest, ":"):
		return d.readClock(s)
	case !d.hasClock && len(digits) == len("235959") && len(d.numbers) == 1: // ISO 8601's basic form
		d.readClock(digits[:2] + ":" + digits[2:4] + ":" + digits[4:])
		return rest
	default:
		d.numbers = append(d.numbers, digits)
		d.dotted = d.dotted || strings.HasPrefix(rest, ".")
		return rest
	}
	rest = strings.TrimLeftFunc(s, unicode.IsLetter)
	if rest != s {
		d.readWord(strings.TrimSuffix(s, rest))
		return rest
	}
	isSigned := (s[0] == '+' || s[0] == '-') && markup.LeadingDigits(s[1:]) != ""
	isPastDay := d.hasClock || len(d.numbers) == 3 || d.month > 0 && len(d.numbers) == 2
	if isSigned && isPastDay && !d.hasOffset {
		return d.readOffset(s)
	}
	return s[1:]
}

func cutDigits(s string) (digits, rest string) {
	digits = markup.LeadingDigits(s)
	return digits, s[len(digits):]
}

// number reads at most nine digits, which is a fraction's nanoseconds.
func number(digits string) int {
	n, _ := strconv.Atoi(digits[:min(len(digits), 9)])
	return n
}

func (d *dateParts) readClock(s string) string {
	d.hasClock = true
	for _, part := range []*int{&d.hour, &d.minute, &d.second} {
		digits, rest := cutDigits(s)
		*part, s = number(digits), strings.TrimPrefix(rest, ":")
		if s == rest {
			break
		}
	}
	if strings.HasPrefix(s, ".") || strings.HasPrefix(s, ",") {
		fraction, rest := cutDigits(s[1:])
		d.nanosecond = number(fraction + "000000000")
		return rest
	}
	return s
}

func (d *dateParts) readOffset(s string) string {
	hours, rest := cutDigits(s[1:])
	minutes := ""
	if len(hours) > 2 {
		hours, minutes = hours[:len(hours)-2], hours[len(hours)-2:]
	} else if strings.HasPrefix(rest, ":") {
		minutes, rest = cutDigits(rest[1:])
	}
	d.hasOffset, d.isZoneSure = true, true
	d.invalid = number(hours) > 23 || number(minutes) > 59
	d.offset = number(hours)*60 + number(minutes)
	if s[0] == '-' {
		d.offset = -d.offset
	}
	return rest
}

func (d *dateParts) readWord(word string) {
	offset, isZone := zones[word]
	switch {
	case isZone && d.hasClock && !d.hasOffset:
		d.offset, d.isZoneSure = offset, !ambiguousZones[word]
	case namesOfUTC[word]:
		d.isZoneSure = true
	case word == "am" || word == "pm":
		d.meridiem = word
	case months[word] > 0:
		d.month = months[word] // the last such word, since the French weekday "mar." comes first
	}
}

// day sorts the numbers into a year, a month and a day. The year is 0 if they make none, or can
// be read in two ways, as 01/02/2026 can.
func (d *dateParts) day() (year, month, day int) {
	var y string
	n := d.numbers
	switch {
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
	if len(y) == 2 {
		return 1950 + (number(y)+50)%100, month, day // RFC 5322 section 4.3
	}
	return number(y), month, day
}

// in returns the time in UTC, or the zero time. The parts are a local time of the given zone,
// which is UTC if they have their own offset.
func (d dateParts) in(zone *time.Location) time.Time {
	year, month, day := d.day()
	if d.meridiem == "pm" && d.hour < 12 {
		d.hour += 12
	} else if d.meridiem == "am" && d.hour == 12 {
		d.hour = 0
	}
	midnight := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	// An early year stands for no date, and a late one cannot be written in RFC 3339.
	isDay := 1000 <= year && year <= 9998 && int(midnight.Month()) == month && midnight.Day() == day
	if d.invalid || !isDay || d.hour*60+d.minute > 24*60 || d.minute > 59 || d.second > 60 {
		return time.Time{}
	}
	return time.Date(year, time.Month(month), day, d.hour, d.minute-d.offset, d.second, d.nanosecond, zone).UTC()
}

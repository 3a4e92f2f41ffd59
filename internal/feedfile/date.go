package feedfile

import (
	"cmp"
	"regexp"
	"strings"
	"time"
	"unicode"
)

// A Date is a date as it is written, and the time that it names.
type Date struct {
	Value
	Time     time.Time // in UTC; zero if it cannot be read
	Form     DateForm  // the form that it should have
	IsUpdate bool
	// ZoneInDoubt is set if it has a time of day, and its zone is missing, unknown or ambiguous.
	// Time is then a guess: UTC, as RFC 5322 says, or the most common meaning of the zone's name.
	ZoneInDoubt bool

	rank int
}

// A DateForm is the way in which a format wants its dates.
type DateForm uint8

// The forms.
const (
	W3CDTF  DateForm = iota // Dublin Core and Atom 0.3
	RFC822                  // RSS 2.0
	RFC3339                 // Atom 1.0 and JSON Feed
)

var datePatterns = [...]*regexp.Regexp{
	RFC822: regexp.MustCompile(`(?i)^([a-z]{3}\s*,\s*)?\d\d?\s+(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\s+` +
		`(\d\d){1,2}\s+\d\d:\d\d(:\d\d)?\s+([+-]\d{4}|UTC?|GMT|Z|[ECMP][SD]T)(\s*\(.*\))?$`),
	RFC3339: regexp.MustCompile(`^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$`),
	W3CDTF:  regexp.MustCompile(`^\d{4}(-\d\d(-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?)?)?$`),
}

// Fits reports whether s has the form. It does not tell whether there is such a day.
func (f DateForm) Fits(s string) bool {
	return len(s) <= maxDateLength && datePatterns[f].MatchString(s)
}

// Format writes a time in the form.
func (f DateForm) Format(t time.Time) string {
	if f == RFC822 {
		return t.Format(time.RFC1123Z)
	}
	return t.Format(time.RFC3339)
}

// dateRewrites turn the forms that [scanDate] would misread into ones that it knows.
var dateRewrites = []struct {
	pattern     *regexp.Regexp
	replacement string
}{
	{regexp.MustCompile(`(?is).*\bdatetime=["']([^"']+).*`), "$1"}, // a time element, as Drupal writes
	{regexp.MustCompile(`(?i)([\d\s][ap])\.\s?m\b`), "${1}m"},      // 3:37 p.m.
	{regexp.MustCompile(`(?i)(\s\d\d?)(\s?[ap]m\b)`), "$1:00$2"},   // 3 pm
	{regexp.MustCompile(`(下午|午後|오후)\s*([\d:]+)`), " $2 pm "},       // Chinese, Japanese and Korean
	{regexp.MustCompile(`(上午|午前|오전)\s*([\d:]+)`), " $2 am "},
	{regexp.MustCompile(`(\d{4} \d\d)\.(\d\d)\.(\d\d)\b`), "$1:$2:$3"}, // a Danish clock
	{regexp.MustCompile(`(\d{4} \d\d)\.(\d\d)(\s|$)`), "$1:$2$3"},
	{regexp.MustCompile(`(?i)(12(:00)?\s*)?\bnoon\b`), "12:00"},              // as Django writes
	{regexp.MustCompile(`(:[\d.]+\s*[+-][\d:]{4,5})\s+[+-][\d:]+`), "${1} "}, // +0100 +0100, as Go writes
	{regexp.MustCompile(`^\d{4}-\d\d$`), "$0-01"},                            // a month stands for its first day
}

var (
	letters  = regexp.MustCompile(`\pL+`)
	zoneName = regexp.MustCompile(`\b[A-Z][A-Za-z]+(/[A-Z][\w+-]+){1,2}`) // as in America/Los_Angeles
)

// addDate reads a date, and adds it to an entry.
func (f *File) addDate(to *Entry, date Date) {
	date.Time, date.ZoneInDoubt = f.readDate(date.Text)
	add(to, &to.Dates, date.At, date)
}

// readDate returns the time that a text names, in UTC, or the zero time.
func (f *File) readDate(text string) (t time.Time, zoneInDoubt bool) {
	const maxWithMarkup = 4 * maxDateLength
	parts := scanDate(text)
	t = parts.in(time.UTC)
	// Nearly every date is whole as it stands. A slash may be that of a zone's name, and the
	// other marks those of a.m. or p.m.
	isUsual := !t.IsZero() && parts.hasClock && parts.isZoneSure &&
		(!strings.ContainsAny(text, "./午오") || RFC3339.Fits(text))
	if isUsual || len(text) > maxWithMarkup {
		return t, false
	}
	for _, rewrite := range dateRewrites {
		text = rewrite.pattern.ReplaceAllString(text, rewrite.replacement)
	}
	name := zoneName.FindString(text)
	zone := f.zone(name)
	if zone != nil {
		text = strings.Replace(text, name, "", 1)
	}
	parts = scanDate(letters.ReplaceAllStringFunc(text, inEnglish))
	if zone != nil && !parts.isZoneSure {
		parts.offset = 0
		return parts.in(zone), false
	}
	return parts.in(time.UTC), parts.hasClock && !parts.isZoneSure
}

// inEnglish translates a word if it is one of moreMonths.
func inEnglish(word string) string {
	// In Turkish, the lower case of I has no dot.
	month := cmp.Or(moreMonths[strings.ToLower(word)], moreMonths[strings.ToLowerSpecial(unicode.TurkishCase, word)])
	if month == 0 {
		return word
	}
	return time.Month(month).String()
}

// maxZones is how many names of zones are looked up for one feed, since each may read a file.
// The database has about 600.
const maxZones = 1000

// zone returns the zone with a name in Go's database, or nil.
func (f *File) zone(name string) *time.Location {
	zone, isKnown := f.zones[name]
	if !isKnown && name != "" && len(f.zones) < maxZones {
		zone, _ = time.LoadLocation(name)
		f.zones[name] = zone
	}
	return zone
}

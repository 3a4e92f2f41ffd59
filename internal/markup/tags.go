package markup

import (
	"slices"
	"strings"
)

// traits are the categories that the HTML Standard sorts elements into.
type traits uint32

const (
	isHTML traits = 1 << iota
	special
	formatting
	void
	rawText
	metadata
	unformatted
	embedded
	heading
	closesP
	block
	scope
	impliedEnd
	optionalEnd
	tablePart
	tableFrame
	cell
	breakout
	mathML
	mathToken
)

const (
	headings = "h1 h2 h3 h4 h5 h6 "
	grouping = `address article aside blockquote center details dialog dir div dl fieldset figcaption figure footer
		form header hgroup listing main menu nav ol p plaintext pre search section summary ul xmp hr li dd dt table `
	tableParts = "caption col colgroup tbody td tfoot th thead tr "
)

// categories follows the HTML Standard, section 13.2 (Parsing HTML documents).
var categories = []struct {
	traits traits
	names  string
}{
	{isHTML | special | closesP | block | heading, headings},
	{isHTML | closesP | block, grouping},
	{isHTML | special | block | tablePart, tableParts},
	{isHTML | block, "legend"},
	{isHTML | special, strings.Replace(grouping, "dialog ", "", 1) + `applet area base basefont bgsound body br button
		embed frame frameset head html iframe img input keygen link marquee meta noembed noframes noscript object
		param script select source style template textarea title track wbr`},
	{isHTML | formatting, "a b big code em font i nobr s small strike strong tt u"},
	{isHTML, `abbr acronym audio bdi bdo blink canvas cite data datalist del dfn ins kbd label map mark meter optgroup
		option output picture progress q rb rp rt rtc ruby samp slot span sub sup time var video svg math`},
	{void, "area base basefont bgsound br col embed hr img input keygen link meta param source track wbr"},
	{rawText, "iframe noembed noframes plaintext script style textarea title xmp"},
	{metadata, "base basefont bgsound link meta noframes script style template title"},
	{unformatted, "param source track rb rp rt rtc"},
	{embedded, "audio iframe img math video"},
	{scope, "applet caption marquee object select table td template th"},
	{impliedEnd | optionalEnd, "dd dt li optgroup option p rb rp rt rtc"},
	{optionalEnd, tableParts},
	{tableFrame, "table tbody tfoot thead tr"},
	{cell, "caption td th"},
	{breakout, headings + `b big blockquote body br center code dd div dl dt em embed head hr i img li listing menu
		meta nobr ol p pre ruby s small span strong strike sub sup table tt u ul var`},
	{mathML | mathToken, "mi mn mo ms mtext"},
	{mathML, `annotation annotation-xml malignmark math merror mfrac mglyph mmultiscripts mover mpadded mphantom
		mprescripts mroot mrow mspace msqrt mstyle msub msubsup msup mtable mtd mtr munder munderover none semantics`},
}

type tagTable struct {
	names  [256]string
	traits [256]traits
	byHash [1024]Tag // open addressing: this runs for every tag, and a map would need its name in lower case
}

// hash is the same in any letter case.
func hash(name string) int {
	first, middle, last := int(name[0]|0x20), int(name[len(name)/2]|0x20), int(name[len(name)-1]|0x20)
	return (first*97 + middle*31 + last*7 + len(name)) % len(tagTable{}.byHash)
}

var tags = newTagTable()

func newTagTable() (t tagTable) {
	names := slices.Clone(namedTags[:])
	for _, c := range categories {
		for name := range strings.FieldsSeq(c.names) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
			t.traits[slices.Index(names, name)] |= c.traits
		}
	}
	copy(t.names[:], names)
	for i := 1; i < len(names); i++ {
		at := hash(names[i])
		for t.byHash[at] != Unknown {
			at = (at + 1) % len(t.byHash)
		}
		t.byHash[at] = Tag(i)
	}
	return t
}

// Lookup returns the tag with the given name, in any letter case.
func Lookup(name string) Tag {
	if name == "" {
		return Unknown
	}
	for at := hash(name); ; at = (at + 1) % len(tags.byHash) {
		t := tags.byHash[at]
		if t == Unknown || equalsLower(name, tags.names[t]) {
			return t
		}
	}
}

// Tags returns the tags of a table's list of names. It panics on a name that it does not know,
// which would otherwise make the row a rule for every unknown element.
func Tags(names string) (all []Tag) {
	for name := range strings.FieldsSeq(names) {
		if Lookup(name) == Unknown {
			panic("markup: a table names the unknown element " + name)
		}
		all = append(all, Lookup(name))
	}
	return all
}

// TagSet is [Tags] as a set.
func TagSet(names string) (set [256]bool) {
	for _, t := range Tags(names) {
		set[t] = true
	}
	return set
}

func equalsLower(s, lower string) bool {
	if len(s) != len(lower) {
		return false
	}
	for i := range len(s) {
		c := s[i]
		if c != lower[i] && (c < 'A' || c > 'Z' || c|0x20 != lower[i]) {
			return false
		}
	}
	return true
}

func (t Tag) String() string { return tags.names[t] }

func (t Tag) is(anyOf traits) bool { return tags.traits[t]&anyOf != 0 }

// IsHTML reports whether t names an element of HTML, current or obsolete.
func (t Tag) IsHTML() bool { return t.is(isHTML) }

// IsVoid reports whether t has no end tag.
func (t Tag) IsVoid() bool { return t.is(void) }

// IsBlock reports whether a browser shows the words on either side of t's tags apart.
func (t Tag) IsBlock() bool { return t.is(block) }

// IsOfTable reports whether t is a table or a part of one.
func (t Tag) IsOfTable() bool { return t.is(tablePart | tableFrame) }

// IsTablePart reports whether t is a part of a table, such as a row or a caption.
func (t Tag) IsTablePart() bool { return t.is(tablePart) }

// IsCell reports whether t is td or th.
func (t Tag) IsCell() bool { return t == Td || t == Th }

// Lower lower-cases ASCII letters only, as HTML and CSS do: strings.ToLower would turn
// the Kelvin sign into a k.
func Lower(s string) string {
	for i := range len(s) {
		if 'A' <= s[i] && s[i] <= 'Z' {
			b := []byte(s)
			for ; i < len(b); i++ {
				if 'A' <= b[i] && b[i] <= 'Z' {
					b[i] += 'a' - 'A'
				}
			}
			return string(b)
		}
	}
	return s
}

// Spaces is ASCII white space.
const Spaces = " \t\n\f\r"

// IsSpace reports whether c is one of Spaces.
func IsSpace(c byte) bool {
	return c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f')
}

// IsBlank reports whether s has nothing but Spaces.
func IsBlank(s string) bool {
	for i := range len(s) {
		if !IsSpace(s[i]) {
			return false
		}
	}
	return true
}

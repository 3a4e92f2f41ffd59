package feedfile

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/xmlscan"
)

// A namespace is numbered where it is declared, so that a long one is read once.
type namespace int32

const (
	noSpace namespace = iota
	undeclaredSpace
	ownSpace // stands for the feed's own vocabulary, whichever namespace that has
	atomSpace
	atom03Space
	rss10Space
	contentSpace
	dcSpace
	mediaSpace
	itunesSpace
	xhtmlSpace
	feedBurnerSpace
	youTubeSpace
	firstOtherSpace
)

// knownSpaces are in lower case, without a last / or #, and without their scheme: the
// Publisher's Guide itself writes https for http.
var knownSpaces = map[string]namespace{
	"":                                    noSpace,
	"www.w3.org/2005/atom":                atomSpace,
	"purl.org/atom/ns":                    atom03Space,
	"purl.org/rss/1.0":                    rss10Space,
	"purl.org/rss/1.0/modules/content":    contentSpace,
	"purl.org/dc/elements/1.1":            dcSpace,
	"purl.org/dc/elements/1.0":            dcSpace,
	"purl.org/dc/terms":                   dcSpace,
	"search.yahoo.com/mrss":               mediaSpace,
	"video.search.yahoo.com/mrss":         mediaSpace,
	"www.rssboard.org/media-rss":          mediaSpace,
	"www.itunes.com/dtds/podcast-1.0.dtd": itunesSpace,
	"itunes.com/dtds/podcast-1.0.dtd":     itunesSpace,
	"www.w3.org/1999/xhtml":               xhtmlSpace,
	"rssnamespace.org/feedburner/ext/1.0": feedBurnerSpace,
	"www.youtube.com/xml/schemas/2015":    youTubeSpace,
}

// A binding is what a prefix stands for.
type binding struct {
	space namespace
	url   string // as it is declared
}

// usualBindings stand in where a feed forgets to declare a prefix.
var usualBindings = map[string]binding{
	"":           {},
	"atom":       {atomSpace, "http://www.w3.org/2005/Atom"},
	"content":    {contentSpace, "http://purl.org/rss/1.0/modules/content/"},
	"dc":         {dcSpace, "http://purl.org/dc/elements/1.1/"},
	"dcterms":    {dcSpace, "http://purl.org/dc/terms/"},
	"media":      {mediaSpace, "http://search.yahoo.com/mrss/"},
	"itunes":     {itunesSpace, "http://www.itunes.com/dtds/podcast-1.0.dtd"},
	"xhtml":      {xhtmlSpace, "http://www.w3.org/1999/xhtml"},
	"feedburner": {feedBurnerSpace, "http://rssnamespace.org/feedburner/ext/1.0"},
	"yt":         {youTubeSpace, "http://www.youtube.com/xml/schemas/2015"},
}

func (f *File) namespace(uri string) namespace {
	uri = strings.TrimRight(strings.TrimPrefix(strings.TrimPrefix(markup.Lower(uri), "http://"), "https://"), "/#")
	if space, ok := knownSpaces[uri]; ok {
		return space
	}
	if f.spaces[uri] == 0 {
		f.spaces[uri] = firstOtherSpace + namespace(len(f.spaces))
	}
	return f.spaces[uri]
}

// A field is what an element means to an item or to the feed.
type field uint8

const (
	unknownField field = iota
	channelField
	itemsField
	itemField
	idField
	guidField
	titleField
	linkField
	textField
	publishedField
	updatedField
	authorField
	categoryField
	imageField
	enclosureField
	mediaField
	groupField
	languageField
	sourceField
	mediaTitleField
	originalLinkField
	commentsField
	durationField
	videoField
	ttlField
)

// The ranks of texts: how full a body each holds.
const (
	tagline = iota
	caption
	otherSummary
	ownSummary
	otherContent
	ownContent
)

// The ranks of authors.
const (
	owner = iota
	editor
	sourceAuthor
	otherAuthor // iTunes', which is often a company, or JSON Feed 1.0's
	ownAuthor
)

// The ranks of images.
const (
	mediaImage = iota + 1 // a picture among the enclosures has rank 0
	artwork
	thumbnail
	icon
)

// A term is an element that the reader knows. Of those with one field, a higher rank is preferred.
type term struct {
	name  string // in its right letter case
	field field
	rank  int
}

// vocabulary has RSS and Atom in one list, since feeds mix them up. A name without a prefix is of the
// feed's own format, and "atom:" is Atom inside RSS.
var vocabulary = byName([]term{
	{"channel", channelField, 0},
	{"items", itemsField, 0},
	{"item entry", itemField, 0},
	{"id", idField, 0},
	{"guid", guidField, 0},

	{"title", titleField, 3},
	{"dc:title", titleField, 2},
	{"atom:title itunes:title", titleField, 1},
	{"media:title", mediaTitleField, 0},

	{"link atom:link", linkField, 0},
	{"feedburner:origLink", originalLinkField, 0},
	{"comments", commentsField, 0},

	{"content content:encoded", textField, ownContent},
	{"atom:content xhtml:body", textField, otherContent},
	{"description summary", textField, ownSummary},
	{"atom:summary dc:description itunes:summary", textField, otherSummary},
	{"subtitle tagline media:description", textField, caption},
	{"itunes:subtitle", textField, tagline},

	{"pubDate published", publishedField, 3},
	{"issued atom:published dc:issued", publishedField, 2},
	{"created dc:date", publishedField, 1},
	{"dc:created", publishedField, 0},
	{"updated", updatedField, 3},
	{"modified atom:updated", updatedField, 2},
	{"dc:modified", updatedField, 1},
	{"lastBuildDate", updatedField, 0},

	{"author atom:author dc:creator", authorField, ownAuthor},
	{"itunes:author", authorField, otherAuthor},
	{"source", sourceField, sourceAuthor},
	{"managingEditor", authorField, editor},
	{"itunes:owner", authorField, owner},

	{"icon atom:icon", imageField, icon},
	{"logo image media:thumbnail", imageField, thumbnail},
	{"atom:logo itunes:image", imageField, artwork},

	{"enclosure", enclosureField, 0},
	{"media:content", mediaField, 0},
	{"media:group", groupField, 0},
	{"itunes:duration", durationField, 0},
	{"yt:videoId", videoField, 0},

	{"category atom:category dc:subject itunes:category", categoryField, 0},
	{"language dc:language", languageField, 0},
	{"ttl", ttlField, 0},
})

// dateForms has the form of each element with a date, unless that is W3CDTF.
var dateForms = map[string]DateForm{
	"pubDate": RFC822, "lastBuildDate": RFC822, "published": RFC3339, "updated": RFC3339,
}

type termName struct {
	space namespace
	lower string
}

// byName makes a term for each of the names in a row.
func byName(rows []term) map[termName]term {
	terms := map[termName]term{}
	for _, row := range rows {
		for name := range strings.FieldsSeq(row.name) {
			prefix, local := xmlscan.SplitName(name)
			space := cmp.Or(usualBindings[prefix].space, ownSpace)
			terms[termName{space, markup.Lower(local)}] = term{local, row.field, row.rank}
		}
	}
	return terms
}

// knownAttrs are the attributes that readers look for, in their right letter case.
var knownAttrs = []string{"href", "isPermaLink", "length", "rel", "term", "type", "url", "version"}

package feedfile

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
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
	"":        {},
	"atom":    {atomSpace, "http://www.w3.org/2005/Atom"},
	"content": {contentSpace, "http://purl.org/rss/1.0/modules/content/"},
	"dc":      {dcSpace, "http://purl.org/dc/elements/1.1/"},
	"dcterms": {dcSpace, "http://purl.org/dc/terms/"},
	"media":   {mediaSpace, "http://search.yahoo.com/mrss/"},
	"itunes":  {itunesSpace, "http://www.itunes.com/dtds/podcast-1.0.dtd"},
	"xhtml":   {xhtmlSpace, "http://www.w3.org/1999/xhtml"},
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
	form  DateForm // of a date
}

// vocabulary has RSS and Atom in one list, since feeds mix them up.
var vocabulary = byName(map[namespace][]term{
	ownSpace: {
		{name: "channel", field: channelField}, {name: "items", field: itemsField},
		{name: "item", field: itemField}, {name: "entry", field: itemField},
		{name: "id", field: idField}, {name: "guid", field: guidField},
		{name: "title", field: titleField, rank: 3}, {name: "link", field: linkField},
		{name: "content", field: textField, rank: ownContent},
		{name: "description", field: textField, rank: ownSummary}, {name: "summary", field: textField, rank: ownSummary},
		{name: "subtitle", field: textField, rank: caption}, {name: "tagline", field: textField, rank: caption},
		{"pubDate", publishedField, 3, RFC822}, {"lastBuildDate", updatedField, 0, RFC822},
		{"published", publishedField, 3, RFC3339}, {"updated", updatedField, 3, RFC3339},
		{"issued", publishedField, 2, W3CDTF}, {"created", publishedField, 1, W3CDTF},
		{"modified", updatedField, 2, W3CDTF},
		{name: "author", field: authorField, rank: ownAuthor}, {name: "category", field: categoryField},
		{name: "icon", field: imageField, rank: icon}, {name: "logo", field: imageField, rank: thumbnail},
		{name: "image", field: imageField, rank: thumbnail},
		{name: "enclosure", field: enclosureField}, {name: "language", field: languageField}, {name: "source", field: sourceField},
		{name: "comments", field: commentsField}, {name: "ttl", field: ttlField},
		{name: "managingEditor", field: authorField, rank: editor},
	},
	atomSpace: { // inside RSS
		{name: "title", field: titleField, rank: 1}, {name: "link", field: linkField},
		{name: "content", field: textField, rank: otherContent}, {name: "summary", field: textField, rank: otherSummary},
		{"published", publishedField, 2, RFC3339}, {"updated", updatedField, 2, RFC3339},
		{name: "author", field: authorField, rank: ownAuthor}, {name: "category", field: categoryField},
		{name: "icon", field: imageField, rank: icon}, {name: "logo", field: imageField, rank: artwork},
	},
	contentSpace: {{name: "encoded", field: textField, rank: ownContent}},
	xhtmlSpace:   {{name: "body", field: textField, rank: otherContent}},
	dcSpace: {
		{name: "title", field: titleField, rank: 2}, {name: "description", field: textField, rank: otherSummary},
		{"date", publishedField, 1, W3CDTF}, {"issued", publishedField, 2, W3CDTF},
		{"created", publishedField, 0, W3CDTF}, {"modified", updatedField, 1, W3CDTF},
		{name: "creator", field: authorField, rank: ownAuthor}, {name: "subject", field: categoryField}, {name: "language", field: languageField},
	},
	mediaSpace: {
		{name: "group", field: groupField}, {name: "content", field: mediaField}, {name: "title", field: mediaTitleField},
		{name: "description", field: textField, rank: caption}, {name: "thumbnail", field: imageField, rank: thumbnail},
	},
	itunesSpace: {
		{name: "title", field: titleField, rank: 1},
		{name: "summary", field: textField, rank: otherSummary}, {name: "subtitle", field: textField, rank: tagline},
		{name: "author", field: authorField, rank: otherAuthor}, {name: "owner", field: authorField, rank: owner},
		{name: "image", field: imageField, rank: artwork}, {name: "category", field: categoryField},
		{name: "duration", field: durationField},
	},
	feedBurnerSpace: {{name: "origLink", field: originalLinkField}},
	youTubeSpace:    {{name: "videoId", field: videoField}},
})

type termName struct {
	space namespace
	lower string
}

func byName(lists map[namespace][]term) map[termName]term {
	terms := map[termName]term{}
	for space, list := range lists {
		for _, t := range list {
			terms[termName{space, markup.Lower(t.name)}] = t
		}
	}
	return terms
}

// knownAttrs are the attributes that readers look for, in their right letter case.
var knownAttrs = []string{"href", "isPermaLink", "length", "rel", "term", "type", "url", "version"}

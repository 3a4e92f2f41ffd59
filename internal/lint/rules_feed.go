package lint

// The rules on feeds, and on the pages that announce them.
var (
	FeedMalformed = feedRule("feed-malformed", Error, "{}",
		"Correct the file here. Most readers refuse the whole feed.")
	FeedStrict = feedRule("feed-strict", Error, "not well-formed XML: {}",
		"Correct the file here, or the template that writes it. Readers with a real XML parser refuse the whole feed.")
	FeedDTD = feedRule("feed-dtd", Error, "strict readers, such as the Windows RSS Platform, refuse a feed with a DTD",
		"Remove the <!DOCTYPE> declaration, and write characters in place of the entities that it defines.")
	FeedEncoding = feedRule("feed-encoding", Error, "{}",
		"Save the feed as UTF-8, and say so both in the XML declaration and in the Content-Type.")
	FeedStructure = feedRule("feed-structure", Error, "strict readers do not find the items: {}",
		`Put each <item> directly in the <channel> of <rss version="2.0">, `+
			`or each <entry> in <feed xmlns="http://www.w3.org/2005/Atom">.`)
	XMLVersion = feedRule("xml-version", Error,
		who(parsesStrictly)+" refuse the whole feed, since they do not read XML {}",
		`Write version="1.0" in the XML declaration.`)
	AtomNamespace = feedRule("atom-namespace", Error,
		who(parsesStrictly)+` refuse the whole feed, since "{}" is not Atom's namespace`,
		"Write exactly http://www.w3.org/2005/Atom. It is a name, and nothing is fetched from it.")
	JSONType = feedRule("json-type", Error, "{}, and "+who(parsesStrictly)+" can refuse the whole feed for that",
		"Give the value the type that JSON Feed prescribes: an id is a string, and a size is a whole number.")
	FeedLimit = feedRule("feed-limit", Error, "{}",
		"Shorten the URL or the list.")
	NameCase = feedRule("name-case", Error, "{} must be written {}, or strict readers pass over it",
		"Correct the letter case, in the end tag too.")
	IDRepeated = feedRule("id-repeated", Error,
		`"{}" also identifies the item on line {}, so readers show only one of them`,
		"Give each item a guid or id of its own, and never change it.")
	ItemLinkUnusable = feedRule("item-link-unusable", Error, `the item's link "{}" is not a public web address`,
		"Use the post's public https address, and check the base URL that the site is built with.")
	EnclosureUnusable = feedRule("enclosure-unusable", Error, `the enclosure's URL "{}" is not a public web address`,
		"Use the file's public https address, and check the base URL that the site is built with.")
	HTMLAsText = feedRule("html-as-text", Error,
		"this is HTML, but the feed calls it plain text, so readers show its tags and entities",
		`Give the element type="html". In JSON Feed, put HTML only in content_html.`)
	ItemTooLarge = feedRule("item-too-large", Error, "this item was not checked: {}",
		"Shorten the post in the feed, and link to the full article.")

	FeedDeprecated = feedRule("feed-deprecated", Warning, "{} is deprecated",
		"Publish RSS 2.0 or Atom 1.0.")
	FeedContentType = feedRule("feed-content-type", Warning, "served as {}, this is not detected as a feed",
		"Serve it as application/rss+xml, application/atom+xml or application/feed+json.")
	FeedLateRoot = feedRule("feed-late-root", Warning,
		"the first 512 bytes do not show the root element, so served as plain XML this is not detected as a feed",
		"Move comments below the root element, or serve it as application/rss+xml or application/atom+xml.")
	FeedUTF16 = feedRule("feed-utf16", Warning, "UTF-16 served as {} is not detected as a feed",
		"Save it as UTF-8, or serve it as application/rss+xml or application/atom+xml.")
	FeedEncodingLabel = feedRule("feed-encoding-label", Warning, "{}, so readers may garble any character beyond ASCII",
		"Name the same encoding in the XML declaration and in the Content-Type.")
	FeedLink = feedRule("feed-link", Warning, `the feed's link to {}, "{}", is not a full, public web address`,
		"Write the public https address in full, and check the base URL that the site is built with.")
	TitleMissing = feedRule("title-missing", Warning, "{} has no title",
		"Give it one. In Atom, a post without a title still needs an empty <title/>.")
	IDMissing = feedRule("id-missing", Warning, "{} has no id, so readers may show it again after an edit, or miss it",
		"Give it an id that never changes, such as its first URL: <guid> in RSS, <id> in Atom, id in JSON Feed.")
	ItemEmpty = feedRule("item-empty", Warning,
		"this item has neither a title nor a body, so readers show nothing of it",
		"Give it a title or a body, or leave it out.")
	ItemLinkMissing = feedRule("item-link-missing", Warning,
		"this item has no link, so readers cannot open it on the web",
		"Give the item the post's address: <link> in RSS and Atom, url in JSON Feed.")
	ItemLinkRelative = feedRule("item-link-relative", Warning,
		`the item's link "{}" is relative, and some readers do not resolve it`,
		"Write the link in full. In Hugo, set baseURL.")
	ItemLinkScheme = feedRule("item-link-scheme", Warning,
		`the item's link "{}" is not a web page, so readers may not open it`,
		"Link to a page on the web, and put this address in the post.")
	GUIDNotPermalink = feedRule("guid-not-permalink", Warning,
		`the guid "{}" claims to be the post's address, and `+who(opensGUID)+" opens it where an item has no link",
		`Add isPermaLink="false". Keep the guid's text, or readers show the post again.`)
	DateInvalid = feedRule("date-invalid", Warning,
		`"{}" is not a real date, so readers misplace the post or make a date up`,
		"Give the post its date. The year 1 or 1970 is what a generator writes for a page that has none.")
	DateForm = feedRule("date-form", Warning, `strict readers cannot read the date "{}"; here it is written like "{}"`,
		"Write RFC 822's form in RSS's own elements, and RFC 3339's in Atom, JSON Feed and dc:date, "+
			"with a numeric time zone.")
	DateZone = feedRule("date-zone", Warning,
		`the time zone of "{}" cannot be told, so readers may show the wrong time`,
		"Write the zone as a number, and the date in its format's form: RFC 822's in RSS, and RFC 3339's elsewhere.")
	DateFuture = feedRule("date-future", Warning,
		`"{}" is over a year ahead, so readers that sort by date keep the post on top`,
		"Give the date on which the post was published.")
	DateMissing = feedRule("date-missing", Warning,
		"{} has no <updated>, which Atom requires, so readers cannot tell when it changed",
		"Give it an <updated> element.")
	ImageUnusable = feedRule("image-unusable", Warning,
		`the image "{}" is not at a public web address, so readers show none`,
		"Use the image's public https address, and check the base URL that the site is built with.")
	EnclosureRelative = feedRule("enclosure-relative", Warning,
		`the enclosure's URL "{}" is relative, and podcast players do not resolve it`,
		"Write the URL in full.")
	EnclosureType = feedRule("enclosure-type", Warning,
		"this enclosure has no valid media type, so readers do not know how to play it",
		`Give it one, such as type="audio/mpeg"; in JSON Feed, mime_type.`)
	EnclosureLength = feedRule("enclosure-length", Warning,
		`the length "{}" is not a number of bytes, so `+who(needsNumericLength)+" cannot tell the file's size",
		"Write the size in bytes with digits alone, or 0 if it is not known.")
	GarbledText = feedRule("garbled-text", Warning, `"{}" looks like "{}" read in the wrong encoding`,
		"Correct the text, and have your editor, database and generator all use UTF-8.")
	BareLessThan = feedRule("bare-less-than", Warning,
		`most readers take "{}" for the start of a tag, and drop what follows`,
		"A description is HTML: write this < as &lt; inside CDATA, or as &amp;lt; outside it.")
	UnescapedHTML = feedRule("unescaped-html", Warning,
		"these tags are written as the feed's own XML, so many readers drop them, or the whole text",
		`Escape the HTML, or wrap it in CDATA. In Atom, type="xhtml" with a <div> of XHTML will do too.`)
	XHTMLDiv = feedRule("xhtml-div", Warning,
		"this XHTML is not wrapped in one <div>, so "+who(needsXHTMLDiv)+" shows only its first element",
		`Wrap all of it in <div xmlns="http://www.w3.org/1999/xhtml">.`)
	PageFeedTitle = feedRule("page-feed-title", Warning, `the title "{}" does not say which feed this is`,
		"Put the feed's own name in the title attribute.")
	PageFeedFormats = feedRule("page-feed-formats", Warning,
		"{} is the same feed in another format, which makes people choose blindly",
		"Announce one format only.")

	BareLineEnds = feedRule("bare-line-ends", Note,
		"this text has line ends but no tags, and many readers run its lines together",
		"A description is HTML: write <br> or <p> where the lines matter.")
	FeedEmpty = feedRule("feed-empty", Note, "this feed has no items",
		"Nothing, if that is so. Otherwise check the names of the elements or keys that hold them.")
	FeedTooManyFindings = feedRule("feed-too-many-findings", Note, "findings are capped: {} more ({}) are not listed",
		"Fix those that are listed, and check again.")
)

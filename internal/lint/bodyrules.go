package lint

// The rules on bodies and titles. Each has its row in bodyRules.
const (
	None Rule = iota // no rule: nothing is wrong

	SVGRemoved
	MathRemoved
	ContentRemoved
	IframeRemoved
	ImageSource
	URLScheme
	URLPrivate
	URLInvalid
	URLUnresolved
	DataURLSize
	EmbedXLink
	EmbedTikTokCite
	EmbedPermalink
	EmbedRedditLink
	EmbedBlueskyDID
	UnfinishedMarkup
	CDATAInHTML
	ScriptRemoved
	StylesheetRemoved
	EventHandler
	FormRemoved
	ElementLook
	AttributeLook
	DimensionValue
	TableWidth
	CSSProperty
	CSSFont
	CSSValue
	PercentPadding
	ColorWithoutBackground
	FixedWidth
	HiddenContent
	ImgAlt
	ImgDimensions
	SizesAuto
	MediaControls
	MediaSource
	H1
	URLRelative
	URLCredentials
	FragmentLink
	EmptyLink
	EmbedFallbackLink
	EmbedUnsupported
	IframeNotPlayer
	IframeDimensions
	CharacterRemoved
	EscapedTwice
	Misnested
	UnclosedElement
	TooDeep
	BodySize
	TitleMarkup
	ClassRemoved
	AttributeRemoved
	AttributeValue
	AttributeOverwritten
	ElementUnwrapped
	InvisibleRemoved
	CSSIgnored
	CSSImportant
	StrayTag
	TooManyFindings

	firstFeedRule
)

var bodyRules = [...]Info{
	SVGRemoved: {"svg-removed", Error, "inline <svg> is removed with its content",
		`Save the drawing as a file and show it with <img src="https://…/drawing.svg" alt="…">.`},
	MathRemoved: {"math-removed", Error, "<math> is removed with its content",
		"Write the formula as text with <sub> and <sup>, or as an image with the formula as its alt."},
	ContentRemoved: {"content-removed", Error, "<{}> is removed, and what it shows is lost",
		"Use <pre>, a list, <img>, <audio> or <video> instead, or link to the web version."},
	IframeRemoved: {"iframe-removed", Error, "this iframe is removed: {}",
		"Link to the content instead. Only YouTube, Vimeo, X, JW Player, Simplecast and Captivate iframes are kept."},
	ImageSource: {"image-source", Error, "this image has no real source, so readers show nothing",
		"Put the image's URL in src. Readers run no lazy loader, so data-src is not enough."},
	URLScheme: {"url-scheme", Error, "{}: URLs are not allowed here",
		"Use https. Links may also be mailto: or tel:, and an <img> may be data:image/."},
	URLPrivate: {"url-private", Error, "{} is a private host, so the URL is removed",
		"Use the public address, and check the base URL that the site is built with."},
	URLInvalid: {"url-invalid", Error, `"{}" is not a valid URL`,
		"Correct the host or the port, and write the URL in full."},
	URLUnresolved: {"url-unresolved", Error, `the relative URL "{}" has nothing to be resolved against, so it is removed`,
		"Write the URL in full, or give the item an absolute link."},
	DataURLSize: {"data-url-size", Error, "a data: image of 50,000 characters or more is removed",
		"Serve the image as a file, and put its URL in src."},
	EmbedXLink: {"embed-x-link", Error, "this {} embed will not load: its last link is not a post",
		"End the blockquote with a link to https://x.com/USER/status/ID."},
	EmbedTikTokCite: {"embed-tiktok-cite", Error, "this {} embed will not load: its cite is not a video",
		"Set cite to https://www.tiktok.com/@USER/video/ID."},
	EmbedPermalink: {"embed-permalink", Error, "this {} embed will not load: its permalink is not a post",
		"Set data-instgrm-permalink to https://www.instagram.com/p/CODE/, or data-text-post-permalink to https://www.threads.com/@USER/post/CODE."},
	EmbedRedditLink: {"embed-reddit-link", Error, "this {} embed will not load: it has no link to a post",
		"Begin the blockquote with a link to https://www.reddit.com/r/SUB/comments/ID/."},
	EmbedBlueskyDID: {"embed-bluesky-did", Error, "this {} embed will not load: its URI does not name a post by the author's DID",
		"Set data-bluesky-uri to at://did:plc:…/app.bsky.feed.post/KEY. A handle does not work."},
	UnfinishedMarkup: {"unfinished-markup", Error, "{} is never finished, so it swallows the rest of the body",
		"Close the quote, tag or comment, or write &lt; if the < is text. Cut summaries as text, not as HTML."},
	CDATAInHTML: {"cdata-in-html", Error, "HTML reads a CDATA section as a comment, so its text is lost",
		"Wrap the body in CDATA or escape it, but not both."},

	ScriptRemoved: {"script-removed", Warning, "this script is removed, with whatever it would show",
		"Put the content itself in the body, or link to the web version."},
	StylesheetRemoved: {"stylesheet-removed", Warning, "this stylesheet is removed",
		"Move its rules into style attributes; feedhtml inline does that."},
	EventHandler: {"event-handler", Warning, "the event handler {} is removed",
		"Remove it, and use a link if it leads somewhere."},
	FormRemoved: {"form-removed", Warning, "<{}> is removed: readers show no forms",
		"Link to a page that has the form. Write ☑ and ☐ for a task list."},
	ElementLook: {"element-look", Warning, "<{}> is unwrapped, so its content looks different",
		"Use a <span>, <div> or <code> with a style attribute."},
	AttributeLook: {"attribute-look", Warning, "{} on <{}> is removed, so the element looks or acts differently",
		"Use an allowed style, such as text-align or display:none, or do without it."},
	DimensionValue: {"dimension-value", Warning, `{}="{}" is removed: it is not a positive whole number`,
		`Give the size in pixels without a unit, as in width="700".`},
	TableWidth: {"table-width", Warning, `width="{}" is removed: the limit in a table is 100% or 300 pixels`,
		"Use a percentage."},
	CSSProperty: {"css-property", Warning, "the CSS property {} is removed",
		"Make the post read well without it, or link to the web version: readers own the layout."},
	CSSFont: {"css-font", Warning, "{} is removed: readers choose the font",
		"Use <code>, <kbd> or <pre> for monospace, and font-size, font-weight and font-style for the rest."},
	CSSValue: {"css-value", Warning, "this {} is removed: {}",
		"Use a plain value within the limit, and <img> for pictures."},
	PercentPadding: {"percent-padding", Warning, "{} with a percentage is removed",
		"Remove the padded box. Readers size an iframe by its width and height attributes."},
	ColorWithoutBackground: {"color-without-background", Warning, "this color has no background-color, so it may be unreadable in one theme",
		"Set background-color on the same element, or leave the colour to the reader."},
	FixedWidth: {"fixed-width", Warning, "a width of {} is more than a narrow column has",
		"Use a percentage, or add max-width:100%."},
	HiddenContent: {"hidden-content", Warning, "this is hidden with display:none, but it is still in the feed",
		"Leave it out. Only preview text at the start of a body should be hidden."},
	ImgAlt: {"img-alt", Warning, "this image has no alt",
		`Describe the image in alt, or write alt="" if it is decoration.`},
	ImgDimensions: {"img-dimensions", Warning, "this image lacks width or height, so the page shifts as it loads",
		"Set both width and height, in pixels."},
	SizesAuto: {"sizes-auto", Warning, "auto is removed from sizes",
		`List the sizes without it, as in sizes="(max-width: 700px) 100vw, 700px".`},
	MediaControls: {"media-controls", Warning, "this <{}> has no controls, and readers do not autoplay",
		"Add the controls attribute."},
	MediaSource: {"media-source", Warning, "this <{}> has nothing to play",
		"Put the file's URL in src, or in a <source>. Readers run no lazy loader."},
	H1: {"h1", Warning, "<h1> competes with the post's title",
		"Start the body's headings at <h2>."},
	URLRelative: {"url-relative", Warning, `"{}" is relative, and some readers do not resolve it`,
		"Write the URL in full, with https:// and the host."},
	URLCredentials: {"url-credentials", Warning, "the user name and password are removed from this URL",
		"Use a URL that works without them."},
	FragmentLink: {"fragment-link", Warning, `"{}" opens the web page, and does not jump inside the post`,
		"Put footnotes at the end of the post, and make sure that it reads well without the jump."},
	EmptyLink: {"empty-link", Warning, "this link has no content, so nobody can see or follow it",
		"Put a label inside the link."},
	EmbedFallbackLink: {"embed-fallback-link", Warning, "this {} embed has no link to its content, for readers that do not show it",
		"Keep a link inside the blockquote, or put one in a <figcaption> beside the iframe."},
	EmbedUnsupported: {"embed-unsupported", Warning, "readers do not know this kind of {} embed, so it shows as a plain quote",
		"Use the vendor's current embed code, for a single post."},
	IframeNotPlayer: {"iframe-not-player", Warning, "this is a page of {}, not its player, and it may refuse to be framed",
		"Use the URL from the vendor's embed code."},
	IframeDimensions: {"iframe-dimensions", Warning, "this video has no width and height in pixels, so it is shown at 16:9",
		`Give its proportions, as in width="560" height="315".`},
	CharacterRemoved: {"character-removed", Warning, "the invisible character {} is removed",
		"Delete it. Use the dir attribute for direction."},
	EscapedTwice: {"escaped-twice", Warning, `"{}" is shown as text, so the body seems to be escaped twice`,
		"Escape the HTML once for XML, or wrap it in CDATA. Put markup that is meant to be read in <code>."},
	Misnested: {"misnested", Warning, "{}, so readers may repair the markup differently",
		"Close elements in the reverse of the order that opened them, and keep a table's content in its cells."},
	UnclosedElement: {"unclosed-element", Warning, "<{}> is never closed",
		"Add the end tag. Cut summaries as text, not as HTML."},
	TooDeep: {"too-deep", Warning, "elements nested deeper than 256 are flattened",
		"Close elements that were left open, or nest less."},
	BodySize: {"body-size", Warning, "the sanitized body has {} KiB, and readers may cut it at 128",
		"Shorten the post in the feed, and link to the full article."},
	TitleMarkup: {"title-markup", Warning, "titles are plain text, so {} is stripped",
		"Remove the tag, or write &lt; for < if it is meant to be read."},

	ClassRemoved: {"class-removed", Note, "classes are removed",
		"Nothing, unless the post needs them for its look: then see feedhtml inline."},
	AttributeRemoved: {"attribute-removed", Note, "the attribute {} is removed",
		"Nothing, or leave it out to make the feed smaller."},
	AttributeValue: {"attribute-value", Note, `{}="{}" is removed: HTML has no such value`,
		"Correct the value, or leave the attribute out."},
	AttributeOverwritten: {"attribute-overwritten", Note, `readers set {}="{}" here`,
		"Nothing."},
	ElementUnwrapped: {"element-unwrapped", Note, "<{}> is removed, and its content is kept",
		"Nothing, or use <div> or <span>."},
	InvisibleRemoved: {"invisible-removed", Note, "{} is removed, and no content is lost",
		"Nothing, or leave it out to make the feed smaller."},
	CSSIgnored: {"css-ignored", Note, "{} is removed, with little or no effect",
		"Nothing, or leave it out to make the feed smaller."},
	CSSImportant: {"css-important", Note, "!important is removed, and the declaration stays",
		"Nothing."},
	StrayTag: {"stray-tag", Note, "this tag has nothing to end or to belong to",
		"Remove it. A block inside a <p> ends the paragraph, and leaves its </p> over."},
	TooManyFindings: {"too-many-findings", Note, "findings are capped: {} more of the rule {} are not listed",
		"Fix those that are listed, and check again."},
}

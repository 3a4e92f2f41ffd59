package lint

// The readers in which a style takes effect.
var (
	whoKeepsStyles = whoNot(dropsStyles) + ", and in readers of Feed HTML"
	whoKeepsColors = whoNot(dropsColors) + " and readers of Feed HTML"
)

// Fixes that several rows share.
var (
	formulaFix = "Write the formula as text with <sub> and <sup>, or as an <img> with a width, " +
		"a height and the formula as its alt."
	layoutFix   = "Make the post read well without it: only " + whoNot(dropsStyles) + " keep any styles."
	leaveOutFix = "Leave the element out of the feed."
	optionalFix = "Nothing, or leave it out to make the feed smaller."
)

// The rules on bodies and titles.
var (
	SVGRemoved = bodyRule("svg-removed", Error, "inline <svg> is removed by Feed HTML, and by "+who(dropsSVG),
		`Save the drawing as a file and show it with <img src="https://…/drawing.svg" alt="…" width="…" height="…">.`)
	ContentRemoved = bodyRule("content-removed", Error, "<{}> is removed, and what it shows is lost",
		"Put text in a <pre> or a list, and replace anything else with a link to it.")
	IframeRemoved = bodyRule("iframe-removed", Error, "this iframe is removed: {}",
		"Put a link to its content after it. Feed HTML keeps only the iframes of YouTube, Vimeo, X, JW Player, "+
			"Simplecast and Captivate.")
	ImageSource = bodyRule("image-source", Error, "this image has no real source, so readers show nothing",
		"Put the image's URL in src, beside alt, width and height. Readers run no lazy loader, "+
			"so data-src is not enough.")
	URLScheme = bodyRule("url-scheme", Error, "{}: URLs are not allowed here",
		"Use an https: URL, or write the address as text. Links may also be mailto: or tel:, "+
			"and an <img> may be data:image/.")
	URLPrivate = bodyRule("url-private", Error, "{} is a private host, so the URL is removed",
		"Use the public address, and check the base URL that the site is built with. "+
			"Write an example address as text, in <code>.")
	URLInvalid = bodyRule("url-invalid", Error, `"{}" is not a valid URL`,
		"Correct the host or the port, and write the URL in full.")
	URLUnresolved = bodyRule("url-unresolved", Error,
		`the relative URL "{}" has nothing to be resolved against, so it is removed`,
		"Write the URL in full, with https:// and the host.")
	URLTemplate = bodyRule("url-template", Error, "this URL has the template variable {}, which was never filled in",
		"Render the post's templates before it goes into the feed, or write the URL in full.")
	DataURLSize = bodyRule("data-url-size", Error, "a data: image of 50,000 characters or more is removed",
		"Serve the image as a file, and put its URL in src.")
	EmbedXLink = bodyRule("embed-x-link", Error, "this {} embed will not load: its last link is not a post",
		"End the blockquote with a link to https://x.com/USER/status/ID.")
	EmbedTikTokCite = bodyRule("embed-tiktok-cite", Error, "this {} embed will not load: its cite is not a video",
		"Set cite to https://www.tiktok.com/@USER/video/ID, and keep a link to the video inside.")
	EmbedPermalink = bodyRule("embed-permalink", Error, "this {} embed will not load: its permalink is not a post",
		"Set data-instgrm-permalink to https://www.instagram.com/p/CODE/, "+
			"or data-text-post-permalink to https://www.threads.com/@USER/post/CODE, "+
			"and keep a link to the post inside.")
	EmbedRedditLink = bodyRule("embed-reddit-link", Error, "this {} embed will not load: it has no link to a post",
		"Begin the blockquote with a link to https://www.reddit.com/r/SUB/comments/ID/.")
	EmbedBlueskyDID = bodyRule("embed-bluesky-did", Error,
		"this {} embed will not load: its URI does not name a post by the author's DID",
		"Set data-bluesky-uri to at://did:plc:…/app.bsky.feed.post/KEY, and keep a link to the post inside. "+
			"A handle does not work.")
	UnfinishedMarkup = bodyRule("unfinished-markup", Error, "{} is never finished, so it swallows the rest of the body",
		"Close the quote, tag or comment, or write &lt; if the < is text. Cut summaries as text, not as HTML.")
	CDATAInHTML = bodyRule("cdata-in-html", Error, "HTML reads a CDATA section as a comment, so its text is lost",
		"Wrap the body in CDATA or escape it, but not both.")
	TagInText = bodyRule("tag-in-text", Error, "{} is read as a tag, so it is missing from the text",
		"Write &lt; for each <, inside <code> too. In Markdown, put it in backticks.")
	FormulaGarbled = bodyRule("formula-garbled", Error,
		"this formula needs the stylesheet of {}, and without it is lost or reads as another",
		formulaFix)

	MathRemoved = bodyRule("math-removed", Warning, "<math> is removed by Feed HTML, and by "+who(dropsMath),
		"Keep it for the readers that show MathML, or write a simple formula as text with <sub> and <sup>.")
	ScriptRemoved = bodyRule("script-removed", Warning, "this script is removed, with whatever it would show",
		"Replace the script, and any block that it fills, with the content itself or a link to it.")
	ScriptDrawn = bodyRule("script-drawn", Warning,
		"this <{}> is empty until a script fills it, so readers show nothing",
		"Replace it with the content itself, or with a link to it.")
	StylesheetRemoved = bodyRule("stylesheet-removed", Warning, "this stylesheet is removed",
		"Put the rules that the post needs in style attributes, as feedhtml fix --css does. "+
			"They take effect in "+whoKeepsStyles+".")
	EventHandler = bodyRule("event-handler", Warning, "the event handler {} is removed",
		"Remove it, and use a link if it leads somewhere.")
	FormRemoved = bodyRule("form-removed", Warning, "<{}> is removed: Feed HTML has no forms",
		"Replace it with a link to a page that has the form.")
	ElementLook = bodyRule("element-look", Warning, "<{}> is unwrapped, so its content looks different",
		"Use a <span>, <div> or <code>, with a style such as text-align or font-size. "+
			"Set a color only with a background-color, and no font-family.")
	AttributeLook = bodyRule("attribute-look", Warning,
		"{} on <{}> is removed, so the element looks or acts differently",
		"Say the same in a style: text-align for align, and a color with a background-color for colours.")
	DimensionValue = bodyRule("dimension-value", Warning, `{}="{}" is removed: it is not a positive whole number`,
		`Give both width and height in pixels without a unit, as in width="700" height="400". `+
			`A percentage belongs in the style.`)
	TableWidth = bodyRule("table-width", Warning, `width="{}" is removed: the limit in a table is 100% or 300 pixels`,
		"Use a percentage of at most 100.")
	// The rules from here to FixedWidth are those on styles.
	CSSProperty = bodyRule("css-property", Warning, "the CSS property {} is removed",
		layoutFix)
	CSSFont = bodyRule("css-font", Warning, "{} is removed: readers choose the font",
		"Leave it out. Use <code>, <kbd> or <pre> for monospace.")
	CSSValue = bodyRule("css-value", Warning, "this {} is removed: {}",
		"Write the value itself, or leave it out. For max-width and max-height, 100% is within the limit.")
	PercentPadding = bodyRule("percent-padding", Warning, "{} with a percentage is removed",
		"Remove the padded box, and give what is in it width and height attributes: "+
			"readers take its proportions from those.")
	ColorWithoutBackground = bodyRule("color-without-background", Warning,
		"this color has no background-color, so it may be unreadable in one theme of "+whoKeepsColors,
		"Set a background-color that contrasts with it on the same element, or leave the colour to the reader.")
	BackgroundWithoutColor = bodyRule("background-without-color", Warning,
		"this background has no color for its text, which is hard to read in {} theme of "+whoKeepsColors,
		"Set a color that contrasts with it on the same element, or leave the background out.")
	LowContrast = bodyRule("low-contrast", Warning,
		"this text has a contrast of {}:1 with its background, and is hard to read in "+whoKeepsColors,
		"Choose a color and an opaque background-color with a contrast of at least 3:1, or leave both out.")
	FixedWidth = bodyRule("fixed-width", Warning, "a width of {} is more than a narrow column has in "+whoKeepsStyles,
		"Use a percentage, or add max-width:100%.")
	HiddenContent = bodyRule("hidden-content", Warning,
		"this is hidden with display:none, but "+who(dropsStyles)+" show it",
		"Leave the element out of the feed. Only preview text at the start of a body should be hidden.")
	ImgAlt = bodyRule("img-alt", Warning, "this image has no alt",
		`Describe the image in alt, or write alt="" if it is decoration.`)
	ImgDimensions = bodyRule("img-dimensions", Warning,
		"this image lacks width or height, so the page shifts as it loads",
		"Set both width and height, in pixels.")
	SizesAuto = bodyRule("sizes-auto", Warning, "auto is removed from sizes",
		`List the sizes without it, as in sizes="(max-width: 700px) 100vw, 700px".`)
	MediaControls = bodyRule("media-controls", Warning, "this <{}> has no controls, and readers do not autoplay",
		"Add the controls attribute.")
	MediaSource = bodyRule("media-source", Warning, "this <{}> has nothing to play",
		"Put the file's URL in src, or in a <source>. Readers run no lazy loader.")
	InsecureMedia = bodyRule("insecure-media", Warning,
		"this file is loaded over http:, which a reader on https: may block",
		"Serve the file over https:, and write that in its URL.")
	H1 = bodyRule("h1", Warning, "<h1> competes with the post's title",
		"Start the body's headings at <h2>.")
	URLRelative = bodyRule("url-relative", Warning,
		`"{}" is relative, and `+who(resolvesAgainstSite)+" resolve it against the site, not the post",
		"Write the URL in full, with https:// and the host.")
	URLCredentials = bodyRule("url-credentials", Warning, "the user name and password are removed from this URL",
		"Use a URL that works without them.")
	URLGluedHost = bodyRule("url-glued-host", Warning,
		"this URL lacks the slash after the site's host, and may be meant as {}",
		"Put a slash between the site's URL and the path, in the template that joins them.")
	ImageMissing = bodyRule("image-missing", Warning, "the site has no file for the picture {}",
		"Correct the URL, or add the file to the site.")
	FragmentLink = bodyRule("fragment-link", Warning, `"{}" leads to nothing in this post, and opens the web page`,
		"Write the URL in full, with the page's address before the #. If it is a footnote, "+
			"put its text in the post too.")
	EmptyLink = bodyRule("empty-link", Warning, "this link has no content, so nobody can see or follow it",
		"Put a label inside the link, or leave the link out.")
	EmbedFallbackLink = bodyRule("embed-fallback-link", Warning,
		"this {} embed has no link to its content, for readers that do not show it",
		"Keep a link to the post inside the blockquote.")
	EmbedUnsupported = bodyRule("embed-unsupported", Warning,
		"readers do not know this kind of {} embed, so it shows as a plain quote",
		"Use the vendor's current embed code, for a single post.")
	IframeNotPlayer = bodyRule("iframe-not-player", Warning,
		"this is a page of {}, not its player, and it may refuse to be framed",
		"Use the URL from the vendor's embed code.")
	IframeDimensions = bodyRule("iframe-dimensions", Warning,
		"this video has no width and height in pixels, so it is shown at 16:9",
		`Give its proportions, as in width="560" height="315".`)
	CharacterRemoved = bodyRule("character-removed", Warning, "the invisible character {} is removed",
		"Delete it, and any others in this text. Use the dir attribute for direction.")
	EscapedTwice = bodyRule("escaped-twice", Warning, `"{}" is shown as text, so the body seems to be escaped twice`,
		"Escape the HTML once for XML, or wrap it in CDATA. Put markup that is meant to be read in <code>.")
	RawMarkdown = bodyRule("raw-markdown", Warning,
		"this body seems to be Markdown, and readers show its marks as they are",
		"Have the feed's template write the post's rendered HTML, and not its source.")
	Misnested = bodyRule("misnested", Warning,
		"<{}> overlaps another element, so readers may repair the markup differently",
		"End it before the element around it ends, and before another link starts. Write &lt; "+
			"for its < if it is meant to be read.")
	UnclosedElement = bodyRule("unclosed-element", Warning, "<{}> is never closed",
		"Add the end tag, or write &lt; for its < if it is meant to be read. Cut summaries as text, not as HTML.")
	TooDeep = bodyRule("too-deep", Warning, "elements nested deeper than 256 are flattened",
		"Close elements that were left open, or nest less.")
	BodySize = bodyRule("body-size", Warning, "the sanitized body has {} KiB, and readers may cut it at 128",
		"Shorten the post in the feed, and link to the full article.")
	TitleMarkup = bodyRule("title-markup", Warning, "titles are plain text, so {} is stripped",
		"Remove the tag and its end tag. If they are meant to be read, write < as &amp;lt; in XML, or as &lt; "+
			"inside CDATA or JSON.")

	ClassRemoved = bodyRule("class-removed", Note, "classes are removed",
		"Nothing, unless the post needs them for its look: then see feedhtml fix --css.")
	AttributeRemoved = bodyRule("attribute-removed", Note, "the attribute {} is removed",
		optionalFix)
	AttributeValue = bodyRule("attribute-value", Note, `{}="{}" is removed: HTML has no such value`,
		"Correct the value, or leave the attribute out.")
	AttributeOverwritten = bodyRule("attribute-overwritten", Note, `readers set {}="{}" here`,
		"Nothing.")
	ElementUnwrapped = bodyRule("element-unwrapped", Note, "<{}> is removed, and its content is kept",
		"Nothing, or use <div> or <span>.")
	InvisibleRemoved = bodyRule("invisible-removed", Note, "{} is removed, and no content is lost",
		optionalFix)
	CSSIgnored = bodyRule("css-ignored", Note, "{} is removed, with little or no effect",
		optionalFix)
	CSSImportant = bodyRule("css-important", Note, "!important is removed, and the declaration stays",
		"Nothing.")
	StrayTag = bodyRule("stray-tag", Note, "this tag has nothing to end or to belong to",
		"Remove it. A block inside a <p> ends the paragraph, and leaves its </p> over.")
	TooManyFindings = bodyRule("too-many-findings", Note, "findings are capped: {} more of the rule {} are not listed",
		"Fix those that are listed, and check again.")
)

package lint

const addressFix = "Write it as {}"

// The variants, in the order of their rules.
var (
	frameLinked = IframeRemoved.variant("With a link to its content", Note,
		"this iframe of {} is removed, and the post's link stands in for it",
		"Nothing: most of today's readers show the iframe.")
	frameMaybeLinked = IframeRemoved.variant("Before a link to another site", Warning,
		"this iframe of {} is removed, and the link after it leads to another site",
		"Make sure that a link after the iframe leads to its content.")
	frameAroundLink = IframeRemoved.variant("With its link inside", 0,
		"this iframe of {} is removed, and so is the link inside it", "Repeat the link after the iframe.")
	frameWithoutSource = IframeRemoved.variant("Without a src", 0,
		"this iframe is removed: it has no src, and readers run no lazy loader",
		"Put its URL in src, and a link to its content after it.")
	imageWithCopy = ImageSource.variant("Before a copy in noscript", Note,
		"this image has no real source, and readers show the copy in <noscript>",
		"Nothing, or keep only the copy.")
	scriptLink = URLScheme.variant("A script as a URL", 0, "",
		"Link to a page that shows the same, or keep only the text.")
	unresolvedAddress = URLUnresolved.variant("An address without its scheme, and no base", 0,
		`"{}" lacks a whole scheme, so it is removed`, addressFix)
	mathWithCopy = MathRemoved.variant("With a copy in HTML", 0,
		"what {} draws beside this <math> is garbled without its stylesheet, and "+who(dropsMath)+
			" remove the <math>",
		"Leave out the copy and keep the <math>, or write a simple formula as text with <sub> and <sup>.")
	scriptFormula = ScriptRemoved.variant("A formula for MathJax", Error,
		"this script is removed, with the formula in it", formulaFix)
	scriptOfQuote = ScriptRemoved.variant("After an embed", Note,
		"this script is removed, and the embed before it does without", optionalFix)
	diagramSource = ScriptDrawn.variant("The source of a diagram", 0,
		"a script would draw this {} block, and readers show its source",
		"Draw it when the site is built, and show it as an <img> with alt, width and height.")
	texSource = ScriptDrawn.variant("Formulas in TeX", 0,
		"a script would typeset {} and the post's other formulas, and readers show their source",
		"Write each formula as text with <sub> and <sup>, or as an <img> with a width, "+
			"a height and the formula as its alt.")
	checkbox = FormRemoved.variant("A task list", 0,
		"this checkbox is removed, so readers cannot tell whether it is ticked", "Write {} in its place.")
	centered = ElementLook.variant("A center element", Note, "<{}> is unwrapped by Feed HTML, and by "+who(dropsCenter),
		"Nothing: more of today's readers keep it than keep a style.")
	revealedElement = ElementLook.variant("A hidden element that is unwrapped", 0,
		"<{}> is unwrapped, so readers show what it hides", leaveOutFix)
	rubyText = ElementLook.variant("A reading in ruby", 0,
		"<rt> is unwrapped, so the reading runs into the text; "+who(dropsRuby)+" drop ruby too",
		"Put brackets around the reading in <rp>, which only readers without ruby show.")
	revealedByAttribute = AttributeLook.variant("The hidden attribute", 0,
		"hidden is removed by Feed HTML, and by "+who(showsHidden)+", so they show this <{}>", leaveOutFix)
	playback = AttributeLook.variant("Playing by itself", Note,
		"readers play this <{}> once, with sound, when asked: {} is removed", "Nothing, since it has controls.")
	revealedByStyle = CSSProperty.variant("A style that hides", 0,
		"{} is removed, so readers show what it hides", leaveOutFix)
	longhand = CSSProperty.variant("Part of an allowed shorthand", 0,
		"", "Write it with the shorthand {}, which is kept.")
	direction     = CSSProperty.variant("The direction of text", 0, "", `Use the attribute dir="{}" instead.`)
	fontShorthand = CSSFont.variant("The font shorthand", 0,
		"the family in font is removed, and some readers drop its size, weight and style too",
		"Write font-size, font-weight, font-style and line-height instead, and leave the family out.")
	plainFont    = CSSFont.variant("A font that carries no meaning", Note, "", optionalFix)
	displayValue = CSSValue.variant("A flex or grid layout", 0, "", layoutFix)
	cssPicture   = CSSValue.variant("A picture in CSS", 0,
		"", "Leave it out, or show the picture as an <img> with alt, width and height.")
	plainPadding = PercentPadding.variant("Padding around text", 0, "", "Give the padding in em or px.")
	coloredCode  = ColorWithoutBackground.variant("Highlighted code", 0,
		"the colours of this code have no background-color, so they may be unreadable in one theme of "+
			whoKeepsColors,
		"Set the highlighter's color and background-color on the <pre> or <code>, or leave the colours out.")
	autoplayOnly = MediaControls.variant("Meant to play by itself", 0,
		"", "Add the controls attribute. Readers that keep autoplay, loop and muted still honour them.")
	relativeAddress = URLRelative.variant("An address without its scheme", Error,
		`"{}" lacks a whole scheme, so it is read as a path on the post's own site`, addressFix)
	fragmentInPost = FragmentLink.variant("With its target in the post", Note,
		`"{}" may open the web page, and not jump inside the post: `+who(dropsIDs)+" remove ids",
		"Nothing, if the post reads well without the jump.")
	playerUnlinked = EmbedFallbackLink.variant("A player in an iframe", 0,
		"", "Beside the iframe, or in a <figcaption> with it, put a link to {}")
	invalidByte = CharacterRemoved.variant("A byte that is not UTF-8", 0,
		"this is not UTF-8, so readers show a replacement character", "Save the text as UTF-8.")
	outsideCell = Misnested.variant("Outside a table's cells", 0,
		"this is in a table but not in a cell, so readers may move it",
		"Put it in a <td> or a <caption>, or outside the table.")
	titleWords = TitleMarkup.variant("A tag that is the subject", 0,
		"{} is kept as words here, but readers that take it for a tag strip it",
		"Write its < as &amp;lt; in XML, or as &lt; inside CDATA or JSON.")
	emptyElement = ElementUnwrapped.variant("With nothing in it", 0, "<{}> is removed, and shows nothing", optionalFix)
)

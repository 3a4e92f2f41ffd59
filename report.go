package feedhtml

import (
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// How much it matters that the walker drops something. These tables decide nothing about the output.
var (
	pluginElements = tagsIn("object embed applet canvas frame")
	formElements   = tagsIn("form input select")
	lookElements   = tagsIn("center big tt marquee blink rt xmp listing plaintext bdo")

	lookAttributes = setOf("align hidden bgcolor background color autoplay loop muted usemap")

	// Hints to a browser, and what only matters to a layout that is gone anyway.
	minorProperties = setOf(`tab-size cursor outline overflow overflow-x overflow-y overflow-wrap word-wrap word-break
		hyphens orphans widows text-rendering text-size-adjust font-stretch font-kerning font-optical-sizing user-select
		pointer-events scroll-margin-top transition clear top right bottom left inset z-index object-fit white-space-collapse
		text-wrap text-wrap-mode text-decoration-style text-decoration-color text-decoration-thickness contain color-scheme`)
	minorPrefixes = []string{"-", "mso-", "font-variant-", "font-feature-", "font-variation-", "text-decoration-skip"}
	noEffect      = setOf("inherit initial unset revert none normal auto 0 0px static relative")
)

func (w *walker) reportUnwrapped(el *element) {
	if w.audit == nil {
		return
	}
	for i, a := range el.attrs() {
		if isHandler(a.Name) {
			w.reportAttribute(el, &el.attrs()[i])
		}
	}
	switch name := el.name(); {
	case el.Tag == markup.Link && strings.Contains(markup.Lower(el.get("rel")), "stylesheet"):
		w.report(lint.StylesheetRemoved, el.Range)
	case pluginElements[el.Tag]:
		w.report(lint.ContentRemoved, el.Range, name)
	case formElements[el.Tag] && el.get("type") != "hidden":
		w.report(lint.FormRemoved, el.Range, name)
	case lookElements[el.Tag], el.Tag == markup.Font && len(el.attrs()) > 0, Style(el.get("style")) != "", el.has("hidden"):
		w.report(lint.ElementLook, el.Range, name)
	default:
		w.report(lint.ElementUnwrapped, el.Range, name)
	}
}

func (w *walker) reportRemoved(el *element) {
	if w.audit == nil {
		return
	}
	switch name := el.name(); {
	case el.Tag == markup.SVG && (w.isDecoration(el) || showsNothing(el) || w.within(aroundIcon) && isIconSized(el, false)):
		w.report(lint.InvisibleRemoved, el.Range, "a decorative <svg>")
	case el.Tag == markup.SVG:
		w.report(lint.SVGRemoved, el.Range)
	case el.Tag == markup.Math:
		w.report(lint.MathRemoved, el.Range)
	case el.Tag == markup.Style:
		w.report(lint.StylesheetRemoved, el.Range)
	case el.Tag == markup.Script && !isHarmlessScript(el):
		w.report(lint.ScriptRemoved, el.Range)
	case el.Tag == markup.Option || name == "textarea":
		w.report(lint.ContentRemoved, el.Range, name)
	default:
		w.report(lint.InvisibleRemoved, el.Range, "<"+name+">")
	}
}

// embedScriptSites serve the scripts that come with the embed codes of the RFC's services.
var embedScriptSites = []string{
	"platform.twitter.com", "platform.x.com", "tiktok.com", "instagram.com", "threads.com", "threads.net",
	"embed.reddit.com", "embed.redditmedia.com", "embed.bsky.app", "player.vimeo.com",
}

func isHarmlessScript(el *element) bool {
	return weburl.Parse(el.get("src")).On(embedScriptSites...) || strings.HasSuffix(el.get("type"), "json")
}

func (w *walker) reportFrame(el *element, reason string) {
	switch {
	case w.audit == nil:
	case isHiddenFrame(el):
		w.report(lint.InvisibleRemoved, el.Range, "a hidden <iframe>")
	default:
		w.report(lint.IframeRemoved, el.Range, reason)
	}
}

func isHandler(name string) bool { return len(name) > len("on") && strings.HasPrefix(name, "on") }

func (w *walker) reportAttribute(el *element, a *markup.SourceAttr) {
	switch {
	case w.audit == nil:
	case isHandler(a.Name) && !strings.HasPrefix(a.Raw, "this.style.display"): // Ghost hides broken thumbnails so
		w.report(lint.EventHandler, a.Range, a.Name)
	case lookAttributes[a.Name] && (a.Name != "align" || el.Tag == markup.Img || markup.Lower(a.Raw) != "left"):
		w.report(lint.AttributeLook, a.Range, a.Name, el.name())
	default:
		w.report(lint.AttributeRemoved, a.Range, a.Name)
	}
}

// styleFacts is what the findings on a style attribute depend on, looked up once for all its declarations.
type styleFacts struct {
	attribute markup.Range
	valueAt   int32 // where its value stands in the source as it is, or else 0
	height    string
	hasHeight bool // a length above zero
	isCapped  bool // by a max-width
	isPixel   bool
}

func (w *walker) styleFacts(a attribute) (facts styleFacts) {
	if w.audit == nil {
		return facts
	}
	if a.value == a.Raw {
		facts.valueAt = a.ValueAt(w.source)
	}
	facts.attribute, facts.height = a.Range, w.el.css("height")
	height, _ := splitLength(facts.height)
	facts.hasHeight = height > 0
	facts.isCapped, facts.isPixel = withinColumn(w.el.css("max-width")), isPixel(&w.el)
	return facts
}

// reportDeclaration reports the rule that drops a declaration, or advises on one that stays.
func (w *walker) reportDeclaration(facts *styleFacts, d *declaration, rule lint.Rule, reason string) {
	at := facts.attribute
	if facts.valueAt > 0 {
		at = markup.Range{From: facts.valueAt + d.from, To: facts.valueAt + d.to}
	}
	switch {
	case rule == lint.None:
		w.adviseDeclaration(facts, d, at)
	case d.name == "":
		w.report(lint.CSSIgnored, at, "broken CSS")
	case rule == lint.CSSIgnored || rule != lint.PercentPadding && w.isMinor(facts, d):
		w.report(lint.CSSIgnored, at, d.name)
	default:
		w.report(rule, at, d.name, reason)
	}
}

func (w *walker) isMinor(facts *styleFacts, d *declaration) bool {
	value := markup.Lower(d.value)
	if facts.hasHeight && strings.HasPrefix(d.name, "overflow") && value != "visible" {
		return false // it kept the content inside that height
	}
	return minorProperties[d.name] || noEffect[value] ||
		slices.ContainsFunc(minorPrefixes, func(prefix string) bool { return strings.HasPrefix(d.name, prefix) }) ||
		d.name == "display" && w.within(inCode) || // highlighters lay lines out with flex, but keep their line ends
		d.name == "max-height" && value == facts.height // as on WordPress's emoji
}

// reportFault reports what the parser worked around. The parser may be ahead of the walk.
func (w *walker) reportFault(fault markup.Fault, e markup.Event) {
	switch fault {
	case markup.Unfinished:
		what := "this tag or comment"
		if e.Kind == markup.Start {
			what = "<" + w.in.Name(e) + ">"
		}
		w.audit.add(lint.UnfinishedMarkup, e.Range, what)
	case markup.CDATAInHTML:
		w.audit.add(lint.CDATAInHTML, e.Range)
	case markup.Misnested:
		w.audit.add(lint.Misnested, e.Range, "<"+w.in.Name(e)+"> overlaps another element")
	case markup.Fostered:
		w.audit.add(lint.Misnested, e.Range, "this is in a table but not in a cell")
	case markup.Unclosed:
		w.audit.add(lint.UnclosedElement, e.Range, w.in.Name(e))
	case markup.StrayTag:
		w.audit.add(lint.StrayTag, e.Range)
	case markup.Commented:
		w.audit.add(lint.InvisibleRemoved, e.Range, "a comment")
	}
}

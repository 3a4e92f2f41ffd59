package lint

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// How much it matters that the walker drops something. These tables decide nothing about the output.
var (
	pluginElements = markup.TagSet("object embed applet canvas frame")
	formElements   = markup.TagSet("form input select")
	lookElements   = markup.TagSet("center big tt marquee blink rt xmp listing plaintext bdo")

	lookAttributes = ascii.Set("align hidden bgcolor background color autoplay loop muted usemap")
)

// Unwrapped tells of an element whose tags are dropped.
func (a *Auditor) Unwrapped(el *element.Element) {
	if a == nil {
		return
	}
	for i, attr := range el.Attrs() {
		if isHandler(attr.Name) {
			a.DroppedAttribute(el, &el.Attrs()[i])
		}
	}
	switch name := el.Name(); {
	case el.Tag == markup.Link && strings.Contains(markup.Lower(el.Get("rel")), "stylesheet"):
		a.Report(StylesheetRemoved, el.Range)
	case pluginElements[el.Tag]:
		a.Report(ContentRemoved, el.Range, name)
	case formElements[el.Tag] && el.Get("type") != "hidden":
		a.Report(FormRemoved, el.Range, name)
	case lookElements[el.Tag], el.Tag == markup.Font && len(el.Attrs()) > 0, a.hasAllowedStyle(el), el.Has("hidden"):
		a.Report(ElementLook, el.Range, name)
	default:
		a.Report(ElementUnwrapped, el.Range, name)
	}
}

func (a *Auditor) hasAllowedStyle(el *element.Element) bool {
	declarations := el.Declarations()
	for i := range declarations {
		if a.view.KeepsDeclaration(&declarations[i]) {
			return true
		}
	}
	return false
}

// Removed tells of an element that is dropped with its content.
func (a *Auditor) Removed(el *element.Element) {
	if a == nil {
		return
	}
	switch name := el.Name(); {
	case el.Tag == markup.SVG && a.isDecorative(el):
		a.Report(InvisibleRemoved, el.Range, "a decorative <svg>")
	case el.Tag == markup.SVG:
		a.Report(SVGRemoved, el.Range)
	case el.Tag == markup.Math:
		a.Report(MathRemoved, el.Range)
	case el.Tag == markup.Style:
		a.Report(StylesheetRemoved, el.Range)
	case el.Tag == markup.Script && !isHarmlessScript(el):
		a.Report(ScriptRemoved, el.Range)
	case el.Tag == markup.Option || name == "textarea":
		a.Report(ContentRemoved, el.Range, name)
	default:
		a.Report(InvisibleRemoved, el.Range, "<"+name+">")
	}
}

func (a *Auditor) isDecorative(svg *element.Element) bool {
	return appearance.IsDecoration(svg, a.view) || appearance.ShowsNothing(svg) || a.facts().aroundIcon && appearance.IsIconSized(svg, false)
}

// embedScriptSites serve the scripts that come with the embed codes of the RFC's services.
var embedScriptSites = []string{
	"platform.twitter.com", "platform.x.com", "tiktok.com", "instagram.com", "threads.com", "threads.net",
	"embed.reddit.com", "embed.redditmedia.com", "embed.bsky.app", "player.vimeo.com",
}

func isHarmlessScript(el *element.Element) bool {
	return weburl.Parse(el.Get("src")).On(embedScriptSites...) || strings.HasSuffix(el.Get("type"), "json")
}

// RefusedFrame tells of an iframe that is dropped. u is its URL, or zero if it has none.
func (a *Auditor) RefusedFrame(el *element.Element, u weburl.Parts) {
	switch {
	case a == nil:
	case appearance.IsInvisibleFrame(el, a.view):
		a.Report(InvisibleRemoved, el.Range, "a hidden <iframe>")
	case u.Host == "":
		a.Report(IframeRemoved, el.Range, "it has no src")
	default:
		a.Report(IframeRemoved, el.Range, u.Host+" is not one of the allowed players")
	}
}

func isHandler(name string) bool { return len(name) > len("on") && strings.HasPrefix(name, "on") }

// DroppedAttribute tells of an attribute that the subset lacks.
func (a *Auditor) DroppedAttribute(el *element.Element, attr *markup.SourceAttr) {
	switch {
	case a == nil:
	case isHandler(attr.Name) && !strings.HasPrefix(attr.Raw, "this.style.display"): // Ghost hides broken thumbnails so
		a.Report(EventHandler, attr.Range, attr.Name)
	case lookAttributes[attr.Name] && (attr.Name != "align" || el.Tag == markup.Img || markup.Lower(attr.Raw) != "left"):
		a.Report(AttributeLook, attr.Range, attr.Name, el.Name())
	default:
		a.Report(AttributeRemoved, attr.Range, attr.Name)
	}
}

// DroppedCharacter tells of the first character that is removed from what a range decodes to.
// text begins with that character.
func (a *Auditor) DroppedCharacter(text string, from markup.Range) {
	if a == nil {
		return
	}
	r, size := utf8.DecodeRuneInString(text)
	if exact := strings.Index(from.In(a.found.Source), text[:size]); exact >= 0 && r != utf8.RuneError {
		from.From += int32(exact)
		from.To = from.From + int32(size)
	}
	a.Report(CharacterRemoved, from, fmt.Sprintf("%U", r))
}

// Fault tells of what the parser worked around in an element of the given name. The parser may be ahead of the walk.
func (a *Auditor) Fault(fault markup.Fault, e markup.Event, name string) {
	switch fault {
	case markup.Unfinished:
		what := "this tag or comment"
		if e.Kind == markup.Start {
			what = "<" + name + ">"
		}
		a.add(UnfinishedMarkup, e.Range, what)
	case markup.CDATAInHTML:
		a.add(CDATAInHTML, e.Range)
	case markup.Misnested:
		a.add(Misnested, e.Range, "<"+name+"> overlaps another element")
	case markup.Fostered:
		a.add(Misnested, e.Range, "this is in a table but not in a cell")
	case markup.Unclosed:
		a.add(UnclosedElement, e.Range, name)
	case markup.StrayTag:
		a.add(StrayTag, e.Range)
	case markup.Commented:
		a.add(InvisibleRemoved, e.Range, "a comment")
	}
}

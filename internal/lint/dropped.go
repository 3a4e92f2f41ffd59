package lint

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// How much it matters that the walker drops something. These tables decide nothing about the output.
var (
	pluginElements = markup.TagSet("object embed applet canvas frame")
	formElements   = markup.TagSet("form input select")
	lookElements   = markup.TagSet("center big tt marquee blink xmp listing plaintext bdo")

	lookAttributes = markup.Set("align bgcolor background color usemap")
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
	if appearance.Background(el, a.view) != "" {
		a.enter(onLostBackground)
	}
	name := el.Name()
	switch {
	case el.Tag == markup.Link && strings.Contains(markup.Lower(el.Get("rel")), "stylesheet"):
		a.Report(StylesheetRemoved, el.Range)
	case pluginElements[el.Tag]:
		a.dropPlugin(el)
	case formElements[el.Tag] && el.Get("type") != "hidden":
		a.dropControl(el)
	case appearance.IsConcealed(el) && !a.within(inHidden), name == "dialog" && !el.Has("open"):
		a.reveal(revealedElement.at(el.Range), name, ElementUnwrapped, name)
	case el.Tag == markup.Rt && !a.hasEndTag("rp"):
		a.Report(rubyText, el.Range)
	case name == "progress", name == "meter":
		a.unwrap(el, ContentRemoved.at(el.Range))
	case isCustom(name):
		a.unwrap(el, ScriptDrawn.at(el.Range))
	default:
		a.unwrap(el, emptyElement.at(el.Range))
	}
}

// unwrap reports an element once it is known whether it has content.
func (a *Auditor) unwrap(el *element.Element, ifEmpty report) {
	name, ifFilled := el.Name(), ElementUnwrapped.at(el.Range)
	if lookElements[el.Tag] || el.Tag == markup.Font && len(el.Attrs()) > 0 || appearance.HasKeptStyle(el, a.view) {
		ifFilled.rule = ElementLook
	}
	if name == "center" {
		ifFilled.rule = centered
	}
	a.atEnd(func(content outcome) {
		if content.isShown || content.isReported {
			a.submit(ifFilled, name)
		} else {
			a.submit(ifEmpty, name)
		}
	})
}

// reveal reports that readers will show what the current element hides. If the element turns out
// to show nothing, the rule ifEmpty is reported instead, with the name of what is dropped.
func (a *Auditor) reveal(r report, name string, ifEmpty *Rule, dropped string) {
	a.enter(inReplaced)
	a.atEnd(func(content outcome) {
		if content.isShown {
			a.submit(r, name)
		} else {
			a.Report(ifEmpty, r.at, dropped)
		}
	})
}

// dropPlugin reports the outermost of the elements that offer one thing to different browsers.
func (a *Auditor) dropPlugin(el *element.Element) {
	if !a.within(inPlugin) {
		a.Report(ContentRemoved, el.Range, el.Name())
	}
	a.enter(inPlugin)
}

// dropControl reports a form as a whole, and a control only where it stands alone.
func (a *Auditor) dropControl(el *element.Element) {
	isCheckbox := markup.Lower(el.Get("type")) == "checkbox"
	switch {
	case a.within(inForm):
	case el.Tag == markup.Select:
		a.Report(ContentRemoved, el.Range, el.Name())
	case isCheckbox && el.Has("checked"):
		a.Report(checkbox, el.Range, "☑")
	case isCheckbox:
		a.Report(checkbox, el.Range, "☐")
	default:
		a.Report(FormRemoved, el.Range, el.Name())
	}
	a.enter(inForm | inReplaced)
}

// Removed tells of an element that is dropped with its content.
func (a *Auditor) Removed(el *element.Element) {
	if a == nil {
		return
	}
	name := el.Name()
	switch {
	case (el.Tag == markup.Script || el.Tag == markup.Style) && a.isUnfinished(el):
		// It swallows the rest of the body, which is the finding.
	case el.Tag == markup.SVG && a.isDecorative(el):
		a.Report(InvisibleRemoved, el.Range, "a decorative <svg>")
	case el.Tag == markup.SVG:
		a.submit(SVGRemoved.at(el.Range, a.drawingToImage(el)...))
	case el.Tag == markup.Math && a.within(inFormula):
		a.formula.math = el.Range
	case el.Tag == markup.Math:
		a.Report(MathRemoved, el.Range)
	case el.Tag == markup.Style:
		a.Report(StylesheetRemoved, el.Range)
	case el.Tag == markup.Script && strings.HasPrefix(el.Get("type"), "math/"):
		a.Report(scriptFormula, el.Range)
	case el.Tag == markup.Script && !isHarmlessScript(el) && (a.followsLinkedQuote(el) || a.followsItsFrame(el)):
		a.Report(scriptOfQuote, el.Range)
	case el.Tag == markup.Script && !isHarmlessScript(el):
		a.Report(ScriptRemoved, el.Range)
	case el.Tag == markup.Option || name == "textarea":
		if !a.within(inForm) {
			a.Report(ContentRemoved, el.Range, name)
		}
	default:
		a.Report(InvisibleRemoved, el.Range, "<"+name+">")
	}
}

func (a *Auditor) isDecorative(svg *element.Element) bool {
	return appearance.IsDecoration(svg, a.view) || appearance.ShowsNothing(svg) ||
		a.within(aroundIcon) && appearance.IsIconSized(svg, false)
}

// embedScriptSites serve the scripts that come with the embed codes of the RFC's services.
var embedScriptSites = []string{
	"platform.twitter.com", "platform.x.com", "tiktok.com", "instagram.com", "threads.com", "threads.net",
	"embed.reddit.com", "embed.redditmedia.com", "embed.bsky.app", "player.vimeo.com",
}

func isHarmlessScript(el *element.Element) bool {
	return weburl.Parse(el.Get("src")).On(embedScriptSites...) || strings.HasSuffix(el.Get("type"), "json")
}

// followsLinkedQuote reports whether a script ends the embed code of a service that the RFC lacks.
func (a *Auditor) followsLinkedQuote(script *element.Element) bool {
	before := strings.TrimRight(script.Source()[:script.From], markup.Spaces)
	return script.Has("src") && strings.HasSuffix(before, "</blockquote>") && a.quoteHasLink
}

// followsItsFrame reports whether a script comes from the site of an iframe just before it, which it only resizes.
func (a *Auditor) followsItsFrame(script *element.Element) bool {
	if len(a.frames) == 0 || !script.Has("src") {
		return false
	}
	last := a.frames[len(a.frames)-1]
	return a.textBytes-last.textBytes <= maxLinkDistance &&
		weburl.Parse(script.Get("src")).Host == weburl.Split(last.url).Host
}

// isHandler reports whether an attribute is an event handler. An event's name has only letters, and
// "cut" is the shortest, so one-link-mark is none. Neither is online.
func isHandler(name string) bool {
	event, isOn := strings.CutPrefix(name, "on")
	return isOn && len(event) >= len("cut") && event != "line" && markup.MadeOf(event, markup.LowerLetters)
}

// DroppedAttribute tells of an attribute that the subset lacks.
func (a *Auditor) DroppedAttribute(el *element.Element, attr *markup.SourceAttr) {
	switch {
	case a == nil:
	case isHandler(attr.Name) && !strings.HasPrefix(attr.Raw, "this.style.display"): // Ghost's harmless onerror
		a.Report(EventHandler, attr.Range, attr.Name)
	case attr.Name == "hidden" && appearance.HasHiddenAttribute(el) && el.CSS("display") != "none":
		a.reveal(revealedByAttribute.at(attr.Range), el.Name(), AttributeRemoved, attr.Name)
	case (el.Tag == markup.Video || el.Tag == markup.Audio) && slices.Contains(playbackAttributes, attr.Name):
		if el.Has("controls") { // otherwise NoControls tells of these too
			a.submit(report{rule: playback, at: attr.Range, cause: "playback"}, el.Name(), attr.Name)
		}
	case lookAttributes[attr.Name] &&
		(attr.Name != "align" || el.Tag == markup.Img || markup.Lower(attr.Raw) != "left"):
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
	at := a.narrow(from, text[:size])
	if r == utf8.RuneError {
		a.Report(invalidByte, at)
	} else {
		a.Report(CharacterRemoved, at, fmt.Sprintf("%U", r))
	}
}

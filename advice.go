package feedhtml

import (
	"slices"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// The RFC's advice to authors, on what the walker keeps. Only Check runs it.

type advice struct {
	unlinked   []unlinkedPlayer
	linked     map[linkedContent]bool
	figure     int32 // the offset of the figure that started last, plus one
	hasLinks   map[int32]bool
	anyElement bool
	shown      int // Writer.Shown when the last element started
	escaped    bool
	playable   bool // the audio or video that started last has a source
}

// A linkedContent is a service, and a part of a link to it that may be a video's id.
type linkedContent struct {
	service Service
	id      string
}

// An unlinkedPlayer is an iframe whose fallback link may still come.
type unlinkedPlayer struct {
	*player
	id     string
	at     markup.Range
	figure int32 // 0 outside a figure
}

var adviceStep = step{before: noteElement, after: adviseElement, end: adviseEnd}

func noteElement(w *walker, el *element) (done bool) {
	w.audit.anyElement, w.audit.shown = true, w.out.Shown()
	if el.is(markup.Figure) {
		w.audit.figure = el.From + 1
	}
	if hasBgcolor(el) || el.has("style") && paperOf(el) != "" && w.policy.fateOf(el.Event) == keep {
		w.frame().context |= onBackground
	}
	if el.is(markup.A) || hasIconClass(el) {
		w.frame().context |= aroundIcon
	}
	return false
}

func adviseElement(w *walker, el *element, attrs []markup.Attr) {
	switch el.Tag {
	case markup.Audio, markup.Video, markup.Source:
		w.audit.playable = hasURL(attrs)
	case markup.H1:
		w.report(lint.H1, el.Range)
	case markup.Img:
		if isPixel(el) {
			return
		}
		if weburl.Scheme(el.get("src")) == "data" && firstOf(el, lazySources) != nil {
			w.report(lint.ImageSource, el.Range)
		}
		if !el.has("alt") {
			w.report(lint.ImgAlt, el.Range)
		}
		_, heightUnit := splitLength(el.css("height"))
		if isEmoji := heightUnit == "em"; !isEmoji && (!el.has("width") || !el.has("height")) {
			w.report(lint.ImgDimensions, el.Range)
		}
	}
}

func adviseEnd(w *walker, e markup.Event) {
	switch el, f := &w.el, w.frame(); e.Tag {
	case markup.Audio, markup.Video:
		if !w.audit.playable {
			w.report(lint.MediaSource, e.Range, e.Tag.String())
		}
	case markup.A:
		// A link with an element in it is passed over: what became of that is already reported.
		if el.Range == e.Range && w.audit.shown == w.out.Shown() && w.out.IsOpen(f.handle) &&
			el.has("href") && !strings.Contains(el.get("href"), "#") && !el.has("aria-hidden") {
			w.report(lint.EmptyLink, e.Range)
		}
	}
}

func (w *walker) adviseDeclaration(facts *styleFacts, d *declaration, at markup.Range) {
	if d.important {
		w.report(lint.CSSImportant, at)
	}
	switch value := markup.Lower(d.value); {
	case d.name == "color" && !inheritedInk[value] && !w.within(onBackground):
		w.report(lint.ColorWithoutBackground, at)
	case d.name == "width" && isFixedWidth(value) && !facts.isCapped:
		w.report(lint.FixedWidth, at, value)
	case d.name == "display" && value == "none" && w.out.Shown() > 0 && !facts.isPixel:
		w.report(lint.HiddenContent, at)
	}
}

var pixelsPer = map[string]float64{"px": 1, "pt": 96.0 / 72, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}

func isFixedWidth(length string) bool {
	n, unit := splitLength(length)
	return n*pixelsPer[unit] > maxFixedWidth
}

func (w *walker) adviseURL(ref, href string, use urlUse, at markup.Range) {
	switch {
	case use == asLink && strings.HasPrefix(ref, "#"):
		w.report(lint.FragmentLink, at, ref)
	case weburl.IsRelative(ref):
		w.report(lint.URLRelative, at, ref)
	case ref != href && weburl.IsWeb(href) && strings.Count(ref, "@") > strings.Count(href, "@"):
		w.report(lint.URLCredentials, at)
	}
}

func (w *walker) adviseLink(href string) {
	a := w.audit
	if a.linked == nil {
		a.linked, a.hasLinks = map[linkedContent]bool{}, map[int32]bool{}
	}
	if w.within(inFigure) {
		a.hasLinks[a.figure] = true
	}
	u := weburl.Split(href)
	for i := range rfcPlayers {
		if pl := &rfcPlayers[i]; u.On(pl.hosts...) || u.On(pl.sites...) {
			for _, id := range idsIn(u) {
				a.linked[linkedContent{pl.service, id}] = true
			}
		}
	}
}

// idsIn returns the parts of a URL that may name its content, the likeliest first.
func idsIn(u weburl.Parts) []string {
	ids := append([]string{u.Param("v"), u.Param("list")}, strings.Split(u.Path, "/")...)
	return slices.DeleteFunc(ids, func(id string) bool { return id == "" || id == "i" || id == "status" })
}

func (w *walker) advisePlayer(el *element, pl *player, u weburl.Parts, content string) {
	if !pl.playsAt(u) {
		w.report(lint.IframeNotPlayer, el.Range, pl.name)
	}
	size := sizeOf(el, pl, u)
	if pl.service != X && size == (frameSize{}) {
		w.report(lint.IframeDimensions, el.Range)
	}
	if style := el.find("style"); style != nil && style.Raw != size.style() {
		w.report(lint.AttributeOverwritten, style.Range, "style", size.style())
	}
	if !strings.Contains(markup.Lower(content), "<a ") {
		unlinked := unlinkedPlayer{player: pl, at: el.Range}
		if ids := idsIn(weburl.Split(pl.publicLink(u))); len(ids) > 0 {
			unlinked.id = ids[0]
		}
		if w.within(inFigure) {
			unlinked.figure = w.audit.figure
		}
		w.audit.unlinked = append(w.audit.unlinked, unlinked)
	}
}

func (w *walker) adviseWhole(result Result) {
	a := w.audit
	for _, pl := range a.unlinked {
		// The page of a podcast or a publisher's own video may be anywhere, so any link may be the one.
		if !a.linked[linkedContent{pl.service, pl.id}] && !a.hasLinks[pl.figure] && (len(pl.paths) > 0 || w.links == 0) {
			a.add(lint.EmbedFallbackLink, pl.at, pl.name)
		}
	}
	if len(result.HTML) > RFCSize {
		a.add(lint.BodySize, markup.Range{To: int32(len(w.source))}, strconv.Itoa((len(result.HTML)+1023)/1024))
	}
}

// adviseText looks for markup that is shown as text, once in a body.
func (w *walker) adviseText(e markup.Event, text string) {
	if w.audit.escaped || w.within(inCode) {
		return
	}
	shown := shownTag(text, !w.audit.anyElement)
	if shown == "" {
		shown = shownReference(text)
	}
	if shown == "" {
		return
	}
	w.audit.escaped = true
	written := strings.NewReplacer("&", "&amp;", "<", "&lt;").Replace(shown[:min(len(shown), 2)])
	e.From += int32(max(strings.Index(e.In(w.source), written), 0))
	w.report(lint.EscapedTwice, e.Range, shown)
}

// shownTag returns a start tag in text that is more than a mention: it has a URL or its end
// tag, or the body begins with it.
func shownTag(text string, isFirst bool) string {
	if strings.IndexByte(text, '<') < 0 {
		return ""
	}
	lower := markup.Lower(text)
	var opened [256]string
	for at := range len(lower) {
		tag, end := titleTagAt(lower, at)
		switch {
		case end == 0:
		case lower[at+1] == '/':
			if opened[tag] != "" {
				return opened[tag]
			}
		case strings.Contains(lower[at:end], `="http`), isFirst && (tag == markup.Br || markup.IsBlank(lower[:at])):
			return text[at:end]
		default:
			opened[tag] = text[at:end]
		}
	}
	return ""
}

var commonReferences = []string{"amp", "lt", "gt", "quot", "apos", "nbsp", "lsquo", "rsquo", "ldquo", "rdquo", "ndash", "mdash", "hellip"}

// shownReference returns a character reference that is left in decoded text.
func shownReference(text string) string {
	for {
		var found bool
		if _, text, found = strings.Cut(text, "&"); !found {
			return ""
		}
		name, _, ended := strings.Cut(text[:min(len(text), 8)], ";")
		number, isNumeric := strings.CutPrefix(name, "#")
		if ended && (slices.Contains(commonReferences, name) || isNumeric && madeOf(number, digits+"xabcdefABCDEF")) {
			return "&" + name + ";"
		}
	}
}

package repair

import (
	"regexp"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// What makes sense only with a site's script or stylesheet, and is no part of the post.

// The label of a button that copies code has one of these verbs, and no other words than these objects.
var (
	copyVerbs = markup.Set(`copy copied kopieren kopiert copier copié copiar copiado copia kopiëren kopiera kopiuj
		kopyala копировать скопировать 复制 复制代码 複製 コピー 복사`)
	copyObjects = markup.Set("code to the clipboard snippet link text raw content le código")
)

// maxControlLabel is longer, in bytes, than the label of any control that is looked for.
const maxControlLabel = 60

var mayBeButton = markup.TagSet("button a span div")

// dropCopyButton removes a button that copies code, and the arrows of a carousel whose pictures are now all in view.
func dropCopyButton(el *element.Element, _ element.View) {
	class, isButton := rawAttr(el, "class"), el.Tag == markup.Button
	isMarked := strings.Contains(class, "opy") || strings.Contains(class, "lipboard") // with a capital or without
	mayCopy := isButton || isMarked && mayBeButton[el.Tag] || el.Tag == markup.Unknown && el.Name() == "clipboard-copy"
	if !mayCopy {
		return
	}
	href := el.Get("href")
	label, isShort := shortText(el, maxControlLabel)
	if !isShort || hasContent(el, someLink) || !appearance.IsMissing(href) && !strings.HasPrefix(href, "javascript:") {
		return
	}
	before := sourceBefore(el)
	inSentence := before != "" && !strings.HasSuffix(before, ">") // which may well be about a button
	isArrow := isButton && markup.MadeOf(label, "❮❯‹›")
	el.Removed = isArrow || isCopyLabel(label) && (isMarked && isButton || !inSentence)
}

func isCopyLabel(label string) (hasVerb bool) {
	for word := range strings.FieldsFuncSeq(strings.ToLower(label), func(r rune) bool { return !isInWord(r) }) {
		if !copyVerbs[word] && !copyObjects[word] {
			return false
		}
		hasVerb = hasVerb || copyVerbs[word]
	}
	return hasVerb
}

// playerControlClasses mark the icons of Ghost's players.
var playerControlClasses = strings.Fields("kg-audio-hide kg-video-overlay")

func dropPlayerControl(el *element.Element, _ element.View) {
	_, isShort := shortText(el, maxControlLabel)
	el.Removed = isShort && appearance.IsMissing(el.Get("src")) && !hasContent(el, someLink)
}

// dropRepeatedCard removes the frame with which WordPress repeats the link to a post that it quotes.
// Without such a link before it, the frame gets the URL of that post.
func (m *memory) dropRepeatedCard(el *element.Element, v element.View) {
	if el.Tag == markup.Blockquote {
		m.afterCardQuote = !appearance.IsConcealed(el) && hasContent(el, someLink)
		return
	}
	u := frameURL(el, v)
	page, hasEmbedPath := strings.CutSuffix(u.Path, "/embed/")
	if (hasEmbedPath || u.Param("embed") == "true") && !v.IsPlayer(u.String()) {
		if hasEmbedPath {
			u.Path = page + "/"
		}
		u.Fragment = ""
		u.DropParams(func(name string) bool { return name == "embed" })
		el.Set("src", u.String())
		el.Removed = m.afterCardQuote
	}
	m.afterCardQuote = false
}

// screenReaderClasses are what frameworks call text that is spoken and not shown.
var screenReaderClasses = strings.Fields(`sr-only sr_only srOnly visually-hidden visuallyhidden visuallyHidden
	u-visually-hidden u-sr-only screen-reader-text screen-reader-only screenreader-only is-sr-only show-for-sr
	assistive-text element-invisible`)

// dropAnchorLabel removes "Permalink" and the like from the link that stands beside a heading,
// whether it is written for screen readers or as the label of an icon. Other such labels may be all that a link says.
func (m *memory) dropAnchorLabel(el *element.Element, v element.View) {
	if el.Tag == markup.A && strings.Contains(rawAttr(el, "href"), "#") && isBesideHeading(el, v) {
		m.headingAnchor = el.Range
		for e := range el.Content() {
			if e.Kind == markup.Start {
				m.headingAnchor.To = e.To
			}
		}
	}
	if !startsIn(el, m.headingAnchor) {
		return
	}
	_, isShort := shortText(el, maxRemarkSize)
	isIcon := el.Tag == markup.SVG && appearance.IsIconSized(el, false)
	el.Removed = isIcon || isShort && hasClassIn(el, screenReaderClasses)
}

func isBesideHeading(el *element.Element, v element.View) bool {
	before := sourceBefore(el)
	followsHeading := strings.HasSuffix(strings.TrimRight(strings.TrimSuffix(before, ">"), "123456"), "</h")
	return v.Within(element.InHeading) || followsHeading || isHeading[nextAfter(el).Tag]
}

// A request for JavaScript names it, and has a stem that asks for it or says that it is missing.
var (
	namesScript = regexp.MustCompile(`(?i)java ?script|\bJS\b|\bscripts\b|\bscripting\b`)
	asksFor     = regexp.MustCompile(`(?i)enabl|disabl|requir|\bneed|turn|support|without|allow|activ|aktiv|attiv|` +
		`abilit|ative|benötig|erforder|n[eé]ce[cs]|inschakel|włącz|` +
		`включ|отключ|有効|必要|启用|啟用|开启|需要|활성`)
	isCode = markup.TagSet("pre code")
)

// dropRequestForScript removes a noscript that only asks for JavaScript, which a reader cannot switch on for a post.
func dropRequestForScript(el *element.Element, _ element.View) {
	text, isShort := shortText(el, maxRemarkSize)
	el.Removed = isShort && namesScript.MatchString(text) && asksFor.MatchString(text) && !saysMore(text) &&
		!el.Holds(func(inner *element.Element) bool { return isCode[inner.Tag] || inner.Tag == markup.SVG })
}

var sentenceEnd = regexp.MustCompile(`[.!?]\s|[。！？]`)

// saysMore reports whether a text has a whole sentence that is not about scripts or the browser,
// such as what a chart would have shown.
func saysMore(text string) bool {
	return slices.ContainsFunc(sentenceEnd.Split(text, -1), func(sentence string) bool {
		isRequest := namesScript.MatchString(sentence) || strings.Contains(markup.Lower(sentence), "browser")
		return !isRequest && countLetters(sentence) >= minArticleSize
	})
}

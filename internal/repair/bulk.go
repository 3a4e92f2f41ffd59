package repair

import (
	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Some sites hide a whole article until their script has run, by the same means with which a
// newsletter hides its preview line. Only size and structure tell the two apart.

// Content is measured in letters.
const (
	pictureSize    = 100 // a picture or a player counts as so many
	minArticleSize = 40  // a sentence
	maxRemarkSize  = 300 // twice the longest preview that mail programs show
)

// A hiddenBox is a hidden element, with all that is in it.
type hiddenBox struct {
	from       int32 // its place in the source
	style      string
	size       int
	paragraphs int  // and pictures
	isWhole    bool // its end was reached
	isPreview  bool // it comes first, and takes no room
}

// isArticle tells a part of the post from a remark, such as a preview line or a form's message.
func (b *hiddenBox) isArticle() bool {
	hasStructure := b.paragraphs > 1 || b.paragraphs == 1 && !b.isPreview
	return b.size > maxRemarkSize || b.size >= minArticleSize && hasStructure
}

func isHiddenBox(el *element.Element) bool {
	return el.Namespace == markup.InHTML && !el.Tag.IsVoid() && !isMedia[el.Tag] && hidingOf(el) > bySize
}

func newHiddenBox(el *element.Element, isFirst bool) hiddenBox {
	return hiddenBox{
		from:      el.From,
		style:     rawAttr(el, "style"),
		isPreview: isFirst && (el.CSS("display") == "none" || isClipped(el)),
	}
}

// isBulk reports whether el is a hidden box that must be shown, since most of the post is hidden.
func (m *memory) isBulk(el *element.Element, v element.View) bool {
	if el.IsMade() || !isHiddenBox(el) {
		return false
	}
	if m.isInBulk == nil {
		m.isInBulk = map[int32]bool{}
	}
	if _, isJudged := m.isInBulk[el.From]; !isJudged {
		m.judgeHidden(el, v)
	}
	return m.isInBulk[el.From]
}

// judgeHidden gives a verdict on el and on the hidden boxes after it. Those inside them are judged
// when they are reached.
func (m *memory) judgeHidden(el *element.Element, v element.View) {
	boxes, shown := m.measureHidden(el, v)
	if !boxes[0].isWhole { // it is too long to measure, and in doubt nothing is lost
		m.isInBulk[el.From] = true
		return
	}
	articles, remarks, articleStyle := 0, 0, ""
	for _, box := range boxes {
		if box.isArticle() {
			articles, articleStyle = articles+box.size, box.style
		} else {
			remarks += box.size
		}
	}
	// What came before el must be read again, so it is measured only where that can change the verdict.
	if v.ContentCount() > 0 && max(articles, remarks-maxRemarkSize) > shown {
		before := readSnippet(sourceBefore(el))
		shown += countLetters(before.text) + before.pictures*pictureSize
	}
	showsArticles := articles > shown
	showsRemarks := remarks > max(shown+articles, maxRemarkSize) || remarks > 0 && shown+articles+v.ContentCount() == 0
	lastStyle := boxes[len(boxes)-1].style
	for _, box := range boxes {
		isLikeArticle := box.style == articleStyle && !box.isPreview // such as its heading, which waits as well
		precedesPost := box.isPreview && box.style != lastStyle && 2*box.size < remarks
		m.isInBulk[box.from] = showsArticles && (box.isArticle() || isLikeArticle) || showsRemarks && !precedesPost
	}
}

// measureHidden returns the outermost hidden boxes from el on, and the size of what is shown between and after them.
func (m *memory) measureHidden(el *element.Element, v element.View) (boxes []hiddenBox, shown int) {
	boxes = append(boxes, newHiddenBox(el, v.ContentCount() == 0))
	boxDepth := 0
	for e, depth := range readableEvents(el) {
		box := &boxes[len(boxes)-1]
		size := countLetters(textOf(el, e))
		if e.Kind == markup.Start && isPictureOrPlayer(el.Peek(e), v) {
			size = pictureSize
		}
		switch {
		case !box.isWhole:
			box.size += size
			if e.Kind == markup.Start && (isParagraph[e.Tag] || size > 0) {
				box.paragraphs++
			}
			box.isWhole = depth == boxDepth
		case e.Kind == markup.Start && !m.isInBulk[e.From] && isHiddenBox(el.Peek(e)):
			boxes = append(boxes, newHiddenBox(el.Peek(e), v.ContentCount()+shown == 0))
			boxDepth = depth
		default:
			shown += size
		}
	}
	return boxes, shown
}

func isPictureOrPlayer(el *element.Element, v element.View) bool {
	switch el.Tag {
	case markup.Img:
		isLazy := firstAttr(el, appearance.LazySources...) != "" && !appearance.IsPixel(el, v)
		return isLazy || !appearance.IsCounter(el, v)
	case markup.Iframe:
		return v.IsPlayer(frameURL(el, v).String())
	}
	return el.Tag == markup.Video || el.Tag == markup.Audio
}

func countLetters(text string) (n int) {
	for _, r := range text {
		if isInWord(r) {
			n++
		}
	}
	return n
}

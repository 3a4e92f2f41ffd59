package lint

import (
	"math"
	"strconv"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Colours are judged where text is written in them, since a colour and its background may come
// from different elements, and neither matters to a rule or a picture.

// minCodeContrast is lower than for other text, since highlighters make comments faint on purpose.
const minCodeContrast = 1.5

// colors follows the open elements that set a colour or a background.
type colors struct {
	tones          []tone
	parsed         map[string]parsedColor
	isCodeReported bool // the block of code that started last has a finding on its colours
}

type parsedColor struct {
	appearance.Color
	isKnown bool
}

// maxParsed is more colours than a highlighter has.
const maxParsed = 256

// A tone is how text looks inside an element, in each theme.
type tone struct {
	looks      [2]appearance.ColorPair
	ink, paper paint
	isJudged   bool
}

// A paint is a colour that the author has set. The zero paint is the theme's.
type paint struct {
	by         int32 // the index of the tone that set it, plus one
	at         markup.Range
	isUnknown  bool // it is not one plain colour
	isInCode   bool
	isReported bool
}

// ownTone returns the tone of the current element, which starts as that around it.
func (a *Auditor) ownTone() *tone {
	if n := len(a.tones); n == 0 {
		a.tones = append(a.tones, tone{looks: appearance.Themes})
	} else if n == int(a.facts().tones) {
		a.tones = append(a.tones, a.tones[n-1])
	}
	t := &a.tones[len(a.tones)-1]
	t.isJudged = false
	return t
}

func (a *Auditor) newPaint(c parsedColor, at markup.Range) paint {
	return paint{by: int32(len(a.tones)), at: at, isUnknown: !c.isKnown, isInCode: a.within(inCode), isReported: a.el.Reopened()}
}

func (a *Auditor) setInk(c parsedColor, at markup.Range) {
	t := a.ownTone()
	t.looks[0].Text, t.looks[1].Text, t.ink = c.Color, c.Color, a.newPaint(c, at)
}

func (a *Auditor) setPaper(c parsedColor, at markup.Range) {
	t := a.ownTone()
	for i := range t.looks {
		t.looks[i].Background = appearance.Over(c.Color, t.looks[i].Background)
	}
	c.isKnown = c.isKnown && (c.A == 1 || !t.paper.isUnknown)
	t.paper = a.newPaint(c, at)
}

func (a *Auditor) parseColor(value string) parsedColor {
	c, isParsed := a.parsed[value]
	if isParsed {
		return c
	}
	c.Color, c.isKnown = appearance.ParseColor(value)
	if a.parsed == nil {
		a.parsed = map[string]parsedColor{}
	}
	if len(a.parsed) < maxParsed {
		a.parsed[value] = c
	}
	return c
}

func (a *Auditor) noteBgcolor(el *element.Element, attr *markup.SourceAttr) {
	if attr == el.Find("bgcolor") && appearance.HasBgcolor(el, a.view) {
		c, isKnown := appearance.ParseLegacyColor(el.Get("bgcolor"))
		a.setPaper(parsedColor{c, isKnown}, attr.Range)
	}
}

// noteMark gives a <mark> the colours that browsers do.
func (a *Auditor) noteMark() {
	a.setInk(a.parseColor("black"), a.el.Range)
	a.setPaper(a.parseColor("yellow"), a.el.Range)
}

func (a *Auditor) noteCode() {
	if !a.within(inCode) {
		a.isCodeReported = false
	}
	a.enter(inCode)
}

// adviseColors judges the tone that text is being written in.
func (a *Auditor) adviseColors() {
	if len(a.tones) == 0 || a.tones[len(a.tones)-1].isJudged || a.within(inHidden) {
		return
	}
	t := &a.tones[len(a.tones)-1]
	t.isJudged = true
	light, dark, least := t.looks[0].Contrast(), t.looks[1].Contrast(), float64(appearance.MinContrast)
	if a.within(inCode) && t.ink.by > 0 {
		least = minCodeContrast
	}
	ink, paper := &a.tones[max(t.ink.by-1, 0)].ink, &a.tones[max(t.paper.by-1, 0)].paper // where they were set
	switch {
	case t.paper.by == 0 && t.ink.isInCode:
		a.blame(ink, coloredCode.at(t.ink.at))
	case t.paper.by == 0:
		a.blame(ink, report{rule: ColorWithoutBackground})
	case t.ink.by == 0 && t.paper.isUnknown:
		a.blame(paper, report{rule: BackgroundWithoutColor}, "one")
	case t.ink.isUnknown, t.paper.isUnknown, min(light, dark) >= least:
	case t.ink.by == 0 && dark < light:
		a.blame(paper, report{rule: BackgroundWithoutColor}, "a dark")
	case t.ink.by == 0:
		a.blame(paper, report{rule: BackgroundWithoutColor}, "a light")
	default:
		innermost := ink
		if t.paper.by > t.ink.by {
			innermost = paper
		}
		a.blame(innermost, report{rule: LowContrast}, strconv.FormatFloat(math.Floor(min(light, dark)*10)/10, 'f', 1, 64))
	}
}

// blame reports on the declaration of a paint once, and once in a block of code.
func (a *Auditor) blame(p *paint, r report, details ...string) {
	if p.isReported || a.within(inCode) && a.isCodeReported {
		return
	}
	r.at, p.isReported, a.isCodeReported = p.at, true, a.within(inCode)
	a.tell(r, details...)
}

package feedfile

import (
	"strings"
	"unicode"

	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// ItemHTML returns the HTML with what a feed leaves for readers to add: the player of a video,
// and links for the URLs in plain text. The checks look at the HTML alone, which the publisher wrote.
func (t *Text) ItemHTML() string {
	if t == nil {
		return ""
	}
	if t.player == "" && (!t.isPlain() || !strings.Contains(t.HTML, "://")) {
		return t.HTML
	}
	return buildExactly(t.complete)
}

// InItemHTML turns parts of the HTML into parts of the ItemHTML.
func (t *Text) InItemHTML(parts []Span) {
	trace(func(emit emitter) {
		at := 0
		t.complete(func(piece string, from, to int) {
			if from < to {
				emit(piece, at, at+len(piece))
			}
			at += len(piece)
		})
	}, parts, 0)
}

func youTubePlayer(video string) string {
	return `<iframe src="https://www.youtube.com/embed/` + video +
		`" width="560" height="315" allowfullscreen></iframe>`
}

// complete gives the pieces of the ItemHTML. What it adds stands for an empty part of the HTML.
func (t *Text) complete(emit emitter) {
	emit(t.player, 0, 0)
	at := 0
	for t.isPlain() {
		url := findURL(t.HTML, at)
		if url.To == 0 {
			break
		}
		emit(t.HTML[at:url.From], at, url.From)
		emit(`<a href="`+url.In(t.HTML)+`">`, url.From, url.From)
		emit(url.In(t.HTML), url.From, url.To)
		emit("</a>", url.To, url.To)
		at = url.To
	}
	emit(t.HTML[at:], at, len(t.HTML))
}

// findURL returns the first http or https address in the HTML of a plain text from an offset on,
// or the empty Span.
func findURL(html string, from int) Span {
	for {
		n := strings.Index(html[from:], "://")
		if n < 0 {
			return Span{}
		}
		start := from + len(strings.TrimRight(html[from:from+n], "HTPShtps"))
		from += n + len("://")
		if !weburl.IsWeb(strings.ToLower(html[start:from])) {
			continue
		}
		rest := html[from:]
		address := rest[:addressLength(rest)]
		trimmed := strings.TrimRight(address, ".,:;!?'*") // these end the sentence
		if trimmed != "" {
			return Span{From: start, To: from + len(trimmed)}
		}
	}
}

// addressLength returns how much of s can belong to an address. A closing bracket can only if the
// address opened one, as in /wiki/Hive_(bees).
func addressLength(s string) int {
	brackets, previous := 0, ' '
	for i, r := range s {
		// Chinese and Japanese have no spaces, so their letters end it, unless they begin a part of it.
		beginsSentence := markup.MadeOf(string(previous), markup.LowerLetters+markup.Digits) &&
			unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
		isLetter := unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
		switch {
		case r == '(' || r == '[':
			brackets++
		case brackets > 0 && (r == ')' || r == ']'):
			brackets--
		case r == '&':
			decoded, size := reference(s[i:])
			if size > 1 && decoded != "&" {
				return i
			}
		case beginsSentence, !isLetter && !strings.ContainsRune("-._~:/?#@!$'*+,;=%|", r):
			return i
		}
		previous = r
	}
	return len(s)
}

package feedhtml

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

const (
	// A player needs scripts and its own origin to run, popups for its "watch on" link, and
	// presentation to cast. It gets no way to navigate the reader's page.
	frameSandbox  = "allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox allow-presentation"
	frameLoading  = "lazy"
	frameReferrer = "origin" // YouTube refuses to play without a referrer
)

// RFC, "Iframe embeds", "Sizing", in pixels.
const (
	podcastHeight  = 200
	minFrameHeight = 50
	maxFrameHeight = 800
)

// maxRatioTerm keeps a number that is written back short, and far above any real size.
const maxRatioTerm = 100_000

var (
	playerFeatures = setOf("accelerometer clipboard-write encrypted-media fullscreen gyroscope picture-in-picture web-share")
	autoplayParams = setOf("autoplay auto_play autostart")
)

func fixed(pixels int) func(weburl.Parts, float64) int {
	return func(weburl.Parts, float64) int { return pixels }
}

// vetAllow keeps the features that a player needs, for the player's own origin only.
func vetAllow(w *walker, a attribute) (string, bool) {
	var kept []string
	dropped := false
	for directive := range strings.SplitSeq(a.value, ";") {
		words := strings.Fields(markup.Lower(directive))
		switch {
		case len(words) == 0 || slices.Contains(kept, words[0]):
		case playerFeatures[words[0]] && !slices.Contains(words, "'none'"):
			kept = append(kept, words[0])
		default:
			dropped = true
		}
	}
	features := strings.Join(kept, "; ")
	if dropped {
		w.report(lint.AttributeOverwritten, a.Range, a.Name, features)
	}
	return features, features != ""
}

func (w *walker) iframe(el *element) {
	var u weburl.Parts
	src := el.find("src")
	if ref := weburl.Trim(el.get("src")); ref == "" || weburl.Scheme(ref) == "about" {
		w.reportFrame(el, "it has no src")
	} else if href, ok := w.vetURL(el.get("src"), asResource, src.Range); ok {
		u = w.unwrapped(weburl.Split(href))
	}

	switch pl := w.playerAt(asHTTPS(u)); {
	case pl != nil && pl.isDead:
		w.linkInstead(el, pl.publicLink(u))
	case pl != nil:
		u = asHTTPS(u)
		w.player(el, pl, u)
		if content := w.skip(); w.audit != nil {
			w.advisePlayer(el, pl, u, content)
		}
		return
	case u.Scheme == "":
		w.replace()
	case w.policy.FrameLinks && !isHiddenFrame(el):
		w.linkInstead(el, u.String())
	default:
		w.reportFrame(el, u.Host+" is not one of the allowed players")
		w.replace()
	}
	w.skip()
}

func asHTTPS(u weburl.Parts) weburl.Parts {
	if u.Scheme = "https"; !strings.HasSuffix(u.Host, "..") {
		u.Host = strings.TrimSuffix(u.Host, ".") // the same host, as a Content-Security-Policy spells it
	}
	if u.Port == ":443" {
		u.Port = ""
	}
	return u
}

func (w *walker) player(el *element, pl *player, u weburl.Parts) {
	u.DropParams(func(name string) bool { return autoplayParams[name] })
	if pl.hostParam != "" && w.policy.ReaderHost != "" {
		u.SetParam(pl.hostParam, w.policy.ReaderHost)
	}
	if pl.adjust != nil {
		pl.adjust(&u)
	}

	size := sizeOf(el, pl, u)
	attrs := slices.Concat([]markup.Attr{{Name: "src", Value: u.String()}}, size.attrs(), w.allowedAttrs(el), w.styled(size.style()))
	attrs = append(attrs,
		markup.Attr{Name: "sandbox", Value: frameSandbox},
		markup.Attr{Name: "loading", Value: frameLoading},
		markup.Attr{Name: "referrerpolicy", Value: frameReferrer})

	var written bool
	if w.holds(pl.service) {
		written = w.holdFrame(pl, u, size, attrs)
	} else {
		written = w.open(markup.Iframe, attrs)
	}
	if written {
		w.addService(pl.service)
	}
}

// styled returns a style attribute of our own, if the policy allows one.
func (w *walker) styled(style string) []markup.Attr {
	if w.policy.NoStyles {
		return nil
	}
	return []markup.Attr{{Name: "style", Value: style}}
}

// A frameSize is a ratio, a height alone, or neither, which is 16:9.
type frameSize struct{ width, height int }

func sizeOf(el *element, pl *player, u weburl.Parts) frameSize {
	width, height := inPixels(el.get("width")), inPixels(el.get("height"))
	given := height
	if math.IsNaN(given) {
		given = inPixels(el.css("height"))
	}
	if pl.height != nil {
		switch usual := pl.height(u, given); {
		case usual > 0 && math.IsNaN(given):
			return frameSize{height: usual}
		case usual > 0:
			return frameSize{height: int(min(max(math.Round(given), minFrameHeight), maxFrameHeight))}
		}
	}
	if min(width, height) >= 2 && max(width, height) <= maxRatioTerm {
		return frameSize{int(math.Round(width)), int(math.Round(height))}
	}
	return frameSize{}
}

// attrs are written beside the style, which a second pass replaces.
func (s frameSize) attrs() (attrs []markup.Attr) {
	if s.width > 0 {
		attrs = append(attrs, markup.Attr{Name: "width", Value: strconv.Itoa(s.width)})
	}
	if s.height > 0 {
		attrs = append(attrs, markup.Attr{Name: "height", Value: strconv.Itoa(s.height)})
	}
	return attrs
}

func (s frameSize) style() string {
	switch {
	case s.width > 0:
		return "width:100%;height:auto;aspect-ratio:" + strconv.Itoa(s.width) + "/" + strconv.Itoa(s.height)
	case s.height > 0:
		return "width:100%;height:" + strconv.Itoa(s.height) + "px"
	}
	return "width:100%;height:auto;aspect-ratio:16/9"
}

package feedhtml

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/services"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

const (
	// A player needs scripts and its own origin to run, popups for its "watch on" link, and
	// presentation to cast. It gets no way to navigate the reader's page.
	frameSandbox  = "allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox allow-presentation"
	frameLoading  = "lazy"
	frameReferrer = "origin" // for a player that needs one
)

// A width and a height give a ratio within these bounds. Less is a way to hide a frame. The upper
// one keeps a number that is written back short, and is far above any real size.
const minRatioTerm, maxRatioTerm = 2, 100_000

var (
	playerFeatures = markup.Set(`accelerometer clipboard-write encrypted-media fullscreen gyroscope
		picture-in-picture web-share`)
	autoplayParams = markup.Set("autoplay auto_play autostart")
)

// vetAllow keeps the features that a player needs, for the player's own origin only.
func vetAllow(w *walker, a attribute) (string, bool) {
	var kept []string
	dropped := false
	for directive := range strings.SplitSeq(markup.Lower(a.value), ";") {
		feature, origins := strings.TrimSpace(directive), ""
		end := strings.IndexAny(feature, markup.Spaces)
		if end >= 0 {
			feature, origins = feature[:end], feature[end:]
		}
		switch {
		case feature == "" || slices.Contains(kept, feature):
		case playerFeatures[feature] && !strings.Contains(origins, "'none'"):
			kept = append(kept, feature)
		default:
			dropped = true
		}
	}
	features := strings.Join(kept, "; ")
	if dropped {
		w.lint.Report(lint.AttributeOverwritten, a.Range, a.Name, features)
	}
	return features, features != ""
}

// A framedPlayer is a player at a vetted URL.
type framedPlayer struct {
	*services.Player
	url weburl.Parts
}

func (w *walker) keepIframe(el *element.Element) {
	f, ok := w.playerIn(el)
	if !ok {
		w.replaceWithSpan()
		return
	}
	shown := f
	if w.policy.Frame != nil && !w.policy.EmbedLinks {
		answer := w.policy.absoluteResource(w.policy.Frame(f.url.String(), Service(f.ID)))
		shown, ok = w.vetPlayer(weburl.Split(answer))
	}
	held := ok && w.holds(Service(shown.ID))
	if ok && !w.policy.EmbedLinks && (!held || w.heldFrames < maxHeldFrames) {
		w.writePlayer(el, shown, held)
	} else {
		w.add(element.StandIn(el, w.publicPage(f), cmp.Or(strings.TrimSpace(el.Get("title")), f.Name)))
	}
}

// playerIn returns the player that an iframe shows, if it is one.
func (w *walker) playerIn(el *element.Element) (f framedPlayer, ok bool) {
	var u weburl.Parts
	ref := weburl.Trim(el.Get("src"))
	if ref != "" && weburl.Scheme(ref) != "about" {
		href, allowed := w.vetURL(el.Get("src"), asResource, el.Find("src").Range)
		if !allowed {
			return f, false
		}
		u = weburl.Split(href)
	}
	if f, ok = w.vetPlayer(u); !ok {
		w.lint.RefusedFrame(el, u)
	}
	return f, ok
}

// vetPlayer returns the player at an allowed URL, with that URL as it is to be written.
func (w *walker) vetPlayer(u weburl.Parts) (framedPlayer, bool) {
	u = asHTTPS(u)
	pl := w.playerAt(u)
	if pl == nil {
		return framedPlayer{}, false
	}
	u.DropParams(func(name string) bool { return autoplayParams[name] })
	if pl.HostParam != "" && isHostName(w.policy.ReaderHost) {
		u.SetParam(pl.HostParam, w.policy.ReaderHost)
	}
	if pl.Adjust != nil {
		pl.Adjust(&u)
		u = weburl.Parse(u.String())
	}
	return framedPlayer{pl, u}, w.playerAt(u) != nil // an adjustment is not trusted either
}

func asHTTPS(u weburl.Parts) weburl.Parts {
	u.Scheme = "https"
	if !strings.HasSuffix(u.Host, "..") {
		u.Host = strings.TrimSuffix(u.Host, ".") // the same host, as a Content-Security-Policy spells it
	}
	if u.Port == ":443" {
		u.Port = ""
	}
	return u
}

// publicPage returns where a user can find a player's content without the embed.
func (w *walker) publicPage(f framedPlayer) string {
	return cmp.Or(w.policy.absoluteResource(f.PublicPage(f.url)), f.url.String())
}

func (w *walker) writePlayer(el *element.Element, f framedPlayer, held bool) {
	size := sizeOf(el, f.Player, f.url)
	attrs := slices.Concat([]markup.Attr{{Name: "src", Value: f.url.String()}}, size.attrs(),
		w.vetAttrs(el, markup.Iframe), w.styled(size.style()), w.confinement(f.Player))

	var written bool
	if held {
		written = w.opened(el, w.holdFrame(f, size, slices.Clone(attrs)), attrs)
	} else {
		written = w.open(el, markup.Iframe, w.withFrameName(attrs, el, f))
	}
	if written {
		w.addService(Service(f.ID))
	}
	w.lint.Player(el, f.Player, f.url, size.style(), size != frameSize{})
}

// confinement returns the attributes that limit what a player may do and learn.
func (w *walker) confinement(pl *services.Player) []markup.Attr {
	sandbox := frameSandbox
	if pl.NeedsForms {
		sandbox += " allow-forms"
	}
	if pl.NeedsStorage {
		sandbox += " allow-storage-access-by-user-activation"
	}
	attrs := []markup.Attr{{Name: "sandbox", Value: sandbox}, {Name: "loading", Value: frameLoading}}
	switch {
	case pl.NeedsReferrer:
		return append(attrs, markup.Attr{Name: "referrerpolicy", Value: frameReferrer})
	case w.policy.NoReferrer:
		return append(attrs, noReferrer)
	}
	return attrs
}

// styled returns a style attribute of our own, if the policy allows one.
func (w *walker) styled(style string) []markup.Attr {
	if w.policy.NoStyles {
		return nil
	}
	return []markup.Attr{{Name: "style", Value: style}}
}

// A frameSize is a ratio, a height alone, or neither, which is 16:9.
type frameSize struct {
	width, height int
	isNarrow      bool // it is no wider than width
}

func sizeOf(el *element.Element, pl *services.Player, u weburl.Parts) frameSize {
	width, height := element.Pixels(el.Get("width")), element.Pixels(el.Get("height"))
	given := height
	if math.IsNaN(given) {
		given = element.Pixels(el.CSS("height"))
	}
	if pl.Height != nil {
		usual := pl.Height(u, given)
		if usual > 0 {
			if math.IsNaN(given) {
				given = float64(usual)
			}
			least, most := max(services.MinHeight, pl.MinHeight), max(services.MaxHeight, pl.MaxHeight)
			return frameSize{height: int(min(max(math.Round(given), float64(least)), float64(most)))}
		}
	}
	if pl.Upright.Width > 0 {
		return frameSize{pl.Upright.Width, pl.Upright.Height, true}
	}
	if min(width, height) >= minRatioTerm && max(width, height) <= maxRatioTerm {
		return frameSize{width: int(math.Round(width)), height: int(math.Round(height))}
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
	ratio := "height:auto;aspect-ratio:" + strconv.Itoa(s.width) + "/" + strconv.Itoa(s.height)
	switch {
	case s.isNarrow:
		return "width:" + strconv.Itoa(s.width) + "px;max-width:100%;" + ratio
	case s.width > 0:
		return "width:100%;" + ratio
	case s.height > 0:
		return "width:100%;height:" + strconv.Itoa(s.height) + "px"
	}
	return "width:100%;height:auto;aspect-ratio:16/9"
}

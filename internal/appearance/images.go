package appearance

import (
	"encoding/base64"
	"encoding/binary"
	"path"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// Where lazy loaders and consent tools park an attribute, the most trusted first.
var (
	LazySources = strings.Fields(`data-src data-lazy-src data-original data-lazy data-lazyload data-actualsrc
		data-original-src data-echo data-lazy-load data-cfsrc data-opt-src nitro-lazy-src data-litespeed-src
		data-image-src data-cookieblock-src data-consent-src data-privacy-src data-src-cmplz
		data-suppressedsrc consent-original-src-_`)
	LazySrcsets = strings.Fields(`data-srcset data-lazy-srcset data-original-set data-original-srcset
		nitro-lazy-srcset`)
	LazySizes   = strings.Fields("data-sizes data-lazy-sizes")
	LazyPosters = strings.Fields("data-poster data-lazy-poster")
)

// The words in the file names of stand-in images. A plain one is common in the names of
// photographs too, as in grey-heron.jpg, so it counts only among its like.
var (
	placeholderWords      = markup.Set("placeholder spacer 1x1 lazyload lqip")
	plainPlaceholderWords = markup.Set(`blank transparent trans clear pixel lazy loading loader preloader spinner
		grey gray empty dummy`)
	neutralWords = markup.Set("img image ajax default load bg px x min")
)

// IsPixel reports whether el is an image of 1×1 or less.
func IsPixel(el *element.Element, v element.View) bool {
	return el.Is(markup.Img) && side(el, v, "width") <= 1 && side(el, v, "height") <= 1
}

// FirstNonBlank returns the value of the first of the attributes that is not blank, or "".
func FirstNonBlank(el *element.Element, names []string) string {
	for _, name := range names {
		if value := el.Get(name); !markup.IsBlank(value) {
			return value
		}
	}
	return ""
}

// templateMarks begin what a script would fill in, as in shoe_{width}x.jpg.
var templateMarks = strings.Fields("{ %7B %7b <% [[ [width] __WIDTH__")

// IsTemplate reports whether a parked URL has a part that a script would fill in.
func IsTemplate(ref string) bool {
	isInRef := func(mark string) bool { return strings.Contains(ref, mark) }
	return weburl.Scheme(ref) != "data" && slices.ContainsFunc(templateMarks, isInRef)
}

// NoscriptTwin returns the image that begins a noscript just after el, or nil. It is good until the next Peek.
func NoscriptTwin(el *element.Element) *element.Element {
	next := markup.Noscript
	for e := range el.Following() {
		switch {
		case e.Kind == markup.End && e.Tag == markup.Img, e.Kind == markup.Text && markup.IsBlank(e.In(el.Source())):
		case e.Kind != markup.Start || e.Tag != next:
			return nil
		case next == markup.Noscript:
			next = markup.Img
		default:
			return el.Peek(e)
		}
	}
	return nil
}

// IsPlaceholder reports whether ref only stands in for an image that a script would load into el.
func IsPlaceholder(el *element.Element, ref string) bool {
	if IsMissing(ref) || weburl.Scheme(weburl.Trim(ref)) == "data" {
		return true
	}
	if FirstNonBlank(el, LazySources) == "" && FirstNonBlank(el, LazySrcsets) == "" {
		return false
	}
	return strings.Contains(markup.Lower(el.Get("class")), "lazy") || hasPlaceholderName(ref)
}

// IsMissing reports whether ref is a way to write that there is no URL.
func IsMissing(ref string) bool {
	ref = weburl.Trim(ref)
	return ref == "" || ref == "#" || weburl.Scheme(ref) == "about"
}

// IsBlankImage reports whether ref has no picture in it, going by its name or its data.
func IsBlankImage(ref string) bool {
	ref = weburl.Trim(ref)
	if weburl.Scheme(ref) == "data" {
		return isBlankData(ref)
	}
	return IsMissing(ref) || hasPlaceholderName(ref)
}

func hasPlaceholderName(ref string) bool {
	name := fileName(ref)
	name = strings.TrimSuffix(name, path.Ext(name))
	if hasPart(name, placeholderWords) {
		return true
	}
	hasPlainWord := false
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r < 0x80 && (r < 'a' || r > 'z') }) {
		if !plainPlaceholderWords[word] && !neutralWords[word] {
			return false
		}
		hasPlainWord = hasPlainWord || plainPlaceholderWords[word]
	}
	return hasPlainWord
}

// isBlankData knows a GIF or a PNG of a few pixels, and an SVG without content.
func isBlankData(url string) bool {
	const maxLength, maxSide = 1000, 16
	if len(url) > maxLength {
		return false
	}
	kind, data, _ := strings.Cut(weburl.Unescape(url), ",")
	if strings.HasSuffix(kind, "base64") {
		decoded, _ := base64.RawStdEncoding.DecodeString(strings.TrimRight(data, "="))
		data = string(decoded)
	}
	header := []byte(data) // the width and the height stand at fixed offsets
	switch {
	case strings.HasPrefix(data, "GIF") && len(data) >= 10:
		return max(binary.LittleEndian.Uint16(header[6:]), binary.LittleEndian.Uint16(header[8:])) <= maxSide
	case strings.HasPrefix(data, "\x89PNG") && len(data) >= 24:
		return max(binary.BigEndian.Uint32(header[16:]), binary.BigEndian.Uint32(header[20:])) <= maxSide
	case strings.Contains(kind, "svg"):
		return strings.Count(data, "<")-strings.Count(data, "</") <= 1
	}
	return len(data) < 10 // too short for any picture
}

// The words in the URLs of counters, and in those of pictures that have no extension.
var (
	counterWords = markup.Set(`stat stats analytics metrics counter count collect track tracker tracking
		beacon pixel hit tr noscript matomo piwik statcounter goatcounter getclicky scorecardresearch quantserve
		doubleclick simpleanalyticscdn vgwort`)
	pictureWords = markup.Set(`image images img photo photos picture pictures media upload uploads thumb thumbnail
		attachment attachments assets files cdn`)
)

// CallsMatomo reports whether an image is Matomo's counter, which has no size and may have any
// address. Matomo's charts spell the parameter idSite.
func CallsMatomo(el *element.Element) bool {
	_, query, _ := strings.Cut(el.Get("src"), "?")
	return (strings.HasPrefix(query, "idsite=") || strings.Contains(query, "&idsite=")) && isBare(el)
}

// isBare reports whether an image has neither a width nor a description, as a counter has not.
func isBare(el *element.Element) bool { return !el.Has("width") && markup.IsBlank(el.Get("alt")) }

// IsCounter reports whether an image for browsers without scripts is there only to count its readers.
func IsCounter(el *element.Element, v element.View) bool {
	if IsPixel(el, v) {
		return true
	}
	if side(el, v, "width") > 1 || side(el, v, "height") > 1 || el.Has("srcset") {
		return false
	}
	u := weburl.Split(v.URL(el.Get("src")))
	name, hasAlt := fileName(u.Path), !markup.IsBlank(el.Get("alt"))
	place := markup.Lower(u.Host + strings.ReplaceAll(u.Path, "/", " "))
	extension := path.Ext(name)
	switch {
	case u.Host == "":
		return false
	case extension == ".gif" || pictureTypes[extension]:
		stem := strings.TrimSuffix(name, extension)
		isTerse := len(stem) <= 2 && (hasPart(u.Host, counterWords) || extension == ".gif" && u.Query != "")
		return !hasAlt && (isTerse || hasPlaceholderName(name) || extension == ".gif" && counterWords[stem])
	case hasPart(place, pictureWords):
		return false
	}
	return hasPart(place, counterWords) || !hasAlt && !v.Within(element.InFigure|element.InPicture|element.InLink)
}

// minorImageWords are what the classes and file names of images that only decorate a post are made of.
var minorImageWords = markup.Set(`icon icons favicon emoji emojis emoticon smiley smilies avatar gravatar badge
	spacer 1x1 tracker tracking beacon latex`)

// minorImageFolders hold the furniture of a site.
var minorImageFolders = markup.Set("icons buttons badges emoji emoticons smilies smileys filetype")

// minorImageHosts serve only counters, emoji, avatars and badges.
var minorImageHosts = []string{
	"feeds.feedburner.com", "pixel.wp.com", "stats.wordpress.com", "feeds.wordpress.com", "s.w.org",
	"gravatar.com", "img.shields.io", "addtoany.com", "addthis.com", "sharethis.com", "feedblitz.com",
}

// LeadImage returns the URL of an image that was written with the given attributes,
// if it can stand for its post in a list.
func LeadImage(el *element.Element, written []markup.Attr, v element.View) (url string) {
	for _, a := range written {
		if a.Name == "src" && weburl.Scheme(a.Value) != "data" {
			url = a.Value
			break
		} else if a.Name == "srcset" {
			url, _, _ = weburl.NextCandidate(a.Value)
		}
	}
	if weburl.Scheme(url) == "data" || v.Within(element.InEmbed|element.InButton) || isMinorImage(el, v) {
		return ""
	}
	return url
}

func isMinorImage(el *element.Element, v element.View) bool {
	for _, dimension := range []string{"width", "height"} {
		n, unit := element.SplitLength(KeptCSS(el, v, dimension))
		isTextSized := (unit == "em" || unit == "rem") && n*BaseFontSize <= maxIconSize
		if isTextSized || side(el, v, dimension) <= maxIconSize {
			return true
		}
	}
	src := el.Get("src")
	u, name := weburl.Parse(src), fileName(src)
	looksLikeCounter := v.Within(element.InNoscript) || isBare(el) && hasPart(u.Host+" "+name, counterWords)
	if looksLikeCounter && !IsPictureFile(src) || u.On(minorImageHosts...) {
		return true
	}
	folder, _ := path.Split(src)
	if !el.Has("width") && (minorImageFolders[fileName(folder)] || name == "button.svg") {
		return true
	}
	isStandIn := !el.Has("srcset") && weburl.Scheme(src) != "data" && hasPlaceholderName(src)
	return isStandIn || hasPart(markup.Lower(el.Get("class")), minorImageWords) ||
		!el.Has("width") && hasPart(name, minorImageWords)
}

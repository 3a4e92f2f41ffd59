package feedhtmltest

import (
	"regexp"
	"strings"

	"github.com/microcosm-cc/bluemonday"

	"github.com/feedhtml-go/feedhtml"
)

// These tables repeat the root package's on purpose: a second opinion cannot share its source.

const (
	rfcElements = `p br hr h1 h2 h3 h4 h5 h6 ul ol li dl dt dd b i u s strike strong em mark small del ins sub sup a img
		figure figcaption picture source blockquote q cite code pre kbd samp var div span article section aside details
		summary time audio video track iframe ` + tableElements
	tableElements = "table thead tbody tfoot tr th td caption colgroup col"
	mathElements  = `math mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle merror mpadded mphantom msub msup
		msubsup munder mover munderover mmultiscripts mprescripts none mtable mtr mtd semantics`

	mathAttributes = `display displaystyle scriptlevel mathvariant mathsize form fence separator stretchy symmetric
		largeop movablelimits lspace rspace minsize maxsize accent accentunder linethickness width height depth voffset
		columnspan rowspan columnalign alttext`
	embedData = `video-id instgrm-permalink instgrm-version instgrm-captioned text-post-permalink text-post-version
		bluesky-uri bluesky-cid bluesky-embed-color-mode embed-height embed-theme embed-depth embed-showmedia
		embed-showtitle embed-showedits embed-created embed-showusername embed-locale`
)

var rfcAttributes = map[string]string{
	"a":            "href target rel",
	"img":          "src alt width height loading srcset sizes referrerpolicy",
	"source":       "src srcset sizes type media",
	"audio video":  "src controls preload",
	"video":        "width height poster",
	"track":        "src kind srclang label default",
	"iframe":       "src width height frameborder allowfullscreen allow sandbox loading referrerpolicy",
	"blockquote q": "cite",
	"ol":           "start type reversed",
	"li":           "value",
	"td th":        "colspan rowspan headers",
	"th":           "scope",
	"col colgroup": "span",
	"time":         "datetime",
	"details":      "open",
	tableElements:  "align valign bgcolor border cellpadding cellspacing width",
}

var heldAttributes = map[string]string{
	"span blockquote": "data-feedhtml-service",
	"iframe":          "data-feedhtml-frame hidden name",
	"template":        "",
	"button":          "type hidden",
}

var (
	rfcClass = regexp.MustCompile(`^(without-extension-[a-z0-9-]+|twitter-tweet|tiktok-embed|instagram-media|` +
		`text-post-media|reddit-embed-bq|bluesky-embed)$`)

	rfcFrameHost = regexp.MustCompile(`(^|\.)(youtube\.com|youtube-nocookie\.com|vimeo\.com|twitter\.com|x\.com|` +
		`cdn\.jwplayer\.com|player\.simplecast\.com|player\.captivate\.fm)\.?$`)

	// Vendors' scripts make a frame of these values.
	embedValues = map[string]*regexp.Regexp{
		"video-id":            regexp.MustCompile(`^\d+$`),
		"instgrm-permalink":   regexp.MustCompile(`^https://(www\.)?instagram\.com/`),
		"text-post-permalink": regexp.MustCompile(`^https://(www\.)?threads\.(com|net)/`),
		"bluesky-uri":         regexp.MustCompile(`^at://did:[\w:.%-]+/app\.bsky\.feed\.post/[\w.:~-]+$`),
	}
)

var mathNames = strings.Fields(mathElements)

// A subset is what one policy may write.
type subset struct {
	feedhtml.Policy
	allowed map[string]map[string]bool // the attributes of each element
	monday  *bluemonday.Policy
}

func newSubset(p feedhtml.Policy) *subset {
	s := &subset{Policy: p, allowed: map[string]map[string]bool{}, monday: bluemonday.NewPolicy()}
	const global = "title lang dir style id class"
	s.allow(rfcElements, global)
	for elements, attributes := range rfcAttributes {
		s.allow(elements, attributes)
	}
	for name := range strings.FieldsSeq(embedData) {
		s.allow("blockquote", "data-"+name)
		if p.Hold != nil {
			s.allow("blockquote", "data-held-"+name)
		}
	}
	if p.TextElements {
		s.allow("abbr dfn ruby rt rp wbr bdi", global)
	}
	if p.MathML {
		s.allow(mathElements, global+" "+mathAttributes)
	}
	if p.Hold != nil {
		for elements, attributes := range heldAttributes {
			s.allow(elements, attributes)
		}
	}
	return s
}

func (s *subset) allow(elements, attributes string) {
	names := strings.Fields(elements)
	s.monday.AllowNoAttrs().OnElements(names...)
	s.monday.AllowAttrs(strings.Fields(attributes)...).OnElements(names...)
	for _, name := range names {
		if s.allowed[name] == nil {
			s.allowed[name] = map[string]bool{}
		}
		for attribute := range strings.FieldsSeq(attributes) {
			s.allowed[name][attribute] = true
		}
	}
}

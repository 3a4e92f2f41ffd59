package lint

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/ascii"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// RefusedURL tells of a reference that a rule refuses. The detail is for the rule's message.
func (a *Auditor) RefusedURL(rule Rule, ref, detail string, at markup.Range) {
	if a == nil {
		return
	}
	if a.el.Tag == markup.Source || a.el.Tag == markup.Audio || a.el.Tag == markup.Video {
		a.playable = a.playable || a.el.Has("src")
	}
	switch {
	case rule == URLUnresolved && meantURL(detail) != "":
		a.tellURL(unresolvedAddress.at(at), ref, detail, meantURL(detail))
	case rule == URLScheme && detail == "javascript":
		a.tellURL(scriptLink.at(at), ref, detail)
	default:
		a.tellURL(report{rule: rule, at: at}, ref, detail)
	}
}

// Resolved tells of a trimmed reference that is kept as href.
func (a *Auditor) Resolved(ref, href string, isLink bool, at markup.Range) {
	if a == nil || ref == href {
		return
	}
	switch meant := meantURL(ref); {
	case isLink && strings.HasPrefix(ref, "#"):
		if r := (report{rule: FragmentLink, at: at}); a.admit(&r) {
			a.jumps = append(a.jumps, jump{ref, at, r.isMinor})
		}
	case a.isStandIn: // its finding says to replace this URL
	case meant != "" && (weburl.IsRelative(ref) || weburl.Parse(meant).Host != weburl.Split(href).Host):
		a.tellURL(relativeAddress.at(at), ref, ref, meant)
	case weburl.IsRelative(ref):
		a.tellURL(report{rule: URLRelative, at: at}, ref, ref)
	case ref != href && weburl.IsWeb(href) && strings.Count(ref, "@") > strings.Count(href, "@"):
		a.tellURL(report{rule: URLCredentials, at: at}, ref)
	}
}

// tellURL is tell for a reference in an attribute. In a srcset, it points at that candidate.
func (a *Auditor) tellURL(r report, ref string, details ...string) {
	if !a.admit(&r) {
		return
	}
	if attr := a.attributeAt(r.at); attr != nil && attr.Name == "srcset" && a.causeNamed(onePerTag[r.rule]) == nil {
		r.at = a.narrow(r.at, ref)
	}
	a.add(r, details...)
}

// topDomains are common ones that are no file's extension.
var topDomains = ascii.Set("com org net edu gov info io dev co me tv fm be eu uk de fr nl it es ch at se no dk fi ru jp cn ca au nz br us xyz blog social")

// schemeSlips are read as the start of a path.
var schemeSlips = []string{"https//", "http//", "https:/", "http:/", "://"}

// meantURL returns the URL that a relative reference was meant as, if it is a web or mail
// address that lacks its scheme or a part of it.
func meantURL(ref string) string {
	for _, slip := range schemeSlips {
		if rest, found := strings.CutPrefix(ref, slip); found && rest != "" && rest[0] != '/' {
			return "https://" + rest
		}
	}
	first := ref
	if end := strings.IndexAny(ref, "/?#"); end >= 0 {
		first = ref[:end]
	}
	user, host, isMail := strings.Cut(markup.Lower(first), "@")
	if !isMail {
		host = user
	}
	dot := strings.LastIndexByte(host, '.')
	isHost := dot > 0 && (topDomains[host[dot+1:]] || strings.HasPrefix(host, "www.") && dot > len("www."))
	switch {
	case !isHost || host[0] == '.' || user == "" || strings.Contains(user, ":") || !ascii.MadeOf(host, ascii.LowerLetters+ascii.Digits+".-"):
		return ""
	case isMail:
		return "mailto:" + ref
	}
	return "https://" + ref
}

// adviseInsecure looks at the URLs that a media element is written with. A relative one has its own finding.
func (a *Auditor) adviseInsecure(el *element.Element, written []markup.Attr) {
	for _, attr := range written {
		if attr.Name != "src" && attr.Name != "srcset" && attr.Name != "poster" || !strings.Contains(attr.Value, "http://") {
			continue
		}
		for ref, _, rest := weburl.NextCandidate(el.Get(attr.Name)); ref != ""; ref, _, rest = weburl.NextCandidate(rest) {
			if weburl.Scheme(ref) == "http" && !weburl.Parse(ref).IsPrivate() {
				a.tellURL(report{rule: InsecureMedia, at: el.Find(attr.Name).Range}, ref)
				break
			}
			if attr.Name != "srcset" {
				break
			}
		}
	}
}

// fragments matches links inside the post with their targets, which may come later.
type fragments struct {
	jumps   []jump
	targets []string // ids and names, as the source has them
}

type jump struct {
	ref     string
	at      markup.Range
	isMinor bool
}

func (a *Auditor) adviseFragments() {
	if len(a.jumps) == 0 {
		return
	}
	isTarget := map[string]bool{}
	for _, id := range a.targets {
		isTarget[markup.DecodeText(id)] = true
	}
	for _, j := range a.jumps {
		r := report{rule: FragmentLink, at: j.at, isMinor: j.isMinor}
		if id := j.ref[len("#"):]; id != "" && (isTarget[id] || isTarget[weburl.Unescape(id)]) {
			r.variant = fragmentInPost
		}
		a.add(r, j.ref)
	}
}

package lint

import (
	"cmp"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// RefusedURL tells of a reference that a rule refuses. The detail is for the rule's message.
func (a *Auditor) RefusedURL(rule *Rule, ref, detail string, at markup.Range) {
	if a == nil {
		return
	}
	if a.el.Tag == markup.Source || a.el.Tag == markup.Audio || a.el.Tag == markup.Video {
		a.mediaHasSource = a.mediaHasSource || a.el.Has("src")
	}
	unfinished, unfinishedDetail := Unfinished(weburl.Trim(ref), a.siteHost)
	switch {
	case unfinished != nil && rule != URLScheme && rule != DataURLSize: // that is the cause
		a.submitURL(unfinished.at(at), ref, unfinishedDetail)
	case rule == URLUnresolved && meantURL(detail) != "":
		a.submitURL(unresolvedAddress.at(at), ref, detail, meantURL(detail))
	case rule == URLScheme && detail == "javascript":
		a.submitURL(scriptLink.at(at), ref, detail)
	default:
		a.submitURL(rule.at(at), ref, detail)
	}
}

// Resolved tells of a trimmed reference that is kept as href.
func (a *Auditor) Resolved(ref, href string, isLink bool, at markup.Range) {
	if a == nil {
		return
	}
	if rule, detail := Unfinished(ref, a.siteHost); rule != nil {
		a.submitURL(rule.at(at), ref, detail)
		return
	}
	if a.isPicture(at) && !a.showsPlaceholder {
		if _, _, isMissing := a.imageSize(ref); isMissing {
			a.submitURL(ImageMissing.at(at), ref, fileName(ref))
		}
	}
	if ref == href {
		return
	}
	meant := meantURL(ref)
	switch {
	case isLink && strings.HasPrefix(ref, "#"):
		r := FragmentLink.at(at)
		if a.admit(&r) {
			a.jumps = append(a.jumps, jump{a.el.Event, r.isMinor})
		}
	case a.showsPlaceholder: // its finding says to replace this URL
	case meant != "" && (weburl.IsRelative(ref) || weburl.Parse(meant).Host != weburl.Split(href).Host):
		r := relativeAddress.at(at)
		// A file may be named example.org, and an image's host may lack https.
		if isLink && strings.HasPrefix(ref, "www.") {
			r.edits = setAttribute(a.el, "href", meant)
		}
		a.submitURL(r, ref, ref, meant)
	case weburl.IsRelative(ref):
		a.submitURL(URLRelative.at(at, a.makeAbsolute(at)...), ref, ref)
	case weburl.IsWeb(href) && strings.Count(ref, "@") > strings.Count(href, "@"):
		a.submitURL(URLCredentials.at(at), ref)
	}
}

var mediaAttributes = markup.Set("src srcset poster")

// isPicture reports whether the URL in an attribute of the current element is that of a picture.
func (a *Auditor) isPicture(at markup.Range) bool {
	attr := a.attributeAt(at)
	return attr != nil && mediaAttributes[attr.Name] && (attr.Name != "src" || a.el.Tag == markup.Img)
}

// makeAbsolute rewrites the relative URLs in an attribute of the current element, in one edit.
func (a *Auditor) makeAbsolute(at markup.Range) []Edit {
	attr := a.attributeAt(at)
	if attr == nil || at == a.editedURLs {
		return nil
	}
	a.editedURLs = at
	value := a.el.Get(attr.Name)
	var absolute string
	if attr.Name == "srcset" {
		absolute = a.absoluteSrcset(value)
	} else {
		absolute = a.absoluteURL(weburl.Trim(value))
	}
	if absolute == "" || absolute == value {
		return nil
	}
	return setAttribute(a.el, attr.Name, absolute)
}

func (a *Auditor) absoluteSrcset(srcset string) string {
	var out strings.Builder
	for range weburl.MaxCandidates {
		ref, _, rest := weburl.NextCandidate(srcset)
		if ref == "" {
			break
		}
		before, after, _ := strings.Cut(srcset[:len(srcset)-len(rest)], ref)
		out.WriteString(before + cmp.Or(weburl.AsOneCandidate(a.absoluteURL(ref)), ref) + after)
		srcset = rest
	}
	return out.String() + srcset
}

// submitURL is submit for a reference in an attribute. In a srcset, it points at that candidate.
func (a *Auditor) submitURL(r report, ref string, details ...string) {
	if !a.admit(&r) {
		return
	}
	attr := a.attributeAt(r.at)
	if attr != nil && attr.Name == "srcset" && a.causeNamed(onePerTag[r.rule.main()]) == nil {
		r.at = a.narrow(r.at, ref)
	}
	a.add(r, details...)
}

// topDomains are common ones that are no file's extension.
var topDomains = markup.Set(`com org net edu gov info io dev co me tv fm xyz blog social
	be eu uk de fr nl it es ch at se no dk fi ru jp cn ca au nz br us`)

// schemeTypos are read as the start of a path.
var schemeTypos = []string{"https//", "http//", "https:/", "http:/", "://"}

// meantURL returns the URL that a relative reference was meant as, if it is a web or mail
// address that lacks its scheme or a part of it.
func meantURL(ref string) string {
	for _, typo := range schemeTypos {
		rest, found := strings.CutPrefix(ref, typo)
		if found && rest != "" && rest[0] != '/' {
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
	case !isHost || host[0] == '.' || user == "" || strings.Contains(user, ":"),
		!markup.MadeOf(host, markup.LowerLetters+markup.Digits+".-"):
		return ""
	case isMail:
		return "mailto:" + ref
	}
	return "https://" + ref
}

// adviseInsecure looks at the URLs that a media element is written with. A relative one has its own finding.
func (a *Auditor) adviseInsecure(el *element.Element, written []markup.Attr) {
	for _, attr := range written {
		if !mediaAttributes[attr.Name] || !strings.Contains(attr.Value, "http://") {
			continue
		}
		value := el.Get(attr.Name)
		for ref, _, rest := weburl.NextCandidate(value); ref != ""; ref, _, rest = weburl.NextCandidate(rest) {
			if weburl.Scheme(ref) == "http" && !weburl.Parse(ref).IsPrivate() {
				a.submitURL(InsecureMedia.at(el.Find(attr.Name).Range), ref)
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

// A jump is a link to a #fragment.
type jump struct {
	start   markup.Event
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
		el := a.el.Peek(j.start)
		r := report{rule: FragmentLink, at: el.Find("href").Range, isMinor: j.isMinor}
		ref := weburl.Trim(el.Get("href"))
		id := strings.TrimPrefix(ref, "#")
		if id != "" && (isTarget[id] || isTarget[weburl.Unescape(id)]) {
			r.rule = fragmentInPost // many readers jump there
		} else if href := a.absoluteURL(ref); href != "" {
			r.edits = setAttribute(el, "href", href)
		}
		a.add(r, ref)
	}
}

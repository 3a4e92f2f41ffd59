package feedhtmltest

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

var (
	// srcsetURL finds the URL of each candidate: in its first group if a comma ends it, and else in its second.
	srcsetURL = regexp.MustCompile(`[\s,]*(?:(\S*[^\s,]),+(?:\s|$)|([^\s,]\S*)[^,]*)`)
	dataImage = regexp.MustCompile(`(?i)^data:image/`)
	codeClass = regexp.MustCompile(`^(language-|feedhtml-(keyword|string|comment|number|name|inserted|deleted)$)`)
	dangerous = regexp.MustCompile(`(?i)camera|microphone|geolocation|payment|display-capture|allow-top-navigation`)
	localName = regexp.MustCompile(`^[^.]*\.*$|\.(localhost|local|internal|lan|home|corp|home\.arpa)\.*$`)
	sharedIP  = netip.MustParsePrefix("100.64.0.0/10")

	cssString   = regexp.MustCompile(`"[^"\n(]*"|'[^'\n(]*'`)
	cssFunction = regexp.MustCompile(`([\w-]*)\(`)
	cssProperty = regexp.MustCompile(`^(color|background(-color)?|font-(size|weight|style|variant)|` +
		`text-(align|decoration|transform|indent)|line-height|(letter|word)-spacing|white-space|vertical-align|` +
		`border(-(top|right|bottom|left|color|width|style|radius|collapse|spacing))?|(margin|padding)(-[a-z-]+)?|` +
		`box-sizing|(max-)?(width|height)|aspect-ratio|list-style(-type|-position)?|table-layout|display)$`)
	cssPlainFunction = regexp.MustCompile(`^(|rgba?|hsla?|hwb|(ok)?l(ab|ch)|color(-mix)?|light-dark|` +
		`calc|min|max|clamp|[a-z-]*(linear|radial|conic)-gradient)$`)
)

func (s *subset) allowsValue(element, name, value string) bool {
	switch name {
	case "href", "src", "poster", "cite", "data-feedhtml-frame":
		return s.allowsURL(element, name, value)
	case "srcset":
		return !slices.ContainsFunc(srcsetURL.FindAllStringSubmatch(value, -1), func(found []string) bool {
			return !s.allowsURL(element, name, found[1]+found[2])
		})
	case "style":
		return !s.NoStyles && isPlainCSS(value)
	case "class":
		return !slices.ContainsFunc(strings.Fields(value), func(class string) bool { return !s.allowsClass(class) })
	case "referrerpolicy":
		return value == "no-referrer" || element == "iframe" && value == "origin"
	case "allow", "sandbox":
		return !dangerous.MatchString(value)
	}
	shape := embedValues[strings.TrimPrefix(strings.TrimPrefix(name, "data-"), "held-")]
	return shape == nil || shape.MatchString(value)
}

func (s *subset) allowsClass(class string) bool {
	return rfcClass.MatchString(class) || s.CodeLanguages && codeClass.MatchString(class) ||
		s.Hold != nil && strings.HasPrefix(class, "feedhtml-")
}

// isPlainCSS reports whether a style has only allowed properties, and can neither load nor hide a value.
func isPlainCSS(style string) bool {
	if strings.Contains(style, `\`) {
		return false
	}
	style = cssString.ReplaceAllString(strings.ToLower(style), "string")
	for _, function := range cssFunction.FindAllStringSubmatch(style, -1) {
		if !cssPlainFunction.MatchString(function[1]) {
			return false
		}
	}
	for declaration := range strings.SplitSeq(style, ";") {
		name, _, _ := strings.Cut(declaration, ":")
		name = strings.TrimSpace(name)
		if name != "" && !cssProperty.MatchString(name) {
			return false
		}
	}
	return !strings.ContainsAny(style, `"'`) && !strings.Contains(style, "/*")
}

func (s *subset) allowsURL(element, name, value string) bool {
	// The reader's own media proxy may be anywhere.
	mayBeProxy := s.Media != nil && name != "href" && name != "cite" && element != "iframe"
	u, err := whatwg.Parse(value)
	if err != nil {
		isFootnote := s.Footnotes && name == "href" && strings.HasPrefix(value, "#")
		return isFootnote || mayBeProxy && strings.HasPrefix(value, "/")
	}
	switch u.Scheme() {
	case "http", "https":
		if element == "iframe" && !s.allowsFrame(u.Host()) {
			return false
		}
		return s.AllowPrivateHosts || mayBeProxy || !isLocal(u.Hostname())
	case "data":
		return element == "img" && dataImage.MatchString(value)
	case "javascript", "vbscript", "blob", "file":
		return false
	case "mailto", "tel":
		return element == "a"
	}
	return element == "a" && slices.ContainsFunc(s.LinkSchemes, func(added string) bool {
		return strings.EqualFold(strings.TrimSuffix(added, ":"), u.Scheme())
	})
}

func isLocal(host string) bool {
	ip, err := netip.ParseAddr(strings.Trim(host, "[]"))
	if err != nil {
		return localName.MatchString(host)
	}
	ip = ip.Unmap()
	return ip.IsPrivate() || ip.IsLoopback() || ip.IsLinkLocalUnicast() || ip.IsUnspecified() || sharedIP.Contains(ip)
}

// allowsFrame takes the hosts beyond the RFC from the policy, since the reader chooses them.
func (s *subset) allowsFrame(host string) bool {
	name, _, _ := strings.Cut(host, ":")
	if rfcFrameHost.MatchString(name) {
		return true
	}
	if !s.MorePlayers && len(s.Players) == 0 {
		return false
	}
	for _, embed := range s.Embeds() {
		for _, allowed := range embed.FrameHosts {
			if host == allowed || allowed[0] == '*' && strings.HasSuffix(host, allowed[1:]) {
				return true
			}
		}
	}
	return false
}

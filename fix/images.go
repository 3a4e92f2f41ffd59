package fix

import (
	"encoding/base64"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/lint"
	"github.com/feedhtml-go/feedhtml/internal/markup"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// site returns what the options know of a site, given a feed's links to itself and to its site.
func (o Options) site(self, home string) feedhtml.Site {
	pictures := &pictures{files: o.Files, url: o.SiteURL, isURLSure: true, known: map[string]picture{}}
	switch {
	case o.SiteURL != "":
	case o.FeedPath != "":
		pictures.url, pictures.isURLSure = locate(o.FeedPath, self, home)
	default:
		pictures.url, pictures.isURLSure = withPath(weburl.Parse(home), "/"), false
	}
	return feedhtml.Site{URL: o.SiteURL, ImageSize: pictures.size}
}

func withPath(u weburl.Parts, path string) string {
	return u.Scheme + "://" + u.Host + u.Port + (&url.URL{Path: path}).EscapedPath()
}

// locate works out where a directory is published from the feed at a path in it. The feed's link to itself
// should end in that path, or its link to the site in the path's folder. Failing both, it guesses that the
// link to the site is the directory.
func locate(feedPath, self, home string) (siteURL string, isURLSure bool) {
	section, _ := path.Split(feedPath)
	for _, known := range []struct{ url, end string }{
		{self, feedPath},
		{strings.TrimSuffix(self, "/") + "/", section}, // where a server picks the index
		{strings.TrimSuffix(home, "/") + "/", section},
	} {
		u := weburl.Split(known.url)
		start, fits := strings.CutSuffix(weburl.Unescape(u.Path), "/"+known.end)
		if fits && known.end != "" {
			return withPath(u, start+"/"), true
		}
	}
	if strings.HasSuffix(home, ".html") {
		home, _ = path.Split(home)
	}
	return home, false
}

// pictures finds the sizes of a site's pictures.
type pictures struct {
	files     fs.FS  // nil if there are none
	url       string // where they are published
	isURLSure bool   // url is no guess, so a file that is not found is really missing
	known     map[string]picture
}

type picture struct {
	pixelSize
	err error
}

// size is [feedhtml.Site.ImageSize].
func (p *pictures) size(href string) (width, height int, err error) {
	if weburl.Scheme(href) == "data" {
		size := sizeOfImage(dataIn(href))
		return size.Width, size.Height, nil
	}
	name := p.fileAt(href)
	if !fs.ValidPath(name) {
		return 0, 0, nil
	}
	found, isKnown := p.known[name]
	if !isKnown {
		found = p.read(name)
		p.known[name] = found
	}
	return found.Width, found.Height, found.err
}

func dataIn(dataURL string) io.Reader {
	header, data, _ := strings.Cut(dataURL, ",")
	content := strings.NewReader(weburl.Unescape(data))
	if strings.HasSuffix(markup.Lower(header), ";base64") {
		return base64.NewDecoder(base64.StdEncoding, content)
	}
	return content
}

// fileAt returns the name of the file that is published at a URL, or "".
// A query is passed over, as a static server does.
func (p *pictures) fileAt(href string) string {
	if p.files == nil || !lint.SameHost(href, p.url) {
		return ""
	}
	directory := strings.TrimSuffix(weburl.Unescape(weburl.Parse(p.url).Path), "/") + "/"
	name, isInside := strings.CutPrefix(weburl.Unescape(weburl.Parse(href).Path), directory)
	if isInside {
		return name
	}
	return ""
}

func (p *pictures) read(name string) picture {
	info, err := fs.Stat(p.files, name)
	// A host may make pictures on request: Cloudflare under /cdn-cgi/, and others at paths without an extension.
	isStatic := appearance.IsPictureFile(name) && !strings.HasPrefix(name, "cdn-cgi/")
	if errors.Is(err, fs.ErrNotExist) && isStatic && (p.isURLSure || p.hasTopDirectory(name)) {
		return picture{err: fs.ErrNotExist}
	}
	if err != nil || !info.Mode().IsRegular() { // opening a pipe would hang
		return picture{}
	}
	file, err := p.files.Open(name)
	if err != nil {
		return picture{}
	}
	defer file.Close()
	return picture{pixelSize: sizeOfImage(file)}
}

// hasTopDirectory tells a built site from a directory that only has copies of feeds.
func (p *pictures) hasTopDirectory(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	_, err := fs.Stat(p.files, top)
	return err == nil
}

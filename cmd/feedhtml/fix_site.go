package main

import (
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/inline"
	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A builtSite is a directory that is published as it is. Nothing outside it is read, through a link either.
type builtSite struct {
	root *os.Root
	url  string // where it is published, with a last slash, or "" if only its feeds can tell
}

func openSite(dir, link string) (*builtSite, error) {
	root, err := os.OpenRoot(dir)
	if u := weburl.Parse(link); hasFeedExtension(u.Path) || strings.HasSuffix(u.Path, ".html") {
		link = directoryOf(link)
	} else if link != "" {
		link = strings.TrimSuffix(link, "/") + "/"
	}
	return &builtSite{root, link}, err
}

func directoryOf(link string) string { return link[:strings.LastIndexByte(link, '/')+1] }

// pathOf returns the path inside the site of a name that findFeeds gave.
func (s *builtSite) pathOf(name string) string {
	inside, _ := filepath.Rel(s.root.Name(), name) // the name begins with the directory's
	return filepath.ToSlash(inside)
}

func (s *builtSite) read(name string) (*input, error) {
	if isCompressed(name) {
		return nil, fmt.Errorf("%s is compressed: compress the feeds after fix", name)
	}
	file, err := s.root.Open(s.pathOf(name))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.root.Name(), err)
	}
	defer file.Close()
	in := &input{name: name}
	if s.url != "" {
		in.origin.URL = s.url + (&url.URL{Path: s.pathOf(name)}).EscapedPath()
	}
	in.data, err = readAll(name, file)
	return in, err
}

// options are those for one of the site's feeds.
func (s *builtSite) options(in *input, sheet *inline.Sheet) fix.Options {
	o := fix.Options{Stylesheet: sheet, Files: s.root.FS(), SiteURL: s.url}
	if o.SiteURL == "" {
		if file, err := feedfile.Read(in.data, "", ""); err == nil {
			o.SiteURL = siteURL(file, s.pathOf(in.name))
		}
	}
	return o
}

// siteURL works out where a site is published from the feed at a path in it. The feed's link to itself
// ends in that path. Failing that, its link to the site is to the feed's own section, or to the front page.
func siteURL(file *feedfile.File, inside string) string {
	section, _ := path.Split(inside)
	for _, known := range []struct{ url, end string }{
		{file.Self.URL, inside},
		{strings.TrimSuffix(file.Self.URL, "/") + "/", section}, // where a server picks the index
		{strings.TrimSuffix(file.Channel.Link.URL, "/") + "/", section},
	} {
		u := weburl.Split(known.url)
		if start, ok := strings.CutSuffix(weburl.Unescape(u.Path), "/"+known.end); ok && known.end != "" {
			return u.Scheme + "://" + u.Host + u.Port + (&url.URL{Path: start + "/"}).EscapedPath()
		}
	}
	if link := file.Channel.Link.URL; !strings.HasSuffix(link, ".html") {
		return link
	}
	return directoryOf(file.Channel.Link.URL)
}

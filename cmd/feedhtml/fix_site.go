package main

import (
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/feedhtml-go/feedhtml/fix"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

// A builtSite is a directory that is published as it is. Nothing outside it is read, through a link either.
type builtSite struct {
	root *os.Root
	url  string // where it is published, with a last slash, or "" if only its feeds can tell
}

func openSite(dir, link string) (*builtSite, error) {
	root, err := os.OpenRoot(dir)
	u := weburl.Parse(link)
	if hasFeedExtension(u.Path) || strings.HasSuffix(u.Path, ".html") {
		link, _ = path.Split(link)
	} else if link != "" {
		link = strings.TrimSuffix(link, "/") + "/"
	}
	return &builtSite{root, link}, err
}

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
func (s *builtSite) options(in *input) fix.Options {
	return fix.Options{Files: s.root.FS(), SiteURL: s.url, FeedPath: s.pathOf(in.name)}
}

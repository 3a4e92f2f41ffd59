package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/feedhtml-go/feedhtml/feed"
)

func isDirectory(arg string) bool {
	info, err := os.Stat(arg)
	return err == nil && info.IsDir() && arg != stdinName
}

// findFeeds lists what may be a feed in a directory, and its front page, which announces them.
// The shallowest come first, so that a post is reported in the site's main feed. It calls fail for what it cannot read.
func findFeeds(dir string, fail func(error)) (names []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		name := filepath.Join(dir, path)
		switch {
		case err != nil:
			fail(fmt.Errorf("%s: %w", dir, err))
		case entry.IsDir() && path != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case mayBeFeed(path) || path == "index.html" || isOnlyCompressed(name):
			// Stat follows a link, and keeps out pipes, on which a read would hang.
			info, err := os.Stat(name)
			if err != nil || info.Mode().IsRegular() && (info.Size() <= feed.MaxSize || startsAsFeed(name)) {
				names = append(names, name)
			}
		}
		return nil
	})
	depth := func(name string) int { return strings.Count(name, string(filepath.Separator)) }
	slices.SortStableFunc(names, func(a, b string) int { return depth(a) - depth(b) })
	return names
}

// startsAsFeed tells a feed that is too large to read, which is an error, from a sitemap or a search index.
func startsAsFeed(name string) bool {
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	const sniffSize = 4096
	start := make([]byte, sniffSize)
	_, _ = io.ReadFull(file, start) // what cannot be read is no feed
	return feed.Detect("application/xml", start) || feed.Detect("application/json", start)
}

// mayBeFeed allows for sites that serve /feed, or /feed/ from an index.html.
func mayBeFeed(path string) bool {
	name := filepath.Base(strings.TrimSuffix(strings.ToLower(path), "/index.html"))
	return hasFeedExtension(name) || name == "feed" || name == "rss" || name == "atom"
}

// isOnlyCompressed reports whether a file is a compressed feed with no plain copy beside it.
func isOnlyCompressed(name string) bool {
	plain := strings.TrimSuffix(name, filepath.Ext(name))
	return isCompressed(name) && isNamedAsFeed(plain) && !exists(plain)
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

func isNamedAsFeed(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return hasExtension(name, ".rss", ".atom") ||
		slices.Contains([]string{"feed.xml", "rss.xml", "rss2.xml", "atom.xml", "index.xml", "feed.json"}, name)
}

// isUnrelatedFile reports whether a file that was found in a directory, and gave err as a feed,
// was never meant to be one. A sitemap or a file of data is such a file.
func (in *input) isUnrelatedFile(err error) bool {
	isSitemap := bytes.Contains(in.data, []byte("<urlset")) || bytes.Contains(in.data, []byte("<sitemapindex"))
	if !errors.Is(err, feed.ErrNotFeed) || isNamedAsFeed(in.name) && !isSitemap {
		return false
	}
	return !hasExtension(in.name, ".xml") || !in.isEmpty()
}

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/feedfile"
	"github.com/feedhtml-go/feedhtml/internal/weburl"
)

const (
	stdinName      = "-"
	defaultTimeout = 30 * time.Second
	maxRedirects   = 10
)

// An input is a file, standard input or a response.
type input struct {
	name      string
	data      []byte
	origin    feed.Origin
	fetched   bool
	announced bool // by a page, so it must be a feed
}

func (in *input) html() string { return feedfile.DecodeHTML(in.data, in.origin.ContentType) }

func (in *input) isEmpty() bool { return strings.TrimSpace(in.html()) == "" }

// mayBeHTML reports whether an input that gave err as a feed can be read as a body or a page.
func (in *input) mayBeHTML(err error) bool {
	if in.fetched {
		return errors.Is(err, feed.ErrNotFeed) && !in.announced && !feed.Detect(in.origin.ContentType, in.data)
	}
	return errors.Is(err, feed.ErrNotFeed) && !hasFeedExtension(in.name)
}

// isBody reports whether a file is no feed, and is not meant to be one.
func (in *input) isBody() bool {
	_, err := feed.Parse(in.data, in.origin)
	return in.mayBeHTML(err)
}

// named puts the input's name before an error.
func (in *input) named(err error) error { return fmt.Errorf("%s: %w", in.name, err) }

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// hasFeedExtension holds for files that must be feeds, and are never taken for a body.
func hasFeedExtension(name string) bool {
	return hasExtension(name, ".xml", ".rss", ".atom", ".rdf", ".json")
}

func isURL(arg string) bool { return weburl.IsWeb(strings.ToLower(arg)) }

// loopbackAddress matches a development server's address as people type it, without a scheme.
var loopbackAddress = regexp.MustCompile(`(?i)^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(:\d+)?(/|$)`)

// withScheme makes a URL of a development server's address, unless a file has that name.
func withScheme(arg string) string {
	if loopbackAddress.MatchString(arg) && regularFile(arg, nil) == nil {
		return "http://" + arg
	}
	return arg
}

func optionalFile(args []string) string {
	if len(args) == 0 {
		return stdinName
	}
	return args[0]
}

func addTimeoutFlag(cmd *cobra.Command, timeout *time.Duration) {
	cmd.Flags().DurationVar(timeout, "timeout", defaultTimeout, "how long to wait for a URL")
}

// load reads a file, standard input or a URL.
func load(cmd *cobra.Command, arg string, timeout time.Duration) (*input, error) {
	arg = withScheme(arg)
	if isURL(arg) {
		return fetch(cmd.Context(), arg, timeout)
	}
	return readFile(cmd, arg)
}

func open(cmd *cobra.Command, name string) (io.ReadCloser, error) {
	if name == stdinName {
		return io.NopCloser(cmd.InOrStdin()), nil
	}
	if isCompressed(name) {
		return nil, fmt.Errorf("%s is compressed: unpack it first", name)
	}
	return os.Open(name)
}

func readFile(cmd *cobra.Command, name string) (*input, error) {
	file, err := open(cmd, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := readAll(name, file)
	return &input{name: name, data: data}, err
}

func readAll(name string, r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, feed.MaxSize+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, err)
	case len(data) > feed.MaxSize:
		return nil, fmt.Errorf("%s: over the limit of 64 MiB for a feed and 16 MiB for a body", name)
	case isBinary(data):
		return nil, fmt.Errorf("%s: not a feed or HTML, but %s", name, http.DetectContentType(data))
	}
	return data, nil
}

// isBinary recognizes archives and pictures, which would pass for a body with no markup.
// It wants a zero byte as well as their signature, since a text may begin with "BM".
func isBinary(data []byte) bool {
	kind := http.DetectContentType(data)
	return !strings.HasPrefix(kind, "text/") && kind != "application/octet-stream" && bytes.IndexByte(data, 0) >= 0
}

func isCompressed(name string) bool { return hasExtension(name, ".gz", ".br", ".zst", ".bz2", ".xz") }

// mayFollow keeps a public site from sending the command into the user's own network.
func mayFollow(from, to string) error {
	if weburl.Parse(to).IsPrivate() && !weburl.Parse(from).IsPrivate() {
		return fmt.Errorf("%s leads to the private address %s, which is not followed", from, to)
	}
	return nil
}

func fetch(ctx context.Context, url string, timeout time.Duration) (_ *input, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	name := request.URL.Redacted()
	request.Header.Set("User-Agent", "feedhtml")
	client := http.Client{Timeout: timeout, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if len(via) >= maxRedirects {
			return fmt.Errorf("more than %d redirects", maxRedirects)
		}
		return mayFollow(via[len(via)-1].URL.Redacted(), next.URL.Redacted())
	}}
	defer func() {
		if errors.Is(err, context.DeadlineExceeded) { // before the response, or in the middle of it
			err = fmt.Errorf("%s: timed out after %v; --timeout gives it longer", name, timeout)
		}
	}()
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: the server answered %s", name, response.Status)
	}
	data, err := readAll(name, response.Body)
	origin := feed.Origin{URL: response.Request.URL.Redacted(), ContentType: response.Header.Get("Content-Type")}
	return &input{name: name, data: data, origin: origin, fetched: true}, err
}

// fetchAnnounced fetches a feed that a fetched page announces.
func fetchAnnounced(ctx context.Context, page *input, link feed.Link, timeout time.Duration) (*input, error) {
	if err := mayFollow(page.origin.URL, link.URL); err != nil {
		return nil, err
	}
	in, err := fetch(ctx, link.URL, timeout)
	if err == nil {
		in.announced = true
	}
	return in, err
}

func errNoFeeds(page *input) error {
	return fmt.Errorf(`%s: not a feed, and it announces none with <link rel="alternate">`, page.name)
}

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/feedhtml-go/feedhtml"
	"github.com/feedhtml-go/feedhtml/feed"
	"github.com/feedhtml-go/feedhtml/internal/preview"
)

// A previewer is one run of the preview command.
type previewer struct {
	cmd      *cobra.Command
	arg      string
	link     string
	cssFiles []string
	siteDir  string
	extended bool
	timeout  time.Duration

	piped *input // what came from a pipe, which cannot be read again
}

func previewCommand() *cobra.Command {
	var p previewer
	var out string
	var port uint16
	cmd := &cobra.Command{
		Use:   "preview FILE|URL",
		Short: "Show a feed or a body as a reader would, with its findings",
		Long: `Show a feed or a body as a reader would, with its findings marked in each post, and as fix would leave it.
The page is served on loopback, where a reload reads FILE or URL again, or written to a file with --out.`,
		Example: "  feedhtml preview --css public/css/site.css --site public/ public/index.xml\n" +
			"  feedhtml preview http://localhost:1313/\n" +
			"  feedhtml preview --extended --out preview.html post.html",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			p.cmd, p.arg = cmd, args[0]
			return p.run(out, port)
		},
	}
	cmd.Flags().BoolVar(&p.extended, "extended", false, "show posts under the extended policy; the findings stay those of the RFC")
	cmd.Flags().StringVar(&out, "out", "", "write the page to `FILE`")
	cmd.Flags().Uint16Var(&port, "port", 0, "serve on this `PORT`, not on any free one")
	cmd.Flags().StringVar(&p.link, "link", "", "the `URL` of a body or a feed that is read from a file")
	cmd.Flags().StringArrayVar(&p.cssFiles, "css", nil, "a stylesheet's `FILE`, as fix takes it")
	cmd.Flags().StringVar(&p.siteDir, "site", "", "the site's `DIR`, from which fix takes the sizes of pictures")
	addTimeoutFlag(cmd, &p.timeout)
	return cmd
}

func (p *previewer) run(out string, port uint16) (err error) {
	switch {
	case out == "" && runtime.GOOS == "js":
		return errors.New("the npm package cannot serve a preview: " +
			"write it to a file with --out preview.html, or install the Go command")
	case p.reads(out):
		return fmt.Errorf("--out %s would overwrite a file that is being previewed: give another name", out)
	case slices.Contains(p.cssFiles, stdinName):
		return errors.New("--css needs a file, which a reload can read again")
	case isDirectory(p.arg):
		return fmt.Errorf("%s is a directory: name one of its feeds, and give the directory as --site", p.arg)
	case !isURL(p.arg) && regularFile(p.arg, nil) == nil:
		if p.piped, err = readFile(p.cmd, p.arg); err != nil {
			return err
		}
	}
	switch page, err := p.render(); {
	case err != nil:
		return err
	case out == stdinName:
		return page.Write(p.cmd.OutOrStdout())
	case out != "":
		return savePage(page, out)
	}
	return p.serve(port)
}

func savePage(page *preview.Page, name string) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	return errors.Join(page.Write(file), file.Close())
}

// reads reports whether out is one of the inputs, under any name or link.
func (p *previewer) reads(out string) bool {
	written := regularFile(out, p.cmd.OutOrStdout())
	return slices.ContainsFunc(append([]string{p.arg}, p.cssFiles...), func(name string) bool {
		return os.SameFile(written, regularFile(name, p.cmd.InOrStdin())) // false for nil
	})
}

// regularFile describes the file that a name leads to, or that is behind the stream if the name
// is "-". It returns nil for anything else, such as a pipe or a terminal.
func regularFile(name string, stream any) fs.FileInfo {
	stat := func() (fs.FileInfo, error) { return os.Stat(name) }
	if name == stdinName {
		file, ok := stream.(*os.File)
		if !ok {
			return nil
		}
		stat = file.Stat
	}
	if info, err := stat(); err == nil && info.Mode().IsRegular() {
		return info
	}
	return nil
}

// render reads the input afresh, and returns the page.
func (p *previewer) render() (*preview.Page, error) {
	in, isBody, err := p.load()
	if err != nil {
		return nil, err
	}
	shown := preview.Preview{Source: in.name, Data: in.data, Origin: in.origin, IsBody: isBody}
	if in.fetched {
		shown.Asked = p.arg
	} else {
		shown.Origin.URL = p.link
	}
	if isBody {
		shown.Data = []byte(in.html())
	}
	if p.extended {
		shown.Policy = feedhtml.Extended()
	}
	if shown.Fix.Stylesheet, err = optionalStylesheets(p.cmd, p.cssFiles); err != nil {
		return nil, err
	}
	if p.siteDir != "" {
		site, err := openSite(absolute(p.siteDir), "")
		if err != nil {
			return nil, err
		}
		defer site.root.Close()
		shown.Fix = site.options(&input{name: absolute(in.name), data: in.data}, shown.Fix.Stylesheet)
	}
	page, err := shown.Page()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", in.name, err)
	}
	return page, nil
}

func absolute(name string) string {
	full, _ := filepath.Abs(name) // it fails only if the current directory is gone
	return cmp.Or(full, name)
}

// load returns a feed or a body. For the URL of a page, that is the first feed that it announces.
func (p *previewer) load() (in *input, isBody bool, err error) {
	if in = p.piped; in == nil {
		if in, err = load(p.cmd, p.arg, p.timeout); err != nil {
			return nil, false, err
		}
	}
	if _, err := feed.Parse(in.data, in.origin); !in.mayBeHTML(err) {
		return in, false, nil
	}
	if !in.fetched {
		return in, true, nil
	}
	links := feed.Discover(in.data, in.origin)
	if len(links) == 0 {
		return nil, false, errNoFeeds(in)
	}
	in, err = fetchAnnounced(p.cmd.Context(), in, links[0], p.timeout)
	return in, false, err
}

func (p *previewer) serve(port uint16) error {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
	if err != nil {
		return err
	}
	mux := http.NewServeMux()
	// Only under these names: any other is a site that has pointed its own at this machine.
	for _, host := range []string{"127.0.0.1", "localhost"} {
		mux.HandleFunc("GET "+host+"/{$}", p.respond)
	}
	server := http.Server{Handler: mux, ReadHeaderTimeout: p.timeout}

	ctx, stop := signal.NotifyContext(p.cmd.Context(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, func() { _ = server.Close() })
	p.cmd.Printf("The preview is at http://%s/ until you press Ctrl-C.\n", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// respond ignores an error in writing, which means that the browser has gone.
func (p *previewer) respond(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'") // the rest is in the page
	w.Header().Set("Cache-Control", "no-store")
	if page, err := p.render(); err != nil {
		w.WriteHeader(http.StatusServiceUnavailable)
		_ = preview.WriteFailure(w, err)
	} else {
		_ = page.Write(w)
	}
}

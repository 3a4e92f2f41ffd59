package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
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
	extended bool
	timeout  time.Duration
}

func previewCommand() *cobra.Command {
	var p previewer
	var out string
	var port uint16
	cmd := &cobra.Command{
		Use:   "preview FILE|URL",
		Short: "Show a feed or a body as a reader would, with its findings",
		Long: `Show a feed or a body as a reader would, with its embeds held and its findings beside each post.
The page is served on loopback, where a reload reads FILE again, or written to a file with --out.`,
		Example: "  feedhtml preview public/index.xml\n  feedhtml preview --extended --out preview.html post.html",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			p.cmd, p.arg = cmd, args[0]
			page, err := p.render()
			switch {
			case err != nil:
				return err
			case out == stdinName:
				_, err = cmd.OutOrStdout().Write(page)
				return err
			case out != "":
				return os.WriteFile(out, page, 0o666)
			}
			return p.serve(port, page)
		},
	}
	cmd.Flags().BoolVar(&p.extended, "extended", false, "show posts under the extended policy; the findings stay those of the RFC")
	cmd.Flags().StringVar(&out, "out", "", "write the page to `FILE`")
	cmd.Flags().Uint16Var(&port, "port", 0, "serve on this `PORT`, not on any free one")
	cmd.Flags().StringVar(&p.link, "link", "", "the `URL` of a body or a feed that is read from a file")
	addTimeoutFlag(cmd, &p.timeout)
	return cmd
}

func (p *previewer) render() ([]byte, error) {
	in, err := load(p.cmd, p.arg, p.timeout)
	if err != nil {
		return nil, err
	}
	shown, err := p.read(in)
	if err != nil {
		return nil, err
	}
	if p.extended {
		shown.Policy = feedhtml.Extended()
	}
	var page bytes.Buffer
	err = shown.Write(&page)
	return page.Bytes(), err
}

func (p *previewer) read(in *input) (shown preview.Preview, err error) {
	if !in.fetched {
		in.origin.URL = p.link
	}
	shown.Source = in.name
	shown.Feed, err = feed.Parse(in.data, in.origin)
	switch {
	case shown.Feed != nil:
		shown.Findings, err = feed.Check(in.data, in.origin)
	case in.mayBeHTML(err) && in.fetched:
		return p.readAnnounced(in)
	case in.mayBeHTML(err):
		item := feed.Item{HTML: in.html(), Base: feedhtml.Base{Link: p.link}}
		shown.Feed = &feed.Feed{Items: []feed.Item{item}}
		shown.Findings, err = checkBody(item.HTML, p.link)
		for i := range shown.Findings {
			shown.Findings[i].Item = 1
		}
	}
	if err != nil {
		return shown, fmt.Errorf("%s: %w", in.name, err)
	}
	return shown, nil
}

// readAnnounced reads the first feed of a page.
func (p *previewer) readAnnounced(page *input) (preview.Preview, error) {
	links := feed.Discover(page.data, page.origin)
	if len(links) == 0 {
		return preview.Preview{}, errNoFeeds(page)
	}
	in, err := fetchAnnounced(p.cmd.Context(), page, links[0], p.timeout)
	if err != nil {
		return preview.Preview{}, err
	}
	return p.read(in)
}

func (p *previewer) serve(port uint16, first []byte) error {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
	if err != nil {
		return err
	}
	mux := http.NewServeMux()
	// Only under these names: any other is a site that has pointed its own at this machine.
	for _, host := range []string{"127.0.0.1", "localhost"} {
		mux.HandleFunc("GET "+host+"/{$}", func(w http.ResponseWriter, _ *http.Request) { p.respond(w, first) })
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

func (p *previewer) respond(w http.ResponseWriter, page []byte) {
	if info, err := os.Stat(p.arg); err == nil && info.Mode().IsRegular() {
		if page, err = p.render(); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	_, _ = w.Write(page) // the browser has gone
}
